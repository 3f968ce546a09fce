#include "atlas/formats/tags.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PAIRS = 1 << 24 }; /* of a run and a tag or key */

int sw_place_in_run(const sw_annotations *notes, const sw_run *run, double number) {
    int low = run->first, high = run->first + run->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if ((notes->numbers ? notes->numbers[middle] : middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool add_clip(sw_loader *loader, const sw_annotations *notes, const sw_run *run,
                     const sw_tag *tag, int first, int end) {
    sw_text text = {0};
    sw_text_print(&text, "%.*s%s%s", run->prefix_length, run->prefix ? run->prefix : "",
                  run->prefix && *tag->name ? "/" : "", tag->name);
    char *name = sw_text_finish(&text, loader->error);
    const sw_clip clip = {name,           end - first, NULL, notes->durations + first,
                          tag->direction, tag->repeat};
    bool added = name && sw_add_run(loader, clip, first);
    free(name);
    return added;
}

static bool add_tag(sw_loader *loader, const sw_annotations *notes, const sw_run *run,
                    const sw_tag *tag) {
    const int first = sw_place_in_run(notes, run, tag->from);
    const int end = sw_place_in_run(notes, run, tag->to + 1);
    if (!run->skips && (end - first != tag->to + 1 - tag->from || first >= end))
        sw_warn(loader,
                "tag \"%.200s\" runs from %g to %g, but the frames are 0 to %d, so it was %s; "
                "export every frame, empty ones too",
                tag->name, tag->from, tag->to, run->count - 1,
                first >= end ? "dropped" : "cut short");
    return first >= end || add_clip(loader, notes, run, tag, first, end);
}

static bool add_tags(sw_loader *loader, const sw_annotations *notes, const sw_run *run) {
    const int clips = loader->atlas->info.clip_count, end = run->first + run->count;
    if (run->tag >= 0)
        return add_clip(loader, notes, run, &notes->tags[run->tag], run->first, end);
    for (int i = 0; i < notes->tag_count; i++)
        if (notes->tags[i].file == run->file && !add_tag(loader, notes, run, &notes->tags[i]))
            return false;
    return !run->prefix || loader->atlas->info.clip_count > clips ||
           add_clip(loader, notes, run, &(sw_tag){.name = ""}, run->first, end);
}

bool sw_apply_annotations(sw_loader *loader, sw_annotations notes) {
    sw_run whole = {.count = loader->atlas->info.frame_count, .tag = -1};
    int64_t pairs = 0;
    if (!notes.run_count) {
        notes.runs = &whole;
        notes.run_count = 1;
    }
    for (int i = 0; i < notes.run_count; i++)
        pairs += notes.key_count + (notes.runs[i].tag < 0 ? notes.tag_count : 0);
    if (pairs > MOST_PAIRS)
        return sw_over_limit(
            loader, "its layers times its tags and slices are over the limit of %d", MOST_PAIRS);
    /* Clips that replace the tags take their durations from `default`, which has every frame's. */
    bool replaced = loader->sheet->clips && !loader->sheet->only_if_plain;
    for (int i = 0; i < notes.run_count && !replaced; i++)
        if (!add_tags(loader, &notes, &notes.runs[i]))
            return false;
    if (!loader->atlas->info.clip_count &&
        !add_clip(loader, &notes, &whole, &(sw_tag){.name = "default"}, 0, whole.count))
        return false;
    if (loader->sheet->slices && notes.key_count)
        return sw_cut_slices(loader, &notes);
    if (loader->sheet->slices)
        sw_warn(loader, "has no slices, so its frames are whole");
    loader->slice_count = notes.key_count ? notes.keys[notes.key_count - 1].slice + 1 : 0;
    return sw_apply_pivots(loader, &notes);
}
