/* The original instanced crowd: white unit quads at random whole-number positions in a square of
 * side 100 for 10,000, all playing from frame 0, with higher y behind. */
#include "app/scenes/scene.h"
#include "base/random.h"

#include <math.h>

static bool add_at(scene *scene, const scene_setup *setup, sw_vec2 at, sw_error *error) {
    sw_sprite_desc sprite = {.clip = scene_pick_clip(setup, "crowd", &scene->seed),
                             .x = at.x,
                             .y = at.y,
                             .scale_x = scene->texel_size,
                             .scale_y = scene->texel_size,
                             .color = {255, 255, 255, setup->alpha},
                             .effect = setup->effect,
                             .params = setup->params};
    bool added = sw_sprite_add(scene->sprites, &sprite, error).generation;
    scene->count += added;
    return added;
}

static bool build(scene *scene, const scene_setup *setup, sw_error *error) {
    int side = (int)fmax(ceil(sqrt(setup->count)), 1);
    scene->texel_size = 1.0F / (float)scene_frame_side(setup, "crowd");
    /* A user's pivots can lie anywhere in their frames. */
    float reach = setup->own_sheet ? 1 : 0.5F;
    scene->low = (sw_vec2){-reach, -reach};
    scene->high = (sw_vec2){(float)side - 1 + reach, (float)side - 1 + reach};
    scene->framing = setup->own_sheet ? FRAMING_WHOLE_ZOOM : FRAMING_FIT;
    while (scene->count < setup->count) {
        sw_vec2 at;
        at.x = (float)random_int(&scene->seed, side);
        at.y = (float)random_int(&scene->seed, side);
        if (!add_at(scene, setup, at, error))
            return false;
    }
    return true;
}

/* Latecomers stand between the whole numbers, or they would hide behind those already there. */
static bool add(scene *scene, const scene_setup *setup, const sw_vec2 *near, sw_error *error) {
    const float scatter = 4; /* cells */
    while (scene->count < setup->count) {
        sw_vec2 at;
        if (near) {
            at = scene_scatter(*near, scatter, &scene->seed);
        } else {
            at.x = random_between(&scene->seed, scene->low.x, scene->high.x);
            at.y = random_between(&scene->seed, scene->low.y, scene->high.y);
        }
        if (!add_at(scene, setup, at, error))
            return false;
    }
    return true;
}

const scene_kind crowd_scene = {.name = "crowd",
                                .about = "each sprite plays its clip; higher ones stand behind.",
                                .shader = "sprite.frag",
                                .order = SW_ORDER_Y,
                                .plain = true,
                                .build = build,
                                .add = add};
