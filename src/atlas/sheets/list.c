/* The ways into an atlas, all of which load a list of sheets. */
#include "atlas/sheets/sheet.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct pending {
    sw_loader loader;
    sw_finder memory; /* for a sheet that brings its own files */
} pending;

typedef struct build {
    const sw_sheet_desc *sheets;
    int count;
    const sw_atlas *earlier;
    sw_error *error;
    pending *pending; /* one for each sheet */
    int current;
    sw_finder disk;
    int64_t page_texels, frame_texels;
    int frames, listed_frames;
} build;

static bool is_copy(const build *all, int index) {
    return all->earlier && !all->sheets[index].path;
}

static void count_copy(build *all, const sw_sheet_info *sheet) {
    const sw_page *pages = all->earlier->pages + sheet->first_page;
    for (int i = 0; i < sheet->page_count; i++)
        all->page_texels += (int64_t)pages[i].width * pages[i].height;
}

static bool count_opened(build *all, sw_loader *loader) {
    all->page_texels += loader->atlas->page_texels;
    all->frame_texels += loader->atlas->frame_texels;
    all->frames += loader->atlas->info.frame_count;
    all->listed_frames += loader->atlas->listed_frames;
    if (all->frames > SW_MAX_ATLAS_FRAMES || all->frame_texels > SW_MAX_TEXELS)
        return sw_over_limit(loader,
                             "with the sheets before it, the frames pass the limit of %d, or of %d "
                             "texels, for one atlas; load fewer sheets together",
                             SW_MAX_ATLAS_FRAMES, SW_MAX_TEXELS);
    if (all->listed_frames > SW_MAX_LISTED_FRAMES)
        return sw_over_limit(loader,
                             "with the sheets before it, the clips list more than the limit of %d "
                             "frames; load fewer sheets together",
                             SW_MAX_LISTED_FRAMES);
    return true;
}

static bool open_all(build *all) {
    for (int i = 0; i < all->count; i++)
        if (is_copy(all, i))
            count_copy(all, &all->earlier->sheets[i].info);
    for (int i = 0; i < all->count; i++) {
        const sw_sheet_desc *sheet = &all->sheets[i];
        pending *next = &all->pending[all->current = i];
        if (is_copy(all, i))
            continue;
        next->loader = (sw_loader){.sheet = sheet,
                                   .finder = sheet->files ? &next->memory : &all->disk,
                                   .error = all->error,
                                   .texels_before = all->page_texels};
        if (!sw_open_sheet(&next->loader) || !count_opened(all, &next->loader))
            return false;
    }
    return true;
}

static bool join_all(build *all, sw_atlas *atlas) {
    for (int i = 0; i < all->count; i++) {
        sw_loader *loader = &all->pending[all->current = i].loader;
        bool joined =
            is_copy(all, i)
                ? sw_join_copy(atlas, all->earlier, &all->earlier->sheets[i], all->error)
                : sw_finish_sheet(loader) && sw_join_loaded(atlas, loader, all->count > 1);
        if (!joined)
            return false;
        sw_close_sheet(loader);
    }
    return true;
}

/* An allocator's message does not name the file. */
static void blame(const char *label, sw_error *error) {
    sw_error cause = *error;
    sw_set_error(error, cause.code, "%s: %s", label, cause.message);
}

sw_atlas *sw_build_atlas(const sw_sheet_desc *sheets, int count, const sw_atlas *earlier,
                         sw_error *error) {
    build all = {.sheets = sheets, .count = count, .earlier = earlier, .error = error};
    sw_atlas *atlas = sw_allocate(1, sizeof *atlas, error);
    if (atlas && (atlas->sheets = sw_allocate((size_t)count, sizeof *atlas->sheets, error)))
        all.pending = sw_allocate((size_t)count, sizeof *all.pending, error);
    if (!all.pending || !open_all(&all) || !join_all(&all, atlas)) {
        if (error->code == SW_ERROR_MEMORY)
            blame(sw_sheet_label(&sheets[all.current]), error);
        sw_atlas_destroy(atlas);
        atlas = NULL;
    }
    for (int i = 0; all.pending && i < count; i++) {
        sw_close_sheet(&all.pending[i].loader);
        sw_finder_free(&all.pending[i].memory);
    }
    free(all.pending);
    sw_finder_free(&all.disk);
    return atlas;
}

static bool check_list(const sw_sheet_desc *sheets, int count, sw_error *error) {
    if (!sheets || count < 1)
        return sw_fail(error, SW_ERROR_ARGUMENT, "an atlas needs at least one sheet");
    if (count > SW_MAX_SHEETS)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "%d sheets are over the limit of %d for one atlas; load fewer together, or "
                       "give single frames as their folder",
                       count, SW_MAX_SHEETS);
    for (int i = 0; i < count; i++) {
        if (sw_check_sheet(&sheets[i], error))
            continue;
        if (count > 1)
            sw_add_to_error(error, " (sheet %d)", i);
        return false;
    }
    return true;
}

sw_atlas *sw_atlas_load_sheets(const sw_sheet_desc *sheets, int count, sw_error *error) {
    sw_error cause = {0};
    sw_atlas *atlas =
        check_list(sheets, count, &cause) ? sw_build_atlas(sheets, count, NULL, &cause) : NULL;
    if (!atlas && error)
        *error = cause;
    return atlas;
}

static sw_atlas *load_one(sw_sheet_desc sheet, const sw_atlas_desc *cut, sw_error *error) {
    if (cut)
        sheet.cut = *cut;
    return sw_atlas_load_sheets(&sheet, 1, error);
}

sw_atlas *sw_atlas_load(const char *path, const sw_atlas_desc *desc, sw_error *error) {
    return load_one((sw_sheet_desc){.path = path}, desc, error);
}

sw_atlas *sw_atlas_load_memory(const sw_file *files, int file_count, const sw_atlas_desc *desc,
                               sw_error *error) {
    return load_one((sw_sheet_desc){.files = files, .file_count = file_count}, desc, error);
}

sw_atlas *sw_atlas_from_pixels(const uint8_t *pixels, int width, int height,
                               const sw_atlas_desc *desc, sw_error *error) {
    return load_one((sw_sheet_desc){.pixels = pixels, .width = width, .height = height}, desc,
                    error);
}
