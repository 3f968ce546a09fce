/* A renderer's shaders: loading them without ever losing the last good ones, and their uniforms. */
#include "gpu/renderer.h"

#include "base/memory.h"
#include "shading/affected.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void discard(sw_shader_set **set) {
    if (*set)
        sw_shader_set_free(*set);
    free(*set);
    *set = NULL;
}

static void drop_shaders(sw_renderer *renderer) {
    for (int i = 0; i < SW_CACHED_PROGRAMS; i++)
        sw_program_free(&renderer->programs[i], renderer->gl);
    sw_images_free(&renderer->images, renderer->gl);
    discard(&renderer->shaders);
    discard(&renderer->rejected);
}

void sw_renderer_free_shaders(sw_renderer *renderer) {
    drop_shaders(renderer);
    if (renderer->white)
        renderer->gl->DeleteTextures(1, &renderer->white);
}

static bool has_own_samplers_or_blocks(const sw_shader_set *set) {
    for (int file = 0; file < set->sources.count; file++) {
        const sw_declarations *declared = &set->sources.files[file].declared;
        for (int i = 0; set->sources.files[file].edited && i < declared->count; i++)
            if (declared->items[i].kind == SW_DECLARES_OTHER_UNIFORM &&
                !sw_is_renderers_uniform(declared->items[i].name))
                return true;
    }
    return false;
}

static bool check_variant(const sw_gl *gl, sw_shader_set *set, sw_variant variant,
                          sw_error *error) {
    /* As in a draw. An edited stage need not have the shared fetch, and ES links no half of one. */
    const bool has_edited_stage = set->sources.files[set->roots[SW_VERTEX]].edited ||
                                  set->sources.files[set->roots[SW_FRAGMENT]].edited;
    variant.whole_frames |= has_edited_stage;
    sw_program program;
    if (!sw_program_build(&program, gl, set, &variant, error))
        return false;
    bool has_initials = sw_program_read_initials(&program, gl, set, error);
    sw_program_free(&program, gl);
    if (!has_initials || !has_own_samplers_or_blocks(set))
        return has_initials;
    /* The linker drops, unchecked, whatever is read only while a switch is the other way. */
    bool *const switches[] = {&variant.linear,       &variant.shader_playback, &variant.depth_order,
                              &variant.whole_frames, &variant.rotates,         &variant.pages,
                              &variant.pixel_aligned};
    for (int i = 0; i < SW_COUNT_OF(switches); i++)
        *switches[i] = !*switches[i];
    variant.whole_frames |= has_edited_stage;
    bool built = sw_program_build(&program, gl, set, &variant, error);
    sw_program_free(&program, gl);
    return built;
}

/* Whether all effects together are sure to be within the driver's room for uniforms. */
static bool uniforms_fit(const sw_gl *gl, const sw_uniform_table *uniforms) {
    enum { VECTOR = 4, RENDERERS_OWN = 128 }; /* components; a column takes a whole vector */
    GLint vertex = 0, fragment = 0, needed = RENDERERS_OWN;
    gl->GetIntegerv(GL_MAX_VERTEX_UNIFORM_COMPONENTS, &vertex);
    gl->GetIntegerv(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, &fragment);
    for (int i = 0; i < uniforms->count; i++)
        needed += uniforms->items[i].declaration->type->columns * VECTOR;
    return needed <= SW_MIN(vertex, fragment);
}

/* Compiles the user's files now, so that a mistake shows when it is made and not at a later draw.
 * For an added effect it is enough that those which it can affect compile. If they do not, one
 * that they depend on may be missing, so all of them together have the last word. */
static bool check_compiles(const sw_renderer *renderer, sw_shader_set *set, bool adds_effect,
                           sw_error *error) {
    bool edited = false;
    for (int i = 0; i < set->sources.count; i++)
        edited |= set->sources.files[i].edited;
    if (!edited || !renderer->gl)
        return true;
    sw_variant variant = renderer->variant;
    variant.all_per_pixel = false;
    variant.overall = (uint8_t)renderer->overall_effect;
    sw_variant affected = variant;
    if (adds_effect && uniforms_fit(renderer->gl, &set->uniforms) &&
        sw_find_affected_effects(set, renderer->shaders, affected.effects)) {
        sw_uniform_table_inherit_initials(&set->uniforms, &renderer->shaders->uniforms);
        if (check_variant(renderer->gl, set, affected, NULL))
            return true;
    }
    sw_variant_take_every_file(&variant, set);
    return check_variant(renderer->gl, set, variant, error);
}

/* An edit may not fit today's built-in files, as when it uses a name that they have since taken.
 * It still fits the old copies beside it, so the set is then made of those, with no newer effect.
 */
static bool retry_with_old_copies(const sw_renderer *renderer, sw_shader_set **set,
                                  sw_shader_request request) {
    bool may_be_old = false;
    for (int i = 0; i < (*set)->sources.count; i++) {
        const sw_shader_file *file = &(*set)->sources.files[i];
        may_be_old |= file->follows_builtin || (file->edited && !strncmp(file->name, "sprite.", 7));
    }
    sw_shader_set *retry = may_be_old ? sw_allocate(1, sizeof *retry, NULL) : NULL;
    request.keep_old_copies = true;
    if (!retry || !sw_shader_set_load(retry, &request, NULL) ||
        !check_compiles(renderer, retry, false, NULL)) {
        discard(&retry);
        return false;
    }
    discard(set);
    *set = retry;
    return true;
}

static bool load(sw_renderer *renderer, sw_shader_request request, sw_error *error) {
    sw_shader_set *set = sw_allocate(1, sizeof *set, error);
    if (!set)
        return false;
    renderer->watches_shaders = false;
    request.earlier = renderer->shaders;
    sw_error failure;
    bool good = sw_shader_set_load(set, &request, &failure) &&
                check_compiles(renderer, set, request.new_effect, &failure);
    sw_images images = {.slots = NULL};
    if ((!good && !retry_with_old_copies(renderer, &set, request)) ||
        !sw_images_load(&images, renderer, set, &failure)) {
        sw_images_free(&images, renderer->gl);
        if (error)
            *error = failure;
        discard(&renderer->rejected);
        renderer->rejected = set;
        return false;
    }
    if (renderer->shaders)
        sw_uniform_table_inherit(&set->uniforms, &renderer->shaders->uniforms);
    drop_shaders(renderer);
    renderer->shaders = set;
    renderer->images = images;
    sw_bookmark_clear(&renderer->bookmark); /* what is culled may differ */
    return true;
}

bool sw_renderer_load_shaders(sw_renderer *renderer, const char *folder, sw_error *error) {
    if (folder != renderer->shader_folder)
        snprintf(renderer->shader_folder, sizeof renderer->shader_folder, "%s",
                 folder ? folder : "");
    return load(renderer, (sw_shader_request){.folder = folder}, error);
}

const char *sw_renderer_shader_file(const sw_renderer *renderer, int index) {
    const sw_shader_set *set = renderer->rejected ? renderer->rejected : renderer->shaders;
    for (int i = 0; i < set->sources.count; i++)
        if (set->sources.files[i].on_disk && index-- == 0)
            return set->sources.files[i].path;
    for (int i = 0; i < set->samplers.count; i++)
        if (set->samplers.items[i].path && index-- == 0)
            return set->samplers.items[i].path;
    for (int i = 0; i < renderer->images.count; i++) {
        const sw_bitmap *given = renderer->images.slots[i].given;
        if (given && given->path && index-- == 0)
            return given->path;
    }
    return NULL;
}

int sw_renderer_add_effect(sw_renderer *renderer, const char *name, const char *source,
                           sw_error *error) {
    if (!name || !*name || !source) {
        sw_set_error(error, SW_ERROR_ARGUMENT, "an effect needs a name and its source");
        return -1;
    }
    sw_shader_request request = {.folder = renderer->shaders->sources.folder,
                                 .new_effect = name,
                                 .new_source = source,
                                 .keep_old_copies = renderer->shaders->sources.keep_old_copies};
    return load(renderer, request, error) ? sw_renderer_effect(renderer, name) : -1;
}

const char *sw_renderer_effect_name(const sw_renderer *renderer, int effect) {
    if (effect < 0 || effect >= SW_MAX_EFFECTS)
        return NULL;
    const sw_effect *found = &renderer->shaders->effects[effect];
    return effect == SW_EFFECT_NONE || sw_effect_exists(found) ? found->name : NULL;
}

int sw_renderer_effect(const sw_renderer *renderer, const char *name) {
    return name ? sw_shader_set_find(renderer->shaders, name) : -1;
}

bool sw_renderer_set_overall_effect(sw_renderer *renderer, int effect) {
    if (!sw_renderer_effect_name(renderer, effect))
        return false;
    if (renderer->overall_effect != effect)
        sw_bookmark_clear(&renderer->bookmark); /* what is culled may differ */
    renderer->overall_effect = effect;
    return true;
}

int sw_renderer_overall_effect(const sw_renderer *renderer) {
    int effect = renderer->overall_effect;
    return sw_renderer_effect_name(renderer, effect) ? effect : SW_EFFECT_NONE;
}

void sw_renderer_set_demo(sw_renderer *renderer, bool demo) {
    renderer->demo = demo;
}

void sw_renderer_set_pointer(sw_renderer *renderer, float x, float y, bool pressed) {
    renderer->pointer[0] = x;
    renderer->pointer[1] = y;
    renderer->pointer[2] = pressed;
}

const sw_uniform *sw_renderer_uniform(const sw_renderer *renderer, int index) {
    const sw_uniform_table *uniforms = &renderer->shaders->uniforms;
    return index >= 0 && index < uniforms->settable ? &uniforms->items[index].uniform : NULL;
}

bool sw_renderer_set_uniform(sw_renderer *renderer, const char *name, const double *values,
                             int count, sw_error *error) {
    sw_uniform_entry *first;
    int elements = sw_uniform_table_find(&renderer->shaders->uniforms, name, &first, error);
    return elements && sw_uniform_assign(first, elements, values, values ? count : 0, error);
}

bool sw_renderer_save_uniform(sw_renderer *renderer, const char *name, sw_error *error) {
    sw_shader_set *set = renderer->shaders;
    sw_uniform_entry *first;
    return sw_uniform_table_find(&set->uniforms, name, &first, error) &&
           sw_uniform_write_back(&set->uniforms, first, &set->sources, error);
}

const char *sw_renderer_shader_warning(const sw_renderer *renderer, int index) {
    const sw_shader_warnings *warnings = &renderer->shaders->warnings;
    return index >= 0 && index < warnings->count ? warnings->items[index] : NULL;
}
