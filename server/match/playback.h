/* Plays a replay's track of snapshots, as a spectator saw them. It never simulates, so it works
 * whatever the behavior version. Damaged chunks are skipped. */
#pragma once

#include "server/match/replay.h"

struct snapshot;
typedef struct playback playback;

/* Starts at the beginning. The replay must outlive it; one replay can have many. */
playback *playback_open(replay *file);
void playback_close(playback *player);

/* The next snapshot with the events since the one before, or NULL at the end. It lasts until the
 * next call. */
const struct snapshot *playback_next(playback *player);

/* The last snapshot at or before a tick, or else the first one; playback_next() goes on from there.
 * NULL only if the file has none. */
const struct snapshot *playback_seek(playback *player, int32_t tick);

typedef struct kill_mark {
    int32_t tick;
    int32_t team; /* of the unit that was lost, or NO_INDEX */
} kill_mark;

/* Reads the whole file for its first `capacity` kills. Returns how many it filled in. */
int32_t playback_kills(replay *file, kill_mark *marks, int32_t capacity);
