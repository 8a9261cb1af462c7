/* What is kept of each match: its replay, and its result as JSON beside that and on standard
 * output. No tick with a deadline waits for any of it. */
#pragma once

#include "server/net/host/options.h"
#include "server/net/spool.h"

typedef struct archive {
    server *net;
    const host_options *options;
    record_target target;
    spool *results; /* NULL at a terminal, and on a stepped server, whose episodes are many */
    recorder *tape;
    bool wants_tape; /* a recording is to start with the next tick */
    bool played;     /* the match has had a tick since it began or jumped */
    bool lost_some;

    uv_timer_t timer;
    int checks; /* since the last flush */
    int32_t tick_at_check;
    const match *game;
} archive;

void archive_init(archive *files, server *net, const host_options *options);

/* The first recording starts at once, so that a bad path shows before anyone joins. */
bool archive_begin(archive *files, match *game, problem *why);

void archive_before_tick(archive *files, match *game);

/* At the end of a match, or before a jump in time. One that never had a tick leaves no result. */
void archive_finish(archive *files, const match *game);

void archive_stop(archive *files);
void archive_free(archive *files);
