/* The present state, as the options that would bring it back. A page's address, a download's
 * command and "copy as a command" are all this. */
#ifndef APP_WINDOW_WORKBENCH_DESCRIPTION_H
#define APP_WINDOW_WORKBENCH_DESCRIPTION_H

#include "app/cli/words.h"
#include "app/window/workbench/workbench.h"

/* Adds the words for a window of any size, but no sheets. */
void describe_for_page(const workbench *workbench, sw_text *words);

/* A whole line, quoted for a shell, for the caller to free; NULL if memory ran out. COMMAND_RENDER
 * also fixes the size, the clock and the pointer, and frames what the panel leaves in sight. */
char *describe_as_command(const workbench *workbench, command command);

/* Whether some uniform has a value that no file holds. */
bool has_unwritten_values(const workbench *workbench);

/* Tells the listener of the `render` line. */
void copy_as_command(workbench *workbench);

#endif
