/* What only `lint` looks for: content that loads and runs, but is unlikely to play as meant. */
#pragma once

#include "sim/content/loader.h"

/* Notes a finding while linting. It does not make the definition a broken one. */
#define AUDIT(in, at, ...)                                 \
    do {                                                   \
        if ((in)->linting) {                               \
            mistake_add(&(in)->mistakes, at, __VA_ARGS__); \
            (in)->mistakes.noted--;                        \
        }                                                  \
    } while (0)

/* Where the pieces of an object are written. */
typedef struct object_nodes {
    const node *parts[MAX_PARTS];
    const node *components[MAX_COMPONENTS];
    const node *mounts[MAX_MOUNTS];
} object_nodes;

/* Holes, and faces that are flipped. */
void audit_mesh(loader *in, file_place at, const mesh *surface);

/* The same for an OBJ file by itself. */
void audit_mesh_file(loader *in, const char *path);

/* Components outside their part, and joints and masses that the solver cannot hold. */
void audit_object(loader *in, const object_def *object, const object_nodes *nodes);

void audit_on_map(loader *in, file_place at, const char *what, dvec3 point);
