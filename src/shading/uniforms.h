/* The uniforms that the shader files declare, with the values that users gave them. They live
 * apart from any GL program, so they outlast reloads and can be set before an effect is in use. */
#ifndef SW_SHADING_UNIFORMS_H
#define SW_SHADING_UNIFORMS_H

#include "shading/source.h"

/* What a note asks the renderer to put in a uniform. */
typedef enum sw_feed { SW_FEED_NONE, SW_FEED_POINTER, SW_FEED_RESOLUTION } sw_feed;

typedef struct sw_uniform_entry {
    sw_uniform uniform;
    char *name;
    const sw_shader_file *file;
    const sw_declaration *declaration; /* the live one, if an #if chooses among several */
    sw_feed feed;
    bool changed;  /* from its initialiser */
    bool is_plain; /* which is there, and is numbers that need no compiler to read them */
} sw_uniform_entry;

typedef struct sw_uniform_table {
    sw_uniform_entry *items;
    int count, capacity;
    int settable; /* these come first; the renderer feeds the rest */
} sw_uniform_table;

/* The entries point into the sources. Initialisers that are not plain numbers read as 0. */
bool sw_uniform_table_collect(sw_uniform_table *uniforms, sw_shader_files *sources,
                              sw_error *error);
void sw_uniform_table_free(sw_uniform_table *uniforms);

/* Carries over the changed values whose type and initialiser are as they were. */
void sw_uniform_table_inherit(sw_uniform_table *uniforms, const sw_uniform_table *earlier);

/* Carries over the initial values that a compiler worked out for files that have not changed. */
void sw_uniform_table_inherit_initials(sw_uniform_table *uniforms, const sw_uniform_table *earlier);

/* Whether that uniform, with all of its elements, is plain. */
bool sw_uniform_table_knows_initial(const sw_uniform_table *uniforms, sw_token name);

/* What a compiler made of the initialiser. */
void sw_uniform_set_initial(sw_uniform_entry *entry, const double *values);

/* `time` and the sw_ names, which are not in the table. */
bool sw_is_renderers_uniform(sw_token name);

/* NULL for an unknown name. */
sw_uniform_entry *sw_uniform_table_lookup(const sw_uniform_table *uniforms, const char *name);

/* The entries that users can set by that name: one, or all of an array's. Returns how many, or 0
 * with an error that offers the nearest names. */
int sw_uniform_table_find(const sw_uniform_table *uniforms, const char *name,
                          sw_uniform_entry **first, sw_error *error);

/* The values are repeated to fill the elements. */
bool sw_uniform_assign(sw_uniform_entry *entries, int elements, const double *values, int count,
                       sw_error *error);

/* Rewrites the initialiser in each file that declares it, or else in none. */
bool sw_uniform_write_back(const sw_uniform_table *uniforms, const sw_uniform_entry *entry,
                           const sw_shader_files *sources, sw_error *error);

#endif
