/* Who has the keyboard. The arrows pan the scene, so Dear ImGui may move by them only once the
 * panel has been given the keys. */
#include "app/window/panel/ui_host.h"

#include <imgui_internal.h>

namespace {

bool has_keys, wants_focus;

bool has_open_list() {
    return GImGui->OpenPopupStack.Size > 0;
}

} // namespace

void ui_give_keys(bool gives) {
    wants_focus = gives && (wants_focus || !has_keys);
    has_keys = gives;
}

bool ui_has_keys() {
    return has_keys;
}

/* WantTextInput begins a frame after the click, and ends a frame after Enter. */
bool ui_is_typing() {
    return GImGui->ActiveId &&
           (GImGui->TempInputId == GImGui->ActiveId || ImGui::GetIO().WantTextInput);
}

bool ui_escape() {
    bool is_imguis = ui_is_typing() || (has_keys && (has_open_list() || ImGui::IsAnyItemActive()));
    if (is_imguis)
        return true;
    bool had_any = has_keys || has_open_list();
    if (has_open_list())
        ImGui::ClosePopupToLevel(0, true);
    ui_give_keys(false);
    return had_any;
}

void ui_host::begin_keys() {
    ImGuiIO &io = ImGui::GetIO();
    io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
    if (has_keys && !wants_focus)
        io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
}

void ui_host::follow_keys() {
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        ui_give_keys(false);
#if IMGUI_VERSION_NUM < 18940 /* Enter only typed there, and pressed no button */
    ImGuiContext &context = *GImGui;
    if (context.NavActivateInputId && !context.ActiveId)
        context.NavActivateId = context.NavActivateDownId = context.NavActivateInputId;
#endif
#if IMGUI_VERSION_NUM < 19140
    if (wants_focus || !has_keys)
        GImGui->NavDisableHighlight = !has_keys;
#else
    if (wants_focus || !has_keys)
        ImGui::SetNavCursorVisible(has_keys);
#endif
}

void ui_host::take_focus_if_given_keys() {
    if (!wants_focus)
        return;
    ImGui::SetWindowFocus();
    ImGui::NavInitWindow(ImGui::GetCurrentWindow(), true);
    wants_focus = false;
}
