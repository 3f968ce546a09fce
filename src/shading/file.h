/* One shader file: its text, and what is known of it. */
#ifndef SW_SHADING_FILE_H
#define SW_SHADING_FILE_H

#include "base/error.h"
#include "shading/declarations.h"

enum { SW_MAX_SHADER_BYTES = 1 << 20 };

enum { SW_INCLUDE_GENERATED = -1, SW_INCLUDE_FAILED = -2 };

typedef struct sw_include {
    int line;
    int file;      /* or one of the above */
    char *failure; /* why it failed: that is an error only if no #if hides it */
} sw_include;

/* Whether the compiler sees a piece of code, or an #if hides it. In order, from no to yes. */
typedef enum sw_liveness { SW_DEAD, SW_MAYBE_LIVE, SW_LIVE } sw_liveness;

typedef struct sw_shader_file {
    char *name; /* within the folder; the library's own are in angle brackets */
    char *path; /* the folder and the name */
    char *text;
    char *code; /* the text with its comments blanked */
    sw_declarations declared;
    sw_liveness *liveness; /* [n] is for what follows the first n directives */
    sw_include *includes;
    int include_count, include_capacity;
    int owner;    /* the effect that it is read for, or SW_EFFECT_NONE for the main shaders */
    int original; /* the first file with this name and code: each effect has its own copy */
    bool on_disk;
    bool edited;      /* its text is the user's, and not a built-in one */
    bool is_replaced; /* a built-in text stands in for the one on disk */
    bool is_stale;    /* its text is from the last load in which its effect was good */
    bool is_effect, in_use;
    bool open; /* its includes are still being read */
} sw_shader_file;

/* Replaces the file's text, and finds its declarations. */
bool sw_shader_file_parse(sw_shader_file *source, const void *bytes, size_t size, sw_error *error);
void sw_shader_file_free(sw_shader_file *file);

/* Whether it differs from that text in nothing but spacing and comments other than notes. */
bool sw_shader_file_equals(const sw_shader_file *file, const char *text);

static inline sw_liveness sw_liveness_of(const sw_shader_file *file, const sw_declaration *item) {
    return file->liveness[item->directives_before];
}

/* In a list that is ended by a file with no name. NULL if there is none. */
const sw_file *sw_file_named(const sw_file *files, const char *name);

/* Sets the error to "FILE:LINE: error: ..." and the line itself. */
void sw_shader_error(const sw_shader_file *source, int line, sw_error *error, const char *format,
                     ...) SW_PRINTF(4);

#endif
