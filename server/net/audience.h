/* Clients who are shown the same snapshots. Each is encoded once for each encoding in use, and sent
 * by reference. A member that cannot take one skips it, and later gets a full one with the events
 * that it missed. */
#pragma once

#include "proto/stream.h"
#include "server/match/match.h"
#include "server/net/metrics.h"
#include "server/net/setting.h"
#include "server/net/wire/connection.h"

typedef struct member {
    connection *link;
    proto_encoding encoding;
    bool traces;
    int32_t seat; /* or NO_INDEX */

    /* One that steps the match is sent a snapshot only as an answer, and then however slow it is.
     */
    bool steps, answer_due;

    struct audience *group; /* or NULL */
    struct member *next;
    bool in_step;        /* it has had every body of its channel since a full one */
    uint64_t lacks_from; /* its audience's count of snapshots when it last had every event */
    stream_client told;
    snapshot_events missed;
} member;

typedef struct channel {
    snapshot_stream *stream;
    snapshot_body body;
    parcel *shared; /* holds the body's bytes while they are being sent */
} channel;

enum { AUDIENCE_CHANNELS = 4 }; /* each encoding, with and without traces */

/* Set `parcels` and `counts`, and give it a scene before anything is sent. */
typedef struct audience {
    parcel_pool *parcels;
    metrics *counts;
    const setting *scene;
    const match *game; /* which has its members' own parts; NULL where none has a seat */
    member *first;
    uint64_t published;
    channel channels[AUDIENCE_CHANNELS];
    buffer head;
} audience;

void audience_set_scene(audience *group, const setting *scene, const match *game);
void audience_free(audience *group);

/* A member is in one audience at most. */
void audience_add(audience *group, member *watcher);
void audience_remove(member *watcher);

/* After a jump in time: each member's next snapshot is full, and what it missed is forgotten. */
void audience_restart(audience *group);

void audience_publish(audience *group, const snapshot *view);

/* Sends one member a snapshot without events, at once and apart from the others'. */
void audience_show(member *watcher, const snapshot *view);

void audience_send(const audience *group, const message *what);
