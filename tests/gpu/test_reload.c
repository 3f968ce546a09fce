/* Files are saved under sw_reload. The program's tests cover the many ways of saving a shader. */
#include "gpu/canvas.h"
#include "support/folder.h"

static void save_image(const char *name, int width, sw_color color) {
    uint8_t tga[18 + 3 * 64] = {0, 0, 2, [12] = (uint8_t)width, 0, 1, 0, 24};
    for (int x = 0; x < width; x++)
        memcpy(tga + 18 + (size_t)x * 3, (uint8_t[]){color.b, color.g, color.r}, 3);
    assert_true(sw_write_file(name, tga, 18 + (size_t)width * 3, NULL));
}

static void save_descriptor(const char *image) {
    char json[256];
    snprintf(json, sizeof json,
             "{\"meta\": {\"image\": \"%s\"}, \"frames\": [{\"filename\": \"a\","
             " \"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}",
             image);
    put_file("hero.json", json);
}

static const sw_color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255};

/* Two stores and two renderers of one atlas. */
typedef struct game {
    sw_atlas *atlas;
    sw_sprites *stores[2];
    sw_renderer *renderers[2];
    sw_error error;
} game;

static sw_reloaded poll_files(game *game) {
    return sw_reload(&game->atlas, game->stores, 2, game->renderers, 2, &game->error);
}

/* Each store shows the atlas's last clip. The second renderer takes nothing over 32 texels wide. */
static game open_game(const sw_sheet_desc *sheets, int count) {
    game game = {.atlas = sw_atlas_load_sheets(sheets, count, NULL)};
    assert_non_null(game.atlas);
    for (int i = 0; i < 2; i++) {
        trial made = trial_begin(game.atlas, (sw_sprites_desc){0},
                                 (sw_renderer_desc){.max_texture_side = i * 32});
        add_sprite(made.sprites,
                   (sw_sprite_desc){.clip = sw_atlas_describe(game.atlas)->clip_count - 1});
        game.stores[i] = made.sprites;
        game.renderers[i] = made.renderer;
    }
    assert_int_equal(poll_files(&game), SW_RELOAD_NOTHING);
    return game;
}

static void close_game(game *game) {
    trial_end((trial){NULL, game->stores[0], game->renderers[0]});
    trial_end((trial){game->atlas, game->stores[1], game->renderers[1]});
    leave_folder();
}

static sw_reloaded poll_for(game *game, double seconds) {
    sw_reloaded result = SW_RELOAD_NOTHING;
    for (double start = sw_now(); !result && sw_now() < start + seconds; usleep(2000))
        result = poll_files(game);
    return result;
}

/* It happens, and just once. */
static void expect_reload(game *game, sw_reloaded wanted) {
    assert_int_equal(poll_for(game, 60), wanted);
    assert_int_equal(poll_for(game, 0.15), SW_RELOAD_NOTHING);
}

static void expect_colors(const game *game, sw_color first, sw_color second) {
    for (int i = 0; i < 2; i++) {
        shot picture = shoot((trial){game->atlas, game->stores[i], game->renderers[i]}, view_at(8));
        sw_color wanted = i ? second : first;
        assert_true(is_color(picture.at[SIDE / 2][SIDE / 2], wanted.r, wanted.g, wanted.b, 255));
    }
}

TEST(a_saved_sheet_reaches_every_store_and_renderer_or_none) {
    enter_folder();
    save_image("hero.tga", 1, RED);
    const sw_sheet_desc sheets[] = {{.pixels = &BLUE.r, .width = 1, .height = 1},
                                    {.path = "hero.tga"}};
    game game = open_game(sheets, 2);
    save_image("hero.tga", 1, GREEN);
    expect_reload(&game, SW_RELOAD_SHEETS);
    expect_colors(&game, GREEN, GREEN);

    const sw_atlas *good = game.atlas;
    save_image("hero.tga", 64, BLUE);
    expect_reload(&game, SW_RELOAD_SHEETS_FAILED);
    assert_int_equal(game.error.code, SW_ERROR_LIMIT);
    assert_ptr_equal(game.atlas, good);
    expect_colors(&game, GREEN, GREEN);

    save_image("hero.tga", 2, RED);
    expect_reload(&game, SW_RELOAD_SHEETS);
    expect_colors(&game, RED, RED);
    close_game(&game);
}

TEST(an_image_that_is_named_before_it_is_exported_is_waited_for) {
    enter_folder();
    assert_int_equal(mkdir("art", 0700), 0);
    save_image("art/old.tga", 1, RED);
    save_descriptor("art/old.tga");
    game game = open_game(&(sw_sheet_desc){.path = "hero.json"}, 1);
    save_descriptor("art/new.tga");
    expect_reload(&game, SW_RELOAD_SHEETS_FAILED);
    assert_contains(game.error.message, "new.tga");
    save_image("art/new.tga", 1, BLUE);
    expect_reload(&game, SW_RELOAD_SHEETS);
    expect_colors(&game, BLUE, BLUE);
    save_image("art/old.tga", 1, GREEN); /* which is no part of it now */
    assert_int_equal(poll_for(&game, 0.15), SW_RELOAD_NOTHING);
    close_game(&game);
}

TEST(a_folder_gains_and_loses_frames_and_subfolders) {
    enter_folder();
    assert_int_equal(mkdir("orc", 0700), 0);
    save_image("orc/2.tga", 1, RED);
    game game = open_game(&(sw_sheet_desc){.path = "orc"}, 1);
    save_image("orc/1.tga", 1, GREEN);
    expect_reload(&game, SW_RELOAD_SHEETS);
    expect_colors(&game, GREEN, GREEN);
    assert_int_equal(mkdir("run", 0700), 0);
    save_image("run/1.tga", 1, BLUE);
    assert_int_equal(rename("run", "orc/run"), 0);
    expect_reload(&game, SW_RELOAD_SHEETS);
    assert_int_equal(sw_atlas_clip(game.atlas, "run"), 1);
    assert_int_equal(remove("orc/1.tga"), 0);
    expect_reload(&game, SW_RELOAD_SHEETS);
    expect_colors(&game, RED, RED);
    close_game(&game);
}

#ifndef _WIN32 /* where only some users may make links */
TEST(the_last_of_very_many_sheets_is_watched_too) {
    enum { COUNT = 600 };
    static sw_sheet_desc sheets[COUNT];
    static char names[COUNT][16];
    enter_folder();
    save_image("dot.tga", 1, RED);
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "%d.tga", i);
        assert_int_equal(symlink("dot.tga", names[i]), 0);
        sheets[i].path = names[i];
    }
    game game = open_game(sheets, COUNT);
    save_image("blue.tga", 1, BLUE);
    assert_int_equal(rename("blue.tga", names[COUNT - 1]), 0);
    expect_reload(&game, SW_RELOAD_SHEETS);
    expect_colors(&game, BLUE, BLUE);
    close_game(&game);
}
#endif

TEST(each_renderer_follows_its_own_shaders) {
    enter_folder();
    game game = open_game(&(sw_sheet_desc){.pixels = &RED.r, .width = 1, .height = 1}, 1);
    assert_true(sw_renderer_load_shaders(game.renderers[1], ".", NULL));
    assert_int_equal(poll_files(&game), SW_RELOAD_NOTHING);
    put_file("effects/ink.glsl", "#include \"ink.inc\"\nvec4 effect(Sprite s) { return INK; }\n");
    expect_reload(&game, SW_RELOAD_SHADERS_FAILED);
    assert_contains(game.error.message, "effects/ink.glsl:1: error:");
    put_file("ink.inc", "const vec4 INK = vec4(0, 1, 0, 1);\n");
    expect_reload(&game, SW_RELOAD_SHADERS);
    sw_sprite_set_effect(game.stores[1], sw_sprites_find(game.stores[1], 0),
                         sw_renderer_effect(game.renderers[1], "ink"));
    expect_colors(&game, RED, GREEN);

    put_file("effects/ink.glsl", "vec4 effect(Sprite s) { return vec4(0, 0, 1, 1); }\n");
    expect_reload(&game, SW_RELOAD_SHADERS);
    expect_colors(&game, RED, BLUE);
    put_file("effects/.ink.glsl.swp", "an editor's own");
    assert_int_equal(poll_for(&game, 0.15), SW_RELOAD_NOTHING);
    close_game(&game);
}

TEST(users_of_another_atlas_are_refused) {
    enter_folder();
    game game = open_game(&(sw_sheet_desc){.pixels = &RED.r, .width = 1, .height = 1}, 1);
    sw_atlas *other = strip_atlas(0);
    assert_int_equal(sw_reload(&other, game.stores, 2, game.renderers, 2, &game.error),
                     SW_RELOAD_SHEETS_FAILED);
    assert_int_equal(game.error.code, SW_ERROR_ARGUMENT);
    assert_int_equal(sw_reload(&game.atlas, game.stores, 2, NULL, 0, NULL),
                     SW_RELOAD_SHEETS_FAILED);
    sw_atlas_destroy(other);
    close_game(&game);
}

static void save_map(const char *effect, const char *light) {
    char json[512];
    snprintf(json, sizeof json,
             "{\"orientation\": \"orthogonal\", \"tilewidth\": 1, \"tileheight\": 1, "
             "\"properties\": {%s}, \"layers\": [%s"
             "{\"type\": \"imagelayer\", \"image\": \"ground.tga\", \"properties\": {\"effect\": "
             "\"%s\"}}]}",
             light, *light ? "" : "{\"name\": \"new\"},", effect);
    put_file("level.tmj", json);
}

static sw_color color_of_map(sw_map *map) {
    const sw_map_info info = sw_map_describe(map);
    const sw_view view = sw_view_2d(0.5F, -0.5F, 8, SIDE, SIDE);
    assert_true(sw_map_update(map, &view, 1, NULL));
    return shoot((trial){info.atlas, info.sprites, info.renderer}, view).at[SIDE / 2][SIDE / 2];
}

static sw_reloaded poll_map(sw_map *map, double seconds, sw_error *error) {
    sw_map_info info = sw_map_describe(map);
    sw_reloaded result;
    const double start = sw_now();
    while (!(result = sw_reload(&info.atlas, &info.sprites, 1, &info.renderer, 1, error)) &&
           sw_now() < start + seconds)
        usleep(2000);
    return result;
}

TEST(a_map_that_was_loaded_in_one_call_follows_its_files) {
    enter_folder();
    save_image("ground.tga", 1, RED);
    save_image("hero.tga", 1, BLUE);
    save_map("none", "\"lit\": true, \"light_color\": \"#ff808080\"");
    sw_error error;
    const sw_map_desc desc = {
        .sheets = &(sw_sheet_desc){.path = "hero.tga"}, 1, .renderer.load_gl = canvas_loader()};
    assert_null(sw_map_load("hero.tga", &desc, &error));
    assert_contains(error.message, "not a Tiled map");
    sw_map *map = sw_map_load("level.tmj", &desc, NULL);
    assert_true(is_color(color_of_map(map), 128, 0, 0, 255));
    assert_int_equal(poll_map(map, 0, NULL), SW_RELOAD_NOTHING);
    save_map("nun", "");
    assert_int_equal(poll_map(map, 60, &error), SW_RELOAD_SHEETS_FAILED);
    assert_contains(error.message, "level.tmj: layer \"\": there is no effect \"nun\"");
    assert_true(is_color(color_of_map(map), 128, 0, 0, 255));
    const sw_map_layer *layer = sw_map_layer_at(map, 0);
    const sw_sprite hero =
        add_sprite(sw_map_describe(map).sprites, (sw_sprite_desc){.x = 9, .layer = layer->layer});
    save_image("ground.tga", 1, GREEN);
    save_map("scroll", "");
    assert_int_equal(poll_map(map, 60, NULL), SW_RELOAD_SHEETS);
    assert_true(is_color(color_of_map(map), 0, 255, 0, 255));
    assert_int_equal(sw_sprites_describe(sw_map_describe(map).sprites).count, 2);
    assert_int_equal(state_of(sw_map_describe(map).sprites, hero).desc.layer, layer->layer + 1);
    sw_map_destroy(map);
    leave_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_sheet_reaches_every_store_and_renderer_or_none),
        cmocka_unit_test(an_image_that_is_named_before_it_is_exported_is_waited_for),
        cmocka_unit_test(a_folder_gains_and_loses_frames_and_subfolders),
#ifndef _WIN32
        cmocka_unit_test(the_last_of_very_many_sheets_is_watched_too),
#endif
        cmocka_unit_test(each_renderer_follows_its_own_shaders),
        cmocka_unit_test(users_of_another_atlas_are_refused),
        cmocka_unit_test(a_map_that_was_loaded_in_one_call_follows_its_files),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
