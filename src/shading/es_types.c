#include "shading/es_types.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static const sw_type unknown = {.kind = SW_TYPE_UNKNOWN};

static bool is_among(sw_token word, const char *words) {
    return sw_find_word(words, word) != NULL;
}

static bool holds(sw_token word, const char *part) {
    char text[32];
    snprintf(text, sizeof text, "%.*s", word.length, word.start);
    return strstr(text, part) != NULL;
}

bool sw_types_match(sw_type a, sw_type b) {
    return a.kind == b.kind && a.scalar == b.scalar && a.columns == b.columns && a.rows == b.rows &&
           a.structure == b.structure && a.is_array == b.is_array;
}

bool sw_type_named(sw_token word, sw_type *type) {
    const sw_glsl_type *plain = sw_glsl_type_named(word);
    const char *name = word.start;
    *type = sw_numbers(SW_FLOAT, 1);
    if (plain) {
        *type = (sw_type){SW_TYPE_NUMBERS, plain->scalar, plain->columns, plain->rows, 0, false};
    } else if (is_among(word, "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4")) {
        type->columns = name[3] - '0';
        type->rows = name[5] - '0';
    } else if (is_among(word, "sampler2D sampler3D samplerCube sampler2DArray isampler2D "
                              "isampler3D isamplerCube isampler2DArray usampler2D usampler3D "
                              "usamplerCube usampler2DArray")) {
        type->kind = SW_TYPE_SAMPLER;
        type->scalar = *name == 'i' ? SW_INT : (*name == 'u' ? SW_UINT : SW_FLOAT);
        type->rows = holds(word, "3D") || holds(word, "Array") ? 3 : 2;
    } else {
        *type = unknown;
        return is_among(word, "void sampler2DShadow samplerCubeShadow sampler2DArrayShadow");
    }
    return true;
}

sw_type sw_type_of_constant(sw_token token) {
    if (sw_token_is_number(token)) {
        bool is_hexadecimal = token.length > 1 && (token.start[1] | 32) == 'x';
        bool is_float =
            !is_hexadecimal && strspn(token.start, "0123456789uU") < (size_t)token.length;
        bool is_unsigned = (token.start[token.length - 1] | 32) == 'u';
        return sw_numbers(is_float ? SW_FLOAT : (is_unsigned ? SW_UINT : SW_INT), 1);
    }
    if (is_among(token, "true false gl_FrontFacing"))
        return sw_numbers(SW_BOOL, 1);
    if (is_among(token, "gl_VertexID gl_InstanceID"))
        return sw_numbers(SW_INT, 1);
    if (is_among(token, "gl_PointSize gl_FragDepth"))
        return sw_numbers(SW_FLOAT, 1);
    return is_among(token, "gl_Position gl_FragCoord") ? sw_numbers(SW_FLOAT, 4) : unknown;
}

sw_type sw_type_of_element(sw_type whole) {
    if (whole.is_array)
        whole.is_array = false;
    else if (whole.columns > 1)
        whole.columns = 1;
    else
        whole.rows = SW_MIN(whole.rows, 1);
    return whole;
}

sw_type sw_type_of_arithmetic(sw_type left, sw_type right) {
    if (left.kind != SW_TYPE_NUMBERS || right.kind != SW_TYPE_NUMBERS)
        return unknown;
    if (left.rows == 1 || right.rows == 1)
        return left.rows == 1 ? right : left;
    if (left.columns == 1 && right.columns > 1)
        left.rows = right.columns;
    else
        left.columns = right.columns;
    return left;
}

static sw_type type_of_lookup(sw_token name, sw_type sampler, unsigned *floats) {
    bool takes_ints = holds(name, "texelFetch") || sw_token_is(name, "textureSize");
    *floats = takes_ints ? 0 : (holds(name, "Offset") ? 1U << 1 : ~0U);
    if (sampler.kind != SW_TYPE_SAMPLER)
        return unknown;
    return sw_token_is(name, "textureSize") ? sw_numbers(SW_INT, sampler.rows)
                                            : sw_numbers(sampler.scalar, 4);
}

/* The functions that work on each component, and may be given a scalar for all of them. */
#define OF_FLOATS                                                                                  \
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log "     \
    "exp2 log2 sqrt inversesqrt floor trunc round roundEven ceil fract mod modf mix step "         \
    "smoothstep cross normalize faceforward reflect refract dFdx dFdy fwidth matrixCompMult "      \
    "inverse"
#define OF_ANY_NUMBERS "abs sign min max clamp"
#define COMPARISONS "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual"

bool sw_is_glsl_function(sw_token name) {
    return is_among(name, OF_FLOATS " " OF_ANY_NUMBERS " " COMPARISONS
                                    " length distance dot determinant transpose outerProduct isnan "
                                    "isinf any all not texture texture2D textureLod texelFetch");
}

sw_type sw_type_of_call(sw_token name, const sw_type *arguments, int count, unsigned *floats) {
    *floats = 0;
    if (count && (!strncmp(name.start, "texture", 7) || !strncmp(name.start, "texelFetch", 10)))
        return type_of_lookup(name, arguments[0], floats);
    sw_type result = count ? arguments[0] : unknown; /* the widest */
    bool any_float = false, any_unknown = !count;
    for (int i = 0; i < count; i++) {
        any_float |= sw_type_is_float(arguments[i]);
        any_unknown |= arguments[i].kind != SW_TYPE_NUMBERS;
        result = arguments[i].rows > result.rows ? arguments[i] : result;
    }
    if (is_among(name, "length distance dot determinant")) {
        *floats = ~0U;
        return sw_numbers(SW_FLOAT, 1);
    }
    if (is_among(name, OF_FLOATS " isnan isinf floatBitsToInt floatBitsToUint outerProduct") ||
        (any_float && is_among(name, OF_ANY_NUMBERS " " COMPARISONS)))
        *floats = ~0U;
    if (any_unknown)
        return unknown;
    if (is_among(name, COMPARISONS " isnan isinf not"))
        return sw_numbers(SW_BOOL, result.rows);
    if (is_among(name, "any all"))
        return sw_numbers(SW_BOOL, 1);
    if (is_among(name, "floatBitsToInt floatBitsToUint"))
        return sw_numbers(holds(name, "Uint") ? SW_UINT : SW_INT, result.rows);
    if (sw_token_is(name, "transpose"))
        return (sw_type){SW_TYPE_NUMBERS, SW_FLOAT, result.rows, result.columns, 0, false};
    if (sw_token_is(name, "outerProduct") && count == 2)
        return (sw_type){SW_TYPE_NUMBERS, SW_FLOAT, arguments[1].rows, arguments[0].rows, 0, false};
    if (*floats || is_among(name, "intBitsToFloat uintBitsToFloat"))
        result.scalar = SW_FLOAT;
    else if (!is_among(name, OF_ANY_NUMBERS))
        return unknown;
    return result;
}
