/* Drag coefficients: the standard functions, and baking any model into one uniform table. */
#pragma once

#include "sim/content/ammo.h"

/* Fills in `cd`, and `form_factor` where a ballistic coefficient is given. */
void drag_bake(drag_def *drag, double mass_kg, double diameter_m);

double drag_coefficient(const drag_def *drag, double mach);
