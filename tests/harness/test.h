/* cmocka, with tests that register themselves and assertions for doubles. Each test_*.c is a
 * program, whose argument picks tests by name: `build/tests/sim/base/test_maths 'sine_*'`. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

void test_register(struct CMUnitTest test);

/* TEST(name_states_the_behavior) { ... } */
#define TEST(name)                                                 \
    static void name(void **cmocka_state);                         \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        test_register((struct CMUnitTest)cmocka_unit_test(name));  \
    }                                                              \
    static void name(__attribute__((unused)) void **cmocka_state)

/* assert_true(), for a condition that the lines after it rely on: analyzers know that it stops. */
#define require(condition)              \
    do {                                \
        if (!(condition)) {             \
            fail_msg("%s", #condition); \
            abort();                    \
        }                               \
    } while (0)

#define assert_between(actual, low, high) \
    test_between(actual, low, high, #actual, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance) \
    test_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

void test_between(double actual, double low, double high, const char *expression, const char *file,
                  int line);
void test_near(double actual, double expected, double tolerance, const char *expression,
               const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);
