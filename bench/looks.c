/* What light and passes cost: whole frames of the village, drawn to the end. The cases take turns,
 * and each is given as the ratio of its median to that of another. */
#include "app/platform/context.h"
#include "app/platform/target.h"
#include "app/stage/stage.h"
#include "base/memory.h"
#include "base/random.h"

#include <glad/gl.h>

#include <stdlib.h>

enum { FRAMES = 60, WARM_UP = 3, MOVERS = 10000, RADIUS = 8 };

typedef struct trial {
    const char *name, *over, *pass;
    sw_blend movers; /* SW_BLEND_OVER for none */
    int like;
    stage stage;
    double ms[FRAMES];
} trial;

static trial trials[] = {
    {.name = "day"},
    {"night", .over = "night"},
    {"day with bloom", .pass = "bloom"},
    {"night with 10,000 additive sprites", "night", .movers = SW_BLEND_ADD, .like = 1},
    {"night with 10,000 lights", "night", .movers = SW_BLEND_LIGHT, .like = 3}};

static sw_error error;

static void require(bool good) {
    if (!good) {
        fprintf(stderr, "looks: %s\n", error.message);
        exit(1);
    }
}

/* They are added once the night's own are there, and so are the store's last. */
static void move_movers(trial *trial, int frame) {
    sw_sprites *sprites = trial->stage.scene.sprites;
    sw_sprite_desc mover = scene_light(sw_atlas_white(trial->stage.atlas, &error), RADIUS,
                                       (sw_color){255, 160, 60, 40}, 1);
    mover.blend = trial->movers;
    for (int i = 0; frame == 1 - WARM_UP && i < MOVERS; i++)
        require(sw_sprite_add(sprites, &mover, &error).generation);
    const sw_arrays rows = sw_sprites_borrow(sprites, SW_FIELD_POSITION);
    uint64_t seed = 1;
    for (int row = rows.count - MOVERS; row < rows.count; row++) {
        rows.position[row].x = random_between(&seed, -800, 800) + (float)frame / 3;
        rows.position[row].y = random_between(&seed, -450, 450);
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void) {
    context context;
    target target;
    require(context_open_hidden(&context, false, &error) &&
            target_create(&target, DEFAULT_WIDTH, DEFAULT_HEIGHT, false, &error));
    const trial *end = trials + SW_COUNT_OF(trials);
    for (trial *each = trials; each < end; each++) {
        options options = default_options;
        options.scene = &village_scene;
        options.over = each->over;
        options.pass = each->pass;
        require(stage_open(&each->stage, &options, context.load_gl, NULL, &error));
    }
    for (int frame = -WARM_UP; frame < FRAMES; frame++)
        for (trial *each = trials; each < end; each++) {
            const double start = sw_now();
            if (each->movers && frame > -WARM_UP)
                move_movers(each, frame);
            stage_step(&each->stage, FIXED_STEP);
            require(stage_draw(&each->stage, DEFAULT_WIDTH, DEFAULT_HEIGHT, &error));
            glFinish();
            each->ms[SW_MAX(frame, 0)] = (sw_now() - start) * 1e3;
        }
    puts("| The village by | Draws | ms | Times | That of |\n|---|--:|--:|--:|---|");
    for (trial *each = trials; each < end; each++) {
        qsort(each->ms, FRAMES, sizeof *each->ms, ascending);
        printf("| %s | %d | %.0f | %.2f | %s |\n", each->name, each->stage.stats.draw.draw_calls,
               each->ms[FRAMES / 2], each->ms[FRAMES / 2] / trials[each->like].ms[FRAMES / 2],
               trials[each->like].name);
        stage_close(&each->stage);
    }
    target_destroy(&target);
    context_close(&context);
    return 0;
}
