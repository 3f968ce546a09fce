/* The shader folder of each release draws as it did: unedited, with each file edited, and with all.
 *
 * release/shaders-N.png holds what the release of format N drew for this program: a column for each
 * state of the folder, and a row for each scene. Given a format and a path, the program writes such
 * a sheet there and compares nothing. */
#include "gpu/canvas.h"
#include "support/shader_folder.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

typedef struct edit {
    const char *file, *old, *new;
} edit;

static const edit first_edits[] = {
    {"sprite.vert", "v_tint = premultiplied(s.color);",
     "v_tint = premultiplied(s.color) * vec4(0.5 + 0.5 * s.random, 1.0 - 0.1 * params.x,\n"
     "    0.8 + 0.05 * (float(traits.x) + scale.x - rotation), 1.0);"},
    {"sprite.frag", "own_texel(s) * v_tint;",
     "own_texel(s).gbra * v_tint * vec4(1.0 - 0.1 * s.params.x, 0.5 + 0.5 * s.random,\n"
     "    0.75 + s.position.x / 100.0, 1.0);"},
    {"sprite.glsl", "return texture(sw_atlas, place);", "return texture(sw_atlas, place).brga;"},
    {"varyings.glsl", "flat VARYING vec4 v_params;", "#define v_params v_prepared"},
    {"playback.glsl", "int(step_table(low, 0).z)", "3 - int(step_table(low, 0).z)"},
    {"time.glsl", "min(abs(speed), 4000.0)", "min(abs(speed) * 3.0, 4000.0)"},
    {"lighting.glsl", "light_color = vec3(1.0)", "light_color = vec3(0.2, 0.5, 1.0)"},
    {"scroll.glsl", "s.uv + offset", "s.uv.yx + offset"},
    {"sheet.glsl", "sheet_unity_order = false", "sheet_unity_order = true"},
    {"effects/dissolve.glsl", "dissolve_grain = 1", "dissolve_grain = 2"},
    {"effects/flash.glsl", "flash_color = vec3(1.0)", "flash_color = vec3(1.0, 0.0, 0.0)"},
    {"effects/outline.glsl", "//! margin 3", "//! margin 0"},
    {"effects/palette.glsl", "palette_teams = 6", "palette_teams = 3"},
    {"effects/sway.glsl", "* s.uv.y, 0.0)", "* s.uv.y, 2.0)"},
    {"effects/water.glsl", "water_murk = 0.25", "water_murk = 0.75"},
};

static const edit second_edits[] = {
    {"sprite.vert", "shape.scale * flip", "shape.scale * flip * (0.5 + 0.5 * color.g)"},
    {"sprite.frag", "own_texel(s) * v_tint;", "own_texel(s).gbra * v_tint + 0.2 * s.random;"},
    {"sprite.glsl", "return texture(sw_atlas, place);", "return texture(sw_atlas, place).brga;"},
    {"varyings.glsl", "flat VARYING vec4 v_params;", "#define v_params v_prepared"},
    {"playback.glsl", "int(step_table(low, 0).z)", "3 - int(step_table(low, 0).z)"},
    {"time.glsl", "min(abs(speed), 4000.0)", "min(abs(speed) * 3.0, 4000.0)"},
    {"lighting.glsl", "vec4(albedo.rgb *", "vec4((1.0 - albedo.rgb) *"},
    {"scroll.glsl", "scroll_speed = vec2(2.0)", "scroll_speed = vec2(7.0, 0.0)"},
    {"sheet.glsl", "sheet_unity_order = false", "sheet_unity_order = true"},
    {"sw_blend.glsl", "SW_PIXEL.a *= sw_covers;",
     "SW_PIXEL = SW_PIXEL.bgra * vec4(1.0, 1.0, 1.0, sw_covers);"},
    {"sw_camera.glsl", "whole -= sw_anchor;", "whole -= sw_anchor + 1.0;"},
    {"sw_effects.glsl", "return sw_world_origin +", "return 4.0 + sw_world_origin +"},
    {"sw_quad.glsl", "uv * (quad.high - quad.low)", "0.5 * uv * (quad.high - quad.low)"},
    {"sw_shadertoy.glsl", "sw_iTime = time;", "sw_iTime = 0.5 * time;"},
    {"sw_stack.glsl", "clamp(SW_BELOW(s), 0.0, 1.0)", "clamp(SW_BELOW(s), 0.0, 1.0).brga"},
};

static const char users_toy[] =
    "void mainImage(out vec4 c, in vec2 p) {\n"
    "    c = vec4(fract(iTime), texture(iChannel0, p / iResolution.xy).g, 0.5, 1.0);\n"
    "}\n";

static const char users_map[] =
    "uniform float uv = 8.0;\n"
    "vec4 effect(Sprite s) { return vec4(fract(s.world / uv), 0.0, 1.0); }\n";

static const char users_effect[] =
    "vec4 prepare(Sprite s) { return vec4(s.params.w); }\n"
    "vec4 effect(Sprite s) {\n"
    "    vec3 left = vec3(s.random, s.position / 48.0 + 0.5);\n"
    "    return vec4(s.uv.x < 0.5 ? left : vec3(s.params.yz, s.prepared.x) / 4.0, 1.0);\n"
    "}\n";

static const struct scene {
    bool varied, effects; /* without the first, all sprites have one scale and no rotation */
    sw_filter filter;
    sw_playback playback;
} scenes[] = {
    {false, false, SW_FILTER_NEAREST, SW_PLAYBACK_SHADER},
    {true, false, SW_FILTER_NEAREST, SW_PLAYBACK_CPU},
    {true, false, SW_FILTER_LINEAR, SW_PLAYBACK_SHADER},
    {true, true, SW_FILTER_NEAREST, SW_PLAYBACK_SHADER},
    {true, true, SW_FILTER_LINEAR, SW_PLAYBACK_CPU},
};

enum {
    EDITS = sizeof first_edits / sizeof *first_edits,
    SCENES = sizeof scenes / sizeof *scenes,
    UNEDITED = EDITS,
    ALL_EDITED,
    COLUMNS,
    SPRITES = 20,
    /* Drivers round filtered colours, and the edges of turned or swaying sprites, in their own
     * ways. One texel covers four pixels. */
    TOLERANCE = 4,
    STRAY_PIXELS = 8
};

static sw_color sheet[SCENES * SIDE][COLUMNS * SIDE];
static const char *sheet_to_write;
static int format = 1;
_Static_assert(sizeof first_edits == sizeof second_edits, "the sheets have one shape");

/* Four frames of 8 x 8 with no symmetry, each with a clear edge that can be trimmed. */
static sw_color paint(int x, int y) {
    int frame = x / 8, across = x % 8;
    if (across == 7 || y < frame % 2 || (across > 3 && y > 4))
        return (sw_color){0, 0, 0, 0};
    return (sw_color){(uint8_t)(60 + 60 * frame), across < 2 ? 240 : 90, y < 3 ? 30 : 200, 255};
}

static void add_sprites(trial trial, const struct scene *scene) {
    static const char *const effects[2][10] = {{"scroll", "sheet", "dissolve", "flash", "outline",
                                                "palette", "sway", "water", "mine", "none"},
                                               {"scroll", "sheet", "toy", "flash+outline", "halo",
                                                "scroll+outline", "sway", "map", "mine", "none"}};
    static const float turns[] = {0, 0, 1.5707964F, 0, 0, 0.4F, 3.1415927F};
    /* The first is removed below, so that no sprite's id is its place in the store. */
    sw_sprite first = add_sprite(trial.sprites, (sw_sprite_desc){0});
    for (int i = 0; i < SPRITES; i++) {
        int column = i % 5, row = i / 5;
        sw_sprite_desc desc = {.x = (float)(column * 9 - 18),
                               .y = (float)(row * 11 - 17 + column % 2),
                               .flip_x = i % 3 == 1,
                               .flip_y = i % 4 == 2,
                               .color = {255, i % 2 ? 255 : 180, 255, 255},
                               .speed = 1 + i % 3,
                               .seek = i * 0.03};
        if (scene->varied) {
            desc.scale_x = i % 6 == 2 ? 2 : 1;
            desc.scale_y = i % 8 == 7 ? 2 : 1;
            desc.rotation = turns[i % 7];
            desc.layer = i % 3 - 1;
        }
        if (i >= SPRITES / 2 || i == 1)
            desc.params = (sw_vec4){i == 12 || i == 13 ? 0.5F : 2, 2, 1, 3};
        if (scene->effects) {
            desc.effect = sw_renderer_effect(trial.renderer, effects[format - 1][i % 10]);
            desc.color.a = i % 4 ? 255 : 160;
        }
        add_sprite(trial.sprites, desc);
    }
    assert_true(sw_sprite_remove(trial.sprites, first));
}

static shot draw(const struct scene *scene) {
    trial trial =
        trial_begin(painted_atlas(32, 8, (sw_atlas_desc){.columns = 4, .rows = 1}, paint),
                    (sw_sprites_desc){.order = SW_ORDER_Y, .playback = scene->playback},
                    (sw_renderer_desc){.filter = scene->filter, .ordering = SW_ORDERING_DEPTH});
    sw_error error;
    if (!sw_renderer_load_shaders(trial.renderer, ".", &error))
        fail_msg("%s", error.message);
    sw_renderer_set_demo(trial.renderer, true);
    add_sprites(trial, scene);
    sw_sprites_advance(trial.sprites, 1.31);
    sw_view view = view_at(2);
    canvas_clear((sw_color){20, 20, 20, 255});
    if (!sw_renderer_draw(trial.renderer, trial.sprites, &view, &error))
        fail_msg("%s", error.message);
    shot picture = canvas_read();
    trial_end(trial);
    return picture;
}

static sw_color *row_in_sheet(int column, int scene, int y) {
    return &sheet[(scene + 1) * SIDE - 1 - y][(ptrdiff_t)column * SIDE];
}

static shot from_sheet(int column, int scene) {
    shot picture;
    for (int y = 0; y < SIDE; y++)
        memcpy(picture.at[y], row_in_sheet(column, scene, y), sizeof picture.at[y]);
    return picture;
}

static const edit *edit_of(int column) {
    return format == 1 ? &first_edits[column] : &second_edits[column];
}

static int count_changed(int column, int scene) {
    shot edited = from_sheet(column, scene), unedited = from_sheet(UNEDITED, scene);
    return count_differing(&edited, &unedited, 2 * TOLERANCE);
}

/* An edit of one file is drawn where it shows most. */
static bool is_worth_drawing(int column, int scene) {
    if (sheet_to_write || column == ALL_EDITED)
        return true;
    int best = 0;
    for (int other = 0; other < SCENES; other++)
        best = count_changed(column, other) >= count_changed(column, best) ? other : best;
    if (column < EDITS && count_changed(column, best) <= 4 * STRAY_PIXELS)
        fail_msg("the edit of %s does not show", edit_of(column)->file);
    return !canvas_is_es() && (column == UNEDITED || scene == best);
}

/* Returns the number of scenes that differ from the sheet, and leaves the new ones in it. */
static int draw_column(int column) {
    enter_folder();
    visit_shaders(format == 1 ? RELEASED "/1" : RELEASED "/2", put_file);
    put_file("effects/mine.glsl", users_effect);
    put_file("effects/toy.glsl", users_toy);
    put_file("effects/map.glsl", users_map);
    for (int i = 0; i < EDITS; i++)
        if (column == i || column == ALL_EDITED)
            replace_in_file(edit_of(i)->file, edit_of(i)->old, edit_of(i)->new);
        else if (column % 2) /* the page stores only what is edited */
            assert_int_equal(remove(edit_of(i)->file), 0);
    int failures = 0;
    for (int scene = 0; scene < SCENES; scene++) {
        if (!is_worth_drawing(column, scene))
            continue;
        shot got = draw(&scenes[scene]), wanted = from_sheet(column, scene);
        int wrong = count_differing(&got, &wanted, TOLERANCE);
        if (wrong > STRAY_PIXELS && !sheet_to_write) {
            print_error("format %d, column %d, scene %d: %d pixels differ\n", format, column, scene,
                        wrong);
            failures++;
        }
        for (int y = 0; sheet_to_write && y < SIDE; y++)
            memcpy(row_in_sheet(column, scene, y), got.at[y], sizeof got.at[y]);
    }
    leave_folder();
    return failures;
}

static void read_sheet(void) {
    sw_atlas *image = sw_atlas_load(
        format == 1 ? PICTURES "/shaders-1.png" : PICTURES "/shaders-2.png", NULL, NULL);
    assert_non_null(image);
    sw_atlas_read(image, 0, (sw_rect){0, 0, COLUMNS * SIDE, SCENES * SIDE}, (uint8_t *)sheet,
                  sizeof *sheet);
    sw_atlas_destroy(image);
}

TEST(each_releases_folder_draws_as_it_did_whichever_files_are_edited) {
    int failures = 0;
    for (format = 1; format <= 2; format++) {
        read_sheet();
        for (int column = 0; column < COLUMNS; column++)
            failures += draw_column(column);
    }
    format = 1;
    assert_int_equal(failures, 0);
}

TEST(the_sheet_is_written) {
    for (int column = 0; column < COLUMNS; column++)
        draw_column(column);
    assert_true(stbi_write_png(sheet_to_write, COLUMNS * SIDE, SCENES * SIDE, 4, sheet, 0));
}

/* Each says the same as the released text, in a way that the assembler must see through. */
TEST(old_attributes_are_served_however_they_are_declared) {
    static const char *const rewrites[][2] = {
        {"in vec2 position;\nin vec2 scale;", "in vec2 position, scale;"},
        {"in vec2 position;\nin vec2 scale;", "in highp vec2 scale, // mine\n    position;"},
        {"in vec2 scale;\nin float rotation;",
         "layout(location = 1) in vec2 scale; layout(location = 2) in float rotation;"},
        {"in vec2 position;\nin vec2 scale;",
         "layout(location = 0) in vec2 position;\nlayout(location = 1)\nin vec2 scale;"},
        {"in vec2 scale;", "#if 1\nin vec2 scale;\n#else\nconst vec2 scale = vec2(9.0);\n#endif"},
        {"in vec2 scale;", "#ifdef NEVER\nin vec2 scale;\n#else\nin vec2 scale;\n#endif"},
        {"in vec2 scale;", "in vec2 scale;\n#if 0\nin uint first_step, id;\n#endif"},
        {"in uint id;", "#define FROM_OUTSIDE in\nFROM_OUTSIDE uint id;"},
        {"in vec2 scale;", "attribute vec2 scale;"},
    };
    enter_folder();
    put_file("effects/mine.glsl", users_effect);
    put_file("sprite.vert", text_of(RELEASED "/1/sprite.vert"));
    shot wanted = draw(&scenes[3]);
    for (size_t i = 0; i < sizeof rewrites / sizeof *rewrites; i += canvas_is_es() ? 4 : 1) {
        put_file("sprite.vert", text_of(RELEASED "/1/sprite.vert"));
        replace_in_file("sprite.vert", rewrites[i][0], rewrites[i][1]);
        shot got = draw(&scenes[3]);
        if (count_differing(&got, &wanted, TOLERANCE) > STRAY_PIXELS)
            fail_msg("this draws another picture: %s", rewrites[i][1]);
    }
    leave_folder();
}

int main(int count, char **arguments) {
    if (count == 3) {
        format = arguments[1][0] - '0';
        sheet_to_write = arguments[2];
        const struct CMUnitTest writing[] = {cmocka_unit_test(the_sheet_is_written)};
        return cmocka_run_group_tests(writing, canvas_open, canvas_close);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_releases_folder_draws_as_it_did_whichever_files_are_edited),
        cmocka_unit_test(old_attributes_are_served_however_they_are_declared),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
