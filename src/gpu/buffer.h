/* A buffer that is rewritten again and again without waiting for the GPU.
 *
 * Persistent and ring buffers are written where the GPU has finished reading, and gain a region
 * when it has finished with none. So they have one where the GPU keeps up, and more for a driver
 * that queues frames or a renderer that draws several views. An orphaning buffer asks the driver
 * for fresh storage each time. In a dry run the region is plain memory, and nothing here calls GL.
 *
 * Where buffers cannot be mapped, there is one region, and it is plain memory too. What is written
 * there is then sent, and the driver sees to it that no draw is disturbed. */
#ifndef SW_GPU_BUFFER_H
#define SW_GPU_BUFFER_H

#include "gpu/state.h"

enum { SW_REGIONS = 12, SW_FENCES = 32 };

/* What a renderer's buffers share: the way to write them, and how far the GPU has come. */
typedef struct sw_uploader {
    const sw_gl *gl; /* NULL in a dry run */
    sw_streaming streaming;
    uint64_t draws, finished; /* draws count from 1 */
    uint64_t asked_at;        /* the draw after which `finished` was last brought up to date */
    GLsync fences[SW_FENCES]; /* after each of the latest */
} sw_uploader;

bool sw_uploader_init(sw_uploader *uploader, const sw_gl *gl, sw_streaming streaming,
                      sw_error *error);
void sw_uploader_free(sw_uploader *uploader);

/* Call it after each draw call. */
void sw_uploader_fence(sw_uploader *uploader);

typedef struct sw_region {
    GLuint name;
    char *memory; /* a persistent mapping, or plain memory */
    size_t size;
    uint64_t last_draw; /* that may read it */
} sw_region;

typedef struct sw_buffer {
    sw_region regions[SW_REGIONS];
    int count, region; /* how many it has, and the one written last */
} sw_buffer;

static inline GLuint sw_buffer_name(const sw_buffer *buffer) {
    return buffer->regions[buffer->region].name;
}

/* Picks a region, and returns its first `size` bytes to fill, or NULL. It waits only if draws are
 * still reading all that it may have. A region that has to grow takes some spare room, up to
 * `most`. `keeps` tells whether it still holds what was last written to it. */
void *sw_buffer_map(sw_buffer *buffer, sw_uploader *uploader, size_t size, size_t most,
                    bool *keeps);

/* Whether the buffer is written by way of plain memory. */
static inline bool sw_uploader_sends(const sw_uploader *uploader) {
    return !sw_dialect_of(uploader->gl)->maps_buffers;
}

/* Whether what is written reaches the GPU only through sw_buffer_send. */
static inline bool sw_uploader_needs_ranges(const sw_uploader *uploader) {
    return uploader->gl && (sw_uploader_sends(uploader) || uploader->streaming == SW_STREAM_RING);
}

/* Sends or flushes a range of what has been written, before sw_buffer_unmap. Where the uploader
 * sends, `from` may give all the contents in place of the region. */
void sw_buffer_send(const sw_buffer *buffer, const sw_uploader *uploader, const void *from,
                    size_t begin, size_t end);

/* False if the driver lost what was written, as it may when the display mode changes. */
bool sw_buffer_unmap(const sw_buffer *buffer, const sw_uploader *uploader);

/* A place in the region written last, as GL takes it: in the guise of a pointer. Without
 * a GL buffer it is a true one. */
const void *sw_buffer_offset(const sw_buffer *buffer, size_t within);

void sw_buffer_free(sw_buffer *buffer, const sw_uploader *uploader);

#endif
