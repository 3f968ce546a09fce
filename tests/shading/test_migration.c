/* Which files of an earlier release's folder are used, and which give way to today's. */
#include "support/shader_folder.h"

#include "shading/assemble.h"

static sw_shader_set set;
static sw_error refusal;

static bool load(void) {
    static sw_load_report report;
    sw_shader_set_free(&set);
    bool loaded = sw_shader_set_load(&set, &(sw_shader_request){.folder = "."}, &report, &refusal);
    sw_report_free(&report);
    return loaded;
}

static int count_edited(void) {
    int count = 0;
    if (!load())
        fail_msg("%s", refusal.message);
    for (int i = 0; i < set.sources.count; i++)
        count += set.sources.files[i].edited;
    return count;
}

static bool has_todays_stages(void) {
    return !set.is_custom[SW_VERTEX] && !set.is_custom[SW_FRAGMENT] && !set.warnings.count;
}

static void begin_with(const char *release) {
    enter_folder();
    assert_true(visit_shaders(release, put_file) >= 15);
}

static void end(void) {
    sw_shader_set_free(&set);
    leave_folder();
}

TEST(an_unedited_folder_of_either_release_is_todays) {
    for (int format = 1; format <= 2; format++) {
        begin_with(format == 1 ? RELEASED "/1" : RELEASED "/2");
        replace_in_file("sprite.glsl", "// What", "\xef\xbb\xbf/* mine */\r\n\t// What");
        replace_in_file("lighting.glsl", "slider -1 1", "slider  -1  1 \r");
        assert_int_equal(count_edited(), 0);
        assert_true(has_todays_stages() && set.effects[SW_EFFECT_SCROLL].needs.has_window);
        sw_shader_error(&set.sources.files[set.effects[SW_EFFECT_SCROLL].file], 4, &refusal, "why");
        assert_string_equal(refusal.message,
                            "<built-in>/scroll.glsl:4: error: why\n    4 | //! lit");
        end();
    }
}

TEST(other_code_or_notes_make_a_copy_the_users) {
    static const char *const edits[][2] = {{"vec3(0.0);", "vec3(0.1);"},
                                           {"slider -1 1", "slider -2 2"},
                                           {"//! color", "// color"},
                                           {"albedo.a);\n}\n", "albedo.a);\n}\n//! margin 1"}};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        begin_with(RELEASED "/1");
        replace_in_file("lighting.glsl", edits[i][0], edits[i][1]);
        assert_int_equal(count_edited(), 1);
        assert_true(has_todays_stages());
        end();
    }
}

TEST(an_old_edit_of_the_main_shaders_warns_and_keeps_what_culling_it_had) {
    begin_with(RELEASED "/2");
    replace_in_file("sprite.frag", "* v_tint", "* v_tint * 0.5");
    assert_int_equal(count_edited(), 1);
    assert_true(set.is_custom[SW_VERTEX] && set.needs.reach == 0);
    assert_contains(set.warnings.items[0], "./sprite.frag:1: this is an edit of an earlier");
    replace_in_file("time.glsl", "4000.0)", "3000.0)");
    assert_int_equal(count_edited(), 2);
    assert_true(set.needs.reach > 1e9);

    put_builtin("sprite.vert");
    assert_int_equal(count_edited(), 2);
    replace_in_file("sprite.vert", "(s.color)", "(s.color.bgra)");
    assert_false(load());
    assert_contains(refusal.message, "cannot go with your edit of today's sprite.vert");
    end();
}

TEST(an_old_name_is_free_for_a_file_of_ones_own_and_may_still_be_included) {
    enter_folder();
    put_file("time.glsl", "float pulse() { return fract(time); }");
    put_file("effects/mine.glsl", "#include \"sprite.glsl\"\n#include \"time.glsl\"\n"
                                  "vec4 effect(Sprite s) { return vec4(pulse()); }");
    assert_int_equal(count_edited(), 2);
    assert_true(has_todays_stages());
    end();
}

static bool save(const char *name, double value) {
    sw_uniform_entry *entry = sw_uniform_table_lookup(&set.uniforms, name);
    assert_true(entry && sw_uniform_assign(entry, 1, &value, 1, NULL));
    return sw_uniform_write_back(&set.uniforms, entry, &set.sources, &refusal);
}

TEST(a_value_is_saved_into_the_old_copy_if_that_has_its_uniform) {
    begin_with(RELEASED "/1");
    assert_true(load());
    assert_false(save("scroll_tiling", 2));
    assert_contains(refusal.message, "older than scroll_tiling");
    assert_true(save("ambient", 0.25));
    assert_int_equal(count_edited(), 1);
    assert_true(sw_uniform_table_lookup(&set.uniforms, "ambient")->uniform.initial[1] == 0.25);
    replace_in_file("lighting.glsl", "vec3(0.25, 0.25, 0.25)", "vec3(0.0)");
    expect_file("lighting.glsl", text_of(RELEASED "/1/lighting.glsl"));
    end();
}

TEST(a_night_that_was_edited_or_repainted_keeps_its_painted_lamps) {
    begin_with(RELEASED "/2");
    assert_true(load());
    assert_null(sw_uniform_table_lookup(&set.uniforms, "night_map_size"));
    put_file("effects/night_lights.png", "P5 1 1 255 a");
    assert_true(load());
    assert_non_null(sw_uniform_table_lookup(&set.uniforms, "night_map_size"));
    assert_int_equal(remove("effects/night_lights.png"), 0);
    replace_in_file("effects/night.glsl", "night_dusk = 1.0", "night_dusk = 0.5");
    assert_int_equal(count_edited(), 1);
    assert_non_null(sw_uniform_table_lookup(&set.uniforms, "night_map_size"));
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unedited_folder_of_either_release_is_todays),
        cmocka_unit_test(other_code_or_notes_make_a_copy_the_users),
        cmocka_unit_test(an_old_edit_of_the_main_shaders_warns_and_keeps_what_culling_it_had),
        cmocka_unit_test(an_old_name_is_free_for_a_file_of_ones_own_and_may_still_be_included),
        cmocka_unit_test(a_value_is_saved_into_the_old_copy_if_that_has_its_uniform),
        cmocka_unit_test(a_night_that_was_edited_or_repainted_keeps_its_painted_lamps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
