#include "sprites/cull.h"

#include "sprites/sample.h"
#include "sprites/spatial.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 256, LEAST_SHARE_UNSEEN = 16 /* one in this many */, ROWS_AHEAD = 16 };

/* A margin on two sides moves a corner by up to this much more: the root of 2, rounded up. */
static const float DIAGONAL = 1.42F;

static float widest_margin(const sw_snapshot *store, const sw_cull *cull) {
    float margin = 0;
    for (int effect = 0; effect < SW_MAX_EFFECTS; effect++)
        if (store->summary->effects[effect] || store->summary->light_effects[effect])
            margin = SW_MAX(margin, cull->margins[effect]);
    return margin * DIAGONAL;
}

sw_box sw_cull_near(const sw_snapshot *store, const sw_cull *cull) {
    return sw_box_widened(cull->view, sw_spatial_reach(store->source, widest_margin(store, cull)));
}

static float radius_at(const sw_snapshot *store, int row) {
    return sw_track_of(store->timeline, store->keyframe[row])->radius;
}

static bool reaches_view(const sw_snapshot *store, const sw_cull *cull, int row) {
    float margin = cull->margins[store->traits[row].effect];
    float reach = (radius_at(store, row) + margin * DIAGONAL) * sw_larger_part(store->scale[row]);
    if (store->kin)
        reach += sw_larger_part(store->shift[cull->y_down][row]);
    return isinf(margin) || sw_box_holds(sw_box_widened(cull->view, reach), store->position[row]);
}

bool sw_cull_keeps(const sw_snapshot *store, const sw_cull *cull, int row) {
    return (!cull->only_lights || store->traits[row].blend == SW_BLEND_LIGHT) &&
           store->slot[row] != SW_NO_SLOT &&
           (sw_box_holds(cull->view, store->position[row]) || reaches_view(store, cull, row));
}

bool sw_cull_pays(const sw_snapshot *store, const sw_cull *cull) {
    int samples = SW_MIN(store->rows, SAMPLES), unseen = 0;
    for (int i = 0; i < samples && unseen <= samples / LEAST_SHARE_UNSEEN; i++) {
        int row = sw_sampled(i, samples, store->rows);
        unseen +=
            !sw_box_holds(cull->view, store->position[row]) && !reaches_view(store, cull, row);
    }
    return unseen > samples / LEAST_SHARE_UNSEEN;
}

float sw_cull_overdraw(const sw_snapshot *store, sw_box view) {
    int samples = SW_MIN(store->rows, SAMPLES);
    float area = 0;
    for (int i = 0; i < samples; i++) {
        int row = sw_sampled(i, samples, store->rows);
        /* The square that fits in the sprite's circle. */
        float radius = radius_at(store, row), square = 2 * radius * radius;
        if (store->slot[row] != SW_NO_SLOT && sw_box_holds(view, store->position[row]))
            area += square * fabsf(store->scale[row].x * store->scale[row].y);
    }
    return samples ? area * store->rows / samples / sw_box_area(view) : 0;
}

typedef struct cull_job {
    const sw_snapshot *store;
    const sw_cull *cull;
    const sw_row_set *set;
    uint32_t *rows;
    sw_part kept[SW_MAX_PARTS];
} cull_job;

/* Where the rows are few, each is a trip to memory for every column, so those are begun early. */
static void ask_for(const sw_snapshot *store, uint32_t row) {
    sw_prefetch(&store->position[row], 1);
    sw_prefetch(&store->slot[row], 1);
    sw_prefetch(&store->keyframe[row], 1);
    sw_prefetch(&store->color[row], 1);
    sw_prefetch(&store->traits[row], 1);
}

static void cull_part(void *context, sw_part part) {
    cull_job *job = context;
    const sw_snapshot *store = job->store;
    uint32_t *rows = job->rows;
    int kept = part.begin, found = part.begin;
    for (int word = part.begin / 64; word * 64 < part.end; word++)
        for (uint64_t bits = job->set->rows[word]; bits; bits &= bits - 1)
            rows[found++] = (uint32_t)(word * 64 + sw_lowest_bit(bits));
    const bool are_few = (found - part.begin) * ROWS_AHEAD < part.end - part.begin;
    for (int i = part.begin; i < found; i++) {
        if (are_few && i + ROWS_AHEAD < found)
            ask_for(store, rows[i + ROWS_AHEAD]);
        if (sw_cull_keeps(store, job->cull, (int)rows[i]))
            rows[kept++] = rows[i];
        else
            sw_row_set_remove(job->set, (int)rows[i]);
    }
    job->kept[part.index] = (sw_part){part.index, part.begin, kept};
}

int sw_cull_rows(const sw_snapshot *store, const sw_cull *cull, const sw_row_set *kept,
                 uint32_t *rows) {
    sw_row_set_clear(kept);
    if (isinf(sw_box_area(cull->view)))
        sw_spatial_find_within(store->source, sw_endless_box(), kept);
    else
        sw_spatial_find_reaching(store->source, cull->view, widest_margin(store, cull), kept);
    cull_job job = {.store = store, .cull = cull, .set = kept, .rows = rows};
    int parts = sw_workers_run(store->workers, store->rows, cull_part, &job), count = 0;
    for (int i = 0; i < parts; i++) {
        int more = job.kept[i].end - job.kept[i].begin;
        memmove(rows + count, rows + job.kept[i].begin, (size_t)more * sizeof *rows);
        count += more;
    }
    return count;
}

static int list_family(const sw_snapshot *store, const sw_row_set *set, int root, uint32_t *rows) {
    if (!store->kin[root]) {
        *rows = (uint32_t)root;
        return 1;
    }
    if (store->kin[root] - 1 != (uint32_t)root)
        return 0;
    int count = 0;
    for (int row = store->member[root].links.first; row != SW_NO_ROW;
         row = store->member[row].links.next)
        if (set ? sw_has_bit(set->rows, row) : store->slot[row] != SW_NO_SLOT)
            rows[count++] = (uint32_t)row;
    return count;
}

int sw_rows_by_family(const sw_snapshot *store, const sw_row_set *set, uint32_t *rows, int count) {
    int listed = 0;
    if (!set) {
        for (int row = 0; row < store->rows; row++)
            if (store->slot[row] != SW_NO_SLOT)
                listed += list_family(store, NULL, row, rows + listed);
        return listed;
    }
    for (int i = 0; i < count; i++) {
        const int root = (int)sw_root_row(store->kin, rows[i]);
        sw_prefetch(&store->member[rows[i]], 1);
        if (!sw_has_bit(set->rows, root))
            sw_row_set_add(set, root);
    }
    SW_EACH_WORD_OF (set, word) {
        for (uint64_t bits = set->rows[word]; bits; bits &= bits - 1)
            listed += list_family(store, set, word * 64 + sw_lowest_bit(bits), rows + listed);
    }
    return listed;
}
