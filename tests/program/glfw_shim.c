/* Preloaded by the window's tests, to play the parts of a desktop that Xvfb lacks. Files in the
 * working folder steer it:
 *   shim-dense    the window's units are two pixels each, as on a Retina screen
 *   shim-stale    the window is said to be 1 unit wide, as if a resize fell between two calls
 *   shim-no-size  the framebuffer is 0x0, as when Windows minimises a window
 *   shim-drop     its lines are paths, dropped on the window once; then it is removed */
#include "../support/preload.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static GLFWcursorposfun on_pointer;
static GLFWdropfun on_drop;

static int density(void) {
    return access("shim-dense", F_OK) == 0 ? 2 : 1;
}

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height) {
    REAL(glfwGetWindowSize)(window, width, height);
    if (width)
        *width = access("shim-stale", F_OK) == 0 ? 1 : *width / density();
    if (height)
        *height /= density();
}

void glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height) {
    REAL(glfwGetFramebufferSize)(window, width, height);
    if (width && height && access("shim-no-size", F_OK) == 0)
        *width = *height = 0;
}

void glfwGetCursorPos(GLFWwindow *window, double *xpos, double *ypos) {
    REAL(glfwGetCursorPos)(window, xpos, ypos);
    *xpos /= density();
    *ypos /= density();
}

static void forward_pointer(GLFWwindow *window, double x, double y) {
    on_pointer(window, x / density(), y / density());
}

GLFWcursorposfun glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback) {
    GLFWcursorposfun earlier = on_pointer;
    on_pointer = callback;
    REAL(glfwSetCursorPosCallback)(window, forward_pointer);
    return earlier;
}

GLFWdropfun glfwSetDropCallback(GLFWwindow *window, GLFWdropfun callback) {
    on_drop = callback;
    return REAL(glfwSetDropCallback)(window, callback);
}

void glfwPollEvents(void) {
    REAL(glfwPollEvents)();
    FILE *file = fopen("shim-drop", "r");
    if (!file)
        return;
    char lines[4][1024];
    const char *paths[4];
    int count = 0;
    for (; count < 4 && fgets(lines[count], sizeof *lines, file); count++) {
        lines[count][strcspn(lines[count], "\n")] = '\0';
        paths[count] = lines[count];
    }
    fclose(file);
    remove("shim-drop");
    on_drop(glfwGetCurrentContext(), count, paths);
}
