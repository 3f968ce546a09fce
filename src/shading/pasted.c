#include "shading/pasted.h"

#include "base/memory.h"
#include "shading/samplers.h"

#include <string.h>

/* In a value, $ is the suffix, and a digit after @ is that channel's size. A value is cast to the
 * type that the file declares, or else to the one here. */
static const struct input {
    const char *name, *value, *type;
} inputs[] = {
    {"iResolution", "sw_iResolution$", NULL},
    {"iTime", "sw_iTime$", NULL},
    {"iGlobalTime", "sw_iTime$", NULL},
    {"iTimeDelta", "sw_iTimeDelta$", NULL},
    {"iFrame", "sw_iFrame$", NULL},
    {"iFrameRate", "60.0", NULL},
    {"iMouse", "sw_iMouse$", NULL},
    {"iDate", "vec4(2000.0, 0.0, 1.0, sw_iTime$)", NULL}, /* the same picture on any day */
    {"iSampleRate", "44100.0", NULL},
    {"iChannelTime", "float[4](sw_iTime$, sw_iTime$, sw_iTime$, sw_iTime$)", NULL},
    {"iChannelResolution", "vec3[4](@0, @1, @2, @3)", NULL},
    {"iChannel0", "sw_iChannel0$", NULL},
    {"iChannel1", "sw_no_image", NULL},
    {"iChannel2", "sw_no_image", NULL},
    {"iChannel3", "sw_no_image", NULL},
    {"u_resolution", "sw_iResolution$", "vec2"},
    {"u_time", "sw_iTime$", NULL},
    {"u_delta", "sw_iTimeDelta$", NULL},
    {"u_frame", "sw_iFrame$", NULL},
    {"u_date", "vec4(2000.0, 0.0, 1.0, sw_iTime$)", NULL},
    {"u_mouse", "sw_iMouse$", "vec2"},
    {"u_tex0", "sw_iChannel0$", NULL},
    {"u_scene", "sw_iChannel0$", NULL},
    {"u_tex0Resolution", "@0", "vec2"},
    {"gl_FragColor", "sw_fragColor$", NULL},
    {"gl_FragCoord", "vec4(sw_fragCoord$, 0.0, 1.0)", NULL},
    {"texture2D", "texture", NULL}};

static const struct input *input_named(sw_token name) {
    for (int i = 0; i < SW_COUNT_OF(inputs); i++)
        if (sw_token_is(name, inputs[i].name))
            return &inputs[i];
    return NULL;
}

static bool is_first_channel(sw_token name) {
    return sw_token_is(name, "iChannel0") || sw_token_is(name, "u_tex0") ||
           sw_token_is(name, "u_scene");
}

static bool is_supplied(const sw_shader_file *file, const sw_declaration *item) {
    if (item->kind == SW_DECLARES_IN_OUT)
        return sw_has_word(item->statement, sw_has_word(item->statement, "out") ? "vec4" : "vec2");
    if (item->kind == SW_DECLARES_OTHER_UNIFORM)
        return is_first_channel(item->name) && !sw_has_image_note(file, item);
    /* With a value of its own, u_time is somebody's slider. */
    return item->kind == SW_DECLARES_UNIFORM && input_named(item->name) &&
           (*item->name.start != 'u' || item->value == item->end);
}

void sw_pasted_mark_inputs(sw_shader_file *file) {
    for (int i = 0; i < file->declared.count; i++)
        file->declared.items[i].supplied = is_supplied(file, &file->declared.items[i]);
}

/* By preference one that is not supplied. */
static const sw_declaration *declaration_of(const sw_shader_files *sources, int file,
                                            sw_token name) {
    const sw_declaration *found = NULL;
    for (int i = 0; i < sources->count && (!found || found->supplied); i++) {
        const sw_declaration *item =
            sources->files[i].owner == sources->files[file].owner
                ? sw_declaration_of(&sources->files[i].declared, name, SW_DECLARES_ANYTHING)
                : NULL;
        found = item ? item : found;
    }
    return found;
}

bool sw_pasted_overrides(const sw_shader_files *sources, int file, sw_token name) {
    const sw_declaration *item = declaration_of(sources, file, name);
    return item && !item->supplied;
}

static void add_channel_size(sw_text *text, const sw_shader_files *sources, int file, char channel,
                             const char *suffix) {
    char name[] = "iChannel0";
    name[sizeof name - 2] = channel;
    const sw_declaration *own = declaration_of(sources, file, sw_word(name));
    if (own && !own->supplied && own->kind == SW_DECLARES_OTHER_UNIFORM)
        sw_text_print(text, "vec3(textureSize(%s, 0), 1)", name);
    else if (channel == '0')
        sw_text_print(text, "sw_channel_size%s", suffix);
    else
        sw_text_print(text, "vec3(1.0)");
}

bool sw_pasted_replace(sw_text *text, const sw_shader_files *sources, int file, sw_token word,
                       const char *suffix) {
    static const struct input output = {.value = "sw_fragColor$"};
    static const struct input uv = {.value = "(sw_fragCoord$ / sw_iResolution$.xy)"};
    const struct input *input = input_named(word);
    const sw_declaration *item =
        input ? declaration_of(sources, file, word)
              : sw_declaration_of(&sources->files[file].declared, word, SW_DECLARES_IN_OUT);
    if (item ? !item->supplied : !input)
        return false;
    if (!input)
        input = sw_has_word(item->statement, "out") ? &output : &uv;
    const bool is_cast = item && item->kind == SW_DECLARES_UNIFORM && !item->elements;
    const char *type = is_cast ? item->type->name : input->type;
    if (!text)
        return true;
    sw_text_print(text, "%s%s", type ? type : "", type ? "(" : "");
    for (const char *c = input->value; *c; c++)
        if (*c == '@')
            add_channel_size(text, sources, file, *++c, suffix);
        else
            sw_text_append(text, *c == '$' ? suffix : c, *c == '$' ? strlen(suffix) : 1);
    sw_text_print(text, "%s", type ? ")" : "");
    return true;
}

bool sw_pasted_reads_channel(const sw_shader_files *sources, int file, sw_token token) {
    if (!sw_token_is(token, "texture") && !sw_token_is(token, "texture2D") &&
        !sw_token_is(token, "textureLod") && !sw_token_is(token, "texelFetch"))
        return false;
    sw_token bracket = sw_token_after(token), name = sw_token_after(bracket);
    return sw_token_is(bracket, "(") && is_first_channel(name) &&
           !sw_pasted_overrides(sources, file, name);
}

const char *sw_pasted_output(sw_token token) {
    if (!sw_token_is(token, "mainImage"))
        return NULL;
    sw_token bracket = sw_token_after(token), out = sw_token_after(bracket);
    return sw_token_is(bracket, "(") && sw_token_is(out, "out") && out.line == token.line
               ? out.start
               : NULL;
}

static const char *dialect_at(sw_token token) {
    const sw_token next = sw_token_after(token);
    if (sw_token_is(token, "CGPROGRAM") || sw_token_is(token, "HLSLPROGRAM") ||
        (sw_token_is(token, "Shader") && sw_token_is(next, "\"")))
        return "Unity";
    if (sw_token_is(token, "shader_type") && sw_token_is_word(next))
        return "Godot";
    const bool declares = sw_token_is(token, "Image") || sw_token_is(token, "extern");
    return declares && sw_token_is_word(next) ? "L\xc3\x96VE" : NULL;
}

/* Macros can make GLSL of those words, so a file that speaks of ours is let be. */
bool sw_check_dialect(const sw_shader_file *file, sw_error *error) {
    if (sw_find_word(file->code, sw_word("Sprite")) ||
        sw_find_word(file->code, sw_word("mainImage")))
        return true;
    for (sw_token token = sw_word(file->code); token.length; token = sw_token_after(token)) {
        const char *dialect = dialect_at(token);
        if (sw_declaration_of(&file->declared, token, SW_DECLARES_MACRO) || !dialect)
            continue;
        sw_shader_error(file, token.line, error,
                        "this is a %s shader, which must be ported: the table in docs/ports.md has "
                        "our words for its words",
                        dialect);
        return false;
    }
    return true;
}
