/* Content and worlds for tests. Tests run from the root of the checkout. */
#pragma once

#include "sim/sim.h"

/* These fail the test, with the loader's report, on any mistake. Includes and meshes are found in
 * tests/data and in the stock library. */
content *scene_from_text(const char *yaml);
content *scene_from_file(const char *path);

/* The unit that the scenario placed under this name. */
unit_state *scene_unit(const sim_world *world, const char *name);

/* Occupies every seat, which spawns its unit. */
void scene_fill_seats(sim_world *world);

void scene_run(sim_world *world, int ticks);

/* The first event of this type in the last tick, or NULL. */
const sim_event *scene_event(const sim_world *world, sim_event_type type);

/* Steps until such an event happens. NULL if it has not within that many ticks. */
const sim_event *scene_run_until(sim_world *world, sim_event_type type, int ticks);
