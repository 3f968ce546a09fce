#include "sprites/draw_list.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(sw_draw_list *list, int capacity, sw_error *error) {
    if (capacity <= list->capacity)
        return true;
    sw_draw_list_forget(list);
    size_t count = (size_t)capacity;
    if (!sw_resize(&list->buffers[0], count, sizeof(uint32_t), error) ||
        !sw_resize(&list->buffers[1], count, sizeof(uint32_t), error) ||
        !sw_resize(&list->space.keys, count, sizeof *list->space.keys, error) ||
        !sw_resize(&list->space.halfway, count, sizeof *list->space.halfway, error) ||
        !sw_resize(&list->space.counts, SW_MAX_PARTS, sizeof *list->space.counts, error))
        return false;
    list->capacity = capacity;
    return true;
}

static bool same_box(sw_box a, sw_box b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

static void reverse(uint32_t *rows, int count, bool is_filled) {
    for (int front = 0, back = count - 1; front <= back; front++, back--) {
        uint32_t first = is_filled ? rows[front] : (uint32_t)front;
        rows[front] = is_filled ? rows[back] : (uint32_t)back;
        rows[back] = first;
    }
}

static void adopt(sw_draw_list *list, const uint32_t *rows, int count) {
    bool same = count == list->count && !rows == !list->rows &&
                (!rows || !memcmp(rows, list->rows, (size_t)count * sizeof *rows));
    list->version += !same;
    list->rows = rows;
    list->count = count;
}

bool sw_draw_list_update(sw_draw_list *list, sw_sprites *sprites, const sw_view *view,
                         const float *margins, sw_list_style style, sw_error *error) {
    const sw_survey *survey = sw_store_survey(sprites);
    sw_cull cull = sw_cull_for(sprites, view, margins);
    uint64_t inputs = sprites->versions[SW_COLUMN_POSITION] + sprites->versions[SW_COLUMN_SCALE] +
                      sprites->versions[SW_COLUMN_TRAITS] + sprites->clip_changes;
    if (list->made && inputs == list->inputs && !memcmp(&style, &list->style, sizeof style) &&
        same_box(cull.view, list->view))
        return true;

    bool culls = survey->any_hidden || sw_cull_pays(sprites, &cull);
    uint32_t *rows = NULL;
    int count = sprites->rows;
    if (culls || style.sorted || style.reversed) {
        if (!reserve(list, sprites->capacity, error))
            return false;
        rows = list->buffers[list->rows == list->buffers[0]];
    }
    if (culls)
        count = sw_cull_rows(sprites, &cull, rows);
    list->grid = style.keyed && count ? sw_key_grid_for(sprites, &cull) : (sw_key_grid){0};
    if (style.sorted && count)
        sw_sort_rows(sprites, &list->grid, culls ? rows : NULL, count, &list->space, rows);
    if (style.reversed)
        reverse(rows, count, culls || style.sorted);
    adopt(list, rows, count);
    list->inputs = inputs;
    list->style = style;
    list->made = true;
    list->view = cull.view;
    return true;
}

void sw_draw_list_forget(sw_draw_list *list) {
    list->rows = NULL;
    list->count = 0;
    list->made = false;
    list->version++;
}

size_t sw_draw_list_bytes(const sw_draw_list *list) {
    size_t row = 2 * sizeof(uint32_t) + sizeof *list->space.keys + sizeof *list->space.halfway;
    return list->capacity ? row * (size_t)list->capacity + SW_MAX_PARTS * sizeof *list->space.counts
                          : 0;
}

void sw_draw_list_free(sw_draw_list *list) {
    free(list->buffers[0]);
    free(list->buffers[1]);
    free(list->space.keys);
    free(list->space.halfway);
    free(list->space.counts);
}
