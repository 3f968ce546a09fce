/* Shaders that read what the renderer does not supply: samplers, blocks, attributes, wrong types.
 */
#include "shading/effect_trial.h"
#include "support/shader_folder.h"

#define MINE "effects/mine.glsl"
#define WHITE(sampler) "texture(" sampler ", s.uv * 3.0 - 1.0).r * texture(" sampler ", s.uv).a"

TEST(a_shaders_own_samplers_read_opaque_white) {
    static const char *const sources[] = {
        "uniform sampler2D a;\n" GREY(WHITE("a") "* 0.4"),
        "uniform sampler2D a[3], b;\n" GREY(WHITE("a[0]") "*" WHITE("a[2]") "*" WHITE("b") "* 0.4"),
        "struct Paint { float k; sampler2D map[2]; };\nuniform Paint p[2];\n" GREY(
            WHITE("p[1].map[1]") "*" WHITE("p[0].map[0]") "* 0.4"),
        "uniform sampler2D a;\nvec4 prepare(Sprite s) { return texelFetch(a, ivec2(0), 0); "
        "}\n" GREY("s.prepared.g * sprite_texel(s, s.uv).a * 0.4"),
    };
    trial trial = begin(GREY("0.2"));
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        reload_with(trial, MINE, sources[i]);
        assert_int_equal(red_of(trial), 102);
    }
    reload_with(trial, "sprite.frag",
                "#version 330 core\nuniform sampler2DArray sw_atlas;\nuniform sampler2D paper;\n"
                "out vec4 pixel;\nvoid main() { pixel = texture(paper, vec2(0.5)) * 0.6 +\n"
                "texture(sw_atlas, vec3(0.0)) * 0.001; }");
    assert_int_equal(red_of(trial), 153);
    end(trial);
}

TEST(the_hosts_bindings_on_those_units_neither_show_nor_change) {
    enum { FIRST = 8, LAST = 15 }; /* above the library's units, and within those of `a` */
    trial trial =
        begin("uniform sampler2D a[13];\n" GREY(WHITE("a[7]") "*" WHITE("a[12]") "* 0.4"));
    GLuint texture, sampler;
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    for (GLuint unit = FIRST; unit <= LAST; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, sampler);
    }
    shot picture = shoot(trial, view_at(8));
    assert_int_equal(picture.at[SIDE / 2 - 4][SIDE / 2 - 4].r, 102);
    for (GLuint unit = FIRST; unit <= LAST; unit++) {
        GLint bound[2];
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound[0]);
        glGetIntegerv(GL_SAMPLER_BINDING, &bound[1]);
        assert_true((GLuint)bound[0] == texture && (GLuint)bound[1] == sampler);
    }
    glDeleteTextures(1, &texture);
    glDeleteSamplers(1, &sampler);
    end(trial);
}

TEST(a_uniform_that_cannot_be_fed_is_an_error_at_its_declaration) {
    static const char *const sources[] = {
        "\nuniform samplerCube a;\n" GREY("texture(a, vec3(s.uv, 1.0)).r"),
        "\nuniform sampler3D a[2];\n" GREY("texture(a[1], vec3(s.uv, 1.0)).r"),
        "\nuniform usampler2D a;\n" GREY("float(texture(a, s.uv).r)"),
        "\nuniform sampler2DShadow a;\n" GREY("SW_LINEAR ? texture(a, vec3(s.uv, 1.0)) : 0.0"),
        "struct P { samplerBuffer b; };\nuniform P a;\n" GREY("texelFetch(a.b, 0).r"),
        "\nuniform Block { float a; };\n" GREY("a"),
        "\nlayout(std140) uniform Block { float a; } b[2];\n" GREY("b[1].a"),
        "\nuniform sampler2D a[200];\n" GREY(WHITE("a[199]")),
        "\nuniform int sw_up;\n" GREY("float(sw_up)"),
        "#define vec2 ivec2\nuniform vec2 a;\n" GREY("float(a.x)"),
    };
    trial trial = begin(GREY("0.2"));
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        expect_refusal(trial, MINE, sources[i], "./" MINE ":2: error: ");

    /* The linker takes as many as there are units, but the library needs some of those. */
    GLint units = 0;
    glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &units);
    char text[256];
    snprintf(text, sizeof text, "\nuniform sampler2D a[%d];\n" GREY("texture(a[%d], s.uv).r"),
             units - 1, units - 2);
    expect_refusal(trial, MINE, text, "./" MINE ":2: error: a makes too many samplers");
    end(trial);
}

TEST(so_is_a_renderers_uniform_of_another_type_or_an_unknown_attribute) {
    trial trial = begin(GREY("0.2"));
    expect_refusal(trial, "sprite.vert",
                   "#version 330 core\n\nin vec4 normal;\n"
                   "#define VARYING out\n#include \"varyings.glsl\"\n"
                   "void main() { gl_Position = normal; }",
                   "./sprite.vert:3: error: normal is an attribute");
    put_builtin("sprite.vert");
    expect_refusal(trial, "sprite.frag",
                   "#version 330 core\n\nuniform sampler2D sw_atlas;\nout vec4 pixel;\n"
                   "void main() { pixel = texture(sw_atlas, vec2(0.5)); }",
                   "./sprite.frag:3: error: ");
    put_builtin("sprite.frag");
    put_file(MINE, GREY("float(time)"));
    put_file("time.glsl", text_of(RELEASED "/2/time.glsl"));
    replace_in_file("time.glsl", "uniform float time;", "");
    char text[1 << 14];
    snprintf(text, sizeof text, "uniform int time;\n%.16000s", text_of("time.glsl"));
    expect_refusal(trial, "time.glsl", text, "./time.glsl:1: error: time is set by the renderer");
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_that_cannot_be_fed_is_an_error_at_its_declaration),
        cmocka_unit_test(so_is_a_renderers_uniform_of_another_type_or_an_unknown_attribute),
        cmocka_unit_test(a_shaders_own_samplers_read_opaque_white),
        cmocka_unit_test(the_hosts_bindings_on_those_units_neither_show_nor_change),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
