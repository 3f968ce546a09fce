/* A store as a draw sees it: its columns, read-only, and what has changed since the last draw.
 *
 * A sprite's data reaches the GPU in two ways. Its position, frame and colour are streamed, in draw
 * order. The rest seldom changes, and lies in tables that stay on the GPU; a fourth stream gives
 * each sprite's slot in them. A sprite that is new, or whose entry has changed, takes the next
 * unused slot, so a frame's new entries are always one range. */
#ifndef SW_SPRITES_SNAPSHOT_H
#define SW_SPRITES_SNAPSHOT_H

#include "base/workers.h"
#include "sprites/family.h"
#include "sprites/journal.h"
#include "sprites/kernels.h"
#include "sprites/playhead.h"

/* The slot of hidden and removed sprites. Its entry has a scale of 0, so it draws nothing. */
enum { SW_NO_SLOT = 0 };

/* What holds for all sprites. It decides the shortcuts that a draw may take. It errs on the safe
 * side: a value that no sprite has any more may stay in it for a while. */
typedef struct sw_summary {
    float least_scale, largest_scale; /* of the sizes of x and y */
    bool rotates, additive;
    bool translucent_color, translucent_clip;
    bool lights; /* this one is exact, since the picture depends on it */
    bool effects[SW_MAX_EFFECTS], light_effects[SW_MAX_EFFECTS]; /* of the others, and of lights */
    bool layers[UINT8_MAX + 1];                                  /* by the layer's byte */
} sw_summary;

typedef struct sw_snapshot {
    int rows;    /* those of removed sprites included */
    int visible; /* rows that have a slot */
    int capacity;
    int slot_count, slot_capacity;

    const sw_vec2 *position, *scale;
    const float *rotation;
    const sw_color *color;
    const sw_traits *traits;
    const sw_vec4 *params;
    const uint32_t *id, *slot, *keyframe, *speed;
    const sw_milliticks *due;
    const int32_t *loops;
    const uint32_t *kin; /* these three are NULL if it has never had a family or a lift */
    const sw_member *member;
    const sw_vec2 *shift[2];
    int attached;

    sw_changes changes;
    int first_new_slot; /* the journal's sprites were given the slots from here on */
    sw_sprites *source; /* for its index */
    const sw_summary *summary;
    const sw_timeline *timeline;
    bool new_timeline; /* or a new way of playing it, or another store altogether */
    sw_order order;
    sw_playback playback;
    sw_ticks time, epoch;
    const sw_kernels *kernels;
    sw_workers *workers;
} sw_snapshot;

/* How far a renderer has followed a store. Zeroed, it has followed none. */
typedef struct sw_bookmark {
    struct sw_identity *store;
    uint64_t version, timeline_version;
    int slot_count;
} sw_bookmark;

/* Moves the bookmark on. The snapshot is good until the store is next used. */
sw_snapshot sw_sprites_snapshot(sw_sprites *sprites, sw_bookmark *bookmark);

/* Its next snapshot will say that everything has changed. Call it before freeing a bookmark too. */
void sw_bookmark_clear(sw_bookmark *bookmark);

const sw_atlas *sw_sprites_atlas(const sw_sprites *sprites);

static inline sw_instance_sources sw_instance_sources_in(const sw_snapshot *store) {
    return (sw_instance_sources){store->position, store->keyframe, store->color, store->slot,
                                 store->traits};
}

#endif
