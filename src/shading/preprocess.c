#include "shading/preprocess.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64, MAX_PARAMETERS = 32, MAX_STEPS = 1 << 22 };

typedef struct macro {
    sw_token name;
    sw_lexemes rest; /* its parameters in their brackets, then its body */
    int body;        /* where that begins; 0 if there are no brackets */
    bool is_defined, is_doubted, is_expanding;
} macro;

typedef struct open_if {
    sw_liveness here;
    sw_liveness taken; /* whether one of its branches so far was */
} open_if;

typedef struct sw_preprocessor {
    macro *macros;
    int macro_count, macro_capacity;
    open_if ifs[MAX_DEPTH];
    int if_count, depth, steps;
    bool has_switches; /* the code is a whole stage, which defines the SW_ macros itself */
    bool assumes;
    bool failed;  /* to follow a macro or a condition */
    bool is_lost; /* among the #ifs, for good */
} preprocessor;

/* Each comes before any that it begins with. */
static const struct {
    const char *symbol;
    int precedence;
} operators[] = {{"<<=", 0}, {">>=", 0}, {"++", 0}, {"--", 0}, {"+=", 0}, {"-=", 0}, {"*=", 0},
                 {"/=", 0},  {"%=", 0},  {"&=", 0}, {"|=", 0}, {"^=", 0}, {"||", 1}, {"^^", 2},
                 {"&&", 3},  {"|", 4},   {"^", 5},  {"&", 6},  {"==", 7}, {"!=", 7}, {"<=", 8},
                 {">=", 8},  {"<<", 9},  {">>", 9}, {"<", 8},  {">", 8},  {"+", 10}, {"-", 10},
                 {"*", 11},  {"/", 11},  {"%", 11}};

int sw_precedence_of(sw_token token) {
    for (int i = 0; i < SW_COUNT_OF(operators); i++)
        if (sw_token_is(token, operators[i].symbol))
            return operators[i].precedence;
    return 0;
}

static sw_token next_token(sw_token token) {
    do
        token = sw_token_after(token);
    while (sw_token_is(token, "\\"));
    for (int i = 0; token.length == 1 && i < SW_COUNT_OF(operators); i++)
        if (!strncmp(token.start, operators[i].symbol, strlen(operators[i].symbol)))
            return (sw_token){token.start, (int)strlen(operators[i].symbol), token.line};
    return token;
}

static void append(preprocessor *state, sw_lexemes *list, sw_lexeme item) {
    if (state->steps < MAX_STEPS && ++state->steps &&
        sw_reserve(&list->items, &list->capacity, list->count + 1, sizeof item, NULL))
        list->items[list->count++] = item;
    else
        state->failed = true;
}

static bool is_at(const sw_lexemes *list, int index, const char *text) {
    return index < list->count && sw_token_is(list->items[index].token, text);
}

static macro *macro_named(preprocessor *state, sw_token name) {
    state->steps += state->steps < MAX_STEPS ? state->macro_count / 64 : 0;
    state->failed |= state->steps >= MAX_STEPS;
    for (int i = 0; state->steps < MAX_STEPS && sw_token_is_word(name) && i < state->macro_count;
         i++)
        if (state->macros[i].is_defined && sw_tokens_match(state->macros[i].name, name))
            return &state->macros[i];
    return NULL;
}

/* ---- Macros ---- */

static void expand(preprocessor *state, sw_lexemes in, sw_lexemes *out);

/* From the opening bracket, at `*at`, to the closing one. */
static void read_arguments(preprocessor *state, sw_lexemes in, int *at, sw_lexemes *arguments) {
    for (int first = *at + 1, depth = 0, count = 0; *at < in.count && count < MAX_PARAMETERS;
         ++*at) {
        depth += is_at(&in, *at, "(") - is_at(&in, *at, ")");
        if (depth > 1 || (depth && !is_at(&in, *at, ",")))
            continue;
        expand(state, (sw_lexemes){in.items + first, *at - first, 0}, &arguments[count++]);
        first = *at + 1;
        if (!depth)
            return;
    }
    state->failed = true;
}

static void expand_macro(preprocessor *state, macro *used, sw_lexemes in, int *at,
                         sw_lexemes *out) {
    sw_lexemes arguments[MAX_PARAMETERS] = {{NULL, 0, 0}}, body = {NULL, 0, 0};
    int line = in.items[*at].token.line, first = out->count;
    if (used->body) {
        ++*at;
        read_arguments(state, in, at, arguments);
    }
    for (int i = used->body; i < used->rest.count && !state->failed; i++) {
        sw_lexemes value = {&used->rest.items[i], 1, 0};
        for (int name = 1; name < used->body - 1 && name / 2 < MAX_PARAMETERS; name += 2)
            if (sw_tokens_match(used->rest.items[name].token, used->rest.items[i].token))
                value = arguments[name / 2];
        for (int n = 0; n < value.count; n++)
            append(state, &body, value.items[n]);
    }
    used->is_expanding = true;
    expand(state, body, out);
    used->is_expanding = false;
    for (int i = first; i < out->count; i++)
        out->items[i].token.line = line;
    for (int i = 0; i < MAX_PARAMETERS; i++)
        free(arguments[i].items);
    free(body.items);
}

static void expand(preprocessor *state, sw_lexemes in, sw_lexemes *out) {
    state->failed |= ++state->depth > MAX_DEPTH;
    for (int at = 0; at < in.count && !state->failed; at++) {
        sw_lexeme item = in.items[at];
        macro *used = item.is_spent ? NULL : macro_named(state, item.token);
        state->failed |= used && used->is_doubted;
        item.is_spent |= used && used->is_expanding;
        /* Its arguments may follow whatever this is part of. */
        state->failed |= used && !item.is_spent && used->body && at == in.count - 1;
        if (used && !item.is_spent && (!used->body || is_at(&in, at + 1, "(")))
            expand_macro(state, used, in, &at, out);
        else
            append(state, out, item);
        state->failed |= *item.token.start == '#'; /* GLSL ES joins no tokens */
    }
    state->depth--;
}

static sw_lexemes tokens_after(preprocessor *state, sw_token token, const char *end) {
    sw_lexemes list = {NULL, 0, 0};
    while ((token = next_token(token)).start < end)
        append(state, &list, (sw_lexeme){token, false});
    return list;
}

static void define(preprocessor *state, sw_token name, const char *end, bool is_doubted) {
    macro made = {name, tokens_after(state, name, end), .is_defined = true,
                  .is_doubted = is_doubted};
    while (name.start[name.length] == '(' && made.body < made.rest.count &&
           !is_at(&made.rest, made.body++, ")"))
        continue;
    if (sw_reserve(&state->macros, &state->macro_capacity, state->macro_count + 1, sizeof made,
                   NULL)) {
        state->macros[state->macro_count++] = made;
    } else {
        free(made.rest.items);
        state->is_lost = true;
    }
}

/* ---- Conditions ---- */

static int32_t combine(preprocessor *state, sw_token symbol, int64_t a, int64_t b) {
    const struct {
        const char *symbol;
        int64_t value;
    } results[] = {{"||", a || b},
                   {"&&", a && b},
                   {"|", a | b},
                   {"^", a ^ b},
                   {"&", a & b},
                   {"==", a == b},
                   {"!=", a != b},
                   {"<=", a <= b},
                   {">=", a >= b},
                   {"<", a < b},
                   {">", a > b},
                   {">>", a >> (b & 31)},
                   {"+", a + b},
                   {"-", a - b},
                   {"*", a * b},
                   {"<<", a * (1LL << (b & 31))},
                   {b ? "/" : "", b ? a / b : 0},
                   {b ? "%" : "", b ? a % b : 0}};
    for (int i = 0; i < SW_COUNT_OF(results); i++)
        if (sw_token_is(symbol, results[i].symbol))
            return (int32_t)results[i].value;
    state->failed = true;
    return 0;
}

static bool is_defined(preprocessor *state, sw_token name) {
    const macro *found = macro_named(state, name);
    bool is_others = !strncmp(name.start, "GL_", 3) || !strncmp(name.start, "__", 2) ||
                     (!state->has_switches && !strncmp(name.start, "SW_", 3));
    state->failed |= found ? found->is_doubted : is_others;
    return found;
}

/* Reads as far as an operator that binds no tighter than `least`. */
static int32_t evaluate(preprocessor *state, const sw_lexemes *list, int *at, int least) {
    enum { UNARY = 12 };
    if ((state->failed |= *at >= list->count || ++state->depth > MAX_DEPTH))
        return 0;
    sw_token token = list->items[(*at)++].token;
    int64_t value = 0;
    if (sw_token_is(token, "(")) {
        value = evaluate(state, list, at, 0);
        state->failed |= !is_at(list, (*at)++, ")");
    } else if (token.length == 1 && strchr("+-!~", *token.start)) {
        value = evaluate(state, list, at, UNARY);
        const int64_t results[] = {value, -value, !value, ~value};
        value = results[strcspn("+-!~", (char[]){*token.start, '\0'})];
    } else if (sw_token_is_word(token)) {
        state->assumes |= !is_defined(state, token);
    } else {
        state->failed |= !sw_token_is_number(token);
        value = (int32_t)strtoll(token.start, NULL, 0);
    }
    while (*at < list->count && sw_precedence_of(list->items[*at].token) > least) {
        sw_token symbol = list->items[(*at)++].token;
        value = combine(state, symbol, (int32_t)value,
                        evaluate(state, list, at, sw_precedence_of(symbol)));
    }
    state->depth--;
    return (int32_t)value;
}

static bool holds(preprocessor *state, sw_token keyword, const char *end) {
    if (sw_token_is(keyword, "ifdef") || sw_token_is(keyword, "ifndef"))
        return is_defined(state, next_token(keyword)) == sw_token_is(keyword, "ifdef");
    sw_lexemes written = {NULL, 0, 0}, expanded = {NULL, 0, 0};
    for (sw_token token = next_token(keyword); token.start < end; token = next_token(token)) {
        sw_token value = token;
        if (sw_token_is(token, "defined")) {
            bool has_brackets = sw_token_is(token = next_token(token), "(");
            token = has_brackets ? next_token(token) : token;
            value = sw_word(is_defined(state, token) ? "1" : "0");
            token = has_brackets ? next_token(token) : token;
        }
        append(state, &written, (sw_lexeme){value, false});
    }
    expand(state, written, &expanded);
    int at = 0;
    bool result = evaluate(state, &expanded, &at, 0);
    state->failed |= at != expanded.count;
    free(written.items);
    free(expanded.items);
    return result;
}

sw_liveness sw_preprocessor_liveness(const preprocessor *state) {
    if (state->is_lost)
        return SW_MAYBE_LIVE;
    return state->if_count ? state->ifs[state->if_count - 1].here : SW_LIVE;
}

static void branch(preprocessor *state, sw_token keyword, const char *end) {
    int nesting = sw_directive_nesting(keyword);
    if ((state->is_lost |= nesting > 0 ? state->if_count == MAX_DEPTH : !state->if_count))
        return;
    if (nesting > 0)
        state->ifs[state->if_count] = (open_if){SW_DEAD, SW_DEAD};
    state->if_count += nesting;
    if (nesting < 0)
        return;
    open_if *group = &state->ifs[state->if_count - 1];
    sw_liveness outside = state->if_count > 1 ? group[-1].here : SW_LIVE;
    sw_liveness reached = SW_MIN(outside, (sw_liveness)(SW_LIVE - group->taken)), chosen = SW_LIVE;
    if (reached != SW_DEAD && !sw_token_is(keyword, "else")) {
        chosen = holds(state, keyword, end) ? SW_LIVE : SW_DEAD;
        chosen = state->failed ? SW_MAYBE_LIVE : chosen;
    }
    group->here = SW_MIN(reached, chosen);
    group->taken = SW_MAX(group->taken, chosen);
}

/* Returns false for a directive that is left for the compiler. */
static bool obey(preprocessor *state, sw_token line) {
    sw_token keyword = sw_directive_keyword(line), name = next_token(keyword);
    const char *end = line.start + line.length;
    sw_liveness here = sw_preprocessor_liveness(state);
    if (sw_directive_nesting(keyword) || sw_token_is(keyword, "elif") ||
        sw_token_is(keyword, "else")) {
        branch(state, keyword, end);
    } else if (here != SW_DEAD &&
               (sw_token_is(keyword, "define") || sw_token_is(keyword, "undef"))) {
        macro *old = macro_named(state, name);
        if (old)
            old->is_defined = false;
        if (sw_token_is(keyword, "define") || (old && here != SW_LIVE))
            define(state, name, end, here != SW_LIVE);
    } else {
        return here == SW_DEAD;
    }
    return true;
}

void sw_preprocessor_obey(preprocessor *state, sw_token directive) {
    state->failed = false;
    state->depth = 0;
    obey(state, directive);
}

void sw_preprocessor_doubt(preprocessor *state, sw_token name) {
    define(state, name, name.start, true);
}

preprocessor *sw_preprocessor_create(sw_error *error) {
    return sw_allocate(1, sizeof(preprocessor), error);
}

static void free_macros(preprocessor *state) {
    for (int i = 0; i < state->macro_count; i++)
        free(state->macros[i].rest.items);
    free(state->macros);
}

void sw_preprocessor_destroy(preprocessor *state) {
    if (state)
        free_macros(state);
    free(state);
}

bool sw_preprocess(sw_lexemes *out, const char *code, bool *assumes) {
    static const char *const built_in[] = {"GL_ES 1", "GL_FRAGMENT_PRECISION_HIGH 1",
                                           "__VERSION__ 300"};
    preprocessor state = {.has_switches = true};
    for (int i = 0; i < SW_COUNT_OF(built_in); i++)
        define(&state, sw_word(built_in[i]), strchr(built_in[i], '\0'), false);
    sw_lexemes stretch = {NULL, 0, 0}; /* of code, since the last directive */
    for (sw_token token = sw_word(code); !state.failed; token = next_token(token)) {
        if (token.length && *token.start != '#') {
            if (sw_preprocessor_liveness(&state) == SW_LIVE)
                append(&state, &stretch, (sw_lexeme){token, false});
            continue;
        }
        expand(&state, stretch, out);
        stretch.count = 0;
        if (!token.length)
            break;
        sw_token whole = sw_rest_of_directive(token);
        token.length = (int)strcspn(token.start, "\\\n");
        if (!obey(&state, whole))
            append(&state, out, (sw_lexeme){token, false});
        token = whole;
    }
    free_macros(&state);
    free(stretch.items);
    *assumes = state.assumes;
    return !state.failed && !state.is_lost && !state.if_count;
}
