/* Which sprites are where. These place a frame as sprite.vert does, but on the CPU.
 *
 * A search looks closely only at those that the index gives it. */
#include "base/memory.h"
#include "sprites/bits.h"
#include "sprites/store.h"
#include "sprites/view.h"

#include <float.h>

/* A texel owns its right and top edges (gpu/camera.c), so a pixel is judged this far left of its
 * centre and below it. That is what the rasteriser leaves of the camera's nudge. */
static const double TIE_PIXELS = 1.0 / 2048;

/* The frame on show, and where a step along its canvas goes in the world. */
typedef struct placement {
    int index;
    const sw_frame *frame;
    double pivot[2], right[2], down[2];
} placement;

static placement placement_of(const sw_sprites *sprites, int row, const sw_view *view) {
    int index = (int)sprites->timeline.keyframes[sw_store_keyframe(sprites, row)].frame;
    unsigned flip = sprites->traits[row].flip;
    double across = sprites->scale[row].x * (flip & SW_FLIP_X ? -1.0 : 1.0);
    double up = sprites->scale[row].y * (flip & SW_FLIP_Y ? -1.0 : 1.0);
    up = view && view->y_down ? -up : up;
    double angle = sprites->rotation[row];
    double cosine = angle != 0 ? cos(angle) : 1, sine = angle != 0 ? sin(angle) : 0;
    sw_vec2 at = sprites->position[row];
    if (sprites->kin) {
        sw_vec2 shift = sprites->shift[view && view->y_down][row];
        at = (sw_vec2){at.x + shift.x, at.y + shift.y};
    }
    return (placement){index,
                       &sw_atlas_describe(sprites->atlas)->frames[index],
                       {at.x, at.y},
                       {cosine * across, sine * across},
                       {sine * up, -cosine * up}};
}

static bool is_blank(const sw_frame *frame) {
    return !frame->ink.width || !frame->ink.height;
}

static sw_box bounds_of(const placement *placed) {
    const sw_frame *frame = placed->frame;
    sw_rect ink = frame->ink;
    double half_width = ink.width / 2.0, half_height = ink.height / 2.0;
    double u = is_blank(frame) ? 0 : ink.x + half_width - frame->pivot_x;
    double v = is_blank(frame) ? 0 : ink.y + half_height - frame->pivot_y;
    double middle[2], reach[2];
    for (int axis = 0; axis < 2; axis++) {
        double right = placed->right[axis], down = placed->down[axis];
        middle[axis] = placed->pivot[axis] + u * right + v * down;
        reach[axis] = half_width * fabs(right) + half_height * fabs(down);
    }
    return (sw_box){{(float)(middle[0] - reach[0]), (float)(middle[1] - reach[1])},
                    {(float)(middle[0] + reach[0]), (float)(middle[1] + reach[1])}};
}

/* A label's glyphs come right after it in the chain. From the label or one of them, the next. */
static int next_glyph(const sw_sprites *sprites, int row) {
    int next = sw_store_has_kin(sprites, row) && sprites->member[row].role
                   ? sprites->member[row].links.next
                   : SW_NO_ROW;
    return next != SW_NO_ROW && sw_store_is_glyph(sprites, next) ? next : SW_NO_ROW;
}

/* False if it has no ink, and the bounds are then its pivot. */
static bool bounds_at(const sw_sprites *sprites, int row, const sw_view *view, sw_box *bounds) {
    placement placed = placement_of(sprites, row, view);
    bool has_ink = !is_blank(placed.frame);
    *bounds = bounds_of(&placed);
    while ((row = next_glyph(sprites, row)) != SW_NO_ROW) {
        placed = placement_of(sprites, row, view);
        sw_box glyph = bounds_of(&placed);
        *bounds = has_ink ? sw_box_round(*bounds, glyph) : glyph;
        has_ink = true;
    }
    return has_ink;
}

bool sw_sprite_bounds(const sw_sprites *sprites, sw_sprite sprite, const sw_view *view,
                      sw_box *bounds) {
    int row = sw_store_row(sprites, sprite);
    if (row < 0)
        return false;
    if (sprites->unfollowed && sw_store_has_kin(sprites, row))
        sw_family_follow((sw_sprites *)sprites, (int)sprites->kin[row] - 1, SW_EVERY_FIELD);
    bounds_at(sprites, row, view, bounds);
    return true;
}

/* ---- Searching ---- */

typedef void row_visit(void *context, int row);

typedef struct search {
    sw_box box;
    bool by_reach; /* and not by position alone */
    row_visit *visit;
    void *context;
} search;

static void try_row(const sw_sprites *sprites, const search *search, int row) {
    const float room_for_rounding = 1.001F;
    if (search->by_reach ? sw_store_is_glyph(sprites, row) : sw_store_is_attached(sprites, row))
        return;
    float reach = search->by_reach ? sw_store_reach(sprites, row) * room_for_rounding : 0;
    if (sw_box_holds(sw_box_widened(search->box, reach), sprites->position[row]) &&
        !sprites->traits[row].hidden && !sw_has_bit(sprites->holes, row))
        search->visit(search->context, row);
}

/* Visits, in creation order, the sprites that are not hidden and may be in the box. The index is a
 * cache, which a search may change while the store stays as it is. */
static void visit_near(const sw_sprites *sprites, search search) {
    sw_spatial_index *index = sprites->index;
    if (atomic_exchange(&index->is_in_use, true)) {
        for (int row = 0; row < sprites->rows; row++)
            try_row(sprites, &search, row);
        return;
    }
    sw_family_follow_all(sprites);
    if (search.by_reach)
        sw_spatial_find_reaching((sw_sprites *)sprites, search.box, 0, &index->found);
    else
        sw_spatial_find_within((sw_sprites *)sprites, search.box, &index->found);
    const sw_row_set found = index->found;
    for (size_t group = 0; group < sw_bit_words(found.words); found.used[group++] = 0)
        for (uint64_t used = found.used[group]; used; used &= used - 1) {
            int word = (int)group * 64 + sw_lowest_bit(used);
            for (uint64_t bits = found.rows[word]; bits; bits &= bits - 1)
                try_row(sprites, &search, word * 64 + sw_lowest_bit(bits));
            found.rows[word] = 0;
        }
    index->is_in_use = false;
}

/* The sprites that a search has found, and its test has let pass. */
typedef struct finds {
    const sw_sprites *sprites;
    sw_sprite_test *accepts;
    void *context;
    sw_sprite *found;
    int capacity, count;
} finds;

static bool offer(finds *finds, int row) {
    sw_sprite sprite = sw_sprites_find(finds->sprites, finds->sprites->id[row]);
    if (finds->accepts && !finds->accepts(finds->context, sprite))
        return false;
    if (finds->count < finds->capacity)
        finds->found[finds->count] = sprite;
    finds->count++;
    return true;
}

typedef struct box_search {
    finds finds;
    const sw_view *view;
    sw_box box;
} box_search;

static void try_overlap(void *context, int row) {
    box_search *search = context;
    sw_box a, b = search->box;
    if (bounds_at(search->finds.sprites, row, search->view, &a) && a.low.x < b.high.x &&
        a.high.x > b.low.x && a.low.y < b.high.y && a.high.y > b.low.y)
        offer(&search->finds, row);
}

int sw_sprites_in_box(const sw_sprites *sprites, const sw_view *view, sw_box box,
                      sw_sprite_test *accepts, void *context, sw_sprite *found, int capacity) {
    box_search state = {{sprites, accepts, context, found, capacity, 0}, view, box};
    if (box.low.x <= box.high.x && box.low.y <= box.high.y)
        visit_near(sprites, (search){box, true, try_overlap, &state});
    return state.finds.count;
}

typedef struct round_search {
    finds finds;
    sw_vec2 center;
    double inner, outer; /* squared distances: those up to the first have been tried already */
    sw_sprite nearest;
} round_search;

static double squared_distance(const round_search *search, int row) {
    sw_vec2 at = search->finds.sprites->position[row];
    double x = (double)at.x - search->center.x, y = (double)at.y - search->center.y;
    return x * x + y * y;
}

static void visit_round(round_search *state, double radius, row_visit *visit) {
    sw_vec2 center = state->center;
    double rounding = (fabsf(center.x) + fabsf(center.y) + radius) * 2 * FLT_EPSILON;
    float reach = radius + rounding < FLT_MAX ? (float)(radius + rounding) : INFINITY;
    state->outer = radius * radius;
    if (radius >= 0 && isfinite(center.x) && isfinite(center.y))
        visit_near(state->finds.sprites,
                   (search){sw_box_widened((sw_box){center, center}, reach), false, visit, state});
}

static void try_radius(void *context, int row) {
    round_search *search = context;
    if (squared_distance(search, row) <= search->outer)
        offer(&search->finds, row);
}

int sw_sprites_in_radius(const sw_sprites *sprites, sw_vec2 center, float radius,
                         sw_sprite_test *accepts, void *context, sw_sprite *found, int capacity) {
    round_search state = {{sprites, accepts, context, found, capacity, 0}, .center = center};
    visit_round(&state, radius, try_radius);
    return state.finds.count;
}

static void try_nearer(void *context, int row) {
    round_search *search = context;
    double distance = squared_distance(search, row);
    bool is_nearer = search->finds.count ? distance < search->outer : distance <= search->outer;
    if (is_nearer && distance > search->inner && offer(&search->finds, row)) {
        search->nearest = sw_sprites_find(search->finds.sprites, search->finds.sprites->id[row]);
        search->outer = distance;
    }
}

/* It looks in ever wider circles, from one about the size of a sprite. */
sw_sprite sw_sprites_nearest(const sw_sprites *sprites, sw_vec2 center, float radius,
                             sw_sprite_test *accepts, void *context) {
    enum { CIRCLES = 6, GROWTH = 4 };
    round_search state = {{sprites, accepts, context, NULL, 0, 0}, center, .inner = -1};
    double tried = sprites->rows ? fmaxf(sw_store_reach(sprites, sprites->rows / 2), FLT_MIN) : 1;
    for (int circle = 1; !state.finds.count && circle <= CIRCLES; circle++, tried *= GROWTH) {
        bool is_last = circle == CIRCLES || !(tried < radius);
        visit_round(&state, is_last ? radius : tried, try_nearer);
        state.inner = state.outer;
        if (is_last)
            break;
    }
    return state.nearest;
}

typedef struct pick_search {
    const sw_sprites *sprites;
    const sw_view *view;
    sw_pick by;
    sw_sprite_test *accepts;
    void *context;
    double point[2];
    sw_list_order order;
    sw_sprite top;
    uint64_t top_key;
} pick_search;

static bool covers_point(const pick_search *search, int row) {
    const sw_sprites *sprites = search->sprites;
    const placement placed = placement_of(sprites, row, search->view);
    const double *right = placed.right, *down = placed.down;
    double x = search->point[0] - placed.pivot[0], y = search->point[1] - placed.pivot[1];
    double area = right[0] * down[1] - right[1] * down[0];
    double u = (x * down[1] - y * down[0]) / area + placed.frame->pivot_x;
    double v = (y * right[0] - x * right[1]) / area + placed.frame->pivot_y;
    sw_rect ink = placed.frame->ink;
    if (!(u >= ink.x && u < ink.x + ink.width && v >= ink.y && v < ink.y + ink.height))
        return false;
    if (search->by != SW_PICK_TEXEL)
        return true;
    uint8_t texel[4];
    sw_atlas_read(sprites->atlas, placed.index, (sw_rect){(int)u, (int)v, 1, 1}, texel, 0);
    return sprites->color[row].a && (texel[0] | texel[1] | texel[2] | texel[3]);
}

/* A label's box is the one round all its glyphs. */
static bool is_hit(const pick_search *search, int row) {
    int glyph = next_glyph(search->sprites, row);
    sw_box bounds;
    if (glyph == SW_NO_ROW)
        return covers_point(search, row);
    if (search->by != SW_PICK_TEXEL && bounds_at(search->sprites, row, search->view, &bounds))
        return sw_box_holds(bounds, (sw_vec2){(float)search->point[0], (float)search->point[1]});
    while (glyph != SW_NO_ROW && !covers_point(search, glyph))
        glyph = next_glyph(search->sprites, glyph);
    return glyph != SW_NO_ROW;
}

/* Of two members of one family. */
static bool is_behind(const sw_sprites *sprites, int row, int other) {
    while (row != SW_NO_ROW && row != other)
        row = sprites->member[row].links.next;
    return row == other;
}

static void try_pick(void *context, int row) {
    pick_search *search = context;
    const sw_sprites *sprites = search->sprites;
    uint64_t key = sw_sort_key(search->order, sprites->traits[row].layer, sprites->position[row].y,
                               sw_root_row(sprites->kin, (uint32_t)row));
    if (key < search->top_key || sprites->traits[row].blend == SW_BLEND_LIGHT ||
        !is_hit(search, row))
        return;
    if (search->top.generation && key == search->top_key &&
        is_behind(sprites, row, sw_store_row(sprites, search->top)))
        return;
    sw_sprite sprite = sw_sprites_find(sprites, sprites->id[row]);
    if (!search->accepts || search->accepts(search->context, sprite)) {
        search->top = sprite;
        search->top_key = key;
    }
}

sw_sprite sw_sprites_pick(const sw_sprites *sprites, const sw_view *view, sw_vec2 on_screen,
                          sw_pick by, sw_sprite_test *accepts, void *context) {
    pick_search state = {sprites, view,    by,
                         accepts, context, .order = sw_list_order_for(view, sprites->order)};
    sw_view_unproject(view, floorf(on_screen.x) + 0.5 - TIE_PIXELS,
                      floorf(on_screen.y) + 0.5 + TIE_PIXELS, state.point);
    sw_vec2 point = {(float)state.point[0], (float)state.point[1]};
    float rounding = (fabsf(point.x) + fabsf(point.y)) * FLT_EPSILON;
    if (isfinite(rounding))
        visit_near(sprites, (search){sw_box_widened((sw_box){point, point}, rounding), true,
                                     try_pick, &state});
    return state.top;
}
