#include "texture/paint.h"

#include "atlas/atlas.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* `pixels` hold this area of a page. */
static uint8_t *texel_at(sw_rect area, uint8_t *pixels, int x, int y) {
    return pixels + ((size_t)(y - area.y) * area.width + (x - area.x)) * 4;
}

/* Fills the gutter with the nearest texel of the frame, as GL_CLAMP_TO_EDGE would. */
static void repeat_edges(const sw_layout *layout, const sw_cell *cell, sw_rect area,
                         uint8_t *pixels) {
    sw_rect room = sw_layout_room(layout, cell);
    int right = cell->x + cell->kept.width - 1, top = cell->y + cell->kept.height - 1;
    for (int y = room.y; y < room.y + room.height; y++)
        for (int x = room.x; x < room.x + room.width; x++) {
            int from_x = SW_MAX(cell->x, SW_MIN(x, right)),
                from_y = SW_MAX(cell->y, SW_MIN(y, top));
            if (from_x == x && from_y == y)
                x = right; /* skip the frame itself */
            else
                memcpy(texel_at(area, pixels, x, y), texel_at(area, pixels, from_x, from_y), 4);
        }
}

static void flatten_where_clear(uint8_t *normals, int count) {
    for (uint8_t *normal = normals; normal < normals + (size_t)count * 4; normal += 4)
        if (!normal[3])
            memcpy(normal, (uint8_t[]){128, 128, UINT8_MAX, UINT8_MAX}, 4);
}

void sw_paint_frame(const sw_layout *layout, const sw_atlas *atlas, int frame, sw_rect area,
                    bool normals, uint8_t *pixels) {
    const sw_cell *cell = &layout->cells[frame];
    sw_rect kept = cell->kept;
    kept.y = sw_atlas_describe(atlas)->frames[frame].height - kept.y - kept.height;
    sw_atlas_read_as(atlas, frame, kept, texel_at(area, pixels, cell->x, cell->y + kept.height - 1),
                     -(ptrdiff_t)area.width * 4, normals ? SW_READ_NORMALS : SW_READ_COLORS);
    for (int y = 0; normals && y < kept.height; y++)
        flatten_where_clear(texel_at(area, pixels, cell->x, cell->y + y), kept.width);
    if (layout->gutter)
        repeat_edges(layout, cell, area, pixels);
}

void sw_paint_page(const sw_layout *layout, const sw_atlas *atlas, int page, bool normals,
                   uint8_t *pixels) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    memset(pixels, 0, (size_t)layout->width * layout->height * 4);
    for (int i = 0; i < info->frame_count; i++)
        if (layout->cells[i].page == page && info->frames[i].twin == i &&
            layout->cells[i].kept.width)
            sw_paint_frame(layout, atlas, i, (sw_rect){0, 0, layout->width, layout->height},
                           normals, pixels);
}

bool sw_paint_precisely(const sw_layout *layout, const sw_atlas *atlas, int frame, float *texels,
                        sw_error *error) {
    const sw_frame *painted = &sw_atlas_describe(atlas)->frames[frame];
    sw_rect kept = layout->cells[frame].kept;
    const size_t row = (size_t)kept.width * 4, size = row * (size_t)kept.height;
    uint8_t *bytes = sw_allocate(size, 1, error);
    if (!bytes)
        return false;
    kept.y = painted->height - kept.y - kept.height;
    sw_atlas_read_as(atlas, frame, kept, bytes + size - row, -(ptrdiff_t)row, SW_READ_STRAIGHT);
    for (size_t i = 0; i < size; i++)
        texels[i] =
            (float)(bytes[i] * (i % 4 < 3 ? bytes[i | 3] : UINT8_MAX)) / (UINT8_MAX * UINT8_MAX);
    free(bytes);
    return true;
}

void sw_paint_halve(uint8_t *pixels, int width, int height) {
    size_t row = (size_t)width * 4;
    uint8_t *to = pixels;
    for (int y = 0; y < height; y += 2)
        for (int x = 0; x < width; x += 2)
            for (int channel = 0; channel < 4; channel++) {
                const uint8_t *from = pixels + y * row + (size_t)x * 4 + channel;
                *to++ = (uint8_t)((from[0] + from[4] + from[row] + from[row + 4] + 2) / 4);
            }
}
