/* The public calls. */
#include "maps/map.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprites/box.h"
#include "sprites/snapshot.h"
#include "sprites/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const sw_sheet *sw_find_map_sheet(const sw_atlas *atlas) {
    for (int i = 0; i < atlas->sheet_count; i++)
        if (atlas->sheets[i].map)
            return &atlas->sheets[i];
    return NULL;
}

static void take_down(sw_map *map) {
    for (int i = 0; map->layers && i < map->data->layer_count; i++) {
        sw_map_remove_tiles(map, &map->layers[i].tiles);
        free(map->layers[i].tiles.items);
    }
    for (int i = 0; map->things && i < map->data->thing_count; i++) {
        sw_sprite_remove(map->sprites, map->things[i].placed.sprite);
        for (int n = 0; n < map->things[i].walker_count; n++)
            sw_sprite_remove(map->sprites, map->things[i].walkers[n].sprite);
        free(map->things[i].walkers);
    }
    free(map->layers);
    free(map->things);
    free(map->crowds); /* NOLINT(clang-analyzer-unix.Malloc): it misses the clearing below */
    free(map->spare.items);
    sw_map_data_let_go(map->data ? map->earlier : NULL);
    *map = (sw_map){map->sprites, map->renderer, map->desc, map->owns_all,
                    .earlier = map->data ? map->data : map->earlier};
}

/* The store holds only the game's sprites just now. */
static void follow_layers(sw_map *map) {
    int moves[UINT8_MAX + 1] = {0};
    bool any = false;
    for (int i = 0; map->earlier && i < map->earlier->layer_count; i++) {
        const sw_map_layer *was = &map->earlier->layers[i].shown;
        const sw_map_layer *is =
            was->hidden ? NULL : sw_map_layer_at(map, sw_map_find_layer(map, was->name));
        if (is && was->layer != is->layer) {
            moves[(uint8_t)was->layer] = is->layer - was->layer;
            any = true;
        }
    }
    const sw_arrays rows = sw_sprites_borrow_sparse(map->sprites, any ? SW_FIELD_TRAITS : 0);
    for (int row = 0; any && row < rows.count; row++)
        rows.traits[row].layer =
            (int8_t)(rows.traits[row].layer + moves[(uint8_t)rows.traits[row].layer]);
    sw_sprites_give_back(map->sprites);
}

/* Notes what may have changed in the store, and gives the sheet that is its map. */
static const sw_sheet *look_at_store(sw_map *map, sw_error *error) {
    const sw_sprites_info store = sw_sprites_describe(map->sprites);
    map->seconds = (double)store.time / SW_TICKS_PER_SECOND;
    map->sorts_by_y = store.order == SW_ORDER_Y;
    map->atlas = sw_sprites_atlas(map->sprites);
    const sw_sheet *sheet = sw_find_map_sheet(map->atlas);
    if (!sheet) {
        sw_set_error(error, SW_ERROR_ARGUMENT, "none of the sheets is a Tiled map");
        return NULL;
    }
    map->first_frame = sheet->info.first_frame;
    map->first_clip = sheet->info.first_clip;
    return sheet;
}

static bool build(sw_map *map, sw_map_data *data, sw_error *error) {
    int effects[SW_COUNT_OF(map->effects)] = {0};
    if (!sw_map_check(data, map->renderer, effects, error) ||
        (map->owns_all && !sw_map_apply(data, map->data, map->renderer, error)))
        return false;
    take_down(map);
    map->data = sw_map_data_hold(data);
    memcpy(map->effects, effects, sizeof effects);
    follow_layers(map);
    const size_t things = (size_t)data->thing_count;
    if (look_at_store(map, error) &&
        (map->layers = sw_allocate((size_t)data->layer_count, sizeof *map->layers, error)) &&
        (map->things = sw_allocate(things, sizeof *map->things, error)) &&
        (map->crowds = sw_allocate(things, sizeof *map->crowds, error)) &&
        sw_map_add_things(map, error))
        return true;
    take_down(map);
    return false;
}

static bool follow_atlas(sw_map *map, sw_error *error) {
    const sw_sheet *sheet = look_at_store(map, error);
    return sheet && (sheet->map == map->data || build(map, sheet->map, error));
}

static sw_map *create(sw_map wanted, sw_error *error) {
    sw_map *map = sw_allocate(1, sizeof *map, error);
    if (map && (*map = wanted, follow_atlas(map, error)))
        return map;
    sw_map_data_let_go(map ? map->earlier : NULL);
    free(map);
    return NULL;
}

sw_map *sw_map_create(sw_sprites *sprites, sw_renderer *renderer, const sw_map_desc *desc,
                      sw_error *error) {
    if (sprites && renderer)
        return create((sw_map){sprites, renderer, .desc = desc ? *desc : (sw_map_desc){0}}, error);
    sw_set_error(error, SW_ERROR_ARGUMENT, "a map needs a store and a renderer");
    return NULL;
}

static sw_atlas *load_atlas(const char *path, const sw_map_desc *desc, sw_error *error) {
    const int count = desc->sheets ? SW_MAX(desc->sheet_count, 0) : 0;
    sw_sheet_desc *sheets = sw_allocate((size_t)count + 1, sizeof *sheets, error);
    if (!sheets)
        return NULL;
    for (int i = 0; i < count; i++) /* first, so that a bare name finds the game's own clip */
        sheets[i] = desc->sheets[i];
    sheets[count].path = path;
    sw_atlas *atlas = sw_atlas_load_sheets(sheets, count + 1, error);
    free(sheets);
    if (!atlas || atlas->sheets[count].map)
        return atlas;
    sw_set_error(error, SW_ERROR_FORMAT, "%s: is a sheet, but not a Tiled map", path);
    sw_atlas_destroy(atlas);
    return NULL;
}

sw_map *sw_map_load(const char *path, const sw_map_desc *desc, sw_error *error) {
    sw_map wanted = {.desc = desc ? *desc : (sw_map_desc){0}, .owns_all = true};
    sw_atlas *atlas = load_atlas(path, &wanted.desc, error);
    sw_map *map = NULL;
    if (atlas &&
        (wanted.sprites =
             sw_sprites_create(atlas, &(sw_sprites_desc){.order = SW_ORDER_Y}, error)) &&
        (wanted.renderer = sw_renderer_create(atlas, &wanted.desc.renderer, error)) &&
        (!wanted.desc.shaders ||
         sw_renderer_load_shaders(wanted.renderer, wanted.desc.shaders, error)))
        map = create(wanted, error);
    if (!map) {
        sw_renderer_destroy(wanted.renderer);
        sw_sprites_destroy(wanted.sprites);
        sw_atlas_destroy(atlas);
    }
    return map;
}

void sw_map_destroy(sw_map *map) {
    if (!map)
        return;
    take_down(map);
    sw_map_data_let_go(map->earlier);
    if (map->owns_all) {
        sw_atlas *atlas = sw_map_describe(map).atlas;
        sw_renderer_destroy(map->renderer);
        sw_sprites_destroy(map->sprites);
        sw_atlas_destroy(atlas);
    }
    free(map);
}

/* It is rounded so that sums with it are exact, and tiles that touch go on touching. */
static float shift_by(float factor, float from_origin) {
    const float shift = roundf((1 - factor) * from_origin * 16) / 16;
    return isfinite(shift) ? shift : 0;
}

static void follow_parallax(sw_map *map, int index, const sw_view *view) {
    const sw_map_data *data = map->data;
    const sw_vec2 factor = data->layers[index].parallax;
    sw_live_layer *layer = &map->layers[index];
    sw_vec2 shift = {0, 0};
    if (view && (factor.x != 1 || factor.y != 1)) {
        const sw_vec2 middle =
            sw_view_to_world(view, (sw_vec2){(float)view->width / 2, (float)view->height / 2});
        shift = (sw_vec2){shift_by(factor.x, middle.x - data->parallax_origin.x),
                          shift_by(factor.y, middle.y + data->parallax_origin.y)};
    }
    if (shift.x == layer->shift.x && shift.y == layer->shift.y)
        return;
    layer->shift = shift;
    for (int i = 0; i < layer->tiles.count; i++)
        sw_map_shift(map, layer->tiles.items[i].placed, shift);
    for (int i = layer->first_thing; i < layer->end_thing; i++)
        sw_map_shift(map, map->things[i].placed, shift);
}

bool sw_map_update(sw_map *map, const sw_view *views, int count, sw_error *error) {
    if (!follow_atlas(map, error))
        return false;
    count = views ? count : 0;
    sw_box seen = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        if (views[i].y_down)
            return sw_fail(error, SW_ERROR_ARGUMENT,
                           "a map needs a view with y up, such as sw_view_2d's");
        seen = sw_box_round(seen, sw_view_box(&views[i]));
    }
    for (int i = 0; i < map->data->layer_count; i++) {
        follow_parallax(map, i, count > 0 ? views : NULL);
        if (!sw_map_keep_tiles(map, i, count > 0 ? &seen : NULL, error))
            return false;
    }
    for (int i = 0; i < map->crowd_count; i++)
        sw_map_move_crowd(map, map->crowds[i]);
    return true;
}

sw_map_info sw_map_describe(const sw_map *map) {
    sw_map_info info = map->data ? map->data->info : (sw_map_info){.orientation = ""};
    info.atlas = (sw_atlas *)sw_sprites_atlas(map->sprites);
    info.sprites = map->sprites;
    info.renderer = map->renderer;
    return info;
}

const sw_map_layer *sw_map_layer_at(const sw_map *map, int index) {
    return map->data && index >= 0 && index < map->data->layer_count
               ? &map->data->layers[index].shown
               : NULL;
}

const sw_map_object *sw_map_object_at(const sw_map *map, int index) {
    return map->data && index >= 0 && index < map->data->thing_count
               ? &map->data->things[index].shown
               : NULL;
}

const sw_map_object *sw_map_find_object(const sw_map *map, const char *name) {
    const sw_map_object *object = NULL;
    for (int i = 0; name && (object = sw_map_object_at(map, i)); i++)
        if (!strcmp(object->name, name))
            break;
    return object;
}

int sw_map_find_layer(const sw_map *map, const char *name) {
    for (int i = 0; name && sw_map_layer_at(map, i); i++)
        if (!strcmp(sw_map_layer_at(map, i)->name, name))
            return i;
    return -1;
}

sw_sprite sw_map_sprite(const sw_map *map, const sw_map_object *object, int index) {
    const uintptr_t place =
        map->data ? ((uintptr_t)object - (uintptr_t)map->data->things) / sizeof(sw_thing) : 0;
    if (!object || !map->data || place >= (uintptr_t)map->data->thing_count || index < 0)
        return (sw_sprite){0, 0};
    const sw_live_thing *thing = &map->things[place];
    if (index < thing->walker_count)
        return thing->walkers[index].sprite;
    return index ? (sw_sprite){0, 0} : thing->placed.sprite;
}

bool sw_map_cell_at(const sw_map *map, int map_layer, sw_vec2 point, int *column, int *row) {
    const float far = 1e8F;
    if (!sw_map_layer_at(map, map_layer))
        return false;
    const sw_vec2 offset = map->data->layers[map_layer].offset;
    point = (sw_vec2){point.x - offset.x, -point.y - offset.y};
    if (!(fabsf(point.x) < far && fabsf(point.y) < far))
        return false;
    sw_cell_under(&map->data->grid, point, column, row);
    return true;
}

const sw_map_tile *sw_map_tile_at(const sw_map *map, int map_layer, int column, int row,
                                  uint32_t *flips) {
    const int far = 1 << 24; /* past any cell, and short of an overflow */
    const sw_map_layer *shown = sw_map_layer_at(map, map_layer);
    if (!shown || strcmp(shown->type, "tilelayer") != 0 || SW_MIN(column, row) < -far ||
        SW_MAX(column, row) > far)
        return NULL;
    const sw_layer *layer = &map->data->layers[map_layer];
    const sw_map_cell wanted = sw_cell_of(&map->data->grid, column, row);
    const int index = sw_find_cell(layer, wanted);
    if (index == layer->cell_count || sw_cell_precedes(wanted, layer->cells[index]))
        return NULL;
    if (flips)
        *flips = layer->cells[index].tile & SW_TILE_FLAGS;
    return &map->data->tiles[layer->cells[index].tile & ~SW_TILE_FLAGS].shown;
}
