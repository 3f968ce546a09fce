/* The parts of shader handling that need no GL. */
#include "support/folder.h"

#include "shading/driver_log.h"
#include "shading/preprocess.h"

#include <math.h>
#include <sys/wait.h>

static bool load(sw_shader_set *set, const char *name, const char *source) {
    static sw_load_report report;
    sw_shader_request request = {.new_effect = name, .new_source = source};
    bool loaded = sw_shader_set_load(set, &request, &report, NULL);
    sw_report_free(&report);
    return loaded;
}

static void expect_entry(const char *log, int line, const char *text) {
    sw_log_entry entry = sw_log_first_error(log);
    assert_int_equal(entry.line, line);
    assert_int_equal(entry.length, strlen(text));
    assert_memory_equal(entry.text, text, strlen(text));
}

TEST(each_drivers_log_gives_its_first_error) {
    expect_entry("0:3(1): warning: unused\n0:40(20): error: `x' undeclared\n0:41(2): error: more\n",
                 40, "`x' undeclared");
    expect_entry("0:7(10): preprocessor error: Unterminated #if\n", 7, "Unterminated #if");
    expect_entry("0(2) : warning C7050: maybe\n0(41) : error C1008: undefined variable \"x\"\n", 41,
                 "undefined variable \"x\"");
    expect_entry("WARNING: 0:1: hm\r\nERROR: 0:69: 'x' : undeclared identifier\r\nERROR: 1 "
                 "compilation errors.",
                 69, "'x' : undeclared identifier");
    expect_entry("Fragment shader failed to compile with the following errors:\nERROR: 0:5: "
                 "error(#143) Undeclared",
                 5, "error(#143) Undeclared");
    expect_entry("error: unresolved reference to function `f'\n", 0,
                 "unresolved reference to function `f'");
    expect_entry("ERROR: 0:9: '' : cannot find it\n", 9, "cannot find it");
    expect_entry("", 0, "");
}

TEST(a_function_that_angle_names_without_a_line_is_found) {
    static sw_shader_set set;
    static const char *const logs[] = {
        "ERROR: Function mine() called by effect_15() is undefined\n",
        "ERROR: Recursive function call in the following call chain: mine\n"};
    const char *source = "\n\nfloat mine();\nvec4 effect(Sprite s) { return vec4(mine()); }";
    assert_true(load(&set, "t", source));
    for (int i = 0; i < 2; i++) {
        sw_error error;
        sw_variant variant = {.overall = (uint8_t)sw_shader_set_find(&set, "t")};
        sw_log_explain(logs[i], &set, &variant, NULL, &error);
        assert_contains(error.message, "t.glsl:3: error: ");
    }
    sw_shader_set_free(&set);
}

static void expect_refusal(sw_shader_set *set, const char *name, double value, int count,
                           const char *message) {
    sw_error error;
    sw_uniform_entry *entry;
    assert_false(sw_uniform_table_find(&set->uniforms, name, &entry, &error) &&
                 sw_uniform_assign(entry, 1, (double[]){value, value, value}, count, &error));
    assert_contains(error.message, message);
}

TEST(declarations_give_controls_defaults_and_limits) {
    static sw_shader_set set;
    const char *source =
        "// uniform float hidden;\n#define uniform_like 1\n"
        "uniform highp vec3 t_tint = vec3(1, .5, -2e-1); //! colour\n"
        "uniform\xc2\xa0int t_n = 3; //! integer\xc2\xa0-2 9 how many caf\xc3\xa9s\n"
        "uniform sampler2D t_image;\nuniform bool t_on = true;\n"
        "vec4 effect(Sprite s) { return vec4(1); }";
    assert_true(load(&set, "t", source));
    const sw_uniform *tint = &sw_uniform_table_lookup(&set.uniforms, "t_tint")->uniform;
    assert_true(tint->control == SW_CONTROL_COLOR && tint->line == 3 && tint->components == 3);
    assert_true(tint->value[0] == 1 && tint->value[1] == 0.5 && tint->initial[2] == -0.2F);
    const sw_uniform *n = &sw_uniform_table_lookup(&set.uniforms, "t_n")->uniform;
    assert_true(n->control == SW_CONTROL_SLIDER && n->scalar == SW_INT && n->slider_low == -2 &&
                n->slider_high == 9);
    const sw_uniform *on = &sw_uniform_table_lookup(&set.uniforms, "t_on")->uniform;
    assert_true(on->control == SW_CONTROL_CHECKBOX && on->value[0] == 1);
    expect_refusal(&set, "hidden", 1, 1, "no shader has");
    expect_refusal(&set, "sw_matrix", 1, 1, "no shader has");
    expect_refusal(&set, "t_tint", 1, 2, "takes 3 values");
    expect_refusal(&set, "t_tint", NAN, 3, "cannot hold");
    expect_refusal(&set, "t_n", 1.5, 1, "cannot hold");
    expect_refusal(&set, "t_on", 2, 1, "cannot hold");
    expect_refusal(&set, "sheet_grid", 0, 2, "at least 1");
    sw_shader_set_free(&set);
}

static bool validator_accepts_as(bool es, const sw_shader_set *set, const sw_variant *variant) {
    for (int stage = 0; stage < SW_STAGES; stage++) {
        sw_assembly assembly;
        assert_true(es ? sw_assemble_es(&assembly, set, variant, stage, NULL, NULL)
                       : sw_assemble(&assembly, set, variant, stage, NULL));
        assert_false(es && (sw_es_add_conversions(&assembly) || assembly.lacks_conversions));
        assert_false(assembly.needs_probe || (es && strstr(assembly.text.chars, "__")));
        put_file(stage == SW_VERTEX ? "whole.vert" : "whole.frag", assembly.text.chars);
        sw_assembly_free(&assembly);
    }
    pid_t child = fork();
    if (!child) {
        execl(GLSLANG, GLSLANG, "-l", "whole.vert", "whole.frag", (char *)NULL);
        _exit(127);
    }
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool validator_accepts(const sw_shader_set *set, const sw_variant *variant) {
    return validator_accepts_as(false, set, variant) && validator_accepts_as(true, set, variant);
}

TEST(every_variant_of_the_built_in_shaders_is_valid_glsl_330_and_300_es) {
    static sw_shader_set set;
    assert_true(load(&set, NULL, NULL));
    enter_folder();
    /* No effects, each effect alone, then all of them; the switches take turns meanwhile. */
    for (int number = 0; number == 0 || set.effects[number - 1].name; number++) {
        for (int step = 0; step < set.effects[number].step_count; step++)
            assert_true(validator_accepts(
                &set,
                &(sw_variant){.is_pass = true, .pass = (uint8_t)number, .step = (uint8_t)step}));
        if (set.effects[number].step_count)
            continue;
        sw_variant variant = {.linear = number & 1,
                              .lit = number % 3,
                              .has_lights = number % 3 == 1,
                              .normals = number % 4 == 1,
                              .directions = number % 4 == 1,
                              .draws_lights = number % 9 == 3,
                              .shader_playback = number & 2,
                              .depth_order = number & 4,
                              .rotates = number % 5,
                              .pages = number % 7};
        for (int each = 0; !set.effects[number].name && each < number; each++)
            variant.effects[each] = !set.effects[each].step_count;
        variant.effects[number] = true;
        assert_true(validator_accepts(&set, &variant));
    }
    leave_folder();
    sw_shader_set_free(&set);
}

TEST(so_are_stacks_shadertoy_files_and_additive_sprites) {
    static sw_shader_set set;
    const char *toy = "vec4 mouse_ = iMouse;\n"
                      "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * mouse_; }";
    assert_true(load(&set, "toy", toy));
    enter_folder();
    sw_variant variant = {.additive = true,
                          .overall = (uint8_t)sw_shader_set_find(&set, "toy+sway+river")};
    variant.effects[sw_shader_set_find(&set, "sheet+toy+flash+halo")] = true;
    variant.effects[SW_EFFECT_SCROLL] = true;
    assert_true(validator_accepts(&set, &variant));
    leave_folder();
    sw_shader_set_free(&set);
}

/* As GLSL ES packs them: rows of four, in which the narrow ones go side by side. */
static int count_varyings(const sw_shader_set *set, const sw_variant *variant) {
    sw_assembly assembly;
    sw_lexemes code = {NULL, 0, 0};
    assert_true(sw_assemble_es(&assembly, set, variant, SW_VERTEX, NULL, NULL) &&
                sw_preprocess(&code, assembly.text.chars, &(bool){false}));
    int of_width[5] = {0};
    for (int i = 0, depth = 0, width = 0; i < code.count; i++) {
        sw_token token = code.items[i].token;
        depth += sw_token_nesting(token);
        if (!depth && sw_token_is(token, "out"))
            width = sw_glsl_type_named(code.items[i + 1].token)->rows;
        of_width[width] += sw_token_is(token, ",") || sw_token_is(token, ";");
        width = sw_token_is(token, ";") ? 0 : width;
    }
    free(code.items);
    sw_assembly_free(&assembly);
    return of_width[4] + of_width[3] + (2 * of_width[2] + of_width[1] + 3) / 4;
}

TEST(a_plain_sprite_passes_5_vectors_at_most_and_any_stack_fits_in_15) {
    static sw_shader_set set;
    assert_true(load(&set, NULL, NULL));
    sw_variant variant = {.linear = true, .pages = true, .additive = true};
    assert_in_range(count_varyings(&set, &variant), 3, 5);
    const char *deepest = "scroll+flash+burn+water+sheet+river+ripple+night";
    variant.overall = (uint8_t)sw_shader_set_find(&set, deepest);
    for (int each = 0; each < SW_MAX_EFFECTS; each++)
        variant.effects[each] = !set.effects[each].step_count;
    variant.lit = variant.has_lights = variant.normals = variant.directions = true;
    assert_in_range(count_varyings(&set, &variant) + 1, 10, 15); /* with gl_FragCoord */
    sw_shader_set_free(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_drivers_log_gives_its_first_error),
        cmocka_unit_test(a_function_that_angle_names_without_a_line_is_found),
        cmocka_unit_test(declarations_give_controls_defaults_and_limits),
        cmocka_unit_test(every_variant_of_the_built_in_shaders_is_valid_glsl_330_and_300_es),
        cmocka_unit_test(so_are_stacks_shadertoy_files_and_additive_sprites),
        cmocka_unit_test(a_plain_sprite_passes_5_vectors_at_most_and_any_stack_fits_in_15),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
