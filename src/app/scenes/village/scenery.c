#include "app/scenes/village/scenery.h"

#include "base/random.h"

#include <string.h>

enum { FIRE_COLUMNS = 4, FIRE_ROWS = 2 };

static bool begins(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* Without the effect's file, the sprite is drawn plain. */
static int effect_named(const scene_setup *setup, const char *name) {
    int effect = sw_renderer_effect(setup->renderer, name);
    return effect < 0 ? SW_EFFECT_NONE : effect;
}

/* A clip's name says how it behaves. */
static sw_sprite_desc describe_thing(const scene_setup *setup, int clip) {
    const char *name = sw_atlas_describe(setup->atlas)->clips[clip].name;
    sw_sprite_desc thing = {.clip = clip, .layer = LAYER_STANDING};
    if (strcmp(name, "water") == 0) {
        thing.layer = LAYER_WATER;
        thing.effect = SW_EFFECT_SCROLL;
        thing.params = (sw_vec4){0, 0.75F, 0, 0}; /* southward only */
    } else if (strcmp(name, "pond") == 0) {
        thing.layer = LAYER_WATER;
        thing.effect = SW_EFFECT_SCROLL;
        thing.params = (sw_vec4){0.1F, 0.06F, 0, 0}; /* a slow drift */
    } else if (begins(name, "fire")) {
        thing.effect = SW_EFFECT_SHEET;
        thing.blend = SW_BLEND_UNLIT;
        thing.params = (sw_vec4){FIRE_COLUMNS, FIRE_ROWS, 0, 0};
        thing.scale_x = 1.0F / FIRE_COLUMNS;
        thing.scale_y = 1.0F / FIRE_ROWS;
    } else if (begins(name, "tree_")) {
        thing.effect = effect_named(setup, "sway");
    } else if (strcmp(name, "smoke") == 0) {
        thing.layer = LAYER_SKY;
    }
    return thing;
}

/* Adds what stands on the chunk whose top left corner is given. */
static bool add_things(sw_sprites *sprites, const village_plan *plan, const scene_setup *setup,
                       sw_vec2 corner, uint64_t *seed, sw_error *error) {
    for (int down = 0; down < CHUNK_HEIGHT; down += CELL) {
        const uint8_t *row = &plan->things[plan_row(corner.y - down)][plan_column(corner.x)];
        for (int across = 0; across < CHUNK_WIDTH; across += CELL) {
            if (!row[across / CELL])
                continue;
            sw_sprite_desc thing = describe_thing(setup, row[across / CELL] - 1);
            thing.x = corner.x + across;
            thing.y = corner.y - down;
            thing.seek = random_between(seed, 0, 2);
            if (thing.effect == SW_EFFECT_SHEET)
                thing.params.w = random_int(seed, FIRE_COLUMNS * FIRE_ROWS);
            if (!sw_sprite_add(sprites, &thing, error).generation)
                return false;
        }
    }
    return true;
}

bool scenery_add(sw_sprites *sprites, const village_plan *plan, const scene_setup *setup,
                 sw_error *error) {
    int clip = village_clip(setup->atlas, "ground", error);
    if (clip == SW_NO_CLIP)
        return false;
    int first_chunk = sw_atlas_describe(setup->atlas)->clips[clip].frames[0];
    uint64_t seed = setup->seed;

    /* Rings of chunks about the middle one, to a third past the bounds or one chunk past. */
    int beyond = plan->half_width / 3 < CHUNK_WIDTH ? plan->half_width / 3 : CHUNK_WIDTH;
    int rings = (plan->half_width + beyond + CHUNK_WIDTH / 2 - 1) / CHUNK_WIDTH;
    for (int down = -rings; down <= rings; down++) {
        for (int across = -rings; across <= rings; across++) {
            sw_vec2 corner = {(across - 0.5F) * CHUNK_WIDTH, (0.5F - down) * CHUNK_HEIGHT};
            int chunk = (int)(plan_row(corner.y) * CELL / CHUNK_HEIGHT * CHUNKS_ACROSS +
                              plan_column(corner.x) * CELL / CHUNK_WIDTH);
            sw_sprite_desc ground = {.clip = SW_STILL(first_chunk + chunk),
                                     .x = corner.x,
                                     .y = corner.y,
                                     .layer = LAYER_GROUND};
            if (!sw_sprite_add(sprites, &ground, error).generation ||
                !add_things(sprites, plan, setup, corner, &seed, error))
                return false;
        }
    }
    return true;
}
