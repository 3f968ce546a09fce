#include <spriteswarm.h>

#include <cglm/cglm.h>

#include <string.h>

sw_view sw_view_2d(float center_x, float center_y, float zoom, int width, int height) {
    sw_view view = {.width = width, .height = height};
    if (width <= 0 || height <= 0)
        return view;
    /* Centred first and moved after, so that the scale keeps its precision far from the origin. */
    float half_width = (float)width / 2 / zoom, half_height = (float)height / 2 / zoom;
    mat4 matrix;
    glm_ortho(-half_width, half_width, -half_height, half_height, -1, 1, matrix);
    glm_translate(matrix, (vec3){-center_x, -center_y, 0});
    memcpy(view.matrix, matrix, sizeof matrix);
    return view;
}

sw_view sw_view_screen(int width, int height) {
    sw_view view = sw_view_2d((float)width / 2, (float)height / 2, 1, width, height);
    view.matrix[5] = -view.matrix[5];
    view.matrix[13] = -view.matrix[13];
    view.y_down = true;
    return view;
}
