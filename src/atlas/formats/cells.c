#include "atlas/formats/cells.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

sw_canvas sw_make_canvas(int width, int height, sw_error *error) {
    size_t stride = (size_t)width * 4;
    return (sw_canvas){sw_allocate((size_t)height, stride, error), width, height, stride};
}

void sw_copy_area(const sw_canvas *target, const sw_canvas *source, sw_rect area) {
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
        uint8_t *row = sw_pixel_at(target, area.x, y);
        if (source)
            memcpy(row, sw_pixel_at(source, area.x, y), (size_t)area.width * 4);
        else
            memset(row, 0, (size_t)area.width * 4);
    }
}

bool sw_check_frame_texels(sw_loader *loader, int64_t texels) {
    return texels <= SW_MAX_TEXELS ||
           sw_over_limit(loader,
                         "its frames hold more than the limit of %d texels; use fewer, or scale "
                         "them down",
                         SW_MAX_TEXELS);
}

enum { MOST_PAGES = 256 }; /* for one layout */

typedef struct layout {
    int page_count;
    sw_canvas pages[MOST_PAGES];
} layout;

static int tallest_first(const void *first, const void *second) {
    const sw_cell *a = *(sw_cell *const *)first, *b = *(sw_cell *const *)second;
    if (a->canvas.height != b->canvas.height)
        return b->canvas.height - a->canvas.height;
    return a < b ? -1 : a > b;
}

/* Fills rows of at most `width`, and returns false if the pages run out. */
static bool fill_rows(layout *plan, sw_cell *const *order, int count, int width) {
    *plan = (layout){.page_count = 1};
    for (int i = 0, x = 0, y = 0; i < count; i++) {
        sw_cell *cell = order[i];
        if (x + cell->canvas.width > width) {
            x = 0;
            y = plan->pages[plan->page_count - 1].height;
        }
        if (y + cell->canvas.height > SW_MAX_IMAGE_SIDE) {
            if (plan->page_count++ == MOST_PAGES)
                return false;
            y = 0;
        }
        *cell = (sw_cell){cell->canvas, plan->page_count - 1, x, y};
        x += cell->canvas.width;
        sw_canvas *page = &plan->pages[cell->page];
        page->width = SW_MAX(page->width, x);
        page->height = SW_MAX(page->height, y + cell->canvas.height);
    }
    return true;
}

/* Rows as wide as the widest cell waste nothing when all are alike. They are made wider only where
 * the pages would run out, which at the widest they cannot: the texels are within their limit. */
static bool plan_pages(sw_loader *loader, layout *plan, sw_cell *cells, int count) {
    sw_cell **order = sw_allocate((size_t)count, sizeof(sw_cell *), loader->error);
    if (!order)
        return false;
    int width = 1;
    for (int i = 0; i < count; i++) {
        order[i] = &cells[i];
        width = SW_MAX(width, cells[i].canvas.width);
    }
    qsort(order, (size_t)count, sizeof(sw_cell *), tallest_first);
    while (!fill_rows(plan, order, count, width))
        width = SW_MIN(2 * width, SW_MAX_IMAGE_SIDE);
    free(order);
    return true;
}

bool sw_lay_out_cells(sw_loader *loader, sw_cell *cells, int count) {
    int64_t texels = 0, with_gaps = loader->atlas->page_texels;
    for (int i = 0; i < count; i++)
        texels += (int64_t)cells[i].canvas.width * cells[i].canvas.height;
    layout plan;
    if (!sw_check_frame_texels(loader, texels) || !plan_pages(loader, &plan, cells, count))
        return false;
    for (int i = 0; i < plan.page_count; i++)
        with_gaps += (int64_t)plan.pages[i].width * plan.pages[i].height;
    if (!sw_check_frame_texels(loader, with_gaps))
        return false;

    int first_page = loader->atlas->info.page_count;
    for (sw_canvas *page = plan.pages; page < plan.pages + plan.page_count; page++) {
        page->stride = (size_t)page->width * 4;
        page->pixels = sw_add_blank_page(loader, page->width, page->height);
        if (!page->pixels)
            return false;
    }
    for (sw_cell *cell = cells; cell < cells + count; cell++) {
        cell->canvas.pixels = sw_pixel_at(&plan.pages[cell->page], cell->x, cell->y);
        cell->canvas.stride = plan.pages[cell->page].stride;
        cell->page += first_page;
    }
    return true;
}

bool sw_add_cell_frame(sw_loader *loader, const sw_cell *cell, const char *name) {
    sw_stated_frame frame = {.name = name,
                             .pages_back = loader->atlas->info.page_count - 1 - cell->page,
                             .x = cell->x,
                             .y = cell->y,
                             .width = cell->canvas.width,
                             .height = cell->canvas.height};
    return sw_add_frame(loader, &frame);
}

sw_cell *sw_add_equal_frames(sw_loader *loader, int width, int height, int count) {
    sw_cell *cells = sw_allocate((size_t)count, sizeof *cells, loader->error);
    for (int i = 0; cells && i < count; i++)
        cells[i].canvas = (sw_canvas){.width = width, .height = height};
    bool added = cells && sw_lay_out_cells(loader, cells, count);
    for (int i = 0; added && i < count; i++)
        added = sw_add_cell_frame(loader, &cells[i], NULL);
    if (added)
        return cells;
    free(cells);
    return NULL;
}
