#include "sim/trace/roof.h"

#include "sim/trace/scenery.h"

/* The whole grid fits in a core's second-level cache. */
enum { MAX_ROOF_SIDE = 128 };
static const double LEAST_TILE_M = 12;

/* A tick of anything up to this speed is short enough for the roof. */
static const double FASTEST_M_S = 1800;

/* Covers the rounding of a height to float, and of a place to its tile. */
static const double SLACK_M = 0.01;

typedef struct tile_range {
    int32_t first_x, last_x, first_y, last_y;
} tile_range;

/* As a float, for a sum of terms whose sizes add up to `size_m`. */
static float just_above(double height_m, double size_m)
{
    return (float)(height_m + SLACK_M + size_m * 1e-6);
}

static roof_tile tile_over_ground(const trace_roof *roof, const terrain *land, int32_t x, int32_t y)
{
    double tile_m = 1 / roof->tiles_per_m, reach_m = tile_m / 2 + roof->reach_m + SLACK_M;
    dvec3 center = v3_offset(v3((x + 0.5) * tile_m, (y + 0.5) * tile_m, 0), -roof->half_m);
    terrain_plane over =
        terrain_cover(land, v3_offset(center, -reach_m), v3_offset(center, reach_m));
    double size_m = fabs(over.height) + (fabs(over.rise_x) + fabs(over.rise_y)) * roof->half_m;
    return (roof_tile){(float)over.rise_x, (float)over.rise_y, just_above(over.height, size_m),
                       -INFINITY};
}

void roof_init(trace_roof *roof, const content *defs, arena *pool)
{
    double size_m = defs->land.size_m;
    int32_t side = (int32_t)clamp(size_m / LEAST_TILE_M, 1, MAX_ROOF_SIDE), count = side * side;
    *roof = (trace_roof){.side = side,
                         .half_m = size_m / 2,
                         .tiles_per_m = side / size_m,
                         .reach_m = FASTEST_M_S * defs->tick_s / 2};
    roof->tiles = arena_new(pool, (size_t)count, sizeof *roof->tiles);
    roof->scenery_m = arena_new(pool, (size_t)count, sizeof *roof->scenery_m);
    for (int32_t i = 0; i < count; i++)
        roof->tiles[i] = tile_over_ground(roof, &defs->land, i % side, i / side);
    for (int32_t i = 0; i < defs->placement_count; i++)
        if (object_is_scenery(&defs->objects[defs->placements[i].object]))
            roof_raise(roof, scenery_bounds(defs, i));
    for (int32_t i = 0; i < count; i++)
        roof->scenery_m[i] = roof->tiles[i].objects_m;
}

static tile_range tiles_near(const trace_roof *roof, bounds box)
{
    double reach_m = roof->reach_m + SLACK_M;
    return (tile_range){
        roof_index(roof, box.low.x - reach_m), roof_index(roof, box.high.x + reach_m),
        roof_index(roof, box.low.y - reach_m), roof_index(roof, box.high.y + reach_m)};
}

void roof_raise(trace_roof *roof, bounds box)
{
    tile_range area = tiles_near(roof, box);
    float top_m = just_above(box.high.z, fabs(box.high.z));
    for (int32_t y = area.first_y; y <= area.last_y; y++) {
        roof_tile *row = &roof->tiles[y * roof->side];
        for (int32_t x = area.first_x; x <= area.last_x; x++)
            row[x].objects_m = row[x].objects_m > top_m ? row[x].objects_m : top_m;
    }
}

void roof_lower(trace_roof *roof, bounds box)
{
    tile_range area = tiles_near(roof, box);
    for (int32_t y = area.first_y; y <= area.last_y; y++)
        for (int32_t x = area.first_x; x <= area.last_x; x++)
            roof->tiles[y * roof->side + x].objects_m = roof->scenery_m[y * roof->side + x];
}
