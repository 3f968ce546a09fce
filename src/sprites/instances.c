#include "sprites/instances.h"

#include "base/memory.h"

#include <string.h>

typedef struct write_job {
    const sw_instance_source *source;
    char *target;
} write_job;

size_t sw_instance_size(const sw_instance_source *source) {
    return source->rects ? sizeof(sw_uv_rect) : sw_column_sizes[source->column];
}

static inline void gather_sized(char *to, const char *from, const uint32_t *rows, int count,
                                size_t size) {
    for (int i = 0; i < count; i++)
        memcpy(to + i * size, from + rows[i] * size, size);
}

/* With the size a constant, each copy is a move or two. */
static void gather(void *to, const void *from, const uint32_t *rows, int count, size_t size) {
    if (size == 4)
        gather_sized(to, from, rows, count, 4);
    else if (size == 8)
        gather_sized(to, from, rows, count, 8);
    else
        gather_sized(to, from, rows, count, 16);
}

static void write_part(void *context, sw_part part) {
    const write_job *job = context;
    const sw_instance_source *source = job->source;
    const sw_kernels *kernels = source->sprites->kernels;
    const char *column = source->sprites->columns[source->column];
    size_t column_size = sw_column_sizes[source->column], size = sw_instance_size(source);
    for (int first = part.begin; first < part.end; first += SW_BLOCK) {
        int count = SW_MIN(SW_BLOCK, part.end - first);
        uint32_t ordered[SW_BLOCK * 4];
        const void *values = column + first * column_size;
        if (source->rows) {
            gather(ordered, column, source->rows + first, count, column_size);
            values = ordered;
        }
        if (source->rects)
            kernels->look_up(job->target + first * size, source->rects, values, count);
        else
            kernels->copy_out(job->target + first * size, values, count * size);
    }
    kernels->flush();
}

void sw_instances_write(const sw_instance_source *source, void *target) {
    sw_workers_run(source->sprites->workers, source->count, write_part,
                   &(write_job){source, target});
}
