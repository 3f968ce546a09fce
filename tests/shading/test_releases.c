/* Which files of a user's folder count as unedited copies, and what following a built-in does. */
#include "support/shader_folder.h"

#include "shading/assemble.h"
#include "shading/releases.h"

#include <inttypes.h>

#define FIRST_RELEASE RELEASES "/shaders-1"

static int missing_rows;

static void expect_row(const char *name, const char *text) {
    if (strstr(name, ".png"))
        return;
    char *code = strdup(text);
    assert_non_null(code);
    sw_blank_comments(code);
    uint64_t fingerprint = sw_shader_fingerprint(text, code);
    free(code);
    assert_false(sw_shader_was_released("another.glsl", fingerprint));
    if (sw_shader_was_released(name, fingerprint))
        return;
    print_error("    {\"%s\", 0x%016" PRIx64 "U},\n", name, fingerprint);
    missing_rows++;
}

TEST(the_library_has_a_fingerprint_of_every_released_file) {
    glob_t folders;
    assert_int_equal(glob(RELEASES "/shaders-1/", 0, NULL, &folders), 0);
    for (size_t i = 0; i < folders.gl_pathc; i++)
        assert_true(visit_shaders(folders.gl_pathv[i], expect_row) >= 15);
    globfree(&folders);
    if (missing_rows)
        fail_msg("src/shading/releases.c lacks the rows above");
}

static const char later_lighting[] = "\n\n\n\n\n\n\nuniform vec3 ambient = vec3(0.0);\n"
                                     "uniform float later_fog = 0.5;\n"
                                     "vec4 lambert(vec4 albedo) { return albedo * later_fog; }\n";

/* Loads the working directory as a later release would, whose lighting.glsl is another. */
static sw_shader_set *load_later(bool keep_old_copies) {
    static sw_file builtins[256];
    static sw_shader_set set;
    for (int i = 0; sw_builtin_shader(i); i++) {
        builtins[i] = *sw_builtin_shader(i);
        if (!strcmp(builtins[i].name, "lighting.glsl"))
            builtins[i].bytes = later_lighting;
    }
    sw_shader_set_free(&set);
    sw_error error;
    sw_shader_request request = {
        .folder = ".", .builtins = builtins, .keep_old_copies = keep_old_copies};
    if (!sw_shader_set_load(&set, &request, &error))
        fail_msg("%s", error.message);
    return &set;
}

static const sw_shader_file *lighting_of(const sw_shader_set *set) {
    const sw_shader_file *file = set->sources.files;
    while (strcmp(file->name, "lighting.glsl") != 0)
        file++;
    return file;
}

static bool compiles_later_lighting(const sw_shader_set *set) {
    sw_assembly assembly;
    assert_true(sw_assemble(&assembly, set, &(sw_variant){0}, SW_FRAGMENT, NULL));
    bool later = strstr(assembly.text.chars, "albedo * later_fog");
    sw_assembly_free(&assembly);
    return later;
}

TEST(an_unedited_copy_follows_a_built_in_file_that_has_changed) {
    enter_folder();
    visit_shaders(FIRST_RELEASE, put_file);
    replace_in_file("lighting.glsl", "// Lambert", "\xef\xbb\xbf/* mine */\r\n\t// Lambert");
    replace_in_file("lighting.glsl", "slider -1 1", "slider  -1  1 \r");
    const sw_shader_set *set = load_later(false);
    assert_true(compiles_later_lighting(set));
    for (int i = 0; i < set->sources.count; i++)
        assert_false(set->sources.files[i].edited);
    assert_true(lighting_of(set)->on_disk); /* and so it is watched */
    sw_error error;
    sw_shader_error(lighting_of(set), 9, &error, "why");
    assert_string_equal(error.message, "<built-in>/lighting.glsl:9: error: why\n"
                                       "    9 | uniform float later_fog = 0.5;");
    assert_false(compiles_later_lighting(load_later(true)));

    replace_in_file("sprite.glsl", "1e-6", "1e-5");
    assert_true(compiles_later_lighting(load_later(false)));
    leave_folder();
}

TEST(a_copy_with_other_code_or_notes_is_kept) {
    static const char *const edits[][2] = {{"vec3(0.0);", "vec3(0.1);"},
                                           {"slider -1 1", "slider -2 2"},
                                           {"//! color", "// color"},
                                           {"albedo.a);\n}\n", "albedo.a);\n}\n//! margin 1"}};
    enter_folder();
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        visit_shaders(FIRST_RELEASE, put_file);
        replace_in_file("lighting.glsl", edits[i][0], edits[i][1]);
        assert_false(compiles_later_lighting(load_later(false)));
    }
    leave_folder();
}

static bool save(sw_shader_set *set, const char *name, double value, sw_error *error) {
    sw_uniform_entry *entry = sw_uniform_table_lookup(&set->uniforms, name);
    assert_true(entry && sw_uniform_assign(entry, 1, &value, 1, NULL));
    return sw_uniform_write_back(&set->uniforms, entry, &set->sources, error);
}

TEST(a_value_is_saved_into_the_copy_that_follows) {
    enter_folder();
    visit_shaders(FIRST_RELEASE, put_file);
    sw_shader_set *set = load_later(false);
    sw_error error;
    assert_false(save(set, "later_fog", 1, &error));
    assert_contains(error.message, "later_fog");
    assert_true(save(set, "ambient", 0.25, NULL));
    set = load_later(false);
    assert_true(lighting_of(set)->edited);
    assert_true(sw_uniform_table_lookup(&set->uniforms, "ambient")->uniform.initial[1] == 0.25);
    replace_in_file("lighting.glsl", "vec3(0.25, 0.25, 0.25)", "vec3(0.0)");
    expect_file("lighting.glsl", text_of(FIRST_RELEASE "/lighting.glsl"));
    leave_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_has_a_fingerprint_of_every_released_file),
        cmocka_unit_test(an_unedited_copy_follows_a_built_in_file_that_has_changed),
        cmocka_unit_test(a_copy_with_other_code_or_notes_is_kept),
        cmocka_unit_test(a_value_is_saved_into_the_copy_that_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
