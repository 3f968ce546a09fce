/* WebP, through libwebp: as an image, and as an animation. */
#include "atlas/formats/flipbook.h"
#include "atlas/formats/formats.h"
#include "atlas/images/decoder.h"
#include "atlas/images/image.h"

#include "base/memory.h"

#include <webp/demux.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 30 };

/* The bytes are for the caller to free, and NULL if memory ran out. */
static WebPData read_bytes(sw_reader *input, uint64_t most) {
    const size_t size = (size_t)SW_MIN(input->size, most);
    uint8_t *bytes = sw_allocate(size, 1, NULL);
    sw_reader_seek(input, 0);
    return (WebPData){bytes, bytes ? sw_reader_read(input, bytes, size) : 0};
}

/* The decoder of animations takes a still too, as one of one frame. */
static void decode_first_frame(const WebPData *data, sw_decoded *image) {
    const size_t size = (size_t)image->width * (size_t)image->height * 4;
    errno = 0;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(data, NULL);
    uint8_t *canvas;
    int end_ms;
    if (decoder && WebPAnimDecoderGetNext(decoder, &canvas, &end_ms) &&
        (image->pixels = sw_allocate(size, 1, NULL)))
        memcpy(image->pixels, canvas, size);
    else
        *image =
            (sw_decoded){.failure = "it is damaged or cut short", .out_of_memory = errno == ENOMEM};
    WebPAnimDecoderDelete(decoder);
}

sw_decoded sw_decode_webp(sw_reader *input, bool with_pixels) {
    enum { HEADER = 64 };
    const WebPData data = read_bytes(input, with_pixels ? MOST_BYTES : HEADER);
    sw_decoded image = {.out_of_memory = !data.bytes};
    if (!data.bytes || !WebPGetInfo(data.bytes, data.size, &image.width, &image.height))
        image.failure = "it is damaged or cut short";
    else if (with_pixels)
        decode_first_frame(&data, &image);
    free((void *)data.bytes);
    return image;
}

static bool fail_to_play(sw_loader *loader) {
    if (errno == ENOMEM)
        return sw_fail(loader->error, SW_ERROR_MEMORY, "out of memory while reading a WebP");
    return sw_malformed(loader,
                        "cannot decode this WebP (it is damaged or cut short); export it again");
}

static bool play(sw_loader *loader, WebPAnimDecoder *decoder, sw_flipbook *book) {
    WebPAnimInfo info;
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info))
        return fail_to_play(loader);
    const sw_rect whole = {0, 0, (int)info.canvas_width, (int)info.canvas_height};
    if (!sw_check_frame_count(loader, info.frame_count) ||
        !sw_open_flipbook(loader, book, whole.width, whole.height, (int)info.frame_count))
        return false;
    for (int begin = 0, end; WebPAnimDecoderHasMoreFrames(decoder); begin = end) {
        sw_canvas frame = book->canvas;
        if (!WebPAnimDecoderGetNext(decoder, &frame.pixels, &end))
            return fail_to_play(loader);
        sw_copy_area(&book->canvas, &frame, whole);
        /* Browsers play the shortest delays as 100 ms, as in a GIF. */
        sw_end_patch(book, (double)end - begin <= 10 ? 100 : (double)end - begin);
    }
    return sw_add_flipbook_clip(loader, book, (int)info.loop_count);
}

bool sw_load_webp(sw_loader *loader, sw_reader *input) {
    loader->atlas->info.format = "webp";
    int width, height;
    if (!sw_image_measure(input, &width, &height, loader->error))
        return false;
    errno = 0;
    const WebPData data = read_bytes(input, MOST_BYTES);
    WebPAnimDecoder *decoder = data.bytes ? WebPAnimDecoderNew(&data, NULL) : NULL;
    sw_flipbook book = {0};
    bool played = play(loader, decoder, &book);
    sw_free_flipbook(&book);
    WebPAnimDecoderDelete(decoder);
    free((void *)data.bytes);
    return played;
}
