// The inputs of an effect that was pasted from Shadertoy or glslViewer. The frame is its picture,
// and a texel is its pixel. src/shading/pasted.c gives them their usual names.

uniform vec3 sw_pointer; // in the world, and the button

vec3 sw_iResolution;
vec4 sw_iMouse;
float sw_iTime, sw_iTimeDelta;
int sw_iFrame;
Sprite sw_iChannel0;

void sw_set_shadertoy_inputs(Sprite s) {
    vec2 mouse = (s.uv + sw_inverse_or_zero(sw_uv_to_world) * (sw_pointer.xy - s.world)) * s.size;
    sw_iResolution = vec3(s.size, 1.0);
    sw_iMouse = vec4(mouse, max(mouse, 1.0) * sw_pointer.z); // z > 0 while the button is down
    sw_iTime = time;
    sw_iTimeDelta = 1.0 / 60.0;
    sw_iFrame = int(time * 60.0);
    sw_iChannel0 = s;
}

// texture(), textureLod() and texelFetch() of iChannel0 become these.
vec4 sw_read_channel(Sprite s, vec2 uv) {
    return sprite_texel(s, SW_CHANNEL_REPEATS ? mix(uv, fract(uv), notEqual(uv, clamp(uv, 0.0, 1.0))) : uv);
}

vec4 sw_read_channel(Sprite s, vec2 uv, float level) {
    return sw_read_channel(s, uv);
}

vec4 sw_read_channel(Sprite s, ivec2 texel, int level) {
    return sprite_texel(s, (vec2(texel) + 0.5) / s.size);
}
