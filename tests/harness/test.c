#include "tests/harness/test.h"

#include <string.h>

enum { MAX_TESTS = 256 };

static struct CMUnitTest tests[MAX_TESTS];
static size_t test_count;

void test_register(struct CMUnitTest test)
{
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count++] = test;
}

void test_between(double actual, double low, double high, const char *expression, const char *file,
                  int line)
{
    if (actual >= low && actual <= high)
        return;
    print_error("%s is %.12g; expected %.12g to %.12g\n", expression, actual, low, high);
    _fail(file, line);
}

void test_near(double actual, double expected, double tolerance, const char *expression,
               const char *file, int line)
{
    test_between(actual, expected - tolerance, expected + tolerance, expression, file, line);
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(nothing)");
    _fail(file, line);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
