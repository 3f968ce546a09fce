/* Finds the sprites near a place, for the cull and for queries, without reading the rest.
 *
 * Positions lie in a grid that wraps round, so the world needs no bounds. The grid is never
 * updated: a sprite that leaves its cell, or is new, is looked at in every search, and the grid is
 * built again once that has cost as much as building it. So a store in which all move is simply
 * scanned, unless it is asked many times between two moves.
 *
 * A search is widened by the reach of the usual sprite. The few that are larger, such as a
 * backdrop, are kept apart and looked at each time. */
#ifndef SW_SPRITES_SPATIAL_H
#define SW_SPRITES_SPATIAL_H

#include "sprites/row_set.h"

#include <stdatomic.h>

enum { SW_MOST_LARGE = 1024 };

typedef struct sw_size {
    float reach, scale; /* an effect's margin is multiplied by the second */
} sw_size;

typedef struct sw_spatial_index {
    uint64_t seen; /* of the journal */
    int capacity;

    bool is_measured;
    sw_size usual, limit;          /* the most that any but the large have, and may have */
    uint32_t large[SW_MOST_LARGE]; /* their ids, which outlast a compaction */
    int large_count;

    int rows; /* that the grid holds; 0 while there is none */
    float cells_per_unit;
    int x_bits, y_bits;
    uint32_t *starts, *members; /* where each cell's rows begin, and those rows */
    int grid_capacity;
    sw_row_set moved;
    int searches;  /* that it has served, as far as that matters */
    int64_t waste; /* what searches have cost that a new grid would have spared, in rows scanned */

    sw_row_set found;      /* for a query, */
    atomic_bool is_in_use; /* of which a test may make another */
} sw_spatial_index;

/* Call it whenever the store's capacity grows. */
bool sw_spatial_reserve(sw_spatial_index *index, int capacity, sw_error *error);
void sw_spatial_destroy(sw_spatial_index *index);
size_t sw_spatial_bytes(const sw_spatial_index *index);

/* Reads the journal. The functions below do so too. */
void sw_spatial_follow(sw_sprites *sprites);

/* Both add rows to an empty set: all whose position is in the box, or all that may draw there if an
 * effect takes them `margin` texels further. They add others too, holes among them. */
void sw_spatial_find_within(sw_sprites *sprites, sw_box box, const sw_row_set *set);
void sw_spatial_find_reaching(sw_sprites *sprites, sw_box box, float margin, const sw_row_set *set);

/* The farthest that any sprite draws from its position, with that margin. */
float sw_spatial_reach(sw_sprites *sprites, float margin);

/* ---- Between the index's own files ---- */

/* sizes.c: the first measures if it must, and the second takes in one sprite's new size. */
void sw_spatial_measure(sw_sprites *sprites);
void sw_spatial_note_size(sw_sprites *sprites, int row);

/* The row of one of the large sprites, or -1 if it is gone. */
int sw_spatial_large_row(const sw_sprites *sprites, int which);

#endif
