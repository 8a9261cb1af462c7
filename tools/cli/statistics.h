/* Rates estimated from a sample of matches, each with its 95% confidence interval. */
#pragma once

#include <stdint.h>

#define CONFIDENCE 0.95

typedef struct estimate {
    double value, low, high;
} estimate;

/* Wilson's score interval, which holds up for few trials and for rates near 0 or 1. */
estimate estimate_rate(int32_t successes, int32_t trials);

/* The change in a rate between paired trials, from the pairs that disagree (Agresti and Min, 2005).
 */
estimate estimate_change(int32_t gained, int32_t lost, int32_t pairs);
