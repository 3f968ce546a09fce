#include "sprites/timeline.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static sw_beats beats_of(double milliseconds) {
    double beats = milliseconds * SW_TICKS_PER_SECOND;
    /* Down, so that a boundary always belongs to the later frame, but not for a double's error. */
    return (sw_beats)(beats * (1 + 0x1p-50));
}

static float frame_radius(const sw_frame *frame) {
    return hypotf(fmaxf(fabsf(frame->pivot_x), fabsf((float)frame->width - frame->pivot_x)),
                  fmaxf(fabsf(frame->pivot_y), fabsf((float)frame->height - frame->pivot_y)));
}

static bool bounces(const sw_clip *clip) {
    return clip->frame_count > 1 &&
           (clip->direction == SW_PINGPONG || clip->direction == SW_PINGPONG_REVERSE);
}

static int steps_in_cycle(const sw_clip *clip) {
    return bounces(clip) ? 2 * clip->frame_count - 2 : clip->frame_count;
}

static int entry_at(const sw_clip *clip, int step) {
    int last = clip->frame_count - 1;
    int entry = step <= last ? step : 2 * last - step;
    bool backward = clip->direction == SW_REVERSE || clip->direction == SW_PINGPONG_REVERSE;
    return backward ? last - entry : entry;
}

static void add_step(sw_timeline *timeline, int frame, sw_beats end) {
    timeline->steps[timeline->step_count] = (sw_step){end, timeline->reel_count};
    timeline->frames[timeline->step_count++] = (uint32_t)frame;
}

static void add_ending(sw_timeline *timeline, sw_reel *reel, const sw_clip *clip) {
    int64_t passes = clip->repeat;
    int64_t last = bounces(clip) ? passes * (clip->frame_count - 1) : passes * reel->count - 1;
    int64_t laps = last / reel->count;
    int step = reel->first + (int)(last % reel->count);
    reel->total = laps < SW_FAR_BEATS / reel->cycle ? laps * reel->cycle + timeline->steps[step].end
                                                    : SW_FAR_BEATS;
    add_step(timeline, (int)timeline->frames[step], reel->total + SW_FAR_BEATS);
}

static void add_hops(sw_timeline *timeline, const sw_reel *reel) {
    const sw_step *steps = timeline->steps;
    int last = reel->first + reel->count - 1;
    for (int i = reel->first; i < last; i++)
        timeline->hops[i] = (sw_hop){steps[i + 1].end - steps[i].end, (uint32_t)i + 1, 0};
    timeline->hops[last] = (sw_hop){steps[reel->first].end, (uint32_t)reel->first, SW_EVENT_LOOPED};
}

static void add_clip(sw_timeline *timeline, const sw_clip *clip, const sw_frame *frames) {
    sw_reel reel = {.first = timeline->step_count, .count = steps_in_cycle(clip)};
    for (int step = 0; step < reel.count; step++) {
        int entry = entry_at(clip, step);
        reel.cycle += beats_of(clip->durations_ms[entry]);
        reel.radius = fmaxf(reel.radius, frame_radius(&frames[clip->frames[entry]]));
        reel.translucent |= frames[clip->frames[entry]].translucent;
        add_step(timeline, clip->frames[entry], reel.cycle);
    }
    if (clip->repeat && reel.cycle)
        add_ending(timeline, &reel, clip);
    else
        add_hops(timeline, &reel);
    timeline->reels[timeline->reel_count++] = reel;
}

bool sw_timeline_build(sw_timeline *timeline, const sw_atlas *atlas, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    size_t steps = (size_t)info->frame_count;
    for (int i = 0; i < info->clip_count; i++)
        steps += (size_t)steps_in_cycle(&info->clips[i]) + 1;
    *timeline = (sw_timeline){
        .clip_count = info->clip_count,
        .reels = sw_allocate((size_t)info->clip_count + info->frame_count, sizeof(sw_reel), error),
        .steps = sw_allocate(steps, sizeof(sw_step), error),
        .hops = sw_allocate(steps, sizeof(sw_hop), error),
        .frames = sw_allocate(steps, sizeof(uint32_t), error),
    };
    if (!timeline->reels || !timeline->steps || !timeline->hops || !timeline->frames)
        return false;
    for (int i = 0; i < info->clip_count; i++)
        add_clip(timeline, &info->clips[i], info->frames);
    for (int i = 0; i < info->frame_count; i++) {
        sw_reel still = {
            timeline->step_count,       1, SW_FAR_BEATS, 0, frame_radius(&info->frames[i]),
            info->frames[i].translucent};
        add_step(timeline, i, still.cycle);
        timeline->reels[timeline->reel_count++] = still;
        timeline->radius = fmaxf(timeline->radius, still.radius);
    }
    return true;
}

void sw_timeline_free(sw_timeline *timeline) {
    free(timeline->reels);
    free(timeline->steps);
    free(timeline->hops);
    free(timeline->frames);
}

int sw_timeline_reel(const sw_timeline *timeline, int clip) {
    if (clip < SW_STILL(0))
        return clip >= 0 && clip < timeline->clip_count ? clip : -1;
    int reel = clip - SW_STILL(0) + timeline->clip_count;
    return reel < timeline->reel_count ? reel : -1;
}

int sw_timeline_clip(const sw_timeline *timeline, int reel) {
    return reel < timeline->clip_count ? reel : SW_STILL(reel - timeline->clip_count);
}

sw_place sw_timeline_place(const sw_timeline *timeline, const sw_reel *reel, sw_beats position) {
    int low = reel->first, high = reel->first + reel->count - 1;
    uint32_t lap = 0;
    if (reel->total && position >= reel->total) {
        low = ++high;
    } else if (position >= reel->cycle) {
        lap = (uint32_t)(position / reel->cycle);
        position %= reel->cycle;
    }
    while (low < high) {
        int middle = (low + high) / 2;
        if (position < timeline->steps[middle].end)
            high = middle;
        else
            low = middle + 1;
    }
    return (sw_place){(uint32_t)low, lap, timeline->steps[low].end - position};
}

/* ticks * speed mod cycle, for products that 64 bits cannot hold. */
static sw_beats multiply_around(sw_beats ticks, uint32_t speed, sw_beats cycle) {
    sw_beats sum = 0;
    for (ticks %= cycle; speed; speed >>= 1) {
        sum += speed & 1 ? ticks : 0;
        sum -= sum >= cycle ? cycle : 0;
        ticks += ticks >= cycle - ticks ? ticks - cycle : ticks;
    }
    return sum;
}

sw_beats sw_reel_move(const sw_reel *reel, sw_beats position, sw_ticks ticks, uint32_t speed,
                      unsigned *events) {
    sw_ticks span = ticks < 0 ? -ticks : ticks;
    bool vast = (double)span * speed > 2.0 * (double)SW_FAR_BEATS;
    sw_beats distance = !vast         ? span * speed
                        : reel->total ? 2 * SW_FAR_BEATS
                                      : multiply_around(span, speed, reel->cycle);
    if (!reel->total) {
        sw_beats moved = position + (ticks < 0 ? -distance : distance);
        bool still = reel->cycle == SW_FAR_BEATS;
        *events = ticks > 0 && !still && (vast || moved >= reel->cycle) ? SW_EVENT_LOOPED : 0;
        moved %= reel->cycle;
        return moved < 0 ? moved + reel->cycle : moved;
    }
    sw_beats moved = ticks < 0
                         ? position - SW_MIN(distance, position + SW_FAR_BEATS)
                         : position + SW_MIN(distance, reel->total + SW_FAR_BEATS - 1 - position);
    *events = 0;
    if (position < reel->total && moved >= reel->total)
        *events |= SW_EVENT_FINISHED;
    if (SW_MIN(moved, reel->total - 1) / reel->cycle > SW_MAX(position, 0) / reel->cycle)
        *events |= SW_EVENT_LOOPED;
    return moved;
}
