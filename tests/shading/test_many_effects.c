/* As many effects as there can be, and what adding them one at a time costs. */
#include "shading/effect_trial.h"

static size_t compiled_bytes;

static void GLAD_API_PTR count_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                                      const GLint *lengths) {
    for (int i = 0; i < count; i++)
        compiled_bytes += lengths ? (size_t)lengths[i] : strlen(strings[i]);
    glShaderSource(shader, count, strings, lengths);
}

static sw_gl_function counting_loader(const char *name) {
    return strcmp(name, "glShaderSource") ? canvas_loader()(name) : (sw_gl_function)count_source;
}

static int add_effect(trial trial, const char *name, const char *source) {
    sw_error error;
    int number = sw_renderer_add_effect(trial.renderer, name, source, &error);
    if (number < 0)
        fail_msg("%s", error.message);
    return number;
}

TEST(every_effect_number_works_in_one_draw) {
    trial trial = begin(GREY("0.2"));
    int first = 0;
    for (int i = 0; i < SW_MAX_EFFECTS; i++)
        first += sw_renderer_effect_name(trial.renderer, i) != NULL;
    for (int i = 0; sw_renderer_pass_name(trial.renderer, i); i++)
        first++; /* passes share the numbers */
    for (int i = first; i < SW_MAX_EFFECTS; i++) {
        char name[32], text[512];
        snprintf(name, sizeof name, "effects/e%d.glsl", i);
        snprintf(
            text, sizeof text,
            "vec4 prepare(Sprite s) { return s.color * %d.0 / 255.0; }\n"
            "vec2 displace(Sprite s) { return vec2(%d, %d); }\n"
            "vec4 effect(Sprite s) { return vec4(s.color.r * %d.0 / 255.0, s.prepared.g, 0, 1); }",
            i, i % 16, i / 16, i);
        put_file(name, text);
    }
    assert_true(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    sw_sprites_clear(trial.sprites);
    for (int i = 1; i < SW_MAX_EFFECTS; i++)
        add_sprite(trial.sprites, (sw_sprite_desc){.x = i < first ? -9 : 0, .effect = i});
    shot picture = shoot(trial, view_at(2));
    for (int i = first; i < SW_MAX_EFFECTS; i++) {
        sw_color got = picture.at[SIDE / 2 + i / 16 * 2][SIDE / 2 + i % 16 * 2];
        if (!is_color(got, i, i, 0, 255))
            fail_msg("e%d drew %d, %d", i, got.r, got.g);
    }
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
    end(trial);
}

TEST(adding_an_effect_compiles_no_more_for_those_before_it) {
    trial trial = begin("uniform float shared_gain = 0.5;\n" GREY("0.2"));
    put_file("common.glsl", "float twice(float x) { return 2.0 * x; }");
    sw_renderer_destroy(trial.renderer);
    trial.renderer =
        sw_renderer_create(trial.atlas, &(sw_renderer_desc){.load_gl = counting_loader}, NULL);
    assert_true(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    size_t early_bytes = 0;
    int number = 0;
    for (int i = 0; i < 60; i++) {
        char name[32], text[512];
        snprintf(name, sizeof name, "e%03d", i);
        snprintf(text, sizeof text,
                 "#include \"common.glsl\"\n#define HALF 0.5\nconst float K = 2.0 * HALF;\n"
                 "uniform float %s_x = %d.0 / 255.0;\n" GREY("twice(K * shared_gain * %s_x)"),
                 name, i, name);
        compiled_bytes = 0;
        number = add_effect(trial, name, text);
        early_bytes = i <= 2 ? compiled_bytes : early_bytes;
        assert_in_range(compiled_bytes, 1, early_bytes + early_bytes / 20);
        if (i == 50)
            assert_true(sw_renderer_set_uniform(trial.renderer, "e040_x", &(double){0.2}, 1, NULL));
    }
    const int effects[][2] = {{number, 59}, {number - 49, 10}, {number - 19, 51}};
    for (int i = 0; i < 3; i++) {
        add_sprite(trial.sprites, (sw_sprite_desc){.effect = effects[i][0]});
        assert_int_equal(red_of(trial), effects[i][1]);
    }
    end(trial);
}

TEST(effects_share_nothing_but_their_uniforms) {
    static const char *const refused[][2] = {
        {"new", "\n" GREY("typo")},
        {"new", "uniform float base_gain;\n" GREY("base_gain")},
        {"new", "uniform vec3 flash_color;\n" GREY("flash_color.r")},
        {"new", "uniform sampler2D base_map;\n" GREY("0.2")},
    };
    trial trial = begin(GREY("0.2"));
    assert_true(sw_renderer_effect(trial.renderer, "flash") > 0);
    put_file("first.glsl", "#define PI 3.14\nfloat helper() { return 0.1; }");
    put_file("second.glsl", "float helper() { return 0.2; }");
    add_effect(trial, "base",
               "uniform float base_gain = 0.8;\nfloat base_level() { return 0.5; }\n" GREY("0.2"));
    add_effect(trial, "maps",
               "uniform sampler2D base_map[16];\n" GREY("texture(base_map[15], s.uv).r"));
    add_effect(trial, "helped", "#include \"first.glsl\"\n" GREY("helper()"));
    int user = add_effect(
        trial, "user",
        "#include \"second.glsl\"\n#define PI 2.5\nuniform float base_level = 1.0;\n" GREY(
            "base_gain * base_level * helper() * PI"));
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        sw_error error = {SW_OK, ""};
        if (sw_renderer_add_effect(trial.renderer, refused[i][0], refused[i][1], &error) >= 0)
            fail_msg("this was taken: %s", refused[i][1]);
        assert_int_equal(error.code, SW_ERROR_SHADER);
    }
    add_sprite(trial.sprites,
               (sw_sprite_desc){.effect = sw_renderer_effect(trial.renderer, "helped")});
    sw_sprite top = add_sprite(trial.sprites, (sw_sprite_desc){.effect = user});
    assert_int_equal(red_of(trial), 102);

    /* Samplers count for one draw, and not for the effects that earlier draws had. */
    int more = add_effect(trial, "more",
                          "uniform sampler2D more[16];\n" GREY("texture(more[15], s.uv).r"));
    sw_sprite_set_effect(trial.sprites, top, sw_renderer_effect(trial.renderer, "maps"));
    assert_int_equal(red_of(trial), 255);
    sw_sprite_set_effect(trial.sprites, top, more);
    assert_int_equal(red_of(trial), 255);
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_number_works_in_one_draw),
        cmocka_unit_test(adding_an_effect_compiles_no_more_for_those_before_it),
        cmocka_unit_test(effects_share_nothing_but_their_uniforms),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
