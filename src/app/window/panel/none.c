/* Stands in for the rest of this folder in a build without Dear ImGui. */
#include "app/window/panel/panel.h"

panel *panel_open(GLFWwindow *window) {
    (void)window;
    return NULL;
}

void panel_close(panel *panel) {
    (void)panel;
}

void panel_draw(panel *panel, workbench *workbench) {
    (void)panel, (void)workbench;
}

bool panel_takes_pointer(const panel *panel, double x, double y) {
    (void)panel, (void)x, (void)y;
    return false;
}

void panel_give_keys(panel *panel, workbench *workbench) {
    (void)panel, (void)workbench;
}

bool panel_has_keys(const panel *panel) {
    (void)panel;
    return false;
}

bool panel_is_typing(const panel *panel) {
    (void)panel;
    return false;
}

bool panel_escape(panel *panel) {
    (void)panel;
    return false;
}
