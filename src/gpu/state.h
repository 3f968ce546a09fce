/* The GL state that the host may have left in any condition. docs/library.md lists all of it. */
#ifndef SW_GPU_STATE_H
#define SW_GPU_STATE_H

#include "gpu/dialect.h"

/* The texture units that the library takes for its own, and leaves empty. */
enum { SW_OWN_UNITS = 3 };

bool sw_gl_is_software(const sw_gl *gl);

/* Whether the framebuffer being drawn to can tell every sort key from the next. */
bool sw_gl_has_fine_depth(const sw_gl *gl);

void sw_gl_prepare_to_upload(const sw_gl *gl);

/* What that changes. Any draw may upload, and a host does not expect a draw to change these. */
typedef struct sw_unpack_state {
    GLint settings[SW_UNPACK_SETTINGS], buffer;
} sw_unpack_state;

sw_unpack_state sw_gl_save_unpack_state(const sw_gl *gl);
void sw_gl_restore_unpack_state(const sw_gl *gl, const sw_unpack_state *state);

/* With a `depth_test` of GL_NONE it blends. A view of no width leaves the depth buffer alone. */
void sw_gl_prepare_to_draw(const sw_gl *gl, const sw_view *view, GLenum depth_test);

/* Puts the blending, the depth test and all bindings to GL's initial values. */
void sw_gl_tidy(const sw_gl *gl);

#endif
