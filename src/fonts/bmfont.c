/* AngelCode's BMFont, in its three forms: text, XML and binary. */
#include "atlas/formats/xml.h"
#include "fonts/font.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { ID, X, Y, WIDTH, HEIGHT, LEFT, DOWN, ADVANCE, PAGE, CHANNELS, CHAR_FIELDS };
enum { FIRST, SECOND, AMOUNT, PAIR_FIELDS };
enum { ALPHA_CHANNEL = 8, EVERY_CHANNEL = 15, MOST_ATTRIBUTES = 32 };

typedef struct bmfont {
    sw_loader *loader; /* while it is being read */
    sw_atlas *images;  /* with straight alpha */
    bool is_opaque[SW_MAX_PAGES];
    double line_height, base;
    int (*chars)[CHAR_FIELDS], (*pairs)[PAIR_FIELDS];
    int char_count, char_capacity, pair_count, pair_capacity;
} bmfont;

static int by_first(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static int by_pair(const void *a, const void *b) {
    return by_first(a, b) ? by_first(a, b) : by_first((const int *)a + 1, (const int *)b + 1);
}

/* A packed font has a glyph in one channel, and an opaque one is white on black. */
static sw_found draw(sw_font *font, uint32_t character, sw_glyph *glyph, sw_error *error) {
    const bmfont *bm = font->source.state;
    const int *c = bsearch(&(int){(int)character}, bm->chars, (size_t)bm->char_count,
                           sizeof *bm->chars, by_first);
    if (!c)
        return SW_GLYPH_MISSING;
    *glyph =
        (sw_glyph){NULL, c[WIDTH], c[HEIGHT], c[LEFT], (int)bm->base - c[DOWN], (float)c[ADVANCE]};
    uint8_t *to = sw_font_canvas(font, glyph, error);
    if (!to)
        return SW_GLYPH_FAILED;
    const sw_page *page = &bm->images->pages[c[PAGE]];
    const bool is_packed = c[CHANNELS] && c[CHANNELS] != EVERY_CHANNEL;
    /* Its bits stand for blue, green, red and alpha. */
    const int channel =
        c[CHANNELS] == ALPHA_CHANNEL ? 3 : (c[CHANNELS] & 1) * 2 + (c[CHANNELS] == 2);
    for (int y = c[Y]; y < c[Y] + c[HEIGHT]; y++)
        for (int x = c[X]; x < c[X] + c[WIDTH]; x++, to += 4) {
            const uint8_t *from = page->pixels + ((size_t)y * page->width + x) * 4;
            if (is_packed || bm->is_opaque[c[PAGE]])
                to[3] = from[is_packed ? channel : 0];
            else
                memcpy(to, from, 4);
        }
    return SW_GLYPH_FOUND;
}

static float kerning(sw_font *font, uint32_t first, uint32_t second) {
    const bmfont *bm = font->source.state;
    const int *pair = bsearch((int[]){(int)first, (int)second}, bm->pairs, (size_t)bm->pair_count,
                              sizeof *bm->pairs, by_pair);
    return pair ? (float)pair[AMOUNT] : 0;
}

static void close_bmfont(void *state) {
    bmfont *bm = state;
    sw_atlas_destroy(bm->images);
    free(bm->chars);
    free(bm->pairs);
    free(bm);
}

static int *new_char(bmfont *bm) {
    return sw_reserve(&bm->chars, &bm->char_capacity, bm->char_count + 1, sizeof *bm->chars,
                      bm->loader->error)
               ? bm->chars[bm->char_count++]
               : NULL;
}

static int *new_pair(bmfont *bm) {
    return sw_reserve(&bm->pairs, &bm->pair_capacity, bm->pair_count + 1, sizeof *bm->pairs,
                      bm->loader->error)
               ? bm->pairs[bm->pair_count++]
               : NULL;
}

/* ---- Text and XML, which have the same tags ---- */

static bool read_fields(sw_loader *loader, const char **attributes, const char *const *keys,
                        int *fields) {
    for (int i = 0; fields && keys[i]; i++) {
        double number = 0;
        if (!sw_number_attribute(loader, attributes, keys[i], &number))
            return false;
        fields[i] = (int)lround(fmin(fmax(number, -1e8), 1e8));
    }
    return fields != NULL;
}

static bool read_tag(void *context, const char *tag, const char **attributes) {
    static const char *const char_keys[] = {
        "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl", NULL};
    static const char *const pair_keys[] = {"first", "second", "amount", NULL};
    bmfont *bm = context;
    sw_loader *loader = bm->loader;
    double id = loader->atlas->info.page_count;
    if (!strcmp(tag, "common"))
        return sw_number_attribute(loader, attributes, "lineHeight", &bm->line_height) &&
               sw_number_attribute(loader, attributes, "base", &bm->base);
    if (!strcmp(tag, "page"))
        return sw_number_attribute(loader, attributes, "id", &id) &&
               (id == loader->atlas->info.page_count ||
                sw_malformed(loader, "its pages must be listed in order, from 0")) &&
               sw_add_named_page(loader, sw_attribute(attributes, "file"));
    if (!strcmp(tag, "char"))
        return read_fields(loader, attributes, char_keys, new_char(bm));
    return strcmp(tag, "kerning") != 0 || read_fields(loader, attributes, pair_keys, new_pair(bm));
}

/* Ends what reaches up to any of `stops`, and returns what follows. */
static char *cut_at(char *text, const char *stops) {
    text += strcspn(text, stops);
    if (*text)
        *text++ = '\0';
    return text;
}

static bool read_line(bmfont *bm, char *line) {
    const char *attributes[2 * MOST_ATTRIBUTES + 1];
    const char *tag = line += strspn(line, SW_BLANKS);
    int count = 0;
    for (line = cut_at(line, SW_BLANKS);
         *(line += strspn(line, SW_BLANKS)) && count < 2 * MOST_ATTRIBUTES;) {
        attributes[count++] = line;
        line = cut_at(line, "=");
        const bool is_quoted = *line == '"';
        attributes[count++] = line += is_quoted;
        line = cut_at(line, is_quoted ? "\"" : SW_BLANKS);
    }
    attributes[count] = NULL;
    return read_tag(bm, tag, attributes);
}

static bool read_text(bmfont *bm, sw_reader *input) {
    sw_loader *loader = bm->loader;
    char *text = sw_read_descriptor(loader, input);
    bool going = text != NULL;
    if (going && text[strspn(text, SW_BLANKS)] == '<') {
        going = sw_xml_parse(loader, text, (sw_xml_handlers){.begin = read_tag}, bm);
    } else {
        for (char *line = text, *next; going && *line; line = next) {
            next = cut_at(line, "\n");
            loader->line++;
            going = read_line(bm, line);
        }
    }
    loader->line = 0;
    free(text);
    return going;
}

/* ---- Binary ---- */

/* Little-endian. A negative size means a signed field of two bytes. */
static bool unpack(const uint8_t *bytes, const int *sizes, int *fields) {
    for (int i = 0; fields && sizes[i]; bytes += abs(sizes[i++])) {
        uint32_t value = 0;
        for (int n = abs(sizes[i]); n--;)
            value = value << 8 | bytes[n];
        fields[i] = sizes[i] < 0 ? (int16_t)value : (int)(value & INT32_MAX);
    }
    return fields != NULL;
}

static bool read_block(bmfont *bm, int kind, const uint8_t *bytes, const uint8_t *end) {
    enum { COMMON = 2, PAGES, CHARS, PAIRS, CHAR_SIZE = 20, PAIR_SIZE = 10 };
    bool going = true;
    int common[2];
    if (kind == COMMON && end - bytes >= 4 && unpack(bytes, (int[]){2, 2, 0}, common)) {
        bm->line_height = common[0];
        bm->base = common[1];
    }
    for (const uint8_t *last;
         going && kind == PAGES && (last = memchr(bytes, 0, (size_t)(end - bytes)));
         bytes = last + 1)
        going = sw_add_named_page(bm->loader, (const char *)bytes);
    for (; going && kind == CHARS && end - bytes >= CHAR_SIZE; bytes += CHAR_SIZE)
        going = unpack(bytes, (int[]){4, 2, 2, 2, 2, -2, -2, -2, 1, 1, 0}, new_char(bm));
    for (; going && kind == PAIRS && end - bytes >= PAIR_SIZE; bytes += PAIR_SIZE)
        going = unpack(bytes, (int[]){4, 4, -2, 0}, new_pair(bm));
    return going;
}

static bool read_binary(bmfont *bm, sw_reader *input) {
    bool going = true;
    sw_reader_seek(input, 4);
    for (uint8_t head[5]; going && input->position < input->size;) {
        int fields[2];
        if (sw_reader_read(input, head, sizeof head) < sizeof head ||
            !unpack(head, (int[]){1, 4, 0}, fields) ||
            (uint64_t)fields[1] > SW_MIN(input->size - input->position, SW_MAX_DESCRIPTOR_BYTES))
            return sw_malformed(bm->loader, "is a BMFont that is cut short; export it again");
        uint8_t *block = sw_allocate((size_t)fields[1], 1, bm->loader->error);
        going = block && read_block(bm, fields[0], block,
                                    block + sw_reader_read(input, block, (size_t)fields[1]));
        free(block);
    }
    return going;
}

/* ---- All three ---- */

static bool check_chars(const bmfont *bm) {
    sw_loader *loader = bm->loader;
    if (!bm->char_count || !(bm->line_height >= 1 && bm->line_height <= SW_LARGEST_GLYPH) ||
        !(fabs(bm->base) <= SW_LARGEST_GLYPH))
        return sw_malformed(loader, "is a BMFont with no characters, or no lineHeight from 1 to %d",
                            SW_LARGEST_GLYPH);
    for (int i = 0; i < bm->char_count; i++) {
        const int *c = bm->chars[i];
        if (c[PAGE] < 0 || c[PAGE] >= loader->atlas->info.page_count)
            return sw_malformed(loader, "character %d is on page %d, which it does not list", c[ID],
                                c[PAGE]);
        const sw_page *page = &loader->atlas->pages[c[PAGE]];
        if (c[WIDTH] < 0 || c[HEIGHT] < 0 ||
            (c[WIDTH] && c[HEIGHT] &&
             (c[X] < 0 || c[Y] < 0 || c[X] + c[WIDTH] > page->width ||
              c[Y] + c[HEIGHT] > page->height)))
            return sw_malformed(loader, "character %d (%dx%d at %d,%d) is no part of %s (%dx%d)",
                                c[ID], c[WIDTH], c[HEIGHT], c[X], c[Y], page->name, page->width,
                                page->height);
    }
    return true;
}

static bool is_opaque(const sw_page *page) {
    for (size_t i = 0; i < (size_t)page->width * (size_t)page->height; i++)
        if (page->pixels[4 * i + 3] != UINT8_MAX)
            return false;
    return true;
}

bool sw_open_bmfont(sw_font *font, sw_loader *loader, sw_reader *input) {
    char head[2048] = "";
    sw_reader_seek(input, 0);
    size_t size = sw_reader_read(input, head, sizeof head - 1), kept = 0;
    const bool is_binary = !memcmp(head, "BMF\3", 4);
    for (size_t i = 0; i < size; i++) /* so that UTF-16 is known too */
        if (head[i])
            head[kept++] = head[i];
    head[kept] = '\0';
    if (!is_binary && !strstr(head, "lineHeight"))
        return sw_malformed(loader, "is not a font: a TTF, OTF or TTC file, or a BMFont's .fnt");
    bmfont *bm = sw_allocate(1, sizeof *bm, loader->error);
    if (!bm)
        return false;
    bm->loader = loader;
    font->source = (sw_glyph_source){draw, .close = close_bmfont, .state = bm};
    if (!(is_binary ? read_binary : read_text)(bm, input) || !check_chars(bm))
        return false;
    for (int i = 0; i < loader->atlas->info.page_count; i++) {
        if (!sw_decode_page(loader, i))
            return false;
        bm->is_opaque[i] = is_opaque(&loader->atlas->pages[i]);
    }
    qsort(bm->chars, (size_t)bm->char_count, sizeof *bm->chars, by_first);
    if (bm->pair_count)
        qsort(bm->pairs, (size_t)bm->pair_count, sizeof *bm->pairs, by_pair);
    bm->images = loader->atlas;
    loader->atlas = NULL;
    font->source.kerning = bm->pair_count ? kerning : NULL;
    font->source.ascent = (float)round(bm->base);
    font->source.line_height = (float)round(bm->line_height);
    return true;
}
