/* Gives a file with mainImage the names that Shadertoy does. library/shadertoy.glsl has their
 * values. The names exist only inside that file, and not where it gives them a meaning itself. */
#ifndef SW_SHADING_SHADERTOY_H
#define SW_SHADING_SHADERTOY_H

#include "shading/source.h"

/* Ended by NULL. In that file, each has "sw_" in front. */
extern const char *const sw_shadertoy_inputs[];

/* Pasted code often declares the inputs as uniforms. Marks those declarations as `supplied`. */
void sw_shadertoy_mark_inputs(sw_shader_file *file);

/* Whether the effect with this file has its own meaning for the name. */
bool sw_shadertoy_overrides(const sw_shader_files *sources, int file, const char *name);

/* Whether this token begins `texture(iChannel0`, or another read of that sampler. */
bool sw_shadertoy_reads_channel(sw_token token);

/* If this token begins `mainImage(out` on one line, where that `out` is; or NULL. It becomes
 * `inout`, since much code adds to its colour, or sets a part of it, and relies on WebGL's zeros.
 */
const char *sw_shadertoy_output(sw_token token);

#endif
