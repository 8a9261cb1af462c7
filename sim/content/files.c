/* Finds and reads the files that a scenario names, and follows its includes. */
#include <string.h>

#include "sim/content/encoding.h"
#include "sim/content/keyword.h"
#include "sim/content/read.h"

typedef struct gathering {
    loader *in;
    const node *merged;
    struct {
        const char *identity;
        bool done;
    } files[MAX_YAML_FILES];
    int file_count;
} gathering;

static bool read_path(loader *in, const char *path, size_t max_bytes, buffer *out, problem *why)
{
    buffer_clear(out);
    if (in->bytes_read > MAX_TOTAL_BYTES)
        return FAIL(why, "the scenario's files are over the limit of %d MiB in all",
                    MAX_TOTAL_BYTES >> 20);
    bool ok = in->source->read(in->source->context, path, max_bytes, out, why);
    in->bytes_read += out->size;
    return ok;
}

bool files_have_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && keyword_is(dot, suffix);
}

bool files_read_first(loader *in, const char *path, size_t max_bytes, buffer *out)
{
    problem why;
    return read_path(in, path, max_bytes, out, &why) ||
           REFUSE(in, ((file_place){path, 1, 1}), "cannot read it: %s", why.text);
}

/* The places where a name is looked for, in order, and then NULL. */
static const char *nth_path(loader *in, const node *name, const char *suffix, int nth)
{
    const content_source *source = in->source;
    int stock = nth - 1 - source->folder_count;
    bool absolute = name->text[0] == '/';
    if ((absolute && nth > 0) || stock >= (source->library ? 2 : 0))
        return NULL;

    buffer path = {0};
    const char *slash = strrchr(name->at.file, '/');
    if (nth == 0)
        buffer_append(&path, name->at.file,
                      slash && !absolute ? (size_t)(slash + 1 - name->at.file) : 0);
    else if (stock < 0)
        buffer_printf(&path, "%s/", source->folders[nth - 1]);
    else
        buffer_printf(&path, "%s/%s", source->library, stock == 0 ? "library/" : "");
    size_t start = path.size;
    buffer_printf(&path, "%s%s", name->text, suffix);
    for (size_t i = start; i < path.size; i++)
        path.bytes[i] = path.bytes[i] == '\\' ? '/' : path.bytes[i];
    const char *copy = node_copy_text(&in->nodes, (const char *)path.bytes, path.size);
    buffer_free(&path);
    return copy;
}

/* A path without its "." and "folder/.." steps, by which a file is known again. */
static const char *identity_of(loader *in, const char *path)
{
    char *out = arena_new(&in->nodes.pool, strlen(path) + 2, 1);
    size_t size = 0, floor = 0;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && size > floor) {
            for (size--; size > floor && out[size - 1] != '/';)
                size--;
        } else if (length == 0 ? size == 0 : length > 1 || *path != '.') {
            memcpy(out + size, path, length);
            size += length;
            out[size++] = '/';
            floor = up || length == 0 ? size : floor;
        }
    }
    out[size] = '\0';
    return out;
}

/* A file never finds itself, so an author's duel.yaml can include the stock one. */
static const char *search(loader *in, const node *name, const char *suffix, size_t max_bytes,
                          buffer *out)
{
    problem why = {CONTENT_NO_FILE};
    bool met_itself = false;
    const char *path;
    for (int nth = 0; (path = nth_path(in, name, suffix, nth)); nth++) {
        if (strcmp(identity_of(in, path), identity_of(in, name->at.file)) == 0)
            met_itself = true;
        else if (read_path(in, path, max_bytes, out, &why))
            return path;
        else if (strcmp(why.text, CONTENT_NO_FILE) != 0)
            break;
    }
    mistake_add(&in->mistakes, name->at, "cannot read \"%s%s\": %s", name->text, suffix,
                path         ? why.text
                : met_itself ? "it is this very file: a cycle"
                             : CONTENT_NO_FILE " beside this one or in the stock library");
    return NULL;
}

const char *files_read(loader *in, const node *name, size_t max_bytes, buffer *out)
{
    return read_text(in, name, "file") ? search(in, name, "", max_bytes, out) : NULL;
}

static const node *parse(loader *in, const char *path, const buffer *bytes)
{
    buffer text = {0};
    encoding_to_utf8(bytes->bytes, bytes->size, &text);
    const node *root = node_parse(&in->nodes, path, (const char *)text.bytes, text.size);
    buffer_free(&text);
    if (root && root->kind != NODE_MAP) {
        mistake_add(&in->mistakes, root->at,
                    "%s; a scenario is a map of keys such as \"format: 1\"",
                    root->kind == NODE_NULL ? "the file is empty" : "this is not a scenario");
        return NULL;
    }
    static const field FORMAT = {"format", .type = FIELD_INT, RANGE(1, INT32_MAX), REQUIRED};
    int32_t format = CONTENT_FORMAT;
    if (read_key(in, root, &FORMAT, &format) && format != CONTENT_FORMAT) {
        mistake_add(&in->mistakes, node_place(root, "format"),
                    "format: this release reads format %d, and the file has %d", CONTENT_FORMAT,
                    format);
        return NULL;
    }
    return root;
}

static bool gather(gathering *all, const char *path, const buffer *bytes, file_place from,
                   int depth);

static bool include(gathering *all, const node *name, int depth)
{
    if (!read_text(all->in, name, "include"))
        return false;
    bool has_suffix =
        files_have_suffix(name->text, ".yaml") || files_have_suffix(name->text, ".yml");
    buffer bytes = {0};
    const char *path = search(all->in, name, has_suffix ? "" : ".yaml", MAX_YAML_BYTES, &bytes);
    bool ok = path && gather(all, path, &bytes, name->at, depth);
    buffer_free(&bytes);
    return ok;
}

/* A file that two others include counts once, where it is first met. */
static bool gather(gathering *all, const char *path, const buffer *bytes, file_place from,
                   int depth)
{
    loader *in = all->in;
    const char *identity = identity_of(in, path);
    for (int i = 0; i < all->file_count; i++)
        if (strcmp(all->files[i].identity, identity) == 0)
            return all->files[i].done ||
                   REFUSE(in, from, "include: %s leads back to this file: a cycle", path);
    if (all->file_count == MAX_YAML_FILES || depth > MAX_INCLUDE_DEPTH)
        return REFUSE(in, from, "include: over the limit of %d files, or of %d levels",
                      MAX_YAML_FILES, MAX_INCLUDE_DEPTH);
    int index = all->file_count++;
    all->files[index].identity = identity;

    const node *root = parse(in, path, bytes);
    const node *names = node_get(root, "include");
    bool ok = root != NULL;
    if (names && names->kind != NODE_LIST && !names->is_blank)
        ok = include(all, names, depth + 1);
    else if (names && names->count > MAX_YAML_FILES)
        ok = REFUSE(in, names->at, "include: over the limit of %d files", MAX_YAML_FILES);
    else
        for (int32_t i = 0; names && i < names->count; i++)
            ok &= include(all, names->entries[i].value, depth + 1);
    if (ok)
        all->merged = inherit_sections(in, all->merged,
                                       depth ? node_without(&in->nodes, root, "name") : root);
    all->files[index].done = true;
    return ok;
}

const node *files_gather(loader *in, const char *path)
{
    gathering all = {.in = in};
    buffer bytes = {0};
    bool ok = files_read_first(in, path, MAX_YAML_BYTES, &bytes) &&
              gather(&all, path, &bytes, (file_place){path, 1, 1}, 0);
    buffer_free(&bytes);
    return ok && in->nodes.spent <= MAX_VALUES ? all.merged : NULL;
}
