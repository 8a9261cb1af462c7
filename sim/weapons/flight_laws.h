/* The laws of flight, written once for a `real` that is either a double or a vector of them, so
 * that the vector kernel and its scalar twin cannot differ by a bit. The file that includes this
 * first defines:
 *
 *   LAW                               the storage class and target of a function
 *   real, real_of()                   the number, and a constant as one
 *   real_sqrt(), real_lesser(), real_greater()
 *   real_drag, real_drag_at()         a drag table for each lane, and its Cd
 *   real_air_at()                     density and the speed of sound, by height
 *
 * The model is a modified point mass with fixed coefficients. */
#pragma once

/* The yaw of repose is 0.2 m d spin (g x heading) / (density S 2.7 speed^3): an axial inertia of
 * 0.1 m d^2, against an overturning moment coefficient of 2.7. */
static const double AXIAL_INERTIA = 0.1;
static const double OVERTURNING_MOMENT = 2.7;
static const double LIFT_PER_RADIAN = 2.3;
static const double MAX_YAW_RAD = 0.2;

typedef struct real3 {
    real x, y, z;
} real3;

typedef struct real_state {
    real3 position, velocity;
} real_state;

typedef struct real_body {
    real_drag drag;
    real area_m2_kg; /* S / 2m */
    real magnus_m;   /* C d */
    real yaw_gain;   /* the yaw of repose, times density, area_m2_kg and speed^3, in level flight */
    real nose_spin_rad_s;
    real3 fixed_spin;
} real_body;

LAW real3 real3_add_scaled(real3 a, real3 b, real factor)
{
    return (real3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

LAW real_body law_body(const environment_def *environment, real_drag drag, real magnus,
                       real mass_kg, real diameter_m, real nose_spin_rad_s, real3 fixed_spin)
{
    double yaw_per_rim_speed = environment->gravity_m_s2 * (AXIAL_INERTIA / OVERTURNING_MOMENT);
    return (real_body){drag,
                       PI / 8 * diameter_m * diameter_m / mass_kg,
                       magnus * diameter_m,
                       yaw_per_rim_speed * diameter_m * nose_spin_rad_s,
                       nose_spin_rad_s,
                       fixed_spin};
}

/* The nose lags the falling path, and so points to one side of it: always level, since gravity is
 * upright. `u` is the velocity through the air, and `load` is density times area_m2_kg. */
LAW real3 law_yaw(const real_body *body, real3 u, real level2, real speed2, real load)
{
    real gain_size = real_greater(body->yaw_gain, -body->yaw_gain);
    real at_limit = gain_size * real_sqrt(level2) * (1 / MAX_YAW_RAD) + 1e-100;
    real gain = body->yaw_gain / real_greater(load * speed2 * speed2, at_limit);
    return (real3){gain * u.y, -gain * u.x, real_of(0)};
}

LAW real3 law_acceleration(const environment_def *environment, const real_body *body, real_state at,
                           double step_s)
{
    real density_kg_m3;
    real sound_speed_m_s;
    real_air_at(environment, at.position.z, &density_kg_m3, &sound_speed_m_s);
    real load = density_kg_m3 * body->area_m2_kg;

    dvec3 wind = environment->wind;
    real3 u = {at.velocity.x - wind.x, at.velocity.y - wind.y, at.velocity.z - wind.z};
    real level2 = u.x * u.x + u.y * u.y;
    real speed2 = level2 + u.z * u.z;
    real speed = real_sqrt(speed2);

    /* Past this cap a feather's step would overshoot, and grow without end. */
    real cd = real_drag_at(body->drag, speed * (1 / sound_speed_m_s));
    real drag = real_lesser(load * speed * cd, real_of(1 / step_s));

    /* Spin along the path makes no Magnus force, which leaves only the yawed share of a nose's. */
    real3 yaw = law_yaw(body, u, level2, speed2, load);
    real3 w = real3_add_scaled(body->fixed_spin, yaw, body->nose_spin_rad_s);
    real3 magnus = {w.y * u.z - w.z * u.y, w.z * u.x - w.x * u.z, w.x * u.y - w.y * u.x};

    real3 sum = {real_of(0), real_of(0), real_of(-environment->gravity_m_s2)};
    sum = real3_add_scaled(sum, magnus, load * body->magnus_m);
    sum = real3_add_scaled(sum, yaw, load * speed2 * LIFT_PER_RADIAN);
    return real3_add_scaled(sum, u, -drag);
}

/* Moves `from` on for `time_s` at the rates that hold at `at`. A midpoint step is two of these. */
LAW real_state law_advance(const environment_def *environment, const real_body *body,
                           real_state from, real_state at, double time_s, double step_s)
{
    real3 acceleration = law_acceleration(environment, body, at, step_s);
    return (real_state){real3_add_scaled(from.position, at.velocity, real_of(time_s)),
                        real3_add_scaled(from.velocity, acceleration, real_of(time_s))};
}
