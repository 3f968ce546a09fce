/* Finds the slips of the keyboard that a compiler trips over only some way further on, or words in
 * a way that does not help. */
#ifndef SW_SHADING_SLIPS_H
#define SW_SHADING_SLIPS_H

#include "shading/file.h"

/* For a file that is known to be wrong, at `line` or, if that is 0, anywhere. Fills the error, and
 * returns true, if a slip on that line or before it would account for that. */
bool sw_explain_slip(const sw_shader_file *file, int line, sw_error *error);

/* GLSL's word for one of HLSL's, or NULL. */
const char *sw_glsl_word_for(sw_token word);

#endif
