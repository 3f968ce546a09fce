/* Where each sprite stands in its clip, and the two ways of keeping that.
 *
 * Played on the CPU, `step` is the step on show and `left` counts down to its end. Played by the
 * shader, neither changes as time passes: `step` is the reel's first, and `left` is the position
 * that the sprite had, or would have had, when the clock read the store's epoch. */
#ifndef SW_SPRITES_PLAYHEAD_H
#define SW_SPRITES_PLAYHEAD_H

#include "sprites/store.h"

/* About 26 minutes. The epoch is kept this near, so that the shader's products fit 64 bits. */
#define SW_EPOCH_SPAN ((sw_ticks)1 << 40)

static inline const sw_reel *sw_playhead_reel(const sw_sprites *sprites, int row) {
    return &sprites->timeline.reels[sprites->timeline.steps[sprites->step[row]].reel];
}

/* The position in the reel, `ticks` from now, and the SW_EVENT_ bits on the way there. */
sw_beats sw_playhead_after(const sw_sprites *sprites, int row, sw_ticks ticks, unsigned *events);

/* Call it again after changing the sprite's speed. The caller marks the columns as changed. */
void sw_playhead_set(sw_sprites *sprites, int row, const sw_reel *reel, sw_beats position);

#endif
