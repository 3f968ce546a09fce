/* The window. desktop.c runs it with GLFW, and browser/loop.c on a page's canvas. Each frame is:
 *
 *   input_handle          for each event
 *   window_draw_frame
 *       reload_poll           files that were saved
 *       bunnymark_advance     sprites that are poured in, or added by the ramp
 *       workbench_advance     stage_step, by the time that has passed
 *       workbench_draw        stage_draw: one sw_renderer_draw
 *       panel_draw
 *   window_record_frame   once the picture has been shown
 */
#ifndef APP_WINDOW_WINDOW_H
#define APP_WINDOW_WINDOW_H

#include "app/window/panel/panel.h"

typedef struct window {
    workbench workbench;
    panel *panel; /* or NULL */
    double draw_ms, panel_ms;

    int width, height;           /* in the window's units, which need not be pixels */
    double pointer_x, pointer_y; /* likewise */
    double wheel;                /* turned, but less than a notch */
    sw_vec2 fingers[2];          /* in pixels from the middle, with y up */
    bool dragging, key_repeats, wants_to_quit;
} window;

/* After context_has_display. Opens the window. On a desktop it returns when that is closed, and in
 * a browser at once, so the options' text must last. */
bool window_run(options options, sw_error *error);

/* Takes the real time since the last frame. */
bool window_draw_frame(window *window, double seconds, sw_error *error);

/* Takes all the time that the latest frame took, waiting included. */
void window_record_frame(window *window, double seconds);

#endif
