#include "sprites/sort.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    /* A tile, and a bucket of the size aimed for, each fit in a quarter of a megabyte. */
    TILE = 8192,
    BUCKET_SIZE = 4096,
    MOST_HIGH_BITS = 10, /* for SW_MOST_BUCKETS */
    MOST_DIGIT_BITS = 11,
    RUNS_AHEAD = 3 /* are asked for before they are read */
};

static int tiles_in(int count) {
    return (count + TILE - 1) / TILE;
}

static size_t drafts_for(int count) {
    return (size_t)SW_MIN(tiles_in(count), SW_MAX_PARTS) * TILE;
}

static size_t tickets_for(int count) {
    return (size_t)count + (size_t)SW_MAX_PARTS * SW_TICKET_SLACK;
}

bool sw_sort_reserve(sw_sort *sort, int count, sw_error *error) {
    size_t starts = (size_t)tiles_in(count) * (SW_MOST_BUCKETS + 1);
    return sw_resize(&sort->tiles, (size_t)count + SW_TICKET_SLACK, sizeof(sw_instance), error) &&
           sw_resize(&sort->run_starts, starts, sizeof *sort->run_starts, error) &&
           sw_resize(&sort->drafts, drafts_for(count), sizeof(sw_instance), error) &&
           sw_resize(&sort->tickets[0], tickets_for(count), sizeof(sw_ticket), error) &&
           sw_resize(&sort->tickets[1], tickets_for(count), sizeof(sw_ticket), error);
}

size_t sw_sort_bytes(int count) {
    return ((size_t)count + SW_TICKET_SLACK + drafts_for(count)) * sizeof(sw_instance) +
           2 * tickets_for(count) * sizeof(sw_ticket) +
           (size_t)tiles_in(count) * (SW_MOST_BUCKETS + 1) * sizeof(uint16_t);
}

void sw_sort_free(sw_sort *sort) {
    free(sort->tiles);
    free(sort->run_starts);
    free(sort->drafts);
    free(sort->tickets[0]);
    free(sort->tickets[1]);
}

typedef struct sort_job {
    const sw_sort *sort;
    const sw_snapshot *store;
    const uint32_t *rows; /* for the first pass */
    bool reversed;        /* and the rest for the second */
    sw_sort_taker *take;
    const void *context;
} sort_job;

static uint16_t *run_starts(const sw_sort *sort, int tile) {
    return sort->run_starts + (size_t)tile * (sort->buckets + 1);
}

static void turn_counts_into_places(uint32_t *counts, uint32_t digits) {
    for (uint32_t digit = 0, place = 0; digit < digits; digit++) {
        uint32_t count = counts[digit];
        counts[digit] = place;
        place += count;
    }
}

/* ---- The first pass ---- */

static void make_keys(const sort_job *job, int first, int count, uint32_t *keys) {
    const sw_sort *sort = job->sort;
    const sw_snapshot *store = job->store;
    if (!job->rows) {
        store->kernels->make_keys(store->position + first, store->traits + first, count,
                                  &sort->keys, keys);
        /* Blanks get a digit past the last bucket's, and so drop out. */
        const uint32_t *slot = store->slot + first,
                       blank = (uint32_t)sort->buckets << sort->low_bits;
        if (store->visible < store->rows)
            for (int i = 0; i < count; i++)
                keys[i] = slot[i] == SW_NO_SLOT ? blank : keys[i];
        return;
    }
    for (int i = 0; i < count; i++) {
        uint32_t row = job->rows[first + i];
        keys[i] = sw_radix_key(&sort->keys, store->traits[row].layer, store->position[row].y);
    }
}

/* Lists the tile's instances by their high digit, and returns how many are not blanks. */
static int order_tile(const sort_job *job, int tile, int count, uint16_t *order) {
    const sw_sort *sort = job->sort;
    const int low_bits = sort->low_bits;
    uint32_t keys[TILE], next[SW_MOST_BUCKETS + 1];
    make_keys(job, tile * TILE, count, keys);
    memset(next, 0, ((size_t)sort->buckets + 1) * sizeof *next);
    for (int i = 0; i < count; i++)
        next[keys[i] >> low_bits]++;
    turn_counts_into_places(next, (uint32_t)sort->buckets + 1);
    uint16_t *starts = run_starts(sort, tile);
    for (int bucket = 0; bucket <= sort->buckets; bucket++)
        starts[bucket] = (uint16_t)next[bucket];
    for (int i = 0; i < count; i++)
        order[next[keys[i] >> low_bits]++] = (uint16_t)i;
    return starts[sort->buckets];
}

/* The draft makes each instance one read from the cache, and not one from each column. */
static void split_tile(const sort_job *job, int tile, sw_instance *draft) {
    const sw_sort *sort = job->sort;
    const int first = tile * TILE, count = SW_MIN(TILE, sort->count - first);
    const sw_kernels *kernels = job->store->kernels;
    const sw_instance_sources sources = sw_instance_sources_in(job->store);
    uint16_t order[TILE];
    int kept = order_tile(job, tile, count, order);
    if (!job->rows)
        kernels->interleave(draft, sources, first, count);
    for (int i = 0; job->rows && i < count; i++)
        draft[i] = sw_instance_at(&sources, job->rows[first + i]);
    kernels->reorder(sort->tiles + first, draft, order, kept);
}

/* A part takes the tiles that begin in it. */
static void split_tiles(void *context, sw_part part) {
    const sort_job *job = context;
    for (int tile = tiles_in(part.begin); tile < tiles_in(part.end); tile++)
        split_tile(job, tile, job->sort->drafts + (size_t)part.index * TILE);
    job->store->kernels->flush();
}

static void find_bucket_starts(sw_sort *sort) {
    memset(sort->bucket_starts, 0, sizeof sort->bucket_starts);
    for (int tile = 0; tile < tiles_in(sort->count); tile++) {
        const uint16_t *starts = run_starts(sort, tile);
        for (int bucket = 0; bucket <= sort->buckets; bucket++)
            sort->bucket_starts[bucket] += starts[bucket];
    }
}

/* ---- The second pass ---- */

typedef struct bucket {
    const sort_job *job;
    int number, count;
    sw_ticket *tickets, *spare; /* their indices are into the tiles */
} bucket;

/* Of `bits` that are left to sort by, how many to take next, so that the passes are few and even.
 */
static int digit_bits(int bits) {
    int passes = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    return passes ? (bits + passes - 1) / passes : 0;
}

/* Reading the keys brings the bucket's instances into the cache. Earlier tiles come first: that is
 * what keeps the sort stable. */
static void list_runs(const bucket *bucket) {
    const sw_sort *sort = bucket->job->sort;
    const int tiles = tiles_in(sort->count);
    sw_ticket *next = bucket->tickets;
    for (int tile = 0; tile < tiles; tile++) {
        int later = SW_MIN(tile + RUNS_AHEAD, tiles - 1);
        const uint16_t *run = run_starts(sort, later) + bucket->number;
        sw_prefetch(sort->tiles + later * TILE + run[0],
                    (size_t)(run[1] - run[0]) * sizeof(sw_instance));
        run = run_starts(sort, tile) + bucket->number;
        bucket->job->store->kernels->make_tickets(sort->tiles, tile * TILE + run[0],
                                                  tile * TILE + run[1], &sort->keys, next);
        next += run[1] - run[0];
    }
}

static void sort_by_digit(bucket *bucket, int shift, int bits) {
    const uint32_t mask = (1U << bits) - 1;
    const int count = bucket->count;
    sw_ticket *from = bucket->tickets, *to = bucket->spare;
    uint32_t next[1 << MOST_DIGIT_BITS];
    memset(next, 0, sizeof *next << bits);
    for (int i = 0; i < count; i++)
        next[from[i].key >> shift & mask]++;
    turn_counts_into_places(next, mask + 1);
    for (int i = 0; i < count; i++)
        to[next[from[i].key >> shift & mask]++] = from[i];
    bucket->tickets = to;
    bucket->spare = from;
}

static void sort_by_bits(bucket *bucket, int bits) {
    for (int shift = 0; shift < bits; shift += digit_bits(bits - shift))
        sort_by_digit(bucket, shift, digit_bits(bits - shift));
}

/* Whether radix keys may tie sprites whose y is in different steps. Those beyond the keys' range
 * share its first or last value. */
static bool has_false_ties(const bucket *bucket) {
    const sw_sort *sort = bucket->job->sort;
    const uint32_t last = (uint32_t)sort->keys.last;
    if (sort->keys.y_scale == 0)
        return false;
    uint32_t first_key = (uint32_t)bucket->number << sort->low_bits;
    uint32_t end_key = first_key + (1U << sort->low_bits), at_the_ends = 0;
    bool holds_an_end = !(first_key & last) || !(end_key & last);
    for (int i = 0; holds_an_end && i < bucket->count; i++)
        at_the_ends += ((bucket->tickets[i].key + 1) & last) <= 1;
    return sort->keys.shrink < 1 || at_the_ends > 1;
}

/* Orders the bucket by y itself. The radix keys are sorted afterwards, and keep that in their ties.
 */
static void sort_by_exact_y(bucket *bucket) {
    const sw_sort *sort = bucket->job->sort;
    for (sw_ticket *at = bucket->tickets; at < bucket->tickets + bucket->count; at++)
        at->key = sw_y_key(sort->tiles[at->index].position.y, sort->keys.y_scale);
    sort_by_bits(bucket, 32);
}

static void give_whole_keys(const bucket *bucket) {
    const sw_sort *sort = bucket->job->sort;
    for (sw_ticket *at = bucket->tickets; at < bucket->tickets + bucket->count; at++) {
        const sw_instance *instance = &sort->tiles[at->index];
        at->key =
            sw_radix_key(&sort->keys, sw_layer_of(instance->row_and_layer), instance->position.y);
    }
}

static void sort_bucket(bucket *bucket) {
    const sw_sort *sort = bucket->job->sort;
    list_runs(bucket);
    bool ties = has_false_ties(bucket), holds_layers = sort->low_bits > sort->keys.y_bits;
    if (ties)
        sort_by_exact_y(bucket);
    if (ties || holds_layers)
        give_whole_keys(bucket);
    sort_by_bits(bucket, sort->low_bits);
}

static void reverse(sw_ticket *tickets, int count) {
    for (sw_ticket *low = tickets, *high = tickets + count - 1; low < high; low++, high--) {
        sw_ticket kept = *low;
        *low = *high;
        *high = kept;
    }
}

/* Blocks begin at whole cache lines of the taker's arrays, once a short one has led up to that. */
static void hand_out(const bucket *bucket, int start) {
    enum { ALIGNMENT = SW_CACHE_LINE / sizeof(uint32_t) };
    const sort_job *job = bucket->job;
    if (job->reversed) {
        reverse(bucket->tickets, bucket->count);
        start = job->sort->bucket_starts[job->sort->buckets] - start - bucket->count;
    }
    sw_instance_block block;
    for (int done = 0, count; done < bucket->count; done += count) {
        int first = start + done, past_a_line = first % ALIGNMENT;
        count = SW_MIN(past_a_line ? ALIGNMENT - past_a_line : SW_BLOCK, bucket->count - done);
        job->store->kernels->gather(&block, job->sort->tiles, bucket->tickets + done, count);
        job->take(job->context, &block, first, count);
    }
}

/* A part takes the buckets that begin in it. */
static void sort_buckets(void *context, sw_part part) {
    const sort_job *job = context;
    const sw_sort *sort = job->sort;
    int room = -1; /* its first bucket's share of the tickets serves for all, and stays cached */
    for (int number = 0; number < sort->buckets; number++) {
        int start = sort->bucket_starts[number], count = sort->bucket_starts[number + 1] - start;
        if (start < part.begin || start >= part.end || !count)
            continue;
        room = room < 0 ? start + part.index * SW_TICKET_SLACK : room;
        bucket bucket = {job, number, count, sort->tickets[0] + room, sort->tickets[1] + room};
        sort_bucket(&bucket);
        hand_out(&bucket, start);
    }
    job->store->kernels->flush();
}

/* The bits of the high digit. One layer may hold nearly all the sprites, so each layer gets as many
 * buckets as all would need. */
static int high_bits_for(const sw_radix_keys *keys, int count) {
    int bits = count > TILE ? keys->bits - keys->y_bits : 0;
    for (int size = count; count > TILE && size > BUCKET_SIZE; size /= 2)
        bits++;
    return SW_MIN(bits, SW_MIN(keys->bits, MOST_HIGH_BITS));
}

void sw_sort_begin(sw_sort *sort, const sw_snapshot *store, float y_scale, const uint32_t *rows,
                   int count) {
    sort->count = count;
    sort->keys = sw_radix_keys_for(store, y_scale, rows, count);
    sort->low_bits = sort->keys.bits - high_bits_for(&sort->keys, count);
    sort->buckets = 1 << (sort->keys.bits - sort->low_bits);
    sw_workers_run(store->workers, count, split_tiles, &(sort_job){sort, store, .rows = rows});
    find_bucket_starts(sort);
}

void sw_sort_finish(const sw_sort *sort, const sw_snapshot *store, bool reversed,
                    sw_sort_taker *take, const void *context) {
    sort_job job = {sort, store, NULL, reversed, take, context};
    sw_workers_run(store->workers, sort->count, sort_buckets, &job);
}
