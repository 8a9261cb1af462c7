#include "server/net/server.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    OWN_DESCRIPTORS = 32, /* for libuv, replays and Agones */
    METRICS_CONNECTIONS = 16,
};

static const int SIGNALS[STOP_SIGNALS] = {SIGINT, SIGTERM, SIGHUP};

static void answer_request(void *context, connection *link, const http_request *request)
{
    server *net = context;
    site_answer(&net->pages, link, request);
}

static void answer_scrape(void *context, connection *link, const http_request *request)
{
    server *net = context;
    if (strcmp(request->fields[HTTP_FIELD_PATH], "/metrics") != 0) {
        connection_respond_error(link, HTTP_STATUS_NOT_FOUND, "not found; see /metrics");
        return;
    }
    parcel *text = parcel_new(&net->parcels);
    metrics_write(net, &text->data);
    connection_respond(link, "text/plain; version=0.0.4; charset=utf-8", text);
    parcel_release(text);
}

static void take_message(void *context, connection *link, byte_span bytes)
{
    if (!link->owner)
        link->owner = session_create(context, link);
    session_receive(link->owner, bytes);
}

static void forget_client(void *context, connection *link)
{
    (void)context;
    session_destroy(link->owner);
}

/* Running out of descriptors is silent, so take all there are, and admit no more than they allow.
 */
static void fit_descriptors(server *net, wire_limits *limits)
{
    struct rlimit allowed;
    if (getrlimit(RLIMIT_NOFILE, &allowed) != 0)
        return;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){allowed.rlim_max, allowed.rlim_max}) == 0)
        allowed.rlim_cur = allowed.rlim_max;
    int reserved = OWN_DESCRIPTORS + (net->options->has_metrics ? 2 * METRICS_CONNECTIONS : 0);
    if (allowed.rlim_cur >= (rlim_t)reserved + (rlim_t)limits->connections + (rlim_t)limits->spare)
        return;
    int room = (int)allowed.rlim_cur - reserved;
    limits->spare = clamp_int(room / 8, 1, limits->spare);
    limits->connections = clamp_int(room - limits->spare, 1, limits->connections);
    log_warning(net->log, "limits", "only %d connections fit in %d descriptors; see ulimit -n",
                limits->connections, (int)allowed.rlim_cur);
}

static bool open_doors(server *net, problem *why)
{
    listener_options game = net->options->listen;
    fit_descriptors(net, &game.limits);
    listener_hooks hooks = {net, answer_request, take_message, forget_client};
    if (!listener_start(&net->door, &net->loop, &game, hooks, why))
        return false;
    listener_options scrapes = {net->options->metrics_at, DEFAULT_WIRE_LIMITS};
    scrapes.limits.connections = scrapes.limits.spare = METRICS_CONNECTIONS;
    return !net->options->has_metrics || listener_start(&net->metrics_door, &net->loop, &scrapes,
                                                        (listener_hooks){net, answer_scrape}, why);
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    server_stop(handle->data, "the server is shutting down");
}

/* They stay caught to the very end, so that a second one cannot cut a replay short. */
static void catch_signals(server *net)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (int i = 0; i < STOP_SIGNALS; i++) {
        struct sigaction before;
        sigaction(SIGNALS[i], NULL, &before);
        uv_signal_init(&net->loop, &net->signals[i]);
        uv_unref((uv_handle_t *)&net->signals[i]);
        net->signals[i].data = net;
        if (SIGNALS[i] != SIGHUP || before.sa_handler != SIG_IGN) /* as under nohup */
            uv_signal_start(&net->signals[i], on_signal, SIGNALS[i]);
    }
}

static void on_standard_input(uv_poll_t *handle, int status, int events)
{
    (void)events;
    char discarded[256];
    ssize_t size = status < 0 ? 0 : read(STDIN_FILENO, discarded, sizeof discarded);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        server_stop(handle->data, "the server's launcher has gone");
}

static bool watch_standard_input(server *net, problem *why)
{
    if (uv_guess_handle(STDIN_FILENO) != UV_NAMED_PIPE ||
        uv_poll_init(&net->loop, &net->standard_input, STDIN_FILENO) != 0)
        return FAIL(why, "--exit-with-stdin needs a pipe as standard input");
    net->standard_input.data = net;
    uv_poll_start(&net->standard_input, UV_READABLE, on_standard_input);
    return true;
}

bool server_open(server *net, const server_options *options, const server_source *source,
                 problem *why)
{
    if (uv_loop_init(&net->loop) != 0)
        abort();
    net->options = options;
    net->source = source;
    net->log = logger_create(options->log_format);
    catch_signals(net);
    site_load(&net->pages, &options->site, &net->parcels);
    return open_doors(net, why) && (!options->exits_with_stdin || watch_standard_input(net, why));
}

void server_announce(server *net)
{
    address at = net->door.options.at;
    net->options->listening(&at);
    if (address_is_any(&at))
        at = address_of_ipv4((const uint8_t[]){127, 0, 0, 1}, at.port);
    log_info(net->log, "viewer", "watch or play at http://%s/%s", address_with_port(&at).text,
             net->pages.has_viewer ? "" : " (once it is built with Node.js)");
    if (net->options->has_metrics)
        log_info(net->log, "metrics", "metrics at http://%s/metrics",
                 address_with_port(&net->metrics_door.options.at).text);
    if (net->options->agones_port)
        net->sidecar = agones_start(&net->loop, net->options->agones_port,
                                    SEAT_KEPT_S * UINT64_C(1000), net->log);
}

void server_run(server *net)
{
    uv_run(&net->loop, UV_RUN_DEFAULT);
}

void server_stop(server *net, const char *reason)
{
    if (net->stopping)
        return;
    net->stopping = true;
    net->source->stop(net);
    listener_stop(&net->door, reason);
    listener_stop(&net->metrics_door, reason);
    agones_stop(net->sidecar);
    net->sidecar = NULL;
    if (net->standard_input.data)
        uv_close((uv_handle_t *)&net->standard_input, NULL);
}

void server_close(server *net)
{
    logger_destroy(net->log);
    for (int i = 0; i < STOP_SIGNALS; i++)
        uv_close((uv_handle_t *)&net->signals[i], NULL);
    uv_run(&net->loop, UV_RUN_DEFAULT);
    uv_loop_close(&net->loop);
    site_free(&net->pages);
    parcel_pool_free(&net->parcels);
    unpacker_free(&net->reader);
    buffer_free(&net->scratch);
}
