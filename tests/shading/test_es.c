/* OpenGL ES against desktop GL. Most tests run on each in turn, and expect the same of both. */
#include "shading/effect_trial.h"

#include <math.h>

#define MINE "effects/mine.glsl"

static void open_canvas(bool es) {
    canvas_close(NULL);
    assert_int_equal(canvas_open_as(es), 0);
    assert_int_equal(canvas_is_es(), es);
}

static sw_color blotches(int x, int y) {
    bool is_clear = (x % 12 - 6) * (x % 12 - 6) + (y - 6) * (y - 6) > 30;
    return (sw_color){(uint8_t)(x * 37), (uint8_t)(y * 21), (uint8_t)(x * y), is_clear ? 0 : 255};
}

static shot every_effect(sw_filter filter, sw_playback playback, sw_streaming streaming) {
    trial trial =
        trial_begin(painted_atlas(36, 12, (sw_atlas_desc){.columns = 3, .rows = 1}, blotches),
                    (sw_sprites_desc){.playback = playback},
                    (sw_renderer_desc){.filter = filter, .streaming = streaming});
    for (int n = 0; sw_renderer_effect_name(trial.renderer, n); n++) {
        int row = n / 4;
        add_sprite(trial.sprites, (sw_sprite_desc){.x = (float)(n % 4 * 12 - 18),
                                                   .y = (float)(row * 12 - 18),
                                                   .effect = n});
    }
    sw_sprites_advance(trial.sprites, 1.1);
    shot picture = shoot(trial, view_at(2));
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
    assert_in_range(sw_renderer_stats(trial.renderer).sprites_drawn, 15, 16);
    trial_end(trial);
    return picture;
}

TEST(the_built_in_effects_draw_the_same_picture) {
    static shot pictures[2][2];
    for (int es = 0; es < 2; es++) {
        open_canvas(es);
        pictures[es][0] = every_effect(SW_FILTER_NEAREST, SW_PLAYBACK_CPU, SW_STREAM_AUTO);
        pictures[es][1] = every_effect(SW_FILTER_LINEAR, SW_PLAYBACK_SHADER, SW_STREAM_ORPHAN);
    }
    for (int i = 0; i < 2; i++) {
        assert_true(count_covered(&pictures[0][i]) > SIDE * SIDE / 3);
        assert_int_equal(count_differing(&pictures[0][i], &pictures[1][i], 0), 0);
    }
}

static const sw_uniform *uniform_named(trial trial, const char *name) {
    const sw_uniform *found;
    for (int i = 0; (found = sw_renderer_uniform(trial.renderer, i)); i++)
        if (!strcmp(found->name, name))
            return found;
    fail_msg("no uniform is called %s", name);
    return NULL;
}

static const char initialisers[] =
    "#define HALF(x) ((x) / 2.0)\nconst float PI = 3.0;\n"
    "uniform float plain = 1, unset, turn = 2 * PI, less = 1.0 - 0.25;\n"
    "uniform mediump vec3 _tint = normalize(vec3(0, 3, 4)) * HALF(\n10.0);\n"
    "uniform vec2 shifted = vec2(1.0) - 0.5, whole = ivec2(7, 8) / 2;\n"
    "uniform mat2 twice = 2.0 * mat2(1, 2, 3, 4);\nuniform mat3 diagonal = mat3(5);\n"
    "uniform ivec2 cut = ivec2(1.5, -2.5);\nuniform uint big = ~0u - 1u;\n"
    "uniform bvec2 flags = bvec2(PI > 4.0, 3);\n"
    "uniform float[3] steps = float[](1, PI, 1 / 2);\n"
    "#if __VERSION__ < 300\nuniform int chosen = 1;\n#else\nuniform int chosen = 2;\n#endif\n"
    /* The table has none of these three. */
    "struct Paint { vec2 at[2]; int coats; };\n"
    "uniform Paint paint = Paint(vec2[](vec2(1), vec2(2, 3)), -4);\n"
    "uniform mat2x3 wide = mat2x3(1, 2, 3, 4, 5, 6);\nuniform int open[] = int[](8, 9);\n"
    "float from_uniforms = plain + less, list[] = float[](from_uniforms, 2.0);\n"
    "vec4 effect(Sprite s) {\n"
    "    bool right = plain == 1.0 && unset == 0.0 && turn == 6.0 && _tint.z > 3.99 &&\n"
    "        shifted.y == 0.5 && whole.x == 3.0 && twice[1][0] == 6.0 && diagonal[2][2] == 5.0 &&\n"
    "        cut.y == -2 && big == 0xfffffffeu && flags.y && steps[1] + steps[2] == 3.0 &&\n"
    "        chosen == 2 && paint.at[1].y == 3.0 && paint.coats == -4 && wide[1][0] == 4.0 &&\n"
    "        open[1] == 9 && list[0] == 1.75;\n"
    "    return vec4(right ? 0.4 : 0.2, 0.0, 0.0, 1.0);\n}\n";

TEST(initialisers_come_to_the_same_values) {
    static const struct {
        const char *name;
        double values[9];
    } wanted[] = {{"plain", {1}},          {"unset", {0}},
                  {"turn", {6}},           {"less", {0.75}},
                  {"_tint", {0, 3, 4}},    {"shifted", {0.5, 0.5}},
                  {"whole", {3, 4}},       {"twice", {2, 4, 6, 8}},
                  {"cut", {1, -2}},        {"diagonal", {5, 0, 0, 0, 5, 0, 0, 0, 5}},
                  {"big", {4294967294.0}}, {"flags", {0, 1}},
                  {"steps[0]", {1}},       {"steps[1]", {3}},
                  {"steps[2]", {0}},       {"chosen", {2}}};
    for (int es = 0; es < 2; es++) {
        open_canvas(es);
        trial trial = begin(initialisers);
        for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
            const sw_uniform *uniform = uniform_named(trial, wanted[i].name);
            for (int n = 0; n < uniform->components; n++)
                if (fabs(uniform->initial[n] - wanted[i].values[n]) > 1e-6)
                    fail_msg("%s has %g at %d", uniform->name, uniform->initial[n], n);
        }
        assert_int_equal(red_of(trial), 102);
        assert_true(sw_renderer_set_uniform(trial.renderer, "turn", &(double){1}, 1, NULL));
        assert_int_equal(red_of(trial), 51);
        assert_true(sw_renderer_set_uniform(trial.renderer, "turn", NULL, 0, NULL));
        assert_int_equal(red_of(trial), 102);
        end(trial);
    }
}

TEST(so_do_those_that_only_one_stage_has) {
    open_canvas(true);
    trial trial =
        begin("#ifdef SW_VERTEX_STAGE\nuniform float early = 0.5 * 0.2;\n"
              "vec4 prepare(Sprite s) { return vec4(early); }\n"
              "#else\nuniform float late = 0.6 / 2.0;\n" GREY("s.prepared.x + late") "#endif\n");
    assert_int_equal(red_of(trial), 102);
    end(trial);
}

static const char conversions[] =
    "#define TWO 1 + 1\n#define MIX(a, b) mix(a, b, 0.5)\n"
    "struct Ray { vec2 from; float far; int hits; };\n"
    "float pick(int n) { return 1.0; }\nfloat pick(float x) { return 2.0; }\n"
    "float sum(vec2 a, float b);\nfloat sum(vec2 a, float b) { return a.x + a.y + b; }\n"
    "float level = 3;\n"
    "vec4 effect(Sprite s) {\n"
    "    float x = 7 / 2, y = 1, wrong = 0, list[2] = float[](1, 2u);\n"
    "    int n = 3;\n"
    "    Ray ray = Ray(ivec2(1, 2), 5, 6);\n"
    "#if defined(TWO) && TWO * 2 == 3\n"
    "    wrong += float(x != 3 || 1 / 2 * x != 0 || x * 1 / 2 != 1.5 || x * TWO != 4);\n"
    "#else\n    wrong = 1;\n#endif\n"
    "    wrong += float(pick(n) != 1 || pick(y * n) != 2 || sum(ivec2(n), -n) != 3);\n"
    "    wrong += float(max(n, 2) / 2 != 1 || max(x, 2) / 2 != 1.5 || abs(pow(2, n) - 8) > 0.01);\n"
    "    wrong += float(ray.hits / 4 != 1 || ray.far / 2 != 2.5 || ray.from.y / 4 != 0.5);\n"
    "    wrong += float((n > x ? x : 1) / 2 != 0.5 || MIX(0, MIX(2,\n 6)) != 2);\n"
    "    wrong += float((mat2(2) * ivec2(1, 2)).y != 4 || list[n - 2] / list.length() != 1);\n"
    "    for (int level = 0; level < 2; level++)\n"
    "        if (level == 0) y *= 4; else y += level / 2 + level;\n"
    "    wrong += float(y != 5 || level / 2 != 1.5 || clamp(s.size, 2, 3) != ivec2(2));\n"
    "    y = 2 * x > 1 ? n << 1 : 0x1F;\n"
    "    return vec4(wrong == 0 && y == 6 ? 0.4 : 0.2, 0, 0, 1);\n}\n";

TEST(ints_become_floats_in_the_same_places) {
    for (int es = 0; es < 2; es++) {
        open_canvas(es);
        trial trial = begin(conversions);
        assert_int_equal(red_of(trial), 102);
        reload_with(trial, MINE, "#if UNSAID\n" GREY("0.2") "#else\n" GREY("0.6") "#endif\n");
        assert_int_equal(red_of(trial), 153);
        end(trial);
    }
}

TEST(an_error_names_its_own_line) {
    static const char *const sources[] = {
        "uniform float a = 1.0, b = 2.0;\nfloat c = a;\n" GREY("misspelt"),
        "float a = 1;\n#define B(x) x * 2\n" GREY("B(a) + misspelt"),
        "float a = 1;\n\nfloat b = (a * 2;\n" GREY("a"),
        "uniform float a = 1.0,\n\nb = time;\n" GREY("a + b"),
        "\n\nuniform vec3 a = 1.0;\n" GREY("a"),
        "\n\nuniform int a = 1.5;\n" GREY("a"),
        "\n#define NAME a\nuniform float NAME = 0.4;\n" GREY("a"),
        "// caf\xc3\xa9\nfloat a = 1;\n#include \"caf\xc3\xa9.glsl\"\n" GREY("a"),
    };
    open_canvas(true);
    trial trial = begin(GREY("0.2"));
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        expect_refusal(trial, MINE, sources[i], "./" MINE ":3: error: ");

    expect_refusal(trial, MINE, "uniform float a = 1.0;\nuniform float a = 2.0;\n" GREY("a"),
                   "./" MINE ":2: error: `a' redeclared");

    /* Only the driver knows what this holds, so no conversion can be sure. */
    put_file(MINE, "#ifdef GL_EXT_absent\n#endif\nfloat a = 1;\n" GREY("a"));
    sw_error error;
    assert_false(sw_renderer_load_shaders(trial.renderer, ".", &error));
    assert_contains(error.message, MINE ":3: error: ");
    assert_contains(error.message, "write 2.0 for 2");
    end(trial);
}

typedef struct state {
    GLint numbers[16][4];
    GLfloat depth_range[2];
} state;

static state state_now(void) {
    static const GLenum names[16] = {GL_DRAW_FRAMEBUFFER_BINDING,
                                     GL_READ_FRAMEBUFFER_BINDING,
                                     GL_RENDERBUFFER_BINDING,
                                     GL_VIEWPORT,
                                     GL_SCISSOR_TEST,
                                     GL_BLEND,
                                     GL_BLEND_SRC_RGB,
                                     GL_COLOR_WRITEMASK,
                                     GL_CULL_FACE,
                                     GL_DEPTH_TEST,
                                     GL_RASTERIZER_DISCARD,
                                     GL_PACK_SKIP_PIXELS,
                                     GL_UNPACK_SKIP_IMAGES,
                                     GL_CURRENT_PROGRAM,
                                     GL_VERTEX_ARRAY_BINDING,
                                     GL_ACTIVE_TEXTURE};
    state now = {{{0}}, {0}};
    for (int i = 0; i < 16; i++)
        glGetIntegerv(names[i], now.numbers[i]);
    glGetFloatv(GL_DEPTH_RANGE, now.depth_range);
    return now;
}

TEST(the_hosts_state_neither_shows_nor_changes) {
    open_canvas(true);
    sw_renderer_desc desc = {.load_gl = canvas_loader()};
    trial trial = {.atlas = strip_atlas(0)};
    trial.sprites = sw_sprites_create(trial.atlas, NULL, NULL);
    trial.renderer = sw_renderer_create(trial.atlas, &desc, NULL);
    canvas_clear((sw_color){0, 0, 0, 0});
    glScissor(8, 8, SIDE, SIDE);
    const GLenum switches[] = {GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST, GL_RASTERIZER_DISCARD};
    for (int i = 0; i < 4; i++)
        glEnable(switches[i]);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glDepthRangef(0.25F, 0.5F);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 3);
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 2);
    glActiveTexture(GL_TEXTURE5);
    const state before = state_now();

    int effect = sw_renderer_add_effect(trial.renderer, "mine",
                                        "uniform float a = 2.0 * 0.2;\n" GREY("a"), NULL);
    add_sprite(trial.sprites, (sw_sprite_desc){.effect = effect});
    const sw_view view = view_at(8);
    assert_true(sw_renderer_draw(trial.renderer, trial.sprites, &view, NULL));
    const state after = state_now();
    assert_memory_equal(&before, &after, sizeof before);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
    assert_int_equal(canvas_read().at[SIDE / 2][SIDE / 2].r, 102);

    sw_error error;
    desc.streaming = SW_STREAM_PERSISTENT;
    assert_null(sw_renderer_create(trial.atlas, &desc, &error));
    assert_contains(error.message, "persistent streaming needs");
    trial_end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_effects_draw_the_same_picture),
        cmocka_unit_test(initialisers_come_to_the_same_values),
        cmocka_unit_test(so_do_those_that_only_one_stage_has),
        cmocka_unit_test(ints_become_floats_in_the_same_places),
        cmocka_unit_test(an_error_names_its_own_line),
        cmocka_unit_test(the_hosts_state_neither_shows_nor_changes),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
