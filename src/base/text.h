/* Text as the library holds it: UTF-8, growable, and always followed by a NUL. */
#ifndef SW_BASE_TEXT_H
#define SW_BASE_TEXT_H

#include "base/error.h"

/* Start it zeroed and free `chars`. A failed append sticks, so check once, at the end. */
typedef struct sw_text {
    char *chars;
    int length, capacity;
    bool failed;
} sw_text;

bool sw_text_reserve(sw_text *text, size_t more);
void sw_text_append(sw_text *text, const char *chars, size_t length);
void sw_text_print(sw_text *text, const char *format, ...) SW_PRINTF(2);

/* Returns the characters for the caller to free, or NULL if an append failed. */
char *sw_text_finish(sw_text *text, sw_error *error);

/* Like strtod for plain decimals, but a host's locale cannot change what a point means. */
double sw_parse_decimal(const char *text, const char **end);

#endif
