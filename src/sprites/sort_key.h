/* The y order: by layer, then by y in steps of at most 1/128 pixel, then by creation.
 *
 * The steps are a power of two and fixed in the world, so panning never changes which sprites tie,
 * and nothing else in the store does either. Three kinds of key express this one order:
 *  - the sort key holds all of it, in 64 bits;
 *  - the radix key is short, for speed, and spreads its values over where the sprites are. It may
 *    tie sprites that the order does not, and sort.c then looks again;
 *  - the depth key is what the vertex shader computes, and is used only where it loses nothing. */
#ifndef SW_SPRITES_SORT_KEY_H
#define SW_SPRITES_SORT_KEY_H

#include "sprites/box.h"

#include <math.h>
#include <string.h>

struct sw_snapshot;

enum { SW_ROW_BITS = 24 };

/* Whether the store's order may differ from its rows'. */
bool sw_needs_ordering(const struct sw_snapshot *store);

/* Zeroed, it is creation order. */
typedef struct sw_list_order {
    bool by_layer;
    float
        y_scale; /* steps to a world unit, signed so that more are nearer; 0 if y does not count */
} sw_list_order;

sw_list_order sw_list_order_for(const sw_view *view, sw_order order);

/* The step that y is in, as a number that sorts as the float does. */
static inline uint32_t sw_y_key(float y, float y_scale) {
    float step = truncf(y * y_scale) + 0.0F; /* adding 0 turns -0 into 0 */
    step = step > -INFINITY ? step : -INFINITY;
    uint32_t bits;
    memcpy(&bits, &step, sizeof bits);
    /* A negative float's bits count the wrong way. */
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static inline uint64_t sw_sort_key(sw_list_order order, int layer, float y, uint32_t row) {
    uint64_t behind = order.by_layer ? (uint64_t)(layer - INT8_MIN) << 32 : 0;
    return (behind | (order.y_scale != 0 ? sw_y_key(y, order.y_scale) : 0)) << SW_ROW_BITS | row;
}

typedef struct sw_radix_keys {
    float y_scale;
    float low, shrink, last;             /* they map steps to 0 ... last; shrink is 1 or less */
    uint32_t layer_first[UINT8_MAX + 1]; /* by the layer's byte; multiples of last + 1 */
    int y_bits, bits;                    /* that the steps take, and the whole key */
} sw_radix_keys;

/* Judges by a sample of `rows`, or of the first `count` rows if that is NULL. */
sw_radix_keys sw_radix_keys_for(const struct sw_snapshot *store, float y_scale,
                                const uint32_t *rows, int count);

static inline uint32_t sw_radix_y(const sw_radix_keys *keys, float y) {
    float place = (truncf(y * keys->y_scale) - keys->low) * keys->shrink;
    place = place > 0 ? place : 0;
    place = place < keys->last ? place : keys->last;
    return (uint32_t)place;
}

static inline uint32_t sw_radix_key(const sw_radix_keys *keys, int layer, float y) {
    return keys->layer_first[(uint8_t)layer] + sw_radix_y(keys, y);
}

/* key = int(clamp(y * y_scale, low, high)) + layer * span + offset */
typedef struct sw_depth_keys {
    float y_scale, low, high;
    int span, offset;
} sw_depth_keys;

/* False if the depth buffer cannot tell all the steps and layers of sprites in `near` apart. */
bool sw_depth_keys_for(sw_depth_keys *keys, const struct sw_snapshot *store, float y_scale,
                       sw_box near);

#endif
