#version 330 core
// Colours one pixel of one sprite. Colours here are premultiplied, and blending is source-over.

#include "sprite.glsl"
#include <effects>

#define VARYING in
#include "varyings.glsl"

out vec4 pixel;

Sprite this_sprite() {
    Sprite s;
    // A pixel on the quad's edge can land a hair outside it.
    s.uv = clamp(v_uv, v_uv_bounds.xy, v_uv_bounds.zw);
    s.size = v_size_and_trim.xy;
    s.color = v_color;
    s.position = v_position_and_random.xy;
    s.random = v_position_and_random.z;
    s.params = v_params;
    s.prepared = v_prepared;
    s.rect = v_rect;
    s.trim = v_size_and_trim.zw;
    s.page = v_page;
    s.footprint = footprint_of(v_uv * s.size);
    return s;
}

// The same texel either way; the second is shorter, for when every quad is its UV rectangle.
vec4 own_texel(Sprite s) {
    if (SW_EFFECTS || SW_WHOLE_FRAMES)
        return frame_sample(s, s.uv);
    return atlas_sample(v_atlas_uv, v_atlas_bounds, v_page, footprint_of(v_atlas_uv / sw_texel));
}

void main() {
    Sprite s = this_sprite();

    // The original: unlit, the texel times _Color.
    pixel = own_texel(s) * v_tint;

    if (has_effect(v_effect))
        pixel = premultiplied(clamp(effect_color(v_effect, s), 0.0, 1.0));
    if (SW_DEPTH_ORDER && pixel.a < 0.5)
        discard;
}
