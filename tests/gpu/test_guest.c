/* The renderer in someone else's context. */
#include "gpu/canvas.h"

static sw_color gradient(int x, int y) {
    return (sw_color){(uint8_t)(x * 8), (uint8_t)(y * 8), 99, 255};
}

static trial begin(uint8_t alpha) {
    trial trial = trial_begin(painted_atlas(31, 31, (sw_atlas_desc){0}, gradient),
                              (sw_sprites_desc){.order = SW_ORDER_Y},
                              (sw_renderer_desc){.ordering = SW_ORDERING_DEPTH});
    for (int i = 0; i < 3; i++)
        add_sprite(
            trial.sprites,
            (sw_sprite_desc){.y = (float)i * 9, .flip_x = i == 1, .color = {255, 255, 255, alpha}});
    return trial;
}

static void make_a_mess(GLuint buffer, GLuint sampler) {
    const GLenum switches[] = {GL_CULL_FACE,          GL_DEPTH_TEST,     GL_BLEND,
                               GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_POLYGON_OFFSET_FILL,
                               GL_CLIP_DISTANCE0};
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        glEnable(switches[i]);
    glLogicOp(GL_INVERT);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glDepthRange(1, 0);
    glBlendEquation(GL_MIN);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glViewport(3, 3, 3, 3);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 5);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindSampler(0, sampler);
    glActiveTexture(GL_TEXTURE7);
}

TEST(the_hosts_state_makes_no_difference_and_is_left_tidy) {
    GLuint buffer, sampler;
    glGenBuffers(1, &buffer);
    glGenSamplers(1, &sampler);
    for (int alpha = 128; alpha < 256; alpha += 127) {
        trial calm = begin((uint8_t)alpha);
        shot wanted = shoot(calm, view_at(2));
        canvas_clear((sw_color){0, 0, 0, 0});
        make_a_mess(buffer, sampler);
        trial beside = begin((uint8_t)alpha);
        trial_end(calm);
        make_a_mess(buffer, sampler);
        sw_view view = view_at(2);
        assert_true(sw_renderer_draw(beside.renderer, beside.sprites, &view, NULL));
        shot got = canvas_read();
        assert_true(count_covered(&got) > 3000);
        assert_int_equal(count_differing(&got, &wanted, 0), 0);
        const GLenum zeroed[] = {GL_BLEND,
                                 GL_DEPTH_TEST,
                                 GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_ARRAY_BUFFER_BINDING,
                                 GL_TEXTURE_BINDING_2D,
                                 GL_TEXTURE_BINDING_2D_ARRAY};
        for (size_t i = 0; i < sizeof zeroed / sizeof *zeroed; i++) {
            GLint value = -1;
            glGetIntegerv(zeroed[i], &value);
            assert_int_equal(value, 0);
        }
        trial_end(beside);
    }
    glDeleteBuffers(1, &buffer);
    glDeleteSamplers(1, &sampler);
}

TEST(a_view_of_no_size_draws_nothing_and_does_no_harm) {
    trial trial = begin(255);
    shot before = shoot(trial, view_at(1));
    shot minimised = shoot(trial, sw_view_2d(0, 0, 1, 0, 0));
    assert_int_equal(count_covered(&minimised), 0);
    assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 0);
    shot after = shoot(trial, view_at(1));
    assert_int_equal(count_differing(&before, &after, 0), 0);
    trial_end(trial);
}

TEST(one_renderer_can_take_turns_between_stores_of_its_own_atlas) {
    trial first = begin(255), foreign = begin(255);
    trial second = {first.atlas, sw_sprites_create(first.atlas, NULL, NULL), first.renderer};
    for (int i = 0; i < 3; i++)
        add_sprite(second.sprites, (sw_sprite_desc){.x = 20});
    for (int i = 0; i < 4; i++) {
        shot picture = shoot(i % 2 ? second : first, view_at(1));
        assert_int_equal(count_covered(&picture), i % 2 ? 31 * 31 : 31 * 49);
    }
    sw_error error;
    sw_view view = view_at(1);
    assert_false(sw_renderer_draw(first.renderer, foreign.sprites, &view, &error));
    assert_int_equal(error.code, SW_ERROR_ARGUMENT);
    sw_sprites_destroy(second.sprites);
    trial_end(first);
    trial_end(foreign);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_state_makes_no_difference_and_is_left_tidy),
        cmocka_unit_test(a_view_of_no_size_draws_nothing_and_does_no_harm),
        cmocka_unit_test(one_renderer_can_take_turns_between_stores_of_its_own_atlas),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
