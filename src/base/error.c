#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void sw_set_error(sw_error *error, sw_error_code code, const char *format, ...) {
    if (!error)
        return;
    /* Formatted apart, since an argument may be the message that is being replaced. */
    char message[sizeof error->message] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* Messages quote users' files, which must not be able to steer a terminal. */
    for (unsigned char *c = (unsigned char *)message; *c; c++) {
        if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0)
            c[0] = c[1] = '?';
        else if ((*c < ' ' && *c != '\n') || *c == 0x7f)
            *c = *c == '\t' ? ' ' : '?';
    }
    error->code = code;
    memcpy(error->message, message, sizeof message);
}
