/* Animated GIF. Each image in the file is a patch of a flipbook.
 *
 * The file is read twice, record by record: once to count, so that limits come before memory, and
 * once to draw. DGifSlurp would allocate every patch at its stated size before we could look. */
#include "atlas/formats/flipbook.h"
#include "atlas/formats/formats.h"
#include "atlas/images/image.h"

#include "base/memory.h"

#include <gif_lib.h>

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_PATCH = 65535, ALSO_PREVIOUS = 4 /* a disposal, as some old tools write it */ };

typedef struct reader {
    sw_loader *loader;
    sw_reader *input;
    GifFileType *gif;
    GraphicsControlBlock control; /* for the next image */
    int width, height, repeat;
    int frame_count; /* of whole images */
    int64_t patch_texels;
    const char *damage; /* why giflib failed, or NULL */
    /* For the second reading: */
    const sw_canvas *canvas;
    GifPixelType *line;
    sw_flipbook book;
} reader;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    return (int)sw_reader_read(gif->UserData, bytes, (size_t)size);
}

static bool fail_with(reader *from, int code) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM || errno == ENOMEM) /* DGifOpen can hide the cause */
        return sw_fail(from->loader->error, SW_ERROR_MEMORY, "out of memory while reading a GIF");
    const char *cause =
        from->input->position == from->input->size ? "it is cut short" : GifErrorString(code);
    from->damage = cause ? cause : "damaged data";
    return sw_malformed(from->loader, "cannot decode this GIF (%s); export it again", from->damage);
}

static bool succeeded(reader *from, int status) {
    return status != GIF_ERROR || fail_with(from, from->gif->Error);
}

/* A block's first byte is its length. */
static bool read_extension(reader *from) {
    int code;
    GifByteType *block;
    if (!succeeded(from, DGifGetExtension(from->gif, &code, &block)))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &from->control);
    bool looping = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                   !memcmp(block + 1, "NETSCAPE2.0", 11);
    while (block) {
        if (!succeeded(from, DGifGetExtensionNext(from->gif, &block)))
            return false;
        if (looping && block && block[0] >= 3 && block[1] == 1) {
            int again = block[2] | block[3] << 8;
            from->repeat = again ? again + 1 : 0;
        }
    }
    return true;
}

static bool read_records(reader *from, int most_images, bool (*on_image)(reader *)) {
    int code = 0;
    errno = 0;
    sw_reader_seek(from->input, 0);
    from->gif = DGifOpen(from->input, read_bytes, &code);
    if (!from->gif)
        return fail_with(from, code);
    from->control = no_control;
    bool going = true;
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (going && most_images && type != TERMINATE_RECORD_TYPE) {
        going = succeeded(from, DGifGetRecordType(from->gif, &type));
        if (going && type == EXTENSION_RECORD_TYPE)
            going = read_extension(from);
        if (going && type == IMAGE_DESC_RECORD_TYPE) {
            going = succeeded(from, DGifGetImageDesc(from->gif)) && on_image(from);
            most_images--;
            from->control = no_control;
            /* giflib would keep a copy of every image's header and palette. */
            GifFreeSavedImages(from->gif);
            from->gif->ImageCount = 0;
        }
    }
    DGifCloseFile(from->gif, &code);
    return going;
}

static bool skip_pixels(reader *from) {
    GifByteType *block;
    do {
        if (!succeeded(from, DGifGetCodeNext(from->gif, &block)))
            return false;
    } while (block);
    return true;
}

static bool count_image(reader *from) {
    sw_loader *loader = from->loader;
    const GifImageDesc *image = &from->gif->Image;
    if (!from->frame_count) { /* as in Chromium, the screen grows to hold the first image */
        from->width = SW_MAX(from->gif->SWidth, image->Left + image->Width);
        from->height = SW_MAX(from->gif->SHeight, image->Top + image->Height);
    }
    from->patch_texels += (int64_t)from->gif->Image.Width * from->gif->Image.Height;
    int64_t frame_texels = (int64_t)from->width * from->height * (from->frame_count + 1);
    bool whole = sw_check_image_size(loader->path, from->width, from->height, loader->error) &&
                 sw_check_frame_count(loader, from->frame_count + 1) &&
                 sw_check_frame_texels(loader, SW_MAX(frame_texels, from->patch_texels)) &&
                 skip_pixels(from);
    from->frame_count += whole;
    return whole;
}

/* As in a browser, damage after some whole images loses only what follows them. */
static bool count_images(reader *from) {
    if (!read_records(from, INT_MAX, count_image) && !(from->damage && from->frame_count))
        return false;
    return from->frame_count || sw_malformed(from->loader, "has no frames");
}

static sw_rect visible_part(const reader *from) {
    const GifImageDesc *image = &from->gif->Image;
    return (sw_rect){image->Left, image->Top,
                     SW_MIN(image->Width, from->canvas->width - image->Left),
                     SW_MIN(image->Height, from->canvas->height - image->Top)};
}

/* Pixels past the canvas, and indexes past the palette, are not drawn. */
static bool draw_patch(reader *from) {
    static const int starts[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    const GifImageDesc *image = &from->gif->Image;
    const ColorMapObject *palette = image->ColorMap ? image->ColorMap : from->gif->SColorMap;
    sw_rect visible = visible_part(from);
    if (!palette)
        return sw_malformed(from->loader, "image %d of this GIF has no palette", from->book.drawn);
    if (!image->Width || !image->Height)
        return skip_pixels(from);
    for (int pass = 0; pass < (image->Interlace ? 4 : 1); pass++) {
        for (int y = starts[pass]; y < image->Height; y += image->Interlace ? steps[pass] : 1) {
            if (!succeeded(from, DGifGetLine(from->gif, from->line, image->Width)))
                return false;
            for (int x = 0; y < visible.height && x < visible.width; x++) {
                int index = from->line[x];
                if (index == from->control.TransparentColor || index >= palette->ColorCount)
                    continue;
                GifColorType color = palette->Colors[index];
                memcpy(sw_pixel_at(from->canvas, visible.x + x, visible.y + y),
                       (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
            }
        }
    }
    return true;
}

static bool draw_frame(reader *from) {
    int mode = from->control.DisposalMode, delay = from->control.DelayTime;
    sw_begin_patch(&from->book, visible_part(from),
                   mode == DISPOSE_BACKGROUND                          ? SW_CLEAR_PATCH
                   : mode == DISPOSE_PREVIOUS || mode == ALSO_PREVIOUS ? SW_UNDO_PATCH
                                                                       : SW_KEEP_PATCH);
    if (!draw_patch(from))
        return false;
    /* Browsers play the two shortest delays as 100 ms, and files rely on it. */
    sw_end_patch(&from->book, delay < 2 ? 100 : delay * 10);
    return true;
}

/* An image's blocks can all be there, and still hold too few pixels. */
static bool draw_images(reader *from) {
    sw_loader *loader = from->loader;
    const char *damage = from->damage;
    from->damage = NULL;
    from->line = sw_allocate(WIDEST_PATCH, 1, loader->error);
    bool drawn = from->line && (read_records(from, from->frame_count, draw_frame) ||
                                (from->damage && from->book.drawn));
    free(from->line);
    damage = from->damage ? from->damage : damage;
    loader->atlas->info.frame_count = from->book.drawn;
    if (drawn && damage)
        sw_warn(loader, "does not end as a GIF should (%s); its %d whole frame%s read", damage,
                from->book.drawn, from->book.drawn > 1 ? "s were" : " was");
    return drawn;
}

bool sw_load_gif(sw_loader *loader, sw_reader *input) {
    loader->atlas->info.format = "gif";
    reader from = {.loader = loader, .input = input, .repeat = 1, .canvas = &from.book.canvas};
    bool loaded = count_images(&from) &&
                  sw_open_flipbook(loader, &from.book, from.width, from.height, from.frame_count) &&
                  draw_images(&from) && sw_add_flipbook_clip(loader, &from.book, from.repeat);
    sw_free_flipbook(&from.book);
    return loaded;
}
