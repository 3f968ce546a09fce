/* Keeps a workbench in step with its shaders and sheet on disk. A reload that fails changes
 * nothing but the error on show. */
#ifndef APP_WINDOW_WORKBENCH_RELOAD_H
#define APP_WINDOW_WORKBENCH_RELOAD_H

#include "app/window/workbench/workbench.h"

/* After the stage has loaded its sheet: drops the old error, and words any advice. */
void reload_note_sheet(workbench *workbench);

/* Reloads whatever has been saved. Call it every frame. */
void reload_poll(workbench *workbench);

/* Applies each --set that waited for its shader, and forgets those that the uniforms now hold. */
void reload_apply_settings(workbench *workbench, bool all_shaders_are_good);

#endif
