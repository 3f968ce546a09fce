#include "sprites/draw_list.h"

#include "base/memory.h"
#include "sprites/bits.h"

#include <stdlib.h>

/* A direct list draws its hidden sprites and holes as blanks, up to one in this many. */
enum { ROWS_PER_BLANK = 4 };

/* A list that the camera has left is made wider than the view, by one part in this many on each
 * side.
 */
enum { SLACK = 16 };

/* These decide which rows a list of all the visible sprites holds. */
enum { MEMBERSHIP = SW_FIELD_TRAITS | SW_FIELD_PRESENCE | SW_FIELD_FAMILY };

void sw_draw_list_mark(sw_draw_list *list, int begin, int end, unsigned streams) {
    if (begin >= end || !streams)
        return;
    uint8_t *dirty = list->dirty;
    for (int chunk = begin / SW_CHUNK, last = sw_chunks_in(end); chunk < last; chunk++)
        dirty[chunk] |= streams;
    list->dirty_streams |= streams;
}

static unsigned streams_holding(unsigned fields) {
    return (fields & (SW_FIELD_POSITION | SW_FIELD_SHIFT) ? 1 << SW_STREAM_POSITIONS : 0) |
           (fields & SW_FIELD_FRAME ? 1 << SW_STREAM_UV_RECTS : 0) |
           (fields & SW_FIELD_COLOR ? 1 << SW_STREAM_COLORS : 0) |
           (fields & (SW_FIELD_SLOT | SW_FIELD_PRESENCE) ? 1 << SW_STREAM_SLOTS : 0);
}

/* A listed change to a sprite's entries gives it a new slot. */
static unsigned with_slot(unsigned fields) {
    return fields & SW_TABLE_FIELDS ? fields | SW_FIELD_SLOT : fields;
}

static void update_direct(sw_draw_list *list, const sw_snapshot *store) {
    const sw_changes *changes = &store->changes;
    /* Rows that were not in the list are new to every stream. */
    int kept = list->made && list->direct ? SW_MIN(list->count, changes->first_moved) : 0;
    sw_draw_list_mark(list, kept, store->rows, SW_EVERY_STREAM);
    sw_draw_list_mark(list, 0, store->rows, streams_holding(changes->all));
    for (int i = 0; i < changes->count; i++) {
        int row = (int)changes->journal[i].row;
        unsigned fields = changes->journal[i].fields;
        if (row < kept)
            sw_draw_list_mark(list, row, row + 1, streams_holding(with_slot(fields)));
    }
    list->count = store->rows;
    list->sprites = store->visible;
}

static bool reserve_rows(sw_draw_list *list, int capacity, sw_error *error) {
    if (capacity <= list->row_capacity)
        return true;
    if (!sw_resize(&list->dirty, sw_chunks_in(capacity), sizeof *list->dirty, error) ||
        !sw_resize(&list->rows, (size_t)capacity, sizeof *list->rows, error) ||
        !sw_row_set_reserve(&list->listed, capacity, error))
        return false;
    memset(list->dirty, 0, sw_chunks_in(capacity));
    list->row_capacity = capacity;
    list->made = false; /* merge_space goes by this capacity */
    list->instance_capacity = 0;
    return true;
}

/* Each array starts on a cache line, which the sort's streaming stores need. */
static bool lay_out_instances(sw_draw_list *list, sw_error *error) {
    size_t room = (size_t)sw_chunks_in(list->instance_capacity) * SW_CHUNK;
    if (!sw_resize(&list->instance_space, room + SW_CHUNK, sizeof(sw_instance), error))
        return false;
    char *start = list->instance_space + -(uintptr_t)list->instance_space % SW_CACHE_LINE;
    uint32_t *words = (void *)(start + room * sizeof(sw_vec2));
    list->instances = (sw_instances){(void *)start, words, (void *)(words + room), words + 2 * room,
                                     words + 3 * room};
    return true;
}

/* Takes twice what is needed, since the count in view wanders. */
static bool reserve_instances(sw_draw_list *list, int count, sw_error *error) {
    if (list->instance_capacity && count <= list->instance_capacity)
        return true;
    list->instance_capacity = SW_MIN(2 * count + SW_BLOCK, list->row_capacity);
    if (lay_out_instances(list, error) &&
        sw_sort_reserve(&list->sort, list->instance_capacity, error) &&
        sw_resize(&list->merge_space, sw_merge_space(list), 1, error))
        return true;
    list->instance_capacity = 0;
    return false;
}

typedef struct list_job {
    sw_draw_list *list;
    const sw_snapshot *store;
    const uint32_t *rows;
    unsigned fields;
} list_job;

static void copy_part(void *context, sw_part part) {
    const list_job job = *(const list_job *)context;
    const sw_instance_sources sources = sw_instance_sources_in(job.store);
    const sw_instances instances = job.list->instances;
    for (int i = part.begin; i < part.end; i++)
        sw_instances_set(&instances, i,
                         sw_instance_at(&sources, job.rows ? job.rows[i] : (uint32_t)i));
}

static void keep_block(const void *context, const sw_instance_block *block, int first, int count) {
    const list_job *job = context;
    const sw_instances *kept = &job->list->instances;
    const sw_kernels *kernels = job->store->kernels;
    const size_t words = (size_t)count * sizeof(uint32_t);
    kernels->copy_out(kept->position + first, block->position, (size_t)count * sizeof(sw_vec2));
    kernels->copy_out(kept->keyframe + first, block->keyframe, words);
    kernels->copy_out(kept->color + first, block->color, words);
    kernels->copy_out(kept->slot + first, block->slot, words);
    kernels->copy_out(kept->row_and_layer + first, block->row_and_layer, words);
}

static void finish_sorting(sw_draw_list *list, const sw_snapshot *store) {
    if (list->half_sorted)
        sw_sort_finish(&list->sort, store, false, keep_block, &(list_job){.list = list, store});
    list->half_sorted = false;
}

/* Fills list->rows, and returns how many it holds; or -1 if the store's own rows will do. */
static int choose_rows(sw_draw_list *list, const sw_snapshot *store) {
    if (store->attached && !list->culled) {
        if (!list->rows_by_family)
            list->rows_by_family = sw_rows_by_family(store, NULL, list->rows, 0);
        return list->rows_by_family;
    }
    list->rows_by_family = 0;
    /* The sort drops a few blanks for less than a pass to find them would cost. */
    int most_blanks = list->request.order.by_layer ? store->rows / ROWS_PER_BLANK : 0;
    if (!list->culled && store->rows - store->visible <= most_blanks)
        return -1;
    int count = sw_cull_rows(store, &list->request.cull, &list->listed, list->rows);
    return store->attached ? sw_rows_by_family(store, &list->listed, list->rows, count) : count;
}

static bool make_afresh(sw_draw_list *list, const sw_snapshot *store, sw_error *error) {
    bool sorts = list->request.order.by_layer;
    int count = choose_rows(list, store);
    const uint32_t *rows = count < 0 ? NULL : list->rows;
    count = rows ? count : store->rows;
    list->count = rows ? count : store->visible;
    if (!reserve_instances(list, count, error))
        return false;
    list->half_sorted = sorts;
    if (sorts)
        sw_sort_begin(&list->sort, store, list->request.order.y_scale, rows, count);
    else
        sw_workers_run(store->workers, count, copy_part, &(list_job){list, store, .rows = rows});
    sw_draw_list_mark(list, 0, list->count, SW_EVERY_STREAM);
    return true;
}

/* For fields that have changed in many sprites, but cannot move any. */
static void refresh_part(void *context, sw_part part) {
    const list_job job = *(const list_job *)context;
    const sw_instance_sources from = sw_instance_sources_in(job.store);
    const sw_instances to = job.list->instances;
    const uint32_t *rows = to.row_and_layer;
    for (int first = part.begin; first < part.end; first += SW_BLOCK) {
        const int end = SW_MIN(first + SW_BLOCK, part.end);
        for (int i = first; job.fields & SW_FIELD_POSITION && i < end; i++)
            to.position[i] = from.position[sw_row_of(rows[i])];
        for (int i = first; job.fields & SW_FIELD_FRAME && i < end; i++)
            to.keyframe[i] = from.keyframe[sw_row_of(rows[i])];
        for (int i = first; job.fields & SW_FIELD_COLOR && i < end; i++)
            to.color[i] = from.color[sw_row_of(rows[i])];
        for (int i = first; job.fields & SW_FIELD_SLOT && i < end; i++)
            to.slot[i] = from.slot[sw_row_of(rows[i])];
    }
}

static bool still_serves(const sw_draw_list *list, const sw_list_request *request, bool culls) {
    const sw_list_request *had = &list->request;
    const sw_box wanted = request->cull.view;
    const float most_waste = 1.45F;
    return list->made && !list->direct && list->culled == culls &&
           had->order.by_layer == request->order.by_layer &&
           had->order.y_scale == request->order.y_scale && had->reversed == request->reversed &&
           (!culls || (sw_box_holds(had->cull.view, wanted.low) &&
                       sw_box_holds(had->cull.view, wanted.high) &&
                       sw_box_area(had->cull.view) <= sw_box_area(wanted) * most_waste));
}

unsigned sw_placing_fields(const sw_list_request *request, bool culls) {
    return MEMBERSHIP | (request->cull.only_lights ? SW_FIELD_LOOK : 0) |
           (request->order.y_scale != 0 ? SW_FIELD_POSITION : 0) |
           (culls ? SW_FIELD_POSITION | SW_FIELD_SCALE | SW_FIELD_CLIP | SW_FIELD_SHIFT : 0);
}

static bool patch(sw_draw_list *list, const sw_snapshot *store) {
    const int old_count = list->count;
    unsigned left = 0;
    finish_sorting(list, store);
    if (!sw_merge_changes(list, store, &left))
        return false;
    unsigned fields = store->changes.all | with_slot(left), streams = streams_holding(fields);
    fields &= sw_draw_list_skips_positions(list, store) ? ~(unsigned)SW_FIELD_POSITION : ~0U;
    if (streams_holding(fields & ~(unsigned)SW_FIELD_SHIFT))
        sw_workers_run(store->workers, list->count, refresh_part,
                       &(list_job){list, store, .fields = fields});
    /* Places are marked from the back. Drawn from the front, any may have changed, and all have
     * moved if the count has. */
    if (list->request.reversed)
        streams |= list->count == old_count ? list->dirty_streams : SW_EVERY_STREAM;
    sw_draw_list_mark(list, 0, list->count, streams);
    return true;
}

static sw_box with_slack(sw_box view) {
    float x = (view.high.x - view.low.x) / SLACK, y = (view.high.y - view.low.y) / SLACK;
    return (sw_box){{view.low.x - x, view.low.y - y}, {view.high.x + x, view.high.y + y}};
}

static bool update_copy(sw_draw_list *list, const sw_snapshot *store,
                        const sw_list_request *request, bool culls, sw_error *error) {
    const sw_changes *changes = &store->changes;
    bool settled = !(changes->all & sw_placing_fields(request, culls)) &&
                   changes->first_moved == SW_MAX_SPRITES;
    bool serves = still_serves(list, request, culls), may_last = settled || !list->was_unsettled;
    list->was_unsettled = !settled;
    if (settled && serves && patch(list, store))
        return true;
    list->request = *request;
    list->culled = culls;
    if (!culls)
        list->request.cull.view = sw_endless_box();
    else if (settled && !serves)
        list->request.cull.view = with_slack(request->cull.view);
    if (!make_afresh(list, store, error))
        return false;
    if (may_last)
        finish_sorting(list, store);
    return true;
}

static bool membership_changed(const sw_changes *changes) {
    unsigned fields = changes->all;
    for (int i = 0; i < changes->count; i++)
        fields |= changes->journal[i].fields;
    return fields & MEMBERSHIP || changes->first_moved < SW_MAX_SPRITES;
}

bool sw_draw_list_update(sw_draw_list *list, const sw_snapshot *store,
                         const sw_list_request *request, sw_error *error) {
    if (!reserve_rows(list, store->capacity, error))
        return false;
    if (list->dirty_streams)
        memset(list->dirty, 0, sw_chunks_in(list->row_capacity));
    list->dirty_streams = 0;

    if (list->rows_by_family && membership_changed(&store->changes))
        list->rows_by_family = 0;
    /* The shifts are others where y points the other way. */
    list->made &= !store->kin || list->y_down == request->cull.y_down;
    list->y_down = request->cull.y_down;

    bool culls = request->cull.only_lights || sw_cull_pays(store, &request->cull);
    int most_blanks = request->allows_blanks ? store->rows / ROWS_PER_BLANK : 0;
    bool direct = !culls && !request->order.by_layer && !request->reversed && !store->attached &&
                  store->rows - store->visible <= most_blanks;
    if (direct) {
        update_direct(list, store);
        list->made = true;
        list->half_sorted = false;
    } else {
        list->made = update_copy(list, store, request, culls, error);
        list->sprites = list->count;
    }
    list->direct = direct;
    return list->made;
}

size_t sw_draw_list_bytes(const sw_draw_list *list) {
    size_t bytes = sw_chunks_in(list->row_capacity) +
                   (size_t)list->row_capacity * sizeof *list->rows +
                   sw_row_set_bytes(&list->listed);
    if (!list->instance_capacity)
        return bytes;
    return bytes + (size_t)list->instance_capacity * sizeof(sw_instance) +
           sw_sort_bytes(list->instance_capacity) + sw_merge_space(list);
}

void sw_draw_list_free(sw_draw_list *list) {
    free(list->dirty);
    free(list->instance_space);
    free(list->rows);
    free(list->listed.rows);
    sw_sort_free(&list->sort);
    free(list->merge_space);
}
