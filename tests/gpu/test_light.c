/* Lights that are sprites, and passes, as a game uses them. */
#include "gpu/canvas.h"

#include <math.h>

enum { MIDDLE = SIDE / 2, RADIUS = 20 };

static sw_color grey(int x, int y) {
    (void)x;
    (void)y;
    return (sw_color){200, 200, 200, 255};
}

static void darken(trial trial) {
    assert_true(sw_renderer_set_uniform(trial.renderer, "light_color", &(double){0}, 1, NULL));
}

static trial begin(void) {
    sw_atlas *atlas = painted_atlas(SIDE, SIDE, (sw_atlas_desc){0}, grey);
    trial trial = trial_begin(atlas, (sw_sprites_desc){0}, (sw_renderer_desc){0});
    darken(trial);
    add_sprite(trial.sprites, (sw_sprite_desc){0});
    return trial;
}

static sw_sprite add_light(trial trial, float x, float y, sw_vec4 params) {
    return add_sprite(trial.sprites,
                      (sw_sprite_desc){sw_atlas_white(trial.atlas, NULL), x, y, RADIUS, RADIUS,
                                       .params = params, .blend = SW_BLEND_LIGHT});
}

static int red_at(trial trial, sw_view view, int x, int y) {
    return shoot(trial, view).at[MIDDLE + y][MIDDLE + x].r;
}

static void expect_near(int got, double wanted) {
    if (fabs(got - wanted) > 2)
        fail_msg("%d is not %.1f", got, wanted);
}

static double formula(double distance, double height) {
    return pow(1 - distance * distance / RADIUS / RADIUS, 2) * height / hypot(distance, height);
}

TEST(a_light_takes_one_more_draw_and_only_while_it_is_there) {
    trial trial = begin();
    const sw_sprite light = add_light(trial, 0.5F, 0.5F, (sw_vec4){0});
    expect_near(red_at(trial, view_at(1), 8, 0), 200 * formula(8, RADIUS / 2.0));
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 2);
    sw_sprite_set_params(trial.sprites, light, (sw_vec4){.z = -0.5F, .w = 3});
    expect_near(red_at(trial, view_at(1), 8, 0), 100 * formula(8, 3));
    sw_sprite_set_position(trial.sprites, light, 900, 0);
    assert_int_equal(red_at(trial, view_at(1), 0, 0), 0);
    sw_sprite_remove(trial.sprites, light);
    assert_int_equal(red_at(trial, view_at(1), 0, 0), 0);
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
    sw_renderer_set_lit(trial.renderer, false);
    assert_int_equal(red_at(trial, view_at(1), 0, 0), 200);
    trial_end(trial);
}

TEST(thousands_of_lights_each_count) {
    trial trial = begin();
    sw_view view = view_at(1 / 80.0F);
    sw_sprite_set_scale(trial.sprites, sw_sprites_find(trial.sprites, 0), 80, 80);
    for (int y = 0; y < SIDE; y++)
        for (int x = y % 2; x < SIDE; x += 2)
            add_light(trial, 80 * ((float)(x - MIDDLE) + 0.5F), 80 * ((float)(y - MIDDLE) + 0.5F),
                      (sw_vec4){0});
    const shot picture = shoot(trial, view);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            expect_near(picture.at[y][x].r, (x + y) % 2 ? 0 : 200);
    trial_end(trial);
}

TEST(unlit_and_additive_sprites_are_exempt_and_a_light_is_not_picked) {
    trial trial = begin();
    const sw_sprite ground = sw_sprites_find(trial.sprites, 0);
    const sw_view view = view_at(1);
    add_light(trial, 0, 0, (sw_vec4){0});
    for (sw_blend blend = SW_BLEND_OVER; blend < SW_BLEND_LIGHT; blend++) {
        sw_sprite_set_blend(trial.sprites, ground, blend);
        assert_int_equal(red_at(trial, view, 30, 0), blend == SW_BLEND_OVER ? 0 : 200);
    }
    const sw_vec2 middle = {MIDDLE, MIDDLE};
    assert_int_equal(sw_sprites_pick(trial.sprites, &view, middle, SW_PICK_BOX, NULL, NULL).id,
                     ground.id);
    trial_end(trial);
}

TEST(a_light_follows_its_parent_in_any_view) {
    trial trial = begin();
    const sw_sprite bearer = add_sprite(trial.sprites, (sw_sprite_desc){.x = 10.5F, .y = 10.5F});
    sw_sprite_attach(trial.sprites, add_light(trial, 0, 0, (sw_vec4){0}), bearer, (sw_vec2){0, 20},
                     0, NULL);
    expect_near(red_at(trial, view_at(1), 10, 30), 200);
    expect_near(red_at(trial, sw_view_screen(SIDE, SIDE), 10 - MIDDLE, MIDDLE - 31), 200);
    sw_view corner = sw_view_2d(10, 30, 1, 20, 20);
    corner.x = corner.y = MIDDLE;
    expect_near(red_at(trial, corner, 10, 10), 200);
    trial_end(trial);
}

/* Its normals all lean to the right. */
static sw_atlas *leaning_atlas(void) {
    uint8_t white[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 255};
    uint8_t normals[sizeof white];
    memcpy(normals, white, sizeof white);
    memcpy(normals + 18, (uint8_t[]){218, 128, 218}, 3); /* a TGA has blue first */
    const sw_file files[] = {{"a.tga", white, sizeof white}, {"a_n.tga", normals, sizeof normals}};
    sw_atlas *atlas = sw_atlas_load_memory(files, 2, NULL, NULL);
    assert_non_null(atlas);
    return atlas;
}

TEST(normals_turn_and_flip_with_their_sprite) {
    static const struct {
        sw_sprite_desc look;
        double faces[3];
    } cases[] = {{{.scale_x = 9}, {1, 0, 0}},
                 {{.scale_x = 9, .flip_x = true}, {-1, 0, 0}},
                 {{.scale_x = -9}, {-1, 0, 0}},
                 {{.scale_x = 9, .flip_y = true}, {1, 0, 0}},
                 {{.scale_x = 9, .rotation = 1.5708F}, {0, 1, 0}},
                 {{.scale_x = 9, .rotation = 1.5708F, .flip_x = true}, {0, -1, 0}}};
    trial trial = trial_begin(leaning_atlas(), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    sw_renderer_set_lit(trial.renderer, true);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sw_sprites_clear(trial.sprites);
        add_sprite(trial.sprites, cases[i].look);
        sw_renderer_set_uniform(trial.renderer, "light_direction", cases[i].faces, 3, NULL);
        expect_near(red_at(trial, view_at(4), 0, 0), 255 * sqrt(0.5));
    }
    trial_end(trial);
}

TEST(a_picture_is_shown_without_a_pass_that_fails) {
    trial trial = begin();
    const sw_view view = sw_view_2d(0, 0, 1, 32, 32);
    sw_error error;
    assert_false(sw_renderer_end_picture(trial.renderer, NULL, SIDE, SIDE, NULL));
    sw_renderer_set_uniform(trial.renderer, "grade_exposure", &(double){-2}, 1, NULL);
    for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
        canvas_clear((sw_color){0});
        assert_true(sw_renderer_begin_picture(trial.renderer, 32, 32, NULL));
        assert_true(sw_renderer_draw(trial.renderer, trial.sprites, &view, NULL));
        assert_int_equal(sw_renderer_end_picture(trial.renderer, is_wrong ? "grad" : "grade", SIDE,
                                                 SIDE, &error),
                         !is_wrong);
        const shot picture = canvas_read();
        assert_int_equal(count_covered(&picture), SIDE * SIDE);
        assert_int_equal(picture.at[1][1].r == 200, is_wrong);
    }
    assert_contains(error.message, "there is no pass \"grad\"");
    trial_end(trial);
}

static GLenum GLAD_API_PTR refuse_framebuffer(GLenum target) {
    (void)target;
    return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
}

static sw_gl_function loader_without_floats(const char *name) {
    return strcmp(name, "glCheckFramebufferStatus") ? canvas_loader()(name)
                                                    : (sw_gl_function)refuse_framebuffer;
}

TEST(a_missing_float_target_is_named) {
    if (!canvas_is_es()) /* OpenGL 3.3 always has one */
        skip();
    trial trial = begin();
    sw_renderer *poor = sw_renderer_create(
        trial.atlas, &(sw_renderer_desc){.load_gl = loader_without_floats}, NULL);
    const sw_view view = view_at(1);
    sw_error error;
    assert_true(sw_renderer_draw(poor, trial.sprites, &view, NULL));
    add_light(trial, 0, 0, (sw_vec4){0});
    assert_false(sw_renderer_draw(poor, trial.sprites, &view, &error));
    assert_int_equal(error.code, SW_ERROR_GL);
    assert_contains(error.message, "float");
    sw_renderer_destroy(poor);
    trial_end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_takes_one_more_draw_and_only_while_it_is_there),
        cmocka_unit_test(thousands_of_lights_each_count),
        cmocka_unit_test(unlit_and_additive_sprites_are_exempt_and_a_light_is_not_picked),
        cmocka_unit_test(a_light_follows_its_parent_in_any_view),
        cmocka_unit_test(normals_turn_and_flip_with_their_sprite),
        cmocka_unit_test(a_picture_is_shown_without_a_pass_that_fails),
        cmocka_unit_test(a_missing_float_target_is_named),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
