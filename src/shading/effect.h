/* What one effect declares: a file, or a stack of files that is named "a+b". */
#ifndef SW_SHADING_EFFECT_H
#define SW_SHADING_EFFECT_H

#include "shading/file.h"

#include <string.h>

/* What its functions and notes ask of the renderer. The main shaders can have notes too. */
typedef struct sw_needs {
    float margin; /* whole texels round the frame; below 0 if the quad may be trimmed */
    float reach;  /* in texels, and infinite if not known */
    bool per_pixel, prepares, displaces, brightens, adds;
    bool has_window, is_lit; /* of a stack: by the sprite, and not for each pixel */
} sw_needs;

#define SW_NO_NEEDS ((sw_needs){.margin = -1})

/* A pass is kept among the effects, as "passes/NAME", and so is loaded and reloaded as they are. */
#define SW_PASSES "passes/"

enum { SW_MAX_STEPS = 8, SW_MOST_SHRINKING = 64 };

/* One draw of a pass. */
typedef struct sw_step {
    sw_token function;
    int shrinking; /* the picture's sides are divided by this */
} sw_step;

typedef struct sw_effect {
    char *name;  /* NULL while the number is free */
    char *given; /* its text, if the caller supplied that and not a file */
    int file;    /* -1 if it is gone; a stack has that of its top layer */
    int line;    /* of its effect(), or else of another hook */
    sw_needs needs;
    int params;         /* how many of the sprite's it takes for its own; 0 if it does not say */
    const char *pasted; /* "mainImage" or "main", if it colours by that; or NULL */
    bool uses_light;    /* it is lit, or names something of lighting.glsl */
    bool is_stack;
    bool is_named; /* the caller has asked for its number */
    int layer_count;
    uint8_t layers[SW_MAX_STACK]; /* numbers of files' effects, from the bottom; or just its own */
    int step_count;               /* 0 unless it is a pass */
    sw_step steps[SW_MAX_STEPS];
} sw_effect;

/* Fills in what the file's functions and notes say, and marks its hooks. */
bool sw_effect_read(sw_effect *effect, sw_shader_file *source, sw_error *error);

/* pass.c: the same for a pass. */
bool sw_pass_read(sw_effect *pass, sw_shader_file *source, sw_error *error);

/* The function that a pasted file colours by, whose name is put in `pasted`; or NULL. */
const sw_declaration *sw_find_pasted_entry(sw_effect *effect, const sw_shader_file *source);

/* For a main shader: takes its margin and its reach, if it states them. */
bool sw_needs_read(sw_needs *needs, const sw_shader_file *source, sw_error *error);

/* Whether it has any say in the colour of a pixel. */
static inline bool sw_shades(sw_needs needs) {
    return needs.per_pixel || needs.has_window || needs.is_lit;
}

/* `is_upper` says that what lies below counts as shading, even if it is a plain sprite. */
sw_needs sw_needs_stacked(sw_needs below, sw_needs above, bool is_upper);

/* Makes `stack` what its name says, of the files among `effects`. False if one is not there. */
bool sw_effect_resolve_stack(sw_effect *stack, const char *name,
                             const sw_effect effects[SW_MAX_EFFECTS]);

static inline bool sw_is_pass(const sw_effect *effect) {
    return effect->name && !strncmp(effect->name, SW_PASSES, strlen(SW_PASSES));
}

/* One that sprites can have. */
static inline bool sw_effect_exists(const sw_effect *effect) {
    return effect->name && effect->file >= 0 && !effect->step_count;
}

/* A pass counts here. */
static inline bool sw_effect_is_file(const sw_effect *effect) {
    return effect->name && effect->file >= 0 && !effect->is_stack;
}

#endif
