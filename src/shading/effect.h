/* What is known about one effect: a file, or a stack of files that is named "a+b". */
#ifndef SW_SHADING_EFFECT_H
#define SW_SHADING_EFFECT_H

#include "shading/forms.h"

typedef struct sw_effect {
    char *name;          /* NULL while the number is free */
    char *given;         /* its text, if the caller supplied that and not a file */
    int file;            /* -1 if it is gone; a stack has that of its top layer */
    int line;            /* of its effect(), or else of its displace() */
    float margin, reach; /* in texels: the first is whole, the second infinite if not known */
    int params;          /* how many of the sprite's it takes for its own; 0 if it does not say */
    bool colors, prepares, displaces, adds;
    bool conditional;  /* an #if may hide its effect() */
    bool is_shadertoy; /* it colours by mainImage() */
    bool gives_way;    /* it is built in, but newer than some users' folders */
    bool is_stack;
    bool is_pointwise; /* it reads only its own pixel, and leaves the quad as it is */
    sw_form form;
    int layer_count;
    uint8_t layers[SW_MAX_STACK]; /* numbers of files' effects, from the bottom; or just its own */
} sw_effect;

/* Fills in what the file's functions and notes say, and marks its hooks. */
bool sw_effect_read(sw_effect *effect, sw_shader_file *source, sw_error *error);

/* Gives `effect` the traits that it has with `upper` stacked on it. Its layers stay. */
void sw_effect_combine(sw_effect *effect, const sw_effect *upper);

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
