/* Who is behind a round, and so behind all that it causes. */
#pragma once

#include "sim/state/table.h"

typedef struct shot_source {
    int32_t shot;       /* counts from 1; 0 where no round was involved */
    int32_t ammo;       /* or NO_INDEX */
    int32_t unit_id;    /* or NO_ID, as for a script */
    int32_t seat, team; /* or NO_INDEX */
} shot_source;

#define NO_SOURCE ((shot_source){.ammo = NO_INDEX, .seat = NO_INDEX, .team = NO_INDEX})

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` names a member, and is no expression. */
#define STATE_SOURCE(row, member)                                                     \
    STATE_COUNTER(row, member.shot), STATE_INDEX(row, member.ammo, MAX_DEFINITIONS),  \
        STATE_COUNTER(row, member.unit_id), STATE_INDEX(row, member.seat, MAX_SEATS), \
        STATE_INDEX(row, member.team, MAX_TEAMS)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool source_is_valid(shot_source source, const content *defs)
{
    return source.ammo < defs->ammo_count && source.seat < defs->seat_count &&
           source.team < defs->team_count;
}
