#include "sim/geometry/heightfield.h"

_Static_assert(1 << (MAX_PYRAMID_LEVELS - 1) >= MAX_TERRAIN_CELLS, "the pyramid ends in one block");

/* Cells or blocks, with both ends included. */
typedef struct cell_range {
    int32_t first_x, last_x, first_y, last_y;
} cell_range;

/* The samples at a cell's corners, in steps. */
typedef struct cell {
    double low, east, north, high;
} cell;

static uint16_t peak_of(const uint16_t *values, int32_t side, cell_range area)
{
    uint16_t peak = 0;
    for (int32_t y = area.first_y; y <= area.last_y; y++)
        for (int32_t x = area.first_x; x <= area.last_x; x++)
            peak = values[y * side + x] > peak ? values[y * side + x] : peak;
    return peak;
}

/* Each value is the peak of two by two from below, which are `stride` apart. */
static struct pyramid_level level_above(const uint16_t *below, int32_t below_side, int32_t side,
                                        int32_t stride, arena *pool)
{
    uint16_t *peaks = arena_new(pool, (size_t)side * (size_t)side, sizeof *peaks);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            peaks[y * side + x] =
                peak_of(below, below_side,
                        (cell_range){x * stride, clamp_int(x * stride + 1, 0, below_side - 1),
                                     y * stride, clamp_int(y * stride + 1, 0, below_side - 1)});
    return (struct pyramid_level){peaks, side};
}

void heightfield_init(heightfield *field, const terrain *land, arena *pool)
{
    *field = (heightfield){.heights = land->heights,
                           .cells = land->cells,
                           .half_m = land->size_m / 2,
                           .cell_m = land->size_m / land->cells,
                           .cells_per_m = land->cells / land->size_m,
                           .base_m = land->base_m,
                           .step_m = land->step_m};
    struct pyramid_level *level = field->levels;
    *level = level_above(land->heights, land->cells + 1, land->cells, 1, pool);
    for (; level->side > 1; level++, field->top_level++)
        level[1] = level_above(level->peaks, level->side, (level->side + 1) / 2, 2, pool);
}

/* A coordinate in cells from the low edge, held to the map. */
static double to_grid(const heightfield *field, double coordinate_m)
{
    return clamp((coordinate_m + field->half_m) * field->cells_per_m, 0, field->cells);
}

static int32_t cell_index(const heightfield *field, double grid)
{
    return clamp_int((int32_t)grid, 0, field->cells - 1);
}

static cell_range cells_under(const heightfield *field, dvec3 low, dvec3 high)
{
    return (cell_range){
        cell_index(field, to_grid(field, low.x)), cell_index(field, to_grid(field, high.x)),
        cell_index(field, to_grid(field, low.y)), cell_index(field, to_grid(field, high.y))};
}

static inline cell cell_at(const heightfield *field, int32_t column, int32_t row)
{
    const uint16_t *south = &field->heights[row * (field->cells + 1) + column];
    const uint16_t *north = south + field->cells + 1;
    return (cell){south[0], south[1], north[0], north[1]};
}

/* In steps, at a place from 0 to 1 across the cell. */
static inline double cell_height(cell corners, double x, double y)
{
    double diagonal = lesser(x, y);
    return corners.low + (corners.high - corners.low) * diagonal +
           (corners.east - corners.low) * (x - diagonal) +
           (corners.north - corners.low) * (y - diagonal);
}

static dvec3 cell_normal(const heightfield *field, cell corners, bool southeast)
{
    double rise_x = southeast ? corners.east - corners.low : corners.high - corners.north;
    double rise_y = corners.high - corners.low - rise_x;
    double scale = -field->step_m * field->cells_per_m;
    return v3_unit_or(v3(rise_x * scale + 0.0, rise_y * scale + 0.0, 1), V3_UP);
}

double heightfield_height(const heightfield *field, double x, double y)
{
    x = to_grid(field, x);
    y = to_grid(field, y);
    int32_t column = cell_index(field, x), row = cell_index(field, y);
    return field->base_m +
           field->step_m * cell_height(cell_at(field, column, row), x - column, y - row);
}

dvec3 heightfield_normal(const heightfield *field, double x, double y)
{
    x = to_grid(field, x);
    y = to_grid(field, y);
    int32_t column = cell_index(field, x), row = cell_index(field, y);
    return cell_normal(field, cell_at(field, column, row), x - column >= y - row);
}

int32_t heightfield_nearest_sample(const heightfield *field, double x, double y)
{
    return (int32_t)(to_grid(field, y) + 0.5) * (field->cells + 1) +
           (int32_t)(to_grid(field, x) + 0.5);
}

double heightfield_ceiling(const heightfield *field, dvec3 low, dvec3 high)
{
    enum { MOST_BLOCKS = 6 }; /* along a side */
    cell_range area = cells_under(field, low, high);
    const struct pyramid_level *level = field->levels;
    for (; area.last_x - area.first_x >= MOST_BLOCKS || area.last_y - area.first_y >= MOST_BLOCKS;
         level++)
        area = (cell_range){area.first_x / 2, area.last_x / 2, area.first_y / 2, area.last_y / 2};
    return field->base_m + field->step_m * peak_of(level->peaks, level->side, area);
}

/* One horizontal axis of a ray, in cells. It is mirrored where need be, so that the ray runs up it:
 * cell i is then numbered ~i, and that holds for the blocks of every level. */
typedef struct ray_axis {
    double start, rate, inverse;
    int32_t mirror; /* 0, or all ones */
    int32_t at, last;
} ray_axis;

static inline ray_axis axis_begin(const heightfield *field, double from_m, double change_m,
                                  double fraction)
{
    double sign = copysign(1, change_m);
    int32_t mirror = -(sign < 0);
    ray_axis axis = {.start = sign * (from_m + field->half_m) * field->cells_per_m,
                     .rate = fabs(change_m) * field->cells_per_m,
                     .mirror = mirror,
                     .at = cell_index(field, to_grid(field, from_m + change_m * fraction)) ^ mirror,
                     .last = (field->cells - 1) | mirror};
    axis.inverse = 1 / greater(axis.rate, 1e-200);
    return axis;
}

/* The last cell of the block that the ray is in. */
static inline int32_t block_end(const ray_axis *axis, int level)
{
    return axis->at | ((1 << level) - 1);
}

/* The fraction at which the ray leaves a cell; never, if it runs along the cell's edge. */
static inline double axis_exit(const ray_axis *axis, int32_t index)
{
    return axis->rate > 0 ? (index + 1 - axis->start) * axis->inverse : INFINITY;
}

/* Moves on to the cell at a fraction. Rounding cannot take it back, or out of its block. */
static inline void axis_follow(ray_axis *axis, double fraction, int32_t end)
{
    double cells = axis->start + axis->rate * fraction + MAX_TERRAIN_CELLS;
    axis->at = clamp_int((int32_t)cells - MAX_TERRAIN_CELLS, axis->at, end);
}

/* From 0 to 1 across its cell, the way that the map runs. */
static inline double axis_across(const ray_axis *axis, double fraction)
{
    double across = axis->start + axis->rate * fraction - axis->at;
    return axis->mirror ? 1 - across : across;
}

/* The ray's height over the ground is linear on each side of the cell's diagonal. */
static inline bool cast_in_cell(const heightfield *field, const sweep *ray, const ray_axis *x,
                                const ray_axis *y, span stretch, sweep_contact *contact)
{
    cell corners = cell_at(field, x->at ^ x->mirror, y->at ^ y->mirror);
    double side_in = axis_across(x, stretch.enter) - axis_across(y, stretch.enter);
    double side_out = axis_across(x, stretch.leave) - axis_across(y, stretch.leave);
    double share = side_in * side_out < 0 ? side_in / (side_in - side_out) : 0;
    const double fractions[3] = {
        stretch.enter, stretch.enter + share * (stretch.leave - stretch.enter), stretch.leave};
    double over_m[3];
    for (int i = 0; i < 3; i++)
        over_m[i] = ray->from.z + ray->change.z * fractions[i] - field->base_m -
                    field->step_m * cell_height(corners, axis_across(x, fractions[i]),
                                                axis_across(y, fractions[i]));
    if (lesser(lesser(over_m[0], over_m[1]), over_m[2]) >= -GROUND_SKIN_M)
        return false;

    int half = lesser(over_m[0], over_m[1]) >= -GROUND_SKIN_M;
    double part = over_m[half] > 0 ? over_m[half] / (over_m[half] - over_m[half + 1]) : 0;
    double side = share > 0 ? (half ? side_out : side_in) : side_in + side_out;
    *contact = (sweep_contact){fractions[half] + part * (fractions[half + 1] - fractions[half]),
                               cell_normal(field, corners, side >= 0)};
    return true;
}

/* Steps over each block that the ray clears, and goes down a level into each that it may not. */
static bool cast_ray(const heightfield *field, const sweep *ray, span stretch,
                     sweep_contact *contact)
{
    ray_axis x = axis_begin(field, ray->from.x, ray->change.x, stretch.enter);
    ray_axis y = axis_begin(field, ray->from.y, ray->change.y, stretch.enter);
    double start_m = ray->from.z - field->base_m, fraction = stretch.enter;
    for (int level = 0;;) {
        int32_t end_x = block_end(&x, level), end_y = block_end(&y, level);
        double exit_x = axis_exit(&x, end_x), exit_y = axis_exit(&y, end_y);
        double leave = clamp(lesser(exit_x, exit_y), fraction, stretch.leave);
        double lowest_m = start_m + lesser(ray->change.z * fraction, ray->change.z * leave);
        const struct pyramid_level *blocks = &field->levels[level];
        int32_t block = ((y.at ^ y.mirror) >> level) * blocks->side + ((x.at ^ x.mirror) >> level);
        bool clear = lowest_m >= field->step_m * blocks->peaks[block];
        if (!clear && level > 0) {
            level--;
            continue;
        }
        if (!clear && cast_in_cell(field, ray, &x, &y, (span){fraction, leave}, contact))
            return true;
        if (leave >= stretch.leave)
            return false;

        fraction = leave;
        axis_follow(&x, fraction, end_x);
        axis_follow(&y, fraction, end_y);
        bool along_x = exit_x <= exit_y;
        x.at = along_x ? end_x + 1 : x.at;
        y.at = along_x ? y.at : end_y + 1;
        if (x.at > x.last || y.at > y.last)
            return false;
        bool left_parent = ((along_x ? end_x : end_y) & 1 << level) != 0;
        level += clear & left_parent & (level < field->top_level);
    }
}

static dvec3 sample_point(const heightfield *field, int32_t column, int32_t row)
{
    return v3(column * field->cell_m - field->half_m, row * field->cell_m - field->half_m,
              field->base_m + field->step_m * field->heights[row * (field->cells + 1) + column]);
}

/* Brings `first` forward to any earlier contact with a cell's two triangles. */
static void sweep_cell(const heightfield *field, const sweep *path, int32_t column, int32_t row,
                       sweep_contact *first)
{
    dvec3 low = sample_point(field, column, row), high = sample_point(field, column + 1, row + 1);
    const dvec3 triangles[2][3] = {{low, sample_point(field, column + 1, row), high},
                                   {low, high, sample_point(field, column, row + 1)}};
    for (int i = 0; i < 2; i++) {
        sweep_contact contact;
        if (sweep_triangle(path, triangles[i], &contact) && contact.fraction < first->fraction)
            *first = contact;
    }
}

/* The same for all the cells of a block. */
static void sweep_block(const heightfield *field, const sweep *path, int level, int32_t x,
                        int32_t y, sweep_contact *first)
{
    const struct pyramid_level *blocks = &field->levels[level];
    if (x >= blocks->side || y >= blocks->side)
        return;
    double side_m = field->cell_m * (1 << level);
    dvec3 low = v3(x * side_m - field->half_m, y * side_m - field->half_m, field->base_m);
    dvec3 high =
        v3_add(low, v3(side_m, side_m, field->step_m * blocks->peaks[y * blocks->side + x]));
    if (span_is_empty(span_in_box((span){0, lesser(first->fraction, 1)}, path->from, path->change,
                                  low, high, path->radius_m + GROUND_SKIN_M)))
        return;
    if (level == 0)
        sweep_cell(field, path, x, y, first);
    else
        for (int32_t quarter = 0; quarter < 4; quarter++)
            sweep_block(field, path, level - 1, 2 * x + quarter % 2, 2 * y + quarter / 2, first);
}

static bool cast_sphere(const heightfield *field, const sweep *path, span stretch,
                        sweep_contact *contact)
{
    double length = stretch.leave - stretch.enter;
    sweep part = {v3_add_scaled(path->from, path->change, stretch.enter),
                  v3_scale(path->change, length), path->radius_m};
    if (part.from.z < heightfield_height(field, part.from.x, part.from.y)) {
        *contact =
            (sweep_contact){stretch.enter, heightfield_normal(field, part.from.x, part.from.y)};
        return true;
    }
    dvec3 to = v3_add(part.from, part.change);
    cell_range area = cells_under(field, v3_offset(v3_min(part.from, to), -part.radius_m),
                                  v3_offset(v3_max(part.from, to), part.radius_m));
    int level = 0;
    while ((area.last_x - area.first_x) >> level || (area.last_y - area.first_y) >> level)
        level++;
    sweep_contact first = {INFINITY};
    for (int32_t y = area.first_y >> level; y <= area.last_y >> level; y++)
        for (int32_t x = area.first_x >> level; x <= area.last_x >> level; x++)
            sweep_block(field, &part, level, x, y, &first);
    if (first.fraction > 1)
        return false;
    *contact = (sweep_contact){stretch.enter + first.fraction * length, first.normal};
    return true;
}

bool heightfield_sweep(const heightfield *field, const sweep *path, span stretch,
                       sweep_contact *contact)
{
    return path->radius_m > 0 ? cast_sphere(field, path, stretch, contact)
                              : cast_ray(field, path, stretch, contact);
}
