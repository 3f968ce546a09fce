#include "sprites/playhead.h"

sw_beats sw_playhead_after(const sw_sprites *sprites, int row, sw_ticks ticks, unsigned *events) {
    const sw_reel *reel = sw_playhead_reel(sprites, row);
    sw_beats position = sprites->left[row];
    if (sprites->playback == SW_PLAYBACK_SHADER)
        ticks += sprites->time - sprites->epoch;
    else
        position = sprites->timeline.steps[sprites->step[row]].end - position +
                   sprites->lap[row] * reel->cycle;
    return sw_reel_move(reel, position, ticks, sprites->speed[row], events);
}

void sw_playhead_set(sw_sprites *sprites, int row, const sw_reel *reel, sw_beats position) {
    unsigned events;
    sw_place place = {.step = (uint32_t)reel->first};
    if (sprites->playback == SW_PLAYBACK_SHADER)
        place.left = sw_reel_move(reel, position, sprites->epoch - sprites->time,
                                  sprites->speed[row], &events);
    else
        place = sw_timeline_place(&sprites->timeline, reel, position);
    sprites->step[row] = place.step;
    sprites->lap[row] = place.lap;
    sprites->left[row] = place.left;
}
