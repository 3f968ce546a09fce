/* What part of a scene the picture shows. */
#ifndef APP_STAGE_CAMERA_H
#define APP_STAGE_CAMERA_H

#include "app/scenes/scene.h"

/* The pixels at each side of a window that lie under its panel and captions. */
typedef struct covered {
    int left, top, right;
} covered;

/* Zeroed, it shows the scene's opening view at any picture size. It frames the part of the picture
 * that is not covered as it would frame a picture of that size. */
typedef struct camera {
    bool fit;      /* show all of the scene, even if it opens at a whole-number zoom */
    float zoom;    /* pixels to a texel; 0 leaves it to the scene */
    float magnify; /* multiplies the zoom, whoever chose it; 0 is as 1 */
    bool centered; /* on `center`, and not on the scene's middle */
    sw_vec2 center;
    bool in_window; /* frame the scene for a person to look at, and not for a file */
    covered covered;
    int density; /* the village opens at least this many times larger; 0 is as 1 */
    int canvas_width,
        canvas_height; /* if not 0, its pixels are these, whatever the picture's size */
} camera;

/* Whether the scene fills the whole picture, covered or not, whatever its shape. */
bool camera_stretches(camera camera, const scene *scene);

/* The part of the picture that it frames, from the top left. */
sw_rect camera_frame(camera camera, const scene *scene, int width, int height);

/* The middle of that part, in pixels from the picture's, with y up. */
sw_vec2 camera_middle(camera camera, const scene *scene);

/* How many of the picture's pixels one of the camera's is across. */
int camera_enlargement(camera camera, int width, int height);

/* Back to the opening view. */
camera camera_reset(camera camera);

/* The wheel's next stop, in (direction 1) or out (-1). From 1 up, all are whole. */
float camera_next_zoom(float zoom, int direction);

/* Fixes the zoom and centre at what they come to for this picture, ready to be changed. */
camera camera_resolved(camera camera, const scene *scene, int width, int height);

/* Zooms a resolved camera by some notches of a wheel, and brings what was at `from` to `to`. Both
 * are in pixels from the middle of the picture, with y up. */
camera camera_moved(camera camera, const scene *scene, sw_vec2 from, sw_vec2 to, int notches);

/* Keeps the middle of two fingers on one point of the world, and zooms as much as they spread. */
camera camera_pinched(camera camera, const scene *scene, const sw_vec2 from[2],
                      const sw_vec2 to[2]);

/* The point of the world under a pixel, which is given from the middle with y up. */
sw_vec2 camera_to_world(camera camera, const scene *scene, int width, int height, sw_vec2 pixel);

sw_view camera_view(camera camera, const scene *scene, int width, int height);

#endif
