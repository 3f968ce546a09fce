#include "base/file.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

FILE *sw_open_file(const char *path, uint64_t *size, sw_error *error) {
    sw_file_status status = sw_stat(path);
    sw_path_kind kind = status.kind;
    *size = status.size;
    if (kind == SW_PATH_FOLDER || kind == SW_PATH_OTHER) {
        sw_set_error(error, SW_ERROR_FILE, "%s: is %s", path,
                     kind == SW_PATH_FOLDER ? "a folder, not a file" : "not a regular file");
        return NULL;
    }
    FILE *file = sw_system_open(path, "rb");
    if (!file)
        sw_set_error(error, SW_ERROR_FILE, "%s: cannot open: %s", path, strerror(errno));
    return file;
}

sw_path_kind sw_path_kind_of(const char *path) {
    return sw_stat(path).kind;
}

bool sw_same_file(const char *first, const char *second) {
    sw_file_status a = sw_stat(first), b = sw_stat(second);
    return a.kind != SW_PATH_MISSING && a.kind == b.kind && a.device == b.device &&
           a.inode == b.inode;
}

bool sw_make_folders_for(const char *path, sw_error *error) {
    char start[SW_LONGEST_PATH];
    for (int length = 1; path[length - 1] && length < SW_LONGEST_PATH; length++) {
        snprintf(start, sizeof start, "%.*s", length, path);
        if (*sw_path_name(start) || sw_system_make_folder(start))
            continue;
        int cause = errno;
        /* Where it exists, writing says what is wrong with it. A network share's name is no file.
         */
        if (cause != EEXIST && cause != ENOENT && cause != EINVAL &&
            sw_path_kind_of(start) == SW_PATH_MISSING)
            return sw_fail(error, SW_ERROR_FILE, "%s: cannot make the folder: %s", start,
                           strerror(cause));
    }
    return true;
}

uint8_t *sw_read_file(const char *path, size_t limit, size_t *size, sw_error *error) {
    uint64_t stated = 0;
    FILE *file = sw_open_file(path, &stated, error);
    if (!file)
        return NULL;
    uint8_t *bytes = NULL;
    if (stated > limit)
        sw_set_error(error, SW_ERROR_LIMIT, "%s: is larger than the limit of %zu MiB", path,
                     limit >> 20);
    else
        bytes = sw_allocate((size_t)stated + 1, 1, error);
    if (bytes)
        *size = fread(bytes, 1, (size_t)stated, file);
    if (bytes && ferror(file)) {
        sw_set_error(error, SW_ERROR_FILE, "%s: cannot read: %s", path, strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size, bool to_disk) {
    bool written = (!size || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0 &&
                   (!to_disk || sw_system_sync(file));
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

/* Creates a file beside `path`. The caller frees its name, whether or not this succeeds. */
static FILE *create_draft(const char *path, char **draft) {
    enum { MOST_DRAFTS = 100 }; /* other writers may hold the first names */
    FILE *file = NULL;
    for (int attempt = 0; !file && attempt < MOST_DRAFTS && (!attempt || errno == EEXIST);
         attempt++) {
        sw_text name = {0};
        sw_text_print(&name, "%s.%d.tmp", path, attempt);
        free(*draft);
        *draft = sw_text_finish(&name, NULL);
        errno = ENOMEM;
        file = *draft ? sw_system_create(*draft, path) : NULL;
    }
    return file;
}

static bool refuse_folder(const char *path, sw_error *error) {
    return sw_fail(error, SW_ERROR_FILE, "%s: cannot write: it is a folder", path);
}

bool sw_check_writable(const char *path, char target[SW_LONGEST_PATH], sw_error *error) {
    sw_path_kind kind = sw_path_kind_of(path);
    snprintf(target, SW_LONGEST_PATH, "%s", path);
    if (kind == SW_PATH_FOLDER || kind == SW_PATH_OTHER)
        return kind == SW_PATH_OTHER || refuse_folder(path, error);
    char *draft = NULL;
    FILE *file = sw_system_follow_links(path, target) ? create_draft(target, &draft) : NULL;
    bool can = file != NULL;
    if (file) {
        fclose(file);
        sw_system_remove(draft);
    } else {
        sw_set_error(error, SW_ERROR_FILE, "%s: cannot write: %s", path,
                     errno == ENOENT ? "there is no such folder" : strerror(errno));
    }
    free(draft);
    return can;
}

/* Writes beside the file and renames, so that no reader ever sees half of it. */
static bool replace(const char *path, const void *bytes, size_t size) {
    char *draft = NULL;
    FILE *file = create_draft(path, &draft);
    bool done = file && write_and_close(file, bytes, size, true) && sw_system_rename(draft, path);
    int cause = errno;
    if (file && !done)
        sw_system_remove(draft);
    free(draft);
    errno = cause;
    return done;
}

bool sw_write_file(const char *path, const void *bytes, size_t size, sw_error *error) {
    sw_path_kind kind = sw_path_kind_of(path);
    if (kind == SW_PATH_FOLDER)
        return refuse_folder(path, error);
    bool done;
    if (kind == SW_PATH_OTHER) { /* renaming would replace the pipe or device itself */
        FILE *file = sw_system_open(path, "wb");
        done = file && write_and_close(file, bytes, size, false);
    } else {
        char target[SW_LONGEST_PATH];
        done = sw_system_follow_links(path, target) && replace(target, bytes, size);
    }
    return done || sw_fail(error, SW_ERROR_FILE, "%s: cannot write: %s", path, strerror(errno));
}
