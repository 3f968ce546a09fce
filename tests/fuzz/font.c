/* The input is a font. Any image that it names is one white page. */
#include "fuzz/fuzz.h"

#include <spriteswarm.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enum { HEADER = 18, SIDE = 8 };
    uint8_t tga[HEADER + SIDE * SIDE * 4] = {
        [2] = 2, [12] = SIDE, [14] = SIDE, [16] = 32, [17] = 8};
    memset(tga + HEADER, 200, sizeof tga - HEADER);
    const sw_file files[] = {{"font.fnt", bytes, size}, {"font.png", tga, sizeof tga}};
    sw_error error = {SW_OK, ""};
    sw_font *font =
        sw_font_load(&(sw_font_desc){.files = files, .file_count = 2, .crisp = size % 2}, &error);
    sw_atlas *atlas = sw_atlas_from_pixels(tga, 1, 1, NULL, NULL);
    sw_sprites *sprites = sw_sprites_create(atlas, &(sw_sprites_desc){.threads = 1}, NULL);
    const sw_label_desc label = {"AV 待A\nVA?", font, .width = 20, .outline = 1};
    if (!font || !sw_label_add(sprites, &label, NULL, &error).generation)
        REQUIRE(error.code != SW_OK && *error.message && !sw_sprites_describe(sprites).count);
    sw_font_destroy(font);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    return 0;
}
