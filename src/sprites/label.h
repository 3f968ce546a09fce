/* A label is a sprite with a frame of no size. Its glyphs hang from it, and come right after it in
 * its family's chain: first all the outlines, and then all the letters. */
#ifndef SW_SPRITES_LABEL_H
#define SW_SPRITES_LABEL_H

#include "fonts/typeset.h"

typedef struct sw_label {
    sw_label_desc desc; /* as it was given, but with its outline's colour settled */
    float radius;
    size_t room;
    char text[];
} sw_label;

/* The frames that a store has made of one font's letters, or of their outlines. */
typedef struct sw_face {
    sw_font *font; /* held */
    int outline;
    int *frames; /* by the letter's number; SW_NO_FRAME until it is needed */
    int capacity;
} sw_face;

/* What a store keeps for all its labels. */
typedef struct sw_lettering {
    sw_face *faces;
    int face_count, face_capacity;
    sw_font *builtin; /* or NULL */
    sw_setting setting;
    int *frames; /* for that setting: any outlines', and then the letters' */
    int frame_count, frame_capacity;
} sw_lettering;

/* ---- lettering.c ---- */

/* Sets the text, and finds or makes its frames, for which the store then has tracks. */
bool sw_lettering_set(sw_sprites *sprites, const sw_label_desc *label, sw_error *error);

/* The frame of a label itself, or SW_NO_FRAME. */
int sw_lettering_blank(const sw_sprites *sprites, sw_error *error);

/* For a change of atlas: the first gives the new one the glyphs' frames, and the second takes their
 * new numbers, while the store still has the old. */
bool sw_lettering_copy_frames(const sw_sprites *sprites, const sw_atlas *atlas, sw_error *error);
void sw_lettering_follow_frames(sw_sprites *sprites, const sw_atlas *atlas);

/* With the labels. */
void sw_lettering_destroy(sw_sprites *sprites);

#endif
