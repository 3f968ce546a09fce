#version 330 core
// Colours one pixel of one sprite. Start at main(), where the technique's third line is marked
// ORIGINAL. Colours here are premultiplied.

#include "sprite.glsl"
#include <effects>

#define VARYING in
#include "varyings.glsl"
#include "sw_fetch.glsl"

out vec4 pixel;

Sprite this_sprite() {
    Sprite s;
    // A pixel on the quad's edge can land a hair outside it.
    s.uv = clamp(v_uv, v_uv_bounds.xy, v_uv_bounds.zw);
    s.size = v_size_and_trim.xy;
    s.color = v_color;
    s.position = v_position_and_random.xy;
    s.world = sw_pixel_in_world();
    s.random = v_position_and_random.z;
    s.params = v_params;
    s.prepared = v_prepared;
    s.rect = v_rect;
    s.trim = v_size_and_trim.zw;
    s.page = v_page;
    s.footprint = footprint_of(v_uv * s.size);
    sw_measure_uv(v_uv);
    return s;
}

// The same texel either way. The second is shorter, but relies on the built-in sprite.vert.
vec4 own_texel(Sprite s) {
    return SW_WHOLE_FRAMES ? frame_sample(s, s.uv) : sw_fetch();
}

void main() {
    Sprite s = this_sprite();

    // ORIGINAL 3: the texel times the instance's colour, unlit.
    pixel = own_texel(s) * v_tint;

    pixel = sw_plain_pixel = sw_clamp_light(pixel);
    if (has_effect(v_effect))
        pixel = premultiplied(clamp(effect_color(v_effect, s), 0.0, 1.0));
    if (SW_DEPTH_ORDER && pixel.a < 0.5)
        discard;
}
