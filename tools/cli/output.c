#include "tools/cli/output.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

/* Fifteen digits hide the noise of binary fractions, and keep more than any model is good for. */
enum { PRECISION = JSON_REAL_PRECISION(15), BAR_WIDTH = 30 };

void output_json(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | PRECISION);
    fputc('\n', stdout);
    json_decref(document);
}

void output_json_line(FILE *out, json_t *document)
{
    json_dumpf(document, out, JSON_COMPACT | PRECISION);
    fputc('\n', out);
    json_decref(document);
}

json_t *json_of_hash(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

json_t *json_of_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *json_of_text(const msgpack_object_str *text)
{
    json_t *string = json_stringn(text->size ? text->ptr : "", text->size);
    return string ? string : json_null();
}

static json_t *json_of_array(const msgpack_object_array *items)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < items->size; i++)
        json_array_append_new(array, json_of_msgpack(&items->ptr[i]));
    return array;
}

static json_t *json_of_map(const msgpack_object_map *entries)
{
    json_t *object = json_object();
    for (uint32_t i = 0; i < entries->size; i++) {
        const msgpack_object *key = &entries->ptr[i].key;
        if (key->type == MSGPACK_OBJECT_STR)
            json_object_setn_new(object, key->via.str.ptr, key->via.str.size,
                                 json_of_msgpack(&entries->ptr[i].val));
    }
    return object;
}

json_t *json_of_msgpack(const msgpack_object *value)
{
    switch (value->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        return json_boolean(value->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return json_integer(value->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return json_of_number(value->via.f64);
    case MSGPACK_OBJECT_STR:
        return json_of_text(&value->via.str);
    case MSGPACK_OBJECT_ARRAY:
        return json_of_array(&value->via.array);
    case MSGPACK_OBJECT_MAP:
        return json_of_map(&value->via.map);
    default:
        return json_null();
    }
}

void output_progress(const char *label, int64_t done, int64_t total)
{
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (done >= total)
        return;
    fprintf(stderr, "%s [", label);
    for (int i = 0; i < BAR_WIDTH; i++)
        fputc(i < done * BAR_WIDTH / total ? '#' : '.', stderr);
    fprintf(stderr, "] %" PRId64 "/%" PRId64, done, total);
}
