#include "app/scenes/village/night.h"

#include "app/scenes/village/people.h"
#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PEOPLE_TO_A_TORCH = 56, STARS_TO_A_CHUNK = 90, FIREFLIES_TO_A_CHUNK = 14 };

#define CANDLE                                                                                     \
    { 255, 156, 24, 255 }
#define FLAME                                                                                      \
    { 255, 130, 10, 255 }

/* The ground is seen at a slant, so a pool of light on it is this much less high than wide. */
static const float SLANT = 0.74F;

static const sw_vec2 MOON_ON_POND = {636, -308};

/* By how the name of a clip begins. Anything else that glows has windows. */
static const struct lamp {
    const char *name;
    sw_color color;
    float strength, radius;
    sw_vec2 offset;
} lamps[] = {{"fire_torch", FLAME, 1.15F, 46, {0, 0}},
             {"fire_camp", FLAME, 1.4F, 56, {0, 0}},
             {"fire", {255, 112, 0, 255}, 1.05F, 160, {0, 0}},
             {"tent_", CANDLE, 1.2F, 42, {0, 2}},
             {"stall_", CANDLE, 0.95F, 40, {0, -4}},
             {"bunting", CANDLE, 0.85F, 50, {0, 4}},
             {"tree_cherry", {255, 80, 80, 255}, 0.85F, 44, {0, 2}},
             {"tree_great", {255, 80, 80, 255}, 0.85F, 84, {0, 10}},
             {"castle", CANDLE, 1.0F, 104, {0, 4}},
             {"fountain", {40, 215, 200, 255}, 0.85F, 72, {0, 12}},
             {"maypole", CANDLE, 1.1F, 56, {0, 10}},
             {"windmill", CANDLE, 1.0F, 40, {0, 0}},
             {"boat", FLAME, 1.6F, 30, {4, 2}}};

typedef struct making {
    scene *scene;
    const sw_atlas *atlas;
    int white;
    uint64_t seed;
    sw_error *error;
} making;

/* A sheet that lacks the clip goes without. */
static bool add(making *night, const char *clip, sw_sprite_desc sprite) {
    sprite.clip = sw_atlas_clip(night->atlas, clip);
    sprite.seek = random_between(&night->seed, 0, 8);
    return sprite.clip == SW_NO_CLIP ||
           scene_add_lamp(night->scene, &sprite, night->error).generation;
}

static bool add_light(making *night, struct lamp lamp, sw_sprite_desc at) {
    sw_sprite_desc light = scene_light(night->white, lamp.radius, lamp.color, lamp.strength);
    light.scale_y *= SLANT;
    light.x = at.x + lamp.offset.x;
    light.y = at.y + lamp.offset.y;
    light.parent = at.parent;
    return scene_add_lamp(night->scene, &light, night->error).generation;
}

/* The clip NAME_glow is what shines of NAME, and lies just over it. */
static bool light_thing(making *night, const sw_sprite_state *thing) {
    const sw_atlas_info *info = sw_atlas_describe(night->atlas);
    const char *name = info->clips[thing->desc.clip].name;
    char glow_name[64];
    snprintf(glow_name, sizeof glow_name, "%.40s_glow", name);
    const int glow = sw_atlas_clip(night->atlas, glow_name);
    sw_sprite_desc over = {.x = thing->desc.x,
                           .y = thing->desc.y,
                           .effect = thing->desc.effect,
                           .blend = SW_BLEND_UNLIT};
    if (!add(night, glow_name, over))
        return false;
    for (int i = 0; i < SW_COUNT_OF(lamps); i++)
        if (!strncmp(name, lamps[i].name, strlen(lamps[i].name)))
            return add_light(night, lamps[i], over);
    if (glow == SW_NO_CLIP)
        return true;
    const sw_frame *panes = &info->frames[info->clips[glow].frames[0]];
    const float width = (float)panes->ink.width,
                middle = (float)panes->ink.x + width / 2 - panes->pivot_x;
    return add_light(night, (struct lamp){NULL, CANDLE, 0.9F, 23 + width / 2, {middle, -8}}, over);
}

static sw_sprite_desc somewhere_on(making *night, const sw_sprite_desc *chunk, int layer) {
    const float across = random_between(&night->seed, 0, CHUNK_WIDTH);
    return (sw_sprite_desc){.x = floorf(chunk->x + across),
                            .y = floorf(chunk->y - random_between(&night->seed, 0, CHUNK_HEIGHT)),
                            .layer = layer,
                            .blend = SW_BLEND_UNLIT};
}

/* These lie under the ground, so they show only where that has water. */
static bool reflect_sky(making *night, const sw_sprite_desc *water) {
    sw_sprite_desc moon = {.layer = LAYER_WATER, .blend = SW_BLEND_UNLIT};
    moon.x = MOON_ON_POND.x + DISTRICT_WIDTH * roundf((water->x - MOON_ON_POND.x) / DISTRICT_WIDTH);
    moon.y =
        MOON_ON_POND.y + DISTRICT_HEIGHT * roundf((water->y - MOON_ON_POND.y) / DISTRICT_HEIGHT);
    const bool has_moon = moon.x >= water->x && moon.x < water->x + CHUNK_WIDTH &&
                          moon.y <= water->y && moon.y > water->y - CHUNK_HEIGHT;
    bool going =
        !has_moon ||
        (add(night, "moon", moon) &&
         add_light(night, (struct lamp){NULL, {130, 190, 255, 255}, 0.45F, 50, {0, 0}}, moon));
    for (int i = 0; going && i < STARS_TO_A_CHUNK; i++)
        going = add(night, "star", somewhere_on(night, water, LAYER_WATER));
    return going;
}

static bool add_fireflies(making *night, const sw_sprite_desc *ground) {
    const village_plan *plan = &((const village_state *)night->scene->state)->plan;
    for (int i = 0; i < FIREFLIES_TO_A_CHUNK; i++) {
        sw_sprite_desc fly = somewhere_on(night, ground, LAYER_SKY);
        const zone home = (zone)plan->zones[plan_row(fly.y)][plan_column(fly.x)];
        fly.flip_x = i % 2;
        fly.speed = random_between(&night->seed, 0.6F, 1.2F);
        if (home != ZONE_ROAD && home != ZONE_SQUARE && !add(night, "firefly", fly))
            return false;
    }
    return true;
}

static bool give_torch(making *night, sw_sprite bearer) {
    const sw_sprite_desc torch = {.x = 4, .y = 4, .parent = bearer, .blend = SW_BLEND_UNLIT};
    return add(night, "torch", torch) &&
           add_light(night, (struct lamp){NULL, FLAME, 0.95F, 22, {0, 0}}, torch);
}

static bool light_row(making *night, int row, sw_sprite sprite) {
    const scene *scene = night->scene;
    if (row < scene->count)
        return row % PEOPLE_TO_A_TORCH ||
               !people_can_carry(((const village_state *)scene->state)->walkers[row].kind) ||
               give_torch(night, sprite);
    sw_sprite_state thing;
    sw_sprite_get(scene->sprites, sprite, &thing);
    if (thing.desc.layer == LAYER_WATER)
        return reflect_sky(night, &thing.desc);
    return thing.desc.layer == LAYER_GROUND ? add_fireflies(night, &thing.desc)
                                            : light_thing(night, &thing);
}

bool night_add(scene *scene, const scene_setup *setup, int white, sw_error *error) {
    making night = {scene, setup->atlas, white, setup->seed, error};
    const int rows = sw_sprites_borrow(scene->sprites, 0).count;
    for (int row = 0; row < rows; row++) {
        const uint32_t id = sw_sprites_borrow_sparse(scene->sprites, 0).id[row];
        if (!light_row(&night, row, sw_sprites_find(scene->sprites, id)))
            return false;
    }
    return true;
}
