/* A store's worth of clips on a sheet that needs no file. */
#ifndef TESTS_SUPPORT_STRIP_H
#define TESTS_SUPPORT_STRIP_H

#include "support/test.h"

enum { STRIP_FRAMES = 8, STRIP_CLIPS = 24 };

/* Eight opaque frames of one texel; the red of each is its number. */
static inline sw_atlas *strip_atlas(double fps) {
    uint8_t pixels[STRIP_FRAMES][4];
    for (int i = 0; i < STRIP_FRAMES; i++)
        memcpy(pixels[i], (uint8_t[4]){(uint8_t)i, 0, 0, 255}, 4);
    sw_atlas_desc cut = {.columns = STRIP_FRAMES, .rows = 1, .fps = fps};
    sw_atlas *atlas = sw_atlas_from_pixels(pixels[0], STRIP_FRAMES, 1, &cut, NULL);
    assert_non_null(atlas);
    return atlas;
}

/* A clip of the first `count` frames. */
static inline int strip_clip(sw_atlas *atlas, int count, const double *ms, sw_direction direction,
                             int repeat) {
    static const int frames[STRIP_FRAMES] = {0, 1, 2, 3, 4, 5, 6, 7};
    int clip =
        sw_atlas_add_clip(atlas, &(sw_clip){"clip", count, frames, ms, direction, repeat}, NULL);
    assert_true(clip >= 0);
    return clip;
}

/* Clips 1 to STRIP_CLIPS, of every direction, endless and not, with frames of 1 ms to 9 s. */
static inline sw_atlas *strip_with_random_clips(uint64_t *seed) {
    sw_atlas *atlas = strip_atlas(0);
    for (int i = 0; i < STRIP_CLIPS; i++) {
        double ms[STRIP_FRAMES];
        for (int n = 0; n < STRIP_FRAMES; n++)
            ms[n] = 1 + random_below(seed, i % 5 ? 200 : 9000);
        int count = 1 + (int)random_below(seed, STRIP_FRAMES);
        strip_clip(atlas, count, ms, i % 4, i % 3 ? 0 : 1 + (int)random_below(seed, 40));
    }
    return atlas;
}

static inline sw_sprite_state state_of(const sw_sprites *sprites, sw_sprite sprite) {
    sw_sprite_state state = {.frame = -1};
    assert_true(sw_sprite_get(sprites, sprite, &state));
    return state;
}

static inline sw_sprite add_sprite(sw_sprites *sprites, sw_sprite_desc desc) {
    sw_sprite sprite = sw_sprite_add(sprites, &desc, NULL);
    assert_true(sprite.generation);
    return sprite;
}

#endif
