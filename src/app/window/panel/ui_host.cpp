/* Runs Dear ImGui in our window: its style, the screen's density and its frame. */
#include "app/window/panel/ui_host.h"

#include "app/support/system.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cmath>

float ui_host::scale;

using ui_host::scale;
using ui_host::unpacked;

namespace {

constexpr float FONT_POINTS = 13, MOST_DENSITY = 8;

/* ImGui has one context, so its companions are single too. */
float density; /* framebuffer pixels to a point */

void set_style(bool for_touch) {
    static const struct {
        uint32_t color;
        ImGuiCol parts[5]; /* the unused ones are 0, ImGuiCol_Text */
    } theme[] = {
        {0x151823f8, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}},
        {0x1d2130ff, {ImGuiCol_PopupBg}},
        {0x2a3045ff, {ImGuiCol_FrameBg}},
        {0x3a4466ff, {ImGuiCol_Header, ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_Border}},
        {0x4c5a88ff, {ImGuiCol_HeaderHovered, ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive}},
        {0x5468a6ff, {ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_SliderGrab}},
        {0xb8842eff, {ImGuiCol_SliderGrabActive}},
        {UI_ACCENT, {ImGuiCol_CheckMark, ImGuiCol_NavHighlight}},
        {UI_PLAIN, {ImGuiCol_Text}}};
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    for (const auto &entry : theme)
        for (ImGuiCol part : entry.parts)
            style.Colors[part] = unpacked(entry.color);
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.ItemSpacing = {UI_SPACING, 4};
    style.ScrollbarSize = 10;
    if (for_touch) {
        style.FramePadding.y = style.ItemSpacing.y = 8;
        style.GrabMinSize = 20;
    }
    style.ScaleAllSizes(scale);
}

void size_fonts() {
    float pixels = std::round(FONT_POINTS * density);
#if IMGUI_VERSION_NUM >= 19200 /* which draws each letter at whatever size is needed */
    ImGui::GetStyle().FontSizeBase = pixels * scale / density;
#else
    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig font;
    font.SizePixels = pixels;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    io.Fonts->Clear();
    io.Fonts->AddFontDefault(&font);
    font.SizePixels *= 2;
    io.Fonts->AddFontDefault(&font); /* for titles */
    io.FontGlobalScale = scale / density;
    /* The texture alone: given new buffers, the back end of 1.86 would keep the old ones' sizes. */
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/* macOS and Wayland have more pixels than units; Windows and X11 ask for more units to a point. */
void follow_density() {
    ui_host::screen screen = ui_host::describe_screen();
    float ratio = density > 0 ? density / scale : 1, wanted = screen.pixels_per_point;
    if (screen.pixels_per_unit > 0)
        ratio = ImClamp(screen.pixels_per_unit, 1.0F, MOST_DENSITY);
    /* In quarters, which is how desktops offer it. */
    wanted = ImClamp(std::round(std::fmax(wanted, ratio) * 4) / 4, 1.0F, MOST_DENSITY);
    if (wanted == density && std::fabs(wanted / ratio - scale) < 0.01F)
        return;
    density = wanted;
    scale = wanted / ratio;
    set_style(screen.for_touch);
    size_fonts();
}

} // namespace

void ui_host::push_title_font() {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(nullptr, 2 * ImGui::GetStyle().FontSizeBase);
#else
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
#endif
}

bool ui_start(GLFWwindow *window) {
    density = 0;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    ui_give_keys(false);
#if IMGUI_VERSION_NUM >= 19200
    ImFontConfig font;
    font.SizePixels = FONT_POINTS;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontDefault(&font);
#endif
    ui_host::start_input(window);
    if (ImGui_ImplOpenGL3_Init(IN_BROWSER ? "#version 300 es" : "#version 330 core"))
        return true;
    ui_host::stop_input();
    ImGui::DestroyContext();
    return false;
}

void ui_stop() {
    ui_host::forget_glyphs();
    ImGui_ImplOpenGL3_Shutdown();
    ui_host::stop_input();
    ImGui::DestroyContext();
}

/* WantCaptureMouse is a frame old, and with millions of sprites a frame is long. */
bool ui_covers(double window_x, double window_y) {
    ImVec2 point(static_cast<float>(window_x), static_cast<float>(window_y));
    for (const ImGuiWindow *window : GImGui->Windows)
        if (window->Active && !(window->Flags & ImGuiWindowFlags_NoMouseInputs) &&
            window->Rect().Contains(point))
            return true;
    return false;
}

ui_box ui_begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    follow_density();
    ui_host::feed_input();
    /* The back end's two sizes may not match either, and 1.92 enlarges letters by their ratio. */
    ImVec2 &ratio = ImGui::GetIO().DisplayFramebufferScale;
    ratio = ImClamp(ratio, {1, 1}, {MOST_DENSITY, MOST_DENSITY});
    ui_host::begin_keys();
    ImGui::NewFrame();
    ui_host::follow_keys();
    ImVec2 size = ImGui::GetIO().DisplaySize;
    return {0, 0, size.x / scale, size.y / scale};
}

int ui_end_frame() {
    ImGui::Render();
    ImDrawData *data = ImGui::GetDrawData();
    int calls = 0;
    for (int i = 0; i < data->CmdListsCount; i++)
        calls += data->CmdLists[i]->CmdBuffer.Size;
    if (calls)
        ImGui_ImplOpenGL3_RenderDrawData(data);
    return calls;
}

float ui_pixels_per_point() {
    return density;
}
