/* Small sheets made in memory, and short ways to say what should come of them. */
#ifndef TESTS_ATLAS_SHEETS_H
#define TESTS_ATLAS_SHEETS_H

#include "base/memory.h"
#include "base/text.h"
#include "support/test.h"

/* A JSON entry's rectangle. Descriptors in tests use ' for ", which `open_text` puts right. */
#define AT(x, y, w, h) "'frame':{'x':" #x ",'y':" #y ",'w':" #w ",'h':" #h "}"
#define DOT AT(0, 0, 1, 1)

#define assert_rect(rect, ...)                                                                     \
    assert_memory_equal(&(rect), (&(sw_rect){__VA_ARGS__}), sizeof(sw_rect))

/* An 8x8 TGA whose pixel at x,y has the red value 'a' + 8y + x and is opaque, so that a frame can
 * be written as letters. Its rows begin a, i and q. The last row is transparent. */
sw_file letter_page(const char *name);

/* Loads the files. The result lasts until the next call, and is NULL after a failure. */
const sw_atlas_info *open_files(const sw_file *files, int count, const sw_atlas_desc *desc);

/* Opens a descriptor called a.txt, beside letter pages called a.png and b.png. */
const sw_atlas_info *open_bytes(const void *bytes, size_t size);
const sw_atlas_info *open_text(const char *text);

/* A file of `text` with each ' made a ". It lasts until the fourth call after this one. */
sw_file text_file(const char *name, const char *text);

#define FOLDER(name)                                                                               \
    { name, NULL, 0 }
#define OPEN_FILES(...)                                                                            \
    open_files((sw_file[]){__VA_ARGS__}, SW_COUNT_OF(((sw_file[]){__VA_ARGS__})), NULL)

#define assert_durations(clip, ...)                                                                \
    assert_memory_equal(loaded()->clips[clip].durations_ms, ((double[]){__VA_ARGS__}),             \
                        sizeof((double[]){__VA_ARGS__}))

extern sw_atlas *opened;
extern sw_error refusal;

/* Each of these describes the sheet that was opened last, and fails the test if it was refused. */
const sw_atlas_info *loaded(void);
const char *picture_of(int index); /* red values as letters, '.' if clear, and '/' between rows */
const char *clip_list(void);       /* such as "walk:0,1 idle:2" */
void assert_warning(const char *part); /* the only one; NULL for none */
void assert_pivot(int frame, float x, float y);

void assert_refused(const sw_atlas_info *result, sw_error_code code, const char *part);

/* A GIF has 128 colours, whose red values are their indexes, and '.' is transparent. */
typedef struct gif_image {
    sw_rect area;
    const char *pixels; /* in stored order; NULL writes none */
    int disposal, delay;
    bool interlaced;
    bool own_palette; /* of two colours: 0 is 'X' and 1 is 'Y' */
} gif_image;

/* `loops` is -1 for no NETSCAPE2.0 block. */
void begin_gif(sw_text *gif, int width, int height, int loops);
void add_gif_image(sw_text *gif, gif_image image);

/* Adds the trailer, opens the file and frees it. */
const sw_atlas_info *open_gif(sw_text *gif);

#define APPEND_BYTES(text, ...)                                                                    \
    sw_text_append(text, (const char *)(uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

#define LOW_FIRST(n) (uint8_t)(n), (uint8_t)((n) >> 8)
#define HIGH_FIRST(n) (uint8_t)((n) >> 24), (uint8_t)((n) >> 16), (uint8_t)((n) >> 8), (uint8_t)(n)

/* Chunks get no true CRC, which the decoder does not read. */
void begin_png(sw_text *png, int width, int height, int depth, int color_type, bool interlaced);
void add_png_chunk(sw_text *png, const char *type, const void *bytes, int size);
void end_png(sw_text *png, const void *rows, int size);

typedef struct apng_frame {
    sw_rect area;
    int delay, per_second, disposal, blend;
} apng_frame;

/* Its pixels are indexes as in a GIF, and '~' is half-transparent. NULL pixels write none. */
void begin_apng(sw_text *png, int width, int height, int frames, int plays);
void add_apng_frame(sw_text *png, apng_frame frame, const char *pixels, bool is_default);
void add_default_image(sw_text *png, int width, int height, const char *pixels);

/* In zlib's wrapping, but not compressed. */
void append_zlib(sw_text *out, const void *bytes, int size);

/* A greyscale JPEG whose first 8x8 block has the value 144. */
void add_flat_jpeg(sw_text *jpeg, int width, int height, int scans);

/* Opens the file alone, as a plain image, and frees it. */
const sw_atlas_info *open_image(sw_text *image);

#endif
