/* The clock. In a short step most sprites stay on their keyframe, so a kernel lists the few that
 * are due, and only those look at their clip. Sprites that are not playing are passed over. */
#include "base/memory.h"
#include "sprites/bits.h"
#include "sprites/store.h"

#include <math.h>
#include <string.h>

/* Two centuries, and room for any sum of two times. */
#define LATEST_TIME ((sw_ticks)1 << 62)

/* If fewer than one row in this many is playing, those are visited one by one. */
enum { FEW_PLAYING = 64 };

/* What a part of the rows has done. It is kept apart, so that threads share nothing. */
typedef struct outcome {
    bool changed;
    unsigned events;
    int playing; /* to be added to the store's count */
} outcome;

/* The store still has its old time and epoch while a step runs. */
typedef struct step {
    sw_sprites *sprites;
    sw_ticks time, epoch;
    outcome parts[SW_MAX_PARTS];
} step;

/* The general case: any distance, either way. */
static void jump(const step *step, int row, outcome *outcome) {
    sw_sprites *sprites = step->sprites;
    if (sw_has_bit(sprites->holes, row))
        return;
    const sw_track *track = sw_track_of(&sprites->timeline, sprites->keyframe[row]);
    uint32_t speed = sprites->speed[row];
    sw_ticks ticks = step->time - sprites->time;
    sw_clip_time from = sw_store_clip_time(sprites, row);
    sw_clip_time to = sw_track_move(track, from, ticks, speed);
    outcome->playing += sw_store_set_playhead(
        sprites, row,
        sw_playhead_at(&sprites->timeline, track, to, speed, step->time - step->epoch));
    if (!ticks || sprites->playback != SW_PLAYBACK_CPU)
        return;
    unsigned events = sw_track_events(track, from, to, ticks, speed);
    if (track->marked) {
        uint32_t marks = sw_track_marks(&sprites->timeline, track, from, to, ticks, speed);
        sprites->marks[row].entered = marks;
        events |= marks ? SW_EVENT_MARKED : 0;
    }
    outcome->events |= sprites->events[row] = (uint8_t)events;
}

/* Moves on the sprites of a block that are due. Nearly all go just to the next keyframe. */
static void move_on(const step *step, int first, const uint16_t *rows, int count,
                    outcome *outcome) {
    const sw_sprites *sprites = step->sprites;
    const sw_transition *transitions = sprites->timeline.transitions;
    const sw_ticks elapsed = step->time - step->epoch;
    const uint32_t *speed = sprites->speed + first;
    uint32_t *keyframe = sprites->keyframe + first;
    sw_milliticks *due = sprites->due + first;
    uint8_t *events = sprites->events + first;
    unsigned any_events = 0;
    for (int n = 0; n < count; n++) {
        int i = rows[n];
        sw_transition next = transitions[keyframe[i]];
        if (due[i] + next.duration > elapsed * speed[i]) {
            due[i] += next.duration;
            keyframe[i] = next.keyframe;
            any_events |= events[i] = (uint8_t)next.events;
        } else {
            jump(step, first + i, outcome);
        }
    }
    outcome->events |= any_events;
    outcome->changed |= count > 0;
}

static void advance_part(void *context, sw_part part) {
    step *step = context;
    const sw_sprites *sprites = step->sprites;
    outcome outcome = {.changed = false};
    for (int first = part.begin; first < part.end; first += SW_BLOCK) {
        int count = SW_MIN(SW_BLOCK, part.end - first);
        sw_prefetch_past(sprites->playing + first, 2 * SW_BLOCK, 1);
        if (!memchr(sprites->playing + first, 1, (size_t)count))
            continue;
        sw_prefetch(sprites->keyframe + first, (size_t)count * sizeof *sprites->keyframe);
        uint16_t rows[SW_BLOCK];
        int found = sprites->kernels->find_due(sprites->due + first, sprites->speed + first, count,
                                               step->time - step->epoch, rows);
        move_on(step, first, rows, found, &outcome);
    }
    step->parts[part.index] = outcome;
}

/* Each change goes into the journal, so that the draw is as cheap as the step. */
static void advance_few(step *step) {
    sw_sprites *sprites = step->sprites;
    outcome outcome = {.changed = false};
    const uint8_t *end = sprites->playing + sprites->rows;
    for (const uint8_t *at = sprites->playing; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        int row = (int)(at - sprites->playing);
        if (sprites->due[row] > (step->time - step->epoch) * sprites->speed[row])
            continue;
        sw_store_record(sprites, row, SW_FIELD_FRAME);
        move_on(step, row, &(uint16_t){0}, 1, &outcome);
    }
    outcome.changed = false; /* the journal has it all */
    step->parts[0] = outcome;
}

/* Every playhead must now count from the new epoch. For those that stay on their keyframe in a
 * short step forward, that is one subtraction. */
static void rebase_part(void *context, sw_part part) {
    step *step = context;
    sw_sprites *sprites = step->sprites;
    outcome outcome = {.changed = true};
    sw_ticks elapsed = step->time - sprites->epoch;
    bool is_short = step->time >= sprites->time && elapsed < 2 * SW_EPOCH_SPAN &&
                    sprites->playback == SW_PLAYBACK_CPU;
    for (int row = part.begin; row < part.end; row++) {
        if (is_short && !sprites->loops[row] && sprites->due[row] > elapsed * sprites->speed[row])
            sprites->due[row] -= elapsed * sprites->speed[row];
        else
            jump(step, row, &outcome);
    }
    step->parts[part.index] = outcome;
}

static void finish(const step *step) {
    sw_sprites *sprites = step->sprites;
    bool by_shader = sprites->playback == SW_PLAYBACK_SHADER;
    for (const outcome *part = step->parts; part < step->parts + SW_MAX_PARTS; part++) {
        if (part->changed)
            sw_store_record_all(sprites, by_shader ? SW_FIELD_PLAYHEAD : SW_FIELD_FRAME);
        sprites->has_events |= part->events != 0;
        sprites->playing_count += part->playing;
    }
    sprites->time = step->time;
    sprites->epoch = step->epoch;
}

static void clear_events(sw_sprites *sprites) {
    if (sprites->has_events)
        memset(sprites->events, 0, (size_t)sprites->rows);
    sprites->has_events = false;
    sprites->lives.death_count = 0;
}

void sw_store_rebase(sw_sprites *sprites) {
    clear_events(sprites);
    step step = {.sprites = sprites, .time = sprites->time, .epoch = sprites->time};
    sw_workers_run(sprites->workers, sprites->rows, rebase_part, &step);
    finish(&step);
}

void sw_sprites_set_time(sw_sprites *sprites, sw_ticks time) {
    time = SW_MAX(0, SW_MIN(time, LATEST_TIME));
    sprites->lent = 0;
    sw_store_finish_removals(sprites);
    sw_store_compact_if_sparse(sprites);
    clear_events(sprites);
    step step = {.sprites = sprites, .time = time, .epoch = sprites->epoch};
    bool on_cpu = sprites->playback == SW_PLAYBACK_CPU;
    sw_ticks earliest = on_cpu ? sprites->time : sprites->epoch;
    if (time < earliest || time - sprites->epoch >= SW_EPOCH_SPAN) {
        step.epoch = time;
        sw_workers_run(sprites->workers, sprites->rows, rebase_part, &step);
    } else if (on_cpu && sprites->playing_count > sprites->rows / FEW_PLAYING) {
        sw_workers_run(sprites->workers, sprites->rows, advance_part, &step);
    } else if (on_cpu) {
        advance_few(&step);
    }
    finish(&step);
    if (sprites->has_waiting_marks)
        sw_store_enter_waiting_marks(sprites);
    if (sprites->lives.count)
        sw_lives_step(sprites);
}

void sw_sprites_advance(sw_sprites *sprites, double seconds) {
    double ticks = isfinite(seconds) && seconds > 0 ? seconds * SW_TICKS_PER_SECOND : 0;
    sw_ticks room = LATEST_TIME - sprites->time;
    sw_sprites_set_time(sprites, sprites->time + (ticks < (double)room ? llround(ticks) : room));
}

sw_event sw_store_event(const sw_sprites *sprites, int row) {
    unsigned events = sprites->events[row];
    return (sw_event){.sprite = sw_sprites_find(sprites, sprites->id[row]),
                      .looped = events & SW_EVENT_LOOPED,
                      .finished = events & SW_EVENT_FINISHED,
                      .cursor = row + 1,
                      .marks = events & SW_EVENT_MARKED ? sprites->marks[row].entered : 0,
                      .position = sw_family_world_position(sprites, row)};
}

/* The cursor counts the rows, and then from SW_MAX_SPRITES on, the sprites that have expired. */
bool sw_sprites_next_event(const sw_sprites *sprites, sw_event *event) {
    static const uint8_t none[32];
    for (int row = SW_MAX(event->cursor, 0); sprites->has_events && row < sprites->rows; row++) {
        while (row + (int)sizeof none < sprites->rows &&
               !memcmp(sprites->events + row, none, sizeof none))
            row += sizeof none;
        if (sprites->events[row] && !sw_has_bit(sprites->holes, row)) {
            *event = sw_store_event(sprites, row);
            return true;
        }
    }
    int death = SW_MAX(event->cursor, SW_MAX_SPRITES) - SW_MAX_SPRITES;
    if (death >= sprites->lives.death_count)
        return false;
    *event = sprites->lives.deaths[death];
    event->cursor = SW_MAX_SPRITES + death + 1;
    return true;
}
