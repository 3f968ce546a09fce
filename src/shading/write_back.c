/* Saves a uniform's value as its initialiser. Each file is read afresh and spliced as bytes, so
 * edits made since the last reload, line endings and a byte-order mark all stay as they are.
 * Nothing is written until every file is known to take the change. */
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "shading/uniforms.h"

#include <stdlib.h>
#include <string.h>

/* The fewest digits that read back as the same float. */
static void print_float(sw_text *text, float value) {
    char digits[48];
    for (int precision = 6; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        char *comma = strchr(digits, ','); /* the host's locale may have put one */
        if (comma)
            *comma = '.';
        const char *end;
        if ((float)sw_parse_decimal(digits, &end) == value)
            break;
    }
    sw_text_print(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void print_value(sw_text *text, const sw_uniform_entry *entry) {
    const sw_uniform *uniform = &entry->uniform;
    if (uniform->components > 1)
        sw_text_print(text, "%s(", entry->declaration->type->name);
    for (int i = 0; i < uniform->components; i++) {
        sw_text_print(text, "%s", i ? ", " : "");
        if (uniform->scalar == SW_FLOAT)
            print_float(text, (float)uniform->value[i]);
        else if (uniform->scalar == SW_BOOL)
            sw_text_print(text, "%s", uniform->value[i] != 0 ? "true" : "false");
        else
            sw_text_print(text, "%.0f%s", uniform->value[i], uniform->scalar == SW_UINT ? "u" : "");
    }
    sw_text_print(text, "%s", uniform->components > 1 ? ")" : "");
}

/* One file that declares the uniform. */
typedef struct rewrite {
    const sw_shader_file *loaded;
    char *bytes; /* as they are on disk now */
    size_t size;
    char *code;            /* those bytes, with the comments blanked */
    sw_shader_file parsed; /* points into the two above, past any byte-order mark */
    char *result;
} rewrite;

#define REFUSE(file, line, error, ...)                                                             \
    (sw_shader_error(&(file)->parsed, line, error, __VA_ARGS__), false)

static bool parse(rewrite *file, sw_error *error) {
    char *path = file->loaded->path;
    file->bytes = (char *)sw_read_file(path, SW_MAX_SHADER_BYTES, &file->size, error);
    if (!file->bytes)
        return false;
    if (strlen(file->bytes) != file->size)
        return sw_fail(error, SW_ERROR_FORMAT, "%s: save it as UTF-8 to have values written", path);
    file->code = sw_copy_text(file->bytes, file->size, error);
    if (!file->code)
        return false;
    size_t mark = strncmp(file->bytes, "\xef\xbb\xbf", 3) ? 0 : 3;
    file->parsed =
        (sw_shader_file){.path = path, .text = file->bytes + mark, .code = file->code + mark};
    int line = sw_blank_comments(file->parsed.code);
    const sw_declarations *declared = &file->parsed.declared;
    if (!sw_declarations_find(&file->parsed.declared, file->parsed.code, error))
        return false;
    line = line ? line
                : (declared->malformed_line ? declared->malformed_line : declared->unfinished_line);
    return !line || REFUSE(file, line, error,
                           "this does not parse, so nothing was written: is a semicolon, a "
                           "bracket or an end missing?");
}

static bool same_directives(const char *a, const char *b) {
    sw_token first = sw_token_before(a), second = sw_token_before(b);
    do {
        first = sw_directive_after(first);
        second = sw_directive_after(second);
    } while (first.length && sw_tokens_match(first, second));
    return !first.length && !second.length;
}

static bool is_like(const sw_declaration *item, const sw_declaration *wanted) {
    return item->type == wanted->type && item->elements == wanted->elements &&
           sw_tokens_match(item->name, wanted->name);
}

/* The one declaration that the compiler sees. What the last load found out about the file's #ifs
 * holds only while its directives are the same. */
static bool find_live(const rewrite *file, const sw_declaration *wanted,
                      const sw_declaration **live, sw_error *error) {
    const sw_declarations *declared = &file->parsed.declared;
    sw_token name = wanted->name;
    bool known = same_directives(file->loaded->code, file->parsed.code);
    *live = NULL;
    for (const sw_declaration *item = declared->items; item < declared->items + declared->count;
         item++) {
        if (item->kind != SW_DECLARES_UNIFORM || !sw_tokens_match(item->name, name))
            continue;
        sw_liveness liveness = !item->conditional ? SW_LIVE
                               : known            ? sw_liveness_of(file->loaded, item)
                                                  : SW_MAYBE_LIVE;
        if (liveness == SW_DEAD)
            continue;
        if (liveness == SW_MAYBE_LIVE || *live)
            return REFUSE(
                file, item->name.line, error,
                "cannot tell whether this is the %.*s that counts, so nothing was written",
                name.length, name.start);
        *live = item;
    }
    if (*live && is_like(*live, wanted))
        return true;
    return sw_fail(error, SW_ERROR_FORMAT,
                   file->loaded->is_replaced
                       ? "%s: this copy is older than %.*s; delete it and run \"spriteswarm init\""
                       : "%s: no longer declares %.*s",
                   file->parsed.path, name.length, name.start);
}

/* Replacing the initialiser would delete a comment or directive that lies within it. */
static bool check_plain(const rewrite *file, const sw_declaration *item, sw_error *error) {
    const char *code = file->parsed.code, *text = file->parsed.text;
    bool plain = !memchr(item->name.start, '#', (size_t)(item->semicolon - item->name.start));
    for (const char *c = item->value; c < item->end; c++)
        plain &= text[c - code] != '/' || *c == '/';
    return plain ||
           REFUSE(file, item->name.line, error,
                  "this initialiser holds a comment or a directive, so nothing was written");
}

static int count_arguments(const sw_declaration *array) {
    int count = 0;
    for (sw_argument argument = {NULL, NULL}; sw_next_argument(array, &argument);)
        count++;
    return count;
}

/* An array has one initialiser, so all of its changed elements are saved together. The others keep
 * their text, if `item` lists them. */
static void print_array(sw_text *text, const rewrite *file, const sw_declaration *item,
                        const sw_uniform_table *uniforms, const sw_uniform_entry *saved) {
    sw_argument argument = {NULL, NULL};
    bool listed = count_arguments(item) > 0;
    sw_text_print(text, "%s[%d](", item->type->name, item->elements);
    for (int i = 0, printed = 0; i < uniforms->count; i++) {
        const sw_uniform_entry *entry = &uniforms->items[i];
        if (entry->declaration != saved->declaration)
            continue;
        sw_text_print(text, "%s", printed++ ? ", " : "");
        if (listed && sw_next_argument(item, &argument) && !entry->changed && entry != saved)
            sw_text_append(text, file->bytes + (argument.start - file->code),
                           (size_t)(argument.end - argument.start));
        else
            print_value(text, entry);
    }
    sw_text_print(text, ")");
}

static bool prepare(rewrite *file, const sw_uniform_table *uniforms, const sw_uniform_entry *entry,
                    sw_error *error) {
    if (!file->loaded->on_disk)
        return sw_fail(error, SW_ERROR_FILE,
                       "%s is not a file in a shader folder, so %s cannot be saved there",
                       file->loaded->name, entry->name);
    const sw_declaration *item;
    if (!parse(file, error) || !find_live(file, entry->declaration, &item, error) ||
        !check_plain(file, item, error))
        return false;
    int listed = item->elements ? count_arguments(item) : 0;
    if (listed && listed != item->elements)
        return REFUSE(file, item->name.line, error,
                      "this array seems to have %d elements but lists %d, so nothing was written",
                      item->elements, listed);
    sw_text text = {0};
    sw_text_append(&text, file->bytes, (size_t)(item->value - file->code));
    sw_text_print(&text, "%s", item->value == item->end ? " = " : "");
    if (item->elements)
        print_array(&text, file, item, uniforms, entry);
    else
        print_value(&text, entry);
    sw_text_print(&text, "%s", file->bytes + (item->end - file->code));
    file->result = sw_text_finish(&text, error);
    return file->result != NULL;
}

/* If a write fails, the files before it are put back. */
static bool write_all(const rewrite *files, int count, sw_error *error) {
    int written = 0;
    while (written < count && sw_write_file(files[written].parsed.path, files[written].result,
                                            strlen(files[written].result), error))
        written++;
    for (int i = 0; written < count && i < written; i++)
        sw_write_file(files[i].parsed.path, files[i].bytes, files[i].size, NULL);
    return written == count;
}

static bool declares(const sw_shader_file *source, const sw_declaration *wanted) {
    for (int i = 0; i < source->declared.count; i++)
        if (is_like(&source->declared.items[i], wanted) &&
            sw_liveness_of(source, &source->declared.items[i]) != SW_DEAD)
            return true;
    return false;
}

bool sw_uniform_write_back(const sw_uniform_table *uniforms, const sw_uniform_entry *entry,
                           const sw_shader_files *sources, sw_error *error) {
    if (sw_liveness_of(entry->file, entry->declaration) == SW_DEAD) {
        sw_shader_error(entry->file, entry->uniform.line, error,
                        "an #if hides this, so nothing was written");
        return false;
    }
    rewrite *files = sw_allocate((size_t)sources->count, sizeof *files, error);
    int count = 0;
    bool done = files != NULL;
    for (int i = 0; done && i < sources->count; i++)
        if (declares(&sources->files[i], entry->declaration)) {
            files[count].loaded = &sources->files[i];
            done = prepare(&files[count++], uniforms, entry, error);
        }
    done = done && write_all(files, count, error);
    for (int i = 0; i < count; i++) {
        sw_declarations_free(&files[i].parsed.declared);
        free(files[i].bytes);
        free(files[i].code);
        free(files[i].result);
    }
    free(files);
    return done;
}
