/* Copies files into the assembly, with their includes in place and a suffix on an effect's names.
 */
#include "shading/assembler.h"

#include "base/memory.h"
#include "shading/es.h"
#include "shading/es_types.h"
#include "shading/globals.h"
#include "shading/pasted.h"

#include <stdio.h>
#include <string.h>

/* How far the copy of one file has come. */
typedef struct cursor {
    const sw_shader_file *source;
    sw_origin origin;
    const char *copied; /* all before this is in */
    int includes;
    int declaration; /* the first whose statement has not ended */
    bool is_guarded; /* the statement that is being copied */
    bool is_pasted;
} cursor;

void sw_end_line(sw_assembler *work, sw_origin origin) {
    sw_assembly *out = work->out;
    sw_text_append(&out->text, "\n", 1);
    if (sw_reserve(&out->origins, &out->capacity, out->lines + 1, sizeof origin, NULL))
        out->origins[out->lines++] = origin;
    else
        out->text.failed = true;
}

static void copy_up_to(sw_assembler *work, cursor *at, const char *end) {
    for (const char *line_end; at->copied < end; at->copied = line_end ? line_end + 1 : end) {
        line_end = memchr(at->copied, '\n', (size_t)(end - at->copied));
        sw_text_append(&work->out->text, at->copied,
                       (size_t)((line_end ? line_end : end) - at->copied));
        if (line_end) {
            sw_end_line(work, at->origin);
            at->origin.line++;
        }
    }
}

/* A directive may go between any two tokens, if it gets a line to itself. */
#define ADD_DIRECTIVE(work, at, ...)                                                               \
    (sw_end_line(work, (at)->origin), SW_ADD_LINE(work, (at)->origin, __VA_ARGS__))

/* ---- Names ---- */

static const sw_declaration *code_named(const sw_shader_file *file, sw_token word) {
    return sw_declaration_of(&file->declared, word, SW_DECLARES_CODE);
}

static bool is_function(const sw_declaration *item) {
    return item && sw_token_is(sw_token_after(item->name), "(");
}

static bool is_struct(const sw_declaration *item) {
    return item->statement.length && sw_token_is(sw_word(item->statement.start), "struct");
}

/* The next type among a function's parameters, or the bracket that ends them. */
static sw_token next_type(sw_token token) {
    do
        token = sw_token_after(token);
    while (token.length && !sw_token_is(token, ")") && !sw_glsl_type_named(token) &&
           !sw_token_is(token, "Sprite"));
    return token;
}

static bool take_the_same(const sw_declaration *a, const sw_declaration *b) {
    sw_token first = a->name, second = b->name;
    do {
        first = next_type(first);
        second = next_type(second);
    } while (sw_tokens_match(first, second) && sw_token_is_word(first));
    return sw_tokens_match(first, second);
}

/* With a suffix it would hide the functions that it overloads. One that could only clash with the
 * library's does hide that, so that a new release's names break no effect. */
static bool is_overload(const sw_assembler *work, const sw_declaration *item) {
    if (!is_function(item) || item->is_hook || work->set->effects[work->copy->effect].pasted)
        return false;
    for (int i = 0; i < work->set->sources.count; i++) {
        const sw_declaration *other =
            work->ahead[i] ? code_named(&work->set->sources.files[i], item->name) : NULL;
        if (is_function(other))
            return !take_the_same(item, other);
    }
    return sw_is_glsl_function(item->name);
}

/* Whether the copy that is being written has that part of the library to itself. */
static bool copies_part(const sw_assembler *work, sw_shader_part part) {
    return work->copy && !work->variant->is_pass &&
           (part == SW_PART_STACK ? work->copy->reads_below
                                  : work->set->effects[work->copy->effect].pasted != NULL);
}

/* Of a pasted file's inputs. A pass has its stage to itself. */
static const char *suffix_of_inputs(const sw_assembler *work) {
    return work->variant->is_pass ? "" : work->copy->suffix;
}

static bool is_in_copied_part(const sw_assembler *work, sw_token word) {
    for (sw_shader_part part = SW_PART_STACK; part <= SW_PART_SHADERTOY; part++)
        if (copies_part(work, part) &&
            code_named(&work->set->sources.files[work->set->parts[part]], word))
            return true;
    return false;
}

typedef struct suffix {
    char text[sizeof((sw_copy *)NULL)->suffix];
} suffix;

/* A struct is one type in every copy, since a uniform may have it. */
static suffix suffix_in_effect(const sw_assembler *work, sw_token word) {
    const sw_shader_files *sources = &work->set->sources;
    int first = work->set->effects[work->copy->effect].file;
    suffix made = {""};
    for (int i = first, end = sw_shader_files_end(sources, first); i < end && !*made.text; i++) {
        const sw_declaration *item = code_named(&sources->files[i], word);
        if (item && item->renamed && is_struct(item))
            snprintf(made.text, sizeof made.text, "_0_%d", sources->files[i].original);
        else if (item && item->renamed && !is_overload(work, item))
            memcpy(made.text, work->copy->suffix, sizeof made.text);
    }
    return made;
}

static suffix suffix_in_stage(const sw_assembler *work, sw_token word) {
    const sw_shader_file *files = work->set->sources.files;
    for (int i = 0; work->has_generated && i <= work->set->last_renamed; i++) {
        const sw_declaration *item =
            sw_declaration_of(&files[i].declared, word, SW_DECLARES_CODE | SW_DECLARES_IN_OUT);
        if (item && item->renamed && (!work->ahead[i] || i == work->set->roots[work->stage]))
            return (suffix){SW_STAGE_SUFFIX};
    }
    return (suffix){""};
}

static suffix suffix_of(const sw_assembler *work, const cursor *at, sw_token word) {
    suffix made = {""};
    if (is_in_copied_part(work, word))
        memcpy(made.text, work->copy->suffix, sizeof made.text);
    else if (at->source->owner != SW_EFFECT_NONE)
        made = suffix_in_effect(work, word);
    else if (!work->copy)
        made = suffix_in_stage(work, word);
    return made;
}

/* A member's name is its struct's own affair, even if a global has it too. */
static bool names_member(const cursor *at, sw_token word) {
    const sw_declarations *declared = &at->source->declared;
    const sw_declaration *item = &declared->items[at->declaration];
    return at->declaration < declared->count && is_struct(item) && word.start > item->name.start &&
           strchr(";,[", *sw_token_after(word).start);
}

/* Returns whether it has put something else in the word's place. */
static bool replace_pasted(sw_assembler *work, cursor *at, sw_token word) {
    const sw_shader_files *sources = &work->set->sources;
    sw_text *text = &work->out->text;
    const int file = at->origin.file;
    const bool reads = !work->variant->is_pass && sw_pasted_reads_channel(sources, file, word);
    if (!reads && (!sw_pasted_replace(NULL, sources, file, word, "") || names_member(at, word)))
        return false;
    const sw_declarations *declared = &at->source->declared;
    bool is_declaration = false;
    for (int i = 0; i < declared->count; i++)
        is_declaration |= declared->items[i].name.start == word.start;
    copy_up_to(work, at, word.start);
    at->copied += is_declaration ? 0 : word.length;
    if (is_declaration)
        sw_text_print(text, "sw_unread_%d_", work->copy->effect);
    else if (reads)
        sw_text_print(text, "sw_read_channel%s", work->copy->suffix);
    else
        sw_pasted_replace(text, sources, file, word, suffix_of_inputs(work));
    return true;
}

static void add_word(sw_assembler *work, cursor *at, sw_token word) {
    sw_text *text = &work->out->text;
    if (at->is_pasted && replace_pasted(work, at, word))
        return;
    suffix added = suffix_of(work, at, word);
    if (*added.text && !names_member(at, word)) {
        copy_up_to(work, at, word.start + word.length);
        sw_es_part_from_suffix(work, word);
        sw_text_print(text, "%s", added.text);
    }
}

/* Writes a piece of the file once more. */
static void repeat(sw_assembler *work, cursor at, sw_token piece) {
    const char *end = piece.start + piece.length;
    at.copied = piece.start;
    sw_token previous = sw_token_before(piece.start);
    for (sw_token token = sw_word(piece.start); token.start < end;
         previous = token, token = sw_token_after(token)) {
        if (sw_token_is_word(token) && !sw_token_is(previous, "."))
            add_word(work, &at, token);
        at.origin.line = piece.line;
    }
    copy_up_to(work, &at, end);
}

/* ---- Declarations ---- */

static bool has_whole_ifs(sw_token statement) {
    int depth = 0;
    for (sw_token line = sw_token_before(statement.start);
         depth >= 0 &&
         (line = sw_directive_after(line)).start < statement.start + statement.length;) {
        sw_token keyword = sw_directive_keyword(line);
        depth += sw_directive_nesting(keyword) - (!depth && !strncmp(keyword.start, "el", 2));
    }
    return !depth;
}

/* What has no suffix of the copy's own may be declared only once. */
static void begin_statement(sw_assembler *work, cursor *at, const sw_declaration *item) {
    if (work->variant->draws_lights && at->origin.file == work->set->roots[SW_FRAGMENT] &&
        item == sw_output_of(at->source) && !sw_has_word(item->statement, "layout")) {
        copy_up_to(work, at, item->statement.start); /* lights have more outputs */
        sw_text_print(&work->out->text, "layout(location = 0) ");
    }
    at->is_guarded = work->copy && has_whole_ifs(item->statement) &&
                     (item->kind != SW_DECLARES_CODE ||
                      strcmp(suffix_of(work, at, item->name).text, work->copy->suffix) != 0);
    if (!at->is_guarded)
        return;
    copy_up_to(work, at, item->statement.start);
    if (item->supplied && item->kind == SW_DECLARES_IN_OUT) {
        ADD_DIRECTIVE(work, at, "#if 0");
        return;
    }
    ADD_DIRECTIVE(work, at, "#ifndef SW_ONCE_%d_%d", at->source->original, at->declaration);
    SW_ADD_LINE(work, at->origin, "#define SW_ONCE_%d_%d", at->source->original, at->declaration);
}

/* It follows the declaration, where the same macros hold and the same #ifs hide it. A plain global
 * with no initialiser starts at 0, as in WebGL. */
static void add_reset(sw_assembler *work, const cursor *at, const sw_declaration *item) {
    sw_token type = sw_global_type(&work->set->sources, item);
    if (!type.length)
        return;
    sw_token value = sw_global_initialiser(item);
    bool is_array =
        sw_token_is(sw_token_after(type), "[") || sw_token_is(sw_token_after(item->name), "[");
    if (!value.length && (is_array || !sw_glsl_type_named(type)))
        return;
    sw_text *text = &work->out->text;
    sw_token rest = value.length ? value : type;
    rest.line = item->name.line;
    sw_text_print(text, " void sw_reset%s_%d() { ", work->copy->suffix, work->copy->resets);
    repeat(work, *at, item->name);
    sw_text_print(text, " = ");
    repeat(work, *at, rest);
    sw_text_print(text, "%s; }", value.length ? "" : "(0)");
    ADD_DIRECTIVE(work, at, "#define SW_HAS_reset%s_%d", work->copy->suffix, work->copy->resets++);
}

static void end_statement(sw_assembler *work, cursor *at) {
    const sw_declarations *declared = &at->source->declared;
    const sw_declaration *first = &declared->items[at->declaration];
    copy_up_to(work, at, first->statement.start + first->statement.length);
    if (at->is_guarded && is_struct(first)) { /* names may follow its brace */
        ADD_DIRECTIVE(work, at, "#else");
        repeat(work, *at, first->name);
    }
    if (at->is_guarded)
        ADD_DIRECTIVE(work, at, "#endif");
    at->is_guarded = false;
    bool resets = at->source->owner != SW_EFFECT_NONE && (work->has_layers || at->is_pasted);
    for (const sw_declaration *item = first;
         at->declaration < declared->count && item->statement.start == first->statement.start;
         item++, at->declaration++)
        if (resets)
            add_reset(work, at, item);
}

/* An #if that hides the hook hides this mark too. */
static void mark_hook(sw_assembler *work, cursor *at, sw_token word) {
    const sw_effect *effect = &work->set->effects[at->source->owner];
    const sw_declarations *declared = &at->source->declared;
    if (!at->source->is_effect || !code_named(at->source, word))
        return;
    for (const sw_declaration *item = declared->items; item < declared->items + declared->count;
         item++)
        if (item->name.start == word.start &&
            (item->is_hook || (effect->pasted && sw_token_is(word, effect->pasted)))) {
            copy_up_to(work, at, word.start + word.length);
            ADD_DIRECTIVE(work, at, "#define SW_HAS_%.*s%s", word.length, word.start,
                          work->copy->suffix);
        }
}

static void add_token(sw_assembler *work, cursor *at, sw_token previous, sw_token token) {
    const sw_declarations *declared = &at->source->declared;
    while (at->declaration < declared->count && !declared->items[at->declaration].statement.length)
        at->declaration++;
    const sw_declaration *item =
        at->declaration < declared->count ? &declared->items[at->declaration] : NULL;
    if (item && token.start == item->statement.start)
        begin_statement(work, at, item);
    if (sw_token_is_word(token) && !sw_token_is(previous, ".")) {
        add_word(work, at, token);
        mark_hook(work, at, token);
    }
    const char *out = at->is_pasted ? sw_pasted_output(token) : NULL;
    if (out) {
        copy_up_to(work, at, out);
        sw_text_print(&work->out->text, "in");
    }
    if (item && token.start + token.length >= item->statement.start + item->statement.length)
        end_statement(work, at);
}

/* ---- Files ---- */

static void add_include(sw_assembler *work, const sw_include *include, sw_origin origin) {
    if (include->file == SW_INCLUDE_GENERATED)
        sw_add_generated(work, origin);
    else if (include->file == SW_INCLUDE_FAILED)
        SW_ADD_LINE(work, origin, "#error %s",
                    include->failure ? include->failure : "no such file");
    else
        sw_add_file(work, include->file);
}

/* Returns whether the directive's line is left out. assemble.c has put #version and #extension at
 * the top, and #line would renumber the driver's errors. */
static bool take_directive(sw_assembler *work, cursor *at, sw_token hash) {
    sw_token keyword = sw_directive_keyword(hash);
    work->open_ifs += sw_directive_nesting(keyword);
    bool includes = at->includes < at->source->include_count &&
                    at->source->includes[at->includes].line == hash.line;
    if (!includes && !sw_token_is(keyword, "version") && !sw_token_is(keyword, "extension") &&
        !sw_token_is(keyword, "line"))
        return false;
    copy_up_to(work, at, hash.start);
    at->copied += strcspn(hash.start, "\n");
    if (includes)
        add_include(work, &at->source->includes[at->includes++], at->origin);
    return true;
}

static void add_text(sw_assembler *work, int file) {
    const sw_shader_files *sources = &work->set->sources;
    const sw_shader_file *source = &sources->files[file];
    if ((work->out->text.failed |= work->out->text.length > SW_MAX_ASSEMBLED_BYTES))
        return;
    cursor at = {source,
                 {file, 1},
                 source->code,
                 .is_pasted =
                     source->owner != SW_EFFECT_NONE && work->set->effects[source->owner].pasted};
    sw_token previous = {source->code, 0, 0};
    for (sw_token token = sw_word(source->code); token.length;
         previous = token, token = sw_token_after(token))
        if (token.line != previous.line && *token.start == '#' && take_directive(work, &at, token))
            token.length = (int)(at.copied - token.start);
        else
            add_token(work, &at, previous, token);
    copy_up_to(work, &at, previous.start + previous.length);
    sw_end_line(work, at.origin);
}

/* Only the compiler knows whether an #if hides an include. So such a file has a guard, and goes in
 * again at each include until one is outside every #if. */
void sw_add_file(sw_assembler *work, int file) {
    if (work->included[file])
        return;
    work->included[file] = work->open_ifs <= 0;
    work->guarded[file] |= !work->included[file];
    if (!work->guarded[file]) {
        add_text(work, file);
        return;
    }
    sw_origin origin = {file, 1};
    const char *copy = work->set->sources.files[file].owner ? work->copy->suffix : "";
    SW_ADD_LINE(work, origin, "#ifndef SW_FILE_%d%s", file, copy);
    SW_ADD_LINE(work, origin, "#define SW_FILE_%d%s", file, copy);
    add_text(work, file);
    SW_ADD_LINE(work, origin, "#endif");
}

/* ---- Copies of effects ---- */

/* Leaves nothing by which the next copy could tell that there was one before it. */
static void forget_file(sw_assembler *work, int file) {
    const sw_declarations *declared = &work->set->sources.files[file].declared;
    work->included[file] = work->guarded[file] = false;
    for (int i = 0; i < declared->count; i++) {
        sw_token name = declared->items[i].name;
        if (declared->items[i].kind == SW_DECLARES_MACRO)
            SW_ADD_LINE(work, ((sw_origin){file, name.line}), "#undef %.*s", name.length,
                        name.start);
    }
}

/* For a hook that an #if has hidden. */
static void add_stand_in(sw_assembler *work, sw_origin origin, const char *hook,
                         const char *result) {
    SW_ADD_LINE(work, origin, "#ifndef SW_HAS_%s%s", hook, work->copy->suffix);
    SW_ADD_LINE(work, origin, "%.4s %s%s(Sprite s) { return %s; }", result, hook,
                work->copy->suffix, result);
    SW_ADD_LINE(work, origin, "#endif");
}

static void add_resets(sw_assembler *work, sw_origin origin) {
    for (int i = 0; i < work->copy->resets; i++) {
        SW_ADD_LINE(work, origin, "#ifdef SW_HAS_reset%s_%d", work->copy->suffix, i);
        SW_ADD_LINE(work, origin, "sw_reset%s_%d();", work->copy->suffix, i);
        SW_ADD_LINE(work, origin, "#endif");
    }
}

/* Leaves its colour in sw_result. */
static void add_pasted_call(sw_assembler *work, sw_origin origin, const char *entry) {
    const char *own = work->copy->suffix, *inputs = suffix_of_inputs(work);
    SW_ADD_LINE(work, origin, "sw_fragColor%s = vec4(0.0, 0.0, 0.0, 1.0);", inputs);
    if (!strcmp(entry, "main"))
        SW_ADD_LINE(work, origin, "main%s();", own);
    else
        SW_ADD_LINE(work, origin, "mainImage%s(sw_fragColor%s, sw_fragCoord%s);", own, inputs,
                    inputs);
    SW_ADD_LINE(work, origin, "vec4 sw_result = clamp(sw_fragColor%s, 0.0, 1.0);", inputs);
}

static void add_color_function(sw_assembler *work, sw_origin origin) {
    const sw_effect *effect = &work->set->effects[work->copy->effect];
    const char *own = work->copy->suffix;
    SW_ADD_LINE(work, origin, "vec4 sw_effect%s(Sprite s) {", own);
    if (effect->pasted)
        SW_ADD_LINE(work, origin,
                    "sw_set_shadertoy_inputs%s(s); sw_fragCoord%s = s.uv * s.size; "
                    "sw_channel_size%s = vec3(s.size, 1.0);",
                    own, own, own);
    add_resets(work, origin);
    SW_ADD_LINE(work, origin, "#ifdef SW_HAS_%s%s", effect->pasted ? effect->pasted : "effect",
                own);
    if (effect->pasted) {
        add_pasted_call(work, origin, effect->pasted);
        SW_ADD_LINE(work, origin, "sw_result *= s.color;");
    } else {
        SW_ADD_LINE(work, origin, "vec4 sw_result = effect%s(s);", own);
    }
    SW_ADD_LINE(work, origin, "#else");
    SW_ADD_LINE(work, origin, "vec4 sw_result = sprite_texel%s(s, s.uv) * s.color;",
                work->copy->reads_below ? own : "");
    SW_ADD_LINE(work, origin, "#endif");
    /* In a lit frame that comes last, once for the whole stack. */
    const bool lights = effect->needs.is_lit && !work->variant->lit && !work->variant->draws_lights;
    SW_ADD_LINE(work, origin, "return %s(sw_result); }", lights ? "lambert" : "");
}

static void add_step_function(sw_assembler *work, sw_origin origin) {
    const sw_effect *pass = &work->set->effects[work->copy->effect];
    const sw_token function = pass->steps[work->variant->step].function;
    origin.line = function.line;
    SW_ADD_LINE(work, origin, "vec4 sw_step() {");
    if (pass->pasted)
        SW_ADD_LINE(work, origin,
                    "sw_fragCoord = gl_FragCoord.xy; "
                    "sw_channel_size = vec3(picture_size, 1.0);");
    add_resets(work, origin);
    if (pass->pasted && sw_token_is(function, pass->pasted)) {
        add_pasted_call(work, origin, pass->pasted);
        SW_ADD_LINE(work, origin, "return vec4(sw_result.rgb, 1.0); }");
    } else {
        SW_ADD_LINE(work, origin, "return premultiplied(clamp(%.*s%s(sw_uv), 0.0, 1.0)); }",
                    function.length, function.start, work->copy->suffix);
    }
}

void sw_add_copy(sw_assembler *work, sw_copy *copy) {
    const sw_effect *effect = &work->set->effects[copy->effect];
    sw_origin origin = {effect->file, effect->line};
    work->copy = copy;
    if (effect->pasted) {
        const char *inputs = suffix_of_inputs(work);
        SW_ADD_LINE(work, origin,
                    "vec4 sw_fragColor%s; vec2 sw_fragCoord%s; vec3 sw_channel_size%s;", inputs,
                    inputs, inputs);
        SW_ADD_LINE(work, origin, "#undef SW_CHANNEL_REPEATS");
        SW_ADD_LINE(work, origin, "#define SW_CHANNEL_REPEATS %s",
                    effect->needs.margin > 0 ? "false" : "true");
    }
    for (sw_shader_part part = SW_PART_STACK; part <= SW_PART_SHADERTOY; part++)
        if (copies_part(work, part))
            add_text(work, work->set->parts[part]);
    work->included[effect->file] = true;
    add_text(work, effect->file);
    for (int i = effect->file, end = sw_shader_files_end(&work->set->sources, i); i < end; i++)
        forget_file(work, i);

    if (effect->needs.prepares)
        add_stand_in(work, origin, "prepare", "vec4(0.0)");
    if (effect->needs.has_window)
        add_stand_in(work, origin, "window", "vec4(1.0, 1.0, 0.0, 0.0)");
    if (effect->needs.displaces)
        add_stand_in(work, origin, "displace", "vec2(0.0)");
    if (effect->needs.brightens)
        add_stand_in(work, origin, "brightness", "vec3(1.0)");
    if (work->stage == SW_FRAGMENT)
        (work->variant->is_pass ? add_step_function : add_color_function)(work, origin);
    work->copy = NULL;
}
