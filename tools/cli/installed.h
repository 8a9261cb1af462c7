/* Finds the files that come with the program: beside it in a build, or in ../share/glacis. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* The real path of a file or folder among those. If there is none, false and an empty path. */
bool find_installed(const char *name, char path[PATH_MAX]);
