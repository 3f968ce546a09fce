#include "shading/declarations.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_ELEMENTS = 1024 };

static const sw_glsl_type types[] = {
    {"float", SW_FLOAT, 1, 1}, {"vec2", SW_FLOAT, 1, 2}, {"vec3", SW_FLOAT, 1, 3},
    {"vec4", SW_FLOAT, 1, 4},  {"int", SW_INT, 1, 1},    {"ivec2", SW_INT, 1, 2},
    {"ivec3", SW_INT, 1, 3},   {"ivec4", SW_INT, 1, 4},  {"uint", SW_UINT, 1, 1},
    {"uvec2", SW_UINT, 1, 2},  {"uvec3", SW_UINT, 1, 3}, {"uvec4", SW_UINT, 1, 4},
    {"bool", SW_BOOL, 1, 1},   {"bvec2", SW_BOOL, 1, 2}, {"bvec3", SW_BOOL, 1, 3},
    {"bvec4", SW_BOOL, 1, 4},  {"mat2", SW_FLOAT, 2, 2}, {"mat3", SW_FLOAT, 3, 3},
    {"mat4", SW_FLOAT, 4, 4},
};

static bool add(sw_declarations *found, sw_declaration item, sw_error *error) {
    if (!sw_reserve(&found->items, &found->capacity, found->count + 1, sizeof item, error))
        return false;
    found->items[found->count++] = item;
    return true;
}

static int nesting(sw_token token) {
    char c = *token.start;
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* Moves on to the comma or semicolon that ends a declarator, and returns the end of its text. */
static const char *skip_to_separator(sw_token *token, const char *end) {
    for (int depth = 0; token->length && !sw_token_is(*token, ";");
         *token = sw_code_token_after(*token)) {
        if (depth <= 0 && sw_token_is(*token, ","))
            break;
        depth += nesting(*token);
        end = token->start + token->length;
    }
    return end;
}

/* Reads "[N]" if it is there. A size that is not a plain number gives -1. */
static int read_array_size(sw_token *token, const char **end, int otherwise) {
    if (!sw_token_is(*token, "["))
        return otherwise;
    sw_token size = sw_code_token_after(*token), close = sw_code_token_after(size);
    long elements = strtol(size.start, NULL, 10);
    if (!sw_token_is(close, "]") || elements < 1 || elements > MOST_ELEMENTS)
        return -1;
    *end = close.start + 1;
    *token = sw_code_token_after(close);
    return (int)elements;
}

/* From the word `uniform` to the semicolon. Samplers, structs and blocks are passed over. */
static bool read_uniforms(sw_declarations *found, sw_token *token, sw_error *error) {
    sw_token next = sw_code_token_after(*token);
    if (sw_token_is(next, "highp") || sw_token_is(next, "mediump") || sw_token_is(next, "lowp"))
        next = sw_code_token_after(next);
    sw_declaration item = {.type = NULL};
    for (int i = 0; i < SW_COUNT_OF(types); i++)
        item.type = sw_token_is(next, types[i].name) ? &types[i] : item.type;
    if (!item.type)
        return true;
    next = sw_code_token_after(next);
    int first = found->count, shared_size = read_array_size(&next, &item.end, 0);
    while (sw_token_is_word(next)) {
        item.name = next;
        item.end = next.start + next.length;
        next = sw_code_token_after(next);
        item.elements = read_array_size(&next, &item.end, shared_size);
        item.value = item.end;
        if (sw_token_is(next, "=")) {
            next = sw_code_token_after(next);
            item.value = item.end = next.start;
        }
        item.end = skip_to_separator(&next, item.end);
        if (item.elements >= 0 && !add(found, item, error))
            return false;
        if (sw_token_is(next, ","))
            next = sw_code_token_after(next);
    }
    for (int i = first; i < found->count; i++)
        found->items[i].line_rest = next.start;
    if (sw_token_is(next, ";"))
        *token = next;
    else
        *token = (sw_token){next.start, 0, next.line};
    return true;
}

bool sw_declarations_find(sw_declarations *found, const char *code, sw_error *error) {
    *found = (sw_declarations){.items = NULL};
    int depth = 0;
    bool shared = false; /* the statement declares something that other files see by its name */
    sw_token previous = sw_token_before(code);
    for (sw_token token = sw_code_token_after(previous); token.length;
         previous = token, token = sw_code_token_after(token)) {
        if (!found->unfinished_line)
            found->unfinished_line = token.line;
        if (!depth && (sw_token_is(token, "in") || sw_token_is(token, "out")))
            shared = true;
        if (!depth && sw_token_is(token, "uniform")) {
            shared = true;
            if (!read_uniforms(found, &token, error))
                return false;
        } else if (!depth && !shared && sw_token_is_word(token) && previous.length &&
                   sw_token_is_word(previous)) {
            /* In "const float name", only the last of the words is followed by something else. */
            sw_token next = sw_code_token_after(token);
            bool is_name = !sw_token_is_word(next) && !sw_token_is(previous, "const") &&
                           !sw_token_is(previous, "highp") && !sw_token_is(previous, "mediump") &&
                           !sw_token_is(previous, "lowp");
            if (is_name && !add(found, (sw_declaration){.name = token}, error))
                return false;
        }
        depth += token.length ? nesting(token) : 0;
        if (!depth && (sw_token_is(token, ";") || sw_token_is(token, "}"))) {
            found->unfinished_line = 0;
            shared = false;
        }
    }
    return true;
}
