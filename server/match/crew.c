#include "server/match/crew.h"

#include <stdlib.h>
#include <string.h>

#include "server/bots/bot.h"
#include "support/pack.h"

/* Those of a team who decide in one tick share a view. More at once would make that tick long. */
enum { BOTS_PER_TURN = 32 };

struct crew {
    bot_memory *memories; /* one for each seat */
    int32_t seat_count;
    bot_map *map; /* made for the first thought, which a replay may never need */
    snapshot view;
};

crew *crew_create(const content *defs)
{
    crew *bots = memory_new(1, sizeof *bots);
    bots->seat_count = defs->seat_count;
    bots->memories = memory_new((size_t)defs->seat_count, sizeof *bots->memories);
    return bots;
}

void crew_destroy(crew *bots)
{
    if (bots->map)
        bot_map_destroy(bots->map);
    snapshot_free(&bots->view);
    free(bots->memories);
    free(bots);
}

void crew_enlist(match *game, int32_t seat)
{
    game->crew->memories[seat] = bot_begin(world_seed(game->world), seat);
}

static void look(match *game, int32_t team)
{
    crew *bots = game->crew;
    if (!bots->map)
        bots->map = bot_map_create(game->defs);
    view_units(game->world, team, &bots->view);
    bot_look(bots->map, &bots->view);
}

static void think(match *game, int32_t seat)
{
    crew *bots = game->crew;
    snapshot_you you;
    message input;
    error_message ignored; /* A client whose input is refused just goes on, and so does a bot. */
    view_you(game->world, seat, &you);
    bot_think(bots->map, &bots->memories[seat], &you, &input);
    match_input(game, seat, &input, &ignored);
}

void crew_think(match *game)
{
    const content *defs = game->defs;
    const seat_state *seats = game->world->state.seats;
    int32_t period = clamp_int(content_ticks(defs, 1.0 / BOT_THOUGHTS_PER_S), 1, MAX_TICK);
    int32_t turn = match_tick(game) % period;
    int32_t viewed = NO_INDEX;
    for (int32_t i = 0, rank = 0; game->has_bots && i < defs->seat_count; i++) {
        int32_t team = seats[i].team;
        rank = i > 0 && seats[i - 1].team == team ? rank + 1 : 0;
        if (game->seats[i].holder != HOLDER_BOT ||
            (team * period / defs->team_count + rank / BOTS_PER_TURN) % period != turn)
            continue;
        if (viewed != team)
            look(game, team);
        viewed = team;
        think(game, i);
    }
}

void crew_copy(crew *to, const crew *from)
{
    memcpy(to->memories, from->memories, (size_t)from->seat_count * sizeof *from->memories);
}

void crew_pack(const match *game, buffer *out)
{
    pack_array(out, (size_t)game->defs->seat_count);
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        if (game->seats[i].holder == HOLDER_BOT)
            bot_memory_pack(&game->crew->memories[i], out);
        else
            pack_nil(out);
    }
}

void crew_unpack(match *game, const msgpack_object *packed)
{
    const msgpack_object *memories;
    size_t count = 0;
    unpack_array(packed, &memories, &count);
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        if (game->seats[i].holder != HOLDER_BOT || (size_t)i >= count ||
            !bot_memory_unpack(&game->crew->memories[i], &memories[i]))
            crew_enlist(game, i);
}
