#include "atlas/formats/json.h"
#include "atlas/formats/normals.h"

#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* cJSON takes some 80 bytes for a value that the file can write in two. */
enum { MOST_VALUES = 32 * SW_MAX_FRAMES };

/* Counts frames and values in the bare text, to refuse too many before the tree is built. */
static bool check_size(sw_loader *loader, const char *text) {
    int frames = 0, values = 0;
    for (const char *c = text; *c; c++) {
        values += *c == ',' || *c == '[' || *c == '{';
        if (*c != '"')
            continue;
        if (!strncmp(c, "\"frame\"", 7))
            frames += c[7 + strspn(c + 7, SW_BLANKS ":")] == '{';
        for (c++; *c && *c != '"'; c++)
            c += *c == '\\' && c[1];
        if (!*c)
            break;
    }
    if (!sw_check_frame_count(loader, frames))
        return false;
    return values <= MOST_VALUES ||
           sw_over_limit(loader, "has more than the limit of %d JSON values", MOST_VALUES);
}

/* `*stop` is where the syntax fails, or NULL if it was not the syntax that failed. */
static cJSON *parse(sw_loader *loader, const char *text, const char **stop) {
    *stop = NULL;
    if (!check_size(loader, text))
        return NULL;
    errno = 0;
    cJSON *root = cJSON_ParseWithOpts(text, stop, true);
    if (!root && errno == ENOMEM) { /* cJSON itself does not tell the two apart */
        sw_set_error(loader->error, SW_ERROR_MEMORY, "out of memory while parsing JSON");
        *stop = NULL;
    }
    return root;
}

static char *double_backslashes(const char *text, sw_error *error) {
    sw_text doubled = {0};
    while (*text) {
        size_t plain = strcspn(text, "\\");
        sw_text_append(&doubled, text, plain);
        text += plain;
        if (*text) {
            sw_text_append(&doubled, "\\\\", 2);
            text++;
        }
    }
    return sw_text_finish(&doubled, error);
}

/* Finds a trailing comma. Parsing stops at its closing bracket, or just past that. */
static const char *trailing_comma(const char *text, const char *stop) {
    const char *c = stop;
    while (c > text && (c == stop || strchr(SW_BLANKS "]}", *c)))
        c--;
    const char *next = c + 1 + strspn(c + 1, SW_BLANKS);
    return *c == ',' && (*next == '}' || *next == ']') ? c : NULL;
}

static void report_syntax(sw_loader *loader, const char *text, const char *stop) {
    const char *comma = trailing_comma(text, stop);
    loader->line = 1;
    for (const char *c = text; c < (comma ? comma : stop); c++)
        loader->line += *c == '\n';
    int shown = (int)strcspn(stop, "\r\n");
    if (comma)
        sw_loader_error(loader, SW_ERROR_FORMAT, "JSON syntax error: remove the trailing comma");
    else if (!stop[strspn(stop, SW_BLANKS)])
        sw_loader_error(loader, SW_ERROR_FORMAT, "JSON syntax error: the file ends too soon");
    else
        sw_loader_error(loader, SW_ERROR_FORMAT, "JSON syntax error at or just before '%.*s'",
                        shown < 24 ? shown : 24, stop);
}

cJSON *sw_json_parse(sw_loader *loader, const char *text) {
    const char *stop;
    cJSON *root = parse(loader, text, &stop);
    if (root || !stop)
        return root;
    if (strchr(text, '\\')) { /* old versions of Aseprite write Windows paths as they are */
        char *repaired = double_backslashes(text, loader->error);
        const char *second_stop = NULL;
        root = repaired ? parse(loader, repaired, &second_stop) : NULL;
        bool still_syntax = !root && second_stop;
        free(repaired);
        if (root)
            sw_warn(loader, "its backslashes are not escaped, so each was read as it stands");
        if (!still_syntax)
            return root;
    }
    report_syntax(loader, text, stop);
    return NULL;
}

cJSON *sw_json_member(const cJSON *object, const char *key) {
    cJSON *member = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(member) ? NULL : member;
}

const char *sw_json_string(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(sw_json_member(object, key));
}

double sw_json_value(const cJSON *member) {
    if (cJSON_IsNumber(member))
        return member->valuedouble;
    if (!cJSON_IsString(member))
        return NAN;
    const char *end;
    double number = sw_parse_decimal(member->valuestring, &end);
    return end > member->valuestring && !*end ? number : NAN;
}

double sw_json_number(const cJSON *object, const char *key) {
    return sw_json_value(sw_json_member(object, key));
}

double sw_json_number_or(const cJSON *object, const char *key, double otherwise) {
    double number = sw_json_number(object, key);
    return isnan(number) ? otherwise : number;
}

/* Reads two required numbers from one of an entry's objects. `keys` is such as "xy". */
static bool read_pair(sw_loader *loader, const cJSON *entry, const char *name, const char *object,
                      const char *keys, double *first, double *second) {
    const cJSON *holder = sw_json_member(entry, object);
    *first = sw_json_number(holder, (char[]){keys[0], '\0'});
    *second = sw_json_number(holder, (char[]){keys[1], '\0'});
    return (!isnan(*first) && !isnan(*second)) ||
           sw_malformed(loader, "frame \"%.200s\" needs a number for \"%c\" in \"%s\"", name,
                        keys[isnan(*first) ? 0 : 1], object);
}

/* Exporters that are built on templates also write 1 and "true". */
static bool read_flag(sw_loader *loader, const cJSON *entry, const char *name, const char *key,
                      bool *flag) {
    const cJSON *member = sw_json_member(entry, key);
    const char *text = cJSON_IsString(member) ? member->valuestring : "";
    double number = sw_json_number(entry, key);
    *flag = cJSON_IsTrue(member) || number == 1 || !strcmp(text, "true");
    return *flag || !member || cJSON_IsFalse(member) || number == 0 || !strcmp(text, "false") ||
           sw_malformed(loader, "frame \"%.200s\" needs true or false for \"%s\"", name, key);
}

static bool read_trim(sw_loader *loader, const cJSON *entry, bool implied, sw_stated_frame *s) {
    if (!read_pair(loader, entry, s->name, "spriteSourceSize", "xy", &s->offset_x, &s->offset_y))
        return false;
    s->canvas_width = fmax(0, s->offset_x) + s->width;
    s->canvas_height = fmax(0, s->offset_y) + s->height;
    return (implied && !sw_json_member(entry, "sourceSize")) ||
           read_pair(loader, entry, s->name, "sourceSize", "wh", &s->canvas_width,
                     &s->canvas_height);
}

static bool add_entry(sw_loader *loader, const cJSON *entry, sw_json_amend *amend) {
    int index = loader->atlas->info.frame_count;
    const char *name = entry->string ? entry->string : sw_json_string(entry, "filename");
    if (!name)
        return sw_malformed(loader, "frame %d needs a \"filename\"", index);
    sw_stated_frame s = {.name = name};
    bool rotated;
    if (!read_pair(loader, entry, name, "frame", "xy", &s.x, &s.y) ||
        !read_pair(loader, entry, name, "frame", "wh", &s.width, &s.height) ||
        !read_flag(loader, entry, name, "rotated", &rotated) ||
        !read_flag(loader, entry, name, "trimmed", &s.trimmed))
        return false;
    s.turns = rotated;
    bool implied = !sw_json_member(entry, "trimmed"); /* Pixi then goes by the offset */
    s.trimmed |= implied && !isnan(sw_json_number(sw_json_member(entry, "spriteSourceSize"), "x"));
    if (s.trimmed && !read_trim(loader, entry, implied, &s))
        return false;
    if (amend)
        amend(entry, &s);
    if (!sw_add_frame(loader, &s))
        return false;

    const char *pivot = sw_json_member(entry, "anchor") ? "anchor" : "pivot";
    const sw_frame *frame = &loader->atlas->frames[index];
    double x, y;
    return !sw_json_member(entry, pivot) ||
           (read_pair(loader, entry, name, pivot, "xy", &x, &y) &&
            sw_set_pivot(loader, index, x * frame->width, y * frame->height));
}

/* The numbers of an array, and of the arrays in it. */
static bool read_numbers(sw_loader *loader, const cJSON *array, sw_numbers *list) {
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next) {
        bool read = cJSON_IsArray(item) ? read_numbers(loader, item, list)
                                        : sw_push_number(list, sw_json_value(item), loader->error);
        if (!read)
            return false;
    }
    return true;
}

static bool add_polygon(sw_loader *loader, const cJSON *entry, sw_polygons *polygons) {
    return read_numbers(loader, sw_json_member(entry, "verticesUV"), &polygons->vertices) &&
           read_numbers(loader, sw_json_member(entry, "triangles"), &polygons->triangles) &&
           sw_end_polygon(loader, polygons);
}

bool sw_json_add_frames(sw_loader *loader, const cJSON *page, const cJSON *frames,
                        sw_json_amend *amend, sw_polygons *polygons) {
    if (!cJSON_IsObject(frames) && !cJSON_IsArray(frames))
        return sw_malformed(loader, "has no \"frames\" object or array; export the sheet as JSON "
                                    "(Hash) or JSON (Array)");
    if (!sw_add_named_page(loader, sw_json_string(page, "image")) ||
        !sw_name_normals(loader, sw_json_string(page, "normalMap")))
        return false;
    const cJSON *size = sw_json_member(page, "size");
    double width = sw_json_number(size, "w"), height = sw_json_number(size, "h");
    if (!isnan(width) && !isnan(height))
        sw_check_declared_size(loader, width, height);
    for (const cJSON *entry = frames->child; entry; entry = entry->next)
        if (!add_entry(loader, entry, amend) || !add_polygon(loader, entry, polygons))
            return false;
    return true;
}
