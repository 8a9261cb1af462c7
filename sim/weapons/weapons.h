/* Weapons, and what they launch until it strikes something. */
#pragma once

#include "sim/state/unit.h"

struct weapons_cache *weapons_create(const content *defs);
void weapons_destroy(struct weapons_cache *cache);

/* Lays, fires and reloads every unit's weapons under its input. */
void weapons_step(sim_world *world);

/* Fires whatever the scenario's script has for this tick. */
void script_step(sim_world *world);

/* Flies every round and thrown object by one tick. */
void projectiles_step(sim_world *world);
void balls_step(sim_world *world);

typedef struct launch {
    shot_source source; /* its `shot` is filled in */
    dvec3 position, velocity;
    double spin_rad_s; /* about its velocity */
    fuze_def fuze;
} launch;

/* Launches a round or thrown object, counts it and reports it. Returns its shot, or 0 if too many
 * are in flight. */
int32_t weapons_launch(sim_world *world, launch order);
