/* The font in which the program shows names: that of --font, then any of the system's that has the
 * character, and last the library's own. */
#ifndef APP_PLATFORM_TYPEFACE_H
#define APP_PLATFORM_TYPEFACE_H

#include <spriteswarm.h>

/* `path` may be NULL, and is kept. It fails if the file is no font. */
bool typeface_choose(const char *path, sw_error *error);

/* At that many pixels to the em. It lasts until another is chosen. */
sw_font *typeface_at(int size, sw_error *error);

/* The first character that no font has is told of on standard error. This gives those words once,
 * and otherwise NULL. */
const char *typeface_take_notice(void);

/* fonts.c, or browser.js: a glyph from the system's fonts, good until the next is asked for. */
bool system_glyph(uint32_t character, int size, sw_glyph *glyph);

#endif
