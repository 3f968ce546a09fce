#include "shading/messages.h"

#include "shading/pasted.h"
#include "shading/slips.h"

#include <string.h>

/* Without the "_15" or "_15_3_1" that the assembler adds, if that leaves a name of the user's. */
static sw_token as_written(const sw_shader_files *sources, sw_token word) {
    for (sw_token name = word; name.length; name.length--) {
        const char *rest = name.start + name.length;
        if (name.length < word.length &&
            (*rest != '_' || rest + strspn(rest, "_0123456789") != word.start + word.length))
            continue;
        for (int file = 0; file < sources->count; file++)
            if (sw_find_word(sources->files[file].code, name))
                return name;
    }
    return word;
}

/* `call` is the token two before the name. */
static bool advise_on_channel(sw_text *text, const sw_shader_set *set, int file, sw_token call,
                              sw_token name) {
    const sw_effect *effect = &set->effects[set->sources.files[file].owner];
    if (!sw_token_is(name, "iChannel0") || !effect->pasted || effect->step_count ||
        sw_pasted_reads_channel(&set->sources, file, call) ||
        sw_pasted_overrides(&set->sources, file, name))
        return false;
    sw_text_print(text,
                  ". iChannel0 is the sprite, of size iResolution, and can go only straight into "
                  "texture, textureLod or texelFetch. For a true sampler: uniform sampler2D "
                  "iChannel0; //! image FILE");
    return true;
}

static bool advise_on_uniform(sw_text *text, const sw_shader_files *sources, int file,
                              sw_token name) {
    const unsigned uniform = SW_DECLARES_UNIFORM | SW_DECLARES_OTHER_UNIFORM;
    const sw_declaration *own = sw_declaration_of(&sources->files[file].declared, name, uniform);
    for (int i = 0; own && own->name.start == name.start && i < sources->count; i++) {
        const sw_shader_file *other = &sources->files[i];
        const sw_declaration *twin = sw_declaration_of(&other->declared, name, uniform);
        if (other->original == sources->files[file].original || !twin || twin->supplied ||
            sw_liveness_of(other, twin) == SW_DEAD)
            continue;
        sw_text_print(text,
                      ". %s:%d declares it too; all files share their uniforms, so rename one",
                      other->on_disk ? other->path : other->name, twin->name.line);
        return true;
    }
    return false;
}

static bool advise_on_hlsl(sw_text *text, const sw_shader_file *file, sw_token name) {
    const char *glsl = sw_glsl_word_for(name);
    if (!glsl || sw_declaration_of(&file->declared, name, SW_DECLARES_ANYTHING))
        return false;
    sw_text_print(text, ". %.*s is HLSL; in GLSL write %s", name.length, name.start, glsl);
    return true;
}

/* Drivers word their messages differently, so this goes by what stands on the line. */
void sw_advise(sw_text *text, const char *message, const sw_shader_set *set, sw_origin origin) {
    const sw_shader_file *file = &set->sources.files[origin.file];
    sw_token token = sw_token_before(file->code);
    sw_token previous = token, call = token;
    for (; (token = sw_token_after(token)).length && token.line <= origin.line;
         call = previous, previous = token)
        if (token.line == origin.line && !advise_on_hlsl(text, file, token) &&
            (advise_on_channel(text, set, origin.file, call, token) ||
             (sw_find_word(message, token) &&
              advise_on_uniform(text, &set->sources, origin.file, token))))
            return;
}

void sw_restore_names(char *restored, const char *message, const sw_shader_files *sources) {
    /* Mesa lists the candidates on lines that are left out. */
    const char *list = strstr(message, "; candidates are:");
    const char *end = list ? list : message + strlen(message), *copied = message;
    for (sw_token word = sw_word(message); word.start < end; word = sw_token_after(word)) {
        if (!sw_token_is_word(word))
            continue;
        size_t length = (size_t)(word.start + as_written(sources, word).length - copied);
        restored = (char *)memcpy(restored, copied, length) + length;
        copied = word.start + word.length;
    }
    memcpy(restored, copied, (size_t)(end - copied));
    restored[end - copied] = '\0';
}
