/* What a shader file declares at its top level: uniforms with their initialisers and `//!` notes,
 * and the names of its functions and constants. */
#ifndef SW_SHADING_DECLARATIONS_H
#define SW_SHADING_DECLARATIONS_H

#include "shading/tokens.h"

#include <spriteswarm.h>

typedef struct sw_glsl_type {
    const char *name;
    sw_scalar scalar;
    int columns, rows;
} sw_glsl_type;

typedef struct sw_declaration {
    sw_token name;
    const sw_glsl_type *type; /* of a uniform; NULL for a function, constant, global or struct */
    int elements;             /* 0 unless an array */
    const char *value, *end;  /* the initialiser; with none, both are where " = " would go */
    const char *line_rest;    /* what follows the semicolon */
    bool renamed;             /* it is an effect's own, and would clash with another file's */
} sw_declaration;

typedef struct sw_declarations {
    sw_declaration *items; /* the caller frees them; they point into the code */
    int count, capacity;
    int unfinished_line; /* where something begins that the file does not end, or 0 */
} sw_declarations;

/* `code` has its comments blanked. Fails only for lack of memory. */
bool sw_declarations_find(sw_declarations *found, const char *code, sw_error *error);

/* The first of that name, or NULL. */
sw_declaration *sw_declaration_of(const sw_declarations *found, sw_token name);

#endif
