/* The state of motion: where each unit's parts are, and what its suspension rays hold on to. */
#pragma once

#include "sim/state/table.h"

/* A suspension joint's three values. A hinge or slider has only the first, and a ball has the x, y
 * and z of its rotation from rest, as a quaternion whose w is not negative. */
enum { JOINT_POSITION = 0, JOINT_TRAVEL = 0, JOINT_STEER = 1, JOINT_ROLL = 2, JOINT_VALUES = 3 };

typedef struct part_state {
    pose frame;
    dvec3 velocity; /* of the frame's origin */
    dvec3 spin;     /* angular velocity, on the world's axes */
    double joint[JOINT_VALUES];
    double target; /* the position that its joint's motor turns to */
} part_state;

typedef struct ray_state {
    dvec3 stretch; /* of its friction spring */
} ray_state;

extern const state_table PART_TABLE, RAY_TABLE;

int32_t object_ray_count(const object_def *object);

static inline dvec3 part_velocity_at(const part_state *part, dvec3 point)
{
    return v3_add(part->velocity, v3_cross(part->spin, v3_sub(point, part->frame.position)));
}
