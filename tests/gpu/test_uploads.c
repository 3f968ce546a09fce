/* A frame costs what changed: the bytes that are sent, and the waits for the GPU. */
#include "gpu/canvas.h"

enum { COUNT = 64 * 40, CHUNK = 64, STREAMED = 8 + 12 + 4 + 4, SHAPE = 16 };

static size_t bytes_sent(trial trial) {
    shoot(trial, view_at(1));
    return sw_renderer_stats(trial.renderer).upload_bytes;
}

static sw_sprite_desc nth_sprite(int n) {
    return (sw_sprite_desc){.y = (float)n / CHUNK - 20, .seek = n / 12.0, .color = {9, 0, 0, 99}};
}

static sw_sprite nth(trial trial, int n) {
    return sw_sprites_find(trial.sprites, (uint32_t)n);
}

/* Each picture is read, so the GPU keeps up, and a stream has one region. */
static trial begin(sw_order order, sw_playback playback) {
    trial trial =
        trial_begin(strip_atlas(0),
                    (sw_sprites_desc){.order = order, .playback = playback, .capacity = 2 * COUNT},
                    (sw_renderer_desc){0});
    for (int n = 0; n < COUNT; n++)
        add_sprite(trial.sprites, nth_sprite(n));
    assert_true(bytes_sent(trial) >= (size_t)COUNT * (STREAMED - 12));
    return trial;
}

TEST(a_field_that_changes_in_every_sprite_is_sent_alone) {
    for (int i = 0; i < 4; i++) {
        trial trial = begin(i % 2 ? SW_ORDER_Y : SW_ORDER_CREATION, i / 2);
        sw_sprites_advance(trial.sprites, 0.01);
        assert_int_equal(bytes_sent(trial), 0);
        for (int frame = 0; frame < 2; frame++) {
            sw_sprites_advance(trial.sprites, 0.1);
            assert_int_equal(bytes_sent(trial), i / 2 ? 0 : COUNT * 12);
            sw_sprites_borrow(trial.sprites, SW_FIELD_COLOR).color[0].g++;
            assert_int_equal(bytes_sent(trial), COUNT * 4);
        }
        trial_end(trial);
    }
}

TEST(one_changed_sprite_sends_its_chunk_and_its_entry) {
    trial trial = begin(SW_ORDER_CREATION, SW_PLAYBACK_CPU);
    const int last = COUNT - 1;
    for (int frame = 0; frame < 5; frame++) {
        sw_sprite_set_position(trial.sprites, nth(trial, last), (float)frame + 1, 0);
        assert_int_equal(bytes_sent(trial), CHUNK * 8);
        sw_sprite_set_rotation(trial.sprites, nth(trial, last), (float)frame + 1);
        assert_int_equal(bytes_sent(trial), CHUNK * 4 + SHAPE);
    }
    sw_sprite_set_position(trial.sprites, nth(trial, 0), 1, 1);
    assert_int_equal(bytes_sent(trial), CHUNK * 8);
    trial_end(trial);
}

TEST(spawning_moves_nothing_and_sends_little) {
    trial trial = begin(SW_ORDER_CREATION, SW_PLAYBACK_CPU);
    for (int frame = 0; frame < 20; frame++) {
        sw_sprite_remove(trial.sprites, nth(trial, frame * 100));
        add_sprite(trial.sprites, nth_sprite(frame));
        assert_in_range(bytes_sent(trial), 1, CHUNK * STREAMED + CHUNK * 4 + SHAPE);
        assert_int_equal(sw_renderer_stats(trial.renderer).sprites_drawn, COUNT);
    }
    trial_end(trial);
}

TEST(a_few_new_colours_never_sort_the_list) {
    for (int tinted = 1; tinted <= COUNT; tinted *= 7) {
        trial trial = begin(SW_ORDER_Y, SW_PLAYBACK_CPU);
        for (int n = 0; n < tinted; n++)
            sw_sprite_set_color(trial.sprites, nth(trial, n * 13 % COUNT), (sw_color){1, 2, 3, 99});
        assert_in_range(bytes_sent(trial), 1, COUNT * 4);
        trial_end(trial);
    }
}

TEST(nor_do_moves_where_only_layers_count) {
    trial trial = begin(SW_ORDER_LAYER, SW_PLAYBACK_CPU);
    sw_sprite_set_layer(trial.sprites, nth(trial, 5), 1);
    bytes_sent(trial);
    sw_sprites_borrow(trial.sprites, SW_FIELD_POSITION).position[0].y++;
    assert_int_equal(bytes_sent(trial), COUNT * 8);
    trial_end(trial);
}

TEST(a_renderer_that_comes_seldom_is_sent_only_what_it_missed) {
    trial often = begin(SW_ORDER_CREATION, SW_PLAYBACK_CPU), seldom = often;
    seldom.renderer =
        sw_renderer_create(often.atlas, &(sw_renderer_desc){.load_gl = canvas_loader()}, NULL);
    bytes_sent(seldom);
    for (int frame = 1; frame <= 20; frame++) {
        sw_sprite_set_position(often.sprites, nth(often, 0), (float)frame, 0);
        sw_sprite_set_hidden(often.sprites, nth(often, 1), frame % 2);
        assert_in_range(bytes_sent(often), 1, CHUNK * 12 + SHAPE);
        if (frame % 5 == 0)
            assert_in_range(bytes_sent(seldom), 1, CHUNK * 12 + 3 * SHAPE);
    }
    sw_renderer_destroy(seldom.renderer);
    trial_end(often);
}

TEST(a_shaking_camera_sends_nothing_and_a_backdrop_brings_no_others_in) {
    trial trial = begin(SW_ORDER_Y, SW_PLAYBACK_CPU);
    for (int n = 0; n < COUNT; n++)
        sw_sprite_set_position(trial.sprites, nth(trial, n), (float)(n % 64 * 9),
                               (float)(n >> 6) * 9);
    add_sprite(trial.sprites, (sw_sprite_desc){.scale_x = 2000, .scale_y = 2000});
    for (int frame = 0; frame < 20; frame++) {
        shoot(trial,
              sw_view_2d(200 + (float)(frame * 3 % 5), 200 - (float)(frame % 4), 1, SIDE, SIDE));
        sw_draw_stats stats = sw_renderer_stats(trial.renderer);
        assert_in_range(stats.sprites_drawn, 100, 200);
        assert_true(frame < 2 || !stats.upload_bytes);
    }
    trial_end(trial);
}

TEST(a_faded_spark_that_is_gone_gives_depth_order_back) {
    trial trial = trial_begin(strip_atlas(0), (sw_sprites_desc){.order = SW_ORDER_Y},
                              (sw_renderer_desc){.ordering = SW_ORDERING_DEPTH});
    for (int n = 0; n < 100; n++)
        add_sprite(trial.sprites, (sw_sprite_desc){.y = (float)n / 4});
    sw_view view = view_at(1);
    view.lend_depth = true;
    sw_sprite spark = add_sprite(trial.sprites, (sw_sprite_desc){.color = {9, 9, 9, 9}});
    for (int frame = 0; frame < 4; frame++) {
        shoot(trial, view);
        assert_int_equal(sw_renderer_stats(trial.renderer).ordering,
                         frame ? SW_ORDERING_DEPTH : SW_ORDERING_SORT);
        sw_sprite_remove(trial.sprites, spark);
    }
    trial_end(trial);
}

/* ---- What the driver is asked to do ---- */

static struct {
    int waits, lag; /* it pretends to be that many fences behind */
    GLsync fences[256];
    int fence_count;
    size_t flushed, texels;
} driver;

static GLsync GLAD_API_PTR make_fence(GLenum condition, GLbitfield flags) {
    return driver.fences[driver.fence_count++ % 256] = glFenceSync(condition, flags);
}

static GLenum GLAD_API_PTR wait_for(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    driver.waits += timeout > 0;
    for (int age = 1; !timeout && age <= driver.lag && age <= driver.fence_count; age++)
        if (driver.fences[(driver.fence_count - age) % 256] == fence)
            return GL_TIMEOUT_EXPIRED;
    return glClientWaitSync(fence, flags, timeout);
}

static void GLAD_API_PTR flush_range(GLenum target, GLintptr offset, GLsizeiptr length) {
    driver.flushed += (size_t)length;
    glFlushMappedBufferRange(target, offset, length);
}

static void GLAD_API_PTR send_texels(GLenum target, GLint level, GLint x, GLint y, GLint z,
                                     GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                                     GLenum type, const void *pixels) {
    driver.texels += (size_t)width * (size_t)height;
    glTexSubImage3D(target, level, x, y, z, width, height, depth, format, type, pixels);
}

static sw_gl_function load_watching(const char *name) {
    return !strcmp(name, "glClientWaitSync")           ? (sw_gl_function)wait_for
           : !strcmp(name, "glFenceSync")              ? (sw_gl_function)make_fence
           : !strcmp(name, "glFlushMappedBufferRange") ? (sw_gl_function)flush_range
           : !strcmp(name, "glTexSubImage3D")          ? (sw_gl_function)send_texels
                                                       : canvas_loader()(name);
}

static trial begin_watched(sw_renderer_desc desc) {
    trial trial = begin(SW_ORDER_CREATION, SW_PLAYBACK_CPU);
    memset(&driver, 0, sizeof driver);
    desc.load_gl = load_watching;
    sw_renderer_destroy(trial.renderer);
    trial.renderer = sw_renderer_create(trial.atlas, &desc, NULL);
    bytes_sent(trial);
    return trial;
}

TEST(four_views_two_frames_ahead_of_the_gpu_never_wait) {
    for (int lag = 8; lag <= 16; lag += 8) {
        trial trial = begin_watched((sw_renderer_desc){0});
        driver.lag = lag;
        for (int draw = 0; draw < 40; draw++) {
            sw_sprite_set_position(trial.sprites, nth(trial, 0), (float)draw, 0);
            bytes_sent(trial);
        }
        assert_int_equal(driver.waits > 0, lag > 8); /* further ahead, it must */
        trial_end(trial);
    }
}

TEST(a_ring_flushes_only_what_it_wrote) {
    trial trial = begin_watched((sw_renderer_desc){.streaming = SW_STREAM_RING});
    driver.flushed = 0;
    sw_sprite_set_position(trial.sprites, nth(trial, COUNT / 2), 1, 1);
    assert_int_equal(bytes_sent(trial), CHUNK * 8);
    assert_int_equal(driver.flushed, CHUNK * 8);
    trial_end(trial);
}

TEST(a_frame_added_in_play_sends_only_itself_and_draws_as_if_it_had_been_there) {
    for (sw_filter filter = SW_FILTER_NEAREST; filter <= SW_FILTER_LINEAR; filter++) {
        trial trial = begin_watched((sw_renderer_desc){.filter = filter}), fresh = trial;
        for (int n = 0; n < 40; n++) {
            const uint8_t pixels[2][4] = {{(uint8_t)(6 * n), 200, 0, 255}, {0, 0, 250, 255}};
            int page = sw_atlas_add_page(trial.atlas, "new", pixels[0], 1, 2, NULL);
            int frame =
                sw_atlas_add_frame(trial.atlas, "new", page, (sw_rect){0, 0, 1, 2}, NULL, NULL);
            add_sprite(trial.sprites,
                       (sw_sprite_desc){SW_STILL(frame), .x = (float)(2 * n - 40), .y = 30});
            driver.texels = 0;
            bytes_sent(trial);
            if (n < 3)
                assert_in_range(driver.texels, 2, filter ? 800 : 2);
        }
        fresh.renderer = sw_renderer_create(
            trial.atlas, &(sw_renderer_desc){.load_gl = canvas_loader(), .filter = filter}, NULL);
        shot got = shoot(trial, view_at(1)), wanted = shoot(fresh, view_at(1));
        assert_int_equal(count_differing(&got, &wanted, (int)filter), 0);
        sw_renderer_destroy(fresh.renderer);
        trial_end(trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_changes_in_every_sprite_is_sent_alone),
        cmocka_unit_test(one_changed_sprite_sends_its_chunk_and_its_entry),
        cmocka_unit_test(spawning_moves_nothing_and_sends_little),
        cmocka_unit_test(a_few_new_colours_never_sort_the_list),
        cmocka_unit_test(nor_do_moves_where_only_layers_count),
        cmocka_unit_test(a_renderer_that_comes_seldom_is_sent_only_what_it_missed),
        cmocka_unit_test(a_shaking_camera_sends_nothing_and_a_backdrop_brings_no_others_in),
        cmocka_unit_test(a_faded_spark_that_is_gone_gives_depth_order_back),
        cmocka_unit_test(four_views_two_frames_ahead_of_the_gpu_never_wait),
        cmocka_unit_test(a_ring_flushes_only_what_it_wrote),
        cmocka_unit_test(a_frame_added_in_play_sends_only_itself_and_draws_as_if_it_had_been_there),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
