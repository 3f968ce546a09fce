/* The window on a desktop: GLFW's events, the title, and the loop. */
#include "app/platform/screen.h"
#include "app/support/messages.h"
#include "app/window/input.h"
#include "app/window/workbench/description.h"
#include "app/window/workbench/help.h"
#include "base/memory.h"

#include <GLFW/glfw3.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TITLE_MESSAGE = 360 }; /* bytes */

typedef struct desktop {
    window window;
    GLFWwindow *handle;
    char title[512];
    int swap_interval;
    sw_rect before_fullscreen;
} desktop;

static desktop *desktop_of(GLFWwindow *handle) {
    return glfwGetWindowUserPointer(handle);
}

static void pass_on(GLFWwindow *handle, event event) {
    window *window = &desktop_of(handle)->window;
    if (event.kind == EVENT_POINTER || event.kind == EVENT_WHEEL)
        glfwGetWindowSize(handle, &window->width, &window->height);
    input_handle(window, &event);
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    pass_on(handle, (event){.kind = EVENT_POINTER, .x = x, .y = y});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    pass_on(handle, (event){.kind = EVENT_BUTTON, .code = button, .action = action});
}

static void on_wheel(GLFWwindow *handle, double across, double up) {
    pass_on(handle, (event){.kind = EVENT_WHEEL, .x = across, .y = up});
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    desktop *desktop = desktop_of(handle);
    pass_on(handle,
            (event){.kind = EVENT_KEY, .code = key, .action = action, .modifiers = modifiers});
    if (desktop->window.wants_to_quit)
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
    if (key == GLFW_KEY_F11 && action == GLFW_PRESS) {
        desktop->swap_interval = -1; /* some drivers forget it */
        screen_toggle_full(handle, &desktop->before_fullscreen);
    }
}

static void on_character(GLFWwindow *handle, unsigned character) {
    pass_on(handle, (event){.kind = EVENT_CHARACTER, .code = (int)character});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    if (count > 0)
        workbench_open_dropped(&desktop_of(handle)->window.workbench, paths, count);
}

static void on_move(GLFWwindow *handle, int x, int y) {
    (void)x, (void)y;
    desktop_of(handle)->window.workbench.refresh_hz = screen_refresh_hz(handle);
}

static void on_news(workbench *workbench, news news, const char *text) {
    if (news != NEWS_COMMAND)
        return;
    glfwSetClipboardString(NULL, text);
    puts(text); /* on X11 the clipboard ends with the program */
    fflush(stdout);
    workbench_notify(workbench, "copied the command that draws this");
}

static void listen_to_events(desktop *desktop) {
    desktop->window.workbench.listener = on_news;
    glfwSetWindowUserPointer(desktop->handle, desktop);
    glfwSetCursorPosCallback(desktop->handle, on_pointer);
    glfwSetMouseButtonCallback(desktop->handle, on_button);
    glfwSetScrollCallback(desktop->handle, on_wheel);
    glfwSetKeyCallback(desktop->handle, on_key);
    glfwSetCharCallback(desktop->handle, on_character);
    glfwSetDropCallback(desktop->handle, on_drop);
    glfwSetWindowPosCallback(desktop->handle, on_move);
    on_move(desktop->handle, 0, 0);
}

static const char *urgent_message(const window *window) {
    const workbench *workbench = &window->workbench;
    if (workbench->shader_error.code != SW_OK)
        return workbench->shader_error.message;
    if (workbench->sheet_error.code != SW_OK)
        return workbench->sheet_error.message;
    return !window->panel && sw_now() < workbench->notice.until ? workbench->notice.text : "";
}

static void update_title(desktop *desktop) {
    const window *window = &desktop->window;
    const workbench *workbench = &window->workbench;
    const frame_stats *stats = &workbench->stage.stats;
    const char *message = urgent_message(window);
    int length = (int)fmin((double)strcspn(message, "\n"), LONGEST_TITLE_MESSAGE);
    while (length > 0 && (message[length] & 0xc0) == 0x80) /* not inside a UTF-8 character */
        length--;
    char title[sizeof desktop->title], sprites[16], calls[16];
    snprintf(title, sizeof title,
             "spriteswarm | %s | %s sprite%s | %s draw call%s | %.1f ms%s%s%.*s",
             workbench->stage.scene.kind->name, with_commas(stats->sprites, sprites),
             stats->sprites == 1 ? "" : "s", with_commas(stats->draw.draw_calls, calls),
             stats->draw.draw_calls == 1 ? "" : "s", workbench->timings.mean.total_ms,
             workbench->paused ? " | paused" : "", length ? " | " : "", length, message);
    if (strcmp(title, desktop->title) != 0)
        glfwSetWindowTitle(desktop->handle, memcpy(desktop->title, title, sizeof title));
}

/* Handles events, and sleeps while the window is minimised. Returns the seconds slept. */
static double poll_events(desktop *desktop) {
    glfwPollEvents();
    screen_finish_toggle(desktop->handle, &desktop->before_fullscreen);
    for (double start = sw_now();; glfwWaitEvents()) {
        int width, height;
        glfwGetFramebufferSize(desktop->handle, &width, &height);
        if (width > 0 && height > 0 && !glfwGetWindowAttrib(desktop->handle, GLFW_ICONIFIED)) {
            desktop->window.workbench.width = width;
            desktop->window.workbench.height = height;
            return sw_now() - start;
        }
        if (glfwWindowShouldClose(desktop->handle))
            return 0;
    }
}

static void swap(desktop *desktop) {
    if (desktop->swap_interval != desktop->window.workbench.vsync) {
        desktop->swap_interval = desktop->window.workbench.vsync;
        glfwSwapInterval(desktop->swap_interval);
    }
    glfwSwapBuffers(desktop->handle);
}

static bool run_frames(desktop *desktop, int limit, sw_error *error) {
    double seconds = 0, last = sw_now();
    for (int64_t frame = 0; !limit || frame < limit; frame++) {
        last += poll_events(desktop);
        if (glfwWindowShouldClose(desktop->handle))
            break;
        if (!window_draw_frame(&desktop->window, seconds, error))
            return false;
        swap(desktop);

        seconds = sw_now() - last;
        last += seconds;
        window_record_frame(&desktop->window, seconds);
        update_title(desktop);
    }
    return context_check(error);
}

/* Values that were set in the panel would otherwise go with the window. */
static void print_way_back(const desktop *desktop, const char *first_line) {
    const workbench *workbench = &desktop->window.workbench;
    int width, height;
    glfwGetWindowSize(desktop->handle, &width, &height);
    char *line =
        has_unwritten_values(workbench) ? describe_as_command(workbench, COMMAND_WINDOW) : NULL;
    if (line && (!first_line || strcmp(line, first_line) != 0)) {
        say("some values are in no file; this opens the window as it was:");
        printf("%s --size=%dx%d%s\n", line, width, height,
               workbench->shows_panel ? " --panel" : "");
    }
    free(line);
}

static bool show(const context *context, options options, sw_error *error) {
    desktop *desktop = sw_allocate(1, sizeof *desktop, error);
    if (!desktop)
        return false;
    window *window = &desktop->window;
    desktop->handle = context->window;
    desktop->swap_interval = -1;
    glfwGetFramebufferSize(desktop->handle, &options.width, &options.height);
    bool done = workbench_open(&window->workbench, &options, context->load_gl, error);
    if (done) {
        listen_to_events(desktop);
        window->panel = panel_open(desktop->handle);
        if (!window->panel && !options.no_caption && !options.frames)
            help_print_keys();
        glfwShowWindow(desktop->handle);
        char *first_line = describe_as_command(&window->workbench, COMMAND_WINDOW);
        done = run_frames(desktop, options.frames, error);
        print_way_back(desktop, first_line);
        free(first_line);
        panel_close(window->panel);
        workbench_close(&window->workbench);
    }
    free(desktop);
    return done;
}

bool window_run(options options, sw_error *error) {
    if (!options.width) {
        options.width = DEFAULT_WIDTH;
        options.height = DEFAULT_HEIGHT;
        screen_fit(&options.width, &options.height);
    }
    context context;
    bool done = context_open_window(&context, options.width, options.height, error) &&
                show(&context, options, error);
    context_close(&context);
    return done;
}
