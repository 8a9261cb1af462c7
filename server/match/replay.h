/* An open replay file: its header, its content, and which ticks it holds. All of it may come from a
 * stranger. playback.h watches one, and rerun.h simulates it again. */
#pragma once

#include "proto/replay/reader.h"
#include "server/match/match.h"

typedef struct replay {
    content *defs;
    int32_t format, behavior;
    uint64_t seed;
    int32_t snapshot_ticks; /* between two snapshots of its track */
    int32_t first_tick, last_tick;
    bool closed; /* its recording ended in order, and it has not been cut off since */

    replay_reader reader;
    int file;
} replay;

/* NULL if it has no readable header. A problem's text does not repeat the path. */
replay *replay_open(const char *path, problem *why);

/* The same from any source of bytes, which must outlive it. */
replay *replay_open_source(replay_source source, problem *why);
void replay_close(replay *file);
