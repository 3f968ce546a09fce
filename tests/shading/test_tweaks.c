/* What people do to the shaders first: edits of the marked lines, windows, and mistakes. */
#include "shading/effect_trial.h"
#include "support/shader_folder.h"

#define MINE "effects/mine.glsl"

/* Four stripes of 2 x 8, with a clear rim at the top that is trimmed. */
static sw_color stripes(int x, int y) {
    return y ? (sw_color){(uint8_t)(50 + 50 * (x / 2)), 200, 20, 255} : (sw_color){0, 0, 0, 0};
}

/* A sprite of each kind that has no effect(), side by side; and one far out of view. */
static trial begin_row(void) {
    static const char *const effects[] = {"none", "scroll", "sheet", "sway"};
    enter_folder();
    trial trial = trial_begin(painted_atlas(8, 8, (sw_atlas_desc){0}, stripes),
                              (sw_sprites_desc){0}, (sw_renderer_desc){0});
    for (int i = 0; i < 404; i++)
        add_sprite(trial.sprites,
                   (sw_sprite_desc){.x = i < 4 ? (float)(i * 16 - 24) : 9000,
                                    .effect = sw_renderer_effect(trial.renderer, effects[i % 4])});
    return trial;
}

static shot draw_edited(trial trial, const char *file, const char *old, const char *new) {
    put_builtin(file);
    replace_in_file(file, old, new);
    reload_with(trial, MINE, GREY("0.2"));
    shot picture = shoot(trial, view_at(1));
    assert_int_equal(remove(file), 0);
    return picture;
}

static sw_color middle_of(const shot *picture, int sprite) {
    return picture->at[SIDE / 2 - 4][SIDE / 2 + sprite * 16 - 24];
}

static int drawn(trial trial) {
    return sw_renderer_stats(trial.renderer).sprites_drawn;
}

TEST(each_marked_line_does_what_it_says_to_every_sprite) {
    trial trial = begin_row();
    shot plain = shoot(trial, view_at(1));
    shot same = draw_edited(trial, "sprite.vert", "uv = quad.uv", "uv = 1.0 * quad.uv");
    shot moved =
        draw_edited(trial, "sprite.vert", "project(position", "project(position + vec2(16, 0)");
    shot left = draw_edited(trial, "sprite.vert", "uv = quad.uv", "uv = vec2(0.01, 0.5)");
    shot numbered =
        draw_edited(trial, "sprite.vert", "(s.color)", "(vec4(0.2 * float(s.id), 1, 1, 1))");
    shot grey = draw_edited(trial, "sprite.frag", "atlas_texel(uv) * tint", "atlas_texel(uv).ggga");
    shot shown = draw_edited(trial, "sprite.frag", "atlas_texel(uv) * tint",
                             "vec4(this_sprite().uv, 0.0, 1.0)");
    assert_int_equal(count_differing(&plain, &same, 0), 0);
    for (int i = 0; i < 4; i++) {
        assert_true(is_color(middle_of(&plain, i), 150, 200, 20, 255));
        assert_true(is_color(middle_of(&moved, i + 1), 150, 200, 20, 255));
        assert_int_equal(middle_of(&left, i).r, 50);
        assert_int_equal(middle_of(&numbered, i).r, 30 * i);
        assert_true(is_color(middle_of(&grey, i), 200, 200, 200, 255));
        assert_in_range(middle_of(&shown, i).r, 138, 148);
    }
    end(trial);
}

TEST(only_a_sprite_vert_with_no_reach_stops_the_culling) {
    trial trial = begin_row();
    draw_edited(trial, "sprite.frag", "* tint", "* tint * 0.99");
    assert_int_equal(drawn(trial), 4);
    draw_edited(trial, "lighting.glsl", "ambient = vec3(0.0)", "ambient = vec3(0.1)");
    assert_int_equal(drawn(trial), 4);
    draw_edited(trial, "sprite.vert", "(s.color);", "(s.color) * 0.9;");
    assert_int_equal(drawn(trial), 404);
    draw_edited(trial, "sprite.vert", "(s.color);", "(s.color) * 0.9;\n//! reach 2");
    assert_int_equal(drawn(trial), 4);
    shot wide = draw_edited(trial, "sprite.frag", "* tint;", "* 0.0 + 1.0;\n//! margin 1");
    assert_in_range(count_covered(&wide), 2 * 10 * 10 + 2 * 8 * 8 - 4, 2 * 10 * 10 + 2 * 8 * 8 + 4);
    end(trial);
}

TEST(light_reaches_the_ports_alone_and_stops_at_white) {
    trial trial = begin_row();
    assert_true(
        sw_renderer_set_uniform(trial.renderer, "light_color", (double[]){0.5, 3, -1}, 3, NULL));
    for (uint32_t id = 0; id < 4; id++)
        sw_sprite_set_color(trial.sprites, sw_sprites_find(trial.sprites, id),
                            (sw_color){255, 255, 255, 102});
    shot picture = shoot(trial, view_at(1));
    for (int i = 0; i < 4; i++)
        assert_true(i == 1 || i == 2 ? is_color(middle_of(&picture, i), 30, 102, 0, 102)
                                     : is_color(middle_of(&picture, i), 60, 80, 8, 102));
    end(trial);
}

#define WINDOW(value) "vec4 window(Sprite s) { return " value "; }\n"
#define AS_IT_IS "vec4 effect(Sprite s) { return sprite_texel(s, s.uv) * s.color; }\n"

TEST(a_window_picks_scrolls_tiles_and_mirrors_wherever_it_lies_in_a_stack) {
    static const struct {
        const char *source, *stripes;
    } cases[] = {{WINDOW("vec4(0.25, 1.0, 0.5, 0.0)"), "22222222"},
                 {WINDOW("vec4(1.0, 1.0, -7.25, 3.0)"), "33001122"},
                 {WINDOW("vec4(2.0, 1.0, 0.0, 0.0)"), "01230123"},
                 {WINDOW("vec4(-1.0, 1.0, 1.0, 0.0)"), "33221100"},
                 {WINDOW("vec4(1.0, 1.0, s.uv.x, 0.0)") AS_IT_IS, "22330011"},
                 {"vec4 prepare(Sprite s) { return s.uv.xyxy; }\n" WINDOW(
                      "vec4(1.0, 1.0, s.prepared.x, 0.0)"),
                  "22330011"},
                 {WINDOW("vec4(0.5)") "vec4 effect(Sprite s) { return sprite_texel(s, s.uv) + 0.0 "
                                      "* window(s); }",
                  "00112233"}};
    static const char *const stacks[][2] = {{"mine", "none"},
                                            {"mine+same", "none"},
                                            {"same+mine", "none"},
                                            {"mine", "same"},
                                            {"sway", "mine"}};
    trial trial = begin_row();
    sw_renderer_set_uniform(trial.renderer, "sway_texels", &(double){0}, 1, NULL);
    put_file("effects/same.glsl", AS_IT_IS);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        reload_with(trial, MINE, cases[i].source);
        for (size_t n = i % 2; n < sizeof stacks / sizeof *stacks; n += 1 + (i > 1)) {
            sw_sprites_clear(trial.sprites);
            add_sprite(trial.sprites, (sw_sprite_desc){.effect = sw_renderer_effect(trial.renderer,
                                                                                    stacks[n][0])});
            sw_renderer_set_overall_effect(trial.renderer,
                                           sw_renderer_effect(trial.renderer, stacks[n][1]));
            shot picture = shoot(trial, view_at(1));
            char got[9] = "";
            for (int x = 0; x < 8; x++)
                got[x] = (char)('0' + picture.at[SIDE / 2][SIDE / 2 - 4 + x].r / 50 - 1);
            if (strcmp(got, cases[i].stripes) != 0 || count_covered(&picture) != 8 * 7)
                fail_msg("%s under %s drew %s: %s", stacks[n][0], stacks[n][1], got,
                         cases[i].source);
        }
    }
    end(trial);
}

TEST(a_slip_is_named_at_its_own_line) {
    static const char *const cases[][2] = {
        {"\nuniform float a = 0.2 //! slider 0 1\n\n" GREY("a"), "2: error: a \";\" is missing"},
        {"vec4 effect(Sprite s) {\nfloat a = 0.2\n\nreturn vec4(a);\n}",
         "2: error: a \";\" is missing"},
        {"vec4 effect(Sprite s) {\n\n\nreturn vec4(0.2));\n}",
         "4: error: this \")\" closes nothing"},
        {"vec4 effect(Sprite s) {\nvec4 t = mix(s.color, s.params, 0.5));\nreturn vec4(t);\n}",
         "2: error: this \")\" closes nothing"},
        {"vec4 effect(Sprite s) {\nvec4 t = abs(s.color);\n  }\nreturn abs(t);\n}",
         "3: error: this \"}\" ends the function early"},
        {"vec4 effect(Sprite s) {\n\nreturn vec4((0.2);\n}", "3: error: a \"(\" here is never"},
        {"vec4 effect(Sprite s) {\n\nreturn vec4(0.2)；\n}",
         "3: error: \"；\" (U+FF1B) is not GLSL: type a plain \";\""},
        {"\nuniform float a = 0.2；\n" GREY("a"), "2: error: \"；\""},
        {"vec4 effect(Sprite s) {\nfloat2 a = s.uv;\nreturn a.xyxy;\n}",
         "float2 is HLSL; in GLSL write vec2"},
        {GREY("frac(0.2)"), "frac is HLSL; in GLSL write fract"}};
    trial trial = begin(GREY("0.2"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sw_error error;
        put_file(MINE, cases[i][0]);
        assert_false(sw_renderer_load_shaders(trial.renderer, ".", &error));
        assert_contains(error.message, cases[i][1]);
    }
    end(trial);
}

TEST(a_broken_effect_holds_up_no_other_and_keeps_its_last_good_version) {
    trial trial = begin(GREY("0.2"));
    put_file("effects/draft.glsl", GREY("typo"));
    put_file("effects/unfinished.glsl", "/*");
    put_file(MINE, GREY("0.4"));
    assert_false(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    assert_int_equal(red_of(trial), 102);
    assert_int_equal(sw_renderer_effect(trial.renderer, "draft"), -1);
    assert_string_equal(sw_renderer_shader_failure(trial.renderer, 0)->effect, "unfinished");
    assert_contains(sw_renderer_shader_failure(trial.renderer, 1)->message, "draft.glsl:1: ");
    assert_null(sw_renderer_shader_failure(trial.renderer, 2));

    put_file(MINE, GREY("typo"));
    put_builtin("sprite.frag");
    replace_in_file("sprite.frag", "apply_effect(pixel);", "apply_effect(pixel); pixel.r *= 2.0;");
    assert_false(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    assert_int_equal(red_of(trial), 204);
    assert_true(sw_renderer_add_effect(trial.renderer, "added", GREY("0.1"), NULL) > 0);

    replace_in_file("sprite.frag", "2.0", "typo");
    assert_false(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    int last = 0;
    while (sw_renderer_shader_failure(trial.renderer, last + 1))
        last++;
    assert_null(sw_renderer_shader_failure(trial.renderer, last)->effect);
    assert_int_equal(red_of(trial), 204);
    end(trial);
}

TEST(an_effect_may_name_its_uniforms_as_the_main_shaders_name_their_variables) {
    trial trial = begin("uniform float uv = 0.1, tint = 0.1, color = 0.1, pixel = 0.1, project;\n"
                        "vec4 prepare(Sprite s) { return vec4(color + project); }\n" GREY(
                            "uv + tint + pixel + s.prepared.x"));
    sw_sprite_set_blend(trial.sprites, sw_sprites_find(trial.sprites, 0), SW_BLEND_ADD);
    assert_true(is_color(shoot(trial, view_at(8)).at[SIDE / 2][SIDE / 2], 102, 102, 102, 0));
    end(trial);
}

TEST(every_layer_of_the_deepest_stack_has_its_own_prepared) {
    trial trial = begin("vec4 prepare(Sprite s) { return vec4(s.uv.x / 25.5); }\n" GREY(
        "sprite_texel(s, s.uv).r + s.prepared.x"));
    int stack = sw_renderer_effect(trial.renderer, "mine+mine+mine+mine+mine+mine+mine+mine");
    sw_sprite_set_effect(trial.sprites, sw_sprites_find(trial.sprites, 0), stack);
    sw_renderer_set_overall_effect(trial.renderer, stack);
    assert_int_equal(red_of(trial), 16 * 5);
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_marked_line_does_what_it_says_to_every_sprite),
        cmocka_unit_test(only_a_sprite_vert_with_no_reach_stops_the_culling),
        cmocka_unit_test(light_reaches_the_ports_alone_and_stops_at_white),
        cmocka_unit_test(a_window_picks_scrolls_tiles_and_mirrors_wherever_it_lies_in_a_stack),
        cmocka_unit_test(a_slip_is_named_at_its_own_line),
        cmocka_unit_test(a_broken_effect_holds_up_no_other_and_keeps_its_last_good_version),
        cmocka_unit_test(an_effect_may_name_its_uniforms_as_the_main_shaders_name_their_variables),
        cmocka_unit_test(every_layer_of_the_deepest_stack_has_its_own_prepared),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
