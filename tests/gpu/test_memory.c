#include "atlas/heap.h"
#include "gpu/canvas.h"
#include "support/folder.h"

#include "app/stage/stage.h"

static void open_stage(stage *stage, char **argv) {
    int argc = 0;
    while (argv[argc])
        argc++;
    options options;
    sw_error error;
    if (!options_parse(&options, argc, argv, &error) ||
        !stage_open(stage, &options, canvas_loader(), NULL, &error))
        fail_msg("%s", error.message);
}

static void run_frames(stage *stage, int frames) {
    for (int i = 0; i < frames; i++) {
        stage_step(stage, 1.0 / 60);
        assert_true(stage_draw(stage, SIDE, SIDE, NULL));
    }
}

TEST(a_steady_frame_allocates_nothing) {
    char *commands[][8] = {
        {"", "--count", "2k", "--zoom", "1", NULL},
        {"", "--scene", "swarm", "--count", "500", "--sort", "--alpha=0.5", NULL},
        {"", "--scene", "crowd", "--count", "500", "--method", "gpu", NULL}};
    for (int i = 0; i < 3; i++) {
        stage stage;
        open_stage(&stage, commands[i]);
        run_frames(&stage, 2);
        int64_t calls = heap.calls;
        run_frames(&stage, 100);
        assert_int_equal(heap.calls, calls);
        stage_close(&stage);
    }
}

TEST(nor_does_one_in_which_sprites_come_and_go) {
    enum { COUNT = 3000 };
    for (int i = 0; i < 6; i++) {
        trial trial =
            trial_begin(strip_atlas(0), (sw_sprites_desc){.order = i % 2, .capacity = COUNT},
                        (sw_renderer_desc){0});
        uint64_t seed = 7;
        int64_t calls = 0;
        for (int frame = 0; frame < 250; frame++) {
            for (int n = 0; n < COUNT / 100; n++)
                sw_sprite_remove(trial.sprites,
                                 sw_sprites_find(trial.sprites, random_below(&seed, COUNT)));
            while (sw_sprites_describe(trial.sprites).count < COUNT)
                add_sprite(trial.sprites, (sw_sprite_desc){.y = (float)random_below(&seed, 80) - 40,
                                                           .color = {1, 1, 1, 99}});
            if (i / 2 == 1)
                sw_sprites_borrow(trial.sprites, SW_FIELD_POSITION);
            sw_sprites_advance(trial.sprites, 1.0 / 60);
            sw_view view = view_at(i / 2 == 2 ? 3 : 1);
            assert_true(sw_renderer_draw(trial.renderer, trial.sprites, &view, NULL));
            calls = frame < 2 ? heap.calls : calls;
        }
        assert_int_equal(heap.calls, calls);
        trial_end(trial);
    }
}

TEST(nor_do_marks_phases_and_searches) {
    trial trial = trial_begin(strip_atlas(0), (sw_sprites_desc){.order = SW_ORDER_LAYER},
                              (sw_renderer_desc){0});
    assert_true(sw_sprites_mark_frame(trial.sprites, 0, 0, 1, NULL));
    for (int i = 0; i < 100; i++)
        add_sprite(trial.sprites, (sw_sprite_desc){.layer = i % 3, .seek = i * 0.01});
    sw_view view = view_at(4);
    shoot(trial, view);
    int64_t calls = heap.calls, marks = 0;
    for (int frame = 0; frame < 100; frame++) {
        sw_sprite found[100];
        assert_int_equal(sw_sprites_in_box(trial.sprites, &view, (sw_box){{0, 0}, {1, 1}}, NULL,
                                           NULL, found, 100),
                         100);
        sw_sprite top =
            sw_sprites_pick(trial.sprites, &view, (sw_vec2){48, 48}, SW_PICK_TEXEL, NULL, NULL);
        assert_true(sw_sprite_set_clip_in_phase(trial.sprites, top, frame % 2 ? SW_ONCE(0) : 0));
        sw_sprites_advance(trial.sprites, 1.0 / 60);
        for (sw_event event = {0}; sw_sprites_next_event(trial.sprites, &event);)
            marks += sw_sprite_marks_entered(trial.sprites, event.sprite);
        shoot(trial, view);
    }
    assert_true(marks > 100);
    assert_int_equal(heap.calls, calls);
    trial_end(trial);
}

TEST(nor_does_watching_files) {
    enter_folder();
    put_file("effects/mine.glsl", "vec4 effect(Sprite s) { return vec4(1); }");
    trial trial = trial_begin(strip_atlas(0), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    assert_true(sw_renderer_load_shaders(trial.renderer, ".", NULL));
    int64_t calls = 0;
    for (int frame = 0; frame < 10; frame++, usleep(10000)) {
        assert_int_equal(sw_reload(&trial.atlas, &trial.sprites, 1, &trial.renderer, 1, NULL),
                         SW_RELOAD_NOTHING);
        calls = frame ? calls : heap.calls;
    }
    assert_int_equal(heap.calls, calls);
    trial_end(trial);
    leave_folder();
}

TEST(a_sprite_takes_at_most_128_bytes_sorted_and_however_the_store_grew) {
    sw_atlas *atlas = strip_atlas(0);
    int64_t before = heap.held;
    sw_sprites *sprites = sw_sprites_create(atlas, &(sw_sprites_desc){.order = SW_ORDER_Y}, NULL);
    sw_renderer *renderer =
        sw_renderer_create(atlas, &(sw_renderer_desc){.load_gl = canvas_loader()}, NULL);
    sw_view view = sw_view_2d(0, 0, 1, SIDE, SIDE);
    for (int count = 1; count <= 400000; count++) {
        add_sprite(sprites,
                   (sw_sprite_desc){SW_ONCE(0), .y = (float)count, .rotation = 1, .params.x = 1});
        if (count < 200000 || count % 10000)
            continue;
        assert_true(sw_renderer_draw(renderer, sprites, &view, NULL));
        size_t stated = sw_sprites_describe(sprites).bytes + sw_renderer_stats(renderer).bytes;
        assert_in_range(heap.held - before, stated, stated + (512 << 10)); /* with the shaders */
        assert_in_range(heap.held - before, 0, (int64_t)count * 128);
    }
    sw_renderer_destroy(renderer);
    trial_end((trial){atlas, sprites, NULL});
}

static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 20000; name++)
        count += glIsProgram(name) + glIsShader(name) + glIsBuffer(name) + glIsTexture(name) +
                 glIsVertexArray(name);
    return count;
}

TEST(a_thousand_reloads_leak_no_gl_object_or_memory) {
    static const char *const versions[] = {
        "uniform float mine_red = 0.2;\nvec4 effect(Sprite s) { return vec4(mine_red, 0, 0, 1); }",
        "vec4 effect(Sprite s) { return typo; }",
        "vec4 effect(Sprite s) { return vec4(0.4, 0, 0, 1); }", "#include \"missing.glsl\""};
    if (getenv("SW_TEST_AS_GPU")) /* a reload takes no notice of that */
        skip();
    enter_folder();
    int objects_before = count_gl_objects(), objects = 0;
    int64_t held_before = heap.held, held = 0;
    trial trial = trial_begin(strip_atlas(0), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){0});
    for (int i = 0; i < 1004; i++) {
        put_file("effects/mine.glsl", versions[i % 4]);
        assert_int_equal(sw_renderer_load_shaders(trial.renderer, ".", NULL), i % 2 == 0);
        sw_sprite_set_effect(trial.sprites, sprite, sw_renderer_effect(trial.renderer, "mine"));
        if (i % 100 < 4)
            assert_int_equal(shoot(trial, view_at(8)).at[SIDE / 2][SIDE / 2].r,
                             i % 4 < 2 ? 51 : 102);
        if (i == 3) {
            objects = count_gl_objects();
            held = heap.held;
        }
    }
    assert_int_equal(count_gl_objects(), objects);
    assert_in_range(heap.held, 0, held + 4096); /* malloc rounds sizes up unevenly */
    trial_end(trial);
    assert_int_equal(count_gl_objects(), objects_before);
    assert_int_equal(heap.held, held_before);
    leave_folder();
}

static bool use_everything(const sw_atlas *atlas, sw_error *error) {
    sw_renderer_desc desc = {.dry_run = true};
    sw_view view = view_at(1);
    sw_sprites *sprites =
        sw_sprites_create(atlas, &(sw_sprites_desc){.order = SW_ORDER_Y, .threads = 1}, error);
    sw_renderer *renderer = sprites ? sw_renderer_create(atlas, &desc, error) : NULL;
    bool done = renderer != NULL;
    for (int i = 0; done && i < 400; i++)
        done = sw_sprite_add(sprites, &(sw_sprite_desc){.y = (float)i}, error).generation;
    done = done && sw_sprites_set_atlas(sprites, atlas, error) &&
           sw_sprites_mark_frame(sprites, 0, 1, 1, error) &&
           sw_renderer_draw(renderer, sprites, &view, error) &&
           sw_renderer_load_shaders(renderer, ".", error) &&
           sw_renderer_save_uniform(renderer, "mine_x", error);
    sw_renderer_destroy(renderer);
    sw_sprites_destroy(sprites);
    return done;
}

TEST(each_failed_allocation_gives_a_message_and_loses_nothing) {
    if (getenv("SW_TEST_AS_GPU")) /* a dry run meets no driver */
        skip();
    const char *effect = "#include \"../shared.glsl\"\nuniform float mine_x = 1.0;\nvec4 "
                         "effect(Sprite s) { return vec4(1); }";
    enter_folder();
    put_file("effects/mine.glsl", effect);
    put_file("shared.glsl", "");
    sw_atlas *atlas = strip_atlas(0);
    int64_t calls = heap.calls;
    assert_true(use_everything(atlas, NULL));
    calls = heap.calls - calls;
    int failures = 0;
    for (int64_t call = 1; call <= calls; call++) {
        sw_error error = {SW_OK, ""};
        heap.failing_call = heap.calls + call;
        bool done = use_everything(atlas, &error);
        heap.failing_call = 0;
        failures += !done;
        if (!done)
            assert_contains(error.message, "memory");
        expect_file("effects/mine.glsl", effect);
    }
    assert_true(failures > calls / 2);
    sw_atlas_destroy(atlas);
    leave_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(nor_does_one_in_which_sprites_come_and_go),
        cmocka_unit_test(nor_do_marks_phases_and_searches),
        cmocka_unit_test(nor_does_watching_files),
        cmocka_unit_test(a_sprite_takes_at_most_128_bytes_sorted_and_however_the_store_grew),
        cmocka_unit_test(a_thousand_reloads_leak_no_gl_object_or_memory),
        cmocka_unit_test(each_failed_allocation_gives_a_message_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
