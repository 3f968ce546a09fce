#include "shading/notes.h"

#include "base/text.h"
#include "shading/pasted.h"
#include "shading/samplers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_own_line(const sw_shader_file *file, sw_token note) {
    const char *c = file->code + (note.start - file->text);
    while (c > file->code && (c[-1] == ' ' || c[-1] == '\t'))
        c--;
    return c == file->code || c[-1] == '\n';
}

/* Prose may begin with these words too, so what follows must fit. */
static bool is_uniforms_note(sw_token word) {
    sw_token next = sw_token_after(word);
    if (sw_token_is(word, "image")) {
        const char *dot = strchr(next.start, '.');
        return dot && sw_token_is_word((sw_token){dot + 1, 1, 0});
    }
    if (sw_token_is(word, "slider") || sw_token_is(word, "integer") || sw_token_is(word, "min"))
        return sw_token_is_number(next) || sw_token_is(next, "-");
    return !next.length && (sw_token_is(word, "pointer") || sw_token_is(word, "resolution") ||
                            sw_token_is(word, "color") || sw_token_is(word, "colour") ||
                            sw_token_is(word, "checkbox"));
}

/* It has the shape of an effect's note: one word, and a number or a blend. */
static bool is_misspelt(sw_token word) {
    sw_token value = sw_token_after(word);
    return sw_token_is_word(word) && !sw_token_after(value).length &&
           (sw_token_is_number(value) || sw_token_is(value, "add")) &&
           !sw_token_is(word, "margin") && !sw_token_is(word, "reach") &&
           !sw_token_is(word, "params") && !sw_token_is(word, "blend");
}

/* NULL for a note that is in order, or that reads as a comment. */
static const char *advice_for(const sw_shader_file *file, sw_token note) {
    char line[256];
    snprintf(line, sizeof line, "%.*s", note.length - 1, note.start + 1);
    sw_blank_comments(line);
    if (!has_own_line(file, note))
        return NULL;
    if (is_uniforms_note(sw_word(line)))
        return "put it after the uniform's semicolon, on the same line";
    if (file->is_effect && is_misspelt(sw_word(line)))
        return "an effect's notes are \"margin N\", \"reach N\", \"params N\", \"lit\" and \"blend "
               "add\"";
    return NULL;
}

static bool add(sw_shader_warnings *warnings, sw_text *text, sw_error *error) {
    char *warning = sw_text_finish(text, error);
    if (warning)
        warnings->items[warnings->count++] = warning;
    return warning != NULL;
}

static bool warn_of_channels(sw_shader_warnings *warnings, const sw_shader_files *sources,
                             int index, sw_error *error) {
    const sw_shader_file *file = &sources->files[index];
    const bool is_pasted = strstr(file->code, "iChannel") || strstr(file->code, "u_buffer");
    for (sw_token word = sw_word(file->is_effect && is_pasted ? file->code : "");
         word.length && warnings->count < SW_MAX_SHADER_WARNINGS; word = sw_token_after(word)) {
        const sw_declaration *own =
            !strncmp(word.start, "u_buffer", 8)
                ? sw_declaration_of(&file->declared, word, SW_DECLARES_OTHER_UNIFORM)
                : NULL;
        if (own ? sw_has_image_note(file, own)
                : !sw_find_word("iChannel1 iChannel2 iChannel3", word) || word.length < 2 ||
                      sw_pasted_overrides(sources, index, word))
            continue;
        sw_text text = {0};
        sw_text_print(
            &text,
            "%s:%d: %.*s reads white. Give it a picture: uniform sampler2D %.*s; //! image FILE",
            file->path, word.line, word.length, word.start, word.length, word.start);
        return add(warnings, &text, error);
    }
    return true;
}

bool sw_shader_warnings_collect(sw_shader_warnings *warnings, const sw_shader_files *sources,
                                sw_error *error) {
    sw_text migrating = {0};
    sw_migration_advise(&sources->migration, sources->folder, &migrating);
    if ((migrating.length || migrating.failed) && !add(warnings, &migrating, error))
        return false;
    for (int i = 0; i < sources->count; i++)
        if (!warn_of_channels(warnings, sources, i, error))
            return false;
    for (const sw_shader_file *file = sources->files; file < sources->files + sources->count;
         file++)
        for (sw_token note = sw_token_before(file->text);
             warnings->count < SW_MAX_SHADER_WARNINGS && (note = sw_note_after(note)).length;) {
            const char *advice = advice_for(file, note);
            if (!advice || file->is_stale || file != &sources->files[file->original])
                continue;
            sw_text text = {0};
            sw_text_print(&text, "%s:%d: this note does nothing: %s", file->path, note.line,
                          advice);
            if (!add(warnings, &text, error))
                return false;
        }
    return true;
}

void sw_shader_warnings_free(sw_shader_warnings *warnings) {
    while (warnings->count)
        free(warnings->items[--warnings->count]);
}
