#include "sprites/sort_key.h"

#include "base/memory.h"
#include "sprites/sample.h"
#include "sprites/snapshot.h"
#include "sprites/view.h"

enum {
    STEPS_PER_PIXEL = 128,
    MOST_Y_BITS = 22, /* of a radix key; the layer takes up to 8 more */
    DEPTH_BITS = 22,  /* two fewer than the buffer has, for rounding on the way there */
    SAMPLES = 128
};

bool sw_needs_ordering(const sw_snapshot *store) {
    if (store->order != SW_ORDER_LAYER)
        return store->order != SW_ORDER_CREATION;
    int layers = 0;
    for (int i = 0; i < SW_COUNT_OF(store->summary->layers); i++)
        layers += store->summary->layers[i];
    return layers > 1;
}

sw_list_order sw_list_order_for(const sw_view *view, sw_order order) {
    if (order == SW_ORDER_LAYER || order == SW_ORDER_CREATION)
        return (sw_list_order){order == SW_ORDER_LAYER, 0};
    /* With perspective a step has no one size in pixels, so it is made finer than any. */
    int exponent = 40;
    /* A zoom that is a power of two comes out of the matrix a little over or under. */
    const double short_of_exact = 1 - 1e-5;
    if (sw_view_is_flat(view))
        frexp(sw_view_pixels_per_y(view) * STEPS_PER_PIXEL * short_of_exact, &exponent);
    return (sw_list_order){
        true, ldexpf(order == SW_ORDER_Y ? -1 : 1, SW_MAX(-100, SW_MIN(exponent, 100)))};
}

/* The steps between which nearly all the sprites lie. */
static void sample_extent(const sw_snapshot *store, float y_scale, const uint32_t *rows, int count,
                          double *low, double *high) {
    float sorted[SAMPLES];
    int found = 0, samples = SW_MIN(count, SAMPLES);
    for (int i = 0; i < samples; i++) {
        int index = sw_sampled(i, samples, count);
        float step = store->position[rows ? rows[index] : (uint32_t)index].y * y_scale;
        if (fabsf(step) < 1e36F) /* the range between two must fit a float too */
            sw_insert_sorted(sorted, &found, step);
    }
    /* Where one gap is much of the range, the fewer beyond it are parked out of the way. */
    int first = 0, last = found - 1;
    while (last - first > SAMPLES / 2) {
        int widest = first;
        for (int i = first; i < last; i++)
            widest = sorted[i + 1] - sorted[i] > sorted[widest + 1] - sorted[widest] ? i : widest;
        if (sorted[widest + 1] - sorted[widest] <= (sorted[last] - sorted[first]) / 4)
            break;
        if (widest - first < last - widest - 1)
            first = widest + 1;
        else
            last = widest;
    }
    *low = found ? sorted[first] : 0;
    *high = found ? sorted[last] : 0;
    double beyond = (*high - *low) / 8 + 2;
    *low -= beyond;
    *high += beyond;
}

sw_radix_keys sw_radix_keys_for(const sw_snapshot *store, float y_scale, const uint32_t *rows,
                                int count) {
    double low = 0, high = 0;
    int wanted_bits = 0;
    if (y_scale != 0) {
        sample_extent(store, y_scale, rows, count, &low, &high);
        frexp(high - low + 2, &wanted_bits);
    }
    int y_bits = SW_MIN(wanted_bits, MOST_Y_BITS);
    sw_radix_keys keys = {.y_scale = y_scale,
                          .low = (float)floor(low),
                          .shrink = ldexpf(1, y_bits - wanted_bits),
                          .last = (float)((1 << y_bits) - 1),
                          .y_bits = y_bits,
                          .bits = y_bits};
    /* Layers that nobody is on take no room. */
    uint32_t first = 0;
    for (int layer = INT8_MIN; layer <= INT8_MAX; layer++) {
        keys.layer_first[(uint8_t)layer] = first;
        first += (uint32_t)store->summary->layers[(uint8_t)layer] << y_bits;
    }
    while (first > 1U << keys.bits)
        keys.bits++;
    return keys;
}

bool sw_depth_keys_for(sw_depth_keys *keys, const sw_snapshot *store, float y_scale, sw_box near) {
    int lowest = INT8_MAX, highest = INT8_MIN;
    for (int layer = INT8_MIN; layer <= INT8_MAX; layer++)
        if (store->summary->layers[(uint8_t)layer]) {
            lowest = SW_MIN(lowest, layer);
            highest = layer;
        }
    near = y_scale != 0 ? near : (sw_box){{0, 0}, {0, 0}};
    float low = floorf(fminf(near.low.y * y_scale, near.high.y * y_scale));
    float high = ceilf(fmaxf(near.low.y * y_scale, near.high.y * y_scale));
    const float largest_int = 0x1p30F;
    if (!(low > -largest_int && high < largest_int) ||
        ((double)high - low + 1) * (highest - lowest + 1) > 1 << DEPTH_BITS)
        return false;
    int span = (int)high - (int)low + 1;
    *keys = (sw_depth_keys){y_scale, low, high, span, -(int)low - lowest * span};
    return true;
}
