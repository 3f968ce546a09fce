#include "sprites/playhead.h"

#include "base/memory.h"

/* Whether ticks * speed is too large to add to a position. */
static bool is_vast(sw_ticks ticks, uint32_t speed) {
    return (double)ticks * speed > 4.0 * (double)SW_ERA;
}

/* ticks * speed mod loop, by doubling and adding, for products that 64 bits cannot hold. */
static sw_milliticks multiply_modulo(sw_ticks ticks, uint32_t speed, sw_milliticks loop) {
    sw_milliticks sum = 0;
    for (ticks %= loop; speed; speed >>= 1) {
        sum += speed & 1 ? ticks : 0;
        sum -= sum >= loop ? loop : 0;
        ticks += ticks >= loop - ticks ? ticks - loop : ticks;
    }
    return sum;
}

static sw_clip_time move_endless(const sw_track *track, sw_clip_time from, int sign, sw_ticks span,
                                 uint32_t speed) {
    sw_milliticks distance =
        is_vast(span, speed) ? multiply_modulo(span, speed, track->loop) : span * speed;
    sw_milliticks time = from.time + sign * distance;
    if (time < 0 || time >= track->loop)
        time %= track->loop;
    return (sw_clip_time){time < 0 ? time + track->loop : time, 0};
}

static sw_clip_time move_finite(const sw_track *track, sw_clip_time from, int sign, sw_ticks span,
                                uint32_t speed) {
    /* Long multiplication, in two digits of the span. */
    const int64_t spans_in_era = SW_ERA / SW_EPOCH_SPAN;
    int64_t high = span / SW_EPOCH_SPAN * speed, low = span % SW_EPOCH_SPAN * speed;
    sw_clip_time to = {from.time + sign * (high % spans_in_era * SW_EPOCH_SPAN + low),
                       from.eras + sign * (int32_t)(high / spans_in_era)};

    /* While any eras are kept apart, `time` lies one to two eras beyond the clip. It then shows the
     * right frame by itself for a whole epoch, forward or back, which is all that a shader has. */
    while (to.time >= track->total + 2 * SW_ERA || (to.eras < 0 && to.time >= -SW_ERA))
        to = (sw_clip_time){to.time - SW_ERA, to.eras + 1};
    while (to.time < -2 * SW_ERA || (to.eras > 0 && to.time < track->total + SW_ERA))
        to = (sw_clip_time){to.time + SW_ERA, to.eras - 1};
    return to;
}

sw_clip_time sw_track_move(const sw_track *track, sw_clip_time from, sw_ticks ticks,
                           uint32_t speed) {
    int sign = ticks < 0 ? -1 : 1;
    return track->total ? move_finite(track, from, sign, sign * ticks, speed)
                        : move_endless(track, from, sign, sign * ticks, speed);
}

unsigned sw_track_events(const sw_track *track, sw_clip_time from, sw_clip_time to, sw_ticks ticks,
                         uint32_t speed) {
    if (ticks <= 0 || track->still)
        return 0;
    if (!track->total)
        return is_vast(ticks, speed) || from.time + ticks * speed >= track->loop ? SW_EVENT_LOOPED
                                                                                 : 0;
    bool finished = from.time < track->total && to.time >= track->total;
    bool looped =
        SW_MIN(to.time, track->total - 1) / track->loop > SW_MAX(from.time, 0) / track->loop;
    return (finished ? SW_EVENT_FINISHED : 0) | (looped ? SW_EVENT_LOOPED : 0);
}

uint32_t sw_track_marks(const sw_timeline *timeline, const sw_track *track, sw_clip_time from,
                        sw_clip_time to, sw_ticks ticks, uint32_t speed) {
    if (ticks <= 0)
        return 0;
    sw_milliticks start = SW_MAX(from.time, 0), distance = track->loop;
    if (track->total)
        distance = SW_MAX(0, SW_MIN(to.time, track->total - 1)) - start;
    else if (!is_vast(ticks, speed))
        distance = ticks * speed;
    if (distance <= 0)
        return 0;
    /* Once round meets every keyframe, so a longer way adds nothing. */
    start %= track->loop;
    sw_milliticks left = start + SW_MIN(distance, track->loop);
    int keyframe = (int)sw_keyframe_at(timeline, track, (sw_clip_time){start, 0});
    uint32_t marks = 0;
    while (timeline->keyframes[keyframe].end <= left) {
        if (++keyframe == track->first + track->count) {
            keyframe = track->first;
            left -= track->loop;
        }
        marks |= timeline->cues[keyframe].marks;
    }
    return marks;
}

sw_clip_time sw_playhead_time(const sw_timeline *timeline, sw_playhead playhead, sw_ticks elapsed) {
    const sw_track *track = sw_track_of(timeline, playhead.keyframe);
    sw_clip_time at_epoch = {timeline->keyframes[playhead.keyframe].end - playhead.due, 0};
    if (playhead.loops < 0 || sw_is_resting(track, playhead.keyframe))
        at_epoch.eras = playhead.loops;
    else
        at_epoch.time += playhead.loops * track->loop;
    return sw_track_move(track, at_epoch, elapsed, playhead.speed);
}
