/* libGDX and Spine, and through their short syntax the geometry that all formats share. */
#include "atlas/sheets.h"

#include <stdio.h>
#include <stdlib.h>

#define ONE "\nbounds:0,0,1,1\n"

TEST(both_syntaxes_count_the_offset_from_the_bottom) {
    open_text("a.png\nsize:8,8\nr\nbounds:1,0,2,1\noffsets:1,2,3,4\n");
    assert_string_equal(picture_of(0), ".../.bc/.../...");
    open_text("\na.png\nformat: RGBA8888\nrepeat: none\nr\n  rotate: false\n  xy: 1, 0\n"
              "  size: 2, 1\n  orig: 3, 4\n  offset: 1, 2\n  index: -1");
    assert_string_equal(picture_of(0), ".../.bc/.../...");
    assert_warning(NULL);
}

/* Each turn, whole and then with a different amount cut from each side. */
TEST(rotation_is_anticlockwise_and_overflow_is_clipped) {
    static const char *const cases[][4] = {
        {"false", "abc/ijk", "bc", "ij"}, {"true", "qia/rjb", "ia", "rj"},
        {"90", "qia/rjb", "ia", "rj"},    {"180", "kji/cba", "ji", "cb"},
        {"270", "bjr/aiq", "jr", "ai"},   {"-90", "bjr/aiq", "jr", "ai"}};
    static const char *const offsets[] = {"0,0,3,2", "-1,-1,2,1", "0,0,2,1"};
    for (int i = 0; i < SW_COUNT_OF(cases); i++) {
        for (int j = 0; j < SW_COUNT_OF(offsets); j++) {
            char text[128];
            snprintf(text, sizeof text, "a.png\nr\nbounds:0,0,3,2\nrotate:%s\noffsets:%s",
                     cases[i][0], offsets[j]);
            open_text(text);
            assert_string_equal(picture_of(0), cases[i][1 + j]);
            assert_warning(j ? "clipped" : NULL);
        }
    }
}

TEST(ink_is_the_tight_box_and_twins_point_to_the_first) {
    open_text("a.png\na\nbounds:0,5,3,2\nrotate:90\noffsets:2,0,6,3\nb\nbounds:0,7,8,1\n"
              "c\nbounds:0,5,3,2\nrotate:90\noffsets:2,0,6,3\nd\nbounds:0,5,3,2\nrotate:90\n"
              "offsets:2,0,7,3\n");
    const sw_frame *frames = loaded()->frames;
    assert_rect(frames[0].ink, 3, 1, 2, 2);
    assert_rect(frames[1].ink, 0, 0, 0, 0);
    assert_rect(frames[2].ink, 3, 1, 2, 2);
    assert_int_equal(frames[2].twin, 0);
    assert_int_equal(frames[3].twin, 3);
}

TEST(indexes_order_a_clip_across_pages) {
    open_text("early: field\na.png\nrun 2" ONE "index:5\nidle_1" ONE "\nC:\\art\\b.png\nrun 2" ONE
              "index:0\nidle_0" ONE "index:-1");
    assert_string_equal(clip_list(), "run 2:2,0 idle:3,1");
    assert_string_equal(loaded()->pages[loaded()->frames[2].page].name, "b.png");
}

TEST(names_make_clips) {
    open_text("a.png\nrun/10.PNG" ONE "run_2.png" ONE "Untitled-10003.png" ONE "Untitled-10001" ONE
              "7" ONE "idle.png" ONE "hit 000012" ONE "hit - 3" ONE "v1.2x" ONE);
    assert_string_equal(clip_list(), "run:1,0 Untitled-1:3,2 default:4 idle:5 hit:7,6 v1.2x:8");
}

TEST(pages_are_premultiplied_with_rounding_unless_they_are_already) {
    static const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, [18] = 200, 1, 100, 128};
    sw_file files[] = {text_file("a", "p\nr" ONE "\np\npma: true\nr2" ONE), {"p", tga, sizeof tga}};
    open_files(files, 2, NULL);
    assert_memory_equal(loaded()->pages[0].pixels, ((uint8_t[]){50, 1, 100, 128}), 4);
    assert_memory_equal(loaded()->pages[1].pixels, ((uint8_t[]){100, 1, 128, 128}), 4);
}

TEST(warnings_stop_at_a_hundred) {
    sw_text text = {0};
    sw_text_print(&text, "a.png\n");
    for (int i = 0; i < 150; i++)
        sw_text_print(&text, "r%d" ONE "offsets:1,1,1,1\n", i);
    open_bytes(text.chars, (size_t)text.length);
    free(text.chars);
    assert_int_equal(loaded()->warning_count, 101);
    assert_string_equal(loaded()->warnings[100], "a.txt: and 50 more");
}

TEST(bad_files_are_refused_with_their_line_and_cause) {
    static const char *const cases[][2] = {
        {"a.png\r\nr\r\nbounds:1,2,3", "a.txt:3: \"bounds\" needs 4 numbers"},
        {"a.png\nr" ONE "rotate:45", "a.txt:2: region \"r\" is rotated by 45"},
        {"a.png\nr" ONE "rotate:1e999", "not a multiple of 90"},
        {"a.png\nr\nxy:0,0", "needs \"bounds\""},
        {"a.png\nui:r" ONE, "cannot hold a colon"},
        {"a.png\nr" ONE "ui:s" ONE, "a.txt:5: \"bounds\" follows no region"},
        {"bounds:0,0,1,1", "has no frames"},
    };
    for (int i = 0; i < SW_COUNT_OF(cases); i++)
        assert_refused(open_text(cases[i][0]), SW_ERROR_FORMAT, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_syntaxes_count_the_offset_from_the_bottom),
        cmocka_unit_test(rotation_is_anticlockwise_and_overflow_is_clipped),
        cmocka_unit_test(ink_is_the_tight_box_and_twins_point_to_the_first),
        cmocka_unit_test(indexes_order_a_clip_across_pages),
        cmocka_unit_test(names_make_clips),
        cmocka_unit_test(pages_are_premultiplied_with_rounding_unless_they_are_already),
        cmocka_unit_test(warnings_stop_at_a_hundred),
        cmocka_unit_test(bad_files_are_refused_with_their_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
