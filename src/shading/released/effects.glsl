// What `#include <effects>` gave the main shaders of earlier releases, made of today's effects.

#if SW_WINDOWS
#error a window needs the sprite.vert and sprite.frag that spriteswarm init writes today
#endif

#if SW_LIT_FRAME
#error light needs the sprite.vert and sprite.frag that spriteswarm init writes today
#endif

#include "sw_effects.glsl"
#include <layers>
#include <generated>

#ifdef SW_VERTEX_STAGE
float effect_margin(int n) {
    return sw_quad_margin(n);
}

vec4 effect_prepare(int n, Sprite s) {
    return sw_prepare(n, s);
}

vec2 effect_displace(int n, Sprite s) {
    return sw_displace(n, s);
}
#else
vec4 sw_frame_color(Sprite s) {
    return sprite_texel(s, s.uv);
}

bool has_effect(int n) {
    return sw_quad_margin(n) >= 0.0;
}

vec4 effect_color(int n, Sprite s) {
    return sw_runs_per_pixel(n) ? sw_color(n, s) : sprite_texel(s, s.uv) * s.color;
}
#endif
