/* All effects share one program, so the assembler puts a suffix on each one's own names. Uniforms
 * keep theirs, since users set them by name. */
#ifndef SW_SHADING_NAMES_H
#define SW_SHADING_NAMES_H

#include "shading/shader_set.h"

/* Marks as `renamed` each effect's functions, constants and globals, and any name of the main
 * shaders that an effect has taken for a uniform. Fails if two effects declare one uniform. */
bool sw_names_keep_apart(sw_shader_set *set, sw_error *error);

/* Fills in the set's `borrows`, from its tables. */
void sw_names_find_borrowed(sw_shader_set *set);

#endif
