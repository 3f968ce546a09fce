/* Picks the few known names that are most like a wrong one, for an error to offer. */
#ifndef SW_BASE_NEAREST_H
#define SW_BASE_NEAREST_H

#include <spriteswarm.h>

enum { SW_NEAREST_FEW = 3 };

typedef struct sw_near_name {
    const char *chars;
    int length, distance;
} sw_near_name;

/* Start it with `wanted` alone. It keeps pointers to the names that it is offered. */
typedef struct sw_nearest {
    const char *wanted;
    sw_near_name best[SW_NEAREST_FEW];
    int count;
} sw_nearest;

void sw_nearest_offer(sw_nearest *nearest, const char *name, int length);

/* Adds "; the nearest are a, b, c", unless nothing was offered. */
void sw_nearest_add_to_error(const sw_nearest *nearest, sw_error *error);

#endif
