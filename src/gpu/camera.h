/* A view as shading/library/camera.glsl takes it. Far from the origin a float cannot hold both a
 * place in the world and a fraction of a pixel, so the shader measures from an anchor near the
 * camera. */
#ifndef SW_GPU_CAMERA_H
#define SW_GPU_CAMERA_H

#include <spriteswarm.h>

typedef struct sw_camera {
    float anchor[2];
    float view[16];        /* to clip space, from the world as measured from the anchor */
    float matrix[16];      /* the same from the world's own origin, for edited shaders */
    float zoom[4];         /* pixels to a world unit, as a 2 x 2 matrix */
    float anchor_pixel[4]; /* whole pixels, then the rest */
    float viewport[2];     /* 0 if sprites must not be snapped to pixels */
} sw_camera;

sw_camera sw_camera_for(const sw_view *view, sw_filter filter);

/* From a pixel of the framebuffer to the world as measured from the anchor, column by column. The
 * result is to be divided by its z. */
void sw_camera_from_pixel(const sw_camera *camera, const sw_view *view, float matrix[9]);

#endif
