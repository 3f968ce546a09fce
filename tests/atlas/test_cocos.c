/* Cocos2d's .plist. */
#include "atlas/sheets.h"

#define PLIST(frames, format)                                                                      \
    "<?xml version='1.0'?>\n<!DOCTYPE plist PUBLIC '-//Apple//DTD PLIST 1.0//EN' 'plist.dtd'>\n"   \
    "<plist version='1.0'><dict><key>frames</key><dict>" frames "</dict><key>metadata</key><dict>" \
    "<key>format</key><integer>" #format                                                           \
    "</integer>" TEXT(textureFileName, "b.png") "</dict>"                                          \
                                                "</dict></plist>"
#define FRAME(name, fields) "<key>" name "</key><dict>" fields "</dict>"
#define TEXT(key, value) "<key>" #key "</key><string>" value "</string>"
#define NUMBER(key, value) "<key>" #key "</key><real>" #value "</real>"
#define TRUE(key) "<key>" #key "</key><true/>"

TEST(every_format_gives_the_same_frame) {
    static const char *const texts[] = {
        PLIST(FRAME("a",
                    NUMBER(x, 1) NUMBER(y, 0) NUMBER(width, 2) NUMBER(height, 1) NUMBER(offsetX, 1)
                        NUMBER(offsetY, 1) NUMBER(originalWidth, 4) NUMBER(originalHeight, -3)),
              0),
        PLIST(FRAME("a", TEXT(frame, "{{1, 0}, {2, 1}}") TEXT(offset, "{1, 1}")
                             TEXT(sourceSize, "{4, 3}")),
              1),
        PLIST(FRAME("a", TEXT(frame, "{{1,0},{2,1}}") TEXT(offset, "{1,1}")
                             TEXT(sourceColorRect, "{{2,0},{2,1}}") TEXT(sourceSize, "{4,3}")),
              2),
        PLIST(FRAME("a", TEXT(textureRect, "{{1,0},{2,1}}") TEXT(spriteOffset, "{1,1}")
                             TEXT(spriteSize, "{2,1}") TEXT(spriteSourceSize, "{4,3}")),
              3)};
    for (int i = 0; i < SW_COUNT_OF(texts); i++) {
        open_text(texts[i]);
        assert_string_equal(picture_of(0), "..bc/..../....");
        assert_string_equal(loaded()->format, "cocos");
        assert_string_equal(loaded()->pages->name, "b.png");
    }
}

TEST(frames_turn_and_have_anchors_and_aliases) {
    open_text(PLIST(FRAME("go_2.png", TEXT(frame, "{{0,0},{2,1}}") TRUE(rotated))
                        FRAME("go_1.png",
                              TEXT(textureRect, "{{1,0},{2,1}}") TRUE(textureRotated)
                                  TEXT(anchor, "{0.5,0}") "<key>aliases</key><array>"
                                                          "<string>go_3.png</string></array>"),
                    3));
    assert_string_equal(clip_list(), "go:1,0,2");
    assert_string_equal(picture_of(0), "ai");
    assert_string_equal(picture_of(2), "bj");
    assert_pivot(1, 1, 1);
}

TEST(a_file_with_no_sprites_says_so) {
    assert_refused(open_text("<plist><dict>" TEXT(CFBundleName, "a") "</dict></plist>"),
                   SW_ERROR_FORMAT, "holds no sprites");
    assert_refused(open_text(PLIST(FRAME("a", TEXT(frame, "{1,2}")), 2)), SW_ERROR_FORMAT,
                   "frame \"a\" needs a rectangle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_frame),
        cmocka_unit_test(frames_turn_and_have_anchors_and_aliases),
        cmocka_unit_test(a_file_with_no_sprites_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
