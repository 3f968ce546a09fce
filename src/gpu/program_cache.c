/* The programs that a renderer has linked: one for each variant that it has met or prepared for. */
#include "gpu/plan.h"

#include "base/error.h"

#include <string.h>

static sw_program *find(sw_renderer *renderer, const sw_variant *variant) {
    for (int i = 0; i < SW_CACHED_PROGRAMS; i++)
        if (renderer->programs[i].name &&
            !memcmp(&renderer->programs[i].variant, variant, sizeof *variant))
            return &renderer->programs[i];
    return NULL;
}

/* An empty place, or else each in turn. */
static sw_program *make_room(sw_renderer *renderer) {
    for (int i = 0; i < SW_CACHED_PROGRAMS; i++)
        if (!renderer->programs[i].name)
            return &renderer->programs[i];
    sw_program *program = &renderer->programs[renderer->next_program++];
    renderer->next_program %= SW_CACHED_PROGRAMS;
    sw_program_free(program, renderer->gl);
    return program;
}

const sw_program *sw_renderer_program(sw_renderer *renderer, const sw_variant *variant,
                                      sw_error *error) {
    sw_program *program = find(renderer, variant);
    if (program)
        return program;
    program = make_room(renderer);
    if (!sw_program_build(program, renderer->gl, renderer->shaders, variant, error))
        return NULL;
    if (!sw_program_read_initials(program, renderer->gl, renderer->shaders, error)) {
        sw_program_free(program, renderer->gl);
        return NULL;
    }
    return program;
}

/* Linking is not enough: drivers put off most of their work until a draw shows them the state. */
static bool rehearse(sw_renderer *renderer, sw_playback playback, const sw_variant *variants,
                     int count, sw_error *error) {
    const sw_gl *gl = renderer->gl;
    const sw_sprites_desc desc = {.playback = playback, .threads = 1};
    sw_sprites *store = sw_sprites_create(renderer->textures.atlas, &desc, error);
    bool done = store && sw_sprite_add(store, NULL, error).generation;
    bool can_draw = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    const sw_host host = sw_renderer_save_host(renderer);
    for (int i = 0; done && i < count; i++) {
        sw_plan plan = sw_plan_rehearsal(renderer->shaders, &variants[i]);
        done = sw_renderer_program(renderer, &plan.variant, error);
        /* After a few draws Mesa takes a vertex array for one that changes, and compiles anew. */
        for (int turn = 0; done && can_draw && turn < (i ? 1 : 6); turn++)
            done = sw_renderer_rehearse(renderer, store, &plan, error);
        plan.list.reversed = plan.variant.depth_order && renderer->is_software;
        if (done && can_draw && plan.list.reversed) /* which takes another depth test */
            done = sw_renderer_rehearse(renderer, store, &plan, error);
    }
    sw_host_restore(&host);
    sw_sprites_destroy(store);
    return done;
}

bool sw_renderer_prepare(sw_renderer *renderer, sw_playback playback, const int *effects, int count,
                         sw_error *error) {
    if ((unsigned)playback > SW_PLAYBACK_SHADER || count < 0 || (count && !effects))
        return sw_fail(error, SW_ERROR_ARGUMENT, "no such playback, or no list of effects");
    for (int i = 0; i < count; i++)
        if (!sw_renderer_effect_name(renderer, effects[i]))
            return sw_fail(error, SW_ERROR_ARGUMENT, "there is no effect number %d", effects[i]);

    if (!sw_renderer_follow_atlas(renderer, error))
        return false;
    bool *prepared = renderer->prepared_effects;
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        prepared[number] |=
            renderer->sprites.variant.effects[number] || renderer->lights.variant.effects[number];
    for (int i = 0; i < count; i++)
        prepared[effects[i]] |= effects[i] != SW_EFFECT_NONE;
    renderer->is_prepared = true;
    if (!renderer->gl)
        return true;

    /* Programs for fewer effects will not be used again, and must not crowd out the new ones. */
    sw_variant variants[SW_MOST_VARIANTS];
    int needed = sw_plan_variants(renderer, playback, variants);
    for (sw_program *old = renderer->programs; old < renderer->programs + SW_CACHED_PROGRAMS; old++)
        if (!old->variant.is_pass &&
            (old->variant.all_per_pixel ||
             memcmp(old->variant.effects, variants[0].effects, SW_MAX_EFFECTS) != 0))
            sw_program_free(old, renderer->gl);
    return rehearse(renderer, playback, variants, needed, error);
}
