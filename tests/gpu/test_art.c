/* Sheets, scenes and the example effects, where a test needs more than the command line offers. */
#include "gpu/canvas.h"

#include "app/stage/stage.h"

/* A white TGA of 8 x 4. */
static sw_atlas *load_with_white_page(const char *descriptor) {
    uint8_t image[18 + 8 * 4 * 3] = {[2] = 2, [12] = 8, [14] = 4, [16] = 24};
    memset(image + 18, 255, sizeof image - 18);
    sw_file files[] = {{"sheet", descriptor, strlen(descriptor)},
                       {"page.tga", image, sizeof image}};
    sw_error error;
    sw_atlas *atlas = sw_atlas_load_memory(files, 2, NULL, &error);
    if (!atlas && strstr(error.message, "expat"))
        skip();
    assert_non_null(atlas);
    return atlas;
}

TEST(a_flipped_clip_whose_frames_differ_in_width_does_not_shake) {
    trial trial = trial_begin(
        load_with_white_page("<TextureAtlas imagePath='page.tga'>"
                             "<SubTexture name='a1' width='4' height='4' frameX='-5' frameY='-1' "
                             "frameWidth='10' frameHeight='6' pivotX='3' pivotY='2'/>"
                             "<SubTexture name='a2' x='4' width='4' height='4' frameX='-5' "
                             "frameY='-1' frameWidth='17' frameHeight='9'/>"
                             "</TextureAtlas>"),
        (sw_sprites_desc){0}, (sw_renderer_desc){0});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){.flip_x = true});
    for (int frame = 0; frame < 2; frame++) {
        assert_int_equal(state_of(trial.sprites, sprite).frame, frame);
        shot picture = shoot(trial, view_at(1));
        /* The patch lies 2 to 6 right of the pivot, and so 6 to 2 left of it when flipped. */
        assert_int_equal(count_covered(&picture), 16);
        assert_true(picture.at[SIDE / 2][SIDE / 2 - 6].a &&
                    picture.at[SIDE / 2 - 3][SIDE / 2 - 3].a);
        sw_sprites_advance(trial.sprites, 1.0 / 12);
    }
    trial_end(trial);
}

static sw_color orange(int x, int y) {
    return (sw_color){200, (uint8_t)(60 + x + y), 20, 255};
}

TEST(a_frame_that_is_added_between_draws_is_drawn) {
    static const uint8_t pixels[3][4] = {{9, 9, 9, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}};
    trial trial = trial_begin(sw_atlas_from_pixels(*pixels, 1, 1, NULL, NULL), (sw_sprites_desc){0},
                              (sw_renderer_desc){0});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){0});
    shot picture = shoot(trial, view_at(8));
    assert_int_equal(count_covered(&picture), 64);
    int page = sw_atlas_add_page(trial.atlas, "more", *pixels, 3, 1, NULL);
    int frame = sw_atlas_add_frame(trial.atlas, "pair", page, (sw_rect){1, 0, 2, 1}, NULL, NULL);
    assert_true(sw_sprite_set_clip(trial.sprites, sprite, SW_STILL(frame)));
    picture = shoot(trial, view_at(8));
    assert_int_equal(count_covered(&picture), 128);
    assert_true(is_color(picture.at[SIDE / 2][SIDE / 2 - 1], 255, 0, 0, 255));
    assert_true(is_color(picture.at[SIDE / 2][SIDE / 2], 0, 255, 0, 255));
    trial_end(trial);
}

static size_t texels_sent;

static void GLAD_API_PTR count_pages(GLenum target, GLint level, GLint x, GLint y, GLint z,
                                     GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                                     GLenum type, const void *pixels) {
    texels_sent += (size_t)width * (size_t)height;
    glTexSubImage3D(target, level, x, y, z, width, height, depth, format, type, pixels);
}

static void GLAD_API_PTR count_tables(GLenum target, GLint level, GLint inner, GLsizei width,
                                      GLsizei height, GLint border, GLenum format, GLenum type,
                                      const void *pixels) {
    texels_sent += (size_t)width * (size_t)height;
    glTexImage2D(target, level, inner, width, height, border, format, type, pixels);
}

static sw_gl_function load_with_counters(const char *name) {
    if (!strcmp(name, "glTexSubImage3D"))
        return (sw_gl_function)count_pages;
    return strcmp(name, "glTexImage2D") ? canvas_loader()(name) : (sw_gl_function)count_tables;
}

TEST(a_glyph_that_is_first_needed_in_play_sends_only_itself) {
    for (sw_playback playback = 0; playback <= SW_PLAYBACK_SHADER; playback++) {
        trial trial = {.atlas = strip_atlas(10)};
        trial.sprites =
            sw_sprites_create(trial.atlas, &(sw_sprites_desc){.playback = playback}, NULL);
        trial.renderer = sw_renderer_create(
            trial.atlas, &(sw_renderer_desc){.load_gl = load_with_counters}, NULL);
        sw_sprite label = sw_label_add(trial.sprites, &(sw_label_desc){.text = "l"}, NULL, NULL);
        const shot before = shoot(trial, view_at(1));
        texels_sent = 0;
        assert_true(sw_label_set_text(trial.sprites, label, "lW", NULL));
        const shot after = shoot(trial, view_at(1));
        assert_in_range(texels_sent, 1, 12 * 12);
        assert_true(count_covered(&after) > 2 * count_covered(&before));
        trial_end(trial);
    }
}

TEST(params_give_each_sprite_its_own_effect_in_one_draw) {
    const char *const names[] = {"flash", "dissolve", "palette", "sway", "scroll"};
    for (int i = 0; i < 5; i++) {
        trial trial = trial_begin(painted_atlas(24, 24, (sw_atlas_desc){0}, orange),
                                  (sw_sprites_desc){0}, (sw_renderer_desc){0});
        sw_sprite_desc desc = {.effect = sw_renderer_effect(trial.renderer, names[i]),
                               .params.x = i == 2 ? 2 : 0.25F};
        sw_sprite sprite = add_sprite(trial.sprites, desc);
        sw_sprites_advance(trial.sprites, 1.3);
        shot weak = shoot(trial, view_at(2));
        sw_sprite_set_params(trial.sprites, sprite, (sw_vec4){i == 3 ? 4 : 1, 0, 0, 0});
        shot strong = shoot(trial, view_at(2));
        assert_true(count_differing(&weak, &strong, 0) > 100);
        if (!strcmp(names[i], "dissolve"))
            assert_int_equal(count_covered(&strong), 0);
        trial_end(trial);
    }
}

TEST(villagers_face_the_way_that_they_walk) {
    enum { MOST = 20000 };
    static sw_sprite_state before[MOST];
    options options;
    stage stage;
    sw_error error;
    assert_true(options_parse(&options, 2, (char *[]){"", "--steps=200", NULL}, &error));
    assert_true(stage_open(&stage, &options, canvas_loader(), NULL, &error));
    sw_sprites *sprites = stage.scene.sprites;
    uint32_t count = (uint32_t)sw_sprites_describe(sprites).count;
    assert_in_range(count, 10000, MOST);
    for (uint32_t id = 0; id < count; id++)
        before[id] = state_of(sprites, sw_sprites_find(sprites, id));
    stage_step(&stage, 1.0 / 60);
    int walking = 0, astray = 0;
    for (uint32_t id = 0; id < count; id++) {
        sw_sprite_desc now = state_of(sprites, sw_sprites_find(sprites, id)).desc;
        const char *name =
            now.clip < SW_STILL(0) ? sw_atlas_describe(stage.atlas)->clips[now.clip].name : "";
        if (!strstr(name, "_walk_") || now.clip != before[id].desc.clip)
            continue;
        float dx = now.x - before[id].desc.x, dy = now.y - before[id].desc.y;
        float ahead =
            strstr(name, "_side") ? (now.flip_x ? -dx : dx) : (strstr(name, "_up") ? dy : -dy);
        walking += ahead > 0;
        astray += ahead < 0;
    }
    assert_true(walking > 4000);
    assert_in_range(astray, 0, walking / 200); /* a few are turning in this very step */
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_clip_whose_frames_differ_in_width_does_not_shake),
        cmocka_unit_test(a_frame_that_is_added_between_draws_is_drawn),
        cmocka_unit_test(a_glyph_that_is_first_needed_in_play_sends_only_itself),
        cmocka_unit_test(params_give_each_sprite_its_own_effect_in_one_draw),
        cmocka_unit_test(villagers_face_the_way_that_they_walk),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
