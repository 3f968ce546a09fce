/* The widgets. */
#include "app/window/panel/ui_host.h"

#include <imgui_internal.h>

#include <cmath>
#include <cstring>

using ui_host::scale;
using ui_host::unpacked;

namespace {

/* ImGui's own labels would hide all that follows "##". */
void paint_text(ImDrawList *list, ImVec2 at, float width, const char *text, uint32_t color) {
    ImVec4 clip(at.x, at.y, at.x + width, at.y + ImGui::GetFrameHeight());
    if (!ui_host::is_foreign(text))
        return list->AddText(nullptr, 0, at, ImGui::GetColorU32(unpacked(color)), text, nullptr, 0,
                             &clip);
    list->PushClipRect({clip.x, clip.y - scale}, {clip.z, clip.w}, true);
    ui_host::paint_foreign(list, at, text, ImGui::GetColorU32(unpacked(color)), FLT_MAX);
    list->PopClipRect();
}

void paint_box(ui_box box, uint32_t color, bool filled) {
    ImVec2 origin = ImGui::GetItemRectMin();
    ImVec2 low(origin.x + box.x * scale, origin.y + box.y * scale);
    ImVec2 high(low.x + box.width * scale, low.y + box.height * scale);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(origin, ImGui::GetItemRectMax(), true);
    if (filled)
        list->AddRectFilled(low, high, ImGui::GetColorU32(unpacked(color)));
    else
        list->AddRect(low, high, ImGui::GetColorU32(unpacked(color)), 0, 0, 2 * scale);
    list->PopClipRect();
}

} // namespace

void ui_begin_window(const char *id, ui_box place, ui_window_kind kind) {
    ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;
    if (kind != UI_CONTROLS || !(ui_has_keys() || ui_is_typing()))
        flags |= ImGuiWindowFlags_NoNav;
    if (kind != UI_CONTROLS)
        flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar |
                 ImGuiWindowFlags_NoFocusOnAppearing;
    bool from_bottom = kind == UI_TEXT_AT_BOTTOM;
    ImVec2 most(std::fmax(place.width, 1.0F) * scale, std::fmax(place.height, 1.0F) * scale);
    ImGui::SetNextWindowPos({place.x * scale, place.y * scale + (from_bottom ? most.y : 0)}, 0,
                            {0, from_bottom ? 1.0F : 0.0F});
    ImGui::SetNextWindowSizeConstraints({from_bottom ? 0 : most.x, 0}, most);
    ImGui::Begin(id, nullptr, flags);
    ImGui::PushItemWidth(-FLT_MIN);
    if (kind == UI_CONTROLS)
        ui_host::take_focus_if_given_keys();
}

float ui_end_window() {
    float height = ImGui::GetWindowHeight() / scale;
    ImGui::PopItemWidth();
    ImGui::End();
    return height;
}

float ui_mark() {
    return ImGui::GetCursorPosY();
}

void ui_reveal_from(float mark) {
    float least = ImGui::GetCursorPosY() - ImGui::GetWindowHeight();
    ImGui::SetScrollY(ImClamp(least + 2 * ImGui::GetFrameHeightWithSpacing(), 0.0F, mark));
}

void ui_title(const char *text, uint32_t color) {
    ui_host::push_title_font();
    ui_text(text, color);
    ImGui::PopFont();
}

void ui_rule() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

bool ui_fold(const char *text, uint32_t color, bool starts_open) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    at.x += ImGui::GetTreeNodeToLabelSpacing();
    ImGui::PushID(static_cast<int>(ImHashData(text, std::strlen(text), starts_open)));
    bool open = ImGui::TreeNodeEx("##fold", ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                                ImGuiTreeNodeFlags_SpanAvailWidth |
                                                (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0));
    ImGui::PopID();
    paint_text(ImGui::GetWindowDrawList(), at, FLT_MAX, text, color);
    return open;
}

void ui_push_id(int number) {
    ImGui::PushID(number);
}

void ui_pop_id() {
    ImGui::PopID();
}

void ui_same_line() {
    ImGui::SameLine();
}

void ui_tab_to(float x) {
    ImGui::SameLine(x * scale);
}

void ui_leave_room(float width) {
    ImGui::SetNextItemWidth(-(width * scale + ImGui::GetStyle().ItemSpacing.x));
}

void ui_gap() {
    ImGui::Spacing();
}

void ui_name(const char *text, uint32_t color, float width) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    at.y += ImGui::GetStyle().FramePadding.y;
    ImGui::Dummy({width * scale, ImGui::GetFrameHeight()});
    paint_text(ImGui::GetWindowDrawList(), at, width * scale, text, color);
    ImGui::SameLine();
}

void ui_text(const char *text, uint32_t color) {
    if (ui_host::is_foreign(text)) {
        const ImGuiWindow *window = ImGui::GetCurrentWindow();
        ImVec2 at = window->DC.CursorPos;
        float wrap = ImGui::CalcWrapWidthForPos(at, window->DC.TextWrapPos);
        at.y += window->DC.CurrLineTextBaseOffset;
        return ImGui::Dummy(ui_host::paint_foreign(window->DrawList, at, text,
                                                   ImGui::GetColorU32(unpacked(color)),
                                                   wrap > 0 ? wrap : FLT_MAX));
    }
    ImGui::PushStyleColor(ImGuiCol_Text, unpacked(color));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void ui_wrapped_text(const char *text, uint32_t color, float width) {
    ImGui::PushTextWrapPos(width * scale);
    ui_text(text, color);
    ImGui::PopTextWrapPos();
}

void ui_tooltip(const char *text) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;
    ImGui::BeginTooltip();
    ui_wrapped_text(text, UI_PLAIN, 320);
    ImGui::EndTooltip();
}

bool ui_button(const char *label, float width) {
    return ImGui::Button(label, {width * scale, 0});
}

bool ui_toggle(const char *label, bool on, float width) {
    const uint32_t lit = 0xffdc8fff, dark = 0x151823ff;
    if (on) {
        ImGui::PushStyleColor(ImGuiCol_Button, unpacked(UI_ACCENT));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, unpacked(lit));
        ImGui::PushStyleColor(ImGuiCol_ButtonActive, unpacked(lit));
        ImGui::PushStyleColor(ImGuiCol_Text, unpacked(dark));
    }
    bool pressed = ui_button(label, width);
    ImGui::PopStyleColor(on ? 4 : 0);
    return pressed;
}

bool ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

bool ui_color(const char *id, float *values, int count) {
    const ImGuiColorEditFlags flags = ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_DisplayHex;
    return count == 4 ? ImGui::ColorEdit4(id, values, flags) : ImGui::ColorEdit3(id, values, flags);
}

bool ui_slider(const char *id, double *values, int count, double low, double high,
               const char *format, bool logarithmic) {
    low = std::fmax(low, -FLT_MAX);
    high = std::fmin(high, FLT_MAX);
    ImGuiSliderFlags flags = logarithmic ? ImGuiSliderFlags_Logarithmic : 0;
    if (count == 1) /* the N forms spoil later widths when N is 1 */
        return ImGui::SliderScalar(id, ImGuiDataType_Double, values, &low, &high, format, flags);
    return ImGui::SliderScalarN(id, ImGuiDataType_Double, values, count, &low, &high, format,
                                flags);
}

bool ui_number(const char *id, double *values, int count, double step, const char *format) {
    float speed = static_cast<float>(step) / scale;
    if (count == 1)
        return ImGui::DragScalar(id, ImGuiDataType_Double, values, speed, nullptr, nullptr, format);
    return ImGui::DragScalarN(id, ImGuiDataType_Double, values, count, speed, nullptr, nullptr,
                              format);
}

bool ui_in_use() {
    return ImGui::IsItemActive();
}

bool ui_let_go() {
    return ImGui::IsItemDeactivatedAfterEdit();
}

bool ui_choice(const char *id, int *index, int count, ui_namer *name, const void *context) {
    ImVec2 at = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    float room = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x;
    ImDrawList *closed = ImGui::GetWindowDrawList();
    bool open = ImGui::BeginCombo(id, nullptr, ImGuiComboFlags_HeightLarge), chosen = false;
    paint_text(closed, {at.x + padding.x, at.y + padding.y}, room, name(context, *index), UI_PLAIN);
    if (!open)
        return false;
    auto show = [&](int first, int end) {
        for (int i = first; i < end; i++) {
            ImGui::PushID(i);
            at = ImGui::GetCursorScreenPos();
            if (ImGui::Selectable("##item", i == *index)) {
                chosen = i != *index;
                *index = i;
            }
            if (i == *index)
                ImGui::SetItemDefaultFocus();
            paint_text(ImGui::GetWindowDrawList(), at, FLT_MAX, name(context, i), UI_PLAIN);
            ImGui::PopID();
        }
    };
    if (ImGui::IsWindowAppearing()) { /* all, so that it opens on the one that is chosen */
        show(0, count);
    } else {
        ImGuiListClipper clipper;
        clipper.Begin(count, ImGui::GetTextLineHeightWithSpacing());
        while (clipper.Step())
            show(clipper.DisplayStart, clipper.DisplayEnd);
    }
    ImGui::EndCombo();
    return chosen;
}

ui_pointer ui_canvas(const char *id, float width, float height, unsigned texture) {
    ImGui::InvisibleButton(
        id, {std::fmax(width > 0 ? width : ui_room(), 1.0F) * scale, height * scale});
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
    ImGui::SetItemUsingMouseWheel();
#endif
    ImVec2 low = ImGui::GetItemRectMin();
    if (texture) // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's way to name a GL texture
        ImGui::GetWindowDrawList()->AddImage((ImTextureID) static_cast<uintptr_t>(texture), low,
                                             ImGui::GetItemRectMax());
    const ImGuiIO &io = ImGui::GetIO();
    bool over = ImGui::IsItemHovered(), held = ImGui::IsItemActive() && !ImGui::IsItemActivated();
    return {over,
            (io.MousePos.x - low.x) / scale,
            (io.MousePos.y - low.y) / scale,
            held ? io.MouseDelta.x / scale : 0,
            held ? io.MouseDelta.y / scale : 0,
            over ? io.MouseWheel : 0};
}

float ui_room() {
    return ImGui::GetContentRegionAvail().x / scale;
}

void ui_picture(unsigned texture, float width, float height) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's way to name a GL texture
    ImGui::Image((ImTextureID) static_cast<uintptr_t>(texture), {width * scale, height * scale},
                 {0, 1}, {1, 0});
}

void ui_fill(ui_box box, uint32_t color) {
    paint_box(box, color, true);
}

void ui_outline(ui_box box, uint32_t color) {
    paint_box(box, color, false);
}
