/* Files by UTF-8 path, alike on POSIX and Windows. sw_write_file is public. */
#ifndef SW_BASE_FILE_H
#define SW_BASE_FILE_H

#include "base/path.h"

#include <spriteswarm.h>

#include <stdio.h>

typedef enum sw_path_kind {
    SW_PATH_MISSING,
    SW_PATH_FILE,
    SW_PATH_FOLDER,
    SW_PATH_OTHER
} sw_path_kind;

typedef struct sw_file_status {
    sw_path_kind kind; /* if it is missing, the rest is zero */
    uint64_t size;
    uint64_t device, inode; /* together they identify the file, by whatever path it is reached */
    /* Nanoseconds since 1970. A copy can keep the time of writing, but not the time of change. */
    uint64_t written_ns, changed_ns;
} sw_file_status;

/* These follow links. */
sw_file_status sw_stat(const char *path);
sw_path_kind sw_path_kind_of(const char *path);
bool sw_same_file(const char *first, const char *second);

/* Seconds since the file changed. */
double sw_file_age(const sw_file_status *file);

/* Whether anything has this name, even a link that leads nowhere. */
bool sw_path_is_taken(const char *path);

/* Makes the folders that lead to a file. */
bool sw_make_folders_for(const char *path, sw_error *error);

/* Fails as sw_write_file would, short of a full disk, and changes nothing. `target` receives the
 * path that would be written, at the end of any links. */
bool sw_check_writable(const char *path, char target[SW_LONGEST_PATH], sw_error *error);

/* The running executable, with links followed. */
bool sw_program_path(char path[SW_LONGEST_PATH]);

/* Opens a regular file to read. Pipes and devices are refused: they could block or never end. */
FILE *sw_open_file(const char *path, uint64_t *size, sw_error *error);

/* Returns the bytes, followed by a NUL, for the caller to free. A file over `limit` is refused
 * before any of it is read. */
uint8_t *sw_read_file(const char *path, size_t limit, size_t *size, sw_error *error);

/* Calls `visit` with each name in a folder, in no set order, and returns false if a visit does.
 * A folder that cannot be read has no names. */
bool sw_list_folder(const char *folder, bool (*visit)(void *context, const char *name),
                    void *context);

#endif
