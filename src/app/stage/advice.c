/* What the user is told about their sheets. */
#include "app/stage/sheet.h"

#include "app/support/messages.h"
#include "app/support/system.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SHEETS_ADVISED = 3 };

/* Whether the sheets are several uncut images, each with a number at the end of its name. */
static bool are_loose_frames(const sw_atlas *atlas) {
    const sw_sheet_info *sheet;
    for (int i = 0; (sheet = sw_atlas_sheet(atlas, i)); i++) {
        size_t length = strlen(sheet->name);
        if (sheet->frame_count > 1 || sheet->descriptor_beside || !length ||
            !isdigit((unsigned char)sheet->name[length - 1]))
            return false;
    }
    return sw_atlas_sheet(atlas, 1) != NULL;
}

static void begin_hint(sw_text *line, const sw_sheet_info *sheet) {
    sw_text_print(line, "%s%s", line->length ? "; " : "", sheet->path);
}

static void advise_on_cut(sw_text *line, const sw_sheet_info *sheet, const sw_page *image) {
    int columns = sheet->likely_columns, rows = sheet->likely_rows;
    begin_hint(line, sheet);
    if (!strcmp(sheet->format, "folder"))
        sw_text_print(line, " is read as a frame for each image, but holds a descriptor: try %s",
                      sheet->descriptor_beside);
    else if (sheet->descriptor_beside)
        sw_text_print(line, " is read as one frame, but has a descriptor beside it: try %s",
                      sheet->descriptor_beside);
    else
        sw_text_print(line, " is read as one frame, but seems to hold %d cells of %dx%d: %s %dx%d",
                      columns * rows, image->width / columns, image->height / rows,
                      IN_BROWSER ? "the panel can cut it" : "try --grid", columns, rows);
}

static void advise(sw_text *line, const options *options, const sw_atlas *atlas) {
    bool knows_cut =
        options->cut.columns || options->cut.cell_width || options->scene == &scroll_scene;
    if (!knows_cut && !options->own_count && are_loose_frames(atlas)) {
        sw_text_print(line, "each image is a sheet of one frame; to play them as frames of a "
                            "clip, give their folder");
        knows_cut = true;
    }
    int advised = 0;
    const sw_sheet_info *sheet;
    for (int i = 0; (sheet = sw_atlas_sheet(atlas, i)); i++) {
        bool uncut = !knows_cut && (sheet->descriptor_beside || sheet->likely_columns);
        bool is_sliced = sheet->frame_count == 1 && sheet->slice_count > 1;
        if ((!uncut && !is_sliced && !sheet->seems_premultiplied) || ++advised > SHEETS_ADVISED)
            continue;
        if (uncut)
            advise_on_cut(line, sheet, &sw_atlas_describe(atlas)->pages[sheet->first_page]);
        if (is_sliced) {
            begin_hint(line, sheet);
            sw_text_print(line, " is read as one frame, but has %d slices: %s", sheet->slice_count,
                          IN_BROWSER ? "add &slices to the address" : "try --slices");
        }
        if (sheet->seems_premultiplied) {
            begin_hint(line, sheet);
            sw_text_print(line,
                          " seems to have premultiplied alpha: if its soft edges and glows "
                          "look grey, %s",
                          IN_BROWSER ? "add &premultiplied to the address" : "try --premultiplied");
        }
    }
    if (advised > SHEETS_ADVISED)
        sw_text_print(line, "; and likewise %d more", advised - SHEETS_ADVISED);
}

bool sheet_advice(const options *options, const sw_atlas *atlas, char *text, size_t size) {
    sw_text line = {0};
    if (options->sheet)
        advise(&line, options, atlas);
    snprintf(text, size, "%s", line.chars ? line.chars : "");
    free(line.chars);
    sw_mask_controls(text, false);
    return *text != '\0';
}

void sheet_warn(const options *options, const sw_atlas *atlas) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    for (int i = 0; i < info->warning_count; i++)
        say("warning: %s", info->warnings[i]);
    char hint[1024];
    if (sheet_advice(options, atlas, hint, sizeof hint))
        say("%s", hint);
}
