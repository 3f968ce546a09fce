#include "sprites/entries.h"

int sw_entry_words(sw_table_kind table) {
    return table == SW_TABLE_IDS ? 1 : 4;
}

bool sw_all_entries_changed(const sw_snapshot *store, sw_table_kind table) {
    static const unsigned held[SW_TABLE_KINDS] = {SW_SHAPE_FIELDS, SW_FIELD_PARAMS, 0,
                                                  SW_FIELD_PLAYHEAD};
    return store->changes.all & (held[table] | SW_FIELD_SLOT | SW_FIELD_ENTRIES);
}

static void write_shape(const sw_snapshot *store, int row, uint32_t *entry) {
    sw_traits traits = store->traits[row];
    memcpy(entry, &store->scale[row], sizeof(sw_vec2));
    memcpy(entry + 2, &store->rotation[row], sizeof(float));
    /* After the two flips, each blend but the first has a bit. */
    uint32_t bits = (traits.flip & (SW_FLIP_X | SW_FLIP_Y)) | (2U << (traits.blend & 3) & ~3U);
    entry[3] = (uint8_t)traits.layer | (uint32_t)traits.effect << 8 | bits << 16;
}

/* The position in the clip at the epoch, the clip's first keyframe, and the speed. */
static void write_playhead(const sw_snapshot *store, int row, uint32_t *entry) {
    sw_playhead playhead = {store->keyframe[row], store->speed[row], store->due[row],
                            store->loops[row]};
    uint64_t time = (uint64_t)sw_playhead_time(store->timeline, playhead, 0).time;
    entry[0] = (uint32_t)time;
    entry[1] = (uint32_t)(time >> 32);
    entry[2] = (uint32_t)sw_track_of(store->timeline, playhead.keyframe)->first;
    entry[3] = playhead.speed;
}

typedef struct write_job {
    const sw_snapshot *store;
    sw_table_kind table;
    int first_slot;
    uint32_t *target;
} write_job;

static inline void write_entry(const write_job *job, int row) {
    const sw_snapshot *store = job->store;
    int index = (int)store->slot[row] - job->first_slot;
    if (index < 0 || store->slot[row] == SW_NO_SLOT)
        return;
    uint32_t *entry = job->target + (size_t)index * sw_entry_words(job->table);
    if (job->table == SW_TABLE_SHAPES)
        write_shape(store, row, entry);
    else if (job->table == SW_TABLE_PARAMS)
        memcpy(entry, &store->params[row], sizeof(sw_vec4));
    else if (job->table == SW_TABLE_IDS)
        *entry = store->id[row];
    else
        write_playhead(store, row, entry);
}

static void write_part(void *context, sw_part part) {
    write_job job = *(const write_job *)context;
    const sw_snapshot store = *job.store; /* a copy, which the writes cannot be taken to change */
    job.store = &store;
    for (int row = part.begin; row < part.end; row++)
        write_entry(&job, row);
}

void sw_entries_write(const sw_snapshot *store, sw_table_kind table, int first_slot,
                      uint32_t *target) {
    write_job job = {store, table, first_slot, target};
    if (first_slot == SW_NO_SLOT) {
        memset(target, 0, (size_t)sw_entry_words(table) * sizeof *target);
        sw_workers_run(store->workers, store->rows, write_part, &job);
        return;
    }
    for (int i = 0; i < store->changes.count; i++) {
        const sw_change *change = &store->changes.journal[i];
        if (change->fields & SW_TABLE_FIELDS)
            write_entry(&job, (int)change->row);
    }
}
