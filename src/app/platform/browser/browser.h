/* The page's canvas, which is the window there. Its units are pixels. browser.js defines these. */
#ifndef APP_PLATFORM_BROWSER_BROWSER_H
#define APP_PLATFORM_BROWSER_BROWSER_H

#include "app/platform/event.h"

#include <stdbool.h>

/* Gives the canvas a WebGL 2 context, unless it has one, and makes that current. */
bool browser_open_context(void);
bool browser_context_is_lost(void);

/* The GPU's name, where the browser tells it. */
void browser_name_renderer(char *name, int size);

/* Gives the canvas a pixel for each of the screen's that it covers. False if it covers none. */
bool browser_fit_canvas(void);
void browser_canvas_size(int *width, int *height);

double browser_pixels_per_point(void);
bool browser_is_for_touch(void);

/* Takes the display's time in seconds, and whether the page has been hidden since the last call. */
typedef void browser_frame(double now, bool was_hidden);

/* Between the two, events are queued, and `frame` is called before each refresh of the display. */
void browser_start(browser_frame *frame);
void browser_stop(void);

/* Whether Tab is an event. Right after Esc it is always the browser's, to leave the canvas by. */
void browser_offer_tab(bool offered);

/* The oldest event stays first in the queue until it is dropped. */
bool browser_peek_event(event *event);
void browser_drop_event(void);

/* Hands the page a report, once the program has returned to the browser. */
void browser_report(const char *json);

#endif
