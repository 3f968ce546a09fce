/* What a pass declares: its steps, of which the last is pass() or a pasted file's own function. */
#include "shading/effect.h"

#include "base/text.h"

#include <math.h>

/* Gives it its suffix, even where GLSL has a function of that name. */
static const sw_declaration *mark_step(sw_shader_file *source, sw_token name) {
    for (int i = 0; i < source->declared.count; i++) {
        sw_declaration *item = &source->declared.items[i];
        item->is_hook |= item->kind == SW_DECLARES_CODE && sw_tokens_match(item->name, name);
    }
    return sw_declaration_of(&source->declared, name, SW_DECLARES_CODE);
}

static bool read_step(sw_step *step, sw_shader_file *source, int line, sw_token name,
                      sw_error *error) {
    const sw_token number = sw_token_after(name);
    const char *end;
    const double shrinking =
        number.line == 1 && number.length ? sw_parse_decimal(number.start, &end) : 1;
    const sw_declaration *function = name.line == 1 ? mark_step(source, name) : NULL;
    if (!function && name.line == 1 && sw_token_is_word(name)) {
        sw_shader_error(source, line, error, "there is no \"vec4 %.*s(vec2 uv)\" for this step",
                        name.length, name.start);
        return false;
    }
    if (function && shrinking >= 1 && shrinking <= SW_MOST_SHRINKING &&
        shrinking == floor(shrinking)) {
        *step = (sw_step){function->name, (int)shrinking};
        return true;
    }
    sw_shader_error(
        source, line, error,
        "the note is \"step NAME N\": this file's \"vec4 NAME(vec2 uv)\" runs at 1/N of "
        "the size, where N is 1 to %d",
        SW_MOST_SHRINKING);
    return false;
}

/* The driver would blame a call that the file does not have. */
static bool check_result(const sw_shader_file *source, sw_token name, sw_error *error) {
    const sw_declaration *function = sw_declaration_of(&source->declared, name, SW_DECLARES_CODE);
    if (!function || !sw_find_word("float vec2 vec3", sw_word(function->statement.start)))
        return true;
    sw_shader_error(source, name.line, error, "%.*s must return a vec4: the colour and its alpha",
                    name.length, name.start);
    return false;
}

bool sw_pass_read(sw_effect *pass, sw_shader_file *source, sw_error *error) {
    const sw_declaration *last = sw_find_pasted_entry(pass, source);
    const sw_declaration *own =
        sw_declaration_of(&source->declared, sw_word("pass"), SW_DECLARES_CODE);
    last = last || !own ? last : mark_step(source, own->name);
    sw_step final = {last ? last->name : sw_word(""), 1};
    pass->line = last ? last->name.line : 0;
    for (sw_token note = sw_token_before(source->text); (note = sw_note_after(note)).length;) {
        const sw_token word = sw_word(note.start + 1);
        sw_step step;
        if (word.line != 1 || !sw_token_is(word, "step"))
            continue;
        if (!read_step(&step, source, note.line, sw_token_after(word), error))
            return false;
        if (sw_tokens_match(step.function, final.function)) {
            final = step;
        } else if (pass->step_count < SW_MAX_STEPS - 1) {
            pass->steps[pass->step_count++] = step;
        } else {
            sw_shader_error(source, note.line, error, "a pass has at most %d steps", SW_MAX_STEPS);
            return false;
        }
    }
    pass->steps[pass->step_count++] = final;
    for (int i = 0; i < pass->step_count; i++)
        if (!check_result(source, pass->steps[i].function, error))
            return false;
    return true;
}
