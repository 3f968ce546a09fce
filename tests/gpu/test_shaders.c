/* Loading, reloading and tweaking shaders, against the real compiler. */
#include "shading/effect_trial.h"

TEST(an_error_names_the_edited_file_and_line_and_the_last_good_program_stays) {
    trial trial = begin(GREY("0.2"));
    const char *mine = "effects/mine.glsl";
    expect_refusal(trial, mine, "// one\n/* two\n three */\n" GREY("typo"),
                   "./effects/mine.glsl:4: error: ");
    expect_refusal(trial, mine, "\xef\xbb\xbf\r\n\r\n" GREY("typo"),
                   "./effects/mine.glsl:3: error: ");
    expect_refusal(trial, mine, "#line 900\n\n" GREY("typo"), "./effects/mine.glsl:3: error: ");
    expect_refusal(trial, mine, "", "./effects/mine.glsl:1: error: an effect must define");
    expect_refusal(trial, mine, "\nvec4 effect(Sprite s) {\n return vec4(1.0);\n",
                   "./effects/mine.glsl:2: error: this never ends");
    expect_refusal(trial, mine, "\n\nvec3 effect(Sprite s) { return vec3(1.0); }",
                   "./effects/mine.glsl:3: error: ");
    expect_refusal(trial, mine, GREY("1.0") "/* cut off",
                   "./effects/mine.glsl:2: error: this comment");
    expect_refusal(trial, mine, GREY("1.0") "uniform float mine_x; //! slider 3",
                   "./effects/mine.glsl:2: error: a uniform's note");
    expect_refusal(trial, mine, "\n#include \"a.glsl\"\n" GREY("deep()"),
                   "./effects/mine.glsl:2: error: cannot find");
    put_file("a.glsl", "\n#include \"b.glsl\"\n");
    expect_refusal(trial, "b.glsl", "\n\n\n\nfloat deep() { return typo; }", "./b.glsl:5: error: ");
    expect_refusal(trial, "b.glsl", "\n\n#include \"effects/../a.glsl\"",
                   "./b.glsl:3: error: the includes form a cycle");
    reload_with(trial, "b.glsl", "float deep() { return 0.4; }");
    assert_int_equal(red_of(trial), 102);
    end(trial);
}

TEST(limits_on_size_and_depth_are_refused) {
    trial trial = begin(GREY("0.2"));
    for (int i = 1; i <= 16; i++) {
        char name[32], text[64] = "";
        snprintf(name, sizeof name, "%d.glsl", i);
        if (i < 16)
            snprintf(text, sizeof text, "#include \"%d.glsl\"", i + 1);
        put_file(name, text);
    }
    reload_with(trial, "effects/mine.glsl", "#include \"1.glsl\"\n" GREY("0.2"));
    put_file("17.glsl", "");
    expect_refusal(trial, "16.glsl", "#include \"17.glsl\"",
                   "./16.glsl:1: error: includes go more than 16 deep");
    static char vast[(1 << 20) + 2];
    memset(vast, ' ', sizeof vast - 1);
    expect_refusal(trial, "16.glsl", vast, "./16.glsl: is larger than the limit of 1 MiB");
    end(trial);
}

static const char *repeating(const char *start, const char *part, int count, const char *rest) {
    static char text[1 << 19];
    char *end = text + sprintf(text, "%s", start);
    for (int i = 0; i < count; i++)
        end += sprintf(end, "%s", part);
    sprintf(end, "%s", rest);
    return text;
}

TEST(code_that_would_crash_the_compiler_is_refused_at_its_line) {
    const char *mine = "effects/mine.glsl", *start = "\nfloat f(vec4 v) { return v",
               *rest = ".x; }\n" GREY("f(s.color) * 0.2");
    trial trial = begin(GREY("0.2"));
    expect_refusal(trial, mine, repeating(start, ".x+v", 50000, rest),
                   "./effects/mine.glsl:2: error: an expression");
    expect_refusal(trial, mine, repeating(start, ".xyzw", 90000, rest),
                   "./effects/mine.glsl:2: error: an expression");
    expect_refusal(trial, mine, repeating(start, "v", 3000, rest),
                   "./effects/mine.glsl:2: error: a name");
    expect_refusal(trial, mine, "\nfloat a[100000];\n" GREY("a[int(s.uv.x)]"),
                   "./effects/mine.glsl:2: error: an array");
    reload_with(trial, mine,
                repeating("const float a[] = float[](", "-(-0.4), ", 5000, "0.0);\n" GREY("a[7]")));
    assert_int_equal(red_of(trial), 102);
    end(trial);
}

TEST(effects_share_a_draw_but_not_their_helpers_names) {
    trial trial =
        begin("const float K = 0.2;\nfloat random(Sprite s) { return K + 0.0 * s.random; }\n" GREY(
            "random(s)"));
    const char *other = "const float K = 0.8;\nfloat random(Sprite s) { if (dFdx(s.uv.x) > 9.0) "
                        "discard; return K; }\n"
                        "vec2 displace(Sprite s) { return vec2(2.0, 0.0); }\n" GREY("random(s)");
    int number = sw_renderer_add_effect(trial.renderer, "other", other, NULL);
    add_sprite(trial.sprites, (sw_sprite_desc){.effect = number});
    reload_with(trial, "effects/aardvark.glsl", GREY("1.0"));
    assert_int_equal(sw_renderer_effect(trial.renderer, "other"), number);
    shot picture = shoot(trial, view_at(8));
    assert_int_equal(picture.at[SIDE / 2][SIDE / 2].r, 51);
    assert_int_equal(picture.at[SIDE / 2][SIDE / 2 + 16].r, 204);
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
    assert_int_equal(remove("effects/mine.glsl"), 0);
    assert_true(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    assert_int_equal(red_of(trial), 0);
    end(trial);
}

#define PLAIN GREY("0.2")

TEST(ordinary_glsl_works_beside_an_effect_that_uses_the_same_names) {
    static const char *const sources[] = {
        "#define PI 0.2\n#define size 8.0\n#define n 1\n" GREY("PI"),
        "#ifndef PI\n#define PI 0.2\n#endif\n" GREY("PI"),
        "const float A = 0.1, B = 0.1;\nconst float[2] pal = float[2](A, B);\n" GREY(
            "pal[0] + pal[1]"),
        "const float radius = 0.2;\nstruct Disc { float radius; };\n" GREY("Disc(radius).radius"),
        "const float LEVEL = 0.2;\n#include \"common.glsl\"\n" GREY("level()"),
        "vec4 sprite_texel(Sprite s) { return sprite_texel(s, s.uv); }\n" GREY(
            "sprite_texel(s).a * 0.2"),
        "#if 0\nvec2 displace(Sprite s) { return vec2(9.0); }\n#endif\n" PLAIN,
        "#ifdef X\nfloat f(int a) {\n#else\nfloat f() {\n#endif\nreturn 0.2; }\n" GREY("f()"),
        "const float pixel = 0.2, position = 1.0;\nvec4 prepare(Sprite s) { return vec4(pixel); "
        "}\n" GREY("s.prepared.x"),
        "uniform float position = 0.2;\nvec4 prepare(Sprite s) { return vec4(position); }\n" GREY(
            "s.prepared.x"),
        GREY("unpackHalf2x16(packHalf2x16(vec2(0.2, s.uv.x))).x"),
        "/* //! margin 9 */\n// //! margin 9\n" PLAIN,
    };
    trial trial = begin(PLAIN);
    put_file("effects/other.glsl",
             "#define PI 3.14\nconst float A = 1., B = 1.;\nconst int[1] pal = int[1](1);\n" PLAIN);
    int other = -1;
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        remove("effects/common.glsl");
        if (strstr(sources[i], "common"))
            put_file("effects/common.glsl", "float level() { return LEVEL; }");
        reload_with(trial, "effects/mine.glsl", sources[i]);
        if (other < 0)
            add_sprite(trial.sprites, (sw_sprite_desc){.hidden = true,
                                                       .effect = other = sw_renderer_effect(
                                                           trial.renderer, "other")});
        shot picture = shoot(trial, view_at(8));
        assert_int_equal(picture.at[SIDE / 2][SIDE / 2].r, 51);
        assert_int_equal(count_covered(&picture), 64);
    }
    reload_with(trial, "effects/mine.glsl",
                "#define N 3\nconst int M = 2;\nuniform float a[N], b[M];\n" GREY("a[2] + b[1]"));
    assert_true(sw_renderer_set_uniform(trial.renderer, "a[2]", &(double){0.2}, 1, NULL) &&
                sw_renderer_set_uniform(trial.renderer, "b[1]", &(double){0.2}, 1, NULL));
    assert_int_equal(red_of(trial), 102);
    end(trial);
}

TEST(a_set_value_outlasts_reloads_until_its_initialiser_is_edited) {
    const char *mine = "effects/mine.glsl";
    trial trial = begin("uniform float mine_level = 1.0 / 5.0;\n" GREY("mine_level"));
    assert_int_equal(red_of(trial), 51);
    assert_true(sw_renderer_set_uniform(trial.renderer, "mine_level", &(double){0.4}, 1, NULL));
    reload_with(trial, mine, "uniform float mine_level = 1.0 / 5.0;\n" GREY("mine_level * 2.0"));
    assert_int_equal(red_of(trial), 204);
    assert_true(sw_renderer_set_uniform(trial.renderer, "mine_level", NULL, 0, NULL));
    assert_int_equal(red_of(trial), 102);
    assert_true(sw_renderer_set_uniform(trial.renderer, "mine_level", &(double){0.4}, 1, NULL));
    reload_with(trial, mine, "uniform float mine_level = 0.6;\n" GREY("mine_level"));
    assert_int_equal(red_of(trial), 153);
    end(trial);
}

#define SUM GREY("a.y + float(b.x) / 255.0 + float(c) * 0.0 + d[1] + float(e) * m[1][0]")

TEST(saving_a_value_changes_its_initialiser_and_nothing_else) {
    trial trial =
        begin("\xef\xbb\xbfuniform  vec2 a=vec2( 0.0 ) ;//! slider 0 1\r\n// a = 1; caf\xc3\xa9\r\n"
              "uniform ivec2 b, unused;\r\nuniform uint c = 1u; uniform float d[2];\r\n"
              "uniform bool e = false; uniform mat2 m = mat2(1.0);\r\n" SUM);
    const struct {
        const char *name;
        int count;
        double values[4];
    } changes[] = {{"a", 2, {7.7, 0.2}}, {"b", 2, {10, -3}}, {"c", 1, {4e9}},
                   {"d[1]", 1, {0.2}},   {"e", 1, {1}},      {"m", 4, {1, 2, 0.4, 1e-9}}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        assert_true(sw_renderer_set_uniform(trial.renderer, changes[i].name, changes[i].values,
                                            changes[i].count, NULL) &&
                    sw_renderer_save_uniform(trial.renderer, changes[i].name, NULL));
    assert_int_equal(red_of(trial), 214);
    expect_file(
        "effects/mine.glsl",
        "\xef\xbb\xbfuniform  vec2 a=vec2(7.7, 0.2) ;//! slider 0 1\r\n// a = 1; caf\xc3\xa9\r\n"
        "uniform ivec2 b = ivec2(10, -3), unused;\r\n"
        "uniform uint c = 4000000000u; uniform float d[2] = float[2](0.0, 0.2);\r\n"
        "uniform bool e = true; uniform mat2 m = mat2(1.0, 2.0, 0.4, 1e-09);\r\n" SUM);
    assert_true(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    assert_int_equal(red_of(trial), 214);
    sw_error error;
    assert_false(sw_renderer_save_uniform(trial.renderer, "ambient", &error));
    assert_contains(error.message, "lighting.glsl is not a file");
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_the_edited_file_and_line_and_the_last_good_program_stays),
        cmocka_unit_test(limits_on_size_and_depth_are_refused),
        cmocka_unit_test(code_that_would_crash_the_compiler_is_refused_at_its_line),
        cmocka_unit_test(effects_share_a_draw_but_not_their_helpers_names),
        cmocka_unit_test(ordinary_glsl_works_beside_an_effect_that_uses_the_same_names),
        cmocka_unit_test(a_set_value_outlasts_reloads_until_its_initialiser_is_edited),
        cmocka_unit_test(saving_a_value_changes_its_initialiser_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
