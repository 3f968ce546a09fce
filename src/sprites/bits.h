/* Sets of small numbers, as arrays of bits. */
#ifndef SW_SPRITES_BITS_H
#define SW_SPRITES_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

static inline size_t sw_bit_words(int bits) {
    return (size_t)bits / 64 + 1;
}

static inline void sw_set_bit(uint64_t *bits, int index) {
    bits[index / 64] |= (uint64_t)1 << index % 64;
}

static inline bool sw_has_bit(const uint64_t *bits, int index) {
    return bits[index / 64] >> index % 64 & 1;
}

static inline int sw_lowest_bit(uint64_t word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
#else
    return __builtin_ctzll(word);
#endif
}

/* The first bit that is set from `from` on, or `end` if that comes first. */
static inline int sw_next_bit(const uint64_t *bits, int from, int end) {
    for (; from < end; from = (from / 64 + 1) * 64) {
        uint64_t word = bits[from / 64] >> from % 64;
        if (word)
            return from + sw_lowest_bit(word) < end ? from + sw_lowest_bit(word) : end;
    }
    return end;
}

static inline int sw_count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

#endif
