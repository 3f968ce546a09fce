#include "base/thread.h"

static DWORD WINAPI enter(void *argument) {
    sw_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool sw_thread_start(sw_thread *thread) {
    thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void sw_thread_join(sw_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

int sw_cores_available(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

void sw_gate_init(sw_gate *gate) {
    InitializeSRWLock(&gate->lock);
    InitializeConditionVariable(&gate->changed);
}

void sw_gate_free(sw_gate *gate) {
    (void)gate;
}

void sw_gate_wait(sw_gate *gate, bool (*is_open)(void *context), void *context) {
    AcquireSRWLockExclusive(&gate->lock);
    while (!is_open(context))
        SleepConditionVariableSRW(&gate->changed, &gate->lock, INFINITE, 0);
    ReleaseSRWLockExclusive(&gate->lock);
}

void sw_gate_wake(sw_gate *gate) {
    AcquireSRWLockExclusive(&gate->lock);
    WakeAllConditionVariable(&gate->changed);
    ReleaseSRWLockExclusive(&gate->lock);
}
