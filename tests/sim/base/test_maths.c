/* Against libm's long double functions, which carry eleven more bits. */
#include "sim/base/random.h"
#include "tests/harness/test.h"

enum { SAMPLES = 200000 };

static random_stream stream(void)
{
    return random_for(1, 0, 0, RANDOM_TERRAIN);
}

TEST(sine_and_cosine_agree_with_libm_over_many_turns)
{
    random_stream random = stream();
    for (int i = 0; i < SAMPLES; i++) {
        double angle = random_between(&random, -1, 1) * (i % 2 ? 7 : 1e5);
        assert_near(maths_sin(angle), (double)sinl(angle), 1e-14);
        assert_near(maths_cos(angle), (double)cosl(angle), 1e-14);
    }
    assert_true(maths_sin(0) == 0 && maths_cos(0) == 1);
    assert_true(isnan(maths_sin(INFINITY)));
}

TEST(inverse_functions_agree_with_libm_in_every_quadrant)
{
    random_stream random = stream();
    for (int i = 0; i < SAMPLES; i++) {
        double y = random_between(&random, -1, 1);
        double x = random_between(&random, -1, 1) * (i % 3 ? 1 : 1e-6);
        assert_near(maths_atan2(y, x), (double)atan2l(y, x), 1e-14);
        assert_near(maths_asin(y), (double)asinl(y), 1e-14);
        assert_near(maths_acos(y), (double)acosl(y), 1e-14);
    }
    assert_true(maths_atan2(0, 0) == 0);
    assert_near(maths_acos(1.0000001), 0, 0);
}

TEST(exponentials_and_logarithms_agree_with_libm)
{
    random_stream random = stream();
    for (int i = 0; i < SAMPLES; i++) {
        double power = random_between(&random, -300, 300);
        double x = (double)expl(power);
        double base = random_between(&random, 0.001, 2000);
        assert_near(maths_exp(power) / x, 1, 1e-14);
        assert_near(maths_log(x), (double)logl(x), 1e-13);
        assert_near(maths_pow(base, 1.43) / (double)powl(base, 1.43), 1, 1e-13);
    }
    assert_true(maths_exp(-1e9) == 0 && isinf(maths_exp(1e9)));
    assert_true(maths_pow(0, 1.43) == 0 && maths_pow(0, 0) == 1 && maths_log(1) == 0);
}

TEST(a_pose_takes_a_point_there_and_back)
{
    pose frame = {v3(10, 20, 30), quat_about(V3_UP, PI / 2)};
    assert_near(v3_distance(pose_to_world(frame, v3(1, 0, 2)), v3(10, 21, 32)), 0, 1e-14);
    assert_near(v3_distance(pose_to_local(frame, v3(10, 21, 32)), v3(1, 0, 2)), 0, 1e-14);
    assert_near(quat_yaw(pose_mul(frame, (pose){V3_ZERO, quat_about(V3_UP, -0.5)}).rotation),
                PI / 2 - 0.5, 1e-14);
}
