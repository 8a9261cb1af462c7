#include "proto/delta/flight.h"

#include <math.h>

/* A prediction may be off by this much, plus the distance flown in these times. An error along the
 * path is only one of timing, and this one is under half a tick. */
static const double TOLERANCE_M = 0.05;
static const double ACROSS_S = 0.0005;
static const double ALONG_S = 0.008;

/* Exact for drag that goes as speed to the power 1.5, which is near the truth above Mach 1, and to
 * first order for the drag on the fall. It is closed, so no error builds up. */
snapshot_projectile flight_predict(snapshot_projectile sent, int32_t tick, int32_t tick_rate)
{
    double time_s = fmax(((double)tick - sent.tick) / tick_rate, 0);
    double loss = fmax(sent.drag_per_s, 0) * time_s;
    double slowing = 1 + loss / 2;
    for (int axis = 0; axis < 3; axis++) {
        sent.position[axis] += sent.velocity[axis] * time_s / slowing;
        sent.velocity[axis] /= slowing * slowing;
    }
    sent.position[2] -= sent.fall_m_s2 * time_s * time_s / 2 / (1 + loss / 3);
    sent.velocity[2] -= sent.fall_m_s2 * time_s / slowing;
    sent.drag_per_s /= slowing;
    sent.tick = tick;
    return sent;
}

double flight_error(const snapshot_projectile *predicted, const snapshot_projectile *truth)
{
    double speed_squared = 0;
    double error_squared = 0;
    double along = 0;
    for (int axis = 0; axis < 3; axis++) {
        double error = predicted->position[axis] - truth->position[axis];
        speed_squared += truth->velocity[axis] * truth->velocity[axis];
        error_squared += error * error;
        along += error * truth->velocity[axis];
    }
    double speed = sqrt(speed_squared);
    along = speed > 0 ? fabs(along) / speed : 0;
    double across = sqrt(fmax(error_squared - along * along, 0));
    return fmax(along / (TOLERANCE_M + ALONG_S * speed), across / (TOLERANCE_M + ACROSS_S * speed));
}
