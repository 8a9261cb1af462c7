#include "sim/weapons/volley.h"

#include <string.h>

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

uint64_t volley_screen_from(int32_t done, volley_sky sky, const projectile_columns *columns,
                            const volley *next)
{
    uint64_t busy = 0;
    for (int32_t i = done; i < next->count; i++) {
        int32_t row = next->first + i;
        flight_state to = volley_state(next, i);
        bool is_free = columns->quiet_until[row] > sky.tick &&
                       greater(fabs(to.position.x), fabs(to.position.y)) < sky.roof->half_m &&
                       to.position.z < MAX_COORDINATE_M / 2 &&
                       v3_dot(to.velocity, to.velocity) < square(MAX_FLIGHT_SPEED_M_S) &&
                       roof_clears(sky.roof, projectile_state(columns, row).position, to.position);
        busy |= (uint64_t)!is_free << i;
    }
    return busy;
}

static void fly(const content *defs, const projectile_columns *columns, volley *next)
{
    volley_fly_from(0, defs, columns, next);
}

static uint64_t screen(volley_sky sky, const projectile_columns *columns, const volley *next)
{
    return volley_screen_from(0, sky, columns, next);
}

const volley_kernels VOLLEY_SCALAR = {fly, screen};

const volley_kernels *volley_best_kernels(void)
{
#ifdef __x86_64__
    if (simd_has_avx2())
        return &VOLLEY_AVX2;
#endif
    return &VOLLEY_SCALAR;
}

void volley_commit(const volley *next, projectile_columns *columns)
{
    size_t size = (size_t)next->count * sizeof(double);
    memcpy(columns->x + next->first, next->x, size);
    memcpy(columns->y + next->first, next->y, size);
    memcpy(columns->z + next->first, next->z, size);
    memcpy(columns->vx + next->first, next->vx, size);
    memcpy(columns->vy + next->first, next->vy, size);
    memcpy(columns->vz + next->first, next->vz, size);
}
