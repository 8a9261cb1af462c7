/* One tick of free flight for a run of the rounds in state. The work is done by vector kernels, or
 * by their scalar twins with the same bits. */
#pragma once

#include "sim/state/ordnance.h"
#include "sim/trace/roof.h"
#include "sim/weapons/flight.h"

/* One for each bit of a mask, and few enough to stay in the first-level cache. */
enum { VOLLEY_ROUNDS = 64 };

typedef struct volley {
    int32_t first, count; /* its rows */
    bool has_sequel;      /* a whole volley of rows follows */

    /* Where they will be if they are quiet and meet nothing. */
    double x[VOLLEY_ROUNDS], y[VOLLEY_ROUNDS], z[VOLLEY_ROUNDS];
    double vx[VOLLEY_ROUNDS], vy[VOLLEY_ROUNDS], vz[VOLLEY_ROUNDS];

    /* A bit for each row that was not moved there. */
    uint64_t spent;
    uint64_t busy; /* live, but not quiet, off the map or near something */
} volley;

/* What a round must keep clear of to need no more than its flight. */
typedef struct volley_sky {
    const trace_roof *roof;
    int32_t tick;
} volley_sky;

typedef struct volley_kernels {
    /* Fills in a volley from its rows. */
    void (*fly)(const content *defs, const projectile_columns *columns, volley *next);

    /* Moves each row that needs no more than its flight, and marks the others. */
    void (*commit)(volley_sky sky, volley *next, projectile_columns *columns);
} volley_kernels;

extern const volley_kernels VOLLEY_SCALAR, VOLLEY_AVX2, VOLLEY_AVX512;

/* The quickest that may run here. */
const volley_kernels *volley_best_kernels(void);

/* The scalar twins from one round on, which also finish what does not fill a vector. */
void volley_fly_from(int32_t done, const content *defs, const projectile_columns *columns,
                     volley *next);
void volley_commit_from(int32_t done, volley_sky sky, volley *next, projectile_columns *columns);

/* Makes it the volley that starts at a row, in a table of `total`. */
static inline void volley_begin(volley *next, int32_t first, int32_t total)
{
    next->first = first;
    next->count = clamp_int(total - first, 0, VOLLEY_ROUNDS);
    next->has_sequel = first + 2 * VOLLEY_ROUNDS <= total;
    next->spent = next->busy = 0;
}

static inline flight_state volley_state(const volley *next, int32_t i)
{
    return (flight_state){{next->x[i], next->y[i], next->z[i]},
                          {next->vx[i], next->vy[i], next->vz[i]}};
}

static inline flight_state projectile_state(const projectile_columns *columns, int32_t row)
{
    return (flight_state){{columns->x[row], columns->y[row], columns->z[row]},
                          {columns->vx[row], columns->vy[row], columns->vz[row]}};
}

/* For a volley or the columns, whose members have the same names. */
#define STORE_FLIGHT_STATE(arrays, i, state)  \
    do {                                      \
        (arrays)->x[i] = (state).position.x;  \
        (arrays)->y[i] = (state).position.y;  \
        (arrays)->z[i] = (state).position.z;  \
        (arrays)->vx[i] = (state).velocity.x; \
        (arrays)->vy[i] = (state).velocity.y; \
        (arrays)->vz[i] = (state).velocity.z; \
    } while (0)
