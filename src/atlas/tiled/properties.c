/* Custom properties, and what those that we know ask of a sprite. */
#include "atlas/tiled/reader.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 16 };

typedef struct gathering {
    sw_tiled *in;
    sw_property items[SW_MOST_PROPERTIES];
    int count;
} gathering;

/* Returns how many there are, or 0 if the text holds anything else. */
static int parse_numbers(const char *text, double numbers[MOST_NUMBERS]) {
    sw_color color;
    if (*text == '#' && sw_tiled_parse_color(text, &color)) {
        const uint8_t parts[] = {color.r, color.g, color.b, color.a};
        for (int i = 0; i < 4; i++)
            numbers[i] = parts[i] / 255.0;
        return 4;
    }
    if (!strcmp(text, "true") || !strcmp(text, "false")) {
        *numbers = *text == 't';
        return 1;
    }
    int count = 0;
    for (const char *end; *(text += strspn(text, SW_BLANKS)); text = end + (*end == ',')) {
        if (count == MOST_NUMBERS)
            return 0;
        numbers[count++] = sw_parse_decimal(text, &end);
        if (end == text)
            return 0;
        end += strspn(end, SW_BLANKS);
    }
    return count;
}

/* One that is not there may be a folder, or a file that only the game needs. */
static const char *path_of(sw_tiled *in, const char *name) {
    sw_loader *loader = in->loader;
    const char *found = NULL;
    char path[SW_LONGEST_PATH];
    if (!*name || strlen(name) >= sizeof path)
        return sw_tiled_keep(in, name);
    if (!in->failed)
        sw_tiled_check(in,
                       sw_finder_find(loader->finder, loader->path, name, &found, loader->error));
    const bool is_absolute = strchr("/\\", *name) || name[1] == ':';
    snprintf(path, sizeof path, "%.*s%s", (int)(sw_base_name(loader->path) - loader->path),
             loader->path, is_absolute ? sw_base_name(name) : name);
    return sw_tiled_keep(in, found ? found : path);
}

static const char *type_of(const cJSON *value) {
    if (cJSON_IsBool(value))
        return "bool";
    return cJSON_IsNumber(value) ? "float" : "string";
}

static void add_one(gathering *all, const char *name, const char *type, const cJSON *value) {
    sw_tiled *in = all->in;
    if (all->count == SW_MOST_PROPERTIES) {
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "has more than the limit of %d properties",
                        SW_MOST_PROPERTIES);
        return;
    }
    const char *text = cJSON_IsString(value) ? cJSON_GetStringValue(value) : "";
    char digits[32];
    double numbers[MOST_NUMBERS] = {sw_json_value(value)};
    if (cJSON_IsNumber(value) && snprintf(digits, sizeof digits, "%.15g", *numbers) > 0)
        text = digits;
    if (cJSON_IsBool(value))
        text = cJSON_IsTrue(value) ? "true" : "false";
    type = type ? type : type_of(value);
    const int count = cJSON_IsNumber(value) ? 1 : parse_numbers(text, numbers);
    double *kept = count ? sw_tiled_take(in, (size_t)count, sizeof *kept) : NULL;
    const bool is_file = !strcmp(type, "file") || !strcmp(name, "sheet");
    all->items[all->count++] = (sw_property){
        sw_tiled_keep(in, name), sw_tiled_keep(in, type),
        is_file ? path_of(in, text) : sw_tiled_keep(in, text),
        kept ? memcpy(kept, numbers, (size_t)count * sizeof *kept) : NULL, kept ? count : 0};
}

/* They are a list of entries or, in a class and in Tiled 1.1, the members of an object. */
static void gather(gathering *all, const char *prefix, const cJSON *list) {
    SW_EACH_IN (entry, list) {
        const bool is_member = cJSON_IsObject(list);
        const char *own_name = is_member ? entry->string : sw_json_string(entry, "name");
        const cJSON *value = is_member ? entry : sw_json_member(entry, "value");
        const cJSON *members = cJSON_IsObject(value) ? value : sw_json_member(entry, "properties");
        char name[256];
        if (all->in->failed)
            return;
        if (snprintf(name, sizeof name, "%s%s%s", prefix, own_name ? own_name : "",
                     members ? "." : "") >= (int)sizeof name)
            sw_tiled_refuse(all->in, SW_ERROR_LIMIT,
                            "a property's name is over the limit of 255 bytes");
        else if (members)
            gather(all, name, members);
        else
            add_one(all, name, is_member ? NULL : sw_json_string(entry, "type"), value);
    }
}

static sw_properties keep(sw_tiled *in, const sw_property *items, int count, int room) {
    sw_property *kept = room ? sw_tiled_take(in, (size_t)room, sizeof *kept) : NULL;
    return kept ? (sw_properties){memcpy(kept, items, (size_t)count * sizeof *kept), count}
                : (sw_properties){NULL, 0};
}

sw_properties sw_read_properties(sw_tiled *in, const cJSON *list) {
    gathering *all = list && !in->failed ? malloc(sizeof *all) : NULL;
    if (!all) {
        if (list)
            sw_tiled_refuse(in, SW_ERROR_MEMORY, "out of memory for its properties");
        return (sw_properties){NULL, 0};
    }
    all->in = in;
    all->count = 0;
    gather(all, "", list);
    const sw_properties read = keep(in, all->items, all->count, all->count);
    free(all);
    return read;
}

sw_properties sw_inherit(sw_tiled *in, sw_properties own, sw_properties inherited) {
    if (!own.count || !inherited.count)
        return own.count ? own : inherited;
    sw_properties both = keep(in, own.items, own.count, own.count + inherited.count);
    for (int i = 0; both.items && i < inherited.count; i++)
        if (!sw_property_find(own, inherited.items[i].name))
            ((sw_property *)both.items)[both.count++] = inherited.items[i];
    return both;
}

const char *sw_property_text(sw_properties properties, const char *name) {
    const sw_property *found = sw_property_find(properties, name);
    return found && *found->text ? found->text : NULL;
}

static void refuse(sw_tiled *in, sw_properties properties, const char *name, const char *wanted) {
    sw_tiled_refuse(in, SW_ERROR_FORMAT,
                    "its property %s is \"%.100s\"; make it %s, or rename it if it is your own",
                    name, sw_property_text(properties, name), wanted);
}

double sw_property_within(sw_tiled *in, sw_properties properties, const char *name,
                          double otherwise, double low, double high) {
    const sw_property *found = sw_property_find(properties, name);
    if (!found || !*found->text)
        return otherwise;
    const bool is_flag = strchr("tf", *found->text);
    if (found->count == 1 && !is_flag && *found->numbers >= low && *found->numbers <= high)
        return *found->numbers;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a number from %.10g to %.10g", low, high);
    refuse(in, properties, name, wanted);
    return otherwise;
}

bool sw_property_flag(sw_tiled *in, sw_properties properties, const char *name) {
    const sw_property *found = sw_property_find(properties, name);
    if (found && *found->text && found->count != 1)
        refuse(in, properties, name, "true or false");
    return sw_property_number(properties, name, 0) != 0;
}

static int note_effect(sw_tiled *in, const char *name) {
    sw_map_data *map = in->map;
    for (int i = 0; i < map->effect_count; i++)
        if (!strcmp(map->effects[i].name, name))
            return i + 1;
    if (map->effect_count == SW_MAX_EFFECTS) {
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "the map names more than the limit of %d effects",
                        SW_MAX_EFFECTS);
        return 0;
    }
    char place[SW_LONGEST_PATH + sizeof in->where + 2];
    snprintf(place, sizeof place, "%s: %s", in->loader->path, in->where);
    map->effects[map->effect_count++] = (sw_named_effect){name, sw_tiled_keep(in, place)};
    return map->effect_count;
}

static void read_params(sw_tiled *in, sw_properties properties, sw_look *look) {
    const sw_property *found = sw_property_find(properties, "params");
    if (!found || !*found->text)
        return;
    float values[4] = {0};
    look->has_params = found->count >= 1 && found->count <= 4;
    for (int i = 0; look->has_params && i < found->count; i++) {
        look->has_params = fabs(found->numbers[i]) < 1e38;
        values[i] = look->has_params ? (float)found->numbers[i] : 0;
    }
    look->params = (sw_vec4){values[0], values[1], values[2], values[3]};
    if (!look->has_params)
        refuse(in, properties, "params", "one to four numbers, such as 0,1.5");
}

static void read_light(sw_tiled *in, sw_properties properties, sw_look *look) {
    look->light = (float)sw_property_within(in, properties, "light", 0, 0, 1e6);
    if (look->light == 0)
        return;
    look->light_strength = (float)sw_property_within(in, properties, "light_strength", 1, 0, 1000);
    look->light_height = (float)sw_property_within(in, properties, "light_height", 0, 0, 1e6);
    look->light_color = (sw_color){255, 255, 255, 255};
    const char *color = sw_property_text(properties, "light_color");
    if (color && !sw_tiled_parse_color(color, &look->light_color))
        refuse(in, properties, "light_color", "a colour");
    in->map->info.lit = true;
}

sw_look sw_read_look(sw_tiled *in, sw_properties properties) {
    const char *effect = sw_property_text(properties, "effect"),
               *blend = sw_property_text(properties, "blend");
    sw_look look = {.effect = effect ? note_effect(in, effect) : 0,
                    .has_blend = blend || sw_property_text(properties, "unlit"),
                    .blend =
                        sw_property_flag(in, properties, "unlit") ? SW_BLEND_UNLIT : SW_BLEND_OVER};
    if (blend && sw_is_word(blend, "add"))
        look.blend = SW_BLEND_ADD;
    else if (blend && !sw_is_word(blend, "over"))
        refuse(in, properties, "blend", "add or over");
    read_params(in, properties, &look);
    read_light(in, properties, &look);
    return look;
}
