#include "fonts/font.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIZE = 16 };

static sw_found draw_painted(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    if (!font->desc.paint(font->desc.context, character, glyph))
        return SW_GLYPH_MISSING;
    if (glyph->width >= 0 && glyph->height >= 0 &&
        (glyph->pixels || !glyph->width || !glyph->height))
        return SW_GLYPH_FOUND;
    sw_set_error(error, SW_ERROR_ARGUMENT, "the font's painter gave U+%04X no pixels", character);
    return SW_GLYPH_FAILED;
}

static bool is_sfnt(sw_reader *input) {
    static const char signatures[][4] = {{0, 1, 0, 0},         {'O', 'T', 'T', 'O'},
                                         {'t', 't', 'c', 'f'}, {'t', 'r', 'u', 'e'},
                                         {'w', 'O', 'F', 'F'}, {'w', 'O', 'F', '2'}};
    char head[4] = {1};
    sw_reader_read(input, head, sizeof head);
    for (int i = 0; i < SW_COUNT_OF(signatures); i++)
        if (!memcmp(head, signatures[i], sizeof head))
            return true;
    return false;
}

#ifndef SW_HAS_FREETYPE
bool sw_open_freetype(sw_font *font, sw_loader *loader, sw_reader *input) {
    (void)font, (void)input;
    return sw_malformed(loader, "this build cannot read TTF or OTF; install FreeType "
                                "(libfreetype-dev) and build again, or use a BMFont");
}
#endif

/* A sheet's loader finds a BMFont's images, and words the messages. */
static bool open_file(sw_font *font, const sw_font_desc *desc, sw_error *error) {
    sw_error cause = {0};
    sw_finder finder = {0};
    sw_loader loader = {.atlas = sw_allocate(1, sizeof(sw_atlas), &cause),
                        .finder = &finder,
                        .error = &cause,
                        .path = desc->path ? desc->path : desc->files[0].name};
    sw_reader input = {0};
    bool opened =
        loader.atlas &&
        (desc->path || sw_finder_use_memory(&finder, desc->files, desc->file_count, &cause)) &&
        sw_finder_open(&finder, loader.path, &input, &cause) &&
        (is_sfnt(&input) ? sw_open_freetype : sw_open_bmfont)(font, &loader, &input);
    sw_reader_close(&input);
    sw_atlas_destroy(loader.atlas);
    sw_finder_free(&finder);
    if (!opened && error)
        *error = cause;
    return opened;
}

static bool check_desc(const sw_font_desc *desc, sw_error *error) {
    if ((desc->path != NULL) + (desc->files != NULL) + (desc->paint != NULL) > 1)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a font has one source: a path, files in memory, or a painter");
    if (desc->size != 0 && !(desc->size >= 1 && desc->size <= SW_MAX_FONT_SIZE))
        return sw_fail(error, SW_ERROR_ARGUMENT, "a font's size must be 1 to %d, not %g",
                       SW_MAX_FONT_SIZE, desc->size);
    bool usable = !desc->files || desc->file_count > 0;
    for (int i = 0; desc->files && usable && i < desc->file_count; i++)
        usable = desc->files[i].name && (desc->files[i].bytes || !desc->files[i].size);
    return usable ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "a font in memory needs at least one file, each with a name and bytes");
}

sw_font *sw_font_load(const sw_font_desc *desc, sw_error *error) {
    const sw_font_desc given = desc ? *desc : (sw_font_desc){0};
    sw_font *font = check_desc(&given, error) ? sw_allocate(1, sizeof *font, error) : NULL;
    if (!font)
        return NULL;
    const float size = given.size != 0 ? given.size : DEFAULT_SIZE;
    atomic_init(&font->holders, 1);
    font->desc = (sw_font_desc){.paint = given.paint,
                                .context = given.context,
                                .size = size,
                                .face = given.face,
                                .crisp = given.crisp,
                                .fallback = sw_font_hold(given.fallback)};
    if (given.paint)
        font->source = (sw_glyph_source){draw_painted, .ascent = ceilf(size * 0.9F),
                                         .line_height = ceilf(size * 1.2F)};
    else if (!given.path && !given.files)
        sw_open_builtin_font(font);
    else if (!open_file(font, &given, error)) {
        sw_font_destroy(font);
        return NULL;
    }
    return font;
}

sw_font *sw_font_hold(sw_font *font) {
    if (font)
        font->holders++;
    return font;
}

void sw_font_destroy(sw_font *font) {
    while (font && !--font->holders) {
        sw_font *fallback = font->desc.fallback;
        if (font->source.close)
            font->source.close(font->source.state);
        for (int i = 0; i < SW_COUNT_OF(font->numbers); i++)
            free(font->numbers[i]);
        free(font->letters);
        free(font->pixels);
        free(font);
        font = fallback;
    }
}

static bool check_size(const sw_glyph *glyph, sw_error *error) {
    const int farthest = 16 * SW_LARGEST_GLYPH;
    return (glyph->width <= SW_LARGEST_GLYPH && glyph->height <= SW_LARGEST_GLYPH &&
            glyph->left >= -farthest && glyph->left <= farthest && glyph->top >= -farthest &&
            glyph->top <= farthest && fabsf(glyph->advance) <= (float)farthest) ||
           sw_fail(error, SW_ERROR_LIMIT,
                   "a glyph is over the limit of %d texels a side, or lies far from its pen",
                   SW_LARGEST_GLYPH);
}

uint8_t *sw_font_canvas(sw_font *font, sw_glyph *glyph, sw_error *error) {
    if (!check_size(glyph, error) || !sw_reserve(&font->pixels, &font->pixel_capacity,
                                                 glyph->width * glyph->height + 1, 4, error))
        return NULL;
    for (int i = 0; i < glyph->width * glyph->height; i++)
        memcpy(font->pixels + (size_t)i * 4, (uint8_t[4]){255, 255, 255, 0}, 4);
    glyph->pixels = font->pixels;
    return font->pixels;
}

/* `*font` becomes the one that has it, or NULL. */
static sw_found find_glyph(sw_font **font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    for (; *font; *font = (*font)->desc.fallback) {
        *glyph = (sw_glyph){0};
        sw_found found = (*font)->source.draw(*font, character, glyph, error);
        if (found != SW_GLYPH_MISSING)
            return found && check_size(glyph, error) ? SW_GLYPH_FOUND : SW_GLYPH_FAILED;
    }
    return SW_GLYPH_MISSING;
}

bool sw_font_glyph(sw_font *font, uint32_t character, sw_glyph *glyph) {
    return character <= SW_LAST_CHARACTER &&
           find_glyph(&font, character, glyph, NULL) == SW_GLYPH_FOUND;
}

/* For a missing character: a hollow box, or a gap if it is a space. */
static bool draw_stand_in(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    const int height = SW_MAX(SW_MIN((int)(font->source.ascent * 0.8F), SW_LARGEST_GLYPH), 3);
    const int width = SW_MAX(height * 2 / 3, 3), line = 1 + height / 16;
    if (character == ' ') {
        *glyph = (sw_glyph){.advance = ceilf((float)width / 2)};
        return true;
    }
    *glyph = (sw_glyph){NULL, width, height, line, height, (float)(width + 2 * line)};
    uint8_t *pixels = sw_font_canvas(font, glyph, error);
    for (int y = 0; pixels && y < height; y++)
        for (int x = 0; x < width; x++)
            if (SW_MIN(SW_MIN(x, width - 1 - x), SW_MIN(y, height - 1 - y)) < line)
                pixels[((size_t)y * width + x) * 4 + 3] = UINT8_MAX;
    return pixels != NULL;
}

static bool draw_from(sw_font **source, uint32_t character, sw_glyph *glyph, sw_error *error) {
    sw_font *first = *source;
    sw_found found = find_glyph(source, character, glyph, error);
    return found == SW_GLYPH_MISSING ? draw_stand_in(first, character, glyph, error) : found;
}

bool sw_font_draw(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    return draw_from(&font, character, glyph, error);
}

static bool has_ink(const sw_glyph *glyph) {
    for (int i = 0; i < glyph->width * glyph->height; i++)
        if (glyph->pixels[(size_t)i * 4 + 3])
            return true;
    return false;
}

int sw_font_learn_letter(sw_font *font, uint32_t character, sw_error *error) {
    int **block = &font->numbers[character / SW_LETTER_BLOCK];
    if (!*block && !(*block = sw_allocate(SW_LETTER_BLOCK, sizeof **block, error)))
        return -1;
    int *number = *block + character % SW_LETTER_BLOCK;
    sw_font *source = font;
    sw_glyph glyph;
    if (!draw_from(&source, character, &glyph, error) ||
        !sw_reserve(&font->letters, &font->letter_capacity, font->letter_count + 1,
                    sizeof(sw_letter), error))
        return -1;
    font->letters[font->letter_count] =
        (sw_letter){character, glyph.advance, has_ink(&glyph), source};
    return (*number = ++font->letter_count) - 1;
}
