#include "gpu/renderer.h"

#include "base/memory.h"

#include <stdlib.h>

sw_renderer *sw_renderer_create(const sw_atlas *atlas, const sw_renderer_desc *desc,
                                sw_error *error) {
    sw_renderer_desc given = desc ? *desc : (sw_renderer_desc){0};
    if ((unsigned)given.filter > SW_FILTER_LINEAR || (unsigned)given.streaming > SW_STREAM_ORPHAN ||
        (unsigned)given.ordering > SW_ORDERING_NONE) {
        sw_set_error(error, SW_ERROR_ARGUMENT, "no such filter, streaming or ordering");
        return NULL;
    }
    sw_renderer *renderer = sw_allocate(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    renderer->desc = given;
    bool loaded = given.dry_run || sw_gl_load(&renderer->functions, given.load_gl, error);
    renderer->gl = loaded && !given.dry_run ? &renderer->functions : NULL;
    renderer->is_software = renderer->gl && sw_gl_is_software(renderer->gl);
    sw_tables_init(&renderer->tables, renderer->gl);
    if (loaded && sw_uploader_init(&renderer->uploader, renderer->gl, given.streaming, error) &&
        sw_renderer_set_atlas(renderer, atlas, error) &&
        sw_renderer_load_shaders(renderer, NULL, error))
        return renderer;
    sw_renderer_destroy(renderer);
    return NULL;
}

void sw_renderer_destroy(sw_renderer *renderer) {
    if (!renderer)
        return;
    sw_renderer_free_shaders(renderer);
    sw_textures_free(&renderer->textures, renderer->gl);
    sw_streams_free(&renderer->sprites.streams, &renderer->uploader);
    sw_streams_free(&renderer->lights.streams, &renderer->uploader);
    sw_target_free(&renderer->light_target, renderer->gl);
    sw_passes_free(&renderer->passes, renderer->gl);
    sw_tables_free(&renderer->tables, renderer->gl);
    sw_uploader_free(&renderer->uploader);
    sw_bookmark_clear(&renderer->bookmark);
    sw_draw_list_free(&renderer->sprites.list);
    sw_draw_list_free(&renderer->lights.list);
    if (renderer->watches)
        renderer->free_watches(renderer->watches);
    free(renderer);
}

bool sw_renderer_prepare_textures(sw_renderer *renderer, sw_textures *fresh, const sw_atlas *atlas,
                                  sw_error *error) {
    const sw_host host = sw_renderer_save_host(renderer);
    if (renderer->gl && !renderer->white)
        renderer->white = sw_white_texture_create(renderer->gl);
    bool made = sw_textures_create(fresh, renderer->gl, atlas, &renderer->desc, error);
    sw_host_restore(&host);
    return made;
}

void sw_renderer_finish_textures(sw_renderer *renderer, sw_textures *fresh, bool commit) {
    sw_textures_free(commit ? &renderer->textures : fresh, renderer->gl);
    if (commit) {
        renderer->textures = *fresh;
        renderer->watches_sheets = false;
        sw_bookmark_clear(&renderer->bookmark);
    }
}

bool sw_renderer_set_atlas(sw_renderer *renderer, const sw_atlas *atlas, sw_error *error) {
    if (!atlas)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a renderer needs an atlas");
    sw_textures fresh;
    bool made = sw_renderer_prepare_textures(renderer, &fresh, atlas, error);
    sw_renderer_finish_textures(renderer, &fresh, made);
    return made;
}

bool sw_renderer_follow_atlas(sw_renderer *renderer, sw_error *error) {
    sw_textures *textures = &renderer->textures;
    if (textures->layout.cell_count == sw_atlas_describe(textures->atlas)->frame_count)
        return true;
    const sw_host host = sw_renderer_save_host(renderer);
    bool extended = sw_textures_extend(textures, renderer->gl);
    sw_host_restore(&host);
    return extended || sw_renderer_set_atlas(renderer, textures->atlas, error);
}

void sw_renderer_set_lit(sw_renderer *renderer, bool lit) {
    renderer->lit = lit;
}

sw_draw_stats sw_renderer_stats(const sw_renderer *renderer) {
    sw_draw_stats stats = renderer->stats;
    stats.ordering = stats.ordering ? stats.ordering : SW_ORDERING_NONE;
    stats.streaming = renderer->uploader.streaming;
    stats.software = renderer->is_software;
    stats.bytes =
        sw_draw_list_bytes(&renderer->sprites.list) + sw_streams_bytes(&renderer->sprites.streams) +
        sw_draw_list_bytes(&renderer->lights.list) + sw_streams_bytes(&renderer->lights.streams);
    return stats;
}
