/* Sets the gallery's cards in rows, as large as the picture allows. All here is in pixels from the
 * picture's top left, with y down. */
#ifndef APP_SCENES_GALLERY_LAYOUT_H
#define APP_SCENES_GALLERY_LAYOUT_H

#include "app/scenes/scene.h"

enum { LONGEST_NAME = 32, LINE_HEIGHT = 14 }; /* in characters, and in pixels of small letters */

/* A clip, above its name. */
typedef struct card {
    int clip;
    sw_vec2 low, high; /* of all its frames' ink, in texels from the pivot, with y up */
    /* The name's last part, and what comes before that, if anything. */
    char name[4 * LONGEST_NAME + 1], group[4 * LONGEST_NAME + 1];
    float name_widths[2]; /* of the wider, in small letters and in large */
    float usual_side;     /* of the cards of its sheet */
    /* Set by the layout: */
    float zoom;
    sw_vec2 foot; /* the middle of the bottom of the ink */
} card;

typedef struct layout {
    float zoom;        /* pixels to a texel */
    float letter_zoom; /* 1 for small letters, and 2 for large */
    sw_vec2 size;      /* the picture's, or more if the cards do not fit */
    bool enlarges;     /* sheets of small art, beyond `zoom` */
    sw_vec2 used;      /* by the cards */
} layout;

/* The mean of their longer sides, in texels. */
float typical_side(const card *cards, int count);

layout lay_out_cards(card *cards, int count, const scene_setup *setup);

#endif
