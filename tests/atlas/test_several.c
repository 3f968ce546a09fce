/* Several sheets in one atlas, each read in its own way; a caller's frames; and loading again. */
#include "atlas/sheets.h"
#include "support/folder.h"

#include <limits.h>
#include <math.h>

static const uint8_t two_pixels[] = {'X', 0, 0, 255, 'Y', 0, 0, 255};

static const sw_atlas_info *adopt(sw_atlas *atlas) {
    sw_atlas_destroy(opened);
    opened = atlas;
    return atlas ? sw_atlas_describe(atlas) : NULL;
}

static const sw_atlas_info *open_list(const sw_sheet_desc *sheets, int count) {
    return adopt(sw_atlas_load_sheets(sheets, count, &refusal));
}

#define OPEN(...)                                                                                  \
    open_list((sw_sheet_desc[]){__VA_ARGS__}, SW_COUNT_OF(((sw_sheet_desc[]){__VA_ARGS__})))
#define LETTERS(file) .files = (sw_file[]){letter_page(file)}, .file_count = 1
#define PIXELS .pixels = two_pixels, .width = 2, .height = 1
#define DESCRIBED(text)                                                                            \
    .files = (sw_file[]){text_file("gui.txt", text), letter_page("gui.png")}, .file_count = 2

static void save(sw_file file) {
    assert_true(sw_write_file(file.name, file.bytes, file.size, NULL));
}

TEST(each_source_has_its_own_cut_name_and_pivot) {
    enter_folder();
    save(letter_page("hero.v2.tga"));
    OPEN({.path = "hero.v2.tga", .cut = {.columns = 2, .fps = 10}, .pivot = &(sw_vec2){0.5F, 1}},
         {DESCRIBED("gui.png\nok\nbounds:1,0,2,1\nno\nbounds:1,0,2,1")},
         {PIXELS, .name = "spark", .cut.cell_width = 1});
    leave_folder();
    assert_string_equal(clip_list(), "hero.v2/default:0,1 gui/ok:2 gui/no:3 spark/default:4,5");
    assert_string_equal(loaded()->format, "mixed");
    assert_string_equal(picture_of(3), "bc");
    assert_string_equal(picture_of(5), "Y");
    assert_int_equal(loaded()->frames[3].twin, 2);
    assert_pivot(1, 2, 8);
    assert_pivot(2, 1, 0.5F);
    assert_true(loaded()->clips[0].durations_ms[0] == 100);
    assert_true(loaded()->clips[3].durations_ms[0] == 1000.0 / 12);
    const sw_sheet_info *gui = sw_atlas_sheet(opened, 1);
    assert_true(gui->first_page == 1 && gui->first_frame == 2 && gui->clip_count == 2);
    assert_string_equal(sw_atlas_sheet(opened, 0)->path, "hero.v2.tga");
    assert_null(gui->path);
    assert_null(sw_atlas_sheet(opened, 3));
    assert_warning(NULL);
}

TEST(a_whole_name_comes_before_a_bare_one) {
    OPEN({PIXELS, .name = "pack", .clips = "orc/walk=0,walk=0"},
         {PIXELS, .name = "orc", .clips = "walk=0,bite=0"});
    assert_int_equal(sw_atlas_clip(opened, "orc/walk"), 2);
    assert_int_equal(sw_atlas_clip(opened, "walk"), 1);
    assert_int_equal(sw_atlas_clip(opened, "bite"), 3);
    assert_int_equal(sw_atlas_clip(opened, "pack/bite"), SW_NO_CLIP);
    assert_int_equal(sw_atlas_frame(opened, "orc/0"), 1);
    assert_int_equal(sw_atlas_frame(opened, "0"), 0);
    OPEN({LETTERS("a.png")});
    assert_string_equal(clip_list(), "default:0");
    OPEN({LETTERS("a.png"), .name = "b"});
    assert_string_equal(clip_list(), "b/default:0");
    OPEN({LETTERS("knight/idle.png")}, {LETTERS("orc/idle.png")});
    assert_warning("an earlier sheet also has a clip called \"idle/default\"");
}

TEST(clips_by_number_replace_a_sheets_own_and_keep_its_durations) {
    OPEN({DESCRIBED("{'frames':{'a':{" DOT ",'duration':10},'b':{" DOT ",'duration':20},'c':{" DOT
                    ",'duration':30}},'meta':{'frameTags':[{'name':'t','from':0,'to':1}]}}"),
          .clips = "back=2-0, one=1"});
    assert_string_equal(clip_list(), "back:2,1,0 one:1");
    assert_int_equal(sw_atlas_clip(opened, "t"), SW_NO_CLIP);
    assert_memory_equal(loaded()->clips[0].durations_ms, ((double[]){30, 20, 10}), 24);
    static const char *const wrong[] = {"",     "a",    "=1",    "a=",           "a=1-",
                                        "a=-1", "a=0,", "a=0;b", "a=9999999999", "a=0.5"};
    for (int i = 0; i < SW_COUNT_OF(wrong); i++)
        assert_refused(OPEN({PIXELS, .clips = wrong[i]}), SW_ERROR_ARGUMENT, "walk=0-5");
    assert_refused(OPEN({PIXELS, .clips = "a=0-1"}), SW_ERROR_ARGUMENT, "frames are 0 to 0");
}

TEST(rows_and_columns_lose_only_their_trailing_empty_cells) {
    static const char cells[] = "#.#."
                                "...."
                                "kkk#"
                                "#kkk";
    uint8_t pixels[16][4] = {{0}};
    for (int i = 0; i < 16; i++)
        memcpy(pixels[i], (uint8_t[]){cells[i], 0, 0, cells[i] == '.' ? 0 : 255}, 4);
    OPEN({.pixels = *pixels,
          .width = 4,
          .height = 4,
          .cut = {.columns = 4, .rows = 4},
          .clips = "rows",
          .color_key = &(sw_color){'k', 0, 0, 0}});
    assert_string_equal(clip_list(), "row0:0,1,2 row2:8,9,10,11 row3:12");
    assert_string_equal(picture_of(8), ".");
    assert_warning(NULL);
    OPEN({.pixels = *pixels,
          .width = 4,
          .height = 3,
          .cut = {.columns = 4, .rows = 3},
          .clips = "columns",
          .color_key = &(sw_color){'k', 0, 0, 0}});
    assert_string_equal(clip_list(), "column0:0 column2:2 column3:3,7,11");
    OPEN({PIXELS, .clips = "rows"});
    assert_warning("give a grid or a cell size");
    assert_refused(OPEN({.pixels = pixels[4], .width = 4, .height = 1, .clips = "rows"}),
                   SW_ERROR_FORMAT, "all clear");
}

TEST(a_cut_for_plain_images_passes_other_sheets_by) {
    const char *text = "gui.png\nok\nbounds:0,0,1,1";
    assert_refused(OPEN({PIXELS}, {DESCRIBED(text), .cut.rows = 2}), SW_ERROR_ARGUMENT, "gui.txt");
    assert_refused(OPEN({DESCRIBED(text), .clips = "rows"}), SW_ERROR_ARGUMENT, "not a grid");
    OPEN({PIXELS, .cut.columns = 2, .clips = "rows", .only_if_plain = true},
         {DESCRIBED(text), .cut.columns = 2, .clips = "rows", .only_if_plain = true});
    assert_string_equal(clip_list(), "pixels/row0:0,1 gui/ok:2");
}

static bool seems_premultiplied(int count, sw_color all, sw_color last, bool stated) {
    static sw_color pixels[4000];
    for (int i = 0; i < count; i++)
        pixels[i] = i + 1 < count ? all : last;
    OPEN({.pixels = &pixels->r, .width = count, .height = 1, .premultiplied = stated});
    return sw_atlas_sheet(opened, 0)->seems_premultiplied;
}

TEST(premultiplied_pixels_are_kept_or_else_noticed) {
    sw_color glow = {128, 64, 0, 128}, shadow = {0, 0, 0, 128};
    assert_false(seems_premultiplied(4000, glow, glow, true));
    assert_memory_equal(loaded()->pages->pixels, &glow, 4);
    assert_true(seems_premultiplied(4000, glow, shadow, false));
    assert_int_equal(loaded()->pages->pixels[0], 64);
    assert_false(seems_premultiplied(4000, glow, (sw_color){0, 0, 129, 128}, false));
    assert_false(seems_premultiplied(4000, shadow, glow, false));
    assert_false(seems_premultiplied(1000, glow, glow, false));
}

TEST(a_list_that_makes_no_sense_is_refused) {
    static sw_sheet_desc many[SW_MAX_SHEETS + 1];
    for (int i = 0; i < SW_COUNT_OF(many); i++)
        many[i] = (sw_sheet_desc){PIXELS};
    assert_refused(open_list(many, SW_MAX_SHEETS + 1), SW_ERROR_LIMIT, "limit of 4096");
    assert_int_equal(open_list(many, SW_MAX_SHEETS)->page_count, SW_MAX_SHEETS);
    assert_refused(open_list(many, 0), SW_ERROR_ARGUMENT, "at least one sheet");
    assert_refused(OPEN({PIXELS}, {PIXELS, .path = "a"}), SW_ERROR_ARGUMENT, "(sheet 1)");
    assert_refused(OPEN({PIXELS, .pivot = &(sw_vec2){0, NAN}}), SW_ERROR_ARGUMENT, "pivot");
    assert_refused(OPEN({PIXELS}, {.path = "gone.png"}), SW_ERROR_FILE, "gone.png");
}

TEST(any_rectangle_of_a_page_can_be_a_frame) {
    OPEN({PIXELS}, {LETTERS("a.png"), .pivot = &(sw_vec2){0, 1}});
    assert_int_equal(sw_atlas_add_frame(opened, "r", 1, (sw_rect){1, 0, 3, 2}, NULL, NULL), 2);
    assert_string_equal(picture_of(2), "bcd/jkl");
    assert_pivot(2, 0, 2);
    sw_atlas_add_frame(opened, "low", 1, (sw_rect){0, 6, 2, 2}, &(sw_vec2){1, 0}, NULL);
    assert_rect(loaded()->frames[sw_atlas_frame(opened, "low")].ink, 0, 0, 2, 1);
    assert_pivot(3, 2, 0);
    assert_int_equal(sw_atlas_add_page(opened, "p", (uint8_t[]){200, 0, 0, 51}, 1, 1, NULL), 2);
    assert_int_equal(sw_atlas_add_frame(opened, "dot", 2, (sw_rect){0, 0, 1, 1}, NULL, NULL), 4);
    assert_true(loaded()->frames[4].translucent && loaded()->pages[2].pixels[0] == 40);
    assert_pivot(4, 0.5F, 0.5F);
    static const sw_rect wrong[] = {{-1, 0, 1, 1}, {0, 0, 9, 1}, {0, 0, 1, 0}, {1, 1, 1, INT_MAX}};
    for (int i = 0; i < SW_COUNT_OF(wrong); i++)
        assert_int_equal(sw_atlas_add_frame(opened, "r", 1, wrong[i], NULL, NULL), SW_NO_FRAME);
    assert_int_equal(sw_atlas_add_frame(opened, "r", 3, (sw_rect){0, 0, 1, 1}, NULL, NULL), -1);
    assert_int_equal(loaded()->frame_count, 5);
}

static void assert_not_loaded_again(const char *descriptor, const char *part) {
    put_file("gui.atlas", descriptor);
    assert_null(sw_atlas_load_again(opened, &refusal));
    assert_contains(refusal.message, part);
}

TEST(loading_again_reads_the_disk_and_keeps_all_else) {
    enter_folder();
    save(letter_page("a.png"));
    put_file("gui.atlas", "a.png\nok\nbounds:0,0,1,1\n\na.png\nno\nbounds:1,0,1,1");
    char clips[] = "x=1";
    uint8_t pixels[8];
    memcpy(pixels, two_pixels, sizeof pixels);
    OPEN({.path = "gui.atlas", .pivot = &(sw_vec2){0, 0}},
         {.pixels = pixels, .width = 2, .height = 1, .cut.columns = 2, .clips = clips},
         {.path = "a.png", .cut.rows = 8, .clips = clips, .color_key = &(sw_color){'i', 0, 0, 0}});
    clips[0] = pixels[4] = '?';
    int page = sw_atlas_add_page(opened, "more", two_pixels, 2, 1, NULL);
    sw_atlas_add_frame(opened, "own", page, (sw_rect){0, 0, 2, 1}, &(sw_vec2){1, 1}, NULL);
    sw_atlas_add_frame(opened, "cut", 1, (sw_rect){2, 1, 2, 1}, NULL, NULL);
    sw_atlas_add_clip(opened, &(sw_clip){"mine", 4, (int[]){0, 3, 12, 13}, NULL, 0, 0}, NULL);

    put_file("gui.atlas", "a.png\nnew\nbounds:2,0,1,1\n\na.png\nno\nbounds:1,0,1,1\n\n"
                          "a.png\nok\nbounds:3,0,1,1");
    for (int i = 0; i < 2; i++) {
        adopt(sw_atlas_load_again(opened, &refusal));
        assert_string_equal(clip_list(),
                            "gui/new:0 gui/no:1 gui/ok:2 pixels/x:4 a/x:6 mine:2,4,13,14");
        assert_string_equal(picture_of(2), "d");
        assert_string_equal(picture_of(4), "Y");
        assert_string_equal(picture_of(6), ".jklmnop");
        assert_string_equal(picture_of(13), "XY");
        assert_string_equal(picture_of(14), "kl");
        assert_pivot(0, 0, 0);
        assert_pivot(13, 2, 1);
        assert_int_equal(loaded()->file_count, 2);
    }
    assert_not_loaded_again("a.png\nok\nbounds:0,0,1,1", "frame \"cut\"");
    assert_not_loaded_again("a.png\n\na.png\nno\nbounds:0,0,1,1", "no longer has frame \"gui/ok\"");
    assert_not_loaded_again("", "gui.atlas");
    leave_folder();
}

TEST(added_names_and_a_lone_sheets_are_found_with_or_without_the_prefix) {
    OPEN({LETTERS("ninja.png")}, {PIXELS, .name = "spark"});
    static const char *const names[] = {"ninja/down", "spark/down", "left/hit", "ninjas/up"};
    for (int i = 0; i < SW_COUNT_OF(names); i++) {
        sw_atlas_add_clip(opened, &(sw_clip){names[i], 1, (int[]){0}, NULL, 0, 0}, NULL);
        sw_atlas_add_frame(opened, names[i], 0, (sw_rect){0, 0, 1, 1}, NULL, NULL);
    }
    for (int i = 0; i < 2; i++, adopt(sw_atlas_load_again(opened, NULL))) {
        assert_int_equal(sw_atlas_clip(opened, "spark/default"), 1);
        assert_int_equal(sw_atlas_clip(opened, "down"), 2);
        assert_int_equal(sw_atlas_frame(opened, "down"), 2);
        assert_int_equal(sw_atlas_clip(opened, "hit"), SW_NO_CLIP);
        assert_int_equal(sw_atlas_clip(opened, "up"), SW_NO_CLIP);
    }
    OPEN({LETTERS("art/orc.png"), .clips = "sit=0,walk=0,orc/sit=0"});
    assert_int_equal(sw_atlas_clip(opened, "orc/walk"), 1);
    assert_int_equal(sw_atlas_clip(opened, "orc/sit"), 2);
    assert_int_equal(sw_atlas_clip(opened, "sit"), 0);
    assert_int_equal(sw_atlas_frame(opened, "orc/0"), 0);
    assert_int_equal(sw_atlas_clip(opened, "elf/walk"), SW_NO_CLIP);
    assert_int_equal(sw_atlas_clip(opened, "orc"), SW_NO_CLIP);
}

TEST(a_far_pivot_and_a_key_that_clears_nothing_get_a_warning) {
    OPEN({PIXELS, .pivot = &(sw_vec2){8, 16}});
    assert_warning("takes fractions");
    OPEN({PIXELS, .pivot = &(sw_vec2){0, -1.5F}});
    assert_warning("takes fractions");
    OPEN({PIXELS, .color_key = &(sw_color){255, 0, 254, 255}});
    assert_warning("exactly ff00fe");
    OPEN({PIXELS, .pivot = &(sw_vec2){-1, 2}, .color_key = &(sw_color){'X', 0, 0, 255}});
    assert_warning(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_source_has_its_own_cut_name_and_pivot),
        cmocka_unit_test(a_whole_name_comes_before_a_bare_one),
        cmocka_unit_test(clips_by_number_replace_a_sheets_own_and_keep_its_durations),
        cmocka_unit_test(rows_and_columns_lose_only_their_trailing_empty_cells),
        cmocka_unit_test(a_cut_for_plain_images_passes_other_sheets_by),
        cmocka_unit_test(premultiplied_pixels_are_kept_or_else_noticed),
        cmocka_unit_test(a_list_that_makes_no_sense_is_refused),
        cmocka_unit_test(any_rectangle_of_a_page_can_be_a_frame),
        cmocka_unit_test(loading_again_reads_the_disk_and_keeps_all_else),
        cmocka_unit_test(added_names_and_a_lone_sheets_are_found_with_or_without_the_prefix),
        cmocka_unit_test(a_far_pivot_and_a_key_that_clears_nothing_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
