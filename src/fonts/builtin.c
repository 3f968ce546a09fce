/* The font that needs no file: stb_easy_font's. */
#include "fonts/font.h"

#include <stb_easy_font.h>

enum { CELL = 12, ABOVE_BASELINE = 7, ASCENT = 9 };

/* It gives a letter as upright quads, of which corners 0 and 2 are opposite. */
static sw_found draw(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    if (character < ' ' || character > '~')
        return SW_GLYPH_MISSING;
    char text[] = {(char)character, '\0'};
    *glyph = (sw_glyph){NULL, CELL, CELL, 0, ABOVE_BASELINE, (float)stb_easy_font_width(text)};
    uint8_t *pixels = sw_font_canvas(font, glyph, error);
    struct {
        float x, y, z;
        uint8_t color[4];
    } quads[32][4];
    int count = pixels ? stb_easy_font_print(0, 0, text, NULL, quads, sizeof quads) : 0;
    for (int i = 0; i < count; i++)
        for (int y = (int)quads[i][0].y; y < (int)quads[i][2].y; y++)
            for (int x = (int)quads[i][0].x; x < (int)quads[i][2].x; x++)
                pixels[(y * CELL + x) * 4 + 3] = UINT8_MAX;
    return pixels ? SW_GLYPH_FOUND : SW_GLYPH_FAILED;
}

void sw_open_builtin_font(sw_font *font) {
    font->source = (sw_glyph_source){draw, .ascent = ASCENT, .line_height = CELL};
}
