/* From letters to frames. A glyph's frame is named by its pixels, so stores and fonts that need the
 * same glyph share it, and it is found again in an atlas that has been reloaded. */
#include "sprites/label.h"
#include "sprites/store.h"

#include <inttypes.h>
#include <stdio.h>

/* Round each glyph, so that linear filtering can fade its edge. */
enum { CLEAR_BORDER = 1 };

static const char BLANK[] = "glyph none";

/* The manual says that labels change their store's atlas. */
static sw_atlas *to_change(const sw_atlas *atlas) {
    return (sw_atlas *)atlas;
}

static int blank_in(const sw_atlas *atlas, sw_error *error) {
    return sw_atlas_add_glyph(to_change(atlas), (sw_page){.name = BLANK}, (sw_vec2){0, 0}, error);
}

int sw_lettering_blank(const sw_sprites *sprites, sw_error *error) {
    return blank_in(sprites->atlas, error);
}

/* FNV-1a. */
static uint64_t hashed(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): any int has bytes */
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash;
}

static int make_frame(const sw_atlas *atlas, const sw_face *face, int letter, sw_error *error) {
    const uint32_t character = face->font->letters[letter].character;
    sw_glyph glyph;
    if (!sw_font_draw(face->font, character, &glyph, error))
        return SW_NO_FRAME;
    const int border = face->outline + CLEAR_BORDER;
    const int shape[] = {glyph.width + 2 * border, glyph.height + 2 * border, border - glyph.left,
                         border + glyph.top};
    const size_t texels = (size_t)shape[0] * (size_t)shape[1];
    uint8_t *pixels = sw_allocate(texels, 4, error);
    if (!pixels)
        return SW_NO_FRAME;
    if (face->outline) {
        sw_draw_outline(&glyph, face->outline, border, pixels);
    } else {
        for (int y = 0; glyph.width && y < glyph.height; y++)
            memcpy(pixels + ((size_t)(y + border) * shape[0] + border) * 4,
                   glyph.pixels + (size_t)y * glyph.width * 4, (size_t)glyph.width * 4);
        sw_premultiply(pixels, texels);
    }
    char name[64];
    snprintf(name, sizeof name, "glyph U+%04" PRIX32 " %016" PRIx64, character,
             hashed(hashed(0xcbf29ce484222325U, shape, sizeof shape), pixels, texels * 4));
    int frame =
        sw_atlas_add_glyph(to_change(atlas), (sw_page){name, shape[0], shape[1], .pixels = pixels},
                           (sw_vec2){(float)shape[2], (float)shape[3]}, error);
    free(pixels);
    return frame;
}

static sw_face *face_for(sw_lettering *lettering, sw_font *font, int outline, sw_error *error) {
    for (int i = 0; i < lettering->face_count; i++)
        if (lettering->faces[i].font == font && lettering->faces[i].outline == outline)
            return &lettering->faces[i];
    if (!sw_reserve(&lettering->faces, &lettering->face_capacity, lettering->face_count + 1,
                    sizeof(sw_face), error))
        return NULL;
    lettering->faces[lettering->face_count] = (sw_face){sw_font_hold(font), outline, NULL, 0};
    return &lettering->faces[lettering->face_count++];
}

static bool list_frames(sw_sprites *sprites, sw_font *font, int outline, sw_error *error) {
    sw_lettering *lettering = sprites->lettering;
    sw_face *face = face_for(lettering, font, outline, error);
    int known = face ? face->capacity : 0;
    if (!face ||
        !sw_reserve(&face->frames, &face->capacity, font->letter_count, sizeof(int), error))
        return false;
    while (known < face->capacity)
        face->frames[known++] = SW_NO_FRAME;
    for (int i = 0; i < lettering->setting.count; i++) {
        const int letter = lettering->setting.glyphs[i].letter;
        int frame = face->frames[letter];
        if (frame == SW_NO_FRAME) {
            frame = make_frame(sprites->atlas, face, letter, error);
            if (frame == SW_NO_FRAME || !sw_store_find_track(sprites, SW_STILL(frame), error))
                return false;
        }
        lettering->frames[lettering->frame_count++] = face->frames[letter] = frame;
    }
    return true;
}

bool sw_lettering_set(sw_sprites *sprites, const sw_label_desc *label, sw_error *error) {
    if (!sprites->lettering && !(sprites->lettering = sw_allocate(1, sizeof(sw_lettering), error)))
        return false;
    sw_lettering *lettering = sprites->lettering;
    if (!label->font && !lettering->builtin && !(lettering->builtin = sw_font_load(NULL, error)))
        return false;
    sw_label_desc given = *label;
    given.font = label->font ? label->font : lettering->builtin;
    lettering->frame_count = 0;
    return sw_typeset(&lettering->setting, &given, error) &&
           sw_reserve(&lettering->frames, &lettering->frame_capacity, 2 * lettering->setting.count,
                      sizeof(int), error) &&
           (!given.outline || list_frames(sprites, given.font, given.outline, error)) &&
           list_frames(sprites, given.font, 0, error);
}

static bool copy_frame(const sw_atlas *from, int index, const sw_atlas *to, sw_error *error) {
    const sw_frame frame = sw_atlas_describe(from)->frames[index];
    if (sw_atlas_frame(to, frame.name) != SW_NO_FRAME)
        return true;
    uint8_t *pixels = sw_allocate((size_t)frame.width * (size_t)frame.height, 4, error);
    if (!pixels)
        return false;
    sw_atlas_read(from, index, frame.patch, pixels, (ptrdiff_t)frame.width * 4);
    int copy = sw_atlas_add_glyph(
        to_change(to), (sw_page){frame.name, frame.width, frame.height, .pixels = pixels},
        (sw_vec2){frame.pivot_x, frame.pivot_y}, error);
    free(pixels);
    return copy != SW_NO_FRAME;
}

bool sw_lettering_copy_frames(const sw_sprites *sprites, const sw_atlas *atlas, sw_error *error) {
    const sw_lettering *lettering = sprites->lettering;
    for (int i = 0; lettering && i < lettering->face_count; i++)
        for (int letter = 0; letter < lettering->faces[i].capacity; letter++) {
            int frame = lettering->faces[i].frames[letter];
            if (frame != SW_NO_FRAME && !copy_frame(sprites->atlas, frame, atlas, error))
                return false;
        }
    return !lettering || blank_in(atlas, error) != SW_NO_FRAME;
}

void sw_lettering_follow_frames(sw_sprites *sprites, const sw_atlas *atlas) {
    const sw_lettering *lettering = sprites->lettering;
    const sw_frame *old = sw_atlas_describe(sprites->atlas)->frames;
    for (int i = 0; lettering && i < lettering->face_count; i++)
        for (int letter = 0; letter < lettering->faces[i].capacity; letter++) {
            int *frame = &lettering->faces[i].frames[letter];
            if (*frame != SW_NO_FRAME)
                *frame = sw_atlas_frame(atlas, old[*frame].name);
        }
}

void sw_lettering_destroy(sw_sprites *sprites) {
    sw_lettering *lettering = sprites->lettering;
    if (!lettering)
        return;
    for (int row = 0; row < sprites->rows; row++)
        if (sw_store_has_kin(sprites, row))
            free(sprites->member[row].label);
    for (int i = 0; i < lettering->face_count; i++) {
        sw_font_destroy(lettering->faces[i].font);
        free(lettering->faces[i].frames);
    }
    sw_font_destroy(lettering->builtin);
    sw_setting_free(&lettering->setting);
    free(lettering->faces);
    free(lettering->frames);
    free(lettering);
}
