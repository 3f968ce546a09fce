/* What the C++ files behind ui.h share. */
#ifndef APP_WINDOW_PANEL_UI_HOST_H
#define APP_WINDOW_PANEL_UI_HOST_H

#include "app/window/panel/ui.h"

#include <imgui.h>

namespace ui_host {

extern float scale; /* the window's units to a point */

/* ---- ui_glfw.cpp or ui_browser.cpp ---- */

struct screen {
    float pixels_per_unit; /* 0 while that cannot be told */
    float pixels_per_point;
    bool for_touch;
};
screen describe_screen();

/* After the window has set its own callbacks for the pointer, buttons, wheel, keys and text. */
void start_input(GLFWwindow *window);
void stop_input();
void feed_input(); /* before each ImGui::NewFrame */

/* ---- ui_pacing.cpp ---- */

/* Whether the coming frame has room for the event, which it must then be given. */
bool admit(const event &event);

/* As that frame begins. Returns whether it was given a click or typing. */
bool admit_afresh();

/* ---- ui_keys.cpp ---- */

/* Before ImGui::NewFrame, after it, and at the start of the controls' window. */
void begin_keys();
void follow_keys();
void take_focus_if_given_keys();

/* ---- ui_text.cpp ---- */

/* Whether it has characters that ImGui's font lacks. */
bool is_foreign(const char *text);

/* Breaks its lines at `wrap`, and returns its size. */
ImVec2 paint_foreign(ImDrawList *list, ImVec2 at, const char *text, ImU32 color, float wrap);
void forget_glyphs();

/* ---- ui_host.cpp ---- */

void push_title_font();

inline ImVec4 unpacked(uint32_t color) {
    return {(color >> 24) / 255.0F, (color >> 16 & 255) / 255.0F, (color >> 8 & 255) / 255.0F,
            (color & 255) / 255.0F};
}

} // namespace ui_host

#endif
