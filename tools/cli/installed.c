#include "tools/cli/installed.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/memory.h"

bool find_installed(const char *name, char path[PATH_MAX])
{
    static const char *const PLACES[] = {".", "../share/glacis"};
    char program[PATH_MAX];
    const char *folder = realpath("/proc/self/exe", program) ? dirname(program) : NULL;
    for (int i = 0; folder && i < COUNT_OF(PLACES); i++) {
        char candidate[2 * PATH_MAX];
        snprintf(candidate, sizeof candidate, "%s/%s/%s", folder, PLACES[i], name);
        if (realpath(candidate, path))
            return true;
    }
    path[0] = '\0';
    return false;
}
