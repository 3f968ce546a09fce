/* The file calls that differ between POSIX and Windows. Failures set errno. system_posix.c and
 * system_windows.c also define those of file.h that are a single system call. */
#ifndef SW_BASE_SYSTEM_H
#define SW_BASE_SYSTEM_H

#include "base/file.h"

FILE *sw_system_open(const char *path, const char *mode);

/* Creates a file that must not exist yet, to take the place of `original`: it gets the same
 * permissions, and is refused if `original` is read-only. */
FILE *sw_system_create(const char *path, const char *original);
bool sw_system_sync(FILE *file);
bool sw_system_rename(const char *from, const char *to);
void sw_system_remove(const char *path);
bool sw_system_make_folder(const char *path);

/* Gives the end of a chain of links, whether or not a file is there yet; or else `path` itself. */
bool sw_system_follow_links(const char *path, char target[SW_LONGEST_PATH]);

#endif
