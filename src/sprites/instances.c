#include "sprites/instances.h"

#include "base/memory.h"

const uint8_t sw_stream_sizes[SW_STREAM_KINDS] = {sizeof(sw_vec2), sizeof(sw_uv_rect),
                                                  sizeof(sw_color), sizeof(uint32_t)};

/* A run of instances, with an array for each stream. */
typedef struct run {
    const void *sources[SW_STREAM_KINDS];
    const uint32_t *row_and_layer; /* NULL if they are the store's own rows */
} run;

static run run_in(const sw_instance_block *block) {
    return (run){{block->position, block->keyframe, block->color, block->slot},
                 block->row_and_layer};
}

static run run_from(const sw_instance_writing *writing, int first) {
    const sw_snapshot *store = writing->store;
    const sw_instances *kept = &writing->list->instances;
    if (writing->list->direct)
        return (run){{store->position + first, store->keyframe + first, store->color + first,
                      store->slot + first},
                     NULL};
    return (run){
        {kept->position + first, kept->keyframe + first, kept->color + first, kept->slot + first},
        kept->row_and_layer + first};
}

const void *sw_instances_as_they_lie(const sw_instance_writing *writing, sw_stream_kind kind) {
    const sw_draw_list *list = writing->list;
    bool is_ready = kind != SW_STREAM_UV_RECTS && !list->half_sorted &&
                    !(kind == SW_STREAM_POSITIONS && writing->store->kin) &&
                    (list->direct || !list->request.reversed);
    return is_ready ? run_from(writing, 0).sources[kind] : NULL;
}

static run reversed_run(const sw_draw_list *list, int first, int count, sw_instance_block *block) {
    const sw_instances kept = list->instances;
    for (int i = 0, place = list->count - 1 - first; i < count; i++, place--) {
        block->position[i] = kept.position[place];
        block->keyframe[i] = kept.keyframe[place];
        block->color[i] = kept.color[place];
        block->slot[i] = kept.slot[place];
        block->row_and_layer[i] = kept.row_and_layer[place];
    }
    return run_in(block);
}

static size_t bytes_in(unsigned streams, int count) {
    size_t each = 0;
    for (int kind = 0; kind < SW_STREAM_KINDS; kind++)
        each += streams >> kind & 1 ? sw_stream_sizes[kind] : 0;
    return each * (size_t)count;
}

static void add_shifts(const sw_instance_writing *writing, run run, int first, int count,
                       sw_vec2 *restrict shifted) {
    const sw_vec2 *listed = run.sources[SW_STREAM_POSITIONS], *own = writing->store->position;
    const sw_vec2 *shifts = writing->store->shift[writing->list->y_down];
    const bool reads_store = sw_draw_list_skips_positions(writing->list, writing->store);
    for (int i = 0; i < count; i++) {
        const uint32_t row =
            run.row_and_layer ? sw_row_of(run.row_and_layer[i]) : (uint32_t)(first + i);
        const sw_vec2 at = reads_store ? own[row] : listed[i], by = shifts[row];
        shifted[i] = (sw_vec2){at.x + by.x, at.y + by.y};
    }
}

/* At most SW_BLOCK of them. */
static void write_run(const sw_instance_writing *writing, run run, int first, int count,
                      unsigned streams) {
    const sw_kernels *kernels = writing->store->kernels;
    sw_vec2 shifted[SW_BLOCK];
    if (writing->store->kin && streams >> SW_STREAM_POSITIONS & 1) {
        add_shifts(writing, run, first, count, shifted);
        run.sources[SW_STREAM_POSITIONS] = shifted;
    }
    for (int kind = 0; kind < SW_STREAM_KINDS; kind++) {
        if (!(streams >> kind & 1) || !writing->targets[kind])
            continue;
        size_t size = (size_t)count * sw_stream_sizes[kind];
        char *target = writing->targets[kind] + (size_t)first * sw_stream_sizes[kind];
        if (kind == SW_STREAM_UV_RECTS)
            kernels->look_up(target, writing->rects, run.sources[kind], count);
        else
            kernels->copy_out(target, run.sources[kind], size);
    }
}

/* A list that was made afresh wants the same streams in every chunk. */
static void write_sorted(const void *context, const sw_instance_block *block, int first,
                         int count) {
    const sw_instance_writing *writing = context;
    write_run(writing, run_in(block), first, count, writing->wanted[0]);
}

typedef struct write_job {
    const sw_instance_writing *writing;
    size_t bytes[SW_MAX_PARTS];
} write_job;

static void write_part(void *context, sw_part part) {
    write_job *job = context;
    const uint8_t *wanted = job->writing->wanted;
    const sw_draw_list *list = job->writing->list;
    sw_instance_block block;
    size_t bytes = 0;
    for (int first = part.begin, end; first < part.end; first = end) {
        unsigned streams = wanted[first / SW_CHUNK];
        end = first + SW_CHUNK;
        while (end < part.end && end < first + SW_BLOCK && wanted[end / SW_CHUNK] == streams)
            end += SW_CHUNK;
        if (!streams)
            continue;
        int count = SW_MIN(end, part.end) - first;
        run run = !list->direct && list->request.reversed ? reversed_run(list, first, count, &block)
                                                          : run_from(job->writing, first);
        write_run(job->writing, run, first, count, streams);
        bytes += bytes_in(streams, count);
    }
    job->writing->store->kernels->flush();
    job->bytes[part.index] = bytes;
}

size_t sw_instances_write(const sw_instance_writing *writing) {
    const sw_draw_list *list = writing->list;
    if (list->half_sorted) {
        sw_sort_finish(&list->sort, writing->store, list->request.reversed, write_sorted, writing);
        return bytes_in(writing->wanted[0], list->count);
    }
    write_job job = {.writing = writing};
    size_t bytes = 0;
    int parts = sw_workers_run(writing->store->workers, list->count, write_part, &job);
    for (int i = 0; i < parts; i++)
        bytes += job.bytes[i];
    return bytes;
}
