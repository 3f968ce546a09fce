/* Seeded random numbers that are the same on every platform, so that pictures repeat. */
#ifndef SW_BASE_RANDOM_H
#define SW_BASE_RANDOM_H

#include <stdint.h>

/* SplitMix64: any seed will do, and neighbouring seeds give unrelated numbers. */
static inline uint32_t random_bits(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)(z >> 32);
}

static inline int random_int(uint64_t *seed, int bound) {
    return (int)((uint64_t)random_bits(seed) * (uint64_t)bound >> 32);
}

static inline float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(random_bits(seed) >> 8) * 0x1p-24F;
}

#endif
