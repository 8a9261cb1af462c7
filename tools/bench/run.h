/* One run of the benchmark program, as main.c and the reports see it. */
#pragma once

#include <jansson.h>

#include "tools/bench/bench.h"

struct bench_run {
    bool quick, json, failed;
    const bench_case *current;
    json_t *results, *figures;
};
