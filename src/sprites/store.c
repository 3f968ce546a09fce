#include "sprites/store.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprites/playhead.h"

#include <stdlib.h>
#include <string.h>

const uint8_t sw_column_sizes[SW_COLUMNS] = {
    sizeof(sw_vec2),   sizeof(sw_vec2),  sizeof(float),    sizeof(sw_color),
    sizeof(sw_traits), sizeof(sw_vec4),  sizeof(uint32_t), sizeof(uint32_t),
    sizeof(sw_beats),  sizeof(uint32_t), sizeof(uint32_t), sizeof(uint8_t),
};

static bool reserve(sw_sprites *sprites, int capacity, sw_error *error) {
    for (int column = 0; column < SW_COLUMNS; column++)
        if (!sw_resize(&sprites->columns[column], (size_t)capacity, sw_column_sizes[column], error))
            return false;
    if (!sw_resize(&sprites->slots, (size_t)capacity, sizeof(sw_slot), error))
        return false;
    sprites->capacity = capacity;
    return true;
}

static bool check_desc(const sw_atlas *atlas, const sw_sprites_desc *desc, sw_error *error) {
    if (!atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a sprite store needs an atlas");
    if ((unsigned)desc->order > SW_ORDER_Y_DOWN || (unsigned)desc->playback > SW_PLAYBACK_SHADER)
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
    sprites->atlas = atlas;
    sprites->order = given.order;
    sprites->playback = given.playback;
    sprites->kernels = sw_kernels_for(given.kernel);
    sprites->free_slot = SW_REMOVED;
    sprites->born = sw_now();
    sprites->workers = sw_workers_create(given.threads, error);
    if (sprites->workers && sw_timeline_build(&sprites->timeline, atlas, error) &&
        reserve(sprites, SW_MAX(given.capacity, 64), error))
        return sprites;
    sw_sprites_destroy(sprites);
    return NULL;
}

void sw_sprites_destroy(sw_sprites *sprites) {
    if (!sprites)
        return;
    sw_workers_destroy(sprites->workers);
    sw_timeline_free(&sprites->timeline);
    for (int column = 0; column < SW_COLUMNS; column++)
        free(sprites->columns[column]);
    free(sprites->slots);
    free(sprites);
}

sw_sprites_info sw_sprites_describe(const sw_sprites *sprites) {
    size_t row = sizeof(sw_slot);
    for (int column = 0; column < SW_COLUMNS; column++)
        row += sw_column_sizes[column];
    size_t step = sizeof(sw_step) + sizeof(sw_hop) + sizeof(uint32_t);
    return (sw_sprites_info){
        .count = sprites->rows - sprites->removed,
        .time = sprites->time,
        .order = sprites->order,
        .playback = sprites->playback,
        .threads = sw_workers_threads(sprites->workers),
        .kernel = sprites->kernels->kind,
        .bytes = sizeof *sprites + row * (size_t)sprites->capacity +
                 step * (size_t)sprites->timeline.step_count +
                 sizeof(sw_reel) * (size_t)sprites->timeline.reel_count,
    };
}

void sw_store_touch_all(sw_sprites *sprites) {
    for (int column = 0; column < SW_COLUMNS; column++)
        sprites->versions[column]++;
}

static bool make_room(sw_sprites *sprites, sw_error *error) {
    /* Closing gaps moves rows under whoever is listing events, so it is the last resort. */
    if (sprites->capacity == SW_MAX_SPRITES && sprites->removed) {
        sw_store_close_gaps(sprites);
        return true;
    }
    if (sprites->capacity == SW_MAX_SPRITES)
        return sw_fail(error, SW_ERROR_LIMIT, "a store holds at most %d sprites", SW_MAX_SPRITES);
    int grown = sprites->capacity + sprites->capacity / 8 + 256;
    return reserve(sprites, SW_MIN(grown, SW_MAX_SPRITES), error);
}

int sw_store_append(sw_sprites *sprites, sw_error *error) {
    if (sprites->rows == sprites->capacity && !make_room(sprites, error))
        return -1;
    uint32_t id = sprites->free_slot;
    if (id == SW_REMOVED)
        sprites->slots[id = sprites->slot_count++].generation = 0;
    else
        sprites->free_slot = sprites->slots[id].row;
    int row = sprites->rows++;
    sprites->slots[id].row = (uint32_t)row;
    sprites->slots[id].generation++;
    sprites->id[row] = id;
    sprites->events[row] = 0;
    sw_store_touch_all(sprites);
    return row;
}

int sw_store_row(const sw_sprites *sprites, sw_sprite sprite) {
    bool lives = sprite.id < sprites->slot_count && (sprite.generation & 1) &&
                 sprites->slots[sprite.id].generation == sprite.generation;
    return lives ? (int)sprites->slots[sprite.id].row : -1;
}

sw_sprite sw_sprites_find(const sw_sprites *sprites, uint32_t id) {
    bool lives = id < sprites->slot_count && (sprites->slots[id].generation & 1);
    return lives ? (sw_sprite){id, sprites->slots[id].generation} : (sw_sprite){0};
}

bool sw_sprite_remove(sw_sprites *sprites, sw_sprite sprite) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0)
        return false;
    sprites->first_removed = sprites->removed++ ? SW_MIN(sprites->first_removed, row) : row;
    sprites->translucent_count -= sw_playhead_reel(sprites, row)->translucent;
    sprites->id[row] = SW_REMOVED;
    sprites->events[row] = 0;
    sprites->slots[sprite.id] = (sw_slot){sprites->free_slot, sprite.generation + 1};
    sprites->free_slot = sprite.id;
    return true;
}

void sw_sprites_clear(sw_sprites *sprites) {
    for (int row = sprites->rows - 1; row >= 0; row--)
        sw_sprite_remove(sprites, sw_sprites_find(sprites, sprites->id[row]));
}

void sw_store_close_gaps(sw_sprites *sprites) {
    if (!sprites->removed)
        return;
    int to = sprites->first_removed;
    for (int from = to, end; from < sprites->rows; from = end + 1) {
        for (end = from; end < sprites->rows && sprites->id[end] != SW_REMOVED; end++)
            sprites->slots[sprites->id[end]].row = (uint32_t)(to + end - from);
        for (int column = 0; column < SW_COLUMNS && end > from; column++) {
            char *base = sprites->columns[column];
            size_t size = sw_column_sizes[column];
            memmove(base + to * size, base + from * size, (size_t)(end - from) * size);
        }
        to += end - from;
    }
    sprites->rows = to;
    sprites->removed = 0;
    sw_store_touch_all(sprites);
}

sw_arrays sw_sprites_borrow(sw_sprites *sprites, unsigned fields) {
    sw_store_close_gaps(sprites);
    for (int column = 0; column <= SW_COLUMN_PARAMS; column++)
        sprites->versions[column] += fields >> column & 1;
    return (sw_arrays){sprites->rows,     sprites->id,    sprites->position, sprites->scale,
                       sprites->rotation, sprites->color, sprites->traits,   sprites->params};
}

typedef struct range_job {
    sw_range_work *work;
    void *context;
} range_job;

static void run_range(void *context, sw_part part) {
    range_job *job = context;
    job->work(job->context, part.begin, part.end);
}

void sw_sprites_parallel_for(sw_sprites *sprites, int count, sw_range_work *work, void *context) {
    if (count > 0)
        sw_workers_run(sprites->workers, count, run_range, &(range_job){work, context});
}
