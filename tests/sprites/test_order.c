#include "support/strip.h"

#include "sprites/draw_list.h"
#include "sprites/instances.h"

#include <math.h>
#include <stdlib.h>

enum { COUNT = 70001 };

static const float no_margins[SW_MAX_EFFECTS];
static const sw_list_style sorted = {.keyed = true, .sorted = true};

static sw_sprites *scatter(const sw_atlas *atlas, sw_sprites_desc desc, int layers) {
    uint64_t seed = 9;
    sw_sprites *sprites = sw_sprites_create(atlas, &desc, NULL);
    for (int i = 0; i < COUNT; i++) {
        sw_sprite_desc sprite = {.clip = SW_STILL(i % STRIP_FRAMES),
                                 .hidden = layers > 1 && i % 11 == 0};
        sprite.x = (float)random_below(&seed, 1000) - 500;
        sprite.y = (float)random_below(&seed, 4000) / 4 - 500;
        sprite.layer = (int)random_below(&seed, (uint32_t)layers) - layers / 2;
        sprite.scale_x = i % 100 ? 1 : 60;
        add_sprite(sprites, sprite);
    }
    return sprites;
}

static void check_list(sw_sprites *sprites, float half_view) {
    sw_view view = sw_view_2d(0, 0, 100 / half_view, 200, 200);
    sw_draw_list list = {.count = 0};
    assert_true(sw_draw_list_update(&list, sprites, &view, no_margins, sorted, NULL));
    sw_arrays all = sw_sprites_borrow(sprites, 0);
    float down = sprites->order == SW_ORDER_Y ? -1 : 1;
    static bool listed[COUNT];
    memset(listed, 0, sizeof listed);
    for (int i = 0; i < list.count; i++) {
        uint32_t row = list.rows[i], before = list.rows[i - (i > 0)];
        assert_false(listed[row] || all.traits[row].hidden);
        listed[row] = true;
        int layers = all.traits[row].layer - all.traits[before].layer;
        float nearer = (all.position[row].y - all.position[before].y) * down;
        assert_true(layers > 0 || (!layers && (nearer > 0 || (nearer == 0 && row >= before))));
    }
    for (int row = 0; row < COUNT; row++) {
        float out = fmaxf(fabsf(all.position[row].x) - all.scale[row].x / 2,
                          fabsf(all.position[row].y) - 0.5F);
        assert_true(listed[row] || all.traits[row].hidden || out >= half_view);
        assert_false(listed[row] && out > half_view + 60);
    }
    sw_draw_list_free(&list);
}

TEST(the_list_is_by_layer_then_y_then_creation_and_holds_all_that_shows) {
    sw_atlas *atlas = strip_atlas(0);
    const int layers[] = {1, 3, 256, 2};
    for (int i = 0; i < 8; i++) {
        sw_sprites_desc desc = {.order = i % 3 ? SW_ORDER_Y : SW_ORDER_Y_DOWN,
                                .threads = 1 + i / 2,
                                .kernel = i % 2 ? SW_KERNEL_PORTABLE : SW_KERNEL_AUTO};
        sw_sprites *sprites = scatter(atlas, desc, layers[i % 4]);
        check_list(sprites, 600);
        check_list(sprites, 380);
        check_list(sprites, 20);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

TEST(one_wild_sprite_does_not_spoil_the_order_of_the_rest) {
    const float wild[] = {1e30F, -INFINITY, NAN};
    sw_atlas *atlas = strip_atlas(0);
    sw_view view = sw_view_2d(0, 0, 1, 200, 200);
    for (int i = 0; i < 3; i++) {
        sw_sprites *sprites =
            sw_sprites_create(atlas, &(sw_sprites_desc){.order = SW_ORDER_Y}, NULL);
        for (int n = 0; n < 100; n++)
            add_sprite(sprites, (sw_sprite_desc){.y = (float)n / 8});
        add_sprite(sprites, (sw_sprite_desc){.y = wild[i]});
        /* With no margins nothing is known of where sprites are drawn, as under an edited shader.
         */
        for (int known = 0; known < 2; known++) {
            sw_draw_list list = {.count = 0};
            assert_true(sw_draw_list_update(&list, sprites, &view, known ? no_margins : NULL,
                                            sorted, NULL));
            uint32_t next = 100;
            for (int n = 0; n < list.count; n++)
                if (list.rows[n] < 100)
                    assert_int_equal(list.rows[n], --next);
            assert_int_equal(next, 0);
            sw_draw_list_free(&list);
        }
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

TEST(instance_data_follows_the_list_under_each_kernel) {
    sw_atlas *atlas = strip_atlas(0);
    static uint32_t rows[COUNT];
    static _Alignas(16) sw_uv_rect rects[65], written[COUNT + 1];
    static sw_vec2 positions[COUNT + 1];
    for (uint32_t i = 0; i < COUNT; i++)
        rows[i] = i * 7919 % COUNT;
    for (uint16_t i = 0; i < 64; i++)
        rects[i] = (sw_uv_rect){i, i + 1, i + 2, i + 3, i + 4U};
    for (int i = 0; i < 4; i++) {
        sw_sprites *sprites = scatter(atlas, (sw_sprites_desc){.threads = 2, .kernel = i % 2}, 1);
        const uint32_t *order = i < 2 ? rows : NULL;
        sw_instances_write(&(sw_instance_source){sprites, SW_COLUMN_POSITION, NULL, order, COUNT},
                           positions);
        sw_instances_write(&(sw_instance_source){sprites, SW_COLUMN_STEP, rects, order, COUNT},
                           written);
        for (uint32_t n = 0; n < COUNT; n++) {
            uint32_t row = order ? order[n] : n;
            assert_memory_equal(&positions[n], &sprites->position[row], sizeof(sw_vec2));
            assert_memory_equal(&written[n], &rects[sprites->step[row]], sizeof(sw_uv_rect));
        }
        assert_true(written[COUNT].frame == 0 && positions[COUNT].x == 0);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_is_by_layer_then_y_then_creation_and_holds_all_that_shows),
        cmocka_unit_test(one_wild_sprite_does_not_spoil_the_order_of_the_rest),
        cmocka_unit_test(instance_data_follows_the_list_under_each_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
