/* A set of a store's rows, which gives them back in order. A second level of bits says which words
 * of the first hold any, so that a few rows among millions are found at once. */
#ifndef SW_SPRITES_ROW_SET_H
#define SW_SPRITES_ROW_SET_H

#include "base/memory.h"
#include "sprites/bits.h"

#include <stdlib.h>

typedef struct sw_row_set {
    uint64_t *rows, *used; /* one block, to be freed by `rows` */
    int words;
} sw_row_set;

static inline size_t sw_row_set_bytes(const sw_row_set *set) {
    return set->rows ? ((size_t)set->words + sw_bit_words(set->words)) * sizeof(uint64_t) : 0;
}

/* It is empty afterwards. A failure leaves it as it was. */
static inline bool sw_row_set_reserve(sw_row_set *set, int capacity, sw_error *error) {
    size_t words = sw_bit_words(capacity);
    uint64_t *block = sw_allocate(words + sw_bit_words((int)words), sizeof *block, error);
    if (!block)
        return false;
    free(set->rows);
    *set = (sw_row_set){block, block + words, (int)words};
    return true;
}

static inline void sw_row_set_add(const sw_row_set *set, int row) {
    sw_set_bit(set->rows, row);
    sw_set_bit(set->used, row / 64);
}

static inline void sw_row_set_remove(const sw_row_set *set, int row) {
    set->rows[row / 64] &= ~((uint64_t)1 << row % 64);
}

/* Runs over the words that may hold a row. */
#define SW_EACH_WORD_OF(set, word)                                                                 \
    for (int(word) = 0; ((word) = sw_next_bit((set)->used, word, (set)->words)) < (set)->words;    \
         (word)++)

static inline void sw_row_set_clear(const sw_row_set *set) {
    SW_EACH_WORD_OF (set, word) {
        set->rows[word] = 0;
    }
    for (size_t i = 0; i < sw_bit_words(set->words); i++)
        set->used[i] = 0;
}

#endif
