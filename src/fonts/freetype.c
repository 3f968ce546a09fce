/* TTF, OTF and TTC, through FreeType. */
#include "fonts/font.h"
#include "fonts/gpos.h"

#include "base/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20, UNIT = 64 /* FreeType counts in 64ths of a pixel */ };

typedef struct face {
    FT_Library library;
    FT_Face face;
    uint8_t *bytes;
    char *name;
    sw_gpos gpos;
    float zoom; /* for a font of pictures, such as emoji, that come in other sizes */
} face;

static void close_face(void *state) {
    face *opened = state;
    FT_Done_FreeType(opened->library);
    free(opened->gpos.bytes);
    free(opened->bytes);
    free(opened->name);
    free(opened);
}

/* Premultiplied. */
static sw_color texel_of(const FT_Bitmap *bitmap, int x, int y) {
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA)
        return (sw_color){row[4 * x + 2], row[4 * x + 1], row[(size_t)4 * x], row[4 * x + 3]};
    uint8_t alpha = bitmap->pixel_mode == FT_PIXEL_MODE_MONO
                        ? (uint8_t)((row[x / 8] >> (7 - x % 8) & 1) * UINT8_MAX)
                        : row[x];
    return (sw_color){alpha, alpha, alpha, alpha};
}

/* The mean of the bitmap's texels that fall on one of the glyph's. */
static void copy_texel(const FT_Bitmap *bitmap, const sw_glyph *glyph, int x, int y, uint8_t *to) {
    const int64_t width = bitmap->width, height = bitmap->rows;
    const int left = (int)(x * width / glyph->width), top = (int)(y * height / glyph->height);
    const int right = SW_MAX((int)((x + 1) * width / glyph->width), left + 1);
    const int bottom = SW_MAX((int)((y + 1) * height / glyph->height), top + 1);
    uint64_t sums[4] = {0};
    for (int v = top; v < bottom; v++)
        for (int u = left; u < right; u++) {
            sw_color texel = texel_of(bitmap, u, v);
            sums[0] += texel.r, sums[1] += texel.g, sums[2] += texel.b, sums[3] += texel.a;
        }
    for (int i = 0; i < 3 && sums[3]; i++)
        to[i] = (uint8_t)SW_MIN(sums[i] * UINT8_MAX / sums[3], UINT8_MAX);
    to[3] = (uint8_t)(sums[3] / ((uint64_t)(right - left) * (uint64_t)(bottom - top)));
}

static bool is_drawable(const FT_Bitmap *bitmap) {
    return !bitmap->width || !bitmap->rows ||
           (bitmap->pitch > 0 &&
            (bitmap->pixel_mode == FT_PIXEL_MODE_MONO || bitmap->pixel_mode == FT_PIXEL_MODE_GRAY ||
             bitmap->pixel_mode == FT_PIXEL_MODE_BGRA));
}

static sw_found draw(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    const face *opened = font->source.state;
    const FT_UInt index = FT_Get_Char_Index(opened->face, character);
    if (!index)
        return SW_GLYPH_MISSING;
    const FT_GlyphSlotRec *slot = opened->face->glyph;
    const bool crisp = font->desc.crisp;
    FT_Int32 flags = crisp ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT | FT_LOAD_COLOR;
    FT_Error failure = FT_Load_Glyph(opened->face, index, flags);
    /* Its size is known before it takes any memory. */
    if (!failure && slot->bitmap.width <= SW_LARGEST_GLYPH && slot->bitmap.rows <= SW_LARGEST_GLYPH)
        failure = FT_Render_Glyph(opened->face->glyph,
                                  crisp ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL);
    if (failure || slot->format != FT_GLYPH_FORMAT_BITMAP || !is_drawable(&slot->bitmap)) {
        sw_set_error(error, SW_ERROR_FORMAT,
                     "%s: its glyph for U+%04X is damaged, or over the limit of %d texels a side",
                     opened->name, character, SW_LARGEST_GLYPH);
        return SW_GLYPH_FAILED;
    }
    const float zoom = opened->zoom;
    *glyph = (sw_glyph){.width = (int)ceilf((float)slot->bitmap.width * zoom),
                        .height = (int)ceilf((float)slot->bitmap.rows * zoom),
                        .left = (int)lroundf((float)slot->bitmap_left * zoom),
                        .top = (int)lroundf((float)slot->bitmap_top * zoom),
                        .advance = roundf((float)slot->advance.x / UNIT * zoom)};
    uint8_t *pixels = sw_font_canvas(font, glyph, error);
    for (int y = 0; pixels && y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++)
            copy_texel(&slot->bitmap, glyph, x, y, pixels + ((size_t)y * glyph->width + x) * 4);
    return pixels ? SW_GLYPH_FOUND : SW_GLYPH_FAILED;
}

static float kerning(sw_font *font, uint32_t first, uint32_t second) {
    const face *opened = font->source.state;
    FT_UInt left = FT_Get_Char_Index(opened->face, first);
    FT_UInt right = FT_Get_Char_Index(opened->face, second);
    FT_Vector units = {0, 0};
    if (opened->gpos.lookup_count)
        units.x = sw_gpos_kerning(&opened->gpos, left, right);
    else
        FT_Get_Kerning(opened->face, left, right, FT_KERNING_UNSCALED, &units);
    return (float)units.x * font->desc.size / (float)opened->face->units_per_EM;
}

static bool set_size(face *opened, float size) {
    FT_Face chosen = opened->face;
    opened->zoom = 1;
    if (FT_IS_SCALABLE(chosen))
        return !FT_Set_Char_Size(chosen, 0, lroundf(size * UNIT), 0, 0);
    int best = -1;
    float best_size = 0;
    for (int i = 0; i < chosen->num_fixed_sizes; i++) {
        float own = (float)chosen->available_sizes[i].y_ppem / UNIT;
        if (own >= 1 && (best_size < size ? own > best_size : own >= size && own < best_size)) {
            best = i;
            best_size = own;
        }
    }
    if (best >= 0)
        opened->zoom = size / best_size;
    return best >= 0 && !FT_Select_Size(chosen, best);
}

static bool read_gpos(face *opened, sw_error *error) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(opened->face, TTAG_GPOS, 0, NULL, &size) || size > MOST_BYTES)
        return true;
    uint8_t *table = sw_allocate(size, 1, error);
    if (table)
        sw_gpos_open(&opened->gpos, table,
                     FT_Load_Sfnt_Table(opened->face, TTAG_GPOS, 0, table, &size) ? 0 : size);
    return table != NULL;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* FreeType passes over a table that is cut off, and the font would lose its kerning unnoticed. */
static bool is_cut_short(const uint8_t *bytes, size_t size, int which) {
    enum { HEADER = 12, RECORD = 16 };
    size_t start = 0;
    if (*bytes == 'w') /* WOFF, which FreeType checks itself */
        return false;
    if (!memcmp(bytes, "ttcf", 4) && HEADER + 4 * ((size_t)which + 1) <= size)
        start = big_endian(bytes + HEADER + 4 * (size_t)which);
    size_t tables =
        start < size && size - start >= HEADER ? big_endian(bytes + start + 4) >> 16 : 0;
    for (size_t at = start + HEADER; tables--; at += RECORD)
        if (at + RECORD > size ||
            (uint64_t)big_endian(bytes + at + 8) + big_endian(bytes + at + 12) > size)
            return true;
    return false;
}

static bool open_face(face *opened, sw_loader *loader, size_t size, int which) {
    if (FT_Init_FreeType(&opened->library))
        return sw_fail(loader->error, SW_ERROR_MEMORY, "out of memory for FreeType");
    /* A negative index only counts the faces. */
    FT_Error failure =
        FT_New_Memory_Face(opened->library, opened->bytes, (FT_Long)size, -1, &opened->face);
    if (!failure && (which < 0 || which >= opened->face->num_faces)) {
        sw_loader_error(loader, SW_ERROR_ARGUMENT, "has no face %d: its faces are 0 to %ld", which,
                        opened->face->num_faces - 1);
        return false;
    }
    if (failure || is_cut_short(opened->bytes, size, which) ||
        FT_New_Memory_Face(opened->library, opened->bytes, (FT_Long)size, which, &opened->face))
        return sw_malformed(loader, "is a font that is damaged or cut short; get it again");
    return !FT_Select_Charmap(opened->face, FT_ENCODING_UNICODE) ||
           sw_malformed(loader, "does not say which Unicode characters its glyphs are");
}

bool sw_open_freetype(sw_font *font, sw_loader *loader, sw_reader *input) {
    if (input->size > MOST_BYTES)
        return sw_over_limit(loader, "is over the limit of %d MiB for a font", MOST_BYTES >> 20);
    face *opened = sw_allocate(1, sizeof *opened, loader->error);
    if (!opened)
        return false;
    font->source = (sw_glyph_source){draw, .close = close_face, .state = opened};
    if (!(opened->name = sw_copy_text(loader->path, strlen(loader->path), loader->error)) ||
        !(opened->bytes = sw_allocate((size_t)input->size, 1, loader->error)))
        return false;
    sw_reader_seek(input, 0);
    size_t size = sw_reader_read(input, opened->bytes, (size_t)input->size);
    if (!open_face(opened, loader, size, font->desc.face) || !read_gpos(opened, loader->error))
        return false;
    if (!set_size(opened, font->desc.size))
        return sw_malformed(loader, "is a font that is damaged, or has no glyphs to draw");
    const FT_Size_Metrics *metrics = &opened->face->size->metrics;
    font->source.ascent = roundf((float)metrics->ascender / UNIT * opened->zoom);
    font->source.line_height = roundf((float)metrics->height / UNIT * opened->zoom);
    if (opened->face->units_per_EM && (opened->gpos.lookup_count || FT_HAS_KERNING(opened->face)))
        font->source.kerning = kerning;
    return true;
}
