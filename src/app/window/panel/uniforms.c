/* A control for every uniform that the shaders declare and a thumbnail of every image, by file. */
#include "app/platform/interrupts.h"
#include "app/support/stack_names.h"
#include "app/window/panel/sections.h"
#include "base/error.h"
#include "base/path.h"

#include <math.h>
#include <string.h>

enum { THUMBNAIL_HEIGHT = 48, THUMBNAIL_WIDTH = 86, THINNEST_THUMBNAIL = 8 };

static bool show_color(double *values, int count) {
    float color[4];
    for (int i = 0; i < count; i++)
        color[i] = (float)values[i];
    if (!ui_color("##color", color, count))
        return false;
    for (int i = 0; i < count; i++) /* three decimals tell 256 levels apart, and read well */
        values[i] = round(color[i] * 1000.0) / 1000;
    return true;
}

static bool show_checkboxes(double *values, int count) {
    bool changed = false;
    for (int i = 0; i < count; i++) {
        bool on = values[i] != 0;
        if (i)
            ui_same_line();
        ui_push_id(i);
        if (ui_checkbox("##on", &on)) {
            values[i] = on;
            changed = true;
        }
        ui_pop_id();
    }
    return changed;
}

static bool show_row(const sw_uniform *uniform, double *values, int count) {
    bool whole = uniform->scalar != SW_FLOAT;
    const char *format = whole ? "%.0f" : (count > 2 ? "%.3g" : "%.4g");
    if (uniform->control == SW_CONTROL_COLOR)
        return show_color(values, count);
    if (uniform->control == SW_CONTROL_CHECKBOX)
        return show_checkboxes(values, count);
    if (uniform->control == SW_CONTROL_SLIDER)
        return ui_slider("##slider", values, count, uniform->slider_low, uniform->slider_high,
                         format, false);
    double step = fmax(fabs(uniform->initial[0]) / 100, whole ? 0.1 : 0.01);
    return ui_number("##number", values, count, step, format);
}

static void assign(workbench *workbench, const sw_uniform *uniform, double *values, int count) {
    double least = fmax(uniform->minimum, uniform->scalar >= SW_UINT ? 0 : -INFINITY);
    for (int i = 0; i < count; i++)
        values[i] = fmax(uniform->scalar == SW_FLOAT ? values[i] : round(values[i]), least);
    sw_error error;
    if (!sw_renderer_set_uniform(workbench->stage.renderer, uniform->name, values, count, &error))
        workbench_show_error(workbench, &error);
}

static void save(workbench *workbench, const sw_uniform *uniform) {
    sw_error error;
    interrupts_hold();
    bool saved = sw_renderer_save_uniform(workbench->stage.renderer, uniform->name, &error);
    interrupts_release();
    if (saved) {
        workbench_tell(workbench, NEWS_SAVED, uniform->file);
        workbench_notify(workbench, "wrote %s into %s", uniform->name, uniform->file);
        return;
    }
    if (!workbench->asked.shaders)
        sw_add_to_error(&error, "; run \"spriteswarm init DIR\", then start with --shaders DIR");
    workbench_show_error(workbench, &error);
}

static void show_uniform(workbench *workbench, const sw_uniform *uniform) {
    double values[16];
    bool is_scenes = stage_default_of(&workbench->stage, uniform, values);
    memcpy(values, uniform->value, sizeof values);
    int count = uniform->components, across = count % 3 ? 4 : 3;
    bool tweaked = stage_is_tweaked(&workbench->stage, uniform), changed = false;

    for (int first = 0; first < count; first += across) { /* a matrix takes several rows */
        char where[512];
        snprintf(where, sizeof where, "%s\n%s:%d", uniform->name, uniform->file, uniform->line);
        ui_name(first ? "" : uniform->name, tweaked ? UI_ACCENT : UI_PLAIN, LONG_NAME_WIDTH);
        ui_tooltip(where);
        ui_push_id(first);
        changed |= show_row(uniform, values + first, count < across ? count : across);
        ui_pop_id();
    }
    if (changed)
        assign(workbench, uniform, values, count);
    if (!tweaked)
        return;
    ui_name("", UI_PLAIN, LONG_NAME_WIDTH);
    if (ui_button("reset", 0))
        stage_reset_uniform(&workbench->stage, uniform);
    if (is_scenes) /* what the file says would not count */
        return;
    ui_same_line();
    if (ui_button("write to file", 0))
        save(workbench, uniform);
}

static void show_image(sw_renderer *renderer, int index) {
    const sw_image *image = sw_renderer_image(renderer, index);
    char text[1024];
    snprintf(text, sizeof text, "%s\n%s:%d\n%s", image->name, image->file, image->line,
             image->path ? image->path : "");
    ui_name(image->name, UI_PLAIN, LONG_NAME_WIDTH);
    ui_tooltip(text);
    unsigned texture = image->width ? sw_renderer_image_texture(renderer, index) : 0;
    if (!texture) {
        ui_text("no image: it reads white", UI_DIM);
        return;
    }
    float zoom =
        fminf((float)THUMBNAIL_WIDTH / image->width, (float)THUMBNAIL_HEIGHT / image->height);
    ui_picture(texture, fmaxf(image->width * zoom, THINNEST_THUMBNAIL),
               fmaxf(image->height * zoom, THINNEST_THUMBNAIL));
    ui_tooltip(text);
    ui_same_line();
    snprintf(text, sizeof text, "%dx%d", image->width, image->height);
    ui_text(text, UI_DIM);
}

typedef enum group { CHOSEN, IN_USE, NOT_IN_USE } group;

/* The files of the chosen effects, or of the port that the scene shows, come first and are open. */
static group group_of(const char *file, bool in_use, const options *options) {
    char stem[256];
    const char *name = sw_path_name(file), *end = strrchr(name, '.');
    snprintf(stem, sizeof stem, "%.*s", end ? (int)(end - name) : 0, name);
    const bool is_chosen =
        !strncmp(file, "passes/", 7)
            ? stack_find(options->pass, stem) >= 0
            : stack_find(options->effect ? options->effect : options->scene->name, stem) >= 0 ||
                  stack_find(options->over, stem) >= 0 ||
                  (options->lit && !strcmp(file, "lighting.glsl"));
    if (is_chosen)
        return CHOSEN;
    return in_use ? IN_USE : NOT_IN_USE;
}

/* Shows the file's heading, and returns whether it is open. */
static bool show_heading(const char *file, group group) {
    bool starts_open = group == CHOSEN || !strncmp(file, "sprite.", 7);
    bool open = ui_fold(file, group == NOT_IN_USE ? UI_DIM : UI_FILE, starts_open);
    if (open && !strcmp(file, "lighting.glsl"))
        ui_wrapped_text("By day, unless all is lit, these light only the scroll and sheet sprites.",
                        UI_DIM, 0);
    return open;
}

static void show_images(const stage *stage, const char *file, group group) {
    const sw_image *image;
    for (int i = 0; (image = sw_renderer_image(stage->renderer, i)); i++)
        if (!strcmp(image->file, file) && group_of(file, image->in_use, &stage->options) == group)
            show_image(stage->renderer, i);
}

static bool has_uniforms(const stage *stage, const char *file, group group) {
    const sw_uniform *uniform;
    for (int i = 0; (uniform = sw_renderer_uniform(stage->renderer, i)); i++)
        if (!strcmp(uniform->file, file) &&
            group_of(file, uniform->in_use, &stage->options) == group)
            return true;
    return false;
}

/* Each of these two returns whether the group has any such files. */
static bool show_files_with_uniforms(workbench *workbench, group group) {
    const stage *stage = &workbench->stage;
    const sw_uniform *uniform;
    const char *file = NULL;
    bool open = false;
    for (int i = 0; (uniform = sw_renderer_uniform(stage->renderer, i)); i++) {
        if (group_of(uniform->file, uniform->in_use, &stage->options) != group)
            continue;
        if (!file || strcmp(file, uniform->file) != 0) {
            if (open)
                show_images(stage, file, group);
            file = uniform->file;
            open = show_heading(file, group);
        }
        ui_push_id(i);
        if (open)
            show_uniform(workbench, uniform);
        ui_pop_id();
    }
    if (open)
        show_images(stage, file, group);
    return file != NULL;
}

static bool show_files_with_only_images(const stage *stage, group group) {
    const sw_image *image;
    const char *file = NULL;
    for (int i = 0; (image = sw_renderer_image(stage->renderer, i)); i++) {
        if ((file && !strcmp(file, image->file)) ||
            group_of(image->file, image->in_use, &stage->options) != group ||
            has_uniforms(stage, image->file, group))
            continue;
        file = image->file;
        if (show_heading(file, group))
            show_images(stage, file, group);
    }
    return file != NULL;
}

static bool show_group(workbench *workbench, group group) {
    ui_push_id(group);
    bool any = show_files_with_uniforms(workbench, group);
    any |= show_files_with_only_images(&workbench->stage, group);
    ui_pop_id();
    return any;
}

slider_counts count_sliders(const stage *stage) {
    slider_counts counts = {0};
    options own = stage->options;
    own.over = NULL; /* N brings the night, and not its sliders */
    for (const sw_uniform *uniform; (uniform = sw_renderer_uniform(stage->renderer, counts.all));
         counts.all++) {
        group group = group_of(uniform->file, uniform->in_use, &own);
        counts.chosen += group == CHOSEN;
        counts.at_work += group != NOT_IN_USE;
    }
    return counts;
}

void show_uniforms(workbench *workbench, bool reveal) {
    if (workbench->stage.baseline) {
        ui_wrapped_text("This method has a fixed shader of its own.", UI_DIM, 0);
        return;
    }
    float top = ui_mark();
    bool any = show_group(workbench, CHOSEN);
    if (reveal)
        ui_reveal_from(top);
    if (!show_group(workbench, IN_USE) && !any)
        ui_wrapped_text("No uniform is in use. Choose an effect.", UI_DIM, 0);
    if (ui_fold("those not in use", UI_DIM, false))
        show_group(workbench, NOT_IN_USE);
}
