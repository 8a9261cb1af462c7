/* The kill feed: what a person who follows a match wants to hear of its events. */
#pragma once

#include "server/match/match.h"

enum { FEED_LINE_SIZE = 384 };

/* Describes a kill or a capture in one line of plain text, such as "red-3 (tank) destroyed blue-1
 * (car) with shot-75 at 412 m". False for any other event. Call it right after the step. */
bool feed_line(const match *game, const sim_event *event, char line[FEED_LINE_SIZE]);
