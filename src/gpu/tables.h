/* What stays on the GPU for each sprite: a texture for each kind of entry, indexed by slot
 * (sprites/snapshot.h). Textures, since plain GL 3.3 and WebGL 2 can both fetch from them, and a
 * driver keeps them in the GPU's own memory.
 *
 * A frame's new entries are one range. They are written to a buffer, and copied from there. */
#ifndef SW_GPU_TABLES_H
#define SW_GPU_TABLES_H

#include "gpu/buffer.h"
#include "sprites/entries.h"

typedef struct sw_table {
    GLuint texture;
    int capacity, texture_capacity; /* in slots */
    bool current;                   /* it has been kept up with every change */
    sw_buffer staging;
    int small_uploads; /* since the latest of the whole table */
    int first, end;    /* the slots that wait there */
} sw_table;

typedef struct sw_tables {
    sw_table each[SW_TABLE_KINDS];
    sw_uploader uploader;
} sw_tables;

/* `gl` is NULL in a dry run. */
void sw_tables_init(sw_tables *tables, const sw_gl *gl);
void sw_tables_free(sw_tables *tables, const sw_gl *gl);

/* Stages what has changed in the tables that are `needed`, and adds its size to `bytes`. */
bool sw_tables_write(sw_tables *tables, const sw_snapshot *store, const bool needed[SW_TABLE_KINDS],
                     size_t *bytes, sw_error *error);

/* Copies what is staged into the textures. */
bool sw_tables_upload(sw_tables *tables, const sw_gl *gl, sw_error *error);

#endif
