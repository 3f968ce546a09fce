/* The part of the index that tells the usual sprites from the few large ones. */
#include "sprites/sample.h"
#include "sprites/store.h"

#include <float.h>

enum { SAMPLES = 128 };

/* Over the sample's second largest, so that a sprite which pulses a little is still usual. */
static const float LEEWAY = 2;

static sw_size size_of(const sw_sprites *sprites, int row) {
    return (sw_size){sw_store_reach(sprites, row), sw_larger_part(sprites->scale[row])};
}

static sw_size greater(sw_size size, sw_size than) {
    return (sw_size){SW_MAX(size.reach, than.reach), SW_MAX(size.scale, than.scale)};
}

static sw_size guess_limit(const sw_sprites *sprites) {
    float reaches[SAMPLES], scales[SAMPLES];
    int count = 0, samples = SW_MIN(sprites->rows, SAMPLES);
    for (int i = 0; i < samples; i++) {
        int row = sw_sampled(i, samples, sprites->rows), same = count;
        sw_size size = size_of(sprites, row);
        if (sw_has_bit(sprites->holes, row) || !(size.reach < FLT_MAX))
            continue;
        sw_insert_sorted(reaches, &count, size.reach);
        sw_insert_sorted(scales, &same, size.scale);
    }
    int usual = SW_MAX(count - 2, 0);
    return count ? (sw_size){LEEWAY * reaches[usual], LEEWAY * scales[usual]} : (sw_size){1, 1};
}

static bool is_large(sw_size size, sw_size limit) {
    return size.reach > limit.reach || size.scale > limit.scale;
}

/* False if too many are over the limit. */
static bool sort_out(sw_sprites *sprites) {
    sw_spatial_index *index = sprites->index;
    sw_size usual = {0, 0};
    index->large_count = 0;
    for (int row = 0; row < sprites->rows; row++) {
        sw_size size = size_of(sprites, row);
        if (!is_large(size, index->limit))
            usual = greater(size, usual);
        else if (sw_has_bit(sprites->holes, row))
            continue;
        else if (index->large_count == SW_MOST_LARGE / 2) /* the rest is for those to come */
            return false;
        else
            index->large[index->large_count++] = sprites->id[row];
    }
    index->usual = usual;
    return true;
}

void sw_spatial_measure(sw_sprites *sprites) {
    sw_spatial_index *index = sprites->index;
    if (index->is_measured)
        return;
    index->limit = guess_limit(sprites);
    for (float growth = 4; !sort_out(sprites); growth *= growth)
        index->limit = (sw_size){SW_MAX(index->limit.reach, FLT_MIN) * growth,
                                 SW_MAX(index->limit.scale, FLT_MIN) * growth};
    index->is_measured = true;
}

int sw_spatial_large_row(const sw_sprites *sprites, int which) {
    return sw_store_row(sprites, sw_sprites_find(sprites, sprites->index->large[which]));
}

void sw_spatial_note_size(sw_sprites *sprites, int row) {
    sw_spatial_index *index = sprites->index;
    if (sw_has_bit(sprites->holes, row))
        return;
    if (!is_large(size_of(sprites, row), index->limit)) {
        index->usual = greater(size_of(sprites, row), index->usual);
        return;
    }
    int free_place = index->large_count;
    for (int i = 0; i < index->large_count; i++) {
        if (index->large[i] == sprites->id[row])
            return;
        free_place = sprites->handles[index->large[i]].generation & 1 ? free_place : i;
    }
    index->is_measured = free_place < SW_MOST_LARGE;
    if (index->is_measured)
        index->large[free_place] = sprites->id[row];
    index->large_count += index->is_measured && free_place == index->large_count;
}

float sw_spatial_reach(sw_sprites *sprites, float margin) {
    sw_spatial_follow(sprites);
    sw_spatial_measure(sprites);
    sw_size most = sprites->index->usual;
    for (int i = 0; i < sprites->index->large_count; i++) {
        int row = sw_spatial_large_row(sprites, i);
        most = row < 0 ? most : greater(size_of(sprites, row), most);
    }
    return isinf(margin) ? INFINITY : most.reach + margin * most.scale;
}
