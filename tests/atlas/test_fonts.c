/* Every kind of font file, as fuzz/make_fonts.py writes them. */
#include "support/test.h"

#include "base/file.h"

#include <stdlib.h>

#ifndef FONTS
#define FONTS ""
#endif

static sw_error error;

static float width_of(sw_font *font, const char *text) {
    sw_vec2 size = {0, 0};
    assert_true(sw_label_measure(&(sw_label_desc){text, .font = font}, &size, NULL));
    assert_true(size.y == 12);
    return size.x;
}

TEST(every_kind_gives_the_same_glyphs_and_kerning) {
    const char *const paths[] = {FONTS "kern.ttf",   FONTS "pairs.otf",  FONTS "classes.ttf",
                                 FONTS "both.ttc",   FONTS "text.fnt",   FONTS "xml.fnt",
                                 FONTS "binary.fnt", FONTS "opaque.fnt", FONTS "packed.fnt"};
    for (size_t i = 0; i < 2 * sizeof paths / sizeof *paths; i++) {
        sw_font *font =
            sw_font_load(&(sw_font_desc){paths[i / 2], .size = 10, .crisp = i % 2}, &error);
        sw_glyph glyph = {0};
        if (!font || !sw_font_glyph(font, 0x5f85, &glyph) || glyph.width != 4 ||
            glyph.height != 7 || glyph.top != 7 || glyph.left || width_of(font, "AV") != 8 ||
            width_of(font, "V A") != 15)
            fail_msg("%s: %s %dx%d", paths[i / 2], error.message, glyph.width, glyph.height);
        assert_true(sw_font_glyph(font, 'A', &glyph));
        for (int n = 0; n < 4 * 7 * 4; n++)
            assert_in_range(glyph.pixels[n], 240, 255);
        assert_false(sw_font_glyph(font, 'B', &glyph));
        sw_font_destroy(font);
    }
}

TEST(a_collection_has_faces) {
    sw_font *font = sw_font_load(&(sw_font_desc){FONTS "both.ttc", .size = 10, .face = 1}, NULL);
    assert_true(width_of(font, "AA") == 16);
    sw_font_destroy(font);
    assert_null(sw_font_load(&(sw_font_desc){FONTS "both.ttc", .face = 2}, &error));
    assert_contains(error.message, "both.ttc: has no face 2: its faces are 0 to 1");
}

TEST(a_font_that_is_cut_short_is_refused) {
    const char *const paths[] = {FONTS "kern.ttf", FONTS "pairs.otf", FONTS "classes.ttf"};
    for (int i = 0; i < 3; i++) {
        size_t size = 0;
        uint8_t *bytes = sw_read_file(paths[i], 1 << 20, &size, NULL);
        for (size_t kept = 4; kept + 4 < size; kept += 7) {
            sw_font_desc desc = {.files = &(sw_file){"cut.ttf", bytes, kept}, .file_count = 1};
            assert_null(sw_font_load(&desc, &error));
            assert_contains(error.message, "cut.ttf: is a font that is damaged");
        }
        free(bytes);
    }
}

TEST(what_is_no_font_says_so) {
    assert_null(sw_font_load(&(sw_font_desc){.path = FONTS "opaque.png"}, &error));
    assert_contains(error.message, "opaque.png: is not a font");
    assert_null(sw_font_load(&(sw_font_desc){.path = FONTS "none.ttf"}, &error));
    assert_int_equal(error.code, SW_ERROR_FILE);
    const char text[] = "common lineHeight=9 base=7\npage id=0 file=\"lost.png\"\n";
    assert_null(sw_font_load(
        &(sw_font_desc){.files = &(sw_file){"a.fnt", text, sizeof text - 1}, .file_count = 1},
        &error));
    assert_contains(error.message, "a.fnt:2: its image \"lost.png\" is missing");
    assert_null(sw_font_load(&(sw_font_desc){FONTS "kern.ttf", .size = 513}, &error));
    assert_contains(error.message, "size must be 1 to 512");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gives_the_same_glyphs_and_kerning),
        cmocka_unit_test(a_collection_has_faces),
        cmocka_unit_test(a_font_that_is_cut_short_is_refused),
        cmocka_unit_test(what_is_no_font_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
