#include "reload/watch.h"

#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PATHS_PER_CALL = 512 };

static const double POLL_SECONDS = 0.025, SETTLE_SECONDS = 0.05;

/* Between polls while nothing has changed. In a browser, a look at a file costs ten times as much.
 */
#ifdef __EMSCRIPTEN__
static const double IDLE_SECONDS = 0.1;
#else
static const double IDLE_SECONDS = 0.025;
#endif

/* A file that has just vanished or been emptied is most likely in the middle of being saved. */
static const double ABSENCE_SECONDS = 1.5;

/* File times are coarse, so a folder can change again this soon and keep its stamp. */
static const double COARSEST_SECONDS = 2;

typedef struct sw_watched {
    char *path;
    uint64_t stamp;    /* changes whenever it is written or replaced */
    uint64_t contents; /* of a folder: the stamps of its files, summed, since they have no order */
    uint64_t bytes;    /* their hash, while `was_young` */
    bool is_folder, vanished, was_young;
} watched;

static uint64_t mix(uint64_t hash, uint64_t part) {
    hash = (hash ^ part) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t stamp_of(sw_file_status file) {
    return mix(mix(mix(mix(0, file.inode), file.size), file.written_ns), file.changed_ns);
}

/* Where times are whole seconds, as in a browser, a young file can be saved again and keep its
 * stamp. So a small one is read, until once after it has grown old. Returns whether it changed. */
static bool look_at_bytes(watched *item, sw_file_status file, double age) {
    enum { SMALL = 1 << 20, SECOND = 1000000000 };
    bool is_young = file.kind == SW_PATH_FILE && file.size <= SMALL &&
                    file.changed_ns % SECOND == 0 && age < COARSEST_SECONDS;
    if (!is_young && !item->was_young)
        return false;
    size_t size = 0;
    uint8_t *bytes = sw_read_file(item->path, SMALL, &size, NULL);
    uint64_t hash = 0;
    for (size_t i = 0; bytes && i < size; i++)
        hash = mix(hash, bytes[i]);
    free(bytes);
    bool changed = item->was_young && hash != item->bytes;
    item->bytes = hash;
    item->was_young = is_young;
    return changed;
}

typedef struct listing {
    const char *folder;
    const char *const *suffixes;
    uint64_t sum;
} listing;

static bool add_stamp(void *context, const char *name) {
    listing *list = context;
    const char *const *suffix = list->suffixes;
    while (*suffix && !sw_path_ends_with(name, *suffix))
        suffix++;
    char path[SW_LONGEST_PATH];
    if (*name == '.' || !sw_path_join(path, list->folder, name))
        return true;
    sw_file_status file = sw_stat(path);
    if (file.kind == SW_PATH_FOLDER) /* it counts by being there, and may bring new frames */
        list->sum += stamp_of((sw_file_status){.inode = file.inode, .size = 1});
    else if (*suffix)
        list->sum += stamp_of(file);
    return true;
}

/* Returns whether they have changed. */
static bool look_at_contents(const sw_watch *watch, watched *item) {
    listing list = {item->path, watch->suffixes, 0};
    sw_list_folder(item->path, add_stamp, &list);
    bool changed = list.sum != item->contents;
    item->contents = list.sum;
    return changed;
}

/* Returns the seconds since it changed, or -1 if it has not since the last look. */
static double look_at(const sw_watch *watch, watched *item) {
    sw_file_status file = sw_stat(item->path);
    bool changed = stamp_of(file) != item->stamp, was_folder = item->is_folder;
    double age = file.kind == SW_PATH_MISSING ? 0 : fmax(sw_file_age(&file), 0);
    changed |= look_at_bytes(item, file, age);
    item->stamp = stamp_of(file);
    item->is_folder = file.kind == SW_PATH_FOLDER;
    if (item->is_folder) {
        bool lists = changed || watch->thorough || age < COARSEST_SECONDS;
        changed = (lists && look_at_contents(watch, item)) || !was_folder;
        age = 0;
    }
    if (changed)
        item->vanished = !item->is_folder && !file.size;
    return changed ? age : -1;
}

bool sw_watch_add(sw_watch *watch, const sw_watch *earlier, const char *path, sw_error *error) {
    size_t length = strlen(path);
    if (sw_index_find(&watch->by_path, path, length) >= 0)
        return true;
    int known = sw_index_find(&earlier->by_path, path, length), count = watch->count;
    watched item = known < 0 ? (watched){.path = NULL} : earlier->items[known];
    if (!sw_reserve(&watch->items, &watch->capacity, count + 1, sizeof item, error) ||
        !sw_index_reserve(&watch->by_path, count + 1, error) ||
        !(item.path = sw_copy_text(path, length, error)))
        return false;
    if (known < 0) {
        look_at(watch, &item);
        item.vanished = false;
    }
    watch->items[watch->count++] = item;
    sw_index_add(&watch->by_path, item.path, length, count);
    return true;
}

void sw_watch_free(sw_watch *watch) {
    for (int i = 0; i < watch->count; i++)
        free(watch->items[i].path);
    free(watch->items);
    free(watch->by_path.slots);
}

static void poll_some(sw_watch *watch, double now) {
    double since_poll = now - watch->polled_at;
    watch->polled_at = now;
    watch->vanished &= watch->next > 0;
    for (int end = SW_MIN(watch->next + PATHS_PER_CALL, watch->count); watch->next < end;) {
        watched *item = &watch->items[watch->next++];
        double age = look_at(watch, item);
        watch->vanished |= item->vanished;
        if (age < 0)
            continue;
        /* When frames are slow, a file may have settled before it is first seen. Its own time is
         * believed only if it falls between the two polls. */
        watch->changed_at = fmax(watch->changed_at, now - (age < since_poll ? age : 0));
        watch->changed = true;
    }
    if (watch->next == watch->count)
        watch->next = 0;
}

bool sw_watch_settled(sw_watch *watch, double now) {
    if (!watch->next && now - watch->polled_at < (watch->changed ? POLL_SECONDS : IDLE_SECONDS))
        return false;
    poll_some(watch, now);
    double wait = watch->vanished ? ABSENCE_SECONDS : SETTLE_SECONDS;
    if (watch->next || !watch->changed || now - watch->changed_at < wait)
        return false;
    watch->changed = false;
    for (watched *item = watch->items; item < watch->items + watch->count; item++) {
        item->vanished = false;
        if (item->is_folder) /* it has yet to see the files that were written in place */
            look_at_contents(watch, item);
    }
    return true;
}
