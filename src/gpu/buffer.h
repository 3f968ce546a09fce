/* A vertex buffer that is rewritten again and again without waiting for the GPU.
 *
 * Persistent and ring buffers hold three regions and write them in turn, while the GPU may still be
 * reading the other two; the caller's fences keep it from falling further behind than that. An
 * orphaning buffer asks the driver for fresh storage each time. */
#ifndef SW_GPU_BUFFER_H
#define SW_GPU_BUFFER_H

#include "gpu/state.h"

enum { SW_REGIONS = 3 };

typedef struct sw_buffer {
    GLuint name;
    char *memory; /* a persistent mapping, or a dry run's plain memory */
    size_t region_size;
    size_t offset; /* of the region written last */
} sw_buffer;

/* Binds the buffer and returns `size` bytes to fill, or NULL. If it has to grow, it grows to
 * `room`. `gl` is NULL in a dry run. */
void *sw_buffer_begin(sw_buffer *buffer, const sw_gl *gl, sw_streaming streaming, size_t size,
                      size_t room);

/* False if the driver lost what was written, as it may when the display mode changes. */
bool sw_buffer_end(const sw_gl *gl, sw_streaming streaming);

void sw_buffer_free(sw_buffer *buffer, const sw_gl *gl);

#endif
