/* The way of raylib, SDL and LÖVE: the CPU writes four vertices for each sprite, and one indexed
 * draw takes them all. It shares the textbook's sprites, update and sort. */
#ifndef APP_METHODS_BATCHED_H
#define APP_METHODS_BATCHED_H

#include "app/methods/textbook.h"

typedef struct batch_vertex {
    float x, y, u, v;
    sw_color color; /* premultiplied */
} batch_vertex;

enum {
    BATCH_BYTES = 4 * sizeof(batch_vertex)
}; /* a sprite's, which fit in its textbook_instance */

bool batched_start(textbook *book, sw_error *error);

/* Writes straight into the driver's buffer if it `draws` and can map one, and else to `instances`.
 */
void batched_fill(textbook *book, bool draws);
void batched_draw(const textbook *book, const float view[16]);

#endif
