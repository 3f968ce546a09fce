/* Preloaded to play a slow machine: by its clock, all work takes a hundred times as long. */
#include "../support/preload.h"

#include <time.h>

enum { SLOWDOWN = 100, NANOSECONDS = 1000000000 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t clock, struct timespec *now) {
    const int status = REAL(clock_gettime)(clock, now);
    if (status == 0 && clock == CLOCK_MONOTONIC) {
        const long long fraction = (long long)now->tv_nsec * SLOWDOWN;
        now->tv_sec = now->tv_sec * SLOWDOWN + fraction / NANOSECONDS;
        now->tv_nsec = fraction % NANOSECONDS;
    }
    return status;
}
