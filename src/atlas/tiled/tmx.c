/* Brings Tiled's XML to the shape of its JSON. Numbers stay text, which sw_json_value reads too. */
#include "atlas/formats/xml.h"
#include "atlas/tiled/reader.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

/* What becomes of an element. */
typedef enum fate {
    MEMBER, /* an object, under `key` */
    LISTED, /* an object, in the list under `key` */
    MERGED, /* its attributes are its parent's */
    OPENED  /* it only holds elements, which are its parent's */
} fate;

static const struct rule {
    const char *parent, *name; /* NULL for any parent */
    fate fate;
    const char *key, *type;
} rules[] = {{"template", "tileset", MEMBER, "tileset", NULL},
             {"template", "object", MEMBER, "object", NULL},
             {"tile", "objectgroup", MEMBER, "objectgroup", NULL},
             {"image", "data", MERGED, NULL, NULL},
             {"map", "tileset", LISTED, "tilesets", NULL},
             {"tileset", "tile", LISTED, "tiles", NULL},
             {NULL, "layer", LISTED, "layers", "tilelayer"},
             {NULL, "objectgroup", LISTED, "layers", "objectgroup"},
             {NULL, "imagelayer", LISTED, "layers", "imagelayer"},
             {NULL, "group", LISTED, "layers", "group"},
             {NULL, "object", LISTED, "objects", NULL},
             {NULL, "chunk", LISTED, "chunks", NULL},
             {NULL, "frame", LISTED, "animation", NULL},
             {NULL, "property", LISTED, "properties", NULL},
             {NULL, "properties", OPENED, NULL, NULL},
             {NULL, "animation", OPENED, NULL, NULL},
             {NULL, "data", MERGED, NULL, NULL},
             {NULL, "image", MERGED, NULL, NULL},
             {NULL, "tileoffset", MEMBER, "tileoffset", NULL},
             {NULL, "text", MEMBER, "text", NULL},
             {NULL, "ellipse", MEMBER, "ellipse", NULL},
             {NULL, "point", MEMBER, "point", NULL},
             {NULL, "polygon", MEMBER, "polygon", NULL},
             {NULL, "polyline", MEMBER, "polyline", NULL}};

typedef struct level {
    char name[16];
    cJSON *node; /* NULL within what is ignored */
} level;

typedef struct converter {
    sw_loader *loader;
    cJSON *root;
    level open[SW_DEEPEST_TREE];
    int depth, values;
    sw_text numbers; /* of a layer that has an element for each tile, as CSV */
} converter;

/* Takes over the value. With no key, `holder` is a list. */
static cJSON *add(converter *to, cJSON *holder, const char *key, cJSON *value) {
    if (holder && ++to->values > SW_MOST_VALUES)
        sw_loader_error(to->loader, SW_ERROR_LIMIT, "has more than the limit of %d values",
                        SW_MOST_VALUES);
    else if (holder && (key ? cJSON_AddItemToObject(holder, key, value)
                            : cJSON_AddItemToArray(holder, value)))
        return value;
    else if (holder)
        sw_set_error(to->loader->error, SW_ERROR_MEMORY, "out of memory while parsing XML");
    cJSON_Delete(value);
    return NULL;
}

static bool add_text(converter *to, cJSON *holder, const char *key, const char *text) {
    return add(to, holder, key, cJSON_CreateString(text)) != NULL;
}

static const struct rule *rule_for(const char *parent, const char *name) {
    for (const struct rule *rule = rules; rule < rules + SW_COUNT_OF(rules); rule++)
        if (!strcmp(rule->name, name) && (!rule->parent || !strcmp(rule->parent, parent)))
            return rule;
    return NULL;
}

static cJSON *make_node(converter *to, cJSON *parent, const struct rule *rule) {
    if (rule->fate == MERGED || rule->fate == OPENED)
        return parent;
    if (rule->fate == MEMBER)
        return add(to, parent, rule->key, cJSON_CreateObject());
    cJSON *list = sw_json_member(parent, rule->key);
    if (!list)
        list = add(to, parent, rule->key, cJSON_CreateArray());
    cJSON *node = add(to, list, NULL, cJSON_CreateObject());
    return node && (!rule->type || add_text(to, node, "type", rule->type)) ? node : NULL;
}

/* NULL leaves it out. */
static const char *image_key(const char *key) {
    if (!strcmp(key, "source"))
        return "image";
    return !strcmp(key, "trans") ? "transparentcolor" : NULL;
}

static bool begin(void *context, const char *name, const char **attributes) {
    converter *to = context;
    if (to->depth == SW_DEEPEST_TREE)
        return sw_over_limit(to->loader, "is nested past the limit of %d deep", SW_DEEPEST_TREE);
    const level *parent = to->depth ? &to->open[to->depth - 1] : NULL;
    level *own = &to->open[to->depth++];
    *own = (level){.node = NULL};
    snprintf(own->name, sizeof own->name, "%s", name);
    const struct rule *rule = parent && parent->node ? rule_for(parent->name, name) : NULL;
    if (parent && !rule) {
        const char *number = sw_attribute(attributes, "gid");
        if (!strcmp(name, "tile") &&
            (!strcmp(parent->name, "data") || !strcmp(parent->name, "chunk")))
            sw_text_print(&to->numbers, "%s,", number ? number : "0");
        return true;
    }
    own->node =
        parent ? make_node(to, parent->node, rule) : add(to, to->root, NULL, cJSON_CreateObject());
    bool going = own->node && (parent || add_text(to, own->node, "type", name));
    for (; going && *attributes; attributes += 2) {
        const char *key = !strcmp(name, "image") ? image_key(*attributes) : *attributes;
        going = !key || add_text(to, own->node, key, attributes[1]);
    }
    return going;
}

static bool add_data(converter *to, cJSON *node, const char *text) {
    if (to->numbers.failed)
        return sw_fail(to->loader->error, SW_ERROR_MEMORY, "out of memory while parsing XML");
    const bool added = add_text(to, node, "data", to->numbers.length ? to->numbers.chars : text);
    to->numbers.length = 0;
    return added;
}

static bool add_embedded_image(converter *to, cJSON *node, const char *text) {
    sw_text uri = {0};
    sw_text_print(&uri, "data:;base64,%s", text);
    char *whole = sw_text_finish(&uri, to->loader->error);
    const bool added = whole && add_text(to, node, "image", whole);
    free(whole);
    return added;
}

static bool end(void *context, const char *name, char *text) {
    converter *to = context;
    cJSON *node = to->open[--to->depth].node;
    if (!node || !to->depth)
        return true;
    if (!strcmp(name, "data") && !strcmp(to->open[to->depth - 1].name, "image"))
        return add_embedded_image(to, node, text);
    if (!strcmp(name, "data") || !strcmp(name, "chunk"))
        return add_data(to, node, text);
    if (!strcmp(name, "property") && !sw_json_member(node, "value") &&
        !sw_json_member(node, "properties"))
        return add_text(to, node, "value", text);
    return strcmp(name, "text") != 0 || add_text(to, node, "text", text);
}

cJSON *sw_tmx_parse(sw_loader *loader, const char *text) {
    converter to = {loader, .root = cJSON_CreateArray()};
    const bool parsed =
        to.root ? sw_xml_parse(loader, text, (sw_xml_handlers){begin, end}, &to)
                : sw_fail(loader->error, SW_ERROR_MEMORY, "out of memory while parsing XML");
    cJSON *root = parsed ? cJSON_DetachItemFromArray(to.root, 0) : NULL;
    cJSON_Delete(to.root);
    free(to.numbers.chars);
    return root;
}
