/* What waits to be written to one socket: a queue of parcels, each of which may be in many queues.
 */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "support/buffer.h"

/* Parcels that are free to use again, so that a steady server stops allocating. */
typedef struct parcel_pool {
    struct parcel *free;
} parcel_pool;

/* Bytes with a count of their holders. They do not change once they are shared. */
typedef struct parcel {
    buffer data;
    int holders;
    parcel_pool *pool;
    struct parcel *next_free;
} parcel;

/* An empty parcel that the caller holds. */
parcel *parcel_new(parcel_pool *pool);

/* Takes NULL too. */
void parcel_release(parcel *held);
void parcel_pool_free(parcel_pool *pool);

typedef struct outbox_piece {
    parcel *content;
    bool own; /* made for this socket alone */
} outbox_piece;

/* A zeroed outbox is an empty one. */
typedef struct outbox {
    outbox_piece *pieces;
    size_t count, capacity;
    size_t first_written; /* bytes of the first piece */
    size_t own_bytes;     /* shared parcels cost the server nothing more for waiting here */
    bool first_is_lent;   /* to a write in progress, so it must not move */
} outbox;

void outbox_copy(outbox *box, parcel_pool *pool, const void *bytes, size_t size);
void outbox_share(outbox *box, parcel *shared);

/* Describes up to `most` of the next pieces, and returns how many. */
unsigned outbox_peek(const outbox *box, uv_buf_t *pieces, unsigned most);
void outbox_consume(outbox *box, size_t size);
void outbox_free(outbox *box);
