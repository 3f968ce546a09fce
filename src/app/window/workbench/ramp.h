/* Searches for the most sprites that hold a frame rate: it raises the count until the rate falls,
 * and then halves the gap. It only counts frames; the workbench adds and removes the sprites. */
#ifndef APP_WINDOW_WORKBENCH_RAMP_H
#define APP_WINDOW_WORKBENCH_RAMP_H

#include <stdbool.h>

enum { IDLE_FRAMES = 48 };

/* Zeroed, it is not running. */
typedef struct ramp {
    bool running;
    int count, most; /* what to draw next, which at the end is the answer; the limit */
    int held, fell;  /* the greatest count that held and the least that did not, or 0 */
    double refresh_hz;
    double hz; /* the refresh rate, or the best whole fraction of it that the first count held */
    int frames;
    double seconds;
    bool descends, is_second_try;
    int start;
    double idle[IDLE_FRAMES]; /* seconds between refreshes of the display */
} ramp;

/* Starts from `count`, and never goes below it. */
ramp ramp_start(int count, int most, double refresh_hz);

/* Where nobody tells the display's rate. It first measures that, and then goes as far below `count`
 * as it must to hold it. Only if one sprite is too many does it settle for a fraction. */
ramp ramp_start_on_display(int count, int most);

/* While it measures the rate, each frame must draw nothing and just wait for the display. */
bool ramp_is_idle(const ramp *ramp);

/* Takes the time of a frame that drew ramp->count sprites, or of an idle one. */
void ramp_add_frame(ramp *ramp, double seconds);

/* At its end: something other than the sprites set the pace, and the count is back at its start. */
bool ramp_found_nothing(const ramp *ramp);

/* Forgets the frames of the trial in hand, after a gap in them. */
void ramp_repeat_trial(ramp *ramp);

#endif
