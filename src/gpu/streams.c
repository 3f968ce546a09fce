#include "gpu/streams.h"

#include "base/error.h"
#include "base/memory.h"
#include "shading/assemble.h"

#include <stdlib.h>
#include <string.h>

typedef enum reading { AS_FLOAT, AS_FRACTION, AS_INTEGER } reading;

/* The locations never change, since an edited shader may state them. */
static const struct attribute {
    const char *name, *suffixed_name;
    GLuint location;
    sw_stream_kind stream;
    GLint size;
    GLenum type;
    reading read;
    size_t offset;
} attributes[] = {
    {"position", "position" SW_STAGE_SUFFIX, 0, SW_STREAM_POSITIONS, 2, GL_FLOAT, AS_FLOAT, 0},
    {"uv_rect", "uv_rect" SW_STAGE_SUFFIX, 3, SW_STREAM_UV_RECTS, 4, GL_UNSIGNED_SHORT, AS_FLOAT,
     0},
    {"frame", "frame" SW_STAGE_SUFFIX, 11, SW_STREAM_UV_RECTS, 1, GL_UNSIGNED_INT, AS_INTEGER,
     offsetof(sw_uv_rect, frame)},
    {"color", "color" SW_STAGE_SUFFIX, 4, SW_STREAM_COLORS, 4, GL_UNSIGNED_BYTE, AS_FRACTION, 0},
    {"sw_slot", "sw_slot" SW_STAGE_SUFFIX, 12, SW_STREAM_SLOTS, 1, GL_UNSIGNED_INT, AS_INTEGER, 0},
};

void sw_streams_name_attributes(const sw_gl *gl, GLuint program) {
    for (int i = 0; i < SW_COUNT_OF(attributes); i++) {
        gl->BindAttribLocation(program, attributes[i].location, attributes[i].name);
        gl->BindAttribLocation(program, attributes[i].location, attributes[i].suffixed_name);
    }
}

bool sw_streams_feed(const char *name) {
    for (int i = 0; i < SW_COUNT_OF(attributes); i++)
        if (!strcmp(attributes[i].name, name) || !strcmp(attributes[i].suffixed_name, name))
            return true;
    return false;
}

void sw_streams_bind(sw_streams *streams, const sw_gl *gl, bool with_uv_rects) {
    if (!streams->vertex_array)
        gl->GenVertexArrays(1, &streams->vertex_array);
    gl->BindVertexArray(streams->vertex_array);
    for (const struct attribute *next = attributes; next < attributes + SW_COUNT_OF(attributes);
         next++) {
        bool is_idle = next->stream == SW_STREAM_UV_RECTS && !with_uv_rects;
        if (is_idle && (next->read != AS_INTEGER || !sw_dialect_of(gl)->types_idle_attributes)) {
            gl->DisableVertexAttribArray(next->location);
            continue;
        }
        sw_stream_kind stream = is_idle ? SW_STREAM_SLOTS : next->stream; /* any integers will do */
        const sw_buffer *buffer = &streams->buffers[stream];
        const void *offset = sw_buffer_offset(buffer, is_idle ? 0 : next->offset);
        GLsizei stride = sw_stream_sizes[stream];
        gl->BindBuffer(GL_ARRAY_BUFFER, sw_buffer_name(buffer));
        if (next->read == AS_INTEGER)
            gl->VertexAttribIPointer(next->location, next->size, next->type, stride, offset);
        else
            gl->VertexAttribPointer(next->location, next->size, next->type,
                                    next->read == AS_FRACTION, stride, offset);
        gl->VertexAttribDivisor(next->location, 1); /* once an instance, not once a vertex */
        gl->EnableVertexAttribArray(next->location);
    }
}

static bool reserve_chunks(sw_streams *streams, int chunks, sw_error *error) {
    if (chunks <= streams->chunk_capacity)
        return true;
    if (!sw_resize(&streams->wanted, (size_t)chunks, 1, error))
        return false;
    for (int region = 0; region < SW_REGIONS; region++) {
        if (!sw_resize(&streams->stale[region], (size_t)chunks, 1, error))
            return false;
        memset(streams->stale[region] + streams->chunk_capacity, SW_EVERY_STREAM,
               (size_t)(chunks - streams->chunk_capacity));
    }
    streams->chunk_capacity = chunks;
    return true;
}

/* Notes the list's changes against every region, and takes out those that the regions about to be
 * written will catch up on. `due` is, for each region, the streams whose turn it is. */
static void choose_chunks(sw_streams *streams, const uint8_t *restrict dirty, int chunks,
                          const uint8_t due[SW_REGIONS], uint8_t lost) {
    uint8_t *restrict wanted = memset(streams->wanted, 0, (size_t)chunks);
    int regions = 0;
    for (int kind = 0; kind < SW_STREAM_KINDS; kind++)
        regions = SW_MAX(regions, streams->buffers[kind].count);
    for (int region = 0; region < regions; region++) {
        uint8_t *restrict stale = streams->stale[region], written = due[region];
        for (int chunk = 0; chunk < chunks; chunk++) {
            uint8_t behind = stale[chunk] | dirty[chunk] | (lost & written);
            wanted[chunk] |= behind & written;
            stale[chunk] = behind & ~written;
        }
    }
}

/* The region is up to date throughout, so a short gap is sent too, to save a call. */
static void send_chunks(const sw_streams *streams, const sw_uploader *uploader, int kind,
                        const void *from, int count) {
    enum { SHORT_GAP = 32 }; /* chunks */
    const size_t size = sw_stream_sizes[kind];
    for (int first = 0, chunks = sw_chunks_in(count); first < chunks; first++) {
        if (!(streams->wanted[first] >> kind & 1))
            continue;
        int last = first;
        for (int chunk = first; chunk < chunks && chunk <= last + SHORT_GAP; chunk++)
            last = streams->wanted[chunk] >> kind & 1 ? chunk : last;
        sw_buffer_send(&streams->buffers[kind], uploader, from, size * SW_CHUNK * (size_t)first,
                       size * (size_t)SW_MIN((last + 1) * SW_CHUNK, count));
        first = last;
    }
}

bool sw_streams_write(sw_streams *streams, sw_uploader *uploader, const sw_snapshot *store,
                      const sw_draw_list *list, const sw_uv_rect *rects, size_t *bytes,
                      sw_error *error) {
    unsigned changed = list->dirty_streams & ~(rects ? 0 : 1U << SW_STREAM_UV_RECTS);
    if (!changed || !list->count)
        return true;
    if (!reserve_chunks(streams, sw_chunks_in(store->capacity), error))
        return false;
    sw_instance_writing writing = {store, list, rects, streams->wanted, {NULL}};
    uint8_t due[SW_REGIONS] = {0}, lost = 0;
    const void *ready[SW_STREAM_KINDS] = {NULL};
    bool whole = true;
    for (int kind = 0; kind < SW_STREAM_KINDS; kind++) {
        if (!(changed >> kind & 1))
            continue;
        size_t size = sw_stream_sizes[kind];
        bool keeps;
        writing.targets[kind] = sw_buffer_map(&streams->buffers[kind], uploader, size * list->count,
                                              size * store->capacity, &keeps);
        whole &= writing.targets[kind] != NULL;
        /* What is only to be sent on needs no copy. */
        if (sw_uploader_sends(uploader) && (ready[kind] = sw_instances_as_they_lie(&writing, kind)))
            writing.targets[kind] = NULL;
        due[streams->buffers[kind].region] |= 1 << kind;
        lost |= !keeps << kind;
    }
    if (whole) {
        choose_chunks(streams, list->dirty, sw_chunks_in(list->count), due, lost);
        *bytes += sw_instances_write(&writing);
        for (int kind = 0; sw_uploader_needs_ranges(uploader) && kind < SW_STREAM_KINDS; kind++)
            send_chunks(streams, uploader, kind, ready[kind], list->count);
    }
    for (int kind = 0; kind < SW_STREAM_KINDS; kind++)
        whole &= !writing.targets[kind] || sw_buffer_unmap(&streams->buffers[kind], uploader);
    return whole || sw_fail(error, SW_ERROR_MEMORY, "out of memory for the buffers of %d sprites",
                            list->count);
}

size_t sw_streams_bytes(const sw_streams *streams) {
    return (size_t)streams->chunk_capacity * (SW_REGIONS + 1);
}

void sw_streams_free(sw_streams *streams, const sw_uploader *uploader) {
    for (int kind = 0; kind < SW_STREAM_KINDS; kind++)
        sw_buffer_free(&streams->buffers[kind], uploader);
    for (int region = 0; region < SW_REGIONS; region++)
        free(streams->stale[region]);
    free(streams->wanted);
    if (streams->vertex_array)
        uploader->gl->DeleteVertexArrays(1, &streams->vertex_array);
}
