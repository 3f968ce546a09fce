/* Where each frame goes in the renderer's one texture. Frames are stood upright, cut down to their
 * ink and packed afresh, so neither rotation, pages nor a lack of padding in the user's sheet
 * reaches the shader. All here counts from the bottom left, as GL does. */
#ifndef SW_TEXTURE_LAYOUT_H
#define SW_TEXTURE_LAYOUT_H

#include <spriteswarm.h>

/* With linear filtering, cells are aligned to one texel of the smallest mipmap and have a gutter
 * that wide, so that no level ever mixes two frames. */
enum { SW_MIP_LEVELS = 4, SW_MIP_BLOCK = 1 << (SW_MIP_LEVELS - 1) };

typedef struct sw_cell {
    sw_rect kept; /* the part of the frame's canvas that the texture holds */
    int x, y, page;
} sw_cell;

typedef struct sw_layout {
    int width, height, pages;
    int block, gutter; /* in texels: what cells are aligned to, and the border round each */
    sw_cell *cells;    /* one for each frame; the caller frees them */
    int cell_count;
    sw_rect shelf; /* the last page's top row of cells, as far as it is filled */
} sw_layout;

bool sw_layout_plan(sw_layout *layout, const sw_atlas *atlas, sw_filter filter, int max_side,
                    int max_pages, sw_error *error);

/* Places the frames that the atlas has gained in the room that was left spare, and moves no other.
 * False if they do not fit. */
bool sw_layout_extend(sw_layout *layout, const sw_atlas *atlas);

/* The room that a cell takes, gutter included. */
sw_rect sw_layout_room(const sw_layout *layout, const sw_cell *cell);

#endif
