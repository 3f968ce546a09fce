#include "app/export/bench_results.h"

#include <string.h>

const char *const phase_names[PHASES] = {"frame", "cpu",    "gpu",   "update",
                                         "sort",  "upload", "submit"};
const char *const phase_keys[PHASES] = {"frame_ms", "cpu_ms",    "gpu_ms",   "update_ms",
                                        "sort_ms",  "upload_ms", "submit_ms"};

bool was_timed(const results *results, phase phase) {
    return phase != PHASE_GPU || results->timed_gpu;
}

bool cpu_limits(const run *run) {
    return run->ms[PHASE_CPU].p50 > run->ms[PHASE_FRAME].p50 / 2;
}

bool same_work(const series *first, const series *second) {
    return first->workload == second->workload && !strcmp(first->effect, second->effect);
}

static bool several_effects(const options *options) {
    return options->effect && strchr(options->effect, ',');
}

void describe_work(const results *results, char *text, size_t size) {
    const options *options = &results->options;
    char workload[32] = "", sprites[64] = "", effect[128] = "";
    if (options->scene == &swarm_scene && options->workloads.count == 1)
        snprintf(workload, sizeof workload, ", %s", workload_names[options->workload]);
    if (options->scene == &swarm_scene)
        snprintf(sprites, sizeof sprites, ", %g px sprites", options->sprite_size);
    if (options->effect && !several_effects(options))
        snprintf(effect, sizeof effect, ", effect %s", options->effect);
    if (options->over)
        snprintf(effect + strlen(effect), sizeof effect - strlen(effect), ", over %s",
                 options->over);
    bool ordered = (options->sort || options->scene->order == SW_ORDER_Y) &&
                   options->ordering != SW_ORDERING_NONE;
    snprintf(text, size, "%s%s, %dx%d%s%s%s, %s%s", options->scene->name, workload, options->width,
             options->height, sprites, effect, options->alpha < 1 ? ", translucent" : "",
             ordered ? "y order" : "unordered", options->no_draw ? ", not drawn" : "");
}

void describe_series(const results *results, const series *series, char *text, size_t size) {
    const options *options = &results->options;
    char workload[32] = "", effect[128] = "", threads[32] = "";
    if (options->workloads.count > 1)
        snprintf(workload, sizeof workload, ", %s", workload_names[series->workload]);
    if (several_effects(options))
        snprintf(effect, sizeof effect, ", %s", series->effect);
    if (options->thread_counts.count > 1 && !method_is_baseline(series->method))
        snprintf(threads, sizeof threads, ", %d thread%s", series->threads,
                 series->threads == 1 ? "" : "s");
    snprintf(text, size, "%s%s%s%s", method_names[series->method], workload, effect, threads);
}
