#include "app/stage/inputs.h"

#include "app/platform/interrupts.h"
#include "base/error.h"
#include "base/file.h"

#include <string.h>

static const char *find_in_sheets(const sw_atlas *atlas, const char *path) {
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    for (int i = 0; i < info->file_count; i++)
        if (sw_same_file(path, info->files[i]))
            return info->files[i];
    const sw_sheet_info *sheet;
    for (int i = 0; (sheet = sw_atlas_sheet(atlas, i)); i++)
        if (sheet->descriptor_beside && sw_same_file(path, sheet->descriptor_beside))
            return sheet->descriptor_beside;
    return NULL;
}

static const char *find_in_shaders(const sw_renderer *renderer, const char *path) {
    const char *file;
    for (int i = 0; (file = sw_renderer_shader_file(renderer, i)); i++)
        if (sw_same_file(path, file))
            break;
    return file;
}

/* The images of --set, which may not have been read yet. */
static const char *find_in_settings(const text_list *settings, const char *path) {
    for (int i = 0; i < settings->count; i++) {
        const char *value = strchr(settings->items[i], '=') + 1;
        if (sw_same_file(path, value))
            return value;
    }
    return NULL;
}

static bool is_picture(const char *path) {
    return sw_path_ends_with(path, ".png") || sw_path_ends_with(path, ".gif");
}

/* A folder of frames is among the atlas's files, and so is each folder below it. Pictures are
 * passed over by name, since there may be thousands, for each of thousands of outputs. */
static const char *find_folder_that_takes(const sw_atlas *atlas, const char *path) {
    if (!is_picture(path) || *sw_path_name(path) == '.')
        return NULL;
    char folder[SW_LONGEST_PATH];
    sw_path_folder(path, folder);
    const sw_atlas_info *info = sw_atlas_describe(atlas);
    for (int i = 0; i < info->file_count; i++)
        if (!is_picture(info->files[i]) && sw_same_file(folder, info->files[i]))
            return info->files[i];
    return NULL;
}

bool stage_check_output_among(const stage *stage, const sw_atlas *sheets, const char *path,
                              sw_error *error) {
    char target[SW_LONGEST_PATH];
    const char *input = NULL;
    if (sw_path_kind_of(path) == SW_PATH_FILE) {
        input = find_in_shaders(stage->renderer, path);
        input = input ? input : find_in_settings(&stage->options.settings, path);
        if (stage->options.font && sw_same_file(path, stage->options.font))
            input = stage->options.font;
        input = input || !sheets ? input : find_in_sheets(sheets, path);
    }
    if (input)
        return sw_fail(error, SW_ERROR_FILE,
                       "%s: cannot write: that would replace the input %s; write to another name",
                       path, input);
    interrupts_hold();
    bool is_writable = sw_check_writable(path, target, error);
    interrupts_release();
    const char *folder = is_writable && sheets ? find_folder_that_takes(sheets, target) : NULL;
    if (folder)
        return sw_fail(error, SW_ERROR_FILE,
                       "%s: cannot write: it would become a frame of the folder %s; write outside "
                       "that folder",
                       path, folder);
    return is_writable;
}

bool stage_check_output(const stage *stage, const char *path, sw_error *error) {
    /* The built-in sheet's files are not on disk. */
    return stage_check_output_among(stage, stage->options.sheet ? stage->atlas : NULL, path, error);
}
