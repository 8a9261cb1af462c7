#include "sim/weapons/volley.h"

#include "support/cpu.h"

void volley_fly_from(int32_t done, const content *defs, const projectile_columns *columns,
                     volley *next)
{
    for (int32_t i = done; i < next->count; i++) {
        int32_t row = next->first + i;
        const ammo_def *ammo = &defs->ammo[columns->ammo[row]];
        flight_body body = {ammo, ammo->mass_kg, ammo->diameter_m, columns->nose_spin[row]};
        flight_state to =
            flight_step(&defs->environment, &body, projectile_state(columns, row), defs->tick_s);
        STORE_FLIGHT_STATE(next, i, to);
    }
}

static bool is_free(volley_sky sky, flight_state from, flight_state to)
{
    roof_verdict path = roof_judge(sky.roof, from.position, to.position);
    return path.clears_ground && path.clears_objects &&
           greater(fabs(to.position.x), fabs(to.position.y)) < sky.roof->half_m &&
           to.position.z < MAX_COORDINATE_M / 2 &&
           v3_dot(to.velocity, to.velocity) < square(MAX_FLIGHT_SPEED_M_S);
}

void volley_commit_from(int32_t done, volley_sky sky, volley *next, projectile_columns *columns)
{
    for (int32_t i = done; i < next->count; i++) {
        int32_t row = next->first + i;
        flight_state to = volley_state(next, i);
        if (!projectile_is_live(columns, row))
            next->spent |= (uint64_t)1 << i;
        else if (columns->quiet_until[row] > sky.tick &&
                 is_free(sky, projectile_state(columns, row), to))
            STORE_FLIGHT_STATE(columns, row, to);
        else
            next->busy |= (uint64_t)1 << i;
    }
}

static void fly(const content *defs, const projectile_columns *columns, volley *next)
{
    volley_fly_from(0, defs, columns, next);
}

static void commit(volley_sky sky, volley *next, projectile_columns *columns)
{
    volley_commit_from(0, sky, next, columns);
}

const volley_kernels VOLLEY_SCALAR = {fly, commit};

const volley_kernels *volley_best_kernels(void)
{
#ifdef __x86_64__
    if (simd_has_avx512())
        return &VOLLEY_AVX512;
    if (simd_has_avx2())
        return &VOLLEY_AVX2;
#endif
    return &VOLLEY_SCALAR;
}
