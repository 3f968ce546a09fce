#include "shading/slips.h"

#include "base/memory.h"

#include <utf8proc.h>

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64 };

typedef struct bracket {
    sw_token token;
    sw_token before; /* such as the `for` that it follows */
} bracket;

typedef struct scan {
    const sw_shader_file *file;
    int failed_line;
    bracket open[DEEPEST];
    int depth;
    sw_token previous;
    int early_close;   /* the line of an indented "}" that ended a function, or 0 */
    bool ends_operand; /* the previous token could end a statement, but for its semicolon */
    sw_error *error;
} scan;

#define SLIP(at, line, ...) (sw_shader_error((at)->file, line, (at)->error, __VA_ARGS__), true)

/* Input methods for Chinese and Japanese give wide forms of ASCII's characters. */
static bool explain_character(const scan *at, sw_token token) {
    utf8proc_int32_t point = 0, plain[2] = {0};
    int size = (int)utf8proc_iterate((const utf8proc_uint8_t *)token.start, -1, &point);
    bool has_twin =
        utf8proc_decompose_char(point, plain, 2,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_LUMP, NULL) == 1 &&
        plain[0] >= ' ' && plain[0] <= '~';
    if (has_twin)
        return SLIP(at, token.line, "\"%.*s\" (U+%04X) is not GLSL: type a plain \"%c\"", size,
                    token.start, (unsigned)point, plain[0]);
    return SLIP(at, token.line, "\"%.*s\" (U+%04X) may stand only in a comment", SW_MAX(size, 0),
                token.start, (unsigned)point);
}

static bool explain_bracket(const scan *at, sw_token token) {
    const bracket *inner = at->depth ? &at->open[at->depth - 1] : NULL;
    const char found = *token.start, open = (char)(inner ? *inner->token.start : ' ');
    const char wanted = (char)(open == '(' ? ')' : (open == '[' ? ']' : '}'));
    bool is_round = open == '(' || open == '[';
    if (found == '}' && !inner && at->early_close)
        return SLIP(at, at->early_close, "this \"}\" ends the function early: is it one too many?");
    if (sw_token_nesting(token) < 0 && (!inner || (found != wanted && !is_round)))
        return SLIP(at, token.line, "this \"%c\" closes nothing", found);
    bool breaks_in = found == '{' || (sw_token_nesting(token) < 0 && found != wanted) ||
                     (found == ';' && is_round && !sw_token_is(inner->before, "for"));
    return is_round && breaks_in &&
           SLIP(at, inner->token.line, "a \"%c\" here is never closed", open);
}

static bool is_among(sw_token word, const char *words) {
    return sw_find_word(words, word) != NULL;
}

/* One line ends in an operand, and the next begins with another. Macros can make that right, so it
 * counts only where the compiler stopped. */
static bool explain_semicolon(const scan *at, sw_token token) {
    bool is_in_round = at->depth && *at->open[at->depth - 1].token.start != '{';
    return at->ends_operand && !is_in_round && token.line > at->previous.line &&
           (sw_token_is_word(token) || sw_token_is(token, "}")) &&
           (!at->failed_line || at->failed_line >= at->previous.line) &&
           at->failed_line <= token.line &&
           SLIP(at, at->previous.line, "a \";\" is missing at the end of this line");
}

static void pass(scan *at, sw_token token) {
    at->ends_operand =
        sw_token_is_number(token) ||
        (sw_token_is_word(token) && !sw_glsl_type_named(token) &&
         !is_among(token, "else do return void const uniform in out flat struct Sprite"));
    if (sw_token_nesting(token) > 0) {
        at->open[at->depth++] = (bracket){token, at->previous};
    } else if (sw_token_nesting(token) < 0 && at->depth > 0) {
        sw_token before = at->open[--at->depth].before;
        if (!at->depth && *token.start == '}')
            at->early_close = token.start[-1] == '\n' ? 0 : token.line;
        at->ends_operand = *token.start != '}' && !is_among(before, "if for while layout");
    }
    at->previous = token;
}

bool sw_explain_slip(const sw_shader_file *file, int line, sw_error *error) {
    scan at = {.file = file, .failed_line = line, .previous = sw_word(""), .error = error};
    int directives = 0;
    for (sw_token token = sw_token_before(file->code);
         (token = sw_token_after(token)).length && at.depth < DEEPEST;) {
        if (sw_token_is(token, "#")) {
            token = sw_rest_of_directive(token);
            directives++;
            continue;
        }
        sw_liveness liveness = file->liveness ? file->liveness[directives] : SW_LIVE;
        if (liveness == SW_DEAD)
            continue;
        if (explain_semicolon(&at, token))
            return true;
        if (line && token.line > line && !(at.early_close && file->declared.malformed_line))
            return false;
        if ((unsigned char)*token.start > '~' ? explain_character(&at, token)
                                              : explain_bracket(&at, token))
            return true;
        pass(&at, token);
    }
    int unfinished = file->declared.unfinished_line;
    return unfinished &&
           SLIP(&at, unfinished, "this never ends: is a bracket or semicolon missing?");
}

const char *sw_glsl_word_for(sw_token word) {
    static const char *const words[][2] = {
        {"float2 half2 fixed2", "vec2"},
        {"float3 half3 fixed3", "vec3"},
        {"float4 half4 fixed4", "vec4"},
        {"half fixed", "float"},
        {"int2", "ivec2"},
        {"int3", "ivec3"},
        {"int4", "ivec4"},
        {"float2x2", "mat2"},
        {"float3x3", "mat3"},
        {"float4x4", "mat4"},
        {"frac", "fract"},
        {"lerp", "mix"},
        {"fmod", "mod"},
        {"atan2", "atan(y, x)"},
        {"rsqrt", "inversesqrt"},
        {"saturate", "clamp(x, 0.0, 1.0)"},
        {"ddx", "dFdx"},
        {"ddy", "dFdy"},
        {"mul", "a * b"},
        {"tex2D", "sprite_texel(s, uv), or texture for an image"},
        {"_Time", "time, or cycle()"},
        {"clip", "if (x < 0.0) discard"}};
    for (int i = 0; i < SW_COUNT_OF(words); i++)
        if (is_among(word, words[i][0]))
            return words[i][1];
    return NULL;
}
