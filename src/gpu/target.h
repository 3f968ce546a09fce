/* Framebuffers of the renderer's own, whose colours are textures. */
#ifndef SW_GPU_TARGET_H
#define SW_GPU_TARGET_H

#include "gpu/state.h"

enum { SW_MOST_COLORS = 3 };

typedef struct sw_target_shape {
    int width, height;
    GLenum format; /* GL_RGBA8 or GL_RGBA16F */
    int colors;
    int depths; /* 1 for depth and stencil, or 0 */
} sw_target_shape;

typedef struct sw_target {
    sw_target_shape shape;
    GLuint framebuffer, textures[SW_MOST_COLORS + 1];
    bool was_used; /* for a pool to keep track with */
} sw_target;

/* Binds it for drawing, and makes it first if it has another shape. That may use unit 0. */
bool sw_target_bind(sw_target *target, const sw_gl *gl, sw_target_shape shape, sw_error *error);
void sw_target_free(sw_target *target, const sw_gl *gl);

/* Where the host was drawing. Its scissor is for that alone, so leaving turns it off. */
typedef struct sw_destination {
    GLint framebuffer;
    GLboolean scissors;
} sw_destination;

sw_destination sw_destination_leave(const sw_gl *gl);
void sw_destination_return(const sw_gl *gl, sw_destination to);

#endif
