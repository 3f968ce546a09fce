#include "sprites/sort.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Half a million steps from the top of the view to the bottom are plenty. */
enum { MOST_Y_BITS = 20 };

/* The view, and far around where most sprites are. Beyond it lie only strays. */
static sw_box usual_region(const sw_sprites *sprites, sw_box view) {
    enum { SAMPLES = 64, SPREADS = 32 };
    float sorted[SAMPLES];
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float y = sprites->position[(int64_t)i * sprites->rows / SAMPLES].y;
        if (!isfinite(y))
            continue;
        int at = count++;
        for (; at && sorted[at - 1] > y; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = y;
    }
    float low = count ? sorted[count / 8] : 0, high = count ? sorted[count - 1 - count / 8] : 0;
    float spread = high - low;
    if (isfinite(view.high.y - view.low.y)) {
        spread = fmaxf(spread, view.high.y - view.low.y);
        low = fminf(low, view.low.y);
        high = fmaxf(high, view.high.y);
    }
    return sw_box_widened((sw_box){{0, low}, {0, high}}, spread > 0 ? spread * SPREADS : FLT_MAX);
}

static void find_extent(const sw_sprites *sprites, sw_box view, double *low, double *high) {
    float least = FLT_MAX, most = -FLT_MAX;
    for (int row = 0; row < sprites->rows; row++) {
        least = SW_MIN(sprites->position[row].y, least);
        most = SW_MAX(sprites->position[row].y, most);
    }
    sw_box usual = usual_region(sprites, view);
    least = fmaxf(least, fmaxf(usual.low.y, -FLT_MAX));
    most = fminf(most, fminf(usual.high.y, FLT_MAX));
    *low = least <= most ? least : 0;
    *high = least <= most ? most : 0;
}

sw_key_grid sw_key_grid_for(const sw_sprites *sprites, const sw_cull *cull) {
    double low = (double)cull->view.low.y - cull->reach;
    double high = (double)cull->view.high.y + cull->reach;
    /* A giant sprite would spread the grid thin, where the sprites' own extent may not. */
    if (!isfinite(high - low) || cull->reach > 16 * (cull->view.high.y - cull->view.low.y)) {
        double least, most;
        find_extent(sprites, cull->view, &least, &most);
        low = fmin(fmax(low, least), most);
        high = fmax(fmin(high, most), least);
    }
    int layers = sprites->survey.highest_layer - sprites->survey.lowest_layer + 1;
    int span = SW_MIN((1 << SW_KEY_BITS) / layers, 1 << MOST_Y_BITS);
    /* No finer than floats are out there, so that y * scale stays a whole number in a float. */
    double step = fmax((high - low) / (span - 3), fmax(fabs(low), fabs(high)) * 0x1p-23);
    int exponent;
    frexp(fmax(step, 0x1p-100), &exponent);
    double scale = ldexp(sprites->order == SW_ORDER_Y ? -1 : 1, -exponent);
    sw_key_grid grid = {.scale = (float)scale,
                        .low = (float)floor(fmin(low * scale, high * scale)),
                        .high = (float)ceil(fmax(low * scale, high * scale))};
    grid.span = (int)grid.high - (int)grid.low + 1;
    grid.offset = -(int)grid.low - sprites->survey.lowest_layer * grid.span;
    while (layers * grid.span > 1 << grid.bits)
        grid.bits++;
    return grid;
}

typedef struct sort_job {
    const sw_sprites *sprites;
    sw_key_grid grid;
    const uint32_t *rows;
    sw_sort_space space;
    uint32_t *sorted;
    int digit_bits;
} sort_job;

static inline uint32_t key_of(sw_key_grid grid, float y, int layer) {
    y *= grid.scale;
    y = y > grid.low ? y : grid.low;
    y = y < grid.high ? y : grid.high;
    return (uint32_t)((int)y + layer * grid.span + grid.offset);
}

static void make_keys(const sort_job *job, int begin, int end) {
    const sw_vec2 *position = job->sprites->position;
    const sw_traits *traits = job->sprites->traits;
    const sw_survey *survey = &job->sprites->survey;
    const sw_key_grid grid = job->grid;
    const int layer = survey->lowest_layer;
    uint32_t *keys = job->space.keys;
    if (job->rows)
        for (int i = begin; i < end; i++)
            keys[i] = key_of(grid, position[job->rows[i]].y, traits[job->rows[i]].layer);
    else if (layer != survey->highest_layer)
        for (int i = begin; i < end; i++)
            keys[i] = key_of(grid, position[i].y, traits[i].layer);
    else
        for (int i = begin; i < end; i++)
            keys[i] = key_of(grid, position[i].y, layer);
}

static uint32_t *cleared_counts(const sort_job *job, sw_part part) {
    return memset(job->space.counts[part.index], 0, sizeof(uint32_t) << job->digit_bits);
}

static void count_low_digits(void *context, sw_part part) {
    const sort_job *job = context;
    const uint32_t *keys = job->space.keys, mask = (1U << job->digit_bits) - 1;
    uint32_t *counts = cleared_counts(job, part);
    for (int first = part.begin; first < part.end; first += SW_BLOCK) {
        int end = SW_MIN(first + SW_BLOCK, part.end);
        make_keys(job, first, end);
        for (int i = first; i < end; i++)
            counts[keys[i] & mask]++;
    }
}

static void place_by_low_digit(void *context, sw_part part) {
    const sort_job *job = context;
    const uint32_t *keys = job->space.keys, *rows = job->rows;
    const int bits = job->digit_bits;
    uint32_t *next = job->space.counts[part.index];
    uint64_t *halfway = job->space.halfway;
    for (int i = part.begin; i < part.end; i++)
        halfway[next[keys[i] & ((1U << bits) - 1)]++] =
            (uint64_t)(keys[i] >> bits) << 32 | (rows ? rows[i] : (uint32_t)i);
}

static void count_high_digits(void *context, sw_part part) {
    const sort_job *job = context;
    const uint64_t *halfway = job->space.halfway;
    uint32_t *counts = cleared_counts(job, part);
    for (int i = part.begin; i < part.end; i++)
        counts[halfway[i] >> 32]++;
}

static void place_by_high_digit(void *context, sw_part part) {
    const sort_job *job = context;
    const uint64_t *halfway = job->space.halfway;
    uint32_t *next = job->space.counts[part.index], *sorted = job->sorted;
    for (int i = part.begin; i < part.end; i++)
        sorted[next[halfway[i] >> 32]++] = (uint32_t)halfway[i];
}

/* Within a digit, earlier parts get the earlier places: that is what keeps the sort stable. */
static void turn_counts_into_places(const sort_job *job, int parts) {
    uint32_t place = 0;
    for (int digit = 0; digit < 1 << job->digit_bits; digit++)
        for (int part = 0; part < parts; part++) {
            uint32_t count = job->space.counts[part][digit];
            job->space.counts[part][digit] = place;
            place += count;
        }
}

void sw_sort_rows(const sw_sprites *sprites, const sw_key_grid *grid, const uint32_t *rows,
                  int count, const sw_sort_space *space, uint32_t *sorted) {
    sort_job job = {sprites, *grid, rows, *space, sorted, (grid->bits + 1) / 2};
    sw_workers *workers = sprites->workers;
    turn_counts_into_places(&job, sw_workers_run(workers, count, count_low_digits, &job));
    sw_workers_run(workers, count, place_by_low_digit, &job);
    turn_counts_into_places(&job, sw_workers_run(workers, count, count_high_digits, &job));
    sw_workers_run(workers, count, place_by_high_digit, &job);
}
