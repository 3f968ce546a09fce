/* Depth order, culling, trimmed quads, skipped streams and shader playback save work, and must
 * never show. */
#include "gpu/canvas.h"

#include <stdio.h>

static sw_color blobs(int x, int y) {
    bool inside = x % 12 > x / 12 && x % 12 < 11 && y > 1 && (x * 7 + y * 3) % 5;
    return inside ? (sw_color){(uint8_t)(x * 5), (uint8_t)(y * 20), 200, 255}
                  : (sw_color){0, 0, 0, 0};
}

static sw_atlas *blob_atlas(void) {
    return painted_atlas(48, 12, (sw_atlas_desc){.columns = 4, .rows = 1}, blobs);
}

/* Adds, removes and changes sprites, many of them level with each other. */
static void stir(sw_sprites *sprites, uint64_t *seed) {
    for (int i = 0; i < 150; i++) {
        sw_sprite_desc sprite = {.flip_x = i % 2,
                                 .hidden = i == 7,
                                 .layer = i % 3 - 1,
                                 .effect = i % 40 == 3 ? 1 + i / 80 : 0};
        sprite.x = (float)random_below(seed, 2000) / 10 - 100;
        sprite.y = (float)random_below(seed, 60) * 3 - 90;
        sprite.rotation = i % 5 ? 0 : (float)random_below(seed, 100);
        sprite.color = (sw_color){(uint8_t)random_below(seed, 256), 255, (uint8_t)i, 255};
        add_sprite(sprites, sprite);
    }
    for (int i = 0; i < 40; i++)
        sw_sprite_remove(sprites, sw_sprites_find(sprites, random_below(seed, 600)));
    for (int i = 0; i < 40; i++)
        sw_sprite_set_position(sprites, sw_sprites_find(sprites, random_below(seed, 600)), (float)i,
                               9);
}

TEST(every_strategy_draws_the_same_frames) {
    enum { FRAMES = 12 };
    static shot wanted[FRAMES];
    for (int variant = 0; variant < 12; variant++) {
        sw_renderer_desc desc = {.ordering = variant % 2 ? SW_ORDERING_DEPTH : SW_ORDERING_SORT,
                                 .streaming = (sw_streaming[]){SW_STREAM_ORPHAN, SW_STREAM_RING,
                                                               SW_STREAM_AUTO}[variant / 2 % 3]};
        trial trial = trial_begin(
            blob_atlas(), (sw_sprites_desc){.order = SW_ORDER_Y, .playback = variant / 6}, desc);
        uint64_t seed = 3;
        for (int frame = 0; frame < FRAMES; frame++) {
            if (frame % 3 == 0)
                stir(trial.sprites, &seed);
            sw_sprites_advance(trial.sprites, 0.05);
            /* The reference has a new renderer for each frame, so it can have nothing stale. */
            if (!variant) {
                sw_renderer_destroy(trial.renderer);
                desc.load_gl = canvas_loader();
                trial.renderer = sw_renderer_create(trial.atlas, &desc, NULL);
            }
            shot picture = shoot(trial, view_at((float[]){0.45F, 0.45F, 1, 2.3F}[frame % 4]));
            assert_int_equal(sw_renderer_stats(trial.renderer).ordering, desc.ordering);
            if (!variant)
                wanted[frame] = picture;
            assert_true(count_covered(&picture) > 1000);
            assert_int_equal(count_differing(&picture, &wanted[frame], 0), 0);
        }
        trial_end(trial);
    }
}

/* On a software renderer this many are drawn front to back. */
TEST(a_dense_heap_is_the_same_by_depth_as_by_blending) {
    for (int order = SW_ORDER_Y; order <= SW_ORDER_CREATION; order++) {
        shot pictures[2];
        for (int by_depth = 0; by_depth < 2; by_depth++) {
            trial trial = trial_begin(
                blob_atlas(), (sw_sprites_desc){.order = order},
                (sw_renderer_desc){.ordering = by_depth ? SW_ORDERING_AUTO : SW_ORDERING_SORT});
            uint64_t seed = 8;
            for (int i = 0; i < 12; i++)
                stir(trial.sprites, &seed);
            pictures[by_depth] = shoot(trial, view_at(1));
            sw_draw_stats stats = sw_renderer_stats(trial.renderer);
            assert_int_equal(stats.ordering == SW_ORDERING_DEPTH,
                             by_depth && (order != SW_ORDER_CREATION || stats.software));
            trial_end(trial);
        }
        assert_int_equal(count_differing(&pictures[0], &pictures[1], 0), 0);
    }
}

TEST(culling_drops_only_what_cannot_be_seen) {
    trial trial =
        trial_begin(blob_atlas(), (sw_sprites_desc){.order = SW_ORDER_Y}, (sw_renderer_desc){0});
    uint64_t seed = 4;
    for (int i = 0; i < 5; i++)
        stir(trial.sprites, &seed);
    /* A viewport far larger than the canvas shows the same pixels, but holds every sprite. */
    sw_view wide = sw_view_2d(0, 0, 1, SIDE * 3, SIDE * 3);
    wide.x = wide.y = -SIDE;
    shot whole = shoot(trial, wide);
    int all = sw_renderer_stats(trial.renderer).sprites_drawn;
    shot culled = shoot(trial, view_at(1));
    assert_true(sw_renderer_stats(trial.renderer).sprites_drawn < all * 2 / 3);
    /* A turned sprite's edge can round either way under another matrix. */
    assert_in_range(count_differing(&whole, &culled, 0), 0, 12);
    trial_end(trial);
}

TEST(neither_layers_nor_a_giant_coarsen_the_order) {
    for (int i = 0; i < 8; i++) {
        trial trial = trial_begin(
            strip_atlas(0), (sw_sprites_desc){.order = SW_ORDER_Y},
            (sw_renderer_desc){.ordering = i & 1 ? SW_ORDERING_DEPTH : SW_ORDERING_SORT});
        for (int n = 0; n < 2; n++)
            add_sprite(trial.sprites,
                       (sw_sprite_desc){
                           .clip = SW_STILL(1 + n), .y = (float)n / 8, .scale_x = 8, .scale_y = 8});
        add_sprite(trial.sprites, (sw_sprite_desc){.layer = i & 2 ? -128 : -1,
                                                   .scale_x = 1e5F,
                                                   .scale_y = 1e5F,
                                                   .hidden = i & 4});
        add_sprite(trial.sprites, (sw_sprite_desc){.layer = i & 2 ? 127 : 0, .x = 30, .y = 2e4F});
        assert_int_equal(shoot(trial, view_at(1)).at[SIDE / 2][SIDE / 2].r, 1);
        trial_end(trial);
    }
}

static sw_ordering ordering_of(trial trial, sw_view view) {
    shoot(trial, view);
    return sw_renderer_stats(trial.renderer).ordering;
}

TEST(depth_order_is_used_only_where_it_is_exact) {
    trial trial = trial_begin(blob_atlas(), (sw_sprites_desc){.order = SW_ORDER_Y},
                              (sw_renderer_desc){.ordering = SW_ORDERING_DEPTH});
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){0});
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_DEPTH);
    assert_int_equal(ordering_of(trial, sw_view_2d(0, 0, 1, SIDE, SIDE)), SW_ORDERING_SORT);
    sw_view perspective = view_at(1);
    perspective.matrix[7] = 0.001F;
    assert_int_equal(ordering_of(trial, perspective), SW_ORDERING_SORT);
    sw_sprite_set_color(trial.sprites, sprite, (sw_color){255, 255, 255, 254});
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
    sw_sprite_set_color(trial.sprites, sprite, (sw_color){255, 255, 255, 255});
    int ghost = sw_renderer_add_effect(trial.renderer, "ghost",
                                       "vec4 effect(Sprite s) { return vec4(0.4); }", NULL);
    sw_sprite_set_effect(trial.sprites, sprite, ghost);
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
    sw_sprite_set_effect(trial.sprites, sprite, SW_EFFECT_NONE);
    sw_renderer_set_overall_effect(trial.renderer, ghost);
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
    sw_renderer_set_overall_effect(trial.renderer, sw_renderer_effect(trial.renderer, "sway"));
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_DEPTH);
    sw_sprite_set_blend(trial.sprites, sprite, SW_BLEND_ADD);
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
    sw_sprite_set_blend(trial.sprites, sprite, SW_BLEND_OVER);
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_DEPTH);
    sw_renderer_add_effect(trial.renderer, "sway",
                           "//! blend add\nvec2 displace(Sprite s) { return vec2(0.0); }", NULL);
    assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
    trial_end(trial);

    for (int linear = 0; linear < 2; linear++) {
        sw_atlas *atlas = sw_atlas_from_pixels((uint8_t[]){9, 9, 9, 255, 9, 9, 9, 254}, 2, 1,
                                               &(sw_atlas_desc){.columns = 2, .rows = 1}, NULL);
        trial = trial_begin(atlas, (sw_sprites_desc){.order = SW_ORDER_Y},
                            (sw_renderer_desc){.filter = linear, .ordering = SW_ORDERING_DEPTH});
        sw_ordering when_hard = linear ? SW_ORDERING_SORT : SW_ORDERING_DEPTH;
        sprite = add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(0)});
        assert_int_equal(ordering_of(trial, view_at(1)), when_hard);
        sw_sprite soft = add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL(1)});
        assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
        sw_sprite_remove(trial.sprites, soft);
        assert_int_equal(ordering_of(trial, view_at(1)), when_hard);
        sw_sprite_set_clip(trial.sprites, sprite, 0);
        assert_int_equal(ordering_of(trial, view_at(1)), SW_ORDERING_SORT);
        trial_end(trial);
    }
}

static int covered_with(const char *effect, float x) {
    trial trial = trial_begin(blob_atlas(), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    add_sprite(trial.sprites,
               (sw_sprite_desc){
                   .x = x, .effect = sw_renderer_add_effect(trial.renderer, "test", effect, NULL)});
    shot picture = shoot(trial, view_at(1));
    trial_end(trial);
    return count_covered(&picture);
}

#define SOLID "vec4 effect(Sprite s) { return vec4(1.0); }\n"

TEST(effects_are_neither_trimmed_nor_culled_away) {
    assert_int_equal(covered_with(SOLID, 0), 12 * 12);
    assert_int_equal(covered_with("//! margin 30\n" SOLID, SIDE / 2.0F + 34), 2 * 72);
    assert_int_equal(
        covered_with(SOLID "vec2 displace(Sprite s) { return vec2(-5000.0, 0.0); }", 5000),
        12 * 12);
}

TEST(nor_are_stacks_and_overall_effects_whose_margins_and_reaches_add_up) {
    trial trial = trial_begin(blob_atlas(), (sw_sprites_desc){0}, (sw_renderer_desc){0});
    sw_renderer_add_effect(trial.renderer, "wide", "//! margin 10\n" SOLID, NULL);
    sw_renderer_add_effect(trial.renderer, "far",
                           "//! reach 50\nvec2 displace(Sprite s) { return vec2(-50.0, 0.0); }",
                           NULL);
    int both = sw_renderer_effect(trial.renderer, "far+wide+far+wide");
    add_sprite(trial.sprites, (sw_sprite_desc){.x = SIDE / 2.0F + 124, .effect = both});
    sw_sprite plain = add_sprite(trial.sprites, (sw_sprite_desc){.x = SIDE / 2.0F + 124});
    shot picture = shoot(trial, view_at(1));
    assert_int_equal(count_covered(&picture), 2 * 52);
    sw_renderer_set_overall_effect(trial.renderer, both);
    picture = shoot(trial, view_at(1));
    assert_int_equal(count_covered(&picture), (46 + 20) * 92 + 2 * 52);
    assert_int_equal(sw_renderer_stats(trial.renderer).sprites_drawn, 2);
    sw_sprite_set_position(trial.sprites, plain, 1000, 0);
    shoot(trial, view_at(1));
    assert_int_equal(sw_renderer_stats(trial.renderer).sprites_drawn, 1);
    trial_end(trial);
}

static trial forest(int trees, const char *source) {
    trial trial =
        trial_begin(blob_atlas(), (sw_sprites_desc){.order = SW_ORDER_Y}, (sw_renderer_desc){0});
    int effect = source ? sw_renderer_add_effect(trial.renderer, "sway", source, NULL)
                        : sw_renderer_effect(trial.renderer, "sway");
    assert_true(effect > 0);
    for (int i = 0; i < trees; i++) {
        int column = i % 500, row = i / 500;
        add_sprite(trial.sprites, (sw_sprite_desc){.x = (float)(column - 250) * 14,
                                                   .y = (float)(row - 200) * 14,
                                                   .effect = effect,
                                                   .params.x = (float)(i % 60)});
    }
    return trial;
}

static const char *builtin_text(const char *name) {
    int index = 0;
    while (strcmp(sw_builtin_shader(index)->name, name) != 0)
        index++;
    return sw_builtin_shader(index)->bytes;
}

TEST(a_stated_reach_lets_swaying_trees_be_culled) {
    enum { TREES = 200000 };
    static char unbounded[4096];
    snprintf(unbounded, sizeof unbounded, "%s", builtin_text("effects/sway.glsl"));
    strstr(unbounded, "//! reach")[2] = ' ';
    trial culled = forest(TREES, NULL), whole = forest(TREES, unbounded);
    for (int frame = 0; frame < 2; frame++) {
        sw_sprites_advance(culled.sprites, 0.7);
        sw_sprites_advance(whole.sprites, 0.7);
        shot got = shoot(culled, view_at(1)), wanted = shoot(whole, view_at(1));
        assert_true(count_covered(&wanted) > 1000);
        assert_int_equal(count_differing(&got, &wanted, 0), 0);
    }
    assert_int_equal(sw_renderer_stats(whole.renderer).sprites_drawn, TREES);
    assert_in_range(sw_renderer_stats(culled.renderer).sprites_drawn, 50, 1000);
    assert_in_range(sw_renderer_stats(culled.renderer).upload_bytes, 1, 50000);
    trial_end(culled);
    trial_end(whole);

    assert_int_equal(covered_with("//! reach 100\n" SOLID
                                  "vec2 displace(Sprite s) { return vec2(-100.0, 0.0); }",
                                  140),
                     12 * 12);
}

static shot draw_with(const char *source, const char *overall, int frame, sw_vec4 params,
                      float zoom, bool *by_depth) {
    trial trial = trial_begin(blob_atlas(), (sw_sprites_desc){.order = SW_ORDER_Y},
                              (sw_renderer_desc){.ordering = SW_ORDERING_DEPTH});
    int effect = sw_renderer_add_effect(trial.renderer, "test", source, NULL);
    assert_true(effect > 0);
    assert_true(!overall ||
                sw_renderer_set_overall_effect(
                    trial.renderer, sw_renderer_add_effect(trial.renderer, "over", overall, NULL)));
    assert_true(
        sw_renderer_set_uniform(trial.renderer, "light_color", (double[]){3, 0.5, -1}, 3, NULL));
    for (int i = 0; i < 4; i++) {
        int column = i % 2, row = i / 2;
        add_sprite(trial.sprites, (sw_sprite_desc){.clip = SW_STILL((frame + i) % 4),
                                                   .x = (float)(column * 14 - 7),
                                                   .y = (float)(row * 14 - 7),
                                                   .flip_x = row,
                                                   .color = {255, 200, 255, 255},
                                                   .effect = effect,
                                                   .params = params});
        params.x += params.z ? 0 : 0.37F;
    }
    shot picture = shoot(trial, view_at(zoom));
    *by_depth = sw_renderer_stats(trial.renderer).ordering == SW_ORDERING_DEPTH;
    trial_end(trial);
    return picture;
}

#define SCROLL "//! lit\nvec4 window(Sprite s) { return vec4(1.0, 1.0, s.params.xy); }\n"
#define SCROLL_PER_PIXEL                                                                           \
    "vec4 effect(Sprite s) { return lambert(sprite_texel_wrapped(s, s.uv + s.params.xy) * "        \
    "s.color); }\n"
#define CELL "vec4 window(Sprite s) { return vec4(1.0, 1.0, s.params.xy) / s.params.zwzw; }\n"
#define CELL_PER_PIXEL                                                                             \
    "vec4 effect(Sprite s) { vec2 cell = s.params.xy, grid = s.params.zw;\n"                       \
    "return sprite_texel_in_cell(s, (s.uv + cell) / grid, cell, grid) * s.color; }\n"
#define BEND "vec2 displace(Sprite s) { return vec2(s.uv.x * s.uv.y * 2.3, s.uv.y * 0.3); }\n"
#define AS_IT_IS "vec4 effect(Sprite s) { return sprite_texel(s, s.uv) * s.color; }\n"

/* The depth test is used only if no pixel runs an effect, which shows the path that was taken. */
TEST(windows_and_displacements_draw_what_an_effect_for_each_pixel_would) {
    static const struct {
        const char *shared, *per_pixel;
        sw_vec4 params;
    } cases[] = {
        {SCROLL, SCROLL_PER_PIXEL, {0, 0, 0, 0}},
        {SCROLL, SCROLL_PER_PIXEL, {-2.3F, 0.71F, 0, 0}},
        {CELL, CELL_PER_PIXEL, {0, 0, 1, 1}},
        {CELL, CELL_PER_PIXEL, {0, 2, 3, 3}},
        {CELL, CELL_PER_PIXEL, {4, 1, 5, 7}},
        {CELL, CELL_PER_PIXEL, {1, 0, 2, 1}},
        {"//! reach 3\n//! margin 2\n" BEND, "//! margin 2\n" BEND AS_IT_IS, {0, 0, 0, 0}}};
    /* It draws on clear texels too, and shows its uv. */
    const char *tinted = "vec4 effect(Sprite s) { vec4 own = sprite_texel(s, s.uv);\n"
                         "return vec4(own.gbr * 0.5 + vec3(s.uv * 0.5, own.a * 0.3), 1.0); }\n";
    for (size_t i = 0; i < 3 * sizeof cases / sizeof *cases; i++) {
        bool shared_by_depth, per_pixel_by_depth;
        const char *overall = i % 3 == 2 ? tinted : NULL;
        float zoom = i % 2 ? 3 : 2.71F;
        shot got = draw_with(cases[i / 3].shared, overall, (int)i, cases[i / 3].params, zoom,
                             &shared_by_depth);
        shot wanted = draw_with(cases[i / 3].per_pixel, overall, (int)i, cases[i / 3].params, zoom,
                                &per_pixel_by_depth);
        assert_true(shared_by_depth == !overall && !per_pixel_by_depth);
        assert_true(count_covered(&wanted) > 500);
        /* A texel's edge that falls on a pixel's centre can round either way. */
        assert_in_range(count_differing(&got, &wanted, 1), 0, 4);
    }
}

TEST(an_effect_that_an_if_hides_draws_plain) {
    assert_int_equal(covered_with("#if 0\n" SOLID "#endif\n", 0), covered_with(AS_IT_IS, 0));
}

/* Counts links, and first draws with a program: a driver compiles at both. */
static int links;
static bool has_drawn[4096];
static PFNGLLINKPROGRAMPROC link_program;
static PFNGLDRAWARRAYSINSTANCEDPROC draw_instanced;

static void GLAD_API_PTR count_link(GLuint program) {
    links++;
    has_drawn[program % sizeof has_drawn] = false;
    link_program(program);
}

static void GLAD_API_PTR count_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    links += !has_drawn[program % sizeof has_drawn];
    has_drawn[program % sizeof has_drawn] = true;
    draw_instanced(mode, first, count, instances);
}

static sw_gl_function load_counting(const char *name) {
    link_program = glLinkProgram;
    draw_instanced = glDrawArraysInstanced;
    if (!strcmp(name, "glLinkProgram"))
        return (sw_gl_function)count_link;
    return strcmp(name, "glDrawArraysInstanced") ? canvas_loader()(name)
                                                 : (sw_gl_function)count_draw;
}

static int links_in_a_game(trial trial, sw_playback playback, int effect) {
    sw_sprites_destroy(trial.sprites);
    trial.sprites = sw_sprites_create(
        trial.atlas, &(sw_sprites_desc){.order = SW_ORDER_Y, .playback = playback}, NULL);
    sw_sprite sprite = add_sprite(trial.sprites, (sw_sprite_desc){0});
    links = 0;
    for (int state = 0; state < 32; state++) {
        sw_sprite_set_blend(trial.sprites, sprite, state & 16 ? SW_BLEND_ADD : SW_BLEND_OVER);
        if (state & 16) /* light leaves no alpha to count */
            add_sprite(trial.sprites, (sw_sprite_desc){0});
        sw_sprite_set_color(trial.sprites, sprite, (sw_color){9, 9, 9, state & 2 ? 99 : 255});
        sw_sprite_set_effect(trial.sprites, sprite, state & 4 ? effect : SW_EFFECT_NONE);
        sw_sprite_set_rotation(trial.sprites, sprite, state & 8 ? 1 : 0);
        shot picture = shoot(trial, view_at(state & 1 ? 1.5F : 2));
        assert_true(count_covered(&picture) > 50);
    }
    trial_end(trial);
    return links;
}

TEST(nothing_is_compiled_after_the_renderer_is_prepared) {
    for (int i = 0; i < 4; i++) {
        trial trial = trial_begin(blob_atlas(), (sw_sprites_desc){0}, (sw_renderer_desc){0});
        sw_renderer_destroy(trial.renderer);
        sw_renderer_desc desc = {.load_gl = load_counting, .ordering = SW_ORDERING_DEPTH};
        trial.renderer = sw_renderer_create(trial.atlas, &desc, NULL);
        int effect = i < 2 ? sw_renderer_effect(trial.renderer, "flash") : SW_EFFECT_NONE;
        sw_playback playback = i < 2 ? SW_PLAYBACK_CPU : SW_PLAYBACK_SHADER;
        bool prepares = i % 2;
        assert_false(sw_renderer_prepare(trial.renderer, playback, &(int){200}, 1, NULL));
        canvas_clear((sw_color){0, 0, 0, 0});
        glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
        assert_true(!prepares || sw_renderer_prepare(trial.renderer, playback, &effect, 1, NULL));
        shot untouched = canvas_read();
        GLfloat depth = 0;
        glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        assert_true(!count_covered(&untouched) && depth == 1);
        int linked = links_in_a_game(trial, playback, effect);
        assert_true(prepares ? linked == 0 : linked >= 4);
    }
}

TEST(the_shader_plays_the_frames_that_the_cpu_does) {
    uint64_t seed = 6;
    trial trial =
        trial_begin(strip_with_random_clips(&seed),
                    (sw_sprites_desc){.playback = SW_PLAYBACK_SHADER}, (sw_renderer_desc){0});
    sw_sprites *on_cpu = sw_sprites_create(trial.atlas, NULL, NULL);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        sw_sprite_desc sprite = {.clip = i % 97 ? 1 + i % STRIP_CLIPS : SW_STILL(i % 8),
                                 .x = (float)x - 47.5F,
                                 .y = (float)y - 47.5F};
        sprite.speed = i % 2 ? 1 : (1 + random_below(&seed, i % 10 ? 3000 : 1000000)) / 1000.0;
        sprite.seek = ((double)random_below(&seed, 9000) - 2000) / 1000;
        add_sprite(trial.sprites, sprite);
        add_sprite(on_cpu, sprite);
    }
    /* Whole milliseconds land many sprites on a boundary; one tick less, just before it. */
    const sw_ticks milliseconds[] = {0,       1,       17,         250,        1999, 60000, 5000,
                                     1557000, 1559000, 2592000000, 2593000001, 150,  0};
    for (size_t i = 1; i < 2 * sizeof milliseconds / sizeof *milliseconds; i++) {
        sw_ticks time = milliseconds[i / 2] * (SW_TICKS_PER_SECOND / 1000) - (i % 2 == 0);
        sw_sprites_set_time(trial.sprites, time);
        sw_sprites_set_time(on_cpu, time);
        shot picture = shoot(trial, view_at(1));
        for (uint32_t n = 0; n < SIDE * SIDE; n++)
            assert_int_equal(picture.at[n / SIDE][n % SIDE].r,
                             state_of(on_cpu, sw_sprites_find(on_cpu, n)).frame);
    }
    sw_sprites_destroy(on_cpu);
    trial_end(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_draws_the_same_frames),
        cmocka_unit_test(a_dense_heap_is_the_same_by_depth_as_by_blending),
        cmocka_unit_test(culling_drops_only_what_cannot_be_seen),
        cmocka_unit_test(depth_order_is_used_only_where_it_is_exact),
        cmocka_unit_test(effects_are_neither_trimmed_nor_culled_away),
        cmocka_unit_test(nor_are_stacks_and_overall_effects_whose_margins_and_reaches_add_up),
        cmocka_unit_test(a_stated_reach_lets_swaying_trees_be_culled),
        cmocka_unit_test(windows_and_displacements_draw_what_an_effect_for_each_pixel_would),
        cmocka_unit_test(an_effect_that_an_if_hides_draws_plain),
        cmocka_unit_test(nothing_is_compiled_after_the_renderer_is_prepared),
        cmocka_unit_test(neither_layers_nor_a_giant_coarsen_the_order),
        cmocka_unit_test(the_shader_plays_the_frames_that_the_cpu_does),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
