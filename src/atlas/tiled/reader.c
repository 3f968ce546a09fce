#include "atlas/tiled/reader.h"

#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void sw_tiled_refuse(sw_tiled *in, sw_error_code code, const char *format, ...) {
    if (in->failed)
        return;
    char text[sizeof in->loader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sw_loader_error(in->loader, code, "%s%s%s", in->where, *in->where ? ": " : "", text);
    in->failed = true;
}

size_t sw_tiled_enter(sw_tiled *in, const char *format, ...) {
    const size_t length = strlen(in->where);
    char text[sizeof in->where];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t comma = length ? 2 : 0, size = strlen(text) + 1;
    if (length + comma + size <= sizeof in->where) {
        memcpy(in->where + length, ", ", comma);
        memcpy(in->where + length + comma, text, size);
    }
    return length;
}

void *sw_tiled_take(sw_tiled *in, size_t count, size_t size) {
    in->bytes += (int64_t)count * (int64_t)size;
    if (in->bytes > (int64_t)SW_MOST_MAP_MIB << 20)
        sw_tiled_refuse(in, SW_ERROR_LIMIT,
                        "its objects and properties pass the limit of %d MiB; split the map",
                        SW_MOST_MAP_MIB);
    void *taken =
        in->failed ? NULL : sw_arena_take(&in->map->arena, count * size + 1, in->loader->error);
    return sw_tiled_check(in, taken != NULL) ? taken : NULL;
}

const char *sw_tiled_keep(sw_tiled *in, const char *text) {
    char *copy = text && *text ? sw_tiled_take(in, strlen(text) + 1, 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

double sw_tiled_number(sw_tiled *in, const cJSON *holder, const char *key, double otherwise,
                       double low, double high) {
    const cJSON *member = sw_json_member(holder, key);
    const double number = member ? sw_json_value(member) : otherwise;
    if (number >= low && number <= high)
        return number;
    sw_tiled_refuse(in, number > high ? SW_ERROR_LIMIT : SW_ERROR_FORMAT,
                    "its %s must be a number from %.10g to %.10g", key, low, high);
    return fmin(fmax(otherwise, low), high);
}

float sw_tiled_pixels(sw_tiled *in, const cJSON *holder, const char *key) {
    return (float)sw_tiled_number(in, holder, key, 0, -SW_FARTHEST_PIXEL, SW_FARTHEST_PIXEL);
}

bool sw_tiled_flag(const cJSON *holder, const char *key, bool otherwise) {
    const cJSON *member = sw_json_member(holder, key);
    return member ? cJSON_IsTrue(member) || sw_json_value(member) > 0 ||
                        sw_tiled_says(holder, key, "true")
                  : otherwise;
}

bool sw_tiled_says(const cJSON *holder, const char *key, const char *word) {
    const char *text = sw_json_string(holder, key);
    return text && !strcmp(text, word);
}

/* Tiled 1.9 alone calls it "class". */
const char *sw_tiled_class(const cJSON *holder) {
    const char *name = sw_json_string(holder, "class");
    return name && *name ? name : sw_json_string(holder, "type");
}

bool sw_tiled_parse_color(const char *text, sw_color *color) {
    text += *text == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || (length != 6 && length != 8))
        return false;
    const unsigned long bits = strtoul(text, NULL, 16);
    *color = (sw_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                        length == 8 ? (uint8_t)(bits >> 24) : UINT8_MAX};
    return true;
}

sw_color sw_tiled_color(sw_tiled *in, const cJSON *holder, const char *key, sw_color otherwise) {
    const char *text = sw_json_string(holder, key);
    if (text && *text && !sw_tiled_parse_color(text, &otherwise))
        sw_tiled_refuse(in, SW_ERROR_FORMAT,
                        "its %s is \"%.40s\", and must be #RRGGBB or #AARRGGBB", key, text);
    return otherwise;
}

static uint8_t scaled(uint8_t part, double by) {
    return (uint8_t)lround(part * by / UINT8_MAX);
}

sw_color sw_tiled_tinted(sw_tiled *in, sw_color color, const cJSON *holder) {
    const sw_color tint = sw_tiled_color(in, holder, "tintcolor", (sw_color){255, 255, 255, 255});
    const double opacity = sw_tiled_number(in, holder, "opacity", 1, 0, 1);
    return (sw_color){scaled(color.r, tint.r), scaled(color.g, tint.g), scaled(color.b, tint.b),
                      scaled(color.a, tint.a * opacity)};
}

const char *sw_tiled_find(sw_tiled *in, const char *what, const char *name) {
    sw_loader *loader = in->loader;
    const char *path = NULL;
    if (in->failed || (strlen(name) < SW_LONGEST_PATH &&
                       !sw_tiled_check(in, sw_finder_find(loader->finder, loader->path, name, &path,
                                                          loader->error))))
        return NULL;
    if (!path)
        sw_tiled_refuse(
            in, SW_ERROR_FILE,
            "its %s \"%.200s\" is missing; correct the path, or put it in the same folder", what,
            name);
    return path;
}

bool sw_tiled_same_file(const sw_tiled *in, const char *a, const char *b) {
    return !strcmp(a, b) || (!in->loader->finder->files &&
                             !strcmp(sw_base_name(a), sw_base_name(b)) && sw_same_file(a, b));
}

/* A layer's list of numbers becomes text, as CSV is in XML. cJSON would take 80 bytes for each. */
static void quote_lists(char *text) {
    static const char key[] = "\"data\"";
    for (char *at = text; (at = strstr(at, key));) {
        at += strlen(key);
        at += strspn(at, SW_BLANKS ":");
        char *end = *at == '[' ? at + 1 + strspn(at + 1, SW_BLANKS ",0123456789") : at;
        if (end > at && *end == ']')
            *at = *end = '"';
    }
}

cJSON *sw_tiled_parse(sw_loader *loader, char *text) {
    if (text[strspn(text, SW_BLANKS)] == '<')
        return sw_tmx_parse(loader, text);
    quote_lists(text);
    return sw_json_parse(loader, text);
}

cJSON *sw_tiled_open(sw_tiled *in, const char *path) {
    sw_loader *loader = in->loader;
    sw_reader input;
    if (!sw_tiled_check(in, (path = sw_note_file(loader, path)) &&
                                sw_finder_open(loader->finder, path, &input, loader->error)))
        return NULL;
    loader->path = path;
    char *text = sw_read_descriptor(loader, &input);
    sw_reader_close(&input);
    cJSON *root = text ? sw_tiled_parse(loader, text) : NULL;
    free(text);
    sw_tiled_check(in, root != NULL);
    return root;
}
