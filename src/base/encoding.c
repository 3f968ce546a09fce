#include "base/encoding.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* A declaration that can be read as ASCII is in no form of Unicode but UTF-8, whatever it says. */
static void read_declaration(sw_encoding *encoding, const char *head) {
    const char *start = strstr(head, "<?xml"), *end = start ? strstr(start, "?>") : NULL;
    const char *key = end ? strstr(start, "encoding") : NULL;
    char name[sizeof encoding->name];
    if (head[strspn(head, " \t\r\n")] != '<' || !key || key > end ||
        sscanf(key, "encoding = %*1[\"']%40[A-Za-z0-9._-]", name) != 1)
        return;
    if ((*name | 0x20) != 'u' || (name[1] | 0x20) == 's') /* but US-ASCII */
        memcpy(encoding->name, name, sizeof name);
}

sw_encoding sw_encoding_of(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *bytes;
        sw_encoding encoding;
    } marks[] = {{"\xef\xbb\xbf", {"UTF-8", 3}},
                 {"\xff\xfe", {"UTF-16LE", 2}},
                 {"\xfe\xff", {"UTF-16BE", 2}}};
    for (int i = 0; i < SW_COUNT_OF(marks); i++)
        if (size >= marks[i].encoding.mark &&
            !memcmp(bytes, marks[i].bytes, marks[i].encoding.mark))
            return marks[i].encoding;
    sw_encoding encoding = {"UTF-8", 0};
    char head[1024] = "";
    memcpy(head, bytes, SW_MIN(size, sizeof head - 1));
    read_declaration(&encoding, head);
    return encoding;
}

sw_decoded sw_text_append_utf8(sw_text *text, const void *bytes, size_t size) {
    const char *copied = bytes, *end = copied + size;
    sw_decoded result = SW_VALID;
    for (const char *next = copied; next < end;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)next, end - next, &code);
        if (length < 0) {
            sw_text_append(text, copied, (size_t)(next - copied));
            sw_text_append(text, SW_REPLACEMENT, strlen(SW_REPLACEMENT));
            copied = next + 1;
            result = SW_NOT_VALID;
        }
        next += SW_MAX(length, 1);
    }
    sw_text_append(text, copied, (size_t)(end - copied));
    return result;
}

sw_decoded sw_text_decode(sw_text *text, const uint8_t *bytes, size_t size) {
    const sw_encoding encoding = sw_encoding_of(bytes, size);
    /* A tool that adds a mark may not have seen the one that was there. */
    size_t marks = encoding.mark;
    while (marks && size >= marks + encoding.mark && !memcmp(bytes + marks, bytes, encoding.mark))
        marks += encoding.mark;
    const char *rest = (const char *)bytes + marks;
    /* Room for it all as ASCII, since growing by doubling could take twice the memory. */
    sw_text_reserve(text, encoding.mark == 2 ? size / 2 : size);
    sw_text_append(text, "", 0);
    return strcmp(encoding.name, "UTF-8") ? sw_text_convert(text, rest, size - marks, encoding.name)
                                          : sw_text_append_utf8(text, rest, size - marks);
}
