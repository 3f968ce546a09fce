/* A few of the sprites tell where most of them are, and how large. */
#ifndef SW_SPRITES_SAMPLE_H
#define SW_SPRITES_SAMPLE_H

#include <stdint.h>

/* One of `count`, from the sample's own share of them. Even strides would see only one column of a
 * grid of tiles. */
static inline int sw_sampled(int sample, int samples, int count) {
    uint32_t jitter = (uint32_t)(sample + 1) * 0x9e3779b9U;
    jitter = (jitter ^ jitter >> 15) * 0x85ebca6bU >> 16;
    return (int)((((int64_t)sample << 16) + jitter) * count / samples >> 16);
}

/* Keeps the first `*count` values in order. */
static inline void sw_insert_sorted(float *values, int *count, float value) {
    int at = (*count)++;
    for (; at && values[at - 1] > value; at--)
        values[at] = values[at - 1];
    values[at] = value;
}

#endif
