#include "app/window/input.h"

#include "app/window/workbench/bunnymark.h"
#include "app/window/workbench/capture.h"
#include "app/window/workbench/description.h"
#include "app/window/workbench/help.h"
#include "app/window/workbench/stacks.h"

#include <GLFW/glfw3.h>

#include <math.h>

enum { PRESSES_ACROSS = 10 }; /* of an arrow key, to pan by the picture's shorter side */

static int enlargement_in(const workbench *workbench) {
    return camera_enlargement(workbench->stage.camera, workbench->width, workbench->height);
}

/* A point of the window in the camera's pixels from the middle, with y up. */
static sw_vec2 from_middle(const window *window, double x, double y) {
    const workbench *workbench = &window->workbench;
    const int scale = enlargement_in(workbench);
    return (sw_vec2){(float)((x / fmax(window->width, 1) - 0.5) * workbench->width / scale),
                     (float)((0.5 - y / fmax(window->height, 1)) * workbench->height / scale)};
}

/* The camera as it stands, ready to be moved. */
static camera take_camera(window *window) {
    const workbench *workbench = &window->workbench;
    return camera_resolved(workbench->stage.camera, &workbench->stage.scene, workbench->width,
                           workbench->height);
}

static void move_camera(window *window, sw_vec2 from, sw_vec2 to, int notches) {
    stage *stage = &window->workbench.stage;
    if (notches || from.x != to.x || from.y != to.y)
        stage->camera = camera_moved(take_camera(window), &stage->scene, from, to, notches);
}

static void on_fingers(window *window, const event *event) {
    stage *stage = &window->workbench.stage;
    sw_vec2 now[2] = {from_middle(window, event->x, event->y),
                      from_middle(window, event->other_x, event->other_y)};
    if (window->dragging && event->action == GLFW_REPEAT)
        stage->camera = camera_pinched(take_camera(window), &stage->scene, window->fingers, now);
    window->fingers[0] = now[0];
    window->fingers[1] = now[1];
}

static void on_pointer(window *window, double x, double y) {
    if (window->dragging)
        move_camera(window, from_middle(window, window->pointer_x, window->pointer_y),
                    from_middle(window, x, y), 0);
    window->pointer_x = x;
    window->pointer_y = y;
    window->workbench.pointer = from_middle(window, x, y);
}

static void on_button(window *window, int button, int action) {
    workbench *workbench = &window->workbench;
    bool down = action == GLFW_PRESS &&
                !panel_takes_pointer(window->panel, window->pointer_x, window->pointer_y);
    if (button != GLFW_MOUSE_BUTTON_RIGHT) {
        window->dragging = down;
        workbench->pressing = down && button == GLFW_MOUSE_BUTTON_LEFT;
        return;
    }
    workbench->pouring = down;
    if (down)
        workbench->poured += 1; /* even if it is let go before the next frame */
}

static void on_wheel(window *window, double up) {
    if (panel_takes_pointer(window->panel, window->pointer_x, window->pointer_y))
        return;
    window->wheel += up; /* a touchpad sends fractions */
    int notches = (int)window->wheel;
    window->wheel -= notches;
    sw_vec2 pointer = from_middle(window, window->pointer_x, window->pointer_y);
    if (notches)
        move_camera(window, pointer, pointer, notches);
}

/* Shift with Up or Down zooms too, for keyboards that have no Page keys. */
static void steer(window *window, int key, bool shifted) {
    const workbench *workbench = &window->workbench;
    int across = (key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT);
    int up = (key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN);
    int notches = shifted ? up : (key == GLFW_KEY_PAGE_UP) - (key == GLFW_KEY_PAGE_DOWN);
    float step = notches ? 0
                         : ceilf(fminf((float)workbench->width, (float)workbench->height) /
                                 (float)(PRESSES_ACROSS * enlargement_in(workbench)));
    sw_vec2 middle = camera_middle(workbench->stage.camera, &workbench->stage.scene);
    move_camera(window, (sw_vec2){middle.x + (float)across * step, middle.y + (float)up * step},
                middle, notches);
}

/* Each press undoes one thing: a field, a list, the panel's hold on the keys, a recording, the
 * keys' list. */
static void on_escape(window *window) {
    if (panel_escape(window->panel))
        return;
    if (window->workbench.recording.gif) {
        capture_toggle_gif(&window->workbench);
        return;
    }
    window->wants_to_quit = !window->workbench.shows_keys;
    window->workbench.shows_keys = false;
}

static void on_key(window *window, int key, int action, int modifiers) {
    workbench *workbench = &window->workbench;
    window->key_repeats = action == GLFW_REPEAT;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
        on_escape(window);
    if (action == GLFW_RELEASE || panel_is_typing(window->panel))
        return;
    bool steers = !panel_has_keys(window->panel);
    if (steers)
        steer(window, key, modifiers & GLFW_MOD_SHIFT);
    if (action != GLFW_PRESS)
        return;
    if (key == GLFW_KEY_HOME && steers)
        workbench_show_all(workbench);
    else if (key == GLFW_KEY_TAB && !(modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)))
        panel_give_keys(window->panel, workbench);
    else if (key == GLFW_KEY_F1 && window->panel)
        workbench_toggle_panel(workbench);
    else if (key == GLFW_KEY_F2 && window->panel)
        workbench->shows_caption = !workbench->shows_caption;
    else if (key == GLFW_KEY_F1 || key == GLFW_KEY_F2)
        workbench_notify(workbench, "this build has no panel: it needs Dear ImGui and C++");
    else if (key == GLFW_KEY_F12)
        capture_screenshot(workbench);
}

static void toggle_keys(window *window) {
    if (window->panel)
        window->workbench.shows_keys = !window->workbench.shows_keys;
    else
        help_print_keys();
}

/* These go by what the key types, so that they are the same on every keyboard layout. */
static void on_character(window *window, int character) {
    workbench *workbench = &window->workbench;
    if (panel_is_typing(window->panel) || (window->key_repeats && character != '.'))
        return;
    if (character == 'h' || character == 'H' || character == '?')
        toggle_keys(window);
    else if (character == 'n' || character == 'N')
        stacks_toggle_night(workbench);
    else if (character == 'r' || character == 'R')
        bunnymark_toggle_ramp(workbench);
    else if (character == 'g' || character == 'G')
        capture_toggle_gif(workbench);
    else if (character == 'c' || character == 'C')
        copy_as_command(workbench);
    else if (character == ' ' && !panel_has_keys(window->panel))
        workbench->paused = !workbench->paused;
    else if (character == '.')
        workbench_step(workbench);
    else if (character == '+' || character == '=')
        bunnymark_set_count(workbench, workbench->asked.count * 2);
    else if (character == '-')
        bunnymark_set_count(workbench, workbench->asked.count / 2);
    else if (character >= '1' && character < '1' + SCENE_KINDS)
        workbench_set_scene(workbench, scene_kinds[character - '1']);
}

void input_handle(window *window, const event *event) {
    if (event->kind == EVENT_POINTER)
        on_pointer(window, event->x, event->y);
    else if (event->kind == EVENT_BUTTON)
        on_button(window, event->code, event->action);
    else if (event->kind == EVENT_WHEEL)
        on_wheel(window, event->y);
    else if (event->kind == EVENT_KEY)
        on_key(window, event->code, event->action, event->modifiers);
    else if (event->kind == EVENT_CHARACTER)
        on_character(window, event->code);
    else if (event->kind == EVENT_FINGERS)
        on_fingers(window, event);
}
