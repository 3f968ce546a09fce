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

/* A function that the file calls is its own helper, whatever its name. */
static bool is_called(const sw_shader_file *source, const char *name) {
    sw_token word = sw_word(name);
    int uses = 0;
    for (const char *c = source->code; (c = sw_find_word(c, word)); c += word.length)
        uses += sw_token_is(sw_word(c + word.length), "(");
    for (int i = 0; i < source->declared.count; i++)
        uses -= sw_tokens_match(source->declared.items[i].name, word);
    return uses > 0;
}

/* For an effect() under an #if the name is enough: a file may have no other, and still load. */
static void mark_hooks(sw_shader_file *source) {
    bool is_pasted = function_of(source, "mainImage");
    for (int i = 0; i < source->declared.count; i++) {
        sw_declaration *item = &source->declared.items[i];
        bool colors = sw_token_is(item->name, "effect");
        bool has_name = colors || sw_token_is(item->name, "prepare") ||
                        sw_token_is(item->name, "displace") ||
                        (sw_token_is(item->name, "window") && !is_called(source, "window")) ||
                        (sw_token_is(item->name, "brightness") && !is_called(source, "brightness"));
        item->is_hook =
            has_name && item->kind == SW_DECLARES_CODE &&
            ((colors && item->conditional && !is_pasted) || !takes_no_sprite(source, item->name));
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

static bool read_notes(sw_needs *needs, int *params, const sw_shader_file *source,
                       sw_error *error) {
    for (sw_token note = sw_token_before(source->text); (note = sw_note_after(note)).length;) {
        sw_token word = sw_word(note.start + 1), next = sw_token_after(word);
        if (word.line != 1)
            continue;
        needs->is_lit |= sw_token_is(word, "lit") && (next.line != 1 || !next.length);
        if ((sw_token_is(word, "margin") &&
             !read_texels(source, note.line, word, &needs->margin, error)) ||
            (sw_token_is(word, "reach") &&
             !read_texels(source, note.line, word, &needs->reach, error)) ||
            (sw_token_is(word, "params") && !read_params(source, note.line, word, params, error)) ||
            (sw_token_is(word, "blend") &&
             !read_blend(source, note.line, word, &needs->adds, error)))
            return false;
    }
    needs->margin = ceilf(needs->margin);
    return true;
}

bool sw_needs_read(sw_needs *needs, const sw_shader_file *source, sw_error *error) {
    return read_notes(needs, &(int){0}, source, error);
}

const sw_declaration *sw_find_pasted_entry(sw_effect *effect, const sw_shader_file *source) {
    const char *name = function_of(source, "mainImage") ? "mainImage" : "main";
    effect->pasted = function_of(source, name) ? name : NULL;
    return function_of(source, name);
}

bool sw_effect_read(sw_effect *effect, sw_shader_file *source, sw_error *error) {
    mark_hooks(source);
    const sw_declaration *color = hook_of(source, "effect"), *window = hook_of(source, "window");
    const sw_declaration *displace = hook_of(source, "displace");
    const sw_declaration *brightness = hook_of(source, "brightness");
    color = color ? color : sw_find_pasted_entry(effect, source);
    const sw_declaration *chief = color ? color : (window ? window : displace);
    effect->line = chief ? chief->name.line : (brightness ? brightness->name.line : 0);
    /* Each of the first three works on the untrimmed frame. */
    effect->needs = (sw_needs){.margin = chief ? 0 : -1,
                               .brightens = brightness,
                               .reach = displace ? INFINITY : 0,
                               .per_pixel = color,
                               .prepares = hook_of(source, "prepare"),
                               .displaces = displace,
                               .has_window = window};
    bool done = read_notes(&effect->needs, &effect->params, source, error);
    effect->uses_light = effect->needs.is_lit || strstr(source->code, "lambert") ||
                         strstr(source->code, "ambient") || strstr(source->code, "light_");
    return done;
}

sw_needs sw_needs_stacked(sw_needs below, sw_needs above, bool is_upper) {
    sw_needs both = below;
    if (above.margin >= 0)
        both.margin = fmaxf(below.margin, 0) + (above.per_pixel ? above.margin : 0);
    both.reach += above.reach;
    both.prepares |= above.prepares;
    both.displaces |= above.displaces;
    both.brightens |= above.brightens;
    both.adds |= above.adds;
    if (is_upper || sw_shades(below)) {
        both.per_pixel |= sw_shades(above);
    } else {
        both.per_pixel = above.per_pixel;
        both.has_window = above.has_window;
        both.is_lit = above.is_lit && !above.per_pixel;
    }
    return both;
}

static int find_layer(const sw_effect *effects, const char *name, size_t length) {
    for (int number = 0; number < SW_MAX_EFFECTS; number++)
        if ((number == SW_EFFECT_NONE ||
             (sw_effect_exists(&effects[number]) && !effects[number].is_stack)) &&
            !strncmp(effects[number].name, name, length) && !effects[number].name[length])
            return number;
    return -1;
}

bool sw_effect_resolve_stack(sw_effect *stack, const char *name,
                             const sw_effect effects[SW_MAX_EFFECTS]) {
    sw_effect made = {.name = stack->name, .file = -1, .needs = SW_NO_NEEDS, .is_stack = true};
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
        made.needs = sw_needs_stacked(made.needs, effects[number].needs, false);
    } while (*name++);
    *stack = made;
    return true;
}
