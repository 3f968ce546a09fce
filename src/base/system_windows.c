#include "base/system.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

typedef struct wide_text {
    wchar_t chars[SW_LONGEST_PATH];
} wide_text;

/* What does not fit becomes the empty path, which every call refuses. */
static wide_text widen(const char *text) {
    wide_text wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.chars, SW_LONGEST_PATH))
        wide.chars[0] = 0;
    return wide;
}

static bool narrow(const wchar_t *wide, char text[SW_LONGEST_PATH]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, SW_LONGEST_PATH, NULL, NULL) > 0;
}

/* Opens a file or folder only to ask about it, which gets in no other program's way. */
static HANDLE open_to_query(const char *path, DWORD disposition) {
    return CreateFileW(widen(path).chars, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static uint64_t nanoseconds(uint64_t file_time) {
    const uint64_t unix_epoch = 116444736000000000; /* a file's time counts 100 ns from 1601 */
    return (file_time - unix_epoch) * 100;
}

sw_file_status sw_stat(const char *path) {
    HANDLE handle = open_to_query(path, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE)
        return (sw_file_status){.kind = SW_PATH_MISSING};
    BY_HANDLE_FILE_INFORMATION file;
    FILE_BASIC_INFO times;
    bool on_disk = GetFileType(handle) == FILE_TYPE_DISK &&
                   GetFileInformationByHandle(handle, &file) &&
                   GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    CloseHandle(handle);
    if (!on_disk)
        return (sw_file_status){.kind = SW_PATH_OTHER};
    uint64_t written = (uint64_t)times.LastWriteTime.QuadPart;
    uint64_t changed = (uint64_t)times.ChangeTime.QuadPart; /* 0 on FAT, which keeps none */
    bool is_folder = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (sw_file_status){.kind = is_folder ? SW_PATH_FOLDER : SW_PATH_FILE,
                            .size = joined(file.nFileSizeHigh, file.nFileSizeLow),
                            .device = file.dwVolumeSerialNumber,
                            .inode = joined(file.nFileIndexHigh, file.nFileIndexLow),
                            .written_ns = nanoseconds(written),
                            .changed_ns = nanoseconds(changed ? changed : written)};
}

double sw_file_age(const sw_file_status *file) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    uint64_t now_ns = nanoseconds(joined(now.dwHighDateTime, now.dwLowDateTime));
    return ((double)now_ns - (double)file->changed_ns) / 1e9;
}

bool sw_path_is_taken(const char *path) {
    return GetFileAttributesW(widen(path).chars) != INVALID_FILE_ATTRIBUTES;
}

FILE *sw_system_open(const char *path, const char *mode) {
    return _wfopen(widen(path).chars, widen(mode).chars);
}

FILE *sw_system_create(const char *path, const char *original) {
    enum { MAY_WRITE = 2 };
    if (_waccess(widen(original).chars, MAY_WRITE) != 0 && errno == EACCES)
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

bool sw_system_make_folder(const char *path) {
    return _wmkdir(widen(path).chars) == 0;
}

bool sw_system_follow_links(const char *path, char target[SW_LONGEST_PATH]) {
    DWORD attributes = GetFileAttributesW(widen(path).chars);
    errno = ENAMETOOLONG;
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return snprintf(target, SW_LONGEST_PATH, "%s", path) < SW_LONGEST_PATH;
    /* Only an open file tells where a link leads, so a missing one is made for a moment. */
    HANDLE handle = open_to_query(path, OPEN_ALWAYS);
    bool made = GetLastError() != ERROR_ALREADY_EXISTS;
    errno = ENOENT;
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    wide_text end;
    DWORD length = GetFinalPathNameByHandleW(handle, end.chars, SW_LONGEST_PATH, 0);
    CloseHandle(handle);
    bool found = length > 0 && length < SW_LONGEST_PATH && narrow(end.chars, target);
    if (found && made)
        DeleteFileW(end.chars);
    return found;
}

bool sw_program_path(char path[SW_LONGEST_PATH]) {
    wide_text wide;
    DWORD length = GetModuleFileNameW(NULL, wide.chars, SW_LONGEST_PATH);
    return length > 0 && length < SW_LONGEST_PATH && narrow(wide.chars, path);
}

bool sw_list_folder(const char *folder, bool (*visit)(void *context, const char *name),
                    void *context) {
    char pattern[SW_LONGEST_PATH], name[SW_LONGEST_PATH];
    if (!sw_path_join(pattern, folder, "*"))
        return true;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(widen(pattern).chars, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return true;
    bool going = true;
    do {
        if (narrow(entry.cFileName, name))
            going = visit(context, name);
    } while (going && FindNextFileW(listing, &entry));
    FindClose(listing);
    return going;
}
