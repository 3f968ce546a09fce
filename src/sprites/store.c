/* A store's life and its memory. */
#include "sprites/store.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprites/bits.h"
#include "sprites/identity.h"
#include "sprites/label.h"

#include <string.h>

enum { LEAST_CAPACITY = 64, MOST_USER_BYTES = 4096 };

static const size_t column_sizes[SW_COLUMNS] = {
    [SW_COLUMN_POSITION] = sizeof(sw_vec2),  [SW_COLUMN_SCALE] = sizeof(sw_vec2),
    [SW_COLUMN_ROTATION] = sizeof(float),    [SW_COLUMN_COLOR] = sizeof(sw_color),
    [SW_COLUMN_TRAITS] = sizeof(sw_traits),  [SW_COLUMN_PARAMS] = sizeof(sw_vec4),
    [SW_COLUMN_ID] = sizeof(uint32_t),       [SW_COLUMN_SLOT] = sizeof(uint32_t),
    [SW_COLUMN_KEYFRAME] = sizeof(uint32_t), [SW_COLUMN_SPEED] = sizeof(uint32_t),
    [SW_COLUMN_DUE] = sizeof(sw_milliticks), [SW_COLUMN_LOOPS] = sizeof(int32_t),
    [SW_COLUMN_PLAYING] = sizeof(uint8_t),   [SW_COLUMN_EVENTS] = sizeof(uint8_t),
};

/* With more changes than this between two draws, it is cheaper to send everything. */
static int journal_capacity(int capacity) {
    return capacity / 8 + 4 * LEAST_CAPACITY;
}

/* Rows past the last must stay zero in a column that is blank, so it is never copied. */
static bool resize_column(sw_sprites *sprites, int column, size_t rows, sw_error *error) {
    size_t size = sprites->column_sizes[column];
    if (!(sprites->blank_columns >> column & 1))
        return !size || sw_resize(&sprites->columns[column], rows, size, error);
    void *zeroes = sw_allocate(rows, size, error);
    if (zeroes) {
        free(sprites->columns[column]);
        sprites->columns[column] = zeroes;
    }
    return zeroes != NULL;
}

static bool reserve(sw_sprites *sprites, int capacity, sw_error *error) {
    size_t rows = (size_t)capacity, words = sw_bit_words(capacity);
    for (int column = 0; column < SW_COLUMNS; column++)
        if (!resize_column(sprites, column, rows, error))
            return false;
    if (!sw_resize(&sprites->handles, rows, sizeof(sw_handle), error) ||
        !sw_resize(&sprites->holes, words, sizeof(uint64_t), error) ||
        !sw_spatial_reserve(sprites->index, capacity, error) ||
        !sw_resize(&sprites->journal.entries, (size_t)journal_capacity(capacity), sizeof(sw_change),
                   error))
        return false;
    size_t old_words = sprites->capacity ? sw_bit_words(sprites->capacity) : 0;
    memset(sprites->holes + old_words, 0, (words - old_words) * sizeof(uint64_t));
    sprites->journal.capacity = journal_capacity(capacity);
    sprites->capacity = capacity;
    return true;
}

bool sw_store_add_column(sw_sprites *sprites, sw_column column, size_t size, sw_error *error) {
    if (!sprites->columns[column])
        sprites->columns[column] = sw_allocate((size_t)sprites->capacity, size, error);
    sprites->column_sizes[column] = sprites->columns[column] ? size : 0;
    return sprites->columns[column] != NULL;
}

/* Rows for that many sprites, and for the holes that gather between two compactions. */
static int with_room_for_holes(int sprites) {
    return SW_MIN(sprites + sprites / 5, SW_MAX_SPRITES);
}

bool sw_store_make_room(sw_sprites *sprites, int more, sw_error *error) {
    int living = sprites->rows - sprites->hole_count;
    if (more > SW_MAX_SPRITES - living)
        return sw_fail(error, SW_ERROR_LIMIT, "a store holds at most %d sprites", SW_MAX_SPRITES);
    /* Compacting moves rows under whoever is listing events, so it is the last resort. */
    if (more > SW_MAX_SPRITES - sprites->rows)
        sw_store_compact(sprites);
    /* A store in which sprites come and go takes at once the room that its holes will need, so that
     * its later frames allocate nothing. */
    int needed =
        SW_MAX(sprites->rows + more, sprites->hole_count ? with_room_for_holes(living) : 0);
    int grown = needed + needed / (sprites->hole_count ? 16 : 8) + LEAST_CAPACITY;
    return needed <= sprites->capacity || reserve(sprites, SW_MIN(grown, SW_MAX_SPRITES), error);
}

static bool check_desc(const sw_atlas *atlas, const sw_sprites_desc *desc, sw_error *error) {
    if (!atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a sprite store needs an atlas");
    if ((unsigned)desc->order > SW_ORDER_CREATION || (unsigned)desc->playback > SW_PLAYBACK_SHADER)
        return sw_fail(error, SW_ERROR_ARGUMENT, "no such order or playback");
    if (desc->threads < 0 || desc->threads > SW_MAX_THREADS)
        return sw_fail(error, SW_ERROR_ARGUMENT, "threads must be 0 to %d", SW_MAX_THREADS);
    if (desc->capacity < 0 || desc->capacity > SW_MAX_SPRITES)
        return sw_fail(error, SW_ERROR_LIMIT, "a store holds 0 to %d sprites", SW_MAX_SPRITES);
    if (!sw_kernels_for(desc->kernel))
        return sw_fail(error, SW_ERROR_LIMIT, "this processor lacks that kernel: use the portable");
    return true;
}

sw_sprites *sw_sprites_create(const sw_atlas *atlas, const sw_sprites_desc *desc, sw_error *error) {
    sw_sprites_desc given = desc ? *desc : (sw_sprites_desc){0};
    sw_sprites *sprites =
        check_desc(atlas, &given, error) ? sw_allocate(1, sizeof *sprites, error) : NULL;
    if (!sprites)
        return NULL;
    memcpy(sprites->column_sizes, column_sizes, sizeof column_sizes);
    sprites->atlas = atlas;
    sprites->order = given.order;
    sprites->playback = given.playback;
    sprites->kernels = sw_kernels_for(given.kernel);
    sprites->free_id = SW_NO_ID;
    sprites->blank_columns =
        1U << SW_COLUMN_ROTATION | 1U << SW_COLUMN_PARAMS | 1U << SW_COLUMN_LOOPS;
    sprites->journal.version = 1;
    sw_store_record_all(sprites, SW_EVERY_FIELD);
    sprites->identity = sw_identity_hold(sw_allocate(1, sizeof(sw_identity), error));
    if (sprites->identity && (sprites->index = sw_allocate(1, sizeof(sw_spatial_index), error)) &&
        (sprites->workers = sw_workers_create(given.threads, error)) &&
        sw_timeline_build(&sprites->timeline, atlas, error) &&
        reserve(sprites, with_room_for_holes(SW_MAX(given.capacity, LEAST_CAPACITY)), error))
        return sprites;
    sw_sprites_destroy(sprites);
    return NULL;
}

void sw_sprites_destroy(sw_sprites *sprites) {
    if (!sprites)
        return;
    sw_lettering_destroy(sprites);
    free(sprites->lives.mortals);
    free(sprites->lives.deaths);
    sw_workers_destroy(sprites->workers);
    sw_timeline_free(&sprites->timeline);
    sw_identity_release(sprites->identity);
    for (int column = 0; column < SW_COLUMNS; column++)
        free(sprites->columns[column]);
    free(sprites->handles);
    free(sprites->holes);
    free(sprites->journal.entries);
    sw_spatial_destroy(sprites->index);
    free(sprites);
}

bool sw_sprites_set_user_size(sw_sprites *sprites, size_t size, sw_error *error) {
    if (size > MOST_USER_BYTES)
        return sw_fail(error, SW_ERROR_LIMIT, "a sprite's user data is at most %d bytes",
                       MOST_USER_BYTES);
    char *user = NULL;
    if (size && !sw_resize(&user, (size_t)sprites->capacity, size, error))
        return false;
    if (size)
        memset(user, 0, (size_t)sprites->rows * size);
    free(sprites->user);
    sprites->user = user;
    sprites->column_sizes[SW_COLUMN_USER] = size;
    return true;
}

sw_sprites_info sw_sprites_describe(const sw_sprites *sprites) {
    size_t row = sizeof(sw_handle);
    for (int column = 0; column < SW_COLUMNS; column++)
        row += sprites->blank_columns >> column & 1 ? 0 : sprites->column_sizes[column];
    return (sw_sprites_info){
        .count = sprites->rows - sprites->hole_count,
        .time = sprites->time,
        .order = sprites->order,
        .playback = sprites->playback,
        .threads = sw_workers_threads(sprites->workers),
        .kernel = sprites->kernels->kind,
        .bytes = sizeof *sprites + row * (size_t)sprites->capacity +
                 sw_bit_words(sprites->capacity) * sizeof(uint64_t) +
                 (size_t)sprites->journal.capacity * sizeof(sw_change) +
                 (size_t)sprites->lives.capacity * (sizeof(sw_mortal) + sizeof(sw_event)) +
                 sw_spatial_bytes(sprites->index) + sw_timeline_bytes(&sprites->timeline),
    };
}

const sw_atlas *sw_sprites_atlas(const sw_sprites *sprites) {
    return sprites->atlas;
}
