/* The few threading calls that the worker pool needs, over pthreads or Win32. C11's threads.h is
 * missing on macOS and MinGW. */
#ifndef SW_BASE_THREAD_H
#define SW_BASE_THREAD_H

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>
typedef HANDLE sw_thread_handle;
typedef struct sw_gate {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} sw_gate;
#else
#include <pthread.h>
typedef pthread_t sw_thread_handle;
typedef struct sw_gate {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} sw_gate;
#endif

typedef struct sw_thread {
    void (*run)(void *context);
    void *context;
    sw_thread_handle handle;
} sw_thread;

bool sw_thread_start(sw_thread *thread);
void sw_thread_join(sw_thread *thread);
int sw_cores_available(void);

/* Threads sleep at a gate until `is_open` holds. Whoever makes it hold then wakes them. */
void sw_gate_init(sw_gate *gate);
void sw_gate_free(sw_gate *gate);
void sw_gate_wait(sw_gate *gate, bool (*is_open)(void *context), void *context);
void sw_gate_wake(sw_gate *gate);

#endif
