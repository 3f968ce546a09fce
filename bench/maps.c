/* How a map's cost grows with its size. It writes square maps into a folder, and times loading each
 * and the CPU's whole frame while panning over it, in a dry run and in turn.
 *
 *   maps FOLDER */
#include <spriteswarm.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZES = 3, LOADS = 7, ROUNDS = 20, FRAMES = 600, TILE = 32, WIDTH = 1280, HEIGHT = 720 };
enum { PIXELS_A_FRAME = 6 };

static const int sides[SIZES] = {100, 316, 1000};
static sw_error error;

typedef struct kind {
    const char *name, *orientation, *second_layer;
    int cell_height;
} kind;

static void require(bool good) {
    if (!good) {
        fprintf(stderr, "maps: %s\n", error.message);
        exit(1);
    }
}

/* A tenth of the ground is animated, and a fifth of the second layer is filled. */
static void write_map(const char *path, kind kind, int side) {
    FILE *file = fopen(path, "w");
    snprintf(error.message, sizeof error.message, "cannot write %.900s", path);
    require(file);
    fprintf(file,
            "<map orientation='%s' width='%d' height='%d' tilewidth='%d' tileheight='%d'><tileset "
            "firstgid='1' "
            "tilewidth='%d' tileheight='%d'><image source='tiles.tga'/><tile "
            "id='0'><animation><frame tileid='0' "
            "duration='100'/><frame tileid='1' duration='100'/></animation></tile></tileset>",
            kind.orientation, side, side, TILE, kind.cell_height, TILE, TILE);
    for (int layer = 0; layer < 2; layer++) {
        fprintf(file, "<layer %s><data encoding='csv'>", layer ? kind.second_layer : "");
        for (unsigned i = 0; i < (unsigned)(side * side); i++) {
            const unsigned dice = i * 2654435761U >> 12;
            fprintf(file, "%s%u", i ? "," : "",
                    layer ? (dice % 5 ? 0 : 2 + dice % 7) : 1 + dice % 10);
        }
        fputs("</data></layer>", file);
    }
    require(fputs("</map>", file) >= 0 && fclose(file) == 0);
}

static void write_tiles(const char *folder) {
    static uint8_t tga[18 + 16 * TILE * TILE] = {
        [2] = 3, [12] = 4 * TILE, [14] = 4 * TILE, [16] = 8};
    char path[1024];
    snprintf(path, sizeof path, "%s/tiles.tga", folder);
    require(sw_write_file(path, tga, sizeof tga, &error));
}

/* Round a circle that stays within the smallest map. Returns the mean, so that rare frames count.
 */
static double pan(sw_map *map, int first_frame) {
    const sw_map_info info = sw_map_describe(map);
    const float radius = 400, x = (info.bounds.low.x + info.bounds.high.x) / 2,
                y = (info.bounds.low.y + info.bounds.high.y) / 2;
    const double start = sw_now();
    for (int frame = first_frame; frame < first_frame + FRAMES; frame++) {
        const float angle = (float)frame * PIXELS_A_FRAME / radius;
        const sw_view view =
            sw_view_2d(x + radius * cosf(angle), y + radius * sinf(angle), 1, WIDTH, HEIGHT);
        sw_sprites_advance(info.sprites, 1.0 / 60);
        require(sw_map_update(map, &view, 1, &error) &&
                sw_renderer_draw(info.renderer, info.sprites, &view, &error));
    }
    return (sw_now() - start) / FRAMES;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_ms(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, ascending);
    return 1e3 * seconds[count / 2];
}

static void measure(const char *folder, kind kind) {
    char paths[SIZES][1024];
    double loads[SIZES][LOADS], pans[SIZES][ROUNDS];
    sw_map *maps[SIZES];
    for (int i = 0; i < SIZES; i++) {
        snprintf(paths[i], sizeof paths[i], "%s/%d.tmx", folder, sides[i]);
        write_map(paths[i], kind, sides[i]);
        require(
            (maps[i] = sw_map_load(paths[i], &(sw_map_desc){.renderer.dry_run = true}, &error)));
    }
    for (int turn = 0; turn < LOADS * SIZES; turn++) {
        const double start = sw_now();
        sw_atlas *atlas = sw_atlas_load(paths[turn % SIZES], NULL, &error);
        loads[turn % SIZES][turn / SIZES] = sw_now() - start;
        require(atlas);
        sw_atlas_destroy(atlas);
    }
    for (int turn = 0; turn < ROUNDS * SIZES; turn++)
        pans[turn % SIZES][turn / SIZES] = pan(maps[turn % SIZES], turn / SIZES * FRAMES);
    const double tenth = median_ms(loads[1], LOADS), whole = median_ms(loads[2], LOADS);
    const double small = median_ms(pans[0], ROUNDS), large = median_ms(pans[2], ROUNDS);
    printf("%-11s load: %.1f and %.1f ms, %.1f times   pan: %.3f and %.3f ms, %.2f times\n",
           kind.name, tenth, whole, whole / tenth, small, large, large / small);
    for (int i = 0; i < SIZES; i++)
        sw_map_destroy(maps[i]);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: maps FOLDER\n", stderr);
        return 2;
    }
    write_tiles(argv[1]);
    puts("Loading 316 x 316 and 1,000 x 1,000 cells; panning over 100 x 100 and 1,000 x 1,000");
    measure(argv[1], (kind){"orthogonal", "orthogonal", "", TILE});
    measure(argv[1], (kind){"parallax", "orthogonal", "parallaxx='0.5' parallaxy='0.5'", TILE});
    measure(argv[1], (kind){"staggered", "staggered", "", TILE / 2});
    return 0;
}
