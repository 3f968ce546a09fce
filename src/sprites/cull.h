/* Leaves out the sprites that are hidden or cannot reach the view. The index offers those that are
 * near, and each is tested by its own size. */
#ifndef SW_SPRITES_CULL_H
#define SW_SPRITES_CULL_H

#include "sprites/row_set.h"
#include "sprites/snapshot.h"

typedef struct sw_cull {
    sw_box view; /* in the world; endless if nothing is known of it */
    bool y_down, only_lights;
    float margins[SW_MAX_EFFECTS]; /* texels that each may draw beyond a frame; may be infinite */
} sw_cull;

/* No sprite whose position is outside this box can be seen. */
sw_box sw_cull_near(const sw_snapshot *store, const sw_cull *cull);

bool sw_cull_keeps(const sw_snapshot *store, const sw_cull *cull, int row);

/* Judges by a sample whether enough lie out of view to pay for the pass. */
bool sw_cull_pays(const sw_snapshot *store, const sw_cull *cull);

/* Roughly how many sprites cover each point of the view, by a sample. */
float sw_cull_overdraw(const sw_snapshot *store, sw_box view);

/* Makes `kept` the set of rows that stay, writes them in order too, and returns how many. */
int sw_cull_rows(const sw_snapshot *store, const sw_cull *cull, const sw_row_set *kept,
                 uint32_t *rows);

/* Lists the rows in the order that settles ties: that of creation, but with each family together
 * at its root. It takes those of `set`, which `rows` holds `count` of, and adds their roots to it;
 * or all that are visible, if that is NULL. Returns how many it wrote. */
int sw_rows_by_family(const sw_snapshot *store, const sw_row_set *set, uint32_t *rows, int count);

#endif
