#include "app/cli/option_table.h"
#include "app/cli/values.h"
#include "app/support/stack_names.h"
#include "app/support/system.h"
#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_STACK = 2048 }; /* in bytes, where several are joined */

static bool read_scene(const char *text, const scene_kind **kind) {
    for (int i = 0; i < SCENE_KINDS; i++)
        if (!strcmp(text, scene_kinds[i]->name)) {
            *kind = scene_kinds[i];
            return true;
        }
    return false;
}

static bool add_setting(text_list *settings, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1] || settings->count == MOST_SETTINGS)
        return false;
    settings->items[settings->count++] = text;
    return true;
}

static bool read_pivot(const char *text, const option *row, sw_vec2 *pivot) {
    double at[2];
    if (read_numbers(text, at, 2) != 2 || SW_MIN(at[0], at[1]) < row->low ||
        SW_MAX(at[0], at[1]) > row->high)
        return false;
    *pivot = (sw_vec2){(float)at[0], (float)at[1]};
    return true;
}

static bool read_color_key(const char *text, sw_color *key) {
    return read_color(text, key) && strlen(text + (*text == '#')) == strlen("RRGGBB");
}

/* With bench's lists, it would not be plain which of them to stack. */
static bool add_effect(const char **effect, char stack[LONGEST_STACK], const char *text) {
    if (!*effect)
        return *(*effect = text) != '\0';
    char joined[LONGEST_STACK];
    if (!*text || snprintf(joined, sizeof joined, "%s+%s", *effect, text) >= (int)sizeof joined ||
        strchr(joined, ','))
        return false;
    *effect = memcpy(stack, joined, sizeof joined);
    return true;
}

static bool read_pointer(options *options, const char *text) {
    float values[3];
    if (read_floats(text, values, 3) < 2)
        return false;
    options->pointer = (sw_vec2){values[0], values[1]};
    options->pointer_down = values[2] != 0;
    return true;
}

static bool read_params(sw_vec4 *params, const char *text) {
    float values[4];
    if (!read_floats(text, values, 4))
        return false;
    *params = (sw_vec4){values[0], values[1], values[2], values[3]};
    return true;
}

/* Takes the text up to the next comma. */
static const char *next_field(const char **text, char field[64]) {
    const size_t length = strcspn(*text, ",");
    snprintf(field, 64, "%.*s", length < 64 ? (int)length : 0, *text);
    *text += length + ((*text)[length] == ',' && (*text)[length + 1]);
    return field;
}

static bool add_light(options *options, const char *text) {
    static light_option *lights; /* the latest line's */
    static int capacity;
    const double far = 1e9;
    light_option light = {.color = {255, 255, 255, 255}, .text = text};
    double x, y, radius, height = 0;
    char field[64];
    if (!read_number(next_field(&text, field), -far, far, &x) ||
        !read_number(next_field(&text, field), -far, far, &y) ||
        !read_number(next_field(&text, field), 1 / far, far, &radius) ||
        (*text && !read_color_key(next_field(&text, field), &light.color)))
        return false;
    const bool has_height = *text != '\0';
    if ((has_height && !read_number(text, 0, far, &height)) ||
        !sw_reserve(&lights, &capacity, options->light_count + 1, sizeof light, NULL))
        return false;
    light.x = (float)x;
    light.y = (float)y;
    light.radius = (float)radius;
    light.height =
        has_height ? (float)SW_MAX(height, 1 / far) : 0; /* to a sprite, 0 is the default */
    lights[options->light_count++] = light;
    options->lights = lights;
    return true;
}

bool options_have_light(const options *options) {
    return options->lit || options->light_count || stack_find(options->over, "night") >= 0;
}

static bool read_value(options *options, const option *row, const char *text) {
    static char stacks[3][LONGEST_STACK];
    void *field = (char *)options + row->offset;
    switch (row->kind) {
    case VALUE_NONE:
        return *(bool *)field = true;
    case VALUE_TEXT:
    case VALUE_CLIPS:
        return *(*(const char **)field = text) != '\0';
    case VALUE_WHOLE:
        return read_whole(text, row->low, row->high, field);
    case VALUE_NUMBER:
        return read_number(text, row->low, row->high, field);
    case VALUE_PAIR:
        return read_pair(text, (int)row->high, field, (int *)field + 1);
    case VALUE_CHOICE:
        return read_choice(text, row->choices, field);
    case VALUE_LIST:
        return read_list(text, row->choices, row->low, row->high, field);
    case VALUE_SCENE:
        return read_scene(text, field);
    case VALUE_SEED:
        return read_seed(text, field);
    case VALUE_TIME:
        return read_time(text, field);
    case VALUE_ZOOM:
        options->zoom = ZOOM_FIT;
        return !strcmp(text, "fit") || read_number(text, row->low, row->high, field);
    case VALUE_CENTER:
        return options->has_center = read_numbers(text, field, 2) == 2;
    case VALUE_PIVOT:
        return options->reading.has_pivot = read_pivot(text, row, field);
    case VALUE_COLOR_KEY:
        return read_color_key(text, field);
    case VALUE_EFFECT:
        return add_effect(field, stacks[field == &options->pass ? 2 : field == &options->over],
                          text);
    case VALUE_LIGHT:
        return add_light(options, text);
    case VALUE_PARAMS:
        return read_params(field, text);
    case VALUE_POINTER:
        return read_pointer(options, text);
    case VALUE_BACKGROUND:
        return options->has_background = read_color(text, field);
    case VALUE_SETTING:
        return add_setting(field, text);
    }
    return false;
}

static bool refuse_value(const option *row, const char *text, sw_error *error) {
    sw_set_error(error, SW_ERROR_ARGUMENT, "--%s cannot be \"%.200s\": it takes ", row->name, text);
    if (row->choices || row->kind == VALUE_SCENE)
        sw_add_to_error(error, "%s", strchr(row->shape, '|') ? row->shape : row->help);
    else if (row->kind == VALUE_EFFECT)
        sw_add_to_error(error, "NAME, or A+B for a stack; a list cannot be given twice");
    else if (row->kind == VALUE_TIME)
        sw_add_to_error(error, "seconds as a plain decimal, from 0 to 999999999");
    else if (row->high != 0)
        sw_add_to_error(error, "%s, %sfrom %.8g to %.8g", row->shape,
                        row->kind == VALUE_NUMBER || row->kind == VALUE_ZOOM ||
                                row->kind == VALUE_PIVOT
                            ? ""
                            : "whole and ",
                        row->low, row->high);
    else
        sw_add_to_error(error, "%s", row->shape);
    return false;
}

static const option *find_option(const char *word, size_t length) {
    const char *name = word + 2;
    if (word[1] != '-') {
        name = !strcmp(word, "-o") ? "output" : (!strcmp(word, "-h") ? "help" : "");
        length = strlen(name) + 2;
    }
    for (const option *row = option_table; row->help; row++)
        if (row->name && strlen(row->name) + 2 == length && !strncmp(row->name, name, length - 2))
            return row;
    return NULL;
}

static bool reads_a_sheet(const option *row) {
    return row->offset >= offsetof(options, cut) && row->offset < offsetof(options, sheets);
}

/* A grid and a cell size are two ways to say one thing. */
static bool are_alike(const option *a, const option *b) {
    return a == b || (a->kind == VALUE_PAIR && b->kind == VALUE_PAIR);
}

/* The latest line's. A page parses several. */
static struct {
    sheet_option *items;
    int count, capacity;
    sw_text clips; /* lists that were joined */
} given;

static bool follows_several(const option *row) {
    int first = -1;
    for (const sheet_option *next = given.items; next < given.items + given.count; next++) {
        if (next->sheet < 0 || !are_alike(next->row, row))
            continue;
        if (first >= 0 && next->sheet != first)
            return true;
        first = next->sheet;
    }
    return false;
}

/* Lists of clips for the same sheets add up, in the last of them. */
static bool join_clips(sw_error *error) {
    size_t room = 1;
    for (int i = 0; i < given.count; i++)
        room += strlen(given.items[i].text) + 1;
    given.clips.length = 0;
    if (!sw_text_reserve(&given.clips, room)) /* so that it does not move */
        return sw_fail(error, SW_ERROR_MEMORY, "out of memory for the options");
    const sheet_option *last = NULL;
    for (sheet_option *next = given.items; next < given.items + given.count; next++) {
        if (next->row->kind != VALUE_CLIPS)
            continue;
        const bool adds = last && last->sheet == next->sheet;
        const char *start = adds ? last->text : given.clips.chars + given.clips.length;
        if (adds)
            given.clips.chars[given.clips.length - 1] = ',';
        sw_text_append(&given.clips, next->text, strlen(next->text) + 1);
        next->text = start;
        last = next;
    }
    return true;
}

/* As in "--grid 3x1 a.png --grid 4x2 b.png", where it is likely meant for the sheet after it. */
static bool precedes_several(const options *options, const option *row) {
    bool is_before = false, is_between = false, is_after = false;
    for (const sheet_option *next = given.items; next < given.items + given.count; next++) {
        const bool counts = are_alike(next->row, row),
                   is_last = next->sheet == options->sheet_count - 1;
        is_before |= counts && next->sheet < 0;
        is_between |= counts && next->sheet >= 0 && !is_last;
        is_after |= counts && is_last;
    }
    return is_before && is_between && !is_after && row->shape;
}

/* Those that are for all sheets go into the options, and the rest stay in the list. */
static bool deal_sheet_options(options *options, sw_error *error) {
    for (const option *row = option_table; row->help; row++)
        if (row->name && reads_a_sheet(row) && precedes_several(options, row))
            return sw_fail(error, SW_ERROR_ARGUMENT, "put each --%s after the sheet that it is for",
                           row->name);
    for (const option *row = option_table; row->help; row++) {
        const bool is_for_all = row->name && reads_a_sheet(row) && !follows_several(row);
        for (int i = 0; is_for_all && i < given.count; i++)
            given.items[i].sheet = given.items[i].row == row ? -1 : given.items[i].sheet;
    }
    if (!join_clips(error))
        return false;
    options->own = given.items;
    for (int i = 0; i < given.count; i++)
        if (given.items[i].sheet < 0)
            read_value(options, given.items[i].row, given.items[i].text);
        else
            given.items[options->own_count++] = given.items[i];
    return true;
}

options options_of_sheet(const options *options, int sheet) {
    struct options own = *options;
    bool is_cut = false;
    for (const sheet_option *next = own.own; next && next < own.own + own.own_count; next++) {
        if (next->sheet != sheet)
            continue;
        if (next->row->kind == VALUE_PAIR && !is_cut)
            own.cut.columns = own.cut.rows = own.cut.cell_width = own.cut.cell_height = 0;
        is_cut |= next->row->kind == VALUE_PAIR;
        read_value(&own, next->row, next->text);
    }
    return own;
}

/* It is tried on a copy, since which sheets it is for is not known until the line ends. */
static bool note_sheet_option(options tried, const option *row, const char *text, sw_error *error) {
    if (!read_value(&tried, row, text))
        return refuse_value(row, text, error);
    if (!sw_reserve(&given.items, &given.capacity, given.count + 1, sizeof(sheet_option), error))
        return false;
    given.items[given.count++] = (sheet_option){tried.sheet_count - 1, row, text};
    return true;
}

static bool take_option(options *options, char **argv, int *index, sw_error *error) {
    const char *word = argv[*index];
    size_t length = strcspn(word, "=");
    const option *row = find_option(word, length);
    if (!row)
        return sw_fail(error, SW_ERROR_ARGUMENT, "there is no option %.*s; --help lists them",
                       (int)length, word);
    if (!(row->commands >> options->command & 1))
        return sw_fail(error, SW_ERROR_ARGUMENT, "--%s does not apply to %s; see --help", row->name,
                       command_names[options->command]);
    if (!row->shape && word[length])
        return sw_fail(error, SW_ERROR_ARGUMENT, "--%s takes no value", row->name);
    const char *text = !row->shape ? "" : (word[length] ? word + length + 1 : argv[++*index]);
    if (!text)
        return sw_fail(error, SW_ERROR_ARGUMENT, "--%s needs a value: %s", row->name, row->shape);
    if (reads_a_sheet(row))
        return note_sheet_option(*options, row, text, error);
    return read_value(options, row, text) || refuse_value(row, text, error);
}

static const char *conflict_in(const options *options) {
    const sw_atlas_desc *cut = &options->cut;
    if (options->command == COMMAND_RENDER && !options->output)
        return "render needs a file to write: add -o FILE.png";
    if (options->command == COMMAND_INSPECT && !options->sheet)
        return "inspect needs a SHEET";
    if (options->command == COMMAND_INIT && !options->sheet)
        return "init needs a DIR to write the shaders to";
    if (options->command == COMMAND_INIT && options->sheet_count > 1)
        return "init takes one DIR";
    if (cut->columns && cut->cell_width)
        return "give --grid or --cell, not both";
    if (options->clip && options->frame >= 0)
        return "give --clip or --frame, not both";
    if (options->json + options->csv + options->markdown > 1)
        return "give only one of --json, --csv and --markdown";
    if (options->scene != &swarm_scene &&
        (options->workload != WORKLOAD_PLAIN || options->workloads.count > 1))
        return "--workload applies only to the swarm scene";
    /* A page's address can name no sheet, so its options wait for those that are dropped. */
    bool has_sheets = options->sheet || (IN_BROWSER && options->command == COMMAND_WINDOW);
    if (options->panel && options->no_panel)
        return "give --panel or --no-panel, not both";
    if (!has_sheets &&
        (cut->columns || cut->cell_width || cut->margin || cut->spacing || cut->fps != 0))
        return "--grid, --cell, --margin, --spacing and --fps apply to a SHEET, and none is given";
    if (options->command != COMMAND_WINDOW && options->width &&
        (options->canvas_width > options->width || options->canvas_height > options->height))
        return "--canvas is enlarged to --size, and cannot be larger";
    const sheet_reading *reading = &options->reading;
    if (!has_sheets && (reading->clips || reading->normals || reading->has_pivot ||
                        reading->premultiplied || reading->slices || reading->color_key.a))
        return "--clips, --pivot, --premultiplied, --normals, --slices and --color-key apply to a "
               "SHEET, and "
               "none is given";
    return NULL;
}

static const char *option_with_list(const options *options) {
    if (options->counts.count > 1 || options->methods.count > 1)
        return options->counts.count > 1 ? "count" : "method";
    if (options->workloads.count > 1 || options->thread_counts.count > 1)
        return options->workloads.count > 1 ? "workload" : "threads";
    return options->effect && strchr(options->effect, ',') ? "effect" : NULL;
}

static bool check_together(const options *options, sw_error *error) {
    const char *conflict = conflict_in(options), *listed = option_with_list(options);
    if (!conflict && listed && options->command != COMMAND_BENCH)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "--%s: it takes one value, with no comma; only bench takes a list", listed);
    return !conflict || sw_fail(error, SW_ERROR_ARGUMENT, "%s", conflict);
}

/* A bare word that names no file is more likely a command than a sheet. */
static bool read_command(const char *word, int *command, sw_error *error) {
    if (read_choice(word, command_names, command) || strpbrk(word, "./\\") || *word == '-' ||
        sw_path_is_taken(word))
        return true;
    return sw_fail(error, SW_ERROR_ARGUMENT,
                   "there is no command or sheet \"%.200s\"; the commands are render, bench, "
                   "inspect and init",
                   word);
}

const options default_options = {
    .frame = -1, .count = 10000, .seed = 1, .alpha = 1, .sprite_size = 16, .target_hz = 60};

const char *options_sheet_title(const options *options, char title[SW_LONGEST_PATH]) {
    if (!options->sheet || options->sheet_count == 1)
        return options->sheet;
    snprintf(title, SW_LONGEST_PATH, "%s and %d more", options->sheet, options->sheet_count - 1);
    return title;
}

const scene_kind *options_scene_for_sheets(const options *options) {
    bool wants_a_crowd =
        options->counts.count || options->clip || method_is_baseline(options->method);
    return options->command == COMMAND_WINDOW && !wants_a_crowd ? &gallery_scene : &crowd_scene;
}

bool options_parse(options *options, int argc, char **argv, sw_error *error) {
    *options = default_options;
    int command = COMMAND_WINDOW;
    if (argc > 1 && !read_command(argv[1], &command, error))
        return false;
    options->command = command;
    given.count = 0;
    bool only_names = false;
    for (int i = command == COMMAND_WINDOW ? 1 : 2; i < argc; i++) {
        if (!only_names && !strcmp(argv[i], "--")) {
            only_names = true;
        } else if (!only_names && argv[i][0] == '-' && argv[i][1]) {
            if (!take_option(options, argv, &i, error))
                return false;
        } else {
            argv[1 + options->sheet_count++] = argv[i];
        }
    }
    options->sheets = (const char *const *)argv + 1;
    options->sheet = options->sheet_count ? options->sheets[0] : NULL;
    options->count = options->counts.count ? options->counts.items[0] : options->count;
    options->method = options->methods.items[0];
    options->workload = options->workloads.items[0];
    options->threads = options->thread_counts.items[0];
    options->scene_is_given = options->scene || options->workloads.count;
    if (!options->scene && (command == COMMAND_BENCH || options->workloads.count))
        options->scene = &swarm_scene;
    else if (!options->scene)
        options->scene = options->sheet ? options_scene_for_sheets(options) : &village_scene;
    return options->help || options->version ||
           (deal_sheet_options(options, error) && check_together(options, error));
}
