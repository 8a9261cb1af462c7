/* Stock bots that play on a server as ordinary clients, with delta snapshots over TCP. */
#pragma once

#include "proto/messages.h"
#include "server/net/wire/address.h"
#include "sim/base/limits.h"

typedef struct squad_options {
    address server;
    int count;
    uint64_t seed;
    hello_message hello; /* its name, team, object and password */
} squad_options;

/* Returns when all have been told goodbye, or on SIGINT or SIGTERM. False if any was refused or
 * lost its connection. */
bool squad_play(const squad_options *options, problem *why);
