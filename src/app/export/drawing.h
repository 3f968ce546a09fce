/* Lines, marks and words on white, saved as an SVG or, at twice the size, as a PNG. */
#ifndef APP_EXPORT_DRAWING_H
#define APP_EXPORT_DRAWING_H

#include "app/export/picture.h"
#include "base/text.h"

typedef struct drawing {
    picture picture; /* its pixels are NULL in an SVG */
    sw_text svg;
} drawing;

typedef struct pen {
    uint32_t color; /* 0xRRGGBB */
    double width;
    int dash, gap; /* 0 for a solid line */
} pen;

typedef enum lettering { FROM_LEFT, CENTERED, TO_RIGHT, UPWARD, TITLE, SMALL_PRINT } lettering;

/* The path's suffix chooses the format. If this succeeds, end it with drawing_save. */
bool drawing_begin(drawing *drawing, const char *path, int width, int height, sw_error *error);
bool drawing_save(drawing *drawing, const char *path, sw_error *error);

void draw_line(drawing *drawing, pen pen, double x, double y, double to_x, double to_y);
void draw_dot(drawing *drawing, uint32_t color, double x, double y);
void draw_diamond(drawing *drawing, uint32_t color, double x, double y);

/* `y` is the baseline. A character outside ASCII becomes "?". */
void draw_text(drawing *drawing, lettering how, double x, double y, const char *format, ...)
    SW_PRINTF(5);

#endif
