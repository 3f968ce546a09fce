/* Writes the entries of the tables that stay on the GPU. shading/library/tables.glsl reads them. */
#ifndef SW_SPRITES_ENTRIES_H
#define SW_SPRITES_ENTRIES_H

#include "sprites/snapshot.h"

typedef enum sw_table_kind {
    SW_TABLE_SHAPES,    /* scale, rotation and traits */
    SW_TABLE_PARAMS,    /* s.params */
    SW_TABLE_IDS,       /* for s.random */
    SW_TABLE_PLAYHEADS, /* where the shader plays the clips */
    SW_TABLE_KINDS
} sw_table_kind;

/* The 32-bit words in an entry. */
int sw_entry_words(sw_table_kind table);

/* Whether the store's changes reach entries other than the new ones. */
bool sw_all_entries_changed(const sw_snapshot *store, sw_table_kind table);

/* Writes the entries from `first_slot` on, which is 0 or the first new slot. */
void sw_entries_write(const sw_snapshot *store, sw_table_kind table, int first_slot,
                      uint32_t *target);

#endif
