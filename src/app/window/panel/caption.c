/* What the scene shows, what that takes and which file to open; and the list of keys. */
#include "app/support/system.h"
#include "app/window/panel/sections.h"
#include "app/window/workbench/help.h"

#include <math.h>
#include <string.h>

enum { ACTION_COLUMN = 116 };

static void show_figures(const workbench *workbench) {
    const frame_stats *stats = &workbench->stage.stats;
    char text[96], sprites[16], calls[16];
    snprintf(text, sizeof text, "%s sprite%s, %s draw call%s", with_commas(stats->sprites, sprites),
             stats->sprites == 1 ? "" : "s", with_commas(stats->draw.draw_calls, calls),
             stats->draw.draw_calls == 1 ? "" : "s");
    /* The large letters are twice as wide. */
    (strlen(text) * 2 * UI_LETTER_WIDTH <= ui_room() ? ui_title : ui_text)(text, UI_ACCENT);
}

static void show_shader_file(const workbench *workbench) {
    char name[256], text[512];
    if (workbench->stage.baseline) {
        snprintf(text, sizeof text, "Drawn by the %s method, for comparison.",
                 method_names[workbench->stage.options.method]);
    } else if (help_shader_file(workbench, name, sizeof name)) {
        snprintf(text, sizeof text, "Edit %s%s to see it change.", name,
                 IN_BROWSER ? "" : " and save");
    } else {
        snprintf(text, sizeof text,
                 "To edit %s, run \"spriteswarm init DIR\" and start with --shaders DIR.", name);
    }
    ui_wrapped_text(text, UI_FILE, 0);
}

static void show_ramp(const workbench *workbench) {
    const ramp *ramp = &workbench->ramp;
    char text[96] = "Ramping: timing the scene as it is", count[16];
    int scenery = workbench->stage.stats.sprites - workbench->stage.scene.count;
    if (ramp->running && ramp->held)
        snprintf(text, sizeof text, "Ramping: %s hold %.3g fps so far",
                 with_commas(ramp->held + scenery, count), ramp->hz);
    if (ramp->running || *workbench->ramp_result)
        ui_wrapped_text(ramp->running ? text : workbench->ramp_result, UI_GOOD, 0);
}

float show_caption(const workbench *workbench, ui_box place) {
    const scene_kind *scene = workbench->stage.scene.kind;
    char text[256];
    ui_begin_window("caption", place, UI_TEXT_AT_TOP);
    show_figures(workbench);
    snprintf(text, sizeof text, "%s: %s", scene->name, scene->about);
    ui_wrapped_text(text, UI_PLAIN, 0);
    show_shader_file(workbench);
    show_ramp(workbench);
    double ms = fmax(workbench->timings.mean.total_ms, 1e-3);
    snprintf(text, sizeof text, "%.*f fps%s. H lists the keys, F1 opens the panel.", ms > 100,
             1e3 / ms, workbench->paused ? ", paused" : "");
    ui_wrapped_text(text, UI_DIM, 0);
    return ui_end_window();
}

void show_keys(ui_box place) {
    ui_begin_window("keys", place, UI_TEXT_AT_TOP);
    for (const key_help *line = help_keys; line->keys; line++) {
        if (!*line->keys) {
            ui_gap();
            continue;
        }
        ui_text(line->keys, UI_ACCENT);
        ui_tab_to(ACTION_COLUMN);
        ui_text(line->action, UI_PLAIN);
    }
    ui_end_window();
}
