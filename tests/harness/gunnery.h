/* Worlds made from tests/data/gunnery.yaml, and units driven without a seat. */
#pragma once

#include "sim/weapons/weapons.h"
#include "tests/harness/scene.h"
#include "tests/harness/test.h"

/* The mounts of a carriage, and of a soldier. */
enum { CANNON, MORTAR, BEAMER };
enum { RIFLE, ARM };

/* That file, and then these sections. Close it with gunnery_close(). */
__attribute__((format(printf, 1, 2))) sim_world *gunnery_open(const char *format, ...);
void gunnery_close(sim_world *world);

int32_t gunnery_ammo(const sim_world *world, const char *name);

/* Launches one as a script would, and returns its shot. */
int32_t gunnery_launch(sim_world *world, const char *ammo, dvec3 position, dvec3 velocity);

/* Steps, and checks that the state stays valid. */
void gunnery_run(sim_world *world, int ticks);

/* How many events of a type happen in that many ticks. */
int gunnery_count(sim_world *world, sim_event_type type, int ticks);

/* The first such event, which must come within that many ticks. */
sim_event gunnery_await(sim_world *world, sim_event_type type, int ticks);

/* Follows the newest round until it is past a point, and returns how near it came. */
double gunnery_miss_m(sim_world *world, dvec3 point);
