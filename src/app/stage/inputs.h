/* No output may replace a file that was read. */
#ifndef APP_STAGE_INPUTS_H
#define APP_STAGE_INPUTS_H

#include "app/stage/stage.h"

/* Fails if `path` cannot be written, if it is one of a loaded stage's sheet or shader files, by any
 * name or link, or if it would be read as a frame of one of its folders. */
bool stage_check_output(const stage *stage, const char *path, sw_error *error);

/* The same, for other sheets than those on show, or for none. */
bool stage_check_output_among(const stage *stage, const sw_atlas *sheets, const char *path,
                              sw_error *error);

#endif
