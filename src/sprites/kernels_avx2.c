#include "sprites/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

/* Appends first + n for each bit n of a four-bit mask. It stores four entries and keeps those that
 * count, which is safe because the list is never longer than `first`. */
AVX2 static inline int append(uint16_t *list, int length, int first, int mask) {
    static const uint16_t set_bits[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    uint64_t entries;
    memcpy(&entries, set_bits[mask], sizeof entries);
    entries += (uint64_t)first * 0x0001000100010001U;
    memcpy(list + length, &entries, sizeof entries);
    return length + __builtin_popcount((unsigned)mask);
}

AVX2 static int count_down(int64_t *left, const uint32_t *speed, int count, uint32_t ticks,
                           uint16_t *due) {
    const __m256i step = _mm256_set1_epi64x(ticks), one = _mm256_set1_epi64x(1);
    int found = 0, i = 0;
    for (; i + 4 <= count; i += 4) {
        __m256i speeds = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)(speed + i)));
        __m256i now = _mm256_sub_epi64(_mm256_loadu_si256((const __m256i *)(left + i)),
                                       _mm256_mul_epu32(speeds, step));
        _mm256_storeu_si256((__m256i *)(left + i), now);
        int ran_out = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_sub_epi64(now, one)));
        found = append(due, found, i, ran_out);
    }
    for (; i < count; i++)
        if ((left[i] -= (int64_t)ticks * speed[i]) <= 0)
            due[found++] = (uint16_t)i;
    return found;
}

AVX2 static __m256 four_of(sw_vec2 v) {
    return _mm256_setr_ps(v.x, v.y, v.x, v.y, v.x, v.y, v.x, v.y);
}

AVX2 static int find_inside(const sw_vec2 *position, int count, sw_box box, uint16_t *inside) {
    const __m256 low = four_of(box.low), high = four_of(box.high);
    int found = 0, i = 0;
    for (; i + 4 <= count; i += 4) {
        __m256 p = _mm256_loadu_ps(&position[i].x);
        __m256 within =
            _mm256_and_ps(_mm256_cmp_ps(p, low, _CMP_GE_OQ), _mm256_cmp_ps(p, high, _CMP_LE_OQ));
        __m256i both = _mm256_cmpeq_epi64(_mm256_castps_si256(within), _mm256_set1_epi64x(-1));
        found = append(inside, found, i, _mm256_movemask_pd(_mm256_castsi256_pd(both)));
    }
    for (; i < count; i++)
        if (sw_box_holds(box, position[i]))
            inside[found++] = (uint16_t)i;
    return found;
}

/* Streaming stores neither read the target first nor push the sprites out of the cache. */
AVX2 static void copy_out(void *to, const void *from, size_t size) {
    char *target = to;
    const char *source = from;
    size_t done = -(uintptr_t)target % 32;
    done = done < size ? done : size;
    memcpy(target, source, done);
    for (; done + 32 <= size; done += 32)
        _mm256_stream_si256((__m256i *)(target + done),
                            _mm256_loadu_si256((const __m256i *)(source + done)));
    memcpy(target + done, source + done, size - done);
}

/* Four rectangles of 12 bytes make three stores of 16. Each load takes 4 bytes too many. */
AVX2 static void look_up(void *to, const sw_uv_rect *table, const uint32_t *steps, int count) {
    float *target = to;
    int i = 0;
    for (; i + 4 <= count && (uintptr_t)to % 16 == 0; i += 4, target += 12) {
        __m128 a = _mm_loadu_ps((const float *)&table[steps[i]]),
               b = _mm_loadu_ps((const float *)&table[steps[i + 1]]);
        __m128 c = _mm_loadu_ps((const float *)&table[steps[i + 2]]),
               d = _mm_loadu_ps((const float *)&table[steps[i + 3]]);
        _mm_stream_ps(target, _mm_insert_ps(a, b, 0x30));
        _mm_stream_ps(target + 4, _mm_shuffle_ps(b, c, _MM_SHUFFLE(1, 0, 2, 1)));
        _mm_stream_ps(target + 8,
                      _mm_insert_ps(_mm_permute_ps(d, _MM_SHUFFLE(2, 1, 0, 0)), c, 0x80));
    }
    for (; i < count; i++, target += 3)
        memcpy(target, &table[steps[i]], sizeof *table);
}

static void flush(void) {
    _mm_sfence();
}

const sw_kernels *sw_avx2_kernels(void) {
    static const sw_kernels avx2 = {SW_KERNEL_AVX2, count_down, find_inside,
                                    copy_out,       look_up,    flush};
    return __builtin_cpu_supports("avx2") ? &avx2 : NULL;
}

#else

const sw_kernels *sw_avx2_kernels(void) {
    return NULL;
}

#endif
