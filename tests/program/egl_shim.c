/* Preloaded to play a machine with a GPU: no device admits to being software. It says on stderr
 * whether the program names a device, or leaves the choice to the driver. */
#include "../support/preload.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdio.h>
#include <string.h>

static const char *no_extensions(EGLDeviceEXT device, EGLint name) {
    (void)device, (void)name;
    return "";
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
    if (strcmp(procname, "eglQueryDeviceStringEXT") == 0)
        return (__eglMustCastToProperFunctionPointerType)no_extensions;
    return REAL(eglGetProcAddress)(procname);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    fputs(platform == EGL_PLATFORM_DEVICE_EXT ? "a named device\n" : "the driver's choice\n",
          stderr);
    return REAL(eglGetPlatformDisplay)(platform, native_display, attrib_list);
}
