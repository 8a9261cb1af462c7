/* A snapshot's units, sorted into strips across the axis on which they are most spread out, so that
 * a bot in a large match looks only at those near it. */
#pragma once

#include "proto/snapshot.h"
#include "sim/base/limits.h"
#include "sim/base/vector.h"

enum { MAX_STRIPS = 256 };

typedef struct lineup {
    const snapshot_unit *units[MAX_UNITS];
    int32_t starts[MAX_STRIPS + 1]; /* of each strip in `units` */
    int32_t strips;
    bool along_y;
    double low_m, strip_m;
} lineup;

/* Places in `units`, up to but not including `end`. */
typedef struct lineup_run {
    int32_t first, end;
} lineup_run;

/* It points into the snapshot, and holds until that changes. */
void lineup_sort(lineup *all, const snapshot *view);

/* Includes every unit within `reach_m` of a segment. */
lineup_run lineup_near(const lineup *all, dvec3 from, dvec3 to, double reach_m);

/* The living units of other teams that are nearest to a point as seen from above: nearest first,
 * and ties in the snapshot's order. Returns how many it found, which is at most `most`. */
int32_t lineup_nearest_enemies(const lineup *all, int32_t team, dvec3 point,
                               const snapshot_unit **found, int32_t most);
