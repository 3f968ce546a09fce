#include "texture/layout.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_WIDTH = 256 }; /* so that even a small atlas has room for glyphs */

typedef struct box {
    int width, height, frame;
} box;

static int round_up(int value, int block) {
    return block > 1 ? (value + block - 1) / block * block : value;
}

/* Filtering spreads ink over the transparent texels around it, so those are kept too. */
static sw_rect part_to_keep(const sw_layout *layout, const sw_frame *frame) {
    sw_rect ink = frame->ink;
    if (!ink.width || !ink.height)
        return (sw_rect){0, 0, 0, 0};
    int block = layout->block, spread = layout->gutter;
    int ink_bottom = frame->height - ink.y - ink.height;
    int left = SW_MAX(ink.x / block * block - spread, 0);
    int bottom = SW_MAX(ink_bottom / block * block - spread, 0);
    int right = SW_MIN(round_up(ink.x + ink.width, block) + spread, frame->width);
    int top = SW_MIN(round_up(ink_bottom + ink.height, block) + spread, frame->height);
    return (sw_rect){left, bottom, right - left, top - bottom};
}

sw_rect sw_layout_room(const sw_layout *layout, const sw_cell *cell) {
    return (sw_rect){cell->x - layout->gutter, cell->y - layout->gutter,
                     round_up(cell->kept.width, layout->block) + 2 * layout->gutter,
                     round_up(cell->kept.height, layout->block) + 2 * layout->gutter};
}

static int tallest_first(const void *first, const void *second) {
    const box *a = first, *b = second;
    return a->height != b->height ? b->height - a->height : a->frame - b->frame;
}

/* Shelf packing: boxes go left to right in rows, each row as tall as its tallest box. False if the
 * box would reach above `height`. */
static bool put_on_shelf(sw_layout *layout, box next, int height) {
    sw_rect shelf = layout->shelf;
    if (shelf.width + next.width > layout->width)
        shelf = (sw_rect){0, shelf.y + shelf.height, 0, 0};
    if (shelf.y + next.height > height || next.width > layout->width)
        return false;
    sw_cell *cell = &layout->cells[next.frame];
    *cell = (sw_cell){cell->kept, shelf.width + layout->gutter, shelf.y + layout->gutter,
                      layout->pages - 1};
    layout->shelf =
        (sw_rect){0, shelf.y, shelf.width + next.width, SW_MAX(shelf.height, next.height)};
    layout->height = SW_MAX(layout->height, shelf.y + next.height);
    return true;
}

static void fill_shelves(sw_layout *layout, const box *boxes, int count, int max_side) {
    for (const box *next = boxes; next < boxes + count; next++)
        while (!put_on_shelf(layout, *next, max_side)) {
            layout->pages++;
            layout->shelf = (sw_rect){0, 0, 0, 0};
        }
}

/* For frames that are added in play. In proportion, so that outgrowing it is ever rarer. */
static void leave_spare_room(sw_layout *layout, int max_side) {
    enum { LEAST_ROWS = 128, SHARE = 8 };
    int top = layout->shelf.y + layout->shelf.height;
    int wanted = SW_MIN(top + round_up(SW_MAX(top / SHARE, LEAST_ROWS), layout->block), max_side);
    if ((double)layout->width * wanted * layout->pages <= SW_MAX_TEXELS)
        layout->height = SW_MAX(layout->height, wanted);
}

bool sw_layout_extend(sw_layout *layout, const sw_atlas *atlas) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    if (!sw_resize(&layout->cells, (size_t)info->frame_count, sizeof(sw_cell), NULL))
        return false;
    for (int i = layout->cell_count; i < info->frame_count; i++) {
        layout->cells[i] = (sw_cell){.kept = part_to_keep(layout, &info->frames[i])};
        sw_rect room = sw_layout_room(layout, &layout->cells[i]);
        if (info->frames[i].twin != i)
            layout->cells[i] = layout->cells[info->frames[i].twin];
        else if (layout->cells[i].kept.width &&
                 !put_on_shelf(layout, (box){room.width, room.height, i}, layout->height))
            return false;
    }
    layout->cell_count = info->frame_count;
    return true;
}

static const char *name_of(const sw_atlas *atlas) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    return info->file_count && !sw_atlas_sheet(atlas, 1) ? info->files[0] : "the atlas";
}

static bool pack(sw_layout *layout, const sw_atlas *atlas, box *boxes, int max_side, int max_pages,
                 sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    const char *way_out = layout->gutter ? "; nearest filtering needs no padding" : "";
    int count = 0, widest = 0;
    double area = 0;
    for (int i = 0; i < info->frame_count; i++) {
        layout->cells[i].kept = part_to_keep(layout, &info->frames[i]);
        if (info->frames[i].twin != i || !layout->cells[i].kept.width)
            continue;
        sw_rect room = sw_layout_room(layout, &layout->cells[i]);
        if (room.width > max_side || room.height > max_side)
            return sw_fail(error, SW_ERROR_LIMIT,
                           "%s: frame %d needs %dx%d texels, but a texture's side is at most %d%s",
                           info->pages[info->frames[i].page].name, i, room.width, room.height,
                           max_side, way_out);
        boxes[count++] = (box){room.width, room.height, i};
        widest = SW_MAX(widest, room.width);
        area += (double)room.width * room.height;
    }
    /* Aim for a square, as wide as a whole number of the widest box. */
    int square = round_up((int)fmin(ceil(sqrt(area)), max_side), SW_MAX(widest, layout->block));
    layout->width = SW_MIN(SW_MAX(square, LEAST_WIDTH), max_side);
    qsort(boxes, (size_t)count, sizeof *boxes, tallest_first);
    fill_shelves(layout, boxes, count, max_side);
    leave_spare_room(layout, max_side);
    for (int i = 0; i < info->frame_count; i++)
        layout->cells[i] = layout->cells[info->frames[i].twin];

    double texels = (double)layout->width * layout->height * layout->pages;
    if (texels > SW_MAX_TEXELS || layout->pages > max_pages)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "%s: its frames need %.0f texels in %d layers; the limits are %d and %d%s",
                       name_of(atlas), texels, layout->pages, SW_MAX_TEXELS, max_pages, way_out);
    return true;
}

bool sw_layout_plan(sw_layout *layout, const sw_atlas *atlas, sw_filter filter, int max_side,
                    int max_pages, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    int block = filter == SW_FILTER_LINEAR ? SW_MIP_BLOCK : 1;
    *layout = (sw_layout){.height = block,
                          .pages = 1,
                          .cell_count = info->frame_count,
                          .block = block,
                          .gutter = filter == SW_FILTER_LINEAR ? block : 0,
                          .cells = sw_allocate((size_t)info->frame_count, sizeof(sw_cell), error)};
    box *boxes = sw_allocate((size_t)info->frame_count, sizeof *boxes, error);
    max_side = SW_MAX(SW_MIN(max_side, SW_MAX_IMAGE_SIDE) / block * block, block);
    bool packed = layout->cells && boxes && pack(layout, atlas, boxes, max_side, max_pages, error);
    free(boxes);
    return packed;
}
