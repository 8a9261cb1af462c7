/* Events as commands print them: the protocol's plain maps, as JSON or as lines for people. */
#pragma once

#include <jansson.h>

#include "proto/snapshot.h"
#include "sim/content/content.h"

/* One of a snapshot's events, with the traces of a burst. */
json_t *json_of_event(const content *defs, const snapshot *view, int32_t index);

/* Prints its time, its type and its plain values, and releases it. */
void print_event(const content *defs, json_t *event);
