/* Shader files, and the includes that join them. A file is looked for in the user's folder first,
 * then among the built-in ones. */
#ifndef SW_SHADING_SOURCE_H
#define SW_SHADING_SOURCE_H

#include "base/error.h"
#include "shading/declarations.h"

enum { SW_MAX_SHADER_BYTES = 1 << 20, SW_MAX_INCLUDE_DEPTH = 16 };

enum { SW_INCLUDE_EFFECTS = -1 };

typedef struct sw_include {
    int line;
    int file; /* or SW_INCLUDE_EFFECTS */
} sw_include;

typedef struct sw_source {
    char *name; /* within the folder */
    char *path; /* for messages */
    char *text;
    char *code; /* the text with its comments blanked */
    sw_declarations declared;
    sw_include *includes;
    int include_count, include_capacity;
    bool on_disk;
    bool
        edited; /* its code is not the built-in file's, or that of a file that it includes is not */
    bool open;  /* its includes are still being read */
} sw_source;

typedef struct sw_sources {
    char *folder; /* or NULL */
    sw_source *files;
    int count, capacity;
    size_t bytes;
} sw_sources;

/* Reads a file and all that it includes, and returns its index or -1. `text`, if not NULL, stands
 * in for the file's own. */
int sw_sources_read(sw_sources *sources, const char *name, const char *text, sw_error *error);
void sw_sources_free(sw_sources *sources);

/* Sets the error to "FILE:LINE: error: ..." and the line itself. */
void sw_source_error(const sw_source *source, int line, sw_error *error, const char *format, ...)
    SW_PRINTF(4);

#endif
