/* The shader files of one load, and the includes that join them. A file is looked for in the user's
 * folder first, then among the built-in ones. Those of the main shaders come first, and all can see
 * them. Each effect then has a run of files to itself. */
#ifndef SW_SHADING_SOURCE_H
#define SW_SHADING_SOURCE_H

#include "shading/migration.h"

enum { SW_MAX_INCLUDE_DEPTH = 16 };

/* A line of a file in a sw_shader_files. */
typedef struct sw_origin {
    int file, line;
} sw_origin;

typedef struct sw_shader_files {
    char *folder; /* or NULL */
    sw_migration migration;
    sw_load_report *report; /* only while they are being read */
    sw_shader_file *files;
    int count, capacity;
    size_t bytes;
    int owner; /* whose files are being worked on; and so, after a failure, who is at fault */
} sw_shader_files;

/* Reads a file and all that it includes, and returns its index or -1. `text`, if not NULL, stands
 * in for the file's own. */
int sw_shader_files_read(sw_shader_files *sources, const char *name, const char *text,
                         sw_error *error);

/* Takes the owner's files from another load, in which they begin at `first`. Returns as above. */
int sw_shader_files_copy(sw_shader_files *sources, const sw_shader_files *earlier, int first,
                         sw_error *error);
void sw_shader_files_free(sw_shader_files *sources);

/* Past the last file that has the same owner as `first`. */
int sw_shader_files_end(const sw_shader_files *sources, int first);

/* NULL if there is none of that name. */
const sw_file *sw_shader_files_builtin(const sw_shader_files *sources, const char *name);

typedef enum sw_whereabouts { SW_NOWHERE, SW_ON_DISK, SW_BUILT_IN } sw_whereabouts;

/* The name, within the folder, of a file that `from` refers to. It is looked for beside `from`,
 * then at the top: first on disk, then among the built-in files. If it is nowhere, the name is
 * the one at the top. The caller frees it. NULL for lack of memory. */
char *sw_shader_files_resolve(sw_shader_files *sources, const sw_shader_file *from, sw_token wanted,
                              sw_whereabouts *where, sw_error *error);

/* Where a name is declared, by preference in live code that the user wrote; failing that, where it
 * is first used. Of the effects, only the marked ones are searched. */
sw_origin sw_shader_files_locate(const sw_shader_files *sources, sw_token name,
                                 const bool effects[SW_MAX_EFFECTS]);

#endif
