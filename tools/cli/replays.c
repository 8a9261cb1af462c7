#include "tools/cli/replays.h"

#include <stdio.h>
#include <string.h>

#include "tools/cli/command.h"

replay *replay_open_or_explain(const char *path)
{
    problem why;
    replay *file = replay_open(path, &why);
    if (!file)
        failure("%s: %s", path, why.text);
    return file;
}

replay_survey replay_tell_damage(const char *path, const replay *file)
{
    replay_survey survey = replay_inspect(file);
    buffer lines = {0};
    survey_describe(file, &survey, &lines);
    char *rest = (char *)lines.bytes;
    for (const char *line; (line = strsep(&rest, "\n")) && *line;)
        failure("%s: %s", path, line);
    buffer_free(&lines);
    return survey;
}

void replay_tell_behavior(const char *path, const replay *file, int32_t tick)
{
    if (file->behavior != SIM_BEHAVIOR_VERSION)
        failure("%s: it has behavior version %d and this release has %d, so this starts from its "
                "keyframe at tick %d, under the current rules",
                path, file->behavior, SIM_BEHAVIOR_VERSION, tick);
}

int replay_finish_playback(const char *path, const replay *file, playback *player)
{
    long long unreadable = playback_unreadable(player);
    playback_close(player);
    replay_tell_damage(path, file);
    if (unreadable > 0)
        return failure("%s: the snapshots of %lld chunks are not valid", path, unreadable);
    return file->has_chunks ? EXIT_OK : EXIT_FAILED;
}
