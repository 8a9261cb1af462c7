#include "server/net/gate.h"
#include "support/memory.h"
#include "tests/harness/test.h"

static address host_number(int number)
{
    return address_of_ipv4((const uint8_t[]){10, 0, (uint8_t)(number >> 8), (uint8_t)number}, 1);
}

static password_verdict try_password(gate *entry, int from, const char *password, uint64_t now_ms)
{
    secret expected = secret_of("right");
    address source = host_number(from);
    return gate_check_password(entry, &expected, password, &source, now_ms);
}

TEST(an_address_gets_five_guesses_and_then_one_every_ten_seconds)
{
    gate *entry = memory_new(1, sizeof *entry);
    int answered = 0;
    for (uint64_t now_ms = 0; now_ms <= 105000; now_ms += 100)
        answered += try_password(entry, 1, "wrong", now_ms) == PASSWORD_WRONG;
    assert_int_equal(answered, 5 + 10);
    assert_int_equal(try_password(entry, 1, "right", 105000), PASSWORD_TOO_SOON);
    assert_int_equal(try_password(entry, 2, "right", 105000), PASSWORD_RIGHT);
    assert_int_equal(try_password(entry, 1, "right", 111000), PASSWORD_RIGHT);
    free(entry);
}

TEST(a_guesser_who_keeps_at_it_is_remembered_however_many_others_come)
{
    gate *entry = memory_new(1, sizeof *entry);
    int answered = 0;
    for (int other = 1; other < MAX_VISITORS + 100; other++) {
        try_password(entry, other, "right", (uint64_t)other);
        answered += try_password(entry, 0, "wrong", (uint64_t)other) == PASSWORD_WRONG;
    }
    assert_int_equal(answered, 5);
    assert_int_equal(entry->visitor_count, MAX_VISITORS);
    free(entry);
}

TEST(nothing_matches_a_password_that_is_not_set)
{
    gate *entry = memory_new(1, sizeof *entry);
    secret none = secret_of(NULL);
    address source = host_number(1);
    assert_int_equal(gate_check_password(entry, &none, "", &source, 0), PASSWORD_WRONG);
    assert_int_equal(gate_check_password(entry, &none, "x", &source, 0), PASSWORD_WRONG);
    free(entry);
}
