/* What one effect declares: a file, or a stack of files that is named "a+b". */
#ifndef SW_SHADING_EFFECT_H
#define SW_SHADING_EFFECT_H

#include "shading/file.h"

/* What its functions and notes ask of the renderer. The main shaders can have notes too. */
typedef struct sw_needs {
    float margin; /* whole texels round the frame; below 0 if the quad may be trimmed */
    float reach;  /* in texels, and infinite if not known */
    bool per_pixel, prepares, displaces, adds;
    bool has_window, is_lit; /* of a stack: by the sprite, and not for each pixel */
} sw_needs;

#define SW_NO_NEEDS ((sw_needs){.margin = -1})

typedef struct sw_effect {
    char *name;  /* NULL while the number is free */
    char *given; /* its text, if the caller supplied that and not a file */
    int file;    /* -1 if it is gone; a stack has that of its top layer */
    int line;    /* of its effect(), or else of another hook */
    sw_needs needs;
    int params;        /* how many of the sprite's it takes for its own; 0 if it does not say */
    bool is_shadertoy; /* it colours by mainImage() */
    bool uses_light;   /* it is lit, or names something of lighting.glsl */
    bool is_stack;
    bool is_named; /* the caller has asked for its number */
    int layer_count;
    uint8_t layers[SW_MAX_STACK]; /* numbers of files' effects, from the bottom; or just its own */
} sw_effect;

/* Fills in what the file's functions and notes say, and marks its hooks. */
bool sw_effect_read(sw_effect *effect, sw_shader_file *source, sw_error *error);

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

static inline bool sw_effect_exists(const sw_effect *effect) {
    return effect->name && effect->file >= 0;
}

static inline bool sw_effect_is_file(const sw_effect *effect) {
    return sw_effect_exists(effect) && !effect->is_stack;
}

#endif
