/* A Tiled map as it was read. A map is a sheet, whose frames are its tiles, and the sheet keeps
 * this beside them for src/maps to make sprites of. Frames and clips count from the sheet's first.
 * All that is not public is in Tiled's pixels, with y down. */
#ifndef SW_ATLAS_MAP_DATA_H
#define SW_ATLAS_MAP_DATA_H

#include "atlas/arena.h"

#include <stdatomic.h>

/* The top bits of a tile's number. In a hexagonal map the last two turn it by 60 and 120 degrees.
 */
#define SW_TILE_FLIP_X 0x80000000U
#define SW_TILE_FLIP_Y 0x40000000U
#define SW_TILE_DIAGONAL 0x20000000U
#define SW_TILE_TURNED 0x10000000U
#define SW_TILE_FLAGS 0xf0000000U

/* What properties ask of a sprite. Zeroed, it leaves each choice to the layer. */
typedef struct sw_look {
    int effect; /* 1 + its place among the map's */
    bool has_params, has_blend;
    sw_vec4 params;
    sw_blend blend;
    float light, light_strength, light_height;
    sw_color light_color;
} sw_look;

/* How a frame is laid down. */
typedef struct sw_pose {
    sw_vec2 center;
    sw_vec2 size;  /* or 0, for the frame's own with its pivot at `center` */
    float degrees; /* clockwise */
    bool flip_x, flip_y;
} sw_pose;

typedef struct sw_tile {
    sw_map_tile shown;
    int frame, clip; /* the clip is SW_NO_CLIP unless it is animated */
    sw_vec2 size, offset;
    sw_vec2 anchor; /* of an object, as fractions of its size */
    bool fits_grid, keeps_shape;
    sw_look look;
} sw_tile;

/* In every orientation, tiles are drawn in lines, and lie evenly along them. So a cell is known by
 * its line and its place there, and the cells in a rectangle of the world are a range of each. */
typedef struct sw_map_cell {
    int32_t line, place;
    uint32_t tile; /* its index, and SW_TILE_FLAGS */
} sw_map_cell;

/* A cell's bottom left corner is at `origin + (place, line) * step`. */
typedef struct sw_lattice {
    sw_vec2 origin, step;
} sw_lattice;

typedef enum sw_orientation {
    SW_ORTHOGONAL,
    SW_ISOMETRIC,
    SW_STAGGERED,
    SW_HEXAGONAL
} sw_orientation;

typedef struct sw_grid {
    sw_orientation orientation;
    int rows, width, height; /* the last two are a cell's */
    int side;                /* of a hexagon */
    bool goes_left, goes_up, staggers_x, staggers_even;
} sw_grid;

typedef struct sw_layer {
    sw_map_layer shown;
    sw_vec2 offset, parallax;
    sw_color color;
    sw_look look;
    bool sorts_by_y;

    /* An image is one cell. */
    sw_lattice lattice;
    sw_map_cell *cells; /* in the order of drawing */
    int cell_count;
    int32_t first_place, last_place;
    bool repeats_x, repeats_y;
    bool overlaps; /* some tile leaves its cell, so their order matters */
    float reach;   /* how far a tile, or its light, may be from its cell's corner */
} sw_layer;

typedef enum sw_facing {
    SW_FACING_DOWN,
    SW_FACING_UP,
    SW_FACING_LEFT,
    SW_FACING_RIGHT,
    SW_FACINGS
} sw_facing;

/* One kind of walker. Up, down and any rest may be SW_NO_CLIP. */
typedef struct sw_gait {
    int walk[SW_FACINGS], rest[SW_FACINGS];
    bool mirrors[SW_FACINGS];
} sw_gait;

typedef struct sw_thing {
    sw_map_object shown;
    float depth; /* by which Tiled sorts objects */
    int number;  /* in the file's order */
    int tile;    /* its index, or -1 */
    int clip;    /* or SW_STILL of a frame, or SW_NO_CLIP */
    sw_pose pose;
    sw_color color;
    sw_look look;

    int crowd, gait_count;
    const sw_gait *gaits;
    float speed; /* -1 leaves it to the walker's size */

    sw_label_desc label; /* its position is the pose's center */
    const char *font_family;
    int font_size;
} sw_thing;

/* An effect that the map names, and where it first does, for an error. */
typedef struct sw_named_effect {
    const char *name, *place;
} sw_named_effect;

typedef struct sw_map_data {
    atomic_int users;
    const char *path;
    sw_map_info info;
    sw_grid grid;
    sw_vec2 parallax_origin;
    sw_tile *tiles;
    sw_layer *layers;
    sw_thing *things;
    sw_named_effect effects[SW_MAX_EFFECTS];
    int tile_count, layer_count, thing_count, effect_count;
    sw_arena arena;
} sw_map_data;

/* Both take NULL. It is freed when its last user lets go. */
sw_map_data *sw_map_data_hold(sw_map_data *map);
void sw_map_data_let_go(sw_map_data *map);

/* Its `tile` is 0. */
sw_map_cell sw_cell_of(const sw_grid *grid, int column, int row);
sw_lattice sw_lattice_of(const sw_grid *grid);

/* For a point that is not too far for an int. */
void sw_cell_under(const sw_grid *grid, sw_vec2 point, int *column, int *row);

static inline bool sw_cell_precedes(sw_map_cell a, sw_map_cell b) {
    return a.line < b.line || (a.line == b.line && a.place < b.place);
}

/* The index of the first of the layer's cells that does not come before this. */
int sw_find_cell(const sw_layer *layer, sw_map_cell cell);

/* Its animation, or else its frame as a still. */
static inline int sw_tile_clip(const sw_tile *tile) {
    return tile->clip != SW_NO_CLIP ? tile->clip : SW_STILL(tile->frame);
}

/* Of a tile that is drawn at that size, from that bottom left corner. */
sw_pose sw_tile_pose(const sw_grid *grid, const sw_tile *tile, uint32_t flags, sw_vec2 corner,
                     sw_vec2 size);

/* Clockwise, about the origin. */
sw_vec2 sw_turned(sw_vec2 point, double degrees);

#endif
