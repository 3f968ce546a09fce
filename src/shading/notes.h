/* Warnings. A note that is misplaced or misspelt does nothing, and may be meant as a comment, so it
 * is no error. */
#ifndef SW_SHADING_NOTES_H
#define SW_SHADING_NOTES_H

#include "shading/source.h"

enum { SW_MAX_SHADER_WARNINGS = 16 };

typedef struct sw_shader_warnings {
    char *items[SW_MAX_SHADER_WARNINGS];
    int count;
} sw_shader_warnings;

/* Fails only for lack of memory. Free the warnings either way. */
bool sw_shader_warnings_collect(sw_shader_warnings *warnings, const sw_shader_files *sources,
                                sw_error *error);
void sw_shader_warnings_free(sw_shader_warnings *warnings);

#endif
