/* All that happens to a stage between frames: opening, changing and closing it. */
#include "app/stage/stage.h"

#include "app/platform/typeface.h"
#include "app/scenes/swarm.h"
#include "app/stage/sheet.h"
#include "app/support/messages.h"
#include "app/support/stack_names.h"
#include "app/support/system.h"
#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* The failure of the main shaders, or of an effect in that stack; or NULL. */
static const sw_shader_failure *failure_in(const sw_renderer *renderer, const char *stack) {
    const sw_shader_failure *failure;
    for (int i = 0; (failure = sw_renderer_shader_failure(renderer, i)); i++)
        if (!failure->effect || stack_find(stack, failure->effect) >= 0)
            break;
    return failure;
}

static bool find_effect(const char *option, const char *name, const sw_renderer *renderer,
                        int *effect, sw_error *error) {
    *effect = name ? sw_renderer_effect(renderer, name) : SW_EFFECT_NONE;
    if (*effect >= 0)
        return true;
    if (failure_in(renderer, name))
        return sw_fail(error, SW_ERROR_SHADER, "%s", failure_in(renderer, name)->message);
    sw_set_error(error, SW_ERROR_ARGUMENT, "%s: there is no \"%s\"; ", option, name);
    for (int i = 0; sw_renderer_pass_name(renderer, i); i++)
        if (stack_find(name, sw_renderer_pass_name(renderer, i)) >= 0)
            sw_add_to_error(error, "%s is a pass, for --pass; ",
                            sw_renderer_pass_name(renderer, i));
    if (name && strchr(name, '+'))
        sw_add_to_error(error, "a stack joins up to %d effects with +; ", SW_MAX_STACK);
    sw_add_to_error(error,
                    "an effect NAME is looked for in DIR/effects/NAME.glsl of --shaders DIR; "
                    "the effects are:");
    for (int i = 0; i < SW_MAX_EFFECTS; i++)
        if (sw_renderer_effect_name(renderer, i))
            sw_add_to_error(error, "%s %s", i ? "," : "", sw_renderer_effect_name(renderer, i));
    return false;
}

bool stage_find_effect(const options *options, const sw_renderer *renderer, int *effect,
                       sw_error *error) {
    return find_effect("--effect", options->effect, renderer, effect, error);
}

bool stage_has_pass(const stage *stage, const char *name) {
    const char *known;
    for (int i = 0; (known = sw_renderer_pass_name(stage->renderer, i)); i++)
        if (!strcmp(known, name))
            break;
    return known != NULL;
}

static bool check_pass(const stage *stage, const char *name, sw_error *error) {
    char file[SW_LONGEST_PATH + 8];
    snprintf(file, sizeof file, "passes/%s", name);
    const sw_shader_failure *failure = failure_in(stage->renderer, file);
    if (failure)
        return sw_fail(error, SW_ERROR_SHADER, "%s", failure->message);
    if (stage_has_pass(stage, name))
        return true;
    if (strchr(name, ',') || sw_renderer_effect(stage->renderer, name) > 0)
        return sw_fail(error, SW_ERROR_ARGUMENT, "--pass: there is no \"%.200s\"; %s", name,
                       strchr(name, ',') ? "join passes with +"
                                         : "that is an effect, for --effect or --over");
    sw_set_error(
        error, SW_ERROR_ARGUMENT,
        "--pass: there is no \"%.200s\"; a pass NAME is looked for in DIR/passes/NAME.glsl of "
        "--shaders DIR; the passes are:",
        name);
    for (int i = 0; sw_renderer_pass_name(stage->renderer, i); i++)
        sw_add_to_error(error, "%s %s", i ? "," : "", sw_renderer_pass_name(stage->renderer, i));
    return false;
}

static bool check_passes(const stage *stage, sw_error *error) {
    char name[SW_LONGEST_PATH];
    for (int i = 0; stack_layer(stage_passes(stage), i, name); i++)
        if (i == SW_MAX_STACK
                ? !sw_fail(error, SW_ERROR_ARGUMENT, "--pass: at most %d run in turn", SW_MAX_STACK)
                : !check_pass(stage, name, error))
            return false;
    return true;
}

bool stage_check_over(const stage *stage, sw_error *error) {
    int overall;
    return find_effect("--over", stage->options.over, stage->renderer, &overall, error) &&
           check_passes(stage, error);
}

static sw_playback playback_for(method method) {
    return method == METHOD_GPU ? SW_PLAYBACK_SHADER : SW_PLAYBACK_CPU;
}

bool stage_check_method(const options *options, const sw_renderer *renderer, sw_error *error) {
    bool has_effect = sw_renderer_effect(renderer, options->effect) > SW_EFFECT_NONE ||
                      sw_renderer_effect(renderer, options->over) > SW_EFFECT_NONE ||
                      options_have_light(options) || options->pass || options->canvas_width;
    bool plain = options->scene->plain && !has_effect && options->filter == SW_FILTER_NEAREST;
    return plain || !method_is_baseline(options->method) ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "--method %s draws only the swarm and crowd scenes, with no effect, light, "
                   "pass, canvas or linear filter",
                   method_names[options->method]);
}

static bool make_baseline(stage *stage, sw_error *error) {
    const options *options = &stage->options;
    stage->baseline = NULL;
    if (!method_is_baseline(options->method))
        return true;
    if (!stage_check_method(options, stage->renderer, error))
        return false;
    stage->baseline = baseline_create(options, &stage->scene, stage->atlas, error);
    return stage->baseline != NULL;
}

static int first_given(int first, int second, int otherwise) {
    return first ? first : (second ? second : otherwise);
}

static bool make_setup(const stage *stage, const options *options, scene_setup *setup,
                       sw_error *error) {
    *setup = (scene_setup){
        .atlas = stage->atlas,
        .renderer = stage->renderer,
        .own_sheet = options->sheet != NULL,
        .count = options->count,
        .seed = options->seed,
        .params = options->params,
        .width = first_given(options->canvas_width, options->width, DEFAULT_WIDTH),
        .height = first_given(options->canvas_height, options->height, DEFAULT_HEIGHT),
        .zoom = (float)fmax(options->zoom, 0),
        .sprite_size = (float)options->sprite_size,
        .workload = options->workload,
        .alpha = (uint8_t)lround(options->alpha * 255),
        .sort = options->sort,
        .store = {.playback = playback_for(options->method),
                  .threads = options->threads,
                  .kernel = options->kernel},
    };
    return sheet_find_clip(options, stage->atlas, &setup->clip, error) &&
           stage_find_effect(options, stage->renderer, &setup->effect, error);
}

/* Builds the scene and its baseline from the stage's options, atlas and renderer. */
static bool populate(stage *stage, sw_ticks time, sw_error *error) {
    scene_setup setup;
    if (!make_setup(stage, &stage->options, &setup, error) ||
        !scene_create(&stage->scene, stage->options.scene, &setup, error))
        return false;
    sw_sprites_set_time(stage->scene.sprites, time);
    return make_baseline(stage, error);
}

void stage_warn_of_shaders(const stage *stage) {
    const char *warning;
    for (int i = 0; (warning = sw_renderer_shader_warning(stage->renderer, i)); i++)
        say("warning: %s", warning);
}

bool stage_has_shaders(const stage *stage) {
    return !failure_in(stage->renderer, NULL);
}

/* A broken effect matters only if it is used, which is not known until the scene is built. */
static bool load_shaders(stage *stage, sw_error *shader_error, sw_error *error) {
    const char *folder = stage->options.shaders;
    if (shader_error)
        shader_error->code = SW_OK;
    if (!folder || sw_renderer_load_shaders(stage->renderer, folder, error))
        return true;
    bool goes_on = error->code != SW_ERROR_MEMORY && stage_has_shaders(stage);
    /* On a page, whatever is wrong with them can be mended only in the editor beside the window. */
    goes_on |= shader_error && (error->code == SW_ERROR_SHADER || IN_BROWSER);
    if (goes_on && shader_error)
        *shader_error = *error;
    return goes_on;
}

/* With no window to show its error in, a broken effect must not be drawn in an earlier form. */
static bool check_effects_in_use(const stage *stage, sw_error *error) {
    if (!sw_renderer_shader_failure(stage->renderer, 0))
        return true;
    bool is_used[SW_MAX_EFFECTS] = {false};
    sw_arrays rows = sw_sprites_borrow_sparse(stage->scene.sprites, 0);
    for (int i = 0; i < rows.count; i++)
        is_used[rows.traits[i].effect] = true;
    const sw_shader_failure *failure = failure_in(stage->renderer, stage->options.over);
    for (int i = 0; i < SW_MAX_EFFECTS && !failure; i++)
        if (is_used[i])
            failure = failure_in(stage->renderer, sw_renderer_effect_name(stage->renderer, i));
    if (failure)
        return sw_fail(error, SW_ERROR_SHADER, "%s", failure->message);
    if (!check_passes(stage, error))
        return false;
    for (int i = 0; (failure = sw_renderer_shader_failure(stage->renderer, i)); i++)
        say("warning: %s%s, which is not in use, is broken: %s",
            strchr(failure->effect, '/') ? "" : "the effect ", failure->effect, failure->message);
    return true;
}

bool stage_load(stage *stage, const options *options, sw_gl_loader load_gl, sw_error *shader_error,
                sw_error *error) {
    *stage = (struct stage){.options = *options};
    stage->atlas = typeface_choose(options->font, error) ? sheet_load(options, error) : NULL;
    stage->options.scene = sheet_scene_for(options, stage->atlas);
    stage->camera = (camera){.fit = options->zoom == ZOOM_FIT,
                             .zoom = (float)fmax(options->zoom, 0),
                             .magnify = (float)options->magnify,
                             .canvas_width = options->canvas_width,
                             .canvas_height = options->canvas_height,
                             .centered = options->has_center,
                             .center = {(float)options->center[0], (float)options->center[1]}};
    sw_renderer_desc desc = {.load_gl = load_gl,
                             .filter = options->filter,
                             .streaming = options->streaming,
                             .ordering = options->ordering,
                             .dry_run = options->no_draw,
                             .clobber_gl_state = true};
    if (stage->atlas)
        stage->renderer = sw_renderer_create(stage->atlas, &desc, error);
    if (!stage->renderer || !load_shaders(stage, shader_error, error))
        return false;
    stage_warn_of_shaders(stage);
    return true;
}

/* It is the first thing that people try, and it darkens only the water and the fires. */
static void advise_on_lighting(const options *options) {
    for (int i = 0; options->scene == &village_scene && !options_have_light(options) &&
                    i < options->settings.count;
         i++)
        if (strstr(options->settings.items[i], "light_color=") == options->settings.items[i])
            say("light_color lights only the water and the fires; try --lit, or --over night");
}

bool stage_start(stage *stage, bool shaders_broken, sw_error *error) {
    if (shaders_broken && sw_renderer_effect(stage->renderer, stage->options.effect) < 0)
        stage->options.effect = NULL;
    const struct stage before = *stage;
    if (!populate(stage, stage->options.time, error) || !stage_follow_map(stage, &before, error))
        return false;
    stage_follow_scene_values(stage);
    advise_on_lighting(&stage->options);
    if (!shaders_broken && !check_effects_in_use(stage, error))
        return false;
    bool sound = shaders_broken || stage_check_over(stage, error);
    for (int i = 0; sound && i < stage->options.settings.count; i++)
        sound =
            stage_apply_setting(stage, stage->options.settings.items[i], error) || shaders_broken;
    if (!sound)
        return false;
    for (int i = 0; i < stage->options.steps; i++)
        stage_step(stage, FIXED_STEP);
    return true;
}

bool stage_open(stage *stage, const options *options, sw_gl_loader load_gl, sw_error *shader_error,
                sw_error *error) {
    bool opened = stage_load(stage, options, load_gl, shader_error, error) &&
                  stage_start(stage, shader_error && shader_error->code != SW_OK, error);
    if (!opened)
        stage_close(stage);
    return opened;
}

static void clear_scene(stage *stage) {
    baseline_destroy(stage->baseline);
    scene_destroy(&stage->scene);
    sw_atlas_destroy(stage->atlas);
}

void stage_close(stage *stage) {
    sw_renderer_destroy(stage->renderer);
    clear_scene(stage);
    *stage = (struct stage){.atlas = NULL};
}

bool stage_start_again(stage *stage, int count, sw_error *error) {
    sw_ticks time = stage_time(stage);
    baseline_destroy(stage->baseline);
    stage->baseline = NULL;
    scene_destroy(&stage->scene);
    stage->options.count = count;
    return populate(stage, time, error);
}

bool stage_change(stage *stage, const options *wanted, sw_error *error) {
    struct stage next = {*wanted, sheet_load(wanted, error), stage->renderer,
                         .camera = stage->camera};
    next.options.scene = sheet_scene_for(wanted, next.atlas);
    if (!next.atlas || !populate(&next, stage_time(stage), error) ||
        !stage_follow_map(&next, stage, error) ||
        !sw_renderer_set_atlas(stage->renderer, next.atlas, error)) {
        clear_scene(&next);
        return false;
    }
    if (next.options.scene != stage->options.scene || wanted->sheet != stage->options.sheet)
        next.camera = camera_reset(stage->camera);
    memcpy(next.scene_values, stage->scene_values, sizeof next.scene_values);
    stage_follow_scene_values(&next);
    next.stats = stage->stats;
    clear_scene(stage);
    *stage = next;
    return true;
}

/* Builds a table or a map anew from the stage's atlas, which may have lost the clip that was asked
 * for. */
static bool lay_out_again(stage *stage, sw_error *error) {
    struct stage next = *stage;
    int clip;
    if (!sheet_find_clip(&next.options, next.atlas, &clip, error)) {
        next.options.clip = NULL;
        next.options.frame = -1;
    }
    if (sw_renderer_effect(next.renderer, next.options.effect) < 0)
        next.options.effect = NULL;
    if (!populate(&next, stage_time(stage), error))
        return false;
    const bool followed = stage_follow_map(&next, stage, error);
    scene_destroy(&stage->scene);
    *stage = next;
    return followed;
}

bool stage_fit_picture(stage *stage, int width, int height, sw_error *error) {
    options *options = &stage->options;
    if (!options->scene->is_table || (width == options->width && height == options->height))
        return true;
    options->width = width;
    options->height = height;
    return lay_out_again(stage, error);
}

/* A baseline moves its own copy of the sprites; this brings the scene's up to date. */
static void take_back_sprites(stage *stage) {
    if (stage->baseline)
        baseline_hand_back(stage->baseline, &stage->scene);
}

bool stage_set_method(stage *stage, method method, sw_error *error) {
    take_back_sprites(stage);
    struct stage next = *stage;
    next.options.method = method;
    if (!make_baseline(&next, error))
        return false;
    sw_sprites_set_playback(next.scene.sprites, playback_for(method));
    baseline_destroy(stage->baseline);
    *stage = next;
    return true;
}

/* The built-in sheet has its normal map only while there is light. The sprites stay as they are. */
static bool follow_light(stage *stage, const options *wanted, sw_error *error) {
    if (wanted->sheet || stage->scene.map ||
        options_have_light(wanted) == options_have_light(&stage->options))
        return true;
    sw_atlas *atlas = sheet_load(wanted, error);
    scene_remove_lamps(&stage->scene);
    bool moved = atlas && sw_renderer_set_atlas(stage->renderer, atlas, error);
    if (moved && !(moved = sw_sprites_set_atlas(stage->scene.sprites, atlas, error)))
        sw_renderer_set_atlas(stage->renderer, stage->atlas, NULL);
    sw_atlas_destroy(moved ? stage->atlas : atlas);
    stage->atlas = moved ? atlas : stage->atlas;
    if (moved && stage->options.scene == &swarm_scene)
        swarm_follow_atlas(&stage->scene, atlas);
    return moved;
}

bool stage_adjust(stage *stage, const options *wanted, const sw_vec2 *at, sw_error *error) {
    scene_setup setup;
    if (!stage_check_method(wanted, stage->renderer, error) ||
        !make_setup(stage, wanted, &setup, error) || !follow_light(stage, wanted, error))
        return false;
    setup.atlas = stage->atlas;
    take_back_sprites(stage);
    baseline_destroy(stage->baseline);
    if (wanted->count == stage->options.count)
        scene_set_effect(&stage->scene, &setup);
    bool done = scene_set_count(&stage->scene, &setup, at, error);
    stage->options = *wanted;
    stage->options.count = done ? wanted->count : stage->scene.count;
    if (make_baseline(stage, error))
        return done;
    stage->options.method = METHOD_TUNED;
    return false;
}

/* The library has moved the sprites to the new atlas; this is for all else that was made of it. */
static bool follow_atlas(stage *stage, sw_error *error) {
    take_back_sprites(stage);
    baseline_destroy(stage->baseline);
    stage->baseline = NULL;
    if (stage->options.scene == &swarm_scene)
        swarm_follow_atlas(&stage->scene, stage->atlas);
    if (stage->scene.scripted)
        return stage_change(stage, &stage->options, error);
    if (stage->scene.kind->is_table || stage->scene.map)
        return lay_out_again(stage, error);
    if (stage->scene.kind->one_sprite)
        scene_frame_sprite(&stage->scene, stage->atlas, true);
    return stage_set_method(stage, stage->options.method, error);
}

sw_reloaded stage_reload(stage *stage, sw_error *error) {
    sw_reloaded result =
        sw_reload(&stage->atlas, &stage->scene.sprites, 1, &stage->renderer, 1, error);
    if (result != SW_RELOAD_NOTHING)
        stage_follow_scene_values(stage);
    if (result != SW_RELOAD_SHEETS || follow_atlas(stage, error))
        return result;
    if (method_is_baseline(stage->options.method))
        stage->options.method = METHOD_TUNED;
    return SW_RELOAD_SHEETS_FAILED;
}

void stage_set_time(stage *stage, sw_ticks time) {
    take_back_sprites(stage);
    sw_sprites_set_time(stage->scene.sprites, time);
    if (stage->baseline)
        baseline_take_over(stage->baseline, &stage->scene);
}
