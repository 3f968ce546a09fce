#include "atlas/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdbool.h>

#ifdef HEAP_WRAPPED
#define OURS(name) __wrap_##name
#define REAL(name) __real_##name
#else
#define OURS(name) name
#define REAL(name) __libc_##name
#endif

/* NOLINTBEGIN: the linker and glibc choose these names and parameters. */
void *REAL(calloc)(size_t count, size_t size), *REAL(realloc)(void *old, size_t size);
void REAL(free)(void *memory);
void *OURS(malloc)(size_t size), *OURS(calloc)(size_t count, size_t size);
void *OURS(realloc)(void *old, size_t size), OURS(free)(void *memory);

volatile test_heap heap;

static bool refuses(size_t size) {
    bool refused =
        ++heap.calls == heap.failing_call || (heap.cap && heap.held + (int64_t)size > heap.cap);
    if (refused)
        errno = ENOMEM;
    return refused;
}

static void *taken(void *memory, int64_t old_size) {
    if (memory)
        heap.held += (int64_t)malloc_usable_size(memory) - old_size;
    if (heap.peak < heap.held)
        heap.peak = heap.held;
    return memory;
}

void *OURS(realloc)(void *old, size_t size) {
    int64_t before = (int64_t)malloc_usable_size(old);
    return taken(refuses(size) ? NULL : REAL(realloc)(old, size), before);
}

void *OURS(calloc)(size_t count, size_t size) {
    return taken(refuses(count * size) ? NULL : REAL(calloc)(count, size), 0);
}

void *OURS(malloc)(size_t size) {
    return OURS(calloc)(1, size);
}

void OURS(free)(void *memory) {
    heap.held -= (int64_t)malloc_usable_size(memory);
    REAL(free)(memory);
}
/* NOLINTEND */
