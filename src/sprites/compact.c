/* Closes the holes that removed sprites left, and keeps the order of the rest. */
#include "base/memory.h"
#include "sprites/bits.h"
#include "sprites/store.h"

#include <stdatomic.h>
#include <string.h>

/* Every pass walks over the holes too, so they are closed once one row in this many is one. */
enum { ROWS_PER_HOLE = 8 };

/* After much spawning, the handles of neighbouring rows lie anywhere. They are asked for early. */
enum { ROWS_AHEAD = 64 };

/* Of the journal, for a view that is a little behind. Each costs a trip to memory. */
enum { OLD_ENTRIES_KEPT = 1024 };

typedef struct compact_job {
    sw_sprites *sprites;
    int first_hole;
    atomic_int next_column;
} compact_job;

/* Rows move toward the front, so two threads in one column would overwrite each other's sources.
 * They share out whole columns instead. */
static void compact_columns(void *context, sw_part part) {
    (void)part;
    compact_job *job = context;
    const sw_sprites *sprites = job->sprites;
    for (int column; (column = atomic_fetch_add(&job->next_column, 1)) < SW_COLUMNS;)
        if (sprites->column_sizes[column] && !(sprites->blank_columns >> column & 1))
            sprites->kernels->close_holes(sprites->columns[column], sprites->column_sizes[column],
                                          sprites->holes, job->first_hole, sprites->rows);
}

static void update_handles(void *context, sw_part part) {
    const compact_job *job = context;
    const uint32_t *id = job->sprites->id;
    sw_handle *handles = job->sprites->handles;
    for (int row = job->first_hole + part.begin, end = job->first_hole + part.end; row < end;
         row++) {
        sw_prefetch(&handles[id[SW_MIN(row + ROWS_AHEAD, end - 1)]], 1);
        handles[id[row]].row = (uint32_t)row;
    }
}

/* The journal names rows. While they move it holds their ids instead, and it forgets the holes. */
static void turn_journal_into_ids(sw_sprites *sprites) {
    sw_journal *journal = &sprites->journal;
    sw_journal_shorten(journal, OLD_ENTRIES_KEPT);
    int kept = 0;
    for (int i = 0; i < journal->count; i++) {
        sw_change change = journal->entries[i];
        if (sw_has_bit(sprites->holes, (int)change.row))
            continue;
        change.row = sprites->id[change.row];
        journal->entries[kept++] = change;
    }
    journal->count = kept;
}

static void turn_journal_into_rows(sw_sprites *sprites) {
    sw_change *journal = sprites->journal.entries;
    for (int i = 0, count = sprites->journal.count; i < count; i++)
        journal[i].row = sprites->handles[journal[i].row].row;
}

void sw_store_compact(sw_sprites *sprites) {
    if (!sprites->hole_count)
        return;
    sw_store_finish_removals(sprites);
    compact_job job = {sprites, sw_next_bit(sprites->holes, 0, sprites->rows), 0};
    sw_journal_note_move(&sprites->journal, job.first_hole);
    sprites->slots_follow_rows = false;
    turn_journal_into_ids(sprites);
    sw_family_name_by_ids(sprites);
    sw_workers_run(sprites->workers, sprites->rows - job.first_hole, compact_columns, &job);
    memset(sprites->holes, 0, sw_bit_words(sprites->rows) * sizeof *sprites->holes);
    sprites->rows -= sprites->hole_count;
    sprites->hole_count = 0;
    sw_workers_run(sprites->workers, sprites->rows - job.first_hole, update_handles, &job);
    turn_journal_into_rows(sprites);
    sw_family_name_by_rows(sprites);
}

void sw_store_compact_if_sparse(sw_sprites *sprites) {
    if (sprites->hole_count > sprites->rows / ROWS_PER_HOLE)
        sw_store_compact(sprites);
}
