/* Flattens a stage, its includes and the effects in use into the one string that GL compiles. Mesa
 * drops the source numbers of #line, so we keep our own table of where each line came from. */
#ifndef SW_SHADING_ASSEMBLE_H
#define SW_SHADING_ASSEMBLE_H

#include "base/text.h"
#include "shading/shader_set.h"

enum { SW_MAX_ASSEMBLED_BYTES = 8 << 20 };

/* What one program is built for. Each flag of the first line is an SW_ constant in the shaders. */
typedef struct sw_variant {
    bool linear, shader_playback, depth_order, rotates, pages, pixel_aligned;
    bool all_per_pixel; /* every sprite's effect colours its pixels anew */
    bool additive;      /* some sprite may be */
    bool lit;           /* all sprites are, and not just the ports */
    bool normals;       /* the atlas has them, and something may read them */
    bool has_lights;    /* the store has */
    bool directions;    /* their directions are kept, since some normal may lean */
    bool draws_lights;  /* and nothing else */
    bool is_pass;       /* then only the next two count */
    uint8_t pass, step; /* pass 0 copies the picture */
    uint8_t overall;    /* the effect that is stacked on every sprite */
    bool effects[SW_MAX_EFFECTS];
} sw_variant;

/* A name of the main shaders gets this if an effect has a uniform of that name. */
#define SW_STAGE_SUFFIX "_0"

/* Of that effect alone. One that is gone needs nothing. */
static inline sw_needs sw_needs_of(const sw_shader_set *set, int number) {
    return sw_effect_exists(&set->effects[number]) ? set->effects[number].needs : SW_NO_NEEDS;
}

/* Of sprites with that effect, under the overall effect and the main shaders. */
sw_needs sw_needs_as_drawn(const sw_shader_set *set, const sw_variant *variant, int number);

/* Whether lambert() runs for each pixel, and not for each sprite of the ports. */
static inline bool sw_lights_pixels(const sw_variant *variant) {
    return (variant->lit || variant->normals) && !variant->draws_lights;
}

/* Whether the fragment stage is given a whole Sprite. */
bool sw_passes_sprite(const sw_shader_set *set, const sw_variant *variant);

/* Marks the owners of the files that it uses: the main shaders, and each layer of its effects. */
void sw_variant_owners(const sw_shader_set *set, const sw_variant *variant,
                       bool owners[SW_MAX_EFFECTS]);

typedef struct sw_assembly {
    sw_text text;
    sw_origin *origins; /* one for each line of the text */
    int lines, capacity;
    bool is_es;
    bool needs_probe;       /* to find the value of some uniform's initialiser */
    bool lacks_conversions; /* they were wanted, but the code could not be followed */
} sw_assembly;

/* Free the assembly whether or not this succeeds. */
bool sw_assemble(sw_assembly *assembly, const sw_shader_set *set, const sw_variant *variant,
                 sw_stage stage, sw_error *error);
void sw_assembly_free(sw_assembly *assembly);

/* ---- GLSL ES: see es.h ---- */

enum { SW_ACTIVE_NAME_SIZE = 2048 }; /* twice the longest name, to leave room for a member */

/* A uniform, or a member of one. Each column of each element is one cell. */
typedef struct sw_probed {
    char name[SW_ACTIVE_NAME_SIZE];
    const sw_glsl_type *type;
    int elements; /* 0 unless an array */
    int first_cell;
} sw_probed;

/* A probe draws a point for each cell, in rows, as a uvec4. What has no initialiser is 0. */
typedef struct sw_probe {
    sw_probed *items;
    int count, cells;
} sw_probe;

enum { SW_PROBE_WIDTH = 64 };

static inline int sw_probe_height(const sw_probe *probe) {
    return probe->cells / SW_PROBE_WIDTH + 1;
}

/* Like sw_assemble. With a `probe`, it makes that stage of the probe. */
bool sw_assemble_es(sw_assembly *assembly, const sw_shader_set *set, const sw_variant *variant,
                    sw_stage stage, const sw_probe *probe, sw_error *error);

/* For an assembly that the driver has refused. Writes out where desktop GLSL would turn an int into
 * a float, or take an undefined name in an #if for 0, and returns whether there was any such
 * place. No line moves. */
bool sw_es_add_conversions(sw_assembly *assembly);

#endif
