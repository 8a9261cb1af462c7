#include "sim/trace/roof.h"

#include <string.h>

#include "sim/trace/scenery.h"

/* The whole grid fits in a core's second-level cache. */
enum { MAX_ROOF_SIDE = 256 };
static const double LEAST_CELL_M = 6;

/* A tick of anything up to this speed is short enough for the roof. */
static const double FASTEST_M_S = 1800;

/* Covers the rounding of a height to float, and of a place to its cell. */
static const double SLACK_M = 0.01;

typedef struct roof_cells {
    int32_t first_x, last_x, first_y, last_y;
} roof_cells;

void roof_init(trace_roof *roof, const content *defs, arena *pool)
{
    double size_m = defs->land.size_m;
    int32_t side = (int32_t)clamp(size_m / LEAST_CELL_M, 1, MAX_ROOF_SIDE);
    *roof = (trace_roof){.side = side,
                         .half_m = size_m / 2,
                         .cells_per_m = side / size_m,
                         .reach_m = FASTEST_M_S * defs->tick_s / 2};
    roof->heights_m = arena_new(pool, (size_t)side * (size_t)side, sizeof *roof->heights_m);
}

static float just_above(double height_m)
{
    return (float)(height_m + SLACK_M + fabs(height_m) * 1e-6);
}

void roof_cover_content(trace_roof *roof, const content *defs)
{
    double cell_m = 1 / roof->cells_per_m, reach_m = cell_m / 2 + roof->reach_m + SLACK_M;
    for (int32_t y = 0; y < roof->side; y++)
        for (int32_t x = 0; x < roof->side; x++) {
            dvec3 center = v3_offset(v3((x + 0.5) * cell_m, (y + 0.5) * cell_m, 0), -roof->half_m);
            roof->heights_m[y * roof->side + x] = just_above(terrain_ceiling(
                &defs->land, v3_offset(center, -reach_m), v3_offset(center, reach_m)));
        }
    for (int32_t i = 0; i < defs->placement_count; i++)
        if (object_is_scenery(&defs->objects[defs->placements[i].object]))
            roof_raise(roof, scenery_bounds(defs, i));
}

static roof_cells cells_near(const trace_roof *roof, bounds box)
{
    double reach_m = roof->reach_m + SLACK_M;
    return (roof_cells){
        roof_index(roof, box.low.x - reach_m), roof_index(roof, box.high.x + reach_m),
        roof_index(roof, box.low.y - reach_m), roof_index(roof, box.high.y + reach_m)};
}

void roof_raise(trace_roof *roof, bounds box)
{
    roof_cells area = cells_near(roof, box);
    float top_m = just_above(box.high.z);
    for (int32_t y = area.first_y; y <= area.last_y; y++) {
        float *row = &roof->heights_m[y * roof->side];
        for (int32_t x = area.first_x; x <= area.last_x; x++)
            row[x] = row[x] > top_m ? row[x] : top_m;
    }
}

void roof_restore(trace_roof *roof, const trace_roof *bare, bounds box)
{
    roof_cells area = cells_near(roof, box);
    for (int32_t y = area.first_y; y <= area.last_y; y++) {
        int32_t first = y * roof->side + area.first_x;
        memcpy(&roof->heights_m[first], &bare->heights_m[first],
               (size_t)(area.last_x - area.first_x + 1) * sizeof *roof->heights_m);
    }
}
