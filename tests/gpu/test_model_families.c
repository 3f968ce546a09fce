/* The model test's second half: random attachments, lifts, lives and labels. Every picture and pick
 * must equal that of plain sprites, which the model puts in order itself. It takes the same
 * settings as test_model.c. */
#include "gpu/family_model.h"
#include "support/block_font.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SEEDS = 24, FRAMES = 70, MOST_DEPTH = 5 };

static struct {
    unsigned seed;
    int frame, side;
    uint64_t random;
    bool is_opaque;
    family_model model;
    sw_atlas *atlas;
    sw_font *font;
    sw_sprites *store;
    sw_renderer *renderers[2], *fresh;
} rig;

#define expect(condition)                                                                          \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %u, frame %d: %s", rig.seed, rig.frame, #condition);                    \
    } while (0)

static int below(int bound) {
    return (int)random_below(&rig.random, (uint32_t)bound);
}

/* Whole units, so that many are level. */
static float within(int span) {
    int whole = below(span + 1) - span / 2;
    return (float)whole;
}

static int depth_of(int index) {
    return index == NOBODY ? 0 : 1 + depth_of(rig.model.nodes[index].parent);
}

/* Mostly one in view, where a change that is lost will show; or NOBODY. */
static int pick(void) {
    int found = NOBODY;
    for (int tries = below(4) ? 60 : 6; rig.model.count && tries; tries--) {
        int index = below(rig.model.count);
        if (!rig.model.nodes[index].lives)
            continue;
        sw_sprite_desc placed = family_placed(&rig.model, found = index);
        if (fabsf(placed.x) < SIDE * 0.6F && fabsf(placed.y) < SIDE * 0.6F)
            break;
    }
    return found;
}

static sw_life random_life(void) {
    sw_life life = {.seconds = (1 + below(12)) / 8.0};
    life.fades = !rig.is_opaque && below(2);
    life.shrinks = below(2);
    life.drift.x = 8 * within(4);
    life.drift.y = 8 * within(4);
    return life;
}

static sw_label_desc random_text(node *node) {
    int length = below(LONGEST_TEXT + 1);
    for (int i = 0; i < length; i++)
        node->text[i] = "abcde \n"[below(7)];
    node->text[length] = '\0';
    return (sw_label_desc){node->text, rig.font, .outline = node->outlined};
}

static void add(void) {
    const int parent = below(3) ? NOBODY : pick();
    node *node = &rig.model.nodes[rig.model.count];
    if (rig.model.count == MOST_NODES || depth_of(parent) >= MOST_DEPTH)
        return;
    *node = (struct node){.lives = true,
                          .parent = parent,
                          .attached_at = rig.model.attachments++,
                          .desc = {.scale_x = 1, .scale_y = 1, .literal = true},
                          .alpha = 255};
    sw_sprite_desc *desc = &node->desc;
    desc->clip = SW_STILL(below(PICTURES));
    desc->x = within(parent == NOBODY ? rig.side : 16);
    desc->y = within(parent == NOBODY ? rig.side : 16);
    desc->color = (sw_color){255, (uint8_t)(64 + below(192)), 200, 255};
    desc->flip_x = !below(3);
    desc->layer = rig.seed % 3 ? 0 : below(2);
    desc->lift = below(6) ? 0 : within(20);
    desc->life = below(12) ? desc->life : random_life();
    if (parent != NOBODY) {
        desc->parent = rig.model.nodes[parent].handle;
        desc->attach = (unsigned)below(8);
    }
    node->is_label = !below(6);
    node->outlined = below(2);
    const sw_label_desc label = random_text(node);
    node->handle = node->is_label ? sw_label_add(rig.store, &label, desc, NULL)
                                  : sw_sprite_add(rig.store, desc, NULL);
    expect(node->handle.generation);
    rig.model.count++;
}

static void attach(int index) {
    node *node = &rig.model.nodes[index];
    const int parent = node->parent != NOBODY && below(2) ? node->parent : pick();
    const unsigned how = (unsigned)below(8);
    sw_vec2 offset = {within(16), 0};
    offset.y = within(below(8) ? 16 : 200);
    if (parent == NOBODY || depth_of(parent) >= MOST_DEPTH)
        return;
    const bool is_cycle = family_is_within(&rig.model, parent, index);
    expect(sw_sprite_attach(rig.store, node->handle, rig.model.nodes[parent].handle, offset, how,
                            NULL) != is_cycle);
    if (is_cycle)
        return;
    if (parent != node->parent || (how ^ node->desc.attach) & SW_ATTACH_BEHIND)
        node->attached_at = rig.model.attachments++;
    node->parent = parent;
    node->desc.attach = how;
    node->desc.x = offset.x;
    node->desc.y = offset.y;
}

static void detach(int index) {
    node *node = &rig.model.nodes[index];
    sw_sprite_desc placed = family_placed(&rig.model, index);
    placed.hidden = node->desc.hidden;
    placed.lift = node->desc.lift;
    placed.attach = 0;
    node->desc = placed;
    node->parent = NOBODY;
    expect(sw_sprite_detach(rig.store, node->handle));
}

typedef enum change {
    MOVE,
    FLIP,
    HIDE,
    LAYER,
    SCALE,
    COLOR,
    LIFT,
    LIFE,
    TEXT,
    OUTLINE,
    ADD,
    REMOVE,
    ATTACH,
    DETACH,
    CHANGES
} change;

static bool set(node *node, change what) {
    sw_sprite_desc *desc = &node->desc;
    sw_label_desc label;
    switch (what) {
    case MOVE:
        desc->x += within(8);
        desc->y = below(6) ? desc->y + within(8) : within(rig.side);
        return sw_sprite_set_position(rig.store, node->handle, desc->x, desc->y);
    case FLIP:
        desc->flip_x = below(2);
        desc->flip_y = below(2);
        return sw_sprite_set_flip(rig.store, node->handle, desc->flip_x, desc->flip_y);
    case HIDE:
        return sw_sprite_set_hidden(rig.store, node->handle,
                                    desc->hidden = !desc->hidden && below(2));
    case LAYER:
        return sw_sprite_set_layer(rig.store, node->handle,
                                   desc->layer = rig.seed % 3 ? 0 : below(3));
    case SCALE:
        desc->scale_x = desc->scale_y = below(9) ? (float)(1 + below(2)) : 9;
        return sw_sprite_set_scale(rig.store, node->handle, desc->scale_x, desc->scale_y);
    case COLOR:
        desc->color.r = (uint8_t)below(256);
        return sw_sprite_set_color(rig.store, node->handle, desc->color);
    case LIFT:
        return sw_sprite_set_lift(rig.store, node->handle,
                                  desc->lift = within(below(5) ? 20 : 200));
    case LIFE:
        desc->life = below(3) ? random_life() : (sw_life){0};
        node->alpha = desc->color.a;
        return sw_sprite_set_life(rig.store, node->handle, desc->life, NULL);
    case TEXT:
        return sw_label_set_text(rig.store, node->handle, random_text(node).text, NULL) ==
               node->is_label;
    default:
        node->outlined = !node->outlined;
        label = random_text(node);
        return sw_label_set(rig.store, node->handle, &label, NULL) == node->is_label;
    }
}

static void change_one(change what) {
    const int index = pick();
    if (index == NOBODY || what == ADD) {
        add();
    } else if (what == REMOVE) {
        expect(sw_sprite_remove(rig.store, rig.model.nodes[index].handle));
        family_remove(&rig.model, index);
    } else if (what == ATTACH || what == DETACH) {
        (what == ATTACH ? attach : detach)(index);
    } else {
        expect(set(&rig.model.nodes[index], what));
    }
}

/* As a game's loop would, it writes every row, those of attachments and glyphs too. */
static void borrow_and_write(void) {
    const unsigned fields =
        (unsigned[]){SW_FIELD_POSITION, SW_FIELD_TRAITS, SW_FIELD_COLOR}[below(3)];
    const sw_arrays rows =
        (below(2) ? sw_sprites_borrow : sw_sprites_borrow_sparse)(rig.store, fields);
    const float step = within(6);
    for (int row = 0; row < rows.count; row++) {
        if (fields == SW_FIELD_POSITION)
            rows.position[row].y += step;
        else if (fields == SW_FIELD_TRAITS)
            rows.traits[row].flip ^= SW_FLIP_X;
        else
            rows.color[row].b ^= 128;
    }
    for (node *node = rig.model.nodes; node < rig.model.nodes + rig.model.count; node++) {
        node->desc.y += fields == SW_FIELD_POSITION && node->parent == NOBODY ? step : 0;
        node->desc.flip_x ^= fields == SW_FIELD_TRAITS && node->parent == NOBODY;
        node->desc.color.b ^= fields == SW_FIELD_COLOR ? 128 : 0;
    }
}

static void step(void) {
    static bool expired[MOST_NODES];
    const double seconds = below(4) / 8.0;
    sw_sprites_advance(rig.store, seconds);
    family_step(&rig.model, seconds, expired);
    sw_event event = {0};
    for (int i = 0; i < rig.model.count; i++) {
        bool is_listed = false;
        for (event.cursor = 0;
             expired[i] && !is_listed && sw_sprites_next_event(rig.store, &event);)
            is_listed = !memcmp(&event.sprite, &rig.model.nodes[i].handle, sizeof event.sprite);
        expect(is_listed == expired[i]);
        expect(!is_listed || (event.expired && event.position.x == family_placed(&rig.model, i).x));
    }
    for (int i = 0; i < rig.model.count; i++)
        if (expired[i])
            family_remove(&rig.model, i);
}

/* How a fade and a shrink are rounded is the library's choice, so the model takes its values. */
static void check_sprites(void) {
    for (int i = 0; i < rig.model.count; i++) {
        node *node = &rig.model.nodes[i];
        sw_sprite_state got;
        expect(sw_sprite_get(rig.store, node->handle, &got) == node->lives);
        if (!node->lives)
            continue;
        const sw_sprite_desc *own = &node->desc, placed = family_placed(&rig.model, i);
        expect(got.desc.x == own->x && got.desc.y == own->y && got.desc.lift == own->lift);
        expect(got.position.x == placed.x && got.position.y == placed.y);
        expect(got.desc.flip_x == own->flip_x && got.desc.hidden == own->hidden);
        expect(got.desc.layer == placed.layer && got.desc.life.seconds == own->life.seconds);
        expect(node->parent == NOBODY
                   ? !got.desc.parent.generation
                   : got.desc.parent.id == rig.model.nodes[node->parent].handle.id);
        expect(fabs(got.desc.color.a - node->alpha) < 0.51);
        expect(fabsf(got.desc.scale_x - own->scale_x) < 1e-4F);
        node->desc.color.a = got.desc.color.a;
        node->desc.scale_x = node->desc.scale_y = got.desc.scale_x;
    }
}

static void switch_atlas(void) {
    sw_atlas *old = rig.atlas;
    rig.atlas = below(2) ? family_atlas((uint8_t)below(256)) : sw_atlas_load_again(old, NULL);
    expect(sw_sprites_set_atlas(rig.store, rig.atlas, NULL));
    for (int i = 0; i < 3; i++)
        expect(sw_renderer_set_atlas(i < 2 ? rig.renderers[i] : rig.fresh, rig.atlas, NULL));
    sw_atlas_destroy(old);
}

static void change_something(void) {
    const int kind = below(40);
    const change what = (change)below(CHANGES);
    if (kind == 0)
        switch_atlas();
    else if (kind < 4)
        borrow_and_write();
    else if (kind < 9)
        step();
    else
        for (int i = kind < 12 ? 150 : 1 + below(3); i > 0; i--)
            change_one(kind < 20 ? (change)below(CHANGES) : what);
    check_sprites();
}

static int check_picture(sw_renderer *renderer, sw_view view) {
    static int owners[MOST_NODES * 2 * LONGEST_TEXT];
    sw_sprites *plain = family_picture(&rig.model, rig.atlas, sw_sprites_describe(rig.store).order,
                                       view.y_down, owners);
    for (int i = rig.frame % 2 * 20; i > 0; i--) {
        sw_vec2 at = {(float)below(SIDE), 0};
        at.y = (float)below(SIDE);
        sw_sprite got = sw_sprites_pick(rig.store, &view, at, SW_PICK_TEXEL, NULL, NULL);
        sw_sprite wanted = sw_sprites_pick(plain, &view, at, SW_PICK_TEXEL, NULL, NULL);
        expect(wanted.generation ? got.id == rig.model.nodes[owners[wanted.id]].handle.id
                                 : !got.generation);
    }
    const shot got = shoot((trial){rig.atlas, rig.store, renderer}, view);
    const shot wanted = shoot((trial){rig.atlas, plain, rig.fresh}, view);
    expect(count_differing(&got, &wanted, 0) == 0);
    sw_sprites_destroy(plain);
    return count_covered(&wanted);
}

static sw_view view_for(sw_vec2 center, float zoom, bool y_down) {
    sw_view view = sw_view_2d(center.x, center.y, zoom, SIDE, SIDE);
    view.lend_depth = true;
    view.y_down = y_down;
    view.matrix[5] *= y_down ? -1 : 1;
    view.matrix[13] *= y_down ? -1 : 1;
    return view;
}

static void run(unsigned seed) {
    rig.seed = seed;
    rig.random = seed * 0x9e3779b97f4a7c15U + 1;
    rig.model.count = 0;
    rig.side = (int[]){SIDE / 2, 5 * SIDE, SIDE}[seed / 4 % 3];
    rig.is_opaque = seed / 12 % 2;
    rig.atlas = family_atlas(0);
    sw_sprites_desc store = {seed % 4, seed % 5 ? SW_PLAYBACK_CPU : SW_PLAYBACK_SHADER,
                             .threads = 2};
    rig.store = sw_sprites_create(rig.atlas, &store, NULL);
    expect(sw_renderer_set_atlas(rig.fresh, rig.atlas, NULL));
    for (int i = 0; i < 2; i++)
        expect(sw_renderer_set_atlas(rig.renderers[i], rig.atlas, NULL));
    sw_vec2 center = {0, 0};
    int covered = 0;
    for (rig.frame = 0; rig.frame < FRAMES; rig.frame++) {
        for (int i = rig.frame ? 0 : (rig.side == SIDE / 2 ? 60 : 1500); i > 0; i--)
            add();
        change_something();
        center.x += below(4) ? 0 : within(12);
        const bool y_down = (store.order == SW_ORDER_Y_DOWN) != (rig.frame / 30 == 1);
        covered += check_picture(rig.renderers[!below(4)], view_for(center, 1, y_down));
    }
    expect(covered > 100 * FRAMES); /* blank pictures would prove nothing */
    sw_sprites_destroy(rig.store);
}

TEST(every_picture_is_that_of_plain_sprites_in_the_right_order) {
    const char *first = getenv("SW_MODEL_FIRST"), *seeds = getenv("SW_MODEL_SEEDS");
    const unsigned start = first ? (unsigned)strtoul(first, NULL, 10) : 0;
    sw_atlas *idle = rig.atlas = family_atlas(0);
    sw_renderer_desc desc = {.load_gl = canvas_loader()};
    rig.font = block_font();
    for (int i = 0; i < 2; i++)
        rig.renderers[i] = sw_renderer_create(idle, &desc, NULL);
    desc.ordering = SW_ORDERING_NONE;
    rig.fresh = sw_renderer_create(idle, &desc, NULL);
    for (unsigned i = 0; i < (seeds ? strtoul(seeds, NULL, 10) : DEFAULT_SEEDS); i++) {
        run(start + i);
        sw_atlas_destroy(idle);
        idle = rig.atlas;
    }
    for (int i = 0; i < 3; i++)
        sw_renderer_destroy(i < 2 ? rig.renderers[i] : rig.fresh);
    sw_atlas_destroy(idle);
    sw_font_destroy(rig.font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_picture_is_that_of_plain_sprites_in_the_right_order),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
