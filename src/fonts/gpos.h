/* Kerning from OpenType's GPOS table, where most fonts of today keep it. FreeType reads only the
 * older `kern` table. This reads the pair adjustments of the `kern` feature, and nothing else. */
#ifndef SW_FONTS_GPOS_H
#define SW_FONTS_GPOS_H

#include <spriteswarm.h>

enum { SW_MOST_KERN_LOOKUPS = 64 };

typedef struct sw_gpos {
    uint8_t *bytes;
    size_t size;
    uint16_t lookups[SW_MOST_KERN_LOOKUPS];
    int lookup_count;
} sw_gpos;

/* It takes over the bytes, which may be anything. */
void sw_gpos_open(sw_gpos *gpos, uint8_t *bytes, size_t size);

/* What is added to the first glyph's advance, in the font's units. */
int sw_gpos_kerning(const sw_gpos *gpos, unsigned first, unsigned second);

#endif
