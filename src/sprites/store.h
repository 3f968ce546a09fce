/* The sprite store: one array, a column, for each property, all in creation order. A pass over the
 * sprites touches only the columns that it needs.
 *
 * Removal only marks a row. The gaps are closed before the next pass, all at once and in order. A
 * handle names a slot, which follows its sprite's row as it moves. */
#ifndef SW_SPRITES_STORE_H
#define SW_SPRITES_STORE_H

#include "base/workers.h"
#include "sprites/kernels.h"
#include "sprites/timeline.h"

/* The first six match the SW_FIELD_ bits. */
typedef enum sw_column {
    SW_COLUMN_POSITION,
    SW_COLUMN_SCALE,
    SW_COLUMN_ROTATION,
    SW_COLUMN_COLOR,
    SW_COLUMN_TRAITS,
    SW_COLUMN_PARAMS,
    SW_COLUMN_ID,
    SW_COLUMN_STEP,
    SW_COLUMN_LEFT,
    SW_COLUMN_SPEED,
    SW_COLUMN_LAP,
    SW_COLUMN_EVENTS,
    SW_COLUMNS
} sw_column;

extern const uint8_t sw_column_sizes[SW_COLUMNS];

#define SW_REMOVED UINT32_MAX

typedef struct sw_slot {
    uint32_t row;        /* while free: the next free slot */
    uint32_t generation; /* odd while a sprite lives here */
} sw_slot;

/* What holds for the store as a whole. survey.c works it out again for the columns that change. */
typedef struct sw_survey {
    uint64_t versions[SW_COLUMNS];
    bool constant[SW_COLUMNS]; /* every sprite has the same value */
    float largest_scale;
    bool opaque, any_hidden;
    int lowest_layer, highest_layer;
    bool effects[SW_MAX_EFFECTS];
} sw_survey;

struct sw_sprites {
    union {
        void *columns[SW_COLUMNS];
        struct {
            sw_vec2 *position;
            sw_vec2 *scale;
            float *rotation;
            sw_color *color;
            sw_traits *traits;
            sw_vec4 *params;
            uint32_t *id; /* or SW_REMOVED */
            uint32_t *step;
            sw_beats *left; /* see playhead.h */
            uint32_t *speed;
            uint32_t *lap;
            uint8_t *events;
        };
    };
    uint64_t versions[SW_COLUMNS]; /* each grows when its column changes */
    uint64_t clip_changes;         /* a new clip can reach further; a new frame cannot */
    int translucent_count;         /* sprites whose clip is translucent */
    int rows, removed, first_removed, capacity;

    sw_slot *slots;
    uint32_t slot_count, free_slot;

    const sw_atlas *atlas;
    sw_timeline timeline;
    sw_ticks time, epoch;
    sw_order order;
    sw_playback playback;
    const sw_kernels *kernels;
    sw_workers *workers;
    sw_survey survey;
    double born; /* tells a renderer that this is not the store, or timeline, that it last drew */
};

/* Adds a row, with only its id and events set, and returns it or -1. */
int sw_store_append(sw_sprites *sprites, sw_error *error);

/* The sprite's row, or -1. */
int sw_store_row(const sw_sprites *sprites, sw_sprite sprite);

void sw_store_close_gaps(sw_sprites *sprites);
void sw_store_touch_all(sw_sprites *sprites);

/* Closes the gaps too. */
const sw_survey *sw_store_survey(sw_sprites *sprites);

#endif
