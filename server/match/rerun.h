/* Simulates a replay again from its keyframes and inputs: to seek, fork, resume and verify. */
#pragma once

#include "server/match/replay.h"

/* A live match in the recorded state at a tick, whose players are absent and may return with their
 * tokens. The replay must outlive it. Under another behavior version it starts from the keyframe at
 * or before that tick; match_tick() tells. NULL if the file does not hold the tick. */
match *rerun_fork(replay *file, int32_t tick, problem *why);
