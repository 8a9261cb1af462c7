/* The part of bullet_ground.h that reads a terrain, whose header is not C++. */
#include <stdlib.h>

#include "tools/bench/peers/bullet_ground.h"

bullet_ground *bullet_ground_of(const terrain *land)
{
    size_t samples = (size_t)(land->cells + 1) * (size_t)(land->cells + 1);
    float *heights_m = memory_new(samples, sizeof *heights_m);
    for (size_t i = 0; i < samples; i++)
        heights_m[i] = (float)(land->base_m + land->step_m * land->heights[i]);
    bullet_ground *ground = bullet_ground_create(heights_m, land->cells, land->size_m);
    free(heights_m);
    return ground;
}
