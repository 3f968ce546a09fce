/* Asks a linked program what it reads, and checks that the renderer can feed all of it. Drawing
 * with anything unfed is undefined in GL, and some drivers crash. */
#ifndef SW_GPU_INTERFACE_H
#define SW_GPU_INTERFACE_H

#include "gpu/program.h"

/* A sampler has no rows. NULL for samplers that nothing feeds, and for later versions' types. */
const sw_glsl_type *sw_interface_type(GLenum type);

/* Fills in the program's locations and samplers. An error names the declaration at fault. */
bool sw_interface_read(sw_program *program, const sw_gl *gl, const sw_shader_set *set,
                       sw_error *error);

/* For a program that the linker refused for its samplers, and that so cannot be asked. Names the
 * declaration that seems to pass the limit, or returns false if there is none. */
bool sw_interface_blame_samplers(const sw_program *program, const sw_gl *gl,
                                 const sw_shader_set *set, sw_error *error);

#endif
