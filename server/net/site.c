#include "server/net/site.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *path, *content_type;
} FILES[SITE_FILES] = {
    {"/index.html", "text/html; charset=utf-8"},
    {"/viewer.js", "text/javascript; charset=utf-8"},
    {"/viewer.css", "text/css; charset=utf-8"},
};

static const char WITHOUT_VIEWER[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Glacis</title>\n"
    "<h1>The server is running, but it has no viewer</h1>\n"
    "<p>Node.js was missing when Glacis was built. Install it (on Debian, "
    "<code>sudo apt-get install nodejs npm</code>), run <code>make</code> again, and restart the "
    "server. Bots and other clients can connect meanwhile.</p>\n";

static parcel *read_file(const char *folder, const char *name, parcel_pool *parcels)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    parcel *whole = parcel_new(parcels);
    char piece[BUFSIZ];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        buffer_append(&whole->data, piece, size);
    fclose(file);
    return whole;
}

void site_load(site *pages, const site_options *options, parcel_pool *parcels)
{
    *pages = (site){options, .has_viewer = options->folder[0] != '\0'};
    for (int i = 0; i < SITE_FILES && pages->has_viewer; i++) {
        pages->files[i] = read_file(options->folder, FILES[i].path, parcels);
        pages->has_viewer = pages->files[i] != NULL;
    }
    if (!pages->has_viewer) {
        site_free(pages);
        pages->files[0] = parcel_new(parcels);
        buffer_append(&pages->files[0]->data, WITHOUT_VIEWER, sizeof WITHOUT_VIEWER - 1);
    }
}

void site_free(site *pages)
{
    for (int i = 0; i < SITE_FILES; i++) {
        parcel_release(pages->files[i]);
        pages->files[i] = NULL;
    }
}

/* Whether no DNS server has a say in where HOST:PORT leads. */
static bool is_fixed_host(const char *host)
{
    char name[HTTP_FIELD_SIZE];
    bool bracketed = host[0] == '[';
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host + bracketed, bracketed ? "]" : ":"),
             host + bracketed);
    return strcasecmp(name, "localhost") == 0 || address_parse(name, &(address){0});
}

static bool is_listed(const site_options *options, const char *origin)
{
    size_t length = strlen(origin);
    for (int i = 0; i < options->origin_count; i++) {
        const char *listed = options->origins[i];
        bool same = strncasecmp(listed, origin, length) == 0 &&
                    (!listed[length] || strcmp(listed + length, "/") == 0);
        if (same || strcmp(listed, "*") == 0)
            return true;
    }
    return false;
}

bool site_allows_origin(const site_options *options, const http_request *request,
                        const address *client)
{
    const char *origin = request->fields[HTTP_FIELD_ORIGIN];
    const char *host = request->fields[HTTP_FIELD_HOST];
    if (!origin[0] || is_listed(options, origin))
        return true;
    const char *scheme_end = strstr(origin, "://");
    if (!scheme_end || strcasecmp(scheme_end + strlen("://"), host) != 0)
        return false;
    /* A stranger's page can point its own name at 127.0.0.1, and would then match its Host. */
    return !address_is_loopback(client) || is_fixed_host(host);
}

void site_answer(const site *pages, connection *link, const http_request *request)
{
    const char *path = request->fields[HTTP_FIELD_PATH];
    if (request->parser.method != HTTP_GET && request->parser.method != HTTP_HEAD) {
        connection_respond_error(link, HTTP_STATUS_METHOD_NOT_ALLOWED, "only GET and HEAD");
        return;
    }
    if (strcmp(path, "/ws") == 0) {
        if (site_allows_origin(pages->options, request, &link->peer))
            connection_upgrade(link);
        else
            connection_respond_error(link, HTTP_STATUS_FORBIDDEN,
                                     "this origin is not allowed; the host can name it with "
                                     "--allow-origin");
        return;
    }
    if (strcmp(path, "/") == 0)
        path = FILES[0].path;
    for (int i = 0; i < SITE_FILES; i++) {
        if (pages->files[i] && strcmp(path, FILES[i].path) == 0) {
            connection_respond(link, FILES[i].content_type, pages->files[i]);
            return;
        }
    }
    connection_respond_error(link, HTTP_STATUS_NOT_FOUND, "not found");
}
