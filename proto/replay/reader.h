/* Finds and checks the blocks of a replay that may be cut off, damaged or forged. It holds one body
 * at a time, so its memory does not grow with the file. */
#pragma once

#include "proto/replay/block.h"
#include "proto/replay/index.h"

typedef struct replay_source {
    /* Fills `out` from a range that lies within `size`. */
    bool (*read)(void *context, uint64_t offset, void *out, size_t size);
    void *context;
    uint64_t size;
} replay_source;

typedef struct replay_reader {
    replay_source source;
    replay_index index;
} replay_reader;
