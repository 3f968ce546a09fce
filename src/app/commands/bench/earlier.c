#include "app/commands/bench/earlier.h"

#include "app/support/messages.h"
#include "base/encoding.h"
#include "base/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 16 << 20 };

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_in(const cJSON *object, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : otherwise;
}

/* NaN unless it is there, and could be a count or a time. */
static double amount_in(const cJSON *object, const char *key) {
    const cJSON *value = member(object, key);
    return cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble < 1e12
               ? value->valuedouble
               : NAN;
}

static spread spread_in(const cJSON *run, phase phase) {
    const cJSON *ms = member(run, phase_keys[phase]);
    return (spread){amount_in(ms, "p50"), amount_in(ms, "p99"), amount_in(ms, "max")};
}

/* The first key that a run needs and this one lacks, or NULL. */
static const char *lack_in(const cJSON *run) {
    if (!text_in(run, "method", NULL))
        return "method";
    if (isnan(amount_in(run, "count")))
        return "count";
    if (isnan(amount_in(run, "threads")))
        return "threads";
    for (int phase = PHASE_FRAME; phase <= PHASE_CPU; phase++) {
        spread ms = spread_in(run, phase);
        if (isnan(ms.p50 + ms.p99 + ms.max))
            return phase_keys[phase];
    }
    return NULL;
}

static bool refuse(const char *path, const char *cause, sw_error *error) {
    return sw_fail(error, SW_ERROR_FORMAT, "%s: %s; --compare takes what bench --json printed",
                   path, cause);
}

static bool check(const cJSON *json, const char *path, sw_error *error) {
    const cJSON *runs = member(json, "runs");
    double format = amount_in(json, "format");
    if (!json)
        return refuse(path, "this is not JSON, or not all of it", error);
    if (format > FORMAT_VERSION && runs)
        return sw_fail(error, SW_ERROR_FORMAT,
                       "%s: this is format %g, from a later spriteswarm; this one reads format %d",
                       path, format, FORMAT_VERSION);
    if (format != FORMAT_VERSION || !runs || !cJSON_IsArray(runs))
        return refuse(path, "this is not a benchmark's result", error);
    int number = 1;
    for (const cJSON *run = runs->child; run; run = run->next, number++)
        if (lack_in(run)) {
            char cause[64];
            snprintf(cause, sizeof cause, "run %d has no valid \"%s\"", number, lack_in(run));
            return refuse(path, cause, error);
        }
    return true;
}

static cJSON *parse_file(const char *path, sw_error *error) {
    size_t size;
    uint8_t *bytes = sw_read_file(path, LARGEST_FILE, &size, error);
    if (!bytes)
        return NULL;
    sw_text decoded = {0};
    sw_text_decode(&decoded, bytes, size); /* PowerShell's > writes UTF-16 */
    free(bytes);
    char *text = sw_text_finish(&decoded, error);
    cJSON *json = text ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    bool valid = text && check(json, path, error);
    free(text);
    if (!valid)
        cJSON_Delete(json);
    return valid ? json : NULL;
}

static void warn_of_settings(const cJSON *earlier, const options *options) {
    cJSON *now = settings_json(options);
    for (const cJSON *setting = now ? now->child : NULL; setting; setting = setting->next) {
        const cJSON *then = member(member(earlier, "workload"), setting->string);
        if (!then || !strcmp(setting->string, "effect") || cJSON_Compare(then, setting, true))
            continue;
        char *old_value = cJSON_PrintUnformatted(then), *value = cJSON_PrintUnformatted(setting);
        if (old_value && value)
            say("warning: %s was measured with %s %.200s, and this with %s", options->compare,
                setting->string, old_value, value);
        cJSON_free(old_value);
        cJSON_free(value);
    }
    cJSON_Delete(now);
}

cJSON *earlier_read(results *results, sw_error *error) {
    cJSON *json = parse_file(results->options.compare, error);
    if (!json)
        return NULL;
    const cJSON *machine = member(json, "machine");
    snprintf(results->earlier, sizeof results->earlier,
             "spriteswarm %.40s; %.200s, %g cores; %.300s", text_in(json, "version", "?"),
             text_in(machine, "cpu", "unknown processor"), fmax(amount_in(machine, "cores"), 0),
             text_in(machine, "renderer", "not drawn"));
    sw_mask_controls(results->earlier, false);
    warn_of_settings(json, &results->options);
    return json;
}

void earlier_match(const cJSON *earlier, run *run) {
    const series *series = run->series;
    /* 1.0.0 had the plain workload alone, and one effect for all runs. */
    const char *effect = text_in(member(earlier, "workload"), "effect", "none");
    for (const cJSON *old = member(earlier, "runs")->child; old; old = old->next) {
        bool same_threads = amount_in(old, "threads") == run->threads;
        if (amount_in(old, "count") != run->count ||
            strcmp(text_in(old, "method", ""), method_names[series->method]) != 0 ||
            strcmp(text_in(old, "workload", "plain"), workload_names[series->workload]) != 0 ||
            strcmp(text_in(old, "effect", effect), series->effect) != 0 ||
            (!same_threads && series->threads))
            continue;
        run->has_earlier = true;
        run->earlier_frame_ms = spread_in(old, PHASE_FRAME);
        run->earlier_cpu_ms = spread_in(old, PHASE_CPU);
        if (same_threads)
            return;
    }
}
