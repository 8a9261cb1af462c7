/* Pointing a unit's weapon: where its muzzle is, where fire control wants it, and the hinges that
 * take it there. */
#pragma once

#include "sim/state/unit.h"
#include "sim/weapons/solution.h"

/* The weapon and ammunition that a unit's input selects, and where they are in this tick. */
typedef struct gun {
    sim_world *world;
    unit_state *unit;
    int32_t index, load;
    const mount_def *def;
    const weapon_def *weapon;
    const ammo_def *ammo;
    mount_state *mount;

    dvec3 breech; /* a point within the unit, from which the muzzle reaches out */
    dvec3 muzzle, bore;
    dvec3 velocity, spin; /* of what carries it, without the motion of its own joints */
} gun;

/* One that is missing counts as the first. */
static inline int32_t selected(int32_t choice, int32_t count)
{
    return choice < count ? choice : 0;
}

/* For a unit that has a mount. */
gun laying_select(sim_world *world, unit_state *unit);

/* The shot at the unit's aim point. */
gun_problem laying_problem(const gun *piece);

/* Follows the aim point for one tick. A soldier's bore is there at once; hinges get a target. */
void laying_track(gun *piece);

/* Stops a mount where it is, and forgets its solution. */
void laying_release(sim_world *world, unit_state *unit, int32_t index);
