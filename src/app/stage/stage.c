/* One frame of a stage: the step, and then the draw. */
#include "app/stage/stage.h"

#include "app/support/stack_names.h"
#include "base/error.h"

#include <glad/gl.h>

#include <math.h>
#include <string.h>

void stage_step(stage *stage, double seconds) {
    double start = sw_now();
    if (stage->baseline)
        baseline_step(stage->baseline, &stage->scene, seconds);
    else
        scene_step(&stage->scene, seconds);
    stage->stats.update_ms = (sw_now() - start) * 1e3;
}

sw_ticks stage_time(const stage *stage) {
    return stage->baseline ? baseline_time(stage->baseline)
                           : sw_sprites_describe(stage->scene.sprites).time;
}

const sw_uniform *stage_uniform(const stage *stage, const char *name) {
    const sw_uniform *uniform;
    for (int i = 0; (uniform = sw_renderer_uniform(stage->renderer, i)); i++)
        if (!strcmp(uniform->name, name))
            break;
    return uniform;
}

/* No effect reaches the background, so it is dimmed here as night.glsl dims the sky. */
static sw_color by_moonlight(const stage *stage, sw_color day) {
    const sw_uniform *dusk = stage_uniform(stage, "night_dusk"),
                     *moon = stage_uniform(stage, "night_moon");
    if (!dusk || !moon)
        return day;
    uint8_t *parts[] = {&day.r, &day.g, &day.b};
    for (int i = 0; i < 3; i++) {
        double light = 1 + (moon->value[i] - 1) * dusk->value[0];
        *parts[i] = (uint8_t)lround(*parts[i] * fmin(fmax(light, 0), 1));
    }
    return day;
}

sw_color stage_background(const stage *stage) {
    if (stage->options.has_background)
        return stage->options.background;
    if (stage_exports_map(stage))
        return (sw_color){0, 0, 0, 0};
    bool is_night = stack_find(stage->options.over, "night") >= 0;
    return is_night ? by_moonlight(stage, stage->scene.background) : stage->scene.background;
}

const char *stage_passes(const stage *stage) {
    const char *passes = stage->options.pass;
    return passes && strcmp(passes, "none") != 0 ? passes : NULL;
}

/* The framebuffer holds premultiplied colour. */
static void clear(sw_color color) {
    float alpha = color.a / 255.0F, scale = alpha / 255.0F;
    glClearColor(color.r * scale, color.g * scale, color.b * scale, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void give_effects_their_inputs(const stage *stage) {
    sw_renderer *renderer = stage->renderer;
    const options *options = &stage->options;
    int overall = sw_renderer_effect(renderer, options->over);
    sw_renderer_set_overall_effect(renderer, overall < 0 ? SW_EFFECT_NONE : overall);
    const sw_vec4 params = options->params;
    sw_renderer_set_demo(renderer,
                         params.x == 0 && params.y == 0 && params.z == 0 && params.w == 0);
    sw_renderer_set_lit(renderer, options->lit || stage_map(stage).lit);
    sw_renderer_set_pointer(renderer, options->pointer.x, options->pointer.y,
                            options->pointer_down);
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

static bool draw_scene(stage *stage, const sw_view *view, sw_error *error) {
    if (!stage->options.no_draw)
        clear(stage_background(stage));
    if (stage->baseline) {
        stage->stats.draw = baseline_draw(stage->baseline, view);
        return true;
    }
    return sw_renderer_draw(stage->renderer, stage->scene.sprites, view, error);
}

/* A pass whose file is gone or was never good is left out, as such an effect is. */
static bool draw_through_passes(stage *stage, const sw_view *view, int width, int height,
                                sw_error *error) {
    if (stage->options.canvas_width && !stage->options.no_draw)
        clear((sw_color){0, 0, 0, stage_background(stage).a});
    if (!sw_renderer_begin_picture(stage->renderer, view->width, view->height, error))
        return false;
    const bool drawn = draw_scene(stage, view, error);
    sw_error failure;
    if (sw_renderer_end_picture(stage->renderer, stage_passes(stage), width, height, &failure) ||
        failure.code == SW_ERROR_ARGUMENT || failure.code == SW_ERROR_SHADER)
        return drawn;
    return sw_fail(error, failure.code, "%s", failure.message);
}

bool stage_draw(stage *stage, int width, int height, sw_error *error) {
    const sw_error *failure = &stage->scene.failure;
    if (failure->code != SW_OK)
        return sw_fail(error, failure->code, "%s", failure->message);
    if (stage->scene.kind == &sheet_scene && !camera_stretches(stage->camera, &stage->scene))
        shape_like_a_cell(stage);
    const sw_view view = camera_view(stage->camera, &stage->scene, width, height);
    double start = sw_now();
    if ((stage->scene.map &&
         !sw_map_update(stage->scene.map, &view, !stage_exports_map(stage), error)) ||
        !stage_follow_lamps(stage, &view, error))
        return false;
    stage->stats.update_ms += (sw_now() - start) * 1e3;
    give_effects_their_inputs(stage);
    stage->stats.sprites = sw_sprites_describe(stage->scene.sprites).count;
    sw_draw_stats *draw = &stage->stats.draw;
    start = sw_now();
    const bool drawn = stage_passes(stage) || stage->options.canvas_width
                           ? draw_through_passes(stage, &view, width, height, error)
                           : draw_scene(stage, &view, error);
    if (!stage->baseline)
        *draw = sw_renderer_stats(stage->renderer);
    double rest_ms = (sw_now() - start) * 1e3 - draw->sort_ms - draw->upload_ms;
    stage->stats.submit_ms = draw->draw_calls ? rest_ms : 0;
    return drawn;
}
