#include "server/match/recorder.h"

#include <stdlib.h>

#include "proto/stream.h"
#include "server/match/recording.h"
#include "server/match/result.h"
#include "server/match/sink.h"
#include "sim/content/packed.h"
#include "support/pack.h"

/* Leaves half a second to reach the disk, so that a crash loses under five. */
static const double CHUNK_S = 4.5;

/* Twice as many would take recording past a tenth of the CPU time of a match. */
static const double SNAPSHOT_S = 0.1;

/* Packed values, for an array whose length is not known yet. */
typedef struct value_list {
    buffer bytes;
    size_t count;
} value_list;

struct recorder {
    match *game; /* NULL once stopped */
    sink *out;
    buffer path;
    int32_t chunk_ticks, snapshot_ticks;

    /* The chunk so far. */
    int32_t first_tick;
    buffer body, hashes, scratch;
    value_list acts, snapshots;
    act_track track;

    snapshot view;
    snapshot_stream *stream;
    snapshot_body encoded;
};

static void pack_list(const value_list *list, buffer *out)
{
    pack_array(out, list->count);
    buffer_append(out, list->bytes.bytes, list->bytes.size);
}

static void clear_list(value_list *list)
{
    buffer_clear(&list->bytes);
    list->count = 0;
}

static void write_header(recorder *tape)
{
    buffer *out = &tape->body;
    const content *defs = tape->game->defs;
    pack_map(out, 7);
    pack_string(out, "format");
    pack_int(out, REPLAY_FORMAT);
    pack_string(out, "behavior");
    pack_int(out, SIM_BEHAVIOR_VERSION);
    pack_string(out, "scenario");
    pack_string(out, defs->name);
    pack_string(out, "tick_rate");
    pack_int(out, defs->rules.tick_rate);
    pack_string(out, "seed");
    pack_int(out, (int64_t)world_seed(tape->game->world));
    pack_string(out, "start_tick");
    pack_int(out, match_tick(tape->game));
    pack_string(out, "snapshot_ticks");
    pack_int(out, tape->snapshot_ticks);
    sink_put(tape->out, (block_head){.kind = BLOCK_HEADER}, out);

    /* It is most of a short file, so a cut is likely to fall in it: the header should survive. */
    content_pack(defs, out);
    sink_put(tape->out, (block_head){.kind = BLOCK_CONTENT}, out);
}

static void take_snapshot(recorder *tape)
{
    snapshot *view = &tape->view;
    view_build(tape->game->world, VIEW_EVERYTHING, tape->game->names, view);
    stream_next(tape->stream, view, &tape->encoded);
    if (tape->snapshots.count++ == 0)
        stream_full(tape->stream, view, &view->events, &tape->encoded);
    stream_pack_body(&tape->encoded, &tape->snapshots.bytes);
    snapshot_events_clear(&view->events);
}

static void begin_chunk(recorder *tape)
{
    tape->first_tick = match_tick(tape->game);
    buffer_clear(&tape->hashes);
    clear_list(&tape->acts);
    clear_list(&tape->snapshots);
    act_track_start(&tape->track, tape->first_tick, tape->game->defs->seat_count);

    pack_map(&tape->body, 5);
    pack_string(&tape->body, "keyframe");
    keyframe_pack(tape->game, &tape->scratch, &tape->body);
}

static void end_chunk(recorder *tape)
{
    int32_t tick = match_tick(tape->game);
    if (tape->view.tick != tick)
        take_snapshot(tape);

    buffer *out = &tape->body;
    pack_string(out, "inputs");
    pack_list(&tape->acts, out);
    pack_string(out, "hashes");
    pack_bytes(out, tape->hashes.bytes, tape->hashes.size);
    pack_string(out, "snapshots");
    pack_list(&tape->snapshots, out);
    pack_string(out, "result");
    result_pack(tape->game, out);
    sink_put(tape->out, (block_head){BLOCK_CHUNK, tape->first_tick, tick}, out);
}

recorder *recorder_start(match *game, record_target *target, problem *why)
{
    buffer path = {0};
    int file = record_file_create(target, game->defs->name, &path, why);
    if (file < 0) {
        buffer_free(&path);
        return NULL;
    }
    recorder *tape = memory_new(1, sizeof *tape);
    tape->game = game;
    tape->path = path;
    tape->out = sink_open(file, recorder_path(tape), target->background);
    tape->chunk_ticks = clamp_int(content_ticks(game->defs, CHUNK_S), 1, CHUNK_MAX_TICKS);
    tape->snapshot_ticks = clamp_int(content_ticks(game->defs, SNAPSHOT_S), 1, tape->chunk_ticks);
    tape->stream = stream_create(ENCODING_DELTA, true, view_catalog(game->defs));
    game->recorder = tape;

    write_header(tape);
    /* The opening has a chunk to itself, so that even a crash at once leaves a file to resume. */
    begin_chunk(tape);
    take_snapshot(tape);
    end_chunk(tape);
    begin_chunk(tape);
    return tape;
}

const char *recorder_path(const recorder *tape)
{
    return (const char *)tape->path.bytes;
}

void recorder_note_act(recorder *tape, const match_act *act)
{
    act_pack(&tape->track, match_tick(tape->game), act, &tape->acts.bytes);
    tape->acts.count++;
}

void recorder_note_step(recorder *tape)
{
    const sim_world *world = tape->game->world;
    uint64_t hash = sim_hash(world);
    buffer_append(&tape->hashes, &hash, sizeof hash);
    view_gather(world, VIEW_EVERYTHING, &tape->view.events);
    if (world_tick(world) % tape->snapshot_ticks == 0)
        take_snapshot(tape);
    if (world_tick(world) - tape->first_tick >= tape->chunk_ticks)
        recorder_flush(tape);
}

void recorder_flush(recorder *tape)
{
    if (tape->acts.count == 0 && tape->hashes.size == 0)
        return;
    end_chunk(tape);
    begin_chunk(tape);
}

bool recorder_trouble(recorder *tape, problem *why)
{
    return sink_trouble(tape->out, why);
}

void recorder_stop(recorder *tape)
{
    if (!tape->game)
        return;
    /* The last chunk is a keyframe alone: all that came before has one to be checked against. */
    recorder_flush(tape);
    end_chunk(tape);
    tape->game->recorder = NULL;
    tape->game = NULL;
}

bool recorder_close(recorder *tape, problem *why)
{
    recorder_stop(tape);
    bool whole = sink_close(tape->out, why);
    buffer *buffers[] = {&tape->path,         &tape->body,       &tape->hashes,
                         &tape->scratch,      &tape->acts.bytes, &tape->snapshots.bytes,
                         &tape->encoded.bytes};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    act_track_free(&tape->track);
    snapshot_free(&tape->view);
    stream_destroy(tape->stream);
    free(tape);
    return whole;
}
