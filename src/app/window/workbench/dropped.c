#include "app/window/workbench/dropped.h"

#include "app/cli/words.h"
#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct candidate {
    const char *path;
    sw_file_status file;
    bool is_part; /* another sheet reads it */
    bool is_stray;
} candidate;

static bool ends_with_one_of(const char *path, const char *const *suffixes) {
    while (*suffixes && !sw_path_ends_with(path, *suffixes))
        suffixes++;
    return *suffixes != NULL;
}

/* These read no other file but a normal map. */
static const char *const pictures[] = {".png", ".apng", ".gif",      ".jpg",  ".jpeg", ".bmp",
                                       ".tga", ".ase",  ".aseprite", ".webp", NULL};
static const char *const descriptors[] = {".json", ".xml", ".atlas", ".pack", ".plist", ".tres",
                                          ".tscn", ".tmx", ".tmj",   ".tsx",  ".tsj",   NULL};

/* Unity has a .meta for every image, and only those that cut theirs count. */
static bool loads(const char *path) {
    sw_atlas *atlas = sw_atlas_load(path, NULL, NULL);
    bool loaded = atlas && sw_atlas_describe(atlas)->frame_count > sw_path_ends_with(path, ".meta");
    sw_atlas_destroy(atlas);
    return loaded;
}

typedef struct search {
    const char *folder;
    sw_text *found;
} search;

static bool add_if_descriptor(void *context, const char *name) {
    const search *search = context;
    char path[SW_LONGEST_PATH];
    if (*name != '.' &&
        (ends_with_one_of(name, descriptors) || sw_path_ends_with(name, ".txt") ||
         sw_path_ends_with(name, ".meta")) &&
        sw_path_join(path, search->folder, name) && loads(path))
        sw_text_append(search->found, path, strlen(path) + 1);
    return true;
}

typedef struct map_search {
    const char *folder;
    int depth;
    char *first; /* by its path; SW_LONGEST_PATH bytes */
} map_search;

static bool look_for_map(void *context, const char *name) {
    enum { DEEPEST = 3 };
    const map_search *search = context;
    char path[SW_LONGEST_PATH];
    if (*name == '.' || !sw_path_join(path, search->folder, name))
        return true;
    if (sw_path_ends_with(name, ".tmx") || sw_path_ends_with(name, ".tmj")) {
        if (!*search->first || strcmp(path, search->first) < 0)
            memcpy(search->first, path, sizeof path);
    } else if (search->depth < DEEPEST && !strchr(name, '.')) {
        sw_list_folder(path, look_for_map, &(map_search){path, search->depth + 1, search->first});
    }
    return true;
}

/* A folder stands for the first map in it or, failing that, for the descriptors in it. */
static void add_path(sw_text *paths, const char *path) {
    int before = paths->length;
    char map[SW_LONGEST_PATH] = "";
    if (sw_path_kind_of(path) == SW_PATH_FOLDER) {
        sw_list_folder(path, look_for_map, &(map_search){path, 0, map});
        if (!*map)
            sw_list_folder(path, add_if_descriptor, &(search){path, paths});
    }
    path = *map ? map : path;
    if (paths->length == before)
        sw_text_append(paths, path, strlen(path) + 1);
}

static bool may_have_normals(const candidate *one, const candidate *all, int count) {
    const size_t stem = (size_t)(strrchr(one->path, '.') - one->path);
    for (const candidate *other = all; other < all + count; other++)
        if (!strncmp(other->path, one->path, stem) && !strncmp(other->path + stem, "_n", 2))
            return true;
    return false;
}

/* A picture or descriptor that does not load is kept, so that opening it says why. */
static void examine(candidate *one, candidate *all, int count) {
    const bool is_picture = ends_with_one_of(one->path, pictures);
    if (one->is_part || one->file.kind == SW_PATH_FOLDER ||
        (is_picture && !may_have_normals(one, all, count)))
        return;
    sw_atlas *atlas = sw_atlas_load(one->path, NULL, NULL);
    one->is_stray = !atlas && !is_picture && !ends_with_one_of(one->path, descriptors);
    for (int i = 0; atlas && i < sw_atlas_describe(atlas)->file_count; i++) {
        sw_file_status part = sw_stat(sw_atlas_describe(atlas)->files[i]);
        for (candidate *other = all; other < all + count; other++)
            other->is_part |= other != one && other->file.device == part.device &&
                              other->file.inode == part.inode;
    }
    sw_atlas_destroy(atlas);
}

static void choose(dropped *drop, candidate *all, int count) {
    for (int i = 0; i < count && count > 1; i++)
        examine(&all[i], all, count);
    for (const candidate *one = all; one < all + count; one++) {
        if (one->is_stray && !one->is_part && !drop->stray)
            drop->stray = one->path;
        if (!one->is_part && !one->is_stray)
            drop->sheets[drop->count++] = one->path;
    }
    if (!drop->count)
        drop->sheets[drop->count++] = all->path;
}

bool dropped_sort_out(dropped *drop, const char *const *paths, int count, sw_error *error) {
    sw_text list = {0};
    for (int i = 0; i < count; i++)
        add_path(&list, paths[i]);
    count = 0;
    EACH_WORD (path, list) {
        count++;
    }
    size_t size = (size_t)list.length, pointers = (size_t)count * sizeof(char *);
    char *text = sw_text_finish(&list, error);
    candidate *all = text ? sw_allocate((size_t)count, sizeof *all, error) : NULL;
    *drop = (dropped){.sheets = all ? sw_allocate(pointers + size, 1, error) : NULL};
    if (text && all && drop->sheets) {
        const char *path = memcpy(drop->sheets + count, text, size);
        for (int i = 0; i < count; i++, path += strlen(path) + 1)
            all[i] = (candidate){path, .file = sw_stat(path)};
        choose(drop, all, count);
    }
    free(all);
    free(text);
    return drop->sheets != NULL;
}
