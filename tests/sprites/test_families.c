/* Attachments and lives: their refusals, and what gpu/test_model_families.c does not reach. */
#include "support/strip.h"

#include <math.h>

static sw_atlas *atlas;
static sw_sprites *sprites;
static sw_error error;

static int open_store(void **fixture) {
    (void)fixture;
    sprites = sw_sprites_create(atlas = strip_atlas(10), NULL, NULL);
    return !sprites;
}

static int close_store(void **fixture) {
    (void)fixture;
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(atlas);
    return 0;
}

TEST(a_cycle_is_refused_and_nothing_changes) {
    sw_sprite a = add_sprite(sprites, (sw_sprite_desc){.x = 1});
    sw_sprite b = add_sprite(sprites, (sw_sprite_desc){.x = 2, .parent = a});
    sw_sprite c = add_sprite(sprites, (sw_sprite_desc){.x = 4, .parent = b});
    for (int i = 0; i < 2; i++) {
        assert_false(sw_sprite_attach(sprites, a, i ? a : c, (sw_vec2){9, 9}, 0, &error));
        assert_contains(error.message, "cycle");
    }
    assert_false(state_of(sprites, a).desc.parent.generation);
    assert_true(state_of(sprites, c).position.x == 7);
}

TEST(a_parent_that_is_gone_or_too_deep_is_refused) {
    sw_sprite top = add_sprite(sprites, (sw_sprite_desc){0}), last = top;
    for (int i = 0; i < SW_MAX_NESTING; i++)
        last = add_sprite(sprites, (sw_sprite_desc){.y = 1, .parent = last});
    assert_true(state_of(sprites, last).position.y == SW_MAX_NESTING);
    assert_true(sw_label_add(sprites, NULL, &(sw_sprite_desc){.parent = last}, &error).generation ==
                0);
    assert_int_equal(error.code, SW_ERROR_LIMIT);
    sw_sprite other = add_sprite(sprites, (sw_sprite_desc){0});
    assert_false(sw_sprite_attach(sprites, top, other, (sw_vec2){0, 0}, 0, NULL));
    assert_true(sw_sprite_remove(sprites, top));
    assert_false(
        sw_sprites_add_many(sprites, (sw_sprite_desc[]){{0}, {.parent = last}}, 2, NULL, &error));
    assert_contains(error.message, "one that is gone, in descriptor 1");
    assert_int_equal(sw_sprites_describe(sprites).count, 1);
}

TEST(neighbours_are_the_parents_and_boxes_see_what_is_drawn) {
    sw_sprite body = add_sprite(sprites, (sw_sprite_desc){.lift = 50}), found[2];
    sw_sprite sword = add_sprite(sprites, (sw_sprite_desc){.x = 300, .parent = body});
    for (int i = 0; i < 2000; i++)
        add_sprite(sprites, (sw_sprite_desc){.x = (float)i, .y = -900});
    for (int i = 0; i < 100; i++) { /* until the index is built, and after */
        sw_sprites_borrow(sprites, i == 50 ? SW_FIELD_POSITION : 0).position[0].y = i < 50 ? 0 : 10;
        sw_sprites_give_back(sprites);
        const sw_vec2 tip = {300, i < 50 ? 50 : 60};
        assert_int_equal(sw_sprites_in_box(sprites, NULL, (sw_box){tip, tip}, NULL, NULL, found, 2),
                         1);
        assert_int_equal(found[0].id, sword.id);
        assert_int_equal(sw_sprites_in_radius(sprites, (sw_vec2){0, 0}, 400, NULL, NULL, found, 2),
                         1);
        assert_int_equal(sw_sprites_nearest(sprites, tip, INFINITY, NULL, NULL).id, body.id);
    }
}

TEST(a_life_is_the_same_however_time_is_cut) {
    const sw_sprite_desc spark = {.x = 0.1F, .life = {1, .fades = true, .shrinks = true, {33, -7}}};
    sw_sprite_state states[2];
    for (int i = 0; i < 2; i++) {
        sw_sprite sprite = add_sprite(sprites, spark);
        for (int n = 0, steps = i ? 45 : 1; n < steps; n++)
            sw_sprites_advance(sprites, 0.75 / steps);
        states[i] = state_of(sprites, sprite);
        assert_true(states[i].desc.scale_x == 0.25F && states[i].desc.color.a == 64);
        sw_sprites_set_time(sprites,
                            sw_sprites_describe(sprites).time + SW_TICKS_PER_SECOND / 4 - 1);
        assert_true(sw_sprite_exists(sprites, sprite));
        sw_sprites_advance(sprites, 1.0 / SW_TICKS_PER_SECOND);
        assert_false(sw_sprite_exists(sprites, sprite));
    }
    assert_true(states[0].desc.x == states[1].desc.x && states[0].desc.y == -5.25F);
}

TEST(a_clip_ends_a_life_with_its_marks_told) {
    assert_true(sw_sprites_mark_frame(sprites, 0, 6, 5, NULL));
    for (sw_playback playback = 0; playback <= SW_PLAYBACK_SHADER; playback++) {
        sw_sprites_set_playback(sprites, playback);
        sw_sprite blast = add_sprite(
            sprites,
            (sw_sprite_desc){.y = 3, .speed = 2, .life = {.with_clip = true, .fades = true}});
        sw_sprites_advance(sprites, 0.1); /* of 0.4 */
        assert_int_equal(state_of(sprites, blast).desc.color.a, 191);
        sw_sprites_advance(sprites, 30);
        sw_event event = {0};
        assert_true(sw_sprites_next_event(sprites, &event));
        assert_true(event.expired && event.sprite.id == blast.id && event.position.y == 3);
        assert_int_equal(event.marks, playback == SW_PLAYBACK_CPU ? 5 : 0);
        assert_false(sw_sprites_next_event(sprites, &event));
        assert_int_equal(sw_sprites_describe(sprites).count, 0);
        sw_sprites_advance(sprites, 0);
        assert_false(sw_sprites_next_event(sprites, &(sw_event){0}));
    }
}

TEST(a_life_that_could_not_end_is_refused) {
    const sw_sprite_desc wrong[] = {{SW_STILL(0), .life.with_clip = true},
                                    {.life.fades = true},
                                    {.life.seconds = -1},
                                    {.life.seconds = NAN},
                                    {.life = {1, .drift.x = NAN}}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_false(sw_sprite_add(sprites, &wrong[i], &error).generation);
        assert_contains(error.message, "life");
    }
    assert_int_equal(sw_sprites_describe(sprites).count, 0);
}

TEST(a_store_holds_none_of_this_until_it_is_used) {
    sw_sprite sprite = add_sprite(sprites, (sw_sprite_desc){0});
    const size_t before = sw_sprites_describe(sprites).bytes;
    assert_true(sw_sprite_set_lift(sprites, sprite, 0) && sw_sprite_detach(sprites, sprite));
    assert_true(sw_sprite_set_life(sprites, sprite, (sw_life){0}, NULL));
    assert_int_equal(sw_sprites_describe(sprites).bytes, before);
    assert_true(sw_sprite_set_lift(sprites, sprite, 1));
    assert_true(sw_sprites_describe(sprites).bytes > before);
}

#define IN_A_STORE(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_STORE(a_cycle_is_refused_and_nothing_changes),
        IN_A_STORE(a_parent_that_is_gone_or_too_deep_is_refused),
        IN_A_STORE(neighbours_are_the_parents_and_boxes_see_what_is_drawn),
        IN_A_STORE(a_life_is_the_same_however_time_is_cut),
        IN_A_STORE(a_clip_ends_a_life_with_its_marks_told),
        IN_A_STORE(a_life_that_could_not_end_is_refused),
        IN_A_STORE(a_store_holds_none_of_this_until_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
