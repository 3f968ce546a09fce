/* Decides how to draw a frame: the shortcuts that cannot change the picture, the program to match,
 * and the list that they need. It changes nothing. */
#ifndef SW_GPU_PLAN_H
#define SW_GPU_PLAN_H

#include "gpu/renderer.h"

typedef struct sw_plan {
    sw_variant variant;
    sw_list_request list;
    bool tables[SW_TABLE_KINDS]; /* those that the program may read */
    sw_ordering ordering;
    sw_depth_keys depth_keys;
} sw_plan;

sw_plan sw_plan_frame(const sw_renderer *renderer, const sw_snapshot *store, const sw_view *view);

/* For the lights of a frame that has some. */
sw_plan sw_plan_lights(const sw_renderer *renderer, const sw_snapshot *store, const sw_plan *frame);

/* The one that draws the lights for that variant, with the same effects. */
sw_variant sw_variant_for_lights(const sw_variant *variant);

/* Lists every variant that a frame with the prepared effects may need, and returns how many. */
int sw_plan_variants(const sw_renderer *renderer, sw_playback playback,
                     sw_variant variants[SW_MOST_VARIANTS]);

/* The plan for drawing every sprite of a store, as it comes, with that variant. */
sw_plan sw_plan_rehearsal(const sw_shader_set *shaders, const sw_variant *variant);

/* draw.c: goes through a whole draw into a viewport of no size. */
bool sw_renderer_rehearse(sw_renderer *renderer, sw_sprites *sprites, const sw_plan *plan,
                          sw_error *error);

#endif
