#include "shading/names.h"

#include "base/memory.h"

enum { UNIFORM = SW_DECLARES_UNIFORM | SW_DECLARES_OTHER_UNIFORM };

/* The mark goes on the declaration that a search for the name will find. */
static bool mark(sw_shader_file *file, sw_token name, unsigned kinds) {
    const sw_declaration *first = sw_declaration_of(&file->declared, name, kinds);
    if (first)
        file->declared.items[first - file->declared.items].renamed = true;
    return first != NULL;
}

static const sw_declaration *live_uniform(const sw_shader_file *file, sw_token name) {
    const sw_declaration *item = sw_declaration_of(&file->declared, name, UNIFORM);
    for (; item && item < file->declared.items + file->declared.count; item++)
        if (item->kind & UNIFORM && !item->supplied && sw_tokens_match(item->name, name) &&
            sw_liveness_of(file, item) != SW_DEAD)
            return item;
    return NULL;
}

static bool is_in_folder(const sw_shader_file *file) {
    return file->edited || (file->on_disk && !file->is_replaced);
}

/* The later effect is at fault, unless the earlier is a built-in one that nobody has asked for. */
static bool refuse_twins(sw_shader_set *set, const sw_shader_file *earlier,
                         const sw_shader_file *later, sw_token name, sw_error *error) {
    bool blames_earlier =
        is_in_folder(later) && !is_in_folder(earlier) && !set->effects[earlier->owner].is_named;
    const sw_shader_file *blamed = blames_earlier ? earlier : later;
    const sw_shader_file *other = blames_earlier ? later : earlier;
    set->sources.owner = blamed->owner;
    sw_shader_error(blamed, live_uniform(blamed, name)->name.line, error,
                    "%s:%d declares %.*s too; all files share their uniforms, so rename one",
                    other->on_disk ? other->path : other->name,
                    live_uniform(other, name)->name.line, name.length, name.start);
    return false;
}

static bool claim_uniform(sw_shader_set *set, const sw_shader_file *file, sw_token name,
                          sw_error *error) {
    sw_shader_files *sources = &set->sources;
    for (int i = 0; sources->files[i].owner != file->owner; i++) {
        sw_shader_file *other = &sources->files[i];
        if (other->owner && other->original != file->original && live_uniform(other, name))
            return refuse_twins(set, other, file, name, error);
        if (!other->owner && mark(other, name, SW_DECLARES_CODE | SW_DECLARES_IN_OUT))
            set->last_renamed = SW_MAX(set->last_renamed, i);
    }
    return true;
}

bool sw_names_keep_apart(sw_shader_set *set, sw_error *error) {
    sw_shader_files *sources = &set->sources;
    for (int index = sw_shader_files_end(sources, 0); index < sources->count; index++) {
        sw_shader_file *file = &sources->files[index];
        for (int i = 0; i < file->declared.count; i++) {
            const sw_declaration *item = &file->declared.items[i];
            if (sw_liveness_of(file, item) == SW_DEAD || item->supplied)
                continue;
            if (item->kind == SW_DECLARES_CODE && !live_uniform(file, item->name))
                mark(file, item->name, SW_DECLARES_CODE);
            else if (item->kind & UNIFORM && !claim_uniform(set, file, item->name, error))
                return false;
        }
    }
    return true;
}

static bool is_declared_by(const sw_shader_files *sources, int owner, sw_token name) {
    for (const sw_shader_file *file = sources->files; file < sources->files + sources->count;
         file++)
        if (file->owner == owner && sw_declaration_of(&file->declared, name, SW_DECLARES_ANYTHING))
            return true;
    return false;
}

static void find_borrowers(sw_shader_set *set, int lender, sw_token name) {
    const sw_shader_files *sources = &set->sources;
    if (!sw_effect_exists(&set->effects[lender]))
        return;
    for (const sw_shader_file *file = sources->files; file < sources->files + sources->count;
         file++)
        if (file->edited && file->owner != lender && sw_find_word(file->code, name) &&
            !is_declared_by(sources, file->owner, name))
            set->borrows[file->owner][lender] = true;
}

void sw_names_find_borrowed(sw_shader_set *set) {
    const sw_uniform_entry *uniforms = set->uniforms.items;
    for (int i = 0; i < set->uniforms.count; i++)
        if (!i || uniforms[i].declaration != uniforms[i - 1].declaration)
            find_borrowers(set, uniforms[i].file->owner, uniforms[i].declaration->name);
    for (int i = 0; i < set->samplers.count; i++)
        find_borrowers(set, set->samplers.items[i].file->owner,
                       sw_word(set->samplers.items[i].name));
}
