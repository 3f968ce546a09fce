/* The y order as one integer key for each sprite, and a stable radix sort by it.
 *
 * The key is layer * span + y on a grid. The grid's step is a power of two and its lines are fixed
 * in the world, so panning never changes which sprites tie, and the vertex shader can compute the
 * very same key for the depth test. */
#ifndef SW_SPRITES_SORT_H
#define SW_SPRITES_SORT_H

#include "sprites/cull.h"

enum { SW_KEY_BITS = 22, SW_DIGIT_VALUES = 1 << SW_KEY_BITS / 2 };

/* key = int(clamp(y * scale, low, high)) + layer * span + offset */
typedef struct sw_key_grid {
    float scale, low, high;
    int span, offset;
    int bits; /* that the keys take */
} sw_key_grid;

typedef struct sw_sort_space {
    uint32_t *keys;
    uint64_t *halfway;
    uint32_t (*counts)[SW_DIGIT_VALUES]; /* a histogram for each part */
} sw_sort_space;

/* Spreads the keys over the sprites that can be seen. The store must have been surveyed. */
sw_key_grid sw_key_grid_for(const sw_sprites *sprites, const sw_cull *cull);

/* Sorts `rows`, or the first `count` rows if that is NULL, into `sorted`, which may be `rows`. */
void sw_sort_rows(const sw_sprites *sprites, const sw_key_grid *grid, const uint32_t *rows,
                  int count, const sw_sort_space *space, uint32_t *sorted);

#endif
