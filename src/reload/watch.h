/* Notices when files have changed and then settled. It polls paths, not open files, so it makes no
 * difference whether an editor writes in place, renames a new file over the old, or deletes first.
 */
#ifndef SW_RELOAD_WATCH_H
#define SW_RELOAD_WATCH_H

#include "atlas/index.h"

/* Zeroed, it watches nothing. */
typedef struct sw_watch {
    struct sw_watched *items;
    int count, capacity;
    sw_index by_path;
    /* In a folder, subfolders count, and files with these endings. They are looked at when its
     * names have changed, or at every poll if `thorough`. */
    const char *const *suffixes;
    bool thorough;

    int next; /* a long list is polled over several calls */
    bool changed, vanished;
    double polled_at, changed_at;
} sw_watch;

/* Adds a file or a folder. One that this watch or `earlier` has already keeps what is known of it,
 * so a save during a reload is not missed. */
bool sw_watch_add(sw_watch *watch, const sw_watch *earlier, const char *path, sw_error *error);
void sw_watch_free(sw_watch *watch);

/* True once for each burst of changes, when it has ended. Cheap enough to call every frame. */
bool sw_watch_settled(sw_watch *watch, double now);

#endif
