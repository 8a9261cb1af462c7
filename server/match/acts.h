/* Acts: all that is done to a match between its ticks. A live match and a replay both go through
 * match_apply(), so what was recorded is exactly what happened. */
#pragma once

#include "server/match/match.h"
#include "support/unpack.h"

/* Replays store these numbers. */
typedef enum act_kind {
    ACT_JOIN = SIM_INPUT_JOIN,
    ACT_LEAVE = SIM_INPUT_LEAVE,
    ACT_CHOOSE = SIM_INPUT_CHOOSE,
    ACT_CONTROLS = SIM_INPUT_CONTROLS,
    /* The simulation never sees these. */
    ACT_HOLDER = 16,
    ACT_BOTS,
} act_kind;

typedef struct match_act {
    act_kind kind;
    int32_t seat;
    union {
        int32_t object; /* to join with or choose */
        controls input;
        match_seat holder;
        bool has_bots;
    };
} match_act;

/* False, with nothing changed, if the rules refuse it. */
bool match_apply(match *game, const match_act *act);

/* What writer and reader both remember of a chunk's acts, since each is packed as a difference. */
typedef struct act_track {
    int32_t tick;
    int32_t seat_count;
    controls *inputs;
} act_track;

void act_track_start(act_track *track, int32_t tick, int32_t seat_count);
void act_track_free(act_track *track);

void act_pack(act_track *track, int32_t tick, const match_act *act, buffer *out);

/* Moves the track's tick on to the act's. */
bool act_unpack(act_track *track, const msgpack_object *packed, match_act *act);

/* A seat's holder, as acts and keyframes store it. */
void holder_pack(const match_seat *seat, buffer *out);
bool holder_unpack(const msgpack_object *packed, match_seat *seat);

/* Reads a name that is safe to print. */
bool name_unpack(const msgpack_object *packed, char name[PROTO_NAME_SIZE]);
