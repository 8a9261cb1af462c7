#include "sim/base/vector.h"
#include "tests/harness/test.h"

TEST(a_bound_shortens_only_a_longer_vector_and_keeps_its_direction)
{
    assert_near(v3_distance(v3_at_most(v3(3, 0, -4), 6), v3(3, 0, -4)), 0, 0);
    assert_near(v3_distance(v3_at_most(v3(3, 0, -4), 1), v3(0.6, 0, -0.8)), 0, 1e-15);
    assert_near(v3_length(v3_at_most(V3_ZERO, 0)), 0, 0);
}

TEST(a_bound_turns_what_is_not_a_number_into_zero)
{
    assert_near(v3_length(v3_at_most(v3(1, NAN, 0), 1)), 0, 0);
    assert_near(v3_length(v3_at_most(v3(INFINITY, 0, 0), 1)), 0, 0);
}
