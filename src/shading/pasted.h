/* Files that were pasted from Shadertoy or glslViewer. Their inputs' names are replaced as the file
 * is copied, unless it gives them a meaning itself. library/shadertoy.glsl has the values for an
 * effect, and library/pass.glsl for a pass. */
#ifndef SW_SHADING_PASTED_H
#define SW_SHADING_PASTED_H

#include "base/text.h"
#include "shading/source.h"

/* Such a file often declares its inputs and its output. Marks those declarations as `supplied`. */
void sw_pasted_mark_inputs(sw_shader_file *file);

/* Whether the effect or pass with this file has its own meaning for the name. */
bool sw_pasted_overrides(const sw_shader_files *sources, int file, sw_token name);

/* Whether that word of the file stands for something else, which it then appends. `text` may be
 * NULL. `suffix` is that of the values' names. */
bool sw_pasted_replace(sw_text *text, const sw_shader_files *sources, int file, sw_token word,
                       const char *suffix);

/* Whether this token begins `texture(iChannel0`, or another read of the first channel. */
bool sw_pasted_reads_channel(const sw_shader_files *sources, int file, sw_token token);

/* If this token begins `mainImage(out` on one line, where that `out` is; or NULL. It becomes
 * `inout`, since much code adds to its colour, or sets a part of it, and relies on WebGL's zeros.
 */
const char *sw_pasted_output(sw_token token);

/* Fails if the file is Unity's, Godot's or LÖVE's, which are not GLSL as it stands. */
bool sw_check_dialect(const sw_shader_file *file, sw_error *error);

#endif
