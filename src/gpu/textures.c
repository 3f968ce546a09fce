#include "gpu/textures.h"

#include "base/error.h"
#include "base/memory.h"
#include "texture/paint.h"

#include <stdlib.h>

enum { TABLE_ENTRY_BYTES = 16 };

/* Three entries to a frame, as sw_frame_table() in tables.glsl reads them. */
typedef struct frame_entry {
    float pivot[2], trim[2];
    float size[2], page, unused;
    float rect[4];
} frame_entry;

/* Two to a keyframe, as sw_step_table() in playback.glsl reads them. */
typedef struct keyframe_entry {
    uint32_t end[2], frame, unused;
    uint32_t total[2], last_keyframe, unused_too;
} keyframe_entry;

void sw_texture_prepare(const sw_gl *gl, GLenum target, GLuint *texture, int levels) {
    bool is_new = !*texture;
    if (is_new)
        gl->GenTextures(1, texture);
    sw_gl_prepare_to_upload(gl);
    gl->BindTexture(target, *texture);
    if (!is_new)
        return;
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, levels - 1);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                      levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, levels > 1 ? GL_LINEAR : GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static bool was_made(const sw_gl *gl, GLenum target, int height, sw_error *error) {
    return sw_gl_texture_exists(gl, target, height) ||
           sw_fail(error, SW_ERROR_MEMORY, "the graphics driver has no room for the atlas");
}

static int table_rows(size_t bytes) {
    return sw_table_rows(bytes / TABLE_ENTRY_BYTES);
}

/* Bytes `begin` to `end` of a table, of which the texture has the rest already. */
typedef struct table_part {
    size_t begin, end;
    void *bytes; /* with room for whole rows, if it is the whole table */
} table_part;

/* A table that needs more rows is made anew, so `*first` may become 0. */
static table_part new_part(int *first, int count, size_t size, sw_error *error) {
    const size_t end = (size_t)count * size;
    *first = table_rows((size_t)*first * size) == table_rows(end) ? *first : 0;
    const size_t begin = (size_t)*first * size;
    size_t entries =
        begin ? (end - begin) / TABLE_ENTRY_BYTES : (size_t)table_rows(end) * SW_TABLE_WIDTH;
    return (table_part){begin, end, sw_allocate(entries, TABLE_ENTRY_BYTES, error)};
}

static bool send_part(const sw_gl *gl, GLuint *texture, table_part part, GLenum type,
                      sw_error *error) {
    const GLenum format = type == GL_FLOAT ? GL_RGBA : GL_RGBA_INTEGER;
    const int end = (int)(part.end / TABLE_ENTRY_BYTES);
    sw_texture_prepare(gl, GL_TEXTURE_2D, texture, 1);
    if (!part.begin)
        gl->TexImage2D(GL_TEXTURE_2D, 0, type == GL_FLOAT ? GL_RGBA32F : GL_RGBA32UI,
                       SW_TABLE_WIDTH, table_rows(part.end), 0, format, type, part.bytes);
    for (int at = (int)(part.begin / TABLE_ENTRY_BYTES), run; part.begin && at < end; at += run) {
        run = SW_MIN(end - at, SW_TABLE_WIDTH - at % SW_TABLE_WIDTH);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, at % SW_TABLE_WIDTH, at / SW_TABLE_WIDTH, run, 1,
                          format, type,
                          (char *)part.bytes + ((size_t)at * TABLE_ENTRY_BYTES - part.begin));
    }
    free(part.bytes);
    return part.begin || was_made(gl, GL_TEXTURE_2D, table_rows(part.end), error);
}

static bool send_frames(sw_textures *textures, const sw_gl *gl, int first, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(textures->atlas);
    table_part part = new_part(&first, info->frame_count, sizeof(frame_entry), error);
    frame_entry *table = part.bytes;
    for (int i = first; table && i < info->frame_count; i++) {
        const sw_frame *frame = &info->frames[i];
        const sw_cell *cell = &textures->layout.cells[i];
        table[i - first] =
            (frame_entry){.pivot = {frame->pivot_x, frame->height - frame->pivot_y},
                          .trim = {cell->kept.x, cell->kept.y},
                          .size = {frame->width, frame->height},
                          .page = cell->page,
                          .rect = {cell->kept.width, cell->kept.height, cell->x, cell->y}};
    }
    return table && send_part(gl, &textures->frames, part, GL_FLOAT, error);
}

bool sw_textures_send_keyframes(sw_textures *textures, const sw_gl *gl, const sw_timeline *timeline,
                                int first, sw_error *error) {
    table_part part = new_part(&first, timeline->keyframe_count, sizeof(keyframe_entry), error);
    keyframe_entry *table = part.bytes;
    for (int i = first; table && i < timeline->keyframe_count; i++) {
        const sw_track *track = sw_track_of(timeline, (uint32_t)i);
        sw_milliticks end = timeline->keyframes[i].end;
        table[i - first] =
            (keyframe_entry){.end = {(uint32_t)end, (uint32_t)(end >> 32)},
                             .frame = timeline->keyframes[i].frame,
                             .total = {(uint32_t)track->total, (uint32_t)(track->total >> 32)},
                             .last_keyframe = (uint32_t)(track->first + track->count - 1)};
    }
    sw_unpack_state host = sw_gl_save_unpack_state(gl);
    bool sent = table && send_part(gl, &textures->keyframes, part, GL_UNSIGNED_INT, error);
    sw_gl_restore_unpack_state(gl, &host);
    return sent;
}

/* Sends one rectangle of a page, and its mipmaps, which take its place in `pixels`. */
static void send_pixels(const sw_layout *layout, const sw_gl *gl, int page, sw_rect area,
                        uint8_t *pixels) {
    for (int level = 0; level < (layout->gutter ? SW_MIP_LEVELS : 1); level++) {
        int width = area.width >> level, height = area.height >> level;
        if (level)
            sw_paint_halve(pixels, width * 2, height * 2);
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, area.x >> level, area.y >> level, page, width,
                          height, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
}

static int layers_of(const sw_textures *textures) {
    return textures->layout.pages * (1 + textures->has_normals);
}

static bool paint_pages(sw_textures *textures, const sw_gl *gl, sw_error *error) {
    const sw_layout *layout = &textures->layout;
    const sw_rect whole = {0, 0, layout->width, layout->height};
    uint8_t *pixels = sw_allocate((size_t)layout->width * layout->height, 4, error);
    for (int layer = 0; pixels && layer < layers_of(textures); layer++) {
        sw_paint_page(layout, textures->atlas, layer % layout->pages, layer >= layout->pages,
                      pixels);
        send_pixels(layout, gl, layer, whole, pixels);
    }
    bool painted = pixels != NULL;
    free(pixels);
    return painted;
}

static bool is_precise(const sw_atlas_info *info, const sw_frame *frame) {
    return frame->translucent && info->pages[frame->page].straight;
}

/* ES takes no bytes for a texture of floats, and a mipmap is made of bytes. */
static bool needs_floats(const sw_textures *textures, const sw_gl *gl) {
    const sw_atlas_info *info = sw_atlas_describe(textures->atlas);
    for (int i = 0; i < info->frame_count; i++)
        if (is_precise(info, &info->frames[i]))
            return !textures->layout.gutter && !sw_dialect_of(gl)->glsl_es;
    return false;
}

static bool paint_precise_frames(const sw_textures *textures, const sw_gl *gl, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(textures->atlas);
    bool going = true;
    for (int i = 0; going && i < info->frame_count; i++) {
        const sw_cell *cell = &textures->layout.cells[i];
        if (info->frames[i].twin != i || !is_precise(info, &info->frames[i]))
            continue;
        float *texels = sw_allocate((size_t)cell->kept.width * (size_t)cell->kept.height,
                                    sizeof(sw_vec4), error);
        going = texels && sw_paint_precisely(&textures->layout, textures->atlas, i, texels, error);
        if (going)
            gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, cell->x, cell->y, cell->page,
                              cell->kept.width, cell->kept.height, 1, GL_RGBA, GL_FLOAT, texels);
        free(texels);
    }
    return going;
}

static bool paint_frame(const sw_textures *textures, const sw_gl *gl, int frame) {
    const sw_layout *layout = &textures->layout;
    const sw_cell *cell = &layout->cells[frame];
    if (sw_atlas_describe(textures->atlas)->frames[frame].twin != frame || !cell->kept.width)
        return true;
    const sw_rect room = sw_layout_room(layout, cell);
    uint8_t *pixels = sw_allocate((size_t)room.width * room.height, 4, NULL);
    if (!pixels)
        return false;
    for (int layer = cell->page; layer < layers_of(textures); layer += layout->pages) {
        sw_paint_frame(layout, textures->atlas, frame, room, layer >= layout->pages, pixels);
        send_pixels(layout, gl, layer, room, pixels);
    }
    free(pixels);
    return true;
}

bool sw_textures_extend(sw_textures *textures, const sw_gl *gl) {
    sw_layout *layout = &textures->layout;
    const int first = layout->cell_count;
    bool done = sw_layout_extend(layout, textures->atlas);
    if (done && gl) {
        sw_unpack_state host = sw_gl_save_unpack_state(gl);
        sw_texture_prepare(gl, GL_TEXTURE_2D_ARRAY, &textures->pixels, 1);
        for (int frame = first; done && frame < layout->cell_count; frame++)
            done = paint_frame(textures, gl, frame);
        done = done && send_frames(textures, gl, first, NULL);
        sw_gl_restore_unpack_state(gl, &host);
    }
    layout->cell_count = done ? layout->cell_count : first;
    return done;
}

bool sw_textures_create(sw_textures *textures, const sw_gl *gl, const sw_atlas *atlas,
                        const sw_renderer_desc *desc, sw_error *error) {
    *textures = (sw_textures){.atlas = atlas};
    GLint max_side = SW_MAX_IMAGE_SIDE, max_pages = 256;
    if (gl) {
        gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
        gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_pages);
    }
    for (int i = 0; i < sw_atlas_describe(atlas)->page_count; i++)
        textures->has_normals |= sw_atlas_describe(atlas)->pages[i].normals != NULL;
    max_pages /= 1 + textures->has_normals;
    if (desc->max_texture_side > 0)
        max_side = SW_MIN(max_side, desc->max_texture_side);
    const sw_layout *layout = &textures->layout;
    if (!sw_layout_plan(&textures->layout, atlas, desc->filter, max_side, max_pages, error))
        return false;
    int levels = desc->filter == SW_FILTER_LINEAR ? SW_MIP_LEVELS : 1;
    if (!gl)
        return true;
    sw_texture_prepare(gl, GL_TEXTURE_2D_ARRAY, &textures->pixels, levels);
    const bool floats = textures->has_floats = needs_floats(textures, gl);
    for (int level = 0; level < levels; level++)
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, floats ? GL_RGBA16F : GL_RGBA8,
                       layout->width >> level, layout->height >> level, layers_of(textures), 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return was_made(gl, GL_TEXTURE_2D_ARRAY, layout->height, error) &&
           paint_pages(textures, gl, error) &&
           (!floats || paint_precise_frames(textures, gl, error)) &&
           send_frames(textures, gl, 0, error);
}

bool sw_textures_list_rects(sw_textures *textures, const sw_timeline *timeline, int first,
                            sw_error *error) {
    /* The kernels read one entry past the last. */
    size_t count = (size_t)timeline->keyframe_count + 1;
    if (!sw_resize(&textures->rects, count, sizeof(sw_uv_rect), error))
        return false;
    for (int i = first; i < timeline->keyframe_count; i++) {
        uint32_t frame = timeline->keyframes[i].frame;
        const sw_cell *cell = &textures->layout.cells[frame];
        textures->rects[i] = (sw_uv_rect){(uint16_t)cell->kept.width, (uint16_t)cell->kept.height,
                                          (uint16_t)cell->x, (uint16_t)cell->y, frame};
    }
    return true;
}

void sw_textures_free(sw_textures *textures, const sw_gl *gl) {
    if (gl)
        gl->DeleteTextures(3, (GLuint[]){textures->pixels, textures->frames, textures->keyframes});
    free(textures->layout.cells);
    free(textures->rects);
}
