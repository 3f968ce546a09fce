#include "app/stage/sheet.h"

#include "app/cli/values.h"
#include "app/support/system.h"
#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

extern const sw_file village_files[], map_files[];

enum { FIRE_COLUMNS = 4, FIRE_ROWS = 2, CLIPS_LISTED = 60 };

static bool is_plain(const sw_sheet_info *sheet) {
    return !strcmp(sheet->format, "grid");
}

const sw_sheet_info *sheet_first_plain_image(const sw_atlas *atlas) {
    const sw_sheet_info *sheet;
    for (int i = 0; (sheet = sw_atlas_sheet(atlas, i)); i++)
        if (is_plain(sheet))
            break;
    return sheet;
}

static bool asks_for_grid(const sw_atlas_desc *cut) {
    return cut->columns || cut->cell_width || cut->margin || cut->spacing;
}

bool sheet_is_cut(const options *options) {
    return asks_for_grid(&options->cut) || options->reading.clips;
}

bool sheet_is_precise(const options *options) {
    const bool is_clear =
        options->has_background ? options->background.a < UINT8_MAX : options->scene->one_sprite;
    return options->sheet && is_clear && options->command <= COMMAND_RENDER && !IN_BROWSER;
}

typedef struct loading {
    bool only_if_plain; /* for the cut and the clips that all sheets share */
    bool uncut;
} loading;

/* `own` must last as long as the result. */
static sw_sheet_desc describe(const options *options, int index, loading how, sheet_reading *own) {
    const struct options its = options_of_sheet(options, index);
    const bool is_whole = how.uncut && asks_for_grid(&its.cut);
    *own = its.reading;
    return (sw_sheet_desc){
        .path = options->sheets[index],
        .cut = is_whole ? (sw_atlas_desc){.columns = 1, .rows = 1, .fps = its.cut.fps} : its.cut,
        .clips = is_whole ? NULL : own->clips,
        .pivot = own->has_pivot ? &own->pivot : NULL,
        .color_key = own->color_key.a ? &own->color_key : NULL,
        .premultiplied = own->premultiplied,
        .normals = own->normals,
        .slices = own->slices,
        .precise = sheet_is_precise(options),
        .only_if_plain = how.only_if_plain && own->clips == options->reading.clips &&
                         its.cut.columns == options->cut.columns &&
                         its.cut.cell_width == options->cut.cell_width};
}

static sw_atlas *load_each(const options *options, loading how, sw_error *error) {
    const size_t count = (size_t)options->sheet_count;
    sw_sheet_desc *sheets = sw_allocate(count, sizeof *sheets, error);
    sheet_reading *readings = sheets ? sw_allocate(count, sizeof *readings, error) : NULL;
    for (int i = 0; readings && i < options->sheet_count; i++)
        sheets[i] = describe(options, i, how, &readings[i]);
    sw_atlas *atlas = readings ? sw_atlas_load_sheets(sheets, options->sheet_count, error) : NULL;
    free(sheets);
    free(readings);
    return atlas;
}

/* Among several sheets, the cut and the clips that they share are for the plain images. If there
 * are none, they must be meant for the others, which take the clips and refuse the cut. */
static sw_atlas *load_all(const options *options, bool uncut, sw_error *error) {
    bool choosy = options->sheet_count > 1 && sheet_is_cut(options);
    sw_atlas *atlas = load_each(options, (loading){choosy, uncut}, error);
    if (!atlas || !choosy || sheet_first_plain_image(atlas))
        return atlas;
    sw_atlas_destroy(atlas);
    return load_each(options, (loading){false, uncut}, error);
}

/* The library knows no options, so this finds out whether --clips is at fault. */
static void blame_clips(options options, sw_error *error) {
    options.reading.clips = NULL;
    sw_error cause = *error, unused;
    sw_atlas *atlas = load_all(&options, false, &unused);
    if (atlas)
        sw_set_error(error, cause.code, "--clips: %s", cause.message);
    sw_atlas_destroy(atlas);
}

/* No sheet is likely to be called `render`. */
static void point_out_late_command(const options *options, sw_error *error) {
    for (int i = 0, command; i < options->sheet_count; i++)
        if (read_choice(options->sheets[i], command_names, &command) &&
            sw_path_kind_of(options->sheets[i]) == SW_PATH_MISSING)
            sw_set_error(error, SW_ERROR_ARGUMENT,
                         "there is no sheet \"%s\"; a command, if any, comes first",
                         options->sheets[i]);
}

sw_atlas *sheet_load_as_given(const options *options, sw_error *error) {
    sw_atlas *atlas = load_all(options, false, error);
    if (!atlas && error->code == SW_ERROR_ARGUMENT && options->reading.clips)
        blame_clips(*options, error);
    else if (!atlas)
        point_out_late_command(options, error);
    return atlas;
}

/* The sheet shader divides the whole image evenly, which not every cut does. */
static bool shader_can_cut(const options *options, sw_error *error) {
    sw_atlas *atlas = sheet_load_as_given(options, error);
    if (!atlas)
        return false;
    bool even = true;
    const sw_sheet_info *sheet;
    for (int i = 0; even && (sheet = sw_atlas_sheet(atlas, i)); i++) {
        const sw_page *image = &sw_atlas_describe(atlas)->pages[sheet->first_page];
        const sw_atlas_desc cut = options_of_sheet(options, i).cut;
        even = !is_plain(sheet) || (!cut.margin && !cut.spacing &&
                                    (!cut.cell_width || (image->width % cut.cell_width == 0 &&
                                                         image->height % cut.cell_height == 0)));
    }
    sw_atlas_destroy(atlas);
    return even || sw_fail(error, SW_ERROR_ARGUMENT,
                           "the sheet shader needs cells that fill the image, with no --margin or "
                           "--spacing; try --scene single");
}

sw_atlas *sheet_load(const options *options, sw_error *error) {
    if (!options->sheet && options->scene == &map_scene) {
        int count = 0;
        while (map_files[count].name)
            count++;
        return sw_atlas_load_memory(map_files, count, NULL, error);
    }
    if (!options->sheet) /* its normal map comes last, and would only slow the ports by day */
        return sw_atlas_load_memory(village_files, 2 + options_have_light(options), NULL, error);
    if (options->scene != &sheet_scene || (!asks_for_grid(&options->cut) && !options->own_count))
        return sheet_load_as_given(options, error);
    return shader_can_cut(options, error) ? load_all(options, true, error) : NULL;
}

const scene_kind *sheet_scene_for(const options *options, const sw_atlas *atlas) {
    for (int i = 0; atlas && !options->scene_is_given && sw_atlas_sheet(atlas, i); i++)
        if (!strcmp(sw_atlas_sheet(atlas, i)->format, "map"))
            return &map_scene;
    return options->scene;
}

int sheet_frame_count(const sw_atlas *atlas) {
    int count = 0;
    for (int i = 0; sw_atlas_sheet(atlas, i); i++)
        count += sw_atlas_sheet(atlas, i)->frame_count;
    return count;
}

bool sheet_find_clip(const options *options, const sw_atlas *atlas, int *clip, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    if (options->frame >= sheet_frame_count(atlas))
        return sw_fail(error, SW_ERROR_ARGUMENT, "--frame %d: the sheet's frames are 0 to %d",
                       options->frame, sheet_frame_count(atlas) - 1);
    *clip = options->frame >= 0 ? SW_STILL(options->frame) : SW_NO_CLIP;
    if (!options->clip || (*clip = sw_atlas_clip(atlas, options->clip)) != SW_NO_CLIP)
        return true;
    sw_set_error(error, SW_ERROR_ARGUMENT,
                 "--clip: there is no \"%s\"; the clips are:", options->clip);
    for (int i = 0; i < info->clip_count && i < CLIPS_LISTED; i++)
        sw_add_to_error(error, "%s %s", i ? "," : "", info->clips[i].name);
    if (info->clip_count > CLIPS_LISTED)
        sw_add_to_error(error, " and %d more, which inspect lists",
                        info->clip_count - CLIPS_LISTED);
    return false;
}

bool sheet_shader_grid(const options *options, const sw_atlas *atlas, double grid[2]) {
    if (!options->sheet) {
        bool is_fire = options->frame < 0 && (!options->clip || !strcmp(options->clip, "fire"));
        if (is_fire && grid[0] == 1 && grid[1] == 1) {
            grid[0] = FIRE_COLUMNS;
            grid[1] = FIRE_ROWS;
        }
        return false;
    }
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    int clip = SW_MAX(sw_atlas_clip(atlas, options->clip), 0);
    bool held = options->frame >= 0 && options->frame < info->frame_count;
    const sw_frame *image = &info->frames[held ? options->frame : info->clips[clip].frames[0]];
    int sheet = 0;
    while (sheet + 1 < options->sheet_count &&
           sw_atlas_sheet(atlas, sheet + 1)->first_page <= image->page)
        sheet++;
    const struct options own = options_of_sheet(options, sheet);
    const sw_atlas_desc *cut = &own.cut;
    if (!cut->columns && !cut->cell_width)
        return false;
    grid[0] = SW_MAX(cut->cell_width ? image->width / cut->cell_width : cut->columns, 1);
    grid[1] = SW_MAX(cut->cell_height ? image->height / cut->cell_height : cut->rows, 1);
    return true;
}
