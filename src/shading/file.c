#include "shading/file.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "shading/driver_limits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTED = 200 }; /* characters of a line, in a message */

const sw_file *sw_file_named(const sw_file *files, const char *name) {
    for (const sw_file *file = files; file->name; file++)
        if (!strcmp(file->name, name))
            return file;
    return NULL;
}

void sw_shader_error(const sw_shader_file *source, int line, sw_error *error, const char *format,
                     ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *text = source->text ? source->text : "";
    for (int i = 1; i < line && *text; text++)
        i += *text == '\n';
    bool builtin = source->is_replaced; /* its lines are not those of the copy on disk */
    sw_set_error(error, SW_ERROR_SHADER, "%s%s:%d: error: %s\n%5d | %.*s",
                 builtin ? "<built-in>/" : "", builtin ? source->name : source->path, line, cause,
                 line, (int)SW_MIN(strcspn(text, "\r\n"), MAX_QUOTED), text);
}

static void drop_text(sw_shader_file *source) {
    free(source->text);
    free(source->code);
    sw_declarations_free(&source->declared);
    source->text = source->code = NULL;
}

bool sw_shader_file_parse(sw_shader_file *source, const void *bytes, size_t size, sw_error *error) {
    sw_text text = {0};
    sw_text_decode(&text, bytes, size); /* code is ASCII, and a comment may be in any encoding */
    drop_text(source);
    size_t length = (size_t)text.length;
    source->text = sw_text_finish(&text, error);
    if (!source->text)
        return false;
    if (strlen(source->text) != length)
        return sw_fail(error, SW_ERROR_SHADER, "%s:1: error: this is not text: it holds a NUL byte",
                       source->path);
    for (char *c = source->text; (c = strchr(c, '\r')); c++)
        *c = c[1] == '\n' ? '\r' : '\n';
    for (char *c = source->text; (c = strstr(c, "\xc2\xa0"));) /* in pasted notes, too */
        c[0] = c[1] = ' ';
    source->code = sw_copy_text(source->text, length, error);
    int open_comment = source->code ? sw_blank_comments(source->code) : 0;
    if (open_comment)
        sw_shader_error(source, open_comment, error, "this comment never ends");
    return source->code && !open_comment && sw_check_driver_limits(source, error) &&
           sw_declarations_find(&source->declared, source->code, error);
}

void sw_shader_file_free(sw_shader_file *file) {
    free(file->name);
    free(file->path);
    drop_text(file);
    for (int i = 0; i < file->include_count; i++)
        free(file->includes[i].failure);
    free(file->includes);
    free(file->liveness);
}

/* A stretch of length 0 runs to the end of its text. */
static bool same_tokens(sw_token a, sw_token b) {
    sw_token first = sw_word(a.start), second = sw_word(b.start);
    for (;; first = sw_token_after(first), second = sw_token_after(second)) {
        bool first_ends = !first.length || (a.length && first.start >= a.start + a.length);
        bool second_ends = !second.length || (b.length && second.start >= b.start + b.length);
        if (first_ends || second_ends || !sw_tokens_match(first, second))
            return first_ends && second_ends;
    }
}

bool sw_shader_file_equals(const sw_shader_file *file, const char *text) {
    if (!strcmp(file->text, text))
        return true;
    char *code = sw_copy_text(text, strlen(text), NULL);
    bool same = code && !sw_blank_comments(code) &&
                same_tokens(sw_token_before(file->code), sw_token_before(code));
    free(code);
    sw_token ours = sw_token_before(file->text), theirs = sw_token_before(text);
    do {
        ours = sw_note_after(ours);
        theirs = sw_note_after(theirs);
        same = same && same_tokens(ours, theirs);
    } while (same && ours.length);
    return same;
}
