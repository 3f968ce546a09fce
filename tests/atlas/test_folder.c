/* Folders of frames, in memory and on disk. */
#include "atlas/sheets.h"
#include "support/folder.h"

/* A greyscale TGA of one row. */
static sw_file row_file(const char *name, const char *pixels) {
    static uint8_t files[16][32];
    static int calls;
    uint8_t *tga = files[calls++ % 16];
    size_t width = strlen(pixels);
    memcpy(tga, (uint8_t[18]){[2] = 3, [12] = width, [14] = 1, [16] = 8}, 18);
    for (size_t x = 0; x < width; x++)
        tga[18 + x] = (uint8_t)pixels[x];
    return (sw_file){name, tga, 18 + width};
}

TEST(frames_are_in_natural_order_and_may_differ_in_size) {
    OPEN_FILES(FOLDER("h/"), row_file("h/run10.tga", "c"), letter_page("h/Sky.PNG"),
               row_file("h/run2.tga", "bbb"), row_file("h/run01.tga", "aa"),
               row_file("h/idle", "i"));
    assert_string_equal(loaded()->format, "folder");
    assert_string_equal(clip_list(), "Sky:0 idle:1 run:2,3,4");
    assert_string_equal(loaded()->frames[3].name, "run2.tga");
    assert_memory_equal(picture_of(0), "abcdefgh/ijk", 12);
    static const char *const expected[] = {"i", "aa", "bbb", "c"};
    for (int i = 0; i < SW_COUNT_OF(expected); i++)
        assert_string_equal(picture_of(1 + i), expected[i]);
    assert_warning(NULL);
}

TEST(folders_lend_their_names_to_clips) {
    OPEN_FILES(FOLDER("art/orc/"), row_file("art/orc/10000.tga", "a"),
               row_file("art/orc/9999.tga", "a"), row_file("art/orc/run/1.tga", "a"),
               row_file("art/orc/run/0.tga", "a"), row_file("art/orc/run2/hit_1.tga", "a"),
               row_file("art/orc/run2/up/(1).tga", "a"));
    assert_string_equal(clip_list(), "orc:0,1 run:2,3 run2/hit:4 run2/up:5");
}

TEST(hidden_files_and_other_kinds_are_skipped) {
    OPEN_FILES(FOLDER("h/"), row_file("h/a.tga", "a"), row_file("h/._a.tga", "x"),
               row_file("h/.old/b.tga", "x"), row_file("h/c/.d/e.tga", "x"),
               row_file("h/a.tga~", "x"), row_file("hat/a.tga", "x"),
               text_file("h/LICENSE", "free"), FOLDER("h/c/"));
    assert_string_equal(clip_list(), "a:0");
    assert_warning(NULL);
    OPEN_FILES(FOLDER("h/"), row_file("h/a1.tga", "a"), text_file("h/a2.avif", ""));
    assert_warning("a2.avif is an image of a kind that is not read");
}

TEST(bad_folders_are_refused_with_their_cause) {
    assert_refused(OPEN_FILES(FOLDER("h/"), text_file("h/a.txt", "")), SW_ERROR_FORMAT,
                   "h/: is a folder with no PNG");
    assert_refused(OPEN_FILES(FOLDER("h/"), row_file("h/1.tga", "a"), text_file("h/2.png", "")),
                   SW_ERROR_FORMAT, "h/2.png: is not a PNG");
    assert_refused(open_files(&(sw_file)FOLDER("h/"), 1, &(sw_atlas_desc){.columns = 2}),
                   SW_ERROR_ARGUMENT, "states its own frames");
}

TEST(a_folder_may_hold_just_the_limit_of_files) {
    enum { LIMIT = 65536 };
    static char names[LIMIT + 1][20];
    static sw_file files[LIMIT + 2] = {FOLDER("h/")};
    sw_file dot = row_file(NULL, "a");
    for (int i = 0; i <= LIMIT; i++) {
        snprintf(names[i], sizeof *names, "h/%d.tga", i);
        files[i + 1] = (sw_file){names[i], dot.bytes, dot.size};
    }
    assert_refused(open_files(files, LIMIT + 2, NULL), SW_ERROR_LIMIT, "65536 files");
    open_files(files, LIMIT + 1, NULL);
    assert_int_equal(loaded()->clips->frame_count, LIMIT);
    assert_string_equal(loaded()->frames[LIMIT - 1].name, "65535.tga");
    assert_string_equal(picture_of(LIMIT - 1), "a");
}

static void save(sw_file file) {
    assert_true(sw_write_file(file.name, file.bytes, file.size, NULL));
}

static void open_path(const char *path) {
    sw_atlas_destroy(opened);
    opened = sw_atlas_load(path, NULL, &refusal);
}

TEST(a_folder_on_disk_reports_all_that_was_read) {
    enter_folder();
    assert_int_equal(mkdir("orc", 0700) | mkdir("orc/run", 0700) | mkdir("orc/.git", 0700), 0);
#ifndef _WIN32
    assert_int_equal(symlink("..", "orc/run/up") | mkfifo("orc/pipe.png", 0600), 0);
#endif
    save(row_file("orc/1.tga", "a"));
    save(row_file("orc/run/1.tga", "b"));
    save(row_file("orc/.git/1.tga", "x"));
    open_path("orc/");
    assert_string_equal(clip_list(), "orc:0 run:1");
    open_path("orc");
    assert_string_equal(clip_list(), "orc:0 run:1");
    assert_string_equal(picture_of(1), "b");
    static const char *const read[] = {"orc", "orc/run", "orc/1.tga", "orc/run/1.tga"};
    assert_int_equal(loaded()->file_count, SW_COUNT_OF(read));
    for (int i = 0; i < SW_COUNT_OF(read); i++)
        assert_string_equal(loaded()->files[i], read[i]);
#ifndef _WIN32
    assert_int_equal(symlink("gone", "orc/2.tga"), 0);
    open_path("orc");
    assert_refused(NULL, SW_ERROR_FILE, "orc/2.tga: cannot open");
#endif
    leave_folder();
}

TEST(each_animation_in_a_folder_is_a_clip) {
    sw_text file = {0};
    begin_apng(&file, 1, 1, 2, 3);
    add_apng_frame(&file, (apng_frame){{0, 0, 1, 1}, .delay = 3, .per_second = 100}, "a", true);
    add_apng_frame(&file, (apng_frame){{0, 0, 1, 1}, .delay = 7, .per_second = 100}, "b", false);
    add_png_chunk(&file, "IEND", "", 0);
    OPEN_FILES(FOLDER("h/"), {"h/hit1.png", file.chars, (size_t)file.length},
               {"h/hit2.png", file.chars, (size_t)file.length}, row_file("h/idle.tga", "i"));
    assert_string_equal(clip_list(), "hit1:0,1 hit2:2,3 idle:4");
    assert_string_equal(picture_of(3), "b");
    assert_durations(1, 30, 70);
    assert_int_equal(loaded()->clips[1].repeat, 3);
    assert_warning(NULL);
#ifndef SW_WITHOUT_GIF
    for (int count = 1; count <= 2; count++) {
        file.length = 0;
        begin_gif(&file, 2, 1, 0);
        for (int i = 0; i < count; i++)
            add_gif_image(&file, (gif_image){.area = {1 - i, 0, 1, 1}, "g"});
        sw_text_print(&file, ";");
        OPEN_FILES(FOLDER("h/"), {"h/a1.gif", file.chars, (size_t)file.length},
                   {"h/a2.gif", file.chars, (size_t)file.length});
        assert_string_equal(clip_list(), count == 1 ? "a:0,1" : "a1:0,1 a2:2,3");
        assert_string_equal(picture_of(1), count == 1 ? ".g" : "gg");
    }
#endif
    free(file.chars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_in_natural_order_and_may_differ_in_size),
        cmocka_unit_test(folders_lend_their_names_to_clips),
        cmocka_unit_test(hidden_files_and_other_kinds_are_skipped),
        cmocka_unit_test(bad_folders_are_refused_with_their_cause),
        cmocka_unit_test(a_folder_may_hold_just_the_limit_of_files),
        cmocka_unit_test(a_folder_on_disk_reports_all_that_was_read),
        cmocka_unit_test(each_animation_in_a_folder_is_a_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
