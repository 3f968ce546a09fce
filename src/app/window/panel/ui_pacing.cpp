/* Paces the window's events. Dear ImGui looks at its input once a frame, and with millions of
 * sprites a frame is long enough for a click, a number and Enter. So an event that ImGui must see
 * by itself gets a frame of its own, and those behind it wait. The window's own callbacks wait too:
 * whether a key is theirs depends on what the click before it did. */
#include "app/window/panel/ui_host.h"

#include <GLFW/glfw3.h>

namespace {

/* What the coming frame has been given. */
enum { NOTHING, TEXT, A_STEP } given;

/* Clicks, the keys that move among controls, and those that edit text rather than add to it. */
bool is_step(const event &event) {
    if (event.kind == EVENT_BUTTON)
        return event.code == GLFW_MOUSE_BUTTON_LEFT;
    if (event.kind != EVENT_KEY || event.action == GLFW_REPEAT)
        return false;
    if (ui_is_typing())
        return event.code >= GLFW_KEY_ESCAPE ||
               event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER);
    return event.code == GLFW_KEY_TAB ||
           (ui_has_keys() && (event.code >= GLFW_KEY_ESCAPE || event.code == GLFW_KEY_SPACE));
}

} // namespace

bool ui_host::admit(const event &event) {
    bool step = is_step(event);
    if (given == A_STEP || (step && given == TEXT))
        return false;
    if (step || (event.kind == EVENT_CHARACTER && ui_is_typing()))
        given = step ? A_STEP : TEXT;
    return true;
}

bool ui_host::admit_afresh() {
    bool had_any = given != NOTHING;
    given = NOTHING;
    return had_any;
}
