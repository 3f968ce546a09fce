/* Brings a list up to date with a few changes. Each changed sprite is looked up by the place that
 * it had, taken out, and put in where it now belongs. Only the instances between those two places
 * move, so one mover among a million costs about as much as the sprites that it passes.
 *
 * The members of a family share a key, which has their root's row, and go out and in together. */
#include "base/memory.h"
#include "sprites/draw_list.h"

#include <stdatomic.h>

/* Finding a mover's two places costs about as much as sorting this many sprites, or culling this
 * many rows. */
enum { INSTANCES_PER_SEARCH = 160, ROWS_PER_SEARCH = 1024, SEARCHES_AT_ONCE = 16 };
enum { SEARCHES_TO_A_COPY = 4 };

/* Instances that stay, but in other places. */
typedef struct shift {
    int from, to, count;
} shift;

typedef struct merge {
    sw_draw_list *list;
    const sw_snapshot *store;
    unsigned fields;        /* changes to any others are passed over */
    int most;               /* keys; there is room for twice as many shifts */
    uint64_t *keys, *spare; /* sort keys: first those of the leavers, then of the arrivals */
    uint32_t *places;       /* in the list, where each key is or would go */
    uint32_t *leavers;      /* their places */
    shift *shifts;
    int key_count, leaver_count, shift_count;
    atomic_int next_column;
} merge;

static int most_searches(int instances, int rows) {
    return instances / INSTANCES_PER_SEARCH + rows / ROWS_PER_SEARCH + SEARCHES_AT_ONCE;
}

size_t sw_merge_space(const sw_draw_list *list) {
    return (size_t)most_searches(list->instance_capacity, list->row_capacity) * 2 *
           (sizeof(uint64_t) + sizeof(uint32_t) + sizeof(shift));
}

static uint64_t key_at(const merge *work, uint32_t place) {
    const sw_draw_list *list = work->list;
    uint32_t row_and_layer = list->instances.row_and_layer[place];
    return sw_sort_key(list->request.order, sw_layer_of(row_and_layer),
                       list->instances.position[place].y,
                       sw_root_row(work->store->kin, sw_row_of(row_and_layer)));
}

/* A merge sort, which then drops repeated keys. qsort may allocate, and takes three times as long.
 */
static void sort_keys(merge *work) {
    int count = work->key_count;
    for (int run = 1; run < count; run *= 2) {
        uint64_t *from = work->keys, *to = work->spare;
        for (int first = 0; first < count; first += 2 * run) {
            int middle = SW_MIN(first + run, count), end = SW_MIN(first + 2 * run, count);
            int left = first, right = middle, next = first;
            while (left < middle && right < end) {
                bool takes_right = from[right] < from[left];
                to[next++] = takes_right ? from[right] : from[left];
                right += takes_right;
                left += !takes_right;
            }
            while (next < end)
                to[next++] = from[left < middle ? left++ : right++];
        }
        work->keys = to;
        work->spare = from;
    }
    work->key_count = 0;
    for (int i = 0; i < count; i++)
        if (!work->key_count || work->keys[i] != work->keys[work->key_count - 1])
            work->keys[work->key_count++] = work->keys[i];
}

/* Sorts the keys and looks for each. The binary searches go several abreast, so that they wait for
 * memory together. */
static void find_places(merge *work) {
    sort_keys(work);
    for (int first = 0; first < work->key_count; first += SEARCHES_AT_ONCE) {
        int end = SW_MIN(first + SEARCHES_AT_ONCE, work->key_count);
        for (int i = first; i < end; i++)
            work->places[i] = 0;
        for (uint32_t choices = (uint32_t)work->list->count + 1; choices > 1;
             choices -= choices / 2)
            for (int i = first; i < end; i++) {
                bool is_past = key_at(work, work->places[i] + choices / 2 - 1) < work->keys[i];
                work->places[i] += is_past * (choices / 2);
            }
    }
}

static bool add_key(merge *work, int layer, float y, uint32_t row) {
    if (work->key_count == work->most)
        return false;
    work->keys[work->key_count++] =
        sw_sort_key(work->list->request.order, layer, y, sw_root_row(work->store->kin, row));
    return true;
}

static bool add_row(merge *work, uint32_t row) {
    return add_key(work, work->store->traits[row].layer, work->store->position[row].y, row);
}

static bool has_kin(const merge *work, uint32_t row) {
    return work->store->kin && work->store->kin[row];
}

static bool may_be_listed(const merge *work, uint32_t row) {
    return !work->list->culled || sw_has_bit(work->list->listed.rows, (int)row) ||
           has_kin(work, row);
}

static bool find_leavers(merge *work) {
    const sw_changes *changes = &work->store->changes;
    for (const sw_change *change = changes->journal; change < changes->journal + changes->count;
         change++)
        if (change->fields & work->fields && may_be_listed(work, change->row) &&
            !(change->fields == SW_FIELD_PRESENCE
                  ? add_row(work, change->row)
                  : add_key(work, change->old_layer, change->old_position.y, change->row)))
            return false;
    find_places(work);
    for (int i = 0; i < work->key_count; i++)
        for (uint32_t place = work->places[i];
             (int)place < work->list->count && key_at(work, place) == work->keys[i]; place++) {
            if (work->leaver_count == work->most)
                return false;
            work->leavers[work->leaver_count++] = place;
        }
    return true;
}

/* Keeps the set of listed rows too. */
static bool belongs(const merge *work, sw_box near, int row) {
    const sw_snapshot *store = work->store;
    bool stays = sw_box_holds(near, store->position[row]) &&
                 sw_cull_keeps(store, &work->list->request.cull, row);
    (stays ? sw_row_set_add : sw_row_set_remove)(&work->list->listed, row);
    return stays;
}

/* Puts the rows of a family's members in place of its one key. */
static bool list_members(merge *work, sw_box near) {
    const sw_member *member = work->store->member;
    int count = 0;
    for (int i = 0; i < work->key_count; i++) {
        const uint32_t root = sw_row_of((uint32_t)work->keys[i]);
        const bool is_family = has_kin(work, root);
        for (int row = is_family ? member[root].links.first : (int)root; row != SW_NO_ROW;
             row = is_family ? member[row].links.next : SW_NO_ROW) {
            if (is_family && !belongs(work, near, row))
                continue;
            if (count == work->most)
                return false;
            work->spare[count++] = (uint64_t)work->places[i] << 32 | (uint32_t)row;
        }
    }
    for (int i = 0; i < count; i++) {
        work->keys[i] = work->spare[i];
        work->places[i] = (uint32_t)(work->spare[i] >> 32);
    }
    work->key_count = count;
    return true;
}

static bool find_arrivals(merge *work) {
    const sw_snapshot *store = work->store;
    const sw_cull *cull = &work->list->request.cull;
    const sw_box near = work->list->culled ? sw_cull_near(store, cull) : cull->view;
    work->key_count = 0;
    for (int i = 0; i < store->changes.count; i++) {
        const uint32_t row = store->changes.journal[i].row, root = sw_root_row(store->kin, row);
        if (!(store->changes.journal[i].fields & work->fields))
            continue;
        bool comes =
            has_kin(work, row) ? store->slot[root] != SW_NO_SLOT : belongs(work, near, (int)row);
        if (comes && !add_row(work, root))
            return false;
    }
    find_places(work);
    return !store->kin || list_members(work, near);
}

/* Walks the old list from one leaver or arrival to the next. The run between two of them shifts
 * only if more have come than gone before it, or fewer. Each arrival's place becomes its new one.
 * Returns how many instances shift. */
static int plan_shifts(merge *work) {
    int old_count = work->list->count, arrival = 0, leaver = 0, shifted = 0;
    for (int from = 0, to = 0; from < old_count || arrival < work->key_count;) {
        int comes = arrival < work->key_count ? (int)work->places[arrival] : old_count;
        int goes = leaver < work->leaver_count ? (int)work->leavers[leaver] : old_count;
        int run = SW_MIN(comes, goes) - from;
        if (run && to != from) {
            work->shifts[work->shift_count++] = (shift){from, to, run};
            sw_draw_list_mark(work->list, to, to + run, SW_EVERY_STREAM);
            shifted += run;
        }
        if (run) {
            from += run;
            to += run;
        } else if (arrival < work->key_count && comes == from) {
            work->places[arrival++] = (uint32_t)to++;
        } else {
            leaver++;
            from++;
        }
    }
    return shifted;
}

/* In this order no run lands on one that has yet to move: those that go toward the front move first
 * to last, and the others last to first. */
static void shift_column(const merge *work, void *column, size_t size) {
    char *bytes = column;
    for (int i = 0; i < 2 * work->shift_count; i++) {
        bool to_front = i < work->shift_count;
        shift run = work->shifts[to_front ? i : 2 * work->shift_count - 1 - i];
        if ((run.to < run.from) == to_front)
            memmove(bytes + run.to * size, bytes + run.from * size, run.count * size);
    }
}

/* Threads share out whole columns. */
static void shift_columns(void *context, sw_part part) {
    (void)part;
    merge *work = context;
    const sw_instances *kept = &work->list->instances;
    void *columns[] = {kept->position, kept->keyframe, kept->color, kept->slot,
                       kept->row_and_layer};
    for (int i; (i = atomic_fetch_add(&work->next_column, 1)) < SW_COUNT_OF(columns);)
        shift_column(work, columns[i], i ? sizeof(uint32_t) : sizeof(sw_vec2));
}

static unsigned streams_that_differ(sw_instance a, sw_instance b) {
    return (unsigned)(a.position.x != b.position.x || a.position.y != b.position.y)
               << SW_STREAM_POSITIONS |
           (unsigned)(a.keyframe != b.keyframe) << SW_STREAM_UV_RECTS |
           (unsigned)(memcmp(&a.color, &b.color, sizeof a.color) != 0) << SW_STREAM_COLORS |
           (unsigned)(a.slot != b.slot) << SW_STREAM_SLOTS;
}

static bool splice(merge *work) {
    sw_draw_list *list = work->list;
    if (list->count + work->key_count - work->leaver_count > list->instance_capacity)
        return false;
    const sw_instance_sources sources = sw_instance_sources_in(work->store);
    sw_workers_run(work->store->workers, plan_shifts(work), shift_columns, work);
    for (int i = 0; i < work->key_count; i++) {
        int place = (int)work->places[i];
        sw_instance arrival = sw_instance_at(&sources, sw_row_of((uint32_t)work->keys[i]));
        unsigned streams =
            place < list->count
                ? streams_that_differ(arrival, sw_instances_get(&list->instances, place))
                : SW_EVERY_STREAM;
        /* The list does not hold the shifts. */
        streams |= (unsigned)(work->store->kin != NULL) << SW_STREAM_POSITIONS;
        sw_draw_list_mark(list, place, place + 1, streams);
        sw_instances_set(&list->instances, place, arrival);
    }
    list->count += work->key_count - work->leaver_count;
    return true;
}

static merge start_merge(sw_draw_list *list, const sw_snapshot *store) {
    merge work = {.list = list, .store = store, .most = most_searches(list->count, store->rows)};
    work.keys = list->merge_space;
    work.spare = work.keys + work.most;
    work.places = (uint32_t *)(work.spare + work.most);
    work.leavers = work.places + work.most;
    work.shifts = (shift *)(work.leavers + work.most);
    return work;
}

bool sw_merge_changes(sw_draw_list *list, const sw_snapshot *store, unsigned *left) {
    const sw_changes *changes = &store->changes;
    if (!changes->count)
        return true;
    merge work = start_merge(list, store);
    const unsigned placing = sw_placing_fields(&list->request, list->culled);
    unsigned others = 0;
    int searches = 0;
    for (const sw_change *change = changes->journal; change < changes->journal + changes->count;
         change++)
        if (may_be_listed(&work, change->row)) {
            others |= change->fields & placing ? 0 : change->fields;
            searches++;
        }
    /* Copying a field for all costs a small share of what sorting them would. */
    *left = searches > SW_MAX(work.most / SEARCHES_TO_A_COPY, SEARCHES_AT_ONCE) ? others : 0;
    work.fields = *left ? placing : placing | others;
    return find_leavers(&work) && find_arrivals(&work) && splice(&work);
}
