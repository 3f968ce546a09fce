#include "app/cli/words.h"

#include "app/cli/option_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void words_end_one(sw_text *words) {
    sw_text_append(words, "", 1);
}

void words_add_numbers(sw_text *text, const double *numbers, int count, bool are_floats) {
    for (int i = 0; i < count; i++) {
        char digits[32];
        for (int places = 6; places <= 17; places++) {
            snprintf(digits, sizeof digits, "%.*g", places, numbers[i] + 0.0); /* never -0 */
            double back = strtod(digits, NULL);
            if (are_floats ? (float)back == (float)numbers[i] : back == numbers[i])
                break;
        }
        sw_text_print(text, "%s%s", i ? "," : "", digits);
    }
}

static void add_floats(sw_text *text, const float *floats, int count) {
    double numbers[4];
    for (int i = 0; i < count; i++)
        numbers[i] = floats[i];
    words_add_numbers(text, numbers, count, true);
}

static void add_whole(sw_text *text, const option *row, int value) {
    if (row->choices)
        sw_text_print(text, "%s", row->choices[value]);
    else
        sw_text_print(text, "%d", value);
}

static void add_color(sw_text *text, sw_color color) {
    sw_text_print(text, "%02x%02x%02x", color.r, color.g, color.b);
    if (color.a < UINT8_MAX)
        sw_text_print(text, "%02x", color.a);
}

/* Ten places tell one tick from the next. */
static void add_time(sw_text *text, sw_ticks time) {
    sw_text_print(text, "%" PRId64 "%s", time / SW_TICKS_PER_SECOND,
                  time % SW_TICKS_PER_SECOND ? "." : "");
    for (int place = 0; place < 10 && (time %= SW_TICKS_PER_SECOND); place++)
        sw_text_print(text, "%d", (int)((time *= 10) / SW_TICKS_PER_SECOND));
}

static int in_place_of_list(const options *options, const int_list *list) {
    if (list == &options->counts || list == &options->thread_counts)
        return list == &options->counts ? options->count : options->threads;
    return list == &options->methods ? (int)options->method : (int)options->workload;
}

/* Writes nothing for a value that was not given. */
static void add_value(sw_text *text, const options *options, const option *row) {
    const void *field = (const char *)options + row->offset;
    const int *whole = field;
    switch (row->kind) {
    case VALUE_NONE:
        sw_text_print(text, "%d", *(const bool *)field);
        break;
    case VALUE_TEXT:
    case VALUE_CLIPS:
    case VALUE_EFFECT:
        if (*(const char *const *)field)
            sw_text_print(text, "%s", *(const char *const *)field);
        break;
    case VALUE_WHOLE:
    case VALUE_CHOICE:
    case VALUE_LIST:
        add_whole(text, row, row->kind == VALUE_LIST ? in_place_of_list(options, field) : *whole);
        break;
    case VALUE_PAIR:
        sw_text_print(text, "%dx%d", whole[0], whole[1]);
        break;
    case VALUE_SCENE:
        if (options->scene && (options->scene != &village_scene || options->sheet))
            sw_text_print(text, "%s", options->scene->name);
        break;
    case VALUE_SEED:
        sw_text_print(text, "%" PRIu64, options->seed);
        break;
    case VALUE_TIME:
        add_time(text, options->time);
        break;
    case VALUE_ZOOM:
    case VALUE_NUMBER:
        if (*(const double *)field == ZOOM_FIT)
            sw_text_print(text, "fit");
        else
            words_add_numbers(text, field, 1, row->kind == VALUE_ZOOM);
        break;
    case VALUE_CENTER:
        words_add_numbers(text, field, options->has_center ? 2 : 0, true);
        break;
    case VALUE_PIVOT:
    case VALUE_PARAMS:
        add_floats(text, field, row->kind == VALUE_PARAMS ? 4 : 2 * options->reading.has_pivot);
        break;
    case VALUE_POINTER:
        add_floats(text, field, 2);
        sw_text_print(text, "%s", options->pointer_down ? ",1" : "");
        break;
    case VALUE_COLOR_KEY:
    case VALUE_BACKGROUND:
        if (row->kind == VALUE_BACKGROUND ? options->has_background : options->reading.color_key.a)
            add_color(text, *(const sw_color *)field);
        break;
    case VALUE_LIGHT:
    case VALUE_SETTING: /* each is a word of its own */
        break;
    }
}

static void add_word(sw_text *words, const option *row, const char *value) {
    sw_text_print(words, "--%s%s%s", row->name, row->shape ? "=" : "", row->shape ? value : "");
    words_end_one(words);
}

void words_add_options(sw_text *words, const options *options) {
    sw_text value = {0}, usual = {0};
    for (const option *row = option_table; row->help; row++) {
        if (!row->name || !(row->commands >> options->command & 1))
            continue;
        value.length = usual.length = 0;
        add_value(&value, options, row);
        add_value(&usual, &default_options, row);
        if (value.length && (!usual.length || strcmp(value.chars, usual.chars) != 0))
            add_word(words, row, value.chars);
        for (int i = 0; row->kind == VALUE_SETTING && i < options->settings.count; i++)
            add_word(words, row, options->settings.items[i]);
        for (int i = 0; row->kind == VALUE_LIGHT && i < options->light_count; i++)
            add_word(words, row, options->lights[i].text);
    }
    words->failed |= value.failed || usual.failed;
    free(value.chars);
    free(usual.chars);
}

void words_add_own_options(sw_text *words, const options *options, int sheet) {
    for (int i = 0; i < options->own_count; i++) {
        const sheet_option *own = &options->own[i];
        /* Lists of clips that were joined share one text. */
        bool is_repeat = false;
        for (int n = 0; n < i; n++)
            is_repeat |= options->own[n].text == own->text && options->own[n].row == own->row &&
                         own->row->shape;
        if (own->sheet == sheet && !is_repeat)
            add_word(words, own->row, own->text);
    }
}

/* Within single quotes every character is itself, but for the quote. */
#ifdef _WIN32
static const char INNER_QUOTE[] = "''"; /* PowerShell's; cmd has no safe way to write these words */
#define NEEDS_SINGLE_QUOTES(word) (strpbrk(word, "\"$`%!") || (word)[strlen(word) - 1] == '\\')
#else
static const char INNER_QUOTE[] = "'\\''";
#define NEEDS_SINGLE_QUOTES(word) true
#endif

void words_quote(sw_text *line, const char *word) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (*word && !word[strspn(word, plain)]) {
        sw_text_print(line, " %s", word);
    } else if (*word && !NEEDS_SINGLE_QUOTES(word)) {
        sw_text_print(line, " \"%s\"", word);
    } else {
        sw_text_print(line, " '");
        for (const char *c = word; *c; c++)
            sw_text_append(line, *c == '\'' ? INNER_QUOTE : c,
                           *c == '\'' ? strlen(INNER_QUOTE) : 1);
        sw_text_print(line, "'");
    }
}
