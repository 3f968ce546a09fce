/* Positions are odd multiples of 1/256 pixel and velocities even ones. Floats hold those exactly,
 * no upright texel's edge falls on a pixel's centre and no two heights share a sort key, so
 * renderers that work in quite different ways can be held to the same picture. */
#include "app/scenes/workload.h"

#include "base/random.h"

#include <math.h>

enum { SPRITES_PER_ONE_ON_TOP = 10 };

static const sw_vec2 PAN_SPEED = {180, 60}; /* pixels a second */

script script_for(const scene_setup *setup) {
    sw_vec2 screen = {(float)setup->width, (float)setup->height};
    float screens = setup->workload == WORKLOAD_WORLD ? WORLD_SCREENS : 1;
    bool any_clip = setup->own_sheet && setup->clip == SW_NO_CLIP;
    return (script){.workload = setup->workload,
                    .count = setup->count,
                    .screen = screen,
                    .world = {screen.x * screens, screen.y * screens},
                    .atlas = sw_atlas_describe(setup->atlas),
                    .clip = any_clip ? SW_NO_CLIP : scene_pick_clip(setup, "swarm", NULL),
                    .effect = setup->effect,
                    .params = setup->params,
                    .texel_size = setup->sprite_size / (float)scene_frame_side(setup, "swarm"),
                    .alpha = setup->alpha,
                    .seed = setup->seed,
                    .victim_seed = ~setup->seed};
}

static float place_within(uint64_t *seed, float pixels) {
    return ((float)random_int(seed, (int)pixels * 128) * 2 + 1) / 256;
}

static float drift(uint64_t *seed) {
    return (float)(random_int(seed, 513) - 256) / 128;
}

static uint8_t tint(uint64_t *seed) {
    return (uint8_t)(96 + random_int(seed, 160));
}

static void vary(sw_sprite_desc *sprite, uint64_t *seed) {
    const float full_turn = 6.2831853F;
    sprite->scale_x = sprite->scale_y *= random_between(seed, 0.5F, 1.5F);
    sprite->rotation = random_between(seed, 0, full_turn);
    int kind = random_int(seed, 2 * SPRITES_PER_ONE_ON_TOP);
    sprite->flip_x = kind % 2;
    sprite->layer = kind / 2 == 0;
}

static void hold_still(dealt_sprite *sprite, const sw_atlas_info *atlas, uint64_t *seed) {
    sprite->velocity = (sw_vec2){0, 0};
    if (sprite->desc.clip >= SW_STILL(0))
        return;
    const sw_clip *clip = &atlas->clips[sprite->desc.clip];
    sprite->desc.clip = SW_STILL(clip->frames[random_int(seed, clip->frame_count)]);
}

void script_deal(script *script, int id, dealt_sprite *dealt) {
    uint64_t seed = script->seed;
    *dealt = (dealt_sprite){.desc = {.clip = script->clip,
                                     .scale_x = script->texel_size,
                                     .scale_y = script->texel_size,
                                     .effect = script->effect,
                                     .params = script->params}};
    sw_sprite_desc *sprite = &dealt->desc;
    sprite->x = place_within(&seed, script->world.x);
    sprite->y = place_within(&seed, script->world.y);
    if (sprite->clip == SW_NO_CLIP)
        sprite->clip = random_int(&seed, script->atlas->clip_count);
    /* Half a millisecond off any frame's edge, where a float clock would be in doubt. */
    sprite->seek = ((script->steps ? 0 : random_int(&seed, 2000)) + 0.5) / 1000;
    sprite->color.r = tint(&seed);
    sprite->color.g = tint(&seed);
    sprite->color.b = tint(&seed);
    sprite->color.a = script->alpha;
    dealt->velocity.x = drift(&seed);
    dealt->velocity.y = drift(&seed);
    if (script->workload != WORKLOAD_PLAIN)
        vary(sprite, &seed);
    if (script->workload == WORKLOAD_WORLD && id % WORLD_SPRITES_PER_MOVER)
        hold_still(dealt, script->atlas, &seed);
    script->seed = seed;
}

int script_step(script *script, double seconds) {
    script->seconds += seconds;
    int64_t before = script->steps++ * script->count, after = before + script->count;
    if (!workload_replaces_sprites(script->workload))
        return 0;
    /* Fractions of a sprite carry over, so a small swarm gets its share too. */
    int each =
        script->workload == WORKLOAD_CHURN ? CHURN_SPRITES_PER_VICTIM : WORLD_SPRITES_PER_VICTIM;
    return (int)(after / each - before / each);
}

/* One from each of `victims` equal runs of ids. */
int script_victim(script *script, int nth, int victims) {
    int first = (int)((int64_t)script->count * nth / victims);
    int end = (int)((int64_t)script->count * (nth + 1) / victims);
    return first + random_int(&script->victim_seed, end - first);
}

/* From the middle of 0 to `range`, to and fro, in whole pixels. */
static float pan(double distance, double range) {
    return range > 0 ? (float)(range - fabs(fmod(range / 2 + round(distance), 2 * range) - range))
                     : 0;
}

void script_aim(const script *script, scene *scene) {
    sw_vec2 screen = script->screen, world = script->world;
    scene->low = (sw_vec2){pan(script->seconds * PAN_SPEED.x, world.x - screen.x),
                           pan(script->seconds * PAN_SPEED.y, world.y - screen.y)};
    scene->high = (sw_vec2){scene->low.x + screen.x, scene->low.y + screen.y};
}
