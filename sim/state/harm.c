#include "sim/state/harm.h"

#include "sim/state/state.h"

enum { MAX_ABLATION_CELLS = 16384, MAX_BURSTS = 1024 };

static const state_field COMPONENT_FIELDS[] = {
    STATE_INT(component_state, condition, CONDITION_WORKING, CONDITION_DESTROYED),
};

static const state_field ABLATION_FIELDS[] = {
    STATE_COUNTER(ablation_cell, target_id),  STATE_INT(ablation_cell, part, 0, MAX_PARTS - 1),
    STATE_COUNTER(ablation_cell, face),       STATE_INT(ablation_cell, cell, -1000000, 1000000),
    STATE_REAL(ablation_cell, depth_mm, 1e6),
};

static const state_field BURST_FIELDS[] = {
    STATE_SOURCE(burst_state, source),
    STATE_REAL(burst_state, position, MAX_COORDINATE_M),
    STATE_REAL(burst_state, nose, 1.001),
};

static int32_t components_of(const object_def *object)
{
    return object->component_count;
}

static int32_t component_capacity(const content *defs)
{
    return table_capacity_for_units(defs, components_of);
}

static int32_t ablation_capacity(const content *defs)
{
    (void)defs;
    return MAX_ABLATION_CELLS;
}

static int32_t burst_capacity(const content *defs)
{
    (void)defs;
    return MAX_BURSTS;
}

void harm_forget(world_state *state, int32_t target_id)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < state->ablation_rows.count; i++)
        if (state->ablation[i].target_id != target_id)
            state->ablation[kept++] = state->ablation[i];
    state->ablation_rows.count = kept;
}

static const state_array COMPONENT_ARRAYS[] = {STATE_ARRAY(components, COMPONENT_FIELDS)};
static const state_array ABLATION_ARRAYS[] = {STATE_ARRAY(ablation, ABLATION_FIELDS)};
static const state_array BURST_ARRAYS[] = {STATE_ARRAY(bursts, BURST_FIELDS)};

const state_table COMPONENT_TABLE =
    STATE_TABLE("components", component_rows, COMPONENT_ARRAYS, component_capacity, NULL);
const state_table ABLATION_TABLE =
    STATE_TABLE("ablation", ablation_rows, ABLATION_ARRAYS, ablation_capacity, NULL);
const state_table BURST_TABLE =
    STATE_TABLE("bursts", burst_rows, BURST_ARRAYS, burst_capacity, NULL);
