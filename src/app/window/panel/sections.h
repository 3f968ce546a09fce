/* The panel's parts, each in a file of its own. */
#ifndef APP_WINDOW_PANEL_SECTIONS_H
#define APP_WINDOW_PANEL_SECTIONS_H

#include "app/window/panel/canvas.h"
#include "app/window/panel/ui.h"
#include "app/window/workbench/workbench.h"

enum { NAME_WIDTH = 56, LONG_NAME_WIDTH = 126, BUTTON_WIDTH = 52 };

typedef struct atlas_view {
    int clip, page;
    double grid[2]; /* as it is being dragged */
    page_lens lens;
    canvas sheet, frame;
    int frame_painted;
} atlas_view;

/* A named list that drops down. Gives the index that was chosen, or -1. */
int choose(const char *label, const char *const *names, int count, const char *current,
           float room_after);

/* Its list alone, for a line that has been given a name. */
int choose_from(const char *id, const char *const *names, int count, const char *current);

/* Each of these is a window. The first returns its height. */
float show_caption(const workbench *workbench, ui_box place);
void show_keys(ui_box place);

/* The first of the characters' effects, and all the rest that effects are given. */
void show_first_effect(workbench *workbench);
void show_effects(workbench *workbench);

void show_timing(workbench *workbench, int panel_draw_calls);

/* With `reveal`, these scroll the panel to the chosen effects' sliders, or to the grid. */
void show_uniforms(workbench *workbench, bool reveal);
void show_atlas(atlas_view *view, workbench *workbench, bool reveal);

typedef struct slider_counts {
    int all, chosen, at_work; /* the last are those that are chosen or in use */
} slider_counts;
slider_counts count_sliders(const stage *stage);

#endif
