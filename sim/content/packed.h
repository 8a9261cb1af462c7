/* Content as one MessagePack map, for clients and replays. Everything in it is resolved, so a later
 * default or terrain generator cannot change an old match. */
#pragma once

#include "sim/content/content.h"
#include "support/buffer.h"
#include "support/problem.h"

/* Appends the map. */
void content_pack(const content *defs, buffer *out);

/* The same content to the last bit, or NULL. The bytes may come from a stranger. */
content *content_unpack(const void *bytes, size_t size, problem *why);
