#include "app/window/workbench/ramp.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* The first frames at a new count pay for adding the sprites and for larger buffers. */
enum { WARM_UP_FRAMES = 3, LEAST_FRAMES = 4 };

enum { LEAST_ANSWER = 16 }; /* fewer sprites than this cost no machine a frame */
enum { DESCENT = 4 };       /* divides a count that is too many from the start */

static const double TRIAL_SECONDS = 0.5;
static const double SLACK = 1.04;     /* a trial at 60 Hz holds with one frame dropped */
static const double PRECISION = 1.05; /* of the answer */

ramp ramp_start(int count, int most, double refresh_hz) {
    count = SW_MAX(count, 1);
    return (ramp){
        .running = true, .count = count, .start = count, .most = most, .refresh_hz = refresh_hz};
}

ramp ramp_start_on_display(int count, int most) {
    ramp ramp = ramp_start(count, most, 0);
    ramp.descends = true;
    return ramp;
}

bool ramp_is_idle(const ramp *ramp) {
    return ramp->running && ramp->refresh_hz <= 0;
}

bool ramp_found_nothing(const ramp *ramp) {
    return ramp->descends && ramp->held < LEAST_ANSWER && ramp->held < ramp->start;
}

void ramp_repeat_trial(ramp *ramp) {
    ramp->frames = 0;
    ramp->seconds = 0;
}

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* A browser may round each time to a millisecond, which only a mean undoes. Skipped refreshes are
 * left out of it. */
static double rate_of(double seconds[IDLE_FRAMES]) {
    qsort(seconds, IDLE_FRAMES, sizeof *seconds, ascending);
    double sum = 0, longest = 1.5 * seconds[IDLE_FRAMES / 2];
    int count = 0;
    for (; count < IDLE_FRAMES && seconds[count] < longest; count++)
        sum += seconds[count];
    return fmax(round(count / sum), 1);
}

static void add_idle_frame(ramp *ramp, double seconds) {
    if (seconds <= 0)
        return;
    ramp->idle[ramp->frames++] = seconds;
    if (ramp->frames < IDLE_FRAMES)
        return;
    ramp->refresh_hz = rate_of(ramp->idle);
    ramp_repeat_trial(ramp);
}

static void judge(ramp *ramp, double frame_seconds) {
    bool holds_refresh = frame_seconds * ramp->refresh_hz <= SLACK;
    if (!ramp->held && !holds_refresh && ramp->descends && ramp->count > 1) {
        ramp->fell = ramp->count;
        ramp->count = SW_MAX(ramp->count / DESCENT, 1);
        return;
    }
    if (!ramp->held) {
        ramp->fell = holds_refresh ? ramp->fell : 0; /* those counts may hold a fraction */
        ramp->hz = ramp->refresh_hz / fmax(ceil(frame_seconds * ramp->refresh_hz / SLACK), 1);
        ramp->held = ramp->count;
    } else {
        *(frame_seconds * ramp->hz <= SLACK ? &ramp->held : &ramp->fell) = ramp->count;
    }
    ramp->count = ramp->fell ? (ramp->held + ramp->fell) / 2 : SW_MIN(2 * ramp->held, ramp->most);
    if (ramp->count <= ramp->held || (ramp->fell && ramp->fell <= ramp->held * PRECISION)) {
        ramp->count = ramp_found_nothing(ramp) ? ramp->start : ramp->held;
        ramp->running = false;
    }
}

void ramp_add_frame(ramp *ramp, double seconds) {
    if (ramp_is_idle(ramp)) {
        add_idle_frame(ramp, seconds);
        return;
    }
    int timed = ++ramp->frames - WARM_UP_FRAMES;
    ramp->seconds += timed > 0 ? seconds : 0;
    if (timed < LEAST_FRAMES || ramp->seconds < TRIAL_SECONDS)
        return;
    /* One stall must not cost a count, so each gets a second try. */
    double frame_seconds = ramp->seconds / timed;
    bool holds = frame_seconds * (ramp->held ? ramp->hz : ramp->refresh_hz) <= SLACK;
    ramp->is_second_try = !holds && !ramp->is_second_try;
    if (!ramp->is_second_try)
        judge(ramp, frame_seconds);
    ramp_repeat_trial(ramp);
}
