/* Aseprite, TexturePacker, Pixi and Phaser. */
#include "atlas/sheets.h"

#include <stdlib.h>

#define TRIM(x, y, w, h)                                                                           \
    ",'trimmed':true,'spriteSourceSize':{'x':" #x ",'y':" #y "},'sourceSize':{'w':" #w ",'h':" #h  \
    "}"
#define TIMED(ms) "{'filename':'f'," DOT ",'duration':" #ms "}"
#define ASEPRITE(meta) "{'frames':[" TIMED(100) "," TIMED(250) "," TIMED(50) "],'meta':{" meta "}}"
#define TAG(fields) ASEPRITE("'frameTags':[{'name':'t'," fields "}]")

TEST(hash_keys_keep_their_order_and_may_repeat) {
    open_text("{'frames':{'f9':{" AT(1, 0, 1, 1) "},'f10':{" AT(
        2, 0, 1, 1) "},"
                    "'a':{" DOT "},'f9':{" AT(3, 0, 1, 1) "}}}");
    assert_string_equal(loaded()->format, "texturepacker");
    assert_string_equal(picture_of(0), "b");
    assert_string_equal(picture_of(1), "c");
    assert_string_equal(picture_of(3), "d");
    assert_string_equal(clip_list(), "f:0,3,1 a:2");
    assert_warning(NULL);
}

TEST(a_rotated_frame_gives_its_upright_size) {
    open_text("{'frames':{'a':{" AT(1, 0, 3, 2) ",'rotated':true" TRIM(1, 0, 4, 3) "}}}");
    assert_string_equal(picture_of(0), ".cks/.bjr/....");
    assert_rect(loaded()->frames[0].stored, 1, 0, 2, 3);
    assert_rect(loaded()->frames[0].patch, 1, 0, 3, 2);
}

TEST(an_anchor_wins_over_a_pivot_and_scale_is_not_applied) {
    open_text("{'frames':{'a':{" DOT TRIM(
        0, 0, 8, 4) ",'pivot':{'x':0,'y':0},"
                    "'anchor':{'x':0.25,'y':1}},'b':{" AT(
                        0, 0, 2, 4) ",'pivot':{'x':1,'y':0.25}},"
                                    "'c':{" AT(0, 0, 3, 2) "}},'meta':{'scale':'0.5'}}");
    assert_pivot(0, 2, 4);
    assert_pivot(1, 2, 1);
    assert_pivot(2, 1.5F, 1);
}

TEST(phaser_textures_are_pages) {
    open_text("{'textures':[{'image':'b.png','frames':[{'filename':'x2'," DOT "}]},"
              "{'image':'a.png','frames':[{'filename':'x1'," DOT "}]}]}");
    assert_string_equal(clip_list(), "x:1,0");
    assert_string_equal(loaded()->pages[loaded()->frames[1].page].name, "a.png");
    assert_int_equal(loaded()->frames[1].twin, 1);
}

TEST(animations_reach_into_siblings_which_are_read_once) {
    sw_file files[] = {
        text_file("art/a.json", "{'frames':{'one':{" DOT "}},'animations':{'go':['two','gone',"
                                "'one']},'meta':{'related_multi_packs':['b.json','a.json',"
                                "'b.json']}}"),
        letter_page("art/a.png"), letter_page("art/b.png"),
        text_file("art/b.json", "{'frames':{'two':{" DOT "}},'animations':{'back':['one']},"
                                "'meta':{'related_multi_packs':['a.json','c.json']}}")};
    open_files(files, 4, NULL);
    assert_string_equal(clip_list(), "go:1,0 back:0");
    assert_warning("unknown frame \"gone\"");
    assert_int_equal(loaded()->frame_count, 2);
    assert_int_equal(loaded()->file_count, 4);
    assert_string_equal(loaded()->files[0], "art/a.json");
    assert_refused(open_files(files, 3, NULL), SW_ERROR_FILE, "\"b.json\" is missing");
}

TEST(tags_carry_durations_direction_and_repeat) {
    open_text(TAG("'from':1,'to':2,'direction':'pingpong_reverse','repeat':'3'"));
    assert_string_equal(clip_list(), "t:1,2");
    assert_string_equal(loaded()->format, "aseprite");
    const sw_clip *clip = loaded()->clips;
    assert_true(clip->durations_ms[0] == 250 && clip->durations_ms[1] == 50);
    assert_int_equal(clip->direction, SW_PINGPONG_REVERSE);
    assert_int_equal(clip->repeat, 3);

    open_text(TAG("'from':0,'to':0,'direction':'sideways'"));
    assert_warning("sideways");
    assert_int_equal(loaded()->clips->direction, SW_FORWARD);
    assert_int_equal(loaded()->clips->repeat, 0);
}

TEST(tags_that_overrun_are_cut_or_dropped) {
    open_text(TAG("'from':1,'to':1e99"));
    assert_string_equal(clip_list(), "t:1,2");
    assert_warning("cut short");
    open_text(TAG("'from':3,'to':5"));
    assert_string_equal(clip_list(), "default:0,1,2");
    assert_warning("dropped");
}

TEST(a_repeated_clip_name_finds_the_first) {
    open_text(ASEPRITE("'frameTags':[{'name':'t','from':2,'to':2},{'name':'t','from':0,'to':2}]"));
    assert_string_equal(clip_list(), "t:2 t:0,1,2");
    assert_int_equal(sw_atlas_clip(opened, "t"), 0);
    assert_warning("more than one clip");
}

TEST(a_duration_of_zero_takes_the_default) {
    open_text("{'frames':[" TIMED(0) "]}");
    assert_warning("no duration above 0");
    assert_true(loaded()->clips->durations_ms[0] == 1000.0 / 12);
}

TEST(a_pivot_comes_from_the_first_slice_whose_key_has_one) {
    open_text(ASEPRITE("'slices':[{'keys':[{'frame':0,'bounds':{'x':7,'y':7}}]},"
                       "{'keys':[{'frame':1,'bounds':{'x':9,'y':1},'pivot':{'x':2,'y':2}},"
                       "{'frame':2,'bounds':{'x':0,'y':0}}]},"
                       "{'keys':[{'frame':1,'bounds':{'x':0,'y':0},'pivot':{'x':-1,'y':4}}]}]"));
    assert_pivot(0, 0.5F, 0.5F);
    assert_pivot(1, 11, 3);
    assert_pivot(2, -1, 4);
}

TEST(inner_padding_does_not_move_the_art) {
    open_text("{'frames':{'a':{" AT(0, 0, 4,
                                    3) ",'duration':9,'trimmed':true,'spriteSourceSize':"
                                       "{'x':1,'y':1,'w':2,'h':1},'sourceSize':{'w':3,'h':2}}}}");
    assert_string_equal(picture_of(0), ".../.jk");
    assert_warning(NULL);
}

TEST(unescaped_backslashes_are_repaired) {
    open_text(ASEPRITE("'image':'C:\\work\\a.png'"));
    assert_warning("backslashes");
    assert_string_equal(loaded()->pages->name, "a.png");
}

TEST(bad_files_are_refused_with_their_cause) {
    static const char *const cases[][2] = {
        {"{'frames':{\n'a':{" DOT "},\n}}",
         "a.txt:2: JSON syntax error: remove the trailing comma"},
        {"{'frames':[1, ], 'a':1}", "trailing comma"},
        {"// mine\n{'frames':[]}", "remove the comment"},
        {"{'frames':{", "ends too soon"},
        {"{'frames':{}} x", "JSON syntax error"},
        {"{'name':'my game'}", "no \"frames\""},
        {"{'frames':[]}", "a.txt: has no frames"},
        {"{'frames':[{" DOT "}]}", "frame 0 needs a \"filename\""},
        {"{'frames':{'a':{'frame':{'x':0,'y':0,'w':1}}}}", "\"h\" in \"frame\""},
        {"{'frames':{'a':{" DOT ",'trimmed':true}}}", "in \"spriteSourceSize\""},
        {"{'frames':{'a':{" DOT ",'rotated':90}}}", "true or false for \"rotated\""},
        {"{'frames':{'a':{" AT(0, 0, -1, 1) "}}}", "negative or infinite"},
        {"{'frames':{'a':{" AT(0, 0, 1, 1e999) "}}}", "negative or infinite"},
        {"{'frames':{'a':{" AT(-1, 0, 1, 1) "}}}", "outside a.png, which is 8x8"},
        {"{'frames':{'a':{" AT(0, 6, 3, 2) ",'rotated':true}}}", "(2x3 at 0,6) lies outside"},
        {TAG("'from':0"), "tag \"t\" needs"},
        {TAG("'from':0,'to':1,'repeat':'twice'"), "\"repeat\""},
    };
    for (int i = 0; i < SW_COUNT_OF(cases); i++)
        assert_refused(open_text(cases[i][0]), SW_ERROR_FORMAT, cases[i][1]);
}

TEST(numbers_past_a_limit_are_refused) {
    assert_non_null(open_text(TAG("'from':0,'to':1,'repeat':'1000000'")));
    assert_refused(open_text(TAG("'from':0,'to':1,'repeat':'1000001'")), SW_ERROR_LIMIT,
                   "a.txt: clip \"t\" repeats");
    assert_non_null(open_text("{'frames':[" TIMED(0.01) "," TIMED(431999999) "]}"));
    assert_refused(open_text("{'frames':[" TIMED(0.009) "]}"), SW_ERROR_LIMIT, "0.01 ms");
    assert_refused(open_text("{'frames':[" TIMED(432000001) "]}"), SW_ERROR_LIMIT, "5 days");
    assert_refused(open_text("{'frames':{'a':{" DOT TRIM(0, 0, 16385, 1) "}}}"), SW_ERROR_LIMIT,
                   "16384 pixels a side");
    assert_refused(open_text("{'frames':{'a':{" DOT ",'anchor':{'x':1e999,'y':0}}}}"),
                   SW_ERROR_LIMIT, "pivot");
}

#define OFFSET ",'spriteSourceSize':{'x':1,'y':1,'w':1,'h':1}"

TEST(an_offset_means_trimmed_unless_the_file_says_not) {
    open_text("{'frames':{'a':{" DOT OFFSET ",'sourceSize':{'w':3,'h':2}},'b':{" DOT OFFSET "},"
              "'c':{" DOT OFFSET ",'sourceSize':{'w':3,'h':2},'trimmed':false}}}");
    assert_string_equal(picture_of(0), ".../.a.");
    assert_string_equal(picture_of(1), "../.a");
    assert_string_equal(picture_of(2), "a");
}

TEST(what_tools_add_to_names_is_passed_over) {
    open_text("\xef\xbb\xbf\xef\xbb\xbf{'frames':{'走２':{" DOT "},'走１０':{" DOT "},'走１':{" DOT
              "}},'meta':{'image':'b.png?v=7'}}");
    assert_string_equal(clip_list(), "走:2,0,1");
    assert_string_equal(loaded()->pages->name, "b.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hash_keys_keep_their_order_and_may_repeat),
        cmocka_unit_test(a_rotated_frame_gives_its_upright_size),
        cmocka_unit_test(an_anchor_wins_over_a_pivot_and_scale_is_not_applied),
        cmocka_unit_test(phaser_textures_are_pages),
        cmocka_unit_test(animations_reach_into_siblings_which_are_read_once),
        cmocka_unit_test(tags_carry_durations_direction_and_repeat),
        cmocka_unit_test(tags_that_overrun_are_cut_or_dropped),
        cmocka_unit_test(a_repeated_clip_name_finds_the_first),
        cmocka_unit_test(a_duration_of_zero_takes_the_default),
        cmocka_unit_test(a_pivot_comes_from_the_first_slice_whose_key_has_one),
        cmocka_unit_test(inner_padding_does_not_move_the_art),
        cmocka_unit_test(unescaped_backslashes_are_repaired),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        cmocka_unit_test(numbers_past_a_limit_are_refused),
        cmocka_unit_test(an_offset_means_trimmed_unless_the_file_says_not),
        cmocka_unit_test(what_tools_add_to_names_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
