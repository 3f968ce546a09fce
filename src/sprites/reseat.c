/* Carries every sprite's place in its clip over to another atlas, or another way of playing. */
#include "base/error.h"
#include "base/memory.h"
#include "sprites/playhead.h"

#include <stdlib.h>
#include <string.h>

/* `before` is a copy of the store that shares its columns, and still reads them the old way. */
static void reseat(sw_sprites *sprites, const sw_sprites *before, const int *new_reels) {
    sprites->epoch = sprites->time;
    sprites->translucent_count = 0;
    for (int row = 0; row < sprites->rows; row++) {
        unsigned events;
        sw_beats position = sw_playhead_after(before, row, 0, &events);
        int index = before->timeline.steps[before->step[row]].reel;
        const sw_reel *reel = &sprites->timeline.reels[new_reels ? new_reels[index] : index];
        sw_playhead_set(sprites, row, reel, sw_reel_move(reel, position, 0, 0, &events));
        sprites->events[row] = 0;
        sprites->translucent_count += reel->translucent && sprites->id[row] != SW_REMOVED;
    }
    sw_store_touch_all(sprites);
    sprites->born = sw_now();
}

void sw_sprites_set_playback(sw_sprites *sprites, sw_playback playback) {
    if (playback == sprites->playback || (unsigned)playback > SW_PLAYBACK_SHADER)
        return;
    sw_sprites before = *sprites;
    sprites->playback = playback;
    reseat(sprites, &before, NULL);
}

static int matching_reel(const sw_sprites *sprites, int reel, const sw_atlas *atlas,
                         const sw_timeline *timeline) {
    int clip = sw_timeline_clip(&sprites->timeline, reel);
    if (clip < SW_STILL(0)) {
        const sw_atlas_info *info = sw_atlas_describe(atlas);
        const char *name = sw_atlas_describe(sprites->atlas)->clips[clip].name;
        /* Its own place first, since clips can share a name. */
        if (clip >= info->clip_count || strcmp(info->clips[clip].name, name) != 0)
            clip = sw_atlas_clip(atlas, name);
    }
    return SW_MAX(sw_timeline_reel(timeline, clip), 0);
}

bool sw_sprites_set_atlas(sw_sprites *sprites, const sw_atlas *atlas, sw_error *error) {
    if (!atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a sprite store needs an atlas");
    sw_timeline timeline;
    int *new_reels = sw_timeline_build(&timeline, atlas, error)
                         ? sw_allocate((size_t)sprites->timeline.reel_count, sizeof(int), error)
                         : NULL;
    if (!new_reels) {
        sw_timeline_free(&timeline);
        return false;
    }
    for (int reel = 0; reel < sprites->timeline.reel_count; reel++)
        new_reels[reel] = matching_reel(sprites, reel, atlas, &timeline);
    sw_sprites before = *sprites;
    sprites->atlas = atlas;
    sprites->timeline = timeline;
    reseat(sprites, &before, new_reels);
    sw_timeline_free(&before.timeline);
    free(new_reels);
    return true;
}
