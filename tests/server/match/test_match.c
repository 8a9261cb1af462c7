#include <stdio.h>

#include "server/match/batch.h"
#include "server/match/feed.h"
#include "tests/harness/test.h"
#include "tests/harness/yard.h"

enum { TICKS = 600 };

static uint64_t hash_of_seed(uint64_t seed)
{
    match *game = match_create(yard(), seed, true);
    uint64_t hash = yard_play(game, TICKS);
    match_destroy(game);
    return hash;
}

static int count_spawns(match *game, int32_t ticks)
{
    int count = 0;
    for (int32_t tick = 0; tick < ticks; tick++) {
        match_step(game);
        for (int32_t i = 0; i < game->world->events.count; i++)
            count += game->world->events.events[i].type == SIM_EVENT_SPAWN;
    }
    return count;
}

TEST(each_spawn_between_ticks_is_seen_exactly_once)
{
    match *game = match_create(yard(), 1, false);
    yard_join(game, "ada", NULL, NULL);
    assert_int_equal(count_spawns(game, 1), 1);
    yard_join(game, "bo", NULL, NULL);
    yard_join(game, "cy", NULL, NULL);
    assert_int_equal(count_spawns(game, 10), 2);
    match_reset(game, 2);
    assert_int_equal(count_spawns(game, 10), 3);
    match_destroy(game);
}

TEST(a_reset_match_plays_as_a_new_one_does)
{
    match *game = match_create(yard(), 1, true);
    uint64_t first = yard_play(game, TICKS);
    match_reset(game, 2);
    assert_int_equal(yard_play(game, TICKS), hash_of_seed(2));
    match_reset(game, 1);
    assert_int_equal(yard_play(game, TICKS), first);
    assert_int_not_equal(first, hash_of_seed(2));
    match_destroy(game);
}

static uint64_t drive(match *game)
{
    yard_send(game, 0, INPUT_THROTTLE | INPUT_SEQ, (input_message){.seq = 5, .throttle = 1});
    return yard_play(game, TICKS);
}

TEST(a_player_keeps_seat_and_unit_over_a_reset_and_inputs_start_afresh)
{
    match *game = match_create(yard(), 1, true);
    yard_join(game, "ada", "red", NULL);
    uint64_t first = drive(game);
    yard_send(game, 0, INPUT_STEER, (input_message){.steer = 1});
    match_reset(game, 1);
    assert_int_equal(match_reclaim(game, "ada"), 0);
    assert_int_equal(game->seats[0].ack, 0);
    assert_int_equal(drive(game), first);
    match_destroy(game);
}

TEST(a_restored_match_goes_on_as_it_did_with_its_bots)
{
    match *game = match_create(yard(), 3, true);
    yard_join(game, "ada", "red", NULL);
    match_slot *slot = match_save(game, NULL);
    yard_play(game, 301);
    assert_ptr_equal(match_save(game, slot), slot);
    uint64_t first = drive(game);
    for (int i = 0; i < 2; i++) {
        match_reset(game, 9);
        match_restore(game, slot);
        assert_int_equal(match_tick(game), 301);
        assert_int_equal(drive(game), first);
    }
    match_slot_free(slot);
    match_destroy(game);
}

TEST(a_restore_seats_those_who_came_since_and_not_those_who_left)
{
    match *game = match_create(yard(), 1, false);
    yard_join(game, "ada", "red", NULL);
    match_slot *slot = match_save(game, NULL);
    yard_join(game, "bo", "blue", NULL);
    match_leave(game, 0);
    match_restore(game, slot);
    assert_int_equal(game->world->state.unit_rows.count, 1);
    assert_int_equal(game->world->state.units[0].seat, 2);
    match_slot_free(slot);
    match_destroy(game);
}

TEST(when_the_bots_are_sent_away_their_units_stand_idle)
{
    match *game = match_create(yard(), 1, true);
    uint64_t before = yard_play(game, 60);
    match_set_bots(game, false);
    assert_int_equal(sim_hash(game->world), before);
    yard_play(game, 12);
    for (int32_t i = 0; i < 4; i++)
        assert_memory_equal(&game->world->state.seats[i].input, &(controls){0}, sizeof(controls));
    match_destroy(game);
}

TEST(a_batch_gives_each_seed_its_own_match_on_any_number_of_threads)
{
    batch_match matches[5];
    for (int i = 0; i < COUNT_OF(matches); i++)
        matches[i] = (batch_match){yard(), (uint64_t)i, finish_line_at(yard(), TICKS)};
    batch_play(&(batch){matches, COUNT_OF(matches), .jobs = 3, .keeps_results = true});
    unpacker reader = {0};
    for (int i = 0; i < COUNT_OF(matches); i++) {
        buffer *result = &matches[i].result;
        char hash[17];
        snprintf(hash, sizeof hash, "%016llx", (unsigned long long)hash_of_seed((uint64_t)i));
        assert_true(unpack_equals(
            unpack_get(unpack(&reader, result->bytes, result->size, NULL), "hash"), hash));
        buffer_free(result);
    }
    unpacker_free(&reader);
}

static void assert_feed(match *game, shot_source source, harm_cause cause, const char *expected)
{
    const unit_state *victim = &game->world->state.units[2];
    sim_event kill = {
        SIM_EVENT_KILL, .source = source, .target = unit_ref(victim),
        .position = v3_add(unit_position(game->world, game->world->state.units), v3(412, 0, 0)),
        .kill.cause = cause};
    char line[FEED_LINE_SIZE];
    assert_true(feed_line(game, &kill, line));
    assert_contains(line, expected);
}

TEST(the_feed_tells_who_killed_whom_and_how)
{
    match *game = match_create(yard(), 1, true);
    yard_join(game, "ada", "red", NULL);
    shot_source source = unit_source(game->world->state.units);
    assert_feed(game, source, CAUSE_COLLISION, "ada (medium-tank) ran down blue-1 (medium-tank)");
    source.ammo = 0;
    assert_feed(game, source, CAUSE_DIRECT, "destroyed blue-1 (medium-tank) with ");
    assert_feed(game, source, CAUSE_DIRECT, " at 412 m");
    assert_feed(game, NO_SOURCE, CAUSE_ABANDONED, "blue-1 (medium-tank) was abandoned");
    assert_false(feed_line(game, &(sim_event){SIM_EVENT_FIRE}, (char[FEED_LINE_SIZE]){0}));
    match_destroy(game);
}
