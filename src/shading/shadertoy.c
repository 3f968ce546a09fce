#include "shading/shadertoy.h"

#include <stddef.h>

const char *const sw_shadertoy_inputs[] = {"iResolution", "iTime",     "iTimeDelta", "iFrame",
                                           "iMouse",      "iChannel0", NULL};

void sw_shadertoy_mark_inputs(sw_shader_file *file) {
    for (int i = 0; i < file->declared.count; i++) {
        sw_declaration *item = &file->declared.items[i];
        for (const char *const *name = sw_shadertoy_inputs; *name; name++)
            item->supplied |= item->kind == SW_DECLARES_UNIFORM && sw_token_is(item->name, *name);
    }
}

bool sw_shadertoy_overrides(const sw_shader_files *sources, int file, const char *name) {
    for (const sw_shader_file *each = sources->files; each < sources->files + sources->count;
         each++) {
        const sw_declaration *item =
            sw_declaration_of(&each->declared, sw_word(name), SW_DECLARES_ANYTHING);
        if (each->owner == sources->files[file].owner && item && !item->supplied)
            return true;
    }
    return false;
}

bool sw_shadertoy_reads_channel(sw_token token) {
    if (!sw_token_is(token, "texture") && !sw_token_is(token, "texture2D") &&
        !sw_token_is(token, "textureLod") && !sw_token_is(token, "texelFetch"))
        return false;
    sw_token bracket = sw_token_after(token);
    return sw_token_is(bracket, "(") && sw_token_is(sw_token_after(bracket), "iChannel0");
}

const char *sw_shadertoy_output(sw_token token) {
    if (!sw_token_is(token, "mainImage"))
        return NULL;
    sw_token bracket = sw_token_after(token), out = sw_token_after(bracket);
    return sw_token_is(bracket, "(") && sw_token_is(out, "out") && out.line == token.line
               ? out.start
               : NULL;
}
