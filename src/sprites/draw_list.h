/* Which sprites are drawn, and in what order. The list keeps its version for as long as it stays
 * the same, and while it does, a column that has not changed need not be sent again. */
#ifndef SW_SPRITES_DRAW_LIST_H
#define SW_SPRITES_DRAW_LIST_H

#include "sprites/sort.h"

typedef struct sw_list_style {
    bool keyed;    /* work out the key grid: the sort or the depth test will use it */
    bool sorted;   /* by those keys; otherwise in creation order */
    bool reversed; /* front to back */
} sw_list_style;

typedef struct sw_draw_list {
    int count;
    const uint32_t *rows; /* NULL: every sprite, in creation order */
    uint64_t version;
    sw_key_grid grid;

    uint32_t *buffers[2]; /* this list and the one before, to compare */
    sw_sort_space space;
    int capacity;
    uint64_t inputs; /* the versions of all that the list was made from */
    sw_box view;
    sw_list_style style;
    bool made;
} sw_draw_list;

/* `margins` are as for sw_cull_for. Call sw_draw_list_forget if they or the store change. */
bool sw_draw_list_update(sw_draw_list *list, sw_sprites *sprites, const sw_view *view,
                         const float *margins, sw_list_style style, sw_error *error);
void sw_draw_list_forget(sw_draw_list *list);
size_t sw_draw_list_bytes(const sw_draw_list *list);
void sw_draw_list_free(sw_draw_list *list);

#endif
