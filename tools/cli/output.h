/* What commands print besides plain lines: JSON documents, and progress. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "support/unpack.h"

/* Prints one document to standard output, and releases it. */
void output_json(json_t *document);

/* The same on one line, to any stream. */
void output_json_line(FILE *out, json_t *document);

/* As 16 hex digits. */
json_t *json_of_hash(uint64_t hash);

/* Null where it is not finite. */
json_t *json_of_number(double value);

/* Binary values, and text that is not UTF-8, become null. */
json_t *json_of_msgpack(const msgpack_object *value);

/* Redraws a bar on standard error if that is a terminal, and clears it once `done` is `total`. */
void output_progress(const char *label, int64_t done, int64_t total);
