/* Allocation that checks its arithmetic and reports its failure. Release all of it with free. */
#ifndef SW_BASE_MEMORY_H
#define SW_BASE_MEMORY_H

#include <spriteswarm.h>

#define SW_COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Each gives `b` if `a` is not a number. */
#define SW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Zeroed, and not NULL even for no elements. */
void *sw_allocate(size_t count, size_t size, sw_error *error);

/* `array` is the address of a pointer, which a failure leaves as it was. */
bool sw_resize(void *array, size_t count, size_t size, sw_error *error);

/* Makes room for `needed` elements, at least doubling, so that appending takes linear time. */
bool sw_reserve(void *array, int *capacity, int needed, size_t size, sw_error *error);

char *sw_copy_text(const char *text, size_t length, sw_error *error);

#endif
