#include "atlas/formats/tree.h"

static bool out_of_memory(const sw_tree *tree) {
    return sw_fail(tree->loader->error, SW_ERROR_MEMORY, "out of memory while parsing");
}

static bool check_room(sw_tree *tree, const cJSON *value, bool opens) {
    if (!value)
        return out_of_memory(tree);
    if (opens && tree->depth == SW_DEEPEST_TREE)
        return sw_over_limit(tree->loader, "is nested past the limit of %d deep", SW_DEEPEST_TREE);
    if (tree->root && !tree->depth)
        return sw_malformed(tree->loader, "goes on after its end");
    return ++tree->values <= SW_MOST_VALUES ||
           sw_over_limit(tree->loader, "has more than the limit of %d values", SW_MOST_VALUES);
}

bool sw_tree_add(sw_tree *tree, cJSON *value) {
    cJSON *holder = tree->depth ? tree->open[tree->depth - 1] : NULL;
    const bool opens = cJSON_IsArray(value) || cJSON_IsObject(value);
    if (!check_room(tree, value, opens)) {
        cJSON_Delete(value);
        return false;
    }
    if (cJSON_IsObject(holder) && !tree->key && !opens) {
        tree->key = value;
        return true;
    }
    if (tree->key) { /* its text becomes the value's name, which cJSON frees alike */
        value->string = tree->key->valuestring;
        tree->key->valuestring = NULL;
        cJSON_Delete(tree->key);
        tree->key = NULL;
    }
    if (cJSON_IsObject(holder) && !value->string) {
        cJSON_Delete(value);
        return sw_malformed(tree->loader, "has a value where a key should be");
    }
    if (holder)
        cJSON_AddItemToArray(holder, value);
    else
        tree->root = value;
    if (opens)
        tree->open[tree->depth++] = value;
    return true;
}

void sw_tree_close(sw_tree *tree) {
    cJSON_Delete(tree->key);
    tree->key = NULL;
    tree->depth -= tree->depth > 0;
}

void sw_tree_free(sw_tree *tree) {
    cJSON_Delete(tree->key);
    cJSON_Delete(tree->root);
}
