/* The window's stage, and all that a person can do to it. The keys and the panel call the same
 * functions. None of them fails: what cannot be done becomes a notice, and the picture stays. */
#ifndef APP_WINDOW_WORKBENCH_WORKBENCH_H
#define APP_WINDOW_WORKBENCH_WORKBENCH_H

#include "app/export/gif_writer.h"
#include "app/stage/stage.h"
#include "app/window/workbench/ramp.h"
#include "app/window/workbench/timings.h"
#include "base/error.h"

typedef struct notice {
    char text[2048];
    bool failure;
    double until; /* on sw_now's clock */
} notice;

/* What the desktop or the page hears of as it happens, and the text that comes with each. */
typedef enum news {
    NEWS_NOTICE,  /* its own, or "" when a failure no longer stands */
    NEWS_SHADERS, /* they were reloaded, or failed to be: "" */
    NEWS_SAVED,   /* the shader file that a uniform was written into */
    NEWS_CAPTURE, /* the path of a screenshot or a GIF */
    NEWS_COMMAND  /* a command line, for the clipboard */
} news;

enum { CAPTURE_PATH = 64 };

/* A GIF that is being made, a frame for each of the window's. */
typedef struct recording {
    gif_writer *gif; /* NULL while there is none */
    char path[CAPTURE_PATH];
    int width, height, frame, frames;
    sw_ticks length;
} recording;

typedef struct workbench {
    stage stage;
    int width, height;  /* of the framebuffer */
    double refresh_hz;  /* 0 where the ramp must measure it */
    char renderer[160]; /* for the ramp's result to name, or empty */
    void (*listener)(struct workbench *workbench, news news, const char *text); /* or NULL */
    bool paused, vsync, shows_panel, shows_caption, shows_keys;
    bool closed_panel; /* the person did, so only what is new to them opens it */
    bool offers_cut;   /* a plain image has just opened, and the panel has yet to say so */
    double time_scale;
    double moved; /* seconds for which this scene's sprites have moved */
    recording recording;
    timings timings;

    sw_vec2 pointer;        /* in pixels from the middle, with y up */
    bool pressing, pouring; /* the left and the right button are down on the scene */
    double poured;          /* sprites that are due, but not yet added */
    ramp ramp;
    char ramp_result[320];

    /* What was asked for. Each scene takes as much of it as applies there. Of the settings, it
     * keeps only images, and those that wait for a broken shader. */
    options asked;
    char *chosen_effect, *chosen_over, *chosen_pass,
        *chosen_clip;            /* the text that `asked` may point to, */
    const char **dropped_sheets; /* and the list */
    bool village_takes_sheet;
    sw_atlas_desc cut_for_drops; /* what was asked for, unless that was for a SHEET */
    sheet_reading reading_for_drops;

    sw_error shader_error, sheet_error; /* they stand until a reload succeeds; else SW_OK */
    bool on_fallback_shaders;           /* the user's shaders have yet to compile */
    bool awaits_shaders;                /* something in them has been broken since the start */
    notice notice;
    char hint[1024]; /* how the sheet might better be opened, or empty */

    scene preview; /* the panel's clip, if any; destroyed when the atlas changes */
} workbench;

bool workbench_open(workbench *workbench, const options *options, sw_gl_loader load_gl,
                    sw_error *error);
void workbench_close(workbench *workbench);

/* Takes the real time since the last frame. */
void workbench_advance(workbench *workbench, double seconds);

bool workbench_draw(workbench *workbench, sw_error *error);

/* The part of the picture that the panel and the captions leave to the scene. */
sw_rect workbench_frame(const workbench *workbench);

/* The pointer's place in the world. */
sw_vec2 workbench_pointer(const workbench *workbench);

/* Changes the count, the effects or the params in place, as stage_adjust does. Returns whether it
 * could. */
bool workbench_adjust(workbench *workbench, options asked, const sw_vec2 *at);

/* Pauses, and moves on by 1/60 s. */
void workbench_step(workbench *workbench);

void workbench_set_scene(workbench *workbench, const scene_kind *scene);
void workbench_set_method(workbench *workbench, method method);
void workbench_set_effect(workbench *workbench, const char *name); /* NULL: none */
void workbench_set_over(workbench *workbench, const char *name);   /* likewise */
void workbench_set_pass(workbench *workbench, const char *name);
void workbench_set_lit(workbench *workbench, bool lit);
void workbench_set_params(workbench *workbench, sw_vec4 params);
void workbench_set_background(workbench *workbench, const sw_color *color); /* NULL: the scene's */
void workbench_set_clip(workbench *workbench, const char *name); /* NULL: the scene chooses */
void workbench_set_grid(workbench *workbench, int columns, int rows);
void workbench_set_clips(workbench *workbench, const char *lasting_text); /* as --clips, or NULL */
void workbench_show_all(workbench *workbench);
void workbench_toggle_panel(workbench *workbench);

/* Opens them together, in place of the sheets on show. If they are the same ones, they keep their
 * cut and clips. Returns whether it could. */
bool workbench_open_dropped(workbench *workbench, const char *const *paths, int count);

/* Says what was repaired in the sheets, and how they might better be opened. */
void workbench_warn_of_sheets(workbench *workbench);

/* Takes what the stage chose for a map as if it had been asked for. */
void workbench_follow_map(workbench *workbench);

/* Once, if a name has a character that no font has. It waits for any other notice. */
void workbench_tell_of_fonts(workbench *workbench);

/* Both show in the window for a while, and on standard error. */
void workbench_notify(workbench *workbench, const char *format, ...) SW_PRINTF(2);
void workbench_show_error(workbench *workbench, const sw_error *error);

void workbench_tell(workbench *workbench, news news, const char *text);

#endif
