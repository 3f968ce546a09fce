#include "app/window/window.h"

#include "app/window/workbench/bunnymark.h"
#include "app/window/workbench/reload.h"

#include <math.h>

bool window_draw_frame(window *window, double seconds, sw_error *error) {
    workbench *workbench = &window->workbench;
    reload_poll(workbench);
    bunnymark_advance(workbench, seconds); /* pours sprites in, or ramps their count */

    /* Move the sprites and advance their animations. */
    workbench_advance(workbench, seconds);
    double advanced = sw_now();

    /* Upload the instances, and draw them with one call. */
    if (!workbench_draw(workbench, error))
        return false;
    double drawn = sw_now();

    panel_draw(window->panel, workbench);
    workbench_tell_of_fonts(workbench);
    window->draw_ms = (drawn - advanced) * 1e3;
    window->panel_ms = (sw_now() - drawn) * 1e3;
    return true;
}

void window_record_frame(window *window, double seconds) {
    const frame_stats *stats = &window->workbench.stage.stats;
    double sort_ms = stats->draw.sort_ms, upload_ms = stats->draw.upload_ms;
    double draw_ms = fmax(window->draw_ms - sort_ms - upload_ms, 0);
    frame_time frame = {{stats->update_ms, sort_ms, upload_ms, draw_ms, window->panel_ms},
                        seconds * 1e3};
    timings_add(&window->workbench.timings, frame);
}
