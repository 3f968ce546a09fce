/* One sheet, from its descriptor to an atlas of its own. */
#include "atlas/sheets/sheet.h"
#include "atlas/formats/formats.h"
#include "atlas/formats/normals.h"
#include "atlas/images/image.h"
#include "atlas/map_data.h"

#include "base/memory.h"

#include <string.h>

enum { DEFAULT_FPS = 12 };

const char *sw_sheet_label(const sw_sheet_desc *desc) {
    if (desc->path)
        return desc->path;
    if (desc->files)
        return desc->files[0].name;
    return desc->name ? desc->name : "pixels";
}

static bool check_source(const sw_sheet_desc *desc, sw_error *error) {
    if ((desc->path != NULL) + (desc->files != NULL) + (desc->pixels != NULL) != 1)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a sheet needs one source: a path, pixels, or at least one file in memory");
    if (desc->pixels && (desc->width < 1 || desc->height < 1))
        return sw_fail(error, SW_ERROR_ARGUMENT, "a sheet of pixels needs at least one pixel");
    bool usable = !desc->files || desc->file_count > 0;
    for (int i = 0; desc->files && usable && i < desc->file_count; i++)
        usable = desc->files[i].name && (desc->files[i].bytes || !desc->files[i].size);
    return usable ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "a sheet in memory needs at least one file, each with a name and bytes");
}

static bool check_cut(const sw_atlas_desc *cut, sw_error *error) {
    if (cut->columns < 0 || cut->rows < 0 || cut->cell_width < 0 || cut->cell_height < 0 ||
        cut->margin < 0 || cut->spacing < 0)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a grid's counts, cell size, margin and spacing cannot be negative");
    if ((cut->columns || cut->rows) && (cut->cell_width || cut->cell_height))
        return sw_fail(error, SW_ERROR_ARGUMENT, "give a grid or a cell size, not both");
    if (cut->fps != 0 && !(cut->fps >= 0.001 && cut->fps <= 100000))
        return sw_fail(error, SW_ERROR_ARGUMENT, "fps must be from 0.001 to 100000, not %g",
                       cut->fps);
    return true;
}

bool sw_check_sheet(const sw_sheet_desc *desc, sw_error *error) {
    return check_source(desc, error) && check_cut(&desc->cut, error) &&
           sw_check_pivot(desc->pivot, error) && sw_check_custom_clips(desc->clips, error);
}

static bool load_pixels(sw_loader *loader) {
    const sw_sheet_desc *sheet = loader->sheet;
    if (!sw_check_image_size(loader->path, sheet->width, sheet->height, loader->error))
        return false;
    uint8_t *page = sw_add_blank_page(loader, sheet->width, sheet->height);
    if (page)
        memcpy(page, sheet->pixels, (size_t)sheet->width * (size_t)sheet->height * 4);
    return page && sw_load_grid(loader);
}

bool sw_open_sheet(sw_loader *loader) {
    const sw_sheet_desc *sheet = loader->sheet;
    loader->path = sw_sheet_label(sheet);
    loader->desc = sheet->cut;
    loader->atlas = sw_allocate(1, sizeof *loader->atlas, loader->error);
    if (!loader->atlas || (sheet->files && !sw_finder_use_memory(loader->finder, sheet->files,
                                                                 sheet->file_count, loader->error)))
        return false;
    loader->atlas->default_ms = 1000.0 / (sheet->cut.fps != 0 ? sheet->cut.fps : DEFAULT_FPS);
    if (!(sheet->pixels ? load_pixels(loader) : sw_load_file(loader)))
        return false;
    loader->line = 0;
    if (!loader->atlas->info.frame_count)
        return sw_malformed(loader, "has no frames");
    return sw_finish_frames(loader);
}

static void set_pivots(sw_loader *loader, sw_vec2 fractions) {
    sw_atlas *atlas = loader->atlas;
    if (SW_MIN(fractions.x, fractions.y) < -1 || SW_MAX(fractions.x, fractions.y) > 2)
        sw_warn(loader,
                "the pivot %g,%g lies far outside the frame: it takes fractions, not pixels, so "
                "0.5,1 is the middle of the bottom edge",
                fractions.x, fractions.y);
    for (sw_frame *frame = atlas->frames; frame < atlas->frames + atlas->info.frame_count;
         frame++) {
        frame->pivot_x = fractions.x * (float)frame->width;
        frame->pivot_y = fractions.y * (float)frame->height;
    }
}

/* Its pages are not image files, whose normal maps come as they are decoded. */
static bool add_normals_by_frame(sw_loader *loader) {
    const sw_sheet_desc *sheet = loader->sheet;
    if (sheet->pixels)
        return !sheet->normals || sw_add_page_normals(loader, 0);
    const char *format = loader->atlas->info.format;
    const bool is_folder = !strcmp(format, "folder");
    const bool holds_its_pixels = !strcmp(format, "ase") || !strcmp(format, "gif") ||
                                  !strcmp(format, "apng") || !strcmp(format, "webp");
    return !(holds_its_pixels || (is_folder && sheet->normals)) ||
           sw_add_frame_normals(loader, sheet->normals);
}

bool sw_finish_sheet(sw_loader *loader) {
    const sw_sheet_desc *sheet = loader->sheet;
    sw_atlas *atlas = loader->atlas;
    bool plain = !strcmp(atlas->info.format, "grid");
    if (!add_normals_by_frame(loader) || !sw_finish_pages(loader))
        return false;
    sw_find_ink(atlas);
    if (sheet->pivot)
        set_pivots(loader, *sheet->pivot);
    if (sheet->clips && (plain || !sheet->only_if_plain) && !sw_use_custom_clips(loader))
        return false;
    if (plain && !sw_asks_for_grid(loader)) {
        sw_guess_grid(atlas);
        if (!sheet->pixels && !sw_find_descriptor_beside(loader))
            return false;
    }
    return sw_finish_warnings(loader);
}

void sw_close_sheet(sw_loader *loader) {
    sw_atlas_destroy(loader->atlas);
    sw_map_data_let_go(loader->map);
    loader->atlas = NULL;
    loader->map = NULL;
}
