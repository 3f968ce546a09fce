#include "sprites/journal.h"

#include "base/memory.h"
#include "sprites/bits.h"

#include <string.h>

static void note_all_at(sw_journal *journal, unsigned fields, uint64_t version) {
    for (; fields; fields &= fields - 1) {
        uint64_t *at = &journal->all_at[sw_lowest_bit(fields)];
        *at = SW_MAX(*at, version);
    }
}

void sw_journal_note_all(sw_journal *journal, unsigned fields) {
    if (!fields)
        return;
    note_all_at(journal, fields, journal->latest = journal->version);
    journal->all |= fields;
}

void sw_journal_note_move(sw_journal *journal, int first_row) {
    bool is_same = journal->moved_at[0] == journal->version;
    journal->first_moved = is_same ? SW_MIN(journal->first_moved, first_row) : first_row;
    journal->moved_at[1] = journal->moved_at[is_same];
    journal->moved_at[0] = journal->latest = journal->version;
}

static int first_after(const sw_journal *journal, uint64_t version) {
    int low = 0, high = journal->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (journal->entries[middle].version > version)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* A reader that has yet to see the entry will take all sprites to have changed in that way. */
static void forget(sw_journal *journal, const sw_change *entry) {
    bool has_new_slot = entry->fields & SW_TABLE_FIELDS && entry->version <= journal->settled;
    note_all_at(journal, entry->fields | (has_new_slot ? SW_FIELD_SLOT : 0), entry->version);
}

/* From the newest back, so that only the first entry of each kind has anything to say. */
static void drop_oldest(sw_journal *journal, int count) {
    unsigned said = 0;
    for (int i = count - 1; i >= 0; i--) {
        const sw_change *entry = &journal->entries[i];
        if (entry->fields & ~said)
            forget(journal, entry);
        said |= entry->version <= journal->settled ? entry->fields : 0;
    }
    journal->count -= count;
    memmove(journal->entries, journal->entries + count, (size_t)journal->count * sizeof(sw_change));
}

void sw_journal_shorten(sw_journal *journal, int settled_to_keep) {
    drop_oldest(journal, SW_MAX(first_after(journal, journal->settled) - settled_to_keep, 0));
}

/* Only the fields that flood it are given up, so that many moves do not cost the few additions
 * among them their place. */
void sw_journal_thin_out(sw_journal *journal) {
    int counts[SW_FIELD_KINDS] = {0}, kept = first_after(journal, journal->settled);
    for (int i = kept; i < journal->count; i++)
        for (unsigned fields = journal->entries[i].fields; fields; fields &= fields - 1)
            counts[sw_lowest_bit(fields)]++;
    for (int kind = 0; kind < SW_FIELD_KINDS; kind++)
        sw_journal_note_all(journal, (unsigned)(counts[kind] > journal->capacity / 2) << kind);
    for (int i = kept; i < journal->count; i++)
        if (journal->entries[i].fields & ~journal->all)
            journal->entries[kept++] = journal->entries[i];
    journal->count = kept;
    int old = first_after(journal, journal->settled), least = journal->capacity / 4;
    if (journal->count > journal->capacity - least)
        drop_oldest(journal, SW_MAX(SW_MIN(old, journal->capacity / 2), least));
}

sw_changes sw_journal_read(sw_journal *journal, uint64_t *seen) {
    if (journal->latest == journal->version) {
        journal->version++;
        journal->all = 0;
    }
    int first = *seen ? first_after(journal, *seen) : journal->count;
    sw_changes changes = {journal->entries + first, journal->count - first, 0, SW_MAX_SPRITES};
    for (int kind = 0; kind < SW_FIELD_KINDS; kind++)
        changes.all |= (unsigned)(!*seen || journal->all_at[kind] > *seen) << kind;
    if (journal->moved_at[0] > *seen)
        changes.first_moved = journal->moved_at[1] > *seen ? 0 : journal->first_moved;
    *seen = journal->latest;
    return changes;
}
