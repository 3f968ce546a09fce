/* What the store says is where, against what the renderer draws there. */
#include "gpu/canvas.h"

#include <math.h>

enum { CELL = 7, CELLS = 4, SPRITES = 60 };

/* White, with holes, and with ink that lies off the middle of each cell. */
static sw_color ragged(int x, int y) {
    bool inked = x % CELL >= x / CELL && y < CELL - 2 && (x + 2 * y) % 5;
    return inked ? (sw_color){255, 255, 255, 255} : (sw_color){0, 0, 0, 0};
}

static trial begin(sw_sprites_desc store, sw_ordering ordering) {
    sw_atlas_desc cut = {.columns = CELLS, .rows = 1};
    return trial_begin(painted_atlas(CELL * CELLS, CELL, cut, ragged), store,
                       (sw_renderer_desc){.ordering = ordering});
}

/* A sprite's red is its id plus 1. Heights are often level, or too near for the order to tell. */
static void scatter(trial trial, sw_vec2 around, bool turned, uint64_t *seed) {
    static const float scales[] = {1, 1, 2, -1, 3};
    for (int i = 0; i < SPRITES; i++) {
        sw_sprite_desc desc = {.color = {(uint8_t)(i + 1), 0, 0, 255}, .hidden = i % 13 == 5};
        desc.x = around.x + (float)random_below(seed, 160) / 4 - 20;
        desc.y = around.y + (float)random_below(seed, 10) * 3.5F - 15 + (float)(i % 3) * 1e-5F;
        desc.scale_x = scales[random_below(seed, 5)];
        desc.scale_y = scales[random_below(seed, 5)];
        desc.flip_x = random_below(seed, 2);
        desc.flip_y = random_below(seed, 2);
        desc.layer = (int)random_below(seed, 3) - 1;
        desc.rotation = turned ? (float)random_below(seed, 628) / 100 : 0;
        desc.seek = i * 0.03;
        add_sprite(trial.sprites, desc);
    }
    sw_sprites_advance(trial.sprites, 0.2);
    sw_sprite_remove(trial.sprites, sw_sprites_find(trial.sprites, SPRITES - 2));
}

static sw_sprite pick(trial trial, const sw_view *view, float x, float y, sw_pick by) {
    return sw_sprites_pick(trial.sprites, view, (sw_vec2){x, y}, by, NULL, NULL);
}

/* It picks first, since a pick must not need a draw to bring the store up to date. */
static int count_wrong_picks(trial trial, sw_view view) {
    static uint32_t picked[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            sw_sprite top = pick(trial, &view, (float)x + 0.9F, (float)y + 0.1F, SW_PICK_TEXEL);
            picked[SIDE - 1 - y][x] = top.generation ? top.id + 1 : 0;
        }
    shot picture = shoot(trial, view);
    assert_true(count_covered(&picture) > 800);
    int wrong = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            wrong += picked[y][x] != picture.at[y][x].r;
    return wrong;
}

TEST(a_pick_names_the_sprite_on_every_pixel_in_every_order) {
    uint64_t seed = 1;
    for (sw_order order = SW_ORDER_LAYER; order <= SW_ORDER_CREATION; order++)
        for (sw_ordering ordering = SW_ORDERING_SORT; ordering <= SW_ORDERING_DEPTH; ordering++) {
            bool sorts = ordering == SW_ORDERING_SORT;
            sw_playback playback = sorts ? SW_PLAYBACK_CPU : SW_PLAYBACK_SHADER;
            trial trial = begin((sw_sprites_desc){.order = order, .playback = playback}, ordering);
            sw_vec2 at = sorts ? (sw_vec2){500000, -70000} : (sw_vec2){48, 48};
            scatter(trial, at, false, &seed);
            sw_view view =
                sorts ? sw_view_2d(at.x + 0.5F, at.y, 3, SIDE, SIDE) : sw_view_screen(SIDE, SIDE);
            view.lend_depth = true;
            assert_int_equal(count_wrong_picks(trial, view), 0);
            assert_true(order == SW_ORDER_CREATION ||
                        sw_renderer_stats(trial.renderer).ordering == ordering);

            /* Each way in which a sprite can outgrow all that the last draw saw. */
            sw_sprite_set_scale(trial.sprites, sw_sprites_find(trial.sprites, 7), 14, 14);
            assert_int_equal(count_wrong_picks(trial, view), 0);
            sw_sprites_borrow(trial.sprites, SW_FIELD_SCALE).scale[9] = (sw_vec2){40, 1};
            assert_int_equal(count_wrong_picks(trial, view), 0);
            trial_end(trial);
        }
}

/* The rasteriser rounds corners to 1/256 pixel, so a centre as near an edge can go either way. */
TEST(so_it_does_on_nearly_every_pixel_when_turned_or_in_perspective) {
    uint64_t seed = 2;
    trial trial = begin((sw_sprites_desc){.order = SW_ORDER_Y}, SW_ORDERING_AUTO);
    scatter(trial, (sw_vec2){0, 0}, true, &seed);
    sw_view view = view_at(1.83F);
    assert_in_range(count_wrong_picks(trial, view), 0, SIDE * SIDE / 500);
    view.matrix[7] = 0.012F;
    assert_in_range(count_wrong_picks(trial, view), 0, SIDE * SIDE / 500);
    trial_end(trial);
}

static bool is_first(void *calls, sw_sprite sprite) {
    ++*(int *)calls;
    return sprite.id == 0;
}

TEST(a_box_is_picked_on_its_holes_and_a_test_looks_through_sprites) {
    trial trial = begin((sw_sprites_desc){0}, SW_ORDERING_AUTO);
    for (int i = 0; i < 2; i++)
        add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(0), .x = 13.5F, .y = 13.5F});
    sw_view view = sw_view_screen(SIDE, SIDE);
    assert_false(pick(trial, &view, 10, 10, SW_PICK_TEXEL).generation);
    assert_int_equal(pick(trial, &view, 10, 10, SW_PICK_BOX).id, 1);
    assert_false(pick(trial, &view, 10, 15, SW_PICK_BOX).generation); /* below the ink */
    int calls = 0;
    sw_sprite under =
        sw_sprites_pick(trial.sprites, &view, (sw_vec2){11, 10}, SW_PICK_TEXEL, is_first, &calls);
    assert_true(under.generation && under.id == 0 && calls > 0);
    sw_box point = {{11, 11}, {11, 11}};
    assert_int_equal(sw_sprites_in_box(trial.sprites, &view, point, is_first, &calls, &under, 1),
                     1);
    assert_int_equal(under.id, 0);
    sw_sprite_set_color(trial.sprites, sw_sprites_find(trial.sprites, 1), (sw_color){9, 9, 9, 0});
    assert_int_equal(pick(trial, &view, 11, 10, SW_PICK_TEXEL).id, 0);
    assert_false(pick(trial, &(sw_view){0}, 11, 10, SW_PICK_BOX).generation);
    trial_end(trial);
}

static sw_box drawn_box(const shot *picture, const sw_view *view) {
    sw_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int corner = 0; corner < 2 && picture->at[y][x].a; corner++) {
                sw_vec2 p = sw_view_to_world(
                    view, (sw_vec2){(float)(x + corner), (float)(SIDE - y - corner)});
                box = (sw_box){{fminf(box.low.x, p.x), fminf(box.low.y, p.y)},
                               {fmaxf(box.high.x, p.x), fmaxf(box.high.y, p.y)}};
            }
    return box;
}

static void expect_near(sw_vec2 got, sw_vec2 wanted) {
    if (!(fabsf(got.x - wanted.x) < 1e-3F && fabsf(got.y - wanted.y) < 1e-3F))
        fail_msg("%g, %g is not %g, %g", got.x, got.y, wanted.x, wanted.y);
}

TEST(bounds_are_those_of_what_is_drawn) {
    trial trial = begin((sw_sprites_desc){0}, SW_ORDERING_AUTO);
    for (int way = 0; way < 32; way++) {
        sw_sprites_clear(trial.sprites);
        sw_sprite sprite =
            add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(2),
                                                       .x = 41,
                                                       .y = 50,
                                                       .scale_x = 2,
                                                       .scale_y = 4,
                                                       .flip_x = way & 1,
                                                       .flip_y = way & 2,
                                                       .rotation = (float)(way >> 3) * 1.5707964F});
        sw_view view = way & 4 ? sw_view_screen(SIDE, SIDE) : sw_view_2d(40, 45, 2, SIDE, SIDE);
        shot picture = shoot(trial, view);
        sw_box got, wanted = drawn_box(&picture, &view);
        assert_true(sw_sprite_bounds(trial.sprites, sprite, view.y_down ? &view : NULL, &got));
        expect_near(got.low, wanted.low);
        expect_near(got.high, wanted.high);
    }
    assert_false(sw_sprite_bounds(trial.sprites, (sw_sprite){0}, NULL, &(sw_box){0}));
    trial_end(trial);
}

static bool overlaps(trial trial, sw_sprite sprite, sw_box box) {
    sw_box own;
    return sw_sprite_bounds(trial.sprites, sprite, NULL, &own) &&
           !state_of(trial.sprites, sprite).desc.hidden && own.low.x < box.high.x &&
           own.high.x > box.low.x && own.low.y < box.high.y && own.high.y > box.low.y;
}

TEST(a_box_finds_the_sprites_whose_bounds_overlap_it) {
    uint64_t seed = 3;
    trial trial = begin((sw_sprites_desc){0}, SW_ORDERING_AUTO);
    scatter(trial, (sw_vec2){0, 0}, true, &seed);
    int total = 0;
    for (int round = 0; round < 300; round++) {
        float x = (float)random_below(&seed, 80) - 45, y = (float)random_below(&seed, 80) - 45;
        sw_box box = {{x, y}, {x + (float)(round % 9), y + (float)(round % 14)}};
        sw_sprite found[SPRITES];
        int count = sw_sprites_in_box(trial.sprites, NULL, box, NULL, NULL, found, SPRITES),
            wanted = 0;
        for (uint32_t id = 0; id < SPRITES; id++)
            if (overlaps(trial, sw_sprites_find(trial.sprites, id), box))
                assert_true(wanted < count && found[wanted++].id == id);
        assert_int_equal(count, wanted);
        assert_int_equal(sw_sprites_in_box(trial.sprites, NULL, box, NULL, NULL, NULL, 0), wanted);
        total += count;
    }
    assert_true(total > 300);
    trial_end(trial);
}

TEST(the_screen_maps_to_the_world_and_back) {
    sw_view view = sw_view_2d(1000000, -30, 4, 801, 600);
    expect_near(sw_view_to_world(&view, (sw_vec2){0.5F, 0}), (sw_vec2){999900, 45});
    expect_near(sw_view_to_screen(&view, (sw_vec2){1000001, -31}), (sw_vec2){404.5F, 304});
    view = sw_view_screen(640, 360);
    expect_near(sw_view_to_world(&view, (sw_vec2){12, 345}), (sw_vec2){12, 345});

    view = sw_view_2d(0, 0, 1, 200, 200);
    view.matrix[7] = 0.02F; /* w = 1 + y / 50, so the horizon is 50 pixels from the top */
    expect_near(sw_view_to_screen(&view, (sw_vec2){40, 50}), (sw_vec2){120, 75});
    expect_near(sw_view_to_world(&view, (sw_vec2){120, 75}), (sw_vec2){40, 50});
    assert_true(isnan(sw_view_to_world(&view, (sw_vec2){100, 40}).x));
    assert_true(isnan(sw_view_to_screen(&view, (sw_vec2){0, -60}).x));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pick_names_the_sprite_on_every_pixel_in_every_order),
        cmocka_unit_test(so_it_does_on_nearly_every_pixel_when_turned_or_in_perspective),
        cmocka_unit_test(a_box_is_picked_on_its_holes_and_a_test_looks_through_sprites),
        cmocka_unit_test(bounds_are_those_of_what_is_drawn),
        cmocka_unit_test(a_box_finds_the_sprites_whose_bounds_overlap_it),
        cmocka_unit_test(the_screen_maps_to_the_world_and_back),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
