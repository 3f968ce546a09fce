/* The calls that we make into stb_image, which is compiled in decoder.c and nowhere else.
 * Those that take a reader read from the start of the file. */
#ifndef SW_ATLAS_IMAGES_DECODER_H
#define SW_ATLAS_IMAGES_DECODER_H

#include "base/reader.h"

#include <spriteswarm.h>

typedef struct sw_decoded {
    uint8_t *pixels; /* RGBA, for the caller to free */
    int width, height;
    const char *failure; /* NULL, or stb_image's word for what went wrong */
    bool out_of_memory;
    bool ran_out; /* it wanted bytes from past the end of the file */
} sw_decoded;

sw_decoded sw_decode_header(sw_reader *input);

/* Fails rather than allocate a block of more than `largest_block` bytes. */
sw_decoded sw_decode_pixels(sw_reader *input, uint64_t largest_block);

/* webp.c, or left_out.c: the same for WebP. An animation gives its first frame. */
sw_decoded sw_decode_webp(sw_reader *input, bool with_pixels);

/* Undoes zlib's compression. False unless that gives just `size` bytes, which is below 2 GiB. */
bool sw_inflate(uint8_t *bytes, size_t size, const uint8_t *compressed, size_t compressed_size);

#endif
