/* The sprites that a stage adds to its scene: the night's, and the lights of --light. */
#include "app/stage/stage.h"

#include "app/support/stack_names.h"

#include <math.h>

static const sw_color LANTERN = {255, 150, 50, 255};

/* Its radius is a share of the picture's height, so that it suits any scene and zoom. */
static const float LANTERN_STRENGTH = 1.3F, LANTERN_REACH = 0.14F, PRESSED_LANTERN = 1.5F;

static double value_of(const stage *stage, const char *name) {
    const sw_uniform *uniform = stage_uniform(stage, name);
    return uniform ? uniform->value[0] : 1;
}

/* The night.glsl of an earlier release paints its own lamps. */
static bool wants_night(const stage *stage) {
    return stack_find(stage->options.over, "night") >= 0 &&
           sw_renderer_effect(stage->renderer, stage->options.over) > 0 &&
           !stage_uniform(stage, "night_map_size");
}

static bool add_lights(stage *stage, int white, sw_error *error) {
    for (int i = 0; i < stage->options.light_count; i++) {
        const light_option *given = &stage->options.lights[i];
        sw_sprite_desc light = scene_light(white, given->radius, given->color, 1);
        light.x = given->x;
        light.y = given->y;
        light.params.w = given->height;
        if (!scene_add_lamp(&stage->scene, &light, error).generation)
            return false;
    }
    return true;
}

static bool add_night(stage *stage, int white, sw_error *error) {
    scene *scene = &stage->scene;
    const scene_setup setup = {.atlas = stage->atlas, .seed = stage->options.seed};
    const sw_sprite_desc lantern = scene_light(white, 1, LANTERN, LANTERN_STRENGTH);
    if (scene->kind->add_night && !scene->kind->add_night(scene, &setup, white, error))
        return false;
    scene->lamps.lantern = scene_add_lamp(scene, &lantern, error);
    return scene->lamps.lantern.generation;
}

/* They start at time 0, so that a picture does not depend on when the night fell. */
static bool make_lamps(stage *stage, bool is_night, sw_error *error) {
    scene *scene = &stage->scene;
    scene_remove_lamps(scene);
    if (is_night || stage->options.light_count) {
        const int white = sw_atlas_white(stage->atlas, error);
        if (white == SW_NO_CLIP || (is_night && !add_night(stage, white, error)) ||
            !add_lights(stage, white, error))
            return false;
    }
    const double seconds = (double)stage_time(stage) / SW_TICKS_PER_SECOND;
    sw_sprite_state state;
    for (int i = 0; i < scene->lamps.count; i++)
        if (sw_sprite_get(scene->sprites, scene->lamps.sprites[i], &state))
            sw_sprite_seek(scene->sprites, scene->lamps.sprites[i],
                           state.desc.seek + seconds * state.desc.speed);
    scene->lamps.are_made = true;
    scene->lamps.is_night = is_night;
    scene->lamps.glow = UINT8_MAX;
    return true;
}

/* night.glsl dims the lights, and this the windows that go with them. */
static void fade_glow(stage *stage) {
    scene_lamps *lamps = &stage->scene.lamps;
    const double share = value_of(stage, "night_dusk") * value_of(stage, "night_lamps");
    const uint8_t glow = (uint8_t)lround(UINT8_MAX * fmin(fmax(share, 0), 1));
    for (int i = 0; glow != lamps->glow && i < lamps->count; i++)
        if (sw_sprite_blend(stage->scene.sprites, lamps->sprites[i]) != SW_BLEND_LIGHT)
            sw_sprite_set_color(stage->scene.sprites, lamps->sprites[i],
                                (sw_color){255, 255, 255, glow});
    lamps->glow = glow;
}

bool stage_follow_lamps(stage *stage, const sw_view *view, sw_error *error) {
    scene *scene = &stage->scene;
    const options *options = &stage->options;
    const bool is_night = wants_night(stage);
    if ((!scene->lamps.are_made || scene->lamps.is_night != is_night) &&
        !make_lamps(stage, is_night, error))
        return false;
    if (!is_night)
        return true;
    const float reach = 2 * LANTERN_REACH * (options->pointer_down ? PRESSED_LANTERN : 1);
    const float shape = (float)view->height / (float)view->width;
    sw_sprite_set_position(scene->sprites, scene->lamps.lantern, options->pointer.x,
                           options->pointer.y);
    sw_sprite_set_scale(scene->sprites, scene->lamps.lantern, reach * shape / view->matrix[0],
                        reach / view->matrix[5]);
    /* On a map, the pointer's default place is a corner. */
    sw_sprite_set_hidden(scene->sprites, scene->lamps.lantern,
                         scene->map && options->pointer.x == 0 && options->pointer.y == 0);
    fade_glow(stage);
    return true;
}
