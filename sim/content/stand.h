/* How an object stands on the terrain. */
#pragma once

#include "sim/content/content.h"

/* The pose in which it rests at (x, y), facing along `yaw_rad`. A vehicle tilts with the slope and
 * has its wheels or tracks on the ground. A soldier or a fixed object stays upright. */
pose stand_on_ground(const terrain *land, const object_def *object, double x, double y,
                     double yaw_rad);
