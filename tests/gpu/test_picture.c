/* The rules for what a sprite looks like, on rendered pixels. */
#include "gpu/canvas.h"

#include <math.h>
#include <stdlib.h>

static const sw_atlas_desc uncut, three_by_three = {.columns = 3, .rows = 3};

static float between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)random_below(seed, 1 << 20) / (1 << 20);
}

/* Unpadded cells of 21 x 21, an awkward size for mipmaps: green in the middle, red all round. */
static sw_color green_among_red(int x, int y) {
    return x / 21 == 1 && y / 21 == 1 ? (sw_color){0, 255, 0, 255} : (sw_color){255, 0, 0, 255};
}

TEST(no_sprite_shows_its_neighbour_at_any_place_zoom_turn_or_filter) {
    uint64_t seed = 1;
    for (int variant = 0; variant < 6; variant++) {
        int effect = variant / 2;
        /* The sheet shader is given the whole image, and has to keep to its cell by itself. */
        bool whole = effect == SW_EFFECT_SHEET;
        trial trial =
            trial_begin(painted_atlas(63, 63, whole ? uncut : three_by_three, green_among_red),
                        (sw_sprites_desc){0}, (sw_renderer_desc){.filter = variant % 2});
        sw_sprite sprite =
            add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(whole ? 0 : 4),
                                                       .effect = effect,
                                                       .params = {3, 3, 0, 4}});
        int covered = 0;
        for (int i = 0; i < 300; i++) {
            float zoom = i % 3 ? exp2f(between(&seed, -4, 2)) : (float)(1 + i % 4);
            sw_sprite_set_position(trial.sprites, sprite, between(&seed, -1, 1),
                                   (float)(i % 64) / 64);
            sw_sprite_set_rotation(trial.sprites, sprite, i % 2 ? between(&seed, 0, 7) : 0);
            sw_sprites_advance(trial.sprites, whole ? 0 : 0.37);
            shot picture = shoot(trial, view_at(zoom));
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    assert_true(is_color(picture.at[y][x], 0, 0, 0, 0) ||
                                is_color(picture.at[y][x], 0, 255, 0, 255));
            covered += count_covered(&picture);
        }
        assert_true(covered > 100000);
        trial_end(trial);
    }
}

static sw_color numbered(int x, int y) {
    return (sw_color){(uint8_t)x, (uint8_t)y, 255, 255};
}

TEST(at_whole_zoom_every_texel_is_the_same_size_wherever_the_sprite_lies) {
    trial trial = trial_begin(painted_atlas(21, 21, three_by_three, numbered), (sw_sprites_desc){0},
                              (sw_renderer_desc){0});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(4)});
    for (int zoom = 1; zoom <= 7; zoom++)
        for (int step = 0; step <= 64; step++) {
            float offset = (float)step / 64 / (float)zoom;
            sw_sprite_set_position(trial.sprites, sprite, 1000 + offset, offset);
            sw_sprite_set_flip(trial.sprites, sprite, step & 1, step & 2);
            shot picture = shoot(trial, sw_view_2d(1000, 0, (float)zoom, SIDE, SIDE));
            int pixels[21][21] = {{0}};
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    pixels[picture.at[y][x].g][picture.at[y][x].r] += picture.at[y][x].a > 0;
            for (int y = 0; y < 21; y++)
                for (int x = 0; x < 21; x++)
                    assert_int_equal(pixels[y][x], x / 7 == 1 && y / 7 == 1 ? zoom * zoom : 0);
        }
    trial_end(trial);
}

static sw_color white_disc(int x, int y) {
    bool inside = (x - 32) * (x - 32) + (y - 32) * (y - 32) < 400;
    return inside ? (sw_color){255, 255, 255, 255} : (sw_color){0, 0, 0, 0};
}

TEST(filtering_leaves_no_dark_fringe) {
    trial trial = trial_begin(painted_atlas(64, 64, uncut, white_disc), (sw_sprites_desc){0},
                              (sw_renderer_desc){.filter = SW_FILTER_LINEAR});
    add_sprite(trial.sprites, (sw_sprite_desc){.rotation = 0.4F});
    for (int i = 0; i < 6; i++) {
        shot picture = shoot(trial, view_at(1.9F / (float)(1 + i * i / 2.0)));
        int soft = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                assert_int_equal(picture.at[y][x].r, picture.at[y][x].a);
                soft += picture.at[y][x].a > 0 && picture.at[y][x].a < 255;
            }
        assert_true(soft > 8);
    }
    trial_end(trial);
}

static sw_color checker(int x, int y) {
    uint8_t level = (x + y) % 2 ? 255 : 0;
    return (sw_color){level, level, level, 255};
}

TEST(fine_detail_does_not_shimmer_down_to_an_eighth) {
    for (int effect = SW_EFFECT_NONE; effect <= SW_EFFECT_SHEET; effect++) {
        trial trial = trial_begin(painted_atlas(128, 128, uncut, checker), (sw_sprites_desc){0},
                                  (sw_renderer_desc){.filter = SW_FILTER_LINEAR});
        sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){.effect = effect});
        for (int i = 0; i < 26; i++) {
            sw_sprite_set_position(trial.sprites, sprite, (float)i * 0.13F, (float)i * 0.29F);
            sw_sprites_advance(trial.sprites, 0.21);
            shot picture = shoot(trial, view_at(4 / (float)(8 + i % 13 * 2)));
            for (int y = -5; y < 5; y++)
                for (int x = -5; x < 5; x++)
                    assert_in_range(picture.at[SIDE / 2 + y][SIDE / 2 + x].r, 124, 131);
        }
        trial_end(trial);
    }
}

static sw_color waves(int x, int y) {
    const float turn = 6.2831853F;
    return (sw_color){(uint8_t)lroundf(128 + 100 * sinf((float)x * turn / 42)),
                      (uint8_t)lroundf(128 + 100 * sinf((float)y * turn / 42)), 0, 255};
}

TEST(a_scrolled_region_has_no_seam_at_any_scale) {
    for (int filter = SW_FILTER_NEAREST; filter <= SW_FILTER_LINEAR; filter++) {
        trial trial = trial_begin(painted_atlas(42, 42, uncut, waves), (sw_sprites_desc){0},
                                  (sw_renderer_desc){.filter = filter});
        add_sprite(trial.sprites, (sw_sprite_desc){.effect = SW_EFFECT_SCROLL});
        for (int i = 0; i < 30; i++) {
            float zoom = (float[]){0.5F, 1, 2}[i % 3];
            sw_sprites_advance(trial.sprites, 0.31);
            shot picture = shoot(trial, view_at(zoom));
            /* The steepest the waves get is 15 levels a texel. */
            int half = (int)(20 * zoom),
                most = (int)ceilf(15.5F / (filter ? zoom : fminf(zoom, 1))) + 1;
            for (int y = SIDE / 2 - half; y < SIDE / 2 + half - 1; y++)
                for (int x = SIDE / 2 - half; x < SIDE / 2 + half - 1; x++) {
                    assert_int_equal(picture.at[y][x].a, 255);
                    assert_in_range(abs(picture.at[y][x].r - picture.at[y][x + 1].r), 0, most);
                    assert_in_range(abs(picture.at[y][x].g - picture.at[y + 1][x].g), 0, most);
                }
        }
        trial_end(trial);
    }
}

static sw_color corner_mark(int x, int y) {
    return x >= 1 && x < 6 && y >= 2 && y < 5 ? numbered(x, y) : (sw_color){0, 0, 0, 0};
}

TEST(flips_and_turns_are_about_the_pivot_and_screen_views_stay_upright) {
    trial trial = trial_begin(painted_atlas(20, 16, uncut, corner_mark), (sw_sprites_desc){0},
                              (sw_renderer_desc){0});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){0});
    shot plain = shoot(trial, view_at(1));
    assert_true(is_color(plain.at[SIDE / 2 + 8 - 3][SIDE / 2 - 10 + 1], 1, 2, 255, 255));
    sw_sprite_set_flip(trial.sprites, sprite, true, false);
    shot mirrored = shoot(trial, view_at(1));
    sw_sprite_set_flip(trial.sprites, sprite, false, false);
    sw_sprite_set_rotation(trial.sprites, sprite, 1.5707963F);
    shot turned = shoot(trial, view_at(1));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            assert_memory_equal(&plain.at[y][x], &mirrored.at[y][SIDE - 1 - x], 4);
            assert_memory_equal(&plain.at[y][x], &turned.at[x][SIDE - 1 - y], 4);
        }
    sw_sprite_set_rotation(trial.sprites, sprite, 0);
    sw_sprite_set_position(trial.sprites, sprite, SIDE / 2.0F, SIDE / 2.0F + 5);
    shot on_screen = shoot(trial, sw_view_screen(SIDE, SIDE));
    assert_memory_equal(plain.at[5], on_screen.at[0], sizeof plain.at[0] * (SIDE - 5));
    trial_end(trial);
}

TEST(colour_multiplies_the_texel_and_blends_source_over) {
    trial trial = trial_begin(painted_atlas(64, 64, uncut, white_disc), (sw_sprites_desc){0},
                              (sw_renderer_desc){0});
    add_sprite(trial.sprites, (sw_sprite_desc){.color = {200, 0, 0, 255}});
    add_sprite(trial.sprites, (sw_sprite_desc){.color = {0, 100, 255, 51}});
    assert_true(is_color(shoot(trial, view_at(1)).at[SIDE / 2][SIDE / 2], 160, 20, 51, 255));
    trial_end(trial);
}

TEST(an_atlas_that_outgrows_one_texture_is_still_one_draw) {
    shot pictures[2];
    for (int i = 0; i < 2; i++) {
        trial trial =
            trial_begin(painted_atlas(63, 63, three_by_three, numbered), (sw_sprites_desc){0},
                        (sw_renderer_desc){.max_texture_side = i * 32});
        for (int frame = 0; frame < 9; frame++)
            add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(frame),
                                                       .x = (float)(frame - 4) * 9,
                                                       .y = (float)(frame % 3) * 21});
        pictures[i] = shoot(trial, view_at(1));
        assert_int_equal(sw_renderer_stats(trial.renderer).draw_calls, 1);
        sw_error error;
        sw_renderer_desc tiny = {.load_gl = canvas_loader(), .max_texture_side = 16};
        assert_null(sw_renderer_create(trial.atlas, &tiny, &error));
        assert_contains(error.message, "21x21");
        trial_end(trial);
    }
    assert_true(count_covered(&pictures[0]) > 3000);
    assert_int_equal(count_differing(&pictures[0], &pictures[1], 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sprite_shows_its_neighbour_at_any_place_zoom_turn_or_filter),
        cmocka_unit_test(at_whole_zoom_every_texel_is_the_same_size_wherever_the_sprite_lies),
        cmocka_unit_test(filtering_leaves_no_dark_fringe),
        cmocka_unit_test(fine_detail_does_not_shimmer_down_to_an_eighth),
        cmocka_unit_test(a_scrolled_region_has_no_seam_at_any_scale),
        cmocka_unit_test(flips_and_turns_are_about_the_pivot_and_screen_views_stay_upright),
        cmocka_unit_test(colour_multiplies_the_texel_and_blends_source_over),
        cmocka_unit_test(an_atlas_that_outgrows_one_texture_is_still_one_draw),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
