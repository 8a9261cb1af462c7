/* What the weapons' systems keep beside the state. */
#pragma once

#include "sim/weapons/volley.h"

typedef struct shot_replacement {
    int32_t shot; /* 0 for none */
    int32_t ammo;
    dvec3 velocity;
} shot_replacement;

typedef struct beam_replacement {
    int32_t shot; /* 0 for none */
    int32_t ammo;
    dquat turn;
} beam_replacement;

/* A ball's progress through one tick. */
typedef struct ball_turn {
    double left_s;
    bool ended;

    /* The next ball that it will meet, or NO_INDEX, and how much of the tick is left by then. */
    int32_t partner;
    double meeting_left_s;
} ball_turn;

struct weapons_cache {
    const volley_kernels *kernels;
    shot_replacement replacement;
    beam_replacement other_beam;

    /* Room for one tick's work. */
    int32_t *spent; /* rows of projectiles, in rising order */
    ball_turn turns[MAX_BALLS];
    bounds paths[MAX_BALLS]; /* around what is left of each turn */
    bvh path_tree;

    arena pool;
};
