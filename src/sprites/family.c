#include "base/error.h"
#include "sprites/store.h"

enum { EVERY_ATTACH_BIT = SW_ATTACH_BEHIND | SW_ATTACH_GROUNDED | SW_ATTACH_UNFLIPPED };

bool sw_family_prepare(sw_sprites *sprites, sw_error *error) {
    if (sprites->kin)
        return true;
    /* The last of them says that all are there. */
    if (!sw_store_add_column(sprites, SW_COLUMN_MEMBER, sizeof(sw_member), error) ||
        !sw_store_add_column(sprites, SW_COLUMN_SHIFT_UP, sizeof(sw_vec2), error) ||
        !sw_store_add_column(sprites, SW_COLUMN_SHIFT_DOWN, sizeof(sw_vec2), error) ||
        !sw_store_add_column(sprites, SW_COLUMN_KIN, sizeof(uint32_t), error))
        return false;
    sw_store_record_all(sprites, SW_FIELD_FAMILY);
    return true;
}

sw_member *sw_family_member(sw_sprites *sprites, int row) {
    if (!sprites->kin[row]) {
        sprites->kin[row] = (uint32_t)row + 1;
        sprites->member[row] = (sw_member){.links = {SW_NO_ROW, SW_NO_ROW, SW_NO_ROW, row, row}};
    }
    return &sprites->member[row];
}

static sw_links *links_of(const sw_sprites *sprites, int row) {
    return &sprites->member[row].links;
}

static int generations_above(const sw_sprites *sprites, int row) {
    int count = 0;
    for (; sw_store_is_attached(sprites, row); row = links_of(sprites, row)->parent)
        count++;
    return count;
}

/* It counts as one itself, and glyphs do not count. */
static int generations_in(const sw_sprites *sprites, int top) {
    int most = 0, above = generations_above(sprites, top);
    for (int row = sw_store_first_of(sprites, top); row != SW_NO_ROW;
         row = sw_store_next_of(sprites, top, row))
        if (!sw_store_is_glyph(sprites, row))
            most = SW_MAX(most, generations_above(sprites, row) - above);
    return most + 1;
}

bool sw_family_check_parent(const sw_sprites *sprites, sw_sprite parent, unsigned attach,
                            int generations, sw_error *error) {
    int row = sw_store_row(sprites, parent);
    if (row < 0)
        return sw_fail(error, SW_ERROR_ARGUMENT, "cannot attach a sprite to one that is gone");
    if (attach & ~(unsigned)EVERY_ATTACH_BIT)
        return sw_fail(error, SW_ERROR_ARGUMENT, "%u is not made of SW_ATTACH_ bits", attach);
    if (sw_store_is_glyph(sprites, row))
        return sw_fail(error, SW_ERROR_ARGUMENT, "cannot attach to a glyph: attach to its label");
    return generations_above(sprites, row) + generations <= SW_MAX_NESTING ||
           sw_fail(error, SW_ERROR_LIMIT, "attachments nest at most %d deep", SW_MAX_NESTING);
}

static void chain(sw_sprites *sprites, int back, int front) {
    if (back != SW_NO_ROW)
        links_of(sprites, back)->next = front;
    if (front != SW_NO_ROW)
        links_of(sprites, front)->previous = back;
}

/* The stretches of `row` and its parents that begin or end at `from` now do so at `to`. */
static void move_firsts(sw_sprites *sprites, int row, int from, int to) {
    for (; row != SW_NO_ROW && links_of(sprites, row)->first == from;
         row = links_of(sprites, row)->parent)
        links_of(sprites, row)->first = to;
}

static void move_lasts(sw_sprites *sprites, int row, int from, int to) {
    for (; row != SW_NO_ROW && links_of(sprites, row)->last == from;
         row = links_of(sprites, row)->parent)
        links_of(sprites, row)->last = to;
}

static void give_root(sw_sprites *sprites, int top, uint32_t kin) {
    for (int row = sw_store_first_of(sprites, top); row != SW_NO_ROW;
         row = sw_store_next_of(sprites, top, row))
        sprites->kin[row] = kin;
}

void sw_family_link(sw_sprites *sprites, int row, int parent, int after) {
    const sw_links *above = &sw_family_member(sprites, parent)->links;
    sw_links *links = links_of(sprites, row);
    sw_store_record(sprites, (int)sprites->kin[parent] - 1, SW_FIELD_FAMILY);
    if (sprites->member[row].attach & SW_ATTACH_BEHIND) {
        chain(sprites, above->previous, links->first);
        chain(sprites, links->last, parent);
        move_firsts(sprites, parent, parent, links->first);
    } else {
        after = after == SW_NO_ROW ? above->last : after;
        chain(sprites, links->last, links_of(sprites, after)->next);
        chain(sprites, after, links->first);
        move_lasts(sprites, parent, after, links->last);
    }
    links->parent = parent;
    give_root(sprites, row, sprites->kin[parent]);
    sprites->attached_count++;
}

/* Its stretch keeps the old root as its kin. */
static void unlink_member(sw_sprites *sprites, int row) {
    sw_links *links = links_of(sprites, row);
    if (links->parent == SW_NO_ROW)
        return;
    int back = links_of(sprites, links->first)->previous;
    int front = links_of(sprites, links->last)->next;
    sw_store_record(sprites, (int)sprites->kin[row] - 1, SW_FIELD_FAMILY);
    move_firsts(sprites, links->parent, links->first, front);
    move_lasts(sprites, links->parent, links->last, back);
    chain(sprites, back, front);
    links_of(sprites, links->first)->previous = links_of(sprites, links->last)->next = SW_NO_ROW;
    links->parent = SW_NO_ROW;
    sprites->attached_count--;
}

/* The holes keep their kin, by which a draw list finds them. */
void sw_family_remove(sw_sprites *sprites, int top) {
    unlink_member(sprites, top);
    for (int row = links_of(sprites, top)->first; row != SW_NO_ROW;
         row = links_of(sprites, row)->next) {
        sprites->attached_count -= row != top;
        free(sprites->member[row].label);
        sprites->member[row].label = NULL;
        sw_store_remove_row(sprites, row);
    }
}

static void rename_rows(sw_sprites *sprites, int (*rename)(const sw_sprites *, int)) {
    for (int row = 0; sprites->kin && row < sprites->rows; row++) {
        if (!sprites->kin[row] || sw_has_bit(sprites->holes, row))
            continue;
        sw_links *links = links_of(sprites, row);
        int *named[] = {&links->parent, &links->previous, &links->next, &links->first,
                        &links->last};
        for (int i = 0; i < SW_COUNT_OF(named); i++)
            *named[i] = *named[i] == SW_NO_ROW ? SW_NO_ROW : rename(sprites, *named[i]);
        sprites->kin[row] = (uint32_t)rename(sprites, (int)sprites->kin[row] - 1) + 1;
    }
}

static int id_of(const sw_sprites *sprites, int row) {
    return (int)sprites->id[row];
}

static int row_of(const sw_sprites *sprites, int id) {
    return (int)sprites->handles[id].row;
}

void sw_family_name_by_ids(sw_sprites *sprites) {
    rename_rows(sprites, id_of);
}

void sw_family_name_by_rows(sw_sprites *sprites) {
    rename_rows(sprites, row_of);
}

/* ---- By handle ---- */

static bool check_child(const sw_sprites *sprites, int row, int parent, sw_error *error) {
    if (row < 0)
        return sw_fail(error, SW_ERROR_ARGUMENT, "cannot attach a sprite that is gone");
    if (sw_store_is_glyph(sprites, row))
        return sw_fail(error, SW_ERROR_ARGUMENT, "cannot attach a glyph: attach its label");
    while (parent >= 0 && parent != row && sw_store_is_attached(sprites, parent))
        parent = links_of(sprites, parent)->parent;
    return parent != row ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "cannot attach a sprite to itself, or to one that is attached to it: that "
                   "would be a cycle");
}

bool sw_sprite_attach(sw_sprites *sprites, sw_sprite sprite, sw_sprite parent, sw_vec2 offset,
                      unsigned attach, sw_error *error) {
    int row = sw_store_row(sprites, sprite), above = sw_store_row(sprites, parent);
    if (!check_child(sprites, row, above, error) ||
        !sw_family_check_parent(sprites, parent, attach, generations_in(sprites, row), error) ||
        !sw_family_prepare(sprites, error))
        return false;
    sw_member *member = sw_family_member(sprites, row);
    if (member->links.parent == SW_NO_ROW) {
        member->own_flip = sprites->traits[row].flip;
        member->own_hidden = sprites->traits[row].hidden;
    }
    /* A list finds a sprite by its root, so it cannot follow one to another. */
    if (sprites->kin[row] != sprites->kin[above])
        sw_store_record_all(sprites, SW_FIELD_FAMILY);
    bool stays = member->links.parent == above && !((member->attach ^ attach) & SW_ATTACH_BEHIND);
    member->offset = offset;
    member->attach = (uint8_t)attach;
    if (!stays) {
        unlink_member(sprites, row);
        sw_family_link(sprites, row, above, SW_NO_ROW);
    }
    sw_family_follow(sprites, row, SW_EVERY_FIELD);
    return true;
}

bool sw_sprite_detach(sw_sprites *sprites, sw_sprite sprite) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0 || !sw_store_is_attached(sprites, row) || sw_store_is_glyph(sprites, row))
        return row >= 0;
    sw_family_follow_all(sprites);
    sw_vec2 position = sw_family_world_position(sprites, row);
    sw_store_record_all(sprites, SW_FIELD_FAMILY);
    unlink_member(sprites, row);
    give_root(sprites, row, (uint32_t)row + 1);
    sprites->member[row].attach = 0;
    sw_sprite_set_position(sprites, sprite, position.x, position.y);
    sw_sprite_set_hidden(sprites, sprite, sprites->member[row].own_hidden);
    sw_family_follow(sprites, row, SW_EVERY_FIELD);
    return true;
}

bool sw_sprite_set_lift(sw_sprites *sprites, sw_sprite sprite, float lift) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0 || (lift == 0 && !sw_store_has_kin(sprites, row)))
        return row >= 0;
    if (!sw_family_prepare(sprites, NULL))
        return false;
    sw_family_member(sprites, row)->lift = lift;
    sw_family_follow(sprites, row, SW_FIELD_SHIFT);
    return true;
}
