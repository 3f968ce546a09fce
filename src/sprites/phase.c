/* A sprite's place in its clip, as callers count it. */
#include "base/memory.h"
#include "sprites/store.h"

#include <math.h>

double sw_track_phase(const sw_track *track, sw_clip_time at) {
    if (track->still || at.time < 0)
        return 0;
    return sw_track_has_finished(track, at) ? 1
                                            : (double)(at.time % track->loop) / (double)track->loop;
}

/* A sprite that has not finished stops just short of the new end, so that it gets its event. */
static sw_clip_time same_place(const sw_track *from, sw_clip_time at, const sw_track *to) {
    if (to->still || sw_track_has_finished(from, at))
        return (sw_clip_time){to->total, 0};
    /* Rounding to the nearest keeps a boundary between frames exact. */
    sw_milliticks time = SW_MIN(llround(sw_track_phase(from, at) * (double)to->loop), to->loop - 1);
    if (!to->total)
        return (sw_clip_time){time, 0};
    int64_t loops = SW_MIN(SW_MAX(at.time, 0) / from->loop, to->total / to->loop + 1);
    return (sw_clip_time){SW_MIN(loops * to->loop + time, to->total - 1), 0};
}

bool sw_sprite_set_clip_in_phase(sw_sprites *sprites, sw_sprite sprite, int clip) {
    int row = sw_store_row(sprites, sprite);
    const sw_track *track = sw_store_track_for(sprites, row, clip);
    if (!track)
        return false;
    if (track != sw_store_track(sprites, row)) {
        sw_store_record(sprites, row, SW_FIELD_CLIP | sw_store_playhead_field(sprites));
        sw_clip_time at =
            same_place(sw_store_track(sprites, row), sw_store_clip_time(sprites, row), track);
        sw_store_play(sprites, row, track, at, sprites->speed[row]);
    }
    return true;
}
