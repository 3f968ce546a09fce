/* Normal maps. A page keeps its own, laid out as its pixels are, so that whatever finds a frame's
 * colours finds its normals. */
#include "atlas/formats/normals.h"

#include "atlas/formats/formats.h"
#include "atlas/images/image.h"
#include "base/memory.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct sw_named_normals {
    int page;
    const char *path;
    struct sw_named_normals *earlier;
} named_normals;

/* `stem` is the length of the image's path less its extension. */
static bool has_sibling(const sw_loader *loader, const char *image, int stem, const char *suffix,
                        char path[SW_LONGEST_PATH]) {
    const char *extensions[] = {image + stem, ".png"};
    for (int i = !strcmp(*extensions, ".png"); i < SW_COUNT_OF(extensions); i++)
        if (snprintf(path, SW_LONGEST_PATH, "%.*s%s%s", stem, image, suffix, extensions[i]) <
                SW_LONGEST_PATH &&
            sw_finder_has(loader->finder, path))
            return true;
    return false;
}

bool sw_find_normals(const sw_loader *loader, const char *image, char path[SW_LONGEST_PATH]) {
    const char *dot = strrchr(sw_base_name(image), '.');
    const int stem = (int)(dot ? (size_t)(dot - image) : strlen(image));
    char west[SW_LONGEST_PATH];
    return has_sibling(loader, image, stem, "_normal", path) ||
           (has_sibling(loader, image, stem, "_n", path) &&
            !has_sibling(loader, image, stem, "_w", west)); /* or else it faces north */
}

static bool refuse(sw_loader *loader, const char *path, int width, int height, const char *image,
                   sw_rect wanted) {
    return sw_fail(loader->error, SW_ERROR_FORMAT,
                   "%s: is %dx%d, but is the normal map of %s, which is %dx%d; export the two "
                   "together, or rename it if it is no normal map",
                   path, width, height, image, wanted.width, wanted.height);
}

uint8_t *sw_read_normals(sw_loader *loader, const char *path, const char *image, sw_rect size) {
    sw_reader input;
    int width, height;
    if (!(path = sw_note_file(loader, path)) ||
        !sw_finder_open(loader->finder, path, &input, loader->error))
        return NULL;
    const bool fits = sw_image_measure(&input, &width, &height, loader->error) &&
                      ((width == size.width && height == size.height) ||
                       refuse(loader, path, width, height, image, size));
    uint8_t *pixels = fits ? sw_image_decode(&input, width, height, loader->error) : NULL;
    sw_reader_close(&input);
    return pixels;
}

/* The sheet's own choice is for its first image. */
bool sw_add_page_normals(sw_loader *loader, int index) {
    sw_page *page = &loader->atlas->pages[index];
    if (!loader->sheet) /* a font */
        return true;
    const char *path = index ? NULL : loader->sheet->normals;
    char beside[SW_LONGEST_PATH];
    for (const named_normals *named = loader->named_normals; named && !path; named = named->earlier)
        path = named->page == index ? named->path : NULL;
    if (!path && !sw_find_normals(loader, page->name, beside))
        return true;
    page->normals = sw_read_normals(loader, path ? path : beside, page->name,
                                    (sw_rect){0, 0, page->width, page->height});
    return page->normals != NULL;
}

bool sw_name_normals(sw_loader *loader, const char *name) {
    const int page = loader->atlas->info.page_count - 1;
    if (!name || !*name || (!page && loader->sheet->normals))
        return true;
    named_normals *named = sw_arena_take(&loader->atlas->arena, sizeof *named, loader->error);
    if (!named)
        return false;
    *named = (named_normals){page, NULL, loader->named_normals};
    loader->named_normals = named;
    if (!sw_finder_find(loader->finder, loader->path, name, &named->path, loader->error))
        return false;
    if (!named->path)
        sw_warn(loader, "its normal map \"%.200s\" is missing; put it in the same folder", name);
    return true;
}

sw_canvas sw_normals_at(sw_loader *loader, int index, sw_rect area) {
    sw_page *page = &loader->atlas->pages[index];
    if (!page->normals)
        page->normals = sw_allocate((size_t)page->width * (size_t)page->height, 4, loader->error);
    sw_canvas canvas = {(uint8_t *)page->normals, area.width, area.height, (size_t)page->width * 4};
    canvas.pixels = canvas.pixels ? sw_pixel_at(&canvas, area.x, area.y) : NULL;
    return canvas;
}

/* One frame serves for all. */
static bool copy_frames(sw_loader *loader, const sw_atlas *normals, const char *path) {
    const sw_atlas *atlas = loader->atlas;
    const int count = normals->info.frame_count;
    if (count > 1 && count != atlas->info.frame_count)
        return sw_fail(loader->error, SW_ERROR_FORMAT,
                       "%s: has %d frames, but is the normal map of %s, which has %d; export the "
                       "two together, or rename it if it is no normal map",
                       path, count, loader->path, atlas->info.frame_count);
    for (int i = 0; i < atlas->info.frame_count; i++) {
        const sw_frame *frame = &atlas->frames[i], *other = &normals->frames[i % count];
        if (other->width != frame->width || other->height != frame->height)
            return refuse(loader, path, other->width, other->height, loader->path,
                          (sw_rect){0, 0, frame->width, frame->height});
        const sw_canvas to = sw_normals_at(loader, frame->page, frame->stored);
        if (!to.pixels)
            return false;
        sw_atlas_read(normals, i % count, frame->patch, to.pixels, (ptrdiff_t)to.stride);
    }
    return true;
}

bool sw_add_frame_normals(sw_loader *loader, const char *path) {
    char beside[SW_LONGEST_PATH];
    if (!path && !sw_find_normals(loader, loader->path, beside))
        return true;
    const sw_sheet_desc sheet = {.files = loader->sheet->files,
                                 .file_count = loader->sheet->file_count,
                                 .slices = loader->sheet->slices};
    sw_loader inner = {.sheet = &sheet,
                       .finder = loader->finder,
                       .error = loader->error,
                       .path = sw_note_file(loader, path ? path : beside)};
    if (!inner.path || !(inner.atlas = sw_allocate(1, sizeof(sw_atlas), loader->error)))
        return false;
    inner.atlas->default_ms = loader->atlas->default_ms;
    bool done = sw_load_file(&inner);
    for (int i = 0; done && i < inner.atlas->info.page_count; i++)
        done = sw_decode_page(&inner, i);
    done = done && (inner.atlas->info.frame_count || sw_malformed(&inner, "has no frames")) &&
           copy_frames(loader, inner.atlas, inner.path);
    sw_atlas_destroy(inner.atlas);
    return done;
}
