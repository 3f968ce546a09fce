/* The sampler2D uniforms that can be given an image, and what their "//! image" notes ask for. */
#ifndef SW_SHADING_SAMPLERS_H
#define SW_SHADING_SAMPLERS_H

#include "shading/source.h"

typedef struct sw_sampler_entry {
    char *name;
    const sw_shader_file *file;
    int line;
    char *path;             /* of its image, if that is on disk; */
    const sw_file *builtin; /* or else this, or else it has none */
    bool nearest, clamp;
} sw_sampler_entry;

typedef struct sw_sampler_table {
    sw_sampler_entry *items;
    int count, capacity;
} sw_sampler_table;

/* Finds each image, but does not read it. The entries point into the sources. */
bool sw_sampler_table_collect(sw_sampler_table *samplers, sw_shader_files *sources,
                              sw_error *error);
void sw_sampler_table_free(sw_sampler_table *samplers);

bool sw_has_image_note(const sw_shader_file *file, const sw_declaration *item);

/* The index of the one with that name, or -1. */
int sw_sampler_table_find(const sw_sampler_table *samplers, const char *name);

#endif
