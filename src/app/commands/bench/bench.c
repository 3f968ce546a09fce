/* `bench`: sweeps the counts, and searches for the most sprites that hold the target rate. */
#include "app/commands/bench/earlier.h"
#include "app/commands/bench/machine.h"
#include "app/commands/bench/measure.h"
#include "app/commands/bench/series.h"
#include "app/commands/commands.h"
#include "app/export/bench_results.h"
#include "app/platform/context.h"
#include "app/platform/target.h"
#include "app/stage/inputs.h"
#include "app/support/messages.h"
#include "app/support/system.h"
#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROBES = 12 };

/* A page does not answer while it runs. */
static const double SWEEP_SECONDS = IN_BROWSER ? 1 : 2, PROBE_SECONDS = 1.2, TOO_SLOW_MS = 300;

/* Ratios of counts: where the search may stop, and how far one probe may go up from the last. */
static const double CLOSE_ENOUGH = 1.05, LEAST_GROWTH = 1.2, MOST_GROWTH = 30;

static bool prints_table(const results *results) {
    return !results->options.json && !results->options.csv;
}

/* Takes in the next run of every series. */
static void accept_runs(results *results, const cJSON *earlier) {
    int first = results->run_count;
    results->run_count += results->series_count;
    for (int i = first; earlier && i < results->run_count; i++)
        earlier_match(earlier, &results->runs[i]);
    if (prints_table(results))
        print_table_rows(results, first, results->series_count);
}

static void explain_stop(const results *results, const run *slow, int next_count) {
    char name[256], text[512];
    describe_series(results, slow->series, name, sizeof name);
    snprintf(text, sizeof text,
             "The sweep stops at %d sprites, where a frame (%s) takes %.0f ms, over its limit of "
             "%.0f ms. To go on, give --count %d.",
             slow->count, name, slow->ms[PHASE_FRAME].p50, TOO_SLOW_MS, next_count);
    if (prints_table(results))
        print_remark(results, text);
    else
        say("%s", text);
}

/* The default sweep stops short of counts whose frames would take many seconds each. */
static bool sweep(results *results, const rig *rig, const cJSON *earlier, sw_error *error) {
    static const int_list usual = {{1000, 10000, 100000, 1000000}, 4};
    const int_list *counts = rig->options.counts.count ? &rig->options.counts : &usual;
    for (int i = 0; i < counts->count; i++) {
        run *runs = results->runs + results->run_count;
        if (!measure(rig, results->series, results->series_count, counts->items[i], runs, error))
            return false;
        accept_runs(results, earlier);
        bool may_stop = counts == &usual && i + 1 < counts->count;
        for (int n = 0; may_stop && n < results->series_count; n++)
            if (runs[n].ms[PHASE_FRAME].p50 > TOO_SLOW_MS) {
                explain_stop(results, &runs[n], counts->items[i + 1]);
                return true;
            }
    }
    return true;
}

/* Takes time to be proportional to count until the answer is bracketed, and then bisects. */
static bool find_ceiling(rig rig, const series *series, ceiling *ceiling, sw_error *error) {
    rig.seconds = PROBE_SECONDS;
    double budget = 1000 / rig.options.target_hz;
    int holds = 0, fails = SW_MAX_SPRITES + 1, count = 10000;
    for (int probe = 0; probe < MOST_PROBES && count > holds && count < fails; probe++) {
        run run;
        if (!measure(&rig, series, 1, count, &run, error))
            return false;
        bool held = run.ms[PHASE_FRAME].p99 <= budget;
        *(held ? &holds : &fails) = count;
        if (held || !holds)
            *ceiling = (struct ceiling){holds, run};
        if (fails <= holds * CLOSE_ENOUGH)
            break;
        double proportion = budget / fmax(run.ms[PHASE_FRAME].p50, 1e-6);
        if (holds && fails <= SW_MAX_SPRITES)
            count = (int)sqrt((double)holds * fails);
        else if (held)
            count = (int)fmin(count * fmin(fmax(proportion, LEAST_GROWTH), MOST_GROWTH),
                              SW_MAX_SPRITES);
        else if (probe + 2 == MOST_PROBES) /* nothing has held: the last probe is one sprite */
            count = 1;
        else
            count = (int)fmax(count * fmin(proportion, 1) / 2, 1);
    }
    return true;
}

static bool gather(results *results, sw_gl_loader load_gl, const cJSON *earlier, sw_error *error) {
    const options *options = &results->options;
    results->runs = sw_allocate((size_t)results->series_count * LONGEST_LIST, sizeof(run), error);
    results->ceilings = sw_allocate((size_t)results->series_count, sizeof(ceiling), error);
    if (!results->runs || !results->ceilings ||
        !machine_describe(&results->machine, options, load_gl, error))
        return false;
    results->timed_gpu = !options->no_draw && !results->machine.software && !IN_BROWSER;
    rig rig = {*options, load_gl, results->timed_gpu, SWEEP_SECONDS};
    if (prints_table(results))
        print_table_head(results);
    bool sweeps = options->counts.count || !options->find_max;
    bool searches = !options->counts.count || options->find_max;
    if (sweeps && !sweep(results, &rig, earlier, error))
        return false;
    for (int i = 0; searches && i < results->series_count; i++) {
        ceiling *ceiling = &results->ceilings[results->ceiling_count++];
        if (!find_ceiling(rig, &results->series[i], ceiling, error))
            return false;
        if (!sweeps)
            results->runs[i] = ceiling->run;
    }
    if (!sweeps)
        accept_runs(results, earlier);
    return true;
}

static bool report(const results *results, sw_error *error) {
    const options *options = &results->options;
    if (options->json && !print_json(results, error))
        return false;
    if (options->csv)
        print_csv(results);
    for (int i = 0; prints_table(results) && i < results->ceiling_count; i++) {
        printf("%s", i ? "" : "\n");
        print_ceiling(results, &results->ceilings[i]);
    }
    bool matched = false;
    for (int i = 0; i < results->run_count; i++)
        matched |= results->runs[i].has_earlier;
    if (options->compare && !matched)
        say("warning: %s has no run with the count, workload, effect, method and threads of any "
            "here",
            options->compare);
    return !options->plot || save_plot(results, options->plot, error);
}

/* A map's count is that of all its sprites. */
static bool fill_in_count(options *options, stage *stage, sw_error *error) {
    options->scene = stage->options.scene;
    if (options->scene->add)
        return true;
    if (options->counts.count || options->find_max)
        return sw_fail(
            error, SW_ERROR_ARGUMENT,
            "the %s scene has its own number of sprites: --count and --find-max do not apply",
            options->scene->name);
    options->counts = (int_list){{1}, 1};
    if (options->scene != &map_scene)
        return true;
    if (!stage_start(stage, false, error) || !sw_map_update(stage->scene.map, NULL, 0, error))
        return false;
    options->counts.items[0] = SW_MAX(sw_sprites_describe(stage->scene.sprites).count, 1);
    return true;
}

static bool check_plot(const options *options, const stage *stage, sw_error *error) {
    const char *path = options->plot;
    if (strchr(sw_path_name(path), '.') && !sw_path_ends_with(path, ".svg") &&
        !sw_path_ends_with(path, ".png"))
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "--plot %.1000s: the name must end in .svg or .png", path);
    if (options->compare && sw_same_file(path, options->compare))
        return sw_fail(error, SW_ERROR_FILE,
                       "%s: cannot write: that would replace the input %s; write to another name",
                       path, options->compare);
    return stage_check_output(stage, path, error);
}

/* Reads the sheet and shaders with no GL, so that a mistake shows before any wait. */
static bool rehearse(results *results, sw_error *error) {
    options options = series_options(results->options, results->series, 0);
    options.no_draw = true;
    stage stage;
    bool sound = stage_load(&stage, &options, NULL, NULL, error) &&
                 (!options.plot || check_plot(&options, &stage, error)) &&
                 fill_in_count(&results->options, &stage, error);
    options.scene = results->options.scene;
    for (int i = 0, effect; sound && i < results->series_count; i++) {
        options = series_options(options, &results->series[i], 0);
        sound = stage_find_effect(&options, stage.renderer, &effect, error) &&
                stage_check_method(&options, stage.renderer, error);
    }
    stage_close(&stage);
    return sound;
}

bool run_bench(const options *given, sw_error *error) {
    results results = {.options = *given};
    const options *options = &results.options;
    if (!options->width) {
        results.options.width = 1920;
        results.options.height = 1080;
    }
    cJSON *earlier = NULL;
    context context = {.window = NULL};
    target target = {.framebuffer = 0};
    bool ready = series_list(&results, error) && rehearse(&results, error) &&
                 (!options->compare || (earlier = earlier_read(&results, error))) &&
                 (options->no_draw ||
                  (context_open_hidden(&context, true, error) &&
                   target_create(&target, options->width, options->height, false, error)));
    bool done =
        ready && gather(&results, context.load_gl, earlier, error) && report(&results, error);
    target_destroy(&target);
    context_close(&context);
    cJSON_Delete(earlier);
    free(results.ceilings);
    free(results.runs);
    free(results.series);
    free(results.effect_names);
    return done;
}
