/* What callers do with a loaded atlas. */
#include "atlas/atlas.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void sw_atlas_destroy(sw_atlas *atlas) {
    if (!atlas)
        return;
    for (int i = 0; i < atlas->info.page_count; i++)
        free((void *)atlas->pages[i].pixels);
    free(atlas->frames);
    free(atlas->clips);
    free(atlas->files);
    free(atlas->clips_by_name.slots);
    sw_arena_free(&atlas->arena);
    free(atlas);
}

const sw_atlas_info *sw_atlas_describe(const sw_atlas *atlas) {
    return &atlas->info;
}

int sw_atlas_clip(const sw_atlas *atlas, const char *name) {
    return name ? sw_index_find(&atlas->clips_by_name, name, strlen(name)) : SW_NO_CLIP;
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

int sw_atlas_add_clip(sw_atlas *atlas, const sw_clip *clip, sw_error *error) {
    if (!check_clip(atlas, clip, error))
        return SW_NO_CLIP;
    sw_clip copy = *clip; /* which may be one of the atlas's own, and about to move */
    size_t count = (size_t)copy.frame_count, name_length = strlen(copy.name);
    int index = atlas->info.clip_count;
    double *durations = sw_arena_take(&atlas->arena, count * sizeof *durations, error);
    int *frames = durations ? sw_arena_take(&atlas->arena, count * sizeof *frames, error) : NULL;
    copy.name = frames ? sw_arena_text(&atlas->arena, copy.name, name_length, error) : NULL;
    if (!copy.name || !sw_index_reserve(&atlas->clips_by_name, index + 1, error) ||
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
    sw_index_add(&atlas->clips_by_name, copy.name, name_length, index);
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
