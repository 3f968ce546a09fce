/* The sprites of objects, and what tiles and crowds have in common with them. */
#include "maps/map.h"

#include "base/memory.h"

#include <math.h>

enum { BUILT_IN_FONT_SIZE = 12 };

static bool is_still(int clip) {
    return clip >= SW_STILL(0);
}

int sw_map_clip(const sw_map *map, int clip) {
    return clip + (is_still(clip) ? map->first_frame : map->first_clip);
}

const sw_frame *sw_map_first_frame(const sw_map *map, int clip) {
    clip = sw_map_clip(map, clip);
    return &map->atlas
                ->frames[is_still(clip) ? clip - SW_STILL(0) : map->atlas->clips[clip].frames[0]];
}

/* Every clip has played since the clock's start, so tiles that come late are in step. */
sw_sprite_desc sw_map_look(const sw_map *map, const sw_layer *layer, const sw_look *look,
                           int clip) {
    return (sw_sprite_desc){.clip = sw_map_clip(map, clip),
                            .scale_x = 1,
                            .scale_y = 1,
                            .color = layer->color,
                            .literal = true,
                            .layer = layer->shown.layer,
                            .effect =
                                map->effects[look->effect ? look->effect : layer->look.effect],
                            .params = look->has_params ? look->params : layer->look.params,
                            .blend = look->has_blend ? look->blend : layer->look.blend,
                            .seek = is_still(clip) ? 0 : fmod(map->seconds, 1e9)};
}

void sw_map_pose(const sw_map *map, sw_sprite_desc *desc, int clip, sw_pose pose) {
    const sw_frame *frame = sw_map_first_frame(map, clip);
    sw_vec2 to_pivot = {0, 0};
    if (pose.size.x != 0 && frame->width && frame->height) {
        desc->scale_x = pose.size.x / (float)frame->width;
        desc->scale_y = pose.size.y / (float)frame->height;
        to_pivot = (sw_vec2){
            (frame->pivot_x * desc->scale_x - pose.size.x / 2) * (pose.flip_x ? -1.0F : 1),
            (frame->pivot_y * desc->scale_y - pose.size.y / 2) * (pose.flip_y ? -1.0F : 1)};
    }
    to_pivot = sw_turned(to_pivot, pose.degrees);
    /* Halfway between two pixels, Tiled takes the lower, where the renderer would take the upper.
     */
    const sw_vec2 to_corner = sw_turned((sw_vec2){pose.size.x / 2, pose.size.y / 2}, pose.degrees);
    const float edge = pose.center.y + to_corner.y;
    to_pivot.y += edge - floorf(edge) == 0.5F ? 1 / 64.0F : 0;
    desc->x = pose.center.x + to_pivot.x;
    desc->y = -(pose.center.y + to_pivot.y);
    desc->rotation = pose.degrees == 0 ? 0 : (float)(-pose.degrees * acos(-1) / 180);
    desc->flip_x = pose.flip_x;
    desc->flip_y = pose.flip_y;
}

void sw_map_order_at(const sw_map *map, sw_sprite_desc *desc, float y) {
    const float least = 1 / 256.0F; /* or rounding alone would make a family of it */
    if (!map->sorts_by_y || fabsf(desc->y - y) < least)
        return;
    desc->lift = desc->y - y;
    desc->y = y;
}

bool sw_map_add_light(sw_map *map, const sw_look *look, sw_sprite *bearer, sw_vec2 offset,
                      sw_error *error) {
    if (look->light == 0)
        return true;
    const sw_sprite_desc light = {
        sw_atlas_white((sw_atlas *)map->atlas, error),
        offset.x,
        offset.y,
        look->light,
        look->light,
        .color = look->light_color,
        .literal = true,
        .params = {.z = look->light_strength - 1, .w = look->light_height},
        .blend = SW_BLEND_LIGHT,
        .parent = *bearer,
        .attach = bearer->generation ? SW_ATTACH_UNFLIPPED : 0};
    const sw_sprite added =
        light.clip == SW_NO_CLIP ? (sw_sprite){0, 0} : sw_sprite_add(map->sprites, &light, error);
    *bearer = bearer->generation ? *bearer : added;
    return added.generation;
}

static sw_color product(sw_color a, sw_color b) {
    return (sw_color){(uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                      (uint8_t)((a.b * b.b + 127) / 255), (uint8_t)((a.a * b.a + 127) / 255)};
}

static sw_sprite add_label(sw_map *map, const sw_thing *thing, sw_sprite_desc desc,
                           sw_error *error) {
    sw_label_desc label = thing->label;
    const int size = SW_MIN(thing->font_size, SW_MAX_FONT_SIZE);
    label.font =
        map->desc.font ? map->desc.font(map->desc.context, thing->font_family, size) : NULL;
    desc.scale_x = desc.scale_y =
        (float)thing->font_size / (float)(label.font ? size : BUILT_IN_FONT_SIZE);
    label.width /= desc.scale_x;
    return sw_label_add(map->sprites, &label, &desc, error);
}

/* `front` is the y at which the layer's latest sprite is ordered. */
static bool add_thing(sw_map *map, int index, float *front, sw_error *error) {
    const sw_thing *thing = &map->data->things[index];
    const sw_layer *layer = &map->data->layers[thing->shown.map_layer];
    sw_placed *placed = &map->things[index].placed;
    const sw_box box = thing->shown.bounds;
    sw_vec2 light = placed->position =
        (sw_vec2){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
    if (thing->clip != SW_NO_CLIP || thing->shown.text) {
        const int clip = thing->clip == SW_NO_CLIP ? SW_STILL(0) : thing->clip;
        sw_sprite_desc desc = sw_map_look(map, layer, &thing->look, clip);
        sw_map_pose(map, &desc, clip, thing->pose);
        desc.color = product(desc.color, thing->color);
        desc.hidden = thing->shown.hidden;
        light = (sw_vec2){light.x - desc.x, light.y - desc.y};
        const bool stands = thing->pose.degrees == 0 && !thing->pose.flip_y && !thing->shown.text;
        *front = fminf(*front, desc.y);
        sw_map_order_at(map, &desc, !layer->sorts_by_y ? *front : stands ? desc.y : box.low.y);
        *placed = (sw_placed){thing->clip == SW_NO_CLIP ? add_label(map, thing, desc, error)
                                                        : sw_sprite_add(map->sprites, &desc, error),
                              {desc.x, desc.y}};
        if (!placed->sprite.generation)
            return false;
    } else if (thing->shown.hidden) {
        return true;
    }
    return sw_map_add_light(map, &thing->look, &placed->sprite, light, error);
}

bool sw_map_add_things(sw_map *map, sw_error *error) {
    const sw_map_data *data = map->data;
    float front = INFINITY;
    for (int i = 0; i < data->thing_count; i++) {
        const sw_thing *thing = &data->things[i];
        sw_live_layer *layer = &map->layers[thing->shown.map_layer];
        if (!layer->end_thing) {
            layer->first_thing = i;
            front = INFINITY;
        }
        layer->end_thing = i + 1;
        if (data->layers[thing->shown.map_layer].shown.hidden ||
            (thing->crowd && thing->shown.hidden))
            continue;
        if (!(thing->crowd ? sw_map_add_crowd(map, i, error) : add_thing(map, i, &front, error)))
            return false;
    }
    return true;
}
