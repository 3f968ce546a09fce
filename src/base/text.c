#include "base/text.h"

#include "base/memory.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(sw_text *text, size_t more) {
    text->failed =
        text->failed || more >= (size_t)(INT_MAX - text->length) ||
        !sw_reserve(&text->chars, &text->capacity, text->length + (int)more + 1, 1, NULL);
    return !text->failed;
}

void sw_text_append(sw_text *text, const char *chars, size_t length) {
    if (!make_room(text, length))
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
    if (!make_room(text, (size_t)length))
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

static void append_code_point(sw_text *text, uint32_t code) {
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (int i = trailing; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead[trailing] | code);
    sw_text_append(text, bytes, (size_t)trailing + 1);
}

static bool is_utf8(const uint8_t *bytes, size_t size) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t i = 0; i < size;) {
        uint32_t code = bytes[i++];
        if (code < 0x80)
            continue;
        size_t trailing = 1U + (code >= 0xe0) + (code >= 0xf0);
        if (code < 0xc0 || code > 0xf4 || size - i < trailing)
            return false;
        code &= 0x3fU >> trailing;
        for (size_t end = i + trailing; i < end; i++) {
            if ((bytes[i] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (bytes[i] & 0x3fU);
        }
        if (code < least[trailing] || code > 0x10ffff || (code & ~0x7ffU) == 0xd800)
            return false;
    }
    return true;
}

static void append_utf16(sw_text *text, const uint8_t *bytes, size_t size, int high) {
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = (uint32_t)bytes[i + high] << 8 | bytes[i + !high];
        uint32_t next =
            i + 3 < size ? (uint32_t)bytes[i + 2 + high] << 8 | bytes[i + 2 + !high] : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        } else if ((code & 0xf800) == 0xd800) {
            code = 0xfffd;
        }
        append_code_point(text, code);
    }
}

sw_encoding sw_text_decode(sw_text *text, const uint8_t *bytes, size_t size) {
    sw_text_append(text, "", 0);
    if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
        append_utf16(text, bytes + 2, size - 2, bytes[0] == 0xff);
        return bytes[0] == 0xff ? SW_UTF16_LE : SW_UTF16_BE;
    }
    size_t start = size >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    if (is_utf8(bytes, size)) {
        sw_text_append(text, (const char *)bytes + start, size - start);
        return SW_UTF8;
    }
    for (size_t i = start; i < size; i++)
        append_code_point(text, bytes[i]);
    return SW_LATIN1;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

double sw_parse_decimal(const char *text, const char **end) {
    /* Rewritten as digits and an exponent, which strtod reads alike in every locale. */
    enum { SIGNIFICANT = 40 };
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
        exponent += SW_MAX(SW_MIN(stated, 999999999), -999999999);
        c = after;
    }
    *end = any ? c : text;
    snprintf(plain + length, sizeof plain - (size_t)length, "e%ld", exponent);
    return strtod(plain + (*text != '-'), NULL);
}
