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

/* ---- The host's state, which is all that the above set ---- */

typedef struct sw_host {
    const sw_gl *gl; /* NULL in a dry run */
    bool is_saved;   /* or else restoring only tidies up */

    bool program_is_usable;
    GLint program, vertex_array, array_buffer, active_unit, array_texture;
    GLint textures[SW_OWN_UNITS], samplers[SW_OWN_UNITS];
    sw_unpack_state unpack;

    GLint blend_factors[4], blend_equations[2];

    GLboolean switches[SW_SWITCHES], depth_mask;
    GLint viewport[4], depth_function;
    sw_dialect_state rest;
} sw_host;

sw_host sw_host_save(const sw_gl *gl);
void sw_host_restore(const sw_host *host);

/* ---- Texture units: the library's samplers, then the user's. Units past the library's own are
 * borrowed from the host, and given back as they were. ---- */

enum { SW_OWN_SAMPLERS = 10, SW_MAX_SAMPLERS = 32 };

/* The user's. Each element of an array is one. */
typedef struct sw_samplers {
    int count;
    GLint locations[SW_MAX_SAMPLERS];
    int images[SW_MAX_SAMPLERS]; /* indices in the set's table of samplers, or -1 */
} sw_samplers;

typedef struct sw_units {
    bool keeps_hosts; /* which takes queries, and those stall a browser or a threaded driver */
    int count;        /* in use */
    GLint host_textures[SW_OWN_SAMPLERS + SW_MAX_SAMPLERS];
    GLint host_samplers[SW_OWN_SAMPLERS + SW_MAX_SAMPLERS];
} sw_units;

/* How many of the user's one program may have on this driver. */
int sw_samplers_limit(const sw_gl *gl);

/* Leaves the state as sw_gl_prepare_to_upload does, with no texture bound. */
GLuint sw_white_texture_create(const sw_gl *gl);

/* The program must be in use. The first starts `units`. The second takes the next unit, unless the
 * program lacks that sampler. */
void sw_units_bind_atlas(sw_units *units, const sw_gl *gl, GLint location, GLuint texture);
void sw_units_bind(sw_units *units, const sw_gl *gl, GLint location, GLuint texture);
void sw_units_give_back(const sw_units *units, const sw_gl *gl);

#endif
