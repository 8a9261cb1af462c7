#include "support/problem.h"

#include <stdarg.h>
#include <stdio.h>

void problem_set(problem *why, const char *format, ...)
{
    if (!why)
        return;
    problem next; /* The old text may be one of the arguments. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    *why = next;
}
