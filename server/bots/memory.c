/* Saves a bot's memory, so that a resumed match goes on as the original did. */
#include "server/bots/bot.h"

#include <stddef.h>

#include "support/pack.h"

typedef struct memory_field {
    const char *name;
    size_t offset;
    bool is_real;
} memory_field;

#define WHOLE(member)                                        \
    {                                                        \
        .name = #member, offsetof(bot_memory, member), false \
    }
#define REAL(member)                                        \
    {                                                       \
        .name = #member, offsetof(bot_memory, member), true \
    }

static const memory_field FIELDS[] = {
    WHOLE(seed),         WHOLE(unit_id),       WHOLE(target_id),    WHOLE(target_part),
    WHOLE(weapon),       WHOLE(load),          WHOLE(target_since), WHOLE(choose_tick),
    WHOLE(idle_since),   REAL(aim_error[0]),   REAL(aim_error[1]),  REAL(goal[0]),
    REAL(goal[1]),       REAL(waypoint[0]),    REAL(waypoint[1]),   WHOLE(goal_until),
    WHOLE(route_tick),   WHOLE(goals_reached), WHOLE(halt_until),   WHOLE(advance_until),
    REAL(anchor[0]),     REAL(anchor[1]),      WHOLE(anchor_tick),  WHOLE(struggles),
    WHOLE(escape_until), REAL(escape_turn),
};

void bot_memory_pack(const bot_memory *memory, buffer *out)
{
    pack_map(out, COUNT_OF(FIELDS));
    for (const memory_field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        const void *member = (const char *)memory + field->offset;
        pack_string(out, field->name);
        if (field->is_real)
            pack_double(out, *(const double *)member);
        else
            pack_int(out, *(const int32_t *)member);
    }
}

bool bot_memory_unpack(bot_memory *memory, const msgpack_object *map)
{
    *memory = (bot_memory){0};
    for (const memory_field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        const msgpack_object *value = unpack_get(map, field->name);
        void *member = (char *)memory + field->offset;
        double real = 0;
        int64_t whole = 0;
        if (!value)
            continue;
        if (field->is_real && unpack_number(value, &real) && fabs(real) <= 2 * MAX_COORDINATE_M)
            *(double *)member = real;
        else if (!field->is_real && unpack_int(value, 0, MAX_TICK, &whole))
            *(int32_t *)member = (int32_t)whole;
        else
            return false;
    }
    return true;
}
