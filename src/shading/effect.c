#include "shading/effect.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MAX_TEXELS = 4096 };

static const sw_declaration *function_of(const sw_shader_file *source, const char *name) {
    return sw_declaration_of(&source->declared, sw_word(name), SW_DECLARES_CODE);
}

/* A macro may stand for Sprite, so this asks for proof that it takes something else. */
static bool takes_no_sprite(const sw_shader_file *source, sw_token name) {
    sw_token token = sw_token_after(name);
    if (!sw_token_is(token, "("))
        return !sw_token_is_word(token) && !sw_token_is(token, "#");
    token = sw_token_after(token);
    if (sw_token_is(token, ")"))
        return true;
    for (; token.length && !strchr(")#", *token.start); token = sw_token_after(token)) {
        const sw_declaration *own = sw_declaration_of(&source->declared, token, SW_DECLARES_CODE);
        if (sw_glsl_type_named(token) || sw_token_is(token, "void") || sw_token_is(token, ",") ||
            (own && sw_token_is(sw_token_after(own->name), "{")))
            return true;
    }
    return false;
}

/* Under an #if the name is enough, since release 1.0.0 loads a file whose only effect is hidden. */
static void mark_hooks(sw_shader_file *source) {
    bool is_pasted = function_of(source, "mainImage");
    for (int i = 0; i < source->declared.count; i++) {
        sw_declaration *item = &source->declared.items[i];
        bool has_name = sw_token_is(item->name, "effect") || sw_token_is(item->name, "prepare") ||
                        sw_token_is(item->name, "displace");
        item->is_hook = has_name && item->kind == SW_DECLARES_CODE &&
                        ((item->conditional && !is_pasted) || !takes_no_sprite(source, item->name));
    }
}

static const sw_declaration *hook_of(const sw_shader_file *source, const char *name) {
    for (int i = 0; i < source->declared.count; i++)
        if (source->declared.items[i].is_hook && sw_token_is(source->declared.items[i].name, name))
            return &source->declared.items[i];
    return NULL;
}

static bool read_texels(const sw_shader_file *source, int line, sw_token word, float *texels,
                        sw_error *error) {
    sw_token number = sw_token_after(word);
    const char *end;
    double value = sw_parse_decimal(number.start, &end);
    if (end == number.start || number.line != 1 || value < 0 || value > MAX_TEXELS) {
        sw_shader_error(source, line, error, "a %.*s is 0 to %d texels", word.length, word.start,
                        MAX_TEXELS);
        return false;
    }
    *texels = (float)value;
    return true;
}

/* A longer note that begins with the word may be somebody's comment, and is let be. */
static bool read_blend(const sw_shader_file *source, int line, sw_token word, bool *adds,
                       sw_error *error) {
    sw_token mode = sw_token_after(word), rest = sw_token_after(mode);
    if (mode.line != 1 || !mode.length)
        return true;
    if (sw_token_is(mode, "add") || sw_token_is(mode, "over")) {
        *adds = sw_token_is(mode, "add");
        return true;
    }
    if (rest.line == 1 && rest.length)
        return true;
    sw_shader_error(source, line, error, "a blend is \"add\" or \"over\"");
    return false;
}

static bool read_params(const sw_shader_file *source, int line, sw_token word, int *params,
                        sw_error *error) {
    sw_token count = sw_token_after(word), rest = sw_token_after(count);
    if (count.line != 1 || !sw_token_is_number(count) || (rest.line == 1 && rest.length))
        return true;
    *params = count.length == 1 ? *count.start - '0' : 0;
    if (*params < 1 || *params > 4)
        sw_shader_error(source, line, error, "an effect takes 1 to 4 params");
    return *params >= 1 && *params <= 4;
}

static bool read_notes(sw_effect *effect, const sw_shader_file *source, sw_error *error) {
    for (sw_token note = sw_token_before(source->text); (note = sw_note_after(note)).length;) {
        sw_token word = sw_word(note.start + 1);
        if (word.line != 1)
            continue;
        if ((sw_token_is(word, "margin") &&
             !read_texels(source, note.line, word, &effect->margin, error)) ||
            (sw_token_is(word, "reach") &&
             !read_texels(source, note.line, word, &effect->reach, error)) ||
            (sw_token_is(word, "params") &&
             !read_params(source, note.line, word, &effect->params, error)) ||
            (sw_token_is(word, "blend") &&
             !read_blend(source, note.line, word, &effect->adds, error)))
            return false;
    }
    return true;
}

bool sw_effect_read(sw_effect *effect, sw_shader_file *source, sw_error *error) {
    mark_hooks(source);
    const sw_declaration *color = hook_of(source, "effect");
    const sw_declaration *displace = hook_of(source, "displace");
    effect->is_shadertoy = !color && function_of(source, "mainImage");
    color = effect->is_shadertoy ? function_of(source, "mainImage") : color;
    effect->colors = color;
    effect->conditional = color && color->conditional;
    effect->prepares = hook_of(source, "prepare");
    effect->displaces = displace;
    effect->line = color ? color->name.line : (displace ? displace->name.line : 0);
    effect->reach = effect->displaces ? INFINITY : 0;
    if (!read_notes(effect, source, error))
        return false;
    effect->margin = ceilf(effect->margin);
    bool keeps_quad = effect->margin == 0 && !effect->displaces;
    effect->form = keeps_quad ? sw_form_of(source) : (sw_form){0};
    effect->is_pointwise = keeps_quad && sw_reads_only_own_pixel(source);
    return true;
}

void sw_effect_combine(sw_effect *effect, const sw_effect *upper) {
    effect->margin += upper->colors ? upper->margin : 0;
    effect->reach += upper->reach;
    effect->colors |= upper->colors;
    effect->prepares |= upper->prepares;
    effect->displaces |= upper->displaces;
    effect->adds |= upper->adds;
    effect->form = (sw_form){0};
}

static int find_layer(const sw_effect *effects, const char *name, size_t length) {
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if ((number == SW_EFFECT_NONE || sw_effect_is_file(&effects[number])) &&
            !strncmp(effects[number].name, name, length) && !effects[number].name[length])
            return number;
    return -1;
}

bool sw_effect_resolve_stack(sw_effect *stack, const char *name,
                             const sw_effect effects[SW_MAX_EFFECTS]) {
    sw_effect made = {.name = stack->name, .file = -1, .is_stack = true};
    do {
        size_t length = strcspn(name, "+");
        int number = find_layer(effects, name, length);
        name += length;
        if (number == SW_EFFECT_NONE)
            continue;
        if (number < 0 || made.layer_count == SW_MAX_STACK)
            return false;
        made.layers[made.layer_count++] = (uint8_t)number;
        made.file = effects[number].file;
        made.line = effects[number].line;
        sw_effect_combine(&made, &effects[number]);
    } while (*name++);
    *stack = made;
    return true;
}
