#include "shading/source.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/memory.h"
#include "shading/driver_limits.h"
#include "shading/releases.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTED = 200 }; /* characters of a line, in a message */

extern const sw_file sw_embedded_shaders[];

const sw_file *sw_builtin_shader(int index) {
    for (const sw_file *file = sw_embedded_shaders; file->name; file++)
        if (file - sw_embedded_shaders == index)
            return file;
    return NULL;
}

const sw_file *sw_shader_files_builtin(const sw_shader_files *sources, const char *name) {
    for (const sw_file *file = sources->builtins; file->name; file++)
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
    /* The lines of a file that follows are not those of the copy on disk. */
    bool builtin = source->follows_builtin;
    sw_set_error(error, SW_ERROR_SHADER, "%s%s:%d: error: %s\n%5d | %.*s",
                 builtin ? "<built-in>/" : "", builtin ? source->name : source->path, line, cause,
                 line, (int)SW_MIN(strcspn(text, "\r\n"), MAX_QUOTED), text);
}

static char *joined(const char *folder, int folder_length, const char *name, int name_length,
                    sw_error *error) {
    sw_text path = {0};
    sw_text_print(&path, "%.*s%s%.*s", folder_length, folder,
                  folder_length && folder[folder_length - 1] != '/' ? "/" : "", name_length, name);
    return sw_text_finish(&path, error);
}

/* Drops "./" and "folder/../", so that one file has one name. */
static void tidy_name(char *name) {
    for (char *c = name; *c; c++)
        *c = (char)(*c == '\\' ? '/' : *c);
    char *to = name, *floor = name;
    for (const char *from = name; *from;) {
        size_t length = strcspn(from, "/");
        length += from[length] == '/';
        bool up = !strncmp(from, "../", 3);
        if (up && to > floor) {
            for (to--; to > floor && to[-1] != '/';)
                to--;
        } else if (strncmp(from, "./", 2) != 0 && *from != '/') {
            to = (char *)memmove(to, from, length) + length;
            floor = up ? to : floor;
        }
        from += length;
    }
    *to = '\0';
}

static bool is_on_disk(const sw_shader_files *sources, const char *name) {
    char path[SW_LONGEST_PATH];
    return sources->folder && sw_path_join(path, sources->folder, name) &&
           sw_path_kind_of(path) != SW_PATH_MISSING;
}

/* So that a watcher notices when the file appears. */
static void note_missing(sw_shader_files *sources, const char *name) {
    const char *folder = sources->folder;
    char *path = folder ? joined(folder, (int)strlen(folder), name, (int)strlen(name), NULL) : NULL;
    if (path && sw_reserve(&sources->missing, &sources->missing_capacity,
                           sources->missing_count + 1, sizeof path, NULL))
        sources->missing[sources->missing_count++] = path;
    else
        free(path);
}

char *sw_shader_files_resolve(sw_shader_files *sources, const sw_shader_file *from, sw_token wanted,
                              sw_whereabouts *where, sw_error *error) {
    const char *slash = strrchr(from->name, '/');
    char *beside = joined(from->name, slash ? (int)(slash - from->name) : 0, wanted.start,
                          wanted.length, error);
    char *top = beside ? joined("", 0, wanted.start, wanted.length, error) : NULL;
    if (!top) {
        free(beside);
        return NULL;
    }
    tidy_name(beside);
    tidy_name(top);
    bool is_beside = is_on_disk(sources, beside);
    *where = is_beside || is_on_disk(sources, top) ? SW_ON_DISK : SW_NOWHERE;
    if (*where == SW_NOWHERE) {
        is_beside = sw_shader_files_builtin(sources, beside);
        *where = is_beside || sw_shader_files_builtin(sources, top) ? SW_BUILT_IN : SW_NOWHERE;
    }
    if (*where == SW_NOWHERE) {
        note_missing(sources, beside);
        note_missing(sources, top);
    }
    free(is_beside ? top : beside);
    return is_beside ? beside : top;
}

static bool same_tokens(const char *a, const char *b) {
    sw_token first = sw_token_before(a), second = sw_token_before(b);
    do {
        first = sw_token_after(first);
        second = sw_token_after(second);
    } while (first.length && sw_tokens_match(first, second));
    return !first.length && !second.length;
}

static bool take_text(sw_shader_file *source, const void *bytes, size_t size, sw_error *error) {
    sw_text text = {0};
    sw_text_decode(&text, bytes, size); /* code is ASCII, and a comment may be in any encoding */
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

static void drop_text(sw_shader_file *source) {
    free(source->text);
    free(source->code);
    sw_declarations_free(&source->declared);
    source->text = source->code = NULL;
}

/* Decides whether a file from the folder is an edit, and swaps an old copy for today's file. */
static bool compare_with_builtin(sw_shader_files *sources, sw_shader_file *source,
                                 const char *builtin, sw_error *error) {
    char *builtin_code = sw_copy_text(builtin, strlen(builtin), error);
    if (!builtin_code)
        return false;
    sw_blank_comments(builtin_code);
    uint64_t fingerprint = sw_shader_fingerprint(source->text, source->code);
    source->follows_builtin = !sources->keep_old_copies &&
                              fingerprint != sw_shader_fingerprint(builtin, builtin_code) &&
                              sw_shader_was_released(source->name, fingerprint);
    source->edited = !source->follows_builtin && !same_tokens(builtin_code, source->code);
    free(builtin_code);
    if (!source->follows_builtin)
        return true;
    drop_text(source);
    return take_text(source, builtin, strlen(builtin), error);
}

static bool count_bytes(sw_shader_files *sources, const sw_shader_file *source, size_t size,
                        sw_error *error) {
    sources->bytes += size;
    return sources->bytes <= SW_MAX_SHADER_BYTES ||
           sw_fail(error, SW_ERROR_LIMIT, "%s: the shaders pass the limit of 1 MiB in all",
                   source->path);
}

static bool read_text(sw_shader_files *sources, sw_shader_file *source, const char *given,
                      sw_error *error) {
    const sw_file *original = sw_shader_files_builtin(sources, source->name);
    const char *builtin = original ? original->bytes : NULL;
    source->on_disk = !given && sources->folder && sw_path_kind_of(source->path) != SW_PATH_MISSING;
    source->edited = given || source->on_disk;
    if (!source->on_disk) {
        const char *text = given ? given : builtin;
        if (!text)
            return sw_fail(error, SW_ERROR_FILE, "%s: there is no such file", source->path);
        return count_bytes(sources, source, strlen(text), error) &&
               take_text(source, text, strlen(text), error);
    }
    size_t size = 0;
    uint8_t *bytes = sw_read_file(source->path, SW_MAX_SHADER_BYTES, &size, error);
    bool taken =
        bytes && count_bytes(sources, source, size, error) && take_text(source, bytes, size, error);
    free(bytes);
    return taken && (!builtin || compare_with_builtin(sources, source, builtin, error));
}

/* Where an include stands. */
typedef struct nesting {
    int depth;        /* of includes */
    bool conditional; /* an #if surrounds it, in its file or in one that led there */
} nesting;

static int read_file(sw_shader_files *sources, const char *name, const char *text, nesting place,
                     sw_error *error);

/* Sets the include's file, or says in `failure` why there is none. */
static bool read_included(sw_shader_files *sources, int index, sw_token quote, nesting place,
                          sw_include *include, sw_text *failure, sw_error *error) {
    int length = (int)strcspn(quote.start + quote.length, "\"\n");
    if (*quote.start != '"' || quote.start[1 + length] != '"' || !length) {
        sw_text_print(failure, "#include needs the name of a file, in quotes");
        return true;
    }
    sw_whereabouts where;
    bool done = true;
    char *name = sw_shader_files_resolve(sources, &sources->files[index],
                                         (sw_token){quote.start + 1, length, 0}, &where, error);
    if (!name)
        return false;
    if (where == SW_NOWHERE) {
        sw_text_print(failure, "cannot find the included file \"%s\"", name);
    } else if (place.depth++ == SW_MAX_INCLUDE_DEPTH) {
        sw_text_print(failure, "includes go more than %d deep", SW_MAX_INCLUDE_DEPTH);
    } else {
        include->file = read_file(sources, name, NULL, place, error);
        done = include->file >= 0;
        if (done && sources->files[include->file].open)
            sw_text_print(failure, "the includes form a cycle");
    }
    free(name);
    return done;
}

static bool read_include(sw_shader_files *sources, int index, sw_token keyword, nesting place,
                         sw_error *error) {
    sw_token target = sw_token_after(keyword);
    target = target.line == keyword.line ? target : keyword;
    sw_include include = {keyword.line, SW_INCLUDE_EFFECTS, NULL};
    sw_text failure = {0};
    if (strncmp(target.start, "<effects>", 9) != 0 &&
        !read_included(sources, index, target, place, &include, &failure, error))
        return false;
    sw_shader_file *source = &sources->files[index];
    if (failure.length || failure.failed) {
        include.file = SW_INCLUDE_FAILED;
        if (!(include.failure = sw_text_finish(&failure, error)))
            return false;
    }
    bool fails = include.failure && !place.conditional;
    if (fails)
        sw_shader_error(source, include.line, error, "%s", include.failure);
    if (fails || !sw_reserve(&source->includes, &source->include_capacity,
                             source->include_count + 1, sizeof include, error)) {
        free(include.failure);
        return false;
    }
    source->includes[source->include_count++] = include;
    source->edited |= include.file >= 0 && sources->files[include.file].edited;
    return true;
}

static bool read_includes(sw_shader_files *sources, int index, nesting place, sw_error *error) {
    int last_line = 0, open_ifs = 0;
    for (sw_token token = sw_word(sources->files[index].code); token.length;
         last_line = token.line, token = sw_token_after(token)) {
        if (token.line == last_line || !sw_token_is(token, "#"))
            continue;
        sw_token keyword = sw_directive_keyword(token);
        open_ifs += sw_directive_nesting(keyword);
        nesting here = {place.depth, place.conditional || open_ifs > 0};
        if (sw_token_is(keyword, "include") && !read_include(sources, index, keyword, here, error))
            return false;
    }
    return true;
}

static int read_file(sw_shader_files *sources, const char *name, const char *text, nesting place,
                     sw_error *error) {
    for (int i = 0; i < sources->count && !text; i++)
        if (!strcmp(sources->files[i].name, name))
            return i;
    int index = sources->count, length = (int)strlen(name);
    if (!sw_reserve(&sources->files, &sources->capacity, index + 1, sizeof(sw_shader_file), error))
        return -1;
    const char *folder = sources->folder && !text ? sources->folder : "";
    sw_shader_file *source = &sources->files[sources->count++];
    *source = (sw_shader_file){.name = sw_copy_text(name, (size_t)length, error),
                               .path = joined(folder, (int)strlen(folder), name, length, error),
                               .open = true};
    if (!source->name || !source->path || !read_text(sources, source, text, error) ||
        !read_includes(sources, index, place, error))
        return -1;
    sources->files[index].open = false;
    return index;
}

int sw_shader_files_read(sw_shader_files *sources, const char *name, const char *text,
                         sw_error *error) {
    return read_file(sources, name, text, (nesting){0, false}, error);
}

static void mark_tree(const sw_shader_files *sources, int file, bool *marks) {
    if (file < 0 || marks[file])
        return;
    marks[file] = true;
    for (int i = 0; i < sources->files[file].include_count; i++)
        mark_tree(sources, sources->files[file].includes[i].file, marks);
}

bool *sw_shader_files_tree(const sw_shader_files *sources, int file) {
    bool *marks = sw_allocate((size_t)sources->count, sizeof *marks, NULL);
    if (marks)
        mark_tree(sources, file, marks);
    return marks;
}

const sw_shader_file *sw_shader_files_twin(const sw_shader_files *sources,
                                           const sw_shader_file *file) {
    for (int i = 0; i < sources->count; i++)
        if (!strcmp(sources->files[i].name, file->name) &&
            !strcmp(sources->files[i].code, file->code))
            return &sources->files[i];
    return NULL;
}

/* An effect's macros and renamed declarations are hidden from other files. */
bool sw_shader_file_uses(const sw_shader_file *user, const sw_shader_file *owner) {
    unsigned visible = SW_DECLARES_ANYTHING & ~(owner->is_effect ? SW_DECLARES_MACRO : 0U);
    for (sw_token token = sw_token_before(user->code); (token = sw_token_after(token)).length;) {
        const sw_declaration *item =
            sw_token_is_word(token) ? sw_declaration_of(&owner->declared, token, visible) : NULL;
        if (item && !item->renamed)
            return true;
    }
    return false;
}

static int line_at(const char *code, const char *place) {
    int line = 1;
    for (const char *c = code; c < place; c++)
        line += *c == '\n';
    return line;
}

sw_origin sw_shader_files_locate(const sw_shader_files *sources, sw_token name) {
    enum { USED = 1, DECLARED = 3, EDITED = 1 }; /* what makes one place likelier than another */
    sw_origin best = {0, 1};
    int best_rank = 0;
    for (int index = 0; index < sources->count; index++) {
        const sw_shader_file *file = &sources->files[index];
        const char *use = sw_find_word(file->code, name);
        int rank = use ? USED : 0, line = use ? line_at(file->code, use) : 1;
        for (int i = 0; use && i < file->declared.count && rank != DECLARED; i++) {
            const sw_declaration *item = &file->declared.items[i];
            if (sw_tokens_match(item->name, name) && !item->renamed &&
                sw_liveness_of(file, item) != SW_DEAD) {
                rank = DECLARED;
                line = item->name.line;
            }
        }
        rank += use && file->edited ? EDITED : 0;
        if (use && rank >= best_rank) {
            best = (sw_origin){index, line};
            best_rank = rank;
        }
    }
    return best;
}

void sw_shader_files_keep(sw_shader_files *sources, int count) {
    while (sources->count > count) {
        sw_shader_file *source = &sources->files[--sources->count];
        free(source->name);
        free(source->path);
        drop_text(source);
        for (int i = 0; i < source->include_count; i++)
            free(source->includes[i].failure);
        free(source->includes);
        free(source->liveness);
    }
}

void sw_shader_files_free(sw_shader_files *sources) {
    sw_shader_files_keep(sources, 0);
    free(sources->files);
    free(sources->folder);
    for (int i = 0; i < sources->missing_count; i++)
        free(sources->missing[i]);
    free(sources->missing);
    *sources = (sw_shader_files){.folder = NULL};
}
