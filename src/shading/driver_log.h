/* Turns a driver's compile or link log into one error that names the user's own file and line. */
#ifndef SW_SHADING_DRIVER_LOG_H
#define SW_SHADING_DRIVER_LOG_H

#include "shading/assemble.h"

typedef struct sw_log_entry {
    int line; /* in the assembled text; 0 if the driver gave none */
    const char *text;
    int length;
} sw_log_entry;

/* The first error in the log. */
sw_log_entry sw_log_first_error(const char *log);

/* `assembly` is NULL for a link log. */
void sw_log_explain(const char *log, const sw_shader_set *set, const sw_variant *variant,
                    const sw_assembly *assembly, sw_error *error);

#endif
