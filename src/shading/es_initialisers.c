/* Takes initialisers out of declarations, and writes the main() of a stage or of a probe. */
#include "shading/es.h"

#include "base/memory.h"
#include "shading/globals.h"

#include <stdlib.h>
#include <string.h>

/* Copies one assembly into another. Every line keeps its origin. */
typedef struct rewriter {
    sw_assembler *work;
    sw_assembly from;
    const char *copied; /* all before this is in */
    int line, starts;
} rewriter;

#define ADD(at, ...) sw_text_print(&(at)->work->out->text, __VA_ARGS__)
#define ADD_LINE(at, ...) SW_ADD_LINE((at)->work, origin_of(at), __VA_ARGS__)

static sw_origin origin_of(const rewriter *at) {
    return at->from.origins[SW_MIN(at->line, at->from.lines - 1)];
}

static void copy_up_to(rewriter *at, const char *end) {
    while (at->copied < end) {
        const char *line_end = memchr(at->copied, '\n', (size_t)(end - at->copied));
        sw_text_append(&at->work->out->text, at->copied,
                       (size_t)((line_end ? line_end : end) - at->copied));
        at->copied = line_end ? line_end + 1 : end;
        if (line_end) {
            sw_end_line(at->work, origin_of(at));
            at->line++;
        }
    }
}

static void replace(rewriter *at, sw_token token, const char *text) {
    copy_up_to(at, token.start);
    at->copied += token.length;
    ADD(at, "%s", text);
}

static void repeat(rewriter *at, sw_token first, const char *end) {
    for (; first.length && first.start < end; first = sw_code_token_after(first))
        ADD(at, "%s%.*s", first.start[-1] <= ' ' ? " " : "", first.length, first.start);
    ADD(at, " ");
}

/* "a[2] = b" in "float a[2] = b, c;" */
typedef struct declarator {
    sw_token name, equals, separator; /* `equals` is empty if it has no initialiser */
    bool has_size;
} declarator;

static declarator declarator_at(sw_token name) {
    declarator made = {name, .separator = sw_code_token_after(name)};
    made.has_size = sw_token_is(made.separator, "[");
    for (int depth = 0; made.separator.length && (depth || sw_token_is(made.separator, "["));
         made.separator = sw_code_token_after(made.separator))
        depth += sw_token_nesting(made.separator);
    if (sw_token_is(made.separator, "="))
        made.equals = made.separator;
    sw_skip_expression(&made.separator, NULL);
    return made;
}

/* Moves on to the statement's next one, if there is one. */
static bool advance(declarator *each) {
    sw_token name = sw_code_token_after(each->separator);
    if (!sw_token_is(each->separator, ",") || !sw_token_is_word(name))
        return false;
    *each = declarator_at(name);
    return true;
}

static bool initialises(sw_token first_name) {
    declarator each = declarator_at(first_name);
    bool any = each.equals.length;
    while (advance(&each))
        any |= each.equals.length > 0;
    return any && sw_token_is(each.separator, ";");
}

static void end_initialised_uniform(rewriter *at, const declarator *each, sw_token type,
                                    bool is_array) {
    const int length = each->name.length;
    const char *name = each->name.start;
    copy_up_to(at, name);
    ADD(at, SW_ES_INITIAL);
    replace(at, each->separator, ";");
    ADD(at, " uniform %.*s %.*s", type.length, type.start, length, name);
    if (is_array)
        ADD(at, "[" SW_ES_INITIAL "%.*s.length()]", length, name);
    ADD_LINE(at, ";");
    ADD_LINE(at, "#ifdef %.*s", length, name);
    ADD_LINE(at, "#error in GLSL ES a uniform that is named by a macro can have no initialiser");
    ADD_LINE(at, "#endif");
    if (sw_uniform_table_knows_initial(&at->work->set->uniforms, each->name))
        return;
    ADD_LINE(at, "#define SW_HAS_" SW_ES_INITIAL "%.*s", length, name);
    at->work->out->needs_probe = true;
}

static void rewrite_uniforms(rewriter *at, sw_token keyword, sw_token first_name) {
    sw_token type = sw_code_token_after(keyword);
    type = sw_token_is_precision(type) ? sw_code_token_after(type) : type;
    bool shares_size = sw_token_is(sw_code_token_after(type), "[");
    declarator each = declarator_at(first_name);
    replace(at, keyword, each.equals.length ? "const" : "uniform");
    for (;;) {
        if (each.equals.length)
            end_initialised_uniform(at, &each, type, shares_size || each.has_size);
        else
            replace(at, each.separator, ";");
        if (!advance(&each))
            return;
        ADD(at, each.equals.length ? " const " : " uniform ");
        repeat(at, type, first_name.start);
    }
}

/* The number of arguments in an initialiser of the form "float[](a, b)", or 0. */
static int count_elements(const declarator *each) {
    sw_token token = sw_code_token_after(sw_code_token_after(each->equals));
    if (!sw_token_is(token, "["))
        return 0;
    while (token.start < each->separator.start && !sw_token_is(token, "("))
        token = sw_code_token_after(token);
    int count = 0;
    for (; token.start < each->separator.start && strchr("(,", *token.start); count++) {
        token = sw_code_token_after(token);
        sw_skip_expression(&token, NULL);
    }
    return count;
}

/* The "]" of a "[]" that follows the token, or NULL. */
static const char *missing_size(sw_token token) {
    sw_token opening = sw_code_token_after(token), closing = sw_code_token_after(opening);
    return sw_token_is(opening, "[") && sw_token_is(closing, "]") ? closing.start : NULL;
}

/* An array whose size cannot be told has to keep its initialiser. */
static void end_global(rewriter *at, const declarator *each, sw_token type) {
    const char *gap = missing_size(type) ? missing_size(type) : missing_size(each->name);
    if (!each->equals.length || (gap && (gap < at->copied || !count_elements(each)))) {
        replace(at, each->separator, ";");
        return;
    }
    if (gap) {
        copy_up_to(at, gap);
        ADD(at, "%d", count_elements(each));
    }
    copy_up_to(at, each->equals.start);
    ADD(at, "; void sw_start_%d() { %.*s ", at->starts, each->name.length, each->name.start);
    replace(at, each->separator, ";");
    ADD_LINE(at, " }");
    ADD_LINE(at, "#define SW_HAS_start_%d", at->starts++);
}

static void rewrite_globals(rewriter *at, sw_token type, sw_token first_name) {
    declarator each = declarator_at(first_name);
    for (end_global(at, &each, type); advance(&each); end_global(at, &each, type))
        repeat(at, type, first_name.start);
}

/* The qualifier of a statement, or an empty token. */
static sw_token qualifier_of(const sw_declaration *item, const char *word) {
    for (sw_token token = sw_word(item->statement.start); token.start < item->name.start;
         token = sw_code_token_after(token))
        if (sw_token_is(token, word))
            return token;
    return (sw_token){item->name.start, 0, 0};
}

/* Makes a plain global of an output. */
static void drop_qualifiers(rewriter *at, const sw_declaration *item, sw_token last) {
    for (sw_token token = sw_word(item->statement.start); token.start <= last.start;
         token = sw_code_token_after(token))
        replace(at, token, "");
}

/* `item` is the first that its statement declares. */
static void rewrite_statement(rewriter *at, const sw_declaration *item, bool is_probe) {
    sw_token uniform = qualifier_of(item, "uniform"), out = qualifier_of(item, "out");
    sw_token type = sw_global_type(&at->work->set->sources, item);
    if (uniform.length && initialises(item->name))
        rewrite_uniforms(at, uniform, item->name);
    else if (uniform.length && declarator_at(item->name).equals.length)
        replace(at, uniform, "const"); /* it is malformed, and that is the error to report */
    else if (type.length && initialises(item->name))
        rewrite_globals(at, type, item->name);
    else if (out.length && is_probe && at->work->stage == SW_FRAGMENT) /* it has its own */
        drop_qualifiers(at, item, out);
}

static void add_main(rewriter *at) {
    ADD_LINE(at, "void main() {");
    for (int i = 0; i < at->starts; i++) {
        ADD_LINE(at, "#ifdef SW_HAS_start_%d", i);
        ADD_LINE(at, "sw_start_%d();", i);
        ADD_LINE(at, "#endif");
    }
    ADD_LINE(at, "sw_main(); }");
}

static void add_probed(rewriter *at, const sw_probed *item) {
    const sw_glsl_type *type = item->type;
    const int columns = type->columns, first = item->first_cell;
    ADD_LINE(at, "#ifdef SW_HAS_" SW_ES_INITIAL "%.*s", sw_word(item->name).length, item->name);
    ADD(at, "if (sw_cell >= %d && sw_cell < %d) sw_bits = %s(" SW_ES_INITIAL "%s", first,
        first + SW_MAX(item->elements, 1) * columns,
        type->scalar == SW_FLOAT ? "floatBitsToUint(vec4" : "(uvec4", item->name);
    if (item->elements)
        ADD(at, "[(sw_cell - %d) / %d]", first, columns);
    if (columns > 1)
        ADD(at, "[(sw_cell - %d) %% %d]", first, columns);
    ADD_LINE(at, "%.*s));", 3 * (4 - type->rows), ", 0, 0, 0");
    ADD_LINE(at, "#endif");
}

/* Each cell is a point. Either stage may be the one that declares its uniform. */
static void add_probe_main(rewriter *at, const sw_probe *probe) {
    if (at->work->stage == SW_VERTEX)
        ADD_LINE(at,
                 "flat out int sw_cell; flat out uvec4 sw_passed; void main() { "
                 "uvec4 sw_bits = uvec4(0); sw_cell = gl_VertexID; gl_PointSize = 1.0; "
                 "gl_Position = vec4((2.0 * vec2(sw_cell %% %d, sw_cell / %d) + 1.0) / "
                 "vec2(%d, %d) - 1.0, 0.0, 1.0);",
                 SW_PROBE_WIDTH, SW_PROBE_WIDTH, SW_PROBE_WIDTH, sw_probe_height(probe));
    else
        ADD_LINE(at, "flat in int sw_cell; flat in uvec4 sw_passed; out uvec4 sw_bits; "
                     "void main() { sw_bits = sw_passed;");
    for (int i = 0; i < probe->count; i++)
        add_probed(at, &probe->items[i]);
    ADD_LINE(at, "%s}", at->work->stage == SW_VERTEX ? "sw_passed = sw_bits; " : "");
}

void sw_es_rewrite(sw_assembler *work, const sw_probe *probe) {
    rewriter at = {work, *work->out, work->out->text.chars, 0, 0};
    sw_declarations found;
    if (sw_declarations_find(&found, at.copied, NULL)) {
        *work->out = (sw_assembly){.is_es = true};
        const char *statement = NULL;
        for (int i = 0; i < found.count; i++) {
            const sw_declaration *item = &found.items[i];
            if (!item->statement.length || item->statement.start == statement ||
                item->statement.start < at.copied || item->name.start < item->statement.start)
                continue;
            statement = item->statement.start;
            rewrite_statement(&at, item, probe);
            if (i == found.count - 1 && sw_token_is(item->name, "main"))
                replace(&at, item->name, "sw_main");
        }
        copy_up_to(&at, at.from.text.chars + at.from.text.length);
        if (probe)
            add_probe_main(&at, probe);
        else
            add_main(&at);
        sw_assembly_free(&at.from);
    } else {
        work->out->text.failed = true;
    }
    sw_declarations_free(&found);
}
