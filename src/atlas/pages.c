/* A sheet's images: found and measured as the descriptor names them, and decoded at the end. */
#include "atlas/images/image.h"
#include "atlas/loader.h"

#include "base/memory.h"
#include "base/path.h"

#include <string.h>

static sw_page *add_page(sw_loader *loader, const char *name, int width, int height) {
    sw_atlas *atlas = loader->atlas;
    atlas->page_texels += (int64_t)width * height;
    if (atlas->info.page_count == SW_MAX_PAGES) {
        sw_loader_error(loader, SW_ERROR_LIMIT,
                        "has more than the limit of %d pages; pack it onto larger ones",
                        SW_MAX_PAGES);
        return NULL;
    }
    if (atlas->page_texels > SW_MAX_TEXELS) {
        sw_loader_error(loader, SW_ERROR_LIMIT,
                        "its pages hold more than the limit of %d texels; split the sheet",
                        SW_MAX_TEXELS);
        return NULL;
    }
    if (loader->texels_before + atlas->page_texels > SW_MAX_TEXELS) {
        sw_loader_error(loader, SW_ERROR_LIMIT,
                        "with the sheets before it, the pages hold more than the limit of %d "
                        "texels for one atlas; load fewer sheets together",
                        SW_MAX_TEXELS);
        return NULL;
    }
    if (!sw_reserve(&atlas->pages, &atlas->page_capacity, atlas->info.page_count + 1,
                    sizeof *atlas->pages, loader->error))
        return NULL;
    sw_page *page = &atlas->pages[atlas->info.page_count++];
    *page = (sw_page){name, width, height, .pixels = NULL};
    return page;
}

bool sw_add_image_page(sw_loader *loader, sw_reader *input) {
    int width, height;
    const char *path = sw_note_file(loader, input->path);
    return path && sw_image_measure(input, &width, &height, loader->error) &&
           add_page(loader, path, width, height);
}

uint8_t *sw_add_blank_page(sw_loader *loader, int width, int height) {
    sw_page *page = add_page(loader, loader->path, width, height);
    uint8_t *pixels = page ? sw_allocate((size_t)width * (size_t)height, 4, loader->error) : NULL;
    if (pixels)
        page->pixels = pixels;
    return pixels;
}

bool sw_take_page(sw_loader *loader, sw_page *from) {
    const char *name =
        sw_arena_text(&loader->atlas->arena, from->name, strlen(from->name), loader->error);
    sw_page *page = name ? add_page(loader, name, from->width, from->height) : NULL;
    if (!page)
        return false;
    loader->premultiplied[page - loader->atlas->pages] = true;
    page->pixels = from->pixels;
    page->normals = from->normals;
    from->pixels = from->normals = NULL;
    return true;
}

/* The descriptor's own name with .png, for when the image that it names is not there. */
static bool find_namesake(sw_loader *loader, const char *name, const char **path) {
    const char *namesake = sw_finder_rename(loader->finder, loader->path, ".png", loader->error);
    if (!namesake || !sw_finder_find(loader->finder, loader->path, namesake, path, loader->error))
        return false;
    /* If it is one of the pages already, it cannot be the missing one too. */
    if (*path && (!name || !sw_was_read(loader, *path))) {
        if (name)
            sw_warn(loader, "its image \"%.200s\" is missing, so %s was used", name, *path);
        return true;
    }
    if (name)
        sw_loader_error(loader, SW_ERROR_FILE,
                        "its image \"%.200s\" is missing; put it in the same folder", name);
    else
        sw_loader_error(loader, SW_ERROR_FILE, "names no image, and there is no %s beside it",
                        namesake);
    return false;
}

static bool add_embedded_page(sw_loader *loader, const char *uri) {
    sw_file *image = sw_finder_embed(loader->finder, loader->path, strlen(uri), loader->error);
    if (!image)
        return false;
    if (!sw_decode_data_uri(uri, (uint8_t *)image->bytes, &image->size))
        return sw_malformed(loader, "its image is a data: URI, but not a valid one");
    sw_reader input = {.path = image->name, .bytes = image->bytes, .size = image->size};
    int width, height;
    return sw_image_measure(&input, &width, &height, loader->error) &&
           add_page(loader, image->name, width, height);
}

bool sw_add_named_page(sw_loader *loader, const char *name) {
    const char *path = NULL;
    if (name && sw_is_data_uri(name))
        return add_embedded_page(loader, name);
    if (name && !*name)
        name = NULL;
    if (name && strlen(name) < SW_LONGEST_PATH &&
        !sw_finder_find(loader->finder, loader->path, name, &path, loader->error))
        return false;
    if (name && path && strcmp(sw_base_name(path), sw_base_name(name)) != 0)
        sw_warn(loader, "its image \"%.200s\" was found in another letter case, as %s", name, path);
    /* What follows a question mark is for a web server. */
    const char *query = name && !path ? strchr(name, '?') : NULL;
    if (query && query > name) {
        const char *bare =
            sw_arena_text(&loader->finder->arena, name, (size_t)(query - name), loader->error);
        return bare && sw_add_named_page(loader, bare);
    }
    sw_reader input;
    if ((!path && !find_namesake(loader, name, &path)) ||
        !sw_finder_open(loader->finder, path, &input, loader->error))
        return false;
    bool added = sw_add_image_page(loader, &input);
    sw_reader_close(&input);
    return added;
}

void sw_check_declared_size(sw_loader *loader, double width, double height) {
    const sw_page *page = &loader->atlas->pages[loader->atlas->info.page_count - 1];
    /* Some packers write 0,0 for a size that they do not know. */
    if ((width != 0 || height != 0) && (width != page->width || height != page->height))
        sw_warn(loader, "declares its image as %gx%g, but %s is %dx%d", width, height, page->name,
                page->width, page->height);
}

void sw_premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        unsigned alpha = pixel[3];
        for (int channel = 0; channel < 3 && alpha < 255; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * alpha + 127) / 255);
    }
}

/* Colour above alpha would add light, and where alpha is 0 it would lie outside a frame's ink. */
static void clamp_to_alpha(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = SW_MIN(pixel[channel], pixel[3]);
}

bool sw_clear_color(uint8_t *pixels, size_t count, sw_color key) {
    bool matched = false;
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        if (pixel[0] == key.r && pixel[1] == key.g && pixel[2] == key.b) {
            matched |= pixel[3] != 0;
            memset(pixel, 0, 4);
        }
    return matched;
}

/* Straight alpha soon shows a translucent pixel whose colour is above its alpha. Black ones prove
 * nothing, since they are the same either way. */
typedef struct evidence {
    int64_t colored;
    bool straight;
} evidence;

static void weigh_alpha(evidence *seen, const uint8_t *pixels, size_t count) {
    for (const uint8_t *pixel = pixels; pixel < pixels + count * 4 && !seen->straight; pixel += 4) {
        if (pixel[3] == 0 || pixel[3] == 255)
            continue;
        int brightest = SW_MAX(pixel[0], SW_MAX(pixel[1], pixel[2]));
        seen->straight = brightest > pixel[3];
        seen->colored += brightest > 0;
    }
}

bool sw_decode_page(sw_loader *loader, int index) {
    sw_page *page = &loader->atlas->pages[index];
    sw_reader input;
    if (page->pixels || !sw_finder_open(loader->finder, page->name, &input, loader->error))
        return page->pixels != NULL;
    page->pixels = sw_image_decode(&input, page->width, page->height, loader->error);
    sw_reader_close(&input);
    return page->pixels && sw_add_page_normals(loader, index);
}

/* Only a page that would lose something. */
static bool keep_straight(sw_page *page, size_t count, sw_error *error) {
    size_t first = 0;
    while (first < count && !(page->pixels[4 * first + 3] % UINT8_MAX))
        first++;
    uint8_t *copy = first < count ? sw_allocate(count, 4, error) : NULL;
    if (copy)
        page->straight = memcpy(copy, page->pixels, count * 4);
    return copy || first == count;
}

bool sw_finish_pages(sw_loader *loader) {
    enum { ENOUGH_EVIDENCE = 2000 };
    evidence seen = {0};
    const sw_color *key = loader->sheet->color_key;
    bool keyed = false;
    for (int i = 0; i < loader->atlas->info.page_count; i++) {
        sw_page *page = &loader->atlas->pages[i];
        if (!sw_decode_page(loader, i))
            return false;
        size_t count = (size_t)page->width * (size_t)page->height;
        uint8_t *pixels = (uint8_t *)page->pixels;
        if (key)
            keyed |= sw_clear_color(pixels, count, *key);
        if (loader->premultiplied[i] || loader->sheet->premultiplied) {
            clamp_to_alpha(pixels, count);
        } else {
            weigh_alpha(&seen, pixels, count);
            if (loader->sheet->precise && !keep_straight(page, count, loader->error))
                return false;
            sw_premultiply(pixels, count);
        }
    }
    if (key && !keyed)
        sw_warn(loader,
                "no visible pixel is exactly %02x%02x%02x, so the colour key clears nothing",
                key->r, key->g, key->b);
    loader->seems_premultiplied = !seen.straight && seen.colored >= ENOUGH_EVIDENCE;
    return true;
}
