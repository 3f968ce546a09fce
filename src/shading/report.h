/* What a load of the shaders met with. It outlasts the load, whether or not that succeeds. */
#ifndef SW_SHADING_REPORT_H
#define SW_SHADING_REPORT_H

#include <spriteswarm.h>

typedef struct sw_seen_path {
    char *path;
    bool was_read; /* or else it was only looked for, or a built-in file served */
    bool was_included;
} sw_seen_path;

typedef struct sw_refusal {
    sw_shader_failure failure; /* the first, which is the one to mend */
    sw_error_code code;
    bool is_users; /* or else a built-in effect does not fit the user's files */
    bool is_final; /* its last good version cannot stand in either */
} sw_refusal;

typedef struct sw_load_report {
    sw_seen_path *paths;
    int path_count, path_capacity;
    sw_refusal refusals[SW_MAX_EFFECTS];
    int refusal_count;
} sw_load_report;

/* The entry for a path, which is added if it is new. NULL for lack of memory. */
sw_seen_path *sw_report_path(sw_load_report *report, const char *path, sw_error *error);

/* `effect` is NULL for the main shaders. A second refusal of an effect is final. Returns false for
 * a third, and for lack of memory. */
bool sw_report_refuse(sw_load_report *report, const char *effect, const sw_error *cause,
                      bool is_users);

/* NULL if that effect has not been refused. */
const sw_refusal *sw_report_refusal(const sw_load_report *report, const char *effect);

/* Leaves it empty. */
void sw_report_free(sw_load_report *report);

#endif
