#include "server/net/audience.h"

#include "server/view/view.h"

/* One that steps has not fallen behind, and is owed all that a long step can bring. */
enum { MAX_AWAITED_EVENTS = 1 << 16 };

static void restart_member(member *watcher)
{
    watcher->in_step = false;
    watcher->lacks_from = watcher->group->published;
    snapshot_events_clear(&watcher->missed);
}

static void close_channels(audience *group)
{
    for (int i = 0; i < AUDIENCE_CHANNELS; i++) {
        if (group->channels[i].stream)
            stream_destroy(group->channels[i].stream);
        group->channels[i] = (channel){0};
    }
}

void audience_restart(audience *group)
{
    close_channels(group); /* What a delta stream sends depends a little on what it sent before. */
    for (member *watcher = group->first; watcher; watcher = watcher->next)
        restart_member(watcher);
}

void audience_set_scene(audience *group, const setting *scene, const match *game)
{
    audience_restart(group);
    group->scene = scene;
    group->game = game;
}

void audience_free(audience *group)
{
    close_channels(group);
    buffer_free(&group->head);
}

void audience_add(audience *group, member *watcher)
{
    audience_remove(watcher);
    watcher->group = group;
    restart_member(watcher);
    watcher->next = group->first;
    group->first = watcher;
}

void audience_remove(member *watcher)
{
    if (!watcher->group)
        return;
    member **place = &watcher->group->first;
    while (*place != watcher)
        place = &(*place)->next;
    *place = watcher->next;
    watcher->group = NULL;
}

/* Encodes straight into a parcel: the next body, or a full one if `events` are given. */
static void encode(audience *group, channel *into, const snapshot *view,
                   const snapshot_events *events)
{
    into->shared = parcel_new(group->parcels);
    into->body.bytes = into->shared->data;
    if (events)
        stream_full(into->stream, view, events, &into->body);
    else
        stream_next(into->stream, view, &into->body);
    into->shared->data = into->body.bytes;
}

static void deliver(member *watcher, const channel *from)
{
    audience *group = watcher->group;
    snapshot_you you = SNAPSHOT_NOBODY;
    int64_t ack = 0;
    if (watcher->seat != NO_INDEX) {
        view_you(group->game->world, watcher->seat, &you);
        ack = group->game->seats[watcher->seat].ack;
    }
    buffer *head = &group->head;
    buffer_clear(head);
    stream_head(from->stream, &from->body, &watcher->told, ack, &you, head);
    if (watcher->steps) /* Its answers can pile up, so they count as its own bytes. */
        buffer_append(head, from->body.bytes.bytes, from->body.bytes.size);
    connection_send_parts(watcher->link, head->bytes, head->size,
                          watcher->steps ? NULL : from->shared);
    watcher->answer_due = false;
    watcher->lacks_from = group->published;
    group->counts->snapshots++;
}

static void keep_events(member *watcher, const snapshot *view)
{
    snapshot_events_append(&watcher->missed, &view->events,
                           watcher->steps ? MAX_AWAITED_EVENTS : SNAPSHOT_MAX_MISSED_EVENTS);
}

static bool takes_snapshot(const member *watcher)
{
    return watcher->steps ? watcher->answer_due : !connection_is_behind(watcher->link);
}

static channel *channel_of(const member *watcher)
{
    return &watcher->group->channels[2 * watcher->encoding + watcher->traces];
}

static bool lacks_the_same(const member *a, const member *b)
{
    return a->lacks_from == b->lacks_from && a->in_step == b->in_step && a->steps == b->steps &&
           channel_of(a) == channel_of(b);
}

/* Members fall behind together, as when a match starts or the network stumbles, and one full body
 * then serves them all. */
static void bring_into_step(member *first, const snapshot *view)
{
    bool missed_some = first->missed.list.count > 0;
    if (missed_some)
        keep_events(first, view);
    channel full = {channel_of(first)->stream};
    encode(first->group, &full, view, missed_some ? &first->missed : &view->events);
    const member lacking = *first;
    for (member *watcher = first; watcher; watcher = watcher->next) {
        if (lacks_the_same(watcher, &lacking) && takes_snapshot(watcher)) {
            deliver(watcher, &full);
            snapshot_events_clear(&watcher->missed);
            watcher->in_step = true;
        }
    }
    parcel_release(full.shared);
}

static void publish_to(member *watcher, const snapshot *view)
{
    if (!takes_snapshot(watcher)) {
        keep_events(watcher, view);
        watcher->in_step = false;
        watcher->group->counts->skipped_snapshots += !watcher->steps;
    } else if (watcher->in_step) {
        deliver(watcher, channel_of(watcher));
    } else {
        bring_into_step(watcher, view);
    }
}

static snapshot_stream *stream_for(const member *watcher)
{
    return stream_create(watcher->encoding, watcher->traces, watcher->group->scene->names);
}

void audience_publish(audience *group, const snapshot *view)
{
    group->published++;
    for (member *watcher = group->first; watcher; watcher = watcher->next) {
        channel *common = channel_of(watcher);
        if (!common->stream)
            common->stream = stream_for(watcher);
        if (!common->shared)
            encode(group, common, view, NULL);
        if (watcher->lacks_from < group->published)
            publish_to(watcher, view);
    }
    for (int i = 0; i < AUDIENCE_CHANNELS; i++) {
        parcel_release(group->channels[i].shared);
        group->channels[i].shared = NULL;
    }
}

void audience_show(member *watcher, const snapshot *view)
{
    snapshot quiet = *view;
    quiet.events = (snapshot_events){0};
    channel own = {stream_for(watcher)};
    encode(watcher->group, &own, &quiet, NULL);
    watcher->in_step = false;
    deliver(watcher, &own);
    parcel_release(own.shared);
    stream_destroy(own.stream);
}

void audience_send(const audience *group, const message *what)
{
    for (const member *watcher = group->first; watcher; watcher = watcher->next)
        connection_send(watcher->link, what);
}
