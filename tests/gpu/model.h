/* What a sprite store should hold, worked out in the plainest way from spriteswarm.h alone. */
#ifndef TESTS_GPU_MODEL_H
#define TESTS_GPU_MODEL_H

#include "support/test.h"

typedef struct model_sprite {
    sw_sprite handle;
    int serial;          /* counts additions, so it gives the creation order */
    sw_sprite_desc desc; /* with no defaults left in it; `seek` is not used */
    int64_t playhead;    /* in thousandths of a tick, since speeds count in thousandths */
    bool looped, ended;  /* in the latest step */
    uint32_t entered;    /* likewise: the marks */
    uint32_t waiting;    /* marks that the next step will enter */
} model_sprite;

enum { MODEL_CLIPS = 16, MODEL_CLIP_FRAMES = 8 };

typedef struct model {
    const sw_atlas *atlas;
    sw_order order;
    sw_playback playback;
    sw_ticks time;
    model_sprite *sprites; /* in no order */
    int count, capacity, additions;
    int most_held;
    uint32_t marks[MODEL_CLIPS][MODEL_CLIP_FRAMES];
} model;

void model_add(model *model, sw_sprite handle, sw_sprite_desc desc);
void model_remove(model *model, model_sprite *sprite);
void model_seek(const model *model, model_sprite *sprite, double seconds);
void model_set_clip_in_phase(const model *model, model_sprite *sprite, int clip);
void model_set_time(model *model, sw_ticks time);
void model_set_atlas(model *model, const sw_atlas *atlas);
sw_sprite_state model_state(const model *model, const model_sprite *sprite);
int model_frame_in_clip(const model *model, const model_sprite *sprite);
double model_phase(const model *model, const model_sprite *sprite);

/* Puts `sprites` back to front. */
void model_sort(model *model, sw_order order);

#endif
