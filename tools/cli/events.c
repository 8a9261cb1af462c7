#include "tools/cli/events.h"

#include <string.h>

#include "proto/plain.h"
#include "support/text.h"
#include "tools/cli/matches.h"
#include "tools/cli/output.h"

json_t *json_of_event(const content *defs, const snapshot *view, int32_t index)
{
    buffer packed = {0};
    catalog names = view_catalog(defs);
    plain_pack_event(&(plain_writer){&packed, view, &names, .traces = true}, &view->events, index);
    json_t *event = json_of_packed(&packed);
    buffer_free(&packed);
    return event;
}

/* Vectors and lists would bury the rest, and are left to --json. */
static void print_value(const char *key, const json_t *value)
{
    char text[PROTO_NAME_SIZE];
    if (json_is_string(value))
        printf("  %s=%s", key,
               text_make_plain(text, sizeof text, json_string_value(value),
                               json_string_length(value)));
    else if (json_is_integer(value))
        printf("  %s=%lld", key, json_integer_value(value));
    else if (json_is_real(value))
        printf("  %s=%.1f", key, json_real_value(value));
}

void print_event(const content *defs, json_t *event)
{
    char clock[CLOCK_SIZE];
    int32_t tick = (int32_t)json_integer_value(json_object_get(event, "tick"));
    const char *type = json_string_value(json_object_get(event, "type"));
    printf("%7s  %-9s", clock_text(clock, defs, tick), type ? type : "?");

    const char *key;
    const json_t *value;
    json_object_foreach(event, key, value) if (strcmp(key, "tick") != 0 && strcmp(key, "type") != 0)
        print_value(key, value);
    putchar('\n');
    json_decref(event);
}
