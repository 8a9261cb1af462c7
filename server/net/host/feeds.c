#include <stdio.h>

#include "server/net/host/host.h"
#include "server/view/view.h"

static bool is_delayed(const host *live)
{
    return live->delay.delay_s > 0;
}

/* Feeds are numbered as audiences are: VIEW_EVERYTHING, and then each team. */
static feed *feed_of(host *live, int32_t who)
{
    return who == VIEW_EVERYTHING ? &live->spectators : &live->teams[who];
}

static bool is_watched(host *live, int32_t who)
{
    return feed_of(live, who)->group.first || (who == VIEW_EVERYTHING && is_delayed(live));
}

static void show_first_snapshot(host *live, session *client)
{
    if (!is_seated(client) && is_delayed(live)) {
        snapshot nothing_yet = {.tick_rate = client->scene->defs->rules.tick_rate,
                                .time_left_s = -1};
        audience_show(&client->watcher,
                      live->delay.view.tick_rate ? &live->delay.view : &nothing_yet);
        return;
    }
    snapshot *view = &feed_of(live, client->team)->view;
    view_build(live->game->world, client->team, live->game->names, view);
    audience_show(&client->watcher, view);
}

void feeds_welcome(session *client)
{
    host *live = host_of(client);
    audience *group = &feed_of(live, client->team)->group;
    int32_t seat = client->watcher.seat;
    welcome_message welcome = {
        .tick = match_tick(live->game), .seat = seat, .stepped = live->options->stepped};
    if (is_seated(client)) {
        welcome.unit = live->game->world->state.seats[seat].unit_id;
        snprintf(welcome.token, sizeof welcome.token, "%s", client->hello.token);
    } else {
        welcome.role = CLIENT_SPECTATOR;
        welcome.delay_s = live->delay.delay_s;
        welcome.tick = is_delayed(live) ? live->delay.view.tick : welcome.tick;
    }
    session_welcome(client, group->scene, welcome);
    if (is_seated(client) || !live->options->locks_out_spectators) {
        audience_add(group, &client->watcher);
        show_first_snapshot(live, client);
    }
}

static void start_spectators(host *live, const setting *scene)
{
    audience *group = &live->spectators.group;
    audience_set_scene(group, scene, NULL);
    for (session *client = live->net.first; client; client = client->next)
        if (client->watcher.group == group &&
            (is_delayed(live) || client->hello.role == CLIENT_SPECTATOR))
            feeds_welcome(client);
}

void feeds_start(host *live)
{
    const setting *scene = &live->scenes[live->scene];
    for (int32_t who = VIEW_EVERYTHING; who < MAX_TEAMS; who++) {
        feed *each = feed_of(live, who);
        each->group.parcels = &live->net.parcels;
        each->group.counts = &live->net.counts;
        snapshot_events_clear(&each->view.events);
        if (who != VIEW_EVERYTHING)
            audience_set_scene(&each->group, scene, live->game);
    }
    if (is_delayed(live))
        delay_start(&live->delay, scene);
    if (!is_delayed(live) || live->is_first_match)
        start_spectators(live, scene);
}

void feeds_restart(host *live)
{
    for (int32_t who = VIEW_EVERYTHING; who < MAX_TEAMS; who++) {
        audience_restart(&feed_of(live, who)->group);
        snapshot_events_clear(&feed_of(live, who)->view.events);
    }
}

void feeds_gather(host *live)
{
    for (int32_t who = VIEW_EVERYTHING; who < MAX_TEAMS; who++)
        if (is_watched(live, who))
            view_gather(live->game->world, who, &feed_of(live, who)->view.events);
}

void feeds_publish(host *live)
{
    for (int32_t who = VIEW_EVERYTHING; who < MAX_TEAMS; who++) {
        feed *each = feed_of(live, who);
        if (is_watched(live, who)) {
            view_build(live->game->world, who, live->game->names, &each->view);
            if (who == VIEW_EVERYTHING && is_delayed(live))
                delay_snapshot(&live->delay, &each->view);
            else
                audience_publish(&each->group, &each->view);
        }
        snapshot_events_clear(&each->view.events);
    }
}

void feeds_pass_time(host *live)
{
    delay_line *line = &live->delay;
    line->now_s += live->game->defs->tick_s;
    for (delayed_kind kind; (kind = delay_take(line)) != DELAYED_NOTHING;) {
        if (kind == DELAYED_START)
            start_spectators(live, line->scene);
        else if (kind == DELAYED_SNAPSHOT)
            audience_publish(&live->spectators.group, &line->view);
        else
            audience_send(&live->spectators.group, &line->said);
    }
}

void feeds_announce(host *live, const message *what)
{
    for (int32_t team = 0; team < MAX_TEAMS; team++)
        audience_send(&live->teams[team].group, what);
    if (is_delayed(live) && !live->net.stopping)
        delay_message(&live->delay, what);
    else
        audience_send(&live->spectators.group, what);
}

void feeds_free(host *live)
{
    for (int32_t who = VIEW_EVERYTHING; who < MAX_TEAMS; who++) {
        audience_free(&feed_of(live, who)->group);
        snapshot_free(&feed_of(live, who)->view);
    }
    delay_free(&live->delay);
}
