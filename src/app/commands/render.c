#include "app/commands/render.h"

#include "app/commands/commands.h"
#include "app/commands/output.h"
#include "app/export/gif_writer.h"
#include "app/platform/checkout.h"
#include "app/platform/context.h"
#include "app/platform/target.h"
#include "app/stage/inputs.h"
#include "app/stage/sheet.h"
#include "app/stage/snapshot.h"
#include "app/support/messages.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_TABLE = 8192 }; /* pixels a side, to which a picture grows to hold a table */

static void choose_size(stage *stage, bool is_gif, int *width, int *height) {
    const options *options = &stage->options;
    *width = options->width ? options->width : DEFAULT_WIDTH;
    *height = options->height ? options->height : DEFAULT_HEIGHT;
    const scene *scene = &stage->scene;
    if (options->canvas_width && !options->width) {
        const int enlargement = camera_enlargement(stage->camera, *width, *height);
        *width = options->canvas_width * enlargement;
        *height = options->canvas_height * enlargement;
    }
    if (stage_exports_map(stage)) {
        stage->scene.low = stage_map(stage).picture.low;
        stage->scene.high = stage_map(stage).picture.high;
    }
    const bool is_sized = options->width || options->canvas_width;
    if (options->scene->is_table && !is_sized) {
        *width = (int)fmin(scene->high.x - scene->low.x, LARGEST_TABLE);
        *height = (int)fmin(scene->high.y - scene->low.y, LARGEST_TABLE);
    }
    if (options->scene == &single_scene)
        scene_frame_sprite(&stage->scene, stage->atlas, options->duration > 0 || is_gif);
    else if (options->scene != &sheet_scene && !scene->map)
        return;
    if (is_sized)
        return;
    const double zoom = options->zoom > 0 ? options->zoom : 1;
    const sw_uniform *grid =
        options->scene == &sheet_scene ? stage_uniform(stage, "sheet_grid") : NULL;
    const double columns = grid ? fmax(grid->value[0], 1) : 1;
    const double rows = grid ? fmax(grid->value[1], 1) : 1;
    *width = (int)fmax(round((scene->high.x - scene->low.x) / columns * zoom), 1);
    *height = (int)fmax(round((scene->high.y - scene->low.y) / rows * zoom), 1);
}

static bool render_frame(stage *stage, int width, int height, const output *output, int frame,
                         gif_writer *gif, sw_error *error) {
    if (frame > 0) {
        sw_ticks step = output_time(output, frame) - output_time(output, frame - 1);
        stage_step(stage, (double)step / SW_TICKS_PER_SECOND);
    }
    char name[SW_LONGEST_PATH];
    if (!gif)
        return snapshot_save(stage, width, height, output_name(output, frame, name), error);
    picture picture = {.pixels = NULL};
    bool added = snapshot_take(stage, width, height, &picture, error) &&
                 gif_writer_add(gif, &picture, output_delay(output, frame), error);
    free(picture.pixels);
    return added;
}

static bool render_frames(stage *stage, int width, int height, const output *output,
                          sw_error *error) {
    gif_writer *gif = NULL;
    bool opaque = stage_background(stage).a == 255;
    if (output->is_gif && !(gif = gif_writer_create(output->path, width, height, opaque, error)))
        return false;
    bool done = true, shows_progress = output->frames > 1 && stderr_is_terminal();
    for (int frame = 0; done && frame < output->frames; frame++) {
        if (shows_progress)
            fprintf(stderr, "\rframe %d of %d", frame + 1, output->frames);
        done = render_frame(stage, width, height, output, frame, gif, error);
    }
    if (shows_progress)
        fputc('\n', stderr);
    done = done && (!gif || gif_writer_save(gif, error));
    gif_writer_destroy(gif);
    return done;
}

/* With no length given, a GIF of one sprite is one loop. */
static bool plan_loop(stage *stage, int width, int height, output *output, sw_error *error) {
    options looped = stage->options;
    bool repeats;
    if (!output->is_gif || looped.duration > 0 || !looped.scene->one_sprite || looped.frame >= 0)
        return true;
    looped.duration = (double)stage_period(stage, width, height, &repeats) / SW_TICKS_PER_SECOND;
    return output_plan(output, &looped, error);
}

static bool check_names(const stage *stage, const output *output, sw_error *error) {
    char name[SW_LONGEST_PATH];
    for (int frame = 0; frame < (output->number ? output->frames : 1); frame++)
        if (!stage_check_output(stage, output_name(output, frame, name), error))
            return false;
    return true;
}

bool render_to_output(const options *given, frame_stats *stats, sw_error *error) {
    options options = *given;
    char checkout[SW_LONGEST_PATH];
    options.shaders = options.shaders ? options.shaders : checkout_shaders(checkout);
    output output;
    context context;
    if (!output_plan(&output, &options, error) || !context_open_hidden(&context, false, error))
        return false;
    stage stage;
    bool done = stage_load(&stage, &options, context.load_gl, NULL, error) &&
                check_names(&stage, &output, error) && stage_start(&stage, false, error);
    if (done) {
        sheet_warn(&options, stage.atlas);
        int width, height;
        choose_size(&stage, output.is_gif, &width, &height);
        target target;
        done = target_create(&target, width, height, snapshot_needs_floats(&stage), error) &&
               plan_loop(&stage, width, height, &output, error) &&
               render_frames(&stage, width, height, &output, error);
        *stats = stage.stats;
        target_destroy(&target);
    }
    stage_close(&stage);
    context_close(&context);
    return done;
}

bool run_render(const options *options, sw_error *error) {
    frame_stats stats;
    return render_to_output(options, &stats, error);
}
