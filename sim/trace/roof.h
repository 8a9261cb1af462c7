/* A coarse grid of planes and heights that nothing in the world reaches, so that one look-up shows
 * most short segments to be clear. It only spares the exact test, and so changes no result. */
#pragma once

#include "sim/content/content.h"
#include "sim/geometry/bvh.h"

typedef struct roof_tile {
    float rise_x, rise_y, ground_m; /* a plane over the ground, and its height at the origin */
    float objects_m;                /* over scenery and units */
} roof_tile;

/* Nothing within `reach_m` of a tile, along X and Y, is above that tile at any time within a tick
 * of the state's instant. The tiles at the edges stand for everything beyond them. */
typedef struct trace_roof {
    roof_tile *tiles; /* by rows from -Y, each row from -X */
    float *scenery_m; /* each tile's `objects_m` without the units */
    int32_t side;
    double half_m, tiles_per_m;
    double reach_m;
} trace_roof;

/* What a segment surely does not meet. */
typedef struct roof_verdict {
    bool clears_ground, clears_objects;
} roof_verdict;

static inline int32_t roof_index(const trace_roof *roof, double coordinate_m)
{
    return (int32_t)clamp((coordinate_m + roof->half_m) * roof->tiles_per_m, 0, roof->side - 1);
}

/* Where the tile's plane would cross the origin if it were raised to a point. It suits doubles or
 * vectors of them. */
#define ROOF_LEVEL(rise_x, rise_y, point) ((point).z - (rise_x) * (point).x - (rise_y) * (point).y)

static inline roof_verdict roof_judge(const trace_roof *roof, dvec3 from, dvec3 to)
{
    roof_tile tile = roof->tiles[roof_index(roof, (from.y + to.y) / 2) * roof->side +
                                 roof_index(roof, (from.x + to.x) / 2)];
    bool is_short = greater(fabs(to.x - from.x), fabs(to.y - from.y)) < 2 * roof->reach_m;
    double level_m = lesser(ROOF_LEVEL(tile.rise_x, tile.rise_y, from),
                            ROOF_LEVEL(tile.rise_x, tile.rise_y, to));
    return (roof_verdict){is_short && level_m > tile.ground_m,
                          is_short && lesser(from.z, to.z) > tile.objects_m};
}

/* A roof over the content's terrain and scenery, which suits its map and tick. */
void roof_init(trace_roof *roof, const content *defs, arena *pool);

/* Raises it over a unit's box, and takes it down again wherever that did. */
void roof_raise(trace_roof *roof, bounds box);
void roof_lower(trace_roof *roof, bounds box);
