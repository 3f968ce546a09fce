/* GLSL as people paste it: Shadertoy's functions, other versions' lines, includes under #if. */
#include "shading/effect_trial.h"

#define MINE "effects/mine.glsl"
#define TOY(red) "void mainImage(out vec4 c, in vec2 p) { c = vec4(" red ", 0.0, 0.0, 1.0); }\n"

TEST(a_shadertoy_file_draws_whatever_it_declares) {
    static const char *const sources[] = {
        TOY("0.4 * iResolution.x * iResolution.z"),
        TOY("0.4 * step(0.5, p.x / iResolution.x)"),
        TOY("0.2 * iTime"),
        TOY("float(iFrame) * iTimeDelta * 0.2"),
        TOY("iMouse.z > 0.0 ? iMouse.x / 10.0 + iMouse.y : 0.0"),
        TOY("0.4 * texture(iChannel0, p).a - texelFetch(iChannel0, ivec2(1), 0).a"),
        "uniform vec2 iResolution;\nuniform float iTime, gain = 0.2;\n" TOY(
            "gain * iTime * (p / iResolution / p).y"),
        "#define iTime 0.4\n" TOY("iTime"),
        "const float iMouse = 0.4;\n" TOY("iMouse"),
        "#define time (iTime * 0.2)\n#define s 1.0\n" TOY("time * s"),
        "float time, cycle;\nstruct Sprite { float cycle; };\nvec3 ambient() { return vec3(0.2); "
        "}\n"
        "void mainImage(out vec4 c, vec2 p) { time = iTime; cycle = Sprite(time).cycle;\n"
        "    c.rgb = ambient() * cycle; }",
        "uniform sampler2D iChannel0;\n" TOY("0.4 * texture(iChannel0, p + 9.0).a"),
        TOY("0.4 * texture(iChannel0, p - 9.0).a * texture(iChannel1, p).r"),
        TOY("0.2 * iGlobalTime * iChannelResolution[0].x / iResolution.x"),
        TOY("0.1 * (iDate.w + iChannelTime[2]) * iFrameRate / 60.0"),
        TOY("gl_FragCoord.xy == p ? 0.4 : 0.0"),
        "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 u_resolution, u_mouse;\n"
        "uniform float u_time;\nuniform sampler2D u_tex0;\nvoid main() {\n"
        "    float seen = texture2D(u_tex0, gl_FragCoord.xy / u_resolution).a;\n"
        "    gl_FragColor = vec4(0.2 * u_time * seen, 0.0, 0.0, 1.0); }",
        "#version 330\nuniform float u_time;\nin vec2 v_texcoord;\nout vec4 color;\n"
        "void main() { color = vec4(0.2 * u_time * step(v_texcoord.x, 1.0), 0.0, 0.0, 1.0); }",
        "vec3 effect(vec2 p) { return vec3(0.4); }\n" TOY("effect(p).x"),
        "float displace(vec3 p) { return p.x; }\nfloat prepare() { return 0.2; }\n" TOY(
            "displace(vec3(0.2)) + prepare()"),
        "struct Ray { float x; };\nfloat displace(in Ray r) { return r.x; }\n" GREY(
            "displace(Ray(0.4))"),
        "#define S const in Sprite\nfloat effect(float x) { return x; }\n"
        "vec4 effect(S s) { return vec4(effect(0.4), 0.0, 0.0, 1.0); }\n" TOY("1.0"),
        "float t = iTime; " TOY("0.2 * t"),
        "#define F float\nF a = iTime, b[] = F[](\n0.1,\n a); highp vec2 size = iResolution.xy;\n"
        "#undef F\n" TOY("a * b[0] * b[1] * size.x"),
        "#if 0\nfloat t = 9.0, u = 1.0;\n#else\nfloat t = iTime;\n#endif\n" TOY("0.2 * t"),
        "#define C const float\nC a = 0.1;\nconst float[1] b = float[](2.0);\n"
        "struct S { float t; };\nS t = S(iTime);\n" TOY("a * b[0] * t.t"),
        "uniform float iTime = 0.4;\n" TOY("1.0") GREY("iTime"),
    };
    trial trial = begin(GREY("0.2"));
    put_file("effects/other.glsl", TOY("iTime"));
    sw_sprites_advance(trial.sprites, 2);
    sw_renderer_set_pointer(trial.renderer, 3.5F, -0.5F, true);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        reload_with(trial, MINE, sources[i]);
        if (abs(red_of(trial) - 102) > 1)
            fail_msg("this drew %d: %s", red_of(trial), sources[i]);
    }
    end(trial);
}

TEST(it_can_be_stacked_or_be_a_helper_and_its_errors_have_their_lines) {
    trial trial = begin(GREY("0.2"));
    expect_refusal(trial, MINE, "\n\n" TOY("iDat.x"), "./" MINE ":3: error: ");
    reload_with(
        trial, MINE,
        "uniform float iTime;\nfloat own(vec2 uv) { return texture(iChannel0, uv).r; }\n" TOY(
            "own(p) + own(p * 0.5) + 0.2 + iTime"));
    sw_renderer_set_overall_effect(trial.renderer, sw_renderer_effect(trial.renderer, "mine"));
    assert_int_equal(red_of(trial), 153);
    sw_renderer_set_overall_effect(trial.renderer, SW_EFFECT_NONE);

    put_file("effects/toy.glsl", "uniform float iTime = 0.4;\n" TOY("iTime"));
    reload_with(trial, MINE,
                "#include \"toy.glsl\"\n"
                "vec4 effect(Sprite s) { vec4 c; mainImage(c, s.uv); return c; }");
    assert_int_equal(red_of(trial), 102);
    assert_int_equal(sw_renderer_effect(trial.renderer, "toy"), -1);
    end(trial);
}

TEST(globals_start_afresh_at_each_read_and_in_each_layer) {
#define BELOW "0.5 * sprite_texel(s, s.uv).r"
    static const char *const sources[] = {
        "float glow = 0.1;\n" TOY("glow += 0.1"),
        "float time;\n" TOY("time += 0.2 + iTime"),
        "float color = 0.1; float more() { return color += 0.1; }\n" GREY("more()"),
        "#include \"seed.glsl\"\nfloat start = seed;\n" GREY("next() + start"),
        "float own = 0.0;\nvec4 effect(Sprite s) { own += 0.1; own += 0.1;\n"
        "    float kept = own; own = s.uv.x; float below = sprite_texel(s, s.uv + 0.1).a;\n"
        "    return vec4(own == s.uv.x ? kept : below, 0.0, 0.0, 1.0); }",
    };
    static const char *const stacks[][2] = {{"mine", "none"},
                                            {"mine+twice", "none"},
                                            {"mine", "twice"},
                                            {"mine+mine+twice", "none"},
                                            {"mine", "mine+twice"}};
    trial trial = begin(GREY("0.2"));
    put_file("seed.glsl", "float seed = 0.05;\nfloat next() { return seed += 0.1; }");
    put_file("effects/twice.glsl", GREY(BELOW " + " BELOW));
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        reload_with(trial, MINE, sources[i]);
        for (size_t n = 0; n < sizeof stacks / sizeof *stacks; n++) {
            sw_sprite_set_effect(trial.sprites, sw_sprites_find(trial.sprites, 0),
                                 sw_renderer_effect(trial.renderer, stacks[n][0]));
            sw_renderer_set_overall_effect(trial.renderer,
                                           sw_renderer_effect(trial.renderer, stacks[n][1]));
            if (red_of(trial) != 51)
                fail_msg("%s under %s drew %d: %s", stacks[n][0], stacks[n][1], red_of(trial),
                         sources[i]);
        }
    }
    end(trial);
}

TEST(errors_use_the_files_own_names_and_say_what_to_do) {
    static const char *const cases[][2] = {
        {"Shader \"Custom/Mine\" {\n SubShader { CGPROGRAM ENDCG } }", "Unity shader"},
        {"shader_type canvas_item;\nvoid fragment() { COLOR = vec4(1.0); }", "Godot shader"},
        {"vec4 effect(vec4 color, Image t, vec2 uv, vec2 xy) { return Texel(t, uv); }",
         "VE shader"},
        {TOY("float(textureSize(iChannel0, 0).x)"), "iChannel0; //! image FILE"},
        {"float f(sampler2D t) { return 1.0; }\n" TOY("f(iChannel0)"), "only straight into"},
        {"float f_2(vec3 v) { return 1.0; }\n" TOY("f_2(p)"), "`f_2(vec2)'\n"},
        {"vec4 effect(Sprite s) { return 1; }", "`effect'"},
        {"\nuniform float speed;\n" GREY("speed"), "effects/other.glsl:1"},
    };
    trial trial = begin(GREY("0.2"));
    reload_with(trial, "effects/other.glsl", "uniform float speed;\n" GREY("speed"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put_file(MINE, cases[i][0]);
        sw_error error;
        assert_false(sw_renderer_load_shaders(trial.renderer, ".", &error));
        if (!strstr(error.message, cases[i][1]) || !strstr(error.message, MINE ":") ||
            strstr(error.message, "candidates"))
            fail_msg("wanted \"%s\" in: %s", cases[i][1], error.message);
    }
    end(trial);
}

TEST(lines_for_other_compilers_are_accepted_in_any_file) {
    static const char *const sources[] = {
        "#version 300 es\nprecision mediump float;\nprecision highp sampler2D;\n",
        "// a comment\n  #  version 450\n",
        "#ifdef GL_ES\nprecision lowp float;\n#endif\n",
        "#extension GL_OES_standard_derivatives : require\n#extension all : disable\n",
        "#ifdef GL_EXT_absent\n#extension GL_EXT_absent : require\n#endif\n",
    };
    trial trial = begin(GREY("0.2"));
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        char text[512];
        put_file("helper.glsl", sources[i]);
        snprintf(text, sizeof text, "%s#include \"helper.glsl\"\n" GREY("0.4"), sources[i]);
        reload_with(trial, MINE, text);
        assert_int_equal(red_of(trial), 102);
    }
    reload_with(trial, MINE,
                "#extension GL_ARB_gpu_shader5 : enable\n#ifdef GL_ARB_gpu_shader5\n" GREY(
                    "fma(0.2, 2.0, 0.2)") "#else\n" GREY("0.6") "#endif\n");
    assert_int_equal(red_of(trial), 153);
    reload_with(trial, "sprite.frag",
                "#version 300 es\nprecision highp float;\nout vec4 color;\n"
                "void main() { color = vec4(0.8); }");
    assert_int_equal(red_of(trial), 204);
    sw_sprite_set_blend(trial.sprites, sw_sprites_find(trial.sprites, 0), SW_BLEND_ADD);
    assert_true(is_color(shoot(trial, view_at(8)).at[SIDE / 2][SIDE / 2], 204, 204, 204, 0));
    end(trial);
}

TEST(an_include_obeys_the_ifs_around_it) {
    static const char *const sources[] = {
        "#if 0\n#include \"absent.glsl\"\n#include <math.h>\n#endif\n" GREY("0.4"),
        "#ifdef GL_absent\n#include \"absent.glsl\"\n#endif\n" GREY("0.4"),
        "#ifdef NEVER\n#include \"level.glsl\"\n#endif\n#include \"level.glsl\"\n" GREY("level"),
        "#if 1\n#include \"level.glsl\"\n#endif\n#include \"level.glsl\"\n" GREY("level"),
        "#if 0\n#include \"other.glsl\"\n#else\n#include \"level.glsl\"\n#endif\n" GREY("level"),
        "#ifdef SW_VERTEX_STAGE\n#include \"other.glsl\"\n#else\n#include "
        "\"level.glsl\"\n#endif\n" GREY("level"),
    };
    trial trial = begin(GREY("0.2"));
    expect_refusal(trial, MINE, "#if 1\n#include \"absent.glsl\"\n#endif\n" GREY("0.4"),
                   "./" MINE ":2: error: cannot find the included file \"absent.glsl\"");
    put_file("level.glsl", "uniform float level = 0.4;");
    put_file("other.glsl", "#include \"absent.glsl\"\nuniform float level = 0.9;");
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        reload_with(trial, MINE, sources[i]);
        assert_int_equal(red_of(trial), 102);
    }
    end(trial);
}

TEST(includes_that_multiply_under_ifs_are_refused) {
    trial trial = begin(GREY("0.2"));
    for (int i = 1; i <= 15; i++) {
        char name[32], text[512] = "", *end = text;
        snprintf(name, sizeof name, "%d.glsl", i);
        for (int n = 0; n < 6 && i < 15; n++)
            end += sprintf(end, "#if 1\n#include \"%d.glsl\"\n#endif\n", i + 1);
        put_file(name, text);
    }
    expect_refusal(trial, MINE, "#include \"1.glsl\"\n" GREY("0.4"),
                   "./sprite.frag:1: error: stacks and includes");
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadertoy_file_draws_whatever_it_declares),
        cmocka_unit_test(it_can_be_stacked_or_be_a_helper_and_its_errors_have_their_lines),
        cmocka_unit_test(globals_start_afresh_at_each_read_and_in_each_layer),
        cmocka_unit_test(errors_use_the_files_own_names_and_say_what_to_do),
        cmocka_unit_test(lines_for_other_compilers_are_accepted_in_any_file),
        cmocka_unit_test(an_include_obeys_the_ifs_around_it),
        cmocka_unit_test(includes_that_multiply_under_ifs_are_refused),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
