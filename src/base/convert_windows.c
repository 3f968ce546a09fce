/* Windows converts by way of UTF-16, and knows encodings by number. */
#include "base/encoding.h"

#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { UTF16_LE = 1200, UTF16_BE = 1201, MOST_BYTES_PER_UNIT = 3 };

/* A number at the end of the name is added to the row's. */
static UINT code_page_of(const char *encoding) {
    static const struct {
        const char *start;
        UINT page;
    } names[] = {
        {"UTF-16LE", UTF16_LE}, {"UTF-16BE", UTF16_BE}, {"windows-", 0},     {"cp", 0},
        {"ISO-8859-", 28590},   {"latin1", 28591},      {"US-ASCII", 20127}, {"GBK", 936},
        {"GB2312", 936},        {"GB18030", 54936},     {"Big5", 950},       {"Shift_JIS", 932},
        {"EUC-JP", 20932},      {"EUC-KR", 949},        {"KOI8-R", 20866}};
    for (int i = 0; i < SW_COUNT_OF(names); i++)
        if (!_strnicmp(encoding, names[i].start, strlen(names[i].start)))
            return names[i].page + (UINT)strtoul(encoding + strlen(names[i].start), NULL, 10);
    return 0;
}

/* Returns the number of UTF-16 units, which is at most `size`. */
static int widen(UINT page, const char *bytes, int size, wchar_t *wide, bool *valid) {
    if (page != UTF16_LE && page != UTF16_BE) {
        *valid = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, size, NULL, 0) > 0;
        return MultiByteToWideChar(page, 0, bytes, size, wide, size);
    }
    if (page == UTF16_BE)
        _swab((char *)bytes, (char *)wide, size / 2 * 2);
    else
        memcpy(wide, bytes, (size_t)size);
    if (size % 2)
        wide[size / 2] = 0xfffd;
    *valid = size % 2 == 0 && WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, size / 2,
                                                  NULL, 0, NULL, NULL) > 0;
    return (size + 1) / 2;
}

sw_decoded sw_text_convert(sw_text *text, const char *bytes, size_t size, const char *encoding) {
    UINT page = code_page_of(encoding);
    if (page != UTF16_LE && page != UTF16_BE && (!page || !IsValidCodePage(page)))
        return SW_UNKNOWN_ENCODING;
    bool fits = size < INT_MAX / MOST_BYTES_PER_UNIT, valid = true;
    wchar_t *wide = fits ? sw_allocate(size, sizeof *wide, NULL) : NULL;
    int units = wide && size ? widen(page, bytes, (int)size, wide, &valid) : 0;
    text->failed |= !wide;
    if (units && sw_text_reserve(text, (size_t)units * MOST_BYTES_PER_UNIT)) {
        text->length += WideCharToMultiByte(CP_UTF8, 0, wide, units, text->chars + text->length,
                                            units * MOST_BYTES_PER_UNIT, NULL, NULL);
        text->chars[text->length] = '\0';
    }
    free(wide);
    return valid ? SW_VALID : SW_NOT_VALID;
}
