/* Finds and opens a sheet's files, on disk or in a list in memory. Both answer to the same paths,
 * so the rules for finding a sheet's images are written once. */
#ifndef SW_ATLAS_FINDER_H
#define SW_ATLAS_FINDER_H

#include "atlas/arena.h"
#include "atlas/index.h"
#include "base/reader.h"

/* Start it zeroed, which means the disk. */
typedef struct sw_finder {
    const sw_file *files;
    sw_index files_by_name;
    /* The names in the folders searched so far, each of which is listed once. */
    struct sw_listed *listed;
    int listed_count, listed_capacity, folder_count;
    sw_index listed_by_folded_path, folders;
    sw_file *embedded;
    int embedded_count, embedded_capacity;
    sw_index embedded_by_name;
    sw_arena arena;
} sw_finder;

bool sw_finder_use_memory(sw_finder *finder, const sw_file *files, int count, sw_error *error);
void sw_finder_free(sw_finder *finder);

bool sw_finder_has(const sw_finder *finder, const char *path);

/* Finds the file that the descriptor at `beside` calls `name`: as given, then by its base name,
 * then in another letter case. `*path` is NULL if there is none, which is no failure. */
bool sw_finder_find(sw_finder *finder, const char *beside, const char *name, const char **path,
                    sw_error *error);

/* The base name of `path`, with `extension` in place of its last one. */
const char *sw_finder_rename(sw_finder *finder, const char *path, const char *extension,
                             sw_error *error);

/* What follows the last slash or backslash. Unlike sw_path_name it takes both on every system,
 * since a descriptor may have been written on another. */
const char *sw_base_name(const char *path);

/* Makes room for a file that the descriptor at `holder` has inside it, under a name that opens it.
 * The caller fills its bytes, and may lessen its size. */
sw_file *sw_finder_embed(sw_finder *finder, const char *holder, size_t size, sw_error *error);

/* `path` is one that was found or embedded, or the first of the files in memory. */
bool sw_finder_open(const sw_finder *finder, const char *path, sw_reader *input, sw_error *error);

#endif
