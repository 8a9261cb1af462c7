/* A mesh in Embree: robust mode, its best tree, and the best instruction set that the CPU has. */
#pragma once

#include "tools/bench/rays.h"

typedef struct embree_mesh embree_mesh;

embree_mesh *embree_mesh_create(const mesh *surface);
void embree_mesh_destroy(embree_mesh *peer);
double embree_mesh_cast(const void *peer, const bench_ray *ray);
