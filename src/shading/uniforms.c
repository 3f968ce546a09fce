#include "shading/uniforms.h"

#include "base/memory.h"
#include "base/nearest.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_number(sw_token *token, double *number) {
    bool negative = sw_token_is(*token, "-");
    sw_token digits = negative ? sw_token_after(*token) : *token;
    const char *end;
    double value = sw_parse_decimal(digits.start, &end);
    if (end == digits.start || digits.line != token->line || !isfinite(value))
        return false;
    *number = negative ? -value : value;
    *token = sw_token_after(digits);
    return true;
}

/* `note` is what follows "//!", as one line. Other words may follow the known ones. */
static bool apply_note(sw_uniform *uniform, const char *note) {
    for (sw_token next = sw_token_after(sw_token_before(note)); next.length;) {
        sw_token word = next;
        next = sw_token_after(word);
        if (sw_token_is(word, "color") || sw_token_is(word, "colour")) {
            uniform->control = SW_CONTROL_COLOR;
            if (uniform->scalar != SW_FLOAT || uniform->components < 3 || uniform->components > 4)
                return false;
        } else if (sw_token_is(word, "checkbox")) {
            uniform->control = SW_CONTROL_CHECKBOX;
        } else if (sw_token_is(word, "min")) {
            if (!read_number(&next, &uniform->minimum))
                return false;
        } else if (sw_token_is(word, "slider") || sw_token_is(word, "integer")) {
            if (!read_number(&next, &uniform->slider_low) && sw_token_is(word, "integer"))
                continue;
            uniform->control = SW_CONTROL_SLIDER;
            if (!read_number(&next, &uniform->slider_high) ||
                uniform->slider_low >= uniform->slider_high)
                return false;
        } else {
            return word.start != sw_token_after(sw_token_before(note)).start;
        }
    }
    return true;
}

static sw_feed feed_of(const sw_uniform *uniform, sw_token word) {
    if (uniform->scalar != SW_FLOAT || uniform->components < 2 || uniform->components > 3)
        return SW_FEED_NONE;
    if (sw_token_is(word, "pointer"))
        return SW_FEED_POINTER;
    return sw_token_is(word, "resolution") ? SW_FEED_RESOLUTION : SW_FEED_NONE;
}

static bool read_note(sw_uniform_entry *entry, sw_error *error) {
    const sw_shader_file *source = entry->file;
    const sw_declaration *item = entry->declaration;
    char line[512];
    const char *rest = source->text + (item->semicolon - source->code);
    size_t length = 0;
    while (length < sizeof line - 1 && rest[length] && rest[length] != '\n')
        length++;
    memcpy(line, rest, length);
    line[length] = '\0';
    char *note = strstr(line, "//!");
    if (!note)
        return true;
    note += 3;
    sw_blank_comments(note);
    entry->feed = feed_of(&entry->uniform, sw_word(note));
    if (entry->feed || apply_note(&entry->uniform, note))
        return true;
    sw_shader_error(
        source, item->name.line, error,
        "a uniform's note is \"slider LOW HIGH\", \"integer LOW HIGH\", \"checkbox\" or, "
        "for a vec3 or vec4, \"color\"; \"min N\" may follow. A vec2 or vec3 can be the "
        "\"pointer\" or the \"resolution\"");
    return false;
}

/* In code, unlike in a note, 010 is octal and 0x10 hexadecimal. */
static bool read_literal(sw_token *token, double *number) {
    sw_token digits = sw_token_is(*token, "-") ? sw_token_after(*token) : *token;
    if (!read_number(token, number))
        return false;
    char *end;
    double whole = (double)strtoull(digits.start, &end, 0);
    if (end + strspn(end, "uU") == digits.start + digits.length)
        *number = copysign(whole, *number);
    return true;
}

/* Whether an int, uint or bool holds the number as it is. */
static bool fits(const sw_uniform *uniform, double number) {
    return number == floor(number) && number >= uniform->minimum &&
           number <= (uniform->scalar == SW_BOOL ? 1 : INT32_MAX);
}

/* Returns whether the numbers are sure to be those that a compiler would find. */
static bool read_initialiser(sw_uniform *uniform, const sw_declaration *item, sw_argument text) {
    double numbers[16] = {0};
    int count = 0, brackets = 0;
    bool is_sure = true, follows_operand = false;
    sw_token token = sw_token_after(sw_token_before(text.start));
    while (token.start < text.end) {
        brackets += sw_token_is(token, "(");
        is_sure &= !sw_token_is(token, "-") || !follows_operand; /* as in "vec2(1) - 2" */
        follows_operand = !strchr("(,", *token.start);
        bool is_truth = sw_token_is(token, "true") || sw_token_is(token, "false");
        if (sw_token_is(token, item->type->name) || strchr("(,)", *token.start)) {
            token = sw_token_after(token);
        } else if (is_truth && count < uniform->components) {
            numbers[count++] = sw_token_is(token, "true");
            token = sw_token_after(token);
        } else if (count == uniform->components || !read_literal(&token, &numbers[count++])) {
            return false;
        }
    }
    for (int i = 0; i < uniform->components && (count == 1 || count == uniform->components); i++) {
        bool off_diagonal = count == 1 && item->type->columns > 1 && i % (item->type->rows + 1);
        double number = off_diagonal ? 0 : numbers[count == 1 ? 0 : i];
        uniform->initial[i] = uniform->value[i] =
            uniform->scalar == SW_FLOAT ? (float)fmax(-FLT_MAX, fmin(number, FLT_MAX)) : number;
        is_sure &= uniform->scalar == SW_FLOAT ? fabs(number) <= INT32_MAX : fits(uniform, number);
    }
    return is_sure && brackets <= 1 && (count == 1 || count == uniform->components);
}

sw_uniform_entry *sw_uniform_table_lookup(const sw_uniform_table *uniforms, const char *name) {
    for (int i = 0; i < uniforms->count; i++)
        if (!strcmp(uniforms->items[i].name, name))
            return &uniforms->items[i];
    return NULL;
}

static bool add(sw_uniform_table *uniforms, const sw_shader_file *source,
                const sw_declaration *item, int element, sw_argument initialiser, sw_error *error) {
    if (uniforms->count == SW_MAX_UNIFORMS) {
        sw_shader_error(source, item->name.line, error, "more than %d uniforms", SW_MAX_UNIFORMS);
        return false;
    }
    sw_text text = {0};
    sw_text_append(&text, item->name.start, (size_t)item->name.length);
    if (item->elements)
        sw_text_print(&text, "[%d]", element);
    char *name = sw_text_finish(&text, error);
    bool known = name && sw_uniform_table_lookup(uniforms, name);
    if (!name || known ||
        !sw_reserve(&uniforms->items, &uniforms->capacity, uniforms->count + 1,
                    sizeof(sw_uniform_entry), error)) {
        free(name);
        return known;
    }
    sw_uniform_entry *entry = &uniforms->items[uniforms->count++];
    sw_scalar scalar = item->type->scalar;
    *entry = (sw_uniform_entry){.name = name, .file = source, .declaration = item};
    entry->uniform = (sw_uniform){
        .name = name,
        .file = source->name,
        .line = item->name.line,
        .scalar = scalar,
        .components = item->type->columns * item->type->rows,
        .control = scalar == SW_BOOL ? SW_CONTROL_CHECKBOX : SW_CONTROL_NUMBER,
        .minimum = scalar == SW_FLOAT ? -FLT_MAX : (scalar == SW_INT ? INT32_MIN : 0),
    };
    entry->is_plain = read_initialiser(&entry->uniform, item, initialiser) &&
                      sw_liveness_of(source, item) == SW_LIVE && !item->conditional;
    return sw_liveness_of(source, item) == SW_DEAD || read_note(entry, error);
}

bool sw_uniform_table_knows_initial(const sw_uniform_table *uniforms, sw_token name) {
    int plain = 0;
    for (const sw_uniform_entry *entry = uniforms->items; entry < uniforms->items + uniforms->count;
         entry++) {
        plain += entry->is_plain && sw_tokens_match(entry->declaration->name, name);
        if (plain == SW_MAX(entry->declaration->elements, 1) &&
            sw_tokens_match(entry->declaration->name, name))
            return true;
    }
    return false;
}

void sw_uniform_set_initial(sw_uniform_entry *entry, const double *values) {
    memcpy(entry->uniform.initial, values, (size_t)entry->uniform.components * sizeof *values);
    if (!entry->changed)
        sw_uniform_assign(entry, 1, NULL, 0, NULL);
}

bool sw_is_renderers_uniform(sw_token name) {
    return sw_token_is(name, "time") || !strncmp(name.start, "sw_", 3);
}

static bool has_livelier_twin(const sw_shader_files *sources, sw_token name, sw_liveness liveness) {
    for (int file = 0; liveness != SW_LIVE && file < sources->count; file++) {
        const sw_shader_file *source = &sources->files[file];
        const sw_declaration *item = sw_declaration_of(
            &source->declared, name, SW_DECLARES_UNIFORM | SW_DECLARES_OTHER_UNIFORM);
        for (int i = 0; item && i < source->declared.count; i++) {
            const sw_declaration *other = &source->declared.items[i];
            if (other->kind & (SW_DECLARES_UNIFORM | SW_DECLARES_OTHER_UNIFORM) &&
                sw_liveness_of(source, other) > liveness && sw_tokens_match(other->name, name))
                return true;
        }
    }
    return false;
}

static bool add_elements(sw_uniform_table *uniforms, const sw_shader_file *source,
                         const sw_declaration *item, sw_error *error) {
    if (!item->elements)
        return add(uniforms, source, item, 0, (sw_argument){item->value, item->end}, error);
    sw_argument argument = {NULL, NULL}, none = {item->end, item->end};
    bool listed = true;
    for (int element = 0, before = uniforms->count; element < item->elements; element++) {
        listed = listed && sw_next_argument(item, &argument);
        if (!add(uniforms, source, item, element, listed ? argument : none, error))
            return false;
        if (uniforms->count == before) /* another file declares it too */
            break;
    }
    return true;
}

bool sw_uniform_table_collect(sw_uniform_table *uniforms, sw_shader_files *sources,
                              sw_error *error) {
    for (const sw_shader_file *source = sources->files; source < sources->files + sources->count;
         source++)
        for (int i = 0; i < source->declared.count; i++) {
            const sw_declaration *item = &source->declared.items[i];
            sources->owner = source->owner;
            if (item->kind == SW_DECLARES_UNIFORM && !item->supplied &&
                !sw_is_renderers_uniform(item->name) &&
                !has_livelier_twin(sources, item->name, sw_liveness_of(source, item)) &&
                !add_elements(uniforms, source, item, error))
                return false;
        }
    for (int i = 0; i < uniforms->count; i++) {
        sw_uniform_entry entry = uniforms->items[i];
        if (entry.feed)
            continue;
        uniforms->items[i] = uniforms->items[uniforms->settable];
        uniforms->items[uniforms->settable++] = entry;
    }
    return true;
}

void sw_uniform_table_inherit_initials(sw_uniform_table *uniforms,
                                       const sw_uniform_table *earlier) {
    const char *compared = "", *compared_with = ""; /* so that each file is compared just once */
    bool same_file = false;
    for (int i = 0; i < uniforms->count; i++) {
        sw_uniform_entry *entry = &uniforms->items[i];
        const sw_uniform_entry *old = sw_uniform_table_lookup(earlier, entry->name);
        if (!old)
            continue;
        if (entry->file->code != compared || old->file->code != compared_with)
            same_file = !strcmp(entry->file->code, old->file->code);
        compared = entry->file->code;
        compared_with = old->file->code;
        if (same_file && old->uniform.line == entry->uniform.line) {
            memcpy(entry->uniform.initial, old->uniform.initial, sizeof old->uniform.initial);
            sw_uniform_assign(entry, 1, NULL, 0, NULL);
        }
    }
}

void sw_uniform_table_free(sw_uniform_table *uniforms) {
    for (int i = 0; i < uniforms->count; i++)
        free(uniforms->items[i].name);
    free(uniforms->items);
    *uniforms = (sw_uniform_table){.items = NULL};
}

void sw_uniform_table_inherit(sw_uniform_table *uniforms, const sw_uniform_table *earlier) {
    for (int i = 0; i < earlier->count; i++) {
        const sw_uniform_entry *old = &earlier->items[i];
        sw_uniform_entry *entry =
            old->changed ? sw_uniform_table_lookup(uniforms, old->name) : NULL;
        if (!entry || entry->declaration->type != old->declaration->type)
            continue;
        bool same = true;
        for (int n = 0; n < old->uniform.components; n++)
            same = same && entry->uniform.initial[n] == old->uniform.initial[n];
        if (same)
            sw_uniform_assign(entry, 1, old->uniform.value, old->uniform.components, NULL);
    }
}

/* An array's elements lie side by side. Returns how many entries have that name, with an index or
 * without, and the first of them. */
static int find_all(const sw_uniform_table *uniforms, const char *name, sw_uniform_entry **first) {
    if ((*first = sw_uniform_table_lookup(uniforms, name)))
        return 1;
    int count = 0;
    for (int i = uniforms->count - 1; i >= 0; i--)
        if (sw_token_is(uniforms->items[i].declaration->name, name)) {
            *first = &uniforms->items[i];
            count++;
        }
    return count;
}

static void explain_missing(const sw_uniform_table *uniforms, const char *name, sw_error *error) {
    sw_nearest nearest = {.wanted = name};
    for (int i = 0; i < uniforms->settable; i++) {
        const sw_declaration *item = uniforms->items[i].declaration;
        if (item->elements && *name && name[strcspn(name, "[")] &&
            sw_tokens_match(item->name, sw_word(name))) {
            sw_set_error(error, SW_ERROR_ARGUMENT, "there is no %s: the elements are 0 to %d", name,
                         item->elements - 1);
            return;
        }
        sw_nearest_offer(&nearest, item->name.start, item->name.length);
    }
    sw_set_error(error, SW_ERROR_ARGUMENT, "no shader has a uniform \"%s\"", name);
    sw_nearest_add_to_error(&nearest, error);
}

int sw_uniform_table_find(const sw_uniform_table *uniforms, const char *name,
                          sw_uniform_entry **first, sw_error *error) {
    name = name ? name : "";
    int count = find_all(uniforms, name, first);
    if (!count)
        explain_missing(uniforms, name, error);
    if (!count || !(*first)->feed)
        return count;
    sw_set_error(error, SW_ERROR_ARGUMENT, "%s follows the %s, and cannot be set", name,
                 (*first)->feed == SW_FEED_POINTER ? "pointer" : "size of the picture");
    return 0;
}

static bool check_values(const sw_uniform_entry *entry, const double *values, int count,
                         sw_error *error) {
    static const double most[] = {
        [SW_FLOAT] = FLT_MAX, [SW_INT] = INT32_MAX, [SW_UINT] = UINT32_MAX, [SW_BOOL] = 1};
    const sw_uniform *uniform = &entry->uniform;
    for (int i = 0; i < count; i++) {
        double least = fmax(uniform->minimum, uniform->scalar == SW_INT ? INT32_MIN : -FLT_MAX);
        least = uniform->scalar >= SW_UINT ? fmax(least, 0) : least;
        if (values[i] < least)
            return sw_fail(error, SW_ERROR_ARGUMENT, "%s must be at least %g, not %g",
                           uniform->name, least, values[i]);
        if (!(values[i] <= most[uniform->scalar]) ||
            (uniform->scalar != SW_FLOAT && values[i] != floor(values[i])))
            return sw_fail(error, SW_ERROR_ARGUMENT, "%s (%s) cannot hold %g", uniform->name,
                           entry->declaration->type->name, values[i]);
    }
    return true;
}

bool sw_uniform_assign(sw_uniform_entry *entries, int elements, const double *values, int count,
                       sw_error *error) {
    const sw_declaration *item = entries->declaration;
    const int components = entries->uniform.components, all = elements * components;
    if (count < 0 || (count > 1 && count != components && count != all)) {
        if (elements > 1)
            return sw_fail(error, SW_ERROR_ARGUMENT, "%.*s (%s[%d]) takes %d values, not %d",
                           item->name.length, item->name.start, item->type->name, elements, all,
                           count);
        return sw_fail(error, SW_ERROR_ARGUMENT, "%s (%s) takes %d %s, not %d", entries->name,
                       item->type->name, components, components > 1 ? "values" : "value", count);
    }
    if (!check_values(entries, values, count, error))
        return false;
    for (int i = 0; i < all; i++) {
        sw_uniform *uniform = &entries[i / components].uniform;
        double value = count ? values[i % count] : uniform->initial[i % components];
        uniform->value[i % components] = uniform->scalar == SW_FLOAT ? (float)value : value;
        entries[i / components].changed = count > 0;
    }
    return true;
}
