/* Unity's IMAGE.meta. */
#include "atlas/sheets.h"

#define META(mode, more)                                                                           \
    "fileFormatVersion: 2\nguid: 0123\nTextureImporter:\n  spriteMode: " #mode "\n" more
#define SPRITES "  spriteSheet:\n    serializedVersion: 2\n    sprites:\n"
#define SPRITE(name, x, y, alignment)                                                              \
    "    - name: " name "\n      rect:\n        x: " #x "\n        y: " #y                         \
    "\n        width: 4\n        height: 2\n      alignment: " #alignment                          \
    "\n      pivot: {x: .25, y: 0.75}\n"

static const sw_atlas_info *open_meta(const char *text) {
    return OPEN_FILES(text_file("a.png.meta", text), letter_page("a.png"));
}

TEST(y_counts_from_the_bottom) {
    open_meta(META(2, SPRITES SPRITE("run_1", 0, 6, 0) SPRITE("run_0", 3.9999, 5, 0)
                          SPRITE("'\\u5F85\\u673A'", 0, 0, 0)));
    assert_string_equal(loaded()->format, "unity");
    assert_string_equal(clip_list(), "run:1,0 待机:2");
    assert_string_equal(picture_of(0), "abcd/ijkl");
    assert_string_equal(picture_of(1), "mnop/uvwx");
    assert_warning(NULL);
}

TEST(a_comment_may_come_first) {
    open_meta("# 主角\n---\n" META(2, SPRITES SPRITE("a", 0, 6, 0)));
    assert_string_equal(picture_of(0), "abcd/ijkl");
}

TEST(the_pivot_counts_only_with_alignment_9) {
    open_meta(META(2, SPRITES SPRITE("a", 0, 0, 0) SPRITE("b", 0, 0, 1) SPRITE("c", 0, 0, 5)
                          SPRITE("d", 0, 0, 7) SPRITE("e", 0, 0, 9)));
    static const float pivots[][2] = {{2, 1}, {0, 0}, {4, 1}, {2, 2}, {1, 0.5F}};
    for (int i = 0; i < SW_COUNT_OF(pivots); i++)
        assert_pivot(i, pivots[i][0], pivots[i][1]);
}

TEST(one_sprite_is_the_whole_image_whatever_is_still_listed) {
    open_meta(META(
        1, "  alignment: 9\r\n  spritePivot: {x: 0.5, y: 0}\r\n" SPRITES SPRITE("old", 90, 90, 0)));
    assert_int_equal(loaded()->frame_count, 1);
    assert_rect(loaded()->frames->stored, 0, 0, 8, 8);
    assert_pivot(0, 4, 8);
}

TEST(a_file_with_no_sprites_or_bad_syntax_says_so) {
    assert_refused(open_meta(META(0, "")), SW_ERROR_FORMAT, "holds no sprites; slice its image");
    assert_refused(open_meta(META(2, "  spriteSheet:\n    sprites: []\n")), SW_ERROR_FORMAT,
                   "holds no sprites");
    assert_refused(open_meta("fileFormatVersion: 2\nfolderAsset: yes\n"), SW_ERROR_FORMAT,
                   "holds no sprites; open that of an image");
    assert_refused(open_meta(META(2, "<<<<<<< HEAD\n  a: 1\n=======\n")), SW_ERROR_FORMAT,
                   "merge conflict");
    assert_refused(open_meta(META(2, SPRITES "    - name: a\n")), SW_ERROR_FORMAT,
                   "sprite \"a\" needs");
    assert_refused(open_meta(META(2, "  a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[["
                                     "[[[[[[[[[[[[[[[[")),
                   SW_ERROR_LIMIT, "nested");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(y_counts_from_the_bottom),
        cmocka_unit_test(a_comment_may_come_first),
        cmocka_unit_test(the_pivot_counts_only_with_alignment_9),
        cmocka_unit_test(one_sprite_is_the_whole_image_whatever_is_still_listed),
        cmocka_unit_test(a_file_with_no_sprites_or_bad_syntax_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
