/* Pages, frames and clips that a caller adds to a loaded atlas. */
#include "atlas/images/image.h"
#include "atlas/loader.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int sw_atlas_copy_page(sw_atlas *atlas, sw_page page, sw_error *error) {
    int index = atlas->info.page_count;
    size_t texels = (size_t)page.width * (size_t)page.height;
    if (atlas->page_texels + (int64_t)texels > SW_MAX_TEXELS) {
        sw_set_error(error, SW_ERROR_LIMIT,
                     "%.200s: with it, the atlas's pages would pass the limit of %d texels",
                     page.name, SW_MAX_TEXELS);
        return SW_NO_PAGE;
    }
    page.name = sw_arena_text(&atlas->arena, page.name, strlen(page.name), error);
    uint8_t *pixels = page.name ? sw_allocate(texels, 4, error) : NULL;
    if (!pixels ||
        !sw_reserve(&atlas->pages, &atlas->page_capacity, index + 1, sizeof page, error)) {
        free(pixels);
        return SW_NO_PAGE;
    }
    page.straight = NULL;
    page.pixels = memcpy(pixels, page.pixels, texels * 4);
    atlas->pages[atlas->info.page_count++] = page;
    atlas->info.pages = atlas->pages;
    atlas->page_texels += (int64_t)texels;
    return index;
}

int sw_atlas_add_page(sw_atlas *atlas, const char *name, const uint8_t *pixels, int width,
                      int height, sw_error *error) {
    if (!name || !pixels || width < 1 || height < 1) {
        sw_set_error(error, SW_ERROR_ARGUMENT, "a page needs a name and at least one pixel");
        return SW_NO_PAGE;
    }
    if (!sw_check_image_size(name, width, height, error))
        return SW_NO_PAGE;
    int index = sw_atlas_copy_page(atlas, (sw_page){name, width, height, .pixels = pixels}, error);
    if (index != SW_NO_PAGE)
        sw_premultiply((uint8_t *)atlas->pages[index].pixels, (size_t)width * (size_t)height);
    return index;
}

bool sw_check_pivot(const sw_vec2 *fractions, sw_error *error) {
    enum { FARTHEST = SW_FARTHEST_PIVOT / SW_MAX_IMAGE_SIDE };
    return !fractions || (fabsf(fractions->x) <= FARTHEST && fabsf(fractions->y) <= FARTHEST) ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "a pivot is given as fractions of the frame, from -%d to %d, not %g,%g",
                   FARTHEST, FARTHEST, fractions->x, fractions->y);
}

static bool check_area(const sw_atlas *atlas, const char *name, int index, sw_rect area,
                       sw_error *error) {
    if (!name)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a frame needs a name");
    if (index < 0 || index >= atlas->info.page_count)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "frame \"%.200s\" is on page %d, but the pages are 0 to %d", name, index,
                       atlas->info.page_count - 1);
    const sw_page *page = &atlas->pages[index];
    if (area.x < 0 || area.y < 0 || area.width < 1 || area.height < 1 ||
        area.width > page->width - area.x || area.height > page->height - area.y)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "%s: frame \"%.200s\" (%dx%d at %d,%d) is no part of this %dx%d page",
                       page->name, name, area.width, area.height, area.x, area.y, page->width,
                       page->height);
    return sw_atlas_has_room(atlas, name, area, error);
}

bool sw_atlas_has_room(const sw_atlas *atlas, const char *name, sw_rect area, sw_error *error) {
    if (atlas->info.frame_count == SW_MAX_ATLAS_FRAMES ||
        atlas->frame_texels + (int64_t)area.width * area.height > SW_MAX_TEXELS)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "with \"%.200s\", the atlas would pass its limit of %d frames or %d texels",
                       name, SW_MAX_ATLAS_FRAMES, SW_MAX_TEXELS);
    return true;
}

int sw_atlas_add_frame(sw_atlas *atlas, const char *name, int page, sw_rect area,
                       const sw_vec2 *pivot, sw_error *error) {
    if (!check_area(atlas, name, page, area, error) || !sw_check_pivot(pivot, error))
        return SW_NO_FRAME;
    const sw_sheet *sheet = sw_sheet_of_page(atlas, page);
    if (!pivot && sheet)
        pivot = sheet->desc.pivot;
    int index = atlas->info.frame_count;
    sw_frame frame = {.name = sw_arena_text(&atlas->arena, name, strlen(name), error),
                      .width = area.width,
                      .height = area.height,
                      .pivot_x = (pivot ? pivot->x : 0.5F) * (float)area.width,
                      .pivot_y = (pivot ? pivot->y : 0.5F) * (float)area.height,
                      .patch = {0, 0, area.width, area.height},
                      .stored = area,
                      .page = page,
                      .twin = index};
    sw_measure_ink(atlas, &frame);
    if (!frame.name || !sw_index_reserve(&atlas->frame_names.bare, index + 1, error) ||
        !sw_atlas_push_frame(atlas, &frame, error))
        return SW_NO_FRAME;
    sw_atlas_file_bare_name(atlas, &atlas->frame_names, frame.name, index);
    return index;
}

int sw_atlas_white(sw_atlas *atlas, sw_error *error) {
    static const char name[] = "white square of 2x2";
    uint8_t pixels[2 * 2 * 4];
    int frame = sw_atlas_frame(atlas, name);
    if (frame == SW_NO_FRAME) {
        int page =
            sw_atlas_add_page(atlas, name, memset(pixels, UINT8_MAX, sizeof pixels), 2, 2, error);
        if (page != SW_NO_PAGE)
            frame = sw_atlas_add_frame(atlas, name, page, (sw_rect){0, 0, 2, 2}, NULL, error);
    }
    return frame == SW_NO_FRAME ? SW_NO_CLIP : SW_STILL(frame);
}

int sw_atlas_add_clip(sw_atlas *atlas, const sw_clip *clip, sw_error *error) {
    if (!sw_index_reserve(&atlas->clip_names.bare, atlas->info.clip_count + 1, error))
        return SW_NO_CLIP;
    int index = sw_atlas_push_clip(atlas, clip, error);
    if (index != SW_NO_CLIP)
        sw_atlas_file_bare_name(atlas, &atlas->clip_names, atlas->clips[index].name, index);
    return index;
}
