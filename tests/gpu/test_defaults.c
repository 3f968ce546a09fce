/* What a game expects of the library when it asks for nothing special. */
#include "shading/effect_trial.h"

static const sw_color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255};

static sw_color white(int x, int y) {
    (void)x, (void)y;
    return (sw_color){255, 255, 255, 255};
}

static trial begin_white(void) {
    return trial_begin(painted_atlas(8, 8, (sw_atlas_desc){0}, white), (sw_sprites_desc){0},
                       (sw_renderer_desc){0});
}

static sw_color middle_of(trial trial) {
    return shoot(trial, view_at(4)).at[SIDE / 2][SIDE / 2];
}

TEST(layers_count_and_cost_nothing_while_they_are_equal) {
    trial trial = begin_white();
    sw_sprite first = add_sprite(trial.sprites, (sw_sprite_desc){.layer = 5, .color = RED});
    add_sprite(trial.sprites, (sw_sprite_desc){.layer = 5, .color = GREEN});
    assert_int_equal(middle_of(trial).g, 255);
    assert_int_equal(sw_renderer_stats(trial.renderer).ordering, SW_ORDERING_NONE);
    sw_sprite_set_layer(trial.sprites, first, 6);
    assert_int_equal(middle_of(trial).r, 255);
    trial_end(trial);
}

TEST(a_sprites_own_desc_makes_a_copy_of_it) {
    trial trial = begin_white();
    sw_sprite spark = add_sprite(trial.sprites, (sw_sprite_desc){.blend = SW_BLEND_ADD});
    sw_sprite_set_scale(trial.sprites, spark, 0, 0);
    sw_sprite_set_color(trial.sprites, spark, (sw_color){0, 0, 0, 0});
    sw_sprite_set_speed(trial.sprites, spark, 0);
    sw_sprite twin = add_sprite(trial.sprites, state_of(trial.sprites, spark).desc);
    sw_sprite_desc copy = state_of(trial.sprites, twin).desc;
    assert_true(copy.scale_x == 0 && copy.scale_y == 0 && copy.speed == 0);
    assert_true(is_color(copy.color, 0, 0, 0, 0) && copy.blend == SW_BLEND_ADD);
    assert_int_equal(sw_sprite_add(trial.sprites, &(sw_sprite_desc){.blend = 9}, NULL).generation,
                     0);
    trial_end(trial);
}

TEST(a_borrowed_flip_leaves_the_blend) {
    trial trial = begin_white();
    add_sprite(trial.sprites, (sw_sprite_desc){.color = RED});
    add_sprite(trial.sprites, (sw_sprite_desc){.color = GREEN, .blend = SW_BLEND_ADD});
    sw_sprites_borrow(trial.sprites, SW_FIELD_TRAITS).traits[1].flip = SW_FLIP_X;
    assert_true(is_color(middle_of(trial), 255, 255, 0, 255));
    trial_end(trial);
}

TEST(a_step_of_no_time_ends_the_events) {
    trial trial = begin_white();
    add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_ONCE(0)});
    sw_sprites_advance(trial.sprites, 1);
    assert_true(sw_sprites_next_event(trial.sprites, &(sw_event){0}));
    sw_sprites_advance(trial.sprites, 0);
    assert_false(sw_sprites_next_event(trial.sprites, &(sw_event){0}));
    trial_end(trial);
}

static sw_color patterned(int x, int y) {
    return (sw_color){(uint8_t)(30 * x), (uint8_t)(30 * y), 40, 255};
}

TEST(a_driven_effect_rests_at_zero_but_for_a_demo) {
    static const char *const names[] = {"flash", "dissolve", "burn", "palette", "recolor"};
    trial trial = trial_begin(painted_atlas(8, 8, (sw_atlas_desc){0}, patterned),
                              (sw_sprites_desc){0}, (sw_renderer_desc){0});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){0});
    const shot plain = shoot(trial, view_at(4));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        sw_sprite_set_effect(trial.sprites, sprite, sw_renderer_effect(trial.renderer, names[i]));
        int changed[2] = {0, 0};
        for (int step = 0; step < 40; step++) {
            sw_renderer_set_demo(trial.renderer, step % 2);
            sw_sprites_advance(trial.sprites, 0.11);
            shot got = shoot(trial, view_at(4));
            changed[step % 2] += count_differing(&got, &plain, 0) > 0;
        }
        if (changed[0] || !changed[1])
            fail_msg("%s acted %d times at rest, and %d in a demo", names[i], changed[0],
                     changed[1]);
    }
    trial_end(trial);
}

TEST(stacked_effects_take_their_params_in_turn) {
    trial trial = begin_white();
    int stack = sw_renderer_effect(trial.renderer, "flash+dissolve");
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){.color = RED, .effect = stack});
    assert_true(is_color(middle_of(trial), 255, 0, 0, 255));
    sw_sprite_set_params(trial.sprites, sprite, (sw_vec4){1, 0, 0, 0});
    assert_true(is_color(middle_of(trial), 255, 255, 255, 255));
    sw_sprite_set_params(trial.sprites, sprite, (sw_vec4){0, 1, 0, 0});
    assert_int_equal(middle_of(trial).a, 0);

    sw_renderer_add_effect(trial.renderer, "unnoted", GREY("s.params.y"), NULL);
    sw_sprite_set_effect(trial.sprites, sprite,
                         sw_renderer_effect(trial.renderer, "flash+unnoted"));
    assert_true(is_color(middle_of(trial), 255, 255, 255, 255));
    trial_end(trial);
}

TEST(an_arrays_bare_name_takes_all_its_values) {
    trial trial = begin("uniform vec2 mine_tints[2];\n" GREY("mine_tints[0].y + mine_tints[1].x"));
    sw_renderer *renderer = trial.renderer;
    const double values[] = {0.1, 0.2, 0.4, 0.8};
    assert_true(sw_renderer_set_uniform(renderer, "mine_tints", values, 4, NULL));
    assert_int_equal(red_of(trial), 153);
    assert_true(sw_renderer_set_uniform(renderer, "mine_tints", values + 1, 1, NULL));
    assert_int_equal(red_of(trial), 102);

    sw_error error;
    assert_false(sw_renderer_set_uniform(renderer, "mine_tints", values, 3, &error));
    assert_string_equal(error.message, "mine_tints (vec2[2]) takes 4 values, not 3");
    assert_false(
        sw_renderer_set_uniform(renderer, "mine_tints", (double[]){0, 0, 0, 1e99}, 4, NULL));
    assert_int_equal(red_of(trial), 102);
    assert_false(sw_renderer_set_uniform(renderer, "mine_tints[2]", values, 2, &error));
    assert_contains(error.message, "the elements are 0 to 1");
    assert_false(sw_renderer_set_uniform(renderer, "mine_tint", values, 2, &error));
    assert_contains(error.message, "the nearest names are mine_tints, ");
    assert_in_range(strlen(error.message), 0, 120);
    assert_true(sw_renderer_set_uniform(renderer, "mine_tints", NULL, 0, NULL));
    assert_int_equal(red_of(trial), 0);
    end(trial);
}

TEST(a_comment_may_be_in_any_encoding) {
    trial trial = begin("// caf\xe9\n/* \xb4\xfd\xbb\xfa */ // \x95\x5c\n" GREY("0.2"));
    assert_int_equal(red_of(trial), 51);
    end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_count_and_cost_nothing_while_they_are_equal),
        cmocka_unit_test(a_sprites_own_desc_makes_a_copy_of_it),
        cmocka_unit_test(a_borrowed_flip_leaves_the_blend),
        cmocka_unit_test(a_step_of_no_time_ends_the_events),
        cmocka_unit_test(a_driven_effect_rests_at_zero_but_for_a_demo),
        cmocka_unit_test(stacked_effects_take_their_params_in_turn),
        cmocka_unit_test(an_arrays_bare_name_takes_all_its_values),
        cmocka_unit_test(a_comment_may_be_in_any_encoding),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
