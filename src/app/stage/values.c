/* The values that the scene and --set give to uniforms. */
#include "app/stage/stage.h"

#include "app/cli/values.h"
#include "app/stage/sheet.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static const char *const set_by_scenes[SCENE_VALUES] = {"sheet_grid", "night_map_size"};

bool stage_default_of(const stage *stage, const sw_uniform *uniform, double values[16]) {
    memcpy(values, uniform->initial, sizeof uniform->initial);
    if (stage_map_value(stage, uniform, values))
        return true;
    sw_vec2 map = stage->scene.light_map_size;
    if (!strcmp(uniform->name, "sheet_grid") && stage->options.scene == &sheet_scene)
        return uniform->components == 2 && sheet_shader_grid(&stage->options, stage->atlas, values);
    if (strcmp(uniform->name, "night_map_size") != 0 || uniform->components != 2 || map.x <= 0)
        return false;
    values[0] = map.x;
    values[1] = map.y;
    return true;
}

bool stage_is_tweaked(const stage *stage, const sw_uniform *uniform) {
    double usual[16];
    stage_default_of(stage, uniform, usual);
    for (int i = 0; i < uniform->components; i++)
        if (uniform->scalar == SW_FLOAT ? (float)uniform->value[i] != (float)usual[i]
                                        : uniform->value[i] != usual[i])
            return true;
    return false;
}

void stage_reset_uniform(stage *stage, const sw_uniform *uniform) {
    double usual[16];
    stage_default_of(stage, uniform, usual);
    bool is_initial = true;
    for (int i = 0; i < uniform->components; i++)
        is_initial &= usual[i] == uniform->initial[i];
    /* It fails only below a minimum that the user has raised, and the value then stays. */
    sw_renderer_set_uniform(stage->renderer, uniform->name, usual,
                            is_initial ? 0 : uniform->components, NULL);
}

void stage_follow_scene_values(stage *stage) {
    for (int i = 0; i < SCENE_VALUES; i++) {
        const sw_uniform *uniform = stage_uniform(stage, set_by_scenes[i]);
        if (!uniform)
            continue;
        double usual[16], *was = stage->scene_values[i];
        stage_default_of(stage, uniform, usual);
        const double now[] = {usual[0], usual[1], uniform->initial[0], uniform->initial[1]};
        for (int n = 0; n < SW_COUNT_OF(now); n++) {
            if (was[n] != now[n])
                stage_reset_uniform(stage, uniform);
            was[n] = now[n];
        }
    }
}

static bool is_image(const sw_renderer *renderer, const char *name) {
    const sw_image *image;
    for (int i = 0; (image = sw_renderer_image(renderer, i)); i++)
        if (!strcmp(image->name, name))
            return true;
    return false;
}

bool stage_sets_numbers(const stage *stage, const char *setting) {
    size_t length = strcspn(setting, "=");
    const sw_uniform *uniform;
    for (int i = 0; (uniform = sw_renderer_uniform(stage->renderer, i)); i++)
        if (!strncmp(uniform->name, setting, length) && strchr("[", uniform->name[length]))
            return true;
    return false;
}

static bool apply(const stage *stage, const char *setting, sw_error *error) {
    sw_renderer *renderer = stage->renderer;
    const char *value = strchr(setting, '=') + 1;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)(value - 1 - setting), setting);
    double numbers[MOST_SET_VALUES];
    int count = read_numbers(value, numbers, SW_COUNT_OF(numbers));
    if (count && !is_image(renderer, name))
        return sw_renderer_set_uniform(renderer, name, numbers, count, error);
    if (stage_sets_numbers(stage, setting))
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "%s takes numbers, with commas between them, which \"%.200s\" is not", name,
                       value);
    if (sw_renderer_load_image(renderer, name, value, error))
        return true;
    if (!is_image(renderer, name))
        sw_add_to_error(error, ". Any other uniform takes numbers, which \"%.200s\" is not", value);
    return false;
}

bool stage_apply_setting(stage *stage, const char *setting, sw_error *error) {
    sw_error cause;
    return apply(stage, setting, &cause) ||
           sw_fail(error, cause.code, "--set %.*s: %s", (int)SW_MIN(strcspn(setting, "="), 200),
                   setting, cause.message);
}
