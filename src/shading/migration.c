#include "shading/migration.h"

#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_OLD_FORMAT = 2 };

extern const sw_file sw_embedded_shaders[], sw_released_shaders[];

static const sw_file *released(int format, const char *name) {
    char path[64];
    int length = snprintf(path, sizeof path, "%d/%s", format, name);
    return length < (int)sizeof path ? sw_file_named(sw_released_shaders, path) : NULL;
}

static bool is_todays(const sw_shader_file *file) {
    const sw_file *builtin = sw_file_named(sw_embedded_shaders, file->name);
    return builtin && sw_shader_file_equals(file, builtin->bytes);
}

static bool is_released(const sw_shader_file *file) {
    for (int format = 1; format <= LAST_OLD_FORMAT; format++)
        if (released(format, file->name) &&
            sw_shader_file_equals(file, released(format, file->name)->bytes))
            return true;
    return false;
}

/* ---- Which main shaders a folder needs ---- */

static bool is_root(const char *name) {
    return !strcmp(name, "sprite.vert") || !strcmp(name, "sprite.frag");
}

static bool is_port(const char *name) {
    return !strcmp(name, "scroll.glsl") || !strcmp(name, "sheet.glsl");
}

/* One that is written from scratch may include nothing. Today's have `uv` or `tint` between them.
 */
static bool is_old_root(const sw_shader_file *file) {
    bool joins_todays = sw_declaration_of(&file->declared, sw_word("uv"), SW_DECLARES_IN_OUT) ||
                        sw_declaration_of(&file->declared, sw_word("tint"), SW_DECLARES_IN_OUT);
    bool includes_old = strstr(file->code, "sprite.glsl") || strstr(file->code, "varyings.glsl");
    return !strstr(file->code, "<spriteswarm>") && (includes_old || !joins_todays);
}

/* Today a user's own file may be called time.glsl. An edit has most of the old one's names. */
static bool is_edit_of(const sw_shader_file *file, const sw_file *original) {
    sw_shader_file old = {.path = file->path};
    int kept = 0;
    sw_shader_file_parse(&old, original->bytes, original->size, NULL);
    for (int i = 0; i < old.declared.count; i++)
        kept += sw_find_word(file->code, old.declared.items[i].name) != NULL;
    bool is_edit = 2 * kept > old.declared.count;
    old.path = NULL;
    sw_shader_file_free(&old);
    return is_edit;
}

/* A file that cannot be read counts as an edit, so that the load meets it and says why. */
static void look_at(sw_migration *migration, const sw_file *original, const char *name,
                    const char *path, const char **new_edit) {
    sw_shader_file file = {.name = (char *)name, .path = (char *)path};
    size_t size = 0;
    uint8_t *bytes = sw_read_file(path, SW_MAX_SHADER_BYTES, &size, NULL);
    bool is_old = !is_root(name);
    bool is_read = bytes && sw_shader_file_parse(&file, bytes, size, NULL);
    if (!strcmp(name, "lighting.glsl")) {
        migration->lights_texels = is_read && !is_released(&file) && !strstr(file.code, "light_on");
        is_old = false;
    } else if (is_read) {
        is_old = !is_released(&file) &&
                 (is_root(name) ? is_old_root(&file) : is_edit_of(&file, original));
        if (is_root(name) && strstr(file.code, "<spriteswarm>") && !is_todays(&file))
            *new_edit = name;
    }
    migration->old_edit = is_old ? name : migration->old_edit;
    migration->edits_vertices |= is_old && strcmp(name, "sprite.frag") != 0;
    file.name = file.path = NULL;
    sw_shader_file_free(&file);
    free(bytes);
}

static bool has_other_bytes(const char *path, const sw_file *original) {
    size_t size = 0;
    uint8_t *bytes = sw_read_file(path, original->size, &size, NULL);
    const bool differs =
        !bytes || size != original->size || memcmp(bytes, original->bytes, size) != 0;
    free(bytes);
    return differs;
}

bool sw_migration_plan(sw_migration *migration, const char *folder, sw_load_report *report,
                       sw_error *error) {
    *migration = (sw_migration){.old_edit = NULL};
    const char *new_edit = NULL;
    for (const sw_file *old = sw_released_shaders; folder && old->name; old++) {
        const char *name = old->name + 2;
        char path[SW_LONGEST_PATH];
        const bool is_image = sw_path_ends_with(name, ".png");
        if (old != released(LAST_OLD_FORMAT, name) || (strchr(name, '/') && !is_image) ||
            is_port(name) || !sw_path_join(path, folder, name) ||
            sw_path_kind_of(path) == SW_PATH_MISSING)
            continue;
        sw_seen_path *seen = sw_report_path(report, path, error);
        if (!seen)
            return false;
        seen->was_read = true;
        if (is_image)
            migration->paints_night |= has_other_bytes(path, old);
        else
            look_at(migration, old, name, path, &new_edit);
    }
    migration->paints_night |= migration->old_edit != NULL;
    return !new_edit || !migration->old_edit ||
           sw_fail(error, SW_ERROR_SHADER,
                   "%s/%s:1: error: this is an edit of an earlier release's file, and cannot go "
                   "with your edit of today's %s; move the edit into today's files, and delete it",
                   folder, migration->old_edit, new_edit);
}

void sw_migration_advise(const sw_migration *migration, const char *folder, sw_text *warning) {
    if (migration->old_edit)
        sw_text_print(
            warning,
            "%s/%s:1: this is an edit of an earlier release's file, so that release's "
            "slower main shaders are used; make the edit in today's files to be rid of them",
            folder, migration->old_edit);
}

/* ---- What stands for each file ---- */

const char *sw_migration_name(const sw_migration *migration, const char *name) {
    static const char *const names[][2] = {{"<stack>", "sw_stack.glsl"},
                                           {"<shadertoy>", "sw_shadertoy.glsl"},
                                           {"<blend>", "sw_blend.glsl"}};
    for (int i = 0; migration->old_edit && i < SW_COUNT_OF(names); i++)
        if (!strcmp(name, names[i][0]))
            return names[i][1];
    return name;
}

const sw_file *sw_migration_builtin(const sw_migration *migration, const char *name) {
    /* An effect may still include sprite.glsl, whose names it has in any case. */
    static const sw_file nothing = {"", "", 0};
    const sw_file *old = released(LAST_OLD_FORMAT, name);
    if (strchr(name, '/'))
        return sw_path_ends_with(name, ".png") ||
                       (migration->paints_night && !strcmp(name, "effects/night.glsl"))
                   ? old
                   : NULL;
    if (!migration->old_edit)
        return old && !sw_file_named(sw_embedded_shaders, name) ? &nothing : NULL;
    if (!strcmp(name, "<prelude>") || !strcmp(name, "<effects>"))
        return sw_file_named(sw_released_shaders, name[1] == 'p' ? "prelude.glsl" : "effects.glsl");
    return old;
}

bool sw_migration_drops(const sw_migration *migration, const sw_shader_file *file) {
    return is_released(file) || (migration->old_edit && is_todays(file));
}

/* ---- From format 1 to format 2 ---- */

/* Format 1 had these as attributes. They now lie in tables. */
static const char *const attributes[][3] = {{"vec2", "scale", "sw_shape().scale"},
                                            {"float", "rotation", "sw_shape().rotation"},
                                            {"ivec4", "traits", "sw_shape().traits"},
                                            {"vec4", "params", "sw_own_params()"},
                                            {"uint", "id", "sw_own_id()"},
                                            {"uvec2", "clip_start", "sw_playhead().xy"},
                                            {"uint", "first_step", "sw_playhead().z"},
                                            {"uint", "clip_speed", "sw_playhead().w"}};

/* The row for the attribute that this declares, or -1. */
static int attribute_of(const sw_shader_file *file, const sw_declaration *item) {
    if (!item->statement.length || !strcmp(file->name, "sprite.frag"))
        return -1;
    sw_token first = sw_word(item->statement.start);
    const sw_declaration *macro = sw_declaration_of(&file->declared, first, SW_DECLARES_MACRO);
    bool is_input = sw_has_word(item->statement, "in") || sw_token_is(first, "attribute") ||
                    (macro && sw_token_is(sw_token_after(macro->name), "in"));
    for (int i = 0; is_input && i < SW_COUNT_OF(attributes); i++)
        if (sw_token_is(item->name, attributes[i][1]))
            return i;
    return -1;
}

/* Copies the file's text as far as a place in its code, and then adds to it. */
static void insert(sw_text *text, const sw_shader_file *file, size_t *copied, const char *place,
                   const char *addition) {
    size_t end = SW_MAX((size_t)(place - file->code), *copied);
    sw_text_append(text, file->text + *copied, end - *copied);
    sw_text_print(text, "%s", addition);
    *copied = end;
}

/* Each attribute is left unread under another name, and a global after it takes its own. */
static void mend_attributes(sw_text *text, const sw_shader_file *file, size_t *copied) {
    const sw_declaration *items = file->declared.items;
    for (int first = 0, end = 0; first < file->declared.count; first = end) {
        sw_token whole = items[first].statement;
        for (; end < file->declared.count && items[end].statement.start == whole.start; end++)
            if (attribute_of(file, &items[end]) >= 0)
                insert(text, file, copied, items[end].name.start, "sw_unread_");
        for (int i = first, row; i < end; i++)
            if ((row = attribute_of(file, &items[i])) >= 0) {
                insert(text, file, copied, whole.start + whole.length, " ");
                sw_text_print(text, "%s %s = %s;", attributes[row][0], attributes[row][1],
                              attributes[row][2]);
            }
    }
}

/* Format 1 had no s.world. */
static void mend_world(sw_text *text, const sw_shader_file *file, size_t *copied) {
    const sw_declaration *type =
        sw_declaration_of(&file->declared, sw_word("Sprite"), SW_DECLARES_CODE);
    if (type && sw_has_word(type->statement, "struct") && !sw_has_word(type->statement, "world"))
        insert(text, file, copied, type->statement.start + type->statement.length - 1,
               "vec2 world; ");
    const char *made = strstr(file->code + *copied, "Sprite s;");
    if (made && is_root(file->name) && !strstr(file->code, ".world"))
        insert(text, file, copied, made + strlen("Sprite s;"),
               strcmp(file->name, "sprite.vert") ? " s.world = sw_pixel_in_world();"
                                                 : " s.world = position;");
}

/* Its lambert() goes by another name, and released/lambert.glsl takes its place. */
static const char *mend_light(sw_text *text, const sw_shader_file *file, size_t *copied) {
    for (const char *c = file->code; (c = sw_find_word(c, sw_word("lambert")));
         c += strlen("lambert"))
        insert(text, file, copied, c, "sw_old_");
    return sw_file_named(sw_released_shaders, "lambert.glsl")->bytes;
}

bool sw_migration_mend(const sw_migration *migration, sw_shader_file *file, sw_error *error) {
    bool is_vertex_root = !strcmp(file->name, "sprite.vert");
    const char *ending = is_vertex_root && !migration->edits_vertices ? "\n//! reach 0\n" : "";
    sw_text text = {0};
    size_t copied = 0;
    if (migration->old_edit && !file->owner && (file->edited || is_vertex_root)) {
        mend_attributes(&text, file, &copied);
        mend_world(&text, file, &copied);
    } else if (migration->lights_texels && !strcmp(file->name, "lighting.glsl")) {
        ending = mend_light(&text, file, &copied);
    } else if (migration->lights_texels && is_port(file->name) &&
               !sw_find_word(file->code, sw_word("effect"))) {
        ending = "\nvec4 effect(Sprite s) { return sprite_texel(s, s.uv) * s.color; }\n";
    } else {
        return true;
    }
    insert(&text, file, &copied, strchr(file->code, '\0'), ending);
    char *mended = sw_text_finish(&text, error);
    bool done = mended && sw_shader_file_parse(file, mended, strlen(mended), error);
    free(mended);
    return done;
}
