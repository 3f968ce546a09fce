/* The scene of a Tiled map. The library does all the work; stage/map.c keeps it up to date. */
#include "app/scenes/scene.h"

#include "app/platform/typeface.h"

static sw_font *font_for(void *context, const char *family, int size) {
    (void)context, (void)family;
    return typeface_at(size, NULL);
}

static bool has_own_effect(sw_properties properties) {
    return sw_property_find(properties, "effect") || sw_property_find(properties, "params");
}

/* Its characters are the crowds, and the objects that play a sheet's clip. */
void scene_set_map_effect(scene *scene, const scene_setup *setup) {
    const sw_map_object *object;
    for (int i = 0; (object = sw_map_object_at(scene->map, i)); i++) {
        if (!sw_property_find(object->properties, "sheet") || has_own_effect(object->properties) ||
            has_own_effect(sw_map_layer_at(scene->map, object->map_layer)->properties))
            continue;
        sw_sprite sprite;
        for (int n = 0; (sprite = sw_map_sprite(scene->map, object, n)).generation; n++) {
            sw_sprite_set_effect(scene->sprites, sprite, setup->effect);
            sw_sprite_set_params(scene->sprites, sprite, setup->params);
        }
    }
}

static bool build(scene *scene, const scene_setup *setup, sw_error *error) {
    const sw_map_desc desc = {setup->seed, .font = font_for};
    if (!(scene->map = sw_map_create(scene->sprites, setup->renderer, &desc, error)))
        return false;
    const sw_map_info info = sw_map_describe(scene->map);
    scene->low = info.bounds.low;
    scene->high = info.bounds.high;
    scene->framing = FRAMING_WHOLE_ZOOM;
    scene->background = info.background;
    scene_set_map_effect(scene, setup);
    return true;
}

const scene_kind map_scene = {
    .name = "map",
    .about = "a Tiled map, whose properties bring it to life. Drop one of your own.",
    .shader = "scroll.glsl",
    .order = SW_ORDER_Y,
    .build = build};
