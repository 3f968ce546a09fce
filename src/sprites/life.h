/* Sprites that remove themselves. Their lives are a list of their own, so a step costs only what
 * they do. */
#ifndef SW_SPRITES_LIFE_H
#define SW_SPRITES_LIFE_H

#include <spriteswarm.h>

typedef struct sw_mortal {
    sw_sprite sprite; /* or zero, once its life has been replaced */
    sw_ticks born, span;
    sw_life life;
    /* Each step works from the start, so that nothing adds up however time is cut. */
    sw_vec2 first_place, first_scale;
    float first_alpha;
    /* What the last step left. A value that differs has been set by the caller. */
    sw_vec2 place, scale;
    uint8_t alpha;
    float left; /* of its life, from 1 to 0 */
    double age;
} sw_mortal;

typedef struct sw_lives {
    sw_mortal *mortals;
    sw_event *deaths; /* in the latest step; there is room for all */
    int count, capacity, death_count, death_capacity;
} sw_lives;

static inline bool sw_life_ends(const sw_life *life) {
    return life->seconds != 0 || life->with_clip;
}

/* Whether a sprite that shows that clip can have the life. */
bool sw_life_check(const sw_life *life, int clip, sw_error *error);

/* Makes room for that many more. */
bool sw_lives_reserve(sw_sprites *sprites, int more, sw_error *error);
void sw_life_start(sw_sprites *sprites, int row, const sw_life *life);

/* What is left of a row's life; zeroes if it has none. */
sw_life sw_life_left(const sw_sprites *sprites, int row);

/* Once the clock has moved. */
void sw_lives_step(sw_sprites *sprites);

#endif
