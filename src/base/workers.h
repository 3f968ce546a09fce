/* A parallel-for. A range is cut into parts, which the caller and the workers take as they come
 * free, so a thread that is held up costs one part and not half the work. The cuts depend only on
 * the count and the number of threads: a second pass meets the same parts as the first. */
#ifndef SW_BASE_WORKERS_H
#define SW_BASE_WORKERS_H

#include <spriteswarm.h>

enum { SW_MAX_PARTS = 64 };

typedef struct sw_workers sw_workers;

/* `begin` is a multiple of 64, so no two parts write to one cache line. */
typedef struct sw_part {
    int index, begin, end;
} sw_part;

typedef void sw_part_work(void *context, sw_part part);

/* `threads` counts the caller's; 0 means the cores available. */
sw_workers *sw_workers_create(int threads, sw_error *error);
void sw_workers_destroy(sw_workers *workers);
int sw_workers_threads(const sw_workers *workers);

/* Returns the number of parts once all are done. */
int sw_workers_run(sw_workers *workers, int count, sw_part_work *work, void *context);

#endif
