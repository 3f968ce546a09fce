/* A plain image that is opened as one frame is often a sheet whose owner meant something else, and
 * so is a descriptor that was copied and still names the first one's image. These guesses let a
 * program say so. They never change what is loaded. */
#include "atlas/formats/formats.h"
#include "atlas/formats/names.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CELL = 4 };

/* Whether every cut has a clear line on one side or the other, and the cells hold ink without a
 * gap, though some may be unused at the end. */
static bool follows_gutters(const bool *inked, int length, int cell) {
    int used = 0;
    for (; used < length && memchr(inked + used, 1, (size_t)cell); used += cell)
        if (used && inked[used - 1] && inked[used])
            return false;
    return used > length / 2 && !memchr(inked + used, 1, (size_t)(length - used));
}

static int count_by_gutters(const bool *inked, int length) {
    for (int cell = SMALLEST_CELL; cell <= length / 2; cell++)
        if (length % cell == 0 && follows_gutters(inked, length, cell))
            return length / cell;
    return 1;
}

/* How many squares of that side make up the length, if at least `fewest` do; otherwise 1. */
static int count_squares(int length, int side, int fewest) {
    bool fits = side >= SMALLEST_CELL && length % side == 0 && length / side >= fewest;
    return fits ? length / side : 1;
}

void sw_guess_grid(sw_atlas *atlas) {
    const sw_page *page = &atlas->pages[0];
    bool inked_columns[SW_MAX_IMAGE_SIDE] = {0}, inked_rows[SW_MAX_IMAGE_SIDE] = {0};
    const uint8_t *pixel = page->pixels;
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++, pixel += 4)
            if (pixel[3])
                inked_columns[x] = inked_rows[y] = true;

    int columns = count_by_gutters(inked_columns, page->width);
    int rows = count_by_gutters(inked_rows, page->height);
    /* Where sprites touch, square cells are the best guess. Once gutters have shown cells, one
     * that is twice as long as it is wide is more likely a figure than two squares. */
    int fewest = columns * rows > 1 ? 3 : 2;
    if (columns == 1)
        columns = count_squares(page->width, page->height / rows, fewest);
    if (rows == 1)
        rows = count_squares(page->height, page->width / columns, fewest);
    if (columns * rows > 1 && columns * rows <= SW_MAX_FRAMES && atlas->frames[0].ink.width) {
        atlas->info.likely_columns = columns;
        atlas->info.likely_rows = rows;
    }
}

/* Looks at how the file begins, since a game keeps other JSON and XML beside its images too. */
static bool seems_a_descriptor(sw_loader *loader, const char *path, bool *seems) {
    uint8_t head[8192];
    sw_reader input;
    if (!sw_finder_open(loader->finder, path, &input, NULL))
        return true;
    size_t size = sw_reader_read(&input, head, sizeof head);
    sw_reader_close(&input);
    sw_text decoded = {0};
    sw_text_decode(&decoded, head, size);
    char *text = sw_text_finish(&decoded, loader->error);
    if (!text)
        return false;
    *seems = strstr(text, "\"frames\"") || strstr(text, "\"animations\"") ||
             strstr(text, "<TextureAtlas") || strstr(text, "<key>frames<") ||
             strstr(text, "spriteMode: 2") || strstr(text, "\"SpriteFrames\"") ||
             sw_is_libgdx(text);
    free(text);
    return true;
}

/* The file of the opened one's name with another extension, or NULL. Names that differ only in case
 * fail the search, but a hint is not worth a refusal. */
static bool find_beside(sw_loader *loader, const char *extension, const char **path) {
    const char *name = sw_finder_rename(loader->finder, loader->path, extension, loader->error);
    *path = NULL;
    return name && (sw_finder_find(loader->finder, loader->path, name, path, loader->error) ||
                    loader->error->code != SW_ERROR_MEMORY);
}

static const char *const descriptor_extensions[] = {
    ".json",          ".xml",      ".atlas",    ".pack",  ".atlas.txt",
    ".aseprite.json", ".png.json", ".png.meta", ".plist", ".tres"};

bool sw_hint_if_descriptor(sw_loader *loader, const char *path) {
    sw_atlas *atlas = loader->atlas;
    bool named_so = false, seems = false;
    for (int i = 0; i < SW_COUNT_OF(descriptor_extensions); i++)
        named_so |= sw_path_ends_with(path, descriptor_extensions[i]);
    if (!named_so || atlas->info.descriptor_beside)
        return true;
    if (!seems_a_descriptor(loader, path, &seems))
        return false;
    if (seems)
        atlas->info.descriptor_beside =
            sw_arena_text(&atlas->arena, path, strlen(path), loader->error);
    return !seems || atlas->info.descriptor_beside;
}

bool sw_find_descriptor_beside(sw_loader *loader) {
    const sw_atlas_info *info = &loader->atlas->info;
    for (int i = 0; i < SW_COUNT_OF(descriptor_extensions) && !info->descriptor_beside; i++) {
        const char *path;
        if (!find_beside(loader, descriptor_extensions[i], &path) ||
            (path && !sw_hint_if_descriptor(loader, path)))
            return false;
    }
    return true;
}

/* Only an image of another name is suspect: hero.json may well name hd/hero.png or hero.jpg. */
bool sw_check_namesake(sw_loader *loader) {
    const sw_atlas *atlas = loader->atlas;
    const char *namesake = NULL;
    if (!atlas->info.page_count || !sw_was_read(loader, atlas->pages[0].name))
        return true;
    if (!find_beside(loader, ".png", &namesake))
        return false;
    if (!namesake || sw_was_read(loader, namesake))
        return true;
    const char *used = sw_base_name(atlas->pages[0].name), *unused = sw_base_name(namesake);
    size_t stem = sw_length_without_extension(used);
    if (stem != sw_length_without_extension(unused) || memcmp(used, unused, stem) != 0)
        sw_warn(loader, "names the image %.200s, which was used, though %.200s lies beside it",
                used, unused);
    return true;
}
