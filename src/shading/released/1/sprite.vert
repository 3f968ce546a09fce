#version 330 core
// Places one corner of one instance's quad. The SW_ switches are constants, so what they turn off
// costs nothing; docs/shaders.md lists them.

#include "sprite.glsl"
#include "playback.glsl"
#include <effects>

// The transform,
in vec2 position;
in vec2 scale;
in float rotation;
// the UV rectangle (_MainTex_UV, in texels) with the number of its frame,
in vec4 uv_rect;
in uint frame;
// the colour (_Color), and what effects need.
in vec4 color;
in ivec4 traits; // layer, effect, flip bits
in vec4 params;
in uint id;

uniform mat4 sw_matrix;
uniform vec2 sw_viewport;  // in pixels; 0 where sprites must not be snapped to them
uniform float sw_up;       // -1 if the world's y points down
uniform vec3 sw_key_y;     // the sort key's grid: scale, low, high
uniform ivec2 sw_key_layer; // span, offset

#define VARYING out
#include "varyings.glsl"

float random_from(uint n) {
    n = (n + 1u) * 0x9e3779b1u;
    n = (n ^ n >> 15) * 0x85ebca6bu;
    return float((n ^ n >> 13) >> 8) / 16777216.0;
}

// When texels cover whole pixels, moving the frame onto the pixel grid changes nothing, except
// that no pixel's centre can fall on the line between two texels and be claimed unevenly.
vec2 snap(vec2 origin, mat2 to_world) {
    mat2 to_clip = mat2(sw_matrix) * to_world;
    vec4 texel = vec4(to_clip[0], to_clip[1]) * sw_viewport.xyxy * 0.5;
    bool whole = sw_viewport.x > 0.0 && all(lessThan(abs(texel - round(texel)), vec4(2e-5)));
    if (!SW_PIXEL_ALIGNED && !whole)
        return vec2(0.0);
    vec2 pixel = ((sw_matrix * vec4(origin, 0.0, 1.0)).xy * 0.5 + 0.5) * sw_viewport;
    return (floor(pixel + 0.50098) - pixel) * 2.0 / sw_viewport;
}

// The same key that the CPU sorts by.
float depth() {
    int y = int(clamp(position.y * sw_key_y.x, sw_key_y.y, sw_key_y.z));
    return (float(y + traits.x * sw_key_layer.x + sw_key_layer.y) + 0.5) / 2097152.0 - 1.0;
}

void main() {
    int shown = SW_SHADER_PLAYBACK ? frame_on_show() : int(frame);
    vec4 pivot_and_trim = frame_table(shown, 0);
    vec4 size_and_page = frame_table(shown, 1);
    int effect = traits.y & 255;

    Sprite s;
    s.rect = SW_SHADER_PLAYBACK ? frame_table(shown, 2) : uv_rect;
    s.trim = pivot_and_trim.zw;
    s.size = size_and_page.xy;
    s.page = size_and_page.z;
    s.color = color;
    s.position = position;
    s.random = random_from(id);
    s.params = params;
    s.prepared = vec4(0.0);
    s.footprint = vec2(1.0);

    // The quad, in the frame's texels: just the stored part, unless a shader may draw on the rest.
    vec2 low = s.trim, high = s.trim + s.rect.xy;
    float margin = effect_margin(effect);
    if (SW_WHOLE_FRAMES || margin >= 0.0) {
        margin = s.size.x * s.size.y > 0.0 ? max(margin, 0.0) : 0.0;
        low = vec2(-margin);
        high = s.size + margin;
    }
    vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = low + uv * (high - low);
    s.uv = corner / max(s.size, 1.0);
    s.prepared = effect_prepare(effect, s);
    corner += effect_displace(effect, s);

    vec2 flip = 1.0 - 2.0 * vec2(traits.z & 1, traits.z >> 1 & 1);
    vec2 stretch = scale * flip * vec2(1.0, sw_up);
    vec2 turn = SW_ROTATES && rotation != 0.0 ? vec2(cos(rotation), sin(rotation)) : vec2(1.0, 0.0);
    mat2 to_world = mat2(turn * stretch.x, vec2(-turn.y, turn.x) * stretch.y);
    vec2 pivot = pivot_and_trim.xy;
    gl_Position = sw_matrix * vec4(position + to_world * (corner - pivot), 0.0, 1.0);
    gl_Position.xy += snap(position - to_world * pivot, to_world);
    if (SW_DEPTH_ORDER)
        gl_Position.z = depth();

    v_atlas_uv = (uv * s.rect.xy + s.rect.zw) * sw_texel;
    v_atlas_bounds = atlas_bounds(s);
    v_page = s.page;
    v_tint = premultiplied(s.color);

    v_uv = s.uv;
    v_uv_bounds = vec4(low + TEXEL_SLIVER, high - TEXEL_SLIVER) / max(s.size, 1.0).xyxy;
    v_color = s.color;
    v_rect = s.rect;
    v_size_and_trim = vec4(s.size, s.trim);
    v_position_and_random = vec3(s.position, s.random);
    v_params = s.params;
    v_prepared = s.prepared;
    v_effect = effect;
}
