/* The vector kernels, written once in AVX2's terms. On Arm and in a browser, SIMDe turns each of
 * those operations into NEON's or WebAssembly's. */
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
#include <simde/x86/avx2.h>
#ifdef __aarch64__
#define KIND SW_KERNEL_NEON
#else
#define KIND SW_KERNEL_SIMD128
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

#define FROM_LANE(lane) ((lane) << 6)
#define TO_LANE(lane) ((lane) << 4)

enum { LINE_OF_WORDS = SW_CACHE_LINE / sizeof(uint32_t) };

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

VECTOR static int find_due(const int64_t *due, const uint32_t *speed, int count, int64_t elapsed,
                           uint16_t *found) {
    /* AVX2 multiplies 32 bits by 32, so `elapsed` goes in two halves. */
    const __m256i low = _mm256_set1_epi64x(elapsed), high = _mm256_set1_epi64x(elapsed >> 32);
    int length = 0, i = 0;
    for (; i + LINE_OF_WORDS <= count; i += LINE_OF_WORDS) {
        sw_prefetch_past(due + i, 2 * SW_READ_AHEAD, 2 * SW_CACHE_LINE);
        sw_prefetch_past(speed + i, SW_READ_AHEAD, SW_CACHE_LINE);
        for (int n = i; n < i + LINE_OF_WORDS; n += 4) {
            __m256i speeds = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)(speed + n)));
            __m256i played =
                _mm256_add_epi64(_mm256_mul_epu32(speeds, low),
                                 _mm256_slli_epi64(_mm256_mul_epu32(speeds, high), 32));
            __m256i later =
                _mm256_cmpgt_epi64(_mm256_loadu_si256((const __m256i *)(due + n)), played);
            length = append(found, length, n, _mm256_movemask_pd(_mm256_castsi256_pd(later)) ^ 0xf);
        }
    }
    for (; i < count; i++)
        if (due[i] <= elapsed * speed[i])
            found[length++] = (uint16_t)i;
    return length;
}

VECTOR static __m256 four_of(sw_vec2 v) {
    return _mm256_setr_ps(v.x, v.y, v.x, v.y, v.x, v.y, v.x, v.y);
}

VECTOR static void find_inside(const sw_vec2 *position, int count, sw_box box, uint64_t *inside) {
    const __m256 low = four_of(box.low), high = four_of(box.high);
    int first = 0;
    for (; first + 64 <= count; first += 64) {
        sw_prefetch_past(position + first, 2 * SW_READ_AHEAD, 64 * sizeof *position);
        uint64_t word = 0;
        for (int i = 0; i < 64; i += 4) {
            __m256 p = _mm256_loadu_ps(&position[first + i].x);
            __m256 within = _mm256_and_ps(_mm256_cmp_ps(p, low, _CMP_GE_OQ),
                                          _mm256_cmp_ps(p, high, _CMP_LE_OQ));
            __m256i both = _mm256_cmpeq_epi64(_mm256_castps_si256(within), _mm256_set1_epi64x(-1));
            word |= (uint64_t)_mm256_movemask_pd(_mm256_castsi256_pd(both)) << i;
        }
        *inside++ = word;
    }
    sw_kernels_for(SW_KERNEL_PORTABLE)->find_inside(position + first, count - first, box, inside);
}

VECTOR static inline __m128i load(const void *bytes) {
    return _mm_loadu_si128(bytes);
}

/* sw_radix_y, eight at a time. */
VECTOR static inline __m256i y_keys(const sw_radix_keys *rule, __m256 y) {
    __m256 step =
        _mm256_round_ps(_mm256_mul_ps(y, _mm256_set1_ps(rule->y_scale)), _MM_FROUND_TRUNC);
    __m256 place =
        _mm256_mul_ps(_mm256_sub_ps(step, _mm256_set1_ps(rule->low)), _mm256_set1_ps(rule->shrink));
    place = _mm256_min_ps(_mm256_max_ps(place, _mm256_setzero_ps()), _mm256_set1_ps(rule->last));
    return _mm256_cvttps_epi32(place);
}

/* Exchanges the middle two of four pairs: 0 1 4 5 2 3 6 7 comes into order. */
VECTOR static inline __m256i untangle(__m256i words) {
    return _mm256_permute4x64_epi64(words, _MM_SHUFFLE(3, 1, 2, 0));
}

VECTOR static void make_keys(const sw_vec2 *position, const sw_traits *traits, int count,
                             const sw_radix_keys *rule, uint32_t *restrict keys) {
    int i = 0;
    for (; i + 8 <= count; i += 8) {
        sw_prefetch_past(position + i, SW_READ_AHEAD, 1);
        sw_prefetch_past(traits + i, SW_READ_AHEAD, 1);
        __m256 y = _mm256_shuffle_ps(_mm256_loadu_ps(&position[i].x),
                                     _mm256_loadu_ps(&position[i + 4].x), _MM_SHUFFLE(3, 1, 3, 1));
        __m256i key = untangle(y_keys(rule, y));
        if (rule->bits > rule->y_bits) {
            __m256i layers = _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(traits + i)),
                                              _mm256_set1_epi32(UINT8_MAX));
            key = _mm256_add_epi32(
                key, _mm256_i32gather_epi32((const int *)rule->layer_first, layers, 4));
        }
        _mm256_storeu_si256((__m256i *)(keys + i), key);
    }
    for (; i < count; i++)
        keys[i] = sw_radix_key(rule, traits[i].layer, position[i].y);
}

/* The positions of two instances in each half. */
VECTOR static inline __m256 positions_of(const sw_instance *low, const sw_instance *high) {
    return _mm256_castsi256_ps(_mm256_setr_m128i(_mm_unpacklo_epi64(load(low), load(low + 1)),
                                                 _mm_unpacklo_epi64(load(high), load(high + 1))));
}

VECTOR static void make_tickets(const sw_instance *instances, int first, int end,
                                const sw_radix_keys *rule, sw_ticket *restrict tickets) {
    /* Their order, 0 1 4 5 2 3 6 7, comes right when keys and indices are interleaved. */
    const __m256i lanes = _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7);
    for (int i = first; i < end; i += 8) {
        const sw_instance *next = instances + i;
        __m256i keys = y_keys(rule, _mm256_shuffle_ps(positions_of(next, next + 2),
                                                      positions_of(next + 4, next + 6),
                                                      _MM_SHUFFLE(3, 1, 3, 1)));
        __m256i indices = _mm256_add_epi32(_mm256_set1_epi32(i), lanes);
        __m256i *to = (void *)(tickets + i - first);
        _mm256_storeu_si256(to, _mm256_unpacklo_epi32(keys, indices));
        _mm256_storeu_si256(to + 1, _mm256_unpackhi_epi32(keys, indices));
    }
}

/* Two instances are three vectors. `looks` are their keyframes and colours, and `tails` their slots
 * and rows. */
VECTOR static inline void store_two(sw_instance *to, __m128i positions, __m128i looks,
                                    __m128i tails) {
    __m128i *vectors = (void *)to;
    _mm_storeu_si128(vectors, _mm_unpacklo_epi64(positions, looks));
    _mm_storeu_si128(vectors + 1, _mm_blend_epi32(tails, positions, 0xc));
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

VECTOR static inline void store(void *bytes, __m128i vector) {
    _mm_storeu_si128(bytes, vector);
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

/* Holes come at random, so a branch on each would mostly be guessed wrong. Instead, eight lanes at
 * a time are shuffled by a table, stored whole, and partly overwritten by the next eight. A lane is
 * a word, or a byte in a column of bytes. Returns the row that the next is to land in. */
VECTOR static ALWAYS_INLINE int pack_lanes(char *bytes, size_t size, const uint64_t *holes,
                                           int first, int end) {
    const int lanes_to_a_row = size == 1 ? 1 : (int)size / 4, group = 8 / lanes_to_a_row;
    uint8_t shuffles[256][8] = {{0}};
    for (int mask = 0; mask < 1 << group; mask++)
        for (int lane = 0, kept = 0; lane < 8; lane++) {
            shuffles[mask][kept] = (uint8_t)lane;
            kept += mask >> lane / lanes_to_a_row & 1;
        }
    size_t to = (size_t)first;
    for (size_t row = (size_t)first; row < (size_t)end; row += 64) {
        uint64_t living = ~holes[row / 64];
        sw_prefetch_past(bytes + row * size, 2 * SW_READ_AHEAD, 64 * size);
        for (int i = 0; i < 64; i += group, living >>= group) {
            unsigned mask = living & ((1U << group) - 1);
            __m128i shuffle = _mm_loadl_epi64((const void *)shuffles[mask]);
            const void *from = bytes + (row + i) * size;
            if (size == 1)
                _mm_storel_epi64((void *)(bytes + to),
                                 _mm_shuffle_epi8(_mm_loadl_epi64(from), shuffle));
            else
                _mm256_storeu_si256((void *)(bytes + to * size),
                                    _mm256_permutevar8x32_epi32(_mm256_loadu_si256(from),
                                                                _mm256_cvtepu8_epi32(shuffle)));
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
        to = pack_lanes(column, 1, holes, begin, end);
        break;
    case 4:
        to = pack_lanes(column, 4, holes, begin, end);
        break;
    case 8:
        to = pack_lanes(column, 8, holes, begin, end);
        break;
    case 16:
        to = pack_lanes(column, 16, holes, begin, end);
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
    size_t done = -(uintptr_t)target % 32;
    done = done < size ? done : size;
    memcpy(target, source, done);
    for (; done + 32 <= size; done += 32) {
        sw_prefetch_past(source + done, SW_READ_AHEAD, 1);
        _mm256_stream_si256((__m256i *)(target + done),
                            _mm256_loadu_si256((const __m256i *)(source + done)));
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
        _mm_stream_ps(target, _mm_insert_ps(a, b, FROM_LANE(0) | TO_LANE(3)));
        _mm_stream_ps(target + 4, _mm_shuffle_ps(b, c, _MM_SHUFFLE(1, 0, 2, 1)));
        _mm_stream_ps(target + 8, _mm_insert_ps(_mm_permute_ps(d, _MM_SHUFFLE(2, 1, 0, 0)), c,
                                                FROM_LANE(2) | TO_LANE(0)));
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
