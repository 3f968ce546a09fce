/* The renderer's parts. renderer.c makes them, shaders.c swaps its shaders, and draw.c draws. */
#ifndef SW_GPU_RENDERER_H
#define SW_GPU_RENDERER_H

#include "base/path.h"
#include "gpu/images.h"
#include "gpu/streams.h"
#include "gpu/tables.h"
#include "gpu/target.h"
#include "gpu/textures.h"

enum {
    SW_MOST_VARIANTS = 12, /* for one playback and one set of effects */
    SW_CACHED_PROGRAMS = 2 * SW_MOST_VARIANTS + SW_MAX_STACK * SW_MAX_STEPS, /* all at once */
    SW_PASS_TARGETS = 16
};

/* What one instanced draw has of its own. */
typedef struct sw_batch {
    sw_draw_list list;
    sw_streams streams;
    sw_variant variant; /* of the latest draw */
} sw_batch;

/* What the latest draw leaves for the passes. */
typedef struct sw_passes {
    sw_target canvas, pool[SW_PASS_TARGETS];
    GLint outer_framebuffer;
    bool is_begun;
    GLuint vertex_array; /* with no attributes */
    sw_ticks time;
    sw_vec2 pointer; /* as fractions of the view, from its bottom left */
} sw_passes;

struct sw_renderer {
    sw_renderer_desc desc;
    sw_gl functions;
    const sw_gl *gl; /* NULL in a dry run */
    sw_textures textures;
    sw_draw_stats stats;

    sw_bookmark bookmark; /* the list, streams and tables match the store up to here */
    int keyframe_count;   /* in its timeline, then */
    sw_batch sprites, lights;
    sw_uploader uploader;
    sw_tables tables;
    sw_target light_target;
    sw_passes passes;

    sw_shader_set *shaders;
    sw_load_report report; /* of the latest load */
    sw_images images;
    int overall_effect;
    bool demo, lit, is_software, load_stopped_short;
    float pointer[3]; /* in the world, and the button */
    sw_program programs[SW_CACHED_PROGRAMS];
    int next_program;
    bool is_prepared, prepared_effects[SW_MAX_EFFECTS]; /* by sw_renderer_prepare */
    GLuint white;                                       /* what a sampler with no image reads */

    char shader_folder[SW_LONGEST_PATH]; /* the latest that was asked for, or empty */
    struct sw_watches *watches;          /* made by sw_reload, which frees them like this: */
    void (*free_watches)(struct sw_watches *watches);
    bool watches_sheets, watches_shaders; /* that watch's list is of the latest load */
};

/* Every public call that binds or sets anything saves the host's state first, and restores it last.
 */
static inline sw_host sw_renderer_save_host(const sw_renderer *renderer) {
    bool saves = renderer->gl && !renderer->desc.clobber_gl_state;
    return saves ? sw_host_save(renderer->gl) : (sw_host){.gl = renderer->gl};
}

/* sw_renderer_set_atlas in two halves, as in sprites/retarget.h. */
bool sw_renderer_prepare_textures(sw_renderer *renderer, sw_textures *fresh, const sw_atlas *atlas,
                                  sw_error *error);
void sw_renderer_finish_textures(sw_renderer *renderer, sw_textures *fresh, bool commit);

/* Takes in the frames that the caller has added since the texture was made. */
bool sw_renderer_follow_atlas(sw_renderer *renderer, sw_error *error);

/* It is built if it is not at hand. */
const sw_program *sw_renderer_program(sw_renderer *renderer, const sw_variant *variant,
                                      sw_error *error);

/* inputs.c: makes the program the one in use, and gives it all that any program has: the clock, the
 * pointer, and the user's uniforms and images. `units` must have been begun. */
void sw_renderer_feed(sw_renderer *renderer, const sw_program *program, sw_units *units,
                      const float pointer[3], sw_rect picture);

/* These two keep `in_use` up to date. `effects` are those of the program that are on show. */
void sw_renderer_forget_use(sw_renderer *renderer);
void sw_renderer_note_use(sw_renderer *renderer, const sw_program *program, const bool *effects);

void sw_passes_free(sw_passes *passes, const sw_gl *gl);
void sw_renderer_free_shaders(sw_renderer *renderer);

#endif
