#include "app/scenes/scene.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

const scene_kind *const scene_kinds[SCENE_KINDS] = {&village_scene, &crowd_scene, &swarm_scene,
                                                    &scroll_scene,  &sheet_scene, &single_scene,
                                                    &gallery_scene, &map_scene};

bool scene_create(scene *scene, const scene_kind *kind, const scene_setup *setup, sw_error *error) {
    sw_sprites_desc store = setup->store;
    store.order = setup->sort ? SW_ORDER_Y : kind->order;
    store.capacity = kind->plain ? setup->count : 0;
    *scene = (struct scene){.kind = kind,
                            .sprites = sw_sprites_create(setup->atlas, &store, error),
                            .seed = setup->seed,
                            .texel_size = 1,
                            .background = {38, 43, 68, 255}};
    if (scene->sprites && kind->build(scene, setup, error))
        return true;
    scene_destroy(scene);
    return false;
}

void scene_destroy(scene *scene) {
    sw_map_destroy(scene->map);
    sw_sprites_destroy(scene->sprites);
    free(scene->lamps.sprites);
    free(scene->state);
    *scene = (struct scene){.kind = NULL};
}

sw_sprite scene_add_lamp(scene *scene, const sw_sprite_desc *desc, sw_error *error) {
    scene_lamps *lamps = &scene->lamps;
    if (!sw_reserve(&lamps->sprites, &lamps->capacity, lamps->count + 1, sizeof(sw_sprite), error))
        return (sw_sprite){0, 0};
    return lamps->sprites[lamps->count++] = sw_sprite_add(scene->sprites, desc, error);
}

void scene_remove_lamps(scene *scene) {
    scene_lamps *lamps = &scene->lamps;
    if (sw_sprites_remove_many(scene->sprites, lamps->sprites, lamps->count))
        sw_sprites_borrow(scene->sprites, 0); /* closes the holes */
    *lamps = (scene_lamps){lamps->sprites, .capacity = lamps->capacity};
}

bool scene_set_count(scene *scene, const scene_setup *setup, const sw_vec2 *at, sw_error *error) {
    if (!scene->kind->add || setup->count == scene->count)
        return true;
    scene_remove_lamps(scene);
    if (setup->count > scene->count)
        return scene->kind->add(scene, setup, at, error);
    sw_sprites_borrow(scene->sprites, 0); /* closes the holes, so that rows count characters */
    while (scene->count > setup->count) {
        uint32_t id = sw_sprites_borrow_sparse(scene->sprites, 0).id[--scene->count];
        sw_sprite_remove(scene->sprites, sw_sprites_find(scene->sprites, id));
    }
    sw_sprites_borrow(scene->sprites, 0); /* or the new holes are drawn as blank instances */
    return true;
}

void scene_set_effect(scene *scene, const scene_setup *setup) {
    if (scene->map) {
        scene_set_map_effect(scene, setup);
        return;
    }
    sw_arrays all = sw_sprites_borrow(scene->sprites, SW_FIELD_TRAITS | SW_FIELD_PARAMS);
    for (int row = 0; row < scene->count; row++) {
        all.traits[row].effect = (uint8_t)(setup->effect ? setup->effect : scene->kind->effect);
        all.params[row] = setup->params;
    }
}

void scene_step(scene *scene, double seconds) {
    if (scene->kind->move && seconds > 0)
        scene->kind->move(scene, seconds);
    sw_sprites_advance(scene->sprites, seconds);
}

int scene_pick_clip(const scene_setup *setup, const char *name, uint64_t *seed) {
    if (setup->clip != SW_NO_CLIP)
        return setup->clip;
    if (setup->own_sheet)
        return seed ? random_int(seed, sw_atlas_describe(setup->atlas)->clip_count) : 0;
    return sw_atlas_clip(setup->atlas, name);
}

sw_vec2 scene_scatter(sw_vec2 center, float radius, uint64_t *seed) {
    const float full_turn = 6.2831853F;
    float angle = random_between(seed, 0, full_turn), distance = random_between(seed, 0, radius);
    return (sw_vec2){center.x + distance * cosf(angle), center.y + distance * sinf(angle)};
}

static int frames_in(const sw_atlas_info *info, int clip) {
    return clip >= SW_STILL(0) ? 1 : info->clips[clip].frame_count;
}

static const sw_frame *frame_of(const sw_atlas_info *info, int clip, int index) {
    return &info->frames[clip >= SW_STILL(0) ? clip - SW_STILL(0)
                                             : info->clips[clip].frames[index]];
}

static int longest_side(const sw_atlas_info *info, int clip) {
    int side = 1;
    for (int i = 0; i < frames_in(info, clip); i++) {
        const sw_frame *frame = frame_of(info, clip, i);
        side = frame->width > side ? frame->width : side;
        side = frame->height > side ? frame->height : side;
    }
    return side;
}

int scene_frame_side(const scene_setup *setup, const char *name) {
    const sw_atlas_info *info = sw_atlas_describe(setup->atlas);
    if (!setup->own_sheet || setup->clip != SW_NO_CLIP)
        return longest_side(info, scene_pick_clip(setup, name, NULL));
    int clips_of_side[SW_MAX_IMAGE_SIDE + 1] = {0}, side = 0;
    for (int clip = 0; clip < info->clip_count; clip++)
        clips_of_side[longest_side(info, clip)]++;
    for (int fitting = 0; fitting * 4 < info->clip_count * 3;)
        fitting += clips_of_side[++side];
    return side;
}

void scene_frame_sprite(scene *scene, const sw_atlas *atlas, bool whole_clip) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    sw_sprite_state state;
    if (!sw_sprite_get(scene->sprites, sw_sprites_find(scene->sprites, 0), &state))
        return;
    int clip = whole_clip ? state.desc.clip : SW_STILL(state.frame);
    sw_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < frames_in(info, clip); i++) {
        const sw_frame *frame = frame_of(info, clip, i);
        low =
            (sw_vec2){fminf(low.x, -frame->pivot_x), fminf(low.y, frame->pivot_y - frame->height)};
        high =
            (sw_vec2){fmaxf(high.x, frame->width - frame->pivot_x), fmaxf(high.y, frame->pivot_y)};
    }
    sw_vec2 scale = {state.desc.scale_x, state.desc.scale_y};
    scene->low = (sw_vec2){low.x * scale.x, low.y * scale.y};
    scene->high = (sw_vec2){fmaxf(high.x, low.x + 1) * scale.x, fmaxf(high.y, low.y + 1) * scale.y};
}
