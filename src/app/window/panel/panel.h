/* The controls, caption and messages over the scene. A build without Dear ImGui has none. */
#ifndef APP_WINDOW_PANEL_PANEL_H
#define APP_WINDOW_PANEL_PANEL_H

#include "app/platform/context.h"
#include "app/window/workbench/workbench.h"

typedef struct panel panel;

/* Set the window's own callbacks first: the panel's pass every event on to them. NULL if there is
 * no panel, which the other functions accept. */
panel *panel_open(GLFWwindow *window);
void panel_close(panel *panel);

/* Shows the controls, the caption and the keys, unless they are hidden, and any error or notice. */
void panel_draw(panel *panel, workbench *workbench);

/* Whether a click at that point of the window is meant for the panel. */
bool panel_takes_pointer(const panel *panel, double x, double y);

/* Opens it, and lets the arrows, Space and Enter work its controls, until Esc or a click. */
void panel_give_keys(panel *panel, workbench *workbench);
bool panel_has_keys(const panel *panel);

/* Then every key is the panel's. */
bool panel_is_typing(const panel *panel);

/* Leaves a field, closes a list or gives the keys back. False if there is none of that to do. */
bool panel_escape(panel *panel);

#endif
