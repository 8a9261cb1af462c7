/* Runs the benchmark cases that were asked for. */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "tools/bench/run.h"
#include "tools/cli/command.h"
#include "tools/cli/output.h"

#define CASE(name) extern const bench_case name##_BENCH;
#include "cases.inc"
#undef CASE

#define CASE(name) &name##_BENCH,
static const bench_case *const CASES[] = {
#include "cases.inc"
};

static void print_help(FILE *out)
{
    fputs("Measure Glacis beside its peers, in CPU time on one core.\n\n"
          "Usage: glacis-bench [--quick] [--json] [CASE...]\n\n"
          "  --quick  Spend about two seconds on each case\n"
          "  --json   Print one JSON document\n\nCases:\n",
          out);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        fprintf(out, "  %-14s %s\n", CASES[i]->name, CASES[i]->summary);
    fputs("\nExample:\n  glacis-bench --quick armor_ray terrain_ray\n", out);
}

/* With no names, every case is chosen. */
static bool choose_cases(char **names, int count, bool chosen[COUNT_OF(CASES)])
{
    for (int i = 0; i < COUNT_OF(CASES); i++)
        chosen[i] = count == 0;
    for (char **name = names; name < names + count; name++) {
        int i = 0;
        while (i < COUNT_OF(CASES) && strcmp(CASES[i]->name, *name) != 0)
            i++;
        if (i == COUNT_OF(CASES)) {
            fprintf(stderr, "glacis-bench: unknown case \"%s\"; see 'glacis-bench --help'\n",
                    *name);
            return false;
        }
        chosen[i] = true;
    }
    return true;
}

static int run_cases(bench_run *run, const bool chosen[COUNT_OF(CASES)])
{
    run->results = json_array();
    run->figures = json_array();
    for (int i = 0; i < COUNT_OF(CASES); i++)
        if (chosen[i]) {
            run->current = CASES[i];
            CASES[i]->run(run);
            fflush(stdout);
        }
    json_t *document = json_pack("{so so}", "results", run->results, "figures", run->figures);
    if (run->json)
        output_json(document);
    else
        json_decref(document);
    return run->failed ? EXIT_FAILED : EXIT_OK;
}

int main(int argc, char **argv)
{
    static const struct option OPTIONS[] = {{"quick", no_argument, NULL, 'q'},
                                            {"json", no_argument, NULL, 'j'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    bench_run run = {0};
    for (int option; (option = getopt_long(argc, argv, "h", OPTIONS, NULL)) != -1;) {
        if (option == 'h' || option == '?') {
            print_help(option == 'h' ? stdout : stderr);
            return option == 'h' ? EXIT_OK : EXIT_USAGE;
        }
        run.quick |= option == 'q';
        run.json |= option == 'j';
    }
    bool chosen[COUNT_OF(CASES)];
    return choose_cases(argv + optind, argc - optind, chosen) ? run_cases(&run, chosen)
                                                              : EXIT_USAGE;
}
