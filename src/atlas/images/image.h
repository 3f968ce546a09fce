/* PNG, JPEG, BMP and TGA, decoded by a private copy of stb_image, and WebP. A header is read apart
 * from the pixels, so that a sheet can be refused before any of them take memory. */
#ifndef SW_ATLAS_IMAGES_IMAGE_H
#define SW_ATLAS_IMAGES_IMAGE_H

#include "base/reader.h"

#include <spriteswarm.h>

/* Whether the file begins as some image does, even one of a kind that cannot be decoded. */
bool sw_is_image(sw_reader *input);

/* Fails if a side is over SW_MAX_IMAGE_SIDE. */
bool sw_image_measure(sw_reader *input, int *width, int *height, sw_error *error);

/* Upright RGBA, for the caller to free. The size is the one that was measured. */
uint8_t *sw_image_decode(sw_reader *input, int width, int height, sw_error *error);

bool sw_is_animated_webp(sw_reader *input);

bool sw_is_data_uri(const char *name);

/* `bytes` has room for the URI's length. False if it is not valid. */
bool sw_decode_data_uri(const char *uri, uint8_t *bytes, size_t *size);

/* In place. False if it is not valid. */
bool sw_undo_base64(uint8_t *bytes, size_t *size);

bool sw_check_image_size(const char *path, int64_t width, int64_t height, sw_error *error);

/* It also sets `orientation` to EXIF's, from 1 to 8, if the file has one. */
bool sw_check_jpeg(sw_reader *input, int *orientation, sw_error *error);

#endif
