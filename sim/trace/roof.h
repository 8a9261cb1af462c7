/* A coarse grid of heights that nothing in the world reaches, so that one look-up shows most short
 * segments to be clear. It only spares the exact test, and so changes no result. */
#pragma once

#include "sim/content/content.h"
#include "sim/geometry/bvh.h"

/* Nothing within `reach_m` of a cell, along X and Y, is above that cell's height at any time within
 * a tick of the state's instant. The cells at the edges stand for everything beyond them. */
typedef struct trace_roof {
    float *heights_m; /* by rows from -Y, each row from -X */
    int32_t side;
    double half_m, cells_per_m;
    double reach_m;
} trace_roof;

static inline int32_t roof_index(const trace_roof *roof, double coordinate_m)
{
    return (int32_t)clamp((coordinate_m + roof->half_m) * roof->cells_per_m, 0, roof->side - 1);
}

/* True only for a segment that meets nothing. */
static inline bool roof_clears(const trace_roof *roof, dvec3 from, dvec3 to)
{
    int32_t cell =
        roof_index(roof, (from.y + to.y) / 2) * roof->side + roof_index(roof, (from.x + to.x) / 2);
    return greater(fabs(to.x - from.x), fabs(to.y - from.y)) <= 2 * roof->reach_m &&
           lesser(from.z, to.z) > roof->heights_m[cell];
}

/* Makes room for a roof that suits the content's map and tick. */
void roof_init(trace_roof *roof, const content *defs, arena *pool);

/* Sets every cell from the terrain and the scenery. */
void roof_cover_content(trace_roof *roof, const content *defs);

void roof_raise(trace_roof *roof, bounds box);

/* Copies the cells that roof_raise() would touch, from another roof of the same content. */
void roof_restore(trace_roof *roof, const trace_roof *bare, bounds box);
