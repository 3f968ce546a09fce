/* Files of other tools that people take for sheets. Each is named, with a way to its pictures. The
 * text is only searched, not parsed: nothing comes of it but a message. */
#include "atlas/formats/formats.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* What follows `key="` in XML or `"key":` in JSON, less an opening quote; or NULL. */
static const char *value_of(const char *text, const char *key) {
    for (const char *at = text; (at = strstr(at, key)); at++) {
        const char *after = at + strlen(key);
        after += *after == '"';
        after += strspn(after, SW_BLANKS);
        if (at > text && strchr(SW_BLANKS "\"", at[-1]) && (*after == '=' || *after == ':')) {
            after += 1 + strspn(after + 1, SW_BLANKS);
            return after + (*after == '"');
        }
    }
    return NULL;
}

static int size_at(const char *text) {
    const char *end;
    double size = text ? sw_parse_decimal(text, &end) : 0;
    return size >= 1 && size <= SW_MAX_IMAGE_SIDE ? (int)size : 0;
}

typedef struct way_out {
    const char *image; /* up to a quote; or NULL */
    int width, height, margin, spacing;
    const char *color_key; /* or NULL */
} way_out;

static void advise(sw_loader *loader, const char *what, way_out way) {
    char image[1024] = "its image", options[128] = "--cell WxH or --grid COLSxROWS";
    if (way.image) {
        bool nearby = *way.image != '/';
        int folder = nearby ? (int)(sw_base_name(loader->path) - loader->path) : 0;
        snprintf(image, sizeof image, "\"%.*s%.*s\"", SW_MIN(folder, 800), loader->path,
                 (int)SW_MIN(strcspn(way.image, "\"\r\n"), 200), way.image);
    }
    if (way.width && way.height) {
        int end = snprintf(options, sizeof options, "--cell %dx%d", way.width, way.height);
        if (way.margin)
            end += snprintf(options + end, sizeof options - end, " --margin %d", way.margin);
        if (way.spacing)
            end += snprintf(options + end, sizeof options - end, " --spacing %d", way.spacing);
        const char *key = way.color_key ? way.color_key + (*way.color_key == '#') : "";
        if (strspn(key, "0123456789abcdefABCDEF") == 6)
            snprintf(options + end, sizeof options - end, " --color-key %.6s", key);
    }
    sw_loader_error(loader, SW_ERROR_FORMAT, "is %s, which is not read; open %s with %s", what,
                    image, options);
}

static void advise_on_tiled(sw_loader *loader, const char *text, bool xml) {
    const char *tileset = strstr(text, xml ? "<tileset" : "\"tilesets\"");
    bool is_map = xml ? strstr(text, "<map") != NULL : tileset != NULL;
    const char *image_tag = xml ? strstr(text, "<image") : NULL;
    if (!tileset || !(xml ? image_tag : value_of(tileset, "image")))
        tileset = text;
    way_out way = {.image = xml ? (image_tag ? value_of(image_tag, "source") : NULL)
                                : value_of(tileset, "image"),
                   .width = size_at(value_of(tileset, "tilewidth")),
                   .height = size_at(value_of(tileset, "tileheight")),
                   .margin = size_at(value_of(tileset, "margin")),
                   .spacing = size_at(value_of(tileset, "spacing")),
                   .color_key = value_of(tileset, xml ? "trans" : "transparentcolor")};
    const char *columns = value_of(tileset, "columns");
    if (columns && *columns == '0')
        sw_loader_error(loader, SW_ERROR_FORMAT,
                        "is Tiled's list of separate images, which is not read; open the folder "
                        "that holds them");
    else if (is_map && !way.image)
        sw_loader_error(loader, SW_ERROR_FORMAT,
                        "is a Tiled map, which is not read; open its tileset's image with --cell "
                        "%dx%d",
                        way.width, way.height);
    else
        advise(loader, is_map ? "a Tiled map" : "a Tiled tileset", way);
}

void sw_name_foreign_format(sw_loader *loader, const char *text) {
    static const struct {
        char first;
        const char *sign, *message;
    } others[] = {
        {'{', "\"LDtk Project JSON\"",
         "is an LDtk project, which is not read; open its tileset's image with --cell WxH"},
        {'<', "texturePackerVersion",
         "is a TexturePacker project; publish it as JSON (Hash), and open that"},
        {'{', "\"bones\"", "is a skeleton, which is not read; open the atlas that came with it"},
        {'{', "\"SPRITES\"",
         "is Adobe Animate's texture atlas, which holds parts and not frames; choose Generate "
         "Sprite Sheet, as Sparrow or Starling"},
    };
    char first = text[strspn(text, SW_BLANKS)];
    if (!strchr("{<", first) || strstr(text, first == '{' ? "\"frames\"" : "<TextureAtlas") ||
        strstr(text, "<plist"))
        return;
    loader->line = 0;
    if (value_of(text, "tilewidth"))
        advise_on_tiled(loader, text, first == '<');
    for (int i = 0; i < SW_COUNT_OF(others); i++)
        if (first == others[i].first && strstr(text, others[i].sign))
            sw_loader_error(loader, SW_ERROR_FORMAT, "%s", others[i].message);
}
