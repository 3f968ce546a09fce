/* What callers do with a loaded atlas. */
#include "atlas/atlas.h"

#include "atlas/map_data.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void sw_atlas_destroy(sw_atlas *atlas) {
    if (!atlas)
        return;
    for (int i = 0; i < atlas->info.page_count; i++) {
        free((void *)atlas->pages[i].pixels);
        free((void *)atlas->pages[i].straight);
        free((void *)atlas->pages[i].normals);
    }
    for (int i = 0; i < atlas->sheet_count; i++)
        sw_map_data_let_go(atlas->sheets[i].map);
    free(atlas->sheets);
    free(atlas->pages);
    free(atlas->frames);
    free(atlas->clips);
    free(atlas->files);
    free(atlas->warnings);
    free(atlas->frame_names.whole.slots);
    free(atlas->frame_names.bare.slots);
    free(atlas->clip_names.whole.slots);
    free(atlas->clip_names.bare.slots);
    free(atlas->files_by_path.slots);
    sw_arena_free(&atlas->arena);
    free(atlas);
}

const sw_atlas_info *sw_atlas_describe(const sw_atlas *atlas) {
    return &atlas->info;
}

const sw_sheet_info *sw_atlas_sheet(const sw_atlas *atlas, int index) {
    return index >= 0 && index < atlas->sheet_count ? &atlas->sheets[index].info : NULL;
}

const sw_sheet *sw_sheet_of_page(const sw_atlas *atlas, int page) {
    int low = 0, high = atlas->sheet_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (atlas->sheets[middle].info.first_page <= page)
            low = middle;
        else
            high = middle - 1;
    }
    const sw_sheet *sheet = &atlas->sheets[low];
    return page < sheet->info.first_page + sheet->info.page_count ? sheet : NULL;
}

static const char *after_prefix(const sw_sheet *sheet, const char *name) {
    size_t length = strlen(sheet->info.name);
    return !strncmp(name, sheet->info.name, length) && name[length] == '/' ? name + length + 1
                                                                           : NULL;
}

void sw_atlas_file_bare_name(const sw_atlas *atlas, sw_names *names, const char *name, int index) {
    const char *bare = NULL;
    for (int i = 0; !bare && i < atlas->sheet_count; i++)
        bare = after_prefix(&atlas->sheets[i], name);
    if (bare)
        sw_index_add(&names->bare, bare, strlen(bare), index);
}

static int find_name(const sw_atlas *atlas, const sw_names *names, const char *name) {
    int found = sw_index_find(&names->whole, name, strlen(name));
    if (found < 0)
        found = sw_index_find(&names->bare, name, strlen(name));
    bool unprefixed = atlas->sheet_count == 1 && !atlas->sheets->prefix_length;
    const char *bare = found < 0 && unprefixed ? after_prefix(atlas->sheets, name) : NULL;
    return bare ? sw_index_find(&names->whole, bare, strlen(bare)) : found;
}

int sw_atlas_clip(const sw_atlas *atlas, const char *name) {
    return name ? find_name(atlas, &atlas->clip_names, name) : SW_NO_CLIP;
}

int sw_atlas_frame(const sw_atlas *atlas, const char *name) {
    return name ? find_name(atlas, &atlas->frame_names, name) : SW_NO_FRAME;
}

const char *sw_atlas_note_file(sw_atlas *atlas, const char *path, sw_error *error) {
    size_t length = strlen(path);
    int found = sw_index_find(&atlas->files_by_path, path, length), next = atlas->info.file_count;
    if (found >= 0)
        return atlas->files[found];
    const char *copy = sw_arena_text(&atlas->arena, path, length, error);
    if (!copy || !sw_index_reserve(&atlas->files_by_path, next + 1, error) ||
        !sw_reserve(&atlas->files, &atlas->file_capacity, next + 1, sizeof *atlas->files, error))
        return NULL;
    sw_index_add(&atlas->files_by_path, copy, length, next);
    atlas->files[atlas->info.file_count++] = copy;
    atlas->info.files = atlas->files;
    return copy;
}

bool sw_atlas_note_warning(sw_atlas *atlas, const char *text, sw_error *error) {
    const char *copy = sw_arena_text(&atlas->arena, text, strlen(text), error);
    if (!copy || !sw_reserve(&atlas->warnings, &atlas->warning_capacity,
                             atlas->info.warning_count + 1, sizeof *atlas->warnings, error))
        return false;
    atlas->warnings[atlas->info.warning_count++] = copy;
    atlas->info.warnings = atlas->warnings;
    return true;
}

bool sw_atlas_push_frame(sw_atlas *atlas, const sw_frame *frame, sw_error *error) {
    int index = atlas->info.frame_count;
    if (!sw_index_reserve(&atlas->frame_names.whole, index + 1, error) ||
        !sw_reserve(&atlas->frames, &atlas->frame_capacity, index + 1, sizeof *frame, error))
        return false;
    sw_index_add(&atlas->frame_names.whole, frame->name, strlen(frame->name), index);
    if (frame->twin == index)
        atlas->frame_texels += (int64_t)frame->patch.width * frame->patch.height;
    atlas->frames[atlas->info.frame_count++] = *frame;
    atlas->info.frames = atlas->frames;
    return true;
}

static bool check_clip(const sw_atlas *atlas, const sw_clip *clip, sw_error *error) {
    if (!clip || !clip->name || !clip->frames || clip->frame_count < 1)
        return sw_fail(error, SW_ERROR_ARGUMENT, "a clip needs a name and at least one frame");
    if ((unsigned)clip->direction > SW_PINGPONG_REVERSE || clip->repeat < 0)
        return sw_fail(error, SW_ERROR_ARGUMENT,
                       "clip \"%.200s\" has an unknown direction or a negative repeat", clip->name);
    if (clip->repeat > SW_MAX_REPEAT)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "clip \"%.200s\" repeats more than the limit of %d times; 0 is endless",
                       clip->name, SW_MAX_REPEAT);
    if (clip->frame_count > SW_MAX_LISTED_FRAMES - atlas->listed_frames)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "with \"%.200s\", the clips list more than the limit of %d frames in all",
                       clip->name, SW_MAX_LISTED_FRAMES);
    double pass_ms = 0;
    for (int i = 0; i < clip->frame_count; i++) {
        double ms = clip->durations_ms ? clip->durations_ms[i] : atlas->default_ms;
        if (clip->frames[i] < 0 || clip->frames[i] >= atlas->info.frame_count)
            return sw_fail(error, SW_ERROR_ARGUMENT,
                           "clip \"%.200s\" lists frame %d, but the frames are 0 to %d", clip->name,
                           clip->frames[i], atlas->info.frame_count - 1);
        if (!(ms >= SW_MIN_DURATION_MS))
            return sw_fail(error, ms > 0 ? SW_ERROR_LIMIT : SW_ERROR_ARGUMENT,
                           "clip \"%.200s\" shows a frame for %g ms; the lower limit is %g ms",
                           clip->name, ms, SW_MIN_DURATION_MS);
        pass_ms += ms;
    }
    if (pass_ms > SW_MAX_PASS_DAYS * 86400e3)
        return sw_fail(error, SW_ERROR_LIMIT,
                       "one pass of clip \"%.200s\" lasts longer than the limit of %d days",
                       clip->name, SW_MAX_PASS_DAYS);
    return true;
}

int sw_atlas_push_clip(sw_atlas *atlas, const sw_clip *clip, sw_error *error) {
    if (!check_clip(atlas, clip, error))
        return SW_NO_CLIP;
    sw_clip copy = *clip; /* which may be one of the atlas's own, and about to move */
    size_t count = (size_t)copy.frame_count, name_length = strlen(copy.name);
    int index = atlas->info.clip_count;
    double *durations = sw_arena_take(&atlas->arena, count * sizeof *durations, error);
    int *frames = durations ? sw_arena_take(&atlas->arena, count * sizeof *frames, error) : NULL;
    copy.name = frames ? sw_arena_text(&atlas->arena, copy.name, name_length, error) : NULL;
    if (!copy.name || !sw_index_reserve(&atlas->clip_names.whole, index + 1, error) ||
        !sw_reserve(&atlas->clips, &atlas->clip_capacity, index + 1, sizeof copy, error))
        return SW_NO_CLIP;

    for (size_t i = 0; i < count; i++) {
        frames[i] = copy.frames[i];
        durations[i] = copy.durations_ms ? copy.durations_ms[i] : atlas->default_ms;
    }
    copy.frames = frames;
    copy.durations_ms = durations;
    atlas->clips[index] = copy;
    atlas->listed_frames += copy.frame_count;
    atlas->info.clips = atlas->clips;
    atlas->info.clip_count++;
    sw_index_add(&atlas->clip_names.whole, copy.name, name_length, index);
    return index;
}

sw_patch_view sw_view_patch(const sw_atlas *atlas, const sw_frame *frame) {
    const sw_page *page = &atlas->pages[frame->page];
    ptrdiff_t pixel = 4, row = pixel * page->width;
    const uint8_t *corner = page->pixels + frame->stored.y * row + frame->stored.x * pixel;
    ptrdiff_t last_column = (frame->stored.width - 1) * pixel;
    ptrdiff_t last_row = (frame->stored.height - 1) * row;
    switch (frame->turns) {
    case 1:
        return (sw_patch_view){corner + last_column, row, -pixel};
    case 2:
        return (sw_patch_view){corner + last_column + last_row, -pixel, -row};
    case 3:
        return (sw_patch_view){corner + last_row, -row, pixel};
    default:
        return (sw_patch_view){corner, pixel, row};
    }
}

void sw_atlas_read(const sw_atlas *atlas, int frame, sw_rect area, uint8_t *pixels,
                   ptrdiff_t stride) {
    sw_atlas_read_as(atlas, frame, area, pixels, stride, SW_READ_COLORS);
}

void sw_atlas_read_as(const sw_atlas *atlas, int frame, sw_rect area, uint8_t *pixels,
                      ptrdiff_t stride, sw_reading reading) {
    for (int y = 0; y < area.height && area.width > 0; y++)
        memset(pixels + y * stride, 0, (size_t)area.width * 4);
    if (frame < 0 || frame >= atlas->info.frame_count)
        return;
    sw_rect patch = atlas->frames[frame].patch;
    int64_t left = SW_MAX(area.x, patch.x), top = SW_MAX(area.y, patch.y);
    int64_t right = SW_MIN((int64_t)area.x + area.width, patch.x + patch.width);
    int64_t bottom = SW_MIN((int64_t)area.y + area.height, patch.y + patch.height);
    if (left >= right || top >= bottom)
        return;

    sw_patch_view view = sw_view_patch(atlas, &atlas->frames[frame]);
    const sw_page *page = &atlas->pages[atlas->frames[frame].page];
    const uint8_t *images[] = {page->pixels, page->straight, page->normals};
    if (!images[reading])
        return;
    view.origin = images[reading] + (view.origin - page->pixels);
    for (int64_t y = top; y < bottom; y++) {
        const uint8_t *from =
            view.origin + (y - patch.y) * view.down + (left - patch.x) * view.right;
        uint8_t *to = pixels + (y - area.y) * stride + (left - area.x) * 4;
        if (view.right == 4)
            memcpy(to, from, (size_t)(right - left) * 4);
        else
            for (int64_t x = 0; x < right - left; x++)
                memcpy(to + x * 4, from + x * view.right, 4);
    }
}
