#include "atlas/formats/mirror.h"

#include "atlas/formats/normals.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Frames of the same likeness share a copy. It is all ints, so it has no padding. */
typedef struct likeness {
    int page, turns, flip;
    sw_rect stored;
} likeness;

static void copy_mirrored(sw_patch_view from, int flip, const sw_canvas *to) {
    for (int v = 0; v < to->height; v++)
        for (int u = 0; u < to->width; u++)
            memcpy(sw_pixel_at(to, flip & SW_FLIP_X ? to->width - 1 - u : u,
                               flip & SW_FLIP_Y ? to->height - 1 - v : v),
                   from.origin + u * from.right + v * from.down, 4);
}

static bool copy_frame(sw_loader *loader, const sw_frame *frame, int flip, const sw_cell *cell) {
    const sw_page *page = &loader->atlas->pages[frame->page];
    sw_patch_view view = sw_view_patch(loader->atlas, frame);
    copy_mirrored(view, flip, &cell->canvas);
    if (!page->normals)
        return true;
    const sw_canvas to = sw_normals_at(
        loader, cell->page, (sw_rect){cell->x, cell->y, cell->canvas.width, cell->canvas.height});
    if (!to.pixels)
        return false;
    view.origin = page->normals + (view.origin - page->pixels);
    copy_mirrored(view, flip, &to);
    for (int i = 0; i < to.width * to.height; i++) { /* red and green lean the other way too */
        uint8_t *normal = sw_pixel_at(&to, i % to.width, i / to.width);
        normal[0] ^= flip & SW_FLIP_X ? UINT8_MAX : 0;
        normal[1] ^= flip & SW_FLIP_Y ? UINT8_MAX : 0;
    }
    return true;
}

static void move_to(sw_frame *frame, int flip, const sw_cell *cell) {
    sw_rect *patch = &frame->patch;
    patch->x = flip & SW_FLIP_X ? frame->width - patch->x - patch->width : patch->x;
    patch->y = flip & SW_FLIP_Y ? frame->height - patch->y - patch->height : patch->y;
    frame->page = cell->page;
    frame->turns = 0;
    frame->stored = (sw_rect){cell->x, cell->y, patch->width, patch->height};
}

static bool mirror(sw_loader *loader, const uint8_t *flips, sw_index *seen, likeness *keys,
                   sw_cell *cells) {
    sw_atlas *atlas = loader->atlas;
    int count = 0;
    for (int i = 0; i < atlas->info.frame_count; i++) {
        const sw_frame *frame = &atlas->frames[i];
        keys[i] = (likeness){frame->page, frame->turns, flips[i], frame->stored};
        if (flips[i] && frame->patch.width &&
            sw_index_add(seen, &keys[i], sizeof *keys, count) == count)
            cells[count++].canvas =
                (sw_canvas){.width = frame->patch.width, .height = frame->patch.height};
    }
    if (count && !sw_lay_out_cells(loader, cells, count))
        return false;
    for (int i = 0, copied = 0; i < atlas->info.frame_count; i++) {
        const int cell = sw_index_find(seen, &keys[i], sizeof *keys);
        if (cell >= 0 && !sw_decode_page(loader, keys[i].page))
            return false;
        if (cell == copied && !copy_frame(loader, &atlas->frames[i], flips[i], &cells[copied++]))
            return false;
        if (cell >= 0)
            move_to(&atlas->frames[i], flips[i], &cells[cell]);
    }
    return true;
}

bool sw_mirror_frames(sw_loader *loader, const uint8_t *flips) {
    const int count = loader->atlas->info.frame_count;
    sw_index seen = {0};
    likeness *keys = sw_allocate((size_t)count, sizeof *keys, loader->error);
    sw_cell *cells = keys ? sw_allocate((size_t)count, sizeof *cells, loader->error) : NULL;
    bool done = cells && sw_index_reserve(&seen, count, loader->error) &&
                mirror(loader, flips, &seen, keys, cells);
    free(seen.slots);
    free(keys);
    free(cells);
    return done;
}
