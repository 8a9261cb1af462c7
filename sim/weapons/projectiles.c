/* Rounds in flight. A kernel flies them a volley at a time, and only those that may meet something
 * in this tick are swept against the world. */
#include <string.h>

#include "sim/damage/damage.h"
#include "sim/weapons/cache.h"
#include "sim/weapons/fuze.h"
#include "sim/weapons/weapons.h"

/* In one tick. A round that uses them all waits where it is for the next. */
enum { MAX_STRIKES = 16 };

/* Moving the rows of a large table costs more than flying them, so there spent rounds are left to
 * gather until they are this share of it. */
enum { LARGE_TABLE_ROWS = 4096, ROWS_PER_SPENT = 16 };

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

static flight_state fly(const content *defs, const projectile_columns *columns, int32_t row,
                        flight_state from, double time_s)
{
    const round_state *round = &columns->rounds[row];
    flight_body body = {&defs->ammo[round->source.ammo], round->mass_kg, round->diameter_m,
                        columns->nose_spin[row], columns->settings[row].fixed_spin};
    return flight_step(&defs->environment, &body, from, time_s);
}

/* Takes a round through the tick, toward `*end`, by way of all that it strikes. Returns whether it
 * is still in flight, at the new `*end`. */
static bool sweep(sim_world *world, int32_t row, flight_state *end)
{
    const content *defs = world->defs;
    const projectile_columns *columns = &world->state.projectiles;
    round_state *round = &columns->rounds[row];
    const fuze_state *fuze = &columns->settings[row].fuze;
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
        if (round->deformed)
            columns->quiet_until[row] = 0;
        *end = fly(defs, columns, row, at, left_s);
    }
    *end = at;
    return flight_is_bounded(at);
}

/* Sees to a round that the screen did not pass. Returns whether it is still in flight. */
static bool settle(sim_world *world, volley *next, int32_t i)
{
    const content *defs = world->defs;
    const projectile_columns *columns = &world->state.projectiles;
    int32_t row = next->first + i;
    if (!projectile_is_live(columns, row))
        return false;
    bool quiet = world_tick(world) < columns->quiet_until[row];
    flight_state start = projectile_state(columns, row);
    flight_state end = quiet ? volley_state(next, i) : fly(defs, columns, row, start, defs->tick_s);

    /* Most of these are near the ground and still meet nothing: that needs none of the wide rows.
     */
    trace_ray ray = {
        .from = start.position, .to = end.position, .mask = TRACE_ALL, .from_s = -defs->tick_s};
    if (!quiet || !flight_is_bounded(end) || !trace_is_clear(world, &ray)) {
        const fuze_state *fuze = &columns->settings[row].fuze;
        if (!sweep(world, row, &end) || fuze_age_s(world, fuze) >= fuze->end_s)
            return false;
        STORE_FLIGHT_STATE(next, i, end);
    }
    return !flight_has_left(&defs->land, end);
}

/* Adds the volley's spent rows to the cache's list, and returns how many that now holds. */
static int32_t step_volley(sim_world *world, volley *next, int32_t spent)
{
    struct weapons_cache *cache = world->weapons;
    projectile_columns *columns = &world->state.projectiles;
    cache->kernels->fly(world->defs, columns, next);
    uint64_t busy = cache->kernels->screen((volley_sky){trace_roof_of(world), world_tick(world)},
                                           columns, next);
    uint64_t moves = world->moves;
    for (; busy; busy &= busy - 1) {
        int32_t i = __builtin_ctzll(busy);
        int32_t row = next->first + i;
        if (!settle(world, next, i)) {
            STORE_FLIGHT_STATE(next, i, projectile_state(columns, row));
            columns->quiet_until[row] = NO_INDEX;
            cache->spent[spent++] = row;
        }
        /* A strike that moves something leaves the screen out of date for the rounds after it. */
        if (world->moves != moves)
            busy = UINT64_MAX >> (VOLLEY_ROUNDS - next->count) >> i << i;
    }
    volley_commit(next, columns);
    return spent;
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
    row_count rows = world->state.projectile_rows;
    int32_t spent = 0;
    for (int32_t first = 0; first < rows.count; first += VOLLEY_ROUNDS) {
        volley next;
        volley_begin(&next, first, rows.count);
        spent = step_volley(world, &next, spent);
    }

    int32_t slack = rows.count / ROWS_PER_SPENT;
    if (rows.count <= LARGE_TABLE_ROWS || spent >= slack || rows.capacity - rows.count < slack)
        remove_rows(&world->state, world->weapons->spent, spent);
}
