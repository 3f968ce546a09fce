/* The plain way to draw many sprites in one call; textbook.c is the whole of it. */
#ifndef APP_METHODS_TEXTBOOK_H
#define APP_METHODS_TEXTBOOK_H

#include "app/methods/plain_scene.h"

typedef struct textbook_instance {
    float transform[16];
    float uv_rect[4];
    float color[4];
} textbook_instance;

typedef struct textbook {
    plain_scene *scene;
    plain_sprite *shown;          /* the scene's own array, or room for a copy of those in view */
    int count;                    /* of those */
    textbook_instance *instances; /* room for every sprite */
    unsigned program, texture, vertex_array, buffer;
    unsigned indices; /* only for batched.c */
} textbook;

/* The CPU's work, in the order that a frame does it. */
void textbook_update(textbook *book, double seconds);
void textbook_cull(textbook *book, sw_vec2 low, sw_vec2 high); /* only if `shown` is a copy */
void textbook_sort(textbook *book);
void textbook_fill(textbook *book);

/* GL's. */
void textbook_start(textbook *book);
void textbook_upload(const textbook *book);
void textbook_draw(const textbook *book, const float view[16]);
void textbook_stop(textbook *book);

/* For the other baselines, which bring their own vertex shader and size of instance. */
void textbook_start_with(textbook *book, const char *vertex_source, unsigned vec4s);
void textbook_use(const textbook *book, const float view[16]);

#endif
