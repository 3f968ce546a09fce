#include "app/commands/bench/measure.h"

#include "app/commands/bench/series.h"
#include "app/platform/context.h"
#include "app/stage/stage.h"
#include "app/support/messages.h"
#include "app/support/system.h"
#include "base/memory.h"

#include <glad/gl.h>

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 10, WARM_UP_FRAMES = 8, FEWEST_FRAMES = 3, MOST_FRAMES = 2000 };

/* Series that take turns are all in memory at once. */
enum { MOST_SERIES_TOGETHER = 32, MOST_SPRITES_TOGETHER = 16 << 20 };

static const double LONGEST_WARM_UP = 2; /* seconds */

typedef struct runner {
    stage stage;
    double *samples; /* `room` for each phase */
    int frames, room;
    double seconds, upload_bytes;
} runner;

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

spread spread_of(double *samples, int count) {
    qsort(samples, (size_t)count, sizeof *samples, ascending);
    return (spread){samples[(count - 1) / 2], samples[((int64_t)count * 99 - 1) / 100],
                    samples[count - 1]};
}

static bool time_frame(const rig *rig, stage *stage, GLuint query, double ms[PHASES],
                       sw_error *error) {
    double start = sw_now();
    stage_step(stage, FIXED_STEP);
    if (query)
        glBeginQuery(GL_TIME_ELAPSED, query);
    bool drawn = stage_draw(stage, rig->options.width, rig->options.height, error);
    if (query)
        glEndQuery(GL_TIME_ELAPSED);
    uint8_t pixel[4];
    if (!rig->options.no_draw && IN_BROWSER) /* where glFinish does not wait */
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    else if (!rig->options.no_draw)
        glFinish();
    ms[PHASE_FRAME] = (sw_now() - start) * 1e3;
    GLuint64 nanoseconds = 0;
    if (query) /* ready, and no stall: the GPU has finished */
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    ms[PHASE_GPU] = (double)nanoseconds * 1e-6;
    ms[PHASE_UPDATE] = stage->stats.update_ms;
    ms[PHASE_SORT] = stage->stats.draw.sort_ms;
    ms[PHASE_UPLOAD] = stage->stats.draw.upload_ms;
    ms[PHASE_SUBMIT] = stage->stats.submit_ms;
    ms[PHASE_CPU] = ms[PHASE_UPDATE] + ms[PHASE_SORT] + ms[PHASE_UPLOAD];
    return drawn;
}

static bool start_runner(const rig *rig, runner *runner, const series *series, int count,
                         sw_error *error) {
    options options = series_options(rig->options, series, count);
    runner->room = options.frames ? options.frames : MOST_FRAMES;
    runner->samples = sw_allocate((size_t)runner->room * PHASES, sizeof(double), error);
    if (!runner->samples || !stage_open(&runner->stage, &options, rig->load_gl, NULL, error))
        return false;
    double ms[PHASES], start = sw_now();
    for (int i = 0; i < WARM_UP_FRAMES && (i < 1 || sw_now() - start < LONGEST_WARM_UP); i++)
        if (!time_frame(rig, &runner->stage, 0, ms, error))
            return false;
    return true;
}

/* Whether the runner has done its share of the first `round` rounds. */
static bool has_done(const rig *rig, const runner *runner, int round) {
    if (runner->frames >= (int64_t)runner->room * round / ROUNDS)
        return true;
    return !rig->options.frames && runner->seconds >= rig->seconds * round / ROUNDS &&
           runner->frames >= FEWEST_FRAMES * round / ROUNDS;
}

static bool take_turn(const rig *rig, runner *runner, int round, GLuint query, sw_error *error) {
    while (!has_done(rig, runner, round)) {
        double ms[PHASES];
        if (!time_frame(rig, &runner->stage, query, ms, error))
            return false;
        for (int phase = 0; phase < PHASES; phase++)
            runner->samples[phase * runner->room + runner->frames] = ms[phase];
        runner->frames++;
        runner->seconds += ms[PHASE_FRAME] / 1e3;
        runner->upload_bytes += (double)runner->stage.stats.draw.upload_bytes;
    }
    return true;
}

static run summarise(runner *runner, const series *series) {
    const stage *stage = &runner->stage;
    const sw_draw_stats *draw = &stage->stats.draw;
    sw_sprites_info store = sw_sprites_describe(stage->scene.sprites);
    size_t bytes = draw->bytes + (stage->baseline ? 0 : store.bytes);
    run run = {.series = series,
               .count = stage->scene.kind->is_table ? store.count : stage->options.count,
               .threads = stage->baseline ? 1 : store.threads,
               .frames = runner->frames,
               .draw_calls = draw->draw_calls,
               .upload_bytes = round(runner->upload_bytes / runner->frames),
               .bytes_per_sprite = (double)bytes / fmax(store.count, 1),
               .ordering = draw->ordering,
               .streaming = draw->streaming};
    for (int phase = 0; phase < PHASES; phase++)
        run.ms[phase] = spread_of(runner->samples + phase * runner->room, runner->frames);
    return run;
}

static void show_progress(int count, int round) {
    if (!stderr_is_terminal())
        return;
    if (round <= ROUNDS)
        fprintf(stderr, "\r%10d sprites [%-*.*s]", count, ROUNDS, round, "##########");
    else
        fprintf(stderr, "\r%40s\r", "");
}

static bool measure_together(const rig *rig, const series *series, int series_count, int count,
                             run *runs, sw_error *error) {
    runner *runners = sw_allocate((size_t)series_count, sizeof *runners, error);
    if (!runners)
        return false;
    GLuint query = 0;
    if (rig->times_gpu)
        glGenQueries(1, &query);
    bool going = true;
    show_progress(count, 0);
    for (int i = 0; going && i < series_count; i++)
        going = start_runner(rig, &runners[i], &series[i], count, error);
    for (int round = 1; going && round <= ROUNDS; round++) {
        for (int i = 0; going && i < series_count; i++)
            going = take_turn(rig, &runners[i], round, query, error);
        show_progress(count, round);
    }
    show_progress(count, ROUNDS + 1);
    going = going && (rig->options.no_draw || context_check(error));
    for (int i = 0; i < series_count; i++) {
        if (going)
            runs[i] = summarise(&runners[i], &series[i]);
        stage_close(&runners[i].stage);
        free(runners[i].samples);
    }
    if (query)
        glDeleteQueries(1, &query);
    free(runners);
    return going;
}

/* How many of the first series to run together. Those of the same work are never parted. */
static int batch_size(const series *series, int series_count, int count) {
    int size = 0;
    for (int end = 1; end <= series_count; end++) {
        if (end < series_count && same_work(&series[end], &series[end - 1]))
            continue;
        if (size && (end > MOST_SERIES_TOGETHER || (int64_t)end * count > MOST_SPRITES_TOGETHER))
            break;
        size = end;
    }
    return size;
}

bool measure(const rig *rig, const series *series, int series_count, int count, run *runs,
             sw_error *error) {
    for (int first = 0, size; first < series_count; first += size) {
        size = batch_size(series + first, series_count - first, count);
        if (!measure_together(rig, series + first, size, count, runs + first, error))
            return false;
    }
    return true;
}
