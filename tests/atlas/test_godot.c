/* Godot's .tres and .tscn, of versions 3 and 4. */
#include "atlas/sheets.h"

#define IMAGE_3 "[ext_resource path='res://a.png' type='Texture' id=1]\n"
#define IMAGE_4 "[ext_resource type='Texture2D' uid='uid://b1' path='res://a.png' id='1_a']\n"
#define REGION_4(id, rect)                                                                         \
    "[sub_resource type='AtlasTexture' id='" id "']\natlas = ExtResource('1_a')\nregion = " rect   \
    "\n"

TEST(godot_4_frames_have_durations) {
    // clang-format off
    open_text("[gd_resource type='SpriteFrames' format=3]\n" IMAGE_4
              REGION_4("A", "Rect2(0, 0, 2, 1)")
              REGION_4("B", "Rect2(2, 1, 2, 1)\nmargin = Rect2(1, 0, 2, 1)")
              "[resource]\nanimations = [{\n'frames': ["
              "{'duration': 1.0, 'texture': SubResource('A')},"
              "{'duration': 2.5, 'texture': SubResource('B')}, {'duration': 1.0, 'texture': null}],"
              "'loop': false, 'name': &'hit', 'speed': 10.0}, {'frames': [], 'name': &'none'},"
              "{'frames': [{'texture': SubResource('A')}], 'loop': true, 'name': &'待机'}]");
    // clang-format on
    assert_string_equal(loaded()->format, "godot");
    assert_string_equal(clip_list(), "hit:0,1,2 待机:0");
    assert_string_equal(picture_of(1), ".kl./....");
    assert_int_equal(loaded()->frames[2].ink.width, 0);
    assert_durations(0, 100, 250, 100);
    assert_int_equal(loaded()->clips[0].repeat, 1);
    assert_int_equal(loaded()->clips[1].repeat, 0);
}

TEST(godot_3_frames_may_be_whole_images) {
    open_text("[gd_scene load_steps=4 format=2]\r\n" IMAGE_3
              "[ext_resource path='res://b.png' type='Texture' id=2]\r\n"
              "[sub_resource type='AtlasTexture' id=1]\natlas = ExtResource( 1 )\n"
              "region = Rect2( 1, 0, 1, 2 )\n[sub_resource type='SpriteFrames' id=2]\n"
              "animations = [ {'frames': [ ExtResource( 2 ), SubResource( 1 ) ], 'loop': true,"
              "'name': 'go', 'speed': 4.0} ]\n[node name='Hero' type='AnimatedSprite']\n"
              "frames = SubResource( 2 )\ncentered = false\noffset = Vector2( -1, -2 )\n");
    assert_string_equal(clip_list(), "go:0,1");
    assert_string_equal(loaded()->pages[loaded()->frames->page].name, "b.png");
    assert_string_equal(picture_of(1), "b/j");
    assert_durations(0, 250, 250);
    assert_pivot(1, 1, 2);
}

#define SPRITE_4                                                                                   \
    "[node name='Body' type='Sprite2D' parent='.']\ntexture = ExtResource('1_a')\nhframes = 2\n"   \
    "vframes = 2\nregion_enabled = true\nregion_rect = Rect2(1, 0, 4, 2)\n"

TEST(a_comment_ends_with_any_line_break) {
    open_text("[gd_scene format=3] ; a hero\r" IMAGE_4 SPRITE_4);
    assert_int_equal(loaded()->frame_count, 4);
}

TEST(a_sprite_node_is_cut_within_its_region) {
    open_text("[gd_scene format=3]\n" IMAGE_4 SPRITE_4);
    assert_string_equal(clip_list(), "Body:0,1,2,3");
    assert_string_equal(picture_of(1), "de");
    assert_string_equal(picture_of(2), "jk");
}

TEST(an_animation_player_gives_the_clips) {
    open_text("[gd_scene format=3]\n" IMAGE_4 "[sub_resource type='Animation' id='A']\n"
              "length = 0.5\nloop_mode = 1\ntracks/0/type = 'value'\n"
              "tracks/0/path = NodePath('Body:frame')\ntracks/0/keys = {'times': "
              "PackedFloat32Array(0, 0.1, 0.3), 'update': 1, 'values': [3, 0, 3]}\n"
              "[sub_resource type='AnimationLibrary' id='L']\n_data = {&'RESET': SubResource('A'),"
              "&'walk': SubResource('A')}\n" SPRITE_4
              "[node name='P' type='AnimationPlayer' parent='.']\n"
              "libraries = {'': SubResource('L')}\n");
    assert_string_equal(clip_list(), "walk:0,1,0");
    assert_string_equal(picture_of(0), "lm");
    assert_durations(0, 100, 200, 200);

    open_text("[gd_scene format=2]\n" IMAGE_3 "[sub_resource type='Animation' id=1]\nlength = 0.4\n"
              "tracks/0/path = NodePath('.:frame')\ntracks/0/keys = {'times': PoolRealArray( 0, "
              "0.3 ), 'update': 0, 'values': [ 0, 3 ]}\n[node name='S' type='Sprite']\n"
              "texture = ExtResource( 1 )\nhframes = 8\n[node name='P' type='AnimationPlayer' "
              "parent='.']\nanims/glide = SubResource( 1 )\n");
    assert_string_equal(clip_list(), "glide:0,1,2,3");
    assert_durations(0, 100, 100, 100, 100);
    assert_int_equal(loaded()->clips->repeat, 1);
}

TEST(res_starts_at_the_project_and_other_resources_are_followed) {
    OPEN_FILES(text_file("game/scenes/hero.tscn",
                         "[gd_scene]\n[ext_resource path='res://art/hero.tres' id='1']\n[node "
                         "name='A' type='AnimatedSprite2D']\nsprite_frames = ExtResource('1')"),
               text_file("game/art/hero.tres",
                         "[gd_resource]\n" IMAGE_4 "[resource]\nanimations = [{'frames': "
                         "[{'texture': ExtResource('1_a')}], 'name': 'idle'}]"),
               {"game/project.godot", "", 0}, letter_page("game/scenes/a.png"),
               letter_page("game/a.png"));
    assert_string_equal(clip_list(), "idle:0");
    assert_string_equal(loaded()->pages->name, "game/a.png");
    assert_int_equal(loaded()->file_count, 3);
}

TEST(a_file_with_no_sprites_or_a_fault_says_so) {
    assert_refused(open_text("[gd_scene]\n[node name='A' type='Node2D']"), SW_ERROR_FORMAT,
                   "holds no sprites");
    assert_refused(open_text("[gd_scene]\n[node name='A']\n\na = Rect2(1,"), SW_ERROR_FORMAT,
                   "a.txt:4: syntax error");
    assert_refused(open_text("[gd_scene]\n[ext_resource path='res://c.png' id='1_a']\n" SPRITE_4),
                   SW_ERROR_FILE, "\"c.png\" is missing");
    assert_refused(open_text("[gd_resource]\n[sub_resource id=1]\natlas = SubResource(1)\n"
                             "[resource]\natlas = SubResource(1)"),
                   SW_ERROR_FORMAT, "a part of itself");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(godot_4_frames_have_durations),
        cmocka_unit_test(godot_3_frames_may_be_whole_images),
        cmocka_unit_test(a_comment_ends_with_any_line_break),
        cmocka_unit_test(a_sprite_node_is_cut_within_its_region),
        cmocka_unit_test(an_animation_player_gives_the_clips),
        cmocka_unit_test(res_starts_at_the_project_and_other_resources_are_followed),
        cmocka_unit_test(a_file_with_no_sprites_or_a_fault_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
