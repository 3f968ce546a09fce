/* An atlas is pages of pixels, frames that lie on them, and clips that list frames. Every format
 * is brought to this one shape as it loads, so nothing that follows knows where a sheet came from.
 * The rest of the library sees an atlas through spriteswarm.h alone. */
#ifndef SW_ATLAS_ATLAS_H
#define SW_ATLAS_ATLAS_H

#include "atlas/arena.h"
#include "atlas/index.h"

enum {
    SW_MAX_DESCRIPTOR_BYTES = 64 << 20,
    SW_MAX_FRAMES = 262144,
    SW_MAX_PAGES = 256,
    SW_MAX_LISTED_FRAMES = 4194304, /* by all clips together */
    SW_MAX_REPEAT = 1000000,
    SW_MAX_PASS_DAYS = 5,
    SW_MAX_WARNINGS = 100
};

#define SW_MIN_DURATION_MS 0.01

struct sw_atlas {
    sw_atlas_info info; /* holds the counts, and points at the arrays below */
    sw_page pages[SW_MAX_PAGES];
    sw_frame *frames;
    sw_clip *clips;
    const char **files;
    const char *warnings[SW_MAX_WARNINGS + 1]; /* the last says how many were left out */
    int frame_capacity, clip_capacity, file_capacity;
    int listed_frames;
    double default_ms;
    sw_index clips_by_name;
    sw_arena arena;
};

/* A frame's patch as its page stores it: upright pixel (u, v) is at `origin + u*right + v*down`. */
typedef struct sw_patch_view {
    const uint8_t *origin;
    ptrdiff_t right, down;
} sw_patch_view;

/* The patch must not be empty. */
sw_patch_view sw_view_patch(const sw_atlas *atlas, const sw_frame *frame);

#endif
