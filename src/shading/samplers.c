#include "shading/samplers.h"

#include "base/memory.h"
#include "base/path.h"
#include "shading/uniforms.h"

#include <stdlib.h>
#include <string.h>

static bool is_lone_sampler(const sw_declaration *item) {
    const char *type = sw_has_word(item->statement, "sampler2D")
                           ? sw_find_word(item->statement.start, sw_word("sampler2D"))
                           : NULL;
    return type && !sw_has_word(item->statement, "{") &&
           !sw_token_is(sw_token_after(sw_word(type)), "[") &&
           !sw_token_is(sw_token_after(item->name), "[");
}

static sw_token trimmed(sw_token text) {
    for (; text.length && strchr(" \t", *text.start); text.length--)
        text.start++;
    while (text.length && strchr(" \t\r", text.start[text.length - 1]))
        text.length--;
    return text;
}

/* What follows "//! image" on the line where the declaration ends, up to any further comment. Its
 * start is NULL if there is no such note. */
static sw_token image_note(const sw_shader_file *source, const sw_declaration *item) {
    const sw_token none = {NULL, 0, 0}, whole = item->statement;
    if (!whole.length)
        return none;
    sw_token note =
        sw_note_after(sw_token_before(source->text + (whole.start + whole.length - source->code)));
    sw_token word = note.length && note.line == 1 ? sw_word(note.start + 1) : none;
    if (word.line != 1 || !sw_token_is(word, "image"))
        return none;
    const char *start = word.start + word.length, *end = start;
    while (end < note.start + note.length && strncmp(end, " //", 3) != 0)
        end++;
    return trimmed((sw_token){start, (int)(end - start), 0});
}

bool sw_has_image_note(const sw_shader_file *file, const sw_declaration *item) {
    return image_note(file, item).start != NULL;
}

/* Takes the options off the end of a note. The rest is the file's name, which may hold spaces. */
static sw_token read_options(sw_sampler_entry *entry, sw_token note) {
    for (;;) {
        sw_token last = {note.start + note.length, 0, 0};
        for (; last.start > note.start && !strchr(" \t", last.start[-1]); last.length++)
            last.start--;
        if (sw_token_is(last, "nearest"))
            entry->nearest = true;
        else if (sw_token_is(last, "clamp"))
            entry->clamp = true;
        else if (!sw_token_is(last, "linear") && !sw_token_is(last, "repeat"))
            break;
        note = trimmed((sw_token){note.start, note.length - last.length, 0});
    }
    bool quoted = note.length >= 2 && *note.start == '"' && note.start[note.length - 1] == '"';
    return quoted ? (sw_token){note.start + 1, note.length - 2, 0} : note;
}

static bool find_image(sw_sampler_entry *entry, sw_shader_files *sources, sw_token wanted,
                       sw_error *error) {
    if (!wanted.length) {
        sw_shader_error(entry->file, entry->line, error,
                        "the note is \"image FILE\"; \"nearest\" and \"clamp\" may follow");
        return false;
    }
    sw_whereabouts where;
    char *name = sw_shader_files_resolve(sources, entry->file, wanted, &where, error);
    if (!name)
        return false;
    char path[SW_LONGEST_PATH];
    sw_seen_path *seen = where == SW_ON_DISK && sw_path_join(path, sources->folder, name)
                             ? sw_report_path(sources->report, path, NULL)
                             : NULL;
    if (seen)
        seen->was_read = true;
    if (where == SW_BUILT_IN)
        entry->builtin = sw_shader_files_builtin(sources, name);
    else if (seen)
        entry->path = sw_copy_text(path, strlen(path), error);
    else
        sw_shader_error(entry->file, entry->line, error,
                        "cannot find the image \"%.*s\", beside this file or at the top of the "
                        "shader folder",
                        wanted.length, wanted.start);
    free(name);
    return entry->builtin || entry->path;
}

static bool add(sw_sampler_table *samplers, sw_shader_files *sources, const sw_shader_file *source,
                const sw_declaration *item, sw_error *error) {
    sw_token note = image_note(source, item);
    if (!is_lone_sampler(item)) {
        if (note.start)
            sw_shader_error(source, item->name.line, error,
                            "an image needs a sampler2D of its own, outside any array or struct");
        return !note.start;
    }
    if (samplers->count == SW_MAX_UNIFORMS) {
        sw_shader_error(source, item->name.line, error, "more than %d samplers", SW_MAX_UNIFORMS);
        return false;
    }
    char *name = sw_copy_text(item->name.start, (size_t)item->name.length, error);
    bool known = name && sw_sampler_table_find(samplers, name) >= 0;
    if (!name || known ||
        !sw_reserve(&samplers->items, &samplers->capacity, samplers->count + 1,
                    sizeof(sw_sampler_entry), error)) {
        free(name);
        return known;
    }
    sw_sampler_entry *entry = &samplers->items[samplers->count++];
    *entry = (sw_sampler_entry){.name = name, .file = source, .line = item->name.line};
    /* A stale file keeps the image that it had. */
    return !note.start || find_image(entry, sources, read_options(entry, note), error) ||
           source->is_stale;
}

bool sw_sampler_table_collect(sw_sampler_table *samplers, sw_shader_files *sources,
                              sw_error *error) {
    for (const sw_shader_file *source = sources->files; source < sources->files + sources->count;
         source++)
        for (int i = 0; i < source->declared.count; i++) {
            const sw_declaration *item = &source->declared.items[i];
            sources->owner = source->owner;
            if (item->kind == SW_DECLARES_OTHER_UNIFORM && !item->supplied &&
                !sw_is_renderers_uniform(item->name) && sw_liveness_of(source, item) != SW_DEAD &&
                !add(samplers, sources, source, item, error))
                return false;
        }
    return true;
}

void sw_sampler_table_free(sw_sampler_table *samplers) {
    for (int i = 0; i < samplers->count; i++) {
        free(samplers->items[i].name);
        free(samplers->items[i].path);
    }
    free(samplers->items);
    *samplers = (sw_sampler_table){.items = NULL};
}

int sw_sampler_table_find(const sw_sampler_table *samplers, const char *name) {
    for (int i = 0; i < samplers->count; i++)
        if (!strcmp(samplers->items[i].name, name))
            return i;
    return -1;
}
