/* Aseprite's own files. A sprite is layers by frames, with a cel of pixels or of tiles where they
 * cross. ase_read.c notes what the file holds and where, without inflating any of it; ase_draw.c
 * then composes the frames, with one cel's pixels in memory at a time. */
#ifndef SW_ATLAS_FORMATS_ASE_H
#define SW_ATLAS_FORMATS_ASE_H

#include "atlas/formats/ase_blend.h"
#include "atlas/formats/cells.h"
#include "atlas/formats/tags.h"

/* Each colour depth is named by its bytes to a pixel. */
enum { SW_ASE_INDEXED = 1, SW_ASE_GREY = 2, SW_ASE_RGBA = 4 };

enum { SW_ASE_NONE = -1, SW_ASE_DEEPEST_GROUP = 64 };

/* Pixels or tiles, as they lie in the file. */
typedef struct sw_ase_data {
    uint64_t start;
    uint32_t size;
    bool compressed;
    int width, height, element_size;
} sw_ase_data;

typedef struct sw_ase_layer {
    bool shown; /* visible, as are its groups, and not a reference */
    bool is_group, is_background;
    int group; /* the one that is composed apart and holds this layer, or SW_ASE_NONE */
    int place; /* among the layers of that group, or else among all; z-indexes count from here */
    int child_count;
    int tileset; /* or SW_ASE_NONE */
    int opacity;
    sw_ase_mode mode;
} sw_ase_layer;

/* Masks for the parts of a tile. */
typedef struct sw_ase_tile_bits {
    uint32_t id, x_flip, y_flip, diagonal_flip;
} sw_ase_tile_bits;

typedef struct sw_ase_cel {
    int layer, x, y, opacity, z;
    sw_ase_data data;
    sw_ase_tile_bits bits;
} sw_ase_cel;

typedef struct sw_ase_tileset {
    uint32_t id;
    int count, tile_height;
    bool zero_is_empty;
    sw_ase_data data; /* one column of tiles */
    uint8_t *pixels;  /* inflated when first drawn */
} sw_ase_tileset;

typedef struct sw_ase_palette {
    int size;
    uint8_t colors[256][4];
} sw_ase_palette;

typedef struct sw_ase_frame {
    int first_cel, cel_count; /* those of shown layers only */
    int palette;
} sw_ase_frame;

/* Start it with `loader` and `input`, and the rest zeroed. */
typedef struct sw_ase {
    sw_loader *loader;
    sw_reader *input;
    int width, height, depth, transparent_index;
    int pixel_width, pixel_height; /* with no common factor */
    bool composes_groups;
    int group_count, group_depth; /* of the shown groups that are composed apart */
    sw_ase_frame *frames;
    double *durations;
    sw_ase_layer *layers;
    sw_ase_cel *cels;
    sw_ase_tileset *tilesets;
    sw_ase_palette *palettes;
    sw_tag *tags;
    sw_slice_key *keys;
    int frame_count, layer_count, cel_count, tileset_count, palette_count, tag_count, key_count;
    sw_arena names;
} sw_ase;

bool sw_ase_read(sw_ase *ase);

/* `cells` has one for each frame. */
bool sw_ase_draw(sw_ase *ase, const sw_cell *cells);

#define sw_ase_damaged(ase, cause)                                                                 \
    sw_malformed((ase)->loader, "cannot read this Aseprite file (%s); save it again", cause)

static inline uint32_t sw_little_endian(const uint8_t *bytes, int size) {
    uint32_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

#endif
