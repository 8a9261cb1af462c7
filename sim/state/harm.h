/* The state of damage: components, armor lost to ion beams, and bursts that are about to happen. */
#pragma once

#include "sim/state/source.h"

typedef enum condition { CONDITION_WORKING, CONDITION_DAMAGED, CONDITION_DESTROYED } condition;

typedef struct component_state {
    condition condition;
} component_state;

#define ABLATION_CELL_M 0.05

/* Armor lost from one cell of one face. */
typedef struct ablation_cell {
    int32_t target_id, part, face;
    int32_t cell[3]; /* in the part's frame, counted in ABLATION_CELL_M */
    double depth_mm;
} ablation_cell;

typedef struct burst_state {
    shot_source source;
    dvec3 position;
    dvec3 nose; /* the direction that its sectors are measured from */
} burst_state;

extern const state_table COMPONENT_TABLE, ABLATION_TABLE, BURST_TABLE;

/* Drops what is kept about an object that leaves the world. */
void harm_forget(world_state *state, int32_t target_id);
