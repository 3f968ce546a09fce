/* An atlas is its own recipe: its sheets keep their descriptors, and whatever lies past the last
 * sheet's pages, frames and clips was added by the caller. */
#include "atlas/sheets/sheet.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Where each of a sheet's frames has gone. Frames can share a name, so their own place is tried
 * first. Sheets can too, so names are looked up in this one alone. */
static bool follow_frames(const sw_atlas *old, const sw_atlas *fresh, int sheet, int *places,
                          sw_error *error) {
    const sw_sheet_info *was = &old->sheets[sheet].info, *is = &fresh->sheets[sheet].info;
    sw_index by_name = {0};
    if (!sw_index_reserve(&by_name, is->frame_count, error))
        return false;
    for (int i = is->first_frame; i < is->first_frame + is->frame_count; i++)
        sw_index_add(&by_name, fresh->frames[i].name, strlen(fresh->frames[i].name), i);
    for (int i = 0; i < was->frame_count; i++) {
        const char *name = old->frames[was->first_frame + i].name;
        bool stayed = i < is->frame_count && !strcmp(fresh->frames[is->first_frame + i].name, name);
        places[was->first_frame + i] =
            stayed ? is->first_frame + i : sw_index_find(&by_name, name, strlen(name));
    }
    free(by_name.slots);
    return true;
}

/* A page keeps its place within its sheet, or else among the caller's pages, which come last. */
static int follow_page(const sw_atlas *old, const sw_atlas *fresh, int page) {
    const sw_sheet *was = sw_sheet_of_page(old, page);
    if (!was)
        return page + fresh->info.page_count - old->info.page_count;
    const sw_sheet_info *is = &fresh->sheets[was - old->sheets].info;
    page -= was->info.first_page;
    return page < is->page_count ? is->first_page + page : SW_NO_PAGE;
}

static int add_frame_again(const sw_atlas *old, sw_atlas *fresh, const sw_frame *frame,
                           sw_error *error) {
    if (!frame->width) /* a label's own */
        return sw_atlas_add_glyph(fresh, (sw_page){.name = frame->name}, (sw_vec2){0, 0}, error);
    int page = follow_page(old, fresh, frame->page);
    if (page == SW_NO_PAGE) {
        sw_set_error(error, SW_ERROR_FORMAT,
                     "%s: is no longer a page of its sheet, but frame \"%.200s\" lies on it",
                     old->pages[frame->page].name, frame->name);
        return SW_NO_FRAME;
    }
    int index = sw_atlas_add_frame(fresh, frame->name, page, frame->stored, NULL, error);
    if (index != SW_NO_FRAME) {
        fresh->frames[index].pivot_x = frame->pivot_x;
        fresh->frames[index].pivot_y = frame->pivot_y;
    }
    return index;
}

static bool add_clip_again(const sw_atlas *old, sw_atlas *fresh, sw_clip clip, const int *places,
                           sw_error *error) {
    for (int i = 0; i < clip.frame_count; i++) {
        const sw_frame *frame = &old->frames[clip.frames[i]];
        if (places[clip.frames[i]] == SW_NO_FRAME)
            return sw_fail(error, SW_ERROR_FORMAT,
                           "%s: no longer has frame \"%.200s\", which clip \"%.200s\" shows",
                           sw_sheet_label(&sw_sheet_of_page(old, frame->page)->desc), frame->name,
                           clip.name);
    }
    int *frames = sw_allocate((size_t)clip.frame_count, sizeof *frames, error);
    for (int i = 0; frames && i < clip.frame_count; i++)
        frames[i] = places[clip.frames[i]];
    clip.frames = frames;
    bool added = frames && sw_atlas_add_clip(fresh, &clip, error) != SW_NO_CLIP;
    free(frames);
    return added;
}

static bool repeat_additions(const sw_atlas *old, sw_atlas *fresh, sw_error *error) {
    const sw_sheet_info *last = &old->sheets[old->sheet_count - 1].info;
    int *places = sw_allocate((size_t)old->info.frame_count, sizeof *places, error);
    bool going = places != NULL;
    for (int i = 0; going && i < old->sheet_count; i++)
        going = follow_frames(old, fresh, i, places, error);
    for (int i = last->first_page + last->page_count; going && i < old->info.page_count; i++)
        going = sw_atlas_copy_page(fresh, old->pages[i], error) != SW_NO_PAGE;
    for (int i = last->first_frame + last->frame_count; going && i < old->info.frame_count; i++) {
        places[i] = add_frame_again(old, fresh, &old->frames[i], error);
        going = places[i] != SW_NO_FRAME;
    }
    for (int i = last->first_clip + last->clip_count; going && i < old->info.clip_count; i++)
        going = add_clip_again(old, fresh, old->clips[i], places, error);
    free(places);
    return going;
}

sw_atlas *sw_atlas_load_again(const sw_atlas *atlas, sw_error *error) {
    sw_error cause = {0};
    sw_sheet_desc *sheets = sw_allocate((size_t)atlas->sheet_count, sizeof *sheets, &cause);
    for (int i = 0; sheets && i < atlas->sheet_count; i++)
        sheets[i] = atlas->sheets[i].desc;
    sw_atlas *fresh = sheets ? sw_build_atlas(sheets, atlas->sheet_count, atlas, &cause) : NULL;
    free(sheets);
    if (fresh && repeat_additions(atlas, fresh, &cause))
        return fresh;
    sw_atlas_destroy(fresh);
    if (error)
        *error = cause;
    return NULL;
}
