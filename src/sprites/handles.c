/* Gives out rows and handles, and takes them back. A free id is used again before a new one. */
#include "sprites/bits.h"
#include "sprites/store.h"

#include <string.h>

int sw_store_append(sw_sprites *sprites) {
    sprites->lent = 0;
    uint32_t id = sprites->free_id;
    if (id == SW_NO_ID)
        sprites->handles[id = sprites->id_count++].generation = 0;
    else
        sprites->free_id = sprites->handles[id].row;
    int row = sprites->rows++;
    sprites->handles[id].row = (uint32_t)row;
    sprites->handles[id].generation++;
    sprites->id[row] = id;
    sprites->slot[row] = SW_NO_SLOT;
    sprites->playing[row] = sprites->events[row] = 0;
    size_t user_size = sprites->column_sizes[SW_COLUMN_USER];
    if (user_size)
        memset(sprites->user + (size_t)row * user_size, 0, user_size);
    if (sprites->kin) {
        sprites->kin[row] = 0;
        sprites->shift[0][row] = sprites->shift[1][row] = (sw_vec2){0, 0};
    }
    if (sprites->mortal)
        sprites->mortal[row] = 0;
    return row;
}

bool sw_sprite_exists(const sw_sprites *sprites, sw_sprite sprite) {
    return sw_store_row(sprites, sprite) >= 0;
}

sw_sprite sw_sprites_find(const sw_sprites *sprites, uint32_t id) {
    bool lives = id < sprites->id_count && (sprites->handles[id].generation & 1);
    return lives ? (sw_sprite){id, sprites->handles[id].generation} : (sw_sprite){0};
}

void sw_store_finish_removals(sw_sprites *sprites) {
    for (int i = 0; i < sprites->removal_count; i++) {
        int row = sprites->removals[i];
        if (!(sprites->journal.all & SW_FIELD_PRESENCE))
            sw_journal_note(&sprites->journal,
                            (sw_change){.row = (uint32_t)row, .fields = SW_FIELD_PRESENCE});
        sprites->visible -= sprites->slot[row] != SW_NO_SLOT;
        sprites->playing_count -= sprites->playing[row];
        sprites->id[row] = SW_NO_ID;
        sprites->slot[row] = SW_NO_SLOT;
        sprites->playing[row] = 0;
    }
    sprites->summary_is_stale |= sprites->removal_count > 0;
    sprites->removal_count = 0;
}

/* A row's fields lie far apart, and waiting for them would be most of what a removal costs. So they
 * are only asked for here, and dealt with some removals later. */
static void remove_with_id(sw_sprites *sprites, int row, uint32_t id) {
    if (sprites->removal_count == SW_MOST_REMOVALS)
        sw_store_finish_removals(sprites);
    sprites->removals[sprites->removal_count++] = row;
    sw_prefetch(&sprites->id[row], 1);
    sw_prefetch(&sprites->slot[row], 1);
    sw_prefetch(&sprites->playing[row], 1);
    sprites->lent = 0;
    sw_set_bit(sprites->holes, row);
    sprites->hole_count++;
    sprites->handles[id] = (sw_handle){sprites->free_id, sprites->handles[id].generation + 1};
    sprites->free_id = id;
}

void sw_store_remove_row(sw_sprites *sprites, int row) {
    remove_with_id(sprites, row, sprites->id[row]);
}

bool sw_sprite_remove(sw_sprites *sprites, sw_sprite sprite) {
    int row = sw_store_row(sprites, sprite);
    if (row >= 0 && sw_store_has_kin(sprites, row))
        sw_family_remove(sprites, row);
    else if (row >= 0)
        remove_with_id(sprites, row, sprite.id);
    return row >= 0;
}

int sw_sprites_remove_many(sw_sprites *sprites, const sw_sprite *handles, int count) {
    enum { AHEAD = 16 };
    int removed = 0;
    for (int i = 0; i < count; i++) {
        if (i + AHEAD < count && handles[i + AHEAD].id < sprites->id_count)
            sw_prefetch(&sprites->handles[handles[i + AHEAD].id], 1);
        removed += sw_sprite_remove(sprites, handles[i]);
    }
    return removed;
}

void sw_sprites_clear(sw_sprites *sprites) {
    for (int row = sprites->rows - 1; row >= 0; row--)
        sw_sprite_remove(sprites, sw_sprites_find(sprites, sprites->id[row]));
}
