#include "shading/declarations.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ELEMENTS = 1024, MAX_IF_DEPTH = 32, MAX_BRACKET_DEPTH = 64 };

static const sw_glsl_type types[] = {
    {"float", SW_FLOAT, 1, 1}, {"vec2", SW_FLOAT, 1, 2}, {"vec3", SW_FLOAT, 1, 3},
    {"vec4", SW_FLOAT, 1, 4},  {"int", SW_INT, 1, 1},    {"ivec2", SW_INT, 1, 2},
    {"ivec3", SW_INT, 1, 3},   {"ivec4", SW_INT, 1, 4},  {"uint", SW_UINT, 1, 1},
    {"uvec2", SW_UINT, 1, 2},  {"uvec3", SW_UINT, 1, 3}, {"uvec4", SW_UINT, 1, 4},
    {"bool", SW_BOOL, 1, 1},   {"bvec2", SW_BOOL, 1, 2}, {"bvec3", SW_BOOL, 1, 3},
    {"bvec4", SW_BOOL, 1, 4},  {"mat2", SW_FLOAT, 2, 2}, {"mat3", SW_FLOAT, 3, 3},
    {"mat4", SW_FLOAT, 4, 4},
};

/* How far the scan of a top-level statement has come. */
typedef struct statement {
    int first_line; /* 0 between statements */
    const char *start;
    int first_item;
    int depth;                /* of brackets */
    sw_declaration_kind kind; /* of the names in it */
    bool assigns;
} statement;

typedef struct open_if {
    statement before;   /* each of its branches begins there */
    int malformed_line; /* before it, too */
    bool is_if_0;       /* which may hold anything, as a comment may */
} open_if;

typedef struct scanner {
    sw_declarations *found;
    const char *code;
    statement statement;
    open_if ifs[MAX_IF_DEPTH];
    int if_count, outer_if_line, directives, uniforms;
    sw_error *error;
} scanner;

static void note_malformed(scanner *scan, int line) {
    if (!scan->found->malformed_line)
        scan->found->malformed_line = line;
}

static bool add(scanner *scan, sw_declaration item) {
    sw_declarations *found = scan->found;
    if (!sw_reserve(&found->items, &found->capacity, found->count + 1, sizeof item, scan->error))
        return false;
    item.directives_before = scan->directives;
    item.conditional = scan->if_count > 0;
    found->items[found->count++] = item;
    return true;
}

const char *sw_skip_expression(sw_token *token, const char *end) {
    for (int depth = 0; token->length && !sw_token_is(*token, ";");
         *token = sw_code_token_after(*token)) {
        depth += sw_token_nesting(*token);
        if (depth < 0 || (!depth && sw_token_is(*token, ",")))
            break;
        end = token->start + token->length;
    }
    return end;
}

/* Operands alternate with operators, and brackets pair. The code that a missing semicolon joins on
 * always fails this: a declaration begins with two words. */
static bool is_expression(const char *start, const char *end) {
    char closers[MAX_BRACKET_DEPTH];
    int depth = 0;
    bool after_operand = false;
    char previous = ' ';
    for (sw_token token = sw_code_token_after(sw_token_before(start)); token.start < end;
         previous = *token.start, token = sw_code_token_after(token)) {
        char c = *token.start;
        bool is_operand = sw_token_is_word(token) || sw_token_is_number(token), valid = true;
        if (is_operand) {
            valid = !after_operand;
        } else if (c == '(' || c == '[') {
            valid = depth < MAX_BRACKET_DEPTH;
            if (valid)
                closers[depth++] = c == '(' ? ')' : ']';
        } else if (c == ')' || c == ']') {
            valid = depth && closers[--depth] == c &&
                    (after_operand || previous == '(' || previous == '[');
        } else if (c == '=') {
            valid = strchr("=!<>", previous) || token.start[1] == '=';
        } else {
            valid = strchr("+-*/%<>!&|^~?:.,", c) != NULL;
        }
        if (!valid)
            return false;
        after_operand = is_operand || c == ')' || c == ']';
    }
    return after_operand && !depth;
}

/* A number, or a name that this file first uses in "#define NAME 3" or "NAME = 3". */
static long value_of(sw_token size, const char *code) {
    if (!sw_token_is_word(size))
        return strtol(size.start, NULL, 0);
    const char *first = sw_find_word(code, size);
    sw_token token = sw_token_after((sw_token){first ? first : size.start, size.length, 1});
    token = sw_token_is(token, "=") ? sw_token_after(token) : token;
    sw_token rest = sw_token_after(token);
    return rest.line > token.line || strchr(",;", *rest.start) ? strtol(token.start, NULL, 0) : 0;
}

/* Reads "[N]" if it is there. A size that takes arithmetic to find gives -1. */
static int read_array_size(sw_token *token, const char *code, const char **end, int otherwise) {
    if (!sw_token_is(*token, "["))
        return otherwise;
    sw_token size = sw_code_token_after(*token);
    *token = size;
    const char *size_end = sw_skip_expression(token, size.start);
    if (!sw_token_is(*token, "]"))
        return -1;
    *end = token->start + 1;
    *token = sw_code_token_after(*token);
    long elements = size_end == size.start + size.length ? value_of(size, code) : 0;
    return elements < 1 || elements > MAX_ELEMENTS ? -1 : (int)elements;
}

const sw_glsl_type *sw_glsl_type_named(sw_token name) {
    for (int i = 0; i < SW_COUNT_OF(types); i++)
        if (sw_token_is(name, types[i].name))
            return &types[i];
    return NULL;
}

/* From a name to the comma or semicolon after its initialiser. Returns whether it parses. */
static bool read_declarator(sw_declaration *item, sw_token *next, const char *code, int elements) {
    item->name = *next;
    item->end = next->start + next->length;
    *next = sw_code_token_after(*next);
    item->elements = read_array_size(next, code, &item->end, elements);
    item->value = item->end;
    bool initialised = sw_token_is(*next, "=");
    if (initialised) {
        *next = sw_code_token_after(*next);
        item->value = item->end = next->start;
    }
    item->end = sw_skip_expression(next, item->end);
    return initialised ? is_expression(item->value, item->end) : item->value == item->end;
}

/* Reads ahead from the word `uniform` to the semicolon, if users can set its type. Returns false
 * for lack of memory. `end` receives where it stopped. */
static bool read_uniforms(scanner *scan, sw_token keyword, const char **end) {
    sw_token next = sw_code_token_after(keyword);
    if (sw_token_is_precision(next))
        next = sw_code_token_after(next);
    const sw_glsl_type *type = sw_glsl_type_named(next);
    if (!type || scan->uniforms > SW_MAX_UNIFORMS)
        return true;
    next = sw_code_token_after(next);
    const char *unused;
    int first = scan->found->count, shared_size = read_array_size(&next, scan->code, &unused, 0);
    bool parses = true, wants_name = true;
    while (wants_name && sw_token_is_word(next) && scan->uniforms++ <= SW_MAX_UNIFORMS) {
        sw_declaration item = {.kind = SW_DECLARES_UNIFORM, .type = type};
        parses &= read_declarator(&item, &next, scan->code, shared_size);
        if (item.elements < 0)
            item = (sw_declaration){.name = item.name, .kind = SW_DECLARES_OTHER_UNIFORM};
        if (!add(scan, item))
            return false;
        wants_name = sw_token_is(next, ",");
        if (wants_name)
            next = sw_code_token_after(next);
    }
    for (int i = first; i < scan->found->count; i++)
        scan->found->items[i].semicolon = next.start;
    /* With a directive inside, it is not plain which of its tokens count. */
    bool has_directive = memchr(keyword.start, '#', (size_t)(next.start - keyword.start));
    if (!sw_token_is(next, ";") || wants_name || (!parses && !has_directive))
        note_malformed(scan, keyword.line);
    *end = next.start;
    return true;
}

static bool read_directive(scanner *scan, sw_token directive) {
    sw_token keyword = sw_directive_keyword(directive), word = sw_token_after(keyword);
    bool ends = sw_token_is(keyword, "endif");
    scan->directives++;
    if (sw_token_is(keyword, "define") && sw_token_is_word(word))
        return add(scan, (sw_declaration){.name = word, .kind = SW_DECLARES_MACRO});
    if (!strncmp(keyword.start, "if", 2)) {
        scan->outer_if_line = scan->if_count ? scan->outer_if_line : directive.line;
        bool is_0 = sw_token_is(word, "0") && sw_token_after(word).line != word.line;
        scan->ifs[scan->if_count++ % MAX_IF_DEPTH] =
            (open_if){scan->statement, scan->found->malformed_line, is_0};
    } else if (!scan->if_count && (ends || !strncmp(keyword.start, "el", 2))) {
        note_malformed(scan, directive.line);
    } else if (ends || !strncmp(keyword.start, "el", 2)) {
        open_if *group = &scan->ifs[(scan->if_count - 1) % MAX_IF_DEPTH];
        if (group->is_if_0 || !ends)
            scan->statement = group->before;
        if (group->is_if_0)
            scan->found->malformed_line = group->malformed_line;
        group->is_if_0 = false;
        scan->if_count -= ends;
    }
    return true;
}

/* In "const vec3[2] a, b", a name follows its type or a comma, and no word follows it. After a
 * stray bracket, a function's statements come here too. */
static bool is_declared_name(sw_token previous, sw_token token) {
    bool after_type = sw_token_is_word(previous) && !sw_find_word("const return else", previous) &&
                      !sw_token_is_precision(previous);
    sw_token next = sw_code_token_after(token);
    bool after_struct = sw_token_is(previous, "}") && next.length && strchr(";,=", *next.start);
    return previous.length && sw_token_is_word(token) && !sw_token_is_word(next) &&
           (after_type || after_struct || sw_token_is(previous, "]") || sw_token_is(previous, ","));
}

/* A token outside all brackets. read_uniforms has recorded the names before `recorded`. */
static bool read_top_level(scanner *scan, sw_token previous, sw_token token,
                           const char **recorded) {
    statement *current = &scan->statement;
    current->assigns |= sw_token_is(token, "=");
    if (sw_token_is(token, "in") || sw_token_is(token, "out") || sw_token_is(token, "varying"))
        current->kind = SW_DECLARES_IN_OUT;
    if (sw_token_is(token, "uniform")) {
        if (current->assigns || current->kind != SW_DECLARES_CODE)
            note_malformed(scan, current->first_line);
        current->kind = SW_DECLARES_OTHER_UNIFORM;
        return token.start < *recorded || read_uniforms(scan, token, recorded);
    }
    return token.start < *recorded || !is_declared_name(previous, token) ||
           add(scan, (sw_declaration){.name = token, .kind = current->kind});
}

static void end_statement(scanner *scan, sw_token last) {
    const statement *current = &scan->statement;
    sw_token whole = {current->start, (int)(last.start + 1 - current->start), current->first_line};
    for (int i = current->first_item; i < scan->found->count; i++)
        if (scan->found->items[i].kind != SW_DECLARES_MACRO)
            scan->found->items[i].statement = whole;
    scan->statement = (statement){.first_line = 0};
}

static int compare_declarations(const void *a, const void *b) {
    const sw_declaration *first = *(sw_declaration *const *)a,
                         *second = *(sw_declaration *const *)b;
    int order = sw_tokens_compare(first->name, second->name);
    order = order ? order : (int)first->kind - (int)second->kind;
    return order ? order : (first > second) - (first < second);
}

static bool sort_by_name(sw_declarations *found, sw_error *error) {
    found->by_name = sw_allocate((size_t)found->count, sizeof(sw_declaration *), error);
    if (!found->by_name)
        return false;
    for (int i = 0; i < found->count; i++)
        found->by_name[i] = &found->items[i];
    qsort(found->by_name, (size_t)found->count, sizeof(sw_declaration *), compare_declarations);
    return true;
}

bool sw_declarations_find(sw_declarations *found, const char *code, sw_error *error) {
    *found = (sw_declarations){.items = NULL};
    scanner scan = {.found = found, .code = code, .error = error};
    statement *current = &scan.statement;
    const char *recorded = code;
    sw_token previous = sw_token_before(code);
    for (sw_token token = previous; (token = sw_token_after(token)).length;) {
        if (sw_token_is(token, "#")) {
            if (!read_directive(&scan, token))
                return false;
            token = sw_rest_of_directive(token);
            continue;
        }
        if (!current->first_line)
            *current = (statement){token.line, token.start, found->count, .kind = SW_DECLARES_CODE};
        if (!current->depth && !read_top_level(&scan, previous, token, &recorded))
            return false;
        current->depth += sw_token_nesting(token);
        if (current->depth < 0)
            note_malformed(&scan, token.line);
        if (current->depth <= 0 && (sw_token_is(token, ";") || sw_token_is(token, "}")))
            end_statement(&scan, token);
        previous = token;
    }
    found->unfinished_line = current->first_line;
    if (scan.if_count)
        note_malformed(&scan, scan.outer_if_line);
    return sort_by_name(found, error);
}

void sw_declarations_free(sw_declarations *found) {
    free(found->items);
    free(found->by_name);
    *found = (sw_declarations){.items = NULL};
}

/* The first of that name whose kind is at least `kind`. */
static const sw_declaration *first_of_kind(const sw_declarations *found, sw_token name,
                                           unsigned kind) {
    int low = 0, high = found->count;
    while (low < high) {
        int middle = (low + high) / 2;
        const sw_declaration *item = found->by_name[middle];
        int order = sw_tokens_compare(item->name, name);
        if (order < 0 || (!order && item->kind < kind))
            low = middle + 1;
        else
            high = middle;
    }
    const sw_declaration *item = low < found->count ? found->by_name[low] : NULL;
    return item && sw_tokens_match(item->name, name) ? item : NULL;
}

const sw_declaration *sw_declaration_of(const sw_declarations *found, sw_token name,
                                        unsigned kinds) {
    const sw_declaration *item = first_of_kind(found, name, 0);
    while (item && !(item->kind & kinds))
        item = first_of_kind(found, name, item->kind + 1);
    return item;
}

bool sw_next_argument(const sw_declaration *array, sw_argument *argument) {
    sw_token token =
        sw_code_token_after(sw_token_before(argument->end ? argument->end : array->value));
    if (!argument->end) {
        if (array->value == array->end || !sw_token_is(token, array->type->name))
            return false;
        while (token.start < array->end && !sw_token_is(token, "("))
            token = sw_code_token_after(token);
    }
    if (token.start >= array->end || sw_token_is(token, ")"))
        return false;
    token = sw_code_token_after(token);
    argument->start = token.start;
    argument->end = sw_skip_expression(&token, token.start);
    return true;
}
