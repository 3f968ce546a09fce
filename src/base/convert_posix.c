#include "base/encoding.h"

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

sw_decoded sw_text_convert(sw_text *text, const char *bytes, size_t size, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        text->failed |= errno != EINVAL;
        return SW_UNKNOWN_ENCODING;
    }
    const size_t unit = strncmp(encoding, "UTF-16", 6) ? 1 : 2;
    sw_decoded result = SW_VALID;
    for (char *next = (char *)bytes; size;) {
        char chunk[4096], *out = chunk;
        size_t room = sizeof chunk;
        bool stuck = iconv(converter, &next, &size, &out, &room) == (size_t)-1 && errno != E2BIG;
        sw_text_append(text, chunk, sizeof chunk - room);
        if (stuck) {
            sw_text_append(text, SW_REPLACEMENT, strlen(SW_REPLACEMENT));
            next += SW_MIN(unit, size);
            size -= SW_MIN(unit, size);
            result = SW_NOT_VALID;
        }
    }
    iconv_close(converter);
    return result;
}
