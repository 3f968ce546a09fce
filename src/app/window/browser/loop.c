#include "app/window/browser/loop.h"

#include "app/platform/browser/browser.h"
#include "app/support/messages.h"
#include "app/window/browser/reports.h"
#include "app/window/input.h"
#include "app/window/panel/ui.h"
#include "app/window/workbench/bunnymark.h"
#include "base/memory.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>

_Static_assert(offsetof(event, x) == 8 && offsetof(event, code) == 24 &&
                   offsetof(event, other_x) == 40,
               "browser.js writes an event by these offsets");

typedef struct loop {
    context context;
    window window;
    int frames_left; /* 0 for no end */
    double last;     /* the display's time at the latest frame, or 0 after a gap */
    bool drew;       /* in that frame */
} loop;

static loop *running;

workbench *loop_workbench(void) {
    return running ? &running->window.workbench : NULL;
}

void loop_stop(const sw_error *error) {
    if (!running)
        return;
    browser_stop();
    if (error)
        report_error(error);
    reports_send_stop(browser_context_is_lost(), error ? error->message : "");
    panel_close(running->window.panel);
    workbench_close(&running->window.workbench);
    context_close(&running->context);
    free(running);
    running = NULL;
}

static void handle_events(window *window) {
    event event;
    while (browser_peek_event(&event) && (!window->panel || ui_take_event(&event))) {
        browser_drop_event();
        input_handle(window, &event);
    }
}

static bool run_frame(loop *loop, double seconds, sw_error *error) {
    window *window = &loop->window;
    workbench *workbench = &window->workbench;
    if (seconds <= 0)
        ramp_repeat_trial(&workbench->ramp);
    else if (loop->drew)
        window_record_frame(window, seconds);

    loop->drew = !ramp_is_idle(&workbench->ramp);
    if (!loop->drew) { /* the canvas keeps its picture */
        ramp_add_frame(&workbench->ramp, seconds);
        return true;
    }
    browser_canvas_size(&window->width, &window->height);
    workbench->width = window->width;
    workbench->height = window->height;
    workbench->stage.camera.density = (int)lround(browser_pixels_per_point());
    handle_events(window);
    /* A page has 2 GiB at most, which can hold more sprites than it can draw. */
    return window_draw_frame(window, seconds, error) ||
           (error->code == SW_ERROR_MEMORY && bunnymark_retreat(workbench));
}

static void on_frame(double now, bool was_hidden) {
    loop *loop = running;
    double seconds = loop->last > 0 && !was_hidden ? now - loop->last : 0;
    loop->last = 0;
    sw_error error;
    if (browser_context_is_lost() && !context_check(&error)) {
        loop_stop(&error);
        return;
    }
    if (!browser_fit_canvas())
        return;
    loop->last = now;
    if (!run_frame(loop, seconds, &error)) {
        loop_stop(&error);
        return;
    }
    browser_offer_tab(loop->window.workbench.shows_panel);
    reports_send_state(&loop->window.workbench);
    if (loop->frames_left && loop->drew && !--loop->frames_left)
        loop_stop(context_check(&error) ? NULL : &error);
}

static bool open_window(loop *loop, options options, sw_error *error) {
    if (!context_open_window(&loop->context, 0, 0, error))
        return false;
    browser_fit_canvas();
    browser_canvas_size(&options.width, &options.height);
    workbench *workbench = &loop->window.workbench;
    if (!workbench_open(workbench, &options, loop->context.load_gl, error))
        return false;
    browser_name_renderer(workbench->renderer, sizeof workbench->renderer);
    loop->window.panel = panel_open(NULL);
    loop->frames_left = options.frames;
    return true;
}

bool window_run(options options, sw_error *error) {
    if (options.width)
        say("--size is ignored: the page decides how large the picture is");
    if (options.no_vsync)
        say("--no-vsync is ignored: a browser always waits for the display");
    loop *loop = sw_allocate(1, sizeof *loop, error);
    if (!loop)
        return false;
    if (!open_window(loop, options, error)) {
        context_close(&loop->context);
        free(loop);
        return false;
    }
    running = loop;
    reports_start(&loop->window.workbench);
    browser_start(on_frame);
    return true;
}
