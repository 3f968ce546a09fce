/* A map's sprites. Objects and crowds are always in the store. Tiles are there only while they are
 * near a view, so a frame costs what is seen, whatever the map's size, animation or parallax.
 *
 * The store sorts by y. Where Tiled's order is another, a sprite is put at the y of the one before
 * it, and lifted to where it belongs. */
#ifndef SW_MAPS_MAP_H
#define SW_MAPS_MAP_H

#include "atlas/atlas.h"
#include "atlas/map_data.h"

enum { SW_STOPS = 6 };

/* A sprite, and where it is with no parallax. */
typedef struct sw_placed {
    sw_sprite sprite;
    sw_vec2 position;
} sw_placed;

typedef struct sw_near_tile {
    sw_map_cell cell;
    sw_placed placed;
} sw_near_tile;

/* Of cells, with both ends. */
typedef struct sw_span {
    int32_t first_line, last_line, first_place, last_place;
} sw_span;

typedef struct sw_near_tiles {
    sw_near_tile *items;
    int count, capacity;
} sw_near_tiles;

typedef struct sw_live_layer {
    sw_vec2 shift; /* by parallax */
    int first_thing, end_thing;
    bool has_span;
    sw_span span;
    sw_near_tiles tiles;
} sw_live_layer;

/* It goes to and fro among its stops, so where it is depends on the clock alone. */
typedef struct sw_walker {
    sw_sprite sprite;
    const sw_gait *gait;
    sw_vec2 stops[SW_STOPS];
    float speed, leg_seconds, head_start;
    int look; /* its facing, and whether it rests; -1 at first */
} sw_walker;

typedef struct sw_live_thing {
    sw_placed placed;
    sw_walker *walkers;
    int walker_count;
} sw_live_thing;

struct sw_map {
    sw_sprites *sprites;
    sw_renderer *renderer;
    sw_map_desc desc;
    bool owns_all;

    sw_map_data *data;    /* NULL after a failure to build */
    sw_map_data *earlier; /* kept, since a game may still point into it */
    const sw_atlas *atlas;
    int first_frame, first_clip;
    int effects[1 + SW_MAX_EFFECTS]; /* the renderer's numbers, by a look's */
    bool sorts_by_y;                 /* the store does */
    double seconds;                  /* on its clock */
    sw_live_layer *layers;
    sw_live_thing *things;
    int *crowds, crowd_count; /* the things that have one */
    sw_near_tiles spare;
};

/* ---- map.c ---- */

/* The first of the atlas's sheets that is a map, or NULL. */
const sw_sheet *sw_find_map_sheet(const sw_atlas *atlas);

/* ---- settings.c ---- */

/* Whether the renderer has all that the map names. `effects` may be NULL. */
bool sw_map_check(const sw_map_data *data, sw_renderer *renderer, int *effects, sw_error *error);

/* `data` has passed that check. `earlier`, whose values it takes back, may be NULL. */
bool sw_map_apply(const sw_map_data *data, const sw_map_data *earlier, sw_renderer *renderer,
                  sw_error *error);

/* ---- things.c ---- */

/* One of the sheet's clips, or SW_STILL of one of its frames, as the atlas numbers it. */
int sw_map_clip(const sw_map *map, int clip);
const sw_frame *sw_map_first_frame(const sw_map *map, int clip);

/* A sprite of that layer, at the origin. `clip` is the sheet's. */
sw_sprite_desc sw_map_look(const sw_map *map, const sw_layer *layer, const sw_look *look, int clip);
void sw_map_pose(const sw_map *map, sw_sprite_desc *desc, int clip, sw_pose pose);

/* Has it ordered as if it were at that y of the world, and drawn where it is. */
void sw_map_order_at(const sw_map *map, sw_sprite_desc *desc, float y);

/* Gives the sprite the look's light, if there is one, at that offset. With no `bearer`, the offset
 * is a place, and `*bearer` becomes the light. */
bool sw_map_add_light(sw_map *map, const sw_look *look, sw_sprite *bearer, sw_vec2 offset,
                      sw_error *error);

bool sw_map_add_things(sw_map *map, sw_error *error);

static inline void sw_map_shift(sw_map *map, sw_placed placed, sw_vec2 shift) {
    sw_sprite_set_position(map->sprites, placed.sprite, placed.position.x + shift.x,
                           placed.position.y + shift.y);
}

/* ---- tiles.c ---- */

/* For the layer of that index. `seen` is in the world, and NULL for all of the map. */
bool sw_map_keep_tiles(sw_map *map, int index, const sw_box *seen, sw_error *error);
void sw_map_remove_tiles(sw_map *map, sw_near_tiles *tiles);

/* ---- crowd.c: each takes a thing's index ---- */

bool sw_map_add_crowd(sw_map *map, int index, sw_error *error);
void sw_map_move_crowd(sw_map *map, int index);

#endif
