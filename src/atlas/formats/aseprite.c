/* Aseprite's JSON: frames with durations, tags for clips, and slices for pivots. */
#include "atlas/formats/formats.h"
#include "atlas/formats/json.h"
#include "atlas/formats/tags.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cJSON *first_in(const cJSON *object, const char *key) {
    const cJSON *list = sw_json_member(object, key);
    return list ? list->child : NULL;
}

bool sw_is_aseprite(const cJSON *root) {
    for (const cJSON *entry = first_in(root, "frames"); entry; entry = entry->next)
        if (sw_json_member(entry, "duration"))
            return true;
    return sw_json_member(sw_json_member(root, "meta"), "frameTags") != NULL;
}

/* Inner padding widens `frame` on every side, and shows only as a difference in size. */
static void remove_inner_padding(const cJSON *entry, sw_stated_frame *frame) {
    const cJSON *kept = sw_json_member(entry, "spriteSourceSize");
    double extra = frame->width - sw_json_number(kept, "w");
    if (extra > 0 && extra == frame->height - sw_json_number(kept, "h") && fmod(extra, 2) == 0) {
        frame->x += extra / 2;
        frame->y += extra / 2;
        frame->width -= extra;
        frame->height -= extra;
    }
}

static void read_durations(sw_loader *loader, const cJSON *entry, double *durations) {
    for (int i = 0; entry; entry = entry->next, i++) {
        double stated = sw_json_number(entry, "duration");
        durations[i] = stated > 0 ? stated : loader->atlas->default_ms;
        if (!(stated > 0) && sw_json_member(entry, "duration"))
            sw_warn(loader, "frame \"%.200s\" has no duration above 0, so it lasts %g ms",
                    loader->atlas->frames[i].name, durations[i]);
    }
}

static sw_direction direction_of(sw_loader *loader, const cJSON *tag, const char *name) {
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *word = sw_json_string(tag, "direction");
    for (int i = 0; word && i < SW_COUNT_OF(words); i++)
        if (!strcmp(word, words[i]))
            return (sw_direction)i;
    if (sw_json_member(tag, "direction"))
        sw_warn(loader, "tag \"%.200s\" has the unknown direction \"%.40s\", so it plays forward",
                name, word ? word : "");
    return SW_FORWARD;
}

static bool read_tag(sw_loader *loader, const cJSON *entry, sw_tag *tag) {
    const char *name = sw_json_string(entry, "name");
    double from = trunc(sw_json_number(entry, "from")), to = trunc(sw_json_number(entry, "to"));
    if (!name || isnan(from) || isnan(to))
        return sw_malformed(loader, "tag \"%.200s\" needs a \"name\", \"from\" and \"to\"",
                            name ? name : "");
    double repeat = sw_json_member(entry, "repeat") ? sw_json_number(entry, "repeat") : 0;
    if (!(repeat >= 0) || repeat != trunc(repeat))
        return sw_malformed(loader, "tag \"%.200s\" needs a whole number from 0 for \"repeat\"",
                            name);
    *tag = (sw_tag){
        name, from, to, direction_of(loader, entry, name), (int)fmin(repeat, SW_MAX_REPEAT + 1), 0};
    return true;
}

static bool read_tags(sw_loader *loader, const cJSON *entry, sw_annotations *notes) {
    for (int capacity = 0; entry; entry = entry->next)
        if (!sw_reserve(&notes->tags, &capacity, notes->tag_count + 1, sizeof(sw_tag),
                        loader->error) ||
            !read_tag(loader, entry, &notes->tags[notes->tag_count++]))
            return false;
    return true;
}

/* A key holds from its own frame until the next key's. */
static bool read_key(sw_loader *loader, const cJSON *entry, sw_slice_key *key) {
    const cJSON *bounds = sw_json_member(entry, "bounds"), *pivot = sw_json_member(entry, "pivot");
    *key = (sw_slice_key){key->name,
                          key->slice,
                          0,
                          sw_json_number(entry, "frame"),
                          sw_json_number(entry->next, "frame"),
                          sw_json_number(bounds, "x"),
                          sw_json_number(bounds, "y"),
                          sw_json_number_or(bounds, "w", 1),
                          sw_json_number_or(bounds, "h", 1),
                          sw_json_number(pivot, "x"),
                          sw_json_number(pivot, "y")};
    return !(pivot || loader->sheet->slices) ||
           !isnan(key->from + key->x + key->y + (pivot ? key->pivot_x + key->pivot_y : 0)) ||
           sw_malformed(loader, "a slice's key needs a \"frame\", and \"x\" and \"y\" in "
                                "\"bounds\" and \"pivot\"");
}

static bool read_slices(sw_loader *loader, const cJSON *slice, sw_annotations *notes) {
    for (int capacity = 0, index = 0; slice; slice = slice->next, index++)
        for (const cJSON *entry = first_in(slice, "keys"); entry; entry = entry->next) {
            const char *name = sw_json_string(slice, "name");
            if (!sw_reserve(&notes->keys, &capacity, notes->key_count + 1, sizeof(sw_slice_key),
                            loader->error))
                return false;
            notes->keys[notes->key_count] = (sw_slice_key){name ? name : "slice", .slice = index};
            if (!read_key(loader, entry, &notes->keys[notes->key_count++]))
                return false;
        }
    return true;
}

static bool annotate(sw_loader *loader, const cJSON *frames, const cJSON *meta) {
    double *durations =
        sw_allocate((size_t)loader->atlas->info.frame_count, sizeof *durations, loader->error);
    if (!durations)
        return false;
    read_durations(loader, frames, durations);
    sw_annotations notes = {.durations = durations};
    bool done = read_tags(loader, first_in(meta, "frameTags"), &notes) &&
                read_slices(loader, first_in(meta, "slices"), &notes) &&
                sw_read_export_names(loader, &notes, sw_json_member(meta, "layers")) &&
                sw_apply_annotations(loader, notes);
    void *arrays[] = {durations, notes.tags, notes.keys, notes.runs, notes.numbers};
    for (int i = 0; i < SW_COUNT_OF(arrays); i++)
        free(arrays[i]);
    return done;
}

bool sw_load_aseprite(sw_loader *loader, const cJSON *root) {
    loader->atlas->info.format = "aseprite";
    const cJSON *meta = sw_json_member(root, "meta"), *frames = sw_json_member(root, "frames");
    sw_polygons polygons = {0}; /* which a packer that also gives durations may have */
    bool loaded = sw_json_add_frames(loader, meta, frames, remove_inner_padding, &polygons);
    if (loaded && loader->atlas->info.frame_count)
        loaded = sw_cut_out_polygons(loader, &polygons) && annotate(loader, frames->child, meta);
    sw_free_polygons(&polygons);
    return loaded;
}
