/* Finds the command that was asked for, and runs it. */
#include <errno.h>
#include <string.h>

#include "support/text.h"
#include "tools/cli/help.h"

/* The Makefile lists the files of commands/, each of which defines the command it is named for. */
#define COMMAND(name) extern const command name##_COMMAND;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &name##_COMMAND,
const command *const COMMANDS[] = {
#include "commands.inc"
    NULL,
};

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

/* Whether the word is the first of a two-word name, as "replay" is. */
static bool is_group(const char *word)
{
    size_t length = strlen(word);
    for (const command *const *which = COMMANDS; *which; which++)
        if (strncmp((*which)->name, word, length) == 0 && (*which)->name[length] == ' ')
            return true;
    return false;
}

static int run_command(const char *name, int count, char **words)
{
    near_miss guess = {.word = name};
    for (const command *const *which = COMMANDS; *which; which++) {
        near_miss_offer(&guess, (*which)->name);
        if (strcmp((*which)->name, name) != 0)
            continue;
        arguments args;
        if (!arguments_parse(&args, *which, count, words))
            return EXIT_USAGE;
        if (!args.wants_help)
            return (*which)->run(&args);
        help_command(stdout, *which);
        return EXIT_OK;
    }
    if (guess.best)
        failure("unknown command \"%s\"; did you mean \"%s\"?", name, guess.best);
    else
        failure("unknown command \"%s\"; see 'glacis --help'", name);
    return EXIT_USAGE;
}

static int dispatch(int count, char **words)
{
    if (count > 0 && strcmp(words[0], "--version") == 0) {
        puts("glacis " GLACIS_VERSION);
        return EXIT_OK;
    }
    int own = count > 0 && is_group(words[0]); /* The word that is the command's own. */
    if (count == own || is_help(words[own])) {
        help_overview(count == own ? stderr : stdout, own ? words[0] : "");
        return count == own ? EXIT_USAGE : EXIT_OK;
    }
    char name[64];
    snprintf(name, sizeof name, "%s%s%s", own ? words[0] : "", own ? " " : "", words[own]);
    return run_command(name, count - own - 1, words + own + 1);
}

int main(int argc, char **argv)
{
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return failure("cannot write to standard output: %s", strerror(errno));
    return status;
}
