#include "app/stage/camera.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Texels to leave round a lone sprite in a window, for what an effect draws outside the frame. */
static const float BREATHING_ROOM = 8;

enum { LAST_STOP = 18, UNEVEN_STOP = 1 }; /* two stops to a doubling: zooms of 512 and 1.5 */

camera camera_reset(camera camera) {
    return (struct camera){.in_window = camera.in_window,
                           .covered = camera.covered,
                           .density = camera.density,
                           .canvas_width = camera.canvas_width,
                           .canvas_height = camera.canvas_height};
}

int camera_enlargement(camera camera, int width, int height) {
    return camera.canvas_width
               ? SW_MAX(SW_MIN(width / camera.canvas_width, height / camera.canvas_height), 1)
               : 1;
}

static void use_canvas(camera camera, int *width, int *height) {
    *width = camera.canvas_width ? camera.canvas_width : *width;
    *height = camera.canvas_width ? camera.canvas_height : *height;
}

/* In a window, only `scroll` still fills the picture: a sheet's cell has a shape of its own. */
bool camera_stretches(camera camera, const scene *scene) {
    return scene->framing == FRAMING_STRETCH && camera.zoom <= 0 && camera.magnify <= 0 &&
           !(camera.in_window && scene->kind == &sheet_scene);
}

sw_rect camera_frame(camera camera, const scene *scene, int width, int height) {
    covered off =
        camera.canvas_width || camera_stretches(camera, scene) ? (covered){0} : camera.covered;
    return (sw_rect){off.left, off.top, SW_MAX(width - off.left - off.right, 1),
                     SW_MAX(height - off.top, 1)};
}

sw_vec2 camera_middle(camera camera, const scene *scene) {
    covered off =
        camera.canvas_width || camera_stretches(camera, scene) ? (covered){0} : camera.covered;
    return (sw_vec2){(float)(off.left - off.right) / 2, (float)-off.top / 2};
}

camera camera_resolved(camera camera, const scene *scene, int width, int height) {
    use_canvas(camera, &width, &height);
    sw_vec2 middle = {(scene->low.x + scene->high.x) / 2, (scene->low.y + scene->high.y) / 2};
    if (camera.zoom <= 0) {
        bool alone =
            camera.in_window && scene->kind->one_sprite && !camera_stretches(camera, scene);
        float room = alone ? 2 * BREATHING_ROOM : 0;
        sw_rect frame = camera_frame(camera, scene, width, height);
        float fit =
            scene->texel_size * fminf((float)frame.width / (scene->high.x - scene->low.x + room),
                                      (float)frame.height / (scene->high.y - scene->low.y + room));
        bool whole = (scene->framing == FRAMING_WHOLE_ZOOM || alone) && !camera.fit;
        /* A crowd may run off the picture, but one sprite is better shrunk than cut. */
        const float allowance = 1.00001F; /* or rounding could turn a fit of 3 into 2 */
        camera.zoom =
            whole && (fit >= 1 || scene->kind->plain) ? fmaxf(floorf(fit * allowance), 1) : fit;
        /* A table is laid out for the picture's own pixels. */
        int density = scene->kind->is_table || camera.canvas_width ? 1 : camera.density;
        float least = scene->texel_size * fmaxf((float)density, 1);
        if (camera.in_window && scene->framing == FRAMING_FOCUS && !camera.fit && fit < least) {
            camera.zoom = least;
            middle = scene->focus;
        }
    }
    camera.zoom *= camera.magnify > 0 ? camera.magnify : 1;
    camera.magnify = 0;
    camera.center = camera.centered ? camera.center : middle;
    camera.centered = true;
    return camera;
}

/* The wheel stops at ... 3/8, 1/2, 3/4, 1, 2, 3, 4, 6, 8 ...: from 1 up, texels stay even. */
float camera_next_zoom(float zoom, int direction) {
    const float least_change = 0.02F;
    for (int stop = -direction * LAST_STOP; abs(stop) <= LAST_STOP; stop += direction) {
        float level = ldexpf(stop & 1 ? 1.5F : 1, (stop - (stop & 1)) / 2);
        if (stop != UNEVEN_STOP && (level / zoom - 1) * (float)direction > least_change)
            return level;
    }
    return zoom;
}

static camera carried(camera camera, const scene *scene, sw_vec2 from, sw_vec2 to, float zoom) {
    float pixel_before = scene->texel_size / camera.zoom, pixel = scene->texel_size / zoom;
    sw_vec2 middle = camera_middle(camera, scene);
    camera.zoom = zoom;
    camera.center.x += (from.x - middle.x) * pixel_before - (to.x - middle.x) * pixel;
    camera.center.y += (from.y - middle.y) * pixel_before - (to.y - middle.y) * pixel;
    return camera;
}

camera camera_moved(camera camera, const scene *scene, sw_vec2 from, sw_vec2 to, int notches) {
    float zoom = camera.zoom;
    for (int i = 0; i < abs(notches); i++)
        zoom = camera_next_zoom(zoom, notches > 0 ? 1 : -1);
    return carried(camera, scene, from, to, zoom);
}

static sw_vec2 middle_of(const sw_vec2 pair[2]) {
    return (sw_vec2){(pair[0].x + pair[1].x) / 2, (pair[0].y + pair[1].y) / 2};
}

/* At least a pixel, so that one finger, given twice, only pans. */
static float spread_of(const sw_vec2 pair[2]) {
    return fmaxf(hypotf(pair[0].x - pair[1].x, pair[0].y - pair[1].y), 1);
}

camera camera_pinched(camera camera, const scene *scene, const sw_vec2 from[2],
                      const sw_vec2 to[2]) {
    /* As far as the wheel goes, unless the camera is already further. */
    float most = ldexpf(1, LAST_STOP / 2);
    float zoom = camera.zoom * (spread_of(to) / spread_of(from));
    zoom = fminf(fmaxf(zoom, fminf(1 / most, camera.zoom)), fmaxf(most, camera.zoom));
    return carried(camera, scene, middle_of(from), middle_of(to), zoom);
}

sw_view camera_view(camera camera, const scene *scene, int width, int height) {
    use_canvas(camera, &width, &height);
    bool fills = camera_stretches(camera, scene);
    sw_vec2 middle = camera_middle(camera, scene);
    camera = camera_resolved(camera, scene, width, height);
    float scale = camera.zoom / scene->texel_size;
    sw_view view = sw_view_2d(camera.center.x - middle.x / scale,
                              camera.center.y - middle.y / scale, scale, width, height);
    if (fills) {
        view.matrix[0] = 2 / (scene->high.x - scene->low.x);
        view.matrix[5] = 2 / (scene->high.y - scene->low.y);
        view.matrix[12] = -camera.center.x * view.matrix[0];
        view.matrix[13] = -camera.center.y * view.matrix[5];
    }
    view.lend_depth = true;
    return view;
}

sw_vec2 camera_to_world(camera camera, const scene *scene, int width, int height, sw_vec2 pixel) {
    sw_view view = camera_view(camera, scene, width, height);
    sw_vec2 center = camera_resolved(camera, scene, width, height).center;
    sw_vec2 middle = camera_middle(camera, scene);
    return (sw_vec2){center.x + 2 * (pixel.x - middle.x) / (float)view.width / view.matrix[0],
                     center.y + 2 * (pixel.y - middle.y) / (float)view.height / view.matrix[5]};
}
