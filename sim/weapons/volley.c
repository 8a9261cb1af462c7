#include "sim/weapons/volley.h"

#include "sim/content/air.h"
#include "sim/content/drag.h"
#include "support/cpu.h"

static void fly_one_by_one(const content *defs, const projectile_columns *columns, int32_t first,
                           int32_t done, int32_t count, volley *next)
{
    for (int32_t i = done; i < count; i++) {
        flight_body body = projectile_body(defs, columns, first + i);
        flight_state to = flight_step(&defs->environment, &body,
                                      projectile_state(columns, first + i), defs->tick_s);
        STORE_FLIGHT_STATE(next, i, to);
    }
}

void volley_fly_scalar(const content *defs, const projectile_columns *columns, int32_t first,
                       int32_t count, volley *next)
{
    fly_one_by_one(defs, columns, first, 0, count, next);
}

#ifdef __x86_64__
#include <immintrin.h>

enum { LANES = 4 };

#define LAW static inline __attribute__((always_inline, target("avx2")))
typedef __m256d real;
#define real_of _mm256_set1_pd
#define real_sqrt _mm256_sqrt_pd
#define real_lesser _mm256_min_pd
#define real_greater _mm256_max_pd

/* One member from each of four structs. */
#define EACH_LANE(rows, member) \
    _mm256_setr_pd((rows)[0].member, (rows)[1].member, (rows)[2].member, (rows)[3].member)

typedef struct real_drag {
    const double *cd[LANES];
} real_drag;

/* As drag_coefficient(). Each lane's two points are neighbors, so one load fetches both. */
LAW real real_drag_at(real_drag drag, real mach)
{
    real steps = real_lesser(real_greater(mach * (double)DRAG_STEPS_PER_MACH, real_of(0)),
                             real_of(DRAG_LAST_STEP));
    __m128i step = _mm256_cvttpd_epi32(steps);
    real even = _mm256_loadu2_m128d(drag.cd[2] + _mm_extract_epi32(step, 2),
                                    drag.cd[0] + _mm_extract_epi32(step, 0));
    real odd = _mm256_loadu2_m128d(drag.cd[3] + _mm_extract_epi32(step, 3),
                                   drag.cd[1] + _mm_extract_epi32(step, 1));
    real below = _mm256_unpacklo_pd(even, odd);
    real above = _mm256_unpackhi_pd(even, odd);
    return below + (above - below) * (steps - _mm256_cvtepi32_pd(step));
}

/* As air_at(), which it asks only above the troposphere. */
LAW void real_air_at(const environment_def *environment, real z_m, real *density_kg_m3,
                     real *sound_speed_m_s)
{
    if (environment->air == AIR_UNIFORM) {
        *density_kg_m3 = real_of(environment->density_kg_m3);
        *sound_speed_m_s = real_of(environment->sound_speed_m_s);
        return;
    }
    if (environment->air == AIR_NONE) {
        *density_kg_m3 = real_of(0);
        *sound_speed_m_s = real_of(AIR_TROPOSPHERE_SOUND_SPEED(0));
        return;
    }
    real altitude_m = real_greater(z_m + environment->altitude_m, real_of(AIR_LOWEST_M));
    if (!_mm256_movemask_pd(_mm256_cmp_pd(altitude_m, real_of(AIR_TROPOPAUSE_M), _CMP_GT_OQ))) {
        *density_kg_m3 = AIR_TROPOSPHERE_DENSITY(altitude_m);
        *sound_speed_m_s = AIR_TROPOSPHERE_SOUND_SPEED(altitude_m);
        return;
    }
    air_sample air[LANES];
    for (int lane = 0; lane < LANES; lane++)
        air[lane] = air_at(environment, z_m[lane]);
    *density_kg_m3 = EACH_LANE(air, density_kg_m3);
    *sound_speed_m_s = EACH_LANE(air, sound_speed_m_s);
}

#include "sim/weapons/flight_laws.h"

LAW real3 load3(const double *x, const double *y, const double *z, int32_t row)
{
    return (real3){_mm256_loadu_pd(x + row), _mm256_loadu_pd(y + row), _mm256_loadu_pd(z + row)};
}

LAW void store3(double *x, double *y, double *z, int32_t row, real3 value)
{
    _mm256_storeu_pd(x + row, value.x);
    _mm256_storeu_pd(y + row, value.y);
    _mm256_storeu_pd(z + row, value.z);
}

LAW real_state load_state(const projectile_columns *columns, int32_t row)
{
    return (real_state){load3(columns->x, columns->y, columns->z, row),
                        load3(columns->vx, columns->vy, columns->vz, row)};
}

LAW real_body load_body(const content *defs, const projectile_columns *columns, int32_t row)
{
    const round_state *rounds = columns->rounds + row;
    const ammo_def *a = &defs->ammo[rounds[0].source.ammo];
    const ammo_def *b = &defs->ammo[rounds[1].source.ammo];
    const ammo_def *c = &defs->ammo[rounds[2].source.ammo];
    const ammo_def *d = &defs->ammo[rounds[3].source.ammo];
    real_drag drag = {{a->drag.cd, b->drag.cd, c->drag.cd, d->drag.cd}};
    real magnus = _mm256_setr_pd(a->spin.magnus, b->spin.magnus, c->spin.magnus, d->spin.magnus);
    return law_body(&defs->environment, drag, magnus, EACH_LANE(rounds, mass_kg),
                    EACH_LANE(rounds, diameter_m), _mm256_loadu_pd(columns->nose_spin + row),
                    load3(columns->spin_x, columns->spin_y, columns->spin_z, row));
}

/* Each half of the step is one long chain of square roots and divisions. A loop for each lets the
 * CPU overlap the chains of neighboring rounds. */
__attribute__((target("avx2"))) static void fly_avx2(const content *defs,
                                                     const projectile_columns *columns,
                                                     int32_t first, int32_t count, volley *next)
{
    const environment_def *environment = &defs->environment;
    double step_s = defs->tick_s;
    real_body bodies[VOLLEY_ROUNDS / LANES];
    real_state middles[VOLLEY_ROUNDS / LANES];

    int32_t whole = count - count % LANES;
    fly_one_by_one(defs, columns, first, whole, count, next);

    for (int32_t i = 0; i < whole; i += LANES)
        bodies[i / LANES] = load_body(defs, columns, first + i);
    for (int32_t i = 0; i < whole; i += LANES) {
        real_state start = load_state(columns, first + i);
        middles[i / LANES] =
            law_advance(environment, &bodies[i / LANES], start, start, step_s / 2, step_s);
    }
    for (int32_t i = 0; i < whole; i += LANES) {
        real_state end =
            law_advance(environment, &bodies[i / LANES], load_state(columns, first + i),
                        middles[i / LANES], step_s, step_s);
        store3(next->x, next->y, next->z, i, end.position);
        store3(next->vx, next->vy, next->vz, i, end.velocity);
    }
}
#endif

volley_kernel *volley_best_kernel(void)
{
#ifdef __x86_64__
    if (simd_has_avx2())
        return fly_avx2;
#endif
    return volley_fly_scalar;
}
