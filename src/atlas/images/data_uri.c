/* An image that a descriptor holds in place of a name: data:image/png;base64,... (RFC 2397). */
#include "atlas/images/image.h"

#include <string.h>

bool sw_is_data_uri(const char *name) {
    return !strncmp(name, "data:", 5);
}

static int hex_digit(char c) {
    int lower = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static size_t undo_percents(const char *text, uint8_t *out) {
    size_t size = 0;
    while (*text) {
        bool escaped = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        out[size++] = (uint8_t)(escaped ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : *text);
        text += escaped ? 3 : 1;
    }
    return size;
}

/* Takes the alphabet that is meant for URLs too. */
static int base64_digit(int c) {
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

bool sw_undo_base64(uint8_t *bytes, size_t *size) {
    size_t written = 0;
    unsigned bits = 0, bit_count = 0;
    for (size_t i = 0; i < *size; i++) {
        int digit = base64_digit(bytes[i]);
        if (digit < 0 && bytes[i] != '=' && bytes[i] > ' ')
            return false;
        if (digit < 0)
            continue;
        bits = bits << 6 | (unsigned)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[written++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}

bool sw_decode_data_uri(const char *uri, uint8_t *bytes, size_t *size) {
    static const char mark[] = ";base64";
    const size_t mark_length = sizeof mark - 1, head = strcspn(uri, ",");
    if (!uri[head])
        return false;
    *size = undo_percents(uri + head + 1, bytes);
    bool base64 = head >= mark_length && !memcmp(uri + head - mark_length, mark, mark_length);
    return !base64 || sw_undo_base64(bytes, size);
}
