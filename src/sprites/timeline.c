#include "sprites/timeline.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A still is a loop of this length, and no clip is taken to last longer. */
#define LONGEST_TRACK (2 * SW_ERA)

static sw_milliticks milliticks_of(double milliseconds) {
    /* Rounded down, so that a boundary always belongs to the later frame. A product that should be
     * whole can come out a few bits short, so those bits are added first. */
    const double last_bits = 0x1p-50;
    return (sw_milliticks)(milliseconds * SW_TICKS_PER_SECOND * (1 + last_bits));
}

static float frame_radius(const sw_frame *frame) {
    return hypotf(fmaxf(fabsf(frame->pivot_x), fabsf((float)frame->width - frame->pivot_x)),
                  fmaxf(fabsf(frame->pivot_y), fabsf((float)frame->height - frame->pivot_y)));
}

static bool is_pingpong(const sw_clip *clip) {
    return clip->frame_count > 1 &&
           (clip->direction == SW_PINGPONG || clip->direction == SW_PINGPONG_REVERSE);
}

static int keyframes_in_loop(const sw_clip *clip) {
    return is_pingpong(clip) ? 2 * clip->frame_count - 2 : clip->frame_count;
}

/* Which of the clip's listed frames is shown at a place in its loop. */
static int entry_at(const sw_clip *clip, int place) {
    int last = clip->frame_count - 1;
    int entry = place <= last ? place : 2 * last - place;
    bool backward = clip->direction == SW_REVERSE || clip->direction == SW_PINGPONG_REVERSE;
    return backward ? last - entry : entry;
}

static void add_keyframe(sw_timeline *timeline, uint32_t frame, int entry, sw_milliticks end) {
    timeline->cues[timeline->keyframe_count] = (sw_cue){entry, 0};
    timeline->transitions[timeline->keyframe_count] = (sw_transition){0, 0, 0};
    timeline->keyframes[timeline->keyframe_count++] =
        (sw_keyframe){end, timeline->track_count, frame};
}

static void add_transitions(sw_timeline *timeline, const sw_track *track) {
    const sw_keyframe *keyframes = timeline->keyframes;
    int last = track->first + track->count - 1;
    for (int i = track->first; i < last; i++)
        timeline->transitions[i] =
            (sw_transition){keyframes[i + 1].end - keyframes[i].end, (uint32_t)i + 1, 0};
    timeline->transitions[last] =
        (sw_transition){keyframes[track->first].end, (uint32_t)track->first, SW_EVENT_LOOPED};
}

static void add_ending(sw_timeline *timeline, sw_track *track, const sw_clip *clip) {
    int64_t passes = clip->repeat;
    int64_t last = is_pingpong(clip) ? passes * (clip->frame_count - 1) : passes * track->count - 1;
    int64_t loops = last / track->count;
    int ending = track->first + (int)(last % track->count);
    track->total = loops < LONGEST_TRACK / track->loop
                       ? loops * track->loop + timeline->keyframes[ending].end
                       : LONGEST_TRACK;
    /* What follows these two depends on the count of loops. */
    timeline->transitions[ending].duration = 0;
    timeline->transitions[track->first + track->count - 1].duration = 0;
    /* The rest is longer than playhead.c lets a position run past the end. */
    add_keyframe(timeline, timeline->keyframes[ending].frame, timeline->cues[ending].frame_in_clip,
                 track->total + 3 * SW_ERA);
}

static void add_clip(sw_timeline *timeline, const sw_clip *clip, const sw_frame *frames) {
    sw_track track = {.first = timeline->keyframe_count, .count = keyframes_in_loop(clip)};
    for (int place = 0; place < track.count; place++) {
        int entry = entry_at(clip, place);
        track.loop += milliticks_of(clip->durations_ms[entry]);
        track.radius = fmaxf(track.radius, frame_radius(&frames[clip->frames[entry]]));
        track.translucent |= frames[clip->frames[entry]].translucent;
        add_keyframe(timeline, (uint32_t)clip->frames[entry], entry, track.loop);
    }
    add_transitions(timeline, &track);
    if (clip->repeat && track.loop)
        add_ending(timeline, &track, clip);
    timeline->tracks[timeline->track_count++] = track;
}

static void add_clip_once(sw_timeline *timeline, sw_clip clip, const sw_frame *frames) {
    clip.repeat = is_pingpong(&clip) && clip.repeat != 1 ? 2 : 1;
    add_clip(timeline, &clip, frames);
}

static void add_still(sw_timeline *timeline, int index, const sw_frame *frame) {
    sw_track track = {.first = timeline->keyframe_count,
                      .count = 1,
                      .loop = LONGEST_TRACK,
                      .radius = frame_radius(frame),
                      .translucent = frame->translucent,
                      .still = true};
    add_keyframe(timeline, (uint32_t)index, 0, track.loop);
    timeline->tracks[timeline->track_count++] = track;
    timeline->radius = fmaxf(timeline->radius, track.radius);
    timeline->translucent |= track.translucent;
}

bool sw_timeline_build(sw_timeline *timeline, const sw_atlas *atlas, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    size_t tracks = 2 * (size_t)info->clip_count, keyframes = 0;
    for (int i = 0; i < info->clip_count; i++)
        keyframes += 2 * ((size_t)keyframes_in_loop(&info->clips[i]) + 1);
    *timeline = (sw_timeline){
        .clip_count = info->clip_count,
        .tracks = sw_allocate(tracks, sizeof(sw_track), error),
        .keyframes = sw_allocate(keyframes, sizeof(sw_keyframe), error),
        .transitions = sw_allocate(keyframes, sizeof(sw_transition), error),
        .cues = sw_allocate(keyframes, sizeof(sw_cue), error),
    };
    if (!timeline->tracks || !timeline->keyframes || !timeline->transitions || !timeline->cues)
        return false;
    for (int i = 0; i < info->clip_count; i++)
        add_clip(timeline, &info->clips[i], info->frames);
    for (int i = 0; i < info->clip_count; i++)
        add_clip_once(timeline, info->clips[i], info->frames);
    return sw_timeline_add_stills(timeline, atlas, error);
}

bool sw_timeline_add_stills(sw_timeline *timeline, const sw_atlas *atlas, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    const int first = timeline->track_count - 2 * timeline->clip_count;
    const size_t tracks = (size_t)timeline->track_count + (size_t)(info->frame_count - first);
    const size_t keyframes = (size_t)timeline->keyframe_count + (size_t)(info->frame_count - first);
    if (!sw_resize(&timeline->tracks, tracks, sizeof(sw_track), error) ||
        !sw_resize(&timeline->keyframes, keyframes, sizeof(sw_keyframe), error) ||
        !sw_resize(&timeline->transitions, keyframes, sizeof(sw_transition), error) ||
        !sw_resize(&timeline->cues, keyframes, sizeof(sw_cue), error))
        return false;
    for (int i = first; i < info->frame_count; i++)
        add_still(timeline, i, &info->frames[i]);
    return true;
}

void sw_timeline_free(sw_timeline *timeline) {
    free(timeline->tracks);
    free(timeline->keyframes);
    free(timeline->transitions);
    free(timeline->cues);
}

size_t sw_timeline_bytes(const sw_timeline *timeline) {
    return (sizeof(sw_keyframe) + sizeof(sw_transition) + sizeof(sw_cue)) *
               (size_t)timeline->keyframe_count +
           sizeof(sw_track) * (size_t)timeline->track_count;
}

static void mark_track(sw_timeline *timeline, sw_track *track, int frame_in_clip, uint32_t marks) {
    for (int place = 0; place < track->count; place++) {
        sw_cue *cue = &timeline->cues[track->first + place];
        if (cue->frame_in_clip != frame_in_clip)
            continue;
        cue->marks = marks;
        /* The quick way into a keyframe knows nothing of marks, so it is closed. */
        timeline->transitions[track->first + (place ? place : track->count) - 1].duration = 0;
        track->marked = true;
    }
}

void sw_timeline_mark(sw_timeline *timeline, int clip, int frame_in_clip, uint32_t marks) {
    mark_track(timeline, &timeline->tracks[clip], frame_in_clip, marks);
    mark_track(timeline, &timeline->tracks[timeline->clip_count + clip], frame_in_clip, marks);
}

const sw_track *sw_timeline_track(const sw_timeline *timeline, int clip) {
    int clips = timeline->clip_count;
    if (clip < SW_ONCE(0))
        return clip >= 0 && clip < clips ? &timeline->tracks[clip] : NULL;
    if (clip < SW_STILL(0))
        return clip < SW_ONCE(clips) ? &timeline->tracks[clips + clip - SW_ONCE(0)] : NULL;
    int track = clip - SW_STILL(0) + 2 * clips;
    return track < timeline->track_count ? &timeline->tracks[track] : NULL;
}

int sw_timeline_clip(const sw_timeline *timeline, const sw_track *track) {
    int index = (int)(track - timeline->tracks), clips = timeline->clip_count;
    if (index < clips)
        return index;
    return index < 2 * clips ? SW_ONCE(index - clips) : SW_STILL(index - 2 * clips);
}
