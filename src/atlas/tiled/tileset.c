/* Tilesets, of one image or of many. Each tile is a frame, and each animation a clip. */
#include "atlas/images/image.h"
#include "atlas/tiled/reader.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The index of the page that `holder` names, or -1. Tiles often share one. */
static int add_page(sw_tiled *in, const cJSON *holder) {
    sw_loader *loader = in->loader;
    const char *name = sw_json_string(holder, "image");
    const sw_color key = sw_tiled_color(in, holder, "transparentcolor", (sw_color){0});
    const char *path = sw_is_data_uri(name) ? NULL : sw_tiled_find(in, "image", name);
    const int count = loader->atlas->info.page_count;
    for (int i = path && sw_was_read(loader, path) ? count - 1 : -1; i >= 0; i--)
        if (!loader->atlas->pages[i].pixels && !strcmp(loader->atlas->pages[i].name, path) &&
            !memcmp(&in->color_keys[i], &key, sizeof key))
            return i;
    if (in->failed || !sw_tiled_check(in, sw_add_named_page(loader, name)))
        return -1;
    in->color_keys[count] = key;
    return count;
}

void sw_apply_color_keys(sw_tiled *in) {
    for (int i = 0; !in->failed && i < in->loader->atlas->info.page_count; i++) {
        const sw_page *page = &in->loader->atlas->pages[i];
        if (in->color_keys[i].a && sw_tiled_check(in, sw_decode_page(in->loader, i)))
            sw_clear_color((uint8_t *)page->pixels, (size_t)page->width * (size_t)page->height,
                           in->color_keys[i]);
    }
}

/* In a map, names begin with their tileset's. */
static const char *name_in(const sw_tiled *in, const sw_tile *tile, const char *own,
                           char name[512]) {
    const int length = snprintf(name, 512, "%.200s%s", in->is_map ? tile->shown.tileset : "",
                                in->is_map ? "/" : "");
    if (own)
        snprintf(name + length, 512 - (size_t)length, "%.200s", own);
    else
        snprintf(name + length, 512 - (size_t)length, "%d", tile->shown.id);
    return name;
}

/* In a map it stands on its pivot, since it is ordered by that. */
static void add_tile(sw_tiled *in, sw_tile tile, int page, sw_rect area) {
    sw_loader *loader = in->loader;
    sw_map_data *map = in->map;
    char name[512];
    tile.frame = loader->atlas->info.frame_count;
    tile.size = (sw_vec2){(float)area.width, (float)area.height};
    const sw_stated_frame frame = {name_in(in, &tile, NULL, name),
                                   loader->atlas->info.page_count - 1 - page,
                                   area.x,
                                   area.y,
                                   area.width,
                                   .height = area.height};
    if (!in->failed &&
        sw_tiled_check(in, sw_add_frame(loader, &frame) &&
                               (!in->is_map ||
                                sw_set_pivot(loader, tile.frame, area.width / 2.0, area.height)) &&
                               sw_reserve(&map->tiles, &in->tile_capacity, map->tile_count + 1,
                                          sizeof tile, loader->error)))
        map->tiles[map->tile_count++] = tile;
}

static bool has_image(const cJSON *holder) {
    const char *name = sw_json_string(holder, "image");
    return name && *name;
}

static int side(sw_tiled *in, const cJSON *holder, const char *key, int otherwise, int least) {
    return (int)sw_tiled_number(in, holder, key, otherwise, least, SW_MAX_IMAGE_SIDE);
}

static void add_picture(sw_tiled *in, sw_tile tile, const cJSON *holder, bool may_be_part) {
    const int page = add_page(in, holder);
    if (page < 0)
        return;
    const sw_page *image = &in->loader->atlas->pages[page];
    const cJSON *part = may_be_part ? holder : NULL;
    add_tile(in, tile, page,
             (sw_rect){side(in, part, "x", 0, 0), side(in, part, "y", 0, 0),
                       side(in, part, "width", image->width, 1),
                       side(in, part, "height", image->height, 1)});
}

int sw_add_image_tile(sw_tiled *in, const cJSON *layer) {
    if (!has_image(layer))
        return -1;
    const sw_tile tile = {{sw_tiled_keep(in, sw_json_string(layer, "name")), .class_name = ""},
                          .clip = SW_NO_CLIP};
    add_picture(in, tile, layer, false);
    return in->failed ? -1 : in->map->tile_count - 1;
}

/* As Tiled does, this goes by the image, and not by the counts in the file. */
static void cut_image(sw_tiled *in, sw_tile tile, const cJSON *source) {
    const int width = side(in, source, "tilewidth", 0, 1),
              height = side(in, source, "tileheight", 0, 1);
    const int margin = side(in, source, "margin", 0, 0),
              spacing = side(in, source, "spacing", 0, 0);
    const int page = add_page(in, source);
    if (page < 0)
        return;
    const sw_page image = in->loader->atlas->pages[page];
    const int columns = SW_MAX(image.width - margin + spacing, 0) / (width + spacing);
    const int rows = SW_MAX(image.height - margin + spacing, 0) / (height + spacing);
    sw_tiled_check(in, sw_check_frame_count(in->loader, (int64_t)columns * rows));
    for (; !in->failed && tile.shown.id < columns * rows; tile.shown.id++)
        add_tile(in, tile, page,
                 (sw_rect){margin + tile.shown.id % columns * (width + spacing),
                           margin + tile.shown.id / columns * (height + spacing), width, height});
}

/* Until Tiled 1.2, the tiles were an object's members, named by their ids. */
static int id_of(sw_tiled *in, const cJSON *entry) {
    const double named = entry->string ? strtod(entry->string, NULL) : 0;
    return (int)sw_tiled_number(in, entry, "id", named, 0, ~SW_TILE_FLAGS);
}

static int by_id(const void *a, const void *b) {
    return ((const sw_tile *)a)->shown.id - ((const sw_tile *)b)->shown.id;
}

static sw_tile *tile_with_id(const sw_tiled *in, const sw_tileset *set, int id) {
    if (!set->count)
        return NULL;
    sw_tile *tiles = in->map->tiles + set->first;
    if (id < set->count && tiles[id].shown.id == id)
        return &tiles[id];
    return bsearch(&(sw_tile){.shown.id = id}, tiles, (size_t)set->count, sizeof *tiles, by_id);
}

static void add_clip(sw_tiled *in, const sw_clip *clip) {
    if (!in->failed &&
        sw_atlas_push_clip(in->loader->atlas, clip, in->loader->error) == SW_NO_CLIP) {
        const sw_error cause = *in->loader->error;
        sw_tiled_refuse(in, cause.code == SW_ERROR_MEMORY ? cause.code : SW_ERROR_LIMIT, "%s",
                        cause.message);
    }
}

/* Tiled stays on a frame that lasts 0 ms. */
static void add_animation(sw_tiled *in, const sw_tileset *set, sw_tile *tile, const cJSON *steps,
                          const char *name) {
    const size_t count = (size_t)cJSON_GetArraySize(steps);
    int *frames = sw_tiled_take(in, count, sizeof *frames);
    double *durations = sw_tiled_take(in, count, sizeof *durations);
    sw_clip clip = {name, 0, frames, durations, SW_FORWARD, 0};
    for (const cJSON *step = steps->child; step && durations && !clip.repeat; step = step->next) {
        const int id = (int)sw_tiled_number(in, step, "tileid", 0, 0, ~SW_TILE_FLAGS);
        const sw_tile *shown = tile_with_id(in, set, id);
        const double ms = sw_tiled_number(in, step, "duration", 0, 0, INT32_MAX);
        if (!shown)
            sw_tiled_refuse(
                in, SW_ERROR_FORMAT,
                "its animation shows tile %d, which the tileset lacks; edit the animation", id);
        frames[clip.frame_count] = shown ? shown->frame : 0;
        durations[clip.frame_count++] = fmax(ms, 1);
        clip.repeat = ms == 0;
    }
    tile->clip = in->loader->atlas->info.clip_count;
    add_clip(in, &clip);
}

static void read_tile(sw_tiled *in, const sw_tileset *set, sw_tile *tile, const cJSON *entry) {
    const size_t outer = sw_tiled_enter(in, "tile %d", tile->shown.id);
    tile->shown.class_name = sw_tiled_keep(in, sw_tiled_class(entry));
    const char *image = sw_json_string(entry, "image");
    char stem[256] = "", name[512];
    if (image && !sw_is_data_uri(image))
        snprintf(stem, sizeof stem, "%.*s", (int)strcspn(sw_base_name(image), "."),
                 sw_base_name(image));
    name_in(in, tile, *tile->shown.class_name ? tile->shown.class_name : *stem ? stem : NULL, name);
    const cJSON *steps = sw_json_member(entry, "animation");
    if (steps && steps->child)
        add_animation(in, set, tile, steps, name);
    else if (image)
        add_clip(in, &(sw_clip){name, 1, .frames = &tile->frame});
    if (in->is_map) {
        tile->shown.properties = sw_read_properties(in, sw_json_member(entry, "properties"));
        tile->look = sw_read_look(in, tile->shown.properties);
        sw_read_tile_shapes(in, sw_json_member(entry, "objectgroup"), &tile->shown);
    }
    in->where[outer] = '\0';
}

static sw_vec2 anchor_of(const sw_tiled *in, const cJSON *source) {
    const char *word = sw_json_string(source, "objectalignment");
    if (!word || !strcmp(word, "unspecified"))
        return (sw_vec2){in->map->grid.orientation == SW_ISOMETRIC ? 0.5F : 0, 1};
    return (sw_vec2){strstr(word, "left")    ? 0
                     : strstr(word, "right") ? 1
                                             : 0.5F,
                     strstr(word, "top")      ? 0
                     : strstr(word, "bottom") ? 1
                                              : 0.5F};
}

static void read_tiles(sw_tiled *in, sw_tileset *set, const cJSON *source) {
    const cJSON *offset = sw_json_member(source, "tileoffset"),
                *entries = sw_json_member(source, "tiles");
    sw_tile usual = {{set->name, .class_name = ""},
                     .clip = SW_NO_CLIP,
                     .offset = {sw_tiled_pixels(in, offset, "x"), sw_tiled_pixels(in, offset, "y")},
                     .anchor = anchor_of(in, source),
                     .fits_grid = sw_tiled_says(source, "tilerendersize", "grid"),
                     .keeps_shape = sw_tiled_says(source, "fillmode", "preserve-aspect-fit")};
    const int first_frame = in->loader->atlas->info.frame_count;
    if (has_image(source))
        cut_image(in, usual, source);
    SW_EACH_IN (entry, entries) {
        usual.shown.id = id_of(in, entry);
        if (!has_image(source) && has_image(entry))
            add_picture(in, usual, entry, true);
    }
    set->count = in->map->tile_count - set->first;
    if (in->failed || !set->count)
        return;
    qsort(in->map->tiles + set->first, (size_t)set->count, sizeof(sw_tile), by_id);
    if (has_image(source))
        sw_tiled_check(
            in, sw_add_run(in->loader,
                           (sw_clip){in->is_map ? set->name : "default", .frame_count = set->count},
                           first_frame));
    SW_EACH_IN (entry, entries) {
        sw_tile *tile = tile_with_id(in, set, id_of(in, entry));
        if (tile && !in->failed)
            read_tile(in, set, tile, entry);
    }
}

static int add_tileset(sw_tiled *in, const cJSON *source, const char *path) {
    if (!sw_json_member(source, "tilewidth") || sw_json_member(source, "orientation"))
        sw_tiled_refuse(in, SW_ERROR_FORMAT, "is not a tileset of Tiled's");
    if (in->tileset_count == SW_MOST_MAP_FILES)
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "has more than the limit of %d tilesets",
                        SW_MOST_MAP_FILES);
    if (in->failed)
        return 0;
    sw_tileset *set = &in->tilesets[in->tileset_count];
    *set = (sw_tileset){path, sw_tiled_keep(in, sw_json_string(source, "name")),
                        in->map->tile_count, 0};
    sw_tiled_enter(in, "tileset \"%.100s\"", set->name);
    read_tiles(in, set, source);
    return in->tileset_count++;
}

sw_numbering sw_read_tileset(sw_tiled *in, const cJSON *entry) {
    sw_numbering read = {(uint32_t)sw_tiled_number(in, entry, "firstgid", 1, 1, ~SW_TILE_FLAGS), 0};
    const char *name = sw_json_string(entry, "source"), *outer_path = in->loader->path;
    const char *path = name ? sw_tiled_find(in, "tileset", name) : NULL;
    for (; path && read.tileset < in->tileset_count; read.tileset++)
        if (in->tilesets[read.tileset].path &&
            sw_tiled_same_file(in, in->tilesets[read.tileset].path, path))
            return read;
    char outer_place[sizeof in->where];
    memcpy(outer_place, in->where, sizeof outer_place);
    *in->where = '\0';
    cJSON *own = path ? sw_tiled_open(in, path) : NULL;
    read.tileset = add_tileset(in, name ? own : entry, path);
    cJSON_Delete(own);
    memcpy(in->where, outer_place, sizeof outer_place);
    in->loader->path = outer_path;
    return read;
}

int sw_find_tile(sw_tiled *in, const sw_numbering *numberings, int count, uint32_t number) {
    number &= ~SW_TILE_FLAGS;
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        if (numberings[middle].first_number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low) {
        sw_tiled_refuse(in, SW_ERROR_FORMAT,
                        "tile number %u is in no tileset; add the tileset, or erase the tile",
                        number);
        return -1;
    }
    const sw_tileset *set = &in->tilesets[numberings[low - 1].tileset];
    const sw_tile *tile = tile_with_id(in, set, (int)(number - numberings[low - 1].first_number));
    if (!tile)
        sw_tiled_refuse(
            in, SW_ERROR_FORMAT,
            "tile number %u would be tile %u of \"%.100s\", which has only %d; restore the "
            "tileset's image, or erase the tile",
            number, number - numberings[low - 1].first_number, set->name, set->count);
    return tile ? (int)(tile - in->map->tiles) : -1;
}
