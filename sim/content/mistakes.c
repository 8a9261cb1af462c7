#include "sim/content/mistakes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/text.h"

static int compare_places(file_place a, file_place b)
{
    int files = strcmp(a.file, b.file);
    return files ? files : a.line != b.line ? a.line - b.line : a.column - b.column;
}

void mistake_add(mistake_list *list, file_place at, const char *format, ...)
{
    list->noted++;
    if (list->count > MAX_MISTAKES)
        return;

    mistake found = {.at = at};
    char *text = found.why.text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof found.why.text, format, arguments);
    va_end(arguments);
    text_make_plain(text, sizeof found.why.text, text, strlen(text));

    int slot = 0;
    for (; slot < list->count && compare_places(list->items[slot].at, at) <= 0; slot++)
        if (compare_places(list->items[slot].at, at) == 0 &&
            strcmp(list->items[slot].why.text, text) == 0)
            return;
    if (list->count == MAX_MISTAKES) {
        slot = list->count;
        problem_set(&found.why, "more mistakes follow; only %d are shown", MAX_MISTAKES);
    }
    memmove(&list->items[slot + 1], &list->items[slot],
            (size_t)(list->count - slot) * sizeof found);
    list->items[slot] = found;
    list->count++;
}

problem mistake_hint(const char *word)
{
    problem hint = {""};
    if (word)
        problem_set(&hint, "; did you mean \"%s\"?", word);
    return hint;
}

void mistake_print(const mistake *found, buffer *out)
{
    char file[1024];
    text_make_plain(file, sizeof file, found->at.file, strlen(found->at.file));
    buffer_printf(out, "%s:%d:%d: %s\n", file, found->at.line, found->at.column, found->why.text);
}
