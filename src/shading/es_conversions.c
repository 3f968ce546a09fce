/* Writes out the conversions that GLSL 3.30 makes by itself: "x * 2" becomes "x * float(2)". It
 * follows the types of expressions, and leaves alone whatever it does not know. Judging the code is
 * still the driver's job, so the grammar here is loose, and reading just stops at a mistake. */
#include "shading/assemble.h"

#include "base/memory.h"
#include "shading/es_types.h"
#include "shading/preprocess.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 256, MAX_ARGUMENTS = 32 };

typedef enum role { VARIABLE, FUNCTION, STRUCTURE, PART } role;

/* A function's parameters and a struct's members are the PARTs that follow it. */
typedef struct symbol {
    sw_token name;
    role role;
    sw_type type;
    int parts;
} symbol;

/* What is written around a token. */
typedef struct wrapping {
    uint32_t opens; /* octal digits, the outermost last: the size of each float or vec */
    int closes;
} wrapping;

typedef struct parser {
    sw_lexemes code;
    wrapping *wrappings;
    int at, depth, conversions;
    symbol *symbols;
    int symbol_count, symbol_capacity;
} parser;

typedef struct operand {
    sw_type type;
    int first, end; /* its tokens */
} operand;

static const sw_type unknown = {.kind = SW_TYPE_UNKNOWN};

/* ---- Tokens and names ---- */

static sw_token peek(const parser *parse, int ahead) {
    int index = parse->at + ahead;
    return index < parse->code.count ? parse->code.items[index].token : sw_word("");
}

static bool is_next(const parser *parse, const char *words) {
    return sw_find_word(words, peek(parse, 0)) != NULL;
}

static void stop(parser *parse) {
    parse->at = parse->code.count;
}

static bool accept(parser *parse, const char *text) {
    bool found = sw_token_is(peek(parse, 0), text);
    parse->at += found;
    return found;
}

static void expect(parser *parse, const char *text) {
    if (!accept(parse, text))
        stop(parse);
}

static sw_token take(parser *parse) {
    sw_token token = peek(parse, 0);
    parse->at += token.length > 0;
    return token;
}

/* Whether a list goes on, or else takes the token that ends it. */
static bool lasts_until(parser *parse, const char *end) {
    return parse->at < parse->code.count && !accept(parse, end);
}

static void enter(parser *parse) {
    if (++parse->depth > MAX_DEPTH)
        stop(parse);
}

static void declare(parser *parse, symbol item) {
    if (sw_reserve(&parse->symbols, &parse->symbol_capacity, parse->symbol_count + 1, sizeof item,
                   NULL))
        parse->symbols[parse->symbol_count++] = item;
    else
        stop(parse);
}

static const symbol *look_up(const parser *parse, sw_token name) {
    for (int i = parse->symbol_count - 1; i >= 0; i--)
        if (parse->symbols[i].role != PART && sw_tokens_match(parse->symbols[i].name, name))
            return &parse->symbols[i];
    return NULL;
}

static bool names_type(const parser *parse, sw_token word, sw_type *type) {
    const symbol *found = sw_token_is_word(word) ? look_up(parse, word) : NULL;
    if (!found)
        return sw_type_named(word, type);
    *type = found->type;
    return found->role == STRUCTURE;
}

/* NULL if it is no struct, or is one whose scope has ended. */
static const symbol *structure_of(const parser *parse, sw_type type) {
    if (type.kind != SW_TYPE_STRUCT || type.is_array || type.structure >= parse->symbol_count)
        return NULL;
    const symbol *found = &parse->symbols[type.structure];
    return found->role == STRUCTURE ? found : NULL;
}

/* ---- Conversions ---- */

static void make_float(parser *parse, operand *value) {
    if (!sw_type_is_whole(value->type) || value->end <= value->first ||
        parse->at == parse->code.count)
        return;
    wrapping *first = &parse->wrappings[value->first];
    first->opens = first->opens << 3 | (uint32_t)value->type.rows;
    parse->wrappings[value->end - 1].closes++;
    parse->conversions++;
    value->type.scalar = SW_FLOAT;
}

static void convert(parser *parse, operand *value, sw_type wanted) {
    if (sw_type_is_float(wanted))
        make_float(parse, value);
}

static void balance(parser *parse, operand *a, operand *b) {
    convert(parse, a, b->type);
    convert(parse, b, a->type);
}

/* The conversions that the call would take, or -1 if it does not fit. */
static int distance_to(const symbol *function, const operand *arguments, int count) {
    int distance = 0;
    for (int i = 0; i < count && function->parts == count; i++) {
        sw_type given = arguments[i].type, wanted = function[1 + i].type;
        if (sw_type_is_whole(given) && sw_type_is_float(wanted)) {
            given.scalar = SW_FLOAT;
            distance++;
        }
        if (given.kind != SW_TYPE_UNKNOWN && !sw_types_match(given, wanted))
            return -1;
    }
    return function->parts == count ? distance : -1;
}

static sw_type call_own(parser *parse, sw_token name, operand *arguments, int count) {
    const symbol *best = NULL;
    int least = MAX_ARGUMENTS + 1;
    for (int i = 0; i < parse->symbol_count; i++) {
        const symbol *each = &parse->symbols[i];
        bool is_candidate = each->role == FUNCTION && sw_tokens_match(each->name, name);
        int distance = is_candidate ? distance_to(each, arguments, count) : -1;
        if (distance >= 0 && distance < least) {
            best = each;
            least = distance;
        }
    }
    for (int i = 0; best && i < count; i++)
        convert(parse, &arguments[i], best[1 + i].type);
    return best ? best->type : unknown;
}

static sw_type call_built_in(parser *parse, sw_token name, operand *arguments, int count) {
    sw_type types[MAX_ARGUMENTS] = {unknown};
    for (int i = 0; i < count; i++)
        types[i] = arguments[i].type;
    unsigned floats;
    sw_type result = sw_type_of_call(name, types, count, &floats);
    for (int i = 0; i < count; i++)
        if (floats >> i & 1)
            make_float(parse, &arguments[i]);
    return result;
}

/* ---- Expressions ---- */

static operand read_assignment(parser *parse);

static operand read_expression(parser *parse) {
    operand value = read_assignment(parse);
    while (accept(parse, ","))
        value.type = read_assignment(parse).type;
    value.end = parse->at;
    return value;
}

static void read_array_size(parser *parse, sw_type *type) {
    if (!accept(parse, "["))
        return;
    type->is_array = true;
    while (lasts_until(parse, "]"))
        read_expression(parse);
}

/* A vector's or a matrix's takes any numbers. */
static sw_type read_constructor(parser *parse, sw_type type) {
    read_array_size(parse, &type);
    expect(parse, "(");
    for (int i = 0; lasts_until(parse, ")"); i++, accept(parse, ",")) {
        operand argument = read_assignment(parse);
        const symbol *structure = structure_of(parse, type);
        if (type.is_array)
            convert(parse, &argument, sw_type_of_element(type));
        else if (structure && i < structure->parts)
            convert(parse, &argument, structure[1 + i].type);
    }
    return type;
}

static sw_type read_call(parser *parse, sw_token name) {
    operand arguments[MAX_ARGUMENTS];
    int count = 0;
    for (; count < MAX_ARGUMENTS && lasts_until(parse, ")"); accept(parse, ","))
        arguments[count++] = read_assignment(parse);
    return (look_up(parse, name) ? call_own : call_built_in)(parse, name, arguments, count);
}

static sw_type read_primary(parser *parse) {
    sw_token token = take(parse);
    sw_type type = unknown;
    if (sw_token_is(token, "(")) {
        type = read_expression(parse).type;
        expect(parse, ")");
    } else if (!sw_token_is_word(token) && !sw_token_is_number(token)) {
        stop(parse);
    } else if (names_type(parse, token, &type)) {
        type = read_constructor(parse, type);
    } else if (accept(parse, "(")) {
        type = read_call(parse, token);
    } else {
        const symbol *variable = look_up(parse, token);
        type = variable ? variable->type : sw_type_of_constant(token);
    }
    return type;
}

static sw_type read_member(parser *parse, sw_type whole) {
    sw_token name = take(parse);
    if (accept(parse, "(")) { /* length() */
        expect(parse, ")");
        return sw_numbers(SW_INT, 1);
    }
    const symbol *structure = structure_of(parse, whole);
    for (int i = 0; structure && i < structure->parts; i++)
        if (sw_tokens_match(structure[1 + i].name, name))
            return structure[1 + i].type;
    bool swizzles = whole.kind == SW_TYPE_NUMBERS && name.length <= 4;
    return swizzles ? sw_numbers(whole.scalar, name.length) : unknown;
}

static operand read_unary(parser *parse) {
    operand value = {.first = parse->at};
    while (accept(parse, "-") || accept(parse, "+") || accept(parse, "!") || accept(parse, "~") ||
           accept(parse, "++") || accept(parse, "--"))
        continue;
    for (value.type = read_primary(parse);;) {
        if (accept(parse, ".")) {
            value.type = read_member(parse, value.type);
        } else if (accept(parse, "[")) {
            read_expression(parse);
            expect(parse, "]");
            value.type = sw_type_of_element(value.type);
        } else if (!accept(parse, "++") && !accept(parse, "--")) {
            value.end = parse->at;
            return value;
        }
    }
}

/* Reads as far as an operator that binds no tighter than `least`. */
static operand read_binary(parser *parse, int least) {
    operand left = read_unary(parse);
    while (sw_precedence_of(peek(parse, 0)) > least) {
        sw_token sign = take(parse);
        operand right = read_binary(parse, sw_precedence_of(sign));
        balance(parse, &left, &right);
        bool shifts = sw_token_is(sign, "<<") || sw_token_is(sign, ">>");
        if (sign.length == 1 && !strchr("<>", *sign.start))
            left.type = sw_type_of_arithmetic(left.type, right.type);
        else if (!shifts)
            left.type = sw_numbers(SW_BOOL, 1);
        left.end = parse->at;
    }
    return left;
}

static operand read_assignment(parser *parse) {
    enter(parse);
    operand value = read_binary(parse, 0);
    sw_token sign = peek(parse, 0);
    if (accept(parse, "?")) {
        operand yes = read_expression(parse);
        expect(parse, ":");
        operand no = read_assignment(parse);
        balance(parse, &yes, &no);
        value.type = no.type.kind == SW_TYPE_UNKNOWN ? no.type : yes.type;
    } else if (sign.length && sign.start[sign.length - 1] == '=') {
        take(parse);
        operand given = read_assignment(parse);
        convert(parse, &given, value.type);
    }
    value.end = parse->at;
    parse->depth--;
    return value;
}

/* ---- Declarations and statements ---- */

static void read_statement(parser *parse);
static bool read_type(parser *parse, sw_type *type);

static void read_declarators(parser *parse, sw_type type, role role) {
    for (; lasts_until(parse, ";"); accept(parse, ",")) {
        symbol item = {take(parse), role, type, 0};
        read_array_size(parse, &item.type);
        if (accept(parse, "=")) {
            operand value = read_assignment(parse);
            convert(parse, &value, item.type);
        }
        declare(parse, item);
    }
}

/* Gives the symbol at `owner` all that have been declared since. */
static void adopt_parts(parser *parse, int owner) {
    if (owner < parse->symbol_count)
        parse->symbols[owner].parts = parse->symbol_count - owner - 1;
}

static sw_type read_struct(parser *parse) {
    sw_type type = {SW_TYPE_STRUCT, .structure = parse->symbol_count}, member;
    sw_token name = sw_token_is_word(peek(parse, 0)) ? take(parse) : sw_word("");
    declare(parse, (symbol){name, STRUCTURE, type, 0});
    enter(parse);
    expect(parse, "{");
    while (read_type(parse, &member))
        read_declarators(parse, member, PART);
    expect(parse, "}");
    parse->depth--;
    adopt_parts(parse, type.structure);
    return type;
}

/* With its qualifiers. Returns false, having read only those, if no declaration begins here. */
static bool read_type(parser *parse, sw_type *type) {
    while (is_next(parse, "const uniform in out inout flat smooth centroid invariant highp layout"))
        if (sw_token_is(take(parse), "layout"))
            while (lasts_until(parse, ")"))
                take(parse);
    if (accept(parse, "struct"))
        *type = read_struct(parse);
    else if (!sw_token_is(peek(parse, 1), "(") && names_type(parse, peek(parse, 0), type))
        take(parse);
    else
        return false;
    read_array_size(parse, type);
    return true;
}

static void read_function(parser *parse, sw_type result) {
    const int function = parse->symbol_count;
    declare(parse, (symbol){take(parse), FUNCTION, result, 0});
    expect(parse, "(");
    accept(parse, "void");
    for (sw_type type; read_type(parse, &type); accept(parse, ",")) {
        sw_token name = sw_token_is_word(peek(parse, 0)) ? take(parse) : sw_word("");
        read_array_size(parse, &type);
        declare(parse, (symbol){name, PART, type, 0});
    }
    expect(parse, ")");
    adopt_parts(parse, function);
    const int scope = parse->symbol_count;
    for (int i = function + 1; i < scope; i++)
        declare(parse, (symbol){parse->symbols[i].name, VARIABLE, parse->symbols[i].type, 0});
    read_statement(parse);
    parse->symbol_count = scope;
}

/* Its names last as long as it does. */
static void read_compound(parser *parse) {
    const int scope = parse->symbol_count;
    if (accept(parse, "{")) {
        while (lasts_until(parse, "}"))
            read_statement(parse);
    } else {
        bool is_if = sw_token_is(take(parse), "if");
        expect(parse, "(");
        while (lasts_until(parse, ")"))
            read_statement(parse);
        read_statement(parse);
        if (is_if && accept(parse, "else"))
            read_statement(parse);
    }
    parse->symbol_count = scope;
}

static void read_statement(parser *parse) {
    sw_type type;
    enter(parse);
    while (is_next(parse, "do case default break continue discard precision"))
        take(parse);
    bool returns = accept(parse, "return"); /* which converts nothing in GLSL 3.30 */
    if (*peek(parse, 0).start == '#' || *peek(parse, 0).start == ';' ||
        *peek(parse, 0).start == ':') {
        take(parse);
    } else if (sw_token_is(peek(parse, 0), "{") || is_next(parse, "if for while switch")) {
        read_compound(parse);
    } else if (returns || !read_type(parse, &type)) {
        read_expression(parse);
        accept(parse, ";");
    } else if (sw_token_is_word(peek(parse, 0)) && sw_token_is(peek(parse, 1), "(")) {
        read_function(parse, type);
    } else {
        read_declarators(parse, type, VARIABLE);
    }
    parse->depth--;
}

/* ---- The result ---- */

/* Every token keeps its line. */
static void write_code(const parser *parse, sw_text *text) {
    static const char *const constructors[8] = {"",      "float(", "vec2(", "vec3(",
                                                "vec4(", "",       "",      ""};
    for (int i = 0, line = 1; i < parse->code.count; i++) {
        sw_token token = parse->code.items[i].token;
        for (; line < token.line; line++)
            sw_text_append(text, "\n", 1);
        for (uint32_t opens = parse->wrappings[i].opens; opens; opens >>= 3)
            sw_text_print(text, "%s", constructors[opens & 7]);
        sw_text_append(text, token.start, (size_t)token.length);
        for (int n = 0; n < parse->wrappings[i].closes; n++)
            sw_text_append(text, ")", 1);
        sw_text_append(text, " ", 1);
    }
    sw_text_append(text, "\n", 1);
}

bool sw_es_add_conversions(sw_assembly *assembly) {
    parser parse = {.wrappings = NULL};
    sw_text text = {0};
    bool assumes;
    if (sw_preprocess(&parse.code, assembly->text.chars, &assumes))
        parse.wrappings = sw_allocate((size_t)parse.code.count, sizeof(wrapping), NULL);
    while (parse.wrappings && parse.at < parse.code.count)
        read_statement(&parse);
    if (parse.wrappings && (parse.conversions || assumes))
        write_code(&parse, &text);
    bool is_changed = text.length && !text.failed;
    assembly->lacks_conversions = !parse.wrappings;
    free(is_changed ? assembly->text.chars : text.chars);
    if (is_changed)
        assembly->text = text;
    free(parse.code.items);
    free(parse.wrappings);
    free(parse.symbols);
    return is_changed;
}
