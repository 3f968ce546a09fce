/* How text is set, and what a label refuses. */
#include "support/block_font.h"
#include "support/strip.h"

#include <math.h>

static sw_atlas *atlas;
static sw_sprites *sprites;
static sw_font *font;
static sw_error error;

static int open_store(void **fixture) {
    (void)fixture;
    font = block_font();
    sprites = sw_sprites_create(atlas = strip_atlas(10), NULL, NULL);
    return !sprites;
}

static int close_store(void **fixture) {
    (void)fixture;
    sw_font_destroy(font);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    return 0;
}

static sw_box bounds_of(sw_label_desc desc, sw_sprite_desc look) {
    desc.font = font;
    sw_sprite label = sw_label_add(sprites, &desc, &look, NULL);
    sw_box bounds = {{0, 0}, {0, 0}};
    assert_true(sw_sprite_bounds(sprites, label, NULL, &bounds));
    assert_true(sw_sprite_remove(sprites, label));
    assert_int_equal(sw_sprites_describe(sprites).count, 0);
    return bounds;
}

static void assert_box(sw_box box, float left, float bottom, float right, float top) {
    if (fabsf(box.low.x - left) + fabsf(box.low.y - bottom) + fabsf(box.high.x - right) +
            fabsf(box.high.y - top) >
        1e-3F)
        fail_msg("%g %g %g %g is not %g %g %g %g", box.low.x, box.low.y, box.high.x, box.high.y,
                 left, bottom, right, top);
}

static void assert_size(const char *text, float width, int letters, int lines) {
    sw_vec2 size = {0, 0};
    assert_true(sw_label_measure(&(sw_label_desc){text, font, .width = width}, &size, NULL));
    if (size.x != (float)(letters * BLOCK_ADVANCE) || size.y != (float)(lines * BLOCK_LINE))
        fail_msg("\"%s\" is %g by %g", text, size.x, size.y);
}

TEST(lines_lie_as_they_are_aligned_and_anchored) {
    const sw_sprite_desc plain = {0};
    assert_box(bounds_of((sw_label_desc){.text = "ab"}, plain), 0, -9, 7, -4);
    assert_box(bounds_of((sw_label_desc){"ab", .anchor = SW_ANCHOR_BASELINE}, plain), 0, 0, 7, 5);
    assert_box(
        bounds_of((sw_label_desc){"ab\nabcd", .align = SW_ALIGN_CENTER, SW_ANCHOR_MIDDLE}, plain),
        -8, -9, 7, 8);
    assert_box(bounds_of((sw_label_desc){"a\nab ", .align = SW_ALIGN_RIGHT, SW_ANCHOR_BOTTOM,
                                         .line_height = 6},
                         plain),
               -8, 3, -1, 14);
    assert_box(bounds_of((sw_label_desc){"ab", .outline = 2}, plain), -2, -11, 9, -2);
}

TEST(a_label_scales_and_turns_as_one_but_is_never_mirrored) {
    const sw_label_desc text = {"ab", .anchor = SW_ANCHOR_BASELINE};
    assert_box(bounds_of(text, (sw_sprite_desc){.x = 100, .scale_x = 2, .flip_x = true}), 100, 0,
               114, 5);
    assert_box(bounds_of(text, (sw_sprite_desc){.rotation = 1.5707964F, .lift = 1}), -5, 1, 0, 8);
}

TEST(lines_break_at_spaces_and_between_ideographs) {
    const float five = 5 * BLOCK_ADVANCE;
    assert_size("ab cd ef", five, 5, 2);
    assert_size("ab   cdef", five, 4, 2);
    assert_size("abcdefg", five, 5, 2);
    assert_size("abc\xc2\xa0"
                "de f",
                five, 5, 2); /* a space that does not break */
    assert_size("待机待机待机", five, 5, 2);
    assert_size("待机待机待。", five, 4, 2);
    assert_size("ab", 1, 1, 2);
    assert_size("a\r\nbc\rd\n", 0, 2, 4);
    assert_size("", 0, 0, 1);
}

TEST(accents_are_joined_and_marks_that_do_not_show_take_no_room) {
    assert_size("\xef\xbb\xbf"
                "e\xcc\x81\x1b\xe2\x80\x8d",
                0, 1, 1);
}

TEST(bad_text_is_refused_and_the_label_stays) {
    sw_sprite label = sw_label_add(sprites, &(sw_label_desc){"ab", .font = font}, NULL, NULL);
    static char endless[SW_MAX_LABEL_BYTES + 2];
    memset(endless, 'a', sizeof endless - 1);
    const char *const wrong[] = {"a\xff", "a\xe5\xbe", "a\xed\xa0\x80", "a\xc0\x80", endless};
    for (int i = 0; i < 5; i++) {
        assert_false(sw_label_set_text(sprites, label, wrong[i], &error));
        assert_contains(error.message, i < 4 ? "must be UTF-8, but byte 1" : "at most 65536 bytes");
        assert_false(
            sw_label_add(sprites, &(sw_label_desc){.text = wrong[i]}, NULL, NULL).generation);
    }
    assert_false(sw_label_set(sprites, label, &(sw_label_desc){"a", .outline = 17}, NULL));
    assert_false(sw_sprite_set_clip(sprites, label, 0));
    const sw_sprite_state state = state_of(sprites, label);
    assert_false(sw_sprite_add(sprites, &state.desc, &error).generation);
    assert_contains(error.message, "sw_label_add");
    sw_label_desc now;
    assert_true(sw_label_get(sprites, label, &now));
    assert_string_equal(now.text, "ab");
    assert_int_equal(sw_sprites_describe(sprites).count, 3);
    assert_true(sw_label_set_text(sprites, label, now.text + 1, NULL)); /* its own text */
    assert_true(sw_label_get(sprites, label, &now));
    assert_string_equal(now.text, "b");
}

TEST(a_search_finds_a_label_once) {
    sw_sprite label =
                  sw_label_add(sprites, &(sw_label_desc){"abc abc abc", .font = font}, NULL, NULL),
              found;
    assert_int_equal(
        sw_sprites_in_box(sprites, NULL, (sw_box){{30, -6}, {99, 0}}, NULL, NULL, &found, 1), 1);
    assert_int_equal(found.id, label.id);
    sw_view view = sw_view_2d(14, -6, 1, 2, 2); /* on a space */
    assert_true(
        sw_sprites_pick(sprites, &view, (sw_vec2){0, 0}, SW_PICK_BOX, NULL, NULL).generation);
    assert_false(
        sw_sprites_pick(sprites, &view, (sw_vec2){0, 0}, SW_PICK_TEXEL, NULL, NULL).generation);
}

TEST(a_missing_character_comes_from_the_fallback_or_is_a_box) {
    sw_glyph glyph;
    assert_false(sw_font_glyph(font, '?', &glyph));
    assert_box(bounds_of((sw_label_desc){"?", .anchor = SW_ANCHOR_BASELINE}, (sw_sprite_desc){0}),
               1, 0, 5, 7);
    sw_font *builtin = sw_font_load(NULL, NULL);
    sw_font *both = sw_font_load(&(sw_font_desc){.paint = paint_block, .fallback = builtin}, NULL);
    sw_font_destroy(builtin);
    assert_true(sw_font_glyph(both, '?', &glyph) && glyph.width == 12);
    sw_sprite label = sw_label_add(sprites, &(sw_label_desc){"a", .font = both}, NULL, NULL);
    sw_font_destroy(both); /* the store keeps it */
    assert_true(sw_label_set_text(sprites, label, "b?", NULL));
}

TEST(stores_and_reloads_share_a_glyphs_frame) {
    const sw_label_desc text = {"abab", .font = font};
    sw_label_add(sprites, &text, NULL, NULL);
    assert_int_equal(sw_atlas_describe(atlas)->frame_count, STRIP_FRAMES + 3);
    sw_atlas *again = sw_atlas_load_again(atlas, NULL);
    sw_sprites *other = sw_sprites_create(again, NULL, NULL);
    assert_true(sw_label_add(other, &text, NULL, NULL).generation);
    assert_int_equal(sw_atlas_describe(again)->frame_count, STRIP_FRAMES + 3);
    sw_sprites_destroy(other);
    sw_atlas_destroy(again);
}

#define IN_A_STORE(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_STORE(lines_lie_as_they_are_aligned_and_anchored),
        IN_A_STORE(a_label_scales_and_turns_as_one_but_is_never_mirrored),
        IN_A_STORE(lines_break_at_spaces_and_between_ideographs),
        IN_A_STORE(accents_are_joined_and_marks_that_do_not_show_take_no_room),
        IN_A_STORE(bad_text_is_refused_and_the_label_stays),
        IN_A_STORE(a_search_finds_a_label_once),
        IN_A_STORE(a_missing_character_comes_from_the_fallback_or_is_a_box),
        IN_A_STORE(stores_and_reloads_share_a_glyphs_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
