/* Animated GIF. */
#include "atlas/sheets.h"

TEST(each_disposal_leaves_the_right_pixels) {
    sw_text gif = {0};
    begin_gif(&gif, 4, 1, 0);
    add_gif_image(&gif, (gif_image){{0, 0, 3, 1}, "abc", .disposal = 1});
    add_gif_image(&gif, (gif_image){{1, 0, 2, 1}, "d.", .disposal = 3});
    add_gif_image(&gif, (gif_image){{2, 0, 2, 1}, ".e", .disposal = 2});
    add_gif_image(&gif, (gif_image){{0, 0, 1, 1}, "f", .disposal = 0});
    add_gif_image(&gif, (gif_image){{0, 0, 0, 0}, "", .disposal = 2});
    open_gif(&gif);
    static const char *const expected[] = {"abc.", "adc.", "abce", "fb..", "fb.."};
    assert_string_equal(clip_list(), "default:0,1,2,3,4");
    for (int i = 0; i < SW_COUNT_OF(expected); i++)
        assert_string_equal(picture_of(i), expected[i]);
}

TEST(interlaced_rows_are_put_in_order) {
    sw_text gif = {0};
    begin_gif(&gif, 1, 9, 0);
    add_gif_image(&gif, (gif_image){{0, 0, 1, 9}, "084261357", .interlaced = true});
    open_gif(&gif);
    assert_string_equal(picture_of(0), "0/1/2/3/4/5/6/7/8");
}

TEST(pixels_past_the_canvas_or_the_palette_are_skipped) {
    sw_text gif = {0};
    begin_gif(&gif, 3, 1, 0);
    add_gif_image(&gif, (gif_image){{0, 0, 3, 1}, "\1\2\0", .own_palette = true});
    add_gif_image(&gif, (gif_image){{2, 0, 2, 2}, "abcd", .disposal = 2});
    add_gif_image(&gif, (gif_image){{60000, 0, 1, 1}, "e", .disposal = 3});
    open_gif(&gif);
    assert_string_equal(picture_of(0), "Y.X");
    assert_string_equal(picture_of(1), "Y.a");
    assert_string_equal(picture_of(2), "Y..");
}

TEST(delays_and_loops_play_as_in_a_browser) {
    static const int loops_and_repeats[][2] = {{-1, 1}, {0, 0}, {300, 301}};
    for (int i = 0; i < SW_COUNT_OF(loops_and_repeats); i++) {
        sw_text gif = {0};
        begin_gif(&gif, 1, 1, loops_and_repeats[i][0]);
        for (int delay = 0; delay < 3; delay++)
            add_gif_image(&gif, (gif_image){{0, 0, 1, 1}, "a", .delay = delay});
        open_gif(&gif);
        assert_int_equal(loaded()->clips->repeat, loops_and_repeats[i][1]);
        assert_memory_equal(loaded()->clips->durations_ms, ((double[]){100, 100, 20}), 24);
    }
}

TEST(many_tall_frames_keep_within_the_pages) {
    sw_text gif = {0};
    begin_gif(&gif, 1, 8000, 0);
    for (int i = 0; i < 601; i++)
        add_gif_image(&gif, (gif_image){.area = {0, i, 1, 1}, "a", .disposal = 2});
    open_gif(&gif);
    assert_in_range(loaded()->page_count, 2, 256);
    for (int i = 0; i < 601; i++)
        assert_rect(loaded()->frames[i].ink, 0, i, 1, 1);
}

TEST(bad_files_are_refused_with_their_cause) {
    sw_text gif = {0};
    begin_gif(&gif, 1, 1, 0);
    assert_refused(open_gif(&gif), SW_ERROR_FORMAT, "has no frames");
    begin_gif(&gif, 1, 1, 0);
    add_gif_image(&gif, (gif_image){.area = {0, 0, 1, 1}, "a"});
    gif.length--;
    assert_refused(open_image(&gif), SW_ERROR_FORMAT, "cut short");
    APPEND_BYTES(&gif, 'G', 'I', 'F', '8', '7', 'a', 1, 0, 1, 0, 0, 0, 0);
    add_gif_image(&gif, (gif_image){.area = {0, 0, 1, 1}, "a"});
    assert_refused(open_gif(&gif), SW_ERROR_FORMAT, "no palette");
}

TEST(a_file_that_ends_badly_keeps_its_whole_frames) {
    static const struct {
        int cut, frames;
        const char *added;
    } cases[] = {{0, 2, ""}, {0, 2, "junk"}, {0, 2, "!\xf9"}, {4, 1, ""}, {12, 1, ""}};
    for (int i = 0; i < SW_COUNT_OF(cases); i++) {
        sw_text gif = {0};
        begin_gif(&gif, 1, 1, 0);
        add_gif_image(&gif, (gif_image){.area = {0, 0, 1, 1}, "a"});
        add_gif_image(&gif, (gif_image){.area = {0, 0, 1, 1}, "b"});
        gif.length -= cases[i].cut;
        sw_text_print(&gif, "%s", cases[i].added);
        open_image(&gif);
        assert_warning("does not end as a GIF should");
        assert_int_equal(loaded()->frame_count, cases[i].frames);
        assert_string_equal(picture_of(cases[i].frames - 1), cases[i].frames == 2 ? "b" : "a");
    }
}

TEST(a_small_screen_grows_and_disposal_4_restores) {
    for (int side = 0; side < 2; side++) {
        sw_text gif = {0};
        begin_gif(&gif, side, side, 0);
        add_gif_image(&gif, (gif_image){{0, 0, 3, 1}, "abc", .disposal = 1});
        add_gif_image(&gif, (gif_image){{1, 0, 1, 1}, "d", .disposal = 4});
        add_gif_image(&gif, (gif_image){{2, 0, 1, 1}, "e", .disposal = 1});
        open_gif(&gif);
        assert_string_equal(picture_of(1), "adc");
        assert_string_equal(picture_of(2), "abe");
    }
}

TEST(a_last_frame_with_too_few_pixels_is_left_out) {
    sw_text gif = {0};
    begin_gif(&gif, 2, 1, 0);
    add_gif_image(&gif, (gif_image){.area = {0, 0, 2, 1}, "ab"});
    add_gif_image(&gif, (gif_image){.area = {0, 0, 2, 1}});
    open_gif(&gif);
    assert_string_equal(clip_list(), "default:0");
    assert_warning("its 1 whole frame was read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_disposal_leaves_the_right_pixels),
        cmocka_unit_test(interlaced_rows_are_put_in_order),
        cmocka_unit_test(pixels_past_the_canvas_or_the_palette_are_skipped),
        cmocka_unit_test(delays_and_loops_play_as_in_a_browser),
        cmocka_unit_test(many_tall_frames_keep_within_the_pages),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        cmocka_unit_test(a_file_that_ends_badly_keeps_its_whole_frames),
        cmocka_unit_test(a_small_screen_grows_and_disposal_4_restores),
        cmocka_unit_test(a_last_frame_with_too_few_pixels_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
