#include "server/net/host/archive.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHECK_MS = 1000, CHECKS_PER_FLUSH = 4, RESULTS_BYTES = 2 << 20 };

/* The slow end of one recording. */
typedef struct closing {
    uv_work_t work;
    archive *files;
    recorder *tape;
    json_t *result; /* or NULL */
    bool overwrite;
    char path[PATH_MAX];
    bool kept;
    problem why;
} closing;

static bool write_result(closing *job)
{
    struct stat replay_file;
    if (!job->result || stat(job->path, &replay_file) != 0 || !S_ISREG(replay_file.st_mode))
        return true;
    const char *dot = strrchr(job->path, '.');
    size_t stem =
        dot && strcmp(dot, REPLAY_EXTENSION) == 0 ? (size_t)(dot - job->path) : strlen(job->path);
    char path[sizeof job->path + sizeof ".json"];
    snprintf(path, sizeof path, "%.*s.json", (int)stem, job->path);
    FILE *file = fopen(path, job->overwrite ? "we" : "wxe");
    bool written = file &&
                   json_dumpf(job->result, file, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
                   fputc('\n', file) != EOF;
    if (file && fclose(file) != 0)
        written = false;
    return written || FAIL(&job->why, "cannot write %s: %s", path, strerror(errno));
}

static void close_recording(uv_work_t *work)
{
    closing *job = work->data;
    job->kept = recorder_close(job->tape, &job->why) && write_result(job);
}

static void report_recording(uv_work_t *work, int status)
{
    (void)status;
    closing *job = work->data;
    if (job->kept)
        log_info(job->files->net->log, "replay", "recorded %s", job->path);
    else
        log_error(job->files->net->log, "replay", "%s", job->why.text);
    job->files->lost_some |= !job->kept;
    json_decref(job->result);
    free(job);
}

static void end_recording(archive *files, json_t *result)
{
    closing *job = memory_new(1, sizeof *job);
    *job =
        (closing){{.data = job}, files, files->tape, json_incref(result), files->target.overwrite};
    snprintf(job->path, sizeof job->path, "%s", recorder_path(files->tape));
    recorder_stop(files->tape);
    files->tape = NULL;
    if (files->target.background) {
        uv_queue_work(&files->net->loop, &job->work, close_recording, report_recording);
    } else {
        close_recording(&job->work);
        report_recording(&job->work, 0);
    }
}

/* Most stepped clients reset before their first step, which should not use up the file's name. */
static void discard_recording(archive *files)
{
    struct stat file;
    const char *path = recorder_path(files->tape);
    if (lstat(path, &file) == 0 && S_ISREG(file.st_mode))
        unlink(path);
    recorder_close(files->tape, NULL);
    files->tape = NULL;
    files->target.started--;
}

static void print_result(archive *files, const json_t *result)
{
    char *line = json_dumps(result, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!line)
        return;
    size_t length = strlen(line);
    line[length] = '\n';
    spool_write(files->results, line, length + 1);
    free(line);
}

void archive_finish(archive *files, const match *game)
{
    json_t *result = NULL;
    if (files->played && (files->tape || files->results))
        result = files->options->describe_result(game);
    if (result && files->tape)
        json_object_set_new(result, "replay", json_string(recorder_path(files->tape)));
    if (result && files->results)
        print_result(files, result);

    if (files->tape && (files->played || files->net->stopping))
        end_recording(files, result);
    else if (files->tape)
        discard_recording(files);
    json_decref(result);
    files->played = false;
    files->wants_tape = files->target.path != NULL;
}

/* Chunks end by match time. Where that lags the clock, a crash must still lose only seconds. */
static void check_recording(uv_timer_t *timer)
{
    archive *files = timer->data;
    problem why;
    if (!files->tape)
        return;
    if (recorder_trouble(files->tape, &why))
        log_error(files->net->log, "replay", "%s; the match goes on", why.text);
    double played_s = (match_tick(files->game) - files->tick_at_check) * files->game->defs->tick_s;
    files->tick_at_check = match_tick(files->game);
    if (++files->checks >= CHECKS_PER_FLUSH && played_s * 1000 < 0.9 * CHECK_MS) {
        recorder_flush(files->tape);
        files->checks = 0;
    }
}

bool archive_begin(archive *files, match *game, problem *why)
{
    files->wants_tape = false;
    if (!files->target.path)
        return true;
    files->game = game;
    files->checks = 0;
    files->tick_at_check = match_tick(game);
    files->tape = recorder_start(game, &files->target, why);
    uv_timer_start(&files->timer, check_recording, CHECK_MS, CHECK_MS);
    return files->tape != NULL;
}

void archive_before_tick(archive *files, match *game)
{
    problem why;
    files->played = true;
    if (files->wants_tape && !archive_begin(files, game, &why)) {
        log_error(files->net->log, "replay", "%s; the match goes on unrecorded", why.text);
        files->lost_some = true;
    }
}

void archive_init(archive *files, server *net, const host_options *options)
{
    *files = (archive){net, options, options->record};
    files->target.background = !options->stepped;
    if (!options->stepped && !isatty(STDOUT_FILENO))
        files->results = spool_create(STDOUT_FILENO, RESULTS_BYTES);
    uv_timer_init(&net->loop, &files->timer);
    files->timer.data = files;
}

void archive_stop(archive *files)
{
    uv_close((uv_handle_t *)&files->timer, NULL);
}

void archive_free(archive *files)
{
    if (files->results)
        spool_destroy(files->results);
}
