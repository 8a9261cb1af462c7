#include "proto/replay/block.h"

#include <string.h>
#include <xxhash.h>

/* On recorded matches, higher levels save a few percent and take twice as long. */
enum { COMPRESSION_LEVEL = 1 };

/* A head as it lies in the file. */
typedef struct stored_head {
    char mark[BLOCK_MARK_SIZE];
    uint32_t kind;
    int32_t first_tick, last_tick;
    uint32_t stored_size, size;
    uint64_t body_checksum;
    uint64_t head_checksum;
} stored_head;

_Static_assert(sizeof(stored_head) == BLOCK_HEAD_SIZE, "a head has no padding");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a head is stored as it lies in memory");

static uint64_t head_checksum(const stored_head *head)
{
    return XXH3_64bits(head, offsetof(stored_head, head_checksum));
}

bool block_write(block_head head, const buffer *body, ZSTD_CCtx *compressor, buffer *out)
{
    size_t bound = ZSTD_compressBound(body->size);
    if (bound > BLOCK_MAX_BYTES)
        return false;
    size_t start = out->size;
    uint8_t *stored = buffer_extend(out, BLOCK_HEAD_SIZE + bound) + BLOCK_HEAD_SIZE;
    size_t stored_size =
        ZSTD_compressCCtx(compressor, stored, bound, body->bytes, body->size, COMPRESSION_LEVEL);
    out->size = start;
    if (ZSTD_isError(stored_size))
        return false;

    stored_head written = {
        .kind = head.kind,
        .first_tick = head.first_tick,
        .last_tick = head.last_tick,
        .stored_size = (uint32_t)stored_size,
        .size = (uint32_t)body->size,
        .body_checksum = XXH3_64bits(stored, stored_size),
    };
    memcpy(written.mark, BLOCK_MARK, sizeof written.mark);
    written.head_checksum = head_checksum(&written);
    memcpy(out->bytes + start, &written, sizeof written);
    out->size += BLOCK_HEAD_SIZE + stored_size;
    return true;
}

bool block_head_read(block_head *head, const uint8_t bytes[BLOCK_HEAD_SIZE])
{
    stored_head stored;
    memcpy(&stored, bytes, sizeof stored);
    *head = (block_head){stored.kind,        stored.first_tick, stored.last_tick,
                         stored.stored_size, stored.size,       stored.body_checksum};
    return memcmp(stored.mark, BLOCK_MARK, sizeof stored.mark) == 0 &&
           stored.head_checksum == head_checksum(&stored) && head->first_tick >= 0 &&
           head->last_tick >= head->first_tick &&
           head->last_tick - head->first_tick <= CHUNK_MAX_TICKS &&
           head->stored_size <= BLOCK_MAX_BYTES && head->size <= BLOCK_MAX_BYTES;
}

bool block_is_whole(const block_head *head, const buffer *stored)
{
    return XXH3_64bits(stored->bytes, stored->size) == head->checksum;
}

bool block_decompress(const block_head *head, const buffer *stored, buffer *body)
{
    buffer_clear(body);
    if (ZSTD_getFrameContentSize(stored->bytes, stored->size) != head->size)
        return false;
    uint8_t *room = buffer_extend(body, head->size);
    return ZSTD_decompress(room, head->size, stored->bytes, stored->size) == head->size;
}
