#include "app/window/workbench/capture.h"

#include "app/platform/target.h"
#include "app/stage/inputs.h"
#include "app/stage/sheet.h"
#include "app/stage/snapshot.h"
#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A GIF counts in hundredths of a second, and viewers slow down any delay below two. */
enum { SHORT_LOOP = 200, SHORT_LOOP_DELAY = 2, DELAY = 4 };

enum { PROBE_SIDE = 128 }; /* pixels, in the pictures that find the loop's length */

bool capture_name(const workbench *workbench, const char *suffix, char path[CAPTURE_PATH],
                  sw_error *error) {
    const stage *stage = &workbench->stage;
    /* The user's sheets are still theirs while the village is on show. */
    bool is_hidden = workbench->asked.sheet && !stage->options.sheet, found = false;
    sw_atlas *hidden = is_hidden ? sheet_load_as_given(&workbench->asked, error) : NULL;
    const sw_atlas *sheets = stage->options.sheet ? stage->atlas : hidden;
    for (int up = 0; up < 2 && !found; up++) {
        int number = 0;
        do
            snprintf(path, CAPTURE_PATH, "%sspriteswarm-%04d.%s", up ? "../" : "", ++number,
                     suffix);
        while (sw_path_is_taken(path));
        if (!up && !stage_check_output_among(stage, NULL, path, error))
            break;
        found = stage_check_output_among(stage, sheets, path, error);
    }
    sw_atlas_destroy(hidden);
    return found;
}

static void announce(workbench *workbench, bool saved, const char *path, const sw_error *error) {
    if (!saved) {
        workbench_show_error(workbench, error);
        return;
    }
    workbench_tell(workbench, NEWS_CAPTURE, path);
    workbench_notify(workbench, "saved %s", path);
}

void capture_screenshot(workbench *workbench) {
    char path[CAPTURE_PATH];
    sw_error error;
    target target = {0};
    bool saved =
        capture_name(workbench, "png", path, &error) &&
        target_create(&target, workbench->width, workbench->height,
                      snapshot_needs_floats(&workbench->stage), &error) &&
        snapshot_save(&workbench->stage, workbench->width, workbench->height, path, &error);
    target_destroy(&target);
    announce(workbench, saved, path, &error);
}

/* For a picture of the framed part alone, `scale` times as large. */
static camera uncovered(const workbench *workbench, float scale) {
    const stage *stage = &workbench->stage;
    camera camera = stage->camera;
    if (!camera_stretches(camera, &stage->scene))
        camera = camera_resolved(camera, &stage->scene, workbench->width, workbench->height);
    camera.zoom *= scale;
    camera.covered = (covered){0};
    return camera;
}

static sw_ticks find_loop(workbench *workbench, sw_rect frame, bool *repeats, sw_error *error) {
    stage *stage = &workbench->stage;
    float scale = stage->options.canvas_width
                      ? 1
                      : fminf((float)PROBE_SIDE / (float)SW_MAX(frame.width, frame.height), 1);
    int width = (int)ceilf((float)frame.width * scale);
    int height = (int)ceilf((float)frame.height * scale);
    const camera own = stage->camera;
    stage->camera = uncovered(workbench, scale);
    target target;
    sw_ticks length = target_create(&target, width, height, false, error)
                          ? stage_period(stage, width, height, repeats)
                          : 0;
    target_destroy(&target);
    stage->camera = own;
    return length;
}

static int hundredths_in(sw_ticks time) {
    return (int)fmax(round((double)time * 100 / SW_TICKS_PER_SECOND), SHORT_LOOP_DELAY);
}

static void end_recording(recording *recording) {
    gif_writer_destroy(recording->gif);
    recording->gif = NULL;
}

void capture_toggle_gif(workbench *workbench) {
    recording *recording = &workbench->recording;
    if (recording->gif) {
        end_recording(recording);
        workbench_notify(workbench, "gave up the GIF");
        return;
    }
    stage *stage = &workbench->stage;
    sw_rect frame = workbench_frame(workbench);
    sw_error error;
    bool repeats = false;
    *recording = (struct recording){.width = frame.width, .height = frame.height};
    if (capture_name(workbench, "gif", recording->path, &error) &&
        (recording->length = find_loop(workbench, frame, &repeats, &error)))
        recording->gif = gif_writer_create(recording->path, frame.width, frame.height,
                                           stage_background(stage).a == UINT8_MAX, &error);
    if (!recording->gif) {
        workbench_show_error(workbench, &error);
        return;
    }
    int hundredths = hundredths_in(recording->length);
    recording->frames = hundredths / (hundredths <= SHORT_LOOP ? SHORT_LOOP_DELAY : DELAY);
    workbench->ramp.running = false;
    if (stage->scene.kind->one_sprite) /* its clip may have ended */
        stage_set_time(stage, 0);
    workbench_notify(workbench, "recording %.2f s%s; G gives it up", hundredths / 100.0,
                     repeats
                         ? ", one loop"
                         : ", with a jump at the end: the sprites wander, or a speed is not round");
}

/* Each frame's share of a total comes from its number, so rounding never adds up. */
static int64_t share_of(int64_t total, const recording *recording) {
    return total * (recording->frame + 1) / recording->frames -
           total * recording->frame / recording->frames;
}

double capture_next_frame(workbench *workbench) {
    recording *recording = &workbench->recording;
    stage *stage = &workbench->stage;
    const camera own = stage->camera;
    stage->camera = uncovered(workbench, 1);
    picture picture = {.pixels = NULL};
    sw_error error;
    target target;
    bool added = target_create(&target, recording->width, recording->height, false, &error) &&
                 snapshot_take(stage, recording->width, recording->height, &picture, &error) &&
                 gif_writer_add(recording->gif, &picture,
                                (int)share_of(hundredths_in(recording->length), recording), &error);
    free(picture.pixels);
    target_destroy(&target);
    stage->camera = own;
    double seconds = (double)share_of(recording->length, recording) / SW_TICKS_PER_SECOND;
    if (!added || ++recording->frame == recording->frames) {
        announce(workbench, added && gif_writer_save(recording->gif, &error), recording->path,
                 &error);
        end_recording(recording);
    }
    return seconds;
}
