#include "sim/geometry/relief.h"

#include <stdlib.h>
#include <string.h>

#include "sim/base/random.h"
#include "sim/geometry/segment.h"

enum { MAX_OCTAVES = 6 };

/* The samples in a rectangle, with both ends included. */
typedef struct window {
    int32_t first_column, last_column, first_row, last_row;
} window;

static size_t sample_count(const relief *shape)
{
    return (size_t)(shape->cells + 1) * (size_t)(shape->cells + 1);
}

static int32_t sample_at(const relief *shape, int32_t column, int32_t row)
{
    return row * (shape->cells + 1) + column;
}

static double cell_size(const relief *shape)
{
    return shape->size_m / shape->cells;
}

static dvec3 sample_place(const relief *shape, int32_t column, int32_t row)
{
    double cell_m = cell_size(shape), half_m = shape->size_m / 2;
    return v3(column * cell_m - half_m, row * cell_m - half_m, 0);
}

static int32_t nearest_line(const relief *shape, double coordinate_m)
{
    double lines = (coordinate_m + shape->size_m / 2) / cell_size(shape);
    return (int32_t)clamp(lines + 0.5, 0, shape->cells);
}

static window window_around(const relief *shape, dvec3 from, dvec3 to, double reach_m)
{
    dvec3 low = v3_offset(v3_min(from, to), -reach_m), high = v3_offset(v3_max(from, to), reach_m);
    return (window){nearest_line(shape, low.x), nearest_line(shape, high.x),
                    nearest_line(shape, low.y), nearest_line(shape, high.y)};
}

int32_t relief_cells(double size_m, double cell_m)
{
    return (int32_t)clamp(size_m / cell_m + 0.5, 1, INT32_MAX);
}

void relief_init(relief *shape, double size_m, int32_t cells, int32_t ground)
{
    *shape = (relief){.size_m = size_m, .cells = cells};
    shape->heights_m = memory_new(sample_count(shape), sizeof *shape->heights_m);
    shape->grounds = memory_new(sample_count(shape), sizeof *shape->grounds);
    memset(shape->grounds, ground, sample_count(shape));
}

static void relief_free(relief *shape)
{
    free(shape->heights_m);
    free(shape->grounds);
    *shape = (relief){0};
}

static double mix(double a, double b, double share)
{
    return a + (b - a) * share;
}

/* From 0 to 1, with no slope or curvature at either end. */
static double ease(double t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* One layer of Perlin's gradient noise. It keeps the gradients of the lattice square that it was
 * last asked about, which is nearly always the next one too. */
typedef struct octave {
    random_stream stream;
    pose lattice; /* turned and shifted, so that no two layers line up */
    double wavelength_m, amplitude_m;
    double column, row;
    dvec3 gradients[4];
} octave;

static void octave_enter(octave *layer, double column, double row)
{
    layer->column = column;
    layer->row = row;
    for (int corner = 0; corner < 4; corner++) {
        random_stream stream = random_branch(layer->stream, (int64_t)column + (corner & 1));
        stream = random_branch(stream, (int64_t)row + (corner >> 1));
        layer->gradients[corner] = random_direction(&stream, V3_UP, 0, 0);
    }
}

static double octave_height(octave *layer, dvec3 place)
{
    dvec3 at = pose_to_world(layer->lattice, v3_scale(place, 1 / layer->wavelength_m));
    double column = floor(at.x), row = floor(at.y);
    if (column != layer->column || row != layer->row)
        octave_enter(layer, column, row);
    double x = at.x - column, y = at.y - row, ramps[4];
    for (int corner = 0; corner < 4; corner++)
        ramps[corner] =
            v3_dot(layer->gradients[corner], v3(x - (corner & 1), y - (corner >> 1), 0));
    return layer->amplitude_m *
           mix(mix(ramps[0], ramps[1], ease(x)), mix(ramps[2], ramps[3], ease(x)), ease(y));
}

static octave octave_make(random_stream stream, double wavelength_m, double amplitude_m)
{
    octave layer = {.stream = stream, .wavelength_m = wavelength_m, .amplitude_m = amplitude_m};
    layer.lattice.position.x = random_uniform(&stream);
    layer.lattice.position.y = random_uniform(&stream);
    layer.lattice.rotation = quat_about(V3_UP, random_between(&stream, 0, 2 * PI));
    octave_enter(&layer, 0, 0);
    return layer;
}

void relief_add_hills(relief *shape, uint64_t seed, double height_m, double width_m)
{
    /* Each octave is a little gentler than the last, so that detail does not stop a vehicle. The
     * peaks of the noise are near 0.6. */
    random_stream stream = random_for(seed, 0, 0, RANDOM_TERRAIN);
    double wavelength_m = greater(width_m, cell_size(shape)), amplitude_m = height_m / 0.6;
    octave layers[MAX_OCTAVES];
    int count = 0;
    do {
        layers[count] = octave_make(random_branch(stream, count), wavelength_m, amplitude_m);
        wavelength_m /= 2.1;
        amplitude_m *= 0.33;
    } while (++count < MAX_OCTAVES && wavelength_m >= 2 * cell_size(shape));

    for (int32_t row = 0; row <= shape->cells; row++)
        for (int32_t column = 0; column <= shape->cells; column++) {
            double sum_m = 0;
            for (int i = 0; i < count; i++)
                sum_m += octave_height(&layers[i], sample_place(shape, column, row));
            shape->heights_m[sample_at(shape, column, row)] += (float)sum_m;
        }
}

static double row_value(const uint16_t *pixels, int32_t columns, double x)
{
    int32_t left = (int32_t)x;
    return mix(pixels[left], pixels[clamp_int(left + 1, 0, columns - 1)], x - left);
}

void relief_add_image(relief *shape, const uint16_t *pixels, int32_t columns, int32_t rows,
                      double low_m, double high_m)
{
    for (int32_t row = 0; row <= shape->cells; row++) {
        double y = (double)(shape->cells - row) * (rows - 1) / shape->cells;
        int32_t top = (int32_t)y, bottom = clamp_int(top + 1, 0, rows - 1);
        for (int32_t column = 0; column <= shape->cells; column++) {
            double x = (double)column * (columns - 1) / shape->cells;
            double value = mix(row_value(pixels + (size_t)top * columns, columns, x),
                               row_value(pixels + (size_t)bottom * columns, columns, x), y - top);
            shape->heights_m[sample_at(shape, column, row)] +=
                (float)mix(low_m, high_m, value / UINT16_MAX);
        }
    }
}

static double mean_height(const relief *shape, dvec3 at, double radius_m)
{
    window area = window_around(shape, at, at, radius_m);
    double sum_m = 0, count = 0;
    for (int32_t row = area.first_row; row <= area.last_row; row++)
        for (int32_t column = area.first_column; column <= area.last_column; column++)
            if (v3_distance(sample_place(shape, column, row), at) <= radius_m) {
                sum_m += shape->heights_m[sample_at(shape, column, row)];
                count++;
            }
    return count > 0 ? sum_m / count
                     : shape->heights_m[sample_at(shape, area.first_column, area.first_row)];
}

void relief_level(relief *shape, dvec3 at, double radius_m)
{
    /* Every corner of a cell that the disk touches must be level. */
    double flat_m = radius_m + 1.5 * cell_size(shape), blend_m = 1.5 * flat_m;
    at = v3_flat(at);
    double level_m = mean_height(shape, at, flat_m);
    window area = window_around(shape, at, at, flat_m + blend_m);
    for (int32_t row = area.first_row; row <= area.last_row; row++)
        for (int32_t column = area.first_column; column <= area.last_column; column++) {
            double beyond_m = v3_distance(sample_place(shape, column, row), at) - flat_m;
            float *height_m = &shape->heights_m[sample_at(shape, column, row)];
            if (beyond_m < blend_m)
                *height_m = (float)mix(level_m, *height_m, ease(greater(beyond_m / blend_m, 0)));
        }
}

/* Rise over run, between the samples on either side. */
static double steepness(const relief *shape, int32_t column, int32_t row)
{
    int32_t west = clamp_int(column - 1, 0, column), east = clamp_int(column + 1, 0, shape->cells);
    int32_t south = clamp_int(row - 1, 0, row), north = clamp_int(row + 1, 0, shape->cells);
    const float *heights_m = shape->heights_m;
    double x = heights_m[sample_at(shape, east, row)] - heights_m[sample_at(shape, west, row)];
    double y =
        heights_m[sample_at(shape, column, north)] - heights_m[sample_at(shape, column, south)];
    return sqrt(square(x / (east - west)) + square(y / (north - south))) / cell_size(shape);
}

/* Paints what the patch allows within `reach_m` of a level segment. */
static void paint_along(relief *shape, const ground_patch *patch, dvec3 from, dvec3 to,
                        double reach_m)
{
    double least_steepness = maths_tan(lesser(patch->steeper_than_rad, RADIANS(89.99)));
    window area = window_around(shape, from, to, reach_m);
    for (int32_t row = area.first_row; row <= area.last_row; row++)
        for (int32_t column = area.first_column; column <= area.last_column; column++) {
            int32_t sample = sample_at(shape, column, row);
            double height_m = shape->heights_m[sample];
            dvec3 place = sample_place(shape, column, row);
            if (height_m > patch->above_m && height_m < patch->below_m &&
                v3_distance(place, v3_flat(patch->at)) <= patch->radius_m &&
                v3_distance(place, segment_nearest(from, to, place)) <= reach_m &&
                (least_steepness <= 0 || steepness(shape, column, row) > least_steepness))
                shape->grounds[sample] = (uint8_t)patch->ground;
        }
}

void relief_paint(relief *shape, const ground_patch *patch)
{
    if (patch->line_count == 0) {
        paint_along(shape, patch, v3_flat(patch->at), v3_flat(patch->at), patch->radius_m);
        return;
    }
    /* A line narrower than a cell would fall between the samples. */
    double reach_m = greater(patch->width_m, cell_size(shape)) / 2;
    for (int32_t i = patch->line_count > 1 ? 1 : 0; i < patch->line_count; i++)
        paint_along(shape, patch, v3_flat(patch->line[clamp_int(i - 1, 0, i)]),
                    v3_flat(patch->line[i]), reach_m);
}

void relief_bake(relief *shape, terrain *land, arena *pool)
{
    size_t count = sample_count(shape);
    double low_m = INFINITY, high_m = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low_m = lesser(low_m, shape->heights_m[i]);
        high_m = greater(high_m, shape->heights_m[i]);
    }
    land->size_m = shape->size_m;
    land->cells = shape->cells;
    land->base_m = low_m;
    /* Steps finer than a millimeter would be noise, which compresses badly. */
    land->step_m = greater((high_m - low_m) / UINT16_MAX, 1.0 / 1024);
    land->heights = arena_new(pool, count, sizeof *land->heights);
    land->grounds = arena_new(pool, count, sizeof *land->grounds);
    for (size_t i = 0; i < count; i++)
        land->heights[i] = (uint16_t)((shape->heights_m[i] - low_m) / land->step_m + 0.5);
    memcpy(land->grounds, shape->grounds, count);
    relief_free(shape);
}
