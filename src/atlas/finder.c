#include "atlas/finder.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct sw_listed {
    const char *path;
    const char *namesake; /* another file whose path differs from it in letter case alone */
} sw_listed;

const char *sw_base_name(const char *path) {
    const char *base = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            base = path + 1;
    return base;
}

static char *join(sw_finder *finder, const char *head, size_t head_length, const char *tail,
                  sw_error *error) {
    size_t tail_size = strlen(tail) + 1;
    char *joined = sw_arena_take(&finder->arena, head_length + tail_size, error);
    if (joined) {
        memcpy(joined, head, head_length);
        memcpy(joined + head_length, tail, tail_size);
    }
    return joined;
}

const char *sw_finder_rename(sw_finder *finder, const char *path, const char *extension,
                             sw_error *error) {
    const char *base = sw_base_name(path), *dot = strrchr(base, '.');
    return join(finder, base, dot ? (size_t)(dot - base) : strlen(base), extension, error);
}

/* What names share that differ only in letter case, or in how their accents are composed. */
static const char *folded(sw_finder *finder, const char *path, sw_error *error) {
    enum { MOST_POINTS_A_BYTE = 3 }; /* that folding and decomposing can give */
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE;
    utf8proc_ssize_t room = (utf8proc_ssize_t)strlen(path) * MOST_POINTS_A_BYTE;
    utf8proc_int32_t *points = sw_allocate((size_t)room + 1, sizeof *points, error);
    if (!points)
        return NULL;
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)path, 0, points, room, options);
    bool is_text = count >= 0 && count <= room && utf8proc_reencode(points, count, options) >= 0;
    const char *copy = join(finder, "", 0, is_text ? (const char *)points : path, error);
    free(points);
    return copy;
}

static bool add_listed(sw_finder *finder, const char *path, sw_error *error) {
    const char *key = folded(finder, path, error);
    int next = finder->listed_count;
    if (!key || !sw_index_reserve(&finder->listed_by_folded_path, next + 1, error) ||
        !sw_reserve(&finder->listed, &finder->listed_capacity, next + 1, sizeof(sw_listed), error))
        return false;
    int first = sw_index_add(&finder->listed_by_folded_path, key, strlen(key), next);
    if (first == next)
        finder->listed[finder->listed_count++] = (sw_listed){path, NULL};
    else if (strcmp(finder->listed[first].path, path) != 0)
        finder->listed[first].namesake = path;
    return true;
}

bool sw_finder_use_memory(sw_finder *finder, const sw_file *files, int count, sw_error *error) {
    finder->files = files;
    if (!sw_index_reserve(&finder->files_by_name, count, error))
        return false;
    for (int i = 0; i < count; i++) {
        sw_index_add(&finder->files_by_name, files[i].name, strlen(files[i].name), i);
        if (!add_listed(finder, files[i].name, error))
            return false;
    }
    return true;
}

void sw_finder_free(sw_finder *finder) {
    free(finder->files_by_name.slots);
    free(finder->listed);
    free(finder->listed_by_folded_path.slots);
    free(finder->folders.slots);
    free(finder->embedded);
    free(finder->embedded_by_name.slots);
    sw_arena_free(&finder->arena);
}

typedef struct listing {
    sw_finder *finder;
    const char *folder;
    sw_error *error;
} listing;

static bool visit_name(void *context, const char *name) {
    listing *list = context;
    const char *path = join(list->finder, list->folder, strlen(list->folder), name, list->error);
    return path && add_listed(list->finder, path, list->error);
}

static bool list_folder_of(sw_finder *finder, const char *path, sw_error *error) {
    size_t length = (size_t)(sw_base_name(path) - path);
    if (finder->files || sw_index_find(&finder->folders, path, length) >= 0)
        return true;
    const char *folder = join(finder, path, length, "", error);
    if (!folder || !sw_index_reserve(&finder->folders, finder->folder_count + 1, error))
        return false;
    sw_index_add(&finder->folders, folder, length, finder->folder_count++);
    return sw_list_folder(length ? folder : ".", visit_name, &(listing){finder, folder, error});
}

bool sw_finder_has(const sw_finder *finder, const char *path) {
    if (finder->files)
        return sw_index_find(&finder->files_by_name, path, strlen(path)) >= 0;
    return sw_path_kind_of(path) == SW_PATH_FILE;
}

static bool find_in_any_case(sw_finder *finder, const char *wanted, const char **path,
                             sw_error *error) {
    const char *key = folded(finder, wanted, error);
    if (!key || !list_folder_of(finder, wanted, error))
        return false;
    int found = sw_index_find(&finder->listed_by_folded_path, key, strlen(key));
    if (found < 0 || !sw_finder_has(finder, finder->listed[found].path))
        return true;
    if (finder->listed[found].namesake)
        return sw_fail(error, SW_ERROR_FILE,
                       "%s: is missing, and could mean either %s or %s; rename one to match",
                       wanted, finder->listed[found].path, finder->listed[found].namesake);
    *path = finder->listed[found].path;
    return true;
}

bool sw_finder_find(sw_finder *finder, const char *beside, const char *name, const char **path,
                    sw_error *error) {
    *path = NULL;
    size_t folder = (size_t)(sw_base_name(beside) - beside);
    bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    char *as_given = join(finder, beside, absolute ? 0 : folder, name, error);
    const char *nearby = as_given ? join(finder, beside, folder, sw_base_name(name), error) : NULL;
    if (!nearby)
        return false;
    for (char *c = as_given + (absolute ? 0 : folder); *c; c++)
        if (*c == '\\')
            *c = '/';
    /* On Windows, even looking at //host/share would sign in to a host of the sheet's choosing. */
    bool remote = absolute && (as_given[1] == '/' || as_given[1] == '?');
    const char *places[] = {remote ? nearby : as_given, nearby};
    for (int i = 0; i < SW_COUNT_OF(places) && !*path; i++)
        if (sw_finder_has(finder, places[i]))
            *path = places[i];
    for (int i = 0; i < SW_COUNT_OF(places) && !*path; i++)
        if (!find_in_any_case(finder, places[i], path, error))
            return false;
    return true;
}

sw_file *sw_finder_embed(sw_finder *finder, const char *holder, size_t size, sw_error *error) {
    int index = finder->embedded_count;
    char suffix[32];
    snprintf(suffix, sizeof suffix, " (image %d)", index + 1);
    const char *name = join(finder, holder, strlen(holder), suffix, error);
    void *bytes = name ? sw_arena_take(&finder->arena, size, error) : NULL;
    if (!bytes || !sw_index_reserve(&finder->embedded_by_name, index + 1, error) ||
        !sw_reserve(&finder->embedded, &finder->embedded_capacity, index + 1, sizeof(sw_file),
                    error))
        return NULL;
    sw_index_add(&finder->embedded_by_name, name, strlen(name), finder->embedded_count++);
    finder->embedded[index] = (sw_file){name, bytes, size};
    return &finder->embedded[index];
}

bool sw_finder_open(const sw_finder *finder, const char *path, sw_reader *input, sw_error *error) {
    *input = (sw_reader){.path = path};
    int embedded = sw_index_find(&finder->embedded_by_name, path, strlen(path));
    if (embedded < 0 && !finder->files) {
        input->file = sw_open_file(path, &input->size, error);
        return input->file != NULL;
    }
    const sw_file *file =
        embedded >= 0 ? &finder->embedded[embedded]
                      : &finder->files[sw_index_find(&finder->files_by_name, path, strlen(path))];
    input->bytes = file->bytes;
    input->size = file->size;
    return true;
}
