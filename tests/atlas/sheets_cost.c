/* Times many sheets in one atlas. It is a measurement, not a test. */
#include "atlas/sheets.h"
#include "support/folder.h"

#include <math.h>

enum { SIDE = 32, CELLS = 4, ROW_BYTES = 1 + CELLS * SIDE * 4, RUNS = 9 };

static char names[SW_MAX_SHEETS][16];
static sw_sheet_desc sheets[SW_MAX_SHEETS];

static void write_sheets(void) {
    static uint8_t rows[SIDE][ROW_BYTES];
    for (int y = 0; y < SIDE; y++)
        memset(rows[y] + 1, 255, ROW_BYTES - 1);
    sw_text png = {0};
    begin_png(&png, CELLS * SIDE, SIDE, 8, 6, false);
    end_png(&png, rows, sizeof rows);
    for (int i = 0; i < SW_MAX_SHEETS; i++) {
        snprintf(names[i], sizeof *names, "%d.png", i);
        FILE *file = fopen(names[i], "wb");
        assert_true(file && fwrite(png.chars, (size_t)png.length, 1, file) && !fclose(file));
        sheets[i] = (sw_sheet_desc){.path = names[i], .cut.columns = CELLS};
    }
    free(png.chars);
}

/* A dry run lays the texture out, but does not paint it. */
static void measure(int count) {
    double load = INFINITY, layout = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = sw_now();
        sw_atlas *atlas = sw_atlas_load_sheets(sheets, count, NULL);
        load = fmin(load, sw_now() - start);
        sw_renderer *renderer =
            sw_renderer_create(atlas, &(sw_renderer_desc){.dry_run = true}, NULL);
        assert_non_null(renderer);
        start = sw_now();
        assert_true(sw_renderer_set_atlas(renderer, atlas, NULL));
        layout = fmin(layout, sw_now() - start);
        sw_renderer_destroy(renderer);
        sw_atlas_destroy(atlas);
    }
    printf("| %d | %.0f | %.2f |\n", count, load * 1000, layout * 1000);
}

int main(void) {
    enter_folder();
    write_sheets();
    puts("| Files | Loading, ms | Laying out the texture, ms |\n|--:|--:|--:|");
    for (int count = 250; count <= SW_MAX_SHEETS; count *= 4)
        measure(count);
    leave_folder();
    return 0;
}
