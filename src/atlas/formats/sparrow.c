/* Sparrow and Starling XML, which Adobe Animate writes too: one SubTexture for each frame.
 * TexturePacker's generic XML has the same root, and a `sprite` for each frame. */
#include "atlas/formats/formats.h"
#include "atlas/formats/mirror.h"
#include "atlas/formats/names.h"
#include "atlas/formats/polygons.h"
#include "atlas/formats/xml.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    sw_loader *loader;
    bool upright_sizes; /* a turned sprite's are, from free-tex-packer; TexturePacker's are not */
    bool in_sprite;
    sw_polygons polygons;
    sw_text flips; /* a byte for each frame */
    bool mirrors;
} reader;

static bool read_flag(sw_loader *loader, const char **attributes, const char *key, int *flag) {
    const char *text = sw_attribute(attributes, key);
    *flag = text && (sw_is_word(text, "true") || sw_is_word(text, "y") || !strcmp(text, "1"));
    return *flag || !text || !*text || sw_is_word(text, "false") || sw_is_word(text, "n") ||
           !strcmp(text, "0") ||
           sw_malformed(loader, "%s=\"%.40s\" is neither true nor false", key, text);
}

static bool add_subtexture(sw_loader *loader, const char **attributes) {
    sw_stated_frame s = {.name = sw_attribute(attributes, "name")};
    if (!s.name)
        return sw_malformed(loader, "a SubTexture needs a name");
    double frame_x = 0, frame_y = 0, pivot_x = NAN, pivot_y = NAN;
    /* Unlike the other formats, this one gives the size as stored. */
    if (!read_flag(loader, attributes, "rotated", &s.turns) ||
        !sw_number_attribute(loader, attributes, "x", &s.x) ||
        !sw_number_attribute(loader, attributes, "y", &s.y) ||
        !sw_number_attribute(loader, attributes, "width", s.turns ? &s.height : &s.width) ||
        !sw_number_attribute(loader, attributes, "height", s.turns ? &s.width : &s.height) ||
        !sw_number_attribute(loader, attributes, "frameX", &frame_x) ||
        !sw_number_attribute(loader, attributes, "frameY", &frame_y) ||
        !sw_number_attribute(loader, attributes, "frameWidth", &s.canvas_width) ||
        !sw_number_attribute(loader, attributes, "frameHeight", &s.canvas_height) ||
        !sw_number_attribute(loader, attributes, "pivotX", &pivot_x) ||
        !sw_number_attribute(loader, attributes, "pivotY", &pivot_y))
        return false;
    s.trimmed = s.canvas_width >= 1 && s.canvas_height >= 1;
    s.offset_x = -frame_x;
    s.offset_y = -frame_y;
    return sw_add_frame(loader, &s) &&
           sw_set_pivot(loader, loader->atlas->info.frame_count - 1, pivot_x, pivot_y);
}

static bool add_sprite(const reader *from, const char **attributes) {
    sw_loader *loader = from->loader;
    sw_stated_frame s = {.name = sw_attribute(attributes, "n")};
    if (!s.name || !sw_attribute(attributes, "w") || !sw_attribute(attributes, "h"))
        return sw_malformed(loader, "a sprite needs n, w and h");
    if (!read_flag(loader, attributes, "r", &s.turns))
        return false;
    bool swapped = s.turns && !from->upright_sizes;
    double pivot_x = 0.5, pivot_y = 0.5;
    if (!sw_number_attribute(loader, attributes, "x", &s.x) ||
        !sw_number_attribute(loader, attributes, "y", &s.y) ||
        !sw_number_attribute(loader, attributes, "w", swapped ? &s.height : &s.width) ||
        !sw_number_attribute(loader, attributes, "h", swapped ? &s.width : &s.height) ||
        !sw_number_attribute(loader, attributes, "oX", &s.offset_x) ||
        !sw_number_attribute(loader, attributes, "oY", &s.offset_y) ||
        !sw_number_attribute(loader, attributes, "oW", &s.canvas_width) ||
        !sw_number_attribute(loader, attributes, "oH", &s.canvas_height) ||
        !sw_number_attribute(loader, attributes, "pX", &pivot_x) ||
        !sw_number_attribute(loader, attributes, "pY", &pivot_y))
        return false;
    s.trimmed = s.canvas_width >= 1 && s.canvas_height >= 1;
    if (!sw_add_frame(loader, &s))
        return false;
    int index = loader->atlas->info.frame_count - 1;
    const sw_frame *frame = &loader->atlas->frames[index];
    return sw_set_pivot(loader, index, pivot_x * frame->width, pivot_y * frame->height);
}

/* HaxeFlixel's. */
static bool read_flips(reader *from, const char **attributes) {
    int x, y;
    if (!read_flag(from->loader, attributes, "flipX", &x) ||
        !read_flag(from->loader, attributes, "flipY", &y))
        return false;
    from->mirrors |= x || y;
    sw_text_append(&from->flips, &(char){(char)(x * SW_FLIP_X | y * SW_FLIP_Y)}, 1);
    return !from->flips.failed || sw_fail(from->loader->error, SW_ERROR_MEMORY, "out of memory");
}

static bool read_child(reader *from, const char *name, const char **attributes) {
    if (!strcmp(name, "SubTexture"))
        return add_subtexture(from->loader, attributes) && read_flips(from, attributes);
    if (!strcmp(name, "sprite")) {
        from->in_sprite = true;
        return add_sprite(from, attributes) && read_flips(from, attributes);
    }
    return true;
}

/* What is not a number is noted as a NAN, which spoils the mesh. */
static bool read_list(sw_numbers *list, const char *text, sw_error *error) {
    bool going = true;
    for (const char *c = text, *end; going && *(c += strspn(c, SW_BLANKS ",")); c = end) {
        double number = sw_parse_decimal(c, &end);
        going = sw_push_number(list, end > c ? number : NAN, error);
        if (end == c)
            break;
    }
    return going;
}

static bool end_element(void *context, const char *name, char *text) {
    reader *from = context;
    if (from->in_sprite && !strcmp(name, "verticesUV"))
        return read_list(&from->polygons.vertices, text, from->loader->error);
    if (from->in_sprite && !strcmp(name, "triangles"))
        return read_list(&from->polygons.triangles, text, from->loader->error);
    if (strcmp(name, "sprite") != 0)
        return true;
    from->in_sprite = false;
    return sw_end_polygon(from->loader, &from->polygons);
}

static bool begin_element(void *context, const char *name, const char **attributes) {
    reader *from = context;
    sw_loader *loader = from->loader;
    if (loader->atlas->info.page_count)
        return read_child(from, name, attributes);
    if (strcmp(name, "TextureAtlas") != 0)
        return sw_malformed(loader,
                            "the root is <%.40s>, not <TextureAtlas>; export the sheet as Sparrow "
                            "or Starling XML, or as JSON",
                            name);
    /* Only free-tex-packer writes these two, in case its comment was taken out. */
    from->upright_sizes |= sw_attribute(attributes, "scale") && sw_attribute(attributes, "format");
    return sw_add_named_page(loader, sw_attribute(attributes, "imagePath"));
}

/* Adobe Animate gives a pivot for only the first frame of each clip. */
static void inherit_pivots(sw_atlas *atlas) {
    for (int index = 0; index < atlas->info.clip_count; index++) {
        const sw_clip *clip = &atlas->clips[index];
        for (int i = 1; i < clip->frame_count; i++) {
            sw_frame *frame = &atlas->frames[clip->frames[i]];
            const sw_frame *before = &atlas->frames[clip->frames[i - 1]];
            if (isnan(frame->pivot_x) && isnan(frame->pivot_y)) {
                frame->pivot_x = before->pivot_x;
                frame->pivot_y = before->pivot_y;
            }
        }
    }
}

bool sw_load_sparrow(sw_loader *loader, const char *text) {
    loader->atlas->info.format = "sparrow";
    reader from = {.loader = loader,
                   .upright_sizes =
                       strstr(text, "free-tex-packer") || strstr(text, "Free texture packer")};
    bool loaded =
        sw_xml_parse(loader, text, (sw_xml_handlers){begin_element, end_element}, &from) &&
        sw_add_clips_from_names(loader, NULL, NULL) &&
        sw_cut_out_polygons(loader, &from.polygons) &&
        (!from.mirrors || sw_mirror_frames(loader, (const uint8_t *)from.flips.chars));
    if (loaded)
        inherit_pivots(loader->atlas);
    free(from.flips.chars);
    sw_free_polygons(&from.polygons);
    return loaded;
}
