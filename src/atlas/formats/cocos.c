/* Cocos2d's .plist, in its formats 0 to 3. An offset is from the canvas's centre to the patch's,
 * with y up. */
#include "atlas/formats/formats.h"
#include "atlas/formats/names.h"
#include "atlas/formats/tree.h"
#include "atlas/formats/xml.h"

#include "base/text.h"

#include <math.h>

static bool begin_element(void *tree, const char *name, const char **attributes) {
    (void)attributes;
    if (!strcmp(name, "dict"))
        return sw_tree_add(tree, cJSON_CreateObject());
    return strcmp(name, "array") != 0 || sw_tree_add(tree, cJSON_CreateArray());
}

static bool end_element(void *tree, const char *name, char *text) {
    const bool closes = !strcmp(name, "dict") || !strcmp(name, "array");
    if (closes)
        sw_tree_close(tree);
    if (closes || !strcmp(name, "plist"))
        return true;
    return sw_tree_add_text(tree, !strcmp(name, "true")    ? "1"
                                  : !strcmp(name, "false") ? "0"
                                                           : text);
}

/* The next of the numbers in text such as {{1,2},{3,4}}, or NAN. */
static double next_number(const char **text) {
    const char *start = *text ? *text + strspn(*text, SW_BLANKS "{},") : "", *end;
    double number = sw_parse_decimal(start, &end);
    *text = end;
    return end > start ? number : NAN;
}

/* From the first of the two keys that the entry has. What is missing is NAN. */
static void read_numbers(const cJSON *entry, const char *key, const char *newer, double *numbers,
                         int count) {
    const char *text = sw_json_string(entry, sw_json_member(entry, key) ? key : newer);
    for (int i = 0; i < count; i++)
        numbers[i] = next_number(&text);
}

static bool read_mesh(sw_loader *loader, const char *text, sw_numbers *list) {
    for (double number; text && !isnan(number = next_number(&text));)
        if (!sw_push_number(list, number, loader->error))
            return false;
    return true;
}

/* An odd margin gives half a pixel, which some packers round. They state the corner too. */
static double corner(double margin, double offset, double stated) {
    double found = margin / 2 + (isnan(offset) ? 0 : offset);
    return fabs(stated - found) <= 1 ? stated : floor(found + 0.5);
}

static bool add_entry(sw_loader *loader, const cJSON *entry, const char *name,
                      sw_polygons *polygons) {
    static const char *const oldest[] = {"x",       "y",       "width",         "height",
                                         "offsetX", "offsetY", "originalWidth", "originalHeight"};
    enum { X, Y, WIDTH, HEIGHT, RIGHT, UP, CANVAS_WIDTH, CANVAS_HEIGHT, NUMBERS };
    double n[NUMBERS], kept[2], anchor[2];
    read_numbers(entry, "frame", "textureRect", n + X, 4);
    read_numbers(entry, "offset", "spriteOffset", n + RIGHT, 2);
    read_numbers(entry, "sourceSize", "spriteSourceSize", n + CANVAS_WIDTH, 2);
    read_numbers(entry, "sourceColorRect", "spriteColorRect", kept, 2);
    read_numbers(entry, "anchor", "anchor", anchor, 2);
    for (int i = 0; i < NUMBERS; i++)
        n[i] = sw_json_number_or(entry, oldest[i], n[i]);
    if (isnan(n[X] + n[Y] + n[WIDTH] + n[HEIGHT]))
        return sw_malformed(loader, "frame \"%.200s\" needs a rectangle, such as {{0,0},{16,16}}",
                            name);
    const double width = fabs(n[CANVAS_WIDTH]), height = fabs(n[CANVAS_HEIGHT]);
    const sw_stated_frame frame = {name,
                                   .x = n[X],
                                   .y = n[Y],
                                   .width = n[WIDTH],
                                   .height = n[HEIGHT],
                                   .turns = sw_json_number(entry, "rotated") == 1 ||
                                            sw_json_number(entry, "textureRotated") == 1,
                                   .trimmed = width >= 1 && height >= 1,
                                   .offset_x = corner(width - n[WIDTH], n[RIGHT], kept[0]),
                                   .offset_y = corner(height - n[HEIGHT], -n[UP], kept[1]),
                                   .canvas_width = width,
                                   .canvas_height = height};
    const int index = loader->atlas->info.frame_count;
    return sw_add_frame(loader, &frame) &&
           sw_set_pivot(loader, index, anchor[0] * loader->atlas->frames[index].width,
                        (1 - anchor[1]) * loader->atlas->frames[index].height) &&
           read_mesh(loader, sw_json_string(entry, "verticesUV"), &polygons->vertices) &&
           read_mesh(loader, sw_json_string(entry, "triangles"), &polygons->triangles) &&
           sw_end_polygon(loader, polygons);
}

static bool add_frames(sw_loader *loader, const cJSON *root, sw_polygons *polygons) {
    const cJSON *frames = sw_json_member(root, "frames"), *about = sw_json_member(root, "metadata");
    if (!cJSON_IsObject(frames) || !frames->child)
        return sw_malformed(loader, "is a .plist that holds no sprites; open the one that lies "
                                    "beside the sheet's image, and has \"frames\"");
    const char *image = sw_json_string(about, "textureFileName");
    if (!sw_add_named_page(loader, image ? image : sw_json_string(about, "realTextureFileName")))
        return false;
    double size[2];
    read_numbers(about, "size", "size", size, 2);
    if (!isnan(size[0] + size[1]))
        sw_check_declared_size(loader, size[0], size[1]);
    loader->premultiplied[0] = sw_json_number(about, "premultiplyAlpha") == 1;
    SW_EACH_IN (entry, frames) {
        if (!add_entry(loader, entry, entry->string, polygons))
            return false;
        SW_EACH_IN (alias, sw_json_member(entry, "aliases")) {
            if (cJSON_IsString(alias) && !add_entry(loader, entry, alias->valuestring, polygons))
                return false;
        }
    }
    return true;
}

bool sw_load_cocos(sw_loader *loader, const char *text) {
    loader->atlas->info.format = "cocos";
    sw_tree tree = {.loader = loader};
    sw_polygons polygons = {0};
    bool loaded =
        sw_xml_parse(loader, text, (sw_xml_handlers){begin_element, end_element}, &tree) &&
        add_frames(loader, tree.root, &polygons) && sw_add_clips_from_names(loader, NULL, NULL) &&
        sw_cut_out_polygons(loader, &polygons);
    sw_free_polygons(&polygons);
    sw_tree_free(&tree);
    return loaded;
}
