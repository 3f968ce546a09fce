/* Compares what a store tells with its model, and makes the store whose picture is the right one.
 */
#include "gpu/model_rig.h"

#include <math.h>
#include <stdlib.h>

static bool same_handle(sw_sprite a, sw_sprite b) {
    return a.id == b.id && a.generation == b.generation;
}

static void check_looks(rig *rig, const sw_sprite_desc *got, const sw_sprite_desc *wanted) {
    sw_vec4 a = got->params, b = wanted->params;
    expect(rig, got->x == wanted->x && got->y == wanted->y);
    expect(rig, got->scale_x == wanted->scale_x && got->scale_y == wanted->scale_y);
    expect(rig, got->rotation == wanted->rotation);
    expect(rig, got->flip_x == wanted->flip_x && got->flip_y == wanted->flip_y);
    expect(rig, got->hidden == wanted->hidden && got->layer == wanted->layer);
    expect(rig, !memcmp(&got->color, &wanted->color, sizeof got->color));
    expect(rig, got->effect == wanted->effect && got->blend == wanted->blend);
    expect(rig, a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w);
}

void check_sprites(rig *rig) {
    const sw_sprites *store = rig->subject->store;
    const model *model = &rig->subject->model;
    sw_sprites_info info = sw_sprites_describe(store);
    expect(rig, info.count == model->count && info.time == model->time);
    expect(rig, info.order == model->order && info.playback == model->playback);
    for (const model_sprite *sprite = model->sprites; sprite < model->sprites + model->count;
         sprite++) {
        sw_sprite_state got, wanted = model_state(model, sprite);
        expect(rig, same_handle(sw_sprites_find(store, sprite->handle.id), sprite->handle));
        expect(rig, sw_sprite_get(store, sprite->handle, &got));
        check_looks(rig, &got.desc, &wanted.desc);
        expect(rig, got.desc.clip == wanted.desc.clip && got.frame == wanted.frame);
        expect(rig, got.desc.speed == wanted.desc.speed && got.desc.paused == wanted.desc.paused);
        expect(rig, sw_sprite_blend(store, sprite->handle) == sprite->desc.blend);
        expect(rig, got.finished == wanted.finished);
        expect(rig, got.frame_in_clip == model_frame_in_clip(model, sprite));
        expect(rig, got.phase == model_phase(model, sprite));
        expect(rig, got.desc.clip >= SW_STILL(0) || fabs(got.desc.seek - wanted.desc.seek) < 1e-9);
    }
}

/* The model must be in creation order. */
void check_rows(rig *rig, sw_arrays rows) {
    const model *model = &rig->subject->model;
    expect(rig, rows.count == model->count);
    for (int row = 0; row < rows.count; row++) {
        sw_traits traits = rows.traits[row];
        sw_sprite_desc got = {.x = rows.position[row].x,
                              .y = rows.position[row].y,
                              .scale_x = rows.scale[row].x,
                              .scale_y = rows.scale[row].y,
                              .rotation = rows.rotation[row],
                              .flip_x = traits.flip & SW_FLIP_X,
                              .flip_y = traits.flip & SW_FLIP_Y,
                              .hidden = traits.hidden,
                              .color = rows.color[row],
                              .layer = traits.layer,
                              .effect = traits.effect,
                              .params = rows.params[row],
                              .blend = traits.blend};
        expect(rig, rows.id[row] == model->sprites[row].handle.id);
        check_looks(rig, &got, &model->sprites[row].desc);
    }
}

static bool has_event(const model_sprite *sprite) {
    return sprite->looped || sprite->ended || sprite->entered;
}

/* As a game would, it sometimes replaces finished sprites while it lists the events. */
void check_events(rig *rig) {
    sw_sprites *store = rig->subject->store;
    model *model = &rig->subject->model;
    int ids = model->most_held, expected = 0;
    int *index_by_id = test_calloc((size_t)ids + 1, sizeof *index_by_id);
    for (int i = 0; i < model->count; i++) {
        index_by_id[model->sprites[i].handle.id] = i;
        expected += has_event(&model->sprites[i]);
        expect(rig, sw_sprite_marks_entered(store, model->sprites[i].handle) ==
                        model->sprites[i].entered);
    }
    int to_replace = one_in(rig, 4) ? 3 : 0, removed = 0;
    for (sw_event event = {0}; sw_sprites_next_event(store, &event); expected--) {
        expect(rig, event.sprite.id < (uint32_t)ids);
        model_sprite *sprite = &model->sprites[index_by_id[event.sprite.id]];
        expect(rig, same_handle(event.sprite, sprite->handle) && has_event(sprite));
        expect(rig, event.looped == sprite->looped && event.finished == sprite->ended);
        sprite->entered = sprite->looped = sprite->ended =
            false; /* so that it cannot be listed twice */
        if (event.finished && removed++ < to_replace) {
            expect(rig, sw_sprite_remove(store, event.sprite));
            model_remove(model, sprite);
            index_by_id[sprite->handle.id] = (int)(sprite - model->sprites);
            add_one(rig);
        }
    }
    test_free(index_by_id);
    expect(rig, expected == 0);
}

static int effect_in(const rig *rig, int effect, const int *numbers) {
    int i = 0;
    while (rig->effects[i] != effect)
        i++;
    return numbers[i] < 0 ? SW_EFFECT_NONE : numbers[i];
}

/* `s.random` follows the id, so ids must match. An id is below the most sprites ever held, so with
 * a stand-in on every id, the sprite that is added in place of one must get that one's id. */
sw_sprites *fresh_store(rig *rig, sw_order order, const sw_renderer *renderer) {
    model *model = &rig->subject->model;
    sw_sprites_desc plainest = {
        .capacity = 2 * model->most_held, .threads = 1, .kernel = SW_KERNEL_PORTABLE};
    sw_sprites *store = sw_sprites_create(rig->atlas, &plainest, NULL);
    expect(rig, store);
    sw_sprites_set_time(store, model->time);
    int numbers[EFFECTS];
    for (int i = 0; i < EFFECTS; i++)
        numbers[i] = sw_renderer_effect(renderer, effect_names[i]);
    sw_sprite *stand_ins = test_calloc((size_t)model->most_held + 1, sizeof *stand_ins);
    for (int i = 0; i < model->most_held; i++) {
        sw_sprite stand_in = sw_sprite_add(store, NULL, NULL);
        expect(rig, stand_in.id < (uint32_t)model->most_held);
        stand_ins[stand_in.id] = stand_in;
    }
    model_sort(model, order);
    for (int i = 0; i < model->count; i++) {
        const model_sprite *sprite = &model->sprites[i];
        if (sprite->desc.hidden)
            continue;
        sw_sprite_desc desc = sprite->desc;
        desc.clip = SW_STILL(model_state(model, sprite).frame);
        desc.effect = effect_in(rig, desc.effect, numbers);
        expect(rig, sw_sprite_remove(store, stand_ins[sprite->handle.id]));
        sw_sprite added = sw_sprite_add(store, &desc, NULL);
        expect(rig, added.id == sprite->handle.id);
    }
    for (int id = 0; id < model->most_held; id++)
        sw_sprite_remove(store, stand_ins[id]);
    test_free(stand_ins);
    return store;
}
