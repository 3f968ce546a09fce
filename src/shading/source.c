#include "shading/source.h"

#include "base/file.h"
#include "base/memory.h"
#include "shading/pasted.h"

#include <stdlib.h>
#include <string.h>

extern const sw_file sw_embedded_shaders[], sw_library_shaders[];

const sw_file *sw_builtin_shader(int index) {
    for (const sw_file *file = sw_embedded_shaders; file->name; file++)
        if (file - sw_embedded_shaders == index)
            return file;
    return NULL;
}

const sw_file *sw_shader_files_builtin(const sw_shader_files *sources, const char *name) {
    const sw_file *migrated = sw_migration_builtin(&sources->migration, name);
    if (migrated || *name != '<')
        return migrated ? migrated : sw_file_named(sw_embedded_shaders, name);
    char file[64];
    snprintf(file, sizeof file, "%.*s.glsl", (int)strcspn(name + 1, ">"), name + 1);
    return sw_file_named(sw_library_shaders, file);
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
    char path[SW_LONGEST_PATH];
    if (sources->folder && sw_path_join(path, sources->folder, name))
        sw_report_path(sources->report, path, NULL);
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

static bool read_from_disk(sw_shader_files *sources, sw_shader_file *source, const sw_file *builtin,
                           sw_error *error) {
    sw_seen_path *seen = sw_report_path(sources->report, source->path, error);
    if (!seen)
        return false;
    seen->was_read = true;
    size_t size = 0;
    uint8_t *bytes = sw_read_file(source->path, SW_MAX_SHADER_BYTES, &size, error);
    bool parsed = bytes && sw_shader_file_parse(source, bytes, size, error);
    free(bytes);
    if (!parsed || !builtin)
        return parsed;
    source->edited = !sw_shader_file_equals(source, builtin->bytes);
    if (!source->edited || !sw_migration_drops(&sources->migration, source))
        return true;
    source->edited = false;
    source->is_replaced = true;
    return sw_shader_file_parse(source, builtin->bytes, builtin->size, error);
}

static bool read_text(sw_shader_files *sources, sw_shader_file *source, const char *given,
                      sw_error *error) {
    const sw_file *builtin = sw_shader_files_builtin(sources, source->name);
    source->on_disk = !given && *source->name != '<' && is_on_disk(sources, source->name);
    source->edited = given || source->on_disk;
    const char *text = given ? given : (builtin ? builtin->bytes : NULL);
    if (!source->on_disk && !text)
        return sw_fail(error, SW_ERROR_FILE, "%s: there is no such file", source->path);
    return (source->on_disk ? read_from_disk(sources, source, builtin, error)
                            : sw_shader_file_parse(source, text, strlen(text), error)) &&
           (!source->edited || sw_check_dialect(source, error)) &&
           sw_migration_mend(&sources->migration, source, error);
}

/* It has no text yet. */
static sw_shader_file *add_file(sw_shader_files *sources, const char *name, bool is_in_folder,
                                sw_error *error) {
    if (!sw_reserve(&sources->files, &sources->capacity, sources->count + 1, sizeof(sw_shader_file),
                    error))
        return NULL;
    const char *folder = sources->folder && is_in_folder && *name != '<' ? sources->folder : "";
    int length = (int)strlen(name);
    sw_shader_file *source = &sources->files[sources->count++];
    *source = (sw_shader_file){.name = sw_copy_text(name, (size_t)length, error),
                               .path = joined(folder, (int)strlen(folder), name, length, error),
                               .owner = sources->owner};
    return source->name && source->path ? source : NULL;
}

/* For the latest file, once it has its text. */
static bool count_file(sw_shader_files *sources, sw_error *error) {
    sw_shader_file *source = &sources->files[sources->count - 1];
    while (strcmp(sources->files[source->original].name, source->name) != 0 ||
           strcmp(sources->files[source->original].code, source->code) != 0)
        source->original++;
    bool is_new = source->edited && source->original == sources->count - 1;
    sources->bytes += is_new ? strlen(source->text) : 0;
    return sources->bytes <= SW_MAX_SHADER_BYTES ||
           sw_fail(error, SW_ERROR_LIMIT, "%s: the shaders pass the limit of 1 MiB in all",
                   source->path);
}

/* One that the owner has read already, or that the main shaders have; or -1. */
static int find_file(const sw_shader_files *sources, const char *name) {
    for (int i = 0; i < sources->count; i++) {
        const sw_shader_file *file = &sources->files[i];
        if ((file->owner == SW_EFFECT_NONE || file->owner == sources->owner) &&
            !strcmp(file->name, name))
            return i;
    }
    return -1;
}

/* Where an include stands. */
typedef struct nesting {
    int depth;        /* of includes */
    bool conditional; /* an #if surrounds it, in its file or in one that led there */
} nesting;

static int read_file(sw_shader_files *sources, const char *name, const char *text, nesting place,
                     sw_error *error);

/* The name of the file that `#include <...>` or `#include "..."` asks for; or NULL, with `where`
 * as it was, if it is malformed. */
static char *name_included(sw_shader_files *sources, int index, sw_token quote,
                           sw_whereabouts *where, sw_error *error) {
    const char *closer = *quote.start == '<' ? ">\n" : "\"\n";
    int length = (int)strcspn(quote.start + quote.length, closer);
    if (!strchr("<\"", *quote.start) || !length || quote.start[1 + length] != *closer)
        return NULL;
    *where = SW_BUILT_IN;
    if (*quote.start == '"')
        return sw_shader_files_resolve(sources, &sources->files[index],
                                       (sw_token){quote.start + 1, length, 0}, where, error);
    char *name = sw_copy_text(quote.start, (size_t)length + 2, error);
    if (name && !sw_shader_files_builtin(sources, name))
        *where = SW_NOWHERE;
    return name;
}

/* Sets the include's file, or says in `failure` why there is none. */
static bool read_included(sw_shader_files *sources, int index, sw_token quote, nesting place,
                          sw_include *include, sw_text *failure, sw_error *error) {
    sw_whereabouts where = SW_NOWHERE;
    char *name = name_included(sources, index, quote, &where, error);
    if (!name && where != SW_NOWHERE)
        return false;
    bool done = true;
    if (!name) {
        sw_text_print(failure, "#include needs the name of a file, in quotes");
    } else if (where == SW_NOWHERE) {
        sw_text_print(failure, "cannot find the included file \"%s\"", name);
    } else if (place.depth++ == SW_MAX_INCLUDE_DEPTH) {
        sw_text_print(failure, "includes go more than %d deep", SW_MAX_INCLUDE_DEPTH);
    } else {
        include->file = read_file(sources, name, NULL, place, error);
        const sw_shader_file *file = include->file >= 0 ? &sources->files[include->file] : NULL;
        sw_seen_path *seen = file ? sw_report_path(sources->report, file->path, error) : NULL;
        done = seen != NULL;
        if (done)
            seen->was_included = true;
        if (done && file->open)
            sw_text_print(failure, "the includes form a cycle");
    }
    free(name);
    return done;
}

static bool read_include(sw_shader_files *sources, int index, sw_token keyword, nesting place,
                         sw_error *error) {
    sw_token target = sw_token_after(keyword);
    target = target.line == keyword.line ? target : keyword;
    sw_include include = {keyword.line, SW_INCLUDE_GENERATED, NULL};
    sw_text failure = {0};
    if (strncmp(target.start, "<generated>", strlen("<generated>")) != 0 &&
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
    int index = sources->count;
    /* An effect's own file is read anew, even if a main shader includes it. */
    int known = place.depth || sources->owner == SW_EFFECT_NONE ? find_file(sources, name) : -1;
    if (known >= 0)
        return known;
    sw_shader_file *source = add_file(sources, name, !text, error);
    if (!source || !read_text(sources, source, text, error) || !count_file(sources, error))
        return -1;
    source->open = true;
    if (!read_includes(sources, index, place, error))
        return -1;
    sources->files[index].open = false;
    return index;
}

int sw_shader_files_read(sw_shader_files *sources, const char *name, const char *text,
                         sw_error *error) {
    return read_file(sources, sw_migration_name(&sources->migration, name), text,
                     (nesting){0, false}, error);
}

/* `shift` is from the earlier load's indices to ours, for the owner's files. */
static bool copy_includes(sw_shader_files *sources, sw_shader_file *copy,
                          const sw_shader_files *earlier, const sw_shader_file *old, int shift,
                          sw_error *error) {
    copy->includes = sw_allocate((size_t)old->include_count, sizeof(sw_include), error);
    for (int i = 0; copy->includes && i < old->include_count; i++) {
        sw_include include = {old->includes[i].line, old->includes[i].file, NULL};
        const sw_shader_file *target = include.file >= 0 ? &earlier->files[include.file] : NULL;
        if (target)
            include.file = target->owner ? include.file + shift : find_file(sources, target->name);
        include.file = include.file < 0 ? SW_INCLUDE_FAILED : include.file;
        copy->includes[copy->include_count++] = include;
    }
    return copy->includes != NULL;
}

int sw_shader_files_copy(sw_shader_files *sources, const sw_shader_files *earlier, int first,
                         sw_error *error) {
    const int index = sources->count;
    for (int i = first, end = sw_shader_files_end(earlier, first); i < end; i++) {
        const sw_shader_file *old = &earlier->files[i];
        sw_shader_file *copy = add_file(sources, old->name, old->on_disk, error);
        if (!copy || !sw_shader_file_parse(copy, old->text, strlen(old->text), error))
            return -1;
        copy->on_disk = old->on_disk;
        copy->edited = old->edited;
        copy->is_replaced = old->is_replaced;
        copy->is_stale = true;
        if (!count_file(sources, error) ||
            !copy_includes(sources, copy, earlier, old, index - first, error))
            return -1;
    }
    return index;
}

int sw_shader_files_end(const sw_shader_files *sources, int first) {
    int end = first;
    while (end < sources->count && sources->files[end].owner == sources->files[first].owner)
        end++;
    return end;
}

static int line_at(const char *code, const char *place) {
    int line = 1;
    for (const char *c = code; c < place; c++)
        line += *c == '\n';
    return line;
}

sw_origin sw_shader_files_locate(const sw_shader_files *sources, sw_token name,
                                 const bool effects[SW_MAX_EFFECTS]) {
    enum { USED = 1, DECLARED = 3, EDITED = 1 }; /* what makes one place likelier than another */
    sw_origin best = {0, 1};
    int best_rank = 0;
    for (int index = 0; index < sources->count; index++) {
        const sw_shader_file *file = &sources->files[index];
        bool counts = file->owner == SW_EFFECT_NONE || effects[file->owner];
        const char *use = counts ? sw_find_word(file->code, name) : NULL;
        int rank = use ? USED : 0, line = use ? line_at(file->code, use) : 1;
        for (int i = 0; use && i < file->declared.count && rank != DECLARED; i++) {
            const sw_declaration *item = &file->declared.items[i];
            if (sw_tokens_match(item->name, name) && sw_liveness_of(file, item) != SW_DEAD) {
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

void sw_shader_files_free(sw_shader_files *sources) {
    for (int i = 0; i < sources->count; i++)
        sw_shader_file_free(&sources->files[i]);
    free(sources->files);
    free(sources->folder);
    *sources = (sw_shader_files){.folder = NULL};
}
