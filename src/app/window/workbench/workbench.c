#include "app/window/workbench/workbench.h"

#include "app/platform/typeface.h"
#include "app/stage/sheet.h"
#include "app/support/messages.h"
#include "app/support/system.h"
#include "app/window/workbench/capture.h"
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

void workbench_tell(workbench *workbench, news news, const char *text) {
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

void workbench_tell_of_fonts(workbench *workbench) {
    const char *text = sw_now() > workbench->notice.until ? typeface_take_notice() : NULL;
    if (text)
        post(workbench, text, false);
}

static void withdraw_failure(workbench *workbench) {
    if (!workbench->notice.failure)
        return;
    workbench->notice = (notice){.failure = false};
    workbench_tell(workbench, NEWS_NOTICE, "");
}

void workbench_warn_of_sheets(workbench *workbench) {
    const stage *stage = &workbench->stage;
    const sw_atlas_info *info = sw_atlas_describe(stage->atlas);
    sheet_warn(&stage->options, stage->atlas);
    char text[sizeof workbench->notice.text];
    snprintf(text, sizeof text, "%.900s%s%s", info->warning_count ? info->warnings[0] : "",
             info->warning_count && *workbench->hint ? "\n" : "", workbench->hint);
    if (*text)
        post(workbench, text, false);
}

static bool could_be_cut(const stage *stage) {
    const options *options = &stage->options;
    return options->sheet && !options->own_count && !options->cut.columns &&
           !options->cut.cell_width && options->scene != &scroll_scene && !stage->scene.map &&
           sheet_first_plain_image(stage->atlas);
}

/* The village needs its own art, unless the command line gave it a sheet to use in its place. */
static options for_scene(const workbench *workbench, options asked) {
    if (asked.scene->needs_village_atlas && !workbench->village_takes_sheet)
        asked.sheet = NULL;
    return asked;
}

void workbench_follow_map(workbench *workbench) {
    const options *shown = &workbench->stage.options;
    workbench->asked.scene = shown->scene;
    workbench->asked.over = shown->over;
    workbench->asked.pass = shown->pass;
}

bool workbench_open(workbench *workbench, const options *options, sw_gl_loader load_gl,
                    sw_error *error) {
    /* A page has its own line of figures, and gives sheets only as they were dropped. */
    *workbench = (struct workbench){.width = options->width,
                                    .height = options->height,
                                    .vsync = !options->no_vsync,
                                    .shows_panel = options->panel,
                                    .shows_caption = !options->no_caption && !IN_BROWSER,
                                    .time_scale = 1,
                                    .moved = options->steps * FIXED_STEP,
                                    .asked = *options,
                                    .village_takes_sheet =
                                        options->scene->needs_village_atlas && !IN_BROWSER};
    workbench->cut_for_drops =
        options->sheet ? (sw_atlas_desc){.fps = options->cut.fps} : options->cut;
    if (!options->sheet)
        workbench->reading_for_drops = options->reading;
    stage *stage = &workbench->stage;
    const struct options wanted = for_scene(workbench, *options);
    if (!stage_open(stage, &wanted, load_gl, &workbench->shader_error, error))
        return false;
    stage->camera.in_window = true;
    workbench_follow_map(workbench);
    workbench->on_fallback_shaders = !stage_has_shaders(stage);
    workbench->awaits_shaders = workbench->shader_error.code != SW_OK;
    if (workbench->awaits_shaders)
        report_error(&workbench->shader_error);
    workbench->offers_cut = !IN_BROWSER && stage->scene.kind->is_table && could_be_cut(stage);
    reload_apply_settings(workbench, false);
    reload_note_sheet(workbench);
    workbench_warn_of_sheets(workbench);
    return true;
}

void workbench_close(workbench *workbench) {
    gif_writer_destroy(workbench->recording.gif);
    scene_destroy(&workbench->preview);
    stage_close(&workbench->stage);
    free(workbench->dropped_sheets);
    free(workbench->chosen_effect);
    free(workbench->chosen_over);
    free(workbench->chosen_pass);
    free(workbench->chosen_clip);
}

void workbench_advance(workbench *workbench, double seconds) {
    stage *stage = &workbench->stage;
    seconds *= workbench->paused ? 0 : workbench->time_scale;
    if (workbench->recording.gif)
        seconds = capture_next_frame(workbench);
    workbench->moved += fmin(seconds, LONGEST_MOVE);
    /* After a stall the clips catch up, but nobody leaps across the scene. */
    if (seconds > LONGEST_MOVE)
        stage_set_time(stage,
                       stage_time(stage) + llround((seconds - LONGEST_MOVE) * SW_TICKS_PER_SECOND));
    stage_step(stage, fmin(seconds, LONGEST_MOVE));
}

static bool has_effects(const options *options) {
    return options->effect || options->over || options->pass || options->lit ||
           options->light_count;
}

static void take_off_effects(options *options) {
    options->effect = options->over = options->pass = NULL;
    options->lit = false;
    options->light_count = 0;
}

static uint8_t mixed(uint8_t behind, uint8_t in_front, uint8_t alpha) {
    return (uint8_t)((behind * (255 - alpha) + in_front * alpha) / 255);
}

bool workbench_draw(workbench *workbench, sw_error *error) {
    stage *stage = &workbench->stage;
    sw_rect frame = workbench_frame(workbench);
    if (!stage_fit_picture(stage, frame.width, frame.height, error))
        return false;
    stage->options.pointer = workbench_pointer(workbench);
    stage->options.pointer_down = workbench->pressing;
    sw_color own = stage_background(stage);
    stage->options.has_background = true;
    stage->options.background =
        (sw_color){mixed(BACKDROP.r, own.r, own.a), mixed(BACKDROP.g, own.g, own.a),
                   mixed(BACKDROP.b, own.b, own.a), 255};
    bool drawn = stage_draw(stage, workbench->width, workbench->height, error);
    /* Effects that compile alone may not fit in one program, and light may lack its floats. */
    if (!drawn && (error->code == SW_ERROR_SHADER || error->code == SW_ERROR_GL) &&
        has_effects(&stage->options)) {
        options plain = workbench->asked;
        take_off_effects(&plain);
        scene_remove_lamps(&stage->scene);
        workbench_show_error(workbench, error);
        drawn = workbench_adjust(workbench, plain, NULL);
    }
    stage->options.has_background = workbench->asked.has_background;
    stage->options.background = workbench->asked.background;
    return drawn;
}

sw_rect workbench_frame(const workbench *workbench) {
    const stage *stage = &workbench->stage;
    return camera_frame(stage->camera, &stage->scene, workbench->width, workbench->height);
}

sw_vec2 workbench_pointer(const workbench *workbench) {
    const stage *stage = &workbench->stage;
    return camera_to_world(stage->camera, &stage->scene, workbench->width, workbench->height,
                           workbench->pointer);
}

void workbench_step(workbench *workbench) {
    workbench->paused = true;
    workbench->moved += FIXED_STEP;
    stage_step(&workbench->stage, FIXED_STEP);
}

/* Rebuilds the scene with as much of `asked` as applies to it. */
static bool rebuild(workbench *workbench, options asked) {
    stage *stage = &workbench->stage;
    if (asked.scene != workbench->asked.scene || asked.sheet != workbench->asked.sheet)
        asked.zoom = 0; /* it was for another picture, and a table would be laid out for it */
    options wanted = for_scene(workbench, asked);
    wanted.width = workbench->width;
    wanted.height = workbench->height;
    if (sw_renderer_effect(stage->renderer, wanted.effect) < 0)
        wanted.effect = NULL;
    bool leaves_baseline =
        method_is_baseline(wanted.method) && (!wanted.scene->plain || has_effects(&wanted));
    if (leaves_baseline)
        wanted.method = asked.method = METHOD_TUNED;

    scene_destroy(&workbench->preview);
    sw_error error = {.code = SW_ERROR_ARGUMENT};
    bool changed = wanted.sheet == asked.sheet && stage_change(stage, &wanted, &error);
    if (!changed && error.code == SW_ERROR_ARGUMENT) { /* perhaps this atlas has no such clip */
        wanted.clip = NULL;
        wanted.frame = -1;
        changed = stage_change(stage, &wanted, &error);
    }
    if (!changed && error.code == SW_ERROR_ARGUMENT && wanted.scene == &map_scene && wanted.sheet) {
        wanted.sheet = NULL; /* none of them is a map, so the built-in one is shown */
        changed = stage_change(stage, &wanted, &error);
    }
    if (!changed) {
        workbench_show_error(workbench, &error);
        return false;
    }
    withdraw_failure(workbench);
    if (leaves_baseline)
        workbench_notify(workbench, "back to tuned: %s draws only swarm and crowd, with no effect",
                         method_names[workbench->asked.method]);
    workbench->asked = asked;
    workbench_follow_map(workbench);
    workbench->moved = 0;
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
    wanted.pass = asked.pass;
    wanted.lit = asked.lit;
    wanted.light_count = asked.light_count;
    wanted.params = asked.params;
    if (options_have_light(&wanted) != options_have_light(&stage->options))
        scene_destroy(&workbench->preview); /* the atlas may be another */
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
    asked.scene_is_given = true;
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
        asked.scene_is_given = true;
        take_off_effects(&asked);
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
    change_with_text(workbench, restyle, &asked, &asked.over, &workbench->chosen_over,
                     name || !stage_map(&workbench->stage).over ? name : "none");
}

void workbench_set_pass(workbench *workbench, const char *name) {
    options asked = workbench->asked;
    change_with_text(workbench, restyle, &asked, &asked.pass, &workbench->chosen_pass,
                     name || !stage_map(&workbench->stage).pass ? name : "none");
}

void workbench_set_lit(workbench *workbench, bool lit) {
    options asked = workbench->asked;
    asked.lit = lit;
    restyle(workbench, asked);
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
    asked.zoom = 0;
    if (!rebuild(workbench, asked))
        return;
    workbench->stage.camera = camera_reset(workbench->stage.camera);
    workbench_warn_of_sheets(workbench);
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

/* A cut that waited for a drop is for plain images, and is no reason to refuse anything else. */
static void take_waiting_cut(const workbench *workbench, options *asked) {
    asked->own_count = 0;
    asked->cut = workbench->cut_for_drops;
    asked->reading = workbench->reading_for_drops;
    asked->clip = NULL;
    asked->frame = -1;
    sw_error error;
    if (!sheet_is_cut(asked))
        return;
    sw_atlas *atlas = sheet_load_as_given(asked, &error);
    if (!atlas) {
        asked->cut = (sw_atlas_desc){.fps = asked->cut.fps};
        asked->reading.clips = NULL;
    }
    sw_atlas_destroy(atlas);
}

bool workbench_open_dropped(workbench *workbench, const char *const *paths, int count) {
    options asked = workbench->asked;
    sw_error error;
    dropped drop;
    if (!dropped_sort_out(&drop, paths, count, &error)) {
        workbench_show_error(workbench, &error);
        return false;
    }
    asked.sheets = drop.sheets;
    asked.sheet = drop.sheets[0];
    asked.sheet_count = drop.count;
    if (!name_same_sheets(&asked, &workbench->asked))
        take_waiting_cut(workbench, &asked);
    asked.scene_is_given = false;
    if (asked.scene->needs_village_atlas || asked.scene == &map_scene)
        asked.scene = options_scene_for_sheets(&asked);
    workbench->ramp.running = false;
    if (!rebuild(workbench, asked)) {
        free(drop.sheets);
        return false;
    }
    free(workbench->dropped_sheets);
    workbench->dropped_sheets = drop.sheets;
    workbench->village_takes_sheet = false;
    workbench->offers_cut = could_be_cut(&workbench->stage);
    char title[SW_LONGEST_PATH];
    workbench_notify(workbench, "opened %s%s%s", options_sheet_title(&asked, title),
                     drop.stray ? ", and left out what is no sheet, such as " : "",
                     drop.stray ? drop.stray : "");
    workbench_warn_of_sheets(workbench);
    return true;
}

void workbench_show_all(workbench *workbench) {
    stage *stage = &workbench->stage;
    stage->camera = camera_reset(stage->camera);
    stage->camera.fit = !stage->scene.kind->one_sprite;
}

void workbench_toggle_panel(workbench *workbench) {
    workbench->closed_panel = workbench->shows_panel;
    workbench->shows_panel = !workbench->shows_panel;
}
