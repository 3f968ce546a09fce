#include "app/window/workbench/workbench.h"

#include "app/platform/target.h"
#include "app/stage/sheet.h"
#include "app/stage/snapshot.h"
#include "app/support/messages.h"
#include "app/support/stack_names.h"
#include "app/window/workbench/dropped.h"
#include "app/window/workbench/reload.h"
#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const double LONGEST_MOVE = 0.25; /* seconds */

/* A notice stays for a while, and then for as long as it takes to read. */
static const double NOTICE_SECONDS = 2, FAILURE_SECONDS = 6, LETTERS_PER_SECOND = 15;

/* Shows through a background that is not opaque. Outlines, dark or light, stand out against it. */
static const sw_color BACKDROP = {70, 77, 102, 255};

void workbench_tell(const workbench *workbench, news news, const char *text) {
    if (workbench->listener)
        workbench->listener(workbench, news, text);
}

static void post(workbench *workbench, const char *text, bool failure) {
    notice *notice = &workbench->notice;
    snprintf(notice->text, sizeof notice->text, "%s", text);
    notice->failure = failure;
    notice->until = sw_now() + (failure ? FAILURE_SECONDS : NOTICE_SECONDS) +
                    (double)strlen(text) / LETTERS_PER_SECOND;
    workbench_tell(workbench, NEWS_NOTICE, notice->text);
}

void workbench_notify(workbench *workbench, const char *format, ...) {
    char text[sizeof workbench->notice.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    say("%s", text);
    post(workbench, text, false);
}

void workbench_show_error(workbench *workbench, const sw_error *error) {
    report_error(error);
    post(workbench, error->message, true);
}

static void show_sheet_warnings(workbench *workbench) {
    const stage *stage = &workbench->stage;
    const sw_atlas_info *info = sw_atlas_describe(stage->atlas);
    sheet_warn(&stage->options, stage->atlas);
    if (*workbench->hint || info->warning_count)
        post(workbench, *workbench->hint ? workbench->hint : info->warnings[0], false);
}

bool workbench_open(workbench *workbench, const options *options, sw_gl_loader load_gl,
                    sw_error *error) {
    *workbench = (struct workbench){.width = options->width,
                                    .height = options->height,
                                    .vsync = !options->no_vsync,
                                    .shows_panel = !options->no_panel,
                                    .shows_caption = !options->no_caption,
                                    .shows_keys = !options->no_caption && !options->scene->is_table,
                                    .time_scale = 1,
                                    .asked = *options,
                                    .village_takes_sheet = options->scene->needs_village_atlas};
    workbench->cut_for_drops =
        options->sheet ? (sw_atlas_desc){.fps = options->cut.fps} : options->cut;
    if (!options->sheet)
        workbench->reading_for_drops = options->reading;
    if (!stage_open(&workbench->stage, options, load_gl, &workbench->shader_error, error))
        return false;
    workbench->stage.camera.in_window = true;
    workbench->on_fallback_shaders = !stage_has_shaders(&workbench->stage);
    workbench->awaits_shaders = workbench->shader_error.code != SW_OK;
    if (workbench->awaits_shaders)
        report_error(&workbench->shader_error);
    reload_note_sheet(workbench);
    show_sheet_warnings(workbench);
    return true;
}

void workbench_close(workbench *workbench) {
    scene_destroy(&workbench->preview);
    stage_close(&workbench->stage);
    free(workbench->dropped_sheets);
    free(workbench->chosen_effect);
    free(workbench->chosen_over);
    free(workbench->chosen_clip);
}

void workbench_advance(workbench *workbench, double seconds) {
    stage *stage = &workbench->stage;
    seconds *= workbench->paused ? 0 : workbench->time_scale;
    /* After a stall the clips catch up, but nobody leaps across the scene. */
    if (seconds > LONGEST_MOVE)
        stage_set_time(stage,
                       stage_time(stage) + llround((seconds - LONGEST_MOVE) * SW_TICKS_PER_SECOND));
    stage_step(stage, fmin(seconds, LONGEST_MOVE));
}

/* The sheet shader fills its quad with one cell, so the quad is given a cell's size. */
static void shape_like_a_cell(stage *stage) {
    sw_sprite sprite = sw_sprites_find(stage->scene.sprites, 0);
    sw_vec2 scale = {1, 1};
    const sw_uniform *grid = stage_uniform(stage, "sheet_grid");
    const char *effect = stage->options.effect;
    if (grid && grid->components == 2 && (!effect || stack_find(effect, "sheet") >= 0))
        scale = (sw_vec2){1 / (float)fmax(grid->value[0], 1), 1 / (float)fmax(grid->value[1], 1)};
    sw_sprite_set_scale(stage->scene.sprites, sprite, scale.x, scale.y);
    scene_frame_sprite(&stage->scene, stage->atlas, true);
}

static bool has_effects(const options *options) {
    return options->effect || options->over;
}

static uint8_t mixed(uint8_t behind, uint8_t in_front, uint8_t alpha) {
    return (uint8_t)((behind * (255 - alpha) + in_front * alpha) / 255);
}

bool workbench_draw(workbench *workbench, sw_error *error) {
    stage *stage = &workbench->stage;
    if (stage->scene.kind == &sheet_scene)
        shape_like_a_cell(stage);
    if (!stage_fit_picture(stage, workbench->width, workbench->height, error))
        return false;
    stage->options.pointer = workbench_pointer(workbench);
    stage->options.pointer_down = workbench->pressing;
    sw_color own = stage_background(stage);
    stage->options.has_background = true;
    stage->options.background =
        (sw_color){mixed(BACKDROP.r, own.r, own.a), mixed(BACKDROP.g, own.g, own.a),
                   mixed(BACKDROP.b, own.b, own.a), 255};
    bool drawn = stage_draw(stage, workbench->width, workbench->height, error);
    /* Effects that compile alone may not fit in one program. */
    if (!drawn && error->code == SW_ERROR_SHADER && has_effects(&stage->options)) {
        options plain = workbench->asked;
        plain.effect = plain.over = NULL;
        workbench_show_error(workbench, error);
        drawn = workbench_adjust(workbench, plain, NULL);
    }
    stage->options.has_background = workbench->asked.has_background;
    stage->options.background = workbench->asked.background;
    return drawn;
}

sw_vec2 workbench_pointer(const workbench *workbench) {
    const stage *stage = &workbench->stage;
    return camera_to_world(stage->camera, &stage->scene, workbench->width, workbench->height,
                           workbench->pointer);
}

void workbench_step(workbench *workbench) {
    workbench->paused = true;
    stage_step(&workbench->stage, FIXED_STEP);
}

/* Rebuilds the scene with as much of `asked` as applies to it. */
static bool rebuild(workbench *workbench, options asked) {
    stage *stage = &workbench->stage;
    options wanted = asked;
    wanted.width = workbench->width;
    wanted.height = workbench->height;
    if (sw_renderer_effect(stage->renderer, wanted.effect) < 0)
        wanted.effect = NULL;
    bool leaves_baseline =
        method_is_baseline(wanted.method) && (!wanted.scene->plain || has_effects(&wanted));
    if (leaves_baseline)
        wanted.method = asked.method = METHOD_TUNED;
    if (wanted.scene->needs_village_atlas && !workbench->village_takes_sheet)
        wanted.sheet = NULL;

    scene_destroy(&workbench->preview);
    sw_error error = {.code = SW_ERROR_ARGUMENT};
    bool changed = wanted.sheet == asked.sheet && stage_change(stage, &wanted, &error);
    if (!changed && error.code == SW_ERROR_ARGUMENT) { /* perhaps this atlas has no such clip */
        wanted.clip = NULL;
        wanted.frame = -1;
        changed = stage_change(stage, &wanted, &error);
    }
    if (!changed) {
        workbench_show_error(workbench, &error);
        return false;
    }
    if (leaves_baseline)
        workbench_notify(workbench, "back to tuned: %s draws only swarm and crowd, with no effect",
                         method_names[workbench->asked.method]);
    workbench->asked = asked;
    workbench->shows_keys &= !wanted.scene->is_table; /* they would hide part of it */
    *workbench->ramp_result = '\0';
    reload_note_sheet(workbench);
    return true;
}

bool workbench_adjust(workbench *workbench, options asked, const sw_vec2 *at) {
    stage *stage = &workbench->stage;
    if (stage->scene.scripted || (method_is_baseline(asked.method) && has_effects(&asked)))
        return rebuild(workbench, asked);
    options wanted = stage->options;
    wanted.count = asked.count;
    wanted.over = asked.over;
    wanted.params = asked.params;
    wanted.effect = sw_renderer_effect(stage->renderer, asked.effect) < 0 ? NULL : asked.effect;
    sw_error error;
    bool done = stage_adjust(stage, &wanted, at, &error);
    if (done)
        workbench->asked = asked;
    else
        workbench_show_error(workbench, &error);
    workbench->asked.count = stage->options.count;
    workbench->asked.method = stage->options.method;
    return done;
}

static bool restyle(workbench *workbench, options asked) {
    return workbench_adjust(workbench, asked, NULL);
}

void workbench_set_scene(workbench *workbench, const scene_kind *scene) {
    options asked = workbench->asked;
    asked.scene = scene;
    workbench->ramp.running = false;
    if (scene == &scroll_scene || scene == &sheet_scene) /* it would take the port's place */
        asked.effect = NULL;
    rebuild(workbench, asked);
}

void workbench_set_method(workbench *workbench, method method) {
    options asked = workbench->asked;
    asked.method = method;
    workbench->ramp.running = false;
    sw_error error;
    if (method_is_baseline(method) && (!asked.scene->plain || has_effects(&asked))) {
        asked.scene = asked.scene->plain ? asked.scene : &swarm_scene;
        asked.effect = asked.over = NULL;
        if (rebuild(workbench, asked))
            workbench_notify(workbench, "%s draws only plain sprites, so this is %s with no effect",
                             method_names[method], asked.scene->name);
    } else if (stage_set_method(&workbench->stage, method, &error)) {
        workbench->asked = asked;
    } else {
        workbench_show_error(workbench, &error);
    }
}

typedef bool change(workbench *workbench, options asked);

/* Makes a change with `*field` of `asked` set to a copy of `text`, which `*owner` then keeps. */
static bool change_with_text(workbench *workbench, change *apply, options *asked,
                             const char **field, char **owner, const char *text) {
    sw_error error;
    char *copy = text ? sw_copy_text(text, strlen(text), &error) : NULL;
    *field = copy;
    if (text && !copy)
        workbench_show_error(workbench, &error);
    workbench->ramp.running = false;
    bool changed = (copy || !text) && apply(workbench, *asked);
    free(changed ? *owner : copy);
    *owner = changed ? copy : *owner;
    return changed;
}

void workbench_set_effect(workbench *workbench, const char *name) {
    options asked = workbench->asked;
    change_with_text(workbench, restyle, &asked, &asked.effect, &workbench->chosen_effect, name);
}

void workbench_set_over(workbench *workbench, const char *name) {
    options asked = workbench->asked;
    change_with_text(workbench, restyle, &asked, &asked.over, &workbench->chosen_over, name);
}

void workbench_set_params(workbench *workbench, sw_vec4 params) {
    options asked = workbench->asked;
    asked.params = params;
    restyle(workbench, asked);
}

void workbench_set_background(workbench *workbench, const sw_color *color) {
    options *asked = &workbench->asked, *shown = &workbench->stage.options;
    asked->has_background = shown->has_background = color != NULL;
    if (color)
        asked->background = shown->background = *color;
}

void workbench_set_clip(workbench *workbench, const char *name) {
    options asked = workbench->asked;
    asked.frame = -1;
    change_with_text(workbench, rebuild, &asked, &asked.clip, &workbench->chosen_clip, name);
}

void workbench_set_grid(workbench *workbench, int columns, int rows) {
    options asked = workbench->asked;
    asked.cut.columns = columns;
    asked.cut.rows = rows;
    asked.cut.cell_width = asked.cut.cell_height = 0;
    if (rebuild(workbench, asked))
        workbench->stage.camera = camera_reset(workbench->stage.camera);
}

void workbench_set_clips(workbench *workbench, const char *lasting_text) {
    options asked = workbench->asked;
    asked.reading.clips = lasting_text;
    asked.clip = NULL;
    rebuild(workbench, asked);
}

static bool name_same_sheets(const options *a, const options *b) {
    bool same = a->sheet_count == b->sheet_count;
    for (int i = 0; same && i < a->sheet_count; i++)
        same = !strcmp(a->sheets[i], b->sheets[i]);
    return same;
}

bool workbench_open_dropped(workbench *workbench, const char *const *paths, int count) {
    options asked = workbench->asked;
    sw_error error;
    const char **sheets = dropped_sheets(paths, count, &asked.sheet_count, &error);
    if (!sheets) {
        workbench_show_error(workbench, &error);
        return false;
    }
    asked.sheets = sheets;
    asked.sheet = sheets[0];
    if (!name_same_sheets(&asked, &workbench->asked)) {
        asked.cut = workbench->cut_for_drops;
        asked.reading = workbench->reading_for_drops;
        asked.clip = NULL;
        asked.frame = -1;
    }
    if (asked.scene->needs_village_atlas)
        asked.scene = options_scene_for_sheets(&asked);
    workbench->ramp.running = false;
    if (!rebuild(workbench, asked)) {
        free(sheets);
        return false;
    }
    free(workbench->dropped_sheets);
    workbench->dropped_sheets = sheets;
    workbench->village_takes_sheet = false;
    char title[SW_LONGEST_PATH];
    workbench_notify(workbench, "opened %s", options_sheet_title(&asked, title));
    show_sheet_warnings(workbench);
    return true;
}

void workbench_show_all(workbench *workbench) {
    stage *stage = &workbench->stage;
    stage->camera = camera_reset(stage->camera);
    stage->camera.fit = !stage->scene.kind->one_sprite;
}

void workbench_screenshot(workbench *workbench) {
    char name[64];
    int number = 0;
    do
        snprintf(name, sizeof name, "spriteswarm-%04d.png", ++number);
    while (sw_path_is_taken(name)); /* so it replaces nothing, least of all an input */
    sw_error error;
    target target;
    bool saved =
        target_create(&target, workbench->width, workbench->height, &error) &&
        snapshot_save(&workbench->stage, workbench->width, workbench->height, name, &error);
    target_destroy(&target);
    if (!saved) {
        workbench_show_error(workbench, &error);
        return;
    }
    workbench_tell(workbench, NEWS_SCREENSHOT, name);
    workbench_notify(workbench, "saved %s", name);
}
