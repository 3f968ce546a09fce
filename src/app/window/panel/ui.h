/* As much of Dear ImGui as the panel needs, for C.
 *
 * An `id` or `label` is always our own constant. Any other text may be a user's, and is shown as it
 * is: never as a format, and never cut at "##". Lengths are in points, which are scaled to the
 * screen's density. Colours are 0xRRGGBBAA. */
#ifndef APP_WINDOW_PANEL_UI_H
#define APP_WINDOW_PANEL_UI_H

#include "app/platform/event.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UI_PLAIN 0xe8ebf2ffU
#define UI_DIM 0x949db3ffU
#define UI_FILE 0x9fc2ffffU
#define UI_ACCENT 0xfec95cffU
#define UI_GOOD 0x7ddc6fffU
#define UI_ALARM 0xff8a80ffU

enum { UI_LETTER_WIDTH = 7, UI_SPACING = 6 };

struct GLFWwindow;

typedef struct ui_box {
    float x, y, width, height;
} ui_box;

bool ui_start(struct GLFWwindow *window);
void ui_stop(void);
bool ui_covers(double window_x, double window_y);
bool ui_is_typing(void);

/* As the panel_ functions of these names. */
void ui_give_keys(bool gives);
bool ui_has_keys(void);
bool ui_escape(void);

/* Only in a browser, where there is no GLFW to listen to. False if it must wait for a frame. */
bool ui_take_event(const event *event);

/* The first gives the window's area, and the second the draw calls that it made. */
ui_box ui_begin_frame(void);
int ui_end_frame(void);

/* Text lets the pointer through. At the bottom it grows upward, and is no wider than it needs. */
typedef enum ui_window_kind { UI_CONTROLS, UI_TEXT_AT_TOP, UI_TEXT_AT_BOTTOM } ui_window_kind;

/* A window as tall as its contents, up to place.height. Ending it gives that height. */
void ui_begin_window(const char *id, ui_box place, ui_window_kind kind);
float ui_end_window(void);

/* Scrolls the window to show all that has come since a mark, or the start of that. */
float ui_mark(void);
void ui_reveal_from(float mark);

/* A heading that returns whether what follows is to be shown. */
bool ui_fold(const char *text, uint32_t color, bool starts_open);

void ui_push_id(int number);
void ui_pop_id(void);
void ui_same_line(void);
void ui_tab_to(float x);         /* the same line, that far from the window's edge */
void ui_leave_room(float width); /* the next control stops that short of the line's end */
void ui_gap(void);
void ui_rule(void);

/* Starts a line with a name, `width` wide; the next control fills the rest. */
void ui_name(const char *text, uint32_t color, float width);
void ui_title(const char *text, uint32_t color);
void ui_text(const char *text, uint32_t color);
void ui_wrapped_text(const char *text, uint32_t color, float width); /* 0: the window's */
void ui_tooltip(const char *text);                                   /* for the last item */

/* Each returns whether it was used. A click types into a number, and with Ctrl into a slider. */
bool ui_button(const char *label, float width);
bool ui_toggle(const char *label, bool on, float width); /* a button that is lit while `on` */
bool ui_checkbox(const char *label, bool *value);
bool ui_color(const char *id, float *values, int count);
bool ui_slider(const char *id, double *values, int count, double low, double high,
               const char *format, bool logarithmic);
bool ui_number(const char *id, double *values, int count, double step, const char *format);

/* About the last control: it is being dragged or typed in; that has just ended, with a change. */
bool ui_in_use(void);
bool ui_let_go(void);

/* A list that drops down. */
typedef const char *ui_namer(const void *context, int index);
bool ui_choice(const char *id, int *index, int count, ui_namer *name, const void *context);

/* What the pointer does to a canvas, in points from its top left. */
typedef struct ui_pointer {
    bool over;
    float x, y, drag_x, drag_y, wheel;
} ui_pointer;

/* Room to paint in, showing a GL texture unless that is 0. A width of 0 fills the line. */
ui_pointer ui_canvas(const char *id, float width, float height, unsigned texture);
float ui_room(void);
float ui_pixels_per_point(void);

/* Shows a GL texture whose first row is its bottom one. */
void ui_picture(unsigned texture, float width, float height);

/* Both paint on the latest canvas, or whatever item was last. */
void ui_fill(ui_box box, uint32_t color);
void ui_outline(ui_box box, uint32_t color);

#ifdef __cplusplus
}
#endif

#endif
