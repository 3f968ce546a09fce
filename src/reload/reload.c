/* sw_reload. Each renderer watches the files of its shaders, and the first those of the atlas. A
 * watch's list is made when it is first needed after a load, whoever asked for that load. */
#include "gpu/renderer.h"

#include "base/file.h"
#include "base/memory.h"
#include "maps/map.h"
#include "reload/watch.h"
#include "sprites/retarget.h"

#include <stdlib.h>

static const char *const shader_suffixes[] = {".glsl", ".vert", ".frag", NULL};
static const char *const image_suffixes[] = {".png", ".apng", ".jpg",      ".jpeg", ".gif", ".bmp",
                                             ".tga", ".ase",  ".aseprite", ".webp", ".tsx", ".tsj",
                                             ".tx",  ".tj",   ".json",     NULL};

/* ---- What is watched ---- */

typedef struct sw_watches {
    sw_watch sheets, shaders;
} sw_watches;

static void free_watches(sw_watches *watches) {
    sw_watch_free(&watches->sheets);
    sw_watch_free(&watches->shaders);
    free(watches);
}

static bool make_watches(sw_renderer *renderer, sw_error *error) {
    if (!renderer->watches)
        renderer->watches = sw_allocate(1, sizeof(sw_watches), error);
    renderer->free_watches = free_watches;
    return renderer->watches != NULL;
}

/* A change that has yet to settle is carried over. */
static sw_watch empty_watch_after(const sw_watch *old, const char *const *suffixes) {
    return (sw_watch){.suffixes = suffixes, .changed = old->changed, .changed_at = old->changed_at};
}

static bool replace(sw_watch *watch, sw_watch fresh, bool is_whole) {
    sw_watch_free(is_whole ? watch : &fresh);
    if (is_whole)
        *watch = fresh;
    return is_whole;
}

static bool add_shader_files(sw_watch *watch, const sw_renderer *renderer, sw_error *error) {
    const sw_watch *old = &renderer->watches->shaders;
    const char *folder = renderer->shader_folder, *file;
    char effects[SW_LONGEST_PATH], passes[SW_LONGEST_PATH];
    bool added =
        !*folder || !sw_path_join(effects, folder, "effects") ||
        !sw_path_join(passes, folder, "passes") ||
        (sw_watch_add(watch, old, folder, error) && sw_watch_add(watch, old, effects, error) &&
         sw_watch_add(watch, old, passes, error));
    for (int i = 0; added && (file = sw_renderer_shader_file(renderer, i)); i++)
        added = sw_watch_add(watch, old, file, error);
    /* A file that was looked for in vain may yet appear. */
    const sw_seen_path *seen = renderer->report.paths;
    for (int i = 0; added && *folder && i < renderer->report.path_count; i++)
        added = seen[i].was_included || sw_watch_add(watch, old, seen[i].path, error);
    return added;
}

/* A load that failed may have stopped short of some files, so it only adds to the list. */
static bool list_shader_files(sw_renderer *renderer, sw_error *error) {
    sw_watch *watch = &renderer->watches->shaders,
             fresh = empty_watch_after(watch, shader_suffixes);
    bool extends = renderer->load_stopped_short && watch->count;
    bool added = add_shader_files(extends ? watch : &fresh, renderer, error);
    return renderer->watches_shaders = extends ? added : replace(watch, fresh, added);
}

static bool list_sheet_files(sw_renderer *renderer, sw_error *error) {
    const sw_atlas *atlas = renderer->textures.atlas;
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    sw_watch *watch = &renderer->watches->sheets, fresh = empty_watch_after(watch, image_suffixes);
    const sw_sheet_info *sheet;
    bool added = true;
    for (int i = 0; added && (sheet = sw_atlas_sheet(atlas, i)); i++)
        added = !sheet->path || sw_watch_add(&fresh, watch, sheet->path, error);
    for (int i = 0; added && fresh.count && i < info->file_count; i++)
        added = sw_watch_add(&fresh, watch, info->files[i], error);
    fresh.changed &= fresh.count > 0;
    return renderer->watches_sheets = replace(watch, fresh, added);
}

/* A sheet that does not load may name an image that is still to be exported. */
static void watch_sheets_folders(sw_watch *watch, const sw_atlas *atlas) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    watch->thorough = true;
    for (int i = 0; i < info->file_count; i++) {
        char folder[SW_LONGEST_PATH];
        sw_path_folder(info->files[i], folder);
        sw_watch_add(watch, watch, folder, NULL);
    }
}

/* ---- Changing the atlas for all its users, or for none ---- */

typedef struct users {
    sw_sprites *const *stores;
    int store_count;
    sw_renderer *const *renderers;
    int renderer_count;
} users;

static bool check_users(const sw_atlas *atlas, users users, sw_error *error) {
    bool fit = atlas && users.renderers && users.renderer_count > 0 && users.store_count >= 0 &&
               (users.stores || !users.store_count);
    for (int i = 0; fit && i < users.store_count; i++)
        fit = users.stores[i] && sw_sprites_atlas(users.stores[i]) == atlas;
    for (int i = 0; fit && i < users.renderer_count; i++)
        fit = users.renderers[i] && users.renderers[i]->textures.atlas == atlas;
    return fit || sw_fail(error, SW_ERROR_ARGUMENT,
                          "a reload needs an atlas and a renderer; all that it is given must be of "
                          "that atlas");
}

static bool move_users(users users, const sw_atlas *atlas, sw_error *error) {
    sw_retarget *moves = sw_allocate((size_t)users.store_count, sizeof *moves, error);
    sw_textures *textures =
        moves ? sw_allocate((size_t)users.renderer_count, sizeof *textures, error) : NULL;
    bool ready = textures != NULL;
    for (int i = 0; ready && i < users.store_count; i++)
        ready = sw_retarget_prepare(&moves[i], users.stores[i], atlas, error);
    for (int i = 0; ready && i < users.renderer_count; i++)
        ready = sw_renderer_prepare_textures(users.renderers[i], &textures[i], atlas, error);

    for (int i = 0; textures && i < users.store_count; i++)
        sw_retarget_finish(&moves[i], users.stores[i], ready);
    for (int i = 0; textures && i < users.renderer_count; i++)
        sw_renderer_finish_textures(users.renderers[i], &textures[i], ready);
    free(moves);
    free(textures);
    return ready;
}

/* ---- Reloading ---- */

static sw_reloaded reload_sheets(sw_atlas **atlas, users users, sw_error *error) {
    sw_renderer *renderer = users.renderers[0];
    if (!make_watches(renderer, error) ||
        (!renderer->watches_sheets && !list_sheet_files(renderer, error)))
        return SW_RELOAD_SHEETS_FAILED;
    if (!sw_watch_settled(&renderer->watches->sheets, sw_now()))
        return SW_RELOAD_NOTHING;
    sw_atlas *fresh = sw_atlas_load_again(*atlas, error);
    const sw_sheet *map = fresh ? sw_find_map_sheet(fresh) : NULL;
    if (!fresh || (map && !sw_map_check(map->map, renderer, NULL, error)) ||
        !move_users(users, fresh, error)) {
        sw_atlas_destroy(fresh);
        watch_sheets_folders(&renderer->watches->sheets, *atlas);
        return SW_RELOAD_SHEETS_FAILED;
    }
    sw_atlas_destroy(*atlas);
    *atlas = fresh;
    list_sheet_files(renderer, NULL); /* the next call reports a failure */
    return SW_RELOAD_SHEETS;
}

static sw_reloaded reload_shaders(sw_renderer *renderer, sw_error *error) {
    if (!make_watches(renderer, error) ||
        (!renderer->watches_shaders && !list_shader_files(renderer, error)))
        return SW_RELOAD_SHADERS_FAILED;
    if (!sw_watch_settled(&renderer->watches->shaders, sw_now()))
        return SW_RELOAD_NOTHING;
    const char *folder = renderer->shader_folder;
    bool loaded = sw_renderer_load_shaders(renderer, *folder ? folder : NULL, error);
    list_shader_files(renderer, NULL);
    return loaded ? SW_RELOAD_SHADERS : SW_RELOAD_SHADERS_FAILED;
}

sw_reloaded sw_reload(sw_atlas **atlas, sw_sprites *const *stores, int store_count,
                      sw_renderer *const *renderers, int renderer_count, sw_error *error) {
    const users users = {stores, store_count, renderers, renderer_count};
    if (!check_users(atlas ? *atlas : NULL, users, error))
        return SW_RELOAD_SHEETS_FAILED;
    sw_reloaded result = reload_sheets(atlas, users, error);
    for (int i = 0; i < renderer_count && result == SW_RELOAD_NOTHING; i++)
        result = reload_shaders(renderers[i], error);
    return result;
}
