/* Aseprite's JSON, as each of its export options changes it. */
#include "atlas/sheets.h"

#include <stdlib.h>

/* `names` has commas between them, and `tags` is each tag's name, first and last frame. */
static void open_export(const char *names, const char *tags, const char *more) {
    sw_text text = {0};
    for (const char *before = "{'frames':["; *names; before = ",") {
        int length = (int)strcspn(names, ",");
        sw_text_print(&text, "%s{'filename':'%.*s'," AT(0, 0, 4, 4) "}", before, length, names);
        names += length + (names[length] == ',');
    }
    sw_text_print(&text, "],'meta':{%s'frameTags':[", more);
    for (const char *before = ""; *tags; before = ",", tags += 3)
        sw_text_print(&text, "%s{'name':'%c','from':%c,'to':%c}", before, tags[0], tags[1],
                      tags[2]);
    sw_text_print(&text, "]}}");
    open_text(text.chars);
    free(text.chars);
}

/* Each is the names, the tags, the clips and a warning. */
static void check(const char *const cases[][4], int count) {
    for (int i = 0; i < count; i++) {
        open_export(cases[i][0], cases[i][1], "");
        assert_string_equal(clip_list(), cases[i][2]);
        assert_warning(cases[i][3]);
    }
}

TEST(the_tags_of_several_files_find_their_own_frames) {
    static const char *const cases[][4] = {
        {"h 0.ase,h 1.ase,o 0.ase,o 1.ase", "a01b01", "a:0,1 b:2,3"},
        {"h 0,h 1,h 2,o 0,o 1", "a00b12c00d11", "a:0 b:1,2 c:3 d:4"},
        {"h 0.ase,h 1.ase,x.ase,o 0.ase,o 1.ase", "a11b00c01", "a:1 b:2 c:3,4"},
        /* These do not say which file is meant. */
        {"h 0.ase,h 1.ase,o 0.ase,o 1.ase", "a01", "a:0,1", "several files or layers"},
        {"h 0.ase,o 0.ase,o 1.ase", "a00b11", "a:0 b:1", "several files or layers"},
        /* And these are one file. */
        {"h 0.ase,h 1.ase", "a01b01", "a:0,1 b:0,1"},
        {"go 0,hit 0,hit 1,hit 2", "a00b13", "a:0 b:1,2,3"},
    };
    check(cases, SW_COUNT_OF(cases));
}

TEST(empty_frames_that_were_left_out_shift_no_tag) {
    static const char *const cases[][4] = {
        {"h 0.ase,h 2.ase,h 3.ase,h 4.ase", "a02b34", "a:0,1 b:2,3"},
        {"h 1.aseprite,h 2.aseprite,h 4.aseprite", "a01b24", "a:0 b:1,2"},
        {"h 0.ase,h 3.ase", "a00b12c33", "a:0 c:1"},
    };
    check(cases, SW_COUNT_OF(cases));
}

TEST(split_tags_may_overlap) {
    static const char *const cases[][4] = {
        {"h #a 0.ase,h #a 1.ase,h #b 0.ase", "a01b22", "a:0,1 b:2"},
        {"h #a 0.ase,h #a 1.ase,h #a 2.ase,h #b 0.ase,h #b 1.ase", "a02b12", "a:0,1,2 b:3,4"},
        {"a:0,a:1,dust_:0,b:0,b:1", "a01b12", "a:0,1 dust:2 b:3,4"},
        {"h #a 0.ase,h #a 2.ase,h #b 1.ase", "a02b12", "a:0,1 b:2"},
    };
    check(cases, SW_COUNT_OF(cases));
}

TEST(split_layers_have_clips_of_their_own) {
    static const char *const cases[][4] = {
        {"h (A) 0.ase,h (A) 1.ase,h (B) 0.ase,h (B) 1.ase", "a00b11", "A/a:0 A/b:1 B/a:2 B/b:3"},
        {"h (A) 0.ase,h (A) 1.ase,h (B) 1.ase", "a01", "A/a:0,1 B/a:2"},
        {"h (A) 0.ase,h (A) 1.ase,h (B) 0.ase,h (B) 1.ase", "", "A:0,1 B:2,3"},
        {"h (A) #a 0.ase,h (A) #b 0.ase,h (B) #a 0.ase,h (B) #b 0.ase", "a00b11",
         "A/a:0 A/b:1 B/a:2 B/b:3"},
    };
    check(cases, SW_COUNT_OF(cases));
}

#define KEY(frame, x, w, more)                                                                     \
    "{'frame':" #frame ",'bounds':{'x':" #x ",'y':0,'w':" #w ",'h':2}" more "}"
#define PIVOT ",'pivot':{'x':0,'y':1}"

TEST(each_file_has_its_own_pivot_until_a_key_of_no_width) {
    open_export("h 0.ase,h 1.ase,o 0.ase,o 1.ase", "a01b01",
                "'slices':[{'keys':[" KEY(0, 1, 1, PIVOT) "]},"
                                                          "{'keys':[" KEY(0, 3, 1, PIVOT) "," KEY(
                                                              1, 3, 0, PIVOT) "]}],");
    assert_pivot(1, 1, 1);
    assert_pivot(2, 3, 1);
    assert_pivot(3, 2, 2);
}

TEST(slices_become_frames_when_asked) {
    const sw_file files[] = {
        text_file("a.json", "{'frames':{'h.ase':{" AT(
                                0, 0, 4, 4) ",'duration':9}},'meta':{'slices':["
                                            "{'name':'coin','keys':[" KEY(
                                                0, 0, 1, "") "]},"
                                                             "{'name':'key','keys':[" KEY(
                                                                 0, 2, 3, PIVOT) "]}]}}"),
        letter_page("a.png")};
    open_files(files, 2, NULL);
    assert_int_equal(sw_atlas_sheet(opened, 0)->slice_count, 2);
    sw_atlas_destroy(opened);
    opened = sw_atlas_load_sheets(&(sw_sheet_desc){.files = files, .file_count = 2, .slices = true},
                                  1, &refusal);
    assert_string_equal(clip_list(), "coin:0 key:1");
    assert_string_equal(picture_of(0), "a/i");
    assert_string_equal(picture_of(1), "cd./kl.");
    assert_pivot(1, 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tags_of_several_files_find_their_own_frames),
        cmocka_unit_test(empty_frames_that_were_left_out_shift_no_tag),
        cmocka_unit_test(split_tags_may_overlap),
        cmocka_unit_test(split_layers_have_clips_of_their_own),
        cmocka_unit_test(each_file_has_its_own_pivot_until_a_key_of_no_width),
        cmocka_unit_test(slices_become_frames_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
