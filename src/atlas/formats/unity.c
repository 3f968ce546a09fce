/* Unity's IMAGE.meta: YAML, through libyaml. Its y counts from the bottom of the image. */
#include "atlas/formats/formats.h"
#include "atlas/formats/names.h"
#include "atlas/formats/tree.h"

#include <yaml.h>

#include <math.h>
#include <string.h>

enum { NO_SPRITE, ONE_SPRITE, MANY_SPRITES, CUSTOM_PIVOT = 9 };

static bool take_event(sw_tree *tree, const yaml_event_t *event) {
    tree->loader->line = (int)event->start_mark.line + 1;
    if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
        sw_tree_close(tree);
    if (event->type == YAML_MAPPING_START_EVENT)
        return sw_tree_add(tree, cJSON_CreateObject());
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return sw_tree_add(tree, cJSON_CreateArray());
    if (event->type == YAML_SCALAR_EVENT)
        return sw_tree_add_text(tree, (const char *)event->data.scalar.value);
    return event->type != YAML_ALIAS_EVENT || sw_tree_add_text(tree, "");
}

static bool fail_to_parse(sw_loader *loader, const yaml_parser_t *parser, const char *text) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return sw_fail(loader->error, SW_ERROR_MEMORY, "out of memory while parsing YAML");
    loader->line = (int)parser->problem_mark.line + 1;
    return sw_malformed(loader, "YAML syntax error: %s",
                        strstr(text, "\n<<<<<<<") ? "it holds a merge conflict" : parser->problem);
}

static bool parse(sw_tree *tree, const char *text) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return sw_fail(tree->loader->error, SW_ERROR_MEMORY, "out of memory for a YAML parser");
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool going = true, ended = false;
    for (yaml_event_t event; going && !ended; yaml_event_delete(&event)) {
        going = yaml_parser_parse(&parser, &event) ? take_event(tree, &event)
                                                   : fail_to_parse(tree->loader, &parser, text);
        ended = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
    }
    yaml_parser_delete(&parser);
    tree->loader->line = 0;
    return going;
}

/* The alignments are the centre, the top row, the middle's two ends and the bottom row. */
static bool add_sprite(sw_loader *loader, sw_stated_frame frame, const cJSON *holder,
                       const char *pivot_key) {
    static const double pivots[CUSTOM_PIVOT][2] = {{0.5, 0.5}, {0, 1}, {0.5, 1}, {1, 1}, {0, 0.5},
                                                   {1, 0.5},   {0, 0}, {0.5, 0}, {1, 0}};
    const cJSON *pivot = sw_json_member(holder, pivot_key);
    const double alignment = sw_json_number_or(holder, "alignment", 0);
    const bool is_custom = !(alignment >= 0 && alignment < CUSTOM_PIVOT);
    const double x = is_custom ? sw_json_number_or(pivot, "x", 0.5) : pivots[(int)alignment][0];
    const double y = is_custom ? sw_json_number_or(pivot, "y", 0.5) : pivots[(int)alignment][1];
    return sw_add_frame(loader, &frame) && sw_set_pivot(loader, loader->atlas->info.frame_count - 1,
                                                        x * frame.width, (1 - y) * frame.height);
}

/* The editor leaves fractions in a rectangle that was dragged. */
static bool add_listed(sw_loader *loader, const cJSON *sprite) {
    const cJSON *rect = sw_json_member(sprite, "rect");
    const char *name = sw_json_string(sprite, "name");
    const double x = sw_json_number(rect, "x"), y = sw_json_number(rect, "y");
    const double right = round(x + sw_json_number(rect, "width"));
    const double top = round(y + sw_json_number(rect, "height"));
    if (isnan(right + top))
        return sw_malformed(loader, "sprite \"%.200s\" needs x, y, width and height in its rect",
                            name ? name : "");
    return add_sprite(loader,
                      (sw_stated_frame){name, .x = round(x),
                                        .y = loader->atlas->pages->height - top,
                                        .width = right - round(x), .height = top - round(y)},
                      sprite, "pivot");
}

static bool add_sprites(sw_loader *loader, const cJSON *importer) {
    const double mode = sw_json_number_or(importer, "spriteMode", NO_SPRITE);
    const cJSON *sprites = sw_json_member(sw_json_member(importer, "spriteSheet"), "sprites");
    if (mode == NO_SPRITE || (mode == MANY_SPRITES && !cJSON_GetArraySize(sprites)))
        return sw_malformed(loader, "is a Unity .meta file that holds no sprites; %s",
                            importer ? "slice its image in the Sprite Editor, or open the image"
                                     : "open that of an image");
    const char *image = sw_finder_rename(loader->finder, loader->path, "", loader->error);
    if (!image || !sw_add_named_page(loader, image))
        return false;
    const sw_page *page = loader->atlas->pages;
    if (mode != MANY_SPRITES) /* it may still list those that it once had */
        return add_sprite(loader,
                          (sw_stated_frame){image, .width = page->width, .height = page->height},
                          importer, "spritePivot");
    SW_EACH_IN (sprite, sprites) {
        if (!add_listed(loader, sprite))
            return false;
    }
    return true;
}

bool sw_load_unity(sw_loader *loader, const char *text) {
    loader->atlas->info.format = "unity";
    sw_tree tree = {.loader = loader};
    bool loaded = parse(&tree, text) &&
                  add_sprites(loader, sw_json_member(tree.root, "TextureImporter")) &&
                  sw_add_clips_from_names(loader, NULL, NULL);
    sw_tree_free(&tree);
    return loaded;
}
