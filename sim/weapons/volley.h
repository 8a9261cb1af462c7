/* One tick of free flight for a run of the rounds in state: a vector kernel, and its scalar twin
 * with the same bits. */
#pragma once

#include "sim/state/ordnance.h"
#include "sim/weapons/flight.h"

/* Few enough that a volley's rows stay in the first-level cache. */
enum { VOLLEY_ROUNDS = 64 };

/* Where the rounds of a volley will be, if they meet nothing. */
typedef struct volley {
    double x[VOLLEY_ROUNDS], y[VOLLEY_ROUNDS], z[VOLLEY_ROUNDS];
    double vx[VOLLEY_ROUNDS], vy[VOLLEY_ROUNDS], vz[VOLLEY_ROUNDS];
} volley;

/* Flies up to VOLLEY_ROUNDS rows, and changes none. */
typedef void volley_kernel(const content *defs, const projectile_columns *columns, int32_t first,
                           int32_t count, volley *next);

volley_kernel volley_fly_scalar;

/* The quickest kernel that may run here. */
volley_kernel *volley_best_kernel(void);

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

static inline flight_body projectile_body(const content *defs, const projectile_columns *columns,
                                          int32_t row)
{
    const round_state *round = &columns->rounds[row];
    return (flight_body){&defs->ammo[round->source.ammo], round->mass_kg, round->diameter_m,
                         columns->nose_spin[row],
                         v3(columns->spin_x[row], columns->spin_y[row], columns->spin_z[row])};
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
