/* Tells a sheet's format by its content, and runs it. */
#include "atlas/formats/formats.h"
#include "atlas/formats/json.h"
#include "atlas/images/image.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool must_cut(const sw_loader *loader) {
    return sw_asks_for_grid(loader) && !loader->sheet->only_if_plain;
}

static bool refuse_grid(sw_loader *loader) {
    if (!must_cut(loader))
        return true;
    sw_loader_error(loader, SW_ERROR_ARGUMENT,
                    "states its own frames; a grid, cell size, margin or spacing is only for a "
                    "plain image");
    return false;
}

static bool load_json(sw_loader *loader, const char *text) {
    cJSON *root = sw_json_parse(loader, text);
    bool loaded = root && (sw_is_aseprite(root) ? sw_load_aseprite(loader, root)
                                                : sw_load_texturepacker(loader, root));
    cJSON_Delete(root);
    return loaded;
}

static bool load_text(sw_loader *loader, char *text) {
    char first = text[strspn(text, SW_BLANKS)];
    if (sw_is_tiled(text))
        return refuse_grid(loader) && sw_load_tiled(loader, text);
    if (first == '{')
        return refuse_grid(loader) && load_json(loader, text);
    if (first == '<')
        return refuse_grid(loader) &&
               (strstr(text, "<plist") ? sw_load_cocos : sw_load_sparrow)(loader, text);
    if (strstr(text, "fileFormatVersion:"))
        return sw_load_unity(loader, text) && refuse_grid(loader);
    if (strchr("[;", first) && strstr(text, "[gd_"))
        return refuse_grid(loader) && sw_load_godot(loader, text);
    if (sw_is_libgdx(text))
        return refuse_grid(loader) && sw_load_libgdx(loader, text);
    if (first == '/' && strstr(text, "\"frames\""))
        return sw_malformed(loader, "JSON syntax error: remove the comment before the first {");
    if (strstr(text, "git-lfs") && strstr(text, "oid sha256:"))
        return sw_malformed(loader, "is a Git LFS pointer; fetch the file with git lfs pull");
    return sw_malformed(loader, "unknown format; a sheet is an image (PNG, JPEG, BMP, TGA, GIF, "
                                "WebP), a folder of them, or a file of Aseprite, TexturePacker, "
                                "Sparrow, libGDX, Unity, Godot, Cocos or Tiled");
}

static bool load_descriptor(sw_loader *loader, sw_reader *input) {
    char *text = sw_read_descriptor(loader, input);
    if (!text)
        return false;
    const bool is_packed = !sw_is_tiled(text) && !strstr(text, "[gd_");
    bool loaded = load_text(loader, text);
    if (!loaded && is_packed && loader->error->code != SW_ERROR_MEMORY &&
        !loader->atlas->info.page_count)
        sw_name_foreign_format(loader, text);
    free(text);
    return loaded && (!is_packed || sw_check_namesake(loader));
}

static bool begins_with(sw_reader *input, const char signature[7]) {
    char head[7] = "";
    sw_reader_seek(input, 0);
    sw_reader_read(input, head, sizeof head - 1);
    return !memcmp(head, signature, sizeof head - 1);
}

sw_animation_reader *sw_animation_reader_for(sw_reader *input) {
    if (begins_with(input, "GIF87a") || begins_with(input, "GIF89a"))
        return sw_load_gif;
    return sw_is_apng(input) ? sw_load_apng : sw_is_animated_webp(input) ? sw_load_webp : NULL;
}

static bool load_input(sw_loader *loader, sw_reader *input) {
    sw_animation_reader *animation = sw_animation_reader_for(input);
    if (animation == sw_load_gif || (animation && !must_cut(loader)))
        return refuse_grid(loader) && animation(loader, input);
    if (sw_is_ase(input))
        return refuse_grid(loader) && sw_load_ase(loader, input);
    if (sw_is_image(input))
        return sw_add_image_page(loader, input) && sw_load_grid(loader);
    if (begins_with(input, "bplist"))
        return sw_malformed(loader, "is a binary .plist, which is not read; open the one that the "
                                    "packer wrote, or run plutil -convert xml1 on it");
    if (begins_with(input, "RSRC\0\0") || begins_with(input, "RSCC\2\0"))
        return sw_malformed(loader, "is a binary Godot resource; save it as .tres or .tscn");
    return load_descriptor(loader, input);
}

bool sw_load_file(sw_loader *loader) {
    const char *path = sw_note_file(loader, loader->path);
    if (!path)
        return false;
    loader->path = path;
    if (sw_is_folder(loader))
        return refuse_grid(loader) && sw_load_folder(loader);
    sw_reader input;
    if (!sw_finder_open(loader->finder, path, &input, loader->error))
        return false;
    bool loaded = load_input(loader, &input);
    sw_reader_close(&input);
    return loaded;
}
