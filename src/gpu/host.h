/* The host's GL state, which is all that state.c sets.
 * Every public call that binds or sets anything saves it first and restores it last:
 *
 *   const sw_host host = sw_host_save(renderer);
 *   ...
 *   sw_host_restore(&host);
 */
#ifndef SW_GPU_HOST_H
#define SW_GPU_HOST_H

#include "gpu/state.h"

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

sw_host sw_host_save(const sw_renderer *renderer);
sw_host sw_host_save_all(const sw_gl *gl); /* even with clobber_gl_state */
void sw_host_restore(const sw_host *host);

#endif
