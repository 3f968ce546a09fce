#include "atlas/formats/godot.h"

#include "base/memory.h"
#include "base/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 32, DEEPEST_ATLAS = 8, MOST_STEPS = 1 << 26 };

bool sw_godot_take_steps(sw_godot *godot, int64_t steps) {
    return (godot->steps += steps) <= MOST_STEPS ||
           sw_over_limit(godot->loader, "its nodes and animations together are over the limit of "
                                        "what is read; open a smaller scene");
}

static char *joined(sw_godot *godot, const char *head, size_t length, const char *tail) {
    const size_t size = length + strlen(tail) + 1;
    char *text = sw_arena_take(&godot->arena, size, godot->loader->error);
    if (text)
        snprintf(text, size, "%.*s%s", (int)length, head, tail);
    return text;
}

static bool index_sections(sw_godot *godot, sw_godot_file *file) {
    sw_error *error = godot->loader->error;
    const int count = cJSON_GetArraySize(file->tree.root);
    int index = 0;
    if (!sw_index_reserve(&file->by_reference, count, error) ||
        !(file->sections = sw_allocate((size_t)count, sizeof(cJSON *), error)))
        return false;
    SW_EACH_IN (section, file->tree.root) {
        const char *kind = sw_json_string(section, "["), *id = sw_json_string(section, "[id");
        const char *reference = id ? joined(godot, *kind == 'e' ? "(E" : "(S", 2, id) : "";
        if (!reference)
            return false;
        file->main = strcmp(kind, "resource") ? file->main : section;
        file->sections[index] = section;
        sw_index_add(&file->by_reference, reference, strlen(reference), index++);
    }
    return true;
}

const sw_godot_file *sw_godot_add_file(sw_godot *godot, const char *path, const char *text) {
    sw_loader *loader = godot->loader;
    sw_godot_file *file = NULL;
    if (!sw_index_reserve(&godot->files_by_path, godot->file_count + 1, loader->error) ||
        !sw_reserve(&godot->files, &godot->file_capacity, godot->file_count + 1,
                    sizeof(sw_godot_file *), loader->error) ||
        !(file = sw_arena_take(&godot->arena, sizeof *file, loader->error)))
        return NULL;
    *file = (sw_godot_file){.path = path, .tree.loader = loader};
    sw_index_add(&godot->files_by_path, path, strlen(path), godot->file_count);
    godot->files[godot->file_count++] = file;
    return sw_godot_parse(&file->tree, text) &&
                   sw_godot_take_steps(godot, 4 * (int64_t)file->tree.values) &&
                   index_sections(godot, file)
               ? file
               : NULL;
}

/* The nearest folder, from the opened file's upward, that holds `name`; or the first. */
static const char *folder_with(sw_godot *godot, const char *name, bool *found) {
    const char *opened = godot->files[0]->path;
    const char *first = joined(godot, opened, (size_t)(sw_base_name(opened) - opened), "");
    char folder[SW_LONGEST_PATH], path[SW_LONGEST_PATH];
    snprintf(folder, sizeof folder, "%s", first ? first : "");
    for (int i = 0; i < DEEPEST_FOLDER; i++) {
        if (snprintf(path, sizeof path, "%s%s", folder, name) >= (int)sizeof path - 4)
            break;
        if ((*found = sw_finder_has(godot->loader->finder, path)))
            return joined(godot, folder, strlen(folder), "");
        const size_t length = strlen(folder);
        if (length > 1)
            folder[length - 1] = '\0';
        char *last = (char *)sw_base_name(folder);
        if (last[strspn(last, ".")])
            *last = '\0';
        else
            snprintf(folder + strlen(folder), 5, "%s../", length > 1 ? "/" : "");
    }
    return first;
}

/* Without a project.godot, as when files were copied out of one, any folder that fits will do. */
static const char *find_file(sw_godot *godot, const sw_godot_file *from, const char *name) {
    sw_loader *loader = godot->loader;
    const char *beside = from->path, *path = NULL;
    if (!strncmp(name, "res://", 6)) {
        name += 6;
        if (!godot->project)
            godot->project = folder_with(godot, "project.godot", &godot->has_project);
        beside = godot->has_project ? godot->project : folder_with(godot, name, &(bool){false});
    }
    if (!beside || !sw_finder_find(loader->finder, beside, name, &path, loader->error) ||
        (!path && !sw_finder_find(loader->finder, from->path, name, &path, loader->error)))
        return NULL;
    if (!path)
        sw_loader_error(loader, SW_ERROR_FILE,
                        "its file \"%.200s\" is missing; put it in the same folder", name);
    return path;
}

static const sw_godot_file *open_resource(sw_godot *godot, const char *path) {
    sw_loader *loader = godot->loader;
    const int known = sw_index_find(&godot->files_by_path, path, strlen(path));
    const char *outer = loader->path;
    sw_reader input;
    if (known >= 0)
        return godot->files[known];
    if (!sw_note_file(loader, path) || !sw_finder_open(loader->finder, path, &input, loader->error))
        return NULL;
    loader->path = path;
    char *text = sw_read_descriptor(loader, &input);
    const sw_godot_file *file = text ? sw_godot_add_file(godot, path, text) : NULL;
    loader->path = outer;
    sw_reader_close(&input);
    free(text);
    return file;
}

static const cJSON *section_of(sw_godot_value reference) {
    const char *text = cJSON_GetStringValue(reference.value);
    int index =
        text && *text ? sw_index_find(&reference.file->by_reference, text, strlen(text)) : -1;
    return index < 0 ? NULL : reference.file->sections[index];
}

bool sw_godot_follow(sw_godot *godot, sw_godot_value *reference) {
    const char *name = sw_json_string(reference->value = section_of(*reference), "[path");
    if (!name)
        return true;
    reference->value = NULL;
    if (!sw_path_ends_with(name, ".tres"))
        return true;
    const char *path = find_file(godot, reference->file, name);
    const sw_godot_file *file = path ? open_resource(godot, path) : NULL;
    if (file)
        *reference = (sw_godot_value){file, file->main};
    return file != NULL;
}

/* By its name as written, so that an image is looked for once. */
static bool find_image(sw_godot *godot, const sw_godot_file *from, const char *name,
                       sw_godot_texture *texture) {
    sw_loader *loader = godot->loader;
    int page = sw_index_find(&godot->pages_by_path, name, strlen(name));
    if (page < 0) {
        const char *path = find_file(godot, from, name);
        sw_reader input;
        page = loader->atlas->info.page_count;
        if (!path || !sw_index_reserve(&godot->pages_by_path, page + 1, loader->error) ||
            !sw_finder_open(loader->finder, path, &input, loader->error))
            return false;
        bool added = sw_add_image_page(loader, &input);
        sw_reader_close(&input);
        if (!added)
            return false;
        sw_index_add(&godot->pages_by_path, name, strlen(name), page);
    }
    const double width = loader->atlas->pages[page].width,
                 height = loader->atlas->pages[page].height;
    *texture = (sw_godot_texture){0, 0, width, height, 0, 0, width, height, page};
    return true;
}

/* As in Godot, what lies past the image is clear. */
sw_godot_texture sw_godot_crop(sw_godot_texture from, const double rect[4]) {
    const double x = round(rect[0]), y = round(rect[1]);
    const double width = rect[2] >= 1 ? round(rect[2]) : from.canvas_width;
    const double height = rect[3] >= 1 ? round(rect[3]) : from.canvas_height;
    const double left = fmax(from.left, x), top = fmax(from.top, y);
    return (sw_godot_texture){from.x + left - from.left,
                              from.y + top - from.top,
                              fmax(fmin(from.left + from.width, x + width) - left, 0),
                              fmax(fmin(from.top + from.height, y + height) - top, 0),
                              left - x,
                              top - y,
                              width,
                              height,
                              from.page};
}

static bool find_texture(sw_godot *godot, sw_godot_value reference, sw_godot_texture *texture,
                         int depth) {
    const char *name = sw_json_string(section_of(reference), "[path");
    *texture = (sw_godot_texture){.page = -1};
    if (name && !sw_path_ends_with(name, ".tres"))
        return find_image(godot, reference.file, name, texture);
    if (depth == DEEPEST_ATLAS)
        return sw_malformed(godot->loader, "an AtlasTexture is a part of itself");
    if (!cJSON_IsObject(reference.value) && !sw_godot_follow(godot, &reference))
        return false;
    if (!reference.value)
        return true;
    const char *source = sw_json_member(reference.value, "atlas") ? "atlas" : "diffuse_texture";
    if (!find_texture(godot, sw_godot_member(reference, source), texture, depth + 1))
        return false;
    const cJSON *region = sw_json_member(reference.value, "region");
    const cJSON *margin = sw_json_member(reference.value, "margin");
    double rect[4];
    for (int i = 0; i < 4; i++)
        rect[i] = sw_godot_element(region, i, 0);
    *texture = sw_godot_crop(*texture, rect);
    texture->left += round(sw_godot_element(margin, 0, 0));
    texture->top += round(sw_godot_element(margin, 1, 0));
    texture->canvas_width += round(sw_godot_element(margin, 2, 0));
    texture->canvas_height += round(sw_godot_element(margin, 3, 0));
    return true;
}

bool sw_godot_find_texture(sw_godot *godot, sw_godot_value reference, sw_godot_texture *texture) {
    return find_texture(godot, reference, texture, 0);
}

void sw_godot_free(sw_godot *godot) {
    for (int i = 0; i < godot->file_count; i++) {
        sw_tree_free(&godot->files[i]->tree);
        free(godot->files[i]->by_reference.slots);
        free(godot->files[i]->sections);
    }
    void *arrays[] = {godot->files,
                      godot->files_by_path.slots,
                      godot->pages_by_path.slots,
                      godot->frames_by_look.slots,
                      godot->frames,
                      godot->durations};
    for (int i = 0; i < SW_COUNT_OF(arrays); i++)
        free(arrays[i]);
    sw_arena_free(&godot->arena);
}
