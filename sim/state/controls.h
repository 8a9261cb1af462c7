/* What a player asks of a unit. Every value is a whole number, so that what is recorded is exactly
 * what was applied. Zero is neutral. */
#pragma once

#include "sim/state/table.h"

enum { CONTROL_FULL = 127, MAX_AIM_MM = 1000000000 };

typedef struct controls {
    /* From -CONTROL_FULL to CONTROL_FULL. */
    int32_t throttle;
    int32_t steer;    /* positive turns right */
    int32_t brake;    /* from 0 */
    int32_t move[2];  /* a soldier's, along the world's X and Y */
    int32_t curve[2]; /* of a throw: to the left, and up */

    int32_t aiming; /* 0 leaves the weapons where they are */
    int32_t aim_mm[3];
    int32_t weapon; /* a mount of the unit; one that it lacks counts as the first */
    int32_t load;   /* of that weapon, likewise */
    int32_t arc;    /* 0 for the weapon's own, or 1 + arc_kind */
    int32_t fuze;   /* 0 for the round's own, or 1 + fuze_kind */
    int32_t stance;
    int32_t fire; /* held */

    /* These last one tick. */
    int32_t tap; /* `fire` was pressed, and may have been released since */
    int32_t abandon;
} controls;

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` names a member, and is no expression. */
#define STATE_CONTROLS(row, member)                                                            \
    STATE_INT(row, member.throttle, -CONTROL_FULL, CONTROL_FULL),                              \
        STATE_INT(row, member.steer, -CONTROL_FULL, CONTROL_FULL),                             \
        STATE_INT(row, member.brake, 0, CONTROL_FULL),                                         \
        STATE_INT(row, member.move, -CONTROL_FULL, CONTROL_FULL),                              \
        STATE_INT(row, member.curve, -CONTROL_FULL, CONTROL_FULL),                             \
        STATE_INT(row, member.aiming, 0, 1),                                                   \
        STATE_INT(row, member.aim_mm, -MAX_AIM_MM, MAX_AIM_MM),                                \
        STATE_INT(row, member.weapon, 0, MAX_MOUNTS - 1),                                      \
        STATE_INT(row, member.load, 0, MAX_LOADS - 1),                                         \
        STATE_INT(row, member.arc, 0, 1 + ARC_HIGH),                                           \
        STATE_INT(row, member.fuze, 0, 1 + FUZE_AIRBURST),                                     \
        STATE_INT(row, member.stance, 0, STANCE_COUNT - 1), STATE_INT(row, member.fire, 0, 1), \
        STATE_INT(row, member.tap, 0, 1), STATE_INT(row, member.abandon, 0, 1)
/* NOLINTEND(bugprone-macro-parentheses) */

bool controls_are_valid(const controls *input);

/* From a value of -1 to 1, and back. */
static inline int32_t control_quantize(double value)
{
    return (int32_t)floor(clamp(value, -1, 1) * CONTROL_FULL + 0.5);
}

static inline double control_value(int32_t quantized)
{
    return (double)quantized / CONTROL_FULL;
}

static inline void controls_aim_at(controls *input, dvec3 point)
{
    const double axes[] = {point.x, point.y, point.z};
    input->aiming = 1;
    for (int i = 0; i < 3; i++)
        input->aim_mm[i] = (int32_t)floor(clamp(axes[i] * 1000, -MAX_AIM_MM, MAX_AIM_MM) + 0.5);
}

static inline dvec3 controls_aim(const controls *input)
{
    return v3(input->aim_mm[0] / 1000.0, input->aim_mm[1] / 1000.0, input->aim_mm[2] / 1000.0);
}
