/* Everything that one load of the shaders read: the two stages, the effects and their uniforms. A
 * reload builds a whole new set beside the old one. */
#ifndef SW_SHADING_SHADER_SET_H
#define SW_SHADING_SHADER_SET_H

#include "shading/effect.h"
#include "shading/notes.h"
#include "shading/samplers.h"
#include "shading/uniforms.h"

typedef enum sw_stage { SW_VERTEX, SW_FRAGMENT, SW_STAGES } sw_stage;

/* The library's files that the assembler adds where they are needed. */
typedef enum sw_shader_part {
    SW_PART_PRELUDE,
    SW_PART_STACK,
    SW_PART_SHADERTOY,
    SW_PART_BLEND,
    SW_PART_PASS,
    SW_PARTS
} sw_shader_part;

typedef struct sw_shader_set {
    sw_shader_files sources;
    int roots[SW_STAGES], parts[SW_PARTS];
    bool is_custom[SW_STAGES]; /* it is not the built-in sprite.vert, or sprite.frag */
    bool asks_for_sprite;      /* sprite.frag calls this_sprite() */
    bool edits_light;          /* lighting.glsl is not the built-in one */
    int last_renamed;          /* no later file of the main shaders has a name with a suffix */
    sw_needs needs;            /* of the main shaders, for every sprite */
    sw_effect effects[SW_MAX_EFFECTS];
    /* [a][b]: a reads a uniform that b declares. The main shaders are SW_EFFECT_NONE. */
    bool borrows[SW_MAX_EFFECTS][SW_MAX_EFFECTS];
    sw_uniform_table uniforms;
    sw_sampler_table samplers;
    sw_shader_warnings warnings;
} sw_shader_set;

typedef struct sw_shader_request {
    const char *folder;
    const sw_shader_set *earlier;        /* whose effects keep their numbers; may be NULL */
    const char *new_effect, *new_source; /* may be NULL */
} sw_shader_request;

/* An effect that the report has refused is taken from the earlier set, or left out. After a
 * failure, `sources.owner` is the effect at fault. Start the set zeroed, and free it either way. */
bool sw_shader_set_load(sw_shader_set *set, const sw_shader_request *request,
                        sw_load_report *report, sw_error *error);
void sw_shader_set_free(sw_shader_set *set);

/* The number of the effect of that name, or -1. A stack gets one when it is first asked for. */
int sw_shader_set_find(sw_shader_set *set, const char *name);

/* The number of the pass whose name is that long, or -1. */
int sw_shader_set_find_pass(sw_shader_set *set, const char *name, size_t length);

/* Whether any file of that effect, or of the main shaders, is the user's. */
bool sw_shader_set_is_edited(const sw_shader_set *set, int number);

/* Whether the files of that effect, or of the main shaders, are the same in both. */
bool sw_shader_sets_agree(const sw_shader_set *a, const sw_shader_set *b, int number);

/* Its first file; or -1 if it has none. */
static inline int sw_first_file_of(const sw_shader_set *set, int number) {
    const sw_effect *effect = &set->effects[number];
    return number == SW_EFFECT_NONE ? 0 : (sw_effect_is_file(effect) ? effect->file : -1);
}

#endif
