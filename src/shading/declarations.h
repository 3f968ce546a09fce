/* What a shader file declares at its top level, and where its uniforms' initialisers lie. */
#ifndef SW_SHADING_DECLARATIONS_H
#define SW_SHADING_DECLARATIONS_H

#include "shading/tokens.h"

#include <spriteswarm.h>

enum { SW_MAX_UNIFORMS = 4096 };

typedef struct sw_glsl_type {
    const char *name;
    sw_scalar scalar;
    int columns, rows;
} sw_glsl_type;

/* NULL unless it is a scalar, a vector or a square matrix. */
const sw_glsl_type *sw_glsl_type_named(sw_token name);

/* Bits, so that a search can ask for several. */
typedef enum sw_declaration_kind {
    SW_DECLARES_CODE = 1,          /* a function, constant, global or struct */
    SW_DECLARES_UNIFORM = 2,       /* one that users can set */
    SW_DECLARES_OTHER_UNIFORM = 4, /* a sampler, struct, block or array of unknown size */
    SW_DECLARES_IN_OUT = 8,
    SW_DECLARES_MACRO = 16,
    SW_DECLARES_ANYTHING = 31
} sw_declaration_kind;

typedef struct sw_declaration {
    sw_token name;
    sw_declaration_kind kind;
    sw_token statement;    /* all of it, with any body; empty for a macro, or if it never ends */
    int directives_before; /* in its file */
    bool conditional;      /* it lies inside an #if */
    bool is_hook;          /* the renderer calls it: effect, window, a pass's step and so on */
    bool supplied;         /* it is a pasted file's input or output, and nothing reads it itself */
    bool renamed;          /* it takes a suffix: see names.h */

    /* Only for SW_DECLARES_UNIFORM: */
    const sw_glsl_type *type;
    int elements;            /* 0 unless an array */
    const char *value, *end; /* the initialiser; with none, both are where " = " would go */
    const char *semicolon;
} sw_declaration;

/* They point into the code. */
typedef struct sw_declarations {
    sw_declaration *items; /* in the file's order */
    sw_declaration **by_name;
    int count, capacity;
    int unfinished_line; /* where something begins that the file does not end, or 0 */
    int malformed_line;  /* of a stray bracket or #endif, or a uniform that does not parse; or 0 */
} sw_declarations;

/* `code` has its comments blanked. Fails only for lack of memory. Free the result either way. */
bool sw_declarations_find(sw_declarations *found, const char *code, sw_error *error);
void sw_declarations_free(sw_declarations *found);

/* One of that name and of one of those kinds, the first of its kind; or NULL. */
const sw_declaration *sw_declaration_of(const sw_declarations *found, sw_token name,
                                        unsigned kinds);

/* Moves on to the comma or semicolon that ends an expression, or to the bracket that closes around
 * it, and returns the end of its text: `end`, if it has none. */
const char *sw_skip_expression(sw_token *token, const char *end);

/* One argument of an array's initialiser: `b` in "float[2](a, b)". */
typedef struct sw_argument {
    const char *start, *end;
} sw_argument;

/* Start `argument` zeroed. Returns false past the last, or if the initialiser has another form. */
bool sw_next_argument(const sw_declaration *array, sw_argument *argument);

#endif
