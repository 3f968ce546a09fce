// From the world to clip space, without losing a float's precision far from the origin.
// src/gpu/camera.c works out the uniforms.

uniform vec2 sw_anchor;       // a whole-number point of the world, near the camera
uniform mat4 sw_view;         // to clip space, from the world as measured from the anchor
uniform mat2 sw_zoom;         // pixels to a world unit
uniform vec4 sw_anchor_pixel; // where the anchor lies on screen: whole pixels, then the rest
uniform vec2 sw_viewport;     // in pixels; 0 where sprites must not be snapped to them

// Where a corner goes. A position is split into a whole number and the rest, and the whole numbers
// are added up first. That is exact, so two tiles that share an edge get the very same result for
// it. `to_world` scales and turns the frame's texels about `pivot`.
vec4 sw_project(vec2 position, vec2 offset, mat2 to_world, vec2 pivot) {
    vec2 whole = round(position), rest = position - whole;
    whole -= sw_anchor;
    vec4 clip = sw_view * vec4((whole + offset) + rest, 0.0, 1.0);

    // Where texels cover whole pixels, the frame is moved onto the pixel grid. It covers the same
    // pixels, but no pixel's centre can fall on the line between two texels and be claimed unevenly.
    mat2 stretch = sw_zoom * to_world;
    vec4 exact = vec4(stretch[0], stretch[1]), rounded = round(exact);
    const float ROUNDING_ERROR = 2e-5;
    bool snaps = sw_viewport.x > 0.0 && all(lessThan(abs(exact - rounded), vec4(ROUNDING_ERROR)));
    if (SW_DRAWS_LIGHTS != 0 || (!SW_PIXEL_ALIGNED && !snaps))
        return clip;
    vec2 to_pivot = mat2(rounded) * pivot;
    vec2 coarse = sw_zoom * whole - to_pivot;
    vec2 fine = fract(coarse) + sw_zoom * rest + sw_anchor_pixel.zw;
    vec2 origin = floor(coarse) + floor(fine) + sw_anchor_pixel.xy;
    return vec4((origin + (to_pivot + sw_zoom * offset)) * 2.0 / sw_viewport - 1.0, clip.zw);
}
