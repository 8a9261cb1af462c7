/* Plays a replay to spectators. Each starts at the beginning, and has its own pause, speed and
 * place.
 */
#pragma once

#include "server/match/replay.h"
#include "server/net/server.h"

/* Returns once it has been stopped. False if it could not start. */
bool theater_serve(const server_options *options, replay *file, problem *why);
