/* What was drawn, read back and saved. */
#ifndef APP_EXPORT_PICTURE_H
#define APP_EXPORT_PICTURE_H

#include <spriteswarm.h>

typedef struct picture {
    int width, height;
    uint8_t *pixels; /* RGBA with straight alpha, top row first; the caller frees them */
} picture;

/* Reads the bound framebuffer. */
bool picture_read(picture *picture, int width, int height, bool floats, sw_error *error);
bool picture_save_png(const picture *picture, const char *path, sw_error *error);

#endif
