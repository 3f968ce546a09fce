/* People drop a descriptor along with its images, all the files of a multipack, or the whole folder
 * that they exported to, licence and all. */
#ifndef APP_WINDOW_WORKBENCH_DROPPED_H
#define APP_WINDOW_WORKBENCH_DROPPED_H

#include <spriteswarm.h>

typedef struct dropped {
    const char *
        *sheets; /* at least one; the list and all text are one block, for the caller to free */
    int count;
    const char *stray; /* the first file that was left out for being no sheet, or NULL */
} dropped;

/* Keeps, in their order, the paths that are sheets in their own right and not part of another's. */
bool dropped_sort_out(dropped *drop, const char *const *paths, int count, sw_error *error);

#endif
