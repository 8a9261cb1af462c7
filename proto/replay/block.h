/* The container of a replay: a signature, then blocks that each carry their own checksums, so that
 * a reader can find the next whole one after any damage. docs/replay-format.md has the layout. */
#pragma once

#include <stdbool.h>

#include "support/buffer.h"

#define REPLAY_SIGNATURE "\x89GLACIS\n"
#define BLOCK_MARK "\xffGLB"

enum {
    REPLAY_FORMAT = 1,
    REPLAY_SIGNATURE_SIZE = 8,
    BLOCK_MARK_SIZE = 4,
    BLOCK_HEAD_SIZE = 40,
    BLOCK_MAX_BYTES = 256 << 20, /* of a body, compressed or not */
};

typedef enum block_kind { BLOCK_HEADER = 1, BLOCK_CHUNK, BLOCK_INDEX } block_kind;

typedef struct block_head {
    uint32_t kind;
    int32_t first_tick, last_tick; /* a chunk steps from the one to the other */
    uint32_t stored_size, size;    /* of the body, in the file and once decompressed */
    uint64_t checksum;             /* of the stored body */
} block_head;

void block_head_write(const block_head *head, uint8_t out[BLOCK_HEAD_SIZE]);

/* False unless the mark, the head's own checksum and every range hold. */
bool block_head_read(block_head *head, const uint8_t bytes[BLOCK_HEAD_SIZE]);

uint64_t block_checksum(const void *stored, size_t size);
