/* The vector kernels, written once in x86's terms. On Arm and in a browser, SIMDe turns each
 * operation into NEON's or WebAssembly's. Those have 16 bytes, so that is the width here: SIMDe
 * makes wider ones lane by lane, and memory is what limits these loops. */
#include "sprites/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define KIND SW_KERNEL_AVX2
#define VECTOR __attribute__((target("avx2,popcnt")))
#define CAN_RUN() __builtin_cpu_supports("avx2")
#elif defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#include <immintrin.h>
#include <windows.h>
#define KIND SW_KERNEL_AVX2
#define VECTOR /* MSVC allows any intrinsic in any function */
#define CAN_RUN() IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)
#elif defined(SW_HAS_SIMDE) && (defined(__aarch64__) || defined(__wasm_simd128__))
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_FAST_CONVERSION_RANGE
#include <simde/x86/sse4.1.h>
#ifdef __aarch64__
#define KIND SW_KERNEL_NEON
#else
#define KIND SW_KERNEL_SIMD128
/* SIMDe 0.7 does these four lane by lane, ten times as slowly. */
#undef _mm_shuffle_epi8
#undef _mm_round_ps
#undef _mm_movemask_ps
#undef _mm_mul_epu32
#define _mm_shuffle_epi8 wasm_i8x16_swizzle
#define _mm_round_ps(values, toward_zero) wasm_f32x4_trunc(values)
#define _mm_movemask_ps (int)wasm_i32x4_bitmask
#define _mm_mul_epu32(a, b)                                                                        \
    wasm_u64x2_extmul_low_u32x4(wasm_i32x4_shuffle(a, a, 0, 2, 0, 2),                              \
                                wasm_i32x4_shuffle(b, b, 0, 2, 0, 2))
#endif
#define VECTOR
#define CAN_RUN() true
#endif

#ifdef KIND

#ifdef __GNUC__
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define COUNT_BITS __builtin_popcount
#else
#define ALWAYS_INLINE __forceinline
#define COUNT_BITS _mm_popcnt_u32
#endif

#include <string.h>

enum { LINE_OF_WORDS = SW_CACHE_LINE / sizeof(uint32_t) };

VECTOR static inline __m128i load(const void *bytes) {
    return _mm_loadu_si128(bytes);
}

VECTOR static inline void store(void *bytes, __m128i vector) {
    _mm_storeu_si128(bytes, vector);
}

/* Of the eight words in two vectors, those at even places, and those at odd ones. */
VECTOR static inline __m128 evens(__m128i a, __m128i b) {
    return _mm_shuffle_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b), _MM_SHUFFLE(2, 0, 2, 0));
}

VECTOR static inline __m128 odds(__m128i a, __m128i b) {
    return _mm_shuffle_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b), _MM_SHUFFLE(3, 1, 3, 1));
}

/* Appends first + n for each bit n of a four-bit mask. It stores four entries and keeps those that
 * count, which is safe because the list is never longer than `first`. */
VECTOR static inline int append(uint16_t *list, int length, int first, int mask) {
    static const uint16_t set_bits[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    uint64_t entries;
    memcpy(&entries, set_bits[mask], sizeof entries);
    entries += (uint64_t)first * 0x0001000100010001U; /* adds it to all four at once */
    memcpy(list + length, &entries, sizeof entries);
    return length + COUNT_BITS((unsigned)mask);
}

/* ticks * speed - due, for the speeds in the even words. Vectors multiply only 32 bits by 32. */
VECTOR static inline __m128i overdue(const int64_t *due, __m128i speeds, int64_t ticks) {
    __m128i played = _mm_mul_epu32(speeds, _mm_set1_epi64x(ticks));
    __m128i high = _mm_mul_epu32(speeds, _mm_set1_epi64x(ticks >> 32));
    return _mm_sub_epi64(_mm_add_epi64(played, _mm_slli_epi64(high, 32)), load(due));
}

VECTOR static int find_due(const int64_t *due, const uint32_t *speed, int count, int64_t elapsed,
                           uint16_t *found) {
    int length = 0, i = 0;
    for (; i + LINE_OF_WORDS <= count; i += LINE_OF_WORDS) {
        sw_prefetch_past(due + i, 2 * SW_READ_AHEAD, 2 * SW_CACHE_LINE);
        sw_prefetch_past(speed + i, SW_READ_AHEAD, SW_CACHE_LINE);
        for (int n = i; n < i + LINE_OF_WORDS; n += 4) {
            __m128i speeds = load(speed + n);
            __m128 signs = odds(overdue(due + n, _mm_unpacklo_epi32(speeds, speeds), elapsed),
                                overdue(due + n + 2, _mm_unpackhi_epi32(speeds, speeds), elapsed));
            length = append(found, length, n, _mm_movemask_ps(signs) ^ 0xf);
        }
    }
    for (; i < count; i++)
        if (due[i] <= elapsed * speed[i])
            found[length++] = (uint16_t)i;
    return length;
}

VECTOR static inline __m128 between(__m128 values, float low, float high) {
    return _mm_and_ps(_mm_cmpge_ps(values, _mm_set1_ps(low)),
                      _mm_cmple_ps(values, _mm_set1_ps(high)));
}

VECTOR static void find_inside(const sw_vec2 *position, int count, sw_box box, uint64_t *inside) {
    int first = 0;
    for (; first + 64 <= count; first += 64) {
        sw_prefetch_past(position + first, 2 * SW_READ_AHEAD, 64 * sizeof *position);
        uint64_t word = 0;
        for (int i = 0; i < 64; i += 4) {
            __m128i a = load(position + first + i), b = load(position + first + i + 2);
            __m128 within = _mm_and_ps(between(evens(a, b), box.low.x, box.high.x),
                                       between(odds(a, b), box.low.y, box.high.y));
            word |= (uint64_t)_mm_movemask_ps(within) << i;
        }
        *inside++ = word;
    }
    sw_kernels_for(SW_KERNEL_PORTABLE)->find_inside(position + first, count - first, box, inside);
}

/* sw_radix_y, four at a time. */
VECTOR static inline __m128i y_keys(const sw_radix_keys *rule, __m128 y) {
    __m128 step = _mm_round_ps(_mm_mul_ps(y, _mm_set1_ps(rule->y_scale)), _MM_FROUND_TO_ZERO);
    __m128 place = _mm_mul_ps(_mm_sub_ps(step, _mm_set1_ps(rule->low)), _mm_set1_ps(rule->shrink));
    return _mm_cvttps_epi32(
        _mm_min_ps(_mm_max_ps(place, _mm_setzero_ps()), _mm_set1_ps(rule->last)));
}

VECTOR static void make_keys(const sw_vec2 *position, const sw_traits *traits, int count,
                             const sw_radix_keys *shared, uint32_t *restrict keys) {
    const sw_radix_keys rule = *shared; /* a copy, which the stores cannot be taken to change */
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        sw_prefetch_past(position + i, SW_READ_AHEAD, 1);
        sw_prefetch_past(traits + i, SW_READ_AHEAD, 1);
        __m128i key = y_keys(&rule, odds(load(position + i), load(position + i + 2)));
        const int *firsts = (const int *)rule.layer_first;
        if (rule.bits > rule.y_bits)
            key = _mm_add_epi32(key, _mm_setr_epi32(firsts[(uint8_t)traits[i].layer],
                                                    firsts[(uint8_t)traits[i + 1].layer],
                                                    firsts[(uint8_t)traits[i + 2].layer],
                                                    firsts[(uint8_t)traits[i + 3].layer]));
        store(keys + i, key);
    }
    for (; i < count; i++)
        keys[i] = sw_radix_key(&rule, traits[i].layer, position[i].y);
}

VECTOR static void make_tickets(const sw_instance *instances, int first, int end,
                                const sw_radix_keys *rule, sw_ticket *restrict tickets) {
    for (int i = first; i < end; i += 4) {
        const sw_instance *next = instances + i;
        __m128i keys = y_keys(rule, odds(_mm_unpacklo_epi64(load(next), load(next + 1)),
                                         _mm_unpacklo_epi64(load(next + 2), load(next + 3))));
        __m128i indices = _mm_add_epi32(_mm_set1_epi32(i), _mm_setr_epi32(0, 1, 2, 3));
        store(tickets + i - first, _mm_unpacklo_epi32(keys, indices));
        store(tickets + i - first + 2, _mm_unpackhi_epi32(keys, indices));
    }
}

/* Two instances are three vectors. `looks` are their keyframes and colours, and `tails` their slots
 * and rows. */
VECTOR static inline void store_two(sw_instance *to, __m128i positions, __m128i looks,
                                    __m128i tails) {
    __m128i *vectors = (void *)to;
    _mm_storeu_si128(vectors, _mm_unpacklo_epi64(positions, looks));
    _mm_storeu_si128(vectors + 1,
                     _mm_unpacklo_epi64(tails, _mm_unpackhi_epi64(positions, positions)));
    _mm_storeu_si128(vectors + 2, _mm_unpackhi_epi64(looks, tails));
}

VECTOR static void interleave(sw_instance *to, sw_instance_sources from, int first, int count) {
    int row = first;
    for (; row + 4 <= first + count; row += 4, to += 4) {
        sw_prefetch_past(from.keyframe + row, SW_READ_AHEAD, 1);
        sw_prefetch_past(from.color + row, SW_READ_AHEAD, 1);
        sw_prefetch_past(from.slot + row, SW_READ_AHEAD, 1);
        __m128i keyframes = load(from.keyframe + row), colors = load(from.color + row);
        __m128i slots = load(from.slot + row);
        __m128i rows = _mm_or_si128(_mm_add_epi32(_mm_set1_epi32(row), _mm_setr_epi32(0, 1, 2, 3)),
                                    _mm_slli_epi32(load(from.traits + row), SW_ROW_BITS));
        store_two(to, load(from.position + row), _mm_unpacklo_epi32(keyframes, colors),
                  _mm_unpacklo_epi32(slots, rows));
        store_two(to + 2, load(from.position + row + 2), _mm_unpackhi_epi32(keyframes, colors),
                  _mm_unpackhi_epi32(slots, rows));
    }
    for (; row < first + count; row++)
        *to++ = sw_instance_at(&from, (uint32_t)row);
}

VECTOR static void gather(sw_instance_block *to, const sw_instance *from, const sw_ticket *tickets,
                          int count) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        const sw_instance *a = from + tickets[i].index, *b = from + tickets[i + 1].index,
                          *c = from + tickets[i + 2].index, *d = from + tickets[i + 3].index;
        /* An instance's last four words are its keyframe, colour, slot and row: transpose them. */
        __m128i ab_low = _mm_unpacklo_epi32(load(&a->keyframe), load(&b->keyframe));
        __m128i ab_high = _mm_unpackhi_epi32(load(&a->keyframe), load(&b->keyframe));
        __m128i cd_low = _mm_unpacklo_epi32(load(&c->keyframe), load(&d->keyframe));
        __m128i cd_high = _mm_unpackhi_epi32(load(&c->keyframe), load(&d->keyframe));
        store(to->position + i, _mm_unpacklo_epi64(load(a), load(b)));
        store(to->position + i + 2, _mm_unpacklo_epi64(load(c), load(d)));
        store(to->keyframe + i, _mm_unpacklo_epi64(ab_low, cd_low));
        store(to->color + i, _mm_unpackhi_epi64(ab_low, cd_low));
        store(to->slot + i, _mm_unpacklo_epi64(ab_high, cd_high));
        store(to->row_and_layer + i, _mm_unpackhi_epi64(ab_high, cd_high));
    }
    const sw_instances block = sw_instances_in(to);
    for (; i < count; i++)
        sw_instances_set(&block, i, from[tickets[i].index]);
}

/* Holes come at random, so a branch on each would mostly be guessed wrong. Instead, a group of rows
 * at a time is shuffled by a table, stored whole, and partly overwritten by the next group. Returns
 * the row that the next is to land in. */
VECTOR static ALWAYS_INLINE int pack_rows(char *bytes, size_t size, const uint64_t *holes,
                                          int first, int end) {
    const int group = size == 1 ? 8 : 16 / (int)size;
    uint8_t shuffles[256][16] = {{0}};
    for (int mask = 0; mask < 1 << group; mask++)
        for (int byte = 0, kept = 0; byte < group * (int)size; byte++) {
            shuffles[mask][kept] = (uint8_t)byte;
            kept += mask >> byte / (int)size & 1;
        }
    size_t to = (size_t)first;
    for (size_t row = (size_t)first; row < (size_t)end; row += 64) {
        uint64_t living = ~holes[row / 64];
        sw_prefetch_past(bytes + row * size, 2 * SW_READ_AHEAD, 64 * size);
        for (int i = 0; i < 64; i += group, living >>= group) {
            unsigned mask = living & ((1U << group) - 1);
            const void *from = bytes + (row + i) * size;
            if (size == 1)
                _mm_storel_epi64((void *)(bytes + to),
                                 _mm_shuffle_epi8(_mm_loadl_epi64(from), load(shuffles[mask])));
            else
                store(bytes + to * size, _mm_shuffle_epi8(load(from), load(shuffles[mask])));
            to += (size_t)COUNT_BITS(mask);
        }
    }
    return (int)to;
}

VECTOR static void close_holes(void *column, size_t size, const uint64_t *holes, int first,
                               int rows) {
    const int worth_a_table = 4096;
    int begin = first / 64 * 64, end = rows / 64 * 64, to = first;
    /* With the size as a constant, each call becomes a loop of its own. */
    switch (end - begin < worth_a_table ? 0 : size) {
    case 1:
        to = pack_rows(column, 1, holes, begin, end);
        break;
    case 4:
        to = pack_rows(column, 4, holes, begin, end);
        break;
    case 8:
        to = pack_rows(column, 8, holes, begin, end);
        break;
    case 16:
        to = pack_rows(column, 16, holes, begin, end);
        break;
    default:
        end = first;
    }
    sw_move_runs(column, size, holes, to, end, rows);
}

/* Streaming stores neither read the target first nor push the sprites out of the cache. */
VECTOR static void copy_out(void *to, const void *from, size_t size) {
    char *target = to;
    const char *source = from;
    size_t done = -(uintptr_t)target % SW_CACHE_LINE;
    done = done < size ? done : size;
    memcpy(target, source, done);
    for (; done + SW_CACHE_LINE <= size; done += SW_CACHE_LINE) {
        sw_prefetch_past(source + done, SW_READ_AHEAD, 1);
        for (size_t at = done; at < done + SW_CACHE_LINE; at += 16)
            _mm_stream_si128((void *)(target + at), load(source + at));
    }
    memcpy(target + done, source + done, size - done);
}

/* Four rectangles of three words, a to d, make three stores of four: a0 a1 a2 b0, then b1 b2 c0 c1,
 * then c2 d0 d1 d2. Each load takes a word too many. */
VECTOR static void look_up(void *to, const sw_uv_rect *table, const uint32_t *keyframes,
                           int count) {
    float *target = to;
    int i = 0;
    for (; i + 4 <= count && (uintptr_t)to % 16 == 0; i += 4, target += 12) {
        sw_prefetch_past(keyframes + i, SW_READ_AHEAD, 1);
        __m128 a = _mm_loadu_ps((const float *)&table[keyframes[i]]),
               b = _mm_loadu_ps((const float *)&table[keyframes[i + 1]]);
        __m128 c = _mm_loadu_ps((const float *)&table[keyframes[i + 2]]),
               d = _mm_loadu_ps((const float *)&table[keyframes[i + 3]]);
        __m128 a2_b0 = _mm_shuffle_ps(a, b, _MM_SHUFFLE(0, 0, 2, 2));
        __m128 c2_d0 = _mm_shuffle_ps(c, d, _MM_SHUFFLE(0, 0, 2, 2));
        _mm_stream_ps(target, _mm_shuffle_ps(a, a2_b0, _MM_SHUFFLE(2, 0, 1, 0)));
        _mm_stream_ps(target + 4, _mm_shuffle_ps(b, c, _MM_SHUFFLE(1, 0, 2, 1)));
        _mm_stream_ps(target + 8, _mm_shuffle_ps(c2_d0, d, _MM_SHUFFLE(2, 1, 2, 0)));
    }
    for (; i < count; i++, target += 3)
        memcpy(target, &table[keyframes[i]], sizeof *table);
}

VECTOR static void reorder(sw_instance *to, const sw_instance *from, const uint16_t *order,
                           int count) {
    int i = 0;
    for (; i + 2 <= count && (uintptr_t)to % 16 == 0; i += 2) {
        const sw_instance *a = from + order[i], *b = from + order[i + 1];
        __m128i *vectors = (void *)(to + i);
        _mm_stream_si128(vectors, load(a));
        _mm_stream_si128(vectors + 1,
                         _mm_unpacklo_epi64(_mm_loadl_epi64((const void *)&a->slot), load(b)));
        _mm_stream_si128(vectors + 2, load(&b->keyframe));
    }
    for (; i < count; i++)
        to[i] = from[order[i]];
}

static void flush(void) {
    _mm_sfence();
}

const sw_kernels *sw_vector_kernels(void) {
    static const sw_kernels vector = {KIND,         find_due,   find_inside, make_keys,
                                      make_tickets, interleave, gather,      close_holes,
                                      copy_out,     look_up,    reorder,     flush};
    return CAN_RUN() ? &vector : NULL;
}

#else

const sw_kernels *sw_vector_kernels(void) {
    return NULL;
}

#endif
