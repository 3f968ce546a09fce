#include "atlas/images/image.h"

#include "atlas/images/decoder.h"
#include "base/error.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = 32 };

typedef struct image_kind {
    const char *name;
    const char *signature;
    int at;
    int most_pixels_per_byte; /* at its best compression; 0 for a kind that we cannot decode */
} image_kind;

enum { PNG, JPEG, BMP, TGA, WEBP };

static const image_kind kinds[] = {
    [PNG] = {"PNG", "\x89PNG", 0, 8 * 1032},
    [JPEG] = {"JPEG", "\xff\xd8\xff", 0, 8 * 256},
    [BMP] = {"BMP", NULL, 0, 8},
    [TGA] = {"TGA", NULL, 0, 64},
    [WEBP] = {"WebP", "WEBPVP8", 8, INT_MAX},
    {"GIF", "GIF87a", 0, 0},
    {"GIF", "GIF89a", 0, 0},
    {"Photoshop", "8BPS", 0, 0},
    {"AVIF", "ftypavif", 4, 0},
    {"KTX", "\xabKTX", 0, 0},
    {"DDS", "DDS |", 0, 0},
    {"PVR", "PVR\x03", 0, 0},
    {"Aseprite", "\xe0\xa5", 4, 0},
};

static const image_kind *kind_of(sw_reader *input, uint8_t head[HEAD_SIZE]) {
    memset(head, 0, HEAD_SIZE);
    sw_reader_seek(input, 0);
    size_t size = sw_reader_read(input, head, HEAD_SIZE);
    for (const image_kind *kind = kinds; kind < kinds + SW_COUNT_OF(kinds); kind++) {
        bool in_text = kind->at && !memchr(head, 0, size); /* a name could hold the same bytes */
        if (kind->signature && !in_text &&
            !memcmp(head + kind->at, kind->signature, strlen(kind->signature)))
            return kind;
    }
    enum { TGA_HEADER_SIZE = 18, TGA_RUN_LENGTH_BIT = 8 }; /* a BMP's header is longer still */
    if (size < TGA_HEADER_SIZE)
        return NULL;
    /* A descriptor may begin "BM" too, but has no zeros where a BMP's header size ends. */
    if (head[0] == 'B' && head[1] == 'M' && !head[16] && !head[17])
        return &kinds[BMP];
    /* TGA has no signature, only few legal values for its palette flag, type and depth. UTF-16
     * without a mark can meet those, but not the palette's start, which is in practice 0. */
    int type = head[2] & ~TGA_RUN_LENGTH_BIT, depth = head[16];
    bool tga = head[1] <= 1 && type >= 1 && type <= 3 && (head[1] || !head[4]) &&
               (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
    return tga ? &kinds[TGA] : NULL;
}

bool sw_is_image(sw_reader *input) {
    uint8_t head[HEAD_SIZE];
    return kind_of(input, head) != NULL;
}

bool sw_is_animated_webp(sw_reader *input) {
    enum { FLAGS = 20, ANIMATED = 2 };
    uint8_t head[HEAD_SIZE];
    return kind_of(input, head) == &kinds[WEBP] && head[15] == 'X' && head[FLAGS] & ANIMATED;
}

bool sw_check_image_size(const char *path, int64_t width, int64_t height, sw_error *error) {
    if (width < 1 || height < 1)
        return sw_fail(error, SW_ERROR_FORMAT, "%s: the image has no pixels", path);
    if (width > SW_MAX_IMAGE_SIDE || height > SW_MAX_IMAGE_SIDE)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "%s: the image is %.0fx%.0f, over the limit of %d pixels a side; split it "
                       "or scale it down",
                       path, (double)width, (double)height, SW_MAX_IMAGE_SIDE);
    return true;
}

static bool fail_to_decode(const sw_reader *input, const image_kind *kind, const sw_decoded *image,
                           sw_error *error) {
    if (image->out_of_memory)
        return sw_fail(error, SW_ERROR_MEMORY, "out of memory while decoding %s", input->path);
    return sw_fail(error, SW_ERROR_FORMAT, "%s: cannot decode this %s (%s); export it again as PNG",
                   input->path, kind->name, image->ran_out ? "it is cut short" : image->failure);
}

static int64_t big_endian(const uint8_t *bytes) {
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* The file's kind, if it is one that stb_image may be given. Sizes are checked here where
 * stb_image would refuse them without saying why. */
static const image_kind *check_kind(sw_reader *input, uint8_t head[HEAD_SIZE], int *orientation,
                                    sw_error *error) {
    *orientation = 1;
    const image_kind *kind = kind_of(input, head);
    bool fit = true;
    if (!kind)
        fit = sw_fail(error, SW_ERROR_FORMAT, "%s: is not a PNG, JPEG, BMP, TGA or WebP image",
                      input->path);
    else if (!kind->most_pixels_per_byte)
        fit = sw_fail(error, SW_ERROR_FORMAT,
                      "%s: %s files cannot be read as a sheet's image; export it as PNG",
                      input->path, kind->name);
    else if (kind == &kinds[JPEG])
        fit = sw_check_jpeg(input, orientation, error);
    else if (kind == &kinds[PNG] && input->size >= 24 && !memcmp(head + 12, "IHDR", 4))
        fit = sw_check_image_size(input->path, big_endian(head + 16), big_endian(head + 20), error);
    return fit ? kind : NULL;
}

static bool is_sideways(int orientation) {
    return orientation > 4;
}

bool sw_image_measure(sw_reader *input, int *width, int *height, sw_error *error) {
    uint8_t head[HEAD_SIZE];
    int orientation;
    const image_kind *kind = check_kind(input, head, &orientation, error);
    if (!kind)
        return false;
    sw_decoded image =
        kind == &kinds[WEBP] ? sw_decode_webp(input, false) : sw_decode_header(input);
    if (image.failure || image.out_of_memory)
        return fail_to_decode(input, kind, &image, error);
    int64_t rows = llabs(image.height); /* a BMP that is stored top row first has a minus sign */
    if (!sw_check_image_size(input->path, image.width, rows, error))
        return false;
    *width = is_sideways(orientation) ? (int)rows : image.width;
    *height = is_sideways(orientation) ? image.width : (int)rows;
    return true;
}

/* EXIF's orientations are the eight ways to mirror and transpose. */
static void stand_upright(sw_decoded *image, int orientation) {
    const bool sideways = is_sideways(orientation);
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const size_t width = (size_t)image->width, height = (size_t)image->height;
    uint8_t *upright = sw_allocate(width * height, 4, NULL);
    for (size_t y = 0; upright && y < height; y++)
        for (size_t x = 0; x < width; x++) {
            size_t u = from_right ? width - 1 - x : x, v = from_bottom ? height - 1 - y : y;
            memcpy(upright + (sideways ? u * height + v : v * width + u) * 4,
                   image->pixels + (y * width + x) * 4, 4);
        }
    free(image->pixels);
    *image =
        (sw_decoded){upright, (int)(sideways ? height : width), (int)(sideways ? width : height),
                     upright ? NULL : "", .out_of_memory = !upright};
}

/* Many tools declare no alpha and write it all the same, so the word holds only if none shows. */
static void heed_tga_alpha_bits(const uint8_t head[HEAD_SIZE], const sw_decoded *image) {
    enum { DESCRIPTOR = 17, ALPHA_BITS = 15 };
    const size_t size = (size_t)image->width * (size_t)image->height * 4;
    for (size_t i = 3; i < size; i += 4)
        if (head[DESCRIPTOR] & ALPHA_BITS || image->pixels[i])
            return;
    for (size_t i = 3; i < size; i += 4)
        image->pixels[i] = UINT8_MAX;
}

uint8_t *sw_image_decode(sw_reader *input, int width, int height, sw_error *error) {
    uint8_t head[HEAD_SIZE];
    int orientation;
    const image_kind *kind = check_kind(input, head, &orientation, error);
    if (!kind)
        return NULL;
    /* A few bytes must not cost a gigabyte, by stating a huge size or by inflating past it.
     * A pixel takes up to 8 bytes, and a buffer that grows does so by doubling. */
    uint64_t pixels = (uint64_t)width * (uint64_t)height;
    sw_decoded image = {.failure = "", .ran_out = true};
    if (kind == &kinds[WEBP])
        image = sw_decode_webp(input, true);
    else if (pixels / (uint64_t)kind->most_pixels_per_byte <= input->size)
        image = sw_decode_pixels(input, 16 * pixels + 2 * input->size + (4 << 20));
    if (image.pixels && orientation > 1)
        stand_upright(&image, orientation);
    if (image.pixels && kind == &kinds[TGA])
        heed_tga_alpha_bits(head, &image);
    /* For these two, stb_image makes up whatever is missing. */
    bool made_up = image.ran_out && (kind == &kinds[BMP] || kind == &kinds[TGA]);
    if (image.failure || made_up)
        fail_to_decode(input, kind, &image, error);
    else if (image.width != width || image.height != height)
        sw_set_error(error, SW_ERROR_FILE, "%s: changed while it was being read", input->path);
    else
        return image.pixels;
    free(image.pixels);
    return NULL;
}
