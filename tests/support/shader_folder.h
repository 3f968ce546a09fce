/* Copies of the built-in shaders and of those that releases wrote, in the working directory. */
#ifndef TESTS_SUPPORT_SHADER_FOLDER_H
#define TESTS_SUPPORT_SHADER_FOLDER_H

#include "support/folder.h"

#include <spriteswarm.h>

#include <glob.h>

/* Valid until the next call. */
static inline char *text_of(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_true(feof(file) && fclose(file) == 0);
    return text;
}

/* Calls `visit` with each file's name in the folder and its text, and returns their number. */
static inline int visit_shaders(const char *folder,
                                void (*visit)(const char *name, const char *text)) {
    char pattern[1024];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*.*", folder);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    snprintf(pattern, sizeof pattern, "%s/effects/*.glsl", folder);
    assert_int_equal(glob(pattern, GLOB_APPEND, NULL, &found), 0);
    int count = (int)found.gl_pathc;
    for (int i = 0; i < count; i++)
        visit(found.gl_pathv[i] + strlen(folder) + 1, text_of(found.gl_pathv[i]));
    globfree(&found);
    return count;
}

static inline void put_builtin(const char *name) {
    for (int i = 0; sw_builtin_shader(i); i++)
        if (!strcmp(sw_builtin_shader(i)->name, name))
            put_file(name, sw_builtin_shader(i)->bytes);
}

static inline void replace_in_file(const char *name, const char *old, const char *new) {
    const char *text = text_of(name), *at = strstr(text, old);
    assert_contains(text, old);
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    fprintf(file, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    assert_int_equal(fclose(file), 0);
}

#endif
