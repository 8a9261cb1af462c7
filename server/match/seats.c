#include "server/match/seats.h"

#include <sha2.h>
#include <stdio.h>
#include <string.h>

#include "server/match/acts.h"
#include "support/text.h"

_Static_assert(TOKEN_DIGEST_SIZE == SHA256_DIGEST_LENGTH, "a seat keeps a SHA-256");

/* Room for " (4096)" after a name. */
enum { NUMBER_ROOM = 8 };

static const seat_state *state_of(const match *game, int32_t seat)
{
    return &game->world->state.seats[seat];
}

static void set_holder(match *game, int32_t seat, match_seat holder)
{
    match_apply(game, &(match_act){ACT_HOLDER, seat, .holder = holder});
}

void seat_give(match *game, int32_t seat, match_seat holder, int32_t object)
{
    game->orders[seat] = (seat_orders){0};
    match_apply(game, &(match_act){ACT_JOIN, seat, .object = object});
    set_holder(game, seat, holder);
}

/* A seat's place in its team, counted from 0. */
static int32_t rank_of(const match *game, int32_t seat)
{
    int32_t rank = 0;
    while (rank < seat && state_of(game, seat - rank - 1)->team == state_of(game, seat)->team)
        rank++;
    return rank;
}

static void name_bot(const match *game, int32_t seat, char name[PROTO_NAME_SIZE])
{
    snprintf(name, PROTO_NAME_SIZE, "%s-%d", game->defs->teams[state_of(game, seat)->team].name,
             rank_of(game, seat) + 1);
}

static int32_t object_on_roster(const match *game, int32_t seat)
{
    const team_def *team = &game->defs->teams[state_of(game, seat)->team];
    int32_t rank = rank_of(game, seat);
    for (int32_t i = 0; i < team->roster_count; rank -= team->roster[i++].count)
        if (rank < team->roster[i].count)
            return team->roster[i].object;
    return state_of(game, seat)->object;
}

static void set_nobody(match *game, int32_t seat)
{
    match_seat nobody = {.holder = HOLDER_NOBODY};
    memcpy(nobody.name, game->seats[seat].name, sizeof nobody.name);
    set_holder(game, seat, nobody);
}

void seat_release(match *game, int32_t seat)
{
    if (game->has_bots) {
        match_seat bot = {.holder = HOLDER_BOT};
        name_bot(game, seat, bot.name);
        seat_give(game, seat, bot, NO_INDEX);
    } else {
        game->orders[seat] = (seat_orders){0};
        match_apply(game, &(match_act){ACT_LEAVE, seat, .object = NO_INDEX});
        set_nobody(game, seat);
    }
    /* Otherwise players who come and go would change the makeup of the team for good. */
    int32_t object = object_on_roster(game, seat);
    if (object != state_of(game, seat)->object)
        match_apply(game, &(match_act){ACT_CHOOSE, seat, .object = object});
}

void match_set_bots(match *game, bool has_bots)
{
    if (has_bots == game->has_bots)
        return;
    match_apply(game, &(match_act){ACT_BOTS, .has_bots = has_bots});
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        if (has_bots && game->seats[i].holder == HOLDER_NOBODY) {
            seat_release(game, i);
        } else if (game->seats[i].holder == HOLDER_BOT) {
            set_nobody(game, i);
            orders_go_neutral(game, i);
        }
    }
}

void match_leave(match *game, int32_t seat)
{
    if (seat_has_player(&game->seats[seat]))
        seat_release(game, seat);
}

void match_disconnect(match *game, int32_t seat)
{
    match_seat absent = game->seats[seat];
    if (!seat_has_player(&absent))
        return;
    absent.holder = HOLDER_ABSENT;
    absent.kept_until = match_tick(game) + content_ticks(game->defs, SEAT_KEPT_S);
    set_holder(game, seat, absent);
    orders_go_neutral(game, seat);
}

void seats_expire(match *game)
{
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        if (game->seats[i].holder == HOLDER_ABSENT && match_tick(game) >= game->seats[i].kept_until)
            seat_release(game, i);
}

static void digest_token(const char *token, uint8_t digest[TOKEN_DIGEST_SIZE])
{
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, (const uint8_t *)token, strlen(token));
    SHA256Final(digest, &context);
}

/* How long it takes tells nothing of where they differ. */
static bool digests_match(const uint8_t *a, const uint8_t *b)
{
    volatile uint8_t difference = 0;
    for (int i = 0; i < TOKEN_DIGEST_SIZE; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

int32_t match_reclaim(match *game, const char *token)
{
    uint8_t digest[TOKEN_DIGEST_SIZE];
    digest_token(token, digest);
    int32_t found = NO_INDEX;
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        if (digests_match(digest, game->seats[i].token_digest) && seat_has_player(&game->seats[i]))
            found = i;
    if (found != NO_INDEX && game->seats[found].holder == HOLDER_ABSENT) {
        match_seat back = game->seats[found];
        back.holder = HOLDER_PLAYER;
        back.kept_until = 0;
        set_holder(game, found, back);
    }
    return found;
}

int32_t seat_of_bot_name(const match *game, const char *name)
{
    for (int32_t i = 0; i < game->defs->seat_count; i++) {
        const char *team = game->defs->teams[state_of(game, i)->team].name;
        char own[PROTO_NAME_SIZE];
        if (strncmp(name, team, strlen(team)) != 0 || name[strlen(team)] != '-')
            continue;
        name_bot(game, i, own);
        if (strcmp(name, own) == 0)
            return i;
    }
    return NO_INDEX;
}

static bool has_player_named(const match *game, const char *name, int32_t except)
{
    for (int32_t i = 0; i < game->defs->seat_count; i++)
        if (i != except && seat_has_player(&game->seats[i]) &&
            strcmp(game->seats[i].name, name) == 0)
            return true;
    return false;
}

match_seat seat_new_player(const match *game, int32_t seat, const char *name, const char *token)
{
    match_seat player = {.holder = HOLDER_PLAYER};
    digest_token(token, player.token_digest);

    const char *wanted = name && *name ? name : "player";
    char stem[PROTO_NAME_SIZE - NUMBER_ROOM];
    text_make_plain(stem, sizeof stem, wanted, strlen(wanted));
    text_make_plain(player.name, sizeof player.name, wanted, strlen(wanted));
    /* Bots' names are theirs even while they are out of the match. */
    bool is_taken = seat_of_bot_name(game, player.name) != NO_INDEX;
    for (uint16_t number = 2; is_taken || has_player_named(game, player.name, seat); number++) {
        snprintf(player.name, sizeof player.name, "%s (%d)", stem, number);
        is_taken = false;
    }
    return player;
}
