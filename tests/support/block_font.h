/* A font whose every glyph can be worked out: a block, notched by its character. */
#ifndef TESTS_SUPPORT_BLOCK_FONT_H
#define TESTS_SUPPORT_BLOCK_FONT_H

#include "support/test.h"

/* At this size a painted font's ascent is 9, and its lines are 12 apart. */
enum { BLOCK_SIZE = 10, BLOCK_ASCENT = 9, BLOCK_LINE = 12 };
enum { BLOCK_WIDTH = 3, BLOCK_HEIGHT = 5, BLOCK_ADVANCE = 4 };

static inline bool block_has_ink(uint32_t character, int x, int y) {
    bool is_inside = x >= 0 && x < BLOCK_WIDTH && y >= 0 && y < BLOCK_HEIGHT;
    return is_inside && character != ' ' && (x != 1 || (uint32_t)y != character % BLOCK_HEIGHT);
}

static inline bool paint_block(void *context, uint32_t character, sw_glyph *glyph) {
    static sw_color pixels[BLOCK_HEIGHT][BLOCK_WIDTH];
    (void)context;
    for (int y = 0; y < BLOCK_HEIGHT; y++)
        for (int x = 0; x < BLOCK_WIDTH; x++)
            pixels[y][x] = (sw_color){255, 255, 255, block_has_ink(character, x, y) ? 255 : 0};
    *glyph = (sw_glyph){&pixels[0][0].r, BLOCK_WIDTH, BLOCK_HEIGHT, 0, BLOCK_HEIGHT, BLOCK_ADVANCE};
    return character != '?';
}

static inline sw_font *block_font(void) {
    sw_font *font = sw_font_load(&(sw_font_desc){.paint = paint_block, .size = BLOCK_SIZE}, NULL);
    assert_non_null(font);
    return font;
}

#endif
