#include "app/window/workbench/bunnymark.h"

#include "app/support/messages.h"
#include "base/memory.h"

#include <math.h>

/* A second's pouring adds this many sprites, or this share of the count if that is more. */
static const double POURED = 300, POURED_SHARE = 0.1;
static const double LONGEST_POUR = 0.25; /* seconds, in one frame */

static bool change_count(workbench *workbench, int count, const sw_vec2 *at) {
    options asked = workbench->asked;
    asked.count = SW_MIN(SW_MAX(count, 1), SW_MAX_SPRITES);
    return asked.count == workbench->asked.count || workbench_adjust(workbench, asked, at);
}

void bunnymark_set_count(workbench *workbench, int count) {
    workbench->ramp.running = false;
    change_count(workbench, count, NULL);
}

void bunnymark_toggle_ramp(workbench *workbench) {
    if (workbench->ramp.running) {
        workbench->ramp.running = false;
    } else if (!workbench->stage.scene.kind->add) {
        workbench_notify(workbench, "this scene has no count: press 1, 2 or 3 for one with many");
    } else {
        workbench->paused = false;
        *workbench->ramp_result = '\0';
        int count = workbench->asked.count;
        workbench->ramp = workbench->refresh_hz > 0
                              ? ramp_start(count, SW_MAX_SPRITES, workbench->refresh_hz)
                              : ramp_start_on_display(count, SW_MAX_SPRITES);
    }
}

static void state_result(workbench *workbench) {
    const ramp *ramp = &workbench->ramp;
    const frame_stats *stats = &workbench->stage.stats;
    const scene *scene = &workbench->stage.scene;
    const char *on = *workbench->renderer ? " on " : "";
    int sprites = sw_sprites_describe(scene->sprites).count; /* with scenery, as in the caption */
    char count[16];
    bool mostly_unseen = stats->draw.sprites_drawn < stats->sprites / 2;
    if (ramp_found_nothing(ramp))
        snprintf(workbench->ramp_result, sizeof workbench->ramp_result,
                 "No count held a steady rate in the %s scene%s%s. Is the machine busy?",
                 scene->kind->name, on, workbench->renderer);
    else
        snprintf(workbench->ramp_result, sizeof workbench->ramp_result,
                 "%s sprite%s held %.3g fps in the %s scene%s%s%s%s", with_commas(sprites, count),
                 sprites == 1 ? "" : "s", ramp->hz, scene->kind->name, on, workbench->renderer,
                 mostly_unseen ? ", most out of view" : "", ramp->fell ? "" : ", and no more fit");
    say("%s", workbench->ramp_result);
}

static void run_ramp(workbench *workbench, double seconds) {
    ramp *ramp = &workbench->ramp;
    ramp_add_frame(ramp, seconds);
    if (!change_count(workbench, ramp->count, NULL)) {
        ramp->running = false;
        change_count(workbench, ramp->held, NULL);
    }
    if (!ramp->running)
        state_result(workbench);
}

bool bunnymark_retreat(workbench *workbench) {
    int count = workbench->asked.count;
    bool has_answer =
        workbench->ramp.running && workbench->ramp.held && workbench->ramp.held < count;
    int fewer = has_answer ? workbench->ramp.held : count / 2;
    sw_error error;
    if (!workbench->stage.scene.kind->add || !fewer ||
        !stage_start_again(&workbench->stage, fewer, &error))
        return false;
    workbench->asked.count = fewer;
    workbench->ramp.running = false;
    char wanted[16], left[16];
    sw_set_error(&error, SW_ERROR_MEMORY, "there is no memory to draw %s sprites, so this is %s",
                 with_commas(count, wanted), with_commas(fewer, left));
    workbench_show_error(workbench, &error);
    if (has_answer)
        state_result(workbench);
    return true;
}

static void pour(workbench *workbench, double seconds) {
    int count = workbench->asked.count;
    workbench->ramp.running = false;
    workbench->poured += fmax(POURED, count * POURED_SHARE) * fmin(seconds, LONGEST_POUR);
    int more = (int)workbench->poured;
    workbench->poured -= more;
    sw_vec2 at = workbench_pointer(workbench);
    if (more && !change_count(workbench, count + more, &at))
        workbench->pouring = false;
}

void bunnymark_advance(workbench *workbench, double seconds) {
    if (!workbench->stage.scene.kind->add)
        workbench->poured = 0;
    else if (workbench->pouring || workbench->poured >= 1)
        pour(workbench, seconds);
    /* With the clock stopped, a frame is not the one that was being timed. */
    workbench->ramp.running &= !workbench->paused;
    if (workbench->ramp.running)
        run_ramp(workbench, seconds);
}
