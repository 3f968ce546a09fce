#include "app/window/browser/reports.h"

#include "app/export/json.h"
#include "app/platform/browser/browser.h"
#include "app/window/workbench/description.h"
#include "app/window/workbench/help.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *last_state;

static cJSON *report_of(const char *kind) {
    cJSON *report = cJSON_CreateObject();
    json_add_string(&report, "kind", kind);
    return report;
}

static void add_bool(cJSON **report, const char *key, bool value) {
    json_add(report, key, cJSON_CreateBool(value));
}

/* Deletes the report. NULL if memory ran out. */
static char *printed(cJSON *report) {
    char *text = cJSON_PrintUnformatted(report);
    cJSON_Delete(report);
    return text;
}

static void send(cJSON *report) {
    char *text = printed(report);
    if (text)
        browser_report(text);
    cJSON_free(text);
}

static cJSON *list_scenes(void) {
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; i < SCENE_KINDS; i++)
        json_add_string(&names, NULL, scene_kinds[i]->name);
    return names;
}

/* Without "none", or the stacks that have been used. */
static cJSON *list_effects(const sw_renderer *renderer) {
    cJSON *names = cJSON_CreateArray();
    for (int i = SW_EFFECT_NONE + 1; i < SW_MAX_EFFECTS; i++) {
        const char *name = sw_renderer_effect_name(renderer, i);
        if (name && !strchr(name, '+'))
            json_add_string(&names, NULL, name);
    }
    return names;
}

static cJSON *list_passes(const sw_renderer *renderer) {
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; sw_renderer_pass_name(renderer, i); i++)
        json_add_string(&names, NULL, sw_renderer_pass_name(renderer, i));
    return names;
}

static cJSON *list_warnings(const sw_renderer *renderer) {
    cJSON *warnings = cJSON_CreateArray();
    const char *warning;
    for (int i = 0; (warning = sw_renderer_shader_warning(renderer, i)); i++)
        json_add_string(&warnings, NULL, warning);
    return warnings;
}

static cJSON *list_failures(const sw_renderer *renderer) {
    cJSON *messages = cJSON_CreateArray();
    const sw_shader_failure *failure;
    for (int i = 0; (failure = sw_renderer_shader_failure(renderer, i)); i++)
        json_add_string(&messages, NULL, failure->message);
    return messages;
}

static void pass_on(workbench *workbench, news news, const char *text) {
    static const struct {
        const char *kind, *key;
    } names[] = {[NEWS_NOTICE] = {"notice", "text"},
                 [NEWS_SHADERS] = {"reloaded", NULL},
                 [NEWS_SAVED] = {"saved", "file"},
                 [NEWS_CAPTURE] = {"capture", "path"},
                 [NEWS_COMMAND] = {"command", "line"}};
    cJSON *report = report_of(names[news].kind);
    if (names[news].key)
        json_add_string(&report, names[news].key, text);
    if (news == NEWS_NOTICE)
        add_bool(&report, "failure", workbench->notice.failure);
    if (news == NEWS_SHADERS) {
        add_bool(&report, "loaded", stage_has_shaders(&workbench->stage));
        json_add(&report, "errors", list_failures(workbench->stage.renderer));
        json_add(&report, "warnings", list_warnings(workbench->stage.renderer));
        json_add(&report, "effects", list_effects(workbench->stage.renderer));
        json_add(&report, "passes", list_passes(workbench->stage.renderer));
    }
    send(report);
}

void reports_start(workbench *workbench) {
    workbench->listener = pass_on;
    pass_on(workbench, NEWS_SHADERS, "");
    if (*workbench->notice.text)
        pass_on(workbench, NEWS_NOTICE, workbench->notice.text);
}

static cJSON *list_options(const workbench *workbench) {
    cJSON *list = cJSON_CreateArray();
    sw_text words = {0};
    describe_for_page(workbench, &words);
    EACH_WORD (word, words) {
        json_add_string(&list, NULL, word);
    }
    free(words.chars);
    return list;
}

static cJSON *list_sheets(const options *asked) {
    cJSON *paths = cJSON_CreateArray();
    for (int i = 0; i < asked->sheet_count; i++)
        json_add_string(&paths, NULL, asked->sheets[i]);
    return paths;
}

static cJSON *list_tweaked_files(const stage *stage) {
    cJSON *files = cJSON_CreateArray();
    const sw_uniform *uniform;
    const char *last = "";
    for (int i = 0; (uniform = sw_renderer_uniform(stage->renderer, i)); i++)
        if (strcmp(uniform->file, last) != 0 && stage_is_tweaked(stage, uniform))
            json_add_string(&files, NULL, last = uniform->file);
    return files;
}

static cJSON *describe(const workbench *workbench) {
    const stage *stage = &workbench->stage;
    const options *asked = &workbench->asked;
    double ms = workbench->timings.mean.total_ms;
    char shader[SW_LONGEST_PATH];
    help_shader_name(workbench, shader, sizeof shader);

    cJSON *state = report_of("state");
    json_add(&state, "options", list_options(workbench));
    json_add(&state, "sheets", list_sheets(asked));
    json_add(&state, "tweakedFiles", list_tweaked_files(stage));
    json_add_string(&state, "scene", stage->scene.kind->name);
    json_add(&state, "scenes", list_scenes());
    json_add_string(&state, "about", stage->scene.kind->about);
    json_add_number(&state, "count", asked->count);
    json_add_number(&state, "sprites", stage->stats.sprites);
    json_add_number(&state, "drawCalls", stage->stats.draw.draw_calls);
    json_add_number(&state, "fps", ms > 0 ? round(1e4 / ms) / 10 : 0);
    add_bool(&state, "paused", workbench->paused);
    add_bool(&state, "showsPanel", workbench->shows_panel);
    json_add_string(&state, "effect", asked->effect ? asked->effect : "");
    json_add_string(&state, "over", asked->over ? asked->over : "");
    json_add_string(&state, "pass", asked->pass ? asked->pass : "");
    json_add(&state, "effects", list_effects(stage->renderer));
    json_add(&state, "passes", list_passes(stage->renderer));
    json_add_string(&state, "shaderFile", shader);
    json_add_string(&state, "renderer", workbench->renderer);
    add_bool(&state, "recording", workbench->recording.gif != NULL);
    add_bool(&state, "ramping", workbench->ramp.running);
    json_add_string(&state, "rampResult", workbench->ramp_result);
    return state;
}

void reports_send_state(const workbench *workbench) {
    char *state = printed(describe(workbench));
    if (state && (!last_state || strcmp(state, last_state) != 0))
        browser_report(state);
    cJSON_free(last_state);
    last_state = state;
}

void reports_send_stop(bool context_lost, const char *error) {
    cJSON_free(last_state);
    last_state = NULL;
    cJSON *report = report_of("stopped");
    add_bool(&report, "contextLost", context_lost);
    json_add_string(&report, "error", error);
    send(report);
}
