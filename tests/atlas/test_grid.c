/* Grids, the hints for a plain image, and what callers do with an atlas. */
#include "atlas/sheets.h"

#include <math.h>

static const sw_atlas_info *cut(sw_atlas_desc desc) {
    sw_file page = letter_page("a.png");
    return open_files(&page, 1, &desc);
}

TEST(a_cell_size_needs_no_far_margin) {
    cut((sw_atlas_desc){.cell_width = 3, .cell_height = 1, .margin = 1, .spacing = 1});
    assert_string_equal(clip_list(), "default:0,1,2,3,4,5,6,7");
    assert_string_equal(picture_of(1), "nop");
    assert_string_equal(picture_of(7), "...");
    assert_warning(NULL);
}

TEST(a_count_leaves_a_margin_on_both_sides) {
    cut((sw_atlas_desc){.columns = 2, .rows = 2, .margin = 1, .spacing = 2, .fps = 7});
    assert_rect(loaded()->frames[1].stored, 5, 1, 2, 2);
    assert_true(loaded()->clips->durations_ms[3] == 1000.0 / 7);
    assert_warning(NULL);
    cut((sw_atlas_desc){.columns = 3});
    assert_rect(loaded()->frames[2].stored, 4, 0, 2, 8);
    assert_warning("evenly");
}

TEST(a_request_that_makes_no_sense_is_the_callers_fault) {
    const sw_atlas_desc cases[] = {
        {.columns = -1},
        {.columns = 9},
        {.cell_width = 9},
        {.margin = 4},
        {.rows = 1, .cell_width = 1},
        {.fps = 0.0009},
        {.fps = 100001},
        {.fps = NAN},
        {.columns = INT32_MAX, .margin = INT32_MAX, .spacing = INT32_MAX}};
    for (int i = 0; i < SW_COUNT_OF(cases); i++)
        assert_refused(cut(cases[i]), SW_ERROR_ARGUMENT, " ");
    assert_non_null(cut((sw_atlas_desc){.fps = 100000}));
    static const char *const described[] = {"{", "<", "xy:", "GIF89a"};
    for (int i = 0; i < SW_COUNT_OF(described); i++) {
        sw_file file = text_file("a", described[i]);
        assert_refused(open_files(&file, 1, &(sw_atlas_desc){.spacing = 1}), SW_ERROR_ARGUMENT,
                       "only for a plain image");
    }
    assert_refused(open_files(NULL, 0, NULL), SW_ERROR_ARGUMENT, "at least one file");
    assert_null(sw_atlas_load(NULL, NULL, NULL));
    assert_null(sw_atlas_from_pixels(NULL, 1, 1, NULL, NULL));
}

/* Fills cells with ink, but for a clear border, and returns the guess as columns * 100 + rows. */
static int guess(int columns, int rows, int width, int height, int border, sw_atlas_desc desc) {
    static uint8_t pixels[96 * 96][4];
    for (int i = 0; i < columns * width * rows * height; i++) {
        int x = i % width, y = i / (columns * width) % height;
        pixels[i][3] = x >= border && x < width - border && y >= border && y < height - border;
    }
    sw_atlas *atlas =
        sw_atlas_from_pixels((uint8_t *)pixels, columns * width, rows * height, &desc, NULL);
    assert_non_null(atlas);
    sw_atlas_info info = *sw_atlas_describe(atlas);
    sw_atlas_destroy(atlas);
    return info.likely_columns * 100 + info.likely_rows;
}

TEST(the_likely_grid_comes_from_gutters_or_squares) {
    sw_atlas_desc none = {0};
    assert_int_equal(guess(6, 3, 12, 20, 2, none), 603);
    assert_int_equal(guess(4, 1, 16, 32, 1, none), 401);
    assert_int_equal(guess(5, 1, 16, 16, 0, none), 501);
    assert_int_equal(guess(1, 4, 16, 16, 0, none), 104);
    assert_int_equal(guess(1, 1, 48, 32, 3, none), 0);
    assert_int_equal(guess(4, 1, 16, 16, 8, none), 0);
    assert_int_equal(guess(5, 1, 16, 16, 0, (sw_atlas_desc){.columns = 1}), 0);
}

TEST(cells_may_be_unused_at_the_end_of_a_strip) {
    uint8_t pixels[4 * 6][4] = {
        [2][3] = 1, [3][3] = 1, [4][3] = 1, [7][3] = 1, [8][3] = 1, [15][3] = 1, [16][3] = 1};
    sw_atlas *atlas = sw_atlas_from_pixels((uint8_t *)pixels, 4 * 6, 1, NULL, NULL);
    assert_int_equal(sw_atlas_describe(atlas)->likely_columns, 4);
    sw_atlas_destroy(atlas);
}

TEST(only_a_true_descriptor_beside_an_uncut_image_is_mentioned) {
    sw_file files[] = {letter_page("art/a.png"), text_file("art/a.json", "{'health': 3}"),
                       text_file("art/A.atlas", "a.png\nr\nbounds:0,0,1,1")};
    assert_string_equal(open_files(files, 3, NULL)->descriptor_beside, "art/A.atlas");
    assert_null(open_files(files, 2, NULL)->descriptor_beside);
    assert_null(open_files(files, 3, &(sw_atlas_desc){.rows = 2})->descriptor_beside);
}

TEST(a_clip_of_ones_own_is_checked_and_copied) {
    cut((sw_atlas_desc){.columns = 4, .fps = 10});
    int frames[] = {3, 0};
    for (int i = 1; i < 40; i++) { /* the clip that is copied moves as the list grows */
        const sw_clip mine = {"mine", 2, frames, NULL, SW_REVERSE, 2};
        assert_int_equal(sw_atlas_add_clip(opened, i > 1 ? &loaded()->clips[1] : &mine, NULL), i);
    }
    frames[0] = 4;
    assert_int_equal(loaded()->clips[39].frames[0], 3);
    assert_true(loaded()->clips[39].durations_ms[1] == 100);
    assert_int_equal(sw_atlas_clip(opened, "mine"), 1);

    const sw_clip bad[] = {{"bad", 2, frames, NULL, SW_FORWARD, 0},
                           {"bad", 0, frames, NULL, SW_FORWARD, 0},
                           {"bad", 1, frames + 1, (double[]){NAN}, SW_FORWARD, 0},
                           {"bad", 1, frames + 1, NULL, SW_FORWARD, -1}};
    for (int i = 0; i < SW_COUNT_OF(bad); i++) {
        assert_int_equal(sw_atlas_add_clip(opened, &bad[i], &refusal), SW_NO_CLIP);
        assert_int_equal(refusal.code, SW_ERROR_ARGUMENT);
    }
    assert_int_equal(sw_atlas_clip(opened, "bad"), SW_NO_CLIP);
}

TEST(reading_never_leaves_the_frame_and_may_go_upward) {
    cut((sw_atlas_desc){.columns = 4, .rows = 4});
    uint8_t pixels[3][2][4];
    memset(pixels, 1, sizeof pixels);
    sw_atlas_read(opened, 1, (sw_rect){-1, 0, 2, 3}, (uint8_t *)pixels[2], -8);
    const uint8_t expected[3][2][4] = {[1][1] = {'k', 0, 0, 255}, [2][1] = {'c', 0, 0, 255}};
    assert_memory_equal(pixels, expected, sizeof pixels);
    sw_atlas_read(opened, 16, (sw_rect){0, 0, 2, 3}, (uint8_t *)pixels, 8);
    assert_memory_equal(pixels, (uint8_t[sizeof pixels]){0}, sizeof pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_size_needs_no_far_margin),
        cmocka_unit_test(a_count_leaves_a_margin_on_both_sides),
        cmocka_unit_test(a_request_that_makes_no_sense_is_the_callers_fault),
        cmocka_unit_test(the_likely_grid_comes_from_gutters_or_squares),
        cmocka_unit_test(cells_may_be_unused_at_the_end_of_a_strip),
        cmocka_unit_test(only_a_true_descriptor_beside_an_uncut_image_is_mentioned),
        cmocka_unit_test(a_clip_of_ones_own_is_checked_and_copied),
        cmocka_unit_test(reading_never_leaves_the_frame_and_may_go_upward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
