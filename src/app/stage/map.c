/* What a map asks of the stage. Its properties stand in for options that were not given. */
#include "app/stage/stage.h"

#include <string.h>

/* An option that points here is the map's choice. */
static char maps_over[SW_LONGEST_PATH], maps_pass[SW_LONGEST_PATH];

bool stage_took_from_map(const char *option) {
    return option == maps_over || option == maps_pass;
}

sw_map_info stage_map(const stage *stage) {
    return stage->scene.map ? sw_map_describe(stage->scene.map) : (sw_map_info){.lit = false};
}

bool stage_exports_map(const stage *stage) {
    return stage->scene.map && !stage->camera.in_window && !stage->camera.centered &&
           stage->options.command != COMMAND_BENCH;
}

static void adopt(const char **option, char copy[SW_LONGEST_PATH], const char *maps) {
    if (*option && *option != copy)
        return;
    snprintf(copy, SW_LONGEST_PATH, "%s", maps ? maps : "");
    *option = maps ? copy : NULL;
}

bool stage_map_value(const stage *stage, const sw_uniform *uniform, double values[16]) {
    const sw_property *property = sw_property_find(stage_map(stage).properties, uniform->name);
    if (!property || (property->count != 1 && property->count < uniform->components))
        return false;
    for (int i = 0; i < uniform->components; i++)
        values[i] = property->numbers[property->count > 1 ? i : 0];
    return true;
}

static bool is_set(const options *options, const char *name) {
    for (int i = 0; i < options->settings.count; i++)
        if (strstr(options->settings.items[i], name) == options->settings.items[i] &&
            options->settings.items[i][strlen(name)] == '=')
            return true;
    return false;
}

static bool follow_images(stage *stage, sw_properties before, sw_error *error) {
    const sw_image *image;
    for (int i = 0; (image = sw_renderer_image(stage->renderer, i)); i++) {
        const sw_property *own = sw_property_find(stage_map(stage).properties, image->name);
        if ((own || sw_property_find(before, image->name)) &&
            !is_set(&stage->options, image->name) &&
            !sw_renderer_load_image(stage->renderer, image->name,
                                    own && *own->text ? own->text : NULL, error))
            return false;
    }
    return true;
}

bool stage_follow_map(stage *stage, const struct stage *before, sw_error *error) {
    adopt(&stage->options.over, maps_over, stage_map(stage).over);
    adopt(&stage->options.pass, maps_pass, stage_map(stage).pass);
    const sw_properties old = stage_map(before).properties, own = stage_map(stage).properties;
    const sw_uniform *uniform;
    for (int i = 0; (uniform = sw_renderer_uniform(stage->renderer, i)); i++)
        if ((sw_property_find(old, uniform->name) || sw_property_find(own, uniform->name)) &&
            !stage_is_tweaked(before, uniform))
            stage_reset_uniform(stage, uniform);
    return follow_images(stage, old, error);
}
