/* Labels, by handle. All that can fail is done before anything changes. */
#include "sprites/label.h"

#include "sprites/store.h"

enum { SPARE_TEXT = 8 }; /* bytes, so that a number can grow in place */

float sw_label_radius(const sw_member *member) {
    return member->label ? member->label->radius : 0;
}

/* `old`, if the text fits there. */
static sw_label *record_for(sw_label *old, const char *text, sw_error *error) {
    const size_t size = strlen(text) + 1;
    if (old && size <= old->room)
        return old;
    sw_label *label = sw_allocate(1, sizeof *label + size + SPARE_TEXT, error);
    if (label)
        label->room = size + SPARE_TEXT;
    return label;
}

static int glyph_after(const sw_sprites *sprites, int row) {
    int next = sprites->member[row].links.next;
    return next != SW_NO_ROW && sprites->member[next].role >= SW_ROLE_GLYPH ? next : SW_NO_ROW;
}

static int add_glyph(sw_sprites *sprites, int label, int after, int frame) {
    const sw_vec2 at = sprites->position[label];
    int row = sw_store_add_row(sprites, &(sw_sprite_desc){SW_STILL(frame), .x = at.x, .y = at.y});
    sw_family_member(sprites, row);
    sw_family_link(sprites, row, label, after);
    return row;
}

/* Gives the label the glyphs of the latest setting, in the rows that it has as far as they go.
 * Returns the fields that they must then follow. */
static unsigned lay_glyphs(sw_sprites *sprites, int label) {
    const sw_lettering *lettering = sprites->lettering;
    const int outlines = lettering->frame_count - lettering->setting.count;
    float radius = 0;
    unsigned stale = 0;
    int last = label;
    for (int i = 0; i < lettering->frame_count; i++) {
        const sw_track *track =
            sw_timeline_track(&sprites->timeline, SW_STILL(lettering->frames[i]));
        int row = glyph_after(sprites, last);
        last = row = row != SW_NO_ROW ? row : add_glyph(sprites, label, last, lettering->frames[i]);
        sw_store_set_track(sprites, row, track);
        sw_member *glyph = &sprites->member[row];
        const sw_role role = i < outlines ? SW_ROLE_OUTLINE : SW_ROLE_GLYPH;
        const sw_vec2 at = lettering->setting.glyphs[i < outlines ? i : i - outlines].at;
        stale |= glyph->role != role ? SW_EVERY_FIELD : 0;
        stale |= glyph->offset.x != at.x || glyph->offset.y != at.y ? SW_FIELD_SHIFT : 0;
        glyph->role = (uint8_t)role;
        glyph->offset = at;
        radius = SW_MAX(fabsf(glyph->offset.x) + fabsf(glyph->offset.y) + track->radius, radius);
    }
    for (int spare; (spare = glyph_after(sprites, last)) != SW_NO_ROW;)
        sw_family_remove(sprites, spare);
    /* The index need only hear of growth. */
    if (radius > sprites->member[label].label->radius) {
        sw_store_record(sprites, label, SW_FIELD_SHIFT);
        sprites->member[label].label->radius = radius;
    }
    return stale;
}

static void write_label(sw_sprites *sprites, int row, sw_label *label, sw_label_desc desc) {
    sw_color *color = &desc.outline_color;
    *color = color->r | color->g | color->b | color->a ? *color : (sw_color){0, 0, 0, UINT8_MAX};
    const bool is_recolored = memcmp(color, &label->desc.outline_color, sizeof *color) != 0;
    desc.text = memmove(label->text, desc.text, strlen(desc.text) + 1);
    label->desc = desc;
    if (label != sprites->member[row].label)
        free(sprites->member[row].label);
    sprites->member[row].label = label;
    sw_family_follow(sprites, row, lay_glyphs(sprites, row) | (is_recolored ? SW_FIELD_COLOR : 0));
}

static sw_label_desc with_text(const sw_label_desc *desc) {
    sw_label_desc given = desc ? *desc : (sw_label_desc){0};
    given.text = given.text ? given.text : "";
    return given;
}

sw_sprite sw_label_add(sw_sprites *sprites, const sw_label_desc *label, const sw_sprite_desc *look,
                       sw_error *error) {
    const sw_label_desc desc = with_text(label);
    sw_sprite_desc sprite = look ? *look : (sw_sprite_desc){0};
    int blank =
        sw_lettering_set(sprites, &desc, error) ? sw_lettering_blank(sprites, error) : SW_NO_FRAME;
    sprite.clip = SW_STILL(blank);
    bool can = blank != SW_NO_FRAME && sw_store_check_desc(sprites, &sprite, error) &&
               sw_family_prepare(sprites, error) &&
               sw_store_make_room(sprites, 1 + sprites->lettering->frame_count, error);
    sw_label *record = can ? record_for(NULL, desc.text, error) : NULL;
    if (!record)
        return (sw_sprite){0};
    const int row = sw_store_add_row(sprites, &sprite);
    sw_family_member(sprites, row)->role = SW_ROLE_LABEL;
    write_label(sprites, row, record, desc);
    return sw_sprites_find(sprites, sprites->id[row]);
}

static sw_label *label_of(const sw_sprites *sprites, sw_sprite sprite, sw_error *error) {
    int row = sw_store_row(sprites, sprite);
    sw_label *label =
        row >= 0 && sw_store_has_kin(sprites, row) ? sprites->member[row].label : NULL;
    if (!label)
        sw_set_error(error, SW_ERROR_ARGUMENT, "%s",
                     row < 0 ? "the label is gone" : "that sprite is no label");
    return label;
}

bool sw_label_set(sw_sprites *sprites, sw_sprite label, const sw_label_desc *desc,
                  sw_error *error) {
    const sw_label_desc given = with_text(desc);
    sw_label *record = label_of(sprites, label, error);
    if (!record || !sw_lettering_set(sprites, &given, error))
        return false;
    if (!sw_store_make_room(sprites, sprites->lettering->frame_count, error) ||
        !(record = record_for(record, given.text, error)))
        return false;
    write_label(sprites, sw_store_row(sprites, label), record, given);
    return true;
}

bool sw_label_set_text(sw_sprites *sprites, sw_sprite label, const char *text, sw_error *error) {
    const sw_label *record = label_of(sprites, label, error);
    if (!record || (text && !strcmp(text, record->text)))
        return record != NULL;
    sw_label_desc desc = record->desc;
    desc.text = text;
    return sw_label_set(sprites, label, &desc, error);
}

bool sw_label_get(const sw_sprites *sprites, sw_sprite label, sw_label_desc *desc) {
    const sw_label *record = label_of(sprites, label, NULL);
    if (record)
        *desc = record->desc;
    return record != NULL;
}
