/* Walks the chunks of an Aseprite file, as docs/ase-file-specs.md in Aseprite's sources gives them.
 */
#include "atlas/formats/ase.h"
#include "atlas/images/image.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6, FRAME_MAGIC = 0xf1fa };
enum { MOST_LAYERS = 65536, MOST_TILESETS = 1024, MOST_CHUNKS = 4194304 };

enum {
    OLD_PALETTE = 0x0004,
    SIX_BIT_PALETTE = 11,
    SIX_BIT_PALETTE_AS_SPECIFIED = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    SLICE = 0x2022,
    TILESET = 0x2023
};

typedef struct reader {
    sw_ase *ase;
    uint64_t end; /* of what is being read */
    bool overran;
    int frame, chunks;
    bool has_opacity, has_new_palette;
    int open_groups[SW_ASE_DEEPEST_GROUP], open_count; /* those that the next layer may be in */
    int top_count;
    int layer_room, cel_room, tileset_room, palette_room, tag_room, key_room;
} reader;

/* ---- Fields. Past the end they are 0, and the overrun sticks, to be checked once. ---- */

static bool has_left(reader *from, uint64_t size) {
    from->overran |= from->ase->input->position + size > from->end;
    return !from->overran;
}

static void read_bytes(reader *from, void *bytes, size_t size) {
    if (has_left(from, size))
        from->overran = sw_reader_read(from->ase->input, bytes, size) < size;
}

static uint32_t read_unsigned(reader *from, int size) {
    uint8_t bytes[4] = {0};
    read_bytes(from, bytes, (size_t)size);
    return sw_little_endian(bytes, size);
}

static int read_byte(reader *from) {
    return (int)read_unsigned(from, 1);
}

static int read_word(reader *from) {
    return (int)read_unsigned(from, 2);
}

static int read_short(reader *from) {
    return (int16_t)read_unsigned(from, 2);
}

static uint32_t read_dword(reader *from) {
    return read_unsigned(from, 4);
}

static double read_long(reader *from) {
    return (int32_t)read_unsigned(from, 4);
}

static void skip(reader *from, int size) {
    if (has_left(from, (uint64_t)size))
        sw_reader_seek(from->ase->input, from->ase->input->position + (uint64_t)size);
}

static void skip_string(reader *from) {
    skip(from, read_word(from));
}

static const char *read_string(reader *from) {
    sw_error *error = from->ase->loader->error;
    size_t size = (size_t)read_word(from);
    uint8_t *bytes = sw_allocate(size, 1, error);
    if (!bytes)
        return NULL;
    read_bytes(from, bytes, size);
    sw_text text = {0};
    sw_text_append_utf8(&text, bytes, size);
    free(bytes);
    char *chars = sw_text_finish(&text, error);
    const char *copy = chars ? sw_arena_text(&from->ase->names, chars, strlen(chars), error) : NULL;
    free(chars);
    return copy;
}

/* The rest of the chunk. Deflate packs at most 1,032 bytes into one. */
static sw_ase_data read_data(reader *from, int width, int height, int element_size,
                             bool compressed) {
    uint64_t start = from->ase->input->position, size = from->overran ? 0 : from->end - start;
    uint64_t needed = (uint64_t)width * (uint64_t)height * (uint64_t)element_size;
    from->overran |= needed > size * (compressed ? 1032 : 1);
    return (sw_ase_data){start, (uint32_t)size, compressed, width, height, element_size};
}

/* Makes room for one more element of one of the sprite's arrays. */
#define GROW(from, kind, array)                                                                    \
    sw_reserve(&(from)->ase->array, &(from)->kind##_room, (from)->ase->kind##_count + 1,           \
               sizeof *(from)->ase->array, (from)->ase->loader->error)

static bool too_new(const sw_ase *ase, const char *what, int kind) {
    return sw_malformed(ase->loader,
                        "has a %s of the unknown type %d; export it as a sprite sheet with JSON "
                        "data",
                        what, kind);
}

/* ---- Layers ---- */

static sw_ase_mode read_mode(reader *from) {
    int mode = read_word(from);
    if (mode >= SW_ASE_MODES)
        sw_warn(from->ase->loader, "layer %d has the unknown blend mode %d, so it is normal",
                from->ase->layer_count, mode);
    /* This is how Aseprite blends in greyscale, odd as it is for addition. */
    bool grey = from->ase->depth == SW_ASE_GREY;
    if (mode >= SW_ASE_MODES || (grey && mode >= SW_ASE_HUE && mode <= SW_ASE_LUMINOSITY))
        return SW_ASE_NORMAL;
    return grey && mode == SW_ASE_ADDITION ? SW_ASE_EXCLUSION : (sw_ase_mode)mode;
}

static bool read_tileset_link(reader *from, sw_ase_layer *layer) {
    const sw_ase *ase = from->ase;
    uint32_t id = read_dword(from);
    for (int i = 0; i < ase->tileset_count; i++)
        if (ase->tilesets[i].id == id)
            layer->tileset = i;
    return layer->tileset != SW_ASE_NONE || !layer->shown || from->overran ||
           sw_malformed(ase->loader,
                        "the tiles of layer %d are not in the file; convert it to a plain layer",
                        ase->layer_count);
}

/* A layer's level says how many of the groups before it hold it. */
static bool nest_layer(reader *from, sw_ase_layer *layer, int level) {
    sw_ase *ase = from->ase;
    from->open_count = SW_MIN(from->open_count, level);
    int parent = from->open_count ? from->open_groups[from->open_count - 1] : SW_ASE_NONE;
    layer->shown &= parent == SW_ASE_NONE || ase->layers[parent].shown;
    layer->group = ase->composes_groups ? parent : SW_ASE_NONE;
    layer->place =
        layer->group == SW_ASE_NONE ? from->top_count++ : ase->layers[parent].child_count++;
    if (!layer->is_group)
        return true;
    if (from->open_count == SW_ASE_DEEPEST_GROUP)
        return sw_over_limit(ase->loader, "its groups are nested past the limit of %d deep",
                             SW_ASE_DEEPEST_GROUP);
    from->open_groups[from->open_count++] = ase->layer_count;
    if (layer->shown && ase->composes_groups) {
        ase->group_count++;
        ase->group_depth = SW_MAX(ase->group_depth, from->open_count);
    }
    return true;
}

static bool read_layer(reader *from) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    enum { IMAGE, GROUP, TILEMAP };
    sw_ase *ase = from->ase;
    int flags = read_word(from), kind = read_word(from), level = read_word(from);
    sw_ase_layer layer = {.shown = (flags & (VISIBLE | REFERENCE)) == VISIBLE,
                          .is_group = kind == GROUP,
                          .is_background = kind != GROUP && (flags & BACKGROUND),
                          .tileset = SW_ASE_NONE};
    skip(from, 4); /* a default size */
    layer.mode = read_mode(from);
    layer.opacity = read_byte(from);
    skip(from, 3);
    skip_string(from);
    if (layer.is_background)
        layer.mode = SW_ASE_NORMAL;
    if (layer.is_background || !from->has_opacity)
        layer.opacity = 255;
    if (ase->layer_count == MOST_LAYERS)
        return sw_over_limit(ase->loader, "has more than the limit of %d layers", MOST_LAYERS);
    if (!nest_layer(from, &layer, level))
        return false;
    if (kind > TILEMAP && layer.shown)
        return too_new(ase, "layer", kind);
    if ((kind == TILEMAP && !read_tileset_link(from, &layer)) || !GROW(from, layer, layers))
        return false;
    ase->layers[ase->layer_count++] = layer;
    return true;
}

static bool read_tileset(reader *from) {
    enum { EXTERNAL = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
    sw_ase *ase = from->ase;
    uint32_t id = read_dword(from), flags = read_dword(from), count = read_dword(from);
    int width = read_word(from), height = read_word(from);
    skip(from, 16); /* the number that the editor shows for tile 1, and spare bytes */
    skip_string(from);
    if (!(flags & EMBEDDED))
        return true;
    skip(from, flags & EXTERNAL ? 12 : 4); /* the other file's ids, and the data's length */
    if (!width || !height)
        return sw_ase_damaged(ase, "a tileset's tiles have no size");
    if (ase->tileset_count == MOST_TILESETS || count > (uint32_t)SW_MAX_TEXELS / width / height)
        return sw_over_limit(ase->loader,
                             "has more than the limit of %d tilesets, or %d texels in one",
                             MOST_TILESETS, SW_MAX_TEXELS);
    if (!GROW(from, tileset, tilesets))
        return false;
    ase->tilesets[ase->tileset_count++] =
        (sw_ase_tileset){.id = id,
                         .count = (int)count,
                         .tile_height = height,
                         .zero_is_empty = flags & ZERO_IS_EMPTY,
                         .data = read_data(from, width, height * (int)count, ase->depth, true)};
    return true;
}

/* ---- Cels ---- */

static int by_layer(const void *first, const void *second) {
    return ((const sw_ase_cel *)first)->layer - ((const sw_ase_cel *)second)->layer;
}

/* A linked cel has its own place and opacity, and an earlier frame's pixels. */
static bool read_link(reader *from, sw_ase_cel *cel) {
    const sw_ase *ase = from->ase;
    int index = read_word(from);
    const sw_ase_cel *model = NULL;
    if (index < from->frame && ase->frames[index].cel_count)
        model = bsearch(cel, ase->cels + ase->frames[index].first_cel,
                        (size_t)ase->frames[index].cel_count, sizeof *cel, by_layer);
    if (!model)
        return sw_ase_damaged(ase, "a linked cel has nothing to link to");
    cel->data = model->data;
    cel->bits = model->bits;
    return true;
}

static bool read_tiles(reader *from, sw_ase_cel *cel) {
    int width = read_word(from), height = read_word(from), bits = read_word(from);
    cel->bits.id = read_dword(from);
    cel->bits.x_flip = read_dword(from);
    cel->bits.y_flip = read_dword(from);
    cel->bits.diagonal_flip = read_dword(from);
    skip(from, 10);
    cel->data = read_data(from, width, height, bits / 8, true);
    return ((bits == 8 || bits == 16 || bits == 32) && cel->bits.id) || from->overran ||
           sw_ase_damaged(from->ase, "a tilemap's tiles are of no known form");
}

static bool read_content(reader *from, sw_ase_cel *cel, int kind) {
    enum { RAW, LINKED, COMPRESSED, TILES };
    const sw_ase *ase = from->ase;
    if (kind == LINKED)
        return read_link(from, cel);
    if (kind > TILES)
        return too_new(ase, "cel", kind);
    if ((kind == TILES) != (ase->layers[cel->layer].tileset != SW_ASE_NONE))
        return sw_ase_damaged(ase, "a cel is not of its layer's kind");
    if (kind == TILES)
        return read_tiles(from, cel);
    int width = read_word(from), height = read_word(from);
    cel->data = read_data(from, width, height, ase->depth, kind == COMPRESSED);
    return true;
}

static bool read_cel(reader *from) {
    sw_ase *ase = from->ase;
    sw_ase_cel cel = {.layer = read_word(from)};
    cel.x = read_short(from);
    cel.y = read_short(from);
    cel.opacity = read_byte(from);
    int kind = read_word(from);
    cel.z = read_short(from);
    skip(from, 5);
    if (cel.layer >= ase->layer_count || ase->layers[cel.layer].is_group)
        return sw_ase_damaged(ase, "a cel has no layer");
    if (!ase->layers[cel.layer].shown)
        return true;
    if (!read_content(from, &cel, kind) || !GROW(from, cel, cels))
        return false;
    ase->cels[ase->cel_count++] = cel;
    ase->frames[from->frame].cel_count++;
    return true;
}

/* ---- Palettes ---- */

/* The current frame's own palette, which starts as a copy of the one before. */
static sw_ase_palette *change_palette(reader *from) {
    sw_ase *ase = from->ase;
    sw_ase_frame *frame = &ase->frames[from->frame];
    if (from->frame && frame->palette == frame[-1].palette) {
        if (!GROW(from, palette, palettes))
            return NULL;
        ase->palettes[ase->palette_count] = ase->palettes[frame->palette];
        frame->palette = ase->palette_count++;
    }
    return &ase->palettes[frame->palette];
}

static bool read_palette(reader *from) {
    enum { NAMED = 1 };
    sw_ase_palette *palette = change_palette(from);
    if (!palette)
        return false;
    from->has_new_palette = true;
    uint32_t size = read_dword(from), first = read_dword(from), last = read_dword(from);
    skip(from, 8);
    if (size)
        palette->size = (int)SW_MIN(size, 256);
    for (uint32_t i = first; i <= last && i < 256; i++) {
        int flags = read_word(from);
        read_bytes(from, palette->colors[i], 4);
        if (flags & NAMED)
            skip_string(from);
    }
    return true;
}

static bool read_old_palette(reader *from, bool six_bits) {
    sw_ase_palette *palette = change_palette(from);
    if (!palette)
        return false;
    for (int packets = read_word(from), index = 0; packets && !from->overran; packets--) {
        index += read_byte(from);
        int count = read_byte(from);
        for (int end = index + (count ? count : 256); index < end; index++) {
            uint8_t color[4] = {0, 0, 0, 255};
            read_bytes(from, color, 3);
            for (int i = 0; six_bits && i < 3; i++)
                color[i] = (uint8_t)(color[i] << 2 | color[i] >> 4);
            if (index < 256)
                memcpy(palette->colors[index], color, 4);
        }
        palette->size = SW_MAX(palette->size, SW_MIN(index, 256));
    }
    return true;
}

/* ---- Tags and slices ---- */

static bool read_tag(reader *from) {
    sw_ase *ase = from->ase;
    sw_tag tag = {.from = read_word(from)};
    tag.to = read_word(from);
    int direction = read_byte(from);
    tag.repeat = read_word(from);
    skip(from, 10); /* spare bytes, and its colour */
    tag.name = read_string(from);
    if (!tag.name || !GROW(from, tag, tags))
        return false;
    if (direction > SW_PINGPONG_REVERSE)
        sw_warn(ase->loader, "tag \"%.200s\" has the unknown direction %d, so it plays forward",
                tag.name, direction);
    else
        tag.direction = (sw_direction)direction;
    ase->tags[ase->tag_count++] = tag;
    return true;
}

static bool read_tags(reader *from) {
    int count = read_word(from);
    skip(from, 8);
    for (int i = 0; i < count && !from->overran; i++)
        if (!read_tag(from))
            return false;
    return true;
}

static bool read_slice(reader *from) {
    enum { NINE_SLICE = 1, HAS_PIVOT = 2 };
    sw_ase *ase = from->ase;
    const uint32_t count = read_dword(from), flags = read_dword(from);
    const int slice = ase->key_count ? ase->keys[ase->key_count - 1].slice + 1 : 0;
    skip(from, 4);
    const char *name = read_string(from);
    for (uint32_t i = 0; name && i < count && !from->overran; i++) {
        sw_slice_key key = {name, slice, .from = read_dword(from), .until = INFINITY};
        if (i)
            ase->keys[ase->key_count - 1].until = key.from;
        key.x = read_long(from) * ase->pixel_width;
        key.y = read_long(from) * ase->pixel_height;
        key.width = (double)read_dword(from) * ase->pixel_width;
        key.height = (double)read_dword(from) * ase->pixel_height;
        skip(from, flags & NINE_SLICE ? 16 : 0);
        key.pivot_x = flags & HAS_PIVOT ? read_long(from) * ase->pixel_width : NAN;
        key.pivot_y = flags & HAS_PIVOT ? read_long(from) * ase->pixel_height : NAN;
        if (!GROW(from, key, keys))
            return false;
        ase->keys[ase->key_count++] = key;
    }
    return name != NULL;
}

/* ---- The file ---- */

static bool read_body(reader *from, int type) {
    bool indexed = from->ase->depth == SW_ASE_INDEXED;
    switch (type) {
    case OLD_PALETTE:
    case SIX_BIT_PALETTE:
    case SIX_BIT_PALETTE_AS_SPECIFIED:
        return !indexed || from->has_new_palette || read_old_palette(from, type != OLD_PALETTE);
    case PALETTE:
        return !indexed || read_palette(from);
    case LAYER:
        return read_layer(from);
    case CEL:
        return read_cel(from);
    case TAGS:
        return read_tags(from);
    case SLICE:
        return read_slice(from);
    case TILESET:
        return read_tileset(from);
    default:
        return true;
    }
}

/* Narrows the reading to a frame or chunk, whose first field is its whole size. */
static bool enter(reader *from, uint32_t header_size) {
    uint64_t start = from->ase->input->position;
    uint32_t size = read_dword(from);
    if (from->overran || size < header_size || start + size > from->end)
        return sw_ase_damaged(from->ase, "it is cut short");
    from->end = start + size;
    return true;
}

static bool leave(reader *from, uint64_t outer_end) {
    sw_reader_seek(from->ase->input, from->end);
    from->end = outer_end;
    return !from->overran || sw_ase_damaged(from->ase, "a part of it is cut short");
}

static bool read_chunk(reader *from) {
    uint64_t outer_end = from->end;
    if (++from->chunks > MOST_CHUNKS)
        return sw_over_limit(from->ase->loader, "has more than the limit of %d chunks",
                             MOST_CHUNKS);
    return enter(from, CHUNK_HEADER_SIZE) && read_body(from, read_word(from)) &&
           leave(from, outer_end);
}

static bool read_frame(reader *from) {
    sw_ase *ase = from->ase;
    uint64_t outer_end = from->end;
    if (!enter(from, FRAME_HEADER_SIZE))
        return false;
    int magic = read_word(from), old_count = read_word(from), duration = read_word(from);
    skip(from, 2);
    uint32_t count = read_dword(from);
    if (magic != FRAME_MAGIC)
        return sw_ase_damaged(ase, "a frame is not where it should be");
    if (duration)
        ase->durations[from->frame] = duration;
    sw_ase_frame *frame = &ase->frames[from->frame];
    *frame = (sw_ase_frame){.first_cel = ase->cel_count, .palette = ase->palette_count - 1};
    for (count = count ? count : (uint32_t)old_count; count; count--)
        if (!read_chunk(from))
            return false;
    if (frame->cel_count)
        qsort(ase->cels + frame->first_cel, (size_t)frame->cel_count, sizeof *ase->cels, by_layer);
    return leave(from, outer_end);
}

static bool make_frames(reader *from, int duration, int colors) {
    sw_ase *ase = from->ase;
    size_t count = (size_t)ase->frame_count;
    ase->frames = sw_allocate(count, sizeof *ase->frames, ase->loader->error);
    if (ase->frames)
        ase->durations = sw_allocate(count, sizeof *ase->durations, ase->loader->error);
    if (!ase->durations || !GROW(from, palette, palettes))
        return false;
    for (size_t i = 0; i < count; i++)
        ase->durations[i] = duration ? duration : ase->loader->atlas->default_ms;
    sw_ase_palette *palette = &ase->palettes[ase->palette_count++];
    *palette = (sw_ase_palette){.size = colors ? SW_MIN(colors, 256) : 256};
    for (int i = 0; i < 256; i++)
        palette->colors[i][3] = 255;
    return true;
}

static bool read_header(reader *from) {
    enum { HAS_OPACITY = 1, COMPOSES_GROUPS = 2 };
    sw_ase *ase = from->ase;
    sw_loader *loader = ase->loader;
    sw_reader_seek(ase->input, 0);
    if (!has_left(from, HEADER_SIZE))
        return sw_ase_damaged(ase, "it is cut short");
    skip(from, 6); /* the file's size, and its magic number */
    ase->frame_count = read_word(from);
    ase->width = read_word(from);
    ase->height = read_word(from);
    int bits = read_word(from);
    uint32_t flags = read_dword(from);
    int duration = read_word(from); /* for frames that state none */
    skip(from, 8);
    ase->transparent_index = read_byte(from);
    skip(from, 3);
    int colors = read_word(from), pixel_width = read_byte(from), pixel_height = read_byte(from);
    sw_reader_seek(ase->input, HEADER_SIZE);

    ase->depth = bits / 8;
    from->has_opacity = flags & HAS_OPACITY;
    ase->composes_groups = flags & COMPOSES_GROUPS;
    if (bits != 8 && bits != 16 && bits != 32)
        return sw_ase_damaged(ase, "its colour depth is unknown");
    if (!ase->frame_count)
        return sw_malformed(loader, "has no frames");
    int factor = SW_MIN(pixel_width, pixel_height);
    while (factor && (pixel_width % factor || pixel_height % factor))
        factor--;
    ase->pixel_width = factor ? pixel_width / factor : 1;
    ase->pixel_height = factor ? pixel_height / factor : 1;
    const int64_t width = (int64_t)ase->width * ase->pixel_width,
                  height = (int64_t)ase->height * ase->pixel_height;
    return sw_check_image_size(loader->path, width, height, loader->error) &&
           sw_check_frame_texels(loader, width * height * ase->frame_count) &&
           make_frames(from, duration, colors);
}

bool sw_ase_read(sw_ase *ase) {
    reader from = {.ase = ase, .end = ase->input->size};
    bool going = read_header(&from);
    for (; going && from.frame < ase->frame_count; from.frame++)
        going = read_frame(&from);
    return going;
}
