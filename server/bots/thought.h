/* What the parts of a bot share while it has one thought. */
#pragma once

#include "server/bots/map.h"
#include "sim/base/random.h"

typedef struct thought {
    const content *defs;
    bot_map *map;
    bot_memory *memory;
    const snapshot *view;
    const snapshot_you *you;
    random_stream random;
    int32_t now; /* a tick */

    const snapshot_unit *self;
    const object_def *object;
    pose frame;
    dvec3 eye;

    /* Set by fight(). */
    const snapshot_unit *enemy;  /* the nearest that the team sees, or NULL */
    const snapshot_unit *target; /* or NULL */
    bool has_shot;               /* it can hit the target from here */
    bool is_outgunned;           /* but will hardly harm it */

    input_message *input;
} thought;

/* Picks a target and the ammunition for it, aims, and fires when it can hit. */
void fight(thought *bot);

/* Whether any weapon can fire now, or could after a resupply. */
bool fight_is_armed(const thought *bot);
bool fight_can_rearm(const thought *bot);

/* Where it wants to be. */
dvec3 goal_of(thought *bot);

/* The point to head for on the way to a goal. */
dvec3 goal_waypoint(thought *bot, mover who, dvec3 goal);

/* Call on each thought. True while it should back out of something that it is stuck on. */
bool goal_is_escaping(thought *bot, bool trying_to_move);

void drive(thought *bot);
void walk(thought *bot);

/* Like the simulation's, but from what the bot is told: whether any of the set is left. */
bool thought_has(const thought *bot, component_set set);

/* The definition of a unit in the snapshot, or NULL if it names none. */
const object_def *thought_object(const thought *bot, const snapshot_unit *unit);

static inline int32_t thought_after(const thought *bot, double time_s)
{
    return bot->now + content_ticks(bot->defs, time_s);
}

static inline double thought_since_s(const thought *bot, int32_t tick)
{
    return (bot->now - tick) * bot->defs->tick_s;
}

static inline pose pose_of(const snapshot_unit *unit)
{
    const double *q = unit->rotation;
    return (pose){v3_of(unit->position), quat_normalize((dquat){q[0], q[1], q[2], q[3]})};
}

/* The level way from the bot to a point. */
static inline dvec3 thought_way_to(const thought *bot, dvec3 point)
{
    return v3_flat(v3_sub(point, bot->frame.position));
}

static inline double thought_range_m(const thought *bot, const snapshot_unit *unit)
{
    return v3_length(thought_way_to(bot, v3_of(unit->position)));
}

static inline dvec3 place_recall(const double place[2])
{
    return v3(place[0], place[1], 0);
}

static inline void place_remember(double place[2], dvec3 point)
{
    place[0] = clamp(point.x, -MAX_COORDINATE_M, MAX_COORDINATE_M);
    place[1] = clamp(point.y, -MAX_COORDINATE_M, MAX_COORDINATE_M);
}
