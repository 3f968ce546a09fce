/* Writes the per-instance streams, in draw order. The UV stream is each sprite's keyframe, looked
 * up in a table of rectangles; the others are copied as they are. */
#ifndef SW_SPRITES_INSTANCES_H
#define SW_SPRITES_INSTANCES_H

#include "sprites/draw_list.h"

/* Bytes to an instance. */
extern const uint8_t sw_stream_sizes[SW_STREAM_KINDS];

typedef struct sw_instance_writing {
    const sw_snapshot *store;
    const sw_draw_list *list;
    const sw_uv_rect *rects;        /* for each keyframe */
    const uint8_t *wanted;          /* for each chunk of the list, the streams to write */
    char *targets[SW_STREAM_KINDS]; /* where each stream's first instance goes, if anywhere */
} sw_instance_writing;

/* The whole of a stream, if an array holds it already; or NULL. */
const void *sw_instances_as_they_lie(const sw_instance_writing *writing, sw_stream_kind kind);

/* Returns the bytes written. */
size_t sw_instances_write(const sw_instance_writing *writing);

#endif
