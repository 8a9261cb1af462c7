/* What the game's port answers over HTTP: the viewer's files, and the way in to WebSocket. */
#pragma once

#include <limits.h>

#include "server/net/wire/connection.h"

enum { SITE_FILES = 3, MAX_ORIGINS = 32 };

typedef struct site_options {
    char folder[PATH_MAX];            /* of the viewer; or empty */
    const char *origins[MAX_ORIGINS]; /* other pages that may open a WebSocket; "*" for all */
    int origin_count;
} site_options;

typedef struct site {
    const site_options *options;
    parcel *files[SITE_FILES];
    bool has_viewer; /* otherwise the page says what is missing */
} site;

/* Reads the files once, so that no request ever reaches the disk. */
void site_load(site *pages, const site_options *options, parcel_pool *parcels);
void site_free(site *pages);
void site_answer(const site *pages, connection *link, const http_request *request);

/* Whether the page that made a request, if one did, may open a WebSocket. */
bool site_allows_origin(const site_options *options, const http_request *request,
                        const address *client);
