/* Every clip once, playing, above its name. The world's unit is a pixel of the opening view. */
#include "app/platform/typeface.h"
#include "app/scenes/gallery/layout.h"
#include "base/encoding.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double REST_SECONDS = 1; /* on its last frame, before a clip that ends plays again */
static const sw_color BACKGROUND = {58, 68, 102, 255}, GROUP_COLOR = {160, 172, 200, 255};

static const int LETTER_SIZES[] = {12, 20};

static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

/* A file's name may be any bytes. Names differ most at their ends, so a long one loses its middle.
 */
static void shorten(char *to, const char *name, size_t length) {
    enum { END = LONGEST_NAME / 2 - 1 };
    sw_text valid = {0};
    sw_text_append_utf8(&valid, name, length);
    if (valid.length && !valid.failed) {
        sw_mask_controls(valid.chars, false);
        int count = 0, index = -1;
        for (const char *c = valid.chars; *c; c++)
            count += starts_character(*c);
        for (const char *c = valid.chars; *c; c++) {
            index += starts_character(*c);
            if (count <= LONGEST_NAME || index < END || index >= count - END)
                *to++ = *c;
            else if (index < END + 2 && starts_character(*c))
                *to++ = '.';
        }
    }
    free(valid.chars);
}

static bool measure_name(card *card, sw_error *error) {
    for (int i = 0; i < 2 * SW_COUNT_OF(LETTER_SIZES); i++) {
        sw_label_desc label = {i % 2 ? card->group : card->name,
                               .font = typeface_at(LETTER_SIZES[i / 2], error)};
        sw_vec2 size;
        if (!label.font || !sw_label_measure(&label, &size, error))
            return false;
        card->name_widths[i / 2] = fmaxf(card->name_widths[i / 2], size.x);
    }
    return true;
}

static void hold_ink(card *card, const sw_frame *frame) {
    sw_rect ink = frame->ink;
    if (!ink.width)
        return;
    float left = (float)ink.x - frame->pivot_x, top = frame->pivot_y - (float)ink.y;
    card->low = (sw_vec2){fminf(card->low.x, left), fminf(card->low.y, top - (float)ink.height)};
    card->high = (sw_vec2){fmaxf(card->high.x, left + (float)ink.width), fmaxf(card->high.y, top)};
}

static card card_of(const sw_atlas_info *info, int index) {
    int still = index - SW_STILL(0);
    sw_clip clip =
        still >= 0 ? (sw_clip){.name = info->frames[still].name, .frame_count = 1, .frames = &still}
                   : info->clips[index];
    const char *slash = strrchr(clip.name, '/'), *last = slash ? slash + 1 : clip.name;
    card card = {.clip = index, .low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    shorten(card.name, last, strlen(last));
    shorten(card.group, clip.name, (size_t)(last - clip.name));
    for (int i = 0; i < clip.frame_count; i++)
        hold_ink(&card, &info->frames[clip.frames[i]]);
    if (card.low.x > card.high.x)
        card.low = card.high = (sw_vec2){0, 0};
    return card;
}

static void note_usual_side(card *cards, int count) {
    float side = typical_side(cards, count);
    for (int i = 0; i < count; i++)
        cards[i].usual_side = side;
}

static bool add_figure(scene *scene, const scene_setup *setup, const card *card, sw_error *error) {
    float zoom = card->zoom;
    float left = card->foot.x - floorf((card->high.x - card->low.x) * zoom / 2);
    sw_sprite_desc sprite = {.clip = card->clip,
                             .x = left - card->low.x * zoom,
                             .y = -card->foot.y - card->low.y * zoom,
                             .scale_x = zoom,
                             .scale_y = zoom,
                             .color = {255, 255, 255, setup->alpha},
                             .effect = setup->effect,
                             .params = setup->params};
    bool added = sw_sprite_add(scene->sprites, &sprite, error).generation;
    scene->count += added;
    return added;
}

static bool add_name(scene *scene, const card *card, float zoom, sw_error *error) {
    enum { SPACE_ABOVE = 2 };
    sw_label_desc label = {card->group, typeface_at(LETTER_SIZES[zoom > 1], error),
                           .align = SW_ALIGN_CENTER};
    sw_sprite_desc look = {.x = card->foot.x,
                           .y = -card->foot.y - SPACE_ABOVE * zoom,
                           .color = GROUP_COLOR,
                           .blend = SW_BLEND_UNLIT};
    if (*card->group && !sw_label_add(scene->sprites, &label, &look, error).generation)
        return false;
    label.text = card->name;
    look.y -= *card->group ? (float)LETTER_SIZES[zoom > 1] + 2 * zoom : 0;
    look.color = (sw_color){255, 255, 255, 255};
    return sw_label_add(scene->sprites, &label, &look, error).generation;
}

static bool build(scene *scene, const scene_setup *setup, sw_error *error) {
    const sw_atlas_info *info = sw_atlas_describe(setup->atlas);
    int count = setup->clip == SW_NO_CLIP ? info->clip_count : 1;
    scene->state = sw_allocate((size_t)count, sizeof(double), error); /* seconds rested */
    card *cards = scene->state ? sw_allocate((size_t)count, sizeof *cards, error) : NULL;
    if (!cards)
        return false;
    bool built = true;
    for (int i = 0; i < count; i++) {
        cards[i] = card_of(info, setup->clip == SW_NO_CLIP ? i : setup->clip);
        built = built && measure_name(&cards[i], error);
    }
    const sw_sheet_info *sheet;
    for (int i = 0; (sheet = sw_atlas_sheet(setup->atlas, i)) && sheet->first_clip < count; i++)
        note_usual_side(cards + sheet->first_clip, SW_MIN(sheet->clip_count, count));
    layout layout = lay_out_cards(cards, count, setup);
    scene->texel_size = layout.zoom;
    scene->low = (sw_vec2){0, -layout.size.y};
    scene->high = (sw_vec2){layout.size.x, 0};
    scene->focus = (sw_vec2){(float)setup->width / 2, (float)-setup->height / 2};
    scene->framing = FRAMING_FOCUS;
    scene->background = BACKGROUND;
    for (int i = 0; built && i < count; i++)
        built = add_figure(scene, setup, &cards[i], error);
    for (int i = 0; built && i < count; i++)
        built = add_name(scene, &cards[i], layout.letter_zoom, error);
    free(cards);
    return built;
}

static void replay_finished(scene *scene, double seconds) {
    double *rested = scene->state;
    for (int i = 0; i < scene->count; i++) {
        sw_sprite sprite = sw_sprites_find(scene->sprites, (uint32_t)i);
        sw_sprite_state state;
        bool finished = sw_sprite_get(scene->sprites, sprite, &state) && state.finished;
        rested[i] = finished ? rested[i] + seconds : 0;
        if (rested[i] > REST_SECONDS)
            sw_sprite_seek(scene->sprites, sprite, 0);
    }
}

const scene_kind gallery_scene = {.name = "gallery",
                                  .about = "every clip, by name. Press 2 for a crowd.",
                                  .shader = "sprite.frag",
                                  .is_table = true,
                                  .build = build,
                                  .move = replay_finished};
