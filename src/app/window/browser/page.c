/* What a page may call, between frames. web/program.d.ts describes each. */
#include "app/window/browser/loop.h"
#include "app/window/workbench/bunnymark.h"
#include "app/window/workbench/capture.h"
#include "app/window/workbench/description.h"
#include "base/memory.h"

#include <cJSON.h>
#include <emscripten/em_macros.h>

#include <stdlib.h>
#include <string.h>

EMSCRIPTEN_KEEPALIVE void page_set_effect(const char *name);
EMSCRIPTEN_KEEPALIVE void page_set_over(const char *name);
EMSCRIPTEN_KEEPALIVE void page_set_pass(const char *name);
EMSCRIPTEN_KEEPALIVE void page_reset_values(const char *file);
EMSCRIPTEN_KEEPALIVE const char *page_window_command(void);
EMSCRIPTEN_KEEPALIVE void page_set_scene(const char *name);
EMSCRIPTEN_KEEPALIVE bool page_open_sheets(const char *json);
EMSCRIPTEN_KEEPALIVE void page_toggle_ramp(void);
EMSCRIPTEN_KEEPALIVE void page_toggle_panel(void);
EMSCRIPTEN_KEEPALIVE void page_show_all(void);
EMSCRIPTEN_KEEPALIVE void page_screenshot(void);
EMSCRIPTEN_KEEPALIVE void page_toggle_gif(void);
EMSCRIPTEN_KEEPALIVE void page_toggle_keys(void);
EMSCRIPTEN_KEEPALIVE void page_stop(void);

static void refuse(workbench *workbench, const char *kind, const char *name) {
    sw_error error;
    sw_set_error(&error, SW_ERROR_ARGUMENT, "there is no %s \"%.200s\"", kind, name);
    workbench_show_error(workbench, &error);
}

void page_set_effect(const char *name) {
    workbench *workbench = loop_workbench();
    if (workbench && *name && sw_renderer_effect(workbench->stage.renderer, name) < 0)
        refuse(workbench, "effect", name);
    else if (workbench)
        workbench_set_effect(workbench, *name ? name : NULL);
}

void page_set_over(const char *name) {
    if (loop_workbench())
        workbench_set_over(loop_workbench(), *name ? name : NULL);
}

void page_set_pass(const char *name) {
    if (loop_workbench())
        workbench_set_pass(loop_workbench(), *name ? name : NULL);
}

void page_reset_values(const char *file) {
    workbench *workbench = loop_workbench();
    const sw_uniform *uniform;
    for (int i = 0; workbench && (uniform = sw_renderer_uniform(workbench->stage.renderer, i)); i++)
        if (!strcmp(uniform->file, file))
            stage_reset_uniform(&workbench->stage, uniform);
}

const char *page_window_command(void) {
    static char *line; /* until the page has copied it */
    free(line);
    line = loop_workbench() ? describe_as_command(loop_workbench(), COMMAND_WINDOW) : NULL;
    return line ? line : "";
}

void page_set_scene(const char *name) {
    workbench *workbench = loop_workbench();
    int index = 0;
    while (index < SCENE_KINDS && strcmp(scene_kinds[index]->name, name) != 0)
        index++;
    if (workbench && index == SCENE_KINDS)
        refuse(workbench, "scene", name);
    else if (workbench)
        workbench_set_scene(workbench, scene_kinds[index]);
}

/* For the caller to free. Its text stays the list's. */
static const char **paths_in(const cJSON *list, int *count, sw_error *error) {
    const char **paths = sw_allocate((size_t)cJSON_GetArraySize(list), sizeof *paths, error);
    if (!paths)
        return NULL;
    const cJSON *item = cJSON_IsArray(list) ? list->child : NULL;
    for (*count = 0; item && cJSON_IsString(item); item = item->next)
        paths[(*count)++] = item->valuestring;
    if (*count && !item)
        return paths;
    free(paths);
    sw_set_error(error, SW_ERROR_ARGUMENT, "the sheets must be a JSON array of one path or more");
    return NULL;
}

bool page_open_sheets(const char *json) {
    workbench *workbench = loop_workbench();
    if (!workbench)
        return false;
    cJSON *list = cJSON_Parse(json);
    sw_error error;
    int count;
    const char **paths = paths_in(list, &count, &error);
    if (!paths)
        workbench_show_error(workbench, &error);
    bool opened = paths && workbench_open_dropped(workbench, paths, count);
    free(paths);
    cJSON_Delete(list);
    return opened;
}

void page_toggle_ramp(void) {
    if (loop_workbench())
        bunnymark_toggle_ramp(loop_workbench());
}

void page_toggle_panel(void) {
    if (loop_workbench())
        workbench_toggle_panel(loop_workbench());
}

void page_show_all(void) {
    if (loop_workbench())
        workbench_show_all(loop_workbench());
}

void page_screenshot(void) {
    if (loop_workbench())
        capture_screenshot(loop_workbench());
}

void page_toggle_gif(void) {
    if (loop_workbench())
        capture_toggle_gif(loop_workbench());
}

void page_toggle_keys(void) {
    if (loop_workbench())
        loop_workbench()->shows_keys ^= true;
}

void page_stop(void) {
    loop_stop(NULL);
}
