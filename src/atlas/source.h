/* Where a sheet's files come from: the disk, or a list in memory. Both answer to the same paths,
 * so the rules for finding and reading a sheet's images are written once. */
#ifndef SW_ATLAS_SOURCE_H
#define SW_ATLAS_SOURCE_H

#include "atlas/arena.h"
#include "atlas/index.h"

#include <stdio.h>

/* Start it zeroed, which means the disk. */
typedef struct sw_source {
    const sw_file *files;
    sw_index files_by_name;
    /* The names in the folders searched so far, each of which is listed once. */
    struct sw_listed *listed;
    int listed_count, listed_capacity, folder_count;
    sw_index listed_by_lower_case, folders;
    sw_arena arena;
} sw_source;

bool sw_source_use_memory(sw_source *source, const sw_file *files, int count, sw_error *error);
void sw_source_free(sw_source *source);

/* Finds the file that the descriptor at `beside` calls `name`: as given, then by its base name,
 * then in another letter case. `*path` is NULL if there is none, which is no failure. */
bool sw_source_find(sw_source *source, const char *beside, const char *name, const char **path,
                    sw_error *error);

/* The base name of `path`, with `extension` in place of its last one. */
const char *sw_source_rename(sw_source *source, const char *path, const char *extension,
                             sw_error *error);

/* What follows the last slash or backslash. */
const char *sw_base_name(const char *path);

/* One open file. Decoders read it piece by piece, so that a header costs no more than its size. */
typedef struct sw_input {
    const char *path;
    FILE *file;
    const uint8_t *bytes;
    uint64_t size, position;
} sw_input;

bool sw_input_open(sw_input *input, const sw_source *source, const char *path, sw_error *error);
size_t sw_input_read(sw_input *input, void *bytes, size_t size);
void sw_input_seek(sw_input *input, uint64_t position);
void sw_input_close(sw_input *input);

#endif
