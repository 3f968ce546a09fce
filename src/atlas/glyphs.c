/* Frames for labels' glyphs, which are put on shelves of pages of their own as they come. */
#include "atlas/atlas.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_SIDE = 256, GLYPHS_TO_A_SIDE = 3 /* at least */ };

static bool start_page(sw_atlas *atlas, int side, sw_error *error) {
    uint8_t *clear = sw_allocate((size_t)side * (size_t)side, 4, error);
    int page =
        clear ? sw_atlas_copy_page(atlas, (sw_page){"glyphs", side, side, .pixels = clear}, error)
              : SW_NO_PAGE;
    free(clear);
    if (page != SW_NO_PAGE) {
        atlas->glyph_page = page;
        atlas->glyph_shelf = (sw_rect){0, 0, 0, 0};
    }
    return page != SW_NO_PAGE;
}

static bool find_room(sw_atlas *atlas, sw_rect *room, sw_error *error) {
    sw_rect *shelf = &atlas->glyph_shelf;
    int side = atlas->glyph_page ? atlas->pages[atlas->glyph_page].width : 0;
    if (shelf->width + room->width > side)
        *shelf = (sw_rect){0, shelf->y + shelf->height, 0, 0};
    if ((room->width > side || shelf->y + room->height > side) &&
        !start_page(atlas, SW_MAX(GLYPHS_TO_A_SIDE * SW_MAX(room->width, room->height), PAGE_SIDE),
                    error))
        return false;
    room->x = shelf->width;
    room->y = shelf->y;
    shelf->width += room->width;
    shelf->height = SW_MAX(shelf->height, room->height);
    return true;
}

int sw_atlas_add_glyph(sw_atlas *atlas, sw_page picture, sw_vec2 pivot, sw_error *error) {
    int index = sw_index_find(&atlas->frame_names.whole, picture.name, strlen(picture.name));
    if (index >= 0)
        return index;
    index = atlas->info.frame_count;
    sw_rect room = {0, 0, picture.width, picture.height};
    if (!sw_atlas_has_room(atlas, picture.name, room, error) ||
        (room.width && !find_room(atlas, &room, error)))
        return SW_NO_FRAME;
    const sw_page *page = &atlas->pages[atlas->glyph_page];
    for (int y = 0; y < room.height; y++)
        memcpy((uint8_t *)page->pixels + ((size_t)(room.y + y) * page->width + room.x) * 4,
               picture.pixels + (size_t)y * room.width * 4, (size_t)room.width * 4);
    sw_frame frame = {.name =
                          sw_arena_text(&atlas->arena, picture.name, strlen(picture.name), error),
                      .width = room.width,
                      .height = room.height,
                      .pivot_x = pivot.x,
                      .pivot_y = pivot.y,
                      .patch = {0, 0, room.width, room.height},
                      .stored = room,
                      .page = atlas->glyph_page,
                      .twin = index};
    sw_measure_ink(atlas, &frame);
    return frame.name && sw_atlas_push_frame(atlas, &frame, error) ? index : SW_NO_FRAME;
}
