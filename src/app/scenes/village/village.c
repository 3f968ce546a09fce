/* A market town on a river, with everything in one store: characters, scenery, ground and water.
 * plan.h is its map, people.h and scenery.h fill it, and walk.h moves it. */
#include "app/scenes/village/night.h"
#include "app/scenes/village/people.h"
#include "app/scenes/village/scenery.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Scenery adds about 15%, and all must fit one store. */
enum { MOST_CHARACTERS = 14000000 };

static const sw_vec2 MARKET_SQUARE = {-60, -26};

/* The state and its three arrays are one block, so more room means a new one. */
static bool make_room(scene *self, int count, sw_error *error) {
    if (count > MOST_CHARACTERS)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "--count: beside its scenery, the village has room for %d", MOST_CHARACTERS);
    village_state *old = self->state;
    int had = old ? (int)((village_walker *)(void *)old->legs - old->walkers) : 0;
    if (old && count <= had)
        return true;
    size_t room = (size_t)SW_MAX(count, had + had / 2), kept = (size_t)self->count;
    village_state *village = sw_allocate(
        1, sizeof *village + room * (sizeof(village_walker) + sizeof(village_leg) + 1), error);
    if (!village)
        return false;
    village_leg *legs = (void *)(village->walkers + room);
    if (old) {
        memcpy(village, old, sizeof *old + kept * sizeof *old->walkers);
        memcpy(legs, old->legs, kept * sizeof *legs);
    }
    village->legs = legs;
    village->turned = (uint8_t *)(legs + room);
    free(old);
    self->state = village;
    return true;
}

static bool build(scene *self, const scene_setup *setup, sw_error *error) {
    if (!make_room(self, setup->count, error))
        return false;
    village_plan *plan = &((village_state *)self->state)->plan;
    if (!plan_read(plan, setup->atlas, setup->count, error))
        return false;
    self->high = (sw_vec2){plan->half_width, plan->half_height};
    self->low = (sw_vec2){-self->high.x, -self->high.y};
    self->focus = MARKET_SQUARE;
    self->framing = FRAMING_FOCUS;
    self->light_map_size = (sw_vec2){DISTRICT_WIDTH, DISTRICT_HEIGHT};
    self->background = (sw_color){0x1d, 0x42, 0x40, 255}; /* the dark of the pine woods */
    return people_add(self, setup, NULL, error) && scenery_add(self->sprites, plan, setup, error);
}

/* Takes a sprite out of the store and adds it again as it was, which puts it in the last row. */
static bool move_to_end(sw_sprites *sprites, uint32_t id, sw_error *error) {
    sw_sprite sprite = sw_sprites_find(sprites, id);
    sw_sprite_state state;
    return sw_sprite_get(sprites, sprite, &state) && sw_sprite_remove(sprites, sprite) &&
           sw_sprite_add(sprites, &state.desc, error).generation;
}

/* The characters must stay the store's first sprites, so the scenery goes after the newcomers. */
static bool add(scene *self, const scene_setup *setup, const sw_vec2 *at, sw_error *error) {
    int first = self->count, scenery = sw_sprites_describe(self->sprites).count - first;
    uint32_t *ids = sw_allocate((size_t)scenery, sizeof *ids, error);
    if (!ids)
        return false;
    memcpy(ids, sw_sprites_borrow(self->sprites, 0).id + first, (size_t)scenery * sizeof *ids);
    bool added = make_room(self, setup->count, error) && people_add(self, setup, at, error);
    for (int i = 0; i < scenery; i++)
        added &= move_to_end(self->sprites, ids[i], error);
    free(ids);
    return added;
}

static void move(scene *self, double seconds) {
    village_state *village = self->state;
    village->count = self->count;
    walk_step(village, self->sprites, (float)seconds);
}

const scene_kind village_scene = {.name = "village",
                                  .about = "people walk, the river scrolls and the fires burn.",
                                  .shader = "effects/sway.glsl",
                                  .order = SW_ORDER_Y,
                                  .needs_village_atlas = true,
                                  .build = build,
                                  .add = add,
                                  .move = move,
                                  .add_night = night_add};
