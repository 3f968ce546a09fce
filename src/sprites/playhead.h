/* Where a sprite stands in its clip.
 *
 * A playhead names a keyframe and says when that ends, counted from the store's epoch: a recent
 * moment on its clock. So time can pass without any playhead being written. One whose keyframe has
 * ended still gives the right position; sw_sprites_advance merely brings it up to date. */
#ifndef SW_SPRITES_PLAYHEAD_H
#define SW_SPRITES_PLAYHEAD_H

#include "sprites/timeline.h"

/* About 26 minutes. The epoch is kept this near, so that ticks since it, times the greatest speed,
 * stay under an era. */
#define SW_EPOCH_SPAN ((sw_ticks)1 << 40)

typedef struct sw_playhead {
    uint32_t keyframe;
    uint32_t speed;    /* in thousandths */
    sw_milliticks due; /* the keyframe ends when speed * (ticks since the epoch) reaches this */
    int32_t loops;     /* of a clip that ends; before its start or at rest, sw_clip_time's eras */
} sw_playhead;

/* A position in a track. A clip that ends counts on past either end, so that the clock can be set
 * back. That can outgrow 64 bits, and then whole eras are kept apart. */
typedef struct sw_clip_time {
    sw_milliticks time;
    int32_t eras;
} sw_clip_time;

/* The position `ticks` later or earlier, in constant time. */
sw_clip_time sw_track_move(const sw_track *track, sw_clip_time from, sw_ticks ticks,
                           uint32_t speed);

/* The SW_EVENT_ bits on the way from one position, `ticks` forward, to the other. */
unsigned sw_track_events(const sw_track *track, sw_clip_time from, sw_clip_time to, sw_ticks ticks,
                         uint32_t speed);

/* The marks of the keyframes that begin on the same way. */
uint32_t sw_track_marks(const sw_timeline *timeline, const sw_track *track, sw_clip_time from,
                        sw_clip_time to, sw_ticks ticks, uint32_t speed);

/* From a playhead to a position, and back. `elapsed` is the ticks since the epoch. */
sw_clip_time sw_playhead_time(const sw_timeline *timeline, sw_playhead playhead, sw_ticks elapsed);

static inline sw_playhead sw_playhead_at(const sw_timeline *timeline, const sw_track *track,
                                         sw_clip_time at, uint32_t speed, sw_ticks elapsed) {
    int low = track->first, high = track->first + track->count - 1;
    int32_t loops = at.eras;
    if (track->total && at.time >= track->total) {
        low = ++high;
    } else if (at.time >= track->loop) {
        loops = (int32_t)(at.time / track->loop);
        at.time %= track->loop;
    }
    while (low < high) {
        int middle = (low + high) / 2;
        if (at.time < timeline->keyframes[middle].end)
            high = middle;
        else
            low = middle + 1;
    }
    return (sw_playhead){(uint32_t)low, speed,
                         timeline->keyframes[low].end - at.time + elapsed * speed, loops};
}

static inline uint32_t sw_keyframe_at(const sw_timeline *timeline, const sw_track *track,
                                      sw_clip_time at) {
    return sw_playhead_at(timeline, track, at, 0, 0).keyframe;
}

static inline bool sw_is_resting(const sw_track *track, uint32_t keyframe) {
    return (int)keyframe == track->first + track->count;
}

/* False if no passing of time will change the frame or raise an event. */
static inline bool sw_playhead_is_playing(const sw_timeline *timeline, sw_playhead playhead) {
    const sw_track *track = sw_track_of(timeline, playhead.keyframe);
    return playhead.speed && !track->still && !sw_is_resting(track, playhead.keyframe);
}

#endif
