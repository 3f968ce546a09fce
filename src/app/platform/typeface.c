#include "app/platform/typeface.h"

#include "app/support/messages.h"
#include "app/support/system.h"

#include <stdio.h>
#include <utf8proc.h>

/* A font's painter is handed its size as a place in this array. */
static sw_font *fonts[SW_MAX_FONT_SIZE + 1];
static const char *chosen;
static char notice[256];
static bool is_notice_taken;

static void tell_of_missing(uint32_t character) {
    if (*notice)
        return;
    char written[5] = "";
    utf8proc_encode_char((utf8proc_int32_t)character, (utf8proc_uint8_t *)written);
    bool is_han = character < 0x1f000 && utf8proc_charwidth((utf8proc_int32_t)character) == 2;
    const char *family = character >> 12 == 0x1f ? "Color Emoji" : is_han ? "Sans CJK" : "Sans";
    const char *package = character >> 12 == 0x1f ? "color-emoji" : is_han ? "cjk" : "core";
    int length = snprintf(notice, sizeof notice,
                          "no font has %s (U+%04X), so it shows as a box; install Noto %s", written,
                          character, family);
    if (!IN_BROWSER)
        snprintf(notice + length, sizeof notice - (size_t)length,
                 " (fonts-noto-%s), or give --font FILE", package);
    say("%s", notice);
}

static bool paint(void *place, uint32_t character, sw_glyph *glyph) {
    if (system_glyph(character, (int)((sw_font **)place - fonts), glyph))
        return true;
    if (character > '~') /* the library has the others */
        tell_of_missing(character);
    return false;
}

/* Takes over the fallback. */
static sw_font *load_before(sw_font *fallback, sw_font_desc desc, sw_error *error) {
    desc.fallback = fallback;
    sw_font *font = fallback ? sw_font_load(&desc, error) : NULL;
    sw_font_destroy(fallback);
    return font;
}

sw_font *typeface_at(int size, sw_error *error) {
    if (fonts[size])
        return fonts[size];
    sw_font_desc painted = {.paint = paint, .context = &fonts[size], .size = (float)size};
    sw_font *font = load_before(sw_font_load(NULL, error), painted, error);
    if (chosen)
        font = load_before(font, (sw_font_desc){chosen, .size = (float)size}, error);
    return fonts[size] = font;
}

bool typeface_choose(const char *path, sw_error *error) {
    sw_font *tried = path ? sw_font_load(&(sw_font_desc){.path = path}, error) : NULL;
    if (path && !tried)
        return false;
    sw_font_destroy(tried);
    for (int size = 0; path != chosen && size <= SW_MAX_FONT_SIZE; size++) {
        sw_font_destroy(fonts[size]);
        fonts[size] = NULL;
    }
    chosen = path;
    return true;
}

const char *typeface_take_notice(void) {
    bool is_new = *notice && !is_notice_taken;
    is_notice_taken |= is_new;
    return is_new ? notice : NULL;
}
