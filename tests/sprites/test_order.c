/* The draw list, without GL: what is in it, in what order, and that its marks miss no change. */
#include "support/strip.h"

#include "sprites/instances.h"
#include "sprites/view.h"

#include <math.h>
#include <stdlib.h>

enum { COUNT = 70001, MOST = 2 * COUNT };

/* A list, and streams that are written only where it marks a change. */
typedef struct follower {
    sw_bookmark bookmark;
    sw_draw_list list;
    bool reversed;
    uint32_t row_of_slot[2 * MOST];
    sw_vec2 position[MOST];
    _Alignas(16) sw_uv_rect rect[MOST];
    sw_color color[MOST];
    uint32_t slot[MOST];
    size_t bytes;
} follower;

static follower *follower_create(void) {
    return test_calloc(1, sizeof(follower));
}

static void follower_destroy(follower *seen) {
    sw_draw_list_free(&seen->list);
    sw_bookmark_clear(&seen->bookmark);
    test_free(seen);
}

static sw_snapshot follow(follower *seen, sw_sprites *sprites, const sw_view *view, bool culls) {
    static sw_uv_rect rects[65];
    for (uint16_t i = 0; i < 64; i++)
        rects[i] = (sw_uv_rect){i, i + 1, i + 2, i + 3, i};
    sw_snapshot store = sw_sprites_snapshot(sprites, &seen->bookmark);
    sw_list_request request = {.cull.view = culls ? sw_view_box(view) : sw_endless_box(),
                               .order = sw_list_order_for(view, store.order),
                               .reversed = seen->reversed};
    assert_true(sw_draw_list_update(&seen->list, &store, &request, NULL));
    seen->bytes = sw_instances_write(&(sw_instance_writing){
        &store,
        &seen->list,
        rects,
        seen->list.dirty,
        {(char *)seen->position, (char *)seen->rect, (char *)seen->color, (char *)seen->slot}});
    for (int row = 0; row < store.rows; row++)
        seen->row_of_slot[store.slot[row]] = (uint32_t)row;
    return store;
}

static uint32_t row_at(const follower *seen, int place) {
    return seen->row_of_slot[seen->slot[place]];
}

/* Heights must be equal or at least 1/8 pixel apart. Returns how many are listed. */
static int check_list(follower *seen, sw_sprites *sprites, sw_vec2 center, float half_view) {
    sw_view view = sw_view_2d(center.x, center.y, 100 / half_view, 200, 200);
    sw_snapshot all = follow(seen, sprites, &view, true);
    float down = all.order == SW_ORDER_Y ? -1 : 1;
    static bool listed[MOST];
    memset(listed, 0, sizeof listed);
    for (int i = 0; i < seen->list.count; i++) {
        int behind = seen->reversed ? i + (i + 1 < seen->list.count) : i - (i > 0);
        uint32_t row = row_at(seen, i), before = row_at(seen, behind);
        assert_false(listed[row] || all.traits[row].hidden || all.id[row] == SW_NO_ID);
        listed[row] = true;
        bool by_y = all.order == SW_ORDER_Y || all.order == SW_ORDER_Y_DOWN;
        int layers =
            all.order != SW_ORDER_CREATION ? all.traits[row].layer - all.traits[before].layer : 0;
        float nearer = by_y ? (all.position[row].y - all.position[before].y) * down : 0;
        assert_true(layers > 0 || (!layers && (nearer > 0 || (nearer == 0 && row >= before))));
        assert_memory_equal(&seen->position[i], &all.position[row], sizeof(sw_vec2));
        assert_memory_equal(&seen->color[i], &all.color[row], sizeof(sw_color));
        assert_false(seen->slot[i] != all.slot[row] || seen->rect[i].frame != all.keyframe[row] ||
                     seen->rect[i].y != all.keyframe[row] + 3);
    }
    for (int row = 0; row < all.rows; row++) {
        float out = fmaxf(fabsf(all.position[row].x - center.x) - all.scale[row].x / 2,
                          fabsf(all.position[row].y - center.y) - all.scale[row].y / 2);
        assert_true(listed[row] || all.traits[row].hidden || all.id[row] == SW_NO_ID ||
                    out >= half_view);
        assert_false(listed[row] && out > half_view * 1.3F + 60);
    }
    return seen->list.count;
}

static sw_sprite_desc scattered(uint64_t *seed, int i, int layers) {
    sw_sprite_desc sprite = {.clip = i % 200 ? SW_STILL(i % STRIP_FRAMES) : 0,
                             .hidden = layers > 1 && i % 11 == 0,
                             .color = {(uint8_t)i, 1, 2, 3}};
    sprite.x = (float)random_below(seed, 1000) - 500;
    sprite.y = (float)random_below(seed, 4000) / 4 - 500;
    sprite.layer = (int)random_below(seed, (uint32_t)layers) - layers / 2;
    sprite.scale_x = i % 100 ? 1 : 60;
    return sprite;
}

static sw_sprites *scatter(const sw_atlas *atlas, sw_sprites_desc desc, int layers) {
    uint64_t seed = 9;
    sw_sprites *sprites = sw_sprites_create(atlas, &desc, NULL);
    for (int i = 0; i < COUNT; i++)
        add_sprite(sprites, scattered(&seed, i, layers));
    return sprites;
}

static const sw_vec2 origin = {0, 0};

TEST(the_list_is_by_layer_then_y_then_creation_and_holds_all_that_shows) {
    sw_atlas *atlas = strip_atlas(0);
    const int layers[] = {1, 3, 256, 2};
    for (int i = 0; i < 9; i++) {
        sw_sprites_desc desc = {.order = (sw_order)(i % 4),
                                .threads = 1 + i / 2,
                                .kernel = i % 2 ? SW_KERNEL_PORTABLE : SW_KERNEL_AUTO};
        sw_sprites *sprites = scatter(atlas, desc, layers[i % 4]);
        follower *seen = follower_create();
        check_list(seen, sprites, origin, 600);
        check_list(seen, sprites, origin, 380);
        check_list(seen, sprites, origin, 20);
        follower_destroy(seen);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

static void change_one(sw_sprites *sprites, uint64_t *seed) {
    sw_sprite sprite = sw_sprites_find(sprites, random_below(seed, COUNT));
    sw_sprite_desc other = scattered(seed, (int)random_below(seed, COUNT), 3);
    sw_sprite_state now;
    switch (sw_sprite_get(sprites, sprite, &now) ? random_below(seed, 7) : 0) {
    case 0:
        add_sprite(sprites, other);
        break;
    case 1:
        sw_sprite_remove(sprites, sprite);
        break;
    case 2:
        sw_sprite_set_position(sprites, sprite, other.x, other.y);
        break;
    case 3:
        sw_sprite_set_layer(sprites, sprite, other.layer);
        sw_sprite_set_color(sprites, sprite, other.color);
        break;
    case 4:
        sw_sprite_set_hidden(sprites, sprite, !now.desc.hidden);
        break;
    default: /* twice, so that the journal holds a place that was never listed */
        sw_sprite_set_position(sprites, sprite, now.desc.x, now.desc.y + 3);
        sw_sprite_set_position(sprites, sprite, now.desc.x, now.desc.y - 0.25F);
    }
}

TEST(changes_merged_into_the_list_leave_it_right) {
    sw_atlas *atlas = strip_atlas(0);
    uint64_t seed = 2;
    for (int i = 0; i < 6; i++) {
        sw_sprites *sprites =
            scatter(atlas, (sw_sprites_desc){.order = (sw_order)(i % 4), .threads = 2}, 3);
        follower *seen = follower_create();
        for (int frame = 0; frame < 40; frame++) {
            for (int n = (int[]){1, 2, 0, 7, 30, 1, 300, 3000}[frame % 8]; n > 0; n--)
                change_one(sprites, &seed);
            sw_sprites_advance(sprites, frame % 3 ? 0 : 0.05);
            check_list(seen, sprites, (sw_vec2){i < 3 ? 0 : (float)frame * 2, 0},
                       i < 3 ? 600 : 150);
        }
        follower_destroy(seen);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

static void move_all(sw_sprites *sprites, uint64_t *seed) {
    sw_arrays all = sw_sprites_borrow_sparse(sprites, SW_FIELD_POSITION);
    for (int row = 0; row < all.count; row++)
        all.position[row].y += (float)random_below(seed, 17) / 4 - 2;
}

TEST(no_copy_is_kept_while_all_keep_moving_and_merging_goes_on_once_they_stop) {
    sw_atlas *atlas = strip_atlas(0);
    uint64_t seed = 3;
    for (int i = 0; i < 8; i++) {
        sw_kernel kernel = i & 1 ? SW_KERNEL_PORTABLE : SW_KERNEL_AUTO;
        sw_sprites *sprites = scatter(
            atlas, (sw_sprites_desc){.order = SW_ORDER_Y, .threads = 3, .kernel = kernel}, 3);
        follower *seen = follower_create();
        seen->reversed = i & 2;
        /* All move in the frames with a letter, which is a capital where no copy is to be kept. */
        for (const char *frame = "..m.mMM..mM."; *frame; frame++) {
            for (int n = 0; n < 20; n++)
                change_one(sprites, &seed);
            if (*frame != '.')
                move_all(sprites, &seed);
            check_list(seen, sprites, origin, i & 4 ? 150 : 600);
            assert_int_equal(seen->list.half_sorted, *frame == 'M');
        }
        follower_destroy(seen);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

TEST(one_mover_rewrites_only_those_that_it_passes) {
    sw_atlas *atlas = strip_atlas(0);
    sw_sprites *sprites = scatter(atlas, (sw_sprites_desc){.order = SW_ORDER_Y}, 1);
    follower *seen = follower_create();
    sw_sprite mover = add_sprite(sprites, (sw_sprite_desc){.clip = SW_STILL(0)});
    check_list(seen, sprites, origin, 600);
    for (int y = 1; y < 5; y++) {
        sw_sprite_set_position(sprites, mover, 0, (float)y);
        check_list(seen, sprites, origin, 600);
        assert_in_range(seen->bytes, 1, 4 * SW_CHUNK * 28); /* it passes about 70 */
    }
    follower_destroy(seen);
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
}

TEST(an_eighth_of_a_pixel_counts_whatever_else_the_store_holds) {
    sw_atlas *atlas = strip_atlas(0);
    for (int i = 0; i < 8; i++) {
        sw_sprites *sprites =
            sw_sprites_create(atlas, &(sw_sprites_desc){.order = SW_ORDER_Y + i % 2}, NULL);
        uint64_t seed = 4;
        /* Giants are in view though they lie far from it, and must be in order too. */
        for (int n = 0; n < (i < 4 ? 4 : 3000); n++) {
            float far = n % 2 ? 1e6F : -3e4F * (float)(i < 4 ? 1 : 1 + n % 30);
            add_sprite(sprites, (sw_sprite_desc){.y = far + (float)random_below(&seed, 9) / 8,
                                                 .scale_x = 1e7F,
                                                 .scale_y = 1e7F,
                                                 .hidden = n == 0});
        }
        for (int n = 0; n < 5000; n++)
            add_sprite(sprites, (sw_sprite_desc){.y = (float)random_below(&seed, 1600) / 8 - 100,
                                                 .layer = i & 2 && n < 256 ? n - 128 : 0});
        follower *seen = follower_create();
        assert_true(check_list(seen, sprites, origin, 100) > 5000);
        follower_destroy(seen);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

TEST(one_wild_sprite_does_not_spoil_the_order_of_the_rest) {
    const float wild[] = {1e30F, -INFINITY, NAN};
    sw_atlas *atlas = strip_atlas(0);
    for (int i = 0; i < 9; i++) {
        sw_sprites *sprites =
            sw_sprites_create(atlas, &(sw_sprites_desc){.order = SW_ORDER_Y}, NULL);
        for (int n = 0; n < 100; n++)
            add_sprite(sprites, (sw_sprite_desc){.y = (float)n / 8});
        add_sprite(sprites, (sw_sprite_desc){.y = wild[i % 3]});
        /* Culled; not culled, as under an edited shader; and with perspective. */
        sw_view view = sw_view_2d(0, 0, 1, 200, 200);
        view.matrix[7] = i / 3 == 2 ? 0.001F : 0;
        follower *seen = follower_create();
        follow(seen, sprites, &view, i / 3 != 1);
        uint32_t next = 100;
        for (int n = 0; n < seen->list.count; n++)
            if (row_at(seen, n) < 100)
                assert_int_equal(row_at(seen, n), --next);
        assert_int_equal(next, 0);
        follower_destroy(seen);
        sw_sprites_destroy(sprites);
    }
    sw_atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_is_by_layer_then_y_then_creation_and_holds_all_that_shows),
        cmocka_unit_test(changes_merged_into_the_list_leave_it_right),
        cmocka_unit_test(no_copy_is_kept_while_all_keep_moving_and_merging_goes_on_once_they_stop),
        cmocka_unit_test(one_mover_rewrites_only_those_that_it_passes),
        cmocka_unit_test(an_eighth_of_a_pixel_counts_whatever_else_the_store_holds),
        cmocka_unit_test(one_wild_sprite_does_not_spoil_the_order_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
