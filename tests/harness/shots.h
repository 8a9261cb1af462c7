/* Rounds sent straight at things, with no flight in between, for tests of what they do there. */
#pragma once

#include "sim/damage/damage.h"
#include "tests/harness/scene.h"

/* The definitions of tests/data/shots.yaml, and this text. */
__attribute__((format(printf, 1, 2))) sim_world *shots_open(const char *format, ...);
void shots_close(sim_world *world);

int32_t shots_ammo(const sim_world *world, const char *name);

/* A new shot that nobody fired. */
shot_source shots_source(sim_world *world, const char *ammo);

/* Follows a round for 200 m from its last strike, and resolves its bursts. Events pile up until the
 * world is reset or stepped. Returns the round as it left, with no velocity if it ended. */
moving_round shots_send(sim_world *world, shot_source source, dvec3 from, dvec3 velocity);
moving_round shots_fire(sim_world *world, const char *ammo, dvec3 from, dvec3 velocity);

int shots_count(const sim_world *world, sim_event_type type);

/* Fails the test if there are not that many. */
const sim_event *shots_nth(const sim_world *world, sim_event_type type, int nth);

condition shots_condition(const sim_world *world, const char *unit, const char *component);

/* Asserts that a count is within four standard deviations of what a chance gives. */
#define assert_chance(count, trials, chance) \
    assert_near((double)(count) / (trials), chance, 4 * sqrt((chance) * (1 - (chance)) / (trials)))
