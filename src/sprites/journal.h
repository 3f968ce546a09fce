/* What has changed in a store, for any number of readers that each come when they like: renderers,
 * the index, and the store's own slots and summary. A reader keeps the version that it saw last.
 *
 * A few changes are listed. Many, those made through borrowed arrays, and those that are too old to
 * keep, are known only as "this field, in any sprite, at that version". */
#ifndef SW_SPRITES_JOURNAL_H
#define SW_SPRITES_JOURNAL_H

#include <spriteswarm.h>

/* What can change about a sprite: the public SW_FIELD_ bits, and these. */
enum {
    SW_FIELDS = SW_FIELD_PARAMS * 2 - 1,
    SW_FIELD_CLIP = 1 << 6,
    SW_FIELD_FRAME = 1 << 7,    /* the keyframe on show, where the CPU plays the clips */
    SW_FIELD_PLAYHEAD = 1 << 8, /* where the shader plays them */
    SW_FIELD_PRESENCE = 1 << 9, /* it was added or removed */
    SW_FIELD_LOOK = 1 << 10,    /* the traits that cannot place it: its flip and blend */
    SW_FIELD_SHIFT = 1 << 11,   /* how far from its position it is drawn */
    SW_FIELD_FAMILY = 1 << 12,  /* which sprites are attached to it */
    /* These two are only ever for all sprites. */
    SW_FIELD_SLOT = 1 << 13,    /* the slots were given out afresh */
    SW_FIELD_ENTRIES = 1 << 14, /* entries of the tables changed, and kept their slots */
    SW_FIELD_KINDS = 15,
    SW_EVERY_FIELD = (1 << SW_FIELD_KINDS) - 1,

    SW_SHAPE_FIELDS = SW_FIELD_SCALE | SW_FIELD_ROTATION | SW_FIELD_TRAITS | SW_FIELD_LOOK,
    SW_TABLE_FIELDS = SW_SHAPE_FIELDS | SW_FIELD_PARAMS | SW_FIELD_PLAYHEAD,
};

/* One change to one sprite, with the place that the sprite had before it: a sorted list and the
 * index can find it by that. A removal, which has only SW_FIELD_PRESENCE, leaves its place in the
 * hole. */
typedef struct sw_change {
    uint64_t version;
    uint32_t row; /* a hole, if the sprite has since been removed */
    sw_vec2 old_position;
    uint16_t fields;
    int8_t old_layer;
} sw_change;

typedef struct sw_changes {
    const sw_change *journal;
    int count;
    unsigned all;    /* fields that may have changed in every sprite */
    int first_moved; /* rows from here on are not where they were; SW_MAX_SPRITES if none */
} sw_changes;

typedef struct sw_journal {
    sw_change *entries; /* oldest first */
    int count, capacity;
    uint64_t version; /* that changes are given now; a read ends it, if it has any */
    uint64_t latest;  /* of any change */
    uint64_t all_at[SW_FIELD_KINDS];
    unsigned all;         /* the fields whose all_at is the present version */
    uint64_t moved_at[2]; /* the latest compaction, and the one before */
    int first_moved;      /* in the latest */
    uint64_t settled;     /* up to here, changed sprites have been given their new slots */
} sw_journal;

void sw_journal_note_all(sw_journal *journal, unsigned fields);
void sw_journal_note_move(sw_journal *journal, int first_row);

/* Makes room in a full journal. */
void sw_journal_thin_out(sw_journal *journal);

/* Drops all but the latest of those entries that are settled. */
void sw_journal_shorten(sw_journal *journal, int settled_to_keep);

static inline void sw_journal_note(sw_journal *journal, sw_change change) {
    if (journal->count == journal->capacity)
        sw_journal_thin_out(journal);
    change.version = journal->latest = journal->version;
    journal->entries[journal->count++] = change;
}

/* The changes after version `*seen`, which is moved on. They are good until the next is noted. A
 * reader that has seen 0 is told that everything has changed. */
sw_changes sw_journal_read(sw_journal *journal, uint64_t *seen);

#endif
