#include "app/export/picture.h"

#include "app/platform/interrupts.h"
#include "app/support/messages.h"
#include "base/error.h"
#include "base/memory.h"

#include <glad/gl.h>

#include <stdlib.h>

#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__ /* stb's own code is not ours to lint */
/* stb asserts that its memory never runs out, where we can at least say so. */
static void out_of_memory(void) {
    say("out of memory while compressing a PNG; give a smaller --size");
    exit(1);
}
#define STBIW_ASSERT(holds) ((holds) ? (void)0 : out_of_memory())
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

/* Added light can be brighter than its alpha. Straight alpha cannot say so, and would lose a glow
 * on a clear background, so the alpha is raised to hold it. */
static void straighten(uint8_t pixel[4]) {
    int alpha = SW_MAX(SW_MAX(pixel[0], pixel[1]), SW_MAX(pixel[2], pixel[3]));
    for (int channel = 0; channel < 3 && alpha && alpha < 255; channel++)
        pixel[channel] = (uint8_t)((pixel[channel] * 255 + alpha / 2) / alpha);
    pixel[3] = (uint8_t)alpha;
}

/* The same, a row at a time. */
static bool read_floats(const picture *picture, sw_error *error) {
    const size_t row = (size_t)picture->width * 4;
    float *line = sw_allocate(row, sizeof *line, error);
    for (int y = 0; line && y < picture->height; y++) {
        uint8_t *to = picture->pixels + row * (size_t)(picture->height - 1 - y);
        glReadPixels(0, y, picture->width, 1, GL_RGBA, GL_FLOAT, line);
        for (const float *from = line; from < line + row; from += 4, to += 4) {
            float alpha = SW_MIN(SW_MAX(SW_MAX(from[0], from[1]), SW_MAX(from[2], from[3])), 1);
            to[3] = (uint8_t)(SW_MAX(alpha, 0) * 255 + 0.5F);
            for (int channel = 0; channel < 3 && to[3]; channel++)
                to[channel] = (uint8_t)(SW_MIN(SW_MAX(from[channel] / alpha, 0), 1) * 255 + 0.5F);
        }
    }
    bool was_read = line != NULL;
    free(line);
    return was_read;
}

bool picture_read(picture *picture, int width, int height, bool floats, sw_error *error) {
    size_t row = (size_t)width * 4;
    *picture = (struct picture){width, height, sw_allocate((size_t)height, row, error)};
    uint8_t *pixels = picture->pixels;
    if (!pixels || floats)
        return pixels && read_floats(picture, error);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (uint8_t *top = pixels, *bottom = pixels + row * (height - 1); top < bottom; bottom -= row)
        for (size_t i = 0; i < row; i++, top++) {
            uint8_t kept = *top;
            *top = bottom[i];
            bottom[i] = kept;
        }
    for (uint8_t *pixel = pixels; pixel < pixels + row * height; pixel += 4)
        straighten(pixel);
    return true;
}

typedef struct destination {
    const char *path;
    sw_error *error;
    bool written;
} destination;

/* stb hands over the whole file in one call. */
static void write_file(void *context, void *bytes, int size) {
    destination *to = context;
    to->written = save_file(to->path, bytes, (size_t)size, to->error);
}

bool picture_save_png(const picture *picture, const char *path, sw_error *error) {
    destination to = {path, error, false};
    if (!stbi_write_png_to_func(write_file, &to, picture->width, picture->height, 4,
                                picture->pixels, 0))
        return sw_fail(error, SW_ERROR_MEMORY, "%s: out of memory while compressing it", path);
    return to.written;
}
