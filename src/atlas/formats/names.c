#include "atlas/formats/names.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS " _-.:/"

enum { MOST_INNER_NUMBERS = 4 }; /* that are tried in one name, from its end */

/* Where a frame's number came from. Frames share a clip only if that is the same for both. */
typedef enum numbering { BY_NAME, BY_PLACE, UNNUMBERED } numbering;

typedef struct member {
    const char *stem; /* its clip's name, or while it is UNNUMBERED its own */
    size_t stem_length;
    numbering way;
    double number;
    int frame;
    int first_frame; /* the clip's earliest frame in the file */
} member;

typedef struct grouping {
    sw_loader *loader;
    const char *folder;
    member *members;
    int count;
    sw_arena texts;
} grouping;

typedef struct span {
    size_t start, end;
} span;

size_t sw_length_without_extension(const char *name) {
    static const char *const extensions[] = {"png", "apng", "jpg",  "jpeg",    "gif",
                                             "bmp", "tga",  "webp", "tif",     "tiff",
                                             "psd", "svg",  "ase",  "aseprite"};
    const char *dot = strrchr(name, '.');
    for (int i = 0; dot && i < SW_COUNT_OF(extensions); i++)
        if (sw_is_word(dot + 1, extensions[i]))
            return (size_t)(dot - name);
    return strlen(name);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static span digits_ending_at(const char *name, size_t end) {
    span digits = {end, end};
    while (digits.start && is_digit(name[digits.start - 1]))
        digits.start--;
    return digits;
}

static double value_of(const char *name, span digits) {
    double value = 0;
    for (size_t i = digits.start; i < digits.end; i++)
        value = value * 10 + (name[i] - '0');
    return value;
}

static span with_brackets(const member *m, span digits) {
    bool inside = digits.start && digits.end < m->stem_length;
    for (const char *pair = "()[]{}<>"; inside && *pair; pair += 2)
        if (m->stem[digits.start - 1] == pair[0] && m->stem[digits.end] == pair[1])
            return (span){digits.start - 1, digits.end + 1};
    return digits;
}

/* Makes the digits the member's number, and the rest its clip's name: walk_2_left is walk_left. */
static bool take_number(grouping *all, member *m, span digits) {
    span cut = with_brackets(m, digits);
    bool at_end = cut.end == m->stem_length;
    if (at_end || strchr(SEPARATORS "@", m->stem[cut.end]))
        while (cut.start && strchr(at_end ? SEPARATORS : " _-.:", m->stem[cut.start - 1]))
            cut.start--;
    if (!cut.start || m->stem[cut.start - 1] == '/')
        while (cut.end < m->stem_length && strchr(SEPARATORS, m->stem[cut.end]))
            cut.end++;
    m->way = BY_NAME;
    m->number = value_of(m->stem, digits);
    size_t suffix = m->stem_length - cut.end;
    m->stem_length = cut.start + suffix;
    if (!suffix)
        return true;
    char *joined = sw_arena_take(&all->texts, m->stem_length, all->loader->error);
    if (joined) {
        memcpy(joined, m->stem, cut.start);
        memcpy(joined + cut.start, m->stem + cut.end, suffix);
    }
    m->stem = joined;
    return joined != NULL;
}

static bool take_trailing_number(grouping *all, member *m) {
    const char *name = m->stem;
    size_t end = m->stem_length;
    span digits = digits_ending_at(name, end);
    /* Adobe Animate appends four digits to a name that may itself end in one. */
    bool whole_file_name = all->folder && (!digits.start || name[digits.start - 1] == '/');
    if (end - digits.start > 4 && name[digits.start] != '0' && !whole_file_name)
        digits.start = end - 4;
    if (digits.start == end && end) {
        span inner = digits_ending_at(name, end - 1);
        if (inner.start < inner.end && with_brackets(m, inner).end == end)
            digits = inner;
    }
    return digits.start == digits.end || take_number(all, m, digits);
}

/* A run of digits after the last slash, counted from the end; empty if there are too few. */
static span inner_digits(const member *m, int back) {
    span digits = {m->stem_length, m->stem_length};
    for (int i = 0; i <= back; i++) {
        size_t end = digits.start;
        while (end && !is_digit(m->stem[end - 1]) && m->stem[end - 1] != '/')
            end--;
        digits = digits_ending_at(m->stem, end);
    }
    return digits;
}

/* What a member's siblings must share with it: all of its name but one run of digits. */
typedef struct pattern {
    span digits;
    int first; /* member that has this pattern */
    bool varies;
} pattern;

static bool find_pattern(grouping *all, sw_index *seen, pattern *patterns, int index) {
    const member *m = &all->members[index];
    pattern *p = &patterns[index];
    size_t suffix = m->stem_length - p->digits.end, size = p->digits.start + 1 + suffix;
    char *key = sw_arena_take(&all->texts, size, all->loader->error);
    if (!key)
        return false;
    memcpy(key, m->stem, p->digits.start);
    memcpy(key + size - suffix, m->stem + p->digits.end, suffix);
    p->first = sw_index_add(seen, key, size, index);
    pattern *first = &patterns[p->first];
    first->varies |=
        value_of(m->stem, p->digits) != value_of(all->members[p->first].stem, first->digits);
    return true;
}

/* A number before a suffix counts only if it is all that tells siblings apart, as the 1 but not
 * the 2 does in run1@2x. */
static bool take_inner_numbers(grouping *all, int back) {
    sw_error *error = all->loader->error;
    sw_index seen = {0};
    pattern *patterns = NULL;
    bool going = true;
    for (int i = 0; going && i < all->count; i++) {
        span digits =
            all->members[i].way == UNNUMBERED ? inner_digits(&all->members[i], back) : (span){0, 0};
        if (digits.start == digits.end)
            continue;
        if (!patterns)
            patterns = sw_allocate((size_t)all->count, sizeof *patterns, error);
        if (patterns)
            patterns[i].digits = digits;
        going = patterns && sw_index_reserve(&seen, i + 1, error) &&
                find_pattern(all, &seen, patterns, i);
    }
    for (int i = 0; going && patterns && i < all->count; i++)
        if (patterns[i].digits.end && patterns[patterns[i].first].varies)
            going = take_number(all, &all->members[i], patterns[i].digits);
    free(patterns);
    free(seen.slots);
    return going;
}

/* A Japanese or Chinese keyboard types digits of full width. */
static bool narrow_last_digits(grouping *all, member *m) {
    enum { WIDE = 3, WIDE_ZERO = 0x90 };
    size_t start = m->stem_length;
    while (start >= WIDE && !memcmp(m->stem + start - WIDE, "\xef\xbc", 2) &&
           (uint8_t)(m->stem[start - 1] - WIDE_ZERO) < 10)
        start -= WIDE;
    if (start == m->stem_length)
        return true;
    char *narrow = sw_arena_text(&all->texts, m->stem, m->stem_length, all->loader->error);
    size_t end = start;
    for (; narrow && start < m->stem_length; start += WIDE)
        narrow[end++] = (char)('0' + (uint8_t)m->stem[start + WIDE - 1] - WIDE_ZERO);
    m->stem = narrow;
    m->stem_length = end;
    return narrow != NULL;
}

static bool split_names(grouping *all, const double *places) {
    for (int i = 0; i < all->count; i++) {
        const char *name = all->loader->atlas->frames[i].name;
        member *m = &all->members[i];
        if (places && places[i] >= 0)
            *m = (member){name, strlen(name), BY_PLACE, places[i], i, i};
        else
            *m = (member){name, sw_length_without_extension(name), UNNUMBERED, 0, i, i};
        if (m->way == UNNUMBERED && !(narrow_last_digits(all, m) && take_trailing_number(all, m)))
            return false;
    }
    for (int back = 0; back < MOST_INNER_NUMBERS; back++)
        if (!take_inner_numbers(all, back))
            return false;
    return true;
}

static int compare_members(const void *first, const void *second) {
    const member *a = first, *b = second;
    if (a->first_frame != b->first_frame)
        return a->first_frame - b->first_frame;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return a->frame - b->frame;
}

static bool sort_into_clips(grouping *all, bool has_places) {
    sw_error *error = all->loader->error;
    sw_index first_frames[UNNUMBERED] = {{0}};
    bool ready = sw_index_reserve(&first_frames[BY_NAME], all->count, error) &&
                 (!has_places || sw_index_reserve(&first_frames[BY_PLACE], all->count, error));
    for (member *m = all->members; ready && m < all->members + all->count; m++) {
        if (!m->stem_length && m->way != BY_PLACE) {
            m->stem = all->folder ? all->folder : "default";
            m->stem_length = strlen(m->stem);
        }
        if (m->way != UNNUMBERED)
            m->first_frame = sw_index_add(&first_frames[m->way], m->stem, m->stem_length, m->frame);
    }
    free(first_frames[BY_NAME].slots);
    free(first_frames[BY_PLACE].slots);
    if (ready)
        qsort(all->members, (size_t)all->count, sizeof *all->members, compare_members);
    return ready;
}

bool sw_add_clips_from_names(sw_loader *loader, const double *places, const char *folder) {
    int count = loader->atlas->info.frame_count;
    grouping all = {.loader = loader, .folder = folder, .count = count};
    all.members = sw_allocate((size_t)count, sizeof *all.members, loader->error);
    int *frames = all.members ? sw_allocate((size_t)count, sizeof *frames, loader->error) : NULL;
    bool going = frames && split_names(&all, places) && sort_into_clips(&all, places != NULL);
    for (int start = 0, length = 0; going && start < count; start += length) {
        const member *first = &all.members[start];
        for (length = 0; start + length < count && first[length].first_frame == first->first_frame;
             length++)
            frames[length] = first[length].frame;
        char *name = sw_copy_text(first->stem, first->stem_length, loader->error);
        going = name && sw_add_clip(loader, &(sw_clip){name, length, frames, NULL, SW_FORWARD, 0});
        free(name);
    }
    free(all.members);
    free(frames);
    sw_arena_free(&all.texts);
    return going;
}
