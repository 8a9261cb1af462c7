/* Motion of units: rigid parts on joints, their drive and contacts, and soldiers on foot. Only this
 * folder includes ODE. */
#pragma once

#include "sim/state/unit.h"

struct bodies_cache *bodies_create(const content *defs);
void bodies_destroy(struct bodies_cache *cache);

/* Drops what is cached about units, since the state has been replaced. */
void bodies_forget(sim_world *world);

/* Moves every vehicle and loose object by one tick, under its unit's input. */
void bodies_step(sim_world *world);

/* Moves every soldier by one tick. */
void infantry_step(sim_world *world);
