/* The sprite store: one array, a column, for each property, all in creation order. A pass over the
 * sprites touches only the columns that it needs.
 *
 * A new sprite takes the next row, and a removed one leaves a hole, so spawning moves nothing.
 * compact.c closes the holes, all at once and in order, when they have become many. Handles follow
 * their sprites' rows as they move. */
#ifndef SW_SPRITES_STORE_H
#define SW_SPRITES_STORE_H

#include "sprites/life.h"
#include "sprites/snapshot.h"
#include "sprites/spatial.h"

typedef enum sw_column {
    SW_COLUMN_POSITION,
    SW_COLUMN_SCALE,
    SW_COLUMN_ROTATION,
    SW_COLUMN_COLOR,
    SW_COLUMN_TRAITS,
    SW_COLUMN_PARAMS,
    SW_COLUMN_ID,
    SW_COLUMN_SLOT,
    SW_COLUMN_KEYFRAME,
    SW_COLUMN_SPEED,
    SW_COLUMN_DUE,
    SW_COLUMN_LOOPS,
    SW_COLUMN_PLAYING,
    SW_COLUMN_EVENTS,
    SW_COLUMN_MARKS,
    SW_COLUMN_USER,
    SW_COLUMN_KIN,
    SW_COLUMN_MEMBER,
    SW_COLUMN_SHIFT_UP,
    SW_COLUMN_SHIFT_DOWN,
    SW_COLUMN_MORTAL,
    SW_COLUMNS
} sw_column;

/* Finds a sprite's row by its id. */
typedef struct sw_handle {
    uint32_t row;        /* while free: the next free id */
    uint32_t generation; /* odd while the sprite lives */
} sw_handle;

typedef struct sw_marks {
    uint32_t entered; /* in the latest step; counts only with SW_EVENT_MARKED */
    uint32_t waiting; /* those of its clip's first frame, from its start until the next step */
} sw_marks;

enum { SW_MOST_REMOVALS = 32 };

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
            uint32_t *id;   /* or SW_NO_ID in a hole */
            uint32_t *slot; /* see snapshot.h */
            /* These four are an sw_playhead. */
            uint32_t *keyframe;
            uint32_t *speed;
            sw_milliticks *due;
            int32_t *loops;
            uint8_t *playing; /* 1 or 0 */
            uint8_t *events;  /* SW_EVENT_ bits, from the latest step */
            /* The rest are NULL until they are needed, and a new row's are zero. */
            sw_marks *marks;
            char *user;
            uint32_t *kin; /* see family.h */
            sw_member *member;
            sw_vec2 *shift[2]; /* where y points up, and where it points down */
            uint32_t *mortal;  /* one more than its place among the lives */
        };
    };
    size_t column_sizes[SW_COLUMNS];
    unsigned blank_columns; /* a bit for each that is all zero bytes, and so takes no memory yet */
    int rows, capacity;
    uint64_t *holes; /* a bit for each row */
    int hole_count;
    int removals[SW_MOST_REMOVALS]; /* new holes whose columns are yet to be blanked */
    int removal_count;

    sw_handle *handles;
    uint32_t id_count, free_id;

    sw_journal journal;
    sw_spatial_index *index;
    unsigned lent;       /* the fields that the caller may be writing just now */
    unsigned unfollowed; /* those that were lent since attached sprites last followed */
    int attached_count;
    sw_lives lives;
    struct sw_lettering *lettering; /* NULL until there is a label */
    int slot_count, visible;
    bool slots_follow_rows; /* assigning them afresh would change nothing */
    sw_summary summary;
    sw_summary successor;  /* the next summary, which is made over many frames */
    int rows_to_summarise; /* that the successor still lacks */
    int light_row;         /* where a light was last seen */
    bool summary_is_stale; /* values may have gone since the successor was begun */

    const sw_atlas *atlas;
    sw_timeline timeline;
    uint64_t timeline_version;
    sw_ticks time, epoch;
    int playing_count;
    bool has_events, has_waiting_marks;

    sw_order order;
    sw_playback playback;
    const sw_kernels *kernels;
    sw_workers *workers;
    struct sw_identity *identity;
};

/* store.c: makes room for that many more rows. */
bool sw_store_make_room(sw_sprites *sprites, int more, sw_error *error);

/* store.c: gives the store one of the columns that it may lack, zeroed, unless it has it. */
bool sw_store_add_column(sw_sprites *sprites, sw_column column, size_t size, sw_error *error);

/* sprite.c: the first checks a descriptor and prepares for it, but for making room. The second adds
 * its row, which cannot fail. */
bool sw_store_check_desc(sw_sprites *sprites, const sw_sprite_desc *desc, sw_error *error);
int sw_store_add_row(sw_sprites *sprites, const sw_sprite_desc *desc);

/* sprite.c: starts a row on another track, unless it is on that one. */
void sw_store_set_track(sw_sprites *sprites, int row, const sw_track *track);

/* handles.c: adds a row that has an id, no slot and no events, and returns it. There must be room.
 */
int sw_store_append(sw_sprites *sprites);

/* handles.c: a removal frees the handle and makes the hole at once. The second does the rest. */
void sw_store_remove_row(sw_sprites *sprites, int row);
void sw_store_finish_removals(sw_sprites *sprites);

/* compact.c: the first closes the holes, and the second only if they are many. */
void sw_store_compact(sw_sprites *sprites);
void sw_store_compact_if_sparse(sw_sprites *sprites);

/* Every change is recorded by one of these two, before it is made. */
static inline void sw_store_record(sw_sprites *sprites, int row, unsigned fields) {
    if (fields & ~sprites->journal.all)
        sw_journal_note(&sprites->journal,
                        (sw_change){0, (uint32_t)row, sprites->position[row], (uint16_t)fields,
                                    sprites->traits[row].layer});
}

static inline void sw_store_record_all(sw_sprites *sprites, unsigned fields) {
    sw_journal_note_all(&sprites->journal, fields);
}

/* A blank column is left alone for as long as it can be, since pages that are never written take no
 * memory. */
static inline void sw_store_write(sw_sprites *sprites, int row, sw_column column, const void *value,
                                  size_t size) {
    static const char zeroes[sizeof(sw_vec4)];
    if (sprites->blank_columns >> column & 1 && !memcmp(value, zeroes, size))
        return;
    sprites->blank_columns &= ~(1U << column);
    memcpy((char *)sprites->columns[column] + (size_t)row * size, value, size);
}

/* Setting what is already so must not cost an upload. Returns whether it changed anything. */
static inline bool sw_store_set(sw_sprites *sprites, int row, sw_column column, unsigned field,
                                const void *value, size_t size) {
    if (!memcmp((char *)sprites->columns[column] + (size_t)row * size, value, size))
        return false;
    sw_store_record(sprites, row, field);
    sw_store_write(sprites, row, column, value, size);
    return true;
}

static inline bool sw_store_has_kin(const sw_sprites *sprites, int row) {
    return sprites->kin && sprites->kin[row];
}

static inline bool sw_store_is_attached(const sw_sprites *sprites, int row) {
    return sw_root_row(sprites->kin, (uint32_t)row) != (uint32_t)row;
}

static inline bool sw_store_is_glyph(const sw_sprites *sprites, int row) {
    return sw_store_has_kin(sprites, row) && sprites->member[row].role >= SW_ROLE_GLYPH;
}

/* These walk over `top` and all that hangs from it, from back to front, up to SW_NO_ROW. */
static inline int sw_store_first_of(const sw_sprites *sprites, int top) {
    return sw_store_has_kin(sprites, top) ? sprites->member[top].links.first : top;
}

static inline int sw_store_next_of(const sw_sprites *sprites, int top, int row) {
    bool is_last = !sw_store_has_kin(sprites, top) || row == sprites->member[top].links.last;
    return is_last ? SW_NO_ROW : sprites->member[row].links.next;
}

/* advance.c: what the latest step did to a row. */
sw_event sw_store_event(const sw_sprites *sprites, int row);

/* summary.c: takes in the changes. */
void sw_store_summarise(sw_sprites *sprites, const sw_changes *changes);

/* advance.c: brings every playhead up to date, and makes the present the epoch. */
void sw_store_rebase(sw_sprites *sprites);

/* marks.c: the first notes that a sprite was put at that position, and the second ends a step. */
void sw_store_note_start(sw_sprites *sprites, int row, sw_clip_time at);
void sw_store_enter_waiting_marks(sw_sprites *sprites);

/* phase.c: how much of one cycle has passed, from 0 up to 1 when the clip has finished. */
double sw_track_phase(const sw_track *track, sw_clip_time at);

static inline bool sw_track_has_finished(const sw_track *track, sw_clip_time at) {
    return track->total && at.time >= track->total;
}

/* retarget.c: takes in the clips and frames that the atlas has gained, if `clip` is one. */
const sw_track *sw_store_late_track(sw_sprites *sprites, int clip, sw_error *error);

/* NULL, with an error, if there is no such clip. Earlier pointers to tracks may go stale. */
static inline const sw_track *sw_store_find_track(sw_sprites *sprites, int clip, sw_error *error) {
    const sw_track *track = sw_timeline_track(&sprites->timeline, clip);
    return track ? track : sw_store_late_track(sprites, clip, error);
}

/* The same for a row, which may be -1, to change to. Text has no clip. */
static inline const sw_track *sw_store_track_for(sw_sprites *sprites, int row, int clip) {
    bool can = row >= 0 && (!sw_store_has_kin(sprites, row) || !sprites->member[row].role);
    return can ? sw_store_find_track(sprites, clip, NULL) : NULL;
}

static inline const sw_track *sw_store_track(const sw_sprites *sprites, int row) {
    return sw_track_of(&sprites->timeline, sprites->keyframe[row]);
}

/* label.c: how far from a label's pivot its glyphs draw, in texels; 0 for any other member. */
float sw_label_radius(const sw_member *member);

/* How far from its position a sprite draws, whatever its effect. */
static inline float sw_store_reach(const sw_sprites *sprites, int row) {
    float radius = sw_store_track(sprites, row)->radius;
    if (!sw_store_has_kin(sprites, row))
        return radius * sw_larger_part(sprites->scale[row]);
    radius += sw_label_radius(&sprites->member[row]);
    return radius * sw_larger_part(sprites->scale[row]) +
           SW_MAX(sw_larger_part(sprites->shift[0][row]), sw_larger_part(sprites->shift[1][row]));
}

/* The sprite's row, or -1. */
static inline int sw_store_row(const sw_sprites *sprites, sw_sprite sprite) {
    bool lives = sprite.id < sprites->id_count && (sprite.generation & 1) &&
                 sprites->handles[sprite.id].generation == sprite.generation;
    return lives ? (int)sprites->handles[sprite.id].row : -1;
}

static inline sw_playhead sw_store_playhead(const sw_sprites *sprites, int row) {
    return (sw_playhead){sprites->keyframe[row], sprites->speed[row], sprites->due[row],
                         sprites->loops[row]};
}

static inline sw_clip_time sw_store_clip_time(const sw_sprites *sprites, int row) {
    return sw_playhead_time(&sprites->timeline, sw_store_playhead(sprites, row),
                            sprites->time - sprites->epoch);
}

/* The keyframe on show. The column is behind where the shader plays the clips. */
static inline uint32_t sw_store_keyframe(const sw_sprites *sprites, int row) {
    if (sprites->playback == SW_PLAYBACK_CPU)
        return sprites->keyframe[row];
    return sw_keyframe_at(&sprites->timeline, sw_store_track(sprites, row),
                          sw_store_clip_time(sprites, row));
}

/* Returns what to add to playing_count. It does not do that itself, so that threads can call it. */
static inline int sw_store_set_playhead(sw_sprites *sprites, int row, sw_playhead playhead) {
    int was_playing = sprites->playing[row];
    sprites->keyframe[row] = playhead.keyframe;
    sprites->speed[row] = playhead.speed;
    sprites->due[row] = playhead.due;
    if (!(sprites->blank_columns >> SW_COLUMN_LOOPS & 1))
        sprites->loops[row] = playhead.loops;
    sprites->playing[row] = sw_playhead_is_playing(&sprites->timeline, playhead);
    return sprites->playing[row] - was_playing;
}

/* What a new playhead changes for the draw. */
static inline unsigned sw_store_playhead_field(const sw_sprites *sprites) {
    return sprites->playback == SW_PLAYBACK_SHADER ? SW_FIELD_PLAYHEAD : SW_FIELD_FRAME;
}

static inline void sw_store_play(sw_sprites *sprites, int row, const sw_track *track,
                                 sw_clip_time at, uint32_t speed) {
    sw_ticks elapsed = sprites->time - sprites->epoch;
    if (track->total) /* only a clip that ends counts its loops */
        sprites->blank_columns &= ~(1U << SW_COLUMN_LOOPS);
    sprites->playing_count += sw_store_set_playhead(
        sprites, row, sw_playhead_at(&sprites->timeline, track, at, speed, elapsed));
}

#endif
