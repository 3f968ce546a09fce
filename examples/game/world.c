#include "world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TURN 6.2831853F
enum { NIGHT_SECONDS = 60, WOOD = 2400, SIGHT = 130, GHOST_HEALTH = 12, MOST_FOUND = 512 };
enum { LAYER_GROUND = -2, LAYER_COINS, LAYER_STANDING, LAYER_AIR, LAYER_GAUGES };
enum { TREE_SHEET = 1, JAWS_CLOSE = 3 /* the frame of BITE that is marked */, HIT = 1 };

static const sw_color WHITE = {255, 255, 255, 255}, GOLD = {255, 170, 60, 255},
                      RED = {255, 60, 60, 255}, BLUE = {110, 170, 255, 255};

sw_atlas *world_load_art(sw_error *error) {
    const sw_sheet_desc sheets[] = {
        {.path = ART "/wizard.json"},
        {.path = ART "/trees.png", .cut = {.columns = 4, .rows = 1}, .pivot = &(sw_vec2){0.5F, 1}},
        {.path = ART "/ghost.png", .cut = {.columns = 9, .rows = 1}, .clips = "drift=0-3,bite=4-8"},
        {.path = ART "/spark.png", .cut = {.columns = 6, .rows = 1}, .clips = "glint=0-5"},
        {.path = ART "/coin.png", .cut = {.columns = 4, .rows = 1}, .clips = "spin=0-3"},
        {.path = ART "/shadow.png", .clips = "shadow=0"},
        {.pixels = &WHITE.r, .width = 1, .height = 1, .pivot = &(sw_vec2){0, 0}, .clips = "dot=0"}};
    return sw_atlas_load_sheets(sheets, sizeof sheets / sizeof *sheets, error);
}

void world_find_clips(world *w) {
    static const char *const names[CLIPS] = {"idle_down", "idle_up",   "idle_side", "walk_down",
                                             "walk_up",   "walk_side", "drift",     "bite",
                                             "glint",     "spin",      "shadow",    "dot"};
    for (int i = 0; i < CLIPS; i++)
        w->clips[i] = sw_atlas_clip(w->atlas, names[i]);
}

static float between(float low, float high) {
    return low + (high - low) * ((float)rand() / (float)RAND_MAX);
}

static sw_vec2 offset(sw_vec2 from, float angle, float length) {
    return (sw_vec2){from.x + cosf(angle) * length, from.y + sinf(angle) * length};
}

static float bearing(sw_vec2 from, sw_vec2 to) {
    return atan2f(to.y - from.y, to.x - from.x);
}

/* A sprite that could not be added has a zero handle, which every call ignores. */
static sw_sprite spawn(world *w, thing_kind kind, sw_vec2 at, sw_sprite_desc look) {
    look.x = at.x;
    look.y = at.y;
    sw_sprite sprite = sw_sprite_add(w->sprites, &look, NULL);
    thing *added = sw_sprite_user_data(w->sprites, sprite);
    if (added)
        added->kind = kind;
    return sprite;
}

static sw_vec2 place_of(const world *w, sw_sprite sprite) {
    sw_sprite_state state = {.frame = 0};
    sw_sprite_get(w->sprites, sprite, &state);
    return state.position;
}

/* For searches. */
static bool is_ghost(void *sprites, sw_sprite sprite) {
    return ((thing *)sw_sprite_user_data(sprites, sprite))->kind == GHOST;
}

static bool is_a_thing(void *sprites, sw_sprite sprite) {
    return ((thing *)sw_sprite_user_data(sprites, sprite))->kind != NOTHING;
}

static int find(world *w, sw_vec2 at, float radius, sw_sprite_test *test, sw_sprite *found) {
    int count = sw_sprites_in_radius(w->sprites, at, radius, test, w->sprites, found, MOST_FOUND);
    return count < MOST_FOUND ? count : MOST_FOUND;
}

static void add_shadow(world *w, sw_sprite body) {
    spawn(w, NOTHING, (sw_vec2){0, 0},
          (sw_sprite_desc){w->clips[SHADOW], .paused = true, .parent = body,
                           .attach = SW_ATTACH_BEHIND | SW_ATTACH_GROUNDED});
}

/* Anywhere in the wood but near the wizard. It hovers, with a shadow and a bar that follow it. */
static void add_ghost(world *w) {
    sw_vec2 at = w->at;
    while (hypotf(at.x - w->at.x, at.y - w->at.y) < SIGHT)
        at = offset((sw_vec2){0, 0}, between(0, TURN), WOOD * sqrtf(between(0, 1)));
    sw_sprite ghost = spawn(w, GHOST, at,
                            (sw_sprite_desc){w->clips[DRIFT], .effect = w->ghost_effect,
                                             .seek = between(0, 1), .lift = 11});
    add_shadow(w, ghost);
    sw_sprite bar =
        spawn(w, NOTHING, (sw_vec2){-GHOST_HEALTH / 2.0F, 10},
              (sw_sprite_desc){w->clips[DOT], .scale_x = GHOST_HEALTH, .color = RED, .paused = true,
                               .parent = ghost, .attach = SW_ATTACH_UNFLIPPED});
    thing *added = sw_sprite_user_data(w->sprites, ghost);
    if (added)
        *added = (thing){GHOST, GHOST_HEALTH, offset((sw_vec2){0, 0}, between(0, TURN), 1), bar};
}

/* Bolts and sparks are both light: a glint that flies until it has played. */
static void shine(world *w, thing_kind kind, sw_vec2 at, float angle, float speed, sw_color color) {
    spawn(w, kind, at,
          (sw_sprite_desc){
              w->clips[GLINT], .scale_x = kind == BOLT ? 2 : 1, .rotation = angle, .color = color,
              .layer = LAYER_AIR, .blend = SW_BLEND_ADD, .lift = 8,
              .speed = kind == BOLT ? 0.8 : between(1, 2),
              .life = {.with_clip = true, .drift = offset((sw_vec2){0, 0}, angle, speed)}});
}

static void strike(world *w, sw_sprite ghost, int damage) {
    const sw_vec2 at = place_of(w, ghost);
    thing *struck = sw_sprite_user_data(w->sprites, ghost);
    const int health = struck->health -= damage;
    sw_sprite_set_scale(w->sprites, struck->bar, (float)health, 1);

    char number[16];
    snprintf(number, sizeof number, "%d", damage);
    sw_label_add(w->sprites, &(sw_label_desc){number, .align = SW_ALIGN_CENTER, .outline = 1},
                 &(sw_sprite_desc){.x = at.x,
                                   .y = at.y + 32,
                                   .color = damage > 6 ? GOLD : WHITE,
                                   .layer = LAYER_AIR,
                                   .life = {0.8, .fades = true, .drift = {between(-15, 15), 25}}},
                 NULL);
    if (health > 0)
        return;
    sw_sprite_remove(w->sprites, ghost); /* with its shadow and bar */
    w->banished++;
    for (int i = 0; i < 24; i++)
        shine(w, NOTHING, at, between(0, TURN), between(20, 90), BLUE);
    if (between(0, 1) < 0.25F)
        spawn(w, COIN, at,
              (sw_sprite_desc){w->clips[SPIN], .layer = LAYER_COINS, .life = {12, .fades = true}});
    add_ghost(w);
}

static void step_wizard(world *w, sw_vec2 heading) {
    bool walking = heading.x != 0 || heading.y != 0;
    if (walking) {
        w->at = offset(w->at, atan2f(heading.y, heading.x), 85 * STEP);
        if (hypotf(w->at.x, w->at.y) > WOOD)
            w->at = offset((sw_vec2){0, 0}, atan2f(w->at.y, w->at.x), WOOD);
        w->facing = fabsf(heading.x) >= fabsf(heading.y) ? SIDE : heading.y > 0 ? UP : DOWN;
        sw_sprite_set_flip(w->sprites, w->wizard, w->facing == SIDE && heading.x < 0, false);
    }
    w->hurt -= STEP;
    sw_sprite_set_clip_in_phase(w->sprites, w->wizard,
                                w->clips[(walking ? WALK : IDLE) + w->facing]);
    sw_sprite_set_position(w->sprites, w->wizard, w->at.x, w->at.y);
    sw_sprite_set_color(w->sprites, w->wizard, w->hurt > 0 ? RED : WHITE);
    sw_sprite_set_lift(w->sprites, w->wizard, fmaxf(w->hurt * (0.3F - w->hurt) * 300, 0));
}

/* All the ghosts wander, and those that see the wizard come for him. So do coins that are near. */
static void move_everything(world *w) {
    const sw_arrays rows = sw_sprites_borrow_sparse(w->sprites, SW_FIELD_POSITION);
    thing *things = rows.user_data;
    for (int row = 0; row < rows.count; row++) {
        thing *t = &things[row];
        sw_vec2 *at = &rows.position[row], to = {w->at.x - at->x, w->at.y - at->y};
        const float away = sqrtf(to.x * to.x + to.y * to.y), pace = 20 + 8 * (float)w->night;
        if (t->kind == GHOST && away > SIGHT) {
            if (at->x * at->x + at->y * at->y > WOOD * WOOD)
                t->heading = (sw_vec2){-at->x / WOOD, -at->y / WOOD};
            *at = (sw_vec2){at->x + t->heading.x * 6 * STEP, at->y + t->heading.y * 6 * STEP};
        } else if ((t->kind == GHOST && away > 6) || (t->kind == COIN && away > 1 && away < 45)) {
            const float share = (t->kind == COIN ? 160 : pace) * STEP / away;
            *at = (sw_vec2){at->x + to.x * share, at->y + to.y * share};
        }
    }
    sw_sprites_give_back(w->sprites);
}

static void meet_neighbours(world *w) {
    sw_sprite found[MOST_FOUND];
    for (int i = 0, count = find(w, w->at, 170, is_a_thing, found); i < count; i++) {
        const thing *t = sw_sprite_user_data(w->sprites, found[i]);
        const sw_vec2 at = place_of(w, found[i]);
        const float away = hypotf(at.x - w->at.x, at.y - w->at.y);
        if (t && t->kind == GHOST && away < 20) {
            sw_sprite_set_clip(w->sprites, found[i], SW_ONCE(w->clips[BITE]));
        } else if (t && t->kind == COIN && away < 6) {
            w->coins += sw_sprite_remove(w->sprites, found[i]);
        } else if (t && t->kind == BOLT) {
            sw_sprite ghost = sw_sprites_nearest(w->sprites, at, 9, is_ghost, w->sprites);
            if (ghost.generation && sw_sprite_remove(w->sprites, found[i]))
                strike(w, ghost, 3 + rand() % 6);
        }
    }
}

static void step_staff(world *w, controls input, const sw_view *view) {
    float aim = bearing(w->at, sw_view_to_world(view, input.pointer));
    w->reload -= STEP;
    int bolts = w->reload <= 0 ? 3 + (int)fminf(sqrtf(w->coins), 9) : 0;
    for (int i = 0; i < bolts; i++)
        shine(w, BOLT, offset(w->at, aim, 12), aim + 0.14F * (i - (bolts - 1) / 2.0F), 220, GOLD);
    w->reload = bolts ? 0.2F : w->reload;

    w->charge = fminf(w->charge + STEP / 4, 1);
    sw_sprite_set_color(w->sprites, w->target, WHITE);
    w->target = sw_sprites_pick(w->sprites, view, input.pointer, SW_PICK_BOX, is_ghost, w->sprites);
    sw_sprite_set_color(w->sprites, w->target, GOLD);
    if (input.click && w->target.generation && w->charge >= 1) {
        sw_sprite found[MOST_FOUND];
        const sw_vec2 center = place_of(w, w->target);
        for (int i = 0; i < 120; i++)
            shine(w, NOTHING, center, TURN * i / 120, 250, GOLD);
        for (int i = 0, count = find(w, center, 90, is_ghost, found); i < count; i++)
            strike(w, found[i], 10 + rand() % 30);
        w->charge = 0;
    }
}

/* A bite lands on its marked frame, so the wizard can still step away while the jaws open. */
static void follow_event(world *w, sw_event event) {
    if (event.marks & HIT && w->hurt <= 0 &&
        hypotf(event.position.x - w->at.x, event.position.y - w->at.y) < 12) {
        w->health -= 0.1F;
        w->hurt = 0.3F;
    }
    if (event.finished) /* only ghosts outlast a clip that ends */
        sw_sprite_set_clip(w->sprites, event.sprite, w->clips[DRIFT]);
}

/* Dawn and defeat both clear the ground round the wizard, and spend the coins. */
static void begin_night(world *w, int night) {
    sw_sprite found[MOST_FOUND];
    for (int i = 0, count = find(w, w->at, SIGHT, is_ghost, found); i < count; i++)
        strike(w, found[i], 99);
    w->banished = night == 1 ? 0 : w->banished;
    w->coins = 0;
    w->night = night;
    w->clock = 0;
    w->health = w->charge = 1;
}

void world_step(world *w, controls input, const sw_view *view) {
    w->clock += STEP;
    if (w->health < 0.01F || w->clock >= NIGHT_SECONDS)
        begin_night(w, w->health < 0.01F ? 1 : w->night + 1);
    step_wizard(w, input.heading);
    move_everything(w);
    meet_neighbours(w);
    step_staff(w, input, view);

    sw_sprites_advance(w->sprites, STEP);
    for (sw_event event = {0}; sw_sprites_next_event(w->sprites, &event);)
        follow_event(w, event);
}

void world_frame(world *w, const sw_view *view) {
    sw_vec2 corner = sw_view_to_world(view, (sw_vec2){0, 0});
    float daylight = fmaxf(0, 1 - (NIGHT_SECONDS - w->clock) / 12);
    sw_sprite_set_position(w->sprites, w->ground, corner.x - 1, corner.y + 1);
    sw_sprite_set_scale(w->sprites, w->ground, 2 * (w->at.x - corner.x + 1),
                        2 * (corner.y - w->at.y + 1));
    sw_sprite_set_params(w->sprites, w->ground, (sw_vec4){w->at.x, w->at.y, daylight, 0});

    char text[96];
    snprintf(text, sizeof text, "Night %d   %d coins   %d banished", w->night, w->coins,
             w->banished);
    sw_label_set_text(w->sprites, w->score, text, NULL);
    sw_sprite_set_position(w->sprites, w->score, corner.x + 6, corner.y - 4);
    const float levels[GAUGES] = {w->health, w->charge, w->clock / NIGHT_SECONDS};
    for (int i = 0; i < GAUGES; i++)
        sw_sprite_set_scale(w->sprites, w->gauges[i], roundf(80 * levels[i]), 4);
}

bool world_begin(world *w, const sw_renderer *renderer, sw_error *error) {
    enum { TREES = 5000, PASSING = 8000 /* sparks, numbers and coins */ };
    sw_sprites_desc store = {.order = SW_ORDER_Y, .capacity = 3 * GHOSTS + TREES + PASSING};
    w->sprites = sw_sprites_create(w->atlas, &store, error);
    world_find_clips(w);
    if (!w->sprites || !sw_sprites_set_user_size(w->sprites, sizeof(thing), error) ||
        !sw_sprites_mark_frame(w->sprites, w->clips[BITE], JAWS_CLOSE, HIT, error))
        return false;
    w->ghost_effect = sw_renderer_effect(renderer, "ghost");
    w->wizard = spawn(w, NOTHING, w->at, (sw_sprite_desc){.clip = w->clips[IDLE]});
    add_shadow(w, w->wizard);
    w->ground = spawn(w, NOTHING, w->at,
                      (sw_sprite_desc){w->clips[DOT], .layer = LAYER_GROUND,
                                       .effect = sw_renderer_effect(renderer, "ground")});
    w->score = sw_label_add(w->sprites, &(sw_label_desc){.outline = 1},
                            &(sw_sprite_desc){.layer = LAYER_GAUGES}, error);
    const sw_color colors[GAUGES] = {RED, GOLD, BLUE};
    for (int i = 0; i < GAUGES; i++)
        w->gauges[i] =
            spawn(w, NOTHING, (sw_vec2){0, -14 - 6 * (float)i},
                  (sw_sprite_desc){w->clips[DOT], .color = colors[i], .parent = w->score});
    const sw_sheet_info *trees = sw_atlas_sheet(w->atlas, TREE_SHEET);
    for (int i = 0; i < TREES; i++)
        spawn(w, NOTHING, offset(w->at, between(0, TURN), 60 + 1.1F * WOOD * sqrtf(between(0, 1))),
              (sw_sprite_desc){SW_STILL(trees->first_frame + i % trees->frame_count),
                               .color = {120, 140, 190, 255}});
    for (int i = 0; i < GHOSTS; i++)
        add_ghost(w);
    begin_night(w, 1);
    return w->score.generation;
}
