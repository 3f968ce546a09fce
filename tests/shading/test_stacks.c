/* Stacks, the overall effect, additive sprites, and where a pixel is in the world. */
#include "shading/effect_trial.h"
#include "support/shader_folder.h"

#define EFFECT(color) "vec4 effect(Sprite s) { return " color "; }\n"
#define TURN EFFECT("sprite_texel(s, s.uv).brga * s.color")

/* 4 x 4 texels, and the left half is the redder. */
static sw_color halves(int x, int y) {
    (void)y;
    return (sw_color){x < 2 ? 200 : 100, 0, 0, 255};
}

static trial begin_with(const char *const files[][2], int count) {
    enter_folder();
    for (int i = 0; i < count; i++)
        put_file(files[i][0], files[i][1]);
    trial trial = trial_begin(painted_atlas(4, 4, (sw_atlas_desc){0}, halves), (sw_sprites_desc){0},
                              (sw_renderer_desc){0});
    reload_with(trial, "effects/turn.glsl", TURN);
    return trial;
}

static int number_of(trial trial, const char *name) {
    int number = sw_renderer_effect(trial.renderer, name);
    assert_true(number >= 0);
    return number;
}

static shot draw_one(trial trial, sw_sprite_desc desc, const char *effect, const char *overall) {
    desc.effect = number_of(trial, effect);
    sw_sprites_clear(trial.sprites);
    add_sprite(trial.sprites, desc);
    assert_true(sw_renderer_set_overall_effect(trial.renderer, number_of(trial, overall)));
    shot picture = shoot(trial, view_at(1));
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
    return picture;
}

/* `x` counts from the middle. */
static void expect_pixel(shot picture, int x, int r, int g, int b, int a) {
    sw_color got = picture.at[SIDE / 2][SIDE / 2 + x];
    if (abs(got.r - r) > 1 || abs(got.g - g) > 1 || abs(got.b - b) > 1 || abs(got.a - a) > 1)
        fail_msg("at %d is %d %d %d %d, and not %d %d %d %d", x, got.r, got.g, got.b, got.a, r, g,
                 b, a);
}

static const sw_sprite_desc PLAIN = {0};

TEST(each_layer_reads_the_one_below_and_the_colour_counts_once) {
    trial trial = begin_with(NULL, 0);
    sw_sprite_desc faint = {.color = {255, 255, 255, 128}};
    expect_pixel(draw_one(trial, faint, "turn+turn", "none"), 0, 0, 0, 50, 128);
    expect_pixel(draw_one(trial, faint, "turn", "turn"), 0, 0, 0, 50, 128);
    expect_pixel(draw_one(trial, faint, "none", "turn+none+turn"), 0, 0, 0, 50, 128);
    expect_pixel(draw_one(trial, faint, "turn+turn", "turn+turn"), -1, 0, 100, 0, 128);
    expect_pixel(draw_one(trial, faint, "sway", "turn"), -1, 0, 100, 0, 128);
    end(trial);
}

TEST(names_of_stacks_outlast_reloads_and_have_limits) {
    static const char *const files[][2] = {{"effects/a+b.glsl", GREY("0.2")}};
    trial trial = begin_with(files, 1);
    expect_pixel(draw_one(trial, PLAIN, "a+b", "none"), 0, 51, 51, 51, 255);
    static const char *const unknown[] = {
        "turn+",      "+turn",     "+",
        "turn++turn", "turn+typo", "turn+turn+turn+turn+turn+turn+turn+turn+turn"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++)
        assert_int_equal(sw_renderer_effect(trial.renderer, unknown[i]), -1);
    assert_int_equal(number_of(trial, "none+none"), SW_EFFECT_NONE);
    assert_false(sw_renderer_set_overall_effect(trial.renderer, 200));
    const char *longest = "turn+turn+turn+turn+turn+turn+turn+turn";
    int stack = number_of(trial, longest);
    expect_pixel(draw_one(trial, PLAIN, longest, longest), 0, 0, 100, 0, 255);

    assert_int_equal(remove("effects/turn.glsl"), 0);
    assert_true(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    assert_int_equal(sw_renderer_overall_effect(trial.renderer), SW_EFFECT_NONE);
    expect_pixel(shoot(trial, view_at(1)), 0, 100, 0, 0, 255);
    reload_with(trial, "effects/turn.glsl", TURN);
    assert_int_equal(number_of(trial, longest), stack);
    expect_pixel(shoot(trial, view_at(1)), 0, 0, 100, 0, 255);
    end(trial);
}

TEST(helpers_macros_and_includes_read_the_layer_below_too) {
    static const char *const files[][2] = {
        {"read.glsl", "#ifndef READ\n#define READ\nuniform float gain = 1.0;\n"
                      "#define AT(uv) sprite_texel_wrapped(s, uv)\n"
                      "vec4 mirrored(Sprite s) { return AT(-s.uv) * gain; }\n#endif\n"},
        {"effects/mirror.glsl",
         "#include \"read.glsl\"\nstruct Pair { vec4 own; };\n"
         "vec4 own(Sprite s);\n" EFFECT(
             "Pair(own(s)).own") "vec4 own(Sprite s) { return mirrored(s); }\n"},
        {"effects/other.glsl",
         "#include \"read.glsl\"\nconst float own = 1.0;\n" EFFECT("mirrored(s) * own")}};
    trial trial = begin_with(files, 3);
    expect_pixel(draw_one(trial, PLAIN, "mirror", "none"), 0, 200, 0, 0, 255);
    expect_pixel(draw_one(trial, PLAIN, "turn+mirror", "none"), 0, 0, 200, 0, 255);
    expect_pixel(draw_one(trial, PLAIN, "turn+mirror", "other"), 0, 0, 100, 0, 255);
    end(trial);
}

TEST(each_layer_has_its_own_prepared_margin_displacement_and_discard) {
    static const char *const files[][2] = {
        {"effects/red.glsl",
         "//! margin 1\nvec4 prepare(Sprite s) { return vec4(0.4, 0, 0, 1); }\n" EFFECT(
             "s.prepared")},
        {"effects/blue.glsl",
         "//! margin 2\nvec4 prepare(Sprite s) { return vec4(0, 0, 0.2, 1); }\n" EFFECT(
             "sprite_texel(s, s.uv) + s.prepared")},
        {"effects/move.glsl", "vec4 prepare(Sprite s) { return vec4(10.0); }\nvec2 displace(Sprite "
                              "s) { return vec2(s.prepared.x, 0.0); }\n"},
        {"effects/cut.glsl",
         "vec4 effect(Sprite s) { if (s.uv.x > 0.5) discard; return vec4(1.0); }"}};
    trial trial = begin_with(files, 4);
    shot stacked = draw_one(trial, PLAIN, "move+red+blue+move", "none");
    assert_int_equal(count_covered(&stacked), 10 * 10);
    expect_pixel(stacked, 22, 102, 0, 51, 255);
    expect_pixel(stacked, 23, 0, 0, 51, 255);
    shot overall = draw_one(trial, PLAIN, "red+move", "blue+move");
    assert_int_equal(count_differing(&stacked, &overall, 0), 0);
    expect_pixel(draw_one(trial, PLAIN, "none", "move"), 10, 100, 0, 0, 255);
    expect_pixel(draw_one(trial, PLAIN, "cut+blue", "none"), 1, 0, 0, 51, 255);
    expect_pixel(draw_one(trial, PLAIN, "blue", "cut"), 1, 0, 0, 0, 0);
    end(trial);
}

static void expect_additive_sprites(trial trial) {
    sw_sprites_clear(trial.sprites);
    add_sprite(trial.sprites, (sw_sprite_desc){.scale_x = 8, .color = {128, 0, 0, 255}});
    for (int i = 0; i < 3; i++) {
        static const char *const effects[] = {"none", "turn", "light"};
        sw_sprite sprite =
            add_sprite(trial.sprites, (sw_sprite_desc){.x = (float)(2 + 4 * i),
                                                       .color = {255, 255, 255, 128},
                                                       .effect = number_of(trial, effects[i])});
        assert_true(i == 2 || (sw_sprite_set_blend(trial.sprites, sprite, SW_BLEND_ADD) &&
                               sw_sprite_set_flip(trial.sprites, sprite, true, false)));
    }
    add_sprite(trial.sprites, (sw_sprite_desc){.x = 14});
    shot picture = shoot(trial, view_at(1));
    expect_pixel(picture, 0, 100, 0, 0, 255);
    expect_pixel(picture, 4, 50, 50, 0, 255);
    expect_pixel(picture, 8, 50, 0, 102, 255);
    expect_pixel(picture, 12, 200, 0, 0, 255);
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
}

#define LIGHT                                                                                      \
    { "effects/light.glsl", "//!\u00a0blend\u00a0add\n" EFFECT("vec4(0, 0, 0.8, 0.5)") }
#define WHERE                                                                                      \
    { "effects/where.glsl", EFFECT("vec4((s.world - s.position + 8.0) / 16.0, 0, 1)") }

TEST(additive_sprites_and_effects_share_the_draw_with_the_rest) {
    static const char *const files[][2] = {LIGHT};
    trial trial = begin_with(files, 1);
    expect_additive_sprites(trial);
    assert_false(sw_sprite_set_blend(trial.sprites, sw_sprites_find(trial.sprites, 0), 4));
    expect_pixel(draw_one(trial, PLAIN, "light+turn", "none"), 0, 102, 0, 0, 0);
    expect_pixel(draw_one(trial, PLAIN, "none", "light"), 0, 0, 0, 102, 0);
    put_file("effects/light.glsl", "\n//! blend multiply\n" TURN);
    sw_error error;
    assert_false(sw_renderer_load_shaders(trial.renderer, ".", &error));
    assert_contains(error.message, "light.glsl:2: error: a blend is");
    reload_with(trial, "effects/light.glsl", "//! blend the two layers\n" TURN);
    end(trial);
}

TEST(world_is_where_the_view_puts_the_pixel) {
    static const char *const files[][2] = {
        WHERE,
        {"effects/right.glsl", EFFECT("sprite_texel(s, s.uv + vec2(0.25, 0.0))")},
        {"effects/corner.glsl", "vec2 displace(Sprite s) { return s.world - s.position; }"}};
    trial trial = begin_with(files, 3);
    sw_sprite_desc big = {.scale_x = 2, .scale_y = 2, .flip_x = true};
    expect_pixel(draw_one(trial, big, "where", "none"), 1, 151, 135, 0, 255);
    expect_pixel(draw_one(trial, big, "where+right", "none"), 1, 120, 135, 0, 255);
    shot grown = draw_one(trial, PLAIN, "corner", "none");
    assert_int_equal(count_covered(&grown), 8 * 8);

    const float far = 100000;
    draw_one(trial, (sw_sprite_desc){.scale_x = 4, .scale_y = 4}, "where", "none");
    sw_sprite sprite = sw_sprites_find(trial.sprites, 0);
    sw_sprite_set_position(trial.sprites, sprite, far, far);
    sw_view view = sw_view_2d(far, far, 2, SIDE / 2, SIDE);
    view.x = SIDE / 4 + 8;
    expect_pixel(shoot(trial, view), 10, 147, 131, 0, 255);

    sw_sprite_set_position(trial.sprites, sprite, 0, 0);
    view = view_at(1);
    view.matrix[3] = 0.05F; /* x / (1 + x / 20) is 3.5 where x is 4.24 */
    expect_pixel(shoot(trial, view), 3, 195, 137, 0, 255);
    end(trial);
}

TEST(the_renderer_feeds_the_pointer_and_the_resolution) {
    trial trial = begin(
        "uniform vec3 at; //! pointer\nuniform float gain = 1.0;\n"
        "uniform vec2 size; //! resolution\n" GREY("(at.x - at.y + at.z + size.y) * gain / 255.0"));
    sw_renderer_set_pointer(trial.renderer, 30, 10, true);
    assert_int_equal(red_of(trial), 21 + SIDE);
    const sw_uniform *uniform;
    for (int i = 0; (uniform = sw_renderer_uniform(trial.renderer, i)); i++)
        assert_int_equal(uniform->in_use, !strcmp(uniform->name, "gain"));
    sw_error error;
    assert_false(sw_renderer_set_uniform(trial.renderer, "at", &(double){1}, 1, &error));
    assert_contains(error.message, "follows the pointer");
    end(trial);
}

static bool is_in_use(trial trial, const char *name) {
    int index = 0;
    while (strcmp(sw_renderer_uniform(trial.renderer, index)->name, name) != 0)
        index++;
    return sw_renderer_uniform(trial.renderer, index)->in_use;
}

TEST(only_uniforms_that_act_are_in_use) {
    trial trial = begin_with(NULL, 0);
    draw_one(trial, PLAIN, "scroll", "flash");
    assert_true(is_in_use(trial, "ambient") && is_in_use(trial, "scroll_speed") &&
                is_in_use(trial, "flash_color"));
    draw_one(trial, PLAIN, "sway+outline", "none");
    assert_true(is_in_use(trial, "sway_rate") && is_in_use(trial, "outline_color"));
    assert_false(is_in_use(trial, "ambient") || is_in_use(trial, "scroll_speed") ||
                 is_in_use(trial, "flash_color"));
    end(trial);
}

TEST(all_of_it_works_with_edited_files_of_the_first_release) {
    static const char *const edited[] = {"sprite.vert", "sprite.frag", "sprite.glsl",
                                         "varyings.glsl"};
    static const char *const files[][2] = {LIGHT, WHERE};
    for (int which = 0; which <= 4; which++) {
        trial trial = begin_with(files, 2);
        for (int i = 0; i < 4; i++) {
            char path[1024], text[1 << 14];
            snprintf(path, sizeof path, RELEASED "/1/%s", edited[i]);
            snprintf(text, sizeof text, "%.16000sconst int edit_%d = 1;\n", text_of(path), i);
            if (i == which || which == 4)
                put_file(edited[i], text);
        }
        reload_with(trial, "effects/turn.glsl", TURN);
        expect_additive_sprites(trial);
        expect_pixel(draw_one(trial, PLAIN, "where+turn", "turn"), 1, 135, 0, 151, 255);
        assert_true(number_of(trial, "ripple") > 0);
        end(trial);
    }
}

TEST(a_users_names_and_numbers_come_before_the_built_in_effects) {
    static const char *const files[][2] = {
        {"halo.glsl", "float level() { return LEVEL; }"},
        {"effects/mine.glsl", "uniform float ripple_pointer = 0.2;\nconst float LEVEL = 1.0;\n"
                              "#include \"halo.glsl\"\n" GREY("ripple_pointer * level()")}};
    trial trial = begin_with(files, 2);
    expect_pixel(draw_one(trial, PLAIN, "mine", "none"), 0, 51, 51, 51, 255);
    assert_int_equal(sw_renderer_effect(trial.renderer, "ripple"), -1);
    assert_contains(sw_renderer_shader_failure(trial.renderer, 0)->message, "ripple_pointer too");
    assert_true(number_of(trial, "halo") > 0);

    /* All but none, the ports, mine, turn, and halo, which has been asked for. */
    for (int i = 0; i < SW_MAX_EFFECTS - 6; i++) {
        char name[32];
        snprintf(name, sizeof name, "effects/e%d.glsl", i);
        put_file(name, GREY("0.4"));
    }
    reload_with(trial, "effects/turn.glsl", TURN);
    assert_true(number_of(trial, "e249") > 0 && number_of(trial, "halo") > 0);
    put_file("effects/last.glsl", TURN);
    assert_false(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layer_reads_the_one_below_and_the_colour_counts_once),
        cmocka_unit_test(names_of_stacks_outlast_reloads_and_have_limits),
        cmocka_unit_test(helpers_macros_and_includes_read_the_layer_below_too),
        cmocka_unit_test(each_layer_has_its_own_prepared_margin_displacement_and_discard),
        cmocka_unit_test(additive_sprites_and_effects_share_the_draw_with_the_rest),
        cmocka_unit_test(world_is_where_the_view_puts_the_pixel),
        cmocka_unit_test(the_renderer_feeds_the_pointer_and_the_resolution),
        cmocka_unit_test(only_uniforms_that_act_are_in_use),
        cmocka_unit_test(all_of_it_works_with_edited_files_of_the_first_release),
        cmocka_unit_test(a_users_names_and_numbers_come_before_the_built_in_effects),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
