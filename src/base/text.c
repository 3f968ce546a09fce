#include "base/text.h"

#include "base/memory.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool sw_text_reserve(sw_text *text, size_t more) {
    text->failed =
        text->failed || more >= (size_t)(INT_MAX - text->length) ||
        !sw_reserve(&text->chars, &text->capacity, text->length + (int)more + 1, 1, NULL);
    return !text->failed;
}

void sw_text_append(sw_text *text, const char *chars, size_t length) {
    if (!sw_text_reserve(text, length))
        return;
    if (length)
        memcpy(text->chars + text->length, chars, length);
    text->length += (int)length;
    text->chars[text->length] = '\0';
}

void sw_text_print(sw_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!sw_text_reserve(text, (size_t)length))
        return;
    va_start(arguments, format);
    text->length += vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

char *sw_text_finish(sw_text *text, sw_error *error) {
    sw_text_append(text, "", 0);
    char *chars = text->chars;
    if (text->failed) {
        sw_set_error(error, SW_ERROR_MEMORY, "out of memory while building text");
        free(chars);
        chars = NULL;
    }
    *text = (sw_text){0};
    return chars;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

double sw_parse_decimal(const char *text, const char **end) {
    /* Rewritten as digits and an exponent, which strtod reads alike in every locale. */
    enum { SIGNIFICANT = 40, HUGE_EXPONENT = 999999999 /* yet adding it overflows no long */ };
    char plain[SIGNIFICANT + 32] = "-0";
    int length = 2;
    long exponent = 0;
    bool point = false, any = false;
    const char *c = text + (*text == '-' || *text == '+');
    for (; is_digit(*c) || (*c == '.' && !point); c++) {
        if (*c == '.') {
            point = true;
            continue;
        }
        any = true;
        exponent -= point;
        if (length >= SIGNIFICANT)
            exponent++;
        else if (length > 2 || *c != '0')
            plain[length++] = *c;
    }
    if (any && (*c == 'e' || *c == 'E') && is_digit(c[1 + (c[1] == '-' || c[1] == '+')])) {
        char *after;
        long stated = strtol(c + 1, &after, 10);
        exponent += SW_MAX(SW_MIN(stated, HUGE_EXPONENT), -HUGE_EXPONENT);
        c = after;
    }
    *end = any ? c : text;
    snprintf(plain + length, sizeof plain - (size_t)length, "e%ld", exponent);
    return strtod(plain + (*text != '-'), NULL);
}
