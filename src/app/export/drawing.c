#include "app/export/drawing.h"

#include "app/platform/interrupts.h"
#include "base/memory.h"
#include "base/path.h"

#include <stb_easy_font.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCALE = 2 /* pixels to a unit */, DOT_RADIUS = 3, DIAMOND_RADIUS = 6 };
enum { INK = 0x222222, FAINT_INK = 0x555555, PAPER = 0xffffff };

bool drawing_begin(drawing *drawing, const char *path, int width, int height, sw_error *error) {
    *drawing = (struct drawing){.picture = {SCALE * width, SCALE * height, NULL}};
    if (!sw_path_ends_with(path, ".png")) {
        sw_text_print(&drawing->svg,
                      "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                      "font-family='sans-serif' font-size='13' fill='#%06x'>\n"
                      "<rect width='100%%' height='100%%' fill='#%06x'/>\n",
                      width, height, INK, PAPER);
        return true;
    }
    size_t pixels = (size_t)drawing->picture.width * drawing->picture.height;
    if ((drawing->picture.pixels = sw_allocate(pixels, 4, error)))
        memset(drawing->picture.pixels, UINT8_MAX, pixels * 4);
    return drawing->picture.pixels != NULL;
}

bool drawing_save(drawing *drawing, const char *path, sw_error *error) {
    if (drawing->picture.pixels) {
        bool saved = picture_save_png(&drawing->picture, path, error);
        free(drawing->picture.pixels);
        return saved;
    }
    sw_text_print(&drawing->svg, "</svg>\n");
    size_t size = (size_t)drawing->svg.length;
    char *svg = sw_text_finish(&drawing->svg, error);
    bool saved = svg && save_file(path, svg, size, error);
    free(svg);
    return saved;
}

static void blend(const picture *picture, int x, int y, uint32_t color, double share) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height || share <= 0)
        return;
    uint8_t *pixel = picture->pixels + ((size_t)y * picture->width + x) * 4;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lround(
            pixel[i] + ((double)(color >> (16 - 8 * i) & UINT8_MAX) - pixel[i]) * fmin(share, 1));
}

/* A pixel takes as much of the ink as its centre is near the line. */
static void paint_line(const picture *picture, pen pen, double x, double y, double to_x,
                       double to_y) {
    const double across = to_x - x, down = to_y - y, length = fmax(hypot(across, down), 1e-9);
    const double reach = pen.width / 2 + 1;
    for (int row = (int)((fmin(y, to_y) - reach) * SCALE); row < (fmax(y, to_y) + reach) * SCALE;
         row++)
        for (int column = (int)((fmin(x, to_x) - reach) * SCALE);
             column < (fmax(x, to_x) + reach) * SCALE; column++) {
            double u = (column + 0.5) / SCALE - x, v = (row + 0.5) / SCALE - y;
            double along = fmin(fmax((u * across + v * down) / length, 0), length);
            double away = hypot(u - across * along / length, v - down * along / length);
            if (!pen.gap || fmod(along, pen.dash + pen.gap) < pen.dash)
                blend(picture, column, row, pen.color, (pen.width / 2 - away) * SCALE + 0.5);
        }
}

void draw_line(drawing *drawing, pen pen, double x, double y, double to_x, double to_y) {
    if (drawing->picture.pixels) {
        paint_line(&drawing->picture, pen, x, y, to_x, to_y);
        return;
    }
    sw_text_print(&drawing->svg, "<path d='M%.1f %.1fL%.1f %.1f' stroke='#%06x' stroke-width='%g'",
                  x, y, to_x, to_y, pen.color, pen.width);
    if (pen.gap)
        sw_text_print(&drawing->svg, " stroke-dasharray='%d %d'", pen.dash, pen.gap);
    sw_text_print(&drawing->svg, "/>\n");
}

void draw_dot(drawing *drawing, uint32_t color, double x, double y) {
    if (drawing->picture.pixels)
        paint_line(&drawing->picture, (pen){color, .width = 2 * DOT_RADIUS}, x, y, x, y);
    else
        sw_text_print(&drawing->svg, "<circle cx='%.1f' cy='%.1f' r='%d' fill='#%06x'/>\n", x, y,
                      DOT_RADIUS, color);
}

void draw_diamond(drawing *drawing, uint32_t color, double x, double y) {
    const int r = DIAMOND_RADIUS, steps[] = {0, r, 0, -r, 0, r};
    if (!drawing->picture.pixels) {
        sw_text_print(&drawing->svg,
                      "<path class='holds' d='M%.1f %.1fm0 -%dl%d %dl-%d %dl-%d -%dz' fill='#%06x' "
                      "stroke='#%06x' stroke-width='2'/>\n",
                      x, y, r, r, r, r, r, r, r, PAPER, color);
        return;
    }
    paint_line(&drawing->picture, (pen){PAPER, .width = 1.5 * r}, x, y, x, y);
    for (int i = 0; i < 4; i++)
        paint_line(&drawing->picture, (pen){color, .width = 2}, x + steps[i], y + steps[i + 1],
                   x + steps[i + 1], y + steps[i + 2]);
}

/* stb_easy_font gives each letter as upright quads, of which corners 0 and 2 are opposite. */
static void paint_text(const picture *picture, lettering how, double x, double y, char *text) {
    enum { BASELINE = 8 };
    struct {
        float x, y, z;
        uint8_t color[4];
    } quads[32][4];
    const int size = how == TITLE ? 3 : 2, whole = stb_easy_font_width(text) * size;
    int pen = how == TO_RIGHT ? -whole : (how == CENTERED || how == UPWARD ? -whole / 2 : 0);
    for (; *text; text++) {
        char letter[] = {*text, '\0'};
        int count = stb_easy_font_print(0, -BASELINE, letter, NULL, quads, sizeof quads);
        for (int i = 0; i < count; i++)
            for (int v = (int)quads[i][0].y * size; v < (int)quads[i][2].y * size; v++)
                for (int u = pen + (int)quads[i][0].x * size; u < pen + (int)quads[i][2].x * size;
                     u++)
                    blend(picture, (int)(x * SCALE) + (how == UPWARD ? v : u),
                          (int)(y * SCALE) + (how == UPWARD ? -u : v),
                          how == SMALL_PRINT ? FAINT_INK : INK, 1);
        pen += stb_easy_font_width(letter) * size;
    }
}

void draw_text(drawing *drawing, lettering how, double x, double y, const char *format, ...) {
    static const char *const styles[] = {[FROM_LEFT] = "",
                                         [CENTERED] = " text-anchor='middle'",
                                         [TO_RIGHT] = " text-anchor='end'",
                                         [UPWARD] = " text-anchor='middle'",
                                         [TITLE] = " font-size='16' font-weight='bold'",
                                         [SMALL_PRINT] = " font-size='11' fill='#555'"};
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = text; *c; c++)
        *c = (char)(*c >= ' ' && *c <= '~' ? *c : '?');
    if (drawing->picture.pixels) {
        paint_text(&drawing->picture, how, x, y, text);
        return;
    }
    sw_text_print(&drawing->svg, "<text transform='translate(%.1f %.1f)%s'%s>", x, y,
                  how == UPWARD ? " rotate(-90)" : "", styles[how]);
    for (const char *c = text; *c; c++)
        sw_text_print(&drawing->svg, strchr("<>&", *c) ? "&#%d;" : "%c", *c);
    sw_text_print(&drawing->svg, "</text>\n");
}
