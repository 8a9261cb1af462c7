#include "server/net/host/host.h"

#include <stdlib.h>

static const handler HANDLERS[] = {
    {MESSAGE_INPUT, FOR_PLAYERS, seating_input},
    {MESSAGE_STEP, FOR_PLAYERS | FOR_SPECTATORS, lockstep_request},
    {MESSAGE_RESET, FOR_PLAYERS | FOR_SPECTATORS, lockstep_request},
    {MESSAGE_RESTORE, FOR_PLAYERS | FOR_SPECTATORS, lockstep_request},
    {MESSAGE_SAVE, FOR_PLAYERS | FOR_SPECTATORS, lockstep_save},
    {MESSAGE_QUERY, FOR_PLAYERS | FOR_SPECTATORS, seating_query},
    {MESSAGE_CHOOSE, FOR_PLAYERS, seating_choose, COST_CHOICE},
    {MESSAGE_ADMIN, FOR_ADMINS, admin_handle},
    {0},
};

static bool admit(session *client, error_message *error)
{
    host *live = host_of(client);
    client_role role = client->hello.role;
    if (role == CLIENT_ADMIN) {
        session_welcome(client, &live->scenes[live->scene],
                        (welcome_message){.tick = match_tick(live->game),
                                          .seat = NO_INDEX,
                                          .role = role,
                                          .stepped = live->options->stepped});
        return true;
    }
    if (role == CLIENT_SPECTATOR && live->options->locks_out_spectators)
        return REFUSE(error, ERROR_NOT_ALLOWED, "this server takes no spectators");
    if (role == CLIENT_PLAYER && !seating_admit(client, error))
        return false;

    feeds_welcome(client);
    log_client(client, "join", "%s joined %s from %s", client->hello.name,
               is_seated(client) ? live->game->defs->teams[client->team].name : "the spectators",
               address_with_port(&client->link->peer).text);
    client->extra = memory_new(1, sizeof(step_request));
    pacing_update(live);
    return true;
}

static void part(session *client)
{
    host *live = host_of(client);
    free(client->extra);
    if (live->net.stopping || client->hello.role == CLIENT_ADMIN)
        return;
    seating_vacate(client, false);
    live->emptied_ms = uv_now(&live->net.loop);
    pacing_update(live);
}

static void stop(server *net)
{
    host *live = (host *)net;
    pacer_close(&live->clock, NULL);
    uv_close((uv_handle_t *)&live->step_timer, NULL);
    if (live->game) {
        rotation_end(live);
        archive_finish(&live->files, live->game);
    }
    archive_stop(&live->files);
}

static const server_source LIVE_SOURCE = {HANDLERS, admit, part, stop};

static bool start(host *live, problem *why)
{
    const host_options *options = live->options;
    for (int i = 0; i < options->scenario_count; i++)
        live->scenes[i] = setting_of(options->scenarios[i], &live->net.parcels);
    rotation_start(live, 0);
    if (!archive_begin(&live->files, live->game, why))
        return false;
    server_announce(&live->net);
    pacing_update(live);
    return true;
}

static void host_free(host *live)
{
    lockstep_clear(live);
    feeds_free(live);
    archive_free(&live->files);
    match *game = live->game ? live->game : live->options->resumed;
    if (game)
        match_destroy(game);
    for (int i = 0; i < live->options->scenario_count; i++)
        setting_free(&live->scenes[i]);
    server_close(&live->net);
    free(live->slots);
    free(live);
}

bool host_serve(const host_options *options, problem *why)
{
    host *live = memory_new(1, sizeof *live);
    live->options = options;
    live->time_scale = 1;
    live->delay.delay_s = options->spectator_delay_s;
    live->slots = memory_new((size_t)options->save_slots, sizeof(match_slot *));

    bool opened = server_open(&live->net, &options->net, &LIVE_SOURCE, why);
    pacer_init(&live->clock, &live->net.loop, pacing_beat, live);
    uv_timer_init(&live->net.loop, &live->step_timer);
    live->step_timer.data = live;
    archive_init(&live->files, &live->net, options);
    bool started = opened && start(live, why);
    if (!started)
        server_stop(&live->net, "the server could not start");
    server_run(&live->net);

    bool lost_some = live->files.lost_some;
    host_free(live);
    return started && (!lost_some || FAIL(why, "some of what was to be recorded was lost"));
}
