/* The parts of a snapshot as ordinary MessagePack, with names for indices and in full precision.
 * Each function appends one value. `view` gives the names of players. */
#pragma once

#include "proto/snapshot.h"
#include "support/buffer.h"

typedef struct plain_writer {
    buffer *out;
    const snapshot *view;
    const catalog *names;
    bool traces; /* otherwise a burst has an empty list of them */
} plain_writer;

void plain_pack_unit(const plain_writer *writer, const snapshot_unit *unit);
void plain_pack_units(const plain_writer *writer);
void plain_pack_scores(const plain_writer *writer);

/* One of `events`, which need not be the view's own. */
void plain_pack_event(const plain_writer *writer, const snapshot_events *events, int32_t index);
