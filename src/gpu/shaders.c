/* A renderer's shaders: loading them without ever losing the last good ones, and their uniforms. */
#include "gpu/renderer.h"

#include "base/memory.h"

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
}

void sw_renderer_free_shaders(sw_renderer *renderer) {
    drop_shaders(renderer);
    sw_report_free(&renderer->report);
    if (renderer->white)
        renderer->gl->DeleteTextures(1, &renderer->white);
}

/* ---- Compiling at once, so that a mistake shows when it is made and not at a later draw ---- */

static bool has_own_samplers_or_blocks(const sw_shader_set *set, const sw_variant *variant) {
    bool owners[SW_MAX_EFFECTS];
    sw_variant_owners(set, variant, owners);
    for (int file = 0; file < set->sources.count; file++) {
        const sw_shader_file *source = &set->sources.files[file];
        for (int i = 0; source->edited && owners[source->owner] && i < source->declared.count; i++)
            if (source->declared.items[i].kind == SW_DECLARES_OTHER_UNIFORM &&
                !sw_is_renderers_uniform(source->declared.items[i].name))
                return true;
    }
    return false;
}

static bool compiles(const sw_gl *gl, sw_shader_set *set, sw_variant variant, sw_error *error) {
    sw_program program;
    bool built = sw_program_build(&program, gl, set, &variant, error) &&
                 sw_program_read_initials(&program, gl, set, error);
    sw_program_free(&program, gl);
    if (!built || !has_own_samplers_or_blocks(set, &variant))
        return built;
    /* The linker drops, unchecked, whatever is read only while a switch is the other way. */
    bool *const switches[] = {&variant.linear,  &variant.shader_playback, &variant.depth_order,
                              &variant.rotates, &variant.pages,           &variant.pixel_aligned};
    for (int i = 0; i < SW_COUNT_OF(switches); i++)
        *switches[i] = !*switches[i];
    built = sw_program_build(&program, gl, set, &variant, error);
    sw_program_free(&program, gl);
    return built;
}

/* Whether an effect could fail where it did not in the earlier set. */
static bool is_new(const sw_shader_set *set, const sw_shader_set *earlier, int number) {
    bool differs = !sw_shader_sets_agree(set, earlier, number);
    for (int lender = 0; lender < SW_MAX_EFFECTS; lender++)
        differs |= (set->borrows[number][lender] || earlier->borrows[number][lender]) &&
                   !sw_shader_sets_agree(set, earlier, lender);
    return differs;
}

static bool check_passes(const sw_renderer *renderer, sw_shader_set *set, sw_error *error) {
    for (int number = 1; number < SW_MAX_EFFECTS; number++) {
        const sw_effect *pass = &set->effects[number];
        if (!pass->step_count || !sw_effect_is_file(pass) ||
            !sw_shader_set_is_edited(set, number) || !is_new(set, renderer->shaders, number))
            continue;
        set->sources.owner = number;
        sw_variant variant = {.is_pass = true, .pass = (uint8_t)number};
        for (; variant.step < pass->step_count; variant.step++)
            if (!compiles(renderer->gl, set, variant, error))
                return false;
    }
    return true;
}

/* Effects cannot see each other, so any that compile together compile alone too. If they do not,
 * each is tried alone, to find the one at fault. */
static bool check_compiles(const sw_renderer *renderer, sw_shader_set *set, sw_error *error) {
    const sw_shader_set *earlier = renderer->shaders;
    if (!earlier || !renderer->gl)
        return true;
    sw_uniform_table_inherit_initials(&set->uniforms, &earlier->uniforms);
    if (!check_passes(renderer, set, error))
        return false;
    const sw_variant none = {.linear = renderer->sprites.variant.linear,
                             .additive = renderer->sprites.variant.additive};
    const bool main_is_new = is_new(set, earlier, SW_EFFECT_NONE);
    const bool main_is_edited = sw_shader_set_is_edited(set, SW_EFFECT_NONE);
    sw_variant doubted = none;
    for (int number = 1; number < SW_MAX_EFFECTS; number++)
        doubted.effects[number] = sw_effect_is_file(&set->effects[number]) &&
                                  !set->effects[number].step_count &&
                                  (main_is_edited || sw_shader_set_is_edited(set, number)) &&
                                  (main_is_new || is_new(set, earlier, number));
    bool has_doubts =
        memchr(doubted.effects, true, SW_MAX_EFFECTS) || (main_is_new && main_is_edited);
    if (!has_doubts || compiles(renderer->gl, set, doubted, NULL))
        return true;
    for (int number = SW_EFFECT_NONE; number < SW_MAX_EFFECTS; number++) {
        sw_variant alone = none;
        alone.effects[number] = doubted.effects[number];
        set->sources.owner = number;
        if ((number ? alone.effects[number] : main_is_edited) &&
            !compiles(renderer->gl, set, alone, error))
            return false;
    }
    return true;
}

/* ---- Loading ---- */

/* Returns whether the load can go on without that effect's latest text. */
static bool refuse(sw_load_report *report, const sw_shader_set *set,
                   const sw_shader_request *request, const sw_error *cause, bool is_of_image) {
    int number = cause->code == SW_ERROR_MEMORY ? SW_EFFECT_NONE : set->sources.owner;
    const char *name = number ? set->effects[number].name : NULL;
    bool is_users = !name || is_of_image || sw_shader_set_is_edited(set, number);
    bool was_added = name && request->new_effect && !strcmp(name, request->new_effect);
    return !was_added && sw_report_refuse(report, name, cause, is_users) && name;
}

/* Each refusal of an effect starts the load again, with that effect as it last was good. */
static sw_shader_set *read_set(sw_renderer *renderer, const sw_shader_request *request,
                               sw_load_report *report, sw_images *images, sw_error *error) {
    sw_shader_set *set = sw_allocate(1, sizeof *set, error);
    while (set) {
        bool compiled =
            sw_shader_set_load(set, request, report, error) && check_compiles(renderer, set, error);
        if (compiled && sw_images_load(images, renderer, set, error))
            break;
        sw_images_free(images, renderer->gl);
        if (refuse(report, set, request, error, compiled))
            sw_shader_set_free(set);
        else
            discard(&set);
    }
    return set;
}

/* Returns whether the renderer has a new set, which may lack some effects' latest text. */
static bool load(sw_renderer *renderer, sw_shader_request request, sw_error *error) {
    sw_load_report report = {.paths = NULL};
    sw_images images = {.slots = NULL};
    sw_error failure = {SW_OK, ""};
    request.earlier = renderer->shaders;
    sw_shader_set *set = read_set(renderer, &request, &report, &images, &failure);
    if (!set && error)
        *error = failure;
    if (!set && request.new_effect) {
        sw_report_free(&report);
        return false;
    }
    sw_report_free(&renderer->report);
    renderer->report = report;
    renderer->watches_shaders = false;
    renderer->load_stopped_short = !set;
    if (!set)
        return false;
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
    if (!load(renderer, (sw_shader_request){.folder = folder}, error))
        return false;
    for (int i = 0; i < renderer->report.refusal_count; i++) {
        const sw_refusal *refusal = &renderer->report.refusals[i];
        if (refusal->is_users)
            return sw_fail(error, refusal->code, "%s", refusal->failure.message);
    }
    return true;
}

int sw_renderer_add_effect(sw_renderer *renderer, const char *name, const char *source,
                           sw_error *error) {
    if (!name || !*name || !source) {
        sw_set_error(error, SW_ERROR_ARGUMENT, "an effect needs a name and its source");
        return -1;
    }
    sw_shader_request request = {
        .folder = renderer->shaders->sources.folder, .new_effect = name, .new_source = source};
    return load(renderer, request, error) ? sw_renderer_effect(renderer, name) : -1;
}

/* ---- What the latest load met with ---- */

const sw_shader_failure *sw_renderer_shader_failure(const sw_renderer *renderer, int index) {
    const sw_load_report *report = &renderer->report;
    return index >= 0 && index < report->refusal_count ? &report->refusals[index].failure : NULL;
}

const char *sw_renderer_shader_warning(const sw_renderer *renderer, int index) {
    const sw_shader_warnings *warnings = &renderer->shaders->warnings;
    return index >= 0 && index < warnings->count ? warnings->items[index] : NULL;
}

const char *sw_renderer_shader_file(const sw_renderer *renderer, int index) {
    for (int i = 0; i < renderer->report.path_count; i++)
        if (renderer->report.paths[i].was_read && index-- == 0)
            return renderer->report.paths[i].path;
    for (int i = 0; i < renderer->images.count; i++) {
        const sw_bitmap *given = renderer->images.slots[i].given;
        if (given && given->path && index-- == 0)
            return given->path;
    }
    return NULL;
}

/* ---- Effects and uniforms ---- */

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
