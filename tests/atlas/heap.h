/* An allocator that a test can watch, cap, and make fail. With glibc it replaces malloc for the
 * whole process, cJSON, expat and giflib included. A sanitizer has replaced malloc already, so
 * there the linker's --wrap gives it our own calls only. */
#ifndef TESTS_ATLAS_HEAP_H
#define TESTS_ATLAS_HEAP_H

#include <stdint.h>

typedef struct test_heap {
    int64_t calls;
    int64_t failing_call; /* counted from 1; 0 for none */
    int64_t held, peak;   /* bytes */
    int64_t cap;          /* on `held`; 0 for none */
} test_heap;

/* Volatile, since compilers take it that malloc changes nothing of ours. */
extern volatile test_heap heap;

#endif
