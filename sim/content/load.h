/* Reads a scenario from YAML, OBJ and PNG files, which it gets through a callback. */
#pragma once

#include "sim/content/content.h"
#include "support/buffer.h"
#include "support/problem.h"

typedef struct content_source {
    /* Appends a file to `out`. Fails if it is missing, over `max_bytes`, or out of bounds. */
    bool (*read)(void *context, const char *path, size_t max_bytes, buffer *out, problem *why);
    void *context;
    const char *library; /* the folder of the stock files, or NULL */
} content_source;

/* The scenario at `path`, to be released with content_free(). On any mistake it returns NULL. Every
 * mistake and warning is appended to `report` as a line that begins "file:line:column:". */
content *content_load(const content_source *source, const char *path, buffer *report);
