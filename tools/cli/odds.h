/* How often each thing happens to the target of a stage, over many shots. */
#pragma once

#include "tools/cli/stage.h"

typedef enum odds_kind {
    /* Each shot is one of these. */
    ODDS_MISSED,
    ODDS_PENETRATED,
    ODDS_PASSED,
    ODDS_RICOCHET,
    ODDS_STOPPED,
    ODDS_EXPLODED,

    /* And any of these. */
    ODDS_IMMOBILIZED,
    ODDS_DISARMED,
    ODDS_IGNITED,
    ODDS_BLOWN_UP,
    ODDS_KILLED,
    ODDS_KINDS,
} odds_kind;

typedef struct odds {
    int64_t shots;
    int64_t counts[ODDS_KINDS];
    int64_t conditions[MAX_COMPONENTS][CONDITION_DESTROYED + 1];

    /* Of the shot under way. */
    odds_kind outcome;
    bool ignited;
} odds;

/* Call after each tick of a shot, and then once when it is over. */
void odds_watch(odds *tally, const stage *set);
void odds_count(odds *tally, const stage *set);

void odds_print(const odds *tally, const stage *set);
void odds_add_json(const odds *tally, const stage *set, json_t *document);
