#include "fonts/gpos.h"

#include "base/memory.h"

#include <string.h>

enum { PAIR_ADJUSTMENT = 2, EXTENSION = 9, X_ADVANCE = 1 << 2, MOST_SUBTABLES = 1024 };

/* Past the end, everything is 0. */
static unsigned word(const sw_gpos *gpos, uint64_t at) {
    return at + 2 <= gpos->size ? (unsigned)gpos->bytes[at] << 8 | gpos->bytes[at + 1] : 0;
}

/* The table that an offset in `table` points to. */
static uint64_t follow(const sw_gpos *gpos, uint64_t table, uint64_t field) {
    return table + word(gpos, table + field);
}

/* Among records that begin with a glyph, in order, the place of the last that is not past `glyph`;
 * or 0. Their count comes just before them. */
static uint64_t search(const sw_gpos *gpos, uint64_t records, uint64_t size, unsigned glyph) {
    uint64_t low = 0, high = word(gpos, records - 2);
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (word(gpos, records + middle * size) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? records + (low - 1) * size : 0;
}

static int coverage_index(const sw_gpos *gpos, uint64_t table, unsigned glyph) {
    const bool by_ranges = word(gpos, table) == 2;
    uint64_t at = search(gpos, table + 4, by_ranges ? 6 : 2, glyph);
    if (!at || glyph > word(gpos, by_ranges ? at + 2 : at))
        return -1;
    return (int)(by_ranges ? word(gpos, at + 4) + glyph - word(gpos, at) : (at - table - 4) / 2);
}

static unsigned class_of(const sw_gpos *gpos, uint64_t table, unsigned glyph) {
    if (word(gpos, table) == 1) {
        unsigned index = glyph - word(gpos, table + 2);
        return index < word(gpos, table + 4) ? word(gpos, table + 6 + 2 * (uint64_t)index) : 0;
    }
    uint64_t at = search(gpos, table + 4, 6, glyph);
    return at && glyph <= word(gpos, at + 2) ? word(gpos, at + 4) : 0;
}

/* A value has a word for each bit of its format. */
static uint64_t value_size(unsigned format) {
    uint64_t size = 0;
    for (; format; format &= format - 1)
        size += 2;
    return size;
}

/* The place of the pair's values, or 0 if the subtable has none. */
static uint64_t find_pair(const sw_gpos *gpos, uint64_t table, unsigned first, unsigned second) {
    const int index = coverage_index(gpos, follow(gpos, table, 2), first);
    const uint64_t values = value_size(word(gpos, table + 4)) + value_size(word(gpos, table + 6));
    if (index < 0)
        return 0;
    if (word(gpos, table) == 1) {
        uint64_t set = follow(gpos, table, 10 + 2 * (uint64_t)index);
        uint64_t at = search(gpos, set + 2, 2 + values, second);
        return at && word(gpos, at) == second ? at + 2 : 0;
    }
    uint64_t row = class_of(gpos, follow(gpos, table, 8), first), columns = word(gpos, table + 14);
    uint64_t column = class_of(gpos, follow(gpos, table, 10), second);
    bool exists = row < word(gpos, table + 12) && column < columns;
    return exists ? table + 16 + (row * columns + column) * values : 0;
}

/* The first subtable that has the pair settles it. */
static int kerning_in(const sw_gpos *gpos, uint64_t lookup, unsigned first, unsigned second) {
    for (uint64_t i = 0; i < SW_MIN(word(gpos, lookup + 4), MOST_SUBTABLES); i++) {
        uint64_t table = follow(gpos, lookup, 6 + 2 * i);
        unsigned kind = word(gpos, lookup);
        if (kind == EXTENSION) {
            kind = word(gpos, table + 2);
            table += (uint64_t)word(gpos, table + 4) << 16 | word(gpos, table + 6);
        }
        uint64_t values = kind == PAIR_ADJUSTMENT ? find_pair(gpos, table, first, second) : 0;
        unsigned format = word(gpos, table + 4);
        if (values)
            return format & X_ADVANCE
                       ? (int16_t)word(gpos, values + value_size(format & (X_ADVANCE - 1)))
                       : 0;
    }
    return 0;
}

int sw_gpos_kerning(const sw_gpos *gpos, unsigned first, unsigned second) {
    const uint64_t list = follow(gpos, 0, 8);
    int sum = 0;
    for (int i = 0; i < gpos->lookup_count; i++)
        sum +=
            kerning_in(gpos, follow(gpos, list, 2 + 2 * (uint64_t)gpos->lookups[i]), first, second);
    return sum;
}

/* Each script has a `kern` feature of its own, and they share lookups. */
static void add_lookup(sw_gpos *gpos, unsigned lookup) {
    for (int i = 0; i < gpos->lookup_count; i++)
        if (gpos->lookups[i] == lookup)
            return;
    if (gpos->lookup_count < SW_MOST_KERN_LOOKUPS)
        gpos->lookups[gpos->lookup_count++] = (uint16_t)lookup;
}

void sw_gpos_open(sw_gpos *gpos, uint8_t *bytes, size_t size) {
    *gpos = (sw_gpos){.size = size};
    gpos->bytes = bytes;
    const uint64_t list = follow(gpos, 0, 6);
    for (uint64_t at = list + 2; at < list + 2 + 6 * (uint64_t)word(gpos, list); at += 6) {
        if (at + 6 > size || memcmp(bytes + at, "kern", 4) != 0)
            continue;
        const uint64_t feature = list + word(gpos, at + 4);
        for (uint64_t i = 0; i < SW_MIN(word(gpos, feature + 2), SW_MOST_KERN_LOOKUPS); i++)
            add_lookup(gpos, word(gpos, feature + 4 + 2 * i));
    }
}
