/* The innermost loops, once in plain C and once in vectors. Both give the same bits; the processor
 * decides at run time which is used, so one binary serves every machine. */
#ifndef SW_SPRITES_KERNELS_H
#define SW_SPRITES_KERNELS_H

#include "sprites/instance.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* Sprites are worked on this many at a time, so that scratch data stays in the nearest cache. */
enum { SW_BLOCK = 512 };

typedef struct sw_instance_block {
    sw_vec2 position[SW_BLOCK];
    uint32_t keyframe[SW_BLOCK];
    sw_color color[SW_BLOCK];
    uint32_t slot[SW_BLOCK];
    uint32_t row_and_layer[SW_BLOCK];
} sw_instance_block;

static inline sw_instances sw_instances_in(sw_instance_block *block) {
    return (sw_instances){block->position, block->keyframe, block->color, block->slot,
                          block->row_and_layer};
}

/* The rectangle is in texels. The frame's number finds the rest: its page, pivot and trim. */
typedef struct sw_uv_rect {
    uint16_t width, height, x, y;
    uint32_t frame;
} sw_uv_rect;

/* What the sort moves about in place of an instance. */
typedef struct sw_ticket {
    uint32_t key, index;
} sw_ticket;

/* Entries past the end that make_tickets may read and write. */
enum { SW_TICKET_SLACK = 4 };

typedef struct sw_kernels {
    sw_kernel kind;

    /* Lists those whose `due` is at most elapsed * speed, and returns how many. */
    int (*find_due)(const int64_t *due, const uint32_t *speed, int count, int64_t elapsed,
                    uint16_t *found);

    /* Writes whole words, with a bit set for each position that lies in the box. */
    void (*find_inside)(const sw_vec2 *position, int count, sw_box box, uint64_t *inside);

    /* sw_radix_key for each. */
    void (*make_keys)(const sw_vec2 *position, const sw_traits *traits, int count,
                      const sw_radix_keys *rule, uint32_t *keys);

    /* A ticket, whose key is its sw_radix_y, for each of the instances `first` to `end`. */
    void (*make_tickets)(const sw_instance *instances, int first, int end,
                         const sw_radix_keys *rule, sw_ticket *tickets);

    /* sw_instance_at for `count` rows from `first` on. */
    void (*interleave)(sw_instance *to, sw_instance_sources from, int first, int count);

    /* The instances that the tickets name. */
    void (*gather)(sw_instance_block *to, const sw_instance *from, const sw_ticket *tickets,
                   int count);

    /* Closes up a column's rows from the hole `first` on. `holes` has a bit for each row. */
    void (*close_holes)(void *column, size_t size, const uint64_t *holes, int first, int rows);

    /* These write to memory that the CPU will not read again; end a run of them with `flush`. The
     * table must have a spare entry at its end. */
    void (*copy_out)(void *to, const void *from, size_t size);
    void (*look_up)(void *to, const sw_uv_rect *table, const uint32_t *keyframes, int count);
    void (*reorder)(sw_instance *to, const sw_instance *from, const uint16_t *order, int count);
    void (*flush)(void);
} sw_kernels;

/* NULL if this processor cannot run them. */
const sw_kernels *sw_kernels_for(sw_kernel kind);
const sw_kernels *sw_vector_kernels(void);

/* The portable close_holes, from any row `first`, which is to land in the row `to`. */
void sw_move_runs(void *column, size_t size, const uint64_t *holes, int to, int first, int rows);

enum { SW_CACHE_LINE = 64, SW_READ_AHEAD = 2048 /* bytes that cover the wait for memory */ };

/* Asks for memory that is about to be needed, while there is other work to get on with. */
static inline void sw_prefetch(const void *bytes, size_t size) {
#ifdef __GNUC__
    for (size_t done = 0; done < size; done += SW_CACHE_LINE) {
        __builtin_prefetch((const char *)bytes + done);
        __asm__ volatile(""); /* GCC drops calls to a function that does nothing but prefetch */
    }
#elif defined(_M_X64)
    for (size_t done = 0; done < size; done += SW_CACHE_LINE)
        _mm_prefetch((const char *)bytes + done, _MM_HINT_T0);
#else
    (void)bytes, (void)size;
#endif
}

/* The same for memory `distance` bytes further on. That may lie past the array's end, which is
 * harmless as long as no pointer to it is formed. */
static inline void sw_prefetch_past(const void *bytes, size_t distance, size_t size) {
    for (size_t done = 0; done < size; done += SW_CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        sw_prefetch((const void *)((uintptr_t)bytes + distance + done), 1);
}

#endif
