#include "server/match/match.h"

#include <stdlib.h>
#include <string.h>

#include "server/match/crew.h"
#include "server/match/recording.h"
#include "server/match/result.h"
#include "server/match/seats.h"

struct match_slot {
    world_state state;
    crew *crew;
    former_holders former;
    bool is_held[MAX_SEATS];
};

static void apply_holder(match *game, int32_t seat, const match_seat *holder)
{
    game->seats[seat] = *holder;
    game->names[seat].bot = holder->holder == HOLDER_BOT;
    memcpy(game->names[seat].name, holder->name, sizeof holder->name);
    crew_enlist(game, seat);
}

static bool apply_to_world(match *game, const match_act *act)
{
    sim_input input = {.kind = (sim_input_kind)act->kind, .seat = act->seat};
    if (act->kind == ACT_CONTROLS)
        input.input = act->input;
    else
        input.object = act->object;
    if ((act->kind == ACT_JOIN || act->kind == ACT_LEAVE) &&
        game->world->state.seats[act->seat].occupied)
        former_add(game, act->seat);
    return sim_apply(game->world, &input);
}

bool match_apply(match *game, const match_act *act)
{
    if (act->kind == ACT_HOLDER)
        apply_holder(game, act->seat, &act->holder);
    else if (act->kind == ACT_BOTS)
        game->has_bots = act->has_bots;
    else if (!apply_to_world(game, act))
        return false;
    if (game->recorder)
        recorder_note_act(game->recorder, act);
    return true;
}

match *match_create(const content *defs, uint64_t seed, bool has_bots)
{
    size_t seats = (size_t)defs->seat_count;
    match *game = memory_new(1, sizeof *game);
    *game = (match){
        .defs = defs,
        .world = sim_create(defs, seed),
        .seats = memory_new(seats, sizeof *game->seats),
        .names = memory_new(seats, sizeof *game->names),
        .orders = memory_new(seats, sizeof *game->orders),
        .crew = crew_create(defs),
        .former = memory_new(1, sizeof *game->former),
    };
    match_set_bots(game, has_bots);
    return game;
}

void match_destroy(match *game)
{
    if (!game)
        return;
    free(game->former);
    crew_destroy(game->crew);
    free(game->orders);
    free(game->names);
    free(game->seats);
    sim_destroy(game->world);
    free(game);
}

void match_step(match *game)
{
    seats_expire(game);
    crew_think(game);
    orders_apply(game);
    sim_step(game->world);
    if (game->recorder)
        recorder_note_step(game->recorder);
}

const char *match_winner(const match *game)
{
    int32_t team = game->world->state.match->winner;
    return team == NO_INDEX ? NULL : game->defs->teams[team].name;
}

/* An absent player has as long to return as before the jump. */
static void shift_deadlines(match *game, int32_t tick_before)
{
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        match_seat *seat = &game->seats[i];
        if (seat->holder == HOLDER_ABSENT)
            seat->kept_until = match_tick(game) + clamp_int(seat->kept_until - tick_before, 1,
                                                            content_ticks(game->defs, SEAT_KEPT_S));
    }
}

void match_reset(match *game, uint64_t seed)
{
    int32_t tick_before = match_tick(game);
    uint8_t chosen[MAX_SEATS] = {0};
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        chosen[i] = (uint8_t)game->world->state.seats[i].object;

    sim_reset(game->world, seed);
    orders_forget(game);
    game->former->count = 0;
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        match_seat *seat = &game->seats[i];
        seat->ack = 0;
        if (seat->holder != HOLDER_NOBODY)
            seat_give(game, i, *seat, seat_has_player(seat) ? chosen[i] : NO_INDEX);
    }
    shift_deadlines(game, tick_before);
}

match_slot *match_save(const match *game, match_slot *slot)
{
    if (!slot) {
        slot = memory_new(1, sizeof *slot);
        state_init(&slot->state, game->defs);
        slot->crew = crew_create(game->defs);
    }
    state_copy(&slot->state, &game->world->state);
    crew_copy(slot->crew, game->crew);
    former_copy(&slot->former, game->former);
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        slot->is_held[i] = game->seats[i].holder != HOLDER_NOBODY;
    return slot;
}

void match_restore(match *game, const match_slot *slot)
{
    int32_t tick_before = match_tick(game);
    sim_restore(game->world, &slot->state);
    crew_copy(game->crew, slot->crew);
    former_copy(game->former, &slot->former);
    orders_forget(game);
    shift_deadlines(game, tick_before);

    /* Seats may have changed hands since it was saved. */
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        seat_holder holder = game->seats[i].holder;
        if (holder == HOLDER_NOBODY && slot->is_held[i])
            seat_release(game, i);
        else if (holder != HOLDER_NOBODY && !slot->state.seats[i].occupied)
            seat_give(game, i, game->seats[i], NO_INDEX);
        else if (holder == HOLDER_ABSENT)
            orders_go_neutral(game, i);
    }
}

void match_slot_free(match_slot *slot)
{
    if (!slot)
        return;
    crew_destroy(slot->crew);
    state_free(&slot->state);
    free(slot);
}
