/* Which sprites are drawn, in what order, and which parts of that have changed since the last draw.
 *
 * If the sprites are drawn in creation order and most are in view, the store's rows are the list,
 * and it is "direct". Otherwise it holds a copy of what is streamed for each sprite. That is kept
 * from frame to frame: a few changes are merged in (merge.c), and many make it afresh (cull.c, then
 * sort.c). So does a camera that leaves it behind, and it is then made for a little more than the
 * view.
 *
 * While every draw makes it afresh, a sorted copy would only be written, read once and thrown away.
 * So the sort stops after its first pass, and instances.c runs the second straight into the GPU's
 * buffers. */
#ifndef SW_SPRITES_DRAW_LIST_H
#define SW_SPRITES_DRAW_LIST_H

#include "sprites/cull.h"
#include "sprites/sort.h"

/* The per-instance buffers. A set of them has a bit for each. */
typedef enum sw_stream_kind {
    SW_STREAM_POSITIONS,
    SW_STREAM_UV_RECTS,
    SW_STREAM_COLORS,
    SW_STREAM_SLOTS,
    SW_STREAM_KINDS
} sw_stream_kind;

enum {
    SW_EVERY_STREAM = (1 << SW_STREAM_KINDS) - 1,
    SW_CHUNK = 64 /* instances are noted as changed, and sent, this many at a time */
};

static inline int sw_chunks_in(int instances) {
    return (instances + SW_CHUNK - 1) / SW_CHUNK;
}

typedef struct sw_list_request {
    sw_cull cull;
    sw_list_order order;
    bool reversed;      /* front to back */
    bool allows_blanks; /* an instance with SW_NO_SLOT is certain to draw nothing */
} sw_list_request;

typedef struct sw_draw_list {
    int count;   /* instances to draw */
    int sprites; /* the same, less any blanks */
    bool direct;
    uint8_t *dirty;         /* for each chunk, the streams that the latest update changed */
    unsigned dirty_streams; /* all of those together */

    sw_instances instances; /* back to front, unless it is direct or half sorted */
    bool half_sorted;

    /* What it was made for. Its view may be wider than the one asked for. */
    sw_list_request request;
    bool made, culled, y_down;
    bool was_unsettled; /* any sprite may have changed its place before the latest update */
    sw_row_set listed;  /* its rows, if it is culled */

    /* Room to work in. */
    int row_capacity, instance_capacity;
    char *instance_space;
    uint32_t *rows;     /* those that the cull kept */
    int rows_by_family; /* or that many, which are all that are visible, in their families */
    sw_sort sort;
    void *merge_space;
} sw_draw_list;

/* After a failure, or if the margins' values change, the store must say that everything has
 * changed. */
bool sw_draw_list_update(sw_draw_list *list, const sw_snapshot *store,
                         const sw_list_request *request, sw_error *error);
size_t sw_draw_list_bytes(const sw_draw_list *list);
void sw_draw_list_free(sw_draw_list *list);

/* ---- Between the list's own files ---- */

/* Notes that instances `begin` to `end` have changed in those streams. */
void sw_draw_list_mark(sw_draw_list *list, int begin, int end, unsigned streams);

/* Where each instance's row is looked at for its shift, a position that orders nothing need not be
 * kept up to date in the list. */
static inline bool sw_draw_list_skips_positions(const sw_draw_list *list,
                                                const sw_snapshot *store) {
    return store->kin && list->request.order.y_scale == 0;
}

/* The fields that decide whether a sprite is in the list, and where. */
unsigned sw_placing_fields(const sw_list_request *request, bool culls);

/* merge.c: applies the store's journal. Changes that place no sprite are left to the caller if they
 * are many, and their fields added to `left`. False if the rest are more work than starting afresh,
 * which the caller must then do. */
bool sw_merge_changes(sw_draw_list *list, const sw_snapshot *store, unsigned *left);

/* The bytes of merge_space that a list of that size needs. */
size_t sw_merge_space(const sw_draw_list *list);

#endif
