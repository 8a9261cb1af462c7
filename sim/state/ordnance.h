/* The state of weapons, and of all that they have launched. */
#pragma once

#include "sim/state/source.h"

typedef struct mount_state {
    int32_t rounds[MAX_LOADS];
    int32_t ready_tick; /* it may fire from this tick on */
    int32_t clip_used;
    double heat; /* a beam's, from 0 to 1 */
} mount_state;

/* What a round in flight is, apart from its position and velocity. */
typedef struct round_state {
    shot_source source;
    int32_t ricochets;
    double mass_kg, diameter_m; /* the ammunition's, until it deforms */
    dvec3 origin;               /* where it was launched, or last struck something */
    bool deformed;
    bool counted_hit, counted_penetration; /* a round adds to each tally once */
} round_state;

/* Rounds in flight, as a struct of arrays in the order of their launch. */
typedef struct projectile_columns {
    double *x, *y, *z;
    double *vx, *vy, *vz;
    round_state *rounds;
} projectile_columns;

/* A thrown object. */
typedef struct ball_state {
    shot_source source;
    dvec3 position, velocity, spin;
} ball_state;

extern const state_table MOUNT_TABLE, PROJECTILE_TABLE, BALL_TABLE;
