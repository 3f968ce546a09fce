/* The clock. In a short step most sprites stay on their frame, so a kernel counts all of them down
 * and lists the few that ran out, and only those look at their clip. */
#include "base/memory.h"
#include "sprites/playhead.h"

#include <math.h>
#include <string.h>

/* Two centuries, and room for any sum of two times. */
#define LATEST_TIME ((sw_ticks)1 << 62)

typedef struct advance_job {
    sw_sprites *sprites;
    sw_ticks ticks;
    bool changed[SW_MAX_PARTS];
} advance_job;

static void jump(sw_sprites *sprites, int row, sw_ticks ticks) {
    unsigned events;
    sw_beats position = sw_playhead_after(sprites, row, ticks, &events);
    sw_playhead_set(sprites, row, sw_playhead_reel(sprites, row), position);
    sprites->events[row] = (uint8_t)events;
}

static void step_part(void *context, sw_part part) {
    advance_job *job = context;
    sw_sprites *sprites = job->sprites;
    const sw_hop *hops = sprites->timeline.hops;
    for (int first = part.begin; first < part.end; first += SW_BLOCK) {
        int count = SW_MIN(SW_BLOCK, part.end - first);
        sw_beats *left = sprites->left + first;
        uint32_t *step = sprites->step + first;
        /* If all speeds are equal, the first block's serve for every block, from the cache. */
        const uint32_t *speed =
            sprites->speed + (sprites->survey.constant[SW_COLUMN_SPEED] ? 0 : first);
        uint8_t *events = memset(sprites->events + first, 0, (size_t)count);
        sw_prefetch(step, (size_t)count * sizeof *step);
        uint16_t due[SW_BLOCK];
        int due_count = sprites->kernels->count_down(left, speed, count, (uint32_t)job->ticks, due);
        for (int n = 0; n < due_count; n++) {
            int i = due[n];
            sw_hop hop = hops[step[i]];
            if (left[i] + hop.duration > 0) {
                left[i] += hop.duration;
                step[i] = hop.step;
                events[i] = (uint8_t)hop.events;
            } else { /* it passed several frames, or its clip ends */
                left[i] += job->ticks * speed[i];
                jump(sprites, first + i, job->ticks);
            }
        }
        if (due_count && !job->changed[part.index])
            job->changed[part.index] = true;
    }
}

static void jump_part(void *context, sw_part part) {
    advance_job *job = context;
    for (int row = part.begin; row < part.end; row++)
        jump(job->sprites, row, job->ticks);
    job->changed[part.index] = true;
}

static void move_epoch_part(void *context, sw_part part) {
    advance_job *job = context;
    unsigned events;
    for (int row = part.begin; row < part.end; row++)
        job->sprites->left[row] = sw_playhead_after(job->sprites, row, job->ticks, &events);
}

void sw_sprites_set_time(sw_sprites *sprites, sw_ticks time) {
    time = SW_MAX(0, SW_MIN(time, LATEST_TIME));
    sw_store_survey(sprites);
    advance_job job = {.sprites = sprites, .ticks = time - sprites->time};
    if (sprites->playback == SW_PLAYBACK_CPU) {
        bool is_short = job.ticks >= 0 && job.ticks <= UINT32_MAX;
        sw_workers_run(sprites->workers, sprites->rows, is_short ? step_part : jump_part, &job);
        sprites->versions[SW_COLUMN_STEP] += memchr(job.changed, true, sizeof job.changed) != NULL;
    } else if (time < sprites->epoch || time - sprites->epoch >= SW_EPOCH_SPAN) {
        sw_workers_run(sprites->workers, sprites->rows, move_epoch_part, &job);
        sprites->epoch = time;
        sprites->versions[SW_COLUMN_LEFT]++;
    }
    sprites->time = time;
}

void sw_sprites_advance(sw_sprites *sprites, double seconds) {
    double ticks = isfinite(seconds) && seconds > 0 ? seconds * SW_TICKS_PER_SECOND : 0;
    sw_ticks room = LATEST_TIME - sprites->time;
    sw_sprites_set_time(sprites, sprites->time + (ticks < (double)room ? llround(ticks) : room));
}

bool sw_sprites_next_event(const sw_sprites *sprites, sw_event *event) {
    for (int row = SW_MAX(event->cursor, 0); row < sprites->rows; row++) {
        unsigned events = sprites->events[row];
        if (events) {
            *event = (sw_event){sw_sprites_find(sprites, sprites->id[row]),
                                events & SW_EVENT_LOOPED, events & SW_EVENT_FINISHED, row + 1};
            return true;
        }
    }
    return false;
}
