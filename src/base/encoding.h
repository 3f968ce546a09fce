/* Bytes to text. A file's encoding is its own word, and never a guess. Whatever is not valid
 * becomes U+FFFD, and the caller decides whether that is an error. */
#ifndef SW_BASE_ENCODING_H
#define SW_BASE_ENCODING_H

#include "base/text.h"

#define SW_REPLACEMENT "\xef\xbf\xbd"

typedef enum sw_decoded { SW_VALID, SW_NOT_VALID, SW_UNKNOWN_ENCODING } sw_decoded;

typedef struct sw_encoding {
    char name[41]; /* as long as IANA allows */
    size_t mark;   /* the size of the byte-order mark */
} sw_encoding;

/* What a byte-order mark or an XML declaration says, or else UTF-8. */
sw_encoding sw_encoding_of(const uint8_t *bytes, size_t size);

/* Appends a file's bytes, less any byte-order mark. */
sw_decoded sw_text_decode(sw_text *text, const uint8_t *bytes, size_t size);

/* Appends bytes that ought to be UTF-8. */
sw_decoded sw_text_append_utf8(sw_text *text, const void *bytes, size_t size);

/* For any other encoding: iconv, or Windows' converter (convert_*.c). */
sw_decoded sw_text_convert(sw_text *text, const char *bytes, size_t size, const char *encoding);

#endif
