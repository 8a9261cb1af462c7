/* A gunner's rough judgment of a target: where to aim, and what each kind of round would do. */
#pragma once

#include "server/bots/thought.h"

/* The middle of one part of a target, and the plate in front of it. */
typedef struct mark {
    dvec3 point;
    double armor_mm, cosine;
} mark;

/* The parts worth aiming at: the root, and a turret if there is one. Returns how many. */
enum { MAX_MARKS = 2 };
int appraise_parts(const object_def *object, int32_t parts[MAX_MARKS]);

mark appraise_mark(const thought *bot, const snapshot_unit *target, int32_t part);

/* From 0, for a waste of a round, to 1. */
double appraise_load(const thought *bot, const weapon_def *weapon, int32_t load,
                     const snapshot_unit *target, const mark *spot);

/* Whether it needs no line to its target. */
bool appraise_is_lobbed(const content *defs, const weapon_def *weapon, int32_t load);

/* Along a flat path. */
double appraise_flight_s(const content *defs, const load_def *load, double range_m);
