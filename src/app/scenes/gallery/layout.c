#include "app/scenes/gallery/layout.h"

#include "base/memory.h"

#include <math.h>

static const float zooms[] = {12, 8,     6,    5,     4,      3,       2,
                              1,  0.75F, 0.5F, 0.25F, 0.125F, 0.0625F, 0.03125F};

static const float GROWTH = 1.05F; /* of a picture that is too small, at each try */

enum {
    GAP = 10,            /* between cards, in pixels, which large letters double */
    SMALL_ART = 32,      /* in those too: a sheet whose art would be smaller is enlarged */
    TALL_PICTURE = 600,  /* from which letters are doubled */
    SMALLEST_SHRUNK = 40 /* art is shrunk to fit only while a typical side keeps this many pixels */
};

/* A whole multiple of the others' zoom, so that its texels stay even whenever theirs do. */
static float zoom_of(const card *card, const layout *layout) {
    float step = fmaxf(layout->zoom, 1);
    float steps = floorf(SMALL_ART * layout->letter_zoom / (fmaxf(card->usual_side, 1) * step));
    return layout->enlarges && steps >= 1 ? steps * step : layout->zoom;
}

static float width_of(const card *card, const layout *layout) {
    float letters = card->name_widths[layout->letter_zoom > 1];
    return fmaxf(letters, (card->high.x - card->low.x) * card->zoom) + GAP * layout->letter_zoom;
}

/* As wide as the widest card that is not far wider than most. Those take several columns. */
static float column_width(const card *cards, int count, const layout *layout) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += width_of(&cards[i], layout);
    float column = 1;
    for (int i = 0; i < count; i++)
        if (width_of(&cards[i], layout) <= 1.5 * sum / count)
            column = fmaxf(column, width_of(&cards[i], layout));
    return column;
}

/* Places as many cards as fit in one row below those so far. Returns how many. */
static int fill_row(card *cards, int count, layout *layout, float column) {
    sw_vec2 *used = &layout->used;
    float x = 0, tallest = 0;
    int taken = 0, lines = 1;
    for (; taken < count; taken++) {
        card *card = &cards[taken];
        float width = width_of(card, layout), room = ceilf(width / column) * column;
        if (taken && x + width > layout->size.x)
            break;
        room = fminf(room, fmaxf(layout->size.x - x, width));
        card->foot.x = x + room / 2;
        x += room;
        tallest = fmaxf(tallest, (card->high.y - card->low.y) * card->zoom);
        lines = *card->group ? 2 : lines;
    }
    float floor = used->y + ceilf(tallest) + GAP * layout->letter_zoom / 2;
    for (int i = 0; i < taken; i++)
        cards[i].foot.y = floor;
    used->x = fmaxf(used->x, x);
    used->y = floor + (float)(lines * LINE_HEIGHT + GAP) * layout->letter_zoom;
    return taken;
}

/* Sets the cards out, and returns whether they fit. */
static bool place(card *cards, int count, layout *layout) {
    for (card *card = cards; card < cards + count; card++)
        card->zoom = zoom_of(card, layout);
    float column = column_width(cards, count, layout);
    layout->used = (sw_vec2){0, 0};
    for (int i = 0; i < count;)
        i += fill_row(cards + i, count - i, layout, column);
    return layout->used.x <= layout->size.x && layout->used.y <= layout->size.y;
}

static void shift(card *cards, int count, sw_vec2 by) {
    for (card *card = cards; card < cards + count; card++)
        card->foot = (sw_vec2){roundf(card->foot.x + by.x), roundf(card->foot.y + by.y)};
}

float typical_side(const card *cards, int count) {
    double sum = 0;
    for (const card *card = cards; card < cards + count; card++)
        sum += fmaxf(card->high.x - card->low.x, card->high.y - card->low.y);
    return (float)(sum / count);
}

/* Finds the largest zooms at which the cards fit, or else leaves the least that are of use. */
static bool fit(card *cards, int count, layout *layout, float given_zoom) {
    float side = typical_side(cards, count), least = fminf(SMALLEST_SHRUNK / side, 1);
    for (int i = 0; i < SW_COUNT_OF(zooms) && zooms[i] >= least; i++) {
        layout->zoom = given_zoom > 0 ? given_zoom : zooms[i];
        layout->letter_zoom = layout->size.y >= TALL_PICTURE ? 2 : 1;
        if (place(cards, count, layout))
            return true;
        /* Small letters are better than small art. */
        layout->letter_zoom = 1;
        if (zooms[i] * side <= 2 * SMALLEST_SHRUNK && place(cards, count, layout))
            return true;
    }
    return false;
}

layout lay_out_cards(card *cards, int count, const scene_setup *setup) {
    layout layout = {.size = {(float)setup->width, (float)setup->height},
                     .enlarges = setup->zoom <= 0};
    bool fits = fit(cards, count, &layout, setup->zoom);
    while (!fits && !place(cards, count, &layout))
        layout.size = (sw_vec2){ceilf(layout.size.x * GROWTH), ceilf(layout.size.y * GROWTH)};
    /* What does not fit begins at the top left, which is where a window opens. */
    sw_vec2 margin = {(layout.size.x - layout.used.x) / 2, (layout.size.y - layout.used.y) / 2};
    shift(cards, count, fits ? margin : (sw_vec2){0, 0});
    return layout;
}
