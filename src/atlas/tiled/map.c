/* A map's grid, layers and bounds; and the way in, for a map or a tileset alone. */
#include "atlas/formats/formats.h"
#include "atlas/tiled/reader.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 16 }; /* an infinite map grows by squares of this many cells a side */

static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};

static void read_grid(sw_tiled *in, const cJSON *root) {
    sw_map_info *info = &in->map->info;
    int kind = 0;
    while (kind < SW_COUNT_OF(orientations) &&
           !sw_tiled_says(root, "orientation", orientations[kind]))
        kind++;
    if (kind == SW_COUNT_OF(orientations)) {
        sw_tiled_refuse(in, SW_ERROR_FORMAT,
                        "its orientation must be orthogonal, isometric, staggered or hexagonal");
        return;
    }
    info->orientation = orientations[kind];
    info->columns = (int)sw_tiled_number(in, root, "width", 0, 0, SW_FARTHEST_CELL);
    info->rows = (int)sw_tiled_number(in, root, "height", 0, 0, SW_FARTHEST_CELL);
    info->tile_width = (int)sw_tiled_number(in, root, "tilewidth", 0, 1, SW_MAX_IMAGE_SIDE);
    info->tile_height = (int)sw_tiled_number(in, root, "tileheight", 0, 1, SW_MAX_IMAGE_SIDE);
    const char *order = sw_json_string(root, "renderorder");
    in->map->grid =
        (sw_grid){(sw_orientation)kind,
                  info->rows,
                  info->tile_width,
                  info->tile_height,
                  .side = kind == SW_HEXAGONAL ? (int)sw_tiled_number(in, root, "hexsidelength", 0,
                                                                      0, SW_MAX_IMAGE_SIDE)
                                               : 0,
                  .goes_left = order && strstr(order, "left"),
                  .goes_up = order && strstr(order, "up"),
                  .staggers_x = sw_tiled_says(root, "staggeraxis", "x"),
                  .staggers_even = sw_tiled_says(root, "staggerindex", "even")};
}

/* The pixels that Tiled gives to those cells. */
static sw_box area_of(const sw_grid *grid, sw_rect cells) {
    const sw_lattice lattice = sw_lattice_of(grid);
    const sw_vec2 step = {fabsf(lattice.step.x), fabsf(lattice.step.y)};
    const float x = (float)cells.x, y = (float)cells.y, columns = (float)cells.width,
                rows = (float)cells.height;
    sw_vec2 corner = {x * step.x, y * step.y}, size = {columns * step.x, rows * step.y};
    if (grid->orientation == SW_ISOMETRIC) {
        corner = (sw_vec2){truncf((x - y - rows) * step.x) + floorf((float)grid->rows * step.x),
                           truncf((x + y) * step.y)};
        size = (sw_vec2){floorf((columns + rows) * step.x), floorf((columns + rows) * step.y)};
    } else if (grid->orientation != SW_ORTHOGONAL && grid->staggers_x) {
        corner.y *= 2;
        size =
            (sw_vec2){size.x + step.x - (float)grid->side, 2 * size.y + (columns > 1 ? step.y : 0)};
    } else if (grid->orientation != SW_ORTHOGONAL) {
        corner.x *= 2;
        size = (sw_vec2){2 * size.x + (rows > 1 ? step.x : 0), size.y + step.y - (float)grid->side};
    }
    return (sw_box){corner, {corner.x + SW_MAX(size.x, 1), corner.y + SW_MAX(size.y, 1)}};
}

static void find_bounds(sw_tiled *in, bool is_infinite) {
    sw_map_data *map = in->map;
    sw_rect cells = {0, 0, map->info.columns, map->info.rows};
    if (is_infinite && in->left <= in->right)
        cells = (sw_rect){in->left & -CHUNK, in->top & -CHUNK,
                          (in->right | (CHUNK - 1)) + 1 - (in->left & -CHUNK),
                          (in->bottom | (CHUNK - 1)) + 1 - (in->top & -CHUNK)};
    const sw_box area = area_of(&map->grid, cells);
    sw_box more = {{0, 0}, {0, 0}};
    for (const sw_layer *layer = map->layers; layer && layer < map->layers + map->layer_count;
         layer++)
        more = (sw_box){{fminf(more.low.x, floorf(layer->offset.x)),
                         fminf(more.low.y, floorf(layer->offset.y))},
                        {fmaxf(more.high.x, ceilf(layer->offset.x)),
                         fmaxf(more.high.y, ceilf(layer->offset.y))}};
    map->info.bounds = (sw_box){{area.low.x, -area.high.y}, {area.high.x, -area.low.y}};
    map->info.picture = (sw_box){{area.low.x + more.low.x, -area.high.y - more.high.y},
                                 {area.high.x + more.high.x, -area.low.y - more.low.y}};
}

static void read_image(sw_tiled *in, const cJSON *source, sw_layer *layer) {
    const int tile = sw_add_image_tile(in, source);
    if (tile < 0 || !sw_tiled_check(in, (layer->cells = sw_allocate(1, sizeof(sw_map_cell),
                                                                    in->loader->error)) != NULL))
        return;
    const sw_vec2 size = in->map->tiles[tile].size;
    layer->cells[layer->cell_count++].tile = (uint32_t)tile;
    /* Before Tiled 0.15, these were its offset. */
    layer->lattice = (sw_lattice){
        {sw_tiled_pixels(in, source, "x"), sw_tiled_pixels(in, source, "y") + size.y}, size};
    layer->reach = SW_MAX(size.x, size.y);
    layer->repeats_x = sw_tiled_flag(source, "repeatx", false);
    layer->repeats_y = sw_tiled_flag(source, "repeaty", false);
}

static void add_layer(sw_tiled *in, const cJSON *source, sw_layer layer) {
    sw_map_data *map = in->map;
    if (in->failed ||
        !sw_tiled_check(in, sw_reserve(&map->layers, &in->layer_capacity, map->layer_count + 1,
                                       sizeof layer, in->loader->error)))
        return;
    sw_layer *added = &map->layers[map->layer_count++];
    *added = layer;
    added->lattice = sw_lattice_of(&map->grid);
    if (!strcmp(layer.shown.type, "tilelayer"))
        sw_read_cells(in, source, added);
    else if (!strcmp(layer.shown.type, "objectgroup"))
        sw_read_objects(in, source, map->layer_count - 1);
    else if (!strcmp(layer.shown.type, "imagelayer"))
        read_image(in, source, added);
}

static float parallax_within(sw_tiled *in, float groups, const cJSON *source, const char *key) {
    const double most = 1e3;
    return (float)fmin(fmax(groups * sw_tiled_number(in, source, key, 1, -most, most), -most),
                       most);
}

static sw_layer within(sw_tiled *in, const sw_layer *group, const cJSON *source) {
    const sw_properties properties = sw_inherit(
        in, sw_read_properties(in, sw_json_member(source, "properties")), group->shown.properties);
    sw_layer layer = {{sw_tiled_keep(in, sw_json_string(source, "name")),
                       sw_tiled_keep(in, sw_json_string(source, "class")),
                       sw_tiled_keep(in, sw_json_string(source, "type")),
                       .hidden = group->shown.hidden || !sw_tiled_flag(source, "visible", true),
                       .properties = properties},
                      .offset = {group->offset.x + sw_tiled_pixels(in, source, "offsetx"),
                                 group->offset.y + sw_tiled_pixels(in, source, "offsety")},
                      .parallax = {parallax_within(in, group->parallax.x, source, "parallaxx"),
                                   parallax_within(in, group->parallax.y, source, "parallaxy")},
                      .color = sw_tiled_tinted(in, group->color, source),
                      .look = sw_read_look(in, properties),
                      .sorts_by_y = sw_property_flag(in, properties, "ysort")};
    const char *mode = sw_json_string(source, "mode");
    if (mode && !strcmp(mode, "add"))
        layer.look.blend = SW_BLEND_ADD;
    else if (mode && strcmp(mode, "normal") != 0)
        sw_warn(in->loader,
                "%s is drawn as normal, since of the other blend modes there is only add",
                in->where);
    return layer;
}

static void read_layers(sw_tiled *in, const cJSON *holder, const sw_layer *group, int depth) {
    if (depth > SW_DEEPEST_TREE)
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "groups are nested past the limit of %d deep",
                        SW_DEEPEST_TREE);
    SW_EACH_IN (source, sw_json_member(holder, "layers")) {
        if (in->failed)
            return;
        const char *name = sw_json_string(source, "name");
        *in->where = '\0';
        sw_tiled_enter(in, "layer \"%.100s\"", name ? name : "");
        const sw_layer layer = within(in, group, source);
        if (sw_tiled_says(source, "type", "group"))
            read_layers(in, source, &layer, depth + 1);
        else
            add_layer(in, source, layer);
    }
    *in->where = '\0';
}

/* Each that shows has one of the store's layers, which neighbours that sort by y share. */
static void number_layers(sw_tiled *in) {
    sw_map_data *map = in->map;
    const sw_layer *last = NULL;
    int number = INT8_MIN;
    for (int i = 0; i < map->layer_count; i++) {
        sw_layer *layer = &map->layers[i];
        number += !layer->shown.hidden && last && !(last->sorts_by_y && layer->sorts_by_y);
        last = layer->shown.hidden ? last : layer;
        layer->shown.layer = number;
    }
    if (number > INT8_MAX)
        sw_tiled_refuse(in, SW_ERROR_LIMIT,
                        "shows more than the limit of 256 layers; merge or hide some");
}

static int by_first_number(const void *a, const void *b) {
    return (int)((const sw_numbering *)a)->first_number -
           (int)((const sw_numbering *)b)->first_number;
}

/* A sheet has at least a frame and a clip, though a map may be all shapes and text. */
static void fill_if_empty(sw_tiled *in) {
    sw_loader *loader = in->loader;
    if (!in->failed && !loader->atlas->info.frame_count)
        sw_tiled_check(in, sw_add_blank_page(loader, 1, 1) &&
                               sw_add_frame(loader, &(sw_stated_frame){.width = 1, .height = 1}));
    if (!in->failed && !loader->atlas->info.clip_count)
        sw_tiled_check(in, sw_add_run(loader, (sw_clip){"default", .frame_count = 1}, 0));
}

static void read_map(sw_tiled *in, const cJSON *root) {
    sw_map_data *map = in->map;
    sw_map_info *info = &map->info;
    map->path = sw_tiled_keep(in, in->loader->path);
    read_grid(in, root);
    map->parallax_origin = (sw_vec2){sw_tiled_pixels(in, root, "parallaxoriginx"),
                                     sw_tiled_pixels(in, root, "parallaxoriginy")};
    info->background = sw_tiled_color(in, root, "backgroundcolor", (sw_color){0});
    info->properties = sw_read_properties(in, sw_json_member(root, "properties"));
    info->over = sw_property_text(info->properties, "over");
    info->pass = sw_property_text(info->properties, "pass");
    info->lit = sw_property_flag(in, info->properties, "lit");
    SW_EACH_IN (entry, sw_json_member(root, "tilesets")) {
        if (in->numbering_count == SW_MOST_MAP_FILES)
            sw_tiled_refuse(in, SW_ERROR_LIMIT, "has more than the limit of %d tilesets",
                            SW_MOST_MAP_FILES);
        if (!in->failed)
            in->numberings[in->numbering_count++] = sw_read_tileset(in, entry);
    }
    qsort(in->numberings, (size_t)in->numbering_count, sizeof(sw_numbering), by_first_number);
    in->left = in->top = INT32_MAX;
    in->right = in->bottom = INT32_MIN;
    read_layers(in, root, &(sw_layer){.parallax = {1, 1}, .color = {255, 255, 255, 255}}, 0);
    number_layers(in);
    fill_if_empty(in);
    if (in->failed)
        return;
    find_bounds(in, sw_tiled_flag(root, "infinite", false));
    for (int i = 0; i < map->thing_count; i++) /* only now do the tiles stay where they are */
        map->things[i].shown.tile =
            map->things[i].tile < 0 ? NULL : &map->tiles[map->things[i].tile].shown;
}

static void read_root(sw_tiled *in, const cJSON *root) {
    sw_loader *loader = in->loader;
    in->is_map = sw_tiled_says(root, "type", "map") || sw_json_member(root, "orientation");
    loader->atlas->info.format = in->is_map ? "map" : "tileset";
    if (sw_json_member(root, "object"))
        sw_tiled_refuse(in, SW_ERROR_FORMAT, "is a template of Tiled's; open a map that uses it");
    else if (in->is_map && loader->is_guest)
        sw_tiled_refuse(in, SW_ERROR_FORMAT, "is a map, and cannot be an object's sheet");
    else if (in->is_map && loader->sheet->clips && !loader->sheet->only_if_plain)
        sw_tiled_refuse(in, SW_ERROR_ARGUMENT, "is a map, whose clips cannot be replaced");
    else if (in->is_map)
        read_map(in, root);
    else
        sw_read_tileset(in, root);
    sw_apply_color_keys(in);
}

bool sw_is_tiled(const char *text) {
    if (text[strspn(text, SW_BLANKS)] == '{')
        return strstr(text, "\"tilewidth\"") ||
               (strstr(text, "\"template\"") && strstr(text, "\"object\""));
    return text[strspn(text, SW_BLANKS)] == '<' && !strstr(text, "<TextureAtlas") &&
           (strstr(text, "<map") || strstr(text, "<tileset") || strstr(text, "<template"));
}

bool sw_load_tiled(sw_loader *loader, char *text) {
    cJSON *root = sw_tiled_parse(loader, text);
    sw_tiled *in = root ? sw_allocate(1, sizeof *in, loader->error) : NULL;
    sw_map_data *map = in ? sw_map_data_hold(sw_allocate(1, sizeof *map, loader->error)) : NULL;
    if (map) {
        in->loader = loader;
        in->map = map;
        read_root(in, root);
        for (int i = 0; i < in->template_count; i++)
            cJSON_Delete(in->templates[i].root);
        for (int i = 0; i < in->guest_count; i++)
            sw_atlas_destroy(in->guests[i].atlas);
    }
    const bool loaded = map && !in->failed;
    loader->map = loaded && in->is_map ? sw_map_data_hold(map) : NULL;
    sw_map_data_let_go(map);
    free(in);
    cJSON_Delete(root);
    return loaded;
}
