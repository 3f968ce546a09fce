/* Preloaded into an example, to see what it does and to spoil its files.
 *   frame-N.rgba  is written for frames 1, 22, 43 and so on, bottom row first
 *   draws.txt     gets a line for each instanced draw: vertices, instances and GL's error
 *   SHIM_FILE     names a file; when it is opened, the one of that name here is opened instead */
#include "../support/preload.h"

#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GL(type, name) ((type)REAL(glfwGetProcAddress)(name))

enum { FRAMES_APART = 21 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
FILE *fopen(const char *path, const char *mode) {
    const char *spoiled = getenv("SHIM_FILE"), *slash = strrchr(path, '/');
    return REAL(fopen)(spoiled && slash && !strcmp(slash + 1, spoiled) ? spoiled : path, mode);
}

/* What a driver's globals hold would pass for leaks once it is unloaded, so it never is. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

static void draw_and_note(GLenum mode, GLint first, GLsizei vertices, GLsizei instances) {
    GL(PFNGLDRAWARRAYSINSTANCEDPROC, "glDrawArraysInstanced")(mode, first, vertices, instances);
    FILE *file = fopen("draws.txt", "a");
    fprintf(file, "%d %d %u\n", vertices, instances, GL(PFNGLGETERRORPROC, "glGetError")());
    fclose(file);
}

GLFWglproc glfwGetProcAddress(const char *procname) {
    return strcmp(procname, "glDrawArraysInstanced") ? REAL(glfwGetProcAddress)(procname)
                                                     : (GLFWglproc)draw_and_note;
}

void glfwSwapBuffers(GLFWwindow *window) {
    static int frame;
    if (++frame % FRAMES_APART == 1) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        void *pixels = calloc((size_t)width * height, 4);
        PFNGLREADPIXELSPROC read_pixels = GL(PFNGLREADPIXELSPROC, "glReadPixels");
        read_pixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        char name[32];
        snprintf(name, sizeof name, "frame-%d.rgba", frame);
        FILE *file = fopen(name, "wb");
        fwrite(pixels, 4, (size_t)width * height, file);
        fclose(file);
        free(pixels);
    }
    REAL(glfwSwapBuffers)(window);
}
