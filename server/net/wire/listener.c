#include "server/net/wire/listener.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/memory.h"

enum {
    SWEEP_MS = 200,
    LINGER_MS = 10000,
    FINAL_LINGER_MS = 300,
};

static const char *const CAUSE_LABELS[CLOSE_CAUSES] = {
    [CLOSE_LEFT] = "left",
    [CLOSE_SERVED] = "served",
    [CLOSE_SHUTDOWN] = "shutdown",
    [CLOSE_MALFORMED] = "malformed",
    [CLOSE_FRAME_SIZE] = "frame_size",
    [CLOSE_MESSAGE_RATE] = "message_rate",
    [CLOSE_HELLO_TIMEOUT] = "hello_timeout",
    [CLOSE_IDLE_TIMEOUT] = "idle_timeout",
    [CLOSE_STALL_TIMEOUT] = "stall_timeout",
    [CLOSE_STEP_TIMEOUT] = "step_timeout",
    [CLOSE_QUEUED_BYTES] = "queued_bytes",
    [CLOSE_CONNECTIONS] = "connections",
    [CLOSE_PER_ADDRESS] = "per_address",
    [CLOSE_BUDGET] = "budget",
    [CLOSE_JOIN_RATE] = "join_rate",
    [CLOSE_PASSWORD] = "password",
    [CLOSE_REFUSED] = "refused",
    [CLOSE_REPLACED] = "replaced",
    [CLOSE_KICKED] = "kicked",
    [CLOSE_BANNED] = "banned",
};

const char *close_cause_word(close_cause cause)
{
    return CAUSE_LABELS[cause];
}

static void tell_owner(listener *door, connection *link)
{
    if (link->owner && link->closing) {
        door->hooks.closed(door->hooks.context, link);
        link->owner = NULL;
    }
}

static void sweep(uv_timer_t *timer)
{
    listener *door = timer->data;
    for (connection *link = door->first; link; link = link->next) {
        connection_check_deadlines(link);
        tell_owner(door, link);
    }
}

void listener_sweep_soon(listener *door)
{
    /* Not 0, which from a timer's callback would run again before any I/O. */
    uv_timer_start(&door->sweep, sweep, 1, SWEEP_MS);
}

static void rest_if_empty(listener *door)
{
    if (door->first)
        return;
    uv_timer_stop(&door->sweep);
    if (door->stopping) {
        uv_close((uv_handle_t *)&door->sweep, NULL);
        parcel_pool_free(&door->parcels);
        buffer_free(&door->scratch);
    }
}

void listener_forget(listener *door, connection *link)
{
    tell_owner(door, link);
    *(link->previous ? &link->previous->next : &door->first) = link->next;
    if (link->next)
        link->next->previous = link->previous;
    door->count--;
    door->totals.closed[link->cause]++;
    free(link);
    rest_if_empty(door);
}

void listener_admit(listener *door, connection *link)
{
    const wire_limits *limits = &door->options.limits;
    network subscriber = address_subscriber(&link->peer);
    int all = 0;
    int theirs = 0;
    for (const connection *other = door->first; other; other = other->next) {
        bool counts = other->counted && !other->closing;
        all += counts;
        theirs += counts && network_contains(&subscriber, &other->peer);
    }
    bool crowded = theirs >= limits->per_address && !address_is_loopback(&link->peer);
    link->refused = crowded || all >= limits->connections;
    link->counted = !link->refused;
    if (link->refused) {
        link->cause = crowded ? CLOSE_PER_ADDRESS : CLOSE_CONNECTIONS;
        snprintf(link->reason, sizeof link->reason, "too many connections%s: the limit is %d",
                 crowded ? " from your address" : "",
                 crowded ? limits->per_address : limits->connections);
    }
}

/* Descriptors must not run out, which libuv would meet in silence. The oldest of those that hold no
 * place goes, so that those who are refused or linger cannot keep anyone out. */
static void make_room(listener *door)
{
    connection *oldest = NULL;
    int open = 0;
    for (connection *link = door->first; link; link = link->next) {
        if (uv_is_closing((uv_handle_t *)&link->socket))
            continue;
        open++;
        if (link->closing || !link->counted)
            oldest = link;
    }
    if (oldest && open > door->options.limits.connections + door->options.limits.spare) {
        connection_close(oldest, CLOSE_CONNECTIONS, "too many connections");
        connection_abort(oldest);
    }
}

static bool is_proxy(const listener *door, const address *peer)
{
    for (int i = 0; i < door->options.proxy_count; i++)
        if (network_contains(&door->options.proxies[i], peer))
            return true;
    return false;
}

static void on_connection(uv_stream_t *socket, int status)
{
    listener *door = socket->data;
    if (status < 0)
        return;
    connection *link = memory_new(1, sizeof *link);
    uv_tcp_init(socket->loop, &link->socket);
    link->socket.data = link;
    link->home = door;
    link->next = door->first;
    if (door->first)
        door->first->previous = link;
    else
        listener_sweep_soon(door);
    door->first = link;
    door->count++;
    door->totals.accepted++;

    struct sockaddr_storage peer;
    if (uv_accept(socket, (uv_stream_t *)&link->socket) != 0 ||
        uv_tcp_getpeername(&link->socket, (struct sockaddr *)&peer, &(int){sizeof peer}) != 0) {
        connection_abort(link);
        return;
    }
    link->peer = address_of_socket(&peer);
    transport_init(&link->reader, is_proxy(door, &link->peer));
    if (link->reader.stage != TRANSPORT_PROXY)
        listener_admit(door, link);
    connection_start(link);
    make_room(door);
}

bool listener_start(listener *door, uv_loop_t *loop, const listener_options *options,
                    listener_hooks hooks, problem *why)
{
    door->options = *options;
    door->hooks = hooks;
    door->linger_ms = LINGER_MS;
    uv_timer_init(loop, &door->sweep);
    uv_tcp_init(loop, &door->socket);
    door->socket.data = door->sweep.data = door;

    struct sockaddr_storage at = address_to_socket(&options->at);
    int error = uv_tcp_bind(&door->socket, (struct sockaddr *)&at, 0);
    if (!error) /* An address that is in use shows only here. */
        error = uv_listen((uv_stream_t *)&door->socket, SOMAXCONN, on_connection);
    if (!error)
        error = uv_tcp_getsockname(&door->socket, (struct sockaddr *)&at, &(int){sizeof at});
    if (error)
        return FAIL(why, "cannot listen on %s: %s", address_with_port(&options->at).text,
                    uv_strerror(error));
    door->options.at = address_of_socket(&at);
    return true;
}

void listener_stop(listener *door, const char *reason)
{
    if (!door->socket.data || door->stopping)
        return;
    door->stopping = true;
    door->linger_ms = FINAL_LINGER_MS;
    uv_close((uv_handle_t *)&door->socket, NULL);
    for (connection *link = door->first; link; link = link->next)
        connection_close(link, CLOSE_SHUTDOWN, "%s", reason);
    rest_if_empty(door);
}
