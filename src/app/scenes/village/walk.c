#include "app/scenes/village/walk.h"

#include "base/random.h"

#include <string.h>

/* Legs are measured in strides of half a cell, so none cuts more than a closed cell's corner. */
enum { STRIDE = CELL / 2, SHORT_LEG = 6, LONG_LEG = 24 };

static sw_vec2 direction(int heading) {
    static const float cosines[HEADINGS] = {
        1,  0.9239F,  0.7071F,  0.3827F,  0, -0.3827F, -0.7071F, -0.9239F,
        -1, -0.9239F, -0.7071F, -0.3827F, 0, 0.3827F,  0.7071F,  0.9239F};
    return (sw_vec2){cosines[heading], cosines[(heading + HEADINGS * 3 / 4) % HEADINGS]};
}

static sw_vec2 along(sw_vec2 from, sw_vec2 way, float amount) {
    return (sw_vec2){from.x + way.x * amount, from.y + way.y * amount};
}

static int clear_strides(const village_plan *plan, const village_walker *walker, sw_vec2 from,
                         int heading, int wanted) {
    sw_vec2 way = direction(heading);
    int strides = 0;
    while (strides < wanted &&
           walker->zones >> plan_zone(plan, along(from, way, STRIDE * (strides + 1))) & 1)
        strides++;
    return strides;
}

/* Looks ahead first, then ever further to the side, so that characters follow the roads. Turns the
 * walker to the clearest way that it saw, and returns how many strides that is clear for. */
static int find_way(const village_plan *plan, village_walker *walker, sw_vec2 from) {
    int wanted = SHORT_LEG + random_int(&walker->seed, LONG_LEG - SHORT_LEG);
    int ahead = walker->heading, best = 0;
    for (int swerve = 1; swerve <= HEADINGS / 2 && best < SHORT_LEG; swerve *= 2) {
        int turn = random_int(&walker->seed, 2 * swerve + 1) - swerve;
        int heading = (ahead + turn + HEADINGS) % HEADINGS;
        int strides = clear_strides(plan, walker, from, heading, wanted);
        if (strides > best) {
            best = strides;
            walker->heading = (uint8_t)heading;
        }
    }
    return best;
}

static village_look look_for(int heading, bool resting) {
    sw_vec2 way = direction(heading);
    int facing = way.y > 0.8F ? FACING_UP : way.y < -0.8F ? FACING_DOWN : FACING_SIDE;
    return (village_look){(uint8_t)facing, facing == FACING_SIDE && way.x < 0, resting};
}

bool walk_choose_leg(const village_plan *plan, village_walker *walker, village_leg *leg) {
    static const int rest_percent[ZONE_COUNT] = {
        [ZONE_ROAD] = 12,    [ZONE_SQUARE] = 20, [ZONE_GREEN] = 45, [ZONE_FIELD] = 55,
        [ZONE_PASTURE] = 70, [ZONE_POND] = 40,   [ZONE_MEADOW] = 45};
    bool tired = random_int(&walker->seed, 100) < rest_percent[plan_zone(plan, leg->goal)];
    int strides = tired ? 0 : find_way(plan, walker, leg->goal);
    if (strides > 0) {
        sw_vec2 way = direction(walker->heading);
        leg->goal = along(leg->goal, way, STRIDE * strides);
        leg->velocity = along((sw_vec2){0}, way, walker->speed);
        leg->seconds_left = STRIDE * strides / walker->speed;
    } else {
        if (walker->look.resting) /* look about */
            walker->heading = (uint8_t)random_int(&walker->seed, HEADINGS);
        leg->velocity = (sw_vec2){0};
        leg->seconds_left = random_between(&walker->seed, 1, 4);
    }
    village_look before = walker->look;
    walker->look = look_for(walker->heading, strides == 0);
    return memcmp(&before, &walker->look, sizeof before) != 0;
}

void walk_dress(const village_state *village, int index, sw_sprites *sprites, sw_sprite sprite) {
    village_look look = village->walkers[index].look;
    const kind_clips *clips = &village->clips[village->walkers[index].kind];
    sw_sprite_set_clip(sprites, sprite, (look.resting ? clips->idle : clips->walk)[look.facing]);
    sw_sprite_set_flip(sprites, sprite, look.flipped, false);
}

typedef struct step_job {
    village_state *village;
    sw_vec2 *position;
    float seconds;
} step_job;

/* A position is measured back from the goal, so rounding never builds up and no step overshoots. */
static void step_range(void *context, int begin, int end) {
    const step_job step = *(const step_job *)context;
    village_leg *legs = step.village->legs;
    for (int i = begin; i < end; i++) {
        legs[i].seconds_left -= step.seconds;
        if (legs[i].seconds_left <= 0) {
            step.position[i] = legs[i].goal;
            step.village->turned[i] =
                walk_choose_leg(&step.village->plan, &step.village->walkers[i], &legs[i]);
        } else {
            step.position[i] = along(legs[i].goal, legs[i].velocity, -legs[i].seconds_left);
        }
    }
}

void walk_step(village_state *village, sw_sprites *sprites, float seconds) {
    sw_arrays arrays = sw_sprites_borrow(sprites, SW_FIELD_POSITION);
    sw_sprites_parallel_for(sprites, village->count, step_range,
                            &(step_job){village, arrays.position, seconds});

    /* Only one thread may call the store. */
    uint8_t *next = village->turned, *end = next + village->count;
    while ((next = memchr(next, 1, end - next))) {
        int index = (int)(next - village->turned);
        walk_dress(village, index, sprites, sw_sprites_find(sprites, arrays.id[index]));
        *next++ = 0;
    }
}
