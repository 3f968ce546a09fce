#include "base/thread.h"

#include <sched.h>
#include <unistd.h>

static void *enter(void *argument) {
    sw_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool sw_thread_start(sw_thread *thread) {
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

void sw_thread_join(sw_thread *thread) {
    pthread_join(thread->handle, NULL);
}

int sw_cores_available(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

void sw_gate_init(sw_gate *gate) {
    pthread_mutex_init(&gate->lock, NULL);
    pthread_cond_init(&gate->changed, NULL);
}

void sw_gate_free(sw_gate *gate) {
    pthread_cond_destroy(&gate->changed);
    pthread_mutex_destroy(&gate->lock);
}

void sw_gate_wait(sw_gate *gate, bool (*is_open)(void *context), void *context) {
    pthread_mutex_lock(&gate->lock);
    while (!is_open(context))
        pthread_cond_wait(&gate->changed, &gate->lock);
    pthread_mutex_unlock(&gate->lock);
}

void sw_gate_wake(sw_gate *gate) {
    pthread_mutex_lock(&gate->lock);
    pthread_cond_broadcast(&gate->changed);
    pthread_mutex_unlock(&gate->lock);
}
