#include "app/support/messages.h"

#include "app/support/system.h"

#include <stdarg.h>
#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

enum { STATUS_FAILED = 1, STATUS_WRONG_USAGE = 2 };

void say(const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    sw_mask_controls(line, true);
    fprintf(stderr, "spriteswarm: %s\n", line);
}

int report_error(const sw_error *error) {
    if (error->code == SW_ERROR_SHADER) /* bare, so that editors can jump to FILE:LINE */
        fprintf(stderr, "%s\n", error->message);
    else
        say("%s", error->message);
    return error->code == SW_ERROR_ARGUMENT ? STATUS_WRONG_USAGE : STATUS_FAILED;
}

bool stderr_is_terminal(void) {
    return !IN_BROWSER && isatty(fileno(stderr)); /* Emscripten always says that it is */
}
