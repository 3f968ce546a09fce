/* A framebuffer off screen, with colour and depth. */
#ifndef APP_PLATFORM_TARGET_H
#define APP_PLATFORM_TARGET_H

#include <spriteswarm.h>

typedef struct target {
    unsigned framebuffer, buffers[2];
} target;

/* Leaves it bound. Destroy it whether or not this succeeds; that binds the window's again. */
bool target_create(target *target, int width, int height, bool floats, sw_error *error);
void target_destroy(target *target);

#endif
