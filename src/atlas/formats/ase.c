/* Takes an Aseprite file through its steps: read, check the limits, draw, and add the clips. */
#include "atlas/formats/ase.h"
#include "atlas/formats/formats.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A linked cel takes a few bytes of file and a whole pass to draw, so the drawing has a limit. */
enum { MOST_TEXELS_DRAWN = 4 * SW_MAX_TEXELS, LEAST_TEXELS_A_PASS = 256 };

bool sw_is_ase(sw_reader *input) {
    uint8_t head[16] = {0};
    sw_reader_seek(input, 0);
    size_t size = sw_reader_read(input, head, sizeof head);
    /* UTF-16 text may have the same two bytes, but not a colour depth after them. */
    uint32_t bits = sw_little_endian(head + 12, 2);
    bool utf16 = head[0] + head[1] == 0xff + 0xfe && bits != 8 && bits != 16 && bits != 32;
    return size >= 6 && head[4] == 0xe0 && head[5] == 0xa5 && memchr(head, 0, size) && !utf16;
}

static int64_t area_of(const sw_ase_data *data) {
    return (int64_t)data->width * data->height;
}

static bool check_limits(const sw_ase *ase) {
    int64_t canvas = (int64_t)ase->width * ase->height;
    int64_t held = canvas * ase->group_depth, largest_cel = 0;
    int64_t drawn = (canvas + LEAST_TEXELS_A_PASS) * ase->group_count * ase->frame_count;
    for (int i = 0; i < ase->tileset_count; i++)
        held += area_of(&ase->tilesets[i].data);
    for (int i = 0; i < ase->cel_count; i++) {
        const sw_ase_cel *cel = &ase->cels[i];
        largest_cel = SW_MAX(largest_cel, area_of(&cel->data));
        drawn += area_of(&cel->data) + LEAST_TEXELS_A_PASS;
        if (ase->layers[cel->layer].tileset != SW_ASE_NONE)
            drawn += canvas;
    }
    if (held + largest_cel > SW_MAX_TEXELS)
        return sw_over_limit(ase->loader,
                             "its tilesets, nested groups and largest cel hold more than the limit "
                             "of %d texels; trim it, or flatten its layers",
                             SW_MAX_TEXELS);
    return drawn <= MOST_TEXELS_DRAWN ||
           sw_over_limit(ase->loader,
                         "its layers, over all frames, hold more than the limit of %d texels; "
                         "hide or flatten some",
                         MOST_TEXELS_DRAWN);
}

static void release(sw_ase *ase) {
    for (int i = 0; i < ase->tileset_count; i++)
        free(ase->tilesets[i].pixels);
    void *arrays[] = {ase->frames,   ase->durations, ase->layers, ase->cels,
                      ase->tilesets, ase->palettes,  ase->tags,   ase->keys};
    for (int i = 0; i < SW_COUNT_OF(arrays); i++)
        free(arrays[i]);
    sw_arena_free(&ase->names);
}

/* Each frame is drawn in its cell's corner, and then stretched by the shape of a pixel, from the
 * last pixel back. */
static bool draw(sw_ase *ase, sw_cell *cells) {
    const int across = ase->pixel_width, down = ase->pixel_height;
    for (int i = 0; i < ase->frame_count; i++) {
        cells[i].canvas.width = ase->width;
        cells[i].canvas.height = ase->height;
    }
    if (!sw_ase_draw(ase, cells))
        return false;
    for (int i = 0; across != down && i < ase->frame_count; i++)
        for (int y = ase->height * down - 1; y >= 0; y--)
            for (int x = ase->width * across - 1; x >= 0; x--)
                memmove(sw_pixel_at(&cells[i].canvas, x, y),
                        sw_pixel_at(&cells[i].canvas, x / across, y / down), 4);
    return true;
}

bool sw_load_ase(sw_loader *loader, sw_reader *input) {
    loader->atlas->info.format = "ase";
    sw_ase ase = {.loader = loader, .input = input};
    sw_cell *cells = NULL;
    if (sw_ase_read(&ase) && check_limits(&ase))
        cells = sw_add_equal_frames(loader, ase.width * ase.pixel_width,
                                    ase.height * ase.pixel_height, ase.frame_count);
    const sw_annotations notes = {ase.tags, ase.keys, .tag_count = ase.tag_count,
                                  .key_count = ase.key_count, .durations = ase.durations};
    bool loaded = cells && draw(&ase, cells) && sw_apply_annotations(loader, notes);
    free(cells);
    release(&ase);
    return loaded;
}
