/* The command line, parsed and checked. Options that were not given hold their defaults. */
#ifndef APP_CLI_OPTIONS_H
#define APP_CLI_OPTIONS_H

#include "app/scenes/scene.h"
#include "base/path.h"

#include <stdio.h>

typedef enum command {
    COMMAND_WINDOW,
    COMMAND_RENDER,
    COMMAND_BENCH,
    COMMAND_INSPECT,
    COMMAND_INIT,
    COMMANDS
} command;

typedef enum method {
    METHOD_TUNED,
    METHOD_GPU,
    METHOD_TEXTBOOK,
    METHOD_PER_SPRITE,
    METHOD_FLOOR,
    METHOD_BATCHED,
    METHODS
} method;

/* The baselines draw in the library's place, for comparison. */
static inline bool method_is_baseline(method method) {
    return method >= METHOD_TEXTBOOK;
}

/* Each is indexed by its enum, and ends with NULL. */
extern const char *const command_names[];
extern const char *const method_names[];
extern const char *const workload_names[];
extern const char *const kernel_names[];
extern const char *const streaming_names[];
extern const char *const ordering_names[];
extern const char *const filter_names[];

enum { LONGEST_LIST = 64, MOST_SETTINGS = 256 };
enum { MOST_SET_VALUES = 4096 }; /* in one --set: an array of 1,024 vectors */

typedef struct int_list {
    int items[LONGEST_LIST];
    int count;
} int_list;

typedef struct text_list {
    const char *items[MOST_SETTINGS];
    int count;
} text_list;

/* How the sheets are to be read, beyond their cut. Zeroed, they are taken as they are. */
typedef struct sheet_reading {
    const char *clips, *normals;
    bool has_pivot, premultiplied, slices;
    sw_vec2 pivot;
    sw_color color_key; /* clear if there is none */
} sheet_reading;

typedef struct light_option {
    float x, y, radius, height;
    sw_color color;
    const char *text;
} light_option;

/* An option for reading sheets, as it was given after that one of them. */
typedef struct sheet_option {
    int sheet; /* -1 before the first */
    const struct option *row;
    const char *text;
} sheet_option;

/* Its text points into argv, or into static storage. */
typedef struct options {
    command command;
    bool help, version;
    const char *sheet; /* the first of `sheets`, or init's folder; NULL if there is none */
    const char *output, *plot, *compare, *shaders, *clip, *font;
    const char *effect; /* bench takes several, with commas between */
    const char *over;   /* the effect that is stacked on every sprite */
    const char *pass;
    bool lit;
    const light_option *lights;
    int light_count;
    sw_vec4 params;
    sw_atlas_desc cut; /* these two are for every sheet, and must come just before them */
    sheet_reading reading;
    const char *const *sheets;
    int sheet_count;
    const sheet_option *own; /* those that are for one sheet alone, in order */
    int own_count;
    int frame; /* -1 if not given */

    const scene_kind *scene;
    bool scene_is_given;
    int count;
    method method;
    workload workload;
    int_list counts, methods, workloads, thread_counts; /* as given; bench takes several */
    bool sort;
    uint64_t seed;
    double alpha, sprite_size;
    text_list settings;
    sw_ticks time;
    int steps;

    int width, height;               /* 0 if not given */
    int canvas_width, canvas_height; /* likewise */
    bool has_center;
    double center[2];
    double zoom;         /* 0 if not given, ZOOM_FIT for "fit" */
    double magnify;      /* 0 if not given */
    bool has_background; /* or else the scene chooses */
    sw_color background;
    sw_vec2 pointer; /* in the world */
    bool pointer_down;

    int filter, kernel, streaming, ordering; /* the library's enums */
    int threads;

    int frames; /* 0 if not given */
    double duration, rate, target_hz;
    bool no_draw, find_max, json, csv, markdown, no_vsync, panel, no_panel, no_caption;
} options;

#define ZOOM_FIT (-1.0)

extern const options default_options;

/* "hero.png", or "hero.png and 2 more"; NULL if there is no sheet. */
const char *options_sheet_title(const options *options, char title[SW_LONGEST_PATH]);

/* Whether the sprites may be lit: by --lit, a light or the night. */
bool options_have_light(const options *options);

/* With that sheet's own options in its `cut` and `reading`. */
options options_of_sheet(const options *options, int sheet);

/* The scene that shows a user's sheets, where none was asked for. */
const scene_kind *options_scene_for_sheets(const options *options);

/* Wrong usage is SW_ERROR_ARGUMENT. It reorders `argv`, to bring the sheets together. */
bool options_parse(options *options, int argc, char **argv, sw_error *error);
void options_print_help(FILE *stream);

#endif
