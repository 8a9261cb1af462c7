/* The stock bots of a match: when each decides, what it is shown, and what it remembers. */
#pragma once

#include "server/match/match.h"

typedef struct crew crew;

crew *crew_create(const content *defs);
void crew_destroy(crew *bots);

/* Starts the memory of a seat afresh, for whichever bot holds it next. */
void crew_enlist(match *game, int32_t seat);

/* Those whose turn it is decide, and their inputs wait for the tick like anyone's. */
void crew_think(match *game);

/* Only what the bots remember. */
void crew_copy(crew *to, const crew *from);
void crew_pack(const match *game, buffer *out);

/* For the seats that bots hold. A memory that does not pass its checks starts afresh. */
void crew_unpack(match *game, const msgpack_object *packed);
