/* Walks a JPEG's segments before stb_image does. Versions before 2.28 write past their arrays when
 * a Huffman table is too long, and every version spends a pass over the picture on each scan. */
#include "atlas/images/image.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum { MOST_SYMBOLS = 256, MOST_SCANS = 256 };
enum {
    FIRST_SOF = 0xc0,
    LAST_SOF = 0xc2,
    DHT = 0xc4,
    RST0 = 0xd0,
    EOI = 0xd9,
    SOS = 0xda,
    APP1 = 0xe1
};

typedef struct cursor {
    sw_reader *input;
    uint8_t bytes[4096];
    size_t at, count;
    bool ended;
} cursor;

/* Past the end it gives zeros, as stb_image's reader does. */
static int next_byte(cursor *c) {
    if (c->at == c->count) {
        c->count = sw_reader_read(c->input, c->bytes, sizeof c->bytes);
        c->at = 0;
        c->ended = !c->count;
    }
    return c->ended ? 0 : c->bytes[c->at++];
}

static int next_pair(cursor *c) {
    int high = next_byte(c);
    return high << 8 | next_byte(c);
}

static void skip(cursor *c, int count) {
    for (; count > 0 && !c->ended; count--)
        next_byte(c);
}

/* Passes over coded data, and the markers that have no segment. */
static int next_marker(cursor *c) {
    for (int before = 0; !c->ended;) {
        int byte = next_byte(c);
        if (before == 0xff && byte != 0 && byte != 0xff && (byte < RST0 || byte >= EOI))
            return byte;
        before = byte;
    }
    return EOI;
}

static bool tables_fit(cursor *c, int length) {
    while (length > 0) {
        int symbols = 0;
        skip(c, 1);
        for (int bits = 1; bits <= 16; bits++)
            symbols += next_byte(c);
        if (symbols > MOST_SYMBOLS)
            return false;
        skip(c, symbols);
        length -= 1 + 16 + symbols; /* its number, a count for each length, and the symbols */
    }
    return true;
}

static uint32_t tiff_number(const uint8_t *tiff, size_t at, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | tiff[at + (size_t)(*tiff == 'M' ? i : size - 1 - i)];
    return number;
}

/* EXIF is a TIFF file, whose first directory may hold the orientation. Returns the bytes left. */
static int read_exif(cursor *c, int length, int *orientation) {
    enum { HEAD = 6, ENTRY = 12, ORIENTATION = 0x112 };
    uint8_t bytes[4096];
    const uint8_t *tiff = bytes + HEAD;
    const int size = SW_MIN(length, (int)sizeof bytes);
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)next_byte(c);
    if (size < HEAD + 8 || memcmp(bytes, "Exif\0", HEAD) != 0)
        return length - SW_MAX(size, 0);
    const size_t end = (size_t)size - HEAD, start = SW_MIN(tiff_number(tiff, 4, 4), end);
    for (size_t i = 0, at = start + 2; at + ENTRY <= end && i < tiff_number(tiff, start, 2);
         i++, at += ENTRY)
        if (tiff_number(tiff, at, 2) == ORIENTATION && tiff_number(tiff, at + 8, 2) - 1 < 8)
            *orientation = (int)tiff_number(tiff, at + 8, 2);
    return length - size;
}

bool sw_check_jpeg(sw_reader *input, int *orientation, sw_error *error) {
    cursor c = {.input = input};
    sw_reader_seek(input, 0);
    int scans = 0;
    for (int marker = next_marker(&c); marker != EOI; marker = next_marker(&c)) {
        int length = next_pair(&c) - 2; /* it counts its own two bytes */
        if (marker >= FIRST_SOF && marker <= LAST_SOF) {
            skip(&c, 1);
            int height = next_pair(&c), width = next_pair(&c);
            length -= 5; /* the precision, height and width */
            if (!c.ended && !sw_check_image_size(input->path, width, height, error))
                return false;
        }
        if (marker == SOS && ++scans > MOST_SCANS)
            return sw_fail(error, SW_ERROR_LIMIT,
                           "%s: has more than the limit of %d scans; export it again as PNG",
                           input->path, MOST_SCANS);
        if (marker == APP1 && !scans)
            length = read_exif(&c, length, orientation);
        if (marker != DHT)
            skip(&c, length);
        else if (!tables_fit(&c, length))
            return sw_fail(error, SW_ERROR_FORMAT,
                           "%s: cannot decode this JPEG (a Huffman table is too long); export it "
                           "again as PNG",
                           input->path);
    }
    return true;
}
