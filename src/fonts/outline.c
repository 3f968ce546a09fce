/* A glyph's outline is its shape, grown by a disc. That serves every kind of font alike. */
#include "fonts/font.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { DISC = 2 * SW_MAX_OUTLINE + 1 };

static uint8_t alpha_at(const sw_glyph *glyph, int x, int y) {
    return glyph->pixels[((size_t)y * glyph->width + x) * 4 + 3];
}

static bool is_crisp(const sw_glyph *glyph) {
    for (int i = 0; i < glyph->width * glyph->height; i++)
        if (alpha_at(glyph, i, 0) % UINT8_MAX)
            return false;
    return true;
}

void sw_draw_outline(const sw_glyph *glyph, int width, int border, uint8_t *pixels) {
    const bool crisp = is_crisp(glyph);
    const size_t stride = (size_t)glyph->width + 2 * (size_t)border;
    float disc[DISC][DISC] = {{0}};
    for (int y = -width; y <= width; y++)
        for (int x = -width; x <= width; x++) {
            float cover = fminf(fmaxf((float)width + 1 - hypotf((float)x, (float)y), 0), 1);
            disc[y + width][x + width] = crisp ? roundf(cover) : cover;
        }
    for (int y = 0; y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++)
            for (int v = 0; alpha_at(glyph, x, y) && v <= 2 * width; v++)
                for (int u = 0; u <= 2 * width; u++) {
                    uint8_t *to =
                        pixels + ((y + v + border - width) * stride + x + u + border - width) * 4;
                    uint8_t alpha = (uint8_t)(alpha_at(glyph, x, y) * disc[v][u] + 0.5F);
                    memset(to, SW_MAX(alpha, *to), 4);
                }
    /* It must not show through a label that is fading. */
    for (int y = 0; y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++)
            if (alpha_at(glyph, x, y) == UINT8_MAX)
                memset(pixels + ((y + border) * stride + x + border) * 4, 0, 4);
}
