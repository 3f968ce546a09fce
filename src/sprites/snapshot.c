/* Readies a store for a draw: gives changed sprites their slots, and brings the summary up to date.
 */
#include "base/memory.h"
#include "sprites/identity.h"
#include "sprites/store.h"

/* Old slots are not used again. The spare ones last until as many entries have changed as the store
 * can hold, and then all are assigned afresh. */
static int slot_capacity(const sw_sprites *sprites) {
    return 1 + SW_MIN(2 * sprites->capacity, SW_MAX_SPRITES);
}

typedef struct slot_job {
    sw_sprites *sprites;
    int visible[SW_MAX_PARTS];
    bool changed[SW_MAX_PARTS];
} slot_job;

static void assign_part(void *context, sw_part part) {
    slot_job *job = context;
    const uint32_t *id = job->sprites->id;
    const sw_traits *traits = job->sprites->traits;
    uint32_t *slot = job->sprites->slot, differences = 0;
    int visible = 0;
    for (int row = part.begin; row < part.end; row++) {
        bool shows = (id[row] != SW_NO_ID) & !traits[row].hidden;
        uint32_t assigned = shows ? (uint32_t)row + 1 : SW_NO_SLOT;
        differences |= slot[row] ^ assigned;
        slot[row] = assigned;
        visible += shows;
    }
    job->visible[part.index] = visible;
    job->changed[part.index] = differences != 0;
}

static void assign_all_slots(sw_sprites *sprites) {
    slot_job job = {.sprites = sprites};
    int parts = sw_workers_run(sprites->workers, sprites->rows, assign_part, &job);
    bool changed = sprites->slot_count != sprites->rows + 1;
    sprites->visible = 0;
    for (int i = 0; i < parts; i++) {
        sprites->visible += job.visible[i];
        changed |= job.changed[i];
    }
    sw_store_record_all(sprites, changed ? SW_FIELD_SLOT : 0);
    sprites->slot_count = sprites->rows + 1;
    sprites->slots_follow_rows = true;
}

static void assign_new_slots(sw_sprites *sprites, const sw_changes *changes) {
    const int first_new_slot = sprites->slot_count;
    for (int i = 0; i < changes->count; i++) {
        uint32_t row = changes->journal[i].row;
        if (!(changes->journal[i].fields & SW_TABLE_FIELDS) || sprites->id[row] == SW_NO_ID ||
            (int)sprites->slot[row] >= first_new_slot)
            continue;
        sprites->visible += !sprites->traits[row].hidden - (sprites->slot[row] != SW_NO_SLOT);
        sprites->slot[row] =
            sprites->traits[row].hidden ? SW_NO_SLOT : (uint32_t)sprites->slot_count++;
        sprites->slots_follow_rows = false;
    }
}

static void settle(sw_sprites *sprites) {
    sw_journal *journal = &sprites->journal;
    sw_store_compact_if_sparse(sprites);
    const sw_changes changes = sw_journal_read(journal, &journal->settled);
    sw_store_summarise(sprites, &changes);
    unsigned listed = 0;
    for (int i = 0; i < changes.count; i++)
        listed |= changes.journal[i].fields & SW_TABLE_FIELDS;
    bool out_of_slots = listed && sprites->slot_count + changes.count > slot_capacity(sprites);
    if (!out_of_slots && !(changes.all & SW_TABLE_FIELDS)) {
        assign_new_slots(sprites, &changes);
        return;
    }
    /* Whole tables are sent, and the journal's entries go with them. */
    sw_store_record_all(sprites, listed & ~changes.all ? SW_FIELD_ENTRIES : 0);
    if (!sprites->slots_follow_rows || out_of_slots || (changes.all | listed) & SW_FIELD_TRAITS)
        assign_all_slots(sprites);
    sw_journal_read(journal, &journal->settled);
}

sw_snapshot sw_sprites_snapshot(sw_sprites *sprites, sw_bookmark *bookmark) {
    sprites->lent = 0;
    sw_store_finish_removals(sprites);
    sw_family_follow_all(sprites);
    if (sprites->journal.settled != sprites->journal.latest)
        settle(sprites);
    sw_spatial_follow(sprites);
    uint64_t seen = bookmark->store == sprites->identity ? bookmark->version : 0;
    sw_snapshot snapshot = {
        .rows = sprites->rows,
        .visible = sprites->visible,
        .capacity = sprites->capacity,
        .slot_count = sprites->slot_count,
        .slot_capacity = slot_capacity(sprites),
        .position = sprites->position,
        .scale = sprites->scale,
        .rotation = sprites->rotation,
        .color = sprites->color,
        .traits = sprites->traits,
        .params = sprites->params,
        .id = sprites->id,
        .slot = sprites->slot,
        .keyframe = sprites->keyframe,
        .speed = sprites->speed,
        .due = sprites->due,
        .loops = sprites->loops,
        .kin = sprites->kin,
        .member = sprites->member,
        .shift = {sprites->kin ? sprites->shift[0] : NULL, sprites->kin ? sprites->shift[1] : NULL},
        .attached = sprites->attached_count,
        .changes = sw_journal_read(&sprites->journal, &seen),
        .first_new_slot = bookmark->slot_count,
        .source = sprites,
        .summary = &sprites->summary,
        .timeline = &sprites->timeline,
        .new_timeline = bookmark->store != sprites->identity ||
                        bookmark->timeline_version != sprites->timeline_version,
        .order = sprites->order,
        .playback = sprites->playback,
        .time = sprites->time,
        .epoch = sprites->epoch,
        .kernels = sprites->kernels,
        .workers = sprites->workers,
    };
    sw_identity *identity = sw_identity_hold(sprites->identity);
    sw_identity_release(bookmark->store);
    *bookmark = (sw_bookmark){identity, seen, sprites->timeline_version, sprites->slot_count};
    return snapshot;
}

void sw_bookmark_clear(sw_bookmark *bookmark) {
    sw_identity_release(bookmark->store);
    *bookmark = (sw_bookmark){.store = NULL};
}
