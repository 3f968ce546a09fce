/* Plain images: their kinds, their damage, and what stb_image must be kept from. */
#include "atlas/sheets.h"

#include <stdlib.h>

#define assert_pixels(...)                                                                         \
    assert_memory_equal(loaded()->pages->pixels, ((uint8_t[]){__VA_ARGS__}),                       \
                        sizeof((uint8_t[]){__VA_ARGS__}))

TEST(png_loads_in_every_colour_type) {
    static const struct {
        int type, depth, size;
        uint8_t row[9], expected[4];
    } cases[] = {{0, 1, 2, {0, 0x80}, {255, 255, 255, 255}},
                 {0, 4, 2, {0, 0x20}, {34, 34, 34, 255}},
                 {0, 16, 3, {0, 7, 7}, {7, 7, 7, 255}},
                 {2, 8, 4, {0, 1, 2, 3}, {1, 2, 3, 255}},
                 {3, 2, 2, {0, 0x40}, {51, 0, 10, 51}},
                 {4, 8, 3, {0, 100, 51}, {20, 20, 20, 51}},
                 {6, 8, 5, {0, 9, 9, 9, 0}, {0, 0, 0, 0}},
                 {6, 16, 9, {0, 255, 255, 0, 0, 50, 50, 51, 51}, {51, 0, 10, 51}}};
    for (int i = 0; i < 2 * SW_COUNT_OF(cases); i++) {
        sw_text png = {0};
        begin_png(&png, 1, 1, cases[i / 2].depth, cases[i / 2].type, i % 2);
        if (cases[i / 2].type == 3) {
            add_png_chunk(&png, "PLTE", (uint8_t[]){0, 0, 0, 255, 0, 50}, 6);
            add_png_chunk(&png, "tRNS", (uint8_t[]){255, 51}, 2);
        }
        end_png(&png, cases[i / 2].row, cases[i / 2].size);
        open_image(&png);
        assert_memory_equal(loaded()->pages->pixels, cases[i / 2].expected, 4);
    }
}

TEST(a_png_may_begin_with_an_empty_data_chunk) {
    sw_text png = {0};
    begin_png(&png, 1, 1, 8, 0, false);
    add_png_chunk(&png, "IDAT", "", 0);
    end_png(&png, "\0a", 2);
    open_image(&png);
    assert_string_equal(picture_of(0), "a");
}

TEST(a_png_cannot_inflate_far_past_its_size) {
    enum { SIZE = 8 << 20 };
    sw_text packed = {0}, png = {0};
    /* Fixed Huffman codes: a zero, then runs of 258 more at 13 bits each, 8 to these 13 bytes. */
    APPEND_BYTES(&packed, 0x78, 1, 0x63, 0x18);
    for (int i = 0; i < SIZE / (8 * 258); i++)
        APPEND_BYTES(&packed, 0x05, 0xa3, 0x60, 0x14, 0x8c, 0x82, 0x51, 0x30, 0x0a, 0x46, 0xc1,
                     0x28, 0x18);
    APPEND_BYTES(&packed, 0x05, 0, 0, 0, 0, 0, 0);
    begin_png(&png, 1, 1, 8, 0, false);
    add_png_chunk(&png, "IDAT", packed.chars, packed.length);
    add_png_chunk(&png, "IEND", "", 0);
    free(packed.chars);
    assert_refused(open_image(&png), SW_ERROR_FORMAT, "more data than its size needs");
}

TEST(jpeg_loads_but_not_with_endless_scans) {
    sw_text jpeg = {0};
    add_flat_jpeg(&jpeg, 2, 1, 1);
    open_image(&jpeg);
    assert_pixels(144, 144, 144, 255, 144, 144, 144, 255);
    add_flat_jpeg(&jpeg, 2, 1, 257);
    assert_refused(open_image(&jpeg), SW_ERROR_LIMIT, "256 scans");
}

TEST(an_overlong_huffman_table_is_refused_wherever_it_stands) {
    for (int after_a_scan = 0; after_a_scan < 2; after_a_scan++) {
        sw_text jpeg = {0};
        add_flat_jpeg(&jpeg, 1, 1, 1);
        jpeg.length = after_a_scan ? jpeg.length - 2 : 2;
        APPEND_BYTES(&jpeg, 0xff, 0xff, 0xc4, 0, 19, 0x13);
        for (int i = 0; i < 16; i++)
            APPEND_BYTES(&jpeg, 255);
        assert_refused(open_image(&jpeg), SW_ERROR_FORMAT, "Huffman table is too long");
    }
}

static void add_bmp(sw_text *bmp, bool top_first) {
    uint8_t header[54] = {'B', 'M', [10] = 54, [14] = 40, [18] = 1, [22] = 2, [26] = 1, [28] = 24};
    if (top_first)
        memcpy(header + 22, (uint8_t[]){0xfe, 0xff, 0xff, 0xff}, 4);
    sw_text_append(bmp, (const char *)header, sizeof header);
    APPEND_BYTES(bmp, 0, 0, 'a', 0, 0, 0, 'b', 0);
}

TEST(bmp_loads_either_way_up) {
    for (int top_first = 0; top_first < 2; top_first++) {
        sw_text bmp = {0};
        add_bmp(&bmp, top_first);
        open_image(&bmp);
        assert_string_equal(picture_of(0), top_first ? "a/b" : "b/a");
    }
}

TEST(an_image_that_is_cut_short_is_refused) {
    sw_text file = {0};
    add_bmp(&file, false);
    file.length -= 3;
    assert_refused(open_image(&file), SW_ERROR_FORMAT, "BMP (it is cut short)");
    sw_file tga = letter_page("a.tga");
    tga.size--;
    assert_refused(open_files(&tga, 1, NULL), SW_ERROR_FORMAT, "TGA (it is cut short)");
    begin_png(&file, 1, 1, 8, 0, false);
    end_png(&file, "\0a", 2);
    file.length -= 20;
    assert_refused(open_image(&file), SW_ERROR_FORMAT, "PNG (it is cut short)");
}

TEST(other_kinds_are_named) {
    assert_refused(open_bytes("\0\0\0\0ftypavif", 12), SW_ERROR_FORMAT, "AVIF files cannot");
    sw_file files[] = {text_file("s", "p.ase\nr\nxy:0,0"), {"p.ase", "\0\1\0\0\xe0\xa5", 6}};
    assert_refused(open_files(files, 2, NULL), SW_ERROR_FORMAT, "Aseprite files cannot");
    open_text("BM/a.png\nr\nbounds:0,0,1,1");
    assert_string_equal(loaded()->format, "libgdx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_loads_in_every_colour_type),
        cmocka_unit_test(a_png_may_begin_with_an_empty_data_chunk),
        cmocka_unit_test(a_png_cannot_inflate_far_past_its_size),
        cmocka_unit_test(jpeg_loads_but_not_with_endless_scans),
        cmocka_unit_test(an_overlong_huffman_table_is_refused_wherever_it_stands),
        cmocka_unit_test(bmp_loads_either_way_up),
        cmocka_unit_test(an_image_that_is_cut_short_is_refused),
        cmocka_unit_test(other_kinds_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
