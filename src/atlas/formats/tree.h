/* Builds a cJSON tree from another syntax, so that every reader walks the same kind of tree. */
#ifndef SW_ATLAS_FORMATS_TREE_H
#define SW_ATLAS_FORMATS_TREE_H

#include "atlas/formats/json.h"

enum { SW_DEEPEST_TREE = 64, SW_MOST_VALUES = 32 * SW_MAX_FRAMES };

/* Start it with its loader and the rest zeroed, and end it with sw_tree_free. */
typedef struct sw_tree {
    sw_loader *loader;
    cJSON *root;
    cJSON *open[SW_DEEPEST_TREE];
    int depth, values;
    cJSON *key; /* that waits for its value */
} sw_tree;

/* Takes over a new value, which is NULL if memory ran out. In an object, keys and values come in
 * turn. An array or object stays open until it is closed. */
bool sw_tree_add(sw_tree *tree, cJSON *value);
void sw_tree_close(sw_tree *tree);
void sw_tree_free(sw_tree *tree);

static inline bool sw_tree_add_text(sw_tree *tree, const char *text) {
    return sw_tree_add(tree, cJSON_CreateString(text));
}

/* Runs over the members or elements of what may be anything, or NULL. */
#define SW_EACH_IN(item, holder)                                                                   \
    for (const cJSON *(item) = (holder) ? (holder)->child : NULL; item; (item) = (item)->next)

#endif
