/* Objects: their templates, their shapes, and what they show. */
#include "atlas/tiled/reader.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An object as it is being read. */
typedef struct reading {
    sw_tiled *in;
    const cJSON *own, *model; /* the second is its template's object, or NULL */
    const sw_template *template;
    bool is_isometric;
    sw_vec2 origin; /* its position in the picture */
    sw_vec2 size;
    float degrees;
} reading;

/* Whichever of the two states that. */
static const cJSON *holder_of(const reading *object, const char *key) {
    return sw_json_member(object->own, key) ? object->own : object->model;
}

static const cJSON *member_of(const reading *object, const char *key) {
    return sw_json_member(holder_of(object, key), key);
}

static float pixels_of(const reading *object, const char *key) {
    return sw_tiled_pixels(object->in, holder_of(object, key), key);
}

static const sw_template *find_template(sw_tiled *in, const char *name) {
    const char *path = sw_tiled_find(in, "template", name), *outer_path = in->loader->path;
    for (int i = 0; path && i < in->template_count; i++)
        if (!strcmp(in->templates[i].path, path))
            return &in->templates[i];
    if (in->template_count == SW_MOST_MAP_FILES)
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "has more than the limit of %d templates",
                        SW_MOST_MAP_FILES);
    if (!path || in->failed)
        return NULL;
    sw_template *made = &in->templates[in->template_count++];
    *made = (sw_template){path, .root = sw_tiled_open(in, path)};
    const cJSON *object = sw_json_member(made->root, "object"),
                *tileset = sw_json_member(made->root, "tileset");
    if (!object)
        sw_tiled_refuse(in, SW_ERROR_FORMAT, "is not a template of Tiled's");
    if (tileset)
        made->numbering = sw_read_tileset(in, tileset);
    made->properties = sw_read_properties(in, sw_json_member(object, "properties"));
    in->loader->path = outer_path;
    return made;
}

/* An isometric map measures objects along its two slanting axes, with a tile's height to a cell. */
static sw_vec2 projected(const reading *object, sw_vec2 point) {
    const sw_grid *grid = &object->in->map->grid;
    if (!object->is_isometric)
        return point;
    return (sw_vec2){(point.x - point.y) * (float)grid->width / (float)grid->height / 2,
                     (point.x + point.y) / 2};
}

static sw_vec2 placed(const reading *object, sw_vec2 from_origin) {
    const sw_vec2 turned = sw_turned(from_origin, object->degrees);
    return (sw_vec2){object->origin.x + turned.x, object->origin.y + turned.y};
}

/* Takes over the points, which are measured from its origin. */
static void set_points(const reading *object, sw_map_object *shown, sw_vec2 *points, int count) {
    shown->bounds = (sw_box){shown->position, shown->position};
    for (int i = 0; points && i < count; i++) {
        const sw_vec2 at = placed(object, points[i]), world = points[i] = (sw_vec2){at.x, -at.y};
        const sw_box box = i ? shown->bounds : (sw_box){world, world};
        shown->bounds = (sw_box){{SW_MIN(box.low.x, world.x), SW_MIN(box.low.y, world.y)},
                                 {SW_MAX(box.high.x, world.x), SW_MAX(box.high.y, world.y)}};
    }
    shown->points = points;
    shown->point_count = points ? count : 0;
}

static void set_box(const reading *object, sw_map_object *shown, sw_vec2 corner, bool lies_flat) {
    const int count = shown->shape == SW_MAP_POINT ? 1 : 4;
    sw_vec2 *points = sw_tiled_take(object->in, (size_t)count, sizeof *points);
    for (int i = 0; points && i < count; i++) {
        points[i] = (sw_vec2){corner.x + (i == 1 || i == 2 ? object->size.x : 0),
                              corner.y + (i > 1 ? object->size.y : 0)};
        points[i] = lies_flat ? projected(object, points[i]) : points[i];
    }
    set_points(object, shown, points, count);
}

/* XML has them as text: "0,0 8,2". */
static void read_line(const reading *object, sw_map_object *shown, const cJSON *line) {
    sw_tiled *in = object->in;
    const char *text = sw_json_string(line, "points");
    int count = cJSON_IsArray(line) ? cJSON_GetArraySize(line) : 0;
    for (const char *c = text; c && *c; c++)
        count += *c == ',';
    sw_vec2 *points = sw_tiled_take(in, (size_t)count, sizeof *points);
    const cJSON *item = line->child;
    for (int i = 0; points && i < count && !in->failed; i++, item = item ? item->next : NULL) {
        double x = text ? 0 : sw_tiled_pixels(in, item, "x"),
               y = text ? 0 : sw_tiled_pixels(in, item, "y");
        if (text) {
            x = sw_parse_decimal(text + strspn(text, SW_BLANKS), &text);
            y = *text == ',' ? sw_parse_decimal(text + 1, &text) : NAN;
        }
        if (fabs(x) <= SW_FARTHEST_PIXEL && fabs(y) <= SW_FARTHEST_PIXEL)
            points[i] = projected(object, (sw_vec2){(float)x, (float)y});
        else
            sw_tiled_refuse(in, SW_ERROR_FORMAT,
                            "its points must be pairs of numbers, such as 0,0 8,2");
    }
    set_points(object, shown, points, count);
}

static bool is_marked(const reading *object, const char *key) {
    return member_of(object, key) && !cJSON_IsFalse(member_of(object, key));
}

static void read_shape(const reading *object, sw_map_object *shown) {
    const cJSON *polygon = member_of(object, "polygon"),
                *line = polygon ? polygon : member_of(object, "polyline");
    if (line) {
        shown->shape = polygon ? SW_MAP_POLYGON : SW_MAP_POLYLINE;
        read_line(object, shown, line);
        return;
    }
    shown->shape = is_marked(object, "point")     ? SW_MAP_POINT
                   : is_marked(object, "ellipse") ? SW_MAP_ELLIPSE
                                                  : SW_MAP_RECTANGLE;
    set_box(object, shown, (sw_vec2){0, 0}, true);
}

/* All that any object has. */
static sw_map_object read_basics(reading *object, sw_vec2 offset) {
    sw_tiled *in = object->in;
    const sw_grid *grid = &in->map->grid;
    const sw_vec2 at = projected(object, (sw_vec2){pixels_of(object, "x"), pixels_of(object, "y")});
    const float start =
        object->is_isometric ? floorf((float)grid->rows * (float)grid->width / 2) : 0;
    object->origin = (sw_vec2){at.x + offset.x + start, at.y + offset.y};
    object->size = (sw_vec2){pixels_of(object, "width"), pixels_of(object, "height")};
    object->degrees = pixels_of(object, "rotation");
    const char *class_name = sw_tiled_class(object->own);
    const sw_properties own = sw_read_properties(in, sw_json_member(object->own, "properties"));
    return (sw_map_object){
        .id = (int)sw_tiled_number(in, object->own, "id", 0, 0, INT32_MAX),
        .name = sw_tiled_keep(in, cJSON_GetStringValue(member_of(object, "name"))),
        .class_name = sw_tiled_keep(in, class_name && *class_name ? class_name
                                                                  : sw_tiled_class(object->model)),
        .hidden = !sw_tiled_flag(holder_of(object, "visible"), "visible", true),
        .position = {object->origin.x, -object->origin.y},
        .rotation = (float)(-object->degrees * acos(-1) / 180),
        .properties = object->template ? sw_inherit(in, own, object->template->properties) : own};
}

void sw_read_tile_shapes(sw_tiled *in, const cJSON *group, sw_map_tile *tile) {
    const cJSON *list = sw_json_member(group, "objects");
    sw_map_object *shapes =
        list ? sw_tiled_take(in, (size_t)cJSON_GetArraySize(list), sizeof *shapes) : NULL;
    tile->shapes = shapes;
    for (const cJSON *entry = shapes ? list->child : NULL; entry; entry = entry->next) {
        reading object = {in, .own = entry};
        shapes[tile->shape_count] = read_basics(&object, (sw_vec2){0, 0});
        shapes[tile->shape_count].map_layer = -1;
        read_shape(&object, &shapes[tile->shape_count++]);
    }
}

/* A template numbers its tile by a tileset of its own. */
static void read_tile_object(reading *object, sw_thing *thing, uint32_t number) {
    sw_tiled *in = object->in;
    const sw_numbering *own =
        holder_of(object, "gid") == object->model ? &object->template->numbering : NULL;
    const int index = own ? sw_find_tile(in, own, own->first_number > 0, number)
                          : sw_find_tile(in, in->numberings, in->numbering_count, number);
    if (index < 0)
        return;
    const sw_tile *tile = &in->map->tiles[index];
    sw_map_object *shown = &thing->shown;
    sw_vec2 *size = &object->size;
    *size = (sw_vec2){size->x != 0 ? size->x : tile->size.x, size->y != 0 ? size->y : tile->size.y};
    const sw_vec2 corner = {-tile->anchor.x * size->x, -tile->anchor.y * size->y};
    shown->shape = SW_MAP_TILE;
    shown->class_name = *shown->class_name ? shown->class_name : tile->shown.class_name;
    shown->properties = sw_inherit(in, shown->properties, tile->shown.properties);
    set_box(object, shown, corner, false);
    thing->tile = index;
    thing->clip = sw_tile_clip(tile);
    thing->pose =
        sw_tile_pose(&in->map->grid, tile, number, (sw_vec2){corner.x, corner.y + size->y}, *size);
}

static int choice_in(const cJSON *text, const char *key, const char *last) {
    return sw_tiled_says(text, key, "center") + 2 * sw_tiled_says(text, key, last);
}

static void read_text(const reading *object, sw_thing *thing, const cJSON *text) {
    sw_tiled *in = object->in;
    thing->shown.shape = SW_MAP_TEXT;
    thing->shown.text = sw_tiled_keep(in, sw_json_string(text, "text"));
    set_box(object, &thing->shown, (sw_vec2){0, 0}, false);
    thing->label = (sw_label_desc){
        thing->shown.text, .align = (sw_align)choice_in(text, "halign", "right"),
        .anchor = (sw_anchor)choice_in(text, "valign", "bottom"),
        .width = sw_tiled_flag(text, "wrap", false) ? SW_MAX(object->size.x, 0) : 0};
    thing->pose.center = (sw_vec2){object->size.x * (float)thing->label.align / 2,
                                   object->size.y * (float)thing->label.anchor / 2};
    thing->font_family = sw_tiled_keep(in, sw_json_string(text, "fontfamily"));
    thing->font_size = (int)sw_tiled_number(in, text, "pixelsize", 16, 1, 1e6);
    thing->color = sw_tiled_color(in, text, "color", (sw_color){0, 0, 0, 255});
    if (strlen(thing->shown.text) > SW_MAX_LABEL_BYTES)
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "its text is over the limit of %d bytes",
                        SW_MAX_LABEL_BYTES);
}

/* A clip fills a rectangle or an ellipse, and stands in the middle of any other shape. */
static sw_pose pose_in_shape(const reading *object, const sw_map_object *shown) {
    const bool is_filled = shown->shape <= SW_MAP_ELLIPSE && !object->is_isometric &&
                           object->size.x > 0 && object->size.y > 0;
    const sw_box box = shown->bounds;
    return (sw_pose){{(box.low.x + box.high.x) / 2, -(box.low.y + box.high.y) / 2},
                     is_filled ? object->size : (sw_vec2){0, 0},
                     .degrees = object->degrees};
}

static sw_thing read_thing(sw_tiled *in, const cJSON *entry, const sw_layer *layer) {
    const char *template = sw_json_string(entry, "template");
    reading object = {in, entry, .template = template ? find_template(in, template) : NULL,
                      .is_isometric = in->map->grid.orientation == SW_ISOMETRIC};
    object.model = object.template ? sw_json_member(object.template->root, "object") : NULL;
    sw_thing thing = {read_basics(&object, layer->offset), .depth = pixels_of(&object, "y"),
                      .tile = -1, .clip = SW_NO_CLIP, .color = {255, 255, 255, 255}};
    const uint32_t number =
        (uint32_t)sw_tiled_number(in, holder_of(&object, "gid"), "gid", 0, 0, UINT32_MAX);
    if (in->failed)
        return thing;
    if (number & ~SW_TILE_FLAGS)
        read_tile_object(&object, &thing, number);
    else if (member_of(&object, "text"))
        read_text(&object, &thing, member_of(&object, "text"));
    else
        read_shape(&object, &thing.shown);
    thing.pose.center = placed(&object, thing.pose.center);
    thing.pose.degrees += object.degrees;
    if (thing.shown.shape < SW_MAP_TILE)
        thing.pose = pose_in_shape(&object, &thing.shown);
    thing.color = sw_tiled_tinted(in, thing.color, holder_of(&object, "opacity"));
    thing.look = sw_read_look(in, thing.shown.properties);
    sw_read_guest(in, &thing);
    return thing;
}

static int top_down(const void *a, const void *b) {
    const sw_thing *first = a, *second = b;
    return first->depth != second->depth
               ? (first->depth > second->depth) - (first->depth < second->depth)
               : first->number - second->number;
}

void sw_read_objects(sw_tiled *in, const cJSON *source, int layer) {
    sw_map_data *map = in->map;
    const int first = map->thing_count;
    SW_EACH_IN (entry, sw_json_member(source, "objects")) {
        const char *name = sw_json_string(entry, "name");
        const size_t outer =
            sw_tiled_enter(in, name && *name ? "object %.0f \"%.100s\"" : "object %.0f%.0s",
                           sw_json_number_or(entry, "id", 0), name ? name : "");
        sw_thing thing = read_thing(in, entry, &map->layers[layer]);
        if (in->failed ||
            !sw_tiled_check(in, sw_reserve(&map->things, &in->thing_capacity, map->thing_count + 1,
                                           sizeof thing, in->loader->error)))
            return;
        in->where[outer] = '\0';
        thing.shown.map_layer = layer;
        thing.number = map->thing_count;
        map->things[map->thing_count++] = thing;
    }
    if (map->thing_count > first && !sw_tiled_says(source, "draworder", "index"))
        qsort(map->things + first, (size_t)(map->thing_count - first), sizeof(sw_thing), top_down);
}
