/* The rounds, thrown objects and beams of a snapshot. */
#pragma once

#include "server/view/view.h"

void view_projectiles(const sim_world *world, int32_t audience, snapshot *view);
void view_beams(const sim_world *world, int32_t audience, snapshot *view);
