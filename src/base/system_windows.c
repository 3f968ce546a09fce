#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_PATH = 4096 };

typedef struct wide_text {
    wchar_t chars[LONGEST_PATH];
} wide_text;

/* What does not fit becomes the empty path, which every call refuses. */
static wide_text widen(const char *text) {
    wide_text wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.chars, LONGEST_PATH))
        wide.chars[0] = 0;
    return wide;
}

sw_path_kind sw_system_stat(const char *path, uint64_t *size) {
    struct _stat64 status;
    if (_wstat64(widen(path).chars, &status) != 0)
        return SW_PATH_MISSING;
    *size = (uint64_t)status.st_size;
    if (status.st_mode & _S_IFDIR)
        return SW_PATH_FOLDER;
    return status.st_mode & _S_IFREG ? SW_PATH_FILE : SW_PATH_OTHER;
}

FILE *sw_system_open(const char *path, const char *mode) {
    return _wfopen(widen(path).chars, widen(mode).chars);
}

FILE *sw_system_create(const char *path, const char *original) {
    if (_waccess(widen(original).chars, 2) != 0 && errno == EACCES)
        return NULL;
    int descriptor =
        _wopen(widen(path).chars, _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

bool sw_system_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool sw_system_rename(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExW(widen(from).chars, widen(to).chars, MOVEFILE_REPLACE_EXISTING);
}

void sw_system_remove(const char *path) {
    _wremove(widen(path).chars);
}

char *sw_system_resolve(const char *path) {
    (void)path;
    return NULL;
}

bool sw_list_folder(const char *folder, bool (*visit)(void *context, const char *name),
                    void *context) {
    char pattern[LONGEST_PATH], name[MAX_PATH * 3];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(widen(pattern).chars, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return true;
    bool going = true;
    do {
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
            going = visit(context, name);
    } while (going && FindNextFileW(listing, &entry));
    FindClose(listing);
    return going;
}
