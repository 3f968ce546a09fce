/* Every option, once: the parser and --help both read this table. */
#ifndef APP_CLI_OPTION_TABLE_H
#define APP_CLI_OPTION_TABLE_H

#include "app/cli/options.h"

typedef enum value_kind {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_WHOLE,
    VALUE_NUMBER,
    VALUE_PAIR, /* two ints in a row */
    VALUE_CHOICE,
    VALUE_LIST,
    VALUE_SCENE,
    VALUE_SEED,
    VALUE_TIME,
    VALUE_ZOOM,
    VALUE_CENTER,
    VALUE_CLIPS, /* given again, they add up */
    VALUE_PIVOT,
    VALUE_COLOR_KEY,
    VALUE_EFFECT, /* given again, it makes a stack */
    VALUE_LIGHT,  /* given again, it adds another */
    VALUE_PARAMS,
    VALUE_POINTER,
    VALUE_BACKGROUND,
    VALUE_SETTING
} value_kind;

typedef struct option {
    const char *name; /* NULL: this row is a heading */
    const char *shape, *help;
    unsigned commands; /* a bit for each that takes it */
    value_kind kind;
    size_t offset; /* in struct options */
    double low, high;
    const char *const *choices;
} option;

/* It ends with a row that has no help. */
extern const option option_table[];

#endif
