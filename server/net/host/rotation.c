#include <inttypes.h>
#include <stdio.h>

#include "proto/plain.h"
#include "server/match/feed.h"
#include "server/net/host/host.h"
#include "server/view/view.h"

uint64_t rotation_next_seed(host *live)
{
    uint64_t seed = (uint64_t)(live->options->seed + live->seeds_drawn++);
    if (live->options->seed < 0 && uv_random(NULL, NULL, &seed, sizeof seed, 0, NULL) != 0)
        abort();
    return seed % SIM_SEED_LIMIT;
}

void rotation_start(host *live, int scene)
{
    const host_options *options = live->options;
    live->is_first_match = !live->game;
    if (live->game) {
        rotation_end(live);
        archive_finish(&live->files, live->game);
        lockstep_clear(live);
    }
    match *before = live->game;
    live->scene = scene;
    live->game =
        !before && options->resumed
            ? options->resumed
            : match_create(live->scenes[scene].defs, rotation_next_seed(live), options->has_bots);
    if (before)
        match_destroy(before);
    else
        live->ticks_played = match_tick(live->game);
    live->phase = PHASE_WAITING;
    feeds_start(live);
    seating_renew(live);
}

static void log_kill_feed(host *live)
{
    const event_log *events = &live->game->world->events;
    char line[FEED_LINE_SIZE];
    for (int32_t i = 0; i < events->count; i++)
        if (feed_line(live->game, &events->events[i], line))
            log_info(live->net.log, events->events[i].type == SIM_EVENT_KILL ? "kill" : "capture",
                     "%s", line);
}

static bool is_out_of_ticks(const host *live)
{
    return live->options->ticks >= 0 && live->ticks_played >= live->options->ticks;
}

bool rotation_tick(host *live)
{
    archive_before_tick(&live->files, live->game);
    match_step(live->game);
    live->ticks_played++;
    feeds_pass_time(live);
    feeds_gather(live);
    if (!live->options->stepped)
        log_kill_feed(live);
    bool ends = live->phase != PHASE_ENDED && match_is_over(live->game);
    return !ends && !is_out_of_ticks(live) && match_tick(live->game) < MAX_TICK;
}

bool rotation_stop_if_done(host *live)
{
    if (is_out_of_ticks(live))
        server_stop(&live->net, "the server has played its ticks");
    return live->net.stopping;
}

static void log_end(host *live)
{
    const match *game = live->game;
    buffer *scores = &live->net.scratch;
    buffer_clear(scores);
    buffer_printf(scores, "%s", "");
    for (int32_t team = 0; team < game->defs->team_count; team++)
        buffer_printf(scores, "%s %d, ", game->defs->teams[team].name,
                      game->world->state.teams[team].score);
    const char *winner = match_winner(game);
    log_info(live->net.log, "end", "%s ends at tick %d: %s%s (%sseed %" PRIu64 ")",
             game->defs->name, match_tick(game), winner ? winner : "",
             winner                ? " wins"
             : match_is_over(game) ? "a draw"
                                   : "unfinished",
             (const char *)scores->bytes, world_seed(game->world));
}

void rotation_end(host *live)
{
    if (live->phase == PHASE_ENDED)
        return;
    const match *game = live->game;
    bool was_played = live->phase == PHASE_PLAYING;
    live->phase = PHASE_ENDED;
    live->net.counts.matches += was_played;
    if (was_played && !live->options->stepped)
        log_end(live);

    snapshot view = {0};
    buffer scores = {0};
    view_scores(game->world, game->names, &view);
    plain_pack_scores(&(plain_writer){&scores, &view, &live->scenes[live->scene].names});
    message end = {MESSAGE_END, .end = {.scores.packed = &scores,
                                        .hash = sim_hash(game->world),
                                        .seed = (int64_t)world_seed(game->world),
                                        .tick = match_tick(game)}};
    const char *winner = match_winner(game);
    snprintf(end.end.winner, sizeof end.end.winner, "%s", winner ? winner : "");
    feeds_announce(live, &end);
    buffer_free(&scores);
    snapshot_free(&view);
}
