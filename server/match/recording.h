/* Within the match: what it tells its recorder, and the keyframes that a recording starts from. */
#pragma once

#include "server/match/acts.h"
#include "server/match/recorder.h"

void recorder_note_act(recorder *tape, const match_act *act);
void recorder_note_step(recorder *tape);

/* Makes the file for the target's next recording and puts its name in `path`. Returns its
 * descriptor, or -1. */
int record_file_create(record_target *target, const char *scenario, buffer *path, problem *why);

/* One map. `scratch` is only for its memory. */
void keyframe_pack(const match *game, buffer *scratch, buffer *out);

/* Puts the match in a keyframe's state. After a failure it is fit only to load another. */
bool keyframe_load(match *game, const msgpack_object *keyframe, problem *why);

/* The world's part of it alone. */
bool keyframe_state(world_state *state, const content *defs, const msgpack_object *keyframe,
                    problem *why);
