#include "atlas/sheets.h"

#include <stdio.h>
#include <stdlib.h>

sw_atlas *opened;
sw_error refusal;

sw_file letter_page(const char *name) {
    static uint8_t tga[18 + 8 * 8 * 4] = {[2] = 2, [12] = 8, [14] = 8, [16] = 32, [17] = 0x28};
    for (int i = 0; i < 8 * 8; i++) {
        tga[18 + i * 4 + 2] = (uint8_t)('a' + i);
        tga[18 + i * 4 + 3] = i < 7 * 8 ? 255 : 0;
    }
    return (sw_file){name, tga, sizeof tga};
}

const sw_atlas_info *open_files(const sw_file *files, int count, const sw_atlas_desc *desc) {
    sw_atlas_destroy(opened);
    refusal = (sw_error){0};
    opened = sw_atlas_load_memory(files, count, desc, &refusal);
    return opened ? sw_atlas_describe(opened) : NULL;
}

const sw_atlas_info *open_bytes(const void *bytes, size_t size) {
    sw_file files[] = {{"a.txt", bytes, size}, letter_page("a.png"), letter_page("b.png")};
    return open_files(files, SW_COUNT_OF(files), NULL);
}

sw_file text_file(const char *name, const char *text) {
    static char copies[4][4096];
    static int calls;
    char *copy = copies[calls++ % 4];
    size_t size = strlen(text);
    assert_true(size <= sizeof *copies);
    for (size_t i = 0; i < size; i++)
        copy[i] = text[i] == '\'' ? '"' : text[i];
    return (sw_file){name, copy, size};
}

const sw_atlas_info *open_text(const char *text) {
    sw_file file = text_file("", text);
    return open_bytes(file.bytes, file.size);
}

const sw_atlas_info *loaded(void) {
    if (!opened)
        fail_msg("refused: %s", refusal.message);
    return sw_atlas_describe(opened);
}

const char *picture_of(int index) {
    static char letters[256];
    const sw_frame *frame = &loaded()->frames[index];
    assert_true((frame->width + 1) * frame->height < (int)sizeof letters);
    uint8_t pixels[sizeof letters][4];
    sw_atlas_read(opened, index, (sw_rect){0, 0, frame->width, frame->height}, (uint8_t *)pixels,
                  frame->width * 4);
    char *end = letters;
    for (int i = 0; i < frame->width * frame->height; i++) {
        if (i && i % frame->width == 0)
            *end++ = '/';
        *end++ = (char)(pixels[i][3] ? pixels[i][0] : '.');
    }
    *end = '\0';
    return letters;
}

const char *clip_list(void) {
    static sw_text list;
    list.length = 0;
    for (int i = 0; i < loaded()->clip_count; i++) {
        const sw_clip *clip = &loaded()->clips[i];
        sw_text_print(&list, "%s%s", i ? " " : "", clip->name);
        for (int j = 0; j < clip->frame_count; j++)
            sw_text_print(&list, "%c%d", j ? ',' : ':', clip->frames[j]);
    }
    return list.chars;
}

void assert_warning(const char *part) {
    if (loaded()->warning_count > (part != NULL))
        fail_msg("warned: %s", loaded()->warnings[loaded()->warning_count - 1]);
    assert_int_equal(loaded()->warning_count, part != NULL);
    if (part)
        assert_contains(loaded()->warnings[0], part);
}

void assert_pivot(int frame, float x, float y) {
    const sw_frame *f = &loaded()->frames[frame];
    if (f->pivot_x != x || f->pivot_y != y)
        fail_msg("frame %d pivots at %g,%g, not %g,%g", frame, f->pivot_x, f->pivot_y, x, y);
}

void assert_refused(const sw_atlas_info *result, sw_error_code code, const char *part) {
    if (result)
        fail_msg("loaded, but should fail with \"%s\"", part);
    assert_contains(refusal.message, part);
    assert_int_equal(refusal.code, code);
}

void begin_gif(sw_text *gif, int width, int height, int loops) {
    sw_text_print(gif, "GIF89a");
    APPEND_BYTES(gif, LOW_FIRST(width), LOW_FIRST(height), 0x86, 'Z', 0);
    for (uint8_t i = 0; i < 128; i++)
        APPEND_BYTES(gif, i, 0, 0);
    if (loops >= 0) {
        sw_text_print(gif, "!\xff\x0bNETSCAPE2.0");
        APPEND_BYTES(gif, 3, 1, LOW_FIRST(loops), 0);
    }
}

void add_gif_image(sw_text *gif, gif_image image) {
    sw_rect a = image.area;
    APPEND_BYTES(gif, '!', 0xf9, 4, image.disposal << 2 | 1, LOW_FIRST(image.delay), '.', 0);
    APPEND_BYTES(gif, ',', LOW_FIRST(a.x), LOW_FIRST(a.y), LOW_FIRST(a.width), LOW_FIRST(a.height),
                 image.own_palette << 7 | image.interlaced << 6);
    if (image.own_palette)
        APPEND_BYTES(gif, 'X', 0, 0, 'Y', 0, 0);
    /* With 7-bit colours an LZW code is one byte, and frequent clear codes keep it so. */
    APPEND_BYTES(gif, 7);
    for (int i = 0; image.pixels && i < a.width * a.height; i += 100) {
        int count = SW_MIN(a.width * a.height - i, 100);
        APPEND_BYTES(gif, count + 1, 128);
        sw_text_append(gif, image.pixels + i, (size_t)count);
    }
    APPEND_BYTES(gif, 1, 129, 0);
}

const sw_atlas_info *open_gif(sw_text *gif) {
    sw_text_print(gif, ";");
    return open_image(gif);
}

void add_png_chunk(sw_text *png, const char *type, const void *bytes, int size) {
    APPEND_BYTES(png, HIGH_FIRST(size));
    sw_text_append(png, type, 4);
    sw_text_append(png, bytes, (size_t)size);
    APPEND_BYTES(png, 0, 0, 0, 0);
}

void begin_png(sw_text *png, int width, int height, int depth, int color_type, bool interlaced) {
    sw_text_print(png, "\x89PNG\r\n\x1a\n");
    uint8_t header[] = {HIGH_FIRST(width), HIGH_FIRST(height), depth, color_type, 0, 0, interlaced};
    add_png_chunk(png, "IHDR", header, sizeof header);
}

void append_zlib(sw_text *out, const void *bytes, int size) {
    APPEND_BYTES(out, 0x78, 1);
    for (int at = 0, block; at < size; at += block) {
        block = SW_MIN(size - at, 65535);
        APPEND_BYTES(out, at + block == size, LOW_FIRST(block), LOW_FIRST(~block));
        sw_text_append(out, (const char *)bytes + at, (size_t)block);
    }
    APPEND_BYTES(out, 0, 0, 0, 0);
}

void end_png(sw_text *png, const void *rows, int size) {
    sw_text stored = {0};
    append_zlib(&stored, rows, size);
    add_png_chunk(png, "IDAT", stored.chars, stored.length);
    add_png_chunk(png, "IEND", "", 0);
    free(stored.chars);
}

static int sequence;

void begin_apng(sw_text *png, int width, int height, int frames, int plays) {
    uint8_t colors[128][3] = {{0}}, alphas[128];
    for (uint8_t i = 0; i < 128; i++) {
        colors[i][0] = i;
        alphas[i] = i == '.' ? 0 : i == '~' ? 128 : 255;
    }
    begin_png(png, width, height, 8, 3, false);
    add_png_chunk(png, "acTL", (uint8_t[]){HIGH_FIRST(frames), HIGH_FIRST(plays)}, 8);
    add_png_chunk(png, "PLTE", colors, sizeof colors);
    add_png_chunk(png, "tRNS", alphas, sizeof alphas);
    sequence = 0;
}

/* The pixels are spread over two chunks. */
static void add_apng_pixels(sw_text *png, sw_rect area, const char *pixels, bool is_default) {
    sw_text rows = {0}, stored = {0};
    for (int y = 0; y < area.height; y++) {
        APPEND_BYTES(&rows, 0);
        sw_text_append(&rows, pixels + y * area.width, (size_t)area.width);
    }
    append_zlib(&stored, rows.chars, rows.length);
    for (int half = 0; half < 2; half++) {
        rows.length = 0;
        if (!is_default)
            APPEND_BYTES(&rows, HIGH_FIRST(sequence));
        sequence += !is_default;
        sw_text_append(&rows, stored.chars + 3 * half, half ? (size_t)stored.length - 3 : 3);
        add_png_chunk(png, is_default ? "IDAT" : "fdAT", rows.chars, rows.length);
    }
    free(rows.chars);
    free(stored.chars);
}

void add_default_image(sw_text *png, int width, int height, const char *pixels) {
    add_apng_pixels(png, (sw_rect){0, 0, width, height}, pixels, true);
}

void add_apng_frame(sw_text *png, apng_frame frame, const char *pixels, bool is_default) {
    sw_rect a = frame.area;
    uint8_t control[] = {HIGH_FIRST(sequence), HIGH_FIRST(a.width),
                         HIGH_FIRST(a.height), HIGH_FIRST(a.x),
                         HIGH_FIRST(a.y),      HIGH_FIRST(frame.delay << 16 | frame.per_second),
                         frame.disposal,       frame.blend};
    add_png_chunk(png, "fcTL", control, sizeof control);
    sequence++;
    if (pixels)
        add_apng_pixels(png, a, pixels, is_default);
}

void add_flat_jpeg(sw_text *jpeg, int width, int height, int scans) {
    APPEND_BYTES(jpeg, 0xff, 0xd8, 0xff, 0xdb, 0, 67, 0);
    for (int i = 0; i < 64; i++)
        APPEND_BYTES(jpeg, 16);
    APPEND_BYTES(jpeg, 0xff, 0xc0, 0, 11, 8, height >> 8, (uint8_t)height, width >> 8,
                 (uint8_t)width, 1, 1, 0x11, 0);
    /* Each table has the one code 0: for DC a step of four bits, for AC the end of the block. */
    for (int ac = 0; ac < 2; ac++)
        APPEND_BYTES(jpeg, 0xff, 0xc4, 0, 20, ac << 4, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                     0, ac ? 0 : 4);
    for (int i = 0; i < scans; i++) /* 0 1000 0: a step of 8, which is 8 * 16 / 8 above grey */
        APPEND_BYTES(jpeg, 0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0, 0x43);
    APPEND_BYTES(jpeg, 0xff, 0xd9);
}

const sw_atlas_info *open_image(sw_text *image) {
    assert_false(image->failed);
    sw_file file = {"a.img", image->chars, (size_t)image->length};
    const sw_atlas_info *info = open_files(&file, 1, NULL);
    free(image->chars);
    *image = (sw_text){0};
    return info;
}
