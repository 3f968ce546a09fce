/* Writes instance data, one stream at a time and in draw order. Most streams are a column of the
 * store as it is; the UV stream is each sprite's step, looked up in a table of rectangles. */
#ifndef SW_SPRITES_INSTANCES_H
#define SW_SPRITES_INSTANCES_H

#include "sprites/store.h"

typedef struct sw_instance_source {
    const sw_sprites *sprites;
    sw_column column;
    const sw_uv_rect *rects; /* for each step, if this is the UV stream */
    const uint32_t *rows;    /* or NULL for creation order */
    int count;
} sw_instance_source;

size_t sw_instance_size(const sw_instance_source *source);
void sw_instances_write(const sw_instance_source *source, void *target);

#endif
