#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

sw_file_status sw_stat(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return (sw_file_status){.kind = SW_PATH_MISSING};
    sw_path_kind kind = S_ISREG(file.st_mode) ? SW_PATH_FILE : SW_PATH_OTHER;
    return (sw_file_status){.kind = S_ISDIR(file.st_mode) ? SW_PATH_FOLDER : kind,
                            .size = (uint64_t)file.st_size,
                            .device = (uint64_t)file.st_dev,
                            .inode = file.st_ino,
                            .written_ns = nanoseconds(file.st_mtim),
                            .changed_ns = nanoseconds(file.st_ctim)};
}

double sw_file_age(const sw_file_status *file) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return ((double)nanoseconds(now) - (double)file->changed_ns) / 1e9;
}

bool sw_path_is_taken(const char *path) {
    struct stat file;
    return lstat(path, &file) == 0;
}

FILE *sw_system_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *sw_system_create(const char *path, const char *original) {
    struct stat status;
    bool replaces = stat(original, &status) == 0;
    if (replaces && access(original, W_OK) != 0)
        return NULL;
    FILE *file = fopen(path, "wbx");
    if (file && replaces)
        fchmod(fileno(file), status.st_mode & 0777);
    return file;
}

bool sw_system_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool sw_system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void sw_system_remove(const char *path) {
    unlink(path);
}

bool sw_system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

/* realpath would fail where the last link leads to a file that is yet to be made. */
bool sw_system_follow_links(const char *path, char target[SW_LONGEST_PATH]) {
    enum { MOST_LINKS = 40 }; /* as many as Linux follows */
    char link[SW_LONGEST_PATH];
    size_t kept = 0, length = strlen(path);
    for (int i = 0; i <= MOST_LINKS; i++) {
        if (kept + length >= SW_LONGEST_PATH) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(target + kept, i ? link : path, length);
        target[kept + length] = '\0';
        ssize_t size = readlink(target, link, sizeof link);
        if (size <= 0)
            return true;
        length = (size_t)size;
        /* A relative link starts from its own folder. */
        kept = *link == '/' ? 0 : (size_t)(sw_path_name(target) - target);
    }
    errno = ELOOP;
    return false;
}

bool sw_program_path(char path[SW_LONGEST_PATH]) {
    char link[SW_LONGEST_PATH] = "/proc/self/exe";
#ifdef __APPLE__
    if (_NSGetExecutablePath(link, &(uint32_t){SW_LONGEST_PATH}) != 0)
        return false;
#endif
    char *real = realpath(link, NULL);
    bool found = real && snprintf(path, SW_LONGEST_PATH, "%s", real) < SW_LONGEST_PATH;
    free(real);
    return found;
}

bool sw_list_folder(const char *folder, bool (*visit)(void *context, const char *name),
                    void *context) {
    DIR *listing = opendir(folder);
    if (!listing)
        return true;
    bool going = true;
    for (struct dirent *entry; going && (entry = readdir(listing));)
        going = visit(context, entry->d_name);
    closedir(listing);
    return going;
}
