/* A font is a source of glyphs, and what has been learnt from it so far. There is a file for each
 * kind of source, and typeset.h sets text in any of them. */
#ifndef SW_FONTS_FONT_H
#define SW_FONTS_FONT_H

#include "atlas/loader.h"

#include <stdatomic.h>

enum { SW_LARGEST_GLYPH = 2 * SW_MAX_FONT_SIZE, SW_LAST_CHARACTER = 0x10ffff };

typedef enum sw_found { SW_GLYPH_FAILED, SW_GLYPH_MISSING, SW_GLYPH_FOUND } sw_found;

typedef struct sw_glyph_source {
    sw_found (*draw)(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error);
    float (*kerning)(sw_font *font, uint32_t first, uint32_t second); /* may be NULL */
    void (*close)(void *state);                                       /* may be NULL */
    void *state;
    float ascent, line_height;
} sw_glyph_source;

/* A character that has been asked for. Its place in the font's list is its number. */
typedef struct sw_letter {
    uint32_t character;
    float advance;
    bool has_ink;
    sw_font *font; /* that has it, or NULL */
} sw_letter;

enum { SW_LETTER_BLOCK = 256, SW_KERNINGS_KEPT = 1024 };

struct sw_font {
    atomic_int holders;
    sw_font_desc desc; /* with its size settled, and neither path nor files */
    sw_glyph_source source;
    uint8_t *pixels; /* of the glyph that was drawn last */
    int pixel_capacity;

    sw_letter *letters;
    int letter_count, letter_capacity;
    int *
        numbers[(SW_LAST_CHARACTER + 1) / SW_LETTER_BLOCK]; /* one more than each; made as needed */
    struct sw_kerning {
        uint64_t pair;
        float amount;
    } kernings[SW_KERNINGS_KEPT];
};

sw_font *sw_font_hold(sw_font *font);

/* A character that no font has is a box. */
bool sw_font_draw(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error);
int sw_font_learn_letter(sw_font *font, uint32_t character, sw_error *error);

/* The number of a character, or -1 on failure. */
static inline int sw_font_letter(sw_font *font, uint32_t character, sw_error *error) {
    const int *block = font->numbers[character / SW_LETTER_BLOCK];
    int number = block ? block[character % SW_LETTER_BLOCK] : 0;
    return number ? number - 1 : sw_font_learn_letter(font, character, error);
}

static inline float sw_font_kerning(sw_font *font, const sw_letter *first,
                                    const sw_letter *second) {
    if (!first->font || first->font != second->font || !first->font->source.kerning)
        return 0;
    const uint64_t pair = (uint64_t)first->character << 32 | second->character;
    struct sw_kerning *kept =
        &font->kernings[(first->character * 97 + second->character) % SW_KERNINGS_KEPT];
    if (kept->pair != pair)
        *kept = (struct sw_kerning){
            pair, first->font->source.kerning(first->font, first->character, second->character)};
    return kept->amount;
}

/* Gives a glyph of known size the font's own pixels, white and clear, to be filled. */
uint8_t *sw_font_canvas(sw_font *font, sw_glyph *glyph, sw_error *error);

/* Each fills the font's source, which is closed even if it fails. */
void sw_open_builtin_font(sw_font *font);
bool sw_open_bmfont(sw_font *font, sw_loader *loader, sw_reader *input);
bool sw_open_freetype(sw_font *font, sw_loader *loader, sw_reader *input);

/* outline.c: writes the alpha of a glyph's outline into every channel of `pixels`, which are
 * `border` texels wider than the glyph on each side. `border` is at least `width`. */
void sw_draw_outline(const sw_glyph *glyph, int width, int border, uint8_t *pixels);

#endif
