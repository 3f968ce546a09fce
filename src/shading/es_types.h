/* As much of GLSL's types as it takes to know where an int becomes a float. */
#ifndef SW_SHADING_ES_TYPES_H
#define SW_SHADING_ES_TYPES_H

#include "shading/declarations.h"

typedef enum sw_type_kind {
    SW_TYPE_UNKNOWN,
    SW_TYPE_NUMBERS,
    SW_TYPE_SAMPLER,
    SW_TYPE_STRUCT
} sw_type_kind;

typedef struct sw_type {
    sw_type_kind kind;
    sw_scalar scalar;  /* of the numbers, or of what the sampler reads */
    int columns, rows; /* a sampler's rows are its dimensions */
    int structure;     /* whatever tells one struct from another */
    bool is_array;
} sw_type;

static inline sw_type sw_numbers(sw_scalar scalar, int rows) {
    return (sw_type){SW_TYPE_NUMBERS, scalar, 1, rows, 0, false};
}

static inline bool sw_type_is_float(sw_type type) {
    return type.kind == SW_TYPE_NUMBERS && !type.is_array && type.scalar == SW_FLOAT;
}

static inline bool sw_type_is_whole(sw_type type) {
    return type.kind == SW_TYPE_NUMBERS && !type.is_array &&
           (type.scalar == SW_INT || type.scalar == SW_UINT);
}

bool sw_types_match(sw_type a, sw_type b);

/* Returns whether the word is one of the language's own types. */
bool sw_type_named(sw_token word, sw_type *type);

/* Of a number, true or false, or a gl_ variable. */
sw_type sw_type_of_constant(sw_token token);

sw_type sw_type_of_element(sw_type whole);

/* Of an arithmetic operator's result, once its operands are converted. */
sw_type sw_type_of_arithmetic(sw_type left, sw_type right);

/* Of a built-in function's result. `floats` receives a bit for each argument that must be floats.
 */
sw_type sw_type_of_call(sw_token name, const sw_type *arguments, int count, unsigned *floats);

/* Whether GLSL has a function of that name. */
bool sw_is_glsl_function(sw_token name);

#endif
