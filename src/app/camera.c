#include "app/camera.h"

#include <math.h>

camera camera_resolved(camera camera, const scene *scene, int width, int height) {
    if (!camera.centered)
        camera.center =
            (sw_vec2){(scene->low.x + scene->high.x) / 2, (scene->low.y + scene->high.y) / 2};
    camera.centered = true;
    if (camera.zoom > 0)
        return camera;
    float fit = scene->texel_size * fminf((float)width / (scene->high.x - scene->low.x),
                                          (float)height / (scene->high.y - scene->low.y));
    bool whole = scene->framing == FRAMING_WHOLE_ZOOM && !camera.fit;
    /* A crowd may run off the picture, but one sprite is better shrunk than cut. */
    camera.zoom =
        whole && (fit >= 1 || scene->kind->plain) ? fmaxf(floorf(fit * 1.00001F), 1) : fit;
    return camera;
}

sw_view camera_view(camera camera, const scene *scene, int width, int height) {
    bool stretches = scene->framing == FRAMING_STRETCH && camera.zoom <= 0;
    camera = camera_resolved(camera, scene, width, height);
    sw_view view = sw_view_2d(camera.center.x, camera.center.y, camera.zoom / scene->texel_size,
                              width, height);
    if (stretches) {
        view.matrix[0] = 2 / (scene->high.x - scene->low.x);
        view.matrix[5] = 2 / (scene->high.y - scene->low.y);
        view.matrix[12] = -camera.center.x * view.matrix[0];
        view.matrix[13] = -camera.center.y * view.matrix[5];
    }
    view.lend_depth = true;
    return view;
}
