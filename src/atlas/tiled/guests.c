/* The sheets that objects name. Each is loaded as any sheet is, and then moved into the map's. */
#include "atlas/formats/formats.h"
#include "atlas/sheets/sheet.h"
#include "atlas/tiled/gaits.h"
#include "atlas/tiled/reader.h"

#include "base/memory.h"
#include "base/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void read_pair(sw_tiled *in, sw_properties properties, const char *name, int *first,
                      int *second) {
    const char *text = sw_property_text(properties, name);
    if (!text)
        return;
    char *end;
    const long across = strtol(text, &end, 10), down = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || SW_MIN(across, down) < 1 || SW_MAX(across, down) > SW_MAX_IMAGE_SIDE)
        sw_tiled_refuse(in, SW_ERROR_FORMAT,
                        "its property %s is \"%.100s\"; make it two whole numbers, such as 4x2",
                        name, text);
    *first = in->failed ? 0 : (int)across;
    *second = in->failed ? 0 : (int)down;
}

static sw_vec2 read_pivot(sw_tiled *in, sw_properties properties) {
    const sw_property *found = sw_property_find(properties, "pivot");
    if (found && found->count == 2 && fabs(found->numbers[0]) + fabs(found->numbers[1]) < 1e3)
        return (sw_vec2){(float)found->numbers[0], (float)found->numbers[1]};
    if (found && *found->text)
        sw_tiled_refuse(in, SW_ERROR_FORMAT,
                        "its property pivot is \"%.100s\"; make it two fractions, such as 0.5,1",
                        found->text);
    return (sw_vec2){NAN, NAN};
}

static const char *prefixed(sw_tiled *in, const char *path, const char *name) {
    const char *base = sw_base_name(path);
    char whole[512];
    const int length = snprintf(whole, sizeof whole, "%.*s/%.200s",
                                (int)SW_MIN(strcspn(base, "."), 200), base, name);
    const char *kept =
        sw_arena_text(&in->loader->atlas->arena, whole, (size_t)length, in->loader->error);
    return sw_tiled_check(in, kept != NULL) ? kept : NULL;
}

/* A frame with no pivot of its own is given one at its feet. */
static void move_frames(sw_tiled *in, const sw_sheet_desc *desc, sw_atlas *from, int first_page) {
    sw_atlas *to = in->loader->atlas;
    const int first = to->info.frame_count, count = from->info.frame_count;
    sw_tiled_check(in, sw_check_frame_count(in->loader, count) &&
                           sw_reserve(&to->frames, &to->frame_capacity, first + count,
                                      sizeof(sw_frame), in->loader->error));
    for (int i = 0; !in->failed && i < count; i++) {
        sw_frame frame = from->frames[i];
        frame.name = prefixed(in, desc->path, frame.name);
        frame.page += first_page;
        if (!desc->pivot && frame.pivot_x == (float)frame.width / 2 &&
            frame.pivot_y == (float)frame.height / 2)
            frame.pivot_y = (float)frame.height;
        to->frames[to->info.frame_count++] = frame;
    }
    for (int i = 0; !in->failed && i < from->info.clip_count; i++) {
        sw_clip clip = from->clips[i];
        for (int n = 0; n < clip.frame_count; n++)
            ((int *)clip.frames)[n] += first;
        clip.name = prefixed(in, desc->path, clip.name);
        sw_tiled_check(in,
                       clip.name && sw_atlas_push_clip(to, &clip, in->loader->error) != SW_NO_CLIP);
    }
}

static void move_in(sw_tiled *in, const sw_sheet_desc *desc, sw_atlas *from) {
    sw_loader *loader = in->loader;
    const int first_page = loader->atlas->info.page_count;
    for (int i = 0; !in->failed && i < from->info.file_count; i++)
        sw_tiled_check(in, sw_note_file(loader, from->files[i]) != NULL);
    for (int i = 0; !in->failed && i < from->info.warning_count; i++)
        sw_warn(loader, "%s", from->warnings[i]);
    for (int i = 0; !in->failed && i < from->info.page_count; i++)
        sw_tiled_check(in, sw_take_page(loader, &from->pages[i]));
    if (!in->failed)
        move_frames(in, desc, from, first_page);
}

static sw_atlas *load(sw_tiled *in, const sw_sheet_desc *desc) {
    const sw_loader *outer = in->loader;
    sw_error cause = {0};
    sw_loader loader = {.sheet = desc,
                        .path = desc->path,
                        .finder = outer->finder,
                        .error = &cause,
                        .is_guest = true,
                        .texels_before = outer->texels_before + outer->atlas->page_texels};
    if (!sw_is_folder(&loader) && !sw_finder_has(outer->finder, desc->path))
        sw_tiled_refuse(
            in, SW_ERROR_FILE,
            "its sheet \"%.200s\" is missing; correct the path, or put it in the same folder",
            desc->path);
    else if (sw_check_sheet(desc, &cause) && sw_open_sheet(&loader) && sw_finish_sheet(&loader))
        return loader.atlas;
    sw_tiled_refuse(in, cause.code == SW_ERROR_ARGUMENT ? SW_ERROR_FORMAT : cause.code, "%s",
                    cause.message);
    sw_close_sheet(&loader);
    return NULL;
}

static const sw_guest *find_guest(sw_tiled *in, sw_properties properties, const char *path) {
    sw_sheet_desc desc = {path, .clips = sw_property_text(properties, "clips"),
                          .cut.fps = sw_property_within(in, properties, "fps", 0, 0.001, 100000)};
    sw_atlas_desc *cut = &desc.cut;
    read_pair(in, properties, "grid", &cut->columns, &cut->rows);
    read_pair(in, properties, "cell", &cut->cell_width, &cut->cell_height);
    cut->margin = (int)sw_property_within(in, properties, "margin", 0, 0, SW_MAX_IMAGE_SIDE);
    cut->spacing = (int)sw_property_within(in, properties, "spacing", 0, 0, SW_MAX_IMAGE_SIDE);
    const sw_vec2 pivot = read_pivot(in, properties);
    desc.pivot = sw_property_text(properties, "pivot") ? &pivot : NULL;
    char key[2 * SW_LONGEST_PATH];
    snprintf(key, sizeof key, "%d %d %d %d %d %d %g %g %g %s %s", cut->columns, cut->rows,
             cut->cell_width, cut->cell_height, cut->margin, cut->spacing, cut->fps, pivot.x,
             pivot.y, path, desc.clips ? desc.clips : "");
    for (int i = 0; i < in->guest_count; i++)
        if (!strcmp(in->guests[i].key, key))
            return &in->guests[i];
    if (in->guest_count == SW_MOST_MAP_FILES)
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "has more than the limit of %d sheets",
                        SW_MOST_MAP_FILES);
    sw_atlas *atlas = in->failed ? NULL : load(in, &desc);
    if (!atlas)
        return NULL;
    sw_guest *guest = &in->guests[in->guest_count++];
    *guest = (sw_guest){sw_tiled_keep(in, key), atlas, in->loader->atlas->info.clip_count};
    if (atlas->info.likely_columns && !sw_property_text(properties, "effect"))
        sw_warn(in->loader,
                "%s: its sheet is read as one frame, but seems to hold cells: add the property "
                "grid, as %dx%d",
                in->where, atlas->info.likely_columns, atlas->info.likely_rows);
    move_in(in, &desc, atlas);
    return guest;
}

static void refuse_clip(sw_tiled *in, const sw_atlas *atlas, const char *name) {
    enum { LISTED = 30 };
    if (in->failed)
        return;
    sw_tiled_refuse(in, SW_ERROR_FORMAT, "its sheet has no clip \"%.200s\"; the clips are:", name);
    for (int i = 0; i < SW_MIN(atlas->info.clip_count, LISTED); i++)
        sw_add_to_error(in->loader->error, "%s %.60s", i ? "," : "", atlas->clips[i].name);
    if (atlas->info.clip_count > LISTED)
        sw_add_to_error(in->loader->error, " and more, which inspect lists");
}

static void read_crowd(sw_tiled *in, sw_thing *thing, const sw_guest *guest, const char *clip) {
    const sw_map_shape shape = thing->shown.shape;
    const sw_box box = thing->shown.bounds;
    if (shape >= SW_MAP_TILE || (box.low.x == box.high.x && box.low.y == box.high.y))
        sw_tiled_refuse(
            in, SW_ERROR_FORMAT,
            "a crowd needs room to wander; give it to a shape with a size, or to a line");
    if ((in->crowd += thing->crowd) > SW_LARGEST_CROWD)
        sw_tiled_refuse(in, SW_ERROR_LIMIT, "with it, the crowds pass the limit of %d",
                        SW_LARGEST_CROWD);
    thing->speed = (float)sw_property_within(in, thing->shown.properties, "speed", -1, 0, 1e6);
    thing->gait_count = sw_find_gaits(guest->atlas, clip, guest->first_clip, NULL);
    if (!thing->gait_count)
        refuse_clip(in, guest->atlas, clip);
    sw_gait *gaits = sw_tiled_take(in, (size_t)thing->gait_count, sizeof *gaits);
    if (gaits)
        sw_find_gaits(guest->atlas, clip, guest->first_clip, gaits);
    thing->gaits = gaits;
}

void sw_read_guest(sw_tiled *in, sw_thing *thing) {
    const sw_properties properties = thing->shown.properties;
    const char *path = sw_property_text(properties, "sheet"),
               *clip = sw_property_text(properties, "clip");
    thing->crowd = (int)sw_property_within(in, properties, "crowd", 0, 0, SW_LARGEST_CROWD);
    if (!path && (clip || thing->crowd))
        sw_tiled_refuse(in, SW_ERROR_FORMAT,
                        "its property %s needs a sheet; add the property sheet, of the type file",
                        thing->crowd ? "crowd" : "clip");
    const sw_guest *guest = path && !in->failed ? find_guest(in, properties, path) : NULL;
    if (!guest || in->failed)
        return;
    if (thing->crowd) {
        read_crowd(in, thing, guest, clip);
    } else if (!sw_property_text(properties, "crowd")) {
        const int found = clip ? sw_atlas_clip(guest->atlas, clip) : 0;
        if (found == SW_NO_CLIP)
            refuse_clip(in, guest->atlas, clip);
        thing->clip = guest->first_clip + found;
    }
}
