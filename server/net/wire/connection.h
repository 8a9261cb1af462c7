/* One socket of a listener, under its limits. Sending never blocks and never calls back: once a
 * connection is closing, sends to it do nothing, and its owner hears of it later. */
#pragma once

#include "proto/messages.h"
#include "server/net/wire/limits.h"
#include "server/net/wire/outbox.h"
#include "server/net/wire/transport.h"

typedef struct connection {
    uv_tcp_t socket;
    struct listener *home;
    struct connection *previous, *next;
    void *owner; /* for whoever the listener's hooks belong to */

    address peer; /* as the proxy names it, behind one */
    transport reader;
    bucket messages;
    bool reading;  /* what is sent now is written together at the end */
    bool upgraded; /* to WebSocket */
    bool greeted;  /* the owner's to set; it ends the time to say hello */
    bool counted;  /* among those within the limits on connections */
    bool peer_ended;

    outbox waiting;
    uv_write_t write;
    size_t write_size, unwritten_at_sweep;
    uv_shutdown_t shutdown;
    uint64_t opened_ms, heard_ms, progress_ms, closing_ms;

    /* One that is refused waits for its first bytes, which tell how to say so. */
    bool refused, closing, shut_down;
    close_cause cause;
    char reason[PROTO_TEXT_SIZE];
} connection;

void connection_send(connection *link, const message *what);

/* One message in two parts, of which the second may be NULL. That one is not copied. */
void connection_send_parts(connection *link, const void *own, size_t own_size, parcel *shared);

/* Whether the socket has yet to take something that was sent. */
static inline bool connection_is_behind(const connection *link)
{
    return link->waiting.first_is_lent;
}

/* Says `bye` with the reason, or its equal in HTTP, and closes. The first cause is the one kept. */
__attribute__((format(printf, 3, 4))) void connection_close(connection *link, close_cause cause,
                                                            const char *format, ...);

/* The three answers to an HTTP request. The first two close the connection. */
void connection_respond(connection *link, const char *content_type, parcel *body);
void connection_respond_error(connection *link, enum http_status status, const char *text);
void connection_upgrade(connection *link);

/* For the listener. */
void connection_start(connection *link);
void connection_check_deadlines(connection *link);
void connection_abort(connection *link);
