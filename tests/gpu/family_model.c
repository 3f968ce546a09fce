#include "gpu/family_model.h"
#include "support/block_font.h"

#include <stdlib.h>

enum { CELL = 8 };

static bool is_outline(uint32_t character, int x, int y) {
    bool is_near = false;
    for (int i = 0; i < 9; i++)
        is_near |= block_has_ink(character, x + i % 3 - 1, y + i / 3 - 1);
    return is_near && !block_has_ink(character, x, y);
}

sw_atlas *family_atlas(uint8_t blue) {
    sw_color pictures[CELL][PICTURES * CELL], letters[CELL][2 * LETTERS * CELL];
    for (int y = 0; y < CELL; y++) {
        for (int x = 0; x < PICTURES * CELL; x++)
            pictures[y][x] = (sw_color){(uint8_t)(x * 8), (uint8_t)(255 - y * 25), blue,
                                        x % CELL + y > x / CELL ? 255 : 0};
        for (int x = 0; x < 2 * LETTERS * CELL; x++) {
            uint32_t character = 'a' + (uint32_t)(x / CELL % LETTERS);
            bool has_ink =
                (x < LETTERS * CELL ? block_has_ink : is_outline)(character, x % CELL - 1, y - 1);
            letters[y][x] = (sw_color){255, 255, 255, has_ink ? 255 : 0};
        }
    }
    const sw_vec2 pen = {1.0F / CELL, (1.0F + BLOCK_HEIGHT) / CELL};
    const sw_sheet_desc sheets[] = {{.pixels = &pictures[0][0].r,
                                     .width = PICTURES * CELL,
                                     .height = CELL,
                                     .name = "pictures",
                                     .cut = {.columns = PICTURES, .rows = 1}},
                                    {.pixels = &letters[0][0].r,
                                     .width = 2 * LETTERS * CELL,
                                     .height = CELL,
                                     .name = "letters",
                                     .cut = {.columns = 2 * LETTERS, .rows = 1},
                                     .pivot = &pen}};
    sw_atlas *atlas = sw_atlas_load_sheets(sheets, 2, NULL);
    assert_non_null(atlas);
    return atlas;
}

/* With its position counted from its root's. */
static sw_sprite_desc placed_from_root(const family_model *model, int index, int *root) {
    sw_sprite_desc own = model->nodes[index].desc;
    if (model->nodes[index].parent == NOBODY) {
        *root = index;
        own.x = own.y = 0;
        return own;
    }
    const sw_sprite_desc parent = placed_from_root(model, model->nodes[index].parent, root);
    const bool flips = !(own.attach & SW_ATTACH_UNFLIPPED);
    own.x = parent.x + (flips && parent.flip_x ? -own.x : own.x);
    own.y = parent.y + (flips && parent.flip_y ? -own.y : own.y);
    own.flip_x ^= flips && parent.flip_x;
    own.flip_y ^= flips && parent.flip_y;
    own.hidden |= parent.hidden;
    own.layer = parent.layer;
    own.lift += own.attach & SW_ATTACH_GROUNDED ? 0 : parent.lift;
    return own;
}

sw_sprite_desc family_placed(const family_model *model, int index) {
    int root;
    sw_sprite_desc placed = placed_from_root(model, index, &root);
    placed.x += model->nodes[root].desc.x;
    placed.y += model->nodes[root].desc.y;
    return placed;
}

bool family_is_within(const family_model *model, int index, int top) {
    while (index != NOBODY && index != top)
        index = model->nodes[index].parent;
    return index == top;
}

void family_remove(family_model *model, int index) {
    for (int i = 0; i < model->count; i++)
        model->nodes[i].lives &= !family_is_within(model, i, index);
}

void family_step(family_model *model, double seconds, bool *expired) {
    for (int i = 0; i < model->count; i++) {
        node *node = &model->nodes[i];
        sw_life *life = &node->desc.life;
        expired[i] = node->lives && life->seconds > 0 && life->seconds <= seconds;
        if (!node->lives || life->seconds == 0)
            continue;
        const double passed = expired[i] ? life->seconds : seconds;
        const double share = 1 - passed / life->seconds;
        life->seconds -= passed;
        node->desc.x += life->drift.x * (float)passed;
        node->desc.y += life->drift.y * (float)passed;
        node->alpha *= life->fades ? share : 1;
        node->desc.scale_x *= life->shrinks ? (float)share : 1;
        node->desc.scale_y *= life->shrinks ? (float)share : 1;
    }
}

typedef struct painting {
    const family_model *model;
    sw_sprites *store;
    float up;
    int *owners;
    int *first_child, *next_sibling; /* in the order in which they were attached */
} painting;

static void add_plain(const painting *to, int index, sw_sprite_desc desc, sw_vec2 pen) {
    int root;
    const sw_sprite_desc shift = placed_from_root(to->model, index, &root);
    desc.x = to->model->nodes[root].desc.x + (shift.x + pen.x * desc.scale_x);
    desc.y = to->model->nodes[root].desc.y +
             ((shift.y + to->up * shift.lift) + to->up * pen.y * desc.scale_y);
    desc.lift = 0;
    desc.life = (sw_life){0};
    desc.parent = (sw_sprite){0};
    to->owners[add_sprite(to->store, desc).id] = index;
}

static void add_letters(const painting *to, int index, sw_sprite_desc desc, int first_frame) {
    sw_vec2 pen = {0, -BLOCK_ASCENT};
    desc.flip_x = desc.flip_y = false;
    for (const char *c = to->model->nodes[index].text; *c; c++) {
        desc.clip = SW_STILL(first_frame + *c - 'a');
        if (*c >= 'a')
            add_plain(to, index, desc, pen);
        pen =
            *c == '\n' ? (sw_vec2){0, pen.y - BLOCK_LINE} : (sw_vec2){pen.x + BLOCK_ADVANCE, pen.y};
    }
}

static void add_family(const painting *to, int index) {
    const node *nodes = to->model->nodes;
    sw_sprite_desc desc = family_placed(to->model, index), outline = desc;
    if (desc.hidden)
        return;
    for (int child = to->first_child[index]; child != NOBODY; child = to->next_sibling[child])
        if (nodes[child].desc.attach & SW_ATTACH_BEHIND)
            add_family(to, child);
    outline.color = (sw_color){0, 0, 0, desc.color.a};
    if (nodes[index].is_label && nodes[index].outlined)
        add_letters(to, index, outline, FIRST_OUTLINE);
    if (nodes[index].is_label)
        add_letters(to, index, desc, FIRST_LETTER);
    else
        add_plain(to, index, desc, (sw_vec2){0, 0});
    for (int child = to->first_child[index]; child != NOBODY; child = to->next_sibling[child])
        if (!(nodes[child].desc.attach & SW_ATTACH_BEHIND))
            add_family(to, child);
}

typedef struct ranked {
    double keys[3];
    int index;
} ranked;

static int by_keys(const void *first, const void *second) {
    const double *a = ((const ranked *)first)->keys, *b = ((const ranked *)second)->keys;
    int i = 0;
    while (i < 2 && a[i] == b[i])
        i++;
    return (a[i] > b[i]) - (a[i] < b[i]);
}

sw_sprites *family_picture(const family_model *model, const sw_atlas *atlas, sw_order order,
                           bool y_down, int *owners) {
    static ranked roots[MOST_NODES], children[MOST_NODES];
    static int first_child[MOST_NODES], next_sibling[MOST_NODES];
    const int nearer = order == SW_ORDER_Y ? -1 : order == SW_ORDER_Y_DOWN;
    size_t root_count = 0, child_count = 0;
    for (int i = 0; i < model->count; i++) {
        const node *node = &model->nodes[i];
        first_child[i] = NOBODY;
        if (node->lives && node->parent == NOBODY)
            roots[root_count++] = (ranked){{order == SW_ORDER_CREATION ? 0 : node->desc.layer,
                                            nearer * (double)node->desc.y, i},
                                           i};
        else if (node->lives)
            children[child_count++] = (ranked){{-node->attached_at}, i};
    }
    qsort(roots, root_count, sizeof *roots, by_keys);
    qsort(children, child_count, sizeof *children, by_keys);
    for (size_t i = 0; i < child_count; i++) {
        int child = children[i].index;
        next_sibling[child] = first_child[model->nodes[child].parent];
        first_child[model->nodes[child].parent] = child;
    }
    sw_sprites_desc plainest = {SW_ORDER_CREATION, .threads = 1, .kernel = SW_KERNEL_PORTABLE};
    painting to = {model,           sw_sprites_create(atlas, &plainest, NULL),
                   y_down ? -1 : 1, NULL,
                   first_child,     next_sibling};
    to.owners = owners;
    for (size_t i = 0; i < root_count; i++)
        add_family(&to, roots[i].index);
    return to.store;
}
