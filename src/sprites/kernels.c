/* The portable kernels. Lists are built without a branch: which sprites join is not predictable. */
#include "sprites/kernels.h"

#include "sprites/bits.h"

#include <string.h>

static int find_due(const int64_t *due, const uint32_t *speed, int count, int64_t elapsed,
                    uint16_t *found) {
    int length = 0;
    for (int i = 0; i < count; i++) {
        found[length] = (uint16_t)i;
        length += due[i] <= elapsed * speed[i];
    }
    return length;
}

static void find_inside(const sw_vec2 *position, int count, sw_box box, uint64_t *inside) {
    for (int first = 0; first < count; first += 64) {
        uint64_t word = 0;
        for (int i = 0; i < 64 && first + i < count; i++)
            word |= (uint64_t)sw_box_holds(box, position[first + i]) << i;
        *inside++ = word;
    }
}

static void make_keys(const sw_vec2 *position, const sw_traits *traits, int count,
                      const sw_radix_keys *rule, uint32_t *keys) {
    for (int i = 0; i < count; i++)
        keys[i] = sw_radix_key(rule, traits[i].layer, position[i].y);
}

static void make_tickets(const sw_instance *instances, int first, int end,
                         const sw_radix_keys *rule, sw_ticket *tickets) {
    for (int i = first; i < end; i++)
        *tickets++ = (sw_ticket){sw_radix_y(rule, instances[i].position.y), (uint32_t)i};
}

static void interleave(sw_instance *to, sw_instance_sources from, int first, int count) {
    for (int i = 0; i < count; i++)
        to[i] = sw_instance_at(&from, (uint32_t)(first + i));
}

static void gather(sw_instance_block *to, const sw_instance *from, const sw_ticket *tickets,
                   int count) {
    const sw_instances block = sw_instances_in(to);
    for (int i = 0; i < count; i++)
        sw_instances_set(&block, i, from[tickets[i].index]);
}

void sw_move_runs(void *column, size_t size, const uint64_t *holes, int to, int first, int rows) {
    char *bytes = column;
    for (int end; first < rows; first = end + 1) {
        end = sw_next_bit(holes, first, rows);
        memmove(bytes + to * size, bytes + first * size, (end - first) * size);
        to += end - first;
    }
}

static void close_holes(void *column, size_t size, const uint64_t *holes, int first, int rows) {
    sw_move_runs(column, size, holes, first, first, rows);
}

static void copy_out(void *to, const void *from, size_t size) {
    memcpy(to, from, size);
}

static void look_up(void *to, const sw_uv_rect *table, const uint32_t *keyframes, int count) {
    sw_uv_rect *target = to;
    for (int i = 0; i < count; i++)
        target[i] = table[keyframes[i]];
}

static void reorder(sw_instance *to, const sw_instance *from, const uint16_t *order, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[order[i]];
}

static void flush(void) {
    /* Ordinary stores are already in order. */
}

const sw_kernels *sw_kernels_for(sw_kernel kind) {
    static const sw_kernels portable = {SW_KERNEL_PORTABLE, find_due,   find_inside, make_keys,
                                        make_tickets,       interleave, gather,      close_holes,
                                        copy_out,           look_up,    reorder,     flush};
    const sw_kernels *vector = sw_vector_kernels();
    if (vector && (kind == SW_KERNEL_AUTO || kind == vector->kind))
        return vector;
    return kind == SW_KERNEL_AUTO || kind == SW_KERNEL_PORTABLE ? &portable : NULL;
}
