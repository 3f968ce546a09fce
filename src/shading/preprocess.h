/* GLSL's preprocessor. conditions.c asks it which branches of #if count, and es_conversions.c for
 * the very tokens that a compiler will see. */
#ifndef SW_SHADING_PREPROCESS_H
#define SW_SHADING_PREPROCESS_H

#include "shading/file.h"

/* ---- A directive at a time, for any driver and either stage ---- */

typedef struct sw_preprocessor sw_preprocessor;

sw_preprocessor *sw_preprocessor_create(sw_error *error);
void sw_preprocessor_destroy(sw_preprocessor *state);

/* Takes a whole line, as sw_directive_after gives it. The code must outlast the preprocessor. */
void sw_preprocessor_obey(sw_preprocessor *state, sw_token directive);

/* Says that a macro of this name may be defined, or may not. */
void sw_preprocessor_doubt(sw_preprocessor *state, sw_token name);

/* Of what follows the latest directive. It is in doubt where it depends on the driver's macros or
 * the assembler's, and where the code is malformed or huge. */
sw_liveness sw_preprocessor_liveness(const sw_preprocessor *state);

/* ---- A whole stage of GLSL ES ---- */

/* An operator is one token here, and so is a directive that is left for the compiler. */
typedef struct sw_lexeme {
    sw_token token; /* one from a macro has the line of its use */
    bool is_spent;  /* it names a macro, but came out of that one */
} sw_lexeme;

typedef struct sw_lexemes {
    sw_lexeme *items;
    int count, capacity;
} sw_lexemes;

/* `code` has no comments. Returns false if it cannot be sure of the result: the code is malformed
 * or huge, or asks about the driver's extensions. Start `out` zeroed, and free it either way.
 * `assumes` tells whether an #if read an undefined name as 0, as only the desktop's does. */
bool sw_preprocess(sw_lexemes *out, const char *code, bool *assumes);

/* From 1 for || to 11 for *, or 0 if it is no binary operator. */
int sw_precedence_of(sw_token token);

#endif
