#include "base/memory.h"
#include "support/strip.h"

#include <math.h>

TEST(zero_in_a_descriptor_is_the_default_but_not_in_a_setter) {
    sw_atlas *atlas = strip_atlas(0);
    sw_sprites *sprites = sw_sprites_create(atlas, NULL, NULL);
    sw_sprite sprite = sw_sprite_add(sprites, NULL, NULL);
    sw_sprite_desc got = state_of(sprites, sprite).desc;
    assert_true(got.scale_x == 1 && got.scale_y == 1 && got.speed == 1 && got.color.a == 255);
    assert_true(sw_sprite_set_scale(sprites, sprite, 0, 2) &&
                sw_sprite_set_color(sprites, sprite, (sw_color){0}) &&
                sw_sprite_set_position(sprites, sprite, 3, 4) &&
                sw_sprite_set_rotation(sprites, sprite, 5) &&
                sw_sprite_set_flip(sprites, sprite, false, true) &&
                sw_sprite_set_hidden(sprites, sprite, true) &&
                sw_sprite_set_layer(sprites, sprite, -128) &&
                sw_sprite_set_effect(sprites, sprite, 255) &&
                sw_sprite_set_params(sprites, sprite, (sw_vec4){6, 7, 8, 9}));
    got = state_of(sprites, sprite).desc;
    assert_true(got.scale_x == 0 && got.scale_y == 2 && got.color.a == 0 && got.x == 3 &&
                got.y == 4);
    assert_true(got.rotation == 5 && !got.flip_x && got.flip_y && got.hidden);
    assert_true(got.layer == -128 && got.effect == 255 && got.params.w == 9);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

TEST(values_out_of_range_are_refused_and_change_nothing) {
    sw_atlas *atlas = strip_atlas(0);
    sw_error error;
    assert_null(
        sw_sprites_create(atlas, &(sw_sprites_desc){.capacity = SW_MAX_SPRITES + 1}, &error));
    assert_int_equal(error.code, SW_ERROR_LIMIT);
    sw_sprites *sprites = sw_sprites_create(atlas, NULL, NULL);
    const sw_sprite_desc wrong[] = {{.clip = SW_NO_CLIP}, {.clip = 1},       {.clip = SW_STILL(8)},
                                    {.layer = 128},       {.effect = 256},   {.speed = -1},
                                    {.speed = NAN},       {.seek = INFINITY}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        error.code = SW_OK;
        assert_int_equal(sw_sprite_add(sprites, &wrong[i], &error).generation, 0);
        assert_int_equal(error.code, SW_ERROR_ARGUMENT);
    }
    assert_int_equal(sw_sprites_describe(sprites).count, 0);
    sw_sprite sprite = sw_sprite_add(sprites, NULL, NULL);
    assert_false(
        sw_sprite_set_layer(sprites, sprite, -129) || sw_sprite_set_clip(sprites, sprite, 1) ||
        sw_sprite_set_speed(sprites, sprite, 1001) || sw_sprite_seek(sprites, sprite, NAN));
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

TEST(churn_keeps_creation_order_and_stale_handles_are_noticed) {
    enum { MOST = 3000 };
    static sw_sprite living[MOST];
    static float births[MOST];
    uint64_t seed = 5;
    int count = 0, born = 0;
    sw_atlas *atlas = strip_atlas(0);
    sw_sprites *sprites = sw_sprites_create(atlas, NULL, NULL);
    assert_false(sw_sprite_exists(sprites, (sw_sprite){0}));
    for (int round = 0; round < 200; round++) {
        sw_sprite gone = {0};
        for (uint32_t n = random_below(&seed, round % 9 ? 60 : 900); n && count; n--) {
            size_t i = random_below(&seed, (uint32_t)count--);
            assert_true(sw_sprite_remove(sprites, gone = living[i]));
            memmove(living + i, living + i + 1, (count - i) * sizeof *living);
            memmove(births + i, births + i + 1, (count - i) * sizeof *births);
        }
        for (uint32_t n = random_below(&seed, 200); n && count < MOST; n--) {
            births[count] = (float)born++;
            living[count] = add_sprite(sprites, (sw_sprite_desc){.x = births[count]});
            assert_true(living[count++].id < MOST);
        }
        assert_false(sw_sprite_remove(sprites, gone) ||
                     sw_sprite_set_position(sprites, gone, -1, 0));
        sw_arrays all = sw_sprites_borrow(sprites, 0);
        assert_int_equal(all.count, count);
        for (int i = 0; i < count; i++)
            assert_true(all.position[i].x == births[i] && all.id[i] == living[i].id &&
                        state_of(sprites, living[i]).desc.x == births[i]);
    }
    sw_sprite_remove(sprites, living[1]);
    sw_sprites_clear(sprites);
    add_sprite(sprites, (sw_sprite_desc){0});
    assert_false(sw_sprite_exists(sprites, living[0]));
    assert_int_equal(sw_sprites_borrow(sprites, 0).count, 1);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

TEST(a_sparse_borrow_leaves_the_holes_and_user_data_stays_with_its_sprite) {
    enum { COUNT = 40000 };
    sw_atlas *atlas = strip_atlas(0);
    sw_sprites *sprites = sw_sprites_create(atlas, &(sw_sprites_desc){.threads = 2}, NULL);
    sw_sprite first = add_sprite(sprites, (sw_sprite_desc){0});
    assert_null(sw_sprite_user_data(sprites, first));
    assert_false(sw_sprites_set_user_size(sprites, 4097, NULL));
    assert_true(sw_sprites_set_user_size(sprites, sizeof(int[3]), NULL));
    uint64_t seed = 1;
    for (int round = 0, born = 0, most_rows = 0; round < 30; round++) {
        while (sw_sprites_describe(sprites).count < COUNT) {
            int *data = sw_sprite_user_data(
                sprites, add_sprite(sprites, (sw_sprite_desc){.x = (float)++born}));
            assert_int_equal(data[0] | data[1] | data[2], 0);
            data[2] = born;
        }
        int rows = sw_sprites_borrow_sparse(sprites, 0).count, living = 0;
        for (int n = 0; n < COUNT / 50; n++)
            sw_sprite_remove(sprites, sw_sprites_find(sprites, random_below(&seed, COUNT)));
        sw_arrays all = sw_sprites_borrow_sparse(sprites, 0);
        int(*data)[3] = all.user_data;
        assert_int_equal(all.count, rows);
        for (int row = 0; row < all.count; row++) {
            living += all.id[row] != SW_NO_ID;
            assert_true(data[row][2] == (int)all.position[row].x);
        }
        assert_int_equal(living, sw_sprites_describe(sprites).count);
        assert_in_range(most_rows = rows > most_rows ? rows : most_rows, COUNT, COUNT * 6 / 5);
        sw_sprites_advance(sprites, 0.01);
    }
    sw_sprite_remove(sprites, first);
    assert_null(sw_sprite_user_data(sprites, first));
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

TEST(a_store_within_its_capacity_never_grows) {
    enum { COUNT = 5000 };
    sw_atlas *atlas = strip_atlas(0);
    sw_sprites *sprites = sw_sprites_create(atlas, &(sw_sprites_desc){.capacity = COUNT}, NULL);
    size_t bytes = sw_sprites_describe(sprites).bytes;
    uint64_t seed = 1;
    for (int frame = 0; frame < 100; frame++) {
        while (sw_sprites_describe(sprites).count < COUNT)
            add_sprite(sprites, (sw_sprite_desc){0});
        for (int n = 0; n < COUNT / 50; n++)
            sw_sprite_remove(sprites, sw_sprites_find(sprites, random_below(&seed, COUNT)));
        sw_sprites_advance(sprites, 0.01);
    }
    assert_int_equal(sw_sprites_describe(sprites).bytes, bytes);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

/* Enough rows for the vector kernel, which has a loop for each size of column. */
TEST(closing_holes_keeps_every_column_with_either_kernel) {
    enum { COUNT = 10007 };
    static const size_t user_sizes[] = {1, 3, 4, 8, 12, 16};
    static const unsigned percents_gone[] = {1, 50, 97};
    sw_atlas *atlas = strip_atlas(0);
    uint64_t seed = 1;
    for (int i = 0; i < 2 * SW_COUNT_OF(user_sizes); i++) {
        size_t size = user_sizes[i / 2];
        sw_kernel kernel = i % 2 ? SW_KERNEL_PORTABLE : SW_KERNEL_AUTO;
        sw_sprites *sprites = sw_sprites_create(atlas, &(sw_sprites_desc){.kernel = kernel}, NULL);
        assert_true(sw_sprites_set_user_size(sprites, size, NULL));
        for (int n = 0; n < COUNT; n++) {
            sw_sprite_desc desc = {.clip = SW_STILL(n % STRIP_FRAMES), .y = (float)n};
            desc.rotation = desc.params.w = desc.y;
            memset(sw_sprite_user_data(sprites, add_sprite(sprites, desc)), n, size);
        }
        int left = COUNT;
        for (uint32_t id = 100 + (uint32_t)i; id < COUNT; id++)
            if (random_below(&seed, 100) < percents_gone[i / 2 % 3])
                left -= sw_sprite_remove(sprites, sw_sprites_find(sprites, id));
        sw_arrays all = sw_sprites_borrow(sprites, 0);
        const uint8_t *user = all.user_data;
        assert_int_equal(all.count, left);
        for (int row = 0; row < left; row++, user += size) {
            uint32_t id = all.id[row];
            assert_true(!row || id > all.id[row - 1]);
            assert_true(all.position[row].y == (float)id && all.rotation[row] == (float)id &&
                        all.params[row].w == (float)id);
            assert_true(user[0] == (uint8_t)id && user[size - 1] == (uint8_t)id);
            assert_int_equal(state_of(sprites, sw_sprites_find(sprites, id)).frame,
                             id % STRIP_FRAMES);
        }
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

TEST(sprites_can_be_replaced_while_their_events_are_listed) {
    sw_atlas *atlas = strip_atlas(10);
    sw_sprite_desc burst = {.clip = strip_clip(atlas, 2, NULL, SW_FORWARD, 1)};
    sw_sprites *sprites = sw_sprites_create(atlas, NULL, NULL);
    for (int i = 0; i < 500; i++)
        add_sprite(sprites, burst);
    for (int round = 0; round < 3; round++) {
        sw_sprites_advance(sprites, 0.2);
        int replaced = 0;
        for (sw_event event = {.cursor = 0}; sw_sprites_next_event(sprites, &event); replaced++) {
            assert_true(event.finished && sw_sprite_remove(sprites, event.sprite));
            add_sprite(sprites, burst);
        }
        assert_int_equal(replaced, 500);
    }
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

TEST(a_new_atlas_keeps_each_sprite_in_the_clip_of_the_same_name) {
    sw_atlas *before = strip_atlas(10), *after = strip_atlas(10);
    int old_clip = strip_clip(before, 4, NULL, SW_FORWARD, 0);
    sw_atlas_add_clip(after, &(sw_clip){.name = "new", .frame_count = 1, .frames = (int[]){7}},
                      NULL);
    int new_clip = strip_clip(after, 4, NULL, SW_REVERSE, 0);
    sw_sprites *sprites = sw_sprites_create(before, NULL, NULL);
    sw_sprite sprite = add_sprite(sprites, (sw_sprite_desc){.clip = old_clip, .seek = 0.15});
    assert_true(sw_sprites_set_atlas(sprites, after, NULL));
    sw_atlas_destroy(before);
    assert_int_equal(state_of(sprites, sprite).desc.clip, new_clip);
    assert_int_equal(state_of(sprites, sprite).frame, 2);
    sw_sprites_advance(sprites, 0.05);
    assert_int_equal(state_of(sprites, sprite).frame, 1);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(after);
}

static void mark(void *context, int begin, int end) {
    for (int i = begin; i < end; i++)
        ((uint8_t *)context)[i]++;
}

TEST(parallel_for_visits_each_index_once) {
    static uint8_t visits[300001];
    sw_atlas *atlas = strip_atlas(0);
    for (int threads = 1; threads <= SW_MAX_THREADS; threads *= 4) {
        sw_sprites *sprites =
            sw_sprites_create(atlas, &(sw_sprites_desc){.threads = threads}, NULL);
        assert_int_equal(sw_sprites_describe(sprites).threads, threads);
        memset(visits, 0, sizeof visits);
        for (int round = 0; round < 50; round++)
            sw_sprites_parallel_for(sprites, sizeof visits, mark, visits);
        for (size_t i = 0; i < sizeof visits; i++)
            assert_int_equal(visits[i], 50);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_in_a_descriptor_is_the_default_but_not_in_a_setter),
        cmocka_unit_test(values_out_of_range_are_refused_and_change_nothing),
        cmocka_unit_test(churn_keeps_creation_order_and_stale_handles_are_noticed),
        cmocka_unit_test(a_sparse_borrow_leaves_the_holes_and_user_data_stays_with_its_sprite),
        cmocka_unit_test(a_store_within_its_capacity_never_grows),
        cmocka_unit_test(closing_holes_keeps_every_column_with_either_kernel),
        cmocka_unit_test(sprites_can_be_replaced_while_their_events_are_listed),
        cmocka_unit_test(a_new_atlas_keeps_each_sprite_in_the_clip_of_the_same_name),
        cmocka_unit_test(parallel_for_visits_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
