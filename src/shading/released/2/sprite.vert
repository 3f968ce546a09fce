#version 330 core
// Places one corner of one instance's quad. Start at main(). The Unity shader that this ports has
// three lines, marked ORIGINAL: two here and one in sprite.frag. The SW_ switches are constants, so
// what they turn off costs nothing; docs/shaders.md lists them.

#include "sprite.glsl"
#include "playback.glsl"
#include "sw_camera.glsl"
#include "sw_tables.glsl"
#include <effects>

// One of each for every instance. The rest of the transform comes from sw_shape().
in vec2 position;
in vec4 uv_rect; // Unity's _MainTex_UV, in texels
in uint frame;   // the number of that frame
in vec4 color;   // Unity's _Color

uniform float sw_up;        // -1 if the world's y points down
uniform vec3 sw_key_y;      // the sort key's grid: scale, low, high
uniform ivec2 sw_key_layer; // span, offset

#define VARYING out
#include "varyings.glsl"
#include "sw_quad.glsl"

// A hash of n, in [0, 1).
float random_from(uint n) {
    n = (n + 1u) * 0x9e3779b1u;
    n = (n ^ n >> 15) * 0x85ebca6bu;
    return float((n ^ n >> 13) >> 8) / 16777216.0;
}

// The key that the CPU sorts by, with its 22 bits spread from -1 to 1.
float depth(int layer) {
    int y = int(clamp(position.y * sw_key_y.x, sw_key_y.y, sw_key_y.z));
    return (float(y + layer * sw_key_layer.x + sw_key_layer.y) + 0.5) / 2097152.0 - 1.0;
}

// Flips, scales and then turns a frame's texels into world units.
mat2 sw_transform(sw_Shape shape) {
    vec2 flip = 1.0 - 2.0 * vec2(shape.traits.z & 1, shape.traits.z >> 1 & 1);
    vec2 stretch = shape.scale * flip * vec2(1.0, sw_up);
    float angle = shape.rotation;
    vec2 turn = SW_ROTATES && angle != 0.0 ? vec2(cos(angle), sin(angle)) : vec2(1.0, 0.0);
    return mat2(turn * stretch.x, vec2(-turn.y, turn.x) * stretch.y);
}

Sprite sw_this_sprite(out vec2 pivot) {
    int shown = SW_SHADER_PLAYBACK ? frame_on_show() : int(frame);
    vec4 pivot_and_trim = frame_table(shown, 0), size_and_page = frame_table(shown, 1);
    pivot = pivot_and_trim.xy;

    Sprite s;
    s.rect = SW_SHADER_PLAYBACK ? frame_table(shown, 2) : uv_rect;
    s.trim = pivot_and_trim.zw;
    s.size = size_and_page.xy;
    s.page = size_and_page.z;
    s.color = color;
    s.position = position;
    s.random = random_from(sw_own_id());
    s.params = sw_own_params();
    s.prepared = vec4(0.0);
    s.footprint = vec2(1.0);
    return s;
}

// For this_sprite() in sprite.frag. The linker drops whatever no effect reads.
void sw_pass_to_effects(Sprite s, int effect, sw_Quad quad) {
    v_uv = s.uv;
    v_uv_bounds = vec4(quad.low + TEXEL_SLIVER, quad.high - TEXEL_SLIVER) / max(s.size, 1.0).xyxy;
    v_color = s.color;
    v_rect = s.rect;
    v_size_and_trim = vec4(s.size, s.trim);
    v_position_and_random = vec3(s.position, s.random);
    v_params = s.params;
    v_prepared = s.prepared;
    v_effect = effect;
}

void main() {
    vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); // which corner: each is 0 or 1
    vec2 pivot;
    Sprite s = sw_this_sprite(pivot);
    sw_Shape shape = sw_shape();
    mat2 transform = sw_transform(shape);

    // An effect may widen the quad, choose what it shows, and move its corners.
    int effect = shape.traits.y & 255;
    sw_Quad quad = sw_quad(s, effect_margin(effect));
    s.uv = sw_corner(quad, uv) / max(s.size, 1.0);
    s.world = position + transform * (sw_corner(quad, uv) - pivot);
    s.prepared = effect_prepare(effect, s);
    sw_pass_to_effects(s, effect, quad);
    sw_share_fetch(effect, s, quad);
    vec2 corner = sw_corner(quad, uv) + effect_displace(effect, s);
    vec4 rect = quad.rect;

    // ORIGINAL 1: the instance's transform places the corner.
    gl_Position = sw_project(position, transform, pivot, corner);

    // ORIGINAL 2: its UV rectangle picks one frame out of the atlas.
    v_atlas_uv = (uv * rect.xy + rect.zw) * sw_texel;

    v_atlas_bounds = atlas_bounds(s);
    v_page = s.page;
    v_tint = premultiplied(s.color);
    if (SW_DEPTH_ORDER)
        gl_Position.z = depth(shape.traits.x);
}
