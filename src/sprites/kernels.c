/* The portable kernels. Lists are built without a branch: which sprites join is not predictable. */
#include "sprites/kernels.h"

#include <string.h>

static int count_down(int64_t *left, const uint32_t *speed, int count, uint32_t ticks,
                      uint16_t *due) {
    for (int i = 0; i < count; i++)
        left[i] -= (int64_t)((uint64_t)ticks * speed[i]);
    int found = 0;
    for (int i = 0; i < count; i++) {
        due[found] = (uint16_t)i;
        found += left[i] <= 0;
    }
    return found;
}

static int find_inside(const sw_vec2 *position, int count, sw_box box, uint16_t *inside) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        inside[found] = (uint16_t)i;
        found += sw_box_holds(box, position[i]);
    }
    return found;
}

static void copy_out(void *to, const void *from, size_t size) {
    memcpy(to, from, size);
}

static void look_up(void *to, const sw_uv_rect *table, const uint32_t *steps, int count) {
    sw_uv_rect *target = to;
    for (int i = 0; i < count; i++)
        target[i] = table[steps[i]];
}

static void flush(void) {
    /* Ordinary stores are already in order. */
}

const sw_kernels *sw_kernels_for(sw_kernel kind) {
    static const sw_kernels portable = {SW_KERNEL_PORTABLE, count_down, find_inside,
                                        copy_out,           look_up,    flush};
    if (kind == SW_KERNEL_AUTO)
        return sw_avx2_kernels() ? sw_avx2_kernels() : &portable;
    if (kind == SW_KERNEL_AVX2)
        return sw_avx2_kernels();
    return kind == SW_KERNEL_PORTABLE ? &portable : NULL;
}
