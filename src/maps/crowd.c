/* Crowds that wander within a shape. */
#include "maps/map.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

enum { TRIES_FOR_A_HOME = 1000, TRIES_FOR_A_STOP = 12, LEGS = 2 * (SW_STOPS - 1) };

static float side_of(sw_vec2 from, sw_vec2 to, sw_vec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static bool stays_within(const sw_map_object *shape, sw_vec2 from, sw_vec2 to) {
    for (int i = 0, last = shape->point_count - 1; i < shape->point_count; last = i++) {
        const sw_vec2 a = shape->points[last], b = shape->points[i];
        if (side_of(from, to, a) * side_of(from, to, b) <= 0 &&
            side_of(a, b, from) * side_of(a, b, to) <= 0)
            return false;
    }
    return sw_map_object_holds(shape, to);
}

static sw_vec2 choose_home(const sw_map_object *shape, uint64_t *seed) {
    const sw_box box = shape->bounds;
    for (int i = 0; i < TRIES_FOR_A_HOME; i++) {
        const float x = random_between(seed, box.low.x, box.high.x),
                    y = random_between(seed, box.low.y, box.high.y);
        if (sw_map_object_holds(shape, (sw_vec2){x, y}))
            return (sw_vec2){x, y};
    }
    return shape->points[0];
}

/* Where there is little room, it tries ever shorter legs. */
static sw_vec2 choose_stop(const sw_map_object *shape, sw_vec2 from, float longest,
                           uint64_t *seed) {
    for (int i = 0; i < TRIES_FOR_A_STOP; i++) {
        const float length = random_between(seed, 0.5F, 1) * longest / (float)(1 + i * i / 16.0);
        const sw_vec2 leg = sw_turned((sw_vec2){length, 0}, random_between(seed, 0, 360));
        const sw_vec2 to = {from.x + leg.x, from.y + leg.y};
        if (stays_within(shape, from, to))
            return to;
    }
    return from;
}

static sw_vec2 between(sw_vec2 from, sw_vec2 to, float share) {
    return (sw_vec2){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static float distance(sw_vec2 a, sw_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

/* For a polyline, or a shape with no room: each walker keeps to one of its sides. */
static void choose_stops_on_line(const sw_map_object *shape, sw_walker *walker, uint64_t *seed) {
    const sw_vec2 *side = shape->points;
    float total = 0;
    for (const sw_vec2 *next = shape->points; next + 1 < shape->points + shape->point_count;
         next++) {
        total += distance(next[0], next[1]);
        side = random_between(seed, 0, total) < distance(next[0], next[1]) ? next : side;
    }
    const float longest =
        fminf(walker->speed * walker->leg_seconds / distance(side[0], side[1]), 1);
    float share = random_between(seed, 0, 1);
    for (int i = 0; i < SW_STOPS; i++) {
        walker->stops[i] = between(side[0], side[1], share);
        share = random_between(seed, fmaxf(share - longest, 0), fminf(share + longest, 1));
    }
}

static sw_walker make_walker(const sw_map *map, const sw_thing *thing, uint64_t *seed) {
    sw_walker walker = {.gait = &thing->gaits[random_int(seed, thing->gait_count)], .look = -1};
    const float height =
        (float)sw_map_first_frame(map, walker.gait->walk[SW_FACING_RIGHT])->ink.height;
    walker.speed = (thing->speed < 0 ? height : thing->speed) * random_between(seed, 0.8F, 1.2F);
    walker.leg_seconds = random_between(seed, 3, 6);
    walker.head_start = random_between(seed, 0, LEGS * walker.leg_seconds);
    const sw_box box = thing->shown.bounds;
    if (thing->shown.shape == SW_MAP_POLYLINE || box.low.x == box.high.x ||
        box.low.y == box.high.y) {
        choose_stops_on_line(&thing->shown, &walker, seed);
        return walker;
    }
    walker.stops[0] = choose_home(&thing->shown, seed);
    for (int i = 1; i < SW_STOPS; i++)
        walker.stops[i] = choose_stop(&thing->shown, walker.stops[i - 1],
                                      walker.speed * walker.leg_seconds, seed);
    return walker;
}

bool sw_map_add_crowd(sw_map *map, int index, sw_error *error) {
    const sw_thing *thing = &map->data->things[index];
    sw_live_thing *live = &map->things[index];
    if (!(live->walkers = sw_allocate((size_t)thing->crowd, sizeof(sw_walker), error)))
        return false;
    map->crowds[map->crowd_count++] = index;
    uint64_t seed = map->desc.seed << 32 ^ (uint64_t)(thing->shown.id ? thing->shown.id : index);
    while (live->walker_count < thing->crowd) {
        sw_walker *walker = &live->walkers[live->walker_count++];
        *walker = make_walker(map, thing, &seed);
        const int clip = walker->gait->walk[SW_FACING_RIGHT];
        const sw_sprite_desc desc =
            sw_map_look(map, &map->data->layers[thing->shown.map_layer], &thing->look, clip);
        const sw_vec2 middle = {0, (float)sw_map_first_frame(map, clip)->ink.height / 2};
        walker->sprite = sw_sprite_add(map->sprites, &desc, error);
        if (!walker->sprite.generation ||
            !sw_map_add_light(map, &thing->look, &walker->sprite, middle, error))
            return false;
    }
    sw_map_move_crowd(map, index);
    return true;
}

static void dress(sw_map *map, sw_walker *walker, sw_vec2 leg, bool rests) {
    const sw_gait *gait = walker->gait;
    sw_facing facing = leg.y > 0 ? SW_FACING_UP : SW_FACING_DOWN;
    if (fabsf(leg.x) > fabsf(leg.y) || gait->walk[facing] == SW_NO_CLIP)
        facing = leg.x < 0 ? SW_FACING_LEFT : SW_FACING_RIGHT;
    if (walker->look == 2 * (int)facing + rests)
        return;
    walker->look = 2 * (int)facing + rests;
    int clip = sw_map_clip(map, rests && gait->rest[facing] != SW_NO_CLIP ? gait->rest[facing]
                                                                          : gait->walk[facing]);
    if (rests && gait->rest[facing] == SW_NO_CLIP && walker->speed > 0)
        clip = SW_STILL(map->atlas->clips[clip].frames[0]);
    sw_sprite_set_clip(map->sprites, walker->sprite, clip);
    sw_sprite_seek(map->sprites, walker->sprite, map->seconds + walker->head_start);
    sw_sprite_set_flip(map->sprites, walker->sprite, gait->mirrors[facing], false);
}

/* Each leg takes the same time, and what the walk leaves of that is a rest. */
void sw_map_move_crowd(sw_map *map, int index) {
    const sw_live_thing *live = &map->things[index];
    const sw_vec2 shift = map->layers[map->data->things[index].shown.map_layer].shift;
    for (sw_walker *walker = live->walkers; walker < live->walkers + live->walker_count; walker++) {
        const double legs = (map->seconds + walker->head_start) / walker->leg_seconds;
        const int number = (int)((int64_t)legs % LEGS);
        const sw_vec2 from = walker->stops[SW_MIN(number, LEGS - number)],
                      to = walker->stops[SW_MIN(number + 1, LEGS - number - 1)];
        const sw_vec2 leg = {to.x - from.x, to.y - from.y};
        const float walked =
            (float)(legs - (double)(int64_t)legs) * walker->leg_seconds * walker->speed;
        const float length = sqrtf(leg.x * leg.x + leg.y * leg.y),
                    share = walked < length ? walked / length : 1;
        sw_map_shift(map, (sw_placed){walker->sprite, between(from, to, share)}, shift);
        dress(map, walker, leg, walked >= length);
    }
}
