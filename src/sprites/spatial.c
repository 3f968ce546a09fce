#include "sprites/sample.h"
#include "sprites/store.h"

#include <string.h>

/* In the time that a kernel takes to scan one row: */
enum {
    LOOK_COST = 16 /* to read one from anywhere */,
    BUILD_COST = 16 /* to put one in the grid */
};
enum { ROWS_PER_CELL = 4, SAMPLES = 128, FEWEST_ROWS = 512 };

bool sw_spatial_reserve(sw_spatial_index *index, int capacity, sw_error *error) {
    index->capacity = capacity;
    return sw_row_set_reserve(&index->found, capacity, error);
}

void sw_spatial_destroy(sw_spatial_index *index) {
    if (!index)
        return;
    free(index->starts);
    free(index->members);
    free(index->moved.rows);
    free(index->found.rows);
    free(index);
}

static size_t most_cells(int capacity) {
    return (size_t)capacity / ROWS_PER_CELL + 2;
}

size_t sw_spatial_bytes(const sw_spatial_index *index) {
    return sizeof *index + sw_row_set_bytes(&index->found) + sw_row_set_bytes(&index->moved) +
           ((size_t)index->grid_capacity + most_cells(index->grid_capacity)) * sizeof(uint32_t);
}

/* ---- The grid ---- */

/* It never falls as `place` rises, and is defined for any float. */
static int32_t cell_along(const sw_spatial_index *index, float place) {
    const float farthest = 0x1p29F;
    float cell = SW_MIN(SW_MAX(place * index->cells_per_unit, -farthest), farthest);
    return (int32_t)cell - (cell < (float)(int32_t)cell);
}

static uint32_t wrapped(const sw_spatial_index *index, int32_t x, int32_t y) {
    return ((uint32_t)y & ((1U << index->y_bits) - 1)) << index->x_bits |
           ((uint32_t)x & ((1U << index->x_bits) - 1));
}

static uint32_t cell_at(const sw_spatial_index *index, sw_vec2 place) {
    return wrapped(index, cell_along(index, place.x), cell_along(index, place.y));
}

/* The length that the sprites would fill along an axis, with the gaps between crowds left out. */
static double occupied_length(const sw_sprites *sprites, bool across) {
    float places[SAMPLES], gaps[SAMPLES];
    int count = 0, gap_count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        sw_vec2 place = sprites->position[sw_sampled(i, SAMPLES, sprites->rows)];
        if (fabsf(place.x) < 1e30F && fabsf(place.y) < 1e30F)
            sw_insert_sorted(places, &count, across ? place.x : place.y);
    }
    for (int i = 1; i < count; i++)
        sw_insert_sorted(gaps, &gap_count, places[i] - places[i - 1]);
    double length = 0;
    for (int i = 0; i < gap_count - SAMPLES / 16; i++)
        length += gaps[i];
    return length * 4 / 3; /* in an even crowd, the gaps that were left out are a quarter */
}

static void choose_cells(sw_sprites *sprites) {
    sw_spatial_index *index = sprites->index;
    int bits = ilogb((double)sprites->rows / ROWS_PER_CELL);
    double width = occupied_length(sprites, true), height = occupied_length(sprites, false);
    double side = fmax(sqrt(ldexp(width * height, -bits)), ldexp(fmax(width, height), -bits));
    side = side > 1e-30 ? side : 1;
    index->cells_per_unit = (float)(1 / side);
    index->x_bits = SW_MIN((int)lround(log2(fmax(width / side, 1))), bits);
    index->y_bits = bits - index->x_bits;
}

/* Without the memory for a grid, searches go on scanning. */
static bool reserve_grid(sw_spatial_index *index) {
    int capacity = index->capacity;
    if (index->grid_capacity < capacity &&
        sw_resize(&index->starts, most_cells(capacity), sizeof(uint32_t), NULL) &&
        sw_resize(&index->members, (size_t)capacity, sizeof(uint32_t), NULL) &&
        sw_row_set_reserve(&index->moved, capacity, NULL))
        index->grid_capacity = capacity;
    return index->grid_capacity >= capacity;
}

/* A loop of its own, which compiles to vector code. Returns how many rows the block has. */
static int cells_from(const sw_sprites *sprites, int first, uint32_t *restrict cells) {
    const int count = SW_MIN(sprites->rows - first, SW_BLOCK);
    for (int i = 0; i < count; i++)
        cells[i] = cell_at(sprites->index, sprites->position[first + i]);
    return count;
}

/* A counting sort. */
static void build(sw_sprites *sprites) {
    sw_spatial_index *index = sprites->index;
    index->waste = index->rows = 0;
    if (!reserve_grid(index))
        return;
    choose_cells(sprites);
    const size_t cells = (size_t)1 << (index->x_bits + index->y_bits);
    uint32_t *starts = memset(index->starts, 0, (cells + 1) * sizeof *starts);
    uint32_t block[SW_BLOCK];
    for (int first = 0; first < sprites->rows; first += SW_BLOCK)
        for (int i = 0, count = cells_from(sprites, first, block); i < count; i++)
            starts[block[i]]++;
    for (size_t cell = 1; cell <= cells; cell++)
        starts[cell] += starts[cell - 1];
    for (int first = 0; first < sprites->rows; first += SW_BLOCK)
        for (int i = 0, count = cells_from(sprites, first, block); i < count; i++)
            index->members[--starts[block[i]]] = (uint32_t)(first + i);
    sw_row_set_clear(&index->moved);
    index->rows = sprites->rows;
}

void sw_spatial_follow(sw_sprites *sprites) {
    sw_spatial_index *index = sprites->index;
    if (index->seen == sprites->journal.latest)
        return;
    const sw_changes changes = sw_journal_read(&sprites->journal, &index->seen);
    const unsigned sizes = SW_FIELD_SCALE | SW_FIELD_CLIP | SW_FIELD_SHIFT;
    if (changes.all & SW_FIELD_POSITION || changes.first_moved < SW_MAX_SPRITES) {
        /* If the last grid paid for itself, the next is built as soon as it is wanted. */
        index->waste = index->searches > BUILD_COST ? INT64_MAX / 2 : 0;
        index->searches = index->rows = 0;
    }
    index->is_measured &= !(changes.all & sizes);
    for (int i = 0; (index->rows || index->is_measured) && i < changes.count; i++) {
        const sw_change *change = &changes.journal[i];
        int row = (int)change->row;
        if (change->fields & sizes && index->is_measured)
            sw_spatial_note_size(sprites, row);
        if (change->fields & SW_FIELD_POSITION && row < index->rows &&
            cell_at(index, change->old_position) != cell_at(index, sprites->position[row]))
            sw_row_set_add(&index->moved, row);
    }
}

/* ---- Searching ---- */

typedef struct scan_job {
    const sw_sprites *sprites;
    sw_box box;
    const sw_row_set *set;
    int first; /* a multiple of 64 */
} scan_job;

static void scan_part(void *context, sw_part part) {
    const scan_job *job = context;
    int first = job->first + part.begin;
    job->sprites->kernels->find_inside(job->sprites->position + first, part.end - part.begin,
                                       job->box, job->set->rows + first / 64);
}

/* Comes before anything else is added to the set. Returns how many it found. */
static int scan(const sw_sprites *sprites, sw_box box, int first, const sw_row_set *set) {
    first -= first % 64;
    sw_workers_run(sprites->workers, sprites->rows - first, scan_part,
                   &(scan_job){sprites, box, set, first});
    int found = 0;
    for (int word = first / 64; word * 64 < sprites->rows; word++)
        if (set->rows[word]) {
            sw_set_bit(set->used, word);
            found += sw_count_bits(set->rows[word]);
        }
    return found;
}

/* With no branch, so that the trips to memory overlap. */
static void add_those_inside(const sw_vec2 *position, sw_box box, const uint32_t *rows,
                             uint32_t count, const sw_row_set *set) {
    uint64_t *bits = set->rows, *used = set->used;
    for (const uint32_t *end = rows + count; rows < end; rows++) {
        const uint32_t row = *rows, word = row / 64;
        const uint64_t inside = sw_box_holds(box, position[row]);
        bits[word] |= inside << row % 64;
        used[word / 64] |= inside << word % 64;
    }
}

/* False, with nothing done, if the box covers so many cells that a scan is quicker. */
static bool look_up(const sw_sprites *sprites, sw_box box, const sw_row_set *set) {
    sw_spatial_index *index = sprites->index;
    int32_t left = cell_along(index, box.low.x), bottom = cell_along(index, box.low.y);
    int64_t across = SW_MIN(cell_along(index, box.high.x) - left + 1, 1 << index->x_bits);
    int64_t up = SW_MIN(cell_along(index, box.high.y) - bottom + 1, 1 << index->y_bits);
    if (across * up * LOOK_COST > 1 << (index->x_bits + index->y_bits))
        return false;
    if (sprites->rows > index->rows)
        scan(sprites, box, index->rows, set);
    for (int32_t y = bottom; y < bottom + up; y++)
        for (int32_t x = left, run; x < left + across; x += run) {
            /* Cells that lie side by side have their rows in one run, up to where the grid wraps.
             */
            run = (int32_t)SW_MIN(left + across - x,
                                  (1 << index->x_bits) - (int)wrapped(index, x, 0));
            const uint32_t *start = &index->starts[wrapped(index, x, y)];
            add_those_inside(sprites->position, box, index->members + start[0],
                             start[run] - start[0], set);
        }
    index->waste += sprites->rows - index->rows;
    SW_EACH_WORD_OF (&index->moved, word) {
        for (uint64_t bits = index->moved.rows[word]; bits; bits &= bits - 1) {
            int row = word * 64 + sw_lowest_bit(bits);
            index->waste += LOOK_COST;
            if (sw_box_holds(box, sprites->position[row]))
                sw_row_set_add(set, row);
        }
    }
    return true;
}

void sw_spatial_find_within(sw_sprites *sprites, sw_box box, const sw_row_set *set) {
    sw_spatial_index *index = sprites->index;
    sw_spatial_follow(sprites);
    /* What is lent may yet be written, unseen. */
    if (index->waste > (int64_t)sprites->rows * BUILD_COST && sprites->rows >= FEWEST_ROWS &&
        !(sprites->lent & SW_FIELD_POSITION))
        build(sprites);
    if (index->rows && look_up(sprites, box, set)) {
        index->searches += index->searches <= BUILD_COST;
        return;
    }
    int found = scan(sprites, box, 0, set);
    index->waste += SW_MAX(sprites->rows - (int64_t)found * LOOK_COST, 0);
}

void sw_spatial_find_reaching(sw_sprites *sprites, sw_box box, float margin,
                              const sw_row_set *set) {
    const float room_for_rounding = 1.001F;
    sw_spatial_index *index = sprites->index;
    sw_spatial_follow(sprites);
    sw_spatial_measure(sprites);
    float reach = isinf(margin) ? INFINITY : index->usual.reach + margin * index->usual.scale;
    sw_spatial_find_within(sprites, sw_box_widened(box, reach * room_for_rounding), set);
    for (int i = 0; i < index->large_count; i++) {
        int row = sw_spatial_large_row(sprites, i);
        if (row >= 0)
            sw_row_set_add(set, row);
    }
    index->is_measured &= !(sprites->lent & SW_FIELD_SCALE);
}
