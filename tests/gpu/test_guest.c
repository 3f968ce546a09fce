/* The renderer in someone else's context. */
#include "gpu/canvas.h"

static sw_color gradient(int x, int y) {
    return (sw_color){(uint8_t)(x * 8), (uint8_t)(y * 8), 99, 255};
}

static trial begin(uint8_t alpha) {
    trial trial = trial_begin(
        painted_atlas(31, 31, (sw_atlas_desc){0}, gradient), (sw_sprites_desc){.order = SW_ORDER_Y},
        (sw_renderer_desc){.ordering = SW_ORDERING_DEPTH, .clobber_gl_state = true});
    for (int i = 0; i < 3; i++)
        add_sprite(
            trial.sprites,
            (sw_sprite_desc){.y = (float)i * 9, .flip_x = i == 1, .color = {255, 255, 255, alpha}});
    return trial;
}

static const GLenum switches[] = {
    GL_CULL_FACE,           GL_DEPTH_TEST,          GL_BLEND,          GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,      GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,     GL_SAMPLE_MASK,    GL_FRAMEBUFFER_SRGB,
    GL_DEPTH_CLAMP,         GL_PRIMITIVE_RESTART,   GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,      GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,      GL_CLIP_DISTANCE7};

static const GLenum unpacking[] = {GL_UNPACK_SWAP_BYTES,   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS,  GL_UNPACK_SKIP_IMAGES};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { UNITS = 3 }; /* the texture units that the manual says the renderer uses */

/* What the host has bound. Its framebuffer is multisampled and sRGB, so that every switch acts. */
typedef struct host {
    GLuint buffer, sampler, texture, vertex_array;
    GLuint canvas, framebuffers[2], renderbuffers[3];
} host;

static GLint integer(GLenum name) {
    GLint values[4] = {-1};
    glGetIntegerv(name, values);
    return values[0];
}

static void attach(GLuint renderbuffer, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static host open_host(void) {
    host host = {.canvas = (GLuint)integer(GL_DRAW_FRAMEBUFFER_BINDING)};
    glGenBuffers(1, &host.buffer);
    glGenSamplers(1, &host.sampler); /* it asks for mipmaps, without which a texture is black */
    glGenTextures(1, &host.texture);
    glGenVertexArrays(1, &host.vertex_array);
    glGenFramebuffers(2, host.framebuffers);
    glGenRenderbuffers(3, host.renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffers[1]);
    attach(host.renderbuffers[2], GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffers[0]);
    attach(host.renderbuffers[0], GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 4);
    attach(host.renderbuffers[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 4);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return host;
}

static void close_host(host *host) {
    glDeleteBuffers(1, &host->buffer);
    glDeleteSamplers(1, &host->sampler);
    glDeleteTextures(1, &host->texture);
    glDeleteVertexArrays(1, &host->vertex_array);
    glDeleteFramebuffers(2, host->framebuffers);
    glDeleteRenderbuffers(3, host->renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, host->canvas);
}

static void make_a_mess(const host *host) {
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        glEnable(switches[i]);
    glCullFace(GL_FRONT_AND_BACK);
    glLogicOp(GL_INVERT);
    glPolygonOffset(0, -1e9F);
    glSampleCoverage(0.5F, GL_FALSE);
    glSampleMaski(0, 1);
    glPrimitiveRestartIndex(2);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glDepthRange(1, 0);
    glBlendEquation(GL_MIN);
    glBlendFunc(GL_DST_COLOR, GL_SRC_ALPHA);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glViewport(3, 3, 3, 3);
    for (size_t i = 0; i < COUNT_OF(unpacking); i++)
        glPixelStorei(unpacking[i], 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, host->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, host->buffer);
    glBindVertexArray(host->vertex_array);
    for (GLuint attribute = 1; attribute < 16; attribute++)
        glVertexAttrib4f(attribute, 7, 7, 7, 7);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, host->texture);
        glBindSampler(unit, host->sampler);
    }
    glActiveTexture(GL_TEXTURE7);
}

static void expect_tidy_after_an_upload(void) {
    for (size_t i = 0; i < COUNT_OF(unpacking); i++)
        assert_int_equal(integer(unpacking[i]), 0);
    assert_int_equal(integer(GL_UNPACK_ALIGNMENT), 4);
    assert_int_equal(integer(GL_PIXEL_UNPACK_BUFFER_BINDING), 0);
}

/* This also holds the switches that a given driver happens to ignore. */
static void expect_tidy_after_a_draw(bool by_depth) {
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (glIsEnabled(switches[i]))
            fail_msg("switch 0x%x was left on", switches[i]);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), 0);
    assert_int_equal(integer(GL_VERTEX_ARRAY_BINDING), 0);
    assert_int_equal(integer(GL_ARRAY_BUFFER_BINDING), 0);
    assert_int_equal(integer(GL_BLEND_SRC_RGB), GL_ONE);
    assert_int_equal(integer(GL_BLEND_DST_RGB), GL_ZERO);
    assert_int_equal(integer(GL_DEPTH_FUNC), GL_LESS);
    assert_int_equal(integer(GL_POLYGON_MODE), GL_FILL);
    assert_int_equal(integer(GL_COLOR_WRITEMASK), GL_TRUE);
    if (by_depth)
        assert_true(integer(GL_DEPTH_WRITEMASK) == GL_TRUE && integer(GL_DEPTH_RANGE) == 0);
    else
        assert_int_equal(integer(GL_BLEND_EQUATION_RGB), GL_FUNC_ADD);
    assert_int_equal(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE0);
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D_ARRAY), 0);
    for (int unit = UNITS - 1; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        assert_int_equal(integer(GL_TEXTURE_BINDING_2D) | integer(GL_SAMPLER_BINDING), 0);
    }
}

static shot draw_for(const host *host, trial trial, sw_view view, bool messy) {
    canvas_clear((sw_color){0, 0, 0, 0});
    if (messy)
        make_a_mess(host);
    assert_true(sw_renderer_draw(trial.renderer, trial.sprites, &view, NULL));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, host->framebuffers[1]);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffers[1]);
    shot picture = canvas_read();
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffers[0]);
    return picture;
}

/* A later draw may have new data to send, and must do that as carefully as the first. */
static void change_for_frame(trial trial, int frame) {
    sw_sprite sprite = sw_sprites_find(trial.sprites, 1);
    if (frame == 1) {
        sw_sprite_set_scale(trial.sprites, sprite, 1.25F, 0.75F);
        sw_sprite_set_rotation(trial.sprites, sprite, 0.3F);
        add_sprite(trial.sprites, (sw_sprite_desc){.x = 9, .y = -4, .scale_x = 0.5F});
    } else if (frame == 2) {
        sw_sprites_set_playback(trial.sprites, SW_PLAYBACK_SHADER);
    }
}

TEST(the_hosts_state_makes_no_difference_and_is_left_tidy) {
    enum { FRAMES = 4 };
    static shot wanted[FRAMES];
    host host = open_host();
    for (int run = 0; run < 4; run++) {
        bool messy = run % 2, opaque = run / 2;
        if (messy)
            make_a_mess(&host);
        trial trial = begin(opaque ? 255 : 128);
        expect_tidy_after_an_upload();
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE); /* for our own clear */
        glDisable(GL_RASTERIZER_DISCARD);
        for (int frame = 0; frame < FRAMES; frame++) {
            change_for_frame(trial, frame);
            sw_view view = view_at(2);
            view.matrix[6] = frame == 3 ? 0.05F : 0; /* leans it through the far plane */
            shot got = draw_for(&host, trial, view, messy);
            if (!messy)
                wanted[frame] = got;
            assert_true(count_covered(&got) > 3000);
            assert_int_equal(count_differing(&got, &wanted[frame], 0), 0);
            bool by_depth = sw_renderer_stats(trial.renderer).ordering == SW_ORDERING_DEPTH;
            assert_int_equal(by_depth, opaque && frame < 3);
            expect_tidy_after_a_draw(by_depth);
        }
        trial_end(trial);
    }
    close_host(&host);
}

typedef struct census {
    GLint values[256];
    int count;
} census;

static void take(census *census, const GLenum *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        GLint values[4] = {0};
        glGetIntegerv(names[i], values);
        census->values[census->count++] =
            values[0] ^ values[1] * 3 ^ values[2] * 9 ^ values[3] * 27;
    }
}

static census take_census(void) {
    static const GLenum of_units[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                      GL_SAMPLER_BINDING};
    static const GLenum others[] = {GL_ACTIVE_TEXTURE,
                                    GL_CURRENT_PROGRAM,
                                    GL_VERTEX_ARRAY_BINDING,
                                    GL_ARRAY_BUFFER_BINDING,
                                    GL_PIXEL_UNPACK_BUFFER_BINDING,
                                    GL_UNPACK_ALIGNMENT,
                                    GL_BLEND_SRC_RGB,
                                    GL_BLEND_DST_RGB,
                                    GL_BLEND_SRC_ALPHA,
                                    GL_BLEND_DST_ALPHA,
                                    GL_BLEND_EQUATION_RGB,
                                    GL_BLEND_EQUATION_ALPHA,
                                    GL_DEPTH_FUNC,
                                    GL_DEPTH_WRITEMASK,
                                    GL_COLOR_WRITEMASK,
                                    GL_POLYGON_MODE,
                                    GL_VIEWPORT,
                                    GL_DRAW_FRAMEBUFFER_BINDING,
                                    GL_READ_FRAMEBUFFER_BINDING};
    census census = {{integer(GL_DEPTH_RANGE), glIsEnabledi(GL_BLEND, 1)}, 2};
    take(&census, switches, COUNT_OF(switches));
    take(&census, unpacking, COUNT_OF(unpacking));
    take(&census, others, COUNT_OF(others));
    GLenum active = (GLenum)integer(GL_ACTIVE_TEXTURE);
    for (GLenum unit = 0; unit < 16; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        take(&census, of_units, COUNT_OF(of_units));
    }
    glActiveTexture(active);
    return census;
}

static void expect_unchanged(const census *before, bool succeeded) {
    assert_true(succeeded);
    census after = take_census();
    for (int i = 0; i < after.count; i++)
        if (after.values[i] != before->values[i])
            fail_msg("value %d went from %d to %d", i, before->values[i], after.values[i]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static GLuint plain_program(void) {
    const char *source = "#version 330 core\nvoid main() { gl_Position = vec4(0); }";
    GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glDeleteShader(shader);
    return program;
}

static void use_every_call(const census *before, trial plain) {
    const char *effect = "uniform sampler2D own_image;\n"
                         "vec4 effect(Sprite s) { return texture(own_image, s.uv); }";
    sw_renderer_desc desc = {.load_gl = canvas_loader(), .ordering = SW_ORDERING_DEPTH};
    sw_renderer *renderer = sw_renderer_create(plain.atlas, &desc, NULL);
    expect_unchanged(before, renderer);
    sw_view view = view_at(2);
    for (int frame = 0; frame < 3; frame++) {
        change_for_frame(plain, frame);
        expect_unchanged(before, sw_renderer_draw(renderer, plain.sprites, &view, NULL));
        assert_int_equal(sw_renderer_stats(renderer).ordering, SW_ORDERING_DEPTH);
    }
    expect_unchanged(before, sw_renderer_set_atlas(renderer, plain.atlas, NULL));
    expect_unchanged(before, sw_renderer_load_shaders(renderer, NULL, NULL));
    int own = sw_renderer_add_effect(renderer, "own", effect, NULL);
    expect_unchanged(before, own > 0);
    expect_unchanged(before, sw_renderer_add_effect(renderer, "broken", "vec4 effect(", NULL) < 0);
    expect_unchanged(before, sw_renderer_prepare(renderer, SW_PLAYBACK_SHADER, &own, 1, NULL));
    const uint8_t red[4] = {255, 0, 0, 255};
    for (int image = 0; sw_renderer_image(renderer, image); image++)
        expect_unchanged(before, sw_renderer_image_texture(renderer, image));
    expect_unchanged(before, sw_renderer_set_image(renderer, "own_image", red, 1, 1, NULL));
    add_sprite(plain.sprites, (sw_sprite_desc){.effect = own});
    expect_unchanged(before, sw_renderer_draw(renderer, plain.sprites, &view, NULL));
    add_sprite(plain.sprites, (sw_sprite_desc){.blend = SW_BLEND_LIGHT});
    expect_unchanged(before, sw_renderer_begin_picture(renderer, SIDE, SIDE, NULL) &&
                                 sw_renderer_draw(renderer, plain.sprites, &view, NULL) &&
                                 sw_renderer_end_picture(renderer, "bloom", SIDE, SIDE, NULL));
    sw_renderer_destroy(renderer);
    expect_unchanged(before, true);
}

TEST(by_default_every_call_puts_the_hosts_state_back) {
    host host = open_host();
    trial plain = begin(255);
    GLuint program = plain_program(), array = 0;
    make_a_mess(&host);
    glUseProgram(program);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    glDisablei(GL_BLEND, 1);
    glGenTextures(1, &array);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, host.texture);
    const census before = take_census();
    use_every_call(&before, plain);

    sw_view view = view_at(1); /* an ordinary draw clears up for the next test */
    assert_true(sw_renderer_draw(plain.renderer, plain.sprites, &view, NULL));
    glDeleteProgram(program);
    glDeleteTextures(1, &array);
    trial_end(plain);
    close_host(&host);
}

TEST(a_program_that_is_deleted_but_current_raises_no_error) {
    GLuint program = plain_program();
    glUseProgram(program);
    glDeleteProgram(program);
    trial trial = trial_begin(strip_atlas(0), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    assert_int_equal(integer(GL_CURRENT_PROGRAM), program);
    add_sprite(trial.sprites, (sw_sprite_desc){0});
    shot picture = shoot(trial, view_at(8));
    assert_int_equal(count_covered(&picture), 64);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), 0);
    trial_end(trial);
}

TEST(the_hosts_scissor_is_obeyed_and_kept) {
    for (int alpha = 128; alpha < 256; alpha += 127) {
        trial trial = begin((uint8_t)alpha);
        canvas_clear((sw_color){0, 0, 0, 0});
        glEnable(GL_SCISSOR_TEST);
        glScissor(SIDE / 2, SIDE / 2, 5, 7);
        shot picture = shoot(trial, view_at(2));
        assert_true(glIsEnabled(GL_SCISSOR_TEST));
        glDisable(GL_SCISSOR_TEST);
        assert_int_equal(count_covered(&picture), 5 * 7);
        trial_end(trial);
    }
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
        cmocka_unit_test(by_default_every_call_puts_the_hosts_state_back),
        cmocka_unit_test(a_program_that_is_deleted_but_current_raises_no_error),
        cmocka_unit_test(the_hosts_scissor_is_obeyed_and_kept),
        cmocka_unit_test(a_view_of_no_size_draws_nothing_and_does_no_harm),
        cmocka_unit_test(one_renderer_can_take_turns_between_stores_of_its_own_atlas),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
