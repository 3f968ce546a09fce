#include "gpu/buffer.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprites/kernels.h"

#include <stdlib.h>

bool sw_uploader_init(sw_uploader *uploader, const sw_gl *gl, sw_streaming streaming,
                      sw_error *error) {
    bool can_persist = !gl || gl->ARB_buffer_storage;
    if (streaming == SW_STREAM_AUTO)
        streaming = can_persist ? SW_STREAM_PERSISTENT : SW_STREAM_RING;
    *uploader = (sw_uploader){.gl = gl, .streaming = streaming};
    return streaming != SW_STREAM_PERSISTENT || can_persist ||
           sw_fail(error, SW_ERROR_GL,
                   "persistent streaming needs ARB_buffer_storage, which this driver lacks");
}

void sw_uploader_free(sw_uploader *uploader) {
    for (int i = 0; i < SW_FENCES; i++)
        if (uploader->fences[i])
            uploader->gl->DeleteSync(uploader->fences[i]);
}

void sw_uploader_fence(sw_uploader *uploader) {
    if (uploader->streaming == SW_STREAM_ORPHAN || sw_uploader_sends(uploader))
        return;
    GLsync *fence = &uploader->fences[++uploader->draws % SW_FENCES];
    uploader->gl->DeleteSync(*fence);
    *fence = uploader->gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

/* A draw whose own fence is gone is older than the oldest that is left. */
static bool has_finished(sw_uploader *uploader, uint64_t draw, GLuint64 patience) {
    if (uploader->draws - draw >= SW_FENCES)
        draw = uploader->draws - SW_FENCES + 1;
    GLbitfield flags = patience ? GL_SYNC_FLUSH_COMMANDS_BIT : 0;
    if (uploader->gl->ClientWaitSync(uploader->fences[draw % SW_FENCES], flags, patience) ==
        GL_TIMEOUT_EXPIRED)
        return false;
    uploader->finished = draw;
    return true;
}

static void catch_up_with_gpu(sw_uploader *uploader) {
    while (uploader->asked_at < uploader->draws && uploader->finished < uploader->draws &&
           has_finished(uploader, uploader->finished + 1, 0))
        continue;
    uploader->asked_at = uploader->draws;
}

/* Of the regions that are free, the newest has least to catch up on. */
static int choose_region(sw_buffer *buffer, sw_uploader *uploader, size_t size) {
    const size_t spare_bytes = (size_t)64 << 20; /* for regions past the third */
    const GLuint64 second = 1000000000;
    sw_region *regions = buffer->regions;
    if (!buffer->count)
        return buffer->count++;
    regions[buffer->region].last_draw = uploader->draws;
    catch_up_with_gpu(uploader);
    int newest_free = -1, oldest = 0;
    for (int i = 0; i < buffer->count; i++) {
        if (regions[i].last_draw <= uploader->finished &&
            (newest_free < 0 || regions[i].last_draw > regions[newest_free].last_draw))
            newest_free = i;
        oldest = regions[i].last_draw < regions[oldest].last_draw ? i : oldest;
    }
    if (newest_free >= 0)
        return newest_free;
    if (buffer->count < SW_REGIONS && size * (size_t)SW_MAX(buffer->count - 2, 0) <= spare_bytes)
        return buffer->count++;
    while (!has_finished(uploader, regions[oldest].last_draw, second))
        continue;
    return oldest;
}

static void free_region(sw_region *region, const sw_uploader *uploader) {
    if (region->name)
        uploader->gl->DeleteBuffers(1, &region->name);
    if (!region->name || sw_uploader_sends(uploader))
        free(region->memory);
    *region = (sw_region){.name = 0};
}

static bool allocate_region(sw_region *region, const sw_uploader *uploader, size_t size) {
    const sw_gl *gl = uploader->gl;
    region->size = size;
    if ((!gl || sw_uploader_sends(uploader)) &&
        !sw_resize(&region->memory, size + SW_CACHE_LINE, 1, NULL))
        return false;
    if (!gl)
        return true;
    gl->GenBuffers(1, &region->name);
    gl->BindBuffer(GL_ARRAY_BUFFER, region->name);
    /* ANGLE on Direct3D copies a buffer of any other usage at each draw, changed or not. */
    GLenum usage = sw_uploader_sends(uploader) ? GL_STATIC_DRAW : GL_STREAM_DRAW;
    if (uploader->streaming == SW_STREAM_RING)
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, usage);
    if (uploader->streaming != SW_STREAM_PERSISTENT)
        return true;
    GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl->BufferStorage(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, access);
    region->memory = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, access);
    return region->memory != NULL;
}

/* Plain memory has to be aligned; a mapping is already. */
static char *aligned_memory(const sw_region *region) {
    return region->memory + -(uintptr_t)region->memory % SW_CACHE_LINE;
}

static void *map_region(const sw_region *region, const sw_uploader *uploader, size_t size) {
    const sw_gl *gl = uploader->gl;
    if (region->memory)
        return aligned_memory(region);
    gl->BindBuffer(GL_ARRAY_BUFFER, region->name);
    /* Without the explicit flush, a driver must take all of the range to have been written. */
    GLbitfield access = GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
    if (uploader->streaming == SW_STREAM_ORPHAN) {
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_DRAW);
        access = GL_MAP_INVALIDATE_BUFFER_BIT;
    }
    return gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, GL_MAP_WRITE_BIT | access);
}

void *sw_buffer_map(sw_buffer *buffer, sw_uploader *uploader, size_t size, size_t most,
                    bool *keeps) {
    const size_t least_room = (size_t)64 << 10;
    bool orphans = uploader->streaming == SW_STREAM_ORPHAN;
    if (orphans || sw_uploader_sends(uploader))
        buffer->count = 1;
    else
        buffer->region = choose_region(buffer, uploader, size);
    sw_region *region = &buffer->regions[buffer->region];
    bool fits = size <= region->size;
    *keeps = !orphans && fits;
    if (!fits)
        free_region(region, uploader);
    void *memory = fits || allocate_region(region, uploader, SW_MIN(2 * size + least_room, most))
                       ? map_region(region, uploader, size)
                       : NULL;
    if (!memory)
        free_region(region, uploader);
    return memory;
}

void sw_buffer_send(const sw_buffer *buffer, const sw_uploader *uploader, const void *from,
                    size_t begin, size_t end) {
    const sw_gl *gl = uploader->gl;
    const sw_region *region = &buffer->regions[buffer->region];
    const char *bytes = from || !region->memory ? from : aligned_memory(region);
    gl->BindBuffer(GL_ARRAY_BUFFER, region->name);
    if (!sw_uploader_sends(uploader))
        gl->FlushMappedBufferRange(GL_ARRAY_BUFFER, (GLintptr)begin, (GLsizeiptr)(end - begin));
    else if (uploader->streaming ==
             SW_STREAM_ORPHAN) /* which keeps nothing, so this is all of it */
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)end, bytes, GL_STREAM_DRAW);
    else
        gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)begin, (GLsizeiptr)(end - begin),
                          bytes + begin);
}

bool sw_buffer_unmap(const sw_buffer *buffer, const sw_uploader *uploader) {
    if (buffer->regions[buffer->region].memory)
        return true;
    uploader->gl->BindBuffer(GL_ARRAY_BUFFER, sw_buffer_name(buffer));
    return uploader->gl->UnmapBuffer(GL_ARRAY_BUFFER);
}

const void *sw_buffer_offset(const sw_buffer *buffer, size_t within) {
    const sw_region *region = &buffer->regions[buffer->region];
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return !region->name && region->memory ? aligned_memory(region) + within : (const void *)within;
}

void sw_buffer_free(sw_buffer *buffer, const sw_uploader *uploader) {
    for (int i = 0; i < buffer->count; i++)
        free_region(&buffer->regions[i], uploader);
    buffer->count = buffer->region = 0;
}
