#include "gpu/buffer.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

static bool grow(sw_buffer *buffer, const sw_gl *gl, sw_streaming streaming, size_t room) {
    sw_buffer_free(buffer, gl);
    size_t region = (room + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    GLsizeiptr whole = (GLsizeiptr)(region * SW_REGIONS);
    if (!gl) {
        buffer->memory = malloc(region + CACHE_LINE);
    } else {
        gl->GenBuffers(1, &buffer->name);
        gl->BindBuffer(GL_ARRAY_BUFFER, buffer->name);
    }
    if (gl && streaming == SW_STREAM_PERSISTENT) {
        GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        gl->BufferStorage(GL_ARRAY_BUFFER, whole, NULL, access);
        buffer->memory = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, whole, access);
    } else if (gl && streaming == SW_STREAM_RING) {
        gl->BufferData(GL_ARRAY_BUFFER, whole, NULL, GL_STREAM_DRAW);
    }
    bool grown = buffer->memory || (gl && streaming != SW_STREAM_PERSISTENT);
    buffer->region_size = grown ? region : 0;
    return grown;
}

void *sw_buffer_begin(sw_buffer *buffer, const sw_gl *gl, sw_streaming streaming, size_t size,
                      size_t room) {
    if (size > buffer->region_size && !grow(buffer, gl, streaming, room))
        return NULL;
    if (!gl)
        return buffer->memory + -(uintptr_t)buffer->memory % CACHE_LINE;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer->name);
    if (streaming == SW_STREAM_ORPHAN)
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)buffer->region_size, NULL, GL_STREAM_DRAW);
    else
        buffer->offset =
            (buffer->offset + buffer->region_size) % (buffer->region_size * SW_REGIONS);
    if (streaming == SW_STREAM_PERSISTENT)
        return buffer->memory + buffer->offset;
    GLbitfield access = streaming == SW_STREAM_RING
                            ? GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT
                            : GL_MAP_INVALIDATE_BUFFER_BIT;
    void *memory = gl->MapBufferRange(GL_ARRAY_BUFFER, (GLintptr)buffer->offset, (GLsizeiptr)size,
                                      GL_MAP_WRITE_BIT | access);
    if (!memory)
        sw_buffer_free(buffer, gl);
    return memory;
}

bool sw_buffer_end(const sw_gl *gl, sw_streaming streaming) {
    return !gl || streaming == SW_STREAM_PERSISTENT || gl->UnmapBuffer(GL_ARRAY_BUFFER);
}

void sw_buffer_free(sw_buffer *buffer, const sw_gl *gl) {
    if (gl)
        gl->DeleteBuffers(1, &buffer->name);
    else
        free(buffer->memory);
    *buffer = (sw_buffer){.name = 0};
}
