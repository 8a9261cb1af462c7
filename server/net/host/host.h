/* The parts of a live server, which share this struct and nothing else. */
#pragma once

#include "server/net/host/archive.h"
#include "server/net/host/delay.h"
#include "server/net/pacer.h"

typedef enum match_phase { PHASE_WAITING, PHASE_PLAYING, PHASE_ENDED } match_phase;

/* An audience, and the snapshot in which its events gather. */
typedef struct feed {
    audience group;
    snapshot view;
} feed;

/* What a session has asked of a stepped server, while it is held for the answer. */
typedef struct step_request {
    message_type type;
    int64_t value; /* the tick to reach, the seed (negative for any) or the slot */
} step_request;

typedef struct host {
    server net;
    const host_options *options;

    setting scenes[MAX_SCENARIOS];
    int scene;
    match *game;
    match_phase phase;
    int64_t seeds_drawn, ticks_played;
    bool is_first_match;
    archive files;

    pacer clock;
    bool paused;
    double time_scale, pace; /* the admin's, and that with slow motion */
    int32_t intermission_ticks;
    uint64_t emptied_ms;

    feed teams[MAX_TEAMS], spectators;
    delay_line delay;

    uv_timer_t step_timer;
    match_slot **slots;
    bool settling;
} host;

static inline host *host_of(const session *client)
{
    return (host *)client->home;
}

static inline bool is_seated(const session *client)
{
    return client->watcher.seat != NO_INDEX;
}

static inline bool spectators_see_the_present(const host *live)
{
    return live->options->spectator_delay_s == 0 && !live->options->locks_out_spectators;
}

/* rotation.c: matches begin, tick and end. */

/* Ends the current match, if any, and starts one of a listed scenario with everyone who is here. */
void rotation_start(host *live, int scene);
uint64_t rotation_next_seed(host *live);

/* One tick. False if the match ended with it, or the server's ticks ran out. */
bool rotation_tick(host *live);

/* Says `end`, once. */
void rotation_end(host *live);

/* Stops the server if its ticks have run out. Returns whether it is stopping, for any reason. */
bool rotation_stop_if_done(host *live);

/* pacing.c: when time moves. */

/* Call after anything that may start, stop or slow it. */
void pacing_update(host *live);
void pacing_beat(void *context);

/* feeds.c: what each team and the spectators are sent. */

void feeds_start(host *live);
void feeds_gather(host *live);
void feeds_publish(host *live);

/* After a jump in time. */
void feeds_restart(host *live);

/* Lets one tick's time pass for the spectators' delay. */
void feeds_pass_time(host *live);

/* Welcomes a player to its team's feed, or anyone else to the spectators', with a first snapshot.
 */
void feeds_welcome(session *client);
void feeds_announce(host *live, const message *what);
void feeds_free(host *live);

/* seating.c: players and their seats. */

bool seating_admit(session *client, error_message *error);

/* Finds every player a seat in a new match, as like its last as may be. */
void seating_renew(host *live);

/* Keeps the seat for the token, or gives it up. */
void seating_vacate(session *client, bool for_good);
message_handler seating_choose, seating_input, seating_query;

/* lockstep.c: the stepped server. */

/* Does all that the requests so far allow. */
void lockstep_settle(host *live);

/* Forgets the requests and the saved slots, which belong to one match. */
void lockstep_clear(host *live);
message_handler lockstep_request, lockstep_save;

/* admin.c */

message_handler admin_handle;
