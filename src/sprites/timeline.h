/* Every clip of an atlas, unrolled into one table of keyframes. A keyframe is one showing of one
 * frame, and knows the one after it, so direction and ping-pong cost nothing while sprites play.
 *
 * Time within a clip counts in milliticks. Speeds count in thousandths too, so ticks times speed is
 * a whole number of milliticks, and nothing is ever rounded. */
#ifndef SW_SPRITES_TIMELINE_H
#define SW_SPRITES_TIMELINE_H

#include <spriteswarm.h>

typedef int64_t sw_milliticks;

#define SW_MILLITICKS_PER_TICK 1000

/* About 19 days. 64 bits hold eight of them, which is room for the sums in playhead.c. */
#define SW_ERA ((sw_milliticks)1 << 60)

enum { SW_EVENT_LOOPED = 1, SW_EVENT_FINISHED = 2, SW_EVENT_MARKED = 4 };

/* What follows a keyframe: all that is needed to move a sprite on by one. */
typedef struct sw_transition {
    sw_milliticks duration; /* of the next keyframe; 0 where the clip may end, or at a mark */
    uint32_t keyframe;
    uint32_t events;
} sw_transition;

typedef struct sw_keyframe {
    sw_milliticks end; /* from the start of the loop */
    int track;
    uint32_t frame; /* in the atlas */
} sw_keyframe;

/* What callers know a keyframe by. */
typedef struct sw_cue {
    int frame_in_clip;
    uint32_t marks;
} sw_cue;

/* A clip's keyframes for one loop, or a still's one. A clip that ends has one more keyframe after
 * them, on which its sprites rest. */
typedef struct sw_track {
    int first, count;
    sw_milliticks loop;  /* the length of one */
    sw_milliticks total; /* 0 if endless */
    float radius;        /* how far from the pivot any of its frames reaches, in texels */
    bool translucent;    /* any of its frames is */
    bool still;
    bool marked; /* any of its keyframes is, or has been */
} sw_track;

/* The tracks are the clips', then the same again for SW_ONCE, and then the stills'. */
typedef struct sw_timeline {
    int clip_count, track_count, keyframe_count;
    sw_track *tracks;
    sw_keyframe *keyframes;
    sw_transition *transitions; /* one for each keyframe */
    sw_cue *cues;               /* likewise */
    float radius;               /* the greatest of any track */
    bool translucent;           /* any track is */
} sw_timeline;

/* Free the timeline whether or not this succeeds. */
bool sw_timeline_build(sw_timeline *timeline, const sw_atlas *atlas, sw_error *error);

/* For the frames that the atlas has gained. The stills come last, so no keyframe's number changes.
 */
bool sw_timeline_add_stills(sw_timeline *timeline, const sw_atlas *atlas, sw_error *error);
void sw_timeline_free(sw_timeline *timeline);
size_t sw_timeline_bytes(const sw_timeline *timeline);

/* Marks each showing of one of a clip's frames, also where the clip is played once. */
void sw_timeline_mark(sw_timeline *timeline, int clip, int frame_in_clip, uint32_t marks);

/* The index of the clip that a number other than a still's stands for. */
static inline int sw_without_once(int clip) {
    return clip >= SW_ONCE(0) ? clip - SW_ONCE(0) : clip;
}

/* Between tracks and the public clip numbers, of all three kinds. No such clip gives NULL. */
const sw_track *sw_timeline_track(const sw_timeline *timeline, int clip);
int sw_timeline_clip(const sw_timeline *timeline, const sw_track *track);

static inline const sw_track *sw_track_of(const sw_timeline *timeline, uint32_t keyframe) {
    return &timeline->tracks[timeline->keyframes[keyframe].track];
}

#endif
