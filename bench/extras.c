/* What attachments and labels cost, beside plain sprites that draw the same. It times the CPU's
 * whole frame in a dry run, taking the two stores in turn, and prints the ratio of their medians.
 *
 *   extras [FONT] */
#include <spriteswarm.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOVERS = 20000, LABELS = 1000, DIGITS = 6, FRAMES = 600, SIDE = 1000 };

typedef struct world {
    sw_sprites *sprites;
    sw_renderer *renderer;
    sw_sprite handles[3 * MOVERS];
    sw_vec2 places[3 * MOVERS];
    int count;
} world;

typedef struct trial {
    const char *name;
    void (*build)(world *, bool is_plain);
    void (*change)(world *, bool is_plain, int frame);
    sw_order order;
    float zoom;
} trial;

static sw_font *font;
static sw_error error;

static void require(bool good) {
    if (!good) {
        fprintf(stderr, "extras: %s\n", error.message);
        exit(1);
    }
}

static unsigned scrambled(int number) {
    unsigned bits = (unsigned)number * 2654435761U;
    return (bits ^ bits >> 15) * 2246822519U >> 8;
}

static sw_vec2 place_of(int number, int frame) {
    return (sw_vec2){(float)((scrambled(number) + frame) % (8 * SIDE)) / 8,
                     (float)((scrambled(-number) + frame) % (8 * SIDE)) / 8};
}

/* A body that is animated, a shadow and a bar. */
static void build_movers(world *w, bool is_plain) {
    sw_sprite body = {0};
    for (int i = 0; i < 3 * MOVERS; i++) {
        sw_vec2 at = is_plain || i % 3 == 0 ? place_of(i, 0) : (sw_vec2){0, i % 3 == 1 ? -4 : 6};
        sw_sprite_desc desc = {i % 3 ? SW_STILL(i % 3) : 0, at.x, at.y, .seek = i % 97 / 97.0,
                               .attach = i % 3 == 1 ? SW_ATTACH_BEHIND : 0};
        desc.parent = is_plain || i % 3 == 0 ? desc.parent : body;
        sw_sprite added = sw_sprite_add(w->sprites, &desc, &error);
        require(added.generation);
        w->places[w->count] = at;
        if (!desc.parent.generation)
            w->handles[w->count++] = body = added;
    }
}

/* To and fro, so that none leaves the view. */
static sw_vec2 moved(sw_vec2 at, int number, int frame) {
    const float step = frame / 16 % 2 ? 0.125F : -0.125F;
    return (sw_vec2){at.x + step * (float)(number % 8 - 4), at.y + step * (float)(number % 16 - 8)};
}

static void move_by_setters(world *w, bool is_plain, int frame) {
    (void)is_plain;
    for (int i = 0; i < w->count; i++) {
        sw_vec2 at = w->places[i] = moved(w->places[i], i, frame);
        sw_sprite_set_position(w->sprites, w->handles[i], at.x, at.y);
    }
}

static void move_by_borrowing(world *w, bool is_plain, int frame) {
    (void)is_plain;
    const sw_arrays rows = sw_sprites_borrow(w->sprites, SW_FIELD_POSITION);
    for (int row = 0; row < rows.count; row++)
        rows.position[row] = moved(rows.position[row], row, frame);
}

static void build_labels(world *w, bool is_plain) {
    for (w->count = 0; w->count < LABELS * (is_plain ? DIGITS : 1); w->count++) {
        sw_vec2 at = place_of(w->count, 0);
        sw_sprite_desc look = {SW_STILL(0), .x = at.x, .y = at.y};
        w->handles[w->count] =
            is_plain ? sw_sprite_add(w->sprites, &look, &error)
                     : sw_label_add(w->sprites, &(sw_label_desc){.font = font}, &look, &error);
        require(w->handles[w->count].generation);
    }
}

/* Each shows a new number, and moves. As plain sprites, its digits are set side by side. */
static void count_up(world *w, bool is_plain, int frame) {
    for (int i = 0; i < LABELS; i++) {
        char text[16];
        snprintf(text, sizeof text, "%0*u", DIGITS, scrambled(i + frame * LABELS) % 1000000);
        const sw_vec2 at = place_of(i, frame);
        for (int n = 0; is_plain && n < DIGITS; n++) {
            sw_sprite digit = w->handles[i * DIGITS + n];
            sw_sprite_set_clip(w->sprites, digit, SW_STILL(text[n] - '0'));
            sw_sprite_set_position(w->sprites, digit, at.x + (float)(8 * n), at.y);
        }
        if (!is_plain) {
            require(sw_label_set_text(w->sprites, w->handles[i], text, &error));
            sw_sprite_set_position(w->sprites, w->handles[i], at.x, at.y);
        }
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void run(const sw_atlas *atlas, trial trial) {
    static world worlds[2];
    static double ms[2][FRAMES];
    const sw_view view = sw_view_2d(SIDE / 2.0F, SIDE / 2.0F, trial.zoom, 1920, 1080);
    for (int plain = 0; plain < 2; plain++) {
        world *w = &worlds[plain];
        w->count = 0;
        require((w->sprites =
                     sw_sprites_create(atlas, &(sw_sprites_desc){.order = trial.order}, &error)) &&
                (w->renderer =
                     sw_renderer_create(atlas, &(sw_renderer_desc){.dry_run = true}, &error)));
        trial.build(w, plain);
    }
    for (int turn = 0; turn < 2 * FRAMES; turn++) {
        world *w = &worlds[turn % 2];
        const double start = sw_now();
        trial.change(w, turn % 2, turn / 2);
        sw_sprites_advance(w->sprites, 1.0 / 60);
        require(sw_renderer_draw(w->renderer, w->sprites, &view, &error));
        ms[turn % 2][turn / 2] = (sw_now() - start) * 1e3;
    }
    for (int plain = 0; plain < 2; plain++) {
        qsort(ms[plain], FRAMES, sizeof **ms, ascending);
        sw_renderer_destroy(worlds[plain].renderer);
        sw_sprites_destroy(worlds[plain].sprites);
    }
    printf("| %s | %s | %.2f | %.2f | %.2f |\n", trial.name,
           trial.order == SW_ORDER_Y ? "y" : "layer", ms[0][FRAMES / 2], ms[1][FRAMES / 2],
           ms[0][FRAMES / 2] / ms[1][FRAMES / 2]);
}

int main(int argc, char **argv) {
    static sw_color pixels[8 * 80];
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
        pixels[i] = (sw_color){255, 255, 255, 255};
    sw_atlas *atlas =
        sw_atlas_from_pixels(&pixels->r, 80, 8, &(sw_atlas_desc){.columns = 10, .rows = 1}, &error);
    require(atlas &&
            (font = sw_font_load(&(sw_font_desc){.path = argc > 1 ? argv[1] : NULL}, &error)));
    puts("| Work | Order | ms | Plain | Ratio |\n|---|---|--:|--:|--:|");
    for (sw_order order = SW_ORDER_LAYER; order <= SW_ORDER_Y; order++) {
        run(atlas, (trial){"20,000 with two attachments, by setters", build_movers, move_by_setters,
                           order, 1});
        run(atlas, (trial){"the same, by borrowing", build_movers, move_by_borrowing, order, 1});
        run(atlas,
            (trial){"the same, with a quarter in view", build_movers, move_by_borrowing, order, 3});
        run(atlas, (trial){"1,000 labels that change and move", build_labels, count_up, order, 1});
    }
    sw_font_destroy(font);
    sw_atlas_destroy(atlas);
    return 0;
}
