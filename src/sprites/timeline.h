/* Every clip of an atlas, unrolled into one table of steps. A step is one showing of one frame,
 * and knows the step after it, so direction and ping-pong cost nothing while sprites play.
 *
 * Time within a clip counts in beats, a thousandth of a tick. Speeds count in thousandths too, so
 * ticks times speed is a whole number of beats, and nothing is ever rounded. */
#ifndef SW_SPRITES_TIMELINE_H
#define SW_SPRITES_TIMELINE_H

#include <spriteswarm.h>

typedef int64_t sw_beats;

#define SW_BEATS_PER_TICK 1000

/* About 38 days. A clip that ends stops counting this long before its start or after its end. */
#define SW_FAR_BEATS ((sw_beats)1 << 61)

enum { SW_EVENT_LOOPED = 1, SW_EVENT_FINISHED = 2 };

/* All that the common case needs when a step runs out. */
typedef struct sw_hop {
    sw_beats duration; /* of the next step; 0 if more thought is needed than a hop gives */
    uint32_t step;
    uint32_t events;
} sw_hop;

typedef struct sw_step {
    sw_beats end; /* from the start of the cycle */
    int reel;
} sw_step;

/* A clip's steps, or a still's one. A reel that ends has one more step, on which sprites rest. */
typedef struct sw_reel {
    int first, count;
    sw_beats cycle;
    sw_beats total;   /* 0 if endless */
    float radius;     /* how far from the pivot any of its frames reaches, in texels */
    bool translucent; /* any of its frames is */
} sw_reel;

typedef struct sw_timeline {
    int clip_count, reel_count, step_count; /* the stills' reels follow the clips' */
    sw_reel *reels;
    sw_step *steps;
    sw_hop *hops;
    uint32_t *frames; /* the atlas frame of each step */
    float radius;     /* the greatest of any reel */
} sw_timeline;

/* A place in a reel. */
typedef struct sw_place {
    uint32_t step, lap;
    sw_beats left; /* until the step ends */
} sw_place;

bool sw_timeline_build(sw_timeline *timeline, const sw_atlas *atlas, sw_error *error);
void sw_timeline_free(sw_timeline *timeline);

/* Between the public clip numbers, SW_STILL included, and reels. No such clip gives -1. */
int sw_timeline_reel(const sw_timeline *timeline, int clip);
int sw_timeline_clip(const sw_timeline *timeline, int reel);

sw_place sw_timeline_place(const sw_timeline *timeline, const sw_reel *reel, sw_beats position);

/* The position `ticks` later or earlier, in constant time, and the SW_EVENT_ bits on the way. */
sw_beats sw_reel_move(const sw_reel *reel, sw_beats position, sw_ticks ticks, uint32_t speed,
                      unsigned *events);

#endif
