/* Descriptors as people save them, and the search for their images. */
#include "atlas/sheets.h"

#include "base/encoding.h"

#include <stdio.h>
#include <stdlib.h>

/* In Latin-1, so that each byte is also a UTF-16 unit. */
static const char *const descriptors[] = {
    "{\n\"frames\": {\"caf\xe9 1\": {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 2, \"h\": 1}}}\n}\n",
    "a.png\ncaf\xe9 1\nbounds: 1, 0, 2, 1\n",
#ifndef SW_WITHOUT_XML
    "<TextureAtlas>\n<SubTexture name='caf\xe9 1' x='1' width='2' height='1'/>\n</TextureAtlas>\n",
#endif
};

typedef enum form { UTF8, UTF16_LE, UTF16_BE, LATIN1 } form;

static void add_encoded(sw_text *out, uint8_t c, form encoding) {
    if (encoding == UTF16_LE)
        APPEND_BYTES(out, c, 0);
    else if (encoding == UTF16_BE)
        APPEND_BYTES(out, 0, c);
    else if (encoding == UTF8 && c >= 0x80)
        APPEND_BYTES(out, 0xc0 | c >> 6, 0x80 | (c & 0x3f));
    else
        APPEND_BYTES(out, c);
}

static const sw_atlas_info *open_encoded(const char *text, const char *mark, form encoding,
                                         const char *newline) {
    sw_text file = {0};
    sw_text_print(&file, "%s", mark);
    for (; *text; text++)
        for (const char *c = *text == '\n' ? newline : (char[]){*text, '\0'}; *c; c++)
            add_encoded(&file, (uint8_t)*c, encoding);
    const sw_atlas_info *info = open_bytes(file.chars, (size_t)file.length);
    free(file.chars);
    return info;
}

TEST(every_encoding_and_line_ending_gives_the_same_sheet) {
    static const char *const marks[] = {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    static const char *const newlines[] = {"\n", "\r\n", "\r", " \t\n"};
    for (int i = 0; i < SW_COUNT_OF(descriptors); i++) {
        for (int j = 0; j < SW_COUNT_OF(newlines); j++) {
            for (form encoding = UTF8; encoding <= UTF16_BE; encoding++) {
                open_encoded(descriptors[i], marks[encoding], encoding, newlines[j]);
                assert_string_equal(clip_list(), "café:0");
                assert_string_equal(picture_of(0), "bc");
                assert_warning(NULL);
            }
            assert_refused(open_encoded(descriptors[i], "", LATIN1, newlines[j]), SW_ERROR_FORMAT,
                           ":2: this line is not valid UTF-8; save the file as UTF-8");
        }
        assert_refused(open_encoded(descriptors[i], "", UTF16_LE, "\n"), SW_ERROR_FORMAT,
                       "byte-order mark");
    }
}

#ifndef SW_WITHOUT_XML
static const sw_atlas_info *open_declaring(const char *encoding, const char *name) {
    char text[256];
    int size = snprintf(text, sizeof text,
                        "<?xml version='1.0' encoding = '%s'?>\n<TextureAtlas>\n"
                        "<SubTexture name='%s' width='2' height='1'/></TextureAtlas>",
                        encoding, name);
    return open_bytes(text, (size_t)size);
}

TEST(xml_is_read_as_it_declares) {
    static const char *const cases[][3] = {{"ISO-8859-1", "caf\xe9", "café:0"},
                                           {"windows-1252", "\x9cil", "œil:0"},
                                           {"GBK", "\xb4\xfd\xbb\xfa", "待机:0"},
                                           {"Shift_JIS", "\x95\xe0\x82\xad", "歩く:0"},
                                           {"utf-16", "待机", "待机:0"}};
    for (int i = 0; i < SW_COUNT_OF(cases); i++) {
        open_declaring(cases[i][0], cases[i][1]);
        assert_string_equal(clip_list(), cases[i][2]);
    }
    assert_refused(open_declaring("utf-8", "\xb4\xfd"), SW_ERROR_FORMAT, ":3: this line is not");
    assert_refused(open_declaring("GBK", "\xb4"), SW_ERROR_FORMAT, "not valid GBK; save");
    assert_refused(open_declaring("x-none", "a"), SW_ERROR_FORMAT, "text in x-none; save");
}
#endif

static void assert_decodes(const char *bytes, size_t size, sw_decoded result, const char *wanted) {
    sw_text text = {0};
    assert_int_equal(sw_text_decode(&text, (const uint8_t *)bytes, size), result);
    assert_string_equal(text.chars, wanted);
    free(text.chars);
}

#define ASSERT_DECODES(literal, ...) assert_decodes(literal, sizeof(literal) - 1, __VA_ARGS__)

TEST(what_is_not_valid_is_told_and_replaced) {
    ASSERT_DECODES("", SW_VALID, "");
    ASSERT_DECODES("\xff\xfe\x3e\xd8\x8a\xdd", SW_VALID, "🦊");
    ASSERT_DECODES("\xfe\xff\xd8\x3e\0x\xdd\x8a\0y!", SW_NOT_VALID, "\ufffdx\ufffdy\ufffd");
    ASSERT_DECODES("x\xc3", SW_NOT_VALID, "x\ufffd");                             /* cut short */
    ASSERT_DECODES("\xc0\xaf", SW_NOT_VALID, "\ufffd\ufffd");                     /* overlong */
    ASSERT_DECODES("\xed\xa1\xa2", SW_NOT_VALID, "\ufffd\ufffd\ufffd");           /* a surrogate */
    ASSERT_DECODES("\xf4\xa1\xa2\xa3", SW_NOT_VALID, "\ufffd\ufffd\ufffd\ufffd"); /* past Unicode */
}

TEST(no_character_of_a_long_text_is_split) {
    sw_text utf8 = {0}, utf16 = {0};
    APPEND_BYTES(&utf16, 0xff, 0xfe);
    for (int i = 0; i < 5000; i++) {
        sw_text_print(&utf8, "x🦊");
        APPEND_BYTES(&utf16, 'x', 0, 0x3e, 0xd8, 0x8a, 0xdd);
    }
    assert_decodes(utf8.chars, (size_t)utf8.length, SW_VALID, utf8.chars);
    assert_decodes(utf16.chars, (size_t)utf16.length, SW_VALID, utf8.chars);
    free(utf8.chars);
    free(utf16.chars);
}

static const sw_atlas_info *open_naming(const char *descriptor, const char *image) {
    char text[256];
    snprintf(text, sizeof text, "%s\nr\nbounds:0,0,1,1", image);
    sw_file files[] = {text_file(descriptor, text),     letter_page("my art/s.v2.png"),
                       letter_page("my art/img/p.png"), letter_page("my art/p.png"),
                       letter_page("my art/Héros.PNG"), letter_page("my art/Twin.png"),
                       letter_page("my art/TWIN.png"),  letter_page("my art/øωёяłա.png")};
    return open_files(files, SW_COUNT_OF(files), NULL);
}

TEST(an_image_is_sought_as_given_then_nearby_then_by_the_descriptors_name) {
    static const char *const cases[][3] = {
        {"img/p.png", "my art/img/p.png", NULL},
        {"img\\p.png", "my art/img/p.png", NULL},
        {"/home/artist/p.png", "my art/p.png", NULL},
        {"D:\\art\\p.png", "my art/p.png", NULL},
        {"Twin.png", "my art/Twin.png", NULL},
        {"old/hÉros.png", "my art/Héros.PNG", "another letter case"},
        {"ØΩЁЯŁԱ.png", "my art/øωёяłա.png", "another letter case"},
        {"he\u0301ros.png", "my art/Héros.PNG", "another letter case"},
    };
    for (int i = 0; i < SW_COUNT_OF(cases); i++) {
        open_naming("my art/s.atlas", cases[i][0]);
        assert_string_equal(loaded()->pages->name, cases[i][1]);
        assert_warning(cases[i][2]);
    }
    open_naming("my art/s.v2.atlas", "gone.png");
    assert_string_equal(loaded()->pages->name, "my art/s.v2.png");
    assert_warning("\"gone.png\" is missing");
    assert_refused(open_naming("my art/s.atlas", "twin.png"), SW_ERROR_FILE,
                   "either my art/Twin.png or");
}

TEST(a_missing_page_is_not_replaced_by_an_earlier_one) {
    assert_refused(open_text("a.png\nr\nbounds:0,0,1,1\n\na2.png\n"), SW_ERROR_FILE,
                   "a.txt:5: its image \"a2.png\" is missing");
}

TEST(the_decoded_size_wins_over_the_declared_one) {
    open_text("a.png\nsize:4,4\nr\nbounds:7,0,1,1");
    assert_warning("declares its image as 4x4, but a.png is 8x8");
    assert_string_equal(picture_of(0), "h");
}

TEST(what_is_no_sheet_is_said_to_be_so) {
    assert_refused(open_text(" \n"), SW_ERROR_FORMAT, "a.txt: is empty");
    assert_refused(open_text("hello"), SW_ERROR_FORMAT, "unknown format");
    assert_refused(open_text("version git-lfs\noid sha256:0"), SW_ERROR_FORMAT, "git lfs pull");
    assert_refused(open_text("a.txt\nr\nxy:0,0"), SW_ERROR_FORMAT, "a.txt: is not a PNG");
#ifdef SW_WITHOUT_XML
    assert_refused(open_text("<TextureAtlas/>"), SW_ERROR_FORMAT, "install expat");
#endif
#ifdef SW_WITHOUT_GIF
    assert_refused(open_text("GIF89a"), SW_ERROR_FORMAT, "install giflib");
#endif
}

TEST(an_unused_image_of_the_descriptors_name_is_pointed_out) {
    static const char *const texts[] = {
        "b.png\nr\nbounds:0,0,1,1",
        "{'frames':{'r':{" DOT "}},'meta':{'image':'b.png'}}",
#ifndef SW_WITHOUT_XML
        "<TextureAtlas imagePath='b.png'><SubTexture name='r'/></TextureAtlas>",
#endif
    };
    for (int i = 0; i < SW_COUNT_OF(texts); i++) {
        open_text(texts[i]);
        assert_string_equal(loaded()->pages->name, "b.png");
        assert_warning("names the image b.png, which was used, though a.png lies beside it");
    }
    open_text("b.png\nr\nbounds:0,0,1,1\n\na.png\ns\nbounds:0,0,1,1");
    assert_warning(NULL);
    open_naming("my art/p.atlas", "img/p.png");
    assert_warning(NULL);
}

/* A greyscale TGA of the two pixels "xy". */
#define EMBEDDED "AAADAAAAAAAAAAAAAgABAAggeHk="

TEST(a_data_uri_is_decoded) {
    static const char *const uris[] = {
        ("data:image/x-tga;base64," EMBEDDED),
        "data:;base64,AAADAAAAAAAA AAAAAgABAAggeHk%3D",
        "data:,%00%00%03%00%00%00%00%00%00%00%00%00%02%00%01%00%08%20xy",
    };
    for (int i = 0; i < SW_COUNT_OF(uris); i++) {
        char text[256];
        snprintf(text, sizeof text, "{'frames':{'r':{" AT(0, 0, 2, 1) "}},'meta':{'image':'%s'}}",
                 uris[i]);
        open_text(text);
        assert_string_equal(picture_of(0), "xy");
        assert_int_equal(loaded()->file_count, 1);
        assert_warning(NULL);
    }
#ifndef SW_WITHOUT_XML
    open_text("<TextureAtlas imagePath='data:image/png;base64," EMBEDDED "'>"
              "<SubTexture name='r' x='1' width='1' height='1'/></TextureAtlas>");
    assert_string_equal(picture_of(0), "y");
#endif
    assert_refused(open_text("{'frames':{},'meta':{'image':'data:;base64,A*'}}"), SW_ERROR_FORMAT,
                   "not a valid one");
    assert_refused(open_text("{'frames':{},'meta':{'image':'data:,hello'}}"), SW_ERROR_FORMAT,
                   "a.txt (image 1): is not a PNG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_ending_gives_the_same_sheet),
#ifndef SW_WITHOUT_XML
        cmocka_unit_test(xml_is_read_as_it_declares),
#endif
        cmocka_unit_test(what_is_not_valid_is_told_and_replaced),
        cmocka_unit_test(no_character_of_a_long_text_is_split),
        cmocka_unit_test(an_image_is_sought_as_given_then_nearby_then_by_the_descriptors_name),
        cmocka_unit_test(a_missing_page_is_not_replaced_by_an_earlier_one),
        cmocka_unit_test(the_decoded_size_wins_over_the_declared_one),
        cmocka_unit_test(what_is_no_sheet_is_said_to_be_so),
        cmocka_unit_test(an_unused_image_of_the_descriptors_name_is_pointed_out),
        cmocka_unit_test(a_data_uri_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
