/* Puts a sheet at the end of an atlas, from its loader or from an earlier atlas. */
#include "atlas/sheets/sheet.h"

#include "atlas/map_data.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct joining {
    sw_atlas *atlas;
    sw_sheet *sheet;
    const sw_atlas *from;
    const sw_sheet *source; /* the sheet as it lies in `from` */
    sw_error *error;
    bool failed; /* by one of the copies, each of which then gives NULL */
} joining;

static void *keep_bytes(joining *join, const void *bytes, size_t size) {
    if (!bytes)
        return NULL;
    void *copy = sw_arena_take(&join->atlas->arena, size, join->error);
    join->failed |= !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static const char *keep_text(joining *join, const char *text) {
    return keep_bytes(join, text, text ? strlen(text) + 1 : 0);
}

static bool keep_record(joining *join) {
    const sw_atlas_info *so_far = &join->atlas->info;
    sw_sheet *sheet = join->sheet;
    *sheet = *join->source;
    sw_map_data_hold(sheet->map);
    sheet->info.first_page = so_far->page_count;
    sheet->info.first_frame = so_far->frame_count;
    sheet->info.first_clip = so_far->clip_count;
    sheet->first_warning = so_far->warning_count;
    sheet->info.name = keep_text(join, sheet->info.name);
    sheet->info.path = sheet->desc.path = keep_text(join, sheet->desc.path);
    sheet->info.descriptor_beside = keep_text(join, sheet->info.descriptor_beside);
    sheet->desc.files = NULL;
    sheet->desc.pixels = NULL;
    sheet->desc.name = sheet->desc.name ? sheet->info.name : NULL;
    sheet->desc.normals = keep_text(join, sheet->desc.normals);
    sheet->desc.clips = keep_text(join, sheet->desc.clips);
    sheet->desc.pivot = keep_bytes(join, sheet->desc.pivot, sizeof(sw_vec2));
    sheet->desc.color_key = keep_bytes(join, sheet->desc.color_key, sizeof(sw_color));
    sheet->files = keep_bytes(join, sheet->files, (size_t)sheet->file_count * sizeof(char *));
    return !join->failed;
}

static bool join_notes(joining *join) {
    sw_sheet *sheet = join->sheet;
    for (int i = 0; i < sheet->file_count; i++)
        if (!(sheet->files[i] = sw_atlas_note_file(join->atlas, sheet->files[i], join->error)))
            return false;
    for (int i = 0; i < sheet->warning_count; i++)
        if (!sw_atlas_note_warning(
                join->atlas, join->from->warnings[join->source->first_warning + i], join->error))
            return false;
    return true;
}

/* The pages come without their pixels. */
static bool join_pages(joining *join) {
    sw_atlas *atlas = join->atlas;
    const sw_sheet_info *source = &join->source->info;
    if (!sw_reserve(&atlas->pages, &atlas->page_capacity,
                    atlas->info.page_count + source->page_count, sizeof(sw_page), join->error))
        return false;
    atlas->info.pages = atlas->pages;
    for (int i = 0; i < source->page_count; i++) {
        const sw_page *page = &join->from->pages[source->first_page + i];
        atlas->pages[atlas->info.page_count++] =
            (sw_page){keep_text(join, page->name), page->width, page->height, .pixels = NULL};
        atlas->page_texels += (int64_t)page->width * page->height;
    }
    return !join->failed;
}

/* A frame's or a clip's name with the sheet's prefix, which is also filed without it. */
static const char *full_name(joining *join, const char *name, sw_names *names, int index) {
    size_t prefix = join->sheet->prefix_length;
    name += join->source->prefix_length;
    size_t length = strlen(name);
    char *full = sw_arena_take(&join->atlas->arena, prefix + length + 1, join->error);
    if (!full || (prefix && !sw_index_reserve(&names->bare, index + 1, join->error)))
        return NULL;
    memcpy(full + prefix, name, length + 1);
    if (prefix) {
        memcpy(full, join->sheet->info.name, prefix - 1);
        full[prefix - 1] = '/';
        sw_index_add(&names->bare, full + prefix, length, index);
    }
    return full;
}

static bool join_frames(joining *join) {
    const sw_sheet_info *source = &join->source->info, *target = &join->sheet->info;
    for (int i = 0; i < source->frame_count; i++) {
        sw_frame frame = join->from->frames[source->first_frame + i];
        frame.name =
            full_name(join, frame.name, &join->atlas->frame_names, target->first_frame + i);
        frame.page += target->first_page - source->first_page;
        frame.twin += target->first_frame - source->first_frame;
        if (!frame.name || !sw_atlas_push_frame(join->atlas, &frame, join->error))
            return false;
    }
    return true;
}

static bool join_clip(joining *join, sw_clip clip) {
    sw_atlas *atlas = join->atlas;
    int *frames = sw_allocate((size_t)clip.frame_count, sizeof *frames, join->error);
    for (int i = 0; frames && i < clip.frame_count; i++)
        frames[i] = clip.frames[i] + join->sheet->info.first_frame - join->source->info.first_frame;
    clip.frames = frames;
    clip.name =
        frames ? full_name(join, clip.name, &atlas->clip_names, atlas->info.clip_count) : NULL;
    bool added = clip.name && sw_atlas_push_clip(atlas, &clip, join->error) != SW_NO_CLIP;
    free(frames);
    return added;
}

/* Two sheets of one name are easy to give, as knight/idle.png and orc/idle.png. */
static bool warn_of_hidden_clips(joining *join) {
    const sw_sheet_info *sheet = &join->sheet->info;
    for (int i = sheet->first_clip; i < sheet->first_clip + sheet->clip_count; i++) {
        const char *name = join->atlas->clips[i].name;
        if (sw_atlas_clip(join->atlas, name) >= sheet->first_clip)
            continue;
        sw_error warning;
        sw_set_error(&warning, SW_OK,
                     "%s: an earlier sheet also has a clip called \"%.200s\", and the name finds "
                     "that one; rename one of the sheets",
                     sheet->path ? sheet->path : sheet->name, name);
        sw_mask_controls(warning.message, false);
        return sw_atlas_note_warning(join->atlas, warning.message, join->error);
    }
    return true;
}

static void sum_up(sw_atlas *atlas, const sw_sheet_info *latest) {
    sw_atlas_info *info = &atlas->info;
    bool alone = atlas->sheet_count == 1;
    info->format = alone || !strcmp(info->format, latest->format) ? latest->format : "mixed";
    info->descriptor_beside = alone ? latest->descriptor_beside : NULL;
    info->likely_columns = alone ? latest->likely_columns : 0;
    info->likely_rows = alone ? latest->likely_rows : 0;
}

/* Returns the sheet's pages in the atlas, for the caller to give pixels to. */
static sw_page *join_sheet(sw_atlas *atlas, const sw_atlas *from, const sw_sheet *source,
                           bool prefixed, sw_error *error) {
    joining join = {atlas, &atlas->sheets[atlas->sheet_count++], from, source, error, false};
    if (atlas->sheet_count == 1)
        atlas->default_ms = from->default_ms;
    if (!keep_record(&join))
        return NULL;
    join.sheet->prefix_length = prefixed ? strlen(source->info.name) + 1 : 0;
    bool going = join_notes(&join) && join_pages(&join) && join_frames(&join);
    for (int i = 0; going && i < source->info.clip_count; i++)
        going = join_clip(&join, from->clips[source->info.first_clip + i]);
    if (!going || !warn_of_hidden_clips(&join))
        return NULL;
    sum_up(atlas, &join.sheet->info);
    return atlas->pages + join.sheet->info.first_page;
}

/* The last part of the path, less a file's extension. */
static const char *default_name(sw_loader *loader) {
    const char *path = sw_sheet_label(loader->sheet), *end = path + strlen(path);
    while (end > path + 1 && strchr("/\\", end[-1]))
        end--;
    char *whole = sw_arena_text(&loader->atlas->arena, path, (size_t)(end - path), loader->error);
    if (!whole)
        return NULL;
    char *name = whole + (sw_base_name(whole) - whole), *dot = strrchr(name, '.');
    if (dot && dot > name && strcmp(loader->atlas->info.format, "folder") != 0)
        *dot = '\0';
    if (!strcmp(loader->atlas->info.format, "unity") && (dot = strrchr(name, '.')) && dot > name)
        *dot = '\0';
    return name;
}

bool sw_join_loaded(sw_atlas *atlas, sw_loader *loader, bool one_of_several) {
    sw_atlas *from = loader->atlas;
    const char *given = loader->sheet->name;
    sw_sheet whole = {.info = {.name = given ? given : default_name(loader),
                               .format = from->info.format,
                               .page_count = from->info.page_count,
                               .frame_count = from->info.frame_count,
                               .clip_count = from->info.clip_count,
                               .descriptor_beside = from->info.descriptor_beside,
                               .slice_count = loader->slice_count,
                               .likely_columns = from->info.likely_columns,
                               .likely_rows = from->info.likely_rows,
                               .seems_premultiplied = loader->seems_premultiplied},
                      .desc = *loader->sheet,
                      .warning_count = from->info.warning_count,
                      .map = loader->map,
                      .files = from->files,
                      .file_count = from->info.file_count};
    sw_page *pages = whole.info.name
                         ? join_sheet(atlas, from, &whole, given || one_of_several, loader->error)
                         : NULL;
    for (int i = 0; pages && i < from->info.page_count; i++) {
        pages[i].pixels = from->pages[i].pixels;
        pages[i].straight = from->pages[i].straight;
        pages[i].normals = from->pages[i].normals;
        from->pages[i].pixels = from->pages[i].straight = from->pages[i].normals = NULL;
    }
    return pages != NULL;
}

static const uint8_t *copy_of(const uint8_t *bytes, size_t size, sw_error *error) {
    uint8_t *copy = sw_allocate(size, 1, error);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

bool sw_join_copy(sw_atlas *atlas, const sw_atlas *from, const sw_sheet *sheet, sw_error *error) {
    sw_page *pages = join_sheet(atlas, from, sheet, sheet->prefix_length > 0, error);
    for (int i = 0; pages && i < sheet->info.page_count; i++) {
        size_t size = (size_t)pages[i].width * (size_t)pages[i].height * 4;
        const sw_page *old = &from->pages[sheet->info.first_page + i];
        if (!(pages[i].pixels = copy_of(old->pixels, size, error)) ||
            (old->normals && !(pages[i].normals = copy_of(old->normals, size, error))))
            return false;
    }
    return pages != NULL;
}
