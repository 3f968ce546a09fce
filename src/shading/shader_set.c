#include "shading/shader_set.h"

#include "base/file.h"
#include "base/memory.h"
#include "shading/conditions.h"
#include "shading/names.h"
#include "shading/pasted.h"
#include "shading/slips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_FREE_NUMBER = SW_EFFECT_SHEET + 1 };

extern const sw_file sw_embedded_shaders[];

static const char *const fixed_names[FIRST_FREE_NUMBER] = {"none", "scroll", "sheet"};

typedef enum presence { ABSENT, BUILT_IN, USERS } presence;

typedef struct loading {
    sw_shader_set *set;
    const sw_shader_request *request;
    presence present[SW_MAX_EFFECTS];
    sw_error *error;
} loading;

static bool copy_into(char **field, const char *text, sw_error *error) {
    free(*field);
    *field = text ? sw_copy_text(text, strlen(text), error) : NULL;
    return *field || !text;
}

/* ---- Numbers ---- */

/* The number that has this name, or else the first that has none, or else -1. */
static int number_for(const sw_shader_set *set, const char *name, size_t length) {
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        const char *known = set->effects[number].name;
        if (!known || (!strncmp(known, name, length) && !known[length]))
            return number;
    }
    return -1;
}

/* That of a built-in effect which nobody has asked for, or -1. */
static int spare_number(const loading *load) {
    int number = SW_MAX_EFFECTS - 1;
    while (number >= FIRST_FREE_NUMBER &&
           (load->present[number] != BUILT_IN || load->set->effects[number].is_named))
        number--;
    return number >= FIRST_FREE_NUMBER ? number : -1;
}

/* The user's effect of that name, with a new number if it has none yet. */
static sw_effect *register_effect(loading *load, const char *name, size_t length) {
    int number = number_for(load->set, name, length);
    number = number < 0 ? spare_number(load) : number;
    if (number < 0) {
        sw_set_error(load->error, SW_ERROR_LIMIT, "there can be at most %d effects",
                     SW_MAX_EFFECTS - 1);
        return NULL;
    }
    if (number < FIRST_FREE_NUMBER) {
        sw_set_error(load->error, SW_ERROR_SHADER,
                     "effects/%s.glsl:1: error: that name is taken; choose another",
                     fixed_names[number]);
        return NULL;
    }
    sw_effect *effect = &load->set->effects[number];
    free(effect->name);
    effect->name = sw_copy_text(name, length, load->error);
    load->present[number] = USERS;
    return effect->name ? effect : NULL;
}

/* The length of the effect's name, or 0 if a file of that name is not an effect. */
static size_t effect_name_length(const char *file) {
    size_t length = strlen(file);
    return length > 5 && *file != '.' && !strcmp(file + length - 5, ".glsl") ? length - 5 : 0;
}

static bool register_effect_file(void *context, const char *file) {
    size_t length = effect_name_length(file);
    return !length || register_effect(context, file, length);
}

static bool register_pass_file(void *context, const char *file) {
    char name[SW_LONGEST_PATH];
    snprintf(name, sizeof name, SW_PASSES "%s", file);
    return !effect_name_length(file) || register_effect_file(context, name);
}

static bool register_builtin(loading *load, const char *path) {
    static const char folder[] = "effects/";
    const char *name = strchr(path, '/') ? path : "";
    name += strncmp(name, folder, strlen(folder)) ? 0 : strlen(folder);
    size_t length = effect_name_length(name);
    int number = number_for(load->set, name, length);
    if (!length || number < 0 || load->present[number])
        return true;
    bool done = register_effect(load, name, length);
    load->present[number] = BUILT_IN;
    return done;
}

static bool register_folder(loading *load, const char *name, bool (*visit)(void *, const char *)) {
    char folder[SW_LONGEST_PATH];
    return !load->request->folder || !sw_path_join(folder, load->request->folder, name) ||
           sw_list_folder(folder, visit, load);
}

static bool register_effects(loading *load) {
    const sw_shader_request *request = load->request;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        sw_effect *effect = &load->set->effects[number];
        const sw_effect *old = request->earlier ? &request->earlier->effects[number] : NULL;
        const char *name = number < FIRST_FREE_NUMBER ? fixed_names[number] : NULL;
        if (!copy_into(&effect->name, old ? old->name : name, load->error) ||
            !copy_into(&effect->given, old ? old->given : NULL, load->error))
            return false;
        effect->file = -1;
        effect->is_named = old && old->is_named;
        load->present[number] = effect->given || (name && number) ? USERS : ABSENT;
    }
    for (const sw_file *file = sw_embedded_shaders; file->name; file++)
        if (!register_builtin(load, file->name))
            return false;
    if (request->new_effect) {
        sw_effect *effect = register_effect(load, request->new_effect, strlen(request->new_effect));
        if (!effect || !copy_into(&effect->given, request->new_source, load->error))
            return false;
    }
    return register_folder(load, "effects", register_effect_file) &&
           register_folder(load, "passes", register_pass_file);
}

/* ---- Reading ---- */

static bool is_builtin_text(const sw_shader_file *file) {
    return sw_shader_file_equals(file, sw_file_named(sw_embedded_shaders, file->name)->bytes);
}

static bool read_stages(sw_shader_set *set, sw_error *error) {
    static const char *const roots[SW_STAGES] = {"sprite.vert", "sprite.frag"};
    static const char *const parts[SW_PARTS] = {"<prelude>", "<stack>", "<shadertoy>", "<blend>",
                                                "<pass>"};
    sw_shader_files *sources = &set->sources;
    for (int i = 0; i < SW_STAGES; i++)
        if ((set->roots[i] = sw_shader_files_read(sources, roots[i], NULL, error)) < 0)
            return false;
    for (int i = 0; i < SW_PARTS; i++)
        if ((set->parts[i] = sw_shader_files_read(sources, parts[i], NULL, error)) < 0)
            return false;
    for (int i = 0; i < SW_STAGES; i++)
        set->is_custom[i] = !is_builtin_text(&sources->files[set->roots[i]]);
    for (int i = 0; i < sources->count; i++) {
        const sw_shader_file *file = &sources->files[i];
        set->edits_light |= file->edited && !strcmp(file->name, "lighting.glsl");
        set->asks_for_sprite |= file->edited && i != set->roots[SW_VERTEX] &&
                                sw_find_word(file->code, sw_word("this_sprite"));
    }
    sw_needs vertex = {.margin = -1, .reach = set->is_custom[SW_VERTEX] ? INFINITY : 0};
    sw_needs fragment = SW_NO_NEEDS;
    if (!sw_needs_read(&vertex, &sources->files[set->roots[SW_VERTEX]], error) ||
        !sw_needs_read(&fragment, &sources->files[set->roots[SW_FRAGMENT]], error))
        return false;
    set->needs = (sw_needs){.margin = fmaxf(vertex.margin, fragment.margin), .reach = vertex.reach};
    return true;
}

static bool read_effect(loading *load, int number) {
    sw_shader_files *sources = &load->set->sources;
    sw_effect *effect = &load->set->effects[number];
    const sw_shader_set *earlier = load->request->earlier;
    const sw_refusal *refusal = sw_report_refusal(sources->report, effect->name);
    if (refusal && (refusal->is_final || !earlier || sw_first_file_of(earlier, number) < 0 ||
                    strcmp(earlier->effects[number].name, effect->name) != 0))
        return true;
    sw_text text = {0};
    sw_text_print(&text, "%s%s.glsl",
                  number < FIRST_FREE_NUMBER || sw_is_pass(effect) ? "" : "effects/", effect->name);
    char *name = sw_text_finish(&text, load->error);
    sources->owner = number;
    if (name)
        effect->file = refusal ? sw_shader_files_copy(sources, &earlier->sources,
                                                      earlier->effects[number].file, load->error)
                               : sw_shader_files_read(sources, name, effect->given, load->error);
    free(name);
    effect->layers[0] = (uint8_t)number;
    effect->layer_count = 1;
    return effect->file >= 0 && (sw_is_pass(effect) ? sw_pass_read : sw_effect_read)(
                                    effect, &sources->files[effect->file], load->error);
}

/* Once every file is read, it is clear which files in effects/ are only helpers. */
static bool check_effect(sw_shader_set *set, int number, sw_error *error) {
    sw_effect *effect = &set->effects[number];
    sw_shader_file *source = &set->sources.files[effect->file];
    set->sources.owner = number;
    const sw_seen_path *seen = sw_report_path(set->sources.report, source->path, error);
    if (!seen)
        return false;
    const bool colors = effect->step_count ? effect->line : effect->needs.per_pixel;
    if (seen->was_included && (!colors || effect->pasted)) {
        effect->file = -1;
        return true;
    }
    source->is_effect = true;
    for (int i = effect->file, end = sw_shader_files_end(&set->sources, i);
         effect->pasted && i < end; i++)
        sw_pasted_mark_inputs(&set->sources.files[i]);
    if (!effect->line && !sw_explain_slip(source, 0, error))
        sw_shader_error(
            source, 1, error, "%s, mainImage or main",
            effect->step_count
                ? "a pass must define \"vec4 pass(vec2 uv)\""
                : "an effect must define \"vec4 effect(Sprite s)\", \"vec4 window(Sprite "
                  "s)\", \"vec2 displace(Sprite s)\", \"vec3 brightness(Sprite s)\"");
    return effect->line > 0;
}

static bool read_effects(loading *load) {
    sw_shader_set *set = load->set;
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if (load->present[number] && !read_effect(load, number))
            return false;
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if (sw_effect_is_file(&set->effects[number]) && !check_effect(set, number, load->error))
            return false;
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        sw_effect *effect = &set->effects[number];
        if (!load->present[number] && effect->name && strchr(effect->name, '+'))
            sw_effect_resolve_stack(effect, effect->name, set->effects);
    }
    return true;
}

bool sw_shader_set_load(sw_shader_set *set, const sw_shader_request *request,
                        sw_load_report *report, sw_error *error) {
    if (request->folder && sw_path_kind_of(request->folder) != SW_PATH_FOLDER)
        return sw_fail(error, SW_ERROR_FILE, "%s: there is no such shader folder", request->folder);
    sw_shader_files *sources = &set->sources;
    loading load = {.set = set, .request = request, .error = error};
    sources->report = report;
    bool done = copy_into(&sources->folder, request->folder, error) &&
                sw_migration_plan(&sources->migration, request->folder, report, error) &&
                register_effects(&load) && read_stages(set, error) && read_effects(&load) &&
                sw_conditions_evaluate(set, error) && sw_names_keep_apart(set, error) &&
                sw_uniform_table_collect(&set->uniforms, sources, error) &&
                sw_sampler_table_collect(&set->samplers, sources, error) &&
                sw_shader_warnings_collect(&set->warnings, sources, error);
    sources->report = NULL;
    if (done) {
        sw_names_find_borrowed(set);
        sources->owner = SW_EFFECT_NONE;
    }
    return done;
}

/* ---- A loaded set ---- */

int sw_shader_set_find(sw_shader_set *set, const char *name) {
    int number = number_for(set, name, strlen(name));
    if (number < 0)
        return -1;
    sw_effect *effect = &set->effects[number];
    if (number != SW_EFFECT_NONE && !sw_effect_exists(effect)) {
        sw_effect stack = {.name = NULL};
        if (!strchr(name, '+') || !sw_effect_resolve_stack(&stack, name, set->effects))
            return -1;
        if (!stack.layer_count)
            return SW_EFFECT_NONE;
        if (effect->name || !copy_into(&stack.name, name, NULL))
            return -1;
        *effect = stack;
    }
    for (int i = 0; i < effect->layer_count; i++)
        set->effects[effect->layers[i]].is_named = true;
    return number;
}

int sw_shader_set_find_pass(sw_shader_set *set, const char *name, size_t length) {
    char whole[SW_LONGEST_PATH];
    snprintf(whole, sizeof whole, SW_PASSES "%.*s", (int)length, name);
    const int number = number_for(set, whole, strlen(whole));
    if (number < 0 || !sw_effect_is_file(&set->effects[number]))
        return -1;
    set->effects[number].is_named = true;
    return number;
}

bool sw_shader_set_is_edited(const sw_shader_set *set, int number) {
    for (int i = 0; i < set->sources.count; i++)
        if (set->sources.files[i].owner == number && set->sources.files[i].edited)
            return true;
    return false;
}

bool sw_shader_sets_agree(const sw_shader_set *a, const sw_shader_set *b, int number) {
    int in_a = sw_first_file_of(a, number), in_b = sw_first_file_of(b, number);
    if (in_a < 0 || in_b < 0)
        return in_a == in_b;
    int count = sw_shader_files_end(&a->sources, in_a) - in_a;
    bool same = count == sw_shader_files_end(&b->sources, in_b) - in_b;
    for (int i = 0; same && i < count; i++)
        same = !strcmp(a->sources.files[in_a + i].text, b->sources.files[in_b + i].text);
    return same;
}

void sw_shader_set_free(sw_shader_set *set) {
    for (int number = 0; number < SW_MAX_EFFECTS; number++) {
        free(set->effects[number].name);
        free(set->effects[number].given);
    }
    sw_uniform_table_free(&set->uniforms);
    sw_shader_warnings_free(&set->warnings);
    sw_sampler_table_free(&set->samplers);
    sw_shader_files_free(&set->sources);
    memset(set, 0, sizeof *set);
}
