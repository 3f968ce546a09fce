#include "atlas/source.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct sw_listed {
    const char *path;
    const char *rival; /* another file whose path differs from it in letter case alone */
} sw_listed;

const char *sw_base_name(const char *path) {
    const char *base = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            base = path + 1;
    return base;
}

static char *join(sw_source *source, const char *head, size_t head_length, const char *tail,
                  sw_error *error) {
    size_t tail_size = strlen(tail) + 1;
    char *joined = sw_arena_take(&source->arena, head_length + tail_size, error);
    if (joined) {
        memcpy(joined, head, head_length);
        memcpy(joined + head_length, tail, tail_size);
    }
    return joined;
}

const char *sw_source_rename(sw_source *source, const char *path, const char *extension,
                             sw_error *error) {
    const char *base = sw_base_name(path), *dot = strrchr(base, '.');
    return join(source, base, dot ? (size_t)(dot - base) : strlen(base), extension, error);
}

/* Covers ASCII and the basic Western European, Greek and Cyrillic letters, in any locale. */
static const char *lower_case(sw_source *source, const char *path, sw_error *error) {
    char *copy = join(source, "", 0, path, error);
    for (uint8_t *c = (uint8_t *)copy; c && *c; c++) {
        if (*c >= 'A' && *c <= 'Z')
            *c += 'a' - 'A';
        if ((c[0] & 0xe0) != 0xc0 || (c[1] & 0xc0) != 0x80)
            continue;
        int code = (c[0] & 0x1f) << 6 | (c[1] & 0x3f);
        if ((code >= 0xc0 && code <= 0xde && code != 0xd7) || (code >= 0x391 && code <= 0x3ab) ||
            (code >= 0x410 && code <= 0x42f))
            code += 0x20;
        else if (code >= 0x400 && code <= 0x40f)
            code += 0x50;
        c[0] = (uint8_t)(0xc0 | code >> 6);
        c[1] = (uint8_t)(0x80 | (code & 0x3f));
    }
    return copy;
}

static bool add_listed(sw_source *source, const char *path, sw_error *error) {
    const char *key = lower_case(source, path, error);
    int next = source->listed_count;
    if (!key || !sw_index_reserve(&source->listed_by_lower_case, next + 1, error) ||
        !sw_reserve(&source->listed, &source->listed_capacity, next + 1, sizeof(sw_listed), error))
        return false;
    int first = sw_index_add(&source->listed_by_lower_case, key, strlen(key), next);
    if (first == next)
        source->listed[source->listed_count++] = (sw_listed){path, NULL};
    else if (strcmp(source->listed[first].path, path) != 0)
        source->listed[first].rival = path;
    return true;
}

bool sw_source_use_memory(sw_source *source, const sw_file *files, int count, sw_error *error) {
    source->files = files;
    if (!sw_index_reserve(&source->files_by_name, count, error))
        return false;
    for (int i = 0; i < count; i++) {
        sw_index_add(&source->files_by_name, files[i].name, strlen(files[i].name), i);
        if (!add_listed(source, files[i].name, error))
            return false;
    }
    return true;
}

void sw_source_free(sw_source *source) {
    free(source->files_by_name.slots);
    free(source->listed);
    free(source->listed_by_lower_case.slots);
    free(source->folders.slots);
    sw_arena_free(&source->arena);
}

typedef struct listing {
    sw_source *source;
    const char *folder;
    sw_error *error;
} listing;

static bool visit_name(void *context, const char *name) {
    listing *list = context;
    const char *path = join(list->source, list->folder, strlen(list->folder), name, list->error);
    return path && add_listed(list->source, path, list->error);
}

static bool list_folder_of(sw_source *source, const char *path, sw_error *error) {
    size_t length = (size_t)(sw_base_name(path) - path);
    if (source->files || sw_index_find(&source->folders, path, length) >= 0)
        return true;
    const char *folder = join(source, path, length, "", error);
    if (!folder || !sw_index_reserve(&source->folders, source->folder_count + 1, error))
        return false;
    sw_index_add(&source->folders, folder, length, source->folder_count++);
    return sw_list_folder(length ? folder : ".", visit_name, &(listing){source, folder, error});
}

static bool exists(const sw_source *source, const char *path) {
    if (source->files)
        return sw_index_find(&source->files_by_name, path, strlen(path)) >= 0;
    return sw_path_kind_of(path) == SW_PATH_FILE;
}

static bool find_in_any_case(sw_source *source, const char *wanted, const char **path,
                             sw_error *error) {
    const char *key = lower_case(source, wanted, error);
    if (!key || !list_folder_of(source, wanted, error))
        return false;
    int found = sw_index_find(&source->listed_by_lower_case, key, strlen(key));
    if (found < 0 || !exists(source, source->listed[found].path))
        return true;
    if (source->listed[found].rival)
        return sw_fail(error, SW_ERROR_FILE,
                       "%s: is missing, and could mean either %s or %s; rename one to match",
                       wanted, source->listed[found].path, source->listed[found].rival);
    *path = source->listed[found].path;
    return true;
}

bool sw_source_find(sw_source *source, const char *beside, const char *name, const char **path,
                    sw_error *error) {
    *path = NULL;
    size_t folder = (size_t)(sw_base_name(beside) - beside);
    bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    char *as_given = join(source, beside, absolute ? 0 : folder, name, error);
    const char *nearby = as_given ? join(source, beside, folder, sw_base_name(name), error) : NULL;
    if (!nearby)
        return false;
    for (char *c = as_given + (absolute ? 0 : folder); *c; c++)
        if (*c == '\\')
            *c = '/';
    /* On Windows, even looking at //host/share would sign in to a host of the sheet's choosing. */
    bool remote = absolute && (as_given[1] == '/' || as_given[1] == '?');
    const char *places[] = {remote ? nearby : as_given, nearby};
    for (int i = 0; i < SW_COUNT_OF(places) && !*path; i++)
        if (exists(source, places[i]))
            *path = places[i];
    for (int i = 0; i < SW_COUNT_OF(places) && !*path; i++)
        if (!find_in_any_case(source, places[i], path, error))
            return false;
    return true;
}

bool sw_input_open(sw_input *input, const sw_source *source, const char *path, sw_error *error) {
    *input = (sw_input){.path = path};
    if (!source->files) {
        input->file = sw_open_file(path, &input->size, error);
        return input->file != NULL;
    }
    const sw_file *file = &source->files[sw_index_find(&source->files_by_name, path, strlen(path))];
    input->bytes = file->bytes;
    input->size = file->size;
    return true;
}

size_t sw_input_read(sw_input *input, void *bytes, size_t size) {
    size = (size_t)SW_MIN((uint64_t)size, input->size - input->position);
    if (input->file)
        size = fread(bytes, 1, size, input->file);
    else if (size)
        memcpy(bytes, input->bytes + input->position, size);
    input->position += size;
    return size;
}

void sw_input_seek(sw_input *input, uint64_t position) {
    input->position = SW_MIN(position, input->size);
    if (input->file &&
        (input->position > LONG_MAX || fseek(input->file, (long)input->position, SEEK_SET) != 0))
        input->position = input->size;
}

void sw_input_close(sw_input *input) {
    if (input->file)
        fclose(input->file);
    input->file = NULL;
}
