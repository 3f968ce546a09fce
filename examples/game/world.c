#include "world.h"

#include <math.h>
#include <stdlib.h>

#define TURN 6.2831853F
enum { NIGHT_SECONDS = 60, CLEARING = 320 };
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
        {.pixels = &WHITE.r, .width = 1, .height = 1, .pivot = &(sw_vec2){0, 0}, .clips = "dot=0"}};
    return sw_atlas_load_sheets(sheets, sizeof sheets / sizeof *sheets, error);
}

void world_find_clips(world *w) {
    static const char *const names[CLIPS] = {"idle_down", "idle_up",   "idle_side", "walk_down",
                                             "walk_up",   "walk_side", "drift",     "bite",
                                             "glint",     "spin",      "dot"};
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

/* A full world lets the new thing go, and gives a zero handle, which every call ignores. */
static sw_sprite spawn(world *w, thing t, sw_sprite_desc look) {
    look.x = t.at.x;
    look.y = t.at.y;
    if (sw_sprites_describe(w->sprites).count < MAX_THINGS)
        t.sprite = sw_sprite_add(w->sprites, &look, NULL);
    if (t.sprite.generation)
        w->things[t.sprite.id] = t;
    return t.sprite;
}

static void despawn(world *w, thing *t) {
    sw_sprite_remove(w->sprites, t->sprite);
    t->kind = NOTHING;
}

/* Bolts and sparks are both light: a glint that plays once, added to what is behind it. */
static void shine(world *w, thing_kind kind, sw_vec2 at, float angle, float speed, sw_color color) {
    thing t = {kind, .at = at, .velocity = offset((sw_vec2){0, 0}, angle, speed)};
    sw_sprite_desc look = {SW_ONCE(w->clips[GLINT]), .scale_x = kind == BOLT ? 2 : 1,
                           .rotation = angle,        .color = color,
                           .layer = LAYER_AIR,       .speed = kind == BOLT ? 0.8 : between(1, 2),
                           .blend = SW_BLEND_ADD};
    spawn(w, t, look);
}

static void banish(world *w, thing *ghost) {
    sw_vec2 at = ghost->at;
    despawn(w, ghost);
    w->banished++;
    for (int i = 0; i < 24; i++)
        shine(w, SPARK, at, between(0, TURN), between(20, 90), BLUE);
    if (between(0, 1) < 0.25F)
        spawn(w, (thing){COIN, .at = at}, (sw_sprite_desc){w->clips[SPIN], .layer = LAYER_COINS});
}

static bool is_ghost(void *things, sw_sprite sprite) {
    return ((const thing *)things)[sprite.id].kind == GHOST;
}

static bool is_wizard(void *w, sw_sprite sprite) {
    return sprite.id == ((const world *)w)->wizard.id;
}

static void step_wizard(world *w, sw_vec2 heading) {
    bool walking = heading.x != 0 || heading.y != 0;
    if (walking) {
        w->at = offset(w->at, atan2f(heading.y, heading.x), 85 * STEP);
        if (hypotf(w->at.x, w->at.y) > CLEARING)
            w->at = offset((sw_vec2){0, 0}, atan2f(w->at.y, w->at.x), CLEARING);
        w->facing = fabsf(heading.x) >= fabsf(heading.y) ? SIDE : heading.y > 0 ? UP : DOWN;
        sw_sprite_set_flip(w->sprites, w->wizard, w->facing == SIDE && heading.x < 0, false);
    }
    w->hurt -= STEP;
    sw_sprite_set_clip_in_phase(w->sprites, w->wizard,
                                w->clips[(walking ? WALK : IDLE) + w->facing]);
    sw_sprite_set_position(w->sprites, w->wizard, w->at.x, w->at.y);
    sw_sprite_set_color(w->sprites, w->wizard, w->hurt > 0 ? RED : WHITE);
}

static void step_staff(world *w, controls input, const sw_view *view) {
    sw_vec2 staff = {w->at.x, w->at.y + 6};
    float aim = bearing(staff, sw_view_to_world(view, input.pointer));
    w->reload -= STEP;
    int bolts = w->reload <= 0 ? 3 + (int)fminf(sqrtf(w->coins), 9) : 0;
    for (int i = 0; i < bolts; i++)
        shine(w, BOLT, offset(staff, aim, 12), aim + 0.14F * (i - (bolts - 1) / 2.0F), 220, GOLD);
    w->reload = bolts ? 0.2F : w->reload;

    w->charge = fminf(w->charge + STEP / 4, 1);
    sw_sprite_set_color(w->sprites, w->target, WHITE);
    w->target = sw_sprites_pick(w->sprites, view, input.pointer, SW_PICK_BOX, is_ghost, w->things);
    sw_sprite_set_color(w->sprites, w->target, GOLD);
    if (input.click && w->target.generation && w->charge >= 1) {
        for (int i = 0; i < 120; i++)
            shine(w, BOLT, offset(w->things[w->target.id].at, TURN * i / 120, 4), TURN * i / 120,
                  220, GOLD);
        w->charge = 0;
    }
}

static void step_thing(world *w, thing *t) {
    t->age += STEP;
    t->at = (sw_vec2){t->at.x + t->velocity.x * STEP, t->at.y + t->velocity.y * STEP};
    sw_sprite_set_position(w->sprites, t->sprite, t->at.x, t->at.y);
    float away = hypotf(t->at.x - w->at.x, t->at.y - w->at.y), toward = bearing(t->at, w->at);
    sw_sprite struck;
    if (t->kind == GHOST) {
        t->velocity = offset((sw_vec2){0, 0}, toward + t->swerve, away > 6 ? t->pace : 0);
        if (away < 20)
            sw_sprite_set_clip(w->sprites, t->sprite, SW_ONCE(w->clips[BITE]));
    } else if (t->kind == BOLT && sw_sprites_in_box(w->sprites, NULL, (sw_box){t->at, t->at},
                                                    is_ghost, w->things, &struck, 1)) {
        despawn(w, t);
        banish(w, &w->things[struck.id]);
    } else if (t->kind == COIN) {
        t->velocity = offset((sw_vec2){0, 0}, toward, away < 45 ? 160 : 0);
        sw_sprite_set_hidden(w->sprites, t->sprite, t->age > 8 && fmodf(t->age, 0.2F) < 0.1F);
        w->coins += away < 6;
        if (away < 6 || t->age > 10)
            despawn(w, t);
    }
}

/* A bite lands on its marked frame, so the wizard can still step away while the jaws open. */
static void follow_event(world *w, sw_event event) {
    thing *t = &w->things[event.sprite.id];
    sw_box jaws;
    if (sw_sprite_marks_entered(w->sprites, event.sprite) & HIT && w->hurt <= 0 &&
        sw_sprite_bounds(w->sprites, event.sprite, NULL, &jaws) &&
        sw_sprites_in_box(w->sprites, NULL, jaws, is_wizard, w, NULL, 0)) {
        w->health -= 0.1F;
        w->hurt = 0.3F;
    }
    if (event.finished && t->kind == GHOST)
        banish(w, t);
    else if (event.finished && t->kind != NOTHING)
        despawn(w, t);
}

/* Dawn and defeat both clear the field, and spend the coins. */
static void begin_night(world *w, int night) {
    for (thing *t = w->things; t < w->things + MAX_THINGS; t++)
        if (t->kind == GHOST)
            banish(w, t);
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
    w->ghosts_due += STEP * (3 + 0.25F * w->clock + 8 * (w->night - 1));
    while (w->ghosts_due >= 1) {
        w->ghosts_due--;
        thing ghost = {GHOST, .at = offset(w->at, between(0, TURN), 300),
                       .pace = between(25, 45 + 10 * w->night), .swerve = between(-0.8F, 0.8F)};
        spawn(w, ghost,
              (sw_sprite_desc){w->clips[DRIFT], .effect = w->ghost_effect, .seek = between(0, 1)});
    }
    step_wizard(w, input.heading);
    step_staff(w, input, view);
    for (thing *t = w->things; t < w->things + MAX_THINGS; t++)
        if (t->kind != NOTHING)
            step_thing(w, t);

    sw_sprites_advance(w->sprites, STEP);
    for (sw_event event = {0}; sw_sprites_next_event(w->sprites, &event);)
        follow_event(w, event);
}

static void stretch(world *w, sw_sprite dot, float left, float top, float width, float height) {
    sw_sprite_set_position(w->sprites, dot, left, top);
    sw_sprite_set_scale(w->sprites, dot, width, height);
}

void world_frame(world *w, const sw_view *view) {
    sw_vec2 corner = sw_view_to_world(view, (sw_vec2){0, 0});
    float daylight = fmaxf(0, 1 - (NIGHT_SECONDS - w->clock) / 12);
    stretch(w, w->ground, corner.x - 1, corner.y + 1, 2 * (w->at.x - corner.x + 1),
            2 * (corner.y - w->at.y + 1));
    sw_sprite_set_params(w->sprites, w->ground, (sw_vec4){w->at.x, w->at.y, daylight, 0});
    const float levels[GAUGES] = {w->health, w->charge, w->clock / NIGHT_SECONDS};
    for (int i = 0; i < GAUGES; i++)
        stretch(w, w->gauges[i], corner.x + 6, corner.y - 6 - 7 * i, roundf(80 * levels[i]), 4);
}

bool world_begin(world *w, const sw_renderer *renderer, sw_error *error) {
    sw_sprites_desc store = {.order = SW_ORDER_Y, .capacity = MAX_THINGS, .threads = 1};
    w->sprites = sw_sprites_create(w->atlas, &store, error);
    world_find_clips(w);
    if (!w->sprites || !sw_sprites_mark_frame(w->sprites, w->clips[BITE], JAWS_CLOSE, HIT, error))
        return false;
    const thing scenery = {.kind = NOTHING};
    w->ghost_effect = sw_renderer_effect(renderer, "ghost");
    w->wizard = spawn(w, scenery, (sw_sprite_desc){.clip = w->clips[IDLE]});
    w->ground = spawn(w, scenery,
                      (sw_sprite_desc){w->clips[DOT], .layer = LAYER_GROUND,
                                       .effect = sw_renderer_effect(renderer, "ground")});
    const sw_color colors[GAUGES] = {RED, GOLD, BLUE};
    for (int i = 0; i < GAUGES; i++)
        w->gauges[i] = spawn(
            w, scenery, (sw_sprite_desc){w->clips[DOT], .color = colors[i], .layer = LAYER_GAUGES});
    const sw_sheet_info *trees = sw_atlas_sheet(w->atlas, TREE_SHEET);
    for (int i = 0; i < 1500; i++) {
        float radius = i < 30 ? between(60, CLEARING) : CLEARING + between(12, 260);
        sw_sprite_desc tree = {SW_STILL(trees->first_frame + i % trees->frame_count),
                               .color = {120, 140, 190, 255}};
        spawn(w, (thing){.at = offset((sw_vec2){0, 0}, between(0, TURN), radius)}, tree);
    }
    begin_night(w, 1);
    return true;
}
