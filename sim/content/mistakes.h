/* The mistakes found in a scenario's files: each once, in the order in which they are written. */
#pragma once

#include "support/buffer.h"
#include "support/problem.h"

/* Past this many, one last entry says that there are more. */
enum { MAX_MISTAKES = 200 };

/* Lines and columns count from 1. */
typedef struct file_place {
    const char *file;
    int line, column;
} file_place;

typedef struct mistake {
    file_place at;
    problem why;
} mistake;

/* A zeroed list is an empty one. */
typedef struct mistake_list {
    mistake items[MAX_MISTAKES + 1];
    int count;
    int noted; /* with repeats, so it tells whether a stretch of work met any */
} mistake_list;

__attribute__((format(printf, 3, 4))) void mistake_add(mistake_list *list, file_place at,
                                                       const char *format, ...);

/* mistake_add() as an expression that is false. */
#define MISTAKE(list, at, ...) (mistake_add(list, at, __VA_ARGS__), false)

/* `; did you mean "word"?`, or nothing for NULL. */
problem mistake_hint(const char *word);

/* Appends a line: "file:line:column: text". */
void mistake_print(const mistake *found, buffer *out);
