/* Files by UTF-8 path, alike on POSIX and Windows. sw_write_file is public. */
#ifndef SW_BASE_FILE_H
#define SW_BASE_FILE_H

#include <spriteswarm.h>

#include <stdio.h>

typedef enum sw_path_kind {
    SW_PATH_MISSING,
    SW_PATH_FILE,
    SW_PATH_FOLDER,
    SW_PATH_OTHER
} sw_path_kind;

sw_path_kind sw_path_kind_of(const char *path);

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
