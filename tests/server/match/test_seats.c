#include <string.h>

#include "server/match/result.h"
#include "tests/harness/test.h"
#include "tests/harness/yard.h"

static const seat_state *state_of(const match *game, int32_t seat)
{
    return &game->world->state.seats[seat];
}

static const char *object_of(const match *game, int32_t seat)
{
    const unit_state *unit = unit_find(game->world, state_of(game, seat)->unit_id);
    require(unit);
    return unit_object(game->world, unit)->name;
}

static void assert_refused(match *game, join_request request, error_code code, const char *part)
{
    error_message error;
    uint64_t before = sim_hash(game->world);
    assert_int_equal(match_join(game, &request, &error), NO_INDEX);
    assert_int_equal(error.code, code);
    assert_contains(error.message, part);
    assert_int_equal(sim_hash(game->world), before);
}

TEST(bots_are_named_for_their_team_and_place)
{
    match *game = match_create(yard(), 1, true);
    assert_string_equal(game->seats[1].name, "red-2");
    assert_string_equal(game->names[2].name, "blue-1");
    assert_true(game->names[2].bot);
    assert_int_equal(game->world->state.unit_rows.count, 4);
    match_destroy(game);
}

TEST(a_player_takes_over_the_unit_of_a_bot_and_hands_it_back)
{
    match *game = match_create(yard(), 1, true);
    int32_t unit = state_of(game, 3)->unit_id;
    assert_int_equal(yard_join(game, "ada", "blue", "rifleman"), 3);
    assert_int_equal(state_of(game, 3)->unit_id, unit);
    assert_false(game->names[3].bot);
    match_leave(game, 3);
    assert_string_equal(game->seats[3].name, "blue-2");
    assert_int_equal(state_of(game, 3)->unit_id, unit);
    assert_int_equal(match_reclaim(game, "ada"), NO_INDEX);
    match_destroy(game);
}

TEST(without_bots_a_unit_comes_and_goes_with_its_player)
{
    match *game = match_create(yard(), 1, false);
    assert_int_equal(game->world->state.unit_rows.count, 0);
    assert_string_equal(object_of(game, yard_join(game, "ada", NULL, NULL)), "medium-tank");
    match_leave(game, 0);
    assert_int_equal(game->world->state.unit_rows.count, 0);
    match_destroy(game);
}

TEST(players_fill_the_teams_in_turn_until_they_are_full)
{
    match *game = match_create(yard(), 1, true);
    static const int32_t SEATS[] = {0, 2, 1, 3};
    for (int i = 0; i < COUNT_OF(SEATS); i++)
        assert_int_equal(yard_join(game, "ada", NULL, NULL), SEATS[i]);
    assert_refused(game, yard_request("bo", NULL, NULL), ERROR_FULL, "every seat");
    assert_refused(game, yard_request("bo", "red", NULL), ERROR_FULL, "every seat of red");
    match_destroy(game);
}

TEST(balance_refuses_the_team_that_is_ahead)
{
    match *game = match_create(yard(), 1, true);
    yard_join(game, "ada", "red", NULL);
    join_request request = yard_request("bo", "red", NULL);
    request.balance = true;
    assert_refused(game, request, ERROR_FULL, "red has more players than blue");
    assert_int_equal(yard_join(game, "bo", "red", NULL), 1);
    match_destroy(game);
}

TEST(an_unknown_team_or_unit_is_refused_with_what_there_is)
{
    match *game = match_create(yard(), 1, true);
    assert_refused(game, yard_request("ada", "green", NULL), ERROR_NOT_FOUND, "blue");
    assert_refused(game, yard_request("ada", NULL, "thrower"), ERROR_NOT_FOUND, "rifleman");
    match_destroy(game);
}

TEST(a_living_unit_is_preferred_and_a_dead_one_spawns_at_once)
{
    match *game = match_create(yard(), 1, true);
    unit_kill(game->world, unit_find(game->world, state_of(game, 0)->unit_id), NO_SOURCE,
              CAUSE_FIRE);
    assert_int_equal(yard_join(game, "ada", "red", NULL), 1);
    assert_int_equal(yard_join(game, "bo", "red", NULL), 0);
    assert_string_equal(object_of(game, 0), "medium-tank");
    match_destroy(game);
}

TEST(the_name_of_a_bot_picks_its_very_seat)
{
    match *game = match_create(yard(), 1, true);
    assert_int_equal(yard_join(game, "ada", NULL, "blue-2"), 3);
    assert_refused(game, yard_request("bo", NULL, "blue-2"), ERROR_FULL, "ada has that seat");
    match_destroy(game);
}

TEST(names_are_made_unique_and_plain)
{
    match *game = match_create(yard(), 1, true);
    assert_string_equal(game->seats[yard_join(game, "ada", NULL, NULL)].name, "ada");
    assert_string_equal(game->seats[yard_join(game, "ada", NULL, NULL)].name, "ada (2)");
    assert_string_equal(game->seats[yard_join(game, "red-1", NULL, NULL)].name, "red-1 (2)");
    assert_string_equal(game->seats[yard_join(game, "a\033[2J\n", NULL, NULL)].name, "a?[2J?");
    match_destroy(game);
}

TEST(the_longest_names_stay_apart)
{
    char name[PROTO_NAME_SIZE] = {0};
    memset(name, 'x', sizeof name - 1);
    match *game = match_create(yard(), 1, true);
    assert_string_equal(game->seats[yard_join(game, name, NULL, NULL)].name, name);
    assert_contains(game->seats[yard_join(game, name, NULL, NULL)].name, "x (2)");
    match_destroy(game);
}

TEST(a_seat_keeps_the_sha256_of_its_token)
{
    /* The first example of FIPS 180. */
    static const uint8_t DIGEST_START[] = {0xba, 0x78, 0x16, 0xbf, 0x8f, 0x01, 0xcf, 0xea};
    match *game = match_create(yard(), 1, true);
    int32_t seat = yard_join(game, "abc", NULL, NULL);
    assert_memory_equal(game->seats[seat].token_digest, DIGEST_START, sizeof DIGEST_START);
    assert_int_equal(match_reclaim(game, "abc"), seat);
    assert_int_equal(match_reclaim(game, "abd"), NO_INDEX);
    assert_int_equal(match_reclaim(game, ""), NO_INDEX);
    match_destroy(game);
}

TEST(an_absent_player_stands_still_and_keeps_the_seat_for_a_while)
{
    match *game = match_create(yard(), 1, false);
    int32_t seat = yard_join(game, "ada", NULL, NULL);
    int32_t unit = state_of(game, seat)->unit_id;
    yard_send(game, seat, INPUT_THROTTLE, (input_message){.throttle = 1});
    yard_play(game, 1);
    match_disconnect(game, seat);
    yard_play(game, SEAT_KEPT_S * 60);
    assert_int_equal(state_of(game, seat)->input.throttle, 0);
    assert_int_equal(match_reclaim(game, "ada"), seat);
    assert_int_equal(state_of(game, seat)->unit_id, unit);

    match_set_bots(game, true);
    match_disconnect(game, seat);
    yard_play(game, SEAT_KEPT_S * 60 + 1);
    assert_int_equal(game->seats[seat].holder, HOLDER_BOT);
    assert_int_equal(match_reclaim(game, "ada"), NO_INDEX);
    match_destroy(game);
}

TEST(the_seat_of_an_absent_player_is_the_last_to_be_given_away)
{
    match *game = match_create(yard(), 1, true);
    match_disconnect(game, yard_join(game, "ada", "red", NULL));
    assert_int_equal(yard_join(game, "bo", "red", NULL), 1);
    assert_int_equal(yard_join(game, "cy", "red", NULL), 0);
    assert_int_equal(match_reclaim(game, "ada"), NO_INDEX);
    match_destroy(game);
}

TEST(a_change_of_team_keeps_the_name_and_token)
{
    match *game = match_create(yard(), 1, true);
    join_request request = yard_request(NULL, "blue", "rifleman");
    int32_t seat = yard_join(game, "ada", "red", NULL);
    assert_int_equal(match_choose(game, seat, &request, &(error_message){0}), 3);
    assert_int_equal(match_reclaim(game, "ada"), 3);
    assert_string_equal(game->seats[3].name, "ada");
    assert_string_equal(game->seats[seat].name, "red-1");
    match_destroy(game);
}

TEST(a_chosen_unit_comes_with_the_next_spawn_and_goes_with_the_player)
{
    match *game = match_create(yard(), 1, true);
    join_request request = yard_request(NULL, NULL, "rifleman");
    int32_t tank = state_of(game, 0)->object;
    assert_int_equal(match_choose(game, yard_join(game, "ada", "red", NULL), &request, NULL), 0);
    assert_string_equal(object_of(game, 0), "medium-tank");
    yard_send(game, 0, INPUT_ABANDON, (input_message){.abandon = true});
    yard_play(game, 123);
    assert_string_equal(object_of(game, 0), "rifleman");
    match_leave(game, 0);
    assert_int_equal(state_of(game, 0)->object, tank);
    match_destroy(game);
}

TEST(the_scoreboard_adds_up_while_players_come_and_go)
{
    match *game = match_create(yard(), 1, true);
    for (int round = 0; round < 3; round++) {
        yard_play(game, 300);
        int32_t seat = yard_join(game, "ada", "red", "rifleman");
        yard_send(game, seat, INPUT_FIRE, (input_message){.fire = true});
        yard_play(game, 120);
        match_leave(game, seat);
    }
    buffer packed = {0};
    unpacker reader = {0};
    result_pack(game, &packed);
    const msgpack_object *result = unpack(&reader, packed.bytes, packed.size, NULL);
    const msgpack_object *players;
    size_t count;
    require(unpack_array(unpack_get(result, "players"), &players, &count) && count == 5);
    assert_true(unpack_equals(unpack_get(&players[4], "name"), "ada"));
    assert_true(unpack_get(&players[4], "shots")->via.u64 > 0);
    uint64_t shots = 0;
    for (size_t i = 0; i < count; i++)
        shots += unpack_get(&players[i], "shots")->via.u64;
    assert_int_equal(shots, game->world->state.match->tally[TALLY_SHOTS]);
    unpacker_free(&reader);
    buffer_free(&packed);
    match_destroy(game);
}
