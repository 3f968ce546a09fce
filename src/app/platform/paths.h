/* What the program asks of the file system: where it lives, and whether a file has changed. */
#ifndef APP_PLATFORM_PATHS_H
#define APP_PLATFORM_PATHS_H

#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_PATH = 4096 };

typedef struct path_state {
    bool exists, empty;
    uint64_t stamp; /* changes whenever the file is written or replaced; 0 if it is missing */
    double age;     /* seconds since then, or 0 if that is not known */
} path_state;

path_state path_look(const char *path);

/* One stamp for all of a folder's visible files whose names end in one of `suffixes`, a list that
 * ends with NULL. */
uint64_t path_stamp_folder(const char *folder, const char *const *suffixes);

/* Ignores case; `suffix` is in lower case. */
bool path_ends_with(const char *path, const char *suffix);

/* The last part of a path, and all that comes before it ("." if nothing does). */
const char *path_name(const char *path);
void path_folder(const char *path, char folder[LONGEST_PATH]);

/* The checkout's shaders/, if the program lies in a build folder at the top of one, or NULL. */
const char *path_checkout_shaders(char folder[LONGEST_PATH]);

#endif
