#include "atlas/tiled/gaits.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = SW_FACINGS, WORDS, LONGEST_NAME = 512 };

static const char *const compasses[][WORDS] = {{"down", "up", "left", "right", "side"},
                                               {"front", "back", "left", "right", "side"},
                                               {"south", "north", "west", "east", "side"}};
static const char *const verbs[] = {"walk", "run"};

static bool is_small_letter(char c) {
    return c >= 'a' && c <= 'z';
}

/* The last place where a word of the name begins so, as in "a_walk" or "aWalking"; or NULL. */
static const char *find_word(const char *name, const char *word) {
    const char *found = NULL;
    for (const char *at = name; *at; at++) {
        const bool begins =
            at == name || !is_small_letter(*at) || !is_small_letter((char)(at[-1] | 0x20));
        if (begins && (*at | 0x20) == *word && !strncmp(at + 1, word + 1, strlen(word) - 1))
            found = at;
    }
    return found;
}

/* The clip whose name has `word` in place of the one at `at`, and after that `rest`. */
static int clip_with(const sw_atlas *atlas, const char *name, const char *at, const char *word,
                     const char *rest) {
    char other[LONGEST_NAME];
    snprintf(other, sizeof other, "%.*s%c%s%s", (int)(at - name), name,
             is_small_letter(*at) ? *word : *word & ~0x20, word + 1, rest);
    return sw_atlas_clip(atlas, other);
}

static const char *after_word(const char *at) {
    while (is_small_letter(*++at))
        ;
    return at;
}

static int rest_for(const sw_atlas *atlas, int walk) {
    const char *name = walk == SW_NO_CLIP ? "" : atlas->clips[walk].name, *verb = NULL;
    for (int i = 0; !verb && i < SW_COUNT_OF(verbs); i++)
        verb = find_word(name, verbs[i]);
    const int facing = verb ? clip_with(atlas, name, verb, "idle", after_word(verb)) : SW_NO_CLIP;
    return verb && facing == SW_NO_CLIP ? clip_with(atlas, name, verb, "idle", "") : facing;
}

static void find_siblings(const sw_atlas *atlas, const char *name, int found[WORDS]) {
    for (int i = 0; i < SW_COUNT_OF(compasses) * WORDS; i++) {
        const char *const *words = compasses[i / WORDS], *at = find_word(name, words[i % WORDS]);
        for (int way = 0; at && after_word(at) == at + strlen(words[i % WORDS]) && way < WORDS;
             way++)
            if (found[way] == SW_NO_CLIP)
                found[way] = clip_with(atlas, name, at, words[way], after_word(at));
    }
}

/* A clip that does not say which way it faces is taken to face right. */
static sw_gait gait_of(const sw_atlas *atlas, int clip, int first_clip) {
    int found[WORDS] = {SW_NO_CLIP, SW_NO_CLIP, SW_NO_CLIP, SW_NO_CLIP, SW_NO_CLIP};
    find_siblings(atlas, atlas->clips[clip].name, found);
    sw_gait gait = {.mirrors = {false}};
    int *left = &found[SW_FACING_LEFT], *right = &found[SW_FACING_RIGHT];
    if (*right == SW_NO_CLIP) {
        gait.mirrors[SW_FACING_RIGHT] = *left != SW_NO_CLIP;
        *right = *left != SW_NO_CLIP ? *left : found[SIDE] != SW_NO_CLIP ? found[SIDE] : clip;
    }
    gait.mirrors[SW_FACING_LEFT] = *left == SW_NO_CLIP;
    *left = *left == SW_NO_CLIP ? *right : *left;
    for (int way = 0; way < SW_FACINGS; way++) {
        const int rest = rest_for(atlas, found[way]);
        gait.walk[way] = found[way] == SW_NO_CLIP ? SW_NO_CLIP : first_clip + found[way];
        gait.rest[way] = rest == SW_NO_CLIP ? SW_NO_CLIP : first_clip + rest;
    }
    return gait;
}

int sw_find_gaits(const sw_atlas *atlas, const char *name, int first_clip, sw_gait *gaits) {
    const int named = sw_atlas_clip(atlas, name);
    int count = 0;
    for (int verb = 0; !count && verb <= SW_COUNT_OF(verbs); verb++)
        for (int clip = 0; clip < atlas->info.clip_count; clip++) {
            const char *own = atlas->clips[clip].name;
            if (named != SW_NO_CLIP
                    ? clip != named
                    : (name && strncmp(own, name, strlen(name)) != 0) ||
                          (verb < SW_COUNT_OF(verbs) && !find_word(own, verbs[verb])))
                continue;
            if (gaits)
                gaits[count] = gait_of(atlas, clip, first_clip);
            count++;
        }
    return count;
}
