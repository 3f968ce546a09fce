/* Memory for the many small things that live as long as their owner: names, warnings and the
 * lists in clips. Nothing in an arena moves, and all of it is freed at once. */
#ifndef SW_ATLAS_ARENA_H
#define SW_ATLAS_ARENA_H

#include <spriteswarm.h>

/* Start it zeroed. */
typedef struct sw_arena {
    struct sw_block *newest;
} sw_arena;

/* Zeroed, and aligned for a double. */
void *sw_arena_take(sw_arena *arena, size_t size, sw_error *error);
char *sw_arena_text(sw_arena *arena, const char *text, size_t length, sw_error *error);
void sw_arena_free(sw_arena *arena);

#endif
