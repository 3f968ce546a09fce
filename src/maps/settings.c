/* What a map asks of a renderer: effects, passes and the values of uniforms. */
#include "maps/map.h"

#include "base/error.h"

#include <string.h>

/* `kind` is "" for an effect, or "passes/". */
static bool blame_shader(const sw_renderer *renderer, const char *kind, const char *stack,
                         sw_error *error) {
    const sw_shader_failure *failure;
    for (int i = 0; (failure = sw_renderer_shader_failure(renderer, i)); i++)
        if (!failure->effect || (!strncmp(failure->effect, kind, strlen(kind)) &&
                                 strstr(stack, failure->effect + strlen(kind))))
            return !sw_fail(error, SW_ERROR_SHADER, "%s", failure->message);
    return false;
}

static int find_effect(const sw_renderer *renderer, sw_named_effect named, sw_error *error) {
    const int number = sw_renderer_effect(renderer, named.name);
    if (number >= 0 || blame_shader(renderer, "", named.name, error))
        return number;
    sw_set_error(
        error, SW_ERROR_FORMAT,
        "%s: there is no effect \"%.200s\"; load the shader folder that has it, or choose from:",
        named.place, named.name);
    for (int i = 0; i < SW_MAX_EFFECTS; i++) {
        const char *name = sw_renderer_effect_name(renderer, i);
        if (name && !strchr(name, '+'))
            sw_add_to_error(error, "%s %s", i ? "," : "", name);
    }
    return -1;
}

static bool has_pass(const sw_renderer *renderer, const char *name, size_t length) {
    const char *known;
    for (int i = 0; (known = sw_renderer_pass_name(renderer, i)); i++)
        if (strlen(known) == length && !strncmp(known, name, length))
            break;
    return known != NULL;
}

static bool check_passes(const sw_map_data *data, const sw_renderer *renderer, sw_error *error) {
    const char *names = data->info.pass;
    for (int count = 0; names && *names; count++) {
        const size_t length = strcspn(names, "+");
        if (count < SW_MAX_STACK && has_pass(renderer, names, length)) {
            names += length + (names[length] == '+');
            continue;
        }
        if (blame_shader(renderer, "passes/", data->info.pass, error))
            return false;
        sw_set_error(error, SW_ERROR_FORMAT,
                     "%s: the map's property pass is \"%.200s\"; join up to %d of these with +:",
                     data->path, data->info.pass, SW_MAX_STACK);
        for (int i = 0; sw_renderer_pass_name(renderer, i); i++)
            sw_add_to_error(error, "%s %s", i ? "," : "", sw_renderer_pass_name(renderer, i));
        return false;
    }
    return true;
}

static const sw_uniform *uniform_for(const sw_renderer *renderer, const sw_property *property) {
    const sw_uniform *uniform = NULL;
    for (int i = 0; *property->text && (uniform = sw_renderer_uniform(renderer, i)); i++)
        if (!strcmp(uniform->name, property->name))
            break;
    return uniform;
}

static bool names_image(const sw_renderer *renderer, const sw_property *property) {
    const sw_image *image = NULL;
    for (int i = 0; *property->text && (image = sw_renderer_image(renderer, i)); i++)
        if (!strcmp(image->name, property->name))
            break;
    return image != NULL;
}

/* A colour's alpha is left off for a vec3. */
static bool set_uniform(const sw_map_data *data, sw_renderer *renderer, const sw_uniform *uniform,
                        const sw_property *property, sw_error *error) {
    sw_error cause = {SW_OK, "it takes numbers, with commas between them"};
    const int count =
        *property->text == '#' && property->count && uniform->components == 3 ? 3 : property->count;
    return (count &&
            sw_renderer_set_uniform(renderer, uniform->name, property->numbers, count, &cause)) ||
           sw_fail(error, SW_ERROR_FORMAT, "%s: the map's property %s is \"%.100s\": %s",
                   data->path, property->name, property->text, cause.message);
}

/* The renderer is the judge, and is given its value back. */
static bool check_uniforms(const sw_map_data *data, sw_renderer *renderer, sw_error *error) {
    for (int i = 0; i < data->info.properties.count; i++) {
        const sw_property *property = &data->info.properties.items[i];
        const sw_uniform *uniform = uniform_for(renderer, property);
        if (!uniform)
            continue;
        const sw_uniform before = *uniform;
        if (!set_uniform(data, renderer, uniform, property, error))
            return false;
        sw_renderer_set_uniform(renderer, before.name, before.value, before.components, NULL);
    }
    return true;
}

bool sw_map_check(const sw_map_data *data, sw_renderer *renderer, int *effects, sw_error *error) {
    for (int i = 0; i < data->effect_count; i++) {
        const int number = find_effect(renderer, data->effects[i], error);
        if (number < 0)
            return false;
        if (effects)
            effects[1 + i] = number;
    }
    return (!data->info.over ||
            find_effect(renderer, (sw_named_effect){data->info.over, data->path}, error) >= 0) &&
           check_passes(data, renderer, error) && check_uniforms(data, renderer, error);
}

bool sw_map_apply(const sw_map_data *data, const sw_map_data *earlier, sw_renderer *renderer,
                  sw_error *error) {
    for (int i = 0; earlier && i < earlier->info.properties.count; i++) {
        const sw_property *property = &earlier->info.properties.items[i];
        if (uniform_for(renderer, property))
            sw_renderer_set_uniform(renderer, property->name, NULL, 0, NULL);
        else if (names_image(renderer, property))
            sw_renderer_load_image(renderer, property->name, NULL, NULL);
    }
    if (data->info.over || (earlier && earlier->info.over))
        sw_renderer_set_overall_effect(renderer, data->info.over
                                                     ? sw_renderer_effect(renderer, data->info.over)
                                                     : SW_EFFECT_NONE);
    sw_renderer_set_lit(renderer, data->info.lit);
    bool going = true;
    for (int i = 0; going && i < data->info.properties.count; i++) {
        const sw_property *property = &data->info.properties.items[i];
        const sw_uniform *uniform = uniform_for(renderer, property);
        going = uniform
                    ? set_uniform(data, renderer, uniform, property, error)
                    : !names_image(renderer, property) ||
                          sw_renderer_load_image(renderer, property->name, property->text, error);
    }
    return going;
}
