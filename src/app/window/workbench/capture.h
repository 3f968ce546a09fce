/* Screenshots, and GIFs of one loop. Neither holds the panel or the captions. */
#ifndef APP_WINDOW_WORKBENCH_CAPTURE_H
#define APP_WINDOW_WORKBENCH_CAPTURE_H

#include "app/window/workbench/workbench.h"

/* A free name in the working folder or, where it would join the sheets' frames, in the one above.
 */
bool capture_name(const workbench *workbench, const char *suffix, char path[CAPTURE_PATH],
                  sw_error *error);

void capture_screenshot(workbench *workbench);

/* Starts a recording, or gives up the one in hand. */
void capture_toggle_gif(workbench *workbench);

/* Adds the present picture to the recording, and returns the seconds to the next. */
double capture_next_frame(workbench *workbench);

#endif
