/* Allocation. Every size that comes from outside is checked against a named limit first, so running
 * out of memory is not an error that callers handle: it aborts. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed, and never NULL, even for no elements. Release with free(). */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);

/* Returns `items` with room for `needed` elements, doubling `*capacity` as often as that takes.
 * The new room is not zeroed. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size);

/* Many allocations that are released together. A zeroed arena is an empty one. */
typedef struct arena {
    struct arena_block *newest;
    size_t total_bytes;
} arena;

/* Zeroed, and aligned to 32 bytes. */
__attribute__((returns_nonnull)) void *arena_new(arena *pool, size_t count, size_t size);
void arena_free(arena *pool);
