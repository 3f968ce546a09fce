/* Aseprite's slices: as pivots, or as frames of their own. */
#include "atlas/formats/tags.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* The frames of a run on which a key holds. One with no size hides its slice. */
static void find_span(const sw_annotations *notes, const sw_run *run, const sw_slice_key *key,
                      int *first, int *end) {
    const bool holds = key->file == run->file && key->width != 0 && key->height != 0;
    *first = sw_place_in_run(notes, run, key->from);
    *end = holds ? sw_place_in_run(notes, run, isnan(key->until) ? INFINITY : key->until) : *first;
}

/* The first frame from `frame` on that no slice has given a pivot. `taken` holds, for each frame,
 * how far on to look next; the jumps grow, so that many slices do not each walk every frame. */
static int next_free(int *taken, int frame) {
    while (taken[frame]) {
        taken[frame] += taken[frame + taken[frame]];
        frame += taken[frame];
    }
    return frame;
}

static bool apply_key(sw_loader *loader, const sw_annotations *notes, const sw_slice_key *key,
                      int *taken) {
    for (int i = 0, first, end; i < notes->run_count && !isnan(key->pivot_x); i++) {
        find_span(notes, &notes->runs[i], key, &first, &end);
        for (int frame = next_free(taken, first); frame < end; frame = next_free(taken, frame)) {
            taken[frame] = 1;
            if (!sw_set_pivot(loader, frame, key->x + key->pivot_x, key->y + key->pivot_y))
                return false;
        }
    }
    return true;
}

/* Each frame takes the pivot of the first key that holds on it. */
bool sw_apply_pivots(sw_loader *loader, const sw_annotations *notes) {
    size_t frames = (size_t)loader->atlas->info.frame_count;
    int *taken = sw_allocate(frames + 1, sizeof *taken, loader->error);
    bool going = taken != NULL;
    for (int i = 0; going && i < notes->key_count; i++)
        going = apply_key(loader, notes, &notes->keys[i], taken);
    free(taken);
    return going;
}

/* The sheet as it was, while its slices take its place. */
typedef struct cutting {
    sw_loader *loader;
    sw_frame *frames;
    sw_clip *clips;
    int frame_count, clip_count;
    int *cut; /* for each of those frames, the latest that was cut from it */
    int *listed;
    double *durations;
    int64_t steps;
} cutting;

/* Aseprite never turns a frame. */
static bool cut_frame(cutting *old, const sw_slice_key *key, int index) {
    sw_loader *loader = old->loader;
    const sw_frame *from = &old->frames[index];
    const sw_rect patch = from->patch;
    const double left = fmax(key->x, patch.x), top = fmax(key->y, patch.y);
    char name[256];
    snprintf(name, sizeof name, old->frame_count > 1 ? "%.200s %d" : "%.200s", key->name, index);
    const sw_stated_frame frame = {
        name,
        loader->atlas->info.page_count - 1 - from->page,
        from->stored.x + left - patch.x,
        from->stored.y + top - patch.y,
        fmax(fmin(key->x + key->width, patch.x + patch.width) - left, 0),
        fmax(fmin(key->y + key->height, patch.y + patch.height) - top, 0),
        0,
        true,
        left - key->x,
        top - key->y,
        key->width,
        key->height};
    old->cut[index] = loader->atlas->info.frame_count;
    return sw_add_frame(loader, &frame) &&
           sw_set_pivot(loader, old->cut[index], key->pivot_x, key->pivot_y);
}

/* Each of the sheet's clips, as far as the slice, whose frames begin at `first`, is in it. */
static bool add_slice_clips(cutting *old, const char *slice, int first) {
    bool going = true;
    for (const sw_clip *from = old->clips; going && from < old->clips + old->clip_count; from++) {
        sw_clip clip = {NULL, 0, old->listed, old->durations, from->direction, from->repeat};
        if ((old->steps += from->frame_count) > 16 * (int64_t)SW_MAX_LISTED_FRAMES)
            return sw_over_limit(old->loader,
                                 "its slices times its clips' frames are over the limit");
        for (int i = 0; i < from->frame_count; i++)
            if (old->cut[from->frames[i]] >= first) {
                old->listed[clip.frame_count] = old->cut[from->frames[i]];
                old->durations[clip.frame_count++] = from->durations_ms[i];
            }
        sw_text text = {0};
        sw_text_print(&text, old->clip_count > 1 ? "%s/%s" : "%s", slice, from->name);
        char *name = sw_text_finish(&text, old->loader->error);
        clip.name = name;
        going = name && (!clip.frame_count || sw_add_clip(old->loader, &clip));
        free(name);
    }
    return going;
}

static bool cut_all(cutting *old, const sw_annotations *notes) {
    const sw_slice_key *end_of_keys = notes->keys + notes->key_count;
    for (int i = 0; i < old->frame_count; i++)
        old->cut[i] = -1;
    for (const sw_slice_key *key = notes->keys, *start = key; key < end_of_keys; start = key) {
        const int first_cut = old->loader->atlas->info.frame_count;
        for (; key < end_of_keys && key->slice == start->slice; key++)
            for (int i = 0, first, end; i < notes->run_count; i++)
                for (find_span(notes, &notes->runs[i], key, &first, &end); first < end; first++)
                    if (!cut_frame(old, key, first))
                        return false;
        if (!add_slice_clips(old, start->name, first_cut))
            return false;
    }
    return true;
}

bool sw_cut_slices(sw_loader *loader, const sw_annotations *notes) {
    sw_atlas *atlas = loader->atlas;
    const size_t count = (size_t)atlas->info.frame_count;
    cutting old = {
        loader,    atlas->frames, atlas->clips, atlas->info.frame_count, atlas->info.clip_count,
        .steps = 0};
    atlas->frames = NULL;
    atlas->info.frame_count = atlas->frame_capacity = 0;
    atlas->clips = NULL;
    atlas->info.clip_count = atlas->clip_capacity = atlas->listed_frames = 0;
    free(atlas->clip_names.whole.slots);
    atlas->clip_names.whole = (sw_index){0};
    bool done = (old.cut = sw_allocate(count, sizeof(int), loader->error)) &&
                (old.listed = sw_allocate(count, sizeof(int), loader->error)) &&
                (old.durations = sw_allocate(count, sizeof(double), loader->error)) &&
                cut_all(&old, notes);
    void *arrays[] = {old.frames, old.clips, old.cut, old.listed, old.durations};
    for (int i = 0; i < SW_COUNT_OF(arrays); i++)
        free(arrays[i]);
    return done;
}
