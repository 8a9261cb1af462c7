#include "sim/state/ordnance.h"

#include "sim/state/state.h"

static const state_field MOUNT_FIELDS[] = {
    STATE_COUNTER(mount_state, rounds),
    STATE_COUNTER(mount_state, ready_tick),
    STATE_COUNTER(mount_state, clip_used),
    STATE_REAL(mount_state, heat, 2),
};

static const state_field ROUND_FIELDS[] = {
    STATE_SOURCE(round_state, source),
    STATE_COUNTER(round_state, ricochets),
    STATE_REAL(round_state, mass_kg, 1e6),
    STATE_REAL(round_state, diameter_m, 1e3),
    STATE_REAL(round_state, origin, MAX_COORDINATE_M),
    STATE_BOOL(round_state, deformed),
    STATE_BOOL(round_state, counted_hit),
    STATE_BOOL(round_state, counted_penetration),
};

static const state_field BALL_FIELDS[] = {
    STATE_SOURCE(ball_state, source),
    STATE_REAL(ball_state, position, MAX_COORDINATE_M),
    STATE_REAL(ball_state, velocity, 1e5),
    STATE_REAL(ball_state, spin, 1e6),
};

/* One array of the projectiles' struct of arrays. */
#define COLUMN_FIELD(member, bound) \
    ((const state_field[]){{.name = #member, 0, sizeof(double), STATE_TYPE_REAL, -(bound), bound}})
#define COLUMN(member, bound)                                                                     \
    {                                                                                             \
        offsetof(world_state, projectiles.member), sizeof(double), COLUMN_FIELD(member, bound), 1 \
    }

static int32_t mounts_of(const object_def *object)
{
    return object->mount_count;
}

static int32_t mount_capacity(const content *defs)
{
    return table_capacity_for_units(defs, mounts_of);
}

static int32_t projectile_capacity(const content *defs)
{
    return defs->rules.projectiles;
}

static int32_t ball_capacity(const content *defs)
{
    (void)defs;
    return MAX_BALLS;
}

static const state_array MOUNT_ARRAYS[] = {STATE_ARRAY(mounts, MOUNT_FIELDS)};
static const state_array BALL_ARRAYS[] = {STATE_ARRAY(balls, BALL_FIELDS)};
static const state_array PROJECTILE_ARRAYS[] = {
    COLUMN(x, MAX_COORDINATE_M),
    COLUMN(y, MAX_COORDINATE_M),
    COLUMN(z, MAX_COORDINATE_M),
    COLUMN(vx, 1e5),
    COLUMN(vy, 1e5),
    COLUMN(vz, 1e5),
    STATE_ARRAY(projectiles.rounds, ROUND_FIELDS),
};

const state_table MOUNT_TABLE =
    STATE_TABLE("mounts", mount_rows, MOUNT_ARRAYS, mount_capacity, NULL);
const state_table PROJECTILE_TABLE =
    STATE_TABLE("projectiles", projectile_rows, PROJECTILE_ARRAYS, projectile_capacity, NULL);
const state_table BALL_TABLE = STATE_TABLE("balls", ball_rows, BALL_ARRAYS, ball_capacity, NULL);
