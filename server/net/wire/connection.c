#include "server/net/wire/connection.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/net/wire/listener.h"
#include "support/text.h"

enum {
    /* Left alone, the kernel hides megabytes of a stalled reader. It doubles this figure. */
    SEND_BUFFER_BYTES = 64 << 10,
    WRITE_PIECES = 16,
    REFUSED_WAIT_MS = 500,
};

static uv_stream_t *stream_of(connection *link)
{
    return (uv_stream_t *)&link->socket;
}

static uint64_t now_ms(const connection *link)
{
    return uv_now(link->socket.loop);
}

static bool is_gone(const connection *link)
{
    return uv_is_closing((const uv_handle_t *)&link->socket);
}

/* Closing */

static void on_closed(uv_handle_t *socket)
{
    connection *link = socket->data;
    transport_free(&link->reader);
    outbox_free(&link->waiting);
    listener_forget(link->home, link);
}

void connection_abort(connection *link)
{
    link->closing = true;
    if (!is_gone(link))
        uv_close((uv_handle_t *)&link->socket, on_closed);
}

/* Closing at once, with input unread, would reset the connection and lose the last words. So this
 * side ends, and the socket is read to its end or until the deadline. */
static void end_output(connection *link)
{
    if (link->peer_ended ||
        (!link->shut_down && uv_shutdown(&link->shutdown, stream_of(link), NULL)))
        connection_abort(link);
    link->shut_down = true;
}

/* Writing */

static void flush(connection *link);

static void count_written(connection *link, size_t size)
{
    outbox_consume(&link->waiting, size);
    link->home->totals.sent_bytes += size;
}

static void on_written(uv_write_t *request, int status)
{
    connection *link = request->handle->data;
    link->waiting.first_is_lent = false;
    if (status < 0) {
        connection_abort(link);
        return;
    }
    count_written(link, link->write_size);
    flush(link);
}

/* libuv is given one piece at a time to wait with, so that the queue and its limit stay here. */
static void wait_for_room(connection *link, uv_buf_t piece)
{
    link->write_size = piece.len;
    link->progress_ms = now_ms(link);
    link->waiting.first_is_lent =
        uv_write(&link->write, stream_of(link), &piece, 1, on_written) == 0;
    link->unwritten_at_sweep = uv_stream_get_write_queue_size(stream_of(link));
    if (!link->waiting.first_is_lent)
        connection_abort(link);
}

static void flush(connection *link)
{
    while (!is_gone(link) && !connection_is_behind(link)) {
        uv_buf_t pieces[WRITE_PIECES];
        unsigned count = outbox_peek(&link->waiting, pieces, WRITE_PIECES);
        if (count == 0) {
            if (link->closing)
                end_output(link);
            return;
        }
        int written = uv_try_write(stream_of(link), pieces, count);
        if (written == UV_EAGAIN)
            wait_for_room(link, pieces[0]);
        else if (written < 0)
            connection_abort(link);
        else
            count_written(link, (size_t)written);
    }
}

static void queue_bytes(connection *link, const void *bytes, size_t size)
{
    outbox_copy(&link->waiting, &link->home->parcels, bytes, size);
}

static void queue_message(connection *link, enum wslay_opcode opcode, byte_span own, parcel *shared)
{
    uint8_t header[WEBSOCKET_MAX_HEADER];
    size_t size = own.size + (shared ? shared->data.size : 0);
    frame_put_header(header, size);
    queue_bytes(link, header,
                link->upgraded ? websocket_header(header, opcode, size) : FRAME_HEADER_BYTES);
    queue_bytes(link, own.bytes, own.size);
    if (shared)
        outbox_share(&link->waiting, shared);
}

static void send_within_limit(connection *link, enum wslay_opcode opcode, byte_span own,
                              parcel *shared)
{
    size_t limit = link->home->options.limits.queued_bytes;
    if (link->waiting.own_bytes > limit)
        connection_close(link, CLOSE_QUEUED_BYTES, "too slow: over %zu bytes wait to be read",
                         limit);
    if (link->closing)
        return;
    queue_message(link, opcode, own, shared);
    if (!link->reading || link->waiting.own_bytes > SEND_BUFFER_BYTES)
        flush(link);
}

static byte_span packed(connection *link, const message *what)
{
    buffer *scratch = &link->home->scratch;
    buffer_clear(scratch);
    message_pack(what, scratch);
    return (byte_span){scratch->bytes, scratch->size};
}

void connection_send(connection *link, const message *what)
{
    if (!link->closing)
        send_within_limit(link, WSLAY_BINARY_FRAME, packed(link, what), NULL);
}

void connection_send_parts(connection *link, const void *own, size_t own_size, parcel *shared)
{
    send_within_limit(link, WSLAY_BINARY_FRAME, (byte_span){own, own_size}, shared);
}

/* Last words */

static void start_closing(connection *link)
{
    link->closing = true;
    link->closing_ms = now_ms(link);
    /* Room for them behind what a stalled reader has left, for the kernel to deliver later. */
    uv_send_buffer_size((uv_handle_t *)&link->socket, &(int){4 * SEND_BUFFER_BYTES});
    listener_sweep_soon(link->home);
    flush(link);
}

/* Returns whether a body follows. */
static bool queue_head(connection *link, enum http_status status, const char *type, size_t size)
{
    buffer *scratch = &link->home->scratch;
    buffer_clear(scratch);
    http_write_head(scratch, status, type, size);
    queue_bytes(link, scratch->bytes, scratch->size);
    return link->reader.request.parser.method != HTTP_HEAD;
}

static void queue_refusal(connection *link, enum http_status status, const char *text)
{
    if (queue_head(link, status, "text/plain; charset=utf-8", strlen(text) + 1)) {
        queue_bytes(link, text, strlen(text));
        queue_bytes(link, "\n", 1);
    }
}

static enum http_status status_for(close_cause cause)
{
    switch (cause) {
    case CLOSE_MALFORMED:
        return HTTP_STATUS_BAD_REQUEST;
    case CLOSE_FRAME_SIZE:
        return HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE;
    case CLOSE_HELLO_TIMEOUT:
        return HTTP_STATUS_REQUEST_TIMEOUT;
    default:
        return HTTP_STATUS_SERVICE_UNAVAILABLE;
    }
}

static uint16_t websocket_code_for(close_cause cause)
{
    switch (cause) {
    case CLOSE_LEFT:
        return WSLAY_CODE_NORMAL_CLOSURE;
    case CLOSE_SHUTDOWN:
        return WSLAY_CODE_GOING_AWAY;
    case CLOSE_MALFORMED:
        return WSLAY_CODE_PROTOCOL_ERROR;
    case CLOSE_FRAME_SIZE:
        return WSLAY_CODE_MESSAGE_TOO_BIG;
    default:
        return WSLAY_CODE_POLICY_VIOLATION;
    }
}

static bool speaks_http(const connection *link)
{
    return !link->upgraded && (link->reader.stage >= TRANSPORT_HTTP || !link->home->hooks.message);
}

static void queue_goodbye(connection *link)
{
    if (link->cause != CLOSE_LEFT) {
        message bye = {MESSAGE_BYE};
        snprintf(bye.bye.reason, sizeof bye.bye.reason, "%s", link->reason);
        queue_message(link, WSLAY_BINARY_FRAME, packed(link, &bye), NULL);
    }
    uint16_t code = htons(websocket_code_for(link->cause));
    if (link->upgraded)
        queue_message(link, WSLAY_CONNECTION_CLOSE, (byte_span){(uint8_t *)&code, sizeof code},
                      NULL);
}

void connection_close(connection *link, close_cause cause, const char *format, ...)
{
    if (link->closing)
        return;
    if (!link->refused) {
        va_list values;
        char text[2 * sizeof link->reason];
        va_start(values, format);
        vsnprintf(text, sizeof text, format, values);
        va_end(values);
        text_make_plain(link->reason, sizeof link->reason, text, strlen(text));
        link->cause = cause;
    }
    if (!speaks_http(link))
        queue_goodbye(link);
    else if (link->cause != CLOSE_LEFT)
        queue_refusal(link, status_for(link->cause), link->reason);
    start_closing(link);
}

void connection_respond(connection *link, const char *content_type, parcel *body)
{
    if (queue_head(link, HTTP_STATUS_OK, content_type, body->data.size))
        outbox_share(&link->waiting, body);
    link->cause = CLOSE_SERVED;
    start_closing(link);
}

void connection_respond_error(connection *link, enum http_status status, const char *text)
{
    queue_refusal(link, status, text);
    link->cause = CLOSE_SERVED;
    start_closing(link);
}

void connection_upgrade(connection *link)
{
    buffer *scratch = &link->home->scratch;
    buffer_clear(scratch);
    enum http_status status = websocket_accept(&link->reader.request, scratch);
    link->upgraded = status == HTTP_STATUS_SWITCHING_PROTOCOLS;
    if (link->upgraded)
        queue_bytes(link, scratch->bytes, scratch->size);
    else
        connection_respond_error(link, status, "expected a WebSocket handshake of version 13");
}

/* Reading */

static void close_for_fault(connection *link, arrival found)
{
    bool oversized = found.kind == ARRIVAL_OVERSIZED;
    bool http = speaks_http(link);
    message error = {MESSAGE_ERROR};
    if (oversized)
        error_set(&error.error, ERROR_TOO_LARGE, "too large: a %s may have at most %d bytes",
                  http ? "request" : "message", http ? HTTP_MAX_HEAD : FRAME_MAX_CLIENT_BYTES);
    else
        error_set(&error.error, ERROR_MALFORMED, "%s", found.fault);
    if (!http)
        connection_send(link, &error);
    connection_close(link, oversized ? CLOSE_FRAME_SIZE : CLOSE_MALFORMED, "%s",
                     error.error.message);
}

static void take_traffic(connection *link, arrival found)
{
    listener *door = link->home;
    rate limit = door->options.limits.messages;
    size_t cost = 1 + found.payload.size / 1024;
    link->heard_ms = now_ms(link);
    door->totals.messages++;
    if (!bucket_spend(&link->messages, limit, (double)cost, link->heard_ms))
        connection_close(link, CLOSE_MESSAGE_RATE,
                         "too many messages: the rate limit is %g a second", limit.per_s);
    else if (found.kind == ARRIVAL_PING)
        send_within_limit(link, WSLAY_PONG, found.payload, NULL);
    else if (found.kind == ARRIVAL_MESSAGE)
        door->hooks.message(door->hooks.context, link, found.payload);
}

static void take_arrival(connection *link, arrival found)
{
    listener *door = link->home;
    if (found.kind == ARRIVAL_PROXY) {
        if (link->reader.proxy.names_client)
            link->peer = link->reader.proxy.client;
        listener_admit(door, link);
    } else if (link->refused || found.kind == ARRIVAL_CLOSE) {
        connection_close(link, CLOSE_LEFT, "closed by the client");
    } else if (found.kind == ARRIVAL_FRAMES) {
        if (!door->hooks.message)
            connection_close(link, CLOSE_MALFORMED, "expected an HTTP request");
    } else if (found.kind == ARRIVAL_REQUEST) {
        door->hooks.request(door->hooks.context, link, &link->reader.request);
    } else if (found.kind >= ARRIVAL_OVERSIZED) {
        close_for_fault(link, found);
    } else {
        take_traffic(link, found);
    }
}

static void lend_input(uv_handle_t *socket, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    listener *door = ((connection *)socket->data)->home;
    *room = (uv_buf_t){door->input, sizeof door->input};
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *room)
{
    connection *link = socket->data;
    if (size < 0) {
        link->peer_ended = true;
        if (size != UV_EOF)
            connection_abort(link);
        connection_close(link, CLOSE_LEFT, "closed by the client");
        flush(link);
        return;
    }
    link->home->totals.received_bytes += (size_t)size;
    byte_span input = {(const uint8_t *)room->base, (size_t)size};
    link->reading = true;
    while (!link->closing) {
        arrival found = transport_read(&link->reader, &input);
        if (found.kind == ARRIVAL_NOTHING)
            break;
        take_arrival(link, found);
    }
    link->reading = false;
    flush(link);
}

void connection_start(connection *link)
{
    link->opened_ms = link->heard_ms = now_ms(link);
    uv_tcp_nodelay(&link->socket, 1);
    uv_send_buffer_size((uv_handle_t *)&link->socket, &(int){SEND_BUFFER_BYTES});
    if (uv_read_start(stream_of(link), lend_input, on_read) != 0)
        connection_abort(link);
}

/* Deadlines */

static bool is_past(const connection *link, uint64_t since_ms, double limit_s)
{
    return limit_s > 0 && (double)(now_ms(link) - since_ms) > limit_s * 1000;
}

void connection_check_deadlines(connection *link)
{
    const wire_limits *limits = &link->home->options.limits;
    size_t unwritten = uv_stream_get_write_queue_size(stream_of(link));
    if (!connection_is_behind(link) || unwritten < link->unwritten_at_sweep)
        link->progress_ms = now_ms(link);
    link->unwritten_at_sweep = unwritten;

    if (link->closing) {
        /* A large response may take longer, for as long as it is being read. */
        bool reads_on = link->cause == CLOSE_SERVED && connection_is_behind(link) &&
                        !link->home->stopping && !is_past(link, link->progress_ms, limits->stall_s);
        if (!reads_on && now_ms(link) - link->closing_ms > link->home->linger_ms)
            connection_abort(link);
    } else if (link->refused) {
        if (now_ms(link) - link->opened_ms > REFUSED_WAIT_MS)
            connection_close(link, link->cause, "refused");
    } else if (!link->greeted && is_past(link, link->opened_ms, limits->hello_s)) {
        connection_close(link, CLOSE_HELLO_TIMEOUT, "no hello within %g s", limits->hello_s);
    } else if (is_past(link, link->heard_ms, limits->idle_s)) {
        connection_close(link, CLOSE_IDLE_TIMEOUT, "idle: no message for %g s", limits->idle_s);
    } else if (is_past(link, link->progress_ms, limits->stall_s)) {
        connection_close(link, CLOSE_STALL_TIMEOUT, "too slow: nothing was read for %g s",
                         limits->stall_s);
    }
}
