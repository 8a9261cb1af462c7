/* Rounds in flight. A kernel flies them a volley at a time, and only those that may meet something
 * in this tick are swept against the world. */
#include <string.h>

#include "sim/damage/damage.h"
#include "sim/weapons/cache.h"
#include "sim/weapons/fuze.h"
#include "sim/weapons/weapons.h"

/* In one tick. A round that uses them all waits where it is for the next. */
enum { MAX_STRIKES = 16 };

static const double NEAR_MISS_M = 3;
enum { MAX_NEAR_MISSES = 16 };

/* Enemy soldiers feel a round that lands close by. */
static void alarm_soldiers(sim_world *world, shot_source source, dvec3 point)
{
    if (source.team == NO_INDEX)
        return;
    dvec3 reach = v3(NEAR_MISS_M, NEAR_MISS_M, NEAR_MISS_M);
    int32_t near[MAX_NEAR_MISSES];
    int32_t count = trace_units_in_box(world, v3_sub(point, reach), v3_add(point, reach), near,
                                       MAX_NEAR_MISSES);
    for (int32_t i = 0; i < count; i++) {
        unit_state *unit = &world->state.units[near[i]];
        if (unit->alive && unit->team != source.team && unit_object(world, unit)->is_soldier &&
            v3_distance(unit_position(world, unit), point) < NEAR_MISS_M)
            unit_come_under_fire(world, unit);
    }
}

/* Returns whether it flies on, from `at`. */
static bool strike(sim_world *world, round_state *round, const trace_hit *hit, flight_state *at)
{
    alarm_soldiers(world, round->source, hit->position);
    moving_round moving = {*round, hit->position, at->velocity};
    bool flies_on = damage_strike(world, &moving, hit);
    *round = moving.state;
    round->struck = true;
    *at = (flight_state){moving.position, moving.velocity};
    return flies_on;
}

/* Takes a round through the tick, toward `*end`, by way of all that it strikes. Returns whether it
 * is still in flight, at the new `*end`. */
static bool sweep(sim_world *world, int32_t row, flight_state *end)
{
    const content *defs = world->defs;
    const projectile_columns *columns = &world->state.projectiles;
    round_state *round = &columns->rounds[row];
    const fuze_state *fuze = &columns->fuzes[row];
    flight_state at = projectile_state(columns, row);
    double left_s = defs->tick_s;

    for (int strikes = 0; strikes < MAX_STRIKES; strikes++) {
        if (!flight_is_bounded(*end))
            return false;
        trace_ray ray = {.from = at.position,
                         .to = end->position,
                         .mask = TRACE_ALL,
                         .ignore_id =
                             round->struck ? NO_ID : fuze_shooter(world, fuze, round->source),
                         .from_s = -left_s};
        trace_hit hit;
        bool strikes_something = trace_first(world, &ray, &hit);
        double burst = fuze_fraction(world, fuze, at, *end, -left_s, 0);
        if (burst <= (strikes_something ? hit.fraction : 1)) {
            at = flight_between(at, *end, burst);
            damage_burst(world, round->source, at.position, v3_unit_or(at.velocity, V3_FORWARD));
            return false;
        }
        if (!strikes_something)
            return true;

        at = flight_between(at, *end, hit.fraction);
        if (!strike(world, round, &hit, &at))
            return false;
        left_s *= 1 - hit.fraction;
        flight_body body = projectile_body(defs, columns, row);
        *end = flight_step(&defs->environment, &body, at, left_s);
    }
    *end = at;
    return flight_is_bounded(at);
}

static bool settle(sim_world *world, int32_t row, volley *next, int32_t i)
{
    flight_state end = volley_state(next, i);
    const fuze_state *fuze = &world->state.projectiles.fuzes[row];
    if (!sweep(world, row, &end) || fuze_age_s(world, fuze) >= fuze->end_s ||
        flight_has_left(&world->defs->land, end))
        return false;
    STORE_FLIGHT_STATE(next, i, end);
    return true;
}

/* True only for a round to which settle() would do nothing. */
static inline bool flies_free(const sim_world *world, const trace_roof *roof, int32_t row,
                              flight_state end)
{
    const projectile_columns *columns = &world->state.projectiles;
    const fuze_state *fuze = &columns->fuzes[row];
    const terrain *land = &world->defs->land;
    return roof_clears(roof, projectile_state(columns, row).position, end.position) &&
           fuze_age_s(world, fuze) < fuze->end_s &&
           (fuze->kind != FUZE_AIRBURST || end.position.z > land->high_m + fuze->height_m) &&
           greater(fabs(end.position.x), fabs(end.position.y)) <= land->size_m / 2 &&
           flight_is_bounded(end);
}

static void commit(projectile_columns *columns, int32_t first, int32_t count, const volley *next)
{
    size_t size = (size_t)count * sizeof(double);
    memcpy(columns->x + first, next->x, size);
    memcpy(columns->y + first, next->y, size);
    memcpy(columns->z + first, next->z, size);
    memcpy(columns->vx + first, next->vx, size);
    memcpy(columns->vy + first, next->vy, size);
    memcpy(columns->vz + first, next->vz, size);
}

/* Closes the gaps, moving each run of survivors once. */
static void remove_rows(world_state *state, const int32_t *rows, int32_t count)
{
    for (int a = 0; a < PROJECTILE_TABLE.array_count; a++) {
        const state_array *array = &PROJECTILE_TABLE.arrays[a];
        for (int32_t i = 0; i < count; i++) {
            int32_t first = rows[i] + 1;
            int32_t end = i + 1 < count ? rows[i + 1] : state->projectile_rows.count;
            memmove(table_row(state, array, first - i - 1), table_row(state, array, first),
                    (size_t)(end - first) * array->row_size);
        }
    }
    state->projectile_rows.count -= count;
}

void projectiles_step(sim_world *world)
{
    struct weapons_cache *cache = world->weapons;
    projectile_columns *columns = &world->state.projectiles;
    int32_t total = world->state.projectile_rows.count;
    if (total == 0)
        return;

    const trace_roof *roof = trace_roof_of(world);
    int32_t ended = 0;
    for (int32_t first = 0; first < total; first += VOLLEY_ROUNDS) {
        int32_t count = clamp_int(total - first, 0, VOLLEY_ROUNDS);
        volley next;
        cache->fly(world->defs, columns, first, count, &next);
        for (int32_t i = 0; i < count; i++) {
            if (flies_free(world, roof, first + i, volley_state(&next, i)))
                continue;
            if (!settle(world, first + i, &next, i))
                cache->ended[ended++] = first + i;
            roof = trace_roof_of(world); /* A strike may have moved something. */
        }
        commit(columns, first, count, &next);
    }
    remove_rows(&world->state, cache->ended, ended);
}
