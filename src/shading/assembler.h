/* What the assembler's parts share. assemble.c lays out a stage, join.c copies files into it, and
 * dispatch.c writes the code that runs each sprite's effect. */
#ifndef SW_SHADING_ASSEMBLER_H
#define SW_SHADING_ASSEMBLER_H

#include "shading/assemble.h"

/* GLSL has neither function pointers nor recursion. So an effect is copied, with all that it
 * includes, once for each thing that its sprite_texel has to read: the frame, or a layer of some
 * stack. Each copy has a suffix of its own on its names. */
typedef struct sw_copy {
    int effect;
    char suffix[32];
    bool reads_below; /* through library/stack.glsl, for which SW_BELOW must be defined */
    int resets;       /* functions so far that give a global its first value again */
} sw_copy;

typedef struct sw_assembler {
    sw_assembly *out;
    const sw_shader_set *set;
    const sw_variant *variant;
    sw_stage stage;
    bool *included;     /* each file goes in once; these are sure to be in */
    bool *guarded;      /* those that have been included under an #if */
    bool *ahead;        /* those that were in before the effects */
    int open_ifs;       /* around the line being copied */
    bool has_generated; /* the effects are in */
    bool has_layers;    /* an effect may be called more than once for a pixel */
    bool has_plain_copy[SW_MAX_EFFECTS];
    sw_copy *copy; /* being written, or NULL */
} sw_assembler;

/* The vec4 that the fragment shader writes, whatever an edit has named it; or NULL. */
const sw_declaration *sw_output_of(const sw_shader_file *file);

/* ---- join.c ---- */

void sw_end_line(sw_assembler *work, sw_origin origin);

#define SW_ADD_LINE(work, origin, ...)                                                             \
    (sw_text_print(&(work)->out->text, __VA_ARGS__), sw_end_line(work, origin))

/* With all that it includes. */
void sw_add_file(sw_assembler *work, int file);

/* Defines sw_effect, and the other hooks that the effect has, each with the copy's suffix. For a
 * pass it defines sw_step. */
void sw_add_copy(sw_assembler *work, sw_copy *copy);

/* ---- dispatch.c ---- */

/* The switches that follow from the effects in use. */
void sw_add_effect_switches(sw_assembler *work, sw_origin origin);

/* What `#include <generated>` stands for. */
void sw_add_generated(sw_assembler *work, sw_origin origin);

/* bool sw_effect_adds(int n), for library/blend.glsl. */
void sw_add_blend_lookup(sw_assembler *work, sw_origin origin);

#endif
