/* The clock, the method, and what a frame costs: a graph of the latest ones, and the counts. */
#include "app/support/system.h"
#include "app/window/panel/sections.h"

#include <math.h>

enum { GRAPH_HEIGHT = 44, LEGEND_COLUMNS = 3 };

static const struct {
    const char *name;
    uint32_t color;
} parts[FRAME_PARTS] = {{"update", 0x7ddc6fff}, {"sort", 0x5fd0e8ff},  {"upload", 0xfec95cff},
                        {"draw", 0xf7855cff},   {"panel", 0xd08cf0ff}, {"wait", 0x7f8bb0ff}};

static void show_clock(workbench *workbench) {
    ui_name("clock", UI_DIM, NAME_WIDTH);
    if (ui_button(workbench->paused ? "play###pause" : "pause###pause", BUTTON_WIDTH))
        workbench->paused = !workbench->paused;
    ui_same_line();
    if (ui_button("step", 44))
        workbench_step(workbench);
    ui_same_line();
    double seconds = (double)stage_time(&workbench->stage) / SW_TICKS_PER_SECOND;
    if (ui_number("##time", &seconds, 1, 0.02, "%.2f s")) {
        workbench->paused = true;
        stage_set_time(&workbench->stage,
                       llround(fmin(fmax(seconds, 0), 1e9) * SW_TICKS_PER_SECOND));
    }
    ui_tooltip("Drag to scrub clips and shaders back and forth.");

    ui_name("speed", UI_DIM, NAME_WIDTH);
    if (ui_button("1x", BUTTON_WIDTH))
        workbench->time_scale = 1;
    ui_same_line();
    if (ui_slider("##speed", &workbench->time_scale, 1, 0.05, 8, "%.2fx", true))
        workbench->time_scale = fmin(fmax(workbench->time_scale, 0), SW_MAX_SPEED);
}

static void show_method(workbench *workbench) {
    method now = workbench->stage.options.method;
    int chosen = choose("method", method_names, METHODS, method_names[now], 0);
    if (chosen >= 0)
        workbench_set_method(workbench, chosen);
}

static void show_graph(const timings *timings) {
    double top_ms = 1e-3;
    for (int i = 0; i < FRAMES_KEPT; i++)
        top_ms = fmax(top_ms, timings->frames[i].total_ms);
    top_ms = fmin(top_ms * 1.1, fmax(timings->mean.total_ms, 1e-3) * 2); /* cut off a rare stall */
    float width = ui_room(), bar = width / FRAMES_KEPT;
    ui_canvas("graph", width, GRAPH_HEIGHT, 0);
    ui_fill((ui_box){0, 0, width, GRAPH_HEIGHT}, 0x0c0e16ff);
    for (int i = 0; i < FRAMES_KEPT; i++) {
        const frame_time *frame = &timings->frames[(timings->next + i) % FRAMES_KEPT];
        float y = GRAPH_HEIGHT;
        for (int part = 0; part < FRAME_PARTS; part++) {
            float height = (float)(frame->ms[part] / top_ms * GRAPH_HEIGHT);
            y -= height;
            ui_fill((ui_box){i * bar, y, bar, height}, parts[part].color);
        }
    }
    ui_tooltip("Milliseconds on the CPU's clock. \"wait\" is for the GPU and vsync.");
}

static void show_legend(const frame_time *mean) {
    for (int part = 0; part < FRAME_PARTS; part++) {
        char text[48];
        snprintf(text, sizeof text, "%-6s%6.*f ", parts[part].name, mean->ms[part] < 100 ? 2 : 0,
                 mean->ms[part]);
        if (part % LEGEND_COLUMNS)
            ui_same_line();
        ui_text(text, parts[part].color);
    }
}

void show_timing(workbench *workbench, int panel_draw_calls) {
    show_clock(workbench);
    show_method(workbench);
    const frame_stats *stats = &workbench->stage.stats;
    double ms = fmax(workbench->timings.mean.total_ms, 1e-3);
    char text[128], first[16], second[16];
    snprintf(text, sizeof text, "%.1f ms, %.*f fps", ms, ms > 100, 1e3 / ms);
    if (IN_BROWSER) { /* which always waits for the display */
        ui_text(text, UI_PLAIN);
    } else {
        ui_name(text, UI_PLAIN, ui_room() - 68);
        ui_checkbox("vsync", &workbench->vsync);
    }
    show_graph(&workbench->timings);
    show_legend(&workbench->timings.mean);

    snprintf(text, sizeof text, "%s draw call%s", with_commas(stats->draw.draw_calls, first),
             stats->draw.draw_calls == 1 ? "" : "s");
    ui_text(text, UI_ACCENT);
    ui_same_line();
    snprintf(text, sizeof text, "(and %d for this panel)", panel_draw_calls);
    ui_text(text, UI_DIM);
    snprintf(text, sizeof text, "%s of %s sprites drawn",
             with_commas(stats->draw.sprites_drawn, first), with_commas(stats->sprites, second));
    ui_text(text, UI_PLAIN);
    snprintf(text, sizeof text, "%s bytes uploaded",
             with_commas((int)fmin((double)stats->draw.upload_bytes, INT32_MAX), first));
    ui_text(text, UI_PLAIN);
}
