/* Attachments, lifts, lives and labels, worked out in the plainest way from spriteswarm.h alone. */
#ifndef TESTS_GPU_FAMILY_MODEL_H
#define TESTS_GPU_FAMILY_MODEL_H

#include "gpu/canvas.h"

enum { MOST_NODES = 6000, NOBODY = -1, LETTERS = 5, LONGEST_TEXT = 6, PICTURES = 4 };

/* The atlas's frames: the pictures, and then a copy of each letter from 'a', and of its outline. */
enum { FIRST_LETTER = PICTURES, FIRST_OUTLINE = FIRST_LETTER + LETTERS };

typedef struct node {
    sw_sprite handle;
    bool lives, is_label, outlined;
    int parent;          /* an index, or NOBODY */
    int attached_at;     /* counts up */
    sw_sprite_desc desc; /* with no defaults left in it; its life's seconds count down */
    double alpha;
    char text[LONGEST_TEXT + 1];
} node;

typedef struct family_model {
    node nodes[MOST_NODES]; /* in creation order, and never used again */
    int count, attachments;
} family_model;

sw_atlas *family_atlas(uint8_t blue);

/* Where it is in the world and how it shows, with its parents' part. */
sw_sprite_desc family_placed(const family_model *model, int index);

bool family_is_within(const family_model *model, int index, int top);
void family_remove(family_model *model, int index);

/* Marks those whose life ends in the step as `expired`, but leaves them in. */
void family_step(family_model *model, double seconds, bool *expired);

/* Plain sprites from back to front, whose owners are written by their ids. */
sw_sprites *family_picture(const family_model *model, const sw_atlas *atlas, sw_order order,
                           bool y_down, int *owners);

#endif
