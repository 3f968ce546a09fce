#include "base/nearest.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum { COMPARED = 64 }; /* characters of a name */

/* An edit distance in which a character that was left out costs least, since people shorten names.
 */
static int distance_between(const char *typed, const char *name, int length) {
    enum { LEFT_OUT = 1, WRONG = 3 };
    int costs[COMPARED + 1] = {0};
    length = SW_MIN(length, COMPARED);
    for (int n = 0; n <= length; n++)
        costs[n] = n * LEFT_OUT;
    for (int i = 0; i < COMPARED && typed[i]; i++) {
        int diagonal = costs[0];
        costs[0] += WRONG;
        for (int n = 1; n <= length; n++) {
            int swapped = diagonal + (typed[i] == name[n - 1] ? 0 : WRONG);
            diagonal = costs[n];
            costs[n] = SW_MIN(swapped, SW_MIN(diagonal + WRONG, costs[n - 1] + LEFT_OUT));
        }
    }
    return costs[length];
}

void sw_nearest_offer(sw_nearest *nearest, const char *name, int length) {
    for (int i = 0; i < nearest->count; i++)
        if (nearest->best[i].length == length &&
            !memcmp(nearest->best[i].chars, name, (size_t)length))
            return;
    sw_near_name carried = {name, length, distance_between(nearest->wanted, name, length)};
    for (int i = 0; i < nearest->count; i++)
        if (carried.distance < nearest->best[i].distance) {
            sw_near_name displaced = nearest->best[i];
            nearest->best[i] = carried;
            carried = displaced;
        }
    if (nearest->count < SW_NEAREST_FEW)
        nearest->best[nearest->count++] = carried;
}

void sw_nearest_add_to_error(const sw_nearest *nearest, sw_error *error) {
    for (int i = 0; i < nearest->count; i++)
        sw_add_to_error(error, "%s%.*s", i ? ", " : "; the nearest names are ",
                        nearest->best[i].length, nearest->best[i].chars);
}
