/* The volley's kernels, four rounds at a time. */
#include "sim/content/air.h"
#include "sim/content/drag.h"
#include "sim/weapons/volley.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { LANES = 4, VECTORS = VOLLEY_ROUNDS / LANES };

#define LAW static inline __attribute__((always_inline, target("avx2")))
typedef __m256d real;
#define real_of _mm256_set1_pd
#define real_sqrt _mm256_sqrt_pd
#define real_lesser _mm256_min_pd
#define real_greater _mm256_max_pd

#define KERNEL static __attribute__((target("avx2")))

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
    *density_kg_m3 = (real){air[0].density_kg_m3, air[1].density_kg_m3, air[2].density_kg_m3,
                            air[3].density_kg_m3};
    *sound_speed_m_s = (real){air[0].sound_speed_m_s, air[1].sound_speed_m_s,
                              air[2].sound_speed_m_s, air[3].sound_speed_m_s};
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
    const ammo_def *a = &defs->ammo[columns->ammo[row]];
    const ammo_def *b = &defs->ammo[columns->ammo[row + 1]];
    const ammo_def *c = &defs->ammo[columns->ammo[row + 2]];
    const ammo_def *d = &defs->ammo[columns->ammo[row + 3]];
    return law_body(
        &defs->environment, (real_drag){{a->drag.cd, b->drag.cd, c->drag.cd, d->drag.cd}},
        (real){a->spin.magnus, b->spin.magnus, c->spin.magnus, d->spin.magnus},
        (real){a->mass_kg, b->mass_kg, c->mass_kg, d->mass_kg},
        (real){a->diameter_m, b->diameter_m, c->diameter_m, d->diameter_m},
        _mm256_loadu_pd(columns->nose_spin + row), (real3){real_of(0), real_of(0), real_of(0)});
}

/* A volley reads a short run from each of many columns, which the CPU does not foresee. */
LAW void prefetch(const projectile_columns *columns, int32_t row)
{
    __builtin_prefetch(columns->x + row);
    __builtin_prefetch(columns->y + row);
    __builtin_prefetch(columns->z + row);
    __builtin_prefetch(columns->vx + row);
    __builtin_prefetch(columns->vy + row);
    __builtin_prefetch(columns->vz + row);
    __builtin_prefetch(columns->nose_spin + row);
    __builtin_prefetch(columns->ammo + row);
    __builtin_prefetch(columns->quiet_until + row);
}

/* Half of a midpoint step: moves each of `at` to where its rates take the row in `time_s`. The laws
 * are one long chain of square roots, look-ups and divisions, so each link has a loop of its own,
 * in which the CPU can overlap the work of neighboring rounds. */
LAW void advance(const content *defs, const projectile_columns *columns, int32_t first,
                 int32_t vectors, const real_body *bodies, real_state *at, double time_s)
{
    const environment_def environment = defs->environment;
    double step_s = defs->tick_s;
    real_airflow flows[VECTORS];
    real drags[VECTORS];
    real yaws[VECTORS];
    for (int32_t i = 0; i < vectors; i++)
        flows[i] = law_airflow(&environment, &bodies[i], at[i]);
    for (int32_t i = 0; i < vectors; i++) {
        drags[i] = law_drag(&bodies[i], &flows[i], step_s);
        yaws[i] = law_yaw(&bodies[i], &flows[i]);
    }
    for (int32_t i = 0; i < vectors; i++) {
        real3 acceleration =
            law_acceleration(&environment, &bodies[i], &flows[i], drags[i], yaws[i]);
        at[i] = law_advance(load_state(columns, first + i * LANES), at[i].velocity, acceleration,
                            time_s);
    }
}

KERNEL void fly(const content *defs, const projectile_columns *columns, volley *next)
{
    int32_t first = next->first;
    int32_t vectors = next->count / LANES;
    real_body bodies[VECTORS];
    real_state at[VECTORS];
    for (int32_t i = 0; i < vectors; i++) {
        if (i % 2 == 0 && next->has_sequel)
            prefetch(columns, first + VOLLEY_ROUNDS + i * LANES);
        bodies[i] = load_body(defs, columns, first + i * LANES);
        at[i] = load_state(columns, first + i * LANES);
    }
    advance(defs, columns, first, vectors, bodies, at, defs->tick_s / 2);
    advance(defs, columns, first, vectors, bodies, at, defs->tick_s);
    for (int32_t i = 0; i < vectors; i++) {
        store3(next->x, next->y, next->z, i * LANES, at[i].position);
        store3(next->vx, next->vy, next->vz, i * LANES, at[i].velocity);
    }
    volley_fly_from(vectors * LANES, defs, columns, next);
}

LAW real largest_size(real a, real b)
{
    return real_greater(real_greater(a, -a), real_greater(b, -b));
}

LAW int lanes_below(real a, real b)
{
    return _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ));
}

/* As roof_index(). */
LAW __m128i roof_indices(const trace_roof *roof, real coordinate_m)
{
    real cells = (coordinate_m + roof->half_m) * roof->cells_per_m;
    return _mm256_cvttpd_epi32(
        real_lesser(real_greater(cells, real_of(0)), real_of(roof->side - 1)));
}

/* The roof's height over the middle of each path. The look-ups have a loop of their own, so that
 * many of their cache misses overlap. */
LAW void find_roof(const trace_roof *roof, const projectile_columns *columns, const volley *next,
                   int32_t whole, float *heights_m)
{
    int32_t cells[VOLLEY_ROUNDS];
    for (int32_t i = 0; i < whole; i += LANES) {
        real3 from = load3(columns->x, columns->y, columns->z, next->first + i);
        real3 to = load3(next->x, next->y, next->z, i);
        __m128i rows =
            _mm_mullo_epi32(roof_indices(roof, (from.y + to.y) / 2), _mm_set1_epi32(roof->side));
        _mm_storeu_si128((void *)(cells + i),
                         _mm_add_epi32(rows, roof_indices(roof, (from.x + to.x) / 2)));
    }
    for (int32_t i = 0; i < whole; i++)
        heights_m[i] = roof->heights_m[cells[i]];
}

/* As roof_clears(), with a bit for each lane. */
LAW int lanes_over_roof(const trace_roof *roof, const float *heights_m, real3 from, real3 to)
{
    return lanes_below(_mm256_cvtps_pd(_mm_loadu_ps(heights_m)), real_lesser(from.z, to.z)) &
           ~lanes_below(real_of(2 * roof->reach_m), largest_size(to.x - from.x, to.y - from.y));
}

KERNEL uint64_t screen(volley_sky sky, const projectile_columns *columns, const volley *next)
{
    int32_t whole = next->count - next->count % LANES;
    uint64_t busy = volley_screen_from(whole, sky, columns, next);
    float heights_m[VOLLEY_ROUNDS];
    find_roof(sky.roof, columns, next, whole, heights_m);
    for (int32_t i = 0; i < whole; i += LANES) {
        int32_t row = next->first + i;
        real3 to = load3(next->x, next->y, next->z, i);
        real3 v = load3(next->vx, next->vy, next->vz, i);
        real quiet_until =
            _mm256_cvtepi32_pd(_mm_loadu_si128((const void *)(columns->quiet_until + row)));
        int is_free =
            lanes_below(real_of(sky.tick), quiet_until) &
            lanes_below(largest_size(to.x, to.y), real_of(sky.roof->half_m)) &
            lanes_below(to.z, real_of(MAX_COORDINATE_M / 2)) &
            lanes_below(v.x * v.x + v.y * v.y + v.z * v.z, real_of(square(MAX_FLIGHT_SPEED_M_S))) &
            lanes_over_roof(sky.roof, heights_m + i, load3(columns->x, columns->y, columns->z, row),
                            to);
        busy |= (uint64_t)(is_free ^ 0xf) << i;
    }
    return busy;
}

const volley_kernels VOLLEY_AVX2 = {fly, screen};
#endif
