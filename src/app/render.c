/* `render`: draws a scene to a file, with no display. */
#include "app/commands.h"
#include "app/picture.h"
#include "app/platform/context.h"
#include "app/platform/target.h"
#include "app/report.h"
#include "app/sheet.h"
#include "app/stage.h"

#include <math.h>
#include <stdlib.h>

static void choose_size(stage *stage, int *width, int *height) {
    const options *options = &stage->options;
    *width = options->width ? options->width : DEFAULT_WIDTH;
    *height = options->height ? options->height : DEFAULT_HEIGHT;
    if (options->scene != &single_scene)
        return;
    const scene *scene = &stage->scene;
    scene_frame_sprite(&stage->scene, stage->atlas, options->duration > 0);
    if (options->width)
        return;
    double zoom = options->zoom > 0 ? options->zoom : 1;
    *width = (int)fmax(round((scene->high.x - scene->low.x) * zoom), 1);
    *height = (int)fmax(round((scene->high.y - scene->low.y) * zoom), 1);
}

static bool save_still(stage *stage, int width, int height, sw_error *error) {
    picture picture = {.pixels = NULL};
    bool saved = stage_draw(stage, width, height, error) &&
                 picture_read(&picture, width, height, error) && context_check(error) &&
                 picture_save_png(&picture, stage->options.output, error);
    free(picture.pixels);
    return saved;
}

bool run_render(const options *options, sw_error *error) {
    context context;
    if (!context_open_hidden(&context, false, error))
        return false;
    stage stage;
    bool done = stage_open(&stage, options, context.load_gl, NULL, error);
    if (done) {
        sheet_remark(options, stage.atlas);
        int width, height;
        choose_size(&stage, &width, &height);
        target target;
        done = target_create(&target, width, height, error) &&
               save_still(&stage, width, height, error);
        target_destroy(&target);
        stage_close(&stage);
    }
    context_close(&context);
    return done;
}
