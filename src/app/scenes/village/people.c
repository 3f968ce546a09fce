#include "app/scenes/village/people.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>

/* Nobody leaves the part of the village that they start in, so no part empties or clogs. */
enum {
    STREETS = 1 << ZONE_ROAD | 1 << ZONE_SQUARE,
    GREENS = 1 << ZONE_GREEN,
    FIELDS = 1 << ZONE_FIELD,
    PASTURES = 1 << ZONE_PASTURE,
    PONDS = 1 << ZONE_POND,
    MEADOWS = 1 << ZONE_MEADOW,
    TOWN = STREETS | GREENS | MEADOWS
};

static const struct {
    uint8_t zones;
    int density; /* out of 100 */
} homes[ZONE_COUNT] = {
    [ZONE_ROAD] = {STREETS, 100},  [ZONE_SQUARE] = {STREETS, 100},  [ZONE_GREEN] = {GREENS, 65},
    [ZONE_FIELD] = {FIELDS, 12},   [ZONE_PASTURE] = {PASTURES, 20}, [ZONE_POND] = {PONDS, 12},
    [ZONE_MEADOW] = {MEADOWS, 18},
};

static const struct {
    const char *name;
    uint8_t zones;
    int share;   /* against the others of the same zone, out of 10 */
    float speed; /* texels a second, to match its walk cycle */
} kinds[] = {
    {"lad", TOWN, 10, 12},           {"smith", TOWN, 6, 12},
    {"clerk", TOWN, 5, 12},          {"maid", TOWN, 10, 12},
    {"dancer", TOWN, 7, 12},         {"weaver", TOWN, 8, 12},
    {"granny", TOWN, 4, 8},          {"porter", TOWN, 4, 12},
    {"merchant", TOWN, 5, 12},       {"baker", STREETS, 3, 12},
    {"monk", STREETS, 5, 8},         {"guard", STREETS, 4, 12},
    {"wizard", TOWN, 3, 8},          {"boy", TOWN, 8, 17},
    {"girl", TOWN, 8, 17},           {"dog", TOWN, 3, 16},
    {"hen", MEADOWS | FIELDS, 6, 7}, {"farmer", TOWN | FIELDS, 4, 11},
    {"sheep", PASTURES, 10, 5},      {"cow", PASTURES, 2, 5},
    {"duck", PONDS, 10, 5},
};
_Static_assert(SW_COUNT_OF(kinds) <= MAX_KINDS, "raise MAX_KINDS");

static bool find_clips(int clips[FACINGS], const char *kind, const char *action,
                       const scene_setup *setup, sw_error *error) {
    static const char *const facings[FACINGS] = {"down", "up", "side"};
    for (int facing = 0; facing < FACINGS; facing++) {
        char name[64];
        snprintf(name, sizeof name, "%s_%s_%s", kind, action, facings[facing]);
        clips[facing] =
            setup->clip != SW_NO_CLIP ? setup->clip : village_clip(setup->atlas, name, error);
        if (clips[facing] == SW_NO_CLIP)
            return false;
    }
    return true;
}

/* Tries places at random, and keeps one as often as its zone's density says. With `near`, it
 * tries ever further from there. */
static zone find_home(const village_plan *plan, const sw_vec2 *near, uint64_t *seed, sw_vec2 *at) {
    const float width = plan->half_width, height = plan->half_height, least_scatter = 24;
    for (int tries = 0; tries < 10000; tries++) {
        if (near) {
            sw_vec2 inside = {fminf(fmaxf(near->x, -width), width),
                              fminf(fmaxf(near->y, -height), height)};
            *at = scene_scatter(inside, least_scatter + tries, seed);
        } else {
            at->x = random_between(seed, -width, width);
            at->y = random_between(seed, -height, height);
        }
        zone found = plan_zone(plan, *at);
        if (random_int(seed, 100) < homes[found].density)
            return found;
    }
    return ZONE_CLOSED;
}

static int choose_kind(zone home, uint64_t *seed) {
    for (;;) {
        int kind = random_int(seed, SW_COUNT_OF(kinds));
        if (kinds[kind].zones >> home & 1 && random_int(seed, 10) < kinds[kind].share)
            return kind;
    }
}

static bool add_character(scene *scene, const scene_setup *setup, const sw_vec2 *near,
                          sw_error *error) {
    village_state *village = scene->state;
    sw_sprites *sprites = scene->sprites;
    uint64_t *seed = &scene->seed;
    int index = scene->count;
    sw_vec2 at;
    zone home = find_home(&village->plan, near, seed, &at);
    if (home == ZONE_CLOSED)
        return sw_fail(error, SW_ERROR_FORMAT,
                       "the sheet's \"plan\" clip leaves nowhere to walk; "
                       "make it again with assets/make_village.py");
    int kind = choose_kind(home, seed);
    float haste = random_between(seed, 0.8F, 1.2F);
    village_walker *walker = &village->walkers[index];
    *walker = (village_walker){
        .speed = kinds[kind].speed * haste, .kind = (uint8_t)kind, .zones = homes[home].zones};
    walker->heading = (uint8_t)random_int(seed, HEADINGS);
    walker->seed = (uint64_t)random_bits(seed) << 32 | (uint64_t)index;
    village->legs[index] = (village_leg){.goal = at};
    village->turned[index] = 0;
    walk_choose_leg(&village->plan, walker, &village->legs[index]);

    sw_sprite sprite = sw_sprite_add(sprites,
                                     &(sw_sprite_desc){.clip = village->clips[kind].idle[0],
                                                       .x = at.x,
                                                       .y = at.y,
                                                       .color = {255, 255, 255, setup->alpha},
                                                       .speed = haste,
                                                       .effect = setup->effect,
                                                       .params = setup->params},
                                     error);
    if (!sprite.generation)
        return false;
    walk_dress(village, index, sprites, sprite);
    sw_sprite_seek(sprites, sprite, random_between(seed, 0, 2));
    return true;
}

bool people_can_carry(int kind) {
    return kinds[kind].zones & STREETS && kinds[kind].speed <= 12; /* no children, and no dogs */
}

bool people_add(scene *scene, const scene_setup *setup, const sw_vec2 *at, sw_error *error) {
    village_state *village = scene->state;
    for (int kind = 0; kind < SW_COUNT_OF(kinds); kind++)
        if (!find_clips(village->clips[kind].walk, kinds[kind].name, "walk", setup, error) ||
            !find_clips(village->clips[kind].idle, kinds[kind].name, "idle", setup, error))
            return false;
    for (; scene->count < setup->count; scene->count++)
        if (!add_character(scene, setup, at, error))
            return false;
    return true;
}
