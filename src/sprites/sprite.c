/* One sprite at a time, by handle. */
#include "base/error.h"
#include "sprites/label.h"
#include "sprites/store.h"

#include <math.h>
#include <string.h>

static bool is_layer(int layer) {
    return layer >= INT8_MIN && layer <= INT8_MAX;
}

static bool is_effect(int effect) {
    return effect >= 0 && effect < SW_MAX_EFFECTS;
}

static bool is_blend(sw_blend blend) {
    return (unsigned)blend <= SW_BLEND_LIGHT;
}

static bool is_speed(double speed) {
    return speed >= 0 && speed <= SW_MAX_SPEED;
}

static bool is_seek(double seconds) {
    return fabs(seconds) < 1e9;
}

static uint32_t thousandths(double speed) {
    return (uint32_t)(speed * SW_MILLITICKS_PER_TICK + 0.5);
}

static uint8_t flip_bits(bool x, bool y) {
    return (uint8_t)((x ? SW_FLIP_X : 0) | (y ? SW_FLIP_Y : 0));
}

static sw_clip_time clip_time_at(const sw_track *track, double seconds) {
    return sw_track_move(track, (sw_clip_time){0, 0}, llround(seconds * SW_TICKS_PER_SECOND),
                         thousandths(1));
}

static void start(sw_sprites *sprites, int row, const sw_track *track, sw_clip_time at,
                  uint32_t speed) {
    sw_store_play(sprites, row, track, at, speed);
    if (sprites->marks)
        sw_store_note_start(sprites, row, at);
}

static bool check_desc(const sw_sprite_desc *desc, sw_error *error) {
    if (!is_layer(desc->layer))
        return sw_fail(error, SW_ERROR_ARGUMENT, "layer %d is not in -128 to 127", desc->layer);
    if (!is_effect(desc->effect))
        return sw_fail(error, SW_ERROR_ARGUMENT, "there is no effect %d%s", desc->effect,
                       desc->effect == -1 ? ": sw_renderer_effect did not know its name" : "");
    if (!is_blend(desc->blend))
        return sw_fail(error, SW_ERROR_ARGUMENT, "there is no blend %d", (int)desc->blend);
    if (!is_speed(desc->speed))
        return sw_fail(error, SW_ERROR_ARGUMENT, "speed must be 0 to %d", SW_MAX_SPEED);
    return is_seek(desc->seek) || sw_fail(error, SW_ERROR_ARGUMENT, "seek is not a usable time");
}

static bool has_life(const sw_sprite_desc *desc) {
    const sw_life *life = &desc->life;
    return sw_life_ends(life) || life->fades || life->shrinks || life->drift.x != 0 ||
           life->drift.y != 0;
}

static bool has_family(const sw_sprite_desc *desc) {
    return desc->parent.generation || desc->lift != 0;
}

bool sw_store_check_desc(sw_sprites *sprites, const sw_sprite_desc *desc, sw_error *error) {
    if (!sw_store_find_track(sprites, desc->clip, error) || !check_desc(desc, error))
        return false;
    if (has_life(desc) &&
        !(sw_life_check(&desc->life, desc->clip, error) && sw_lives_reserve(sprites, 1, error)))
        return false;
    return !has_family(desc) ||
           ((!desc->parent.generation ||
             sw_family_check_parent(sprites, desc->parent, desc->attach, 1, error)) &&
            sw_family_prepare(sprites, error));
}

static void join_family(sw_sprites *sprites, int row, const sw_sprite_desc *desc) {
    sw_member *member = sw_family_member(sprites, row);
    member->lift = desc->lift;
    if (desc->parent.generation) {
        member->offset = (sw_vec2){desc->x, desc->y};
        member->attach = (uint8_t)desc->attach;
        member->own_flip = sprites->traits[row].flip;
        member->own_hidden = desc->hidden;
        sw_family_link(sprites, row, sw_store_row(sprites, desc->parent), SW_NO_ROW);
    }
    sw_family_follow(sprites, row, SW_EVERY_FIELD);
}

int sw_store_add_row(sw_sprites *sprites, const sw_sprite_desc *desc) {
    const sw_track *track = sw_timeline_track(&sprites->timeline, desc->clip);
    int row = sw_store_append(sprites);
    sw_color color = desc->color;
    bool literal = desc->literal;
    sprites->position[row] = (sw_vec2){desc->x, desc->y};
    sprites->scale[row] = (sw_vec2){literal || desc->scale_x != 0 ? desc->scale_x : 1,
                                    literal || desc->scale_y != 0 ? desc->scale_y : 1};
    sw_store_write(sprites, row, SW_COLUMN_ROTATION, &desc->rotation, sizeof(float));
    sprites->color[row] =
        literal || color.r | color.g | color.b | color.a ? color : (sw_color){255, 255, 255, 255};
    sprites->traits[row] =
        (sw_traits){(int8_t)desc->layer, (uint8_t)desc->effect,
                    flip_bits(desc->flip_x, desc->flip_y), desc->hidden, (uint8_t)desc->blend};
    sw_store_write(sprites, row, SW_COLUMN_PARAMS, &desc->params, sizeof(sw_vec4));
    start(sprites, row, track, clip_time_at(track, desc->seek),
          desc->paused ? 0 : thousandths(desc->speed != 0 ? desc->speed : 1));
    sw_store_record(sprites, row,
                    SW_FIELDS | SW_FIELD_CLIP | sw_store_playhead_field(sprites) |
                        SW_FIELD_PRESENCE);
    if (has_family(desc))
        join_family(sprites, row, desc);
    if (sw_life_ends(&desc->life))
        sw_life_start(sprites, row, &desc->life);
    return row;
}

/* A label's descriptor holds no text, so its copy would draw nothing. */
static bool check_plain(sw_sprites *sprites, const sw_sprite_desc *desc, sw_error *error) {
    return sw_store_check_desc(sprites, desc, error) &&
           (!sprites->lettering || sw_timeline_track(&sprites->timeline, desc->clip)->radius > 0 ||
            desc->clip != SW_STILL(sw_lettering_blank(sprites, NULL)) ||
            sw_fail(error, SW_ERROR_ARGUMENT,
                    "that is a label's descriptor: give it to sw_label_add, with sw_label_get's"));
}

static sw_sprite add_checked(sw_sprites *sprites, const sw_sprite_desc *desc) {
    return sw_sprites_find(sprites, sprites->id[sw_store_add_row(sprites, desc)]);
}

sw_sprite sw_sprite_add(sw_sprites *sprites, const sw_sprite_desc *desc, sw_error *error) {
    static const sw_sprite_desc defaults = {0};
    desc = desc ? desc : &defaults;
    bool can = check_plain(sprites, desc, error) && sw_store_make_room(sprites, 1, error);
    return can ? add_checked(sprites, desc) : (sw_sprite){0};
}

bool sw_sprites_add_many(sw_sprites *sprites, const sw_sprite_desc *descs, int count,
                         sw_sprite *handles, sw_error *error) {
    if (count < 0 || (count && !descs))
        return sw_fail(error, SW_ERROR_ARGUMENT, "cannot add %d sprites%s", count,
                       count < 0 ? "" : " without their descriptors");
    int mortals = 0;
    for (int i = 0; i < count; i++) {
        if (!check_plain(sprites, &descs[i], error)) {
            sw_add_to_error(error, ", in descriptor %d", i);
            return false;
        }
        mortals += sw_life_ends(&descs[i].life);
    }
    if (!sw_store_make_room(sprites, count, error) ||
        (mortals && !sw_lives_reserve(sprites, mortals, error)))
        return false;
    for (int i = 0; i < count; i++) {
        sw_sprite added = add_checked(sprites, &descs[i]);
        if (handles)
            handles[i] = added;
    }
    return true;
}

/* As the caller set them, and not as its parent makes them. */
static sw_traits own_traits(const sw_sprites *sprites, int row) {
    sw_traits traits = sprites->traits[row];
    if (sw_store_is_attached(sprites, row)) {
        traits.layer = sprites->traits[sprites->kin[row] - 1].layer;
        traits.flip = sprites->member[row].own_flip;
        traits.hidden = sprites->member[row].own_hidden;
    }
    return traits;
}

static void describe_member(const sw_sprites *sprites, const sw_member *member,
                            sw_sprite_desc *desc) {
    desc->lift = member->lift;
    if (member->links.parent == SW_NO_ROW)
        return;
    desc->parent = sw_sprites_find(sprites, sprites->id[member->links.parent]);
    desc->attach = member->attach;
    desc->x = member->offset.x;
    desc->y = member->offset.y;
}

bool sw_sprite_get(const sw_sprites *sprites, sw_sprite sprite, sw_sprite_state *state) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0)
        return false;
    const sw_timeline *timeline = &sprites->timeline;
    const sw_track *track = sw_store_track(sprites, row);
    sw_clip_time at = sw_store_clip_time(sprites, row);
    double milliticks = (double)at.time + (double)at.eras * (double)SW_ERA;
    sw_traits traits = own_traits(sprites, row);
    state->desc = (sw_sprite_desc){
        .clip = sw_timeline_clip(timeline, track),
        .x = sprites->position[row].x,
        .y = sprites->position[row].y,
        .scale_x = sprites->scale[row].x,
        .scale_y = sprites->scale[row].y,
        .rotation = sprites->rotation[row],
        .flip_x = traits.flip & SW_FLIP_X,
        .flip_y = traits.flip & SW_FLIP_Y,
        .hidden = traits.hidden,
        .paused = !sprites->speed[row],
        .color = sprites->color[row],
        .layer = traits.layer,
        .speed = (double)sprites->speed[row] / SW_MILLITICKS_PER_TICK,
        .seek = milliticks / SW_MILLITICKS_PER_TICK / SW_TICKS_PER_SECOND,
        .effect = traits.effect,
        .params = sprites->params[row],
        .blend = traits.blend,
        .literal = true,
        .life = sw_life_left(sprites, row),
    };
    if (sw_store_has_kin(sprites, row))
        describe_member(sprites, &sprites->member[row], &state->desc);
    state->position = sw_family_world_position(sprites, row);
    uint32_t keyframe = sw_keyframe_at(timeline, track, at);
    state->frame = (int)timeline->keyframes[keyframe].frame;
    state->finished = sw_track_has_finished(track, at);
    state->frame_in_clip = timeline->cues[keyframe].frame_in_clip;
    state->phase = sw_track_phase(track, at);
    return true;
}

/* The first columns match the SW_FIELD_ bits. */
static inline bool set_row(sw_sprites *sprites, int row, sw_column column, const void *value,
                           size_t size) {
    if (row >= 0 && sw_store_set(sprites, row, column, 1U << column, value, size) &&
        sw_store_has_kin(sprites, row))
        sw_family_follow(sprites, row, 1U << column);
    return row >= 0;
}

static inline bool set(sw_sprites *sprites, sw_sprite sprite, sw_column column, const void *value,
                       size_t size) {
    return set_row(sprites, sw_store_row(sprites, sprite), column, value, size);
}

/* Zeroes for a sprite that is gone. */
static sw_traits traits_of(const sw_sprites *sprites, sw_sprite sprite) {
    int row = sw_store_row(sprites, sprite);
    return row < 0 ? (sw_traits){0} : own_traits(sprites, row);
}

static bool set_traits_as(sw_sprites *sprites, sw_sprite sprite, unsigned field, sw_traits traits) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0)
        return false;
    const bool is_attached = sw_store_is_attached(sprites, row);
    if (is_attached) {
        sprites->member[row].own_flip = traits.flip;
        sprites->member[row].own_hidden = traits.hidden;
        traits.layer = sprites->traits[row].layer;
        traits.flip = sprites->traits[row].flip;
        traits.hidden = sprites->traits[row].hidden;
    }
    bool changed = sw_store_set(sprites, row, SW_COLUMN_TRAITS, field, &traits, sizeof traits);
    if (is_attached || (changed && sw_store_has_kin(sprites, row)))
        sw_family_follow(sprites, row, field);
    return true;
}

static bool set_traits(sw_sprites *sprites, sw_sprite sprite, sw_traits traits) {
    return set_traits_as(sprites, sprite, SW_FIELD_TRAITS, traits);
}

static bool set_look(sw_sprites *sprites, sw_sprite sprite, sw_traits traits) {
    return set_traits_as(sprites, sprite, SW_FIELD_LOOK, traits);
}

bool sw_sprite_set_position(sw_sprites *sprites, sw_sprite sprite, float x, float y) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0 || !sw_store_is_attached(sprites, row))
        return set_row(sprites, row, SW_COLUMN_POSITION, &(sw_vec2){x, y}, sizeof(sw_vec2));
    sprites->member[row].offset = (sw_vec2){x, y};
    sw_family_follow(sprites, row, SW_FIELD_SHIFT);
    return true;
}

bool sw_sprite_set_scale(sw_sprites *sprites, sw_sprite sprite, float x, float y) {
    return set(sprites, sprite, SW_COLUMN_SCALE, &(sw_vec2){x, y}, sizeof(sw_vec2));
}

bool sw_sprite_set_rotation(sw_sprites *sprites, sw_sprite sprite, float radians) {
    return set(sprites, sprite, SW_COLUMN_ROTATION, &radians, sizeof radians);
}

bool sw_sprite_set_color(sw_sprites *sprites, sw_sprite sprite, sw_color color) {
    return set(sprites, sprite, SW_COLUMN_COLOR, &color, sizeof color);
}

bool sw_sprite_set_params(sw_sprites *sprites, sw_sprite sprite, sw_vec4 params) {
    return set(sprites, sprite, SW_COLUMN_PARAMS, &params, sizeof params);
}

bool sw_sprite_set_flip(sw_sprites *sprites, sw_sprite sprite, bool x, bool y) {
    sw_traits traits = traits_of(sprites, sprite);
    traits.flip = flip_bits(x, y);
    return set_look(sprites, sprite, traits);
}

bool sw_sprite_set_blend(sw_sprites *sprites, sw_sprite sprite, sw_blend blend) {
    sw_traits traits = traits_of(sprites, sprite);
    traits.blend = (uint8_t)blend;
    return is_blend(blend) && set_look(sprites, sprite, traits);
}

sw_blend sw_sprite_blend(const sw_sprites *sprites, sw_sprite sprite) {
    return traits_of(sprites, sprite).blend;
}

bool sw_sprite_set_hidden(sw_sprites *sprites, sw_sprite sprite, bool hidden) {
    sw_traits traits = traits_of(sprites, sprite);
    traits.hidden = hidden;
    return set_traits(sprites, sprite, traits);
}

bool sw_sprite_set_layer(sw_sprites *sprites, sw_sprite sprite, int layer) {
    sw_traits traits = traits_of(sprites, sprite);
    traits.layer = (int8_t)layer;
    return is_layer(layer) && set_traits(sprites, sprite, traits);
}

bool sw_sprite_set_effect(sw_sprites *sprites, sw_sprite sprite, int effect) {
    sw_traits traits = traits_of(sprites, sprite);
    traits.effect = (uint8_t)effect;
    return is_effect(effect) && set_traits(sprites, sprite, traits);
}

bool sw_sprite_set_speed(sw_sprites *sprites, sw_sprite sprite, double speed) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0 || !is_speed(speed))
        return false;
    if (sprites->speed[row] == thousandths(speed))
        return true;
    sw_store_record(sprites, row, sw_store_playhead_field(sprites));
    sw_store_play(sprites, row, sw_store_track(sprites, row), sw_store_clip_time(sprites, row),
                  thousandths(speed));
    return true;
}

bool sw_sprite_seek(sw_sprites *sprites, sw_sprite sprite, double seconds) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0 || !is_seek(seconds))
        return false;
    const sw_track *track = sw_store_track(sprites, row);
    sw_store_record(sprites, row, sw_store_playhead_field(sprites));
    start(sprites, row, track, clip_time_at(track, seconds), sprites->speed[row]);
    return true;
}

void sw_store_set_track(sw_sprites *sprites, int row, const sw_track *track) {
    if (track == sw_store_track(sprites, row))
        return;
    sw_store_record(sprites, row, SW_FIELD_CLIP | sw_store_playhead_field(sprites));
    start(sprites, row, track, (sw_clip_time){0, 0}, sprites->speed[row]);
}

bool sw_sprite_set_clip(sw_sprites *sprites, sw_sprite sprite, int clip) {
    int row = sw_store_row(sprites, sprite);
    const sw_track *track = sw_store_track_for(sprites, row, clip);
    if (track)
        sw_store_set_track(sprites, row, track);
    return track != NULL;
}
