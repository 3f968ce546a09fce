// The blends other than the usual one. While any sprite has one, this runs after the main() of each
// stage. GL blends every pixel as
//     pixel + behind * (1 - pixel.a)
// so a pixel that gives up its alpha is added.

#ifdef SW_VERTEX_STAGE
#include <tables>

flat out float sw_covers;

void sw_blend() {
    const int SW_ADDITIVE = 4, SW_LIGHT = 16; // as in src/sprites/entries.c
    ivec4 sw_traits = sw_shape().traits;
    sw_covers = (sw_traits.z & SW_ADDITIVE) != 0 || sw_effect_adds(sw_traits.y & 255) ? 0.0 : 1.0;
#if SW_HAS_LIGHTS
    if (int((sw_traits.z & SW_LIGHT) != 0) != SW_DRAWS_LIGHTS)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0); // it belongs to the other draw
#endif
}
#elif SW_DRAWS_LIGHTS
#if SW_DIRECTIONS
layout(location = 1) out vec4 sw_shine_x;
layout(location = 2) out vec4 sw_shine_y;
#endif

void sw_blend() {
    vec4 sw_given = vec4(SW_PIXEL.rgb * sw_shine.rgb * sw_falloff(sw_away.xy), 0.0);
    vec3 sw_toward = normalize(vec3(-sw_away.zw, sw_shine.w));
    SW_PIXEL = sw_given * sw_toward.z;
#if SW_DIRECTIONS
    sw_shine_x = sw_given * sw_toward.x;
    sw_shine_y = sw_given * sw_toward.y;
#endif
}
#else
flat in float sw_covers;

void sw_blend() {
    SW_PIXEL.a *= sw_covers;
}
#endif
