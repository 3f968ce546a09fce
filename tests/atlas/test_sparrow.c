/* Sparrow and Starling XML. */
#include "atlas/sheets.h"

#define XML(frames) "<TextureAtlas imagePath='a.png'>" frames "</TextureAtlas>"
#define SUB(name, more) "<SubTexture name='" name "' " more "/>"
#define SQUARE "width='2' height='2' "

TEST(a_rotated_frame_gives_its_stored_size) {
    open_text(XML(SUB("a", "x='1.9' y='-0' width='2' height='3' rotated='true' frameX='-1' "
                           "frameY='-0' frameWidth='4' frameHeight='3'")));
    assert_string_equal(picture_of(0), ".cks/.bjr/....");
    assert_string_equal(loaded()->format, "sparrow");
}

TEST(a_frame_is_untrimmed_unless_both_canvas_sides_are_given) {
    open_text(XML(SUB("a", SQUARE "frameX='-1' frameWidth='4' frameHeight='0'")));
    assert_string_equal(picture_of(0), "ab/ij");
}

TEST(a_frame_of_no_size_stays_in_its_clip_and_shows_nothing) {
    open_text(XML(SUB("a0", SQUARE) SUB("a1", "x='999' width='0' height='0' frameX='1e30' "
                                              "frameWidth='2' frameHeight='1'") SUB("a2", "")));
    assert_string_equal(clip_list(), "a:0,1,2");
    assert_string_equal(picture_of(1), "..");
    assert_rect(loaded()->frames[1].stored, 0, 0, 0, 0);
    assert_int_equal(loaded()->frames[2].width, 0);
    assert_warning(NULL);
}

TEST(a_pivot_passes_to_the_rest_of_its_clip_only) {
    open_text(XML(SUB("a0000", SQUARE "pivotX='0.25' pivotY='-3'") SUB("b0000", SQUARE) SUB(
        "a0001", SQUARE) SUB("a0002", SQUARE "pivotX='2' pivotY='2'") SUB("a0003", SQUARE)));
    assert_pivot(1, 1, 1);
    assert_pivot(2, 0.25F, -3);
    assert_pivot(4, 2, 2);
}

TEST(the_declaration_may_be_late_or_wrong) {
    open_text(
        "\xef\xbb\xbf\r\n <?xml version='1.0' encoding='UTF-16'?>" XML(SUB("é&amp;", SQUARE)));
    assert_string_equal(clip_list(), "é&:0");
    open_text("<?xml version='1.0' encoding='windows-1252'?>" XML(SUB("\xe9", SQUARE)));
    assert_string_equal(clip_list(), "é:0");
}

TEST(bad_files_are_refused_with_their_line_and_cause) {
    static const char *const cases[][2] = {
        {"\n" XML("\n" SUB("a", "x='1,5'")), "a.txt:3: x=\"1,5\" is not a number"},
        {XML(SUB("a & b", "")), "write & as &amp;"},
        {XML("<SubTexture/>"), "needs a name"},
        {XML(SUB("a", "rotated='maybe'")), "neither true nor false"},
        {XML(""), "has no frames"},
        {"<svg/>", "the root is <svg>"},
        {"<!DOCTYPE a [<!ENTITY e 'ha'>]>" XML(SUB("&e;", "")), "DOCTYPE"},
    };
    for (int i = 0; i < SW_COUNT_OF(cases); i++)
        assert_refused(open_text(cases[i][0]), SW_ERROR_FORMAT, cases[i][1]);
}

TEST(comments_may_come_before_the_declaration) {
    open_text("<!-- a\n--> <!-- b -->\n<?xml version='1.0'?>" XML(SUB("a", SQUARE)));
    assert_string_equal(picture_of(0), "ab/ij");
    assert_refused(open_text("<!--\n-->\n<?xml version='1.0'?>" XML("<SubTexture/>")),
                   SW_ERROR_FORMAT, "a.txt:3:");
    assert_refused(open_text("<!-- never closed"), SW_ERROR_FORMAT, "XML syntax error");
}

#define TURNED(size) "<sprite n='a1' x='1' y='0' " size " oX='1' oY='0' oW='4' oH='3' r='y'/>"

TEST(generic_xml_is_read) {
    open_text(
        XML("<sprite n='a2' x='2' y='1' w='2' h='1' pX='0.25' pY='1'/>" TURNED("w='2' h='3'")));
    assert_string_equal(clip_list(), "a:1,0");
    assert_string_equal(picture_of(0), "kl");
    assert_string_equal(picture_of(1), ".cks/.bjr/....");
    assert_pivot(0, 0.5F, 1);
    assert_pivot(1, 2, 1.5F);
    assert_refused(open_text(XML("<sprite name='a'/>")), SW_ERROR_FORMAT, "needs n, w and h");
}

TEST(free_tex_packer_gives_a_turned_sprites_upright_size) {
    open_text("<!-- Created with Free texture packer -->" XML(TURNED("w='3' h='2'")));
    assert_string_equal(picture_of(0), ".cks/.bjr/....");
    open_text("<TextureAtlas scale='1' format='RGBA8888'>" TURNED("w='3' h='2'") "</TextureAtlas>");
    assert_string_equal(picture_of(0), ".cks/.bjr/....");
}

TEST(a_flipped_frame_is_mirrored) {
    open_text(XML(SUB("a", SQUARE "flipX='true'") SUB("b", SQUARE "flipY='true'")
                      SUB("c", SQUARE "flipX='true' flipY='true' rotated='true'") SUB("d", SQUARE)
                          SUB("e", SQUARE "flipX='true' frameWidth='3' frameHeight='2'")));
    static const char *const expected[] = {"ba/ji", "ij/ab", "ia/jb", "ab/ij", ".ba/.ji"};
    for (int i = 0; i < SW_COUNT_OF(expected); i++)
        assert_string_equal(picture_of(i), expected[i]);
}

TEST(a_raw_bracket_in_a_name_is_told_from_an_ampersand) {
    assert_refused(open_text(XML(SUB("a<b", SQUARE))), SW_ERROR_FORMAT, "write < as &lt;");
    assert_refused(open_text(XML(SUB("a&b", SQUARE))), SW_ERROR_FORMAT, "write & as &amp;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rotated_frame_gives_its_stored_size),
        cmocka_unit_test(a_frame_is_untrimmed_unless_both_canvas_sides_are_given),
        cmocka_unit_test(a_frame_of_no_size_stays_in_its_clip_and_shows_nothing),
        cmocka_unit_test(a_pivot_passes_to_the_rest_of_its_clip_only),
        cmocka_unit_test(the_declaration_may_be_late_or_wrong),
        cmocka_unit_test(bad_files_are_refused_with_their_line_and_cause),
        cmocka_unit_test(comments_may_come_before_the_declaration),
        cmocka_unit_test(generic_xml_is_read),
        cmocka_unit_test(free_tex_packer_gives_a_turned_sprites_upright_size),
        cmocka_unit_test(a_flipped_frame_is_mirrored),
        cmocka_unit_test(a_raw_bracket_in_a_name_is_told_from_an_ampersand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
