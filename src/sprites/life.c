#include "base/error.h"
#include "sprites/store.h"

#include <float.h>

static const double LONGEST_LIFE = 1e9; /* seconds */

bool sw_life_check(const sw_life *life, int clip, sw_error *error) {
    if (!(life->seconds >= 0 && life->seconds < LONGEST_LIFE) || !isfinite(life->drift.x) ||
        !isfinite(life->drift.y))
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a life needs seconds from 0 to %g, and a drift that is a number",
                       LONGEST_LIFE);
    if (life->seconds == 0 && life->with_clip && clip >= SW_STILL(0))
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "a still or a label has no clip to end with: give its life seconds");
    bool changes = life->fades || life->shrinks || life->drift.x != 0 || life->drift.y != 0;
    return sw_life_ends(life) || !changes ||
           sw_fail(error, SW_ERROR_ARGUMENT,
                   "a life that drifts, fades or shrinks needs an end: seconds, or with_clip");
}

bool sw_lives_reserve(sw_sprites *sprites, int more, sw_error *error) {
    sw_lives *lives = &sprites->lives;
    int needed = lives->count + more;
    return sw_store_add_column(sprites, SW_COLUMN_MORTAL, sizeof(uint32_t), error) &&
           sw_reserve(&lives->mortals, &lives->capacity, needed, sizeof(sw_mortal), error) &&
           sw_reserve(&lives->deaths, &lives->death_capacity, needed, sizeof(sw_event), error);
}

static sw_mortal *mortal_at(const sw_sprites *sprites, int row) {
    return sprites->mortal && sprites->mortal[row]
               ? &sprites->lives.mortals[sprites->mortal[row] - 1]
               : NULL;
}

static sw_vec2 place_of(const sw_sprites *sprites, int row) {
    return sw_store_is_attached(sprites, row) ? sprites->member[row].offset
                                              : sprites->position[row];
}

static void end_clip_if_asked(sw_sprites *sprites, const sw_mortal *mortal, int row) {
    const sw_track *track = sw_store_track(sprites, row);
    if (mortal->life.with_clip && !track->total && !track->still)
        sw_sprite_set_clip_in_phase(sprites, mortal->sprite,
                                    SW_ONCE(sw_timeline_clip(&sprites->timeline, track)));
}

/* Milliticks of its clip that are still to play, or -1 if that does not end its life. */
static double clip_left(const sw_sprites *sprites, const sw_mortal *mortal, int row) {
    const sw_track *track = mortal->life.with_clip ? sw_store_track(sprites, row) : NULL;
    if (!track || !track->total)
        return -1;
    return (double)SW_MAX(track->total - sw_store_clip_time(sprites, row).time, 0);
}

/* How much of its life is left, of all that it has had and will have at this speed. */
static float share_left(const sw_sprites *sprites, const sw_mortal *mortal, int row) {
    const double age = (double)SW_MAX(sprites->time - mortal->born, 0);
    const double in_clip = clip_left(sprites, mortal, row);
    double ticks = mortal->span ? SW_MAX((double)mortal->span - age, 0) : INFINITY;
    if (in_clip >= 0)
        ticks = fmin(ticks, in_clip > 0 ? in_clip / sprites->speed[row] : 0);
    if (isinf(ticks))
        return mortal->left;
    return ticks > 0 ? fmaxf((float)(ticks / (ticks + age)), FLT_EPSILON) : 0;
}

void sw_life_start(sw_sprites *sprites, int row, const sw_life *life) {
    sw_mortal *mortal = mortal_at(sprites, row);
    if (!mortal) {
        mortal = &sprites->lives.mortals[sprites->lives.count++];
        sprites->mortal[row] = (uint32_t)sprites->lives.count;
    }
    sw_ticks span = llround(life->seconds * SW_TICKS_PER_SECOND);
    *mortal = (sw_mortal){.sprite = sw_sprites_find(sprites, sprites->id[row]),
                          .born = sprites->time,
                          .span = life->seconds > 0 ? SW_MAX(span, 1) : 0,
                          .life = *life,
                          .left = 1};
    mortal->place = mortal->first_place = place_of(sprites, row);
    mortal->scale = mortal->first_scale = sprites->scale[row];
    mortal->first_alpha = mortal->alpha = sprites->color[row].a;
    end_clip_if_asked(sprites, mortal, row);
}

bool sw_sprite_set_life(sw_sprites *sprites, sw_sprite sprite, sw_life life, sw_error *error) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0)
        return sw_fail(error, SW_ERROR_ARGUMENT, "cannot give a life to a sprite that is gone");
    if (!sw_life_check(&life, sw_timeline_clip(&sprites->timeline, sw_store_track(sprites, row)),
                       error))
        return false;
    if (sw_life_ends(&life)) {
        if (!sw_lives_reserve(sprites, 1, error))
            return false;
        sw_life_start(sprites, row, &life);
    } else if (mortal_at(sprites, row)) {
        mortal_at(sprites, row)->sprite = (sw_sprite){0};
        sprites->mortal[row] = 0;
    }
    return true;
}

sw_life sw_life_left(const sw_sprites *sprites, int row) {
    const sw_mortal *mortal = mortal_at(sprites, row);
    if (!mortal)
        return (sw_life){0};
    sw_life life = mortal->life;
    sw_ticks left = mortal->span - SW_MAX(sprites->time - mortal->born, 0);
    life.seconds = mortal->span ? (double)left / SW_TICKS_PER_SECOND : 0;
    return life;
}

static bool differ(sw_vec2 a, sw_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

static sw_vec2 drifted(sw_vec2 from, sw_vec2 drift, double seconds) {
    return (sw_vec2){(float)(from.x + drift.x * seconds), (float)(from.y + drift.y * seconds)};
}

static void drift(sw_sprites *sprites, sw_mortal *mortal, int row, double age) {
    if (differ(place_of(sprites, row), mortal->place))
        mortal->first_place = drifted(place_of(sprites, row), mortal->life.drift, -mortal->age);
    mortal->place = drifted(mortal->first_place, mortal->life.drift, age);
    sw_sprite_set_position(sprites, mortal->sprite, mortal->place.x, mortal->place.y);
}

static void shrink(sw_sprites *sprites, sw_mortal *mortal, int row, float left) {
    sw_vec2 scale = sprites->scale[row];
    if (differ(scale, mortal->scale))
        mortal->first_scale = (sw_vec2){scale.x / mortal->left, scale.y / mortal->left};
    mortal->scale = (sw_vec2){mortal->first_scale.x * left, mortal->first_scale.y * left};
    sw_sprite_set_scale(sprites, mortal->sprite, mortal->scale.x, mortal->scale.y);
}

static void fade(sw_sprites *sprites, sw_mortal *mortal, int row, float left) {
    sw_color color = sprites->color[row];
    if (color.a != mortal->alpha)
        mortal->first_alpha = (float)color.a / mortal->left;
    color.a = mortal->alpha = (uint8_t)SW_MIN(mortal->first_alpha * left + 0.5F, UINT8_MAX);
    sw_sprite_set_color(sprites, mortal->sprite, color);
}

/* Returns whether it lives on. */
static bool grow_older(sw_sprites *sprites, sw_mortal *mortal, int row) {
    end_clip_if_asked(sprites, mortal, row);
    const float left = share_left(sprites, mortal, row);
    sw_ticks ticks = SW_MAX(sprites->time - mortal->born, 0);
    const double age =
        (double)(mortal->span ? SW_MIN(ticks, mortal->span) : ticks) / SW_TICKS_PER_SECOND;
    if (mortal->life.drift.x != 0 || mortal->life.drift.y != 0)
        drift(sprites, mortal, row, age);
    if (left > 0 && mortal->life.shrinks)
        shrink(sprites, mortal, row, left);
    if (left > 0 && mortal->life.fades)
        fade(sprites, mortal, row, left);
    mortal->left = left;
    mortal->age = age;
    return left > 0;
}

void sw_lives_step(sw_sprites *sprites) {
    sw_lives *lives = &sprites->lives;
    int kept = 0;
    for (sw_mortal *mortal = lives->mortals; mortal < lives->mortals + lives->count; mortal++) {
        int row = sw_store_row(sprites, mortal->sprite);
        if (row >= 0 && grow_older(sprites, mortal, row)) {
            lives->mortals[kept] = *mortal;
            sprites->mortal[row] = (uint32_t)++kept;
        } else if (row >= 0) {
            lives->deaths[lives->death_count++].sprite = mortal->sprite;
        }
    }
    lives->count = kept;
    /* All are noted before any is removed, since it takes its attachments with it. */
    for (sw_event *death = lives->deaths; death < lives->deaths + lives->death_count; death++) {
        *death = sw_store_event(sprites, sw_store_row(sprites, death->sprite));
        death->expired = true;
    }
    for (int i = 0; i < lives->death_count; i++)
        sw_sprite_remove(sprites, lives->deaths[i].sprite);
}
