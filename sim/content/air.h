/* The air of a scenario, by height. */
#pragma once

#include "sim/content/content.h"

typedef struct air_sample {
    double density_kg_m3;   /* 0 in vacuum */
    double sound_speed_m_s; /* above 0 even there */
} air_sample;

air_sample air_at(const environment_def *environment, double z_m);
