/* Aseprite's own files. */
#include "atlas/ase_files.h"

#include <stdlib.h>

#define RGBA(...) ((uint8_t[]){__VA_ARGS__})
#define assert_first_pixel(...) assert_memory_equal(loaded()->pages->pixels, RGBA(__VA_ARGS__), 4)

static void add_row(sw_text *ase, int layer, int x, const char *pixels, int z) {
    add_ase_cel(ase, (ase_cel){layer, {x, 0, (int)strlen(pixels), 1}, pixels, .z = z});
}

static void add_dot(sw_text *ase, int layer, const uint8_t *pixel, int fade) {
    add_ase_cel(ase, (ase_cel){layer, {0, 0, 1, 1}, pixel, fade, .kind = ASE_COMPRESSED});
}

TEST(cels_are_placed_clipped_and_linked) {
    sw_text ase = {0};
    begin_ase(&ase, 3, 2, 8, ASE_HAS_UUIDS);
    add_ase_layer(&ase, (ase_layer){0});
    add_ase_layer(&ase, (ase_layer){0});
    add_ase_cel(&ase, (ase_cel){1, {1, 0, 3, 1}, "x.z", .kind = ASE_COMPRESSED});
    add_ase_cel(&ase, (ase_cel){0, {-1, -1, 4, 2}, "abcdefgh", .kind = ASE_RAW});
    begin_ase_chunk(&ase, 0x7777);
    end_ase_chunk(&ase);
    add_ase_frame(&ase, 0);
    add_ase_frame(&ase, 30);
    add_ase_cel(&ase, (ase_cel){1, {0, 1, 0, 0}, .kind = ASE_LINKED, .link = 0});
    open_image(&ase);
    assert_string_equal(loaded()->format, "ase");
    assert_string_equal(clip_list(), "default:0,1,2");
    assert_string_equal(picture_of(0), "fxh/...");
    assert_string_equal(picture_of(1), ".../...");
    assert_string_equal(picture_of(2), ".../x.z");
    assert_memory_equal(loaded()->clips->durations_ms, ((double[]){100, 75, 30}), 24);
    assert_warning(NULL);
}

TEST(hidden_and_reference_layers_are_left_out) {
    static const ase_layer layers[] = {{.hidden = true},
                                       {.flags = ASE_REFERENCE},
                                       {ASE_GROUP, .hidden = true},
                                       {ASE_GROUP, .level = 1},
                                       {.level = 2},
                                       {.level = 1},
                                       {.kind = ASE_GROUP},
                                       {.level = 1},
                                       {0}};
    for (int flags = 0; flags <= ASE_COMPOSES_GROUPS; flags += ASE_COMPOSES_GROUPS) {
        sw_text ase = {0};
        begin_ase(&ase, 9, 1, 8, flags);
        for (int i = 0; i < SW_COUNT_OF(layers); i++) {
            add_ase_layer(&ase, layers[i]);
            if (layers[i].kind != ASE_GROUP)
                add_row(&ase, i, i, "a", 0);
        }
        open_image(&ase);
        assert_string_equal(picture_of(0), ".......aa");
    }
}

TEST(a_z_index_moves_a_cel_but_not_behind_the_background) {
    static const int z_indexes[][3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, -1}, {0, 0, -9}};
    static const char *const expected[] = {"ccb.", "cca.", "caa.", "cbb.", "cbb."};
    for (int i = 0; i < SW_COUNT_OF(expected); i++) {
        sw_text ase = {0};
        begin_ase(&ase, 4, 1, 8, 0);
        for (int layer = 0; layer < 4; layer++)
            add_ase_layer(&ase, (ase_layer){.flags = layer ? 0 : ASE_BACKGROUND});
        add_row(&ase, 0, 0, "###.", 0);
        add_row(&ase, 1, 1, "aa", z_indexes[i][0]);
        add_row(&ase, 2, 1, "bb", z_indexes[i][1]);
        add_row(&ase, 3, 0, "cc", z_indexes[i][2]);
        open_image(&ase);
        assert_string_equal(picture_of(0), expected[i]);
        assert_int_equal(loaded()->pages->pixels[15], 255); /* a background has no holes */
    }
}

TEST(a_palette_may_change_from_frame_to_frame) {
    sw_text ase = {0};
    begin_ase(&ase, 3, 1, 8, 0);
    add_ase_layer(&ase, (ase_layer){0});
    add_row(&ase, 0, 0, "abc", 0);
    add_ase_frame(&ase, 1);
    begin_ase_chunk(&ase, 11);
    APPEND_BYTES(&ase, 2, 0, 'a', 1, 16, 0, 0, 1, 1, 17, 0, 0); /* six bits, and a gap */
    end_ase_chunk(&ase);
    add_row(&ase, 0, 0, "abc", 0);
    add_ase_frame(&ase, 1);
    begin_ase_chunk(&ase, 0x2019); /* which ends before 'c' */
    APPEND_BYTES(&ase, LOW_FIRST_4('c'), LOW_FIRST_4('a'), LOW_FIRST_4('b'), 0, 0, 0, 0, 0, 0, 0, 0,
                 1, 0, 'X', 0, 0, 255, 2, 0, 'n', 'o', 0, 0, 'Y' * 2, 0, 0, 128);
    end_ase_chunk(&ase);
    begin_ase_chunk(&ase, 0x0004); /* which no longer counts */
    APPEND_BYTES(&ase, 1, 0, 'a', 1, '?', 0, 0);
    end_ase_chunk(&ase);
    add_row(&ase, 0, 0, "abc", 0);
    open_image(&ase);
    assert_string_equal(picture_of(0), "abc");
    assert_string_equal(picture_of(1), "AbE");
    assert_string_equal(picture_of(2), "XY.");
}

static void open_blend(int bits, int mode, const uint8_t *below, const uint8_t *above) {
    sw_text ase = {0};
    begin_ase(&ase, 1, 1, bits, ASE_HAS_OPACITY);
    add_ase_layer(&ase, (ase_layer){0});
    add_ase_layer(&ase, (ase_layer){.mode = mode});
    add_dot(&ase, 0, below, 0);
    add_dot(&ase, 1, above, 0);
    open_image(&ase);
}

/* The values are those of the W3C's formulas, but that Aseprite rounds the product in mode 11
 * before doubling it, and drops the fraction in modes 12 to 15. */
TEST(each_blend_mode_gives_its_colour) {
    static const uint8_t expected[][4] = {
        {70, 140, 220, 255},  {55, 49, 26, 255},    {215, 181, 224, 255}, {175, 99, 52, 255},
        {70, 90, 30, 255},    {200, 140, 220, 255}, {255, 200, 219, 255}, {55, 0, 0, 255},
        {110, 106, 193, 255}, {181, 96, 69, 255},   {130, 50, 190, 255},  {160, 132, 198, 255},
        {50, 130, 220, 255},  {190, 93, 40, 255},   {58, 128, 208, 255},  {211, 101, 41, 255},
        {255, 230, 250, 255}, {130, 0, 0, 255},     {255, 164, 35, 255}};
    for (int mode = 0; mode < SW_COUNT_OF(expected); mode++) {
        open_blend(32, mode, RGBA(200, 90, 30, 255), RGBA(70, 140, 220, 255));
        assert_memory_equal(loaded()->pages->pixels, expected[mode], 4);
        open_blend(32, mode, RGBA(200, 90, 30, 0), RGBA(70, 140, 220, 255));
        assert_first_pixel(70, 140, 220, 255);
    }
    open_blend(32, 19, RGBA(200, 90, 30, 255), RGBA(70, 140, 220, 255));
    assert_first_pixel(70, 140, 220, 255);
    assert_warning("unknown blend mode 19");
}

TEST(a_mode_counts_for_less_over_what_is_translucent) {
    open_blend(32, 1, RGBA(0, 0, 0, 128), RGBA(200, 0, 0, 255));
    assert_first_pixel(50, 0, 0, 255); /* halfway from 200 to 0, twice */
}

TEST(greyscale_blends_as_aseprite_does) {
    static const uint8_t modes_and_greys[][2] = {{0, 51}, {1, 20}, {12, 51}, {16, 111}, {17, 49}};
    for (int i = 0; i < SW_COUNT_OF(modes_and_greys); i++) {
        uint8_t grey = modes_and_greys[i][1];
        open_blend(16, modes_and_greys[i][0], RGBA(100, 255), RGBA(51, 255));
        assert_first_pixel(grey, grey, grey, 255);
    }
}

TEST(opacities_multiply_where_the_header_says_that_they_count) {
    static const uint8_t alphas[] = {128, 64, 128, 32};
    for (int flags = 0; flags < SW_COUNT_OF(alphas); flags++) {
        sw_text ase = {0};
        begin_ase(&ase, 1, 1, 32, flags);
        add_ase_layer(&ase, (ase_layer){ASE_GROUP, .fade = 127});
        add_ase_layer(&ase, (ase_layer){.level = 1, .fade = 127});
        add_dot(&ase, 1, RGBA(255, 0, 0, 255), 127);
        open_image(&ase);
        assert_first_pixel(alphas[flags], 0, 0, alphas[flags]);
    }
}

TEST(a_group_is_composed_apart_if_the_header_says_so) {
    for (int apart = 0; apart < 2; apart++) {
        sw_text ase = {0};
        begin_ase(&ase, 1, 1, 32, ASE_HAS_OPACITY | (apart ? ASE_COMPOSES_GROUPS : 0));
        add_ase_layer(&ase, (ase_layer){0});
        add_ase_layer(&ase, (ase_layer){ASE_GROUP, .mode = 16});
        add_ase_layer(&ase, (ase_layer){ASE_GROUP, .level = 1});
        add_ase_layer(&ase, (ase_layer){.level = 2, .mode = 17});
        add_ase_layer(&ase, (ase_layer){.kind = ASE_GROUP});
        add_dot(&ase, 0, RGBA(100, 0, 0, 255), 0);
        add_dot(&ase, 3, RGBA(30, 0, 0, 255), 0);
        add_ase_frame(&ase, 1);
        open_image(&ase);
        assert_first_pixel(apart ? 130 : 70, 0, 0, 255);
        assert_string_equal(picture_of(1), ".");
    }
}

TEST(tiles_may_be_flipped) {
    static const uint8_t tiles[][4] = {{1, 0, 0, 0},    {1, 0, 0, 0x80}, {1, 0, 0, 0x40},
                                       {1, 0, 0, 0x20}, {1, 0, 0, 0xa0}, {0, 0, 0, 0},
                                       {9, 0, 0, 0},    {2, 0, 0, 0}};
    for (int zero_is_empty = 0; zero_is_empty < 2; zero_is_empty++) {
        sw_text ase = {0};
        begin_ase(&ase, 8, 4, 8, 0);
        add_ase_tileset(&ase, zero_is_empty ? 2 | 4 : 1 | 2, 2, 2, "0000abcdwxyz");
        add_ase_layer(&ase, (ase_layer){.kind = ASE_TILEMAP});
        add_ase_cel(&ase, (ase_cel){0, {0, 0, 4, 2}, tiles, .kind = ASE_TILES});
        add_ase_frame(&ase, 1);
        add_ase_cel(&ase, (ase_cel){0, {-7, -1, 0, 0}, .kind = ASE_LINKED});
        open_image(&ase);
        assert_string_equal(picture_of(0), zero_is_empty ? "abbacdac/cddcabbd/ca....wx/db....yz"
                                                         : "abbacdac/cddcabbd/ca00..wx/db00..yz");
        assert_string_equal(picture_of(1), "d......./x......./z......./........");
    }
}

static void add_tag(sw_text *ase, int from, int to, int direction, int repeat, const char *name) {
    APPEND_BYTES(ase, LOW_FIRST(from), LOW_FIRST(to), direction, LOW_FIRST(repeat));
    append_zeros(ase, 10);
    APPEND_BYTES(ase, LOW_FIRST(strlen(name)));
    sw_text_print(ase, "%s", name);
}

TEST(tags_are_clips) {
    sw_text ase = {0};
    begin_ase(&ase, 1, 1, 32, 0);
    begin_ase_chunk(&ase, 0x2018);
    APPEND_BYTES(&ase, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    add_tag(&ase, 0, 1, 3, 300, "gehé");
    add_tag(&ase, 1, 5, 0, 0, "caf\xe9");
    end_ase_chunk(&ase);
    add_ase_frame(&ase, 20);
    add_ase_frame(&ase, 30);
    open_image(&ase);
    assert_string_equal(clip_list(), "gehé:0,1 caf\xef\xbf\xbd:1,2");
    assert_int_equal(loaded()->clips->direction, SW_PINGPONG_REVERSE);
    assert_int_equal(loaded()->clips->repeat, 300);
    assert_memory_equal(loaded()->clips[1].durations_ms, ((double[]){20, 30}), 16);
    assert_warning("cut short");
}

/* Each key is its frame, x and width. Its pivot is at -1,5 from there. */
static void add_slice(sw_text *ase, int flags, int count, const int keys[][3]) {
    begin_ase_chunk(ase, 0x2022);
    APPEND_BYTES(ase, LOW_FIRST_4(count), LOW_FIRST_4(flags), 0, 0, 0, 0, 1, 0, 's');
    for (int i = 0; i < count; i++) {
        APPEND_BYTES(ase, LOW_FIRST_4(keys[i][0]), LOW_FIRST_4(keys[i][1]), 0, 0, 0, 0,
                     LOW_FIRST_4(keys[i][2]), 1, 0, 0, 0);
        append_zeros(ase, flags & 1 ? 16 : 0);
        if (flags & 2)
            APPEND_BYTES(ase, 255, 255, 255, 255, 5, 0, 0, 0);
    }
    end_ase_chunk(ase);
}

TEST(a_pivot_comes_from_the_first_slice_that_has_one) {
    sw_text ase = {0};
    begin_ase(&ase, 2, 2, 32, 0);
    add_slice(&ase, 0, 1, (const int[][3]){{0, 50, 1}});
    add_slice(&ase, 3, 3, (const int[][3]){{1, 10, 1}, {2, 0, 0}, {3, -10, 1}});
    add_slice(&ase, 2, 1, (const int[][3]){{1, 20, 1}});
    for (int i = 0; i < 3; i++)
        add_ase_frame(&ase, 1);
    open_image(&ase);
    assert_pivot(0, 1, 1);
    assert_pivot(1, 9, 5);
    assert_pivot(2, 19, 5);
    assert_pivot(3, -11, 5);
}

static void begin_layered(sw_text *ase, int kind) {
    begin_ase(ase, 2, 1, 8, 0);
    add_ase_layer(ase, (ase_layer){.kind = kind});
}

TEST(bad_files_are_refused_with_their_cause) {
    sw_text ase = {0};
    begin_ase(&ase, 1, 1, 24, 0);
    assert_refused(open_image(&ase), SW_ERROR_FORMAT, "colour depth");
    begin_layered(&ase, ASE_GROUP);
    add_row(&ase, 0, 0, "a", 0);
    assert_refused(open_image(&ase), SW_ERROR_FORMAT, "a cel has no layer");
    begin_layered(&ase, ASE_IMAGE);
    add_ase_cel(&ase, (ase_cel){.kind = ASE_LINKED});
    assert_refused(open_image(&ase), SW_ERROR_FORMAT, "nothing to link to");
    begin_layered(&ase, ASE_IMAGE);
    add_ase_cel(&ase, (ase_cel){0, {0, 0, 2, 1}, "ab", .kind = ASE_COMPRESSED});
    ase.chars[ase.length - 8] ^= 1;
    assert_refused(open_image(&ase), SW_ERROR_FORMAT, "its pixels are damaged");
    begin_layered(&ase, ASE_TILEMAP);
    assert_refused(open_image(&ase), SW_ERROR_FORMAT, "tiles of layer 0 are not in the file");
    begin_layered(&ase, 7);
    assert_refused(open_image(&ase), SW_ERROR_FORMAT, "layer of the unknown type 7");
}

/* As it is while Aseprite is still saving it. */
TEST(every_part_of_a_file_is_cut_short) {
    sw_text ase = {0};
    begin_layered(&ase, ASE_IMAGE);
    add_ase_frame(&ase, 1);
    add_row(&ase, 0, 0, "ab", 0);
    for (int size = 6; size < ase.length; size++)
        assert_refused(open_bytes(ase.chars, (size_t)size), SW_ERROR_FORMAT, "cut short");
    sw_file file = {"a", ase.chars, (size_t)ase.length};
    assert_refused(open_files(&file, 1, &(sw_atlas_desc){.columns = 2}), SW_ERROR_ARGUMENT,
                   "states its own frames");
    assert_non_null(open_image(&ase));
}

TEST(a_pixel_ratio_stretches_the_frames) {
    enum { PIXEL_WIDTH = 34 };
    static const char *const expected[] = {"aabb", "ab/ab"};
    for (int tall = 0; tall < 2; tall++) {
        sw_text ase = {0};
        begin_ase(&ase, 2, 1, 8, 0);
        ase.chars[PIXEL_WIDTH + tall] = 4;
        ase.chars[PIXEL_WIDTH + !tall] = 2;
        add_ase_layer(&ase, (ase_layer){0});
        add_row(&ase, 0, 0, "ab", 0);
        open_image(&ase);
        assert_string_equal(picture_of(0), expected[tall]);
        assert_warning(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cels_are_placed_clipped_and_linked),
        cmocka_unit_test(hidden_and_reference_layers_are_left_out),
        cmocka_unit_test(a_z_index_moves_a_cel_but_not_behind_the_background),
        cmocka_unit_test(a_palette_may_change_from_frame_to_frame),
        cmocka_unit_test(each_blend_mode_gives_its_colour),
        cmocka_unit_test(a_mode_counts_for_less_over_what_is_translucent),
        cmocka_unit_test(greyscale_blends_as_aseprite_does),
        cmocka_unit_test(opacities_multiply_where_the_header_says_that_they_count),
        cmocka_unit_test(a_group_is_composed_apart_if_the_header_says_so),
        cmocka_unit_test(tiles_may_be_flipped),
        cmocka_unit_test(tags_are_clips),
        cmocka_unit_test(a_pivot_comes_from_the_first_slice_that_has_one),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        cmocka_unit_test(every_part_of_a_file_is_cut_short),
        cmocka_unit_test(a_pixel_ratio_stretches_the_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
