/* The path that a client assumes for a round between two corrections. */
#pragma once

#include "proto/snapshot.h"

/* Where it is at a later tick. */
snapshot_projectile flight_predict(snapshot_projectile sent, int32_t tick, int32_t tick_rate);

/* Whether a prediction is too close to the truth to be worth correcting. */
bool flight_is_close(const snapshot_projectile *predicted, const snapshot_projectile *truth);
