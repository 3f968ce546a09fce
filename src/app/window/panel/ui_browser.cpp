/* Dear ImGui on a page's canvas. Up to 1.86 it is told how things stand, and later what happened.
 */
#include "app/window/panel/ui_host.h"

extern "C" {
#include "app/platform/browser/browser.h"
}

#include <spriteswarm.h>

#include <imgui_internal.h>

#include <GLFW/glfw3.h>

#include <cstring>

namespace {

/* Those that edit a number, or move among the controls. */
const struct {
    int code;
    ImGuiKey key;
} keys[] = {{GLFW_KEY_ESCAPE, ImGuiKey_Escape},
            {GLFW_KEY_ENTER, ImGuiKey_Enter},
            {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
            {GLFW_KEY_DELETE, ImGuiKey_Delete},
            {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
            {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
            {GLFW_KEY_HOME, ImGuiKey_Home},
            {GLFW_KEY_END, ImGuiKey_End},
            {GLFW_KEY_UP, ImGuiKey_UpArrow},
            {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
            {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
            {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
            {GLFW_KEY_TAB, ImGuiKey_Tab},
            {GLFW_KEY_SPACE, ImGuiKey_Space}};

bool for_touch;
double last_frame;

#if IMGUI_VERSION_NUM < 18900
void set_up(ImGuiIO &io) {
    for (const auto &entry : keys)
        io.KeyMap[entry.key] = entry.code;
}

void give(ImGuiIO &io, const event &event, ImVec2 at) {
    io.KeyShift = event.modifiers & GLFW_MOD_SHIFT;
    io.KeyCtrl = event.modifiers & GLFW_MOD_CONTROL;
    if (event.kind == EVENT_POINTER || event.kind == EVENT_LEAVE)
        io.MousePos = at;
    else if (event.kind == EVENT_BUTTON)
        io.MouseDown[event.code] = event.action == GLFW_PRESS;
    else if (event.kind == EVENT_WHEEL)
        io.MouseWheel += at.y;
    else if (event.kind == EVENT_KEY && event.code != GLFW_KEY_UNKNOWN)
        io.KeysDown[event.code] = event.action != GLFW_RELEASE;
}
#else
void set_up(ImGuiIO &io) {
    io.ConfigInputTrickleEventQueue = false; /* its own pacing, for itself alone */
}

void give(ImGuiIO &io, const event &event, ImVec2 at) {
    io.AddKeyEvent(ImGuiMod_Shift, event.modifiers & GLFW_MOD_SHIFT);
    io.AddKeyEvent(ImGuiMod_Ctrl, event.modifiers & GLFW_MOD_CONTROL);
    if (event.kind == EVENT_POINTER || event.kind == EVENT_LEAVE)
        io.AddMousePosEvent(at.x, at.y);
    else if (event.kind == EVENT_BUTTON)
        io.AddMouseButtonEvent(event.code, event.action == GLFW_PRESS);
    else if (event.kind == EVENT_WHEEL)
        io.AddMouseWheelEvent(0, at.y);
    for (const auto &entry : keys)
        if (event.kind == EVENT_KEY && event.code == entry.code)
            io.AddKeyEvent(entry.key, event.action != GLFW_RELEASE);
}
#endif

/* A finger has no wheel, so it scrolls by dragging a list, or whatever is not a control. */
void scroll_by_dragging() {
    ImGuiWindow *window = GImGui->ActiveIdWindow, *under = GImGui->HoveredWindow;
    if (under && !std::strncmp(under->Name, "##Combo", 7) && ImGui::IsMouseDragging(0) &&
        under->InnerRect.Contains(ImGui::GetIO().MouseClickedPos[0]))
        ImGui::SetActiveID(under->MoveId, window = under); /* and so chooses nothing */
    if (window && GImGui->ActiveId == window->MoveId && !ImGui::IsMouseClicked(0))
        ImGui::SetScrollY(window, window->Scroll.y - ImGui::GetIO().MouseDelta.y);
}

} // namespace

ui_host::screen ui_host::describe_screen() {
    return {1, static_cast<float>(browser_pixels_per_point()), for_touch};
}

void ui_host::start_input(GLFWwindow *window) {
    (void)window;
    for_touch = browser_is_for_touch();
    last_frame = sw_now();
    set_up(ImGui::GetIO());
}

void ui_host::stop_input() {
}

bool ui_take_event(const event *event) {
    if (!ui_host::admit(*event))
        return false;
    ImVec2 at(static_cast<float>(event->x), static_cast<float>(event->y));
    give(ImGui::GetIO(), *event, event->kind == EVENT_LEAVE ? ImVec2(-FLT_MAX, -FLT_MAX) : at);
    if (event->kind == EVENT_CHARACTER)
        ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(event->code));
    return true;
}

void ui_host::feed_input() {
    const float shortest_frame = 1e-4F; /* ImGui needs time to pass, and a page's clock is coarse */
    ImGuiIO &io = ImGui::GetIO();
    int width = 0, height = 0;
    browser_canvas_size(&width, &height);
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    double now = sw_now();
    io.DeltaTime = ImMax(static_cast<float>(now - last_frame), shortest_frame);
    last_frame = now;
    scroll_by_dragging();
    admit_afresh();
}
