/* Reads Tiled's maps, tilesets and templates. XML is first brought to the shape of Tiled's JSON, so
 * all else is written once. The first failure sticks: later calls do no harm and give defaults. */
#ifndef SW_ATLAS_TILED_READER_H
#define SW_ATLAS_TILED_READER_H

#include "atlas/formats/tree.h"
#include "atlas/map_data.h"

enum {
    SW_MOST_CELLS = 1 << 26, /* in all layers, empty or not */
    SW_FARTHEST_CELL = 1 << 20,
    SW_MOST_MAP_FILES = 4096, /* each of tilesets, templates and sheets */
    SW_MOST_PROPERTIES = 1024,
    SW_LARGEST_CROWD = 1 << 20, /* in all */
    SW_MOST_MAP_MIB = 512       /* for objects, shapes and properties */
};

#define SW_FARTHEST_PIXEL 1e9

/* A run of the map's tiles, in the order of their ids. */
typedef struct sw_tileset {
    const char *path; /* NULL if it lies in the map */
    const char *name;
    int first, count;
} sw_tileset;

/* A tileset as one file numbers it. */
typedef struct sw_numbering {
    uint32_t first_number;
    int tileset;
} sw_numbering;

typedef struct sw_template {
    const char *path;
    cJSON *root;
    sw_numbering numbering; /* its first_number is 0 if there is none */
    sw_properties properties;
} sw_template;

/* Another sheet, which an object names. Its pixels have moved to the map's. */
typedef struct sw_guest {
    const char *key;
    sw_atlas *atlas;
    int first_clip;
} sw_guest;

typedef struct sw_tiled {
    sw_loader *loader;
    sw_map_data *map;
    bool failed, is_map;
    char where[512]; /* such as `layer "trees", object 4: `, for messages */
    sw_tileset tilesets[SW_MOST_MAP_FILES];
    sw_numbering numberings[SW_MOST_MAP_FILES]; /* the map's own, rising */
    sw_template templates[SW_MOST_MAP_FILES];
    sw_guest guests[SW_MOST_MAP_FILES];
    sw_color color_keys[SW_MAX_PAGES]; /* clear for none */
    int tileset_count, numbering_count, template_count, guest_count;
    int tile_capacity, layer_capacity, thing_capacity, crowd;
    int64_t cells, bytes;
    int32_t left, top, right, bottom; /* round the cells that hold a tile */
} sw_tiled;

/* ---- reader.c ---- */

void sw_tiled_refuse(sw_tiled *in, sw_error_code code, const char *format, ...) SW_PRINTF(3);

/* For the result of a call that has set the loader's error itself. */
static inline bool sw_tiled_check(sw_tiled *in, bool succeeded) {
    in->failed |= !succeeded;
    return !in->failed;
}

/* Adds to `where`, and returns its former length, at which to cut it again. */
size_t sw_tiled_enter(sw_tiled *in, const char *format, ...) SW_PRINTF(2);

/* Memory that lasts as the map does. The first is NULL after a failure, and the second "". */
void *sw_tiled_take(sw_tiled *in, size_t count, size_t size);
const char *sw_tiled_keep(sw_tiled *in, const char *text);

double sw_tiled_number(sw_tiled *in, const cJSON *holder, const char *key, double otherwise,
                       double low, double high);
float sw_tiled_pixels(sw_tiled *in, const cJSON *holder, const char *key);
bool sw_tiled_flag(const cJSON *holder, const char *key, bool otherwise);
bool sw_tiled_says(const cJSON *holder, const char *key, const char *word);
const char *sw_tiled_class(const cJSON *holder);

/* RRGGBB or AARRGGBB, with or without a #. */
bool sw_tiled_parse_color(const char *text, sw_color *color);
sw_color sw_tiled_color(sw_tiled *in, const cJSON *holder, const char *key, sw_color otherwise);
sw_color sw_tiled_tinted(sw_tiled *in, sw_color color, const cJSON *holder);

/* The path of a file that the one being read names. It is NULL, with an error, if that is missing.
 */
const char *sw_tiled_find(sw_tiled *in, const char *what, const char *name);
bool sw_tiled_same_file(const sw_tiled *in, const char *a, const char *b);

/* For the caller to pass to cJSON_Delete. The second makes that file the loader's path. */
cJSON *sw_tiled_parse(sw_loader *loader, char *text);
cJSON *sw_tiled_open(sw_tiled *in, const char *path);

/* ---- tmx.c ---- */

cJSON *sw_tmx_parse(sw_loader *loader, const char *text);

/* ---- properties.c ---- */

/* `list` may be NULL. */
sw_properties sw_read_properties(sw_tiled *in, const cJSON *list);
sw_properties sw_inherit(sw_tiled *in, sw_properties own, sw_properties inherited);

/* A property that is empty counts as missing. */
const char *sw_property_text(sw_properties properties, const char *name);
double sw_property_within(sw_tiled *in, sw_properties properties, const char *name,
                          double otherwise, double low, double high);
bool sw_property_flag(sw_tiled *in, sw_properties properties, const char *name);
sw_look sw_read_look(sw_tiled *in, sw_properties properties);

/* ---- tileset.c ---- */

/* `entry` is a tileset, or has the `source` of one. */
sw_numbering sw_read_tileset(sw_tiled *in, const cJSON *entry);

/* The index of a tile that is a whole image, for an image layer; or -1. */
int sw_add_image_tile(sw_tiled *in, const cJSON *layer);

/* The index of the tile with that number, less its flags; or -1, with an error. */
int sw_find_tile(sw_tiled *in, const sw_numbering *numberings, int count, uint32_t number);

void sw_apply_color_keys(sw_tiled *in);

/* ---- cells.c ---- */

void sw_read_cells(sw_tiled *in, const cJSON *source, sw_layer *layer);

/* ---- objects.c ---- */

void sw_read_objects(sw_tiled *in, const cJSON *source, int layer);
void sw_read_tile_shapes(sw_tiled *in, const cJSON *group, sw_map_tile *tile);

/* ---- guests.c ---- */

/* Gives it the clip or the crowd that its `sheet`, `clip` and `crowd` ask for. */
void sw_read_guest(sw_tiled *in, sw_thing *thing);

#endif
