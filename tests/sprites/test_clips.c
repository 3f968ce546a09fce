/* Marks, phases, SW_ONCE, and clips and stills that outlive a change to the atlas. */
#include "support/strip.h"

#include <stdio.h>

enum { STEP = 1, HIT = 2, WIND_UP = 4 };

typedef struct scene {
    sw_atlas *atlas;
    sw_sprites *sprites;
    int clip; /* four frames of 0.1 s */
} scene;

static scene begin(sw_direction direction, int repeat) {
    sw_atlas *atlas = strip_atlas(10);
    int clip = strip_clip(atlas, 4, NULL, direction, repeat);
    return (scene){atlas, sw_sprites_create(atlas, NULL, NULL), clip};
}

static void end(scene scene) {
    sw_sprites_destroy(scene.sprites);
    sw_atlas_destroy(scene.atlas);
}

static void mark(scene scene, int frame, uint32_t marks) {
    assert_true(sw_sprites_mark_frame(scene.sprites, scene.clip, frame, marks, NULL));
}

static uint32_t marks_in_step(scene scene, double seconds) {
    uint32_t marks = 0;
    sw_sprites_advance(scene.sprites, seconds);
    for (sw_event event = {0}; sw_sprites_next_event(scene.sprites, &event);)
        marks |= sw_sprite_marks_entered(scene.sprites, event.sprite);
    return marks;
}

/* `wanted` has a digit for each step. */
static void expect_marks(scene scene, double seconds, const char *wanted) {
    char got[32] = "";
    for (size_t i = 0; wanted[i]; i++)
        got[i] = (char)('0' + marks_in_step(scene, seconds));
    assert_string_equal(got, wanted);
}

TEST(a_mark_is_entered_in_the_step_that_first_shows_its_frame) {
    scene scene = begin(SW_FORWARD, 0);
    mark(scene, 2, HIT);
    add_sprite(scene.sprites, (sw_sprite_desc){.clip = scene.clip});
    expect_marks(scene, 0.05, "0002000000020");
    mark(scene, 2, 0);
    expect_marks(scene, 0.05, "00000000");
    end(scene);
}

TEST(a_ping_pong_enters_a_mark_each_way_and_not_again_at_rest) {
    scene scene = begin(SW_PINGPONG, 2);
    mark(scene, 0, STEP);
    mark(scene, 2, HIT);
    add_sprite(scene.sprites, (sw_sprite_desc){.clip = scene.clip});
    expect_marks(scene, 0.1, "1202010000");
    end(scene);
}

TEST(a_long_step_enters_all_that_it_passes_and_a_step_back_none) {
    for (int repeat = 0; repeat < 2; repeat++) {
        scene scene = begin(SW_FORWARD, repeat);
        mark(scene, 0, WIND_UP);
        mark(scene, 1, STEP);
        mark(scene, 2, HIT);
        add_sprite(scene.sprites,
                   (sw_sprite_desc){.clip = scene.clip, .seek = 0.15, .speed = 1000});
        assert_int_equal(marks_in_step(scene, 3e7), repeat ? HIT : WIND_UP | STEP | HIT);
        sw_sprites_set_time(scene.sprites, 0);
        assert_false(sw_sprites_next_event(scene.sprites, &(sw_event){0}));
        end(scene);
    }
}

TEST(a_first_frame_is_entered_once_after_each_start) {
    scene scene = begin(SW_FORWARD, 0);
    mark(scene, 0, WIND_UP);
    sw_sprite sprite = add_sprite(scene.sprites, (sw_sprite_desc){.clip = scene.clip});
    expect_marks(scene, 0.01, "400");
    sw_sprite_seek(scene.sprites, sprite, 0);
    expect_marks(scene, 0.01, "400");
    sw_sprite_set_clip(scene.sprites, sprite, SW_ONCE(scene.clip));
    expect_marks(scene, 0.01, "400");
    sw_sprite_set_clip(scene.sprites, sprite, scene.clip);
    sw_sprite_set_clip(scene.sprites, sprite, SW_STILL(0)); /* so it never showed */
    expect_marks(scene, 0.01, "00");
    end(scene);
}

TEST(a_mark_on_no_frame_is_refused) {
    scene scene = begin(SW_FORWARD, 0);
    sw_error error;
    assert_false(sw_sprites_mark_frame(scene.sprites, scene.clip, 4, HIT, &error));
    assert_contains(error.message, "0 to 3");
    assert_false(sw_sprites_mark_frame(scene.sprites, SW_NO_CLIP, 0, HIT, &error));
    assert_contains(error.message, "no such clip");
    assert_false(sw_sprites_mark_frame(scene.sprites, SW_STILL(0), 0, HIT, &error));
    assert_contains(error.message, "still");
    end(scene);
}

static void expect_once(sw_direction direction, int repeat, const char *wanted) {
    scene scene = begin(direction, repeat);
    sw_sprite sprite = add_sprite(scene.sprites, (sw_sprite_desc){.clip = SW_ONCE(scene.clip)});
    char shown[32] = "";
    for (int i = 0; i < 31 && !state_of(scene.sprites, sprite).finished; i++) {
        shown[i] = (char)('0' + state_of(scene.sprites, sprite).frame_in_clip);
        sw_sprites_advance(scene.sprites, 0.1);
    }
    assert_string_equal(shown, wanted);
    assert_int_equal(state_of(scene.sprites, sprite).desc.clip, SW_ONCE(scene.clip));
    assert_true(state_of(scene.sprites, sprite).phase == 1);
    assert_false(sw_sprite_set_clip(scene.sprites, sprite, SW_ONCE(SW_NO_CLIP)));
    assert_false(sw_sprite_set_clip(scene.sprites, sprite, SW_ONCE(scene.clip + 1)));
    end(scene);
}

TEST(any_clip_plays_once) {
    expect_once(SW_FORWARD, 0, "0123");
    expect_once(SW_REVERSE, 5, "3210");
    expect_once(SW_PINGPONG, 0, "0123210");
    expect_once(SW_PINGPONG, 1, "0123");
}

TEST(a_change_of_clip_can_keep_the_phase) {
    scene scene = begin(SW_FORWARD, 0);
    int run = strip_clip(scene.atlas, 8, (double[]){30, 30, 30, 30, 30, 30, 30, 30}, SW_FORWARD, 0);
    sw_sprite sprite = add_sprite(scene.sprites, (sw_sprite_desc){.clip = scene.clip});
    sw_sprites_advance(scene.sprites, 0.7);
    assert_true(sw_sprite_set_clip_in_phase(scene.sprites, sprite, run));
    assert_true(state_of(scene.sprites, sprite).phase == 0.75);
    assert_int_equal(state_of(scene.sprites, sprite).frame_in_clip, 6);

    sw_sprite_set_clip_in_phase(scene.sprites, sprite, SW_ONCE(run));
    sw_sprites_advance(scene.sprites, 0.059);
    assert_false(state_of(scene.sprites, sprite).finished);
    sw_sprites_advance(scene.sprites, 0.001);
    sw_sprite_set_clip_in_phase(scene.sprites, sprite, SW_ONCE(scene.clip));
    assert_true(state_of(scene.sprites, sprite).finished);

    sw_sprite_remove(scene.sprites, sprite);
    assert_false(sw_sprite_set_clip_in_phase(scene.sprites, sprite, run));
    end(scene);
}

TEST(a_clip_that_is_added_later_plays_even_amid_events) {
    scene scene = begin(SW_FORWARD, 0);
    mark(scene, 1, HIT);
    for (int i = 0; i < 3; i++)
        add_sprite(scene.sprites, (sw_sprite_desc){.clip = scene.clip});
    sw_sprites_advance(scene.sprites, 0.1);
    int listed = 0;
    for (sw_event event = {0}; sw_sprites_next_event(scene.sprites, &event); listed++) {
        assert_int_equal(sw_sprite_marks_entered(scene.sprites, event.sprite), HIT);
        sw_sprite_desc late = {.clip = strip_clip(scene.atlas, 5 + listed, NULL, SW_REVERSE, 0)};
        assert_int_equal(state_of(scene.sprites, add_sprite(scene.sprites, late)).frame,
                         4 + listed);
    }
    assert_int_equal(listed, 3);
    expect_marks(scene, 0.1, "0002");
    int frame = sw_atlas_add_frame(scene.atlas, "pair", 0, (sw_rect){0, 0, 2, 1}, NULL, NULL);
    sw_sprite still = add_sprite(scene.sprites, (sw_sprite_desc){.clip = SW_STILL(frame)});
    assert_int_equal(state_of(scene.sprites, still).frame, STRIP_FRAMES);
    end(scene);
}

/* A frame for each letter. */
static sw_atlas *named_frames(const char *names) {
    static const uint8_t dot[] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 255, 255, 255}; /* a TGA */
    char json[1024] = "{\"meta\": {\"image\": \"dot.tga\"}, \"frames\": [";
    for (const char *name = names; *name; name++)
        snprintf(json + strlen(json), sizeof json - strlen(json),
                 "{\"filename\": \"%c\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}%s",
                 *name, name[1] ? "," : "]}");
    const sw_file files[] = {{"sheet.json", json, strlen(json)}, {"dot.tga", dot, sizeof dot}};
    sw_atlas *atlas = sw_atlas_load_memory(files, 2, NULL, NULL);
    assert_non_null(atlas);
    return atlas;
}

TEST(a_still_follows_its_frames_name) {
    sw_atlas *before = named_frames("abc"), *after = named_frames("xaby");
    sw_sprites *sprites = sw_sprites_create(before, NULL, NULL);
    sw_sprite stills[3];
    for (int i = 0; i < 3; i++)
        stills[i] = add_sprite(sprites, (sw_sprite_desc){.clip = SW_STILL(i)});
    assert_true(sw_sprites_set_atlas(sprites, after, NULL));
    assert_int_equal(state_of(sprites, stills[0]).desc.clip, SW_STILL(1));
    assert_int_equal(state_of(sprites, stills[1]).frame, 2);
    assert_int_equal(state_of(sprites, stills[2]).frame, 2); /* its name is gone */
    sw_sprites_destroy(sprites);
    sw_atlas_destroy(before);
    sw_atlas_destroy(after);
}

static sw_sheet_desc strip(const char *name, int frames, const char *clips) {
    static const uint8_t pixels[8 * 4];
    return (sw_sheet_desc){.pixels = pixels,
                           .width = frames,
                           .height = 1,
                           .name = name,
                           .cut.columns = frames,
                           .clips = clips};
}

#define LOAD(...)                                                                                  \
    sw_atlas_load_sheets((sw_sheet_desc[]){__VA_ARGS__},                                           \
                         sizeof((sw_sheet_desc[]){__VA_ARGS__}) / sizeof(sw_sheet_desc), NULL)

static int carried_over(const sw_atlas *from, int clip, const sw_atlas *to) {
    sw_sprites *sprites = sw_sprites_create(from, NULL, NULL);
    sw_sprite sprite = add_sprite(sprites, (sw_sprite_desc){.clip = clip});
    assert_true(sw_sprites_set_atlas(sprites, to, NULL));
    clip = state_of(sprites, sprite).desc.clip;
    sw_sprites_destroy(sprites);
    return clip;
}

TEST(a_sprite_whose_clip_or_frame_is_gone_stays_in_its_own_sheet) {
    sw_atlas *before = LOAD(strip("hero", 2, "idle=0"), strip("orc", 3, "idle=0,bite=1-2"));
    sw_atlas *after = LOAD(strip("elf", 5, "bite=0,run=1"), strip("hero", 2, "idle=0"),
                           strip("orc", 2, "sit=1,idle=0"));
    int mine = sw_atlas_add_clip(before, &(sw_clip){"mine", 1, (int[]){3}, NULL, 0, 0}, NULL);
    int bite = sw_atlas_clip(before, "orc/bite"), sit = sw_atlas_clip(after, "orc/sit");
    assert_int_equal(carried_over(before, bite, after), sit);
    assert_int_equal(carried_over(before, SW_ONCE(bite), after), SW_ONCE(sit));
    assert_int_equal(carried_over(before, mine, after), sit);
    assert_int_equal(carried_over(before, SW_STILL(3), after), SW_STILL(8));
    assert_int_equal(carried_over(before, SW_STILL(4), after), SW_STILL(7));
    assert_int_equal(carried_over(after, sw_atlas_clip(after, "elf/run"), before), 0);
    sw_atlas *alone = LOAD(strip(NULL, 2, "sit=0,idle=1"));
    sw_atlas *joined = LOAD(strip("hero", 2, "idle=0"), strip(NULL, 2, "sit=0,idle=1"));
    assert_int_equal(carried_over(alone, 1, joined), sw_atlas_clip(joined, "pixels/idle"));
    sw_atlas_destroy(before);
    sw_atlas_destroy(after);
    sw_atlas_destroy(alone);
    sw_atlas_destroy(joined);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_is_entered_in_the_step_that_first_shows_its_frame),
        cmocka_unit_test(a_ping_pong_enters_a_mark_each_way_and_not_again_at_rest),
        cmocka_unit_test(a_long_step_enters_all_that_it_passes_and_a_step_back_none),
        cmocka_unit_test(a_first_frame_is_entered_once_after_each_start),
        cmocka_unit_test(a_mark_on_no_frame_is_refused),
        cmocka_unit_test(any_clip_plays_once),
        cmocka_unit_test(a_change_of_clip_can_keep_the_phase),
        cmocka_unit_test(a_clip_that_is_added_later_plays_even_amid_events),
        cmocka_unit_test(a_still_follows_its_frames_name),
        cmocka_unit_test(a_sprite_whose_clip_or_frame_is_gone_stays_in_its_own_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
