/* Sets text in lines: which glyph goes where. */
#ifndef SW_FONTS_TYPESET_H
#define SW_FONTS_TYPESET_H

#include "fonts/font.h"

typedef struct sw_set_glyph {
    int letter; /* its number in the font */
    sw_vec2 at; /* its pen, in whole texels from the label's position, with y up */
} sw_set_glyph;

/* Start it zeroed; it can be used again and again. */
typedef struct sw_setting {
    sw_set_glyph *glyphs; /* those that have ink */
    int count;
    sw_vec2 size;
    int32_t *characters;
    int glyph_capacity, character_capacity;
} sw_setting;

/* The label must name its font. */
bool sw_typeset(sw_setting *setting, const sw_label_desc *label, sw_error *error);
void sw_setting_free(sw_setting *setting);

#endif
