#include "base/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

sw_path_kind sw_system_stat(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        return SW_PATH_MISSING;
    *size = (uint64_t)status.st_size;
    if (S_ISDIR(status.st_mode))
        return SW_PATH_FOLDER;
    return S_ISREG(status.st_mode) ? SW_PATH_FILE : SW_PATH_OTHER;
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

char *sw_system_resolve(const char *path) {
    return realpath(path, NULL);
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
