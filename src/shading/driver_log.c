#include "shading/driver_log.h"

#include "base/memory.h"
#include "shading/es.h"
#include "shading/messages.h"
#include "shading/slips.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE = 600 };

static const char *after(const char *text, const char *prefix) {
    return text && !strncmp(text, prefix, strlen(prefix)) ? text + strlen(prefix) : NULL;
}

static const char *after_number(const char *text, int *number) {
    if (!text || *text < '0' || *text > '9')
        return NULL;
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int)SW_MIN(value, INT32_MAX);
    return end;
}

/* The message, if the line reports an error in one of the shapes that drivers use. */
static const char *read_error(const char *text, int *line) {
    int unused;
    /* AMD, Intel and Apple:  ERROR: 0:69: text */
    const char *rest = after(after_number(after(text, "ERROR: "), &unused), ":");
    if ((rest = after(after_number(rest, line), ":")))
        return rest;
    /* NVIDIA:  0(41) : error C0000: text */
    rest = after(after_number(after(after_number(text, &unused), "("), line), ") : ");
    if (after(rest, "error") || after(rest, "fatal error"))
        return rest + strcspn(rest, ":\n");
    /* Mesa:  0:40(20): error: text */
    rest = after(after_number(after(after_number(text, &unused), ":"), line), "(");
    rest = after(after_number(rest, &unused), "): ");
    if (after(rest, "error:") || after(rest, "preprocessor error:"))
        return strchr(rest, ':');
    *line = 0;
    return NULL;
}

static sw_log_entry entry_at(const char *text, int line) {
    text += strspn(text, ": ");
    if (after(text, "'' :")) /* ANGLE quotes the token, even where there is none */
        text += strspn(text, "': ");
    text += after(text, "#error ") && text[7] > ' ' ? 7 : 0; /* as a failed include is put */
    return (sw_log_entry){line, text, (int)SW_MIN(strcspn(text, "\r\n"), MAX_MESSAGE)};
}

sw_log_entry sw_log_first_error(const char *log) {
    for (const char *text = log; *text; text += *text == '\n') {
        int line = 0;
        const char *message = read_error(text, &line);
        if (message)
            return entry_at(message, line);
        text += strcspn(text, "\n");
    }
    const char *error = strstr(log, "error");
    error = error ? error : strstr(log, "ERROR");
    return entry_at(error && error[strcspn(error, ":\n")] == ':' ? strchr(error, ':') : log, 0);
}

/* The user's files that went into the program. */
typedef struct suspects {
    const sw_shader_files *sources;
    bool owners[SW_MAX_EFFECTS];
} suspects;

static bool is_suspect(const suspects *among, int file) {
    return among->sources->files[file].edited && among->owners[among->sources->files[file].owner];
}

/* For an error with no line. The main shaders are tried alone first, and an include is read after
 * its includer, so the last that was read most often holds the edit. */
static int likeliest_file(const suspects *among, int otherwise) {
    for (int i = among->sources->count - 1; i >= 0; i--)
        if (is_suspect(among, i))
            return i;
    return otherwise;
}

/* An error in an unedited file is caused by an edit elsewhere, most often by one that declares a
 * name which the message holds. */
static sw_origin blame_an_edit(const suspects *among, sw_origin origin, const char *message) {
    const sw_shader_files *sources = among->sources;
    for (int file = 0; file < sources->count && !sources->files[origin.file].edited; file++) {
        const sw_declarations *declared = &sources->files[file].declared;
        for (int i = 0; is_suspect(among, file) && i < declared->count; i++)
            if (declared->items[i].kind != SW_DECLARES_MACRO &&
                sw_find_word(message, declared->items[i].name))
                return (sw_origin){file, declared->items[i].name.line};
    }
    return origin;
}

/* A linker gives no line, but it quotes the name that it objects to. ANGLE names a function
 * that is undefined or recursive without quotes. */
static sw_origin blame_quoted_name(const suspects *among, sw_origin otherwise,
                                   const char *message) {
    const char *start = after(message, "Function ");
    start = start ? start : after(message, "Recursive function call in the following call chain:");
    const char *quote = strpbrk(message, "`'\"");
    if (!start && !quote)
        return otherwise;
    sw_token name = sw_word(start ? start : quote + 1);
    sw_origin origin = sw_shader_files_locate(among->sources, name, among->owners);
    bool is_there = sw_find_word(among->sources->files[origin.file].code, name);
    return is_there && is_suspect(among, origin.file) ? origin : otherwise;
}

/* A slip may trip the compiler further on in its file, or only in whatever follows that. */
static bool blame_a_slip(const suspects *among, const sw_assembly *assembly, int reached,
                         const char *message, sw_error *error) {
    const sw_origin stop = assembly->origins[reached - 1];
    for (int i = 0; i + 1 < reached; i++) {
        sw_origin here = assembly->origins[i], next = assembly->origins[i + 1];
        const sw_shader_file *source = &among->sources->files[here.file];
        int unfinished = source->declared.unfinished_line;
        if (unfinished && here.line >= unfinished &&
            (next.file != here.file || next.line < here.line))
            return sw_explain_slip(source, 0, error);
    }
    bool is_of_grammar = strstr(message, "syntax") || strstr(message, "character");
    return is_of_grammar && is_suspect(among, stop.file) &&
           sw_explain_slip(&among->sources->files[stop.file], stop.line, error);
}

void sw_log_explain(const char *log, const sw_shader_set *set, const sw_variant *variant,
                    const sw_assembly *assembly, sw_error *error) {
    sw_log_entry entry = sw_log_first_error(log);
    int reached = assembly && entry.line ? SW_MIN(entry.line, assembly->lines) : 0;
    if (!entry.length)
        entry = entry_at("the driver refused the shader, and gave no reason", 0);
    char quoted[MAX_MESSAGE + 1], message[MAX_MESSAGE + 1];
    snprintf(quoted, sizeof quoted, "%.*s", entry.length, entry.text);
    sw_es_restore_names(quoted);
    sw_restore_names(message, quoted, &set->sources);

    suspects among = {.sources = &set->sources};
    sw_variant_owners(set, variant, among.owners);
    if (reached && blame_a_slip(&among, assembly, reached, message, error))
        return;
    sw_origin origin = {likeliest_file(&among, set->roots[SW_FRAGMENT]), 1};
    origin = reached ? assembly->origins[reached - 1] : blame_quoted_name(&among, origin, message);
    origin = blame_an_edit(&among, origin, message);
    sw_text advice = {0};
    sw_advise(&advice, message, set, origin);
    if (assembly && assembly->lacks_conversions &&
        (strstr(message, "float") || strstr(message, "convert") || strstr(message, "matching")))
        sw_text_print(&advice, ". In GLSL ES, write 2.0 for 2 and float(n) for n");
    sw_shader_error(&set->sources.files[origin.file], origin.line, error, "%s%s", message,
                    advice.chars ? advice.chars : "");
    free(advice.chars);
}
