/* A keyframe: the world's state and, outside its hash, the seats and the bots' memory. */
#include "server/match/crew.h"
#include "server/match/recording.h"
#include "server/match/result.h"
#include "support/pack.h"

void keyframe_pack(const match *game, buffer *scratch, buffer *out)
{
    buffer_clear(scratch);
    sim_save(game->world, scratch);

    pack_map(out, 5);
    pack_string(out, "state");
    pack_bytes(out, scratch->bytes, scratch->size);
    pack_string(out, "has_bots");
    pack_bool(out, game->has_bots);
    pack_string(out, "seats");
    pack_array(out, (size_t)game->defs->seat_count);
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        holder_pack(&game->seats[i], out);
    pack_string(out, "former");
    former_pack(game, out);
    pack_string(out, "bots");
    crew_pack(game, out);
}

static bool find_state(const msgpack_object *keyframe, const uint8_t **bytes, size_t *size,
                       problem *why)
{
    return unpack_bytes(unpack_get(keyframe, "state"), bytes, size) ||
           FAIL(why, "its keyframe has no state");
}

bool keyframe_state(world_state *state, const content *defs, const msgpack_object *keyframe,
                    problem *why)
{
    const uint8_t *bytes;
    size_t size;
    return find_state(keyframe, &bytes, &size, why) && state_load(state, defs, bytes, size, why);
}

static bool load_seats(match *game, const msgpack_object *packed)
{
    const msgpack_object *seats;
    size_t count;
    if (!unpack_array(packed, &seats, &count) || count != (size_t)game->defs->seat_count)
        return false;
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        match_act act = {ACT_HOLDER, i};
        if (!holder_unpack(&seats[i], &act.holder))
            return false;
        match_apply(game, &act);
    }
    return true;
}

bool keyframe_load(match *game, const msgpack_object *keyframe, problem *why)
{
    const uint8_t *bytes;
    size_t size;
    if (!find_state(keyframe, &bytes, &size, why) || !sim_load(game->world, bytes, size, why))
        return false;
    if (!unpack_bool(unpack_get(keyframe, "has_bots"), &game->has_bots) ||
        !load_seats(game, unpack_get(keyframe, "seats")) ||
        !former_unpack(game, unpack_get(keyframe, "former")))
        return FAIL(why, "its keyframe's seats are not valid");
    crew_unpack(game, unpack_get(keyframe, "bots"));
    return true;
}
