/* Sprites that are attached to others. A family is a root and all that hangs from it.
 *
 * Every member has its root's position and layer in the store's columns, so the sort, the index and
 * the cull treat a family as they would any sprites that stand in one place. Two things are added:
 *  - a shift, from that position to where the member is drawn, which is put in as the positions are
 *    streamed. A lift is a shift too;
 *  - a chain through the members from back to front, which settles their tie in the order.
 *
 * These columns are made when the store first needs them. */
#ifndef SW_SPRITES_FAMILY_H
#define SW_SPRITES_FAMILY_H

#include <spriteswarm.h>

enum { SW_NO_ROW = -1 };

typedef enum sw_role { SW_ROLE_SPRITE, SW_ROLE_LABEL, SW_ROLE_GLYPH, SW_ROLE_OUTLINE } sw_role;

typedef struct sw_links {
    int parent, previous, next; /* rows, or SW_NO_ROW */
    int first, last;            /* the stretch of the chain that it and its descendants fill */
} sw_links;

/* Only for rows whose `kin` is not 0. */
typedef struct sw_member {
    sw_links links;
    sw_vec2 offset; /* a glyph's is in its label's texels, with y up */
    float lift;
    uint8_t attach, role;
    uint8_t own_flip;
    bool own_hidden;
    struct sw_label *label; /* a label's own */
} sw_member;

/* A row's `kin` is 0, or one more than the row of its root. */
static inline uint32_t sw_root_row(const uint32_t *kin, uint32_t row) {
    return kin && kin[row] ? kin[row] - 1 : row;
}

/* ---- family.c: who is attached to whom ---- */

bool sw_family_prepare(sw_sprites *sprites, sw_error *error);

/* Makes a row a family of one, unless it has one. The columns must be prepared. */
sw_member *sw_family_member(sw_sprites *sprites, int row);

/* Whether that many more generations can hang from `parent`. */
bool sw_family_check_parent(const sw_sprites *sprites, sw_sprite parent, unsigned attach,
                            int generations, sw_error *error);

/* Hangs a root from `parent`, and puts its stretch after the row `after`, or for SW_NO_ROW where
 * its `attach` says. The caller then has it follow. */
void sw_family_link(sw_sprites *sprites, int row, int parent, int after);

/* Removes a member and its descendants. */
void sw_family_remove(sw_sprites *sprites, int top);

/* Before and after rows move, since the links name rows. */
void sw_family_name_by_ids(sw_sprites *sprites);
void sw_family_name_by_rows(sw_sprites *sprites);

/* ---- follow.c: what members take from their parents ---- */

/* Brings a member and its descendants up to date, after those fields of it have changed. */
void sw_family_follow(sw_sprites *sprites, int top, unsigned fields);

/* The same for all, after a loan. Like the index, it may run while the store counts as constant. */
void sw_family_follow_all(const sw_sprites *store);

/* With the offsets of its parents, and without any lift. */
sw_vec2 sw_family_world_position(const sw_sprites *sprites, int row);

#endif
