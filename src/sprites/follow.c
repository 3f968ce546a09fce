/* What the members of a family take from their parents. Each is worked out from the parents' own
 * values, so the order in which members are visited does not matter. */
#include "sprites/label.h"
#include "sprites/store.h"

enum {
    PLACING = SW_FIELD_TRAITS | SW_FIELD_LOOK | SW_FIELD_SHIFT,
    /* Only glyphs follow these. */
    STYLING = SW_FIELD_SCALE | SW_FIELD_ROTATION | SW_FIELD_COLOR | SW_FIELD_PARAMS
};

typedef struct pose {
    sw_vec2 offset; /* from the root */
    float lift;
    uint8_t flip;
    bool hidden;
} pose;

static pose pose_under(pose parent, const sw_member *member) {
    uint8_t flip = member->attach & SW_ATTACH_UNFLIPPED ? 0 : parent.flip;
    return (pose){{parent.offset.x + (flip & SW_FLIP_X ? -member->offset.x : member->offset.x),
                   parent.offset.y + (flip & SW_FLIP_Y ? -member->offset.y : member->offset.y)},
                  (member->attach & SW_ATTACH_GROUNDED ? 0 : parent.lift) + member->lift,
                  flip ^ member->own_flip,
                  parent.hidden || member->own_hidden};
}

static pose pose_of(const sw_sprites *sprites, int row) {
    const sw_member *line[SW_MAX_NESTING + 1];
    int count = 0;
    for (; sprites->member[row].links.parent != SW_NO_ROW; row = line[count++]->links.parent)
        line[count] = &sprites->member[row];
    sw_traits root = sprites->traits[row];
    pose pose = {{0, 0}, sprites->member[row].lift, root.flip, root.hidden};
    while (count)
        pose = pose_under(pose, line[--count]);
    return pose;
}

sw_vec2 sw_family_world_position(const sw_sprites *sprites, int row) {
    if (!sw_store_is_attached(sprites, row))
        return sprites->position[row];
    sw_vec2 root = sprites->position[sprites->kin[row] - 1];
    sw_vec2 offset =
        pose_of(sprites, sw_store_is_glyph(sprites, row) ? sprites->member[row].links.parent : row)
            .offset;
    return (sw_vec2){root.x + offset.x, root.y + offset.y};
}

static void set_traits(sw_sprites *sprites, int row, sw_traits traits) {
    sw_traits old = sprites->traits[row];
    bool may_place =
        old.layer != traits.layer || old.hidden != traits.hidden || old.effect != traits.effect;
    sw_store_set(sprites, row, SW_COLUMN_TRAITS, may_place ? SW_FIELD_TRAITS : SW_FIELD_LOOK,
                 &traits, sizeof traits);
}

static void set_shift(sw_sprites *sprites, int row, sw_vec2 y_up, sw_vec2 y_down) {
    sw_store_set(sprites, row, SW_COLUMN_SHIFT_UP, SW_FIELD_SHIFT, &y_up, sizeof y_up);
    sw_store_set(sprites, row, SW_COLUMN_SHIFT_DOWN, SW_FIELD_SHIFT, &y_down, sizeof y_down);
}

static void place(sw_sprites *sprites, int row) {
    const pose pose = pose_of(sprites, row);
    sw_traits traits = sprites->traits[row];
    traits.layer = sprites->traits[sprites->kin[row] - 1].layer;
    traits.flip = pose.flip;
    traits.hidden = pose.hidden;
    set_traits(sprites, row, traits);
    set_shift(sprites, row, (sw_vec2){pose.offset.x, pose.offset.y + pose.lift},
              (sw_vec2){pose.offset.x, pose.offset.y - pose.lift});
}

/* Where a label's texels go: its origin, and a step right and up. First for y up, then for y down.
 */
typedef struct axes {
    sw_vec2 origin[2], right, up;
} axes;

static axes axes_of(const sw_sprites *sprites, int label) {
    const float angle = sprites->rotation[label];
    const float cosine = angle != 0 ? cosf(angle) : 1, sine = angle != 0 ? sinf(angle) : 0;
    const sw_vec2 scale = sprites->scale[label];
    return (axes){{sprites->shift[0][label], sprites->shift[1][label]},
                  {cosine * scale.x, sine * scale.x},
                  {-sine * scale.y, cosine * scale.y}};
}

static void place_glyph(sw_sprites *sprites, int row, const axes *axes) {
    const sw_vec2 at = sprites->member[row].offset, *origin = axes->origin;
    const sw_vec2 across = {axes->right.x * at.x, axes->right.y * at.x};
    const sw_vec2 up = {axes->up.x * at.y, axes->up.y * at.y};
    set_shift(sprites, row,
              (sw_vec2){origin[0].x + (across.x + up.x), origin[0].y + (across.y + up.y)},
              (sw_vec2){origin[1].x + (across.x - up.x), origin[1].y + (across.y - up.y)});
}

static void style_glyph(sw_sprites *sprites, int row) {
    const int label = sprites->member[row].links.parent;
    sw_traits traits = sprites->traits[label];
    sw_color color = sprites->color[label];
    traits.flip = 0;
    if (sprites->member[row].role == SW_ROLE_OUTLINE) {
        unsigned alpha = color.a;
        color = sprites->member[label].label->desc.outline_color;
        color.a = (uint8_t)((color.a * alpha + UINT8_MAX / 2) / UINT8_MAX);
    }
    set_traits(sprites, row, traits);
    sw_store_set(sprites, row, SW_COLUMN_COLOR, SW_FIELD_COLOR, &color, sizeof color);
    sw_store_set(sprites, row, SW_COLUMN_SCALE, SW_FIELD_SCALE, &sprites->scale[label],
                 sizeof(sw_vec2));
    sw_store_set(sprites, row, SW_COLUMN_ROTATION, SW_FIELD_ROTATION, &sprites->rotation[label],
                 sizeof(float));
    sw_store_set(sprites, row, SW_COLUMN_PARAMS, SW_FIELD_PARAMS, &sprites->params[label],
                 sizeof(sw_vec4));
}

static void follow_position(sw_sprites *sprites, int top) {
    const sw_vec2 position = sprites->position[sprites->kin[top] - 1];
    const sw_member *member = sprites->member;
    for (int row = member[top].links.first, last = member[top].links.last;;
         row = member[row].links.next) {
        sw_store_record(sprites, row, SW_FIELD_POSITION);
        sprites->position[row] = position;
        if (row == last)
            break;
    }
}

void sw_family_follow(sw_sprites *sprites, int top, unsigned fields) {
    if (fields & SW_FIELD_POSITION)
        follow_position(sprites, top);
    if (!(fields & (sprites->member[top].role ? PLACING | STYLING : PLACING)))
        return;
    /* A label comes just before its glyphs, so its axes are at hand. */
    axes axes = sw_store_is_glyph(sprites, top)
                    ? axes_of(sprites, sprites->member[top].links.parent)
                    : (struct axes){.up.y = 0};
    for (int row = sprites->member[top].links.first; row != SW_NO_ROW;
         row = sw_store_next_of(sprites, top, row)) {
        const sw_role role = sprites->member[row].role;
        if (role >= SW_ROLE_GLYPH && fields & (STYLING | SW_FIELD_TRAITS | SW_FIELD_LOOK))
            style_glyph(sprites, row);
        if (role >= SW_ROLE_GLYPH)
            place_glyph(sprites, row, &axes);
        else
            place(sprites, row);
        if (role == SW_ROLE_LABEL)
            axes = axes_of(sprites, row);
    }
}

static void follow_roots(void *context, sw_part part) {
    const sw_sprites *sprites = context;
    const uint32_t *kin = sprites->kin;
    sw_vec2 *position = sprites->position;
    /* A root is only read, so threads do not meet. */
    for (uint32_t row = (uint32_t)part.begin; row < (uint32_t)part.end; row++)
        if (kin[row] && kin[row] - 1 != row)
            position[row] = position[kin[row] - 1];
}

void sw_family_follow_all(const sw_sprites *store) {
    sw_sprites *sprites = (sw_sprites *)store;
    const unsigned fields = sprites->unfollowed;
    sprites->unfollowed = sprites->lent; /* which may yet be written */
    if (!sprites->attached_count)
        return;
    if (fields & SW_FIELD_POSITION) {
        sw_store_record_all(sprites, SW_FIELD_POSITION);
        sw_workers_run(sprites->workers, sprites->rows, follow_roots, sprites);
    }
    const unsigned others = fields & ~(unsigned)SW_FIELD_POSITION;
    for (int row = 0; others && row < sprites->rows; row++) {
        if (!sprites->kin[row] || sw_has_bit(sprites->holes, row))
            continue;
        if (others & SW_FIELD_TRAITS ? sprites->kin[row] - 1 == (uint32_t)row
                                     : sprites->member[row].role == SW_ROLE_LABEL)
            sw_family_follow(sprites, row, others);
    }
}
