/* The file calls that differ between POSIX and Windows. Failures set errno. */
#ifndef SW_BASE_SYSTEM_H
#define SW_BASE_SYSTEM_H

#include "base/file.h"

sw_path_kind sw_system_stat(const char *path, uint64_t *size);
FILE *sw_system_open(const char *path, const char *mode);

/* Creates a file that must not exist yet, to take the place of `original`: it gets the same
 * permissions, and is refused if `original` is read-only. */
FILE *sw_system_create(const char *path, const char *original);
bool sw_system_sync(FILE *file);
bool sw_system_rename(const char *from, const char *to);
void sw_system_remove(const char *path);

/* The file that a link leads to, for the caller to free; NULL if there is nothing to follow. */
char *sw_system_resolve(const char *path);

#endif
