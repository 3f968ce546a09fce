#include "app/window/workbench/description.h"

#include "app/cli/values.h"
#include "app/support/system.h"
#include "app/window/workbench/capture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The window's steps are uneven, so more of `render`'s would not put a walker any nearer. */
enum { MOST_STEPS = 3600 };

/* What the page's Download calls the folder. */
static const char DOWNLOADED_SHADERS[] = "spriteswarm-shaders";

static bool is_next_element(const sw_uniform *uniform, const char *array, size_t length) {
    return uniform && !strncmp(uniform->name, array, length) && uniform->name[length] == '[';
}

/* An array is set whole, by its bare name. */
static void add_values(const stage *stage, sw_text *words) {
    const sw_uniform *first;
    for (int start = 0, end; (first = sw_renderer_uniform(stage->renderer, start)); start = end) {
        size_t length = strcspn(first->name, "[");
        bool is_tweaked = false;
        end = start;
        do
            is_tweaked |= stage_is_tweaked(stage, sw_renderer_uniform(stage->renderer, end++));
        while (is_next_element(sw_renderer_uniform(stage->renderer, end), first->name, length));
        if (!is_tweaked)
            continue;
        sw_text_print(words, "--set=%.*s", (int)length, first->name);
        for (int i = start; i < end; i++) {
            const sw_uniform *element = sw_renderer_uniform(stage->renderer, i);
            sw_text_print(words, i == start ? "=" : ",");
            words_add_numbers(words, element->value, element->components,
                              element->scalar == SW_FLOAT);
        }
        words_end_one(words);
    }
}

bool has_unwritten_values(const workbench *workbench) {
    const sw_uniform *uniform;
    for (int i = 0; (uniform = sw_renderer_uniform(workbench->stage.renderer, i)); i++)
        if (stage_is_tweaked(&workbench->stage, uniform))
            break;
    return uniform != NULL;
}

static void describe_view(const workbench *workbench, options *now) {
    const scene *scene = &workbench->stage.scene;
    camera seen = workbench->stage.camera, opening = camera_reset(seen);
    bool is_for_file = now->command == COMMAND_RENDER;
    if (is_for_file && !camera_stretches(seen, scene))
        seen = camera_resolved(seen, scene, workbench->width, workbench->height);
    /* --zoom lays a table out, so there it stays as it was, and --magnify does the rest. */
    if (scene->kind->is_table && (seen.zoom > 0 || now->zoom > 0)) {
        opening.zoom = (float)fmax(now->zoom, 0);
        opening.fit = now->zoom == ZOOM_FIT;
        opening.in_window = !is_for_file;
        seen = camera_resolved(seen, scene, workbench->width, workbench->height);
        opening = camera_resolved(opening, scene, workbench->width, workbench->height);
        now->magnify = seen.zoom == opening.zoom ? 0 : (double)seen.zoom / opening.zoom;
    } else {
        now->zoom = seen.zoom > 0 ? seen.zoom : (seen.fit ? ZOOM_FIT : 0);
        now->magnify = seen.magnify;
    }
    now->has_center = seen.centered;
    now->center[0] = seen.center.x;
    now->center[1] = seen.center.y;
}

static void describe_moment(const workbench *workbench, options *now) {
    const stage *stage = &workbench->stage;
    const sw_ticks step = SW_TICKS_PER_SECOND / 60, time = stage_time(stage);
    double steps = fmin(round(workbench->moved / FIXED_STEP), floor((double)time / (double)step));
    now->steps = stage->scene.kind->move ? (int)fmin(steps, MOST_STEPS) : 0;
    now->time = time - now->steps * step;
    if (stage->scene.kind != &swarm_scene) { /* whose world has the size that it was built for */
        now->width = workbench_frame(workbench).width;
        now->height = workbench_frame(workbench).height;
    }
}

/* Without a sheet, a command line refuses a cut; a page keeps it for the next drop. */
static void describe(const workbench *workbench, command command, bool keeps_cut, sw_text *words) {
    options now = workbench->stage.options;
    now.command = command;
    now.settings = workbench->asked.settings;
    now.shaders = NULL;
    now.panel = now.pointer_down = false;
    now.workload = now.scene == &swarm_scene ? now.workload : WORKLOAD_PLAIN;
    if (command != COMMAND_RENDER || (!now.effect && !now.over && !now.pass))
        now.pointer = default_options.pointer;
    now.over = stage_took_from_map(now.over) ? NULL : now.over;
    now.pass = stage_took_from_map(now.pass) ? NULL : now.pass;
    if (!keeps_cut) {
        now.cut = default_options.cut;
        now.reading = default_options.reading;
    }
    describe_view(workbench, &now);
    if (command == COMMAND_RENDER) {
        describe_moment(workbench, &now);
    } else {
        now.sheet = workbench->asked.sheet;
        now.effect = workbench->asked.effect; /* its file may be broken just now */
        now.width = now.height = 0;
    }
    words_add_options(words, &now);
    add_values(&workbench->stage, words);
}

void describe_for_page(const workbench *workbench, sw_text *words) {
    describe(workbench, COMMAND_WINDOW, true, words);
}

/* So that it is taken for neither an option nor a command. */
static void add_sheet(sw_text *words, const char *path) {
    int unused = 0;
    bool is_plain = *path != '-' && !read_choice(path, command_names, &unused);
    sw_text_print(words, "%s%s", is_plain ? "" : "./", path);
    words_end_one(words);
}

char *describe_as_command(const workbench *workbench, command command) {
    const options *shown = &workbench->stage.options;
    sw_text words = {0}, line = {0};
    /* What all sheets share must not follow the last as if it were its own. */
    if (shown->own_count)
        describe(workbench, command, shown->sheet != NULL, &words);
    for (int i = 0; shown->sheet && i < shown->sheet_count; i++) {
        add_sheet(&words, shown->sheets[i]);
        words_add_own_options(&words, shown, i);
    }
    if (shown->shaders) {
        sw_text_print(&words, "--shaders=%s", IN_BROWSER ? DOWNLOADED_SHADERS : shown->shaders);
        words_end_one(&words);
    }
    if (!shown->own_count)
        describe(workbench, command, shown->sheet != NULL, &words);
    sw_text_print(&line, "spriteswarm%s", command == COMMAND_RENDER ? " render" : "");
    EACH_WORD (word, words) {
        words_quote(&line, word);
    }
    if (command == COMMAND_RENDER) {
        char output[CAPTURE_PATH];
        sw_error error;
        sw_text_print(&line, " -o %s",
                      capture_name(workbench, "png", output, &error) ? output : "picture.png");
    }
    line.failed |= words.failed;
    free(words.chars);
    return sw_text_finish(&line, NULL);
}

void copy_as_command(workbench *workbench) {
    char *line = describe_as_command(workbench, COMMAND_RENDER);
    if (line)
        workbench_tell(workbench, NEWS_COMMAND, line);
    free(line);
}
