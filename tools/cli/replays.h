/* What the commands that read a replay share. All that these say goes to standard error. */
#pragma once

#include "server/match/playback.h"

/* NULL after saying why. */
replay *replay_open_or_explain(const char *path);

/* Reads the whole file, and says what is missing from it. */
replay_survey replay_tell_damage(const char *path, const replay *file);

/* If it has another behavior version, says that the state is that of the keyframe at `tick`. */
void replay_tell_behavior(const char *path, const replay *file, int32_t tick);

/* Closes a playback, and says what of the file could not be played. Returns the exit status. */
int replay_finish_playback(const char *path, const replay *file, playback *player);
