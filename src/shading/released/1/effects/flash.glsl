// A hit flash: the sprite turns one colour, keeps its shape, and fades back.
// A game sets params.x to 1 on a hit and lowers it. While that is 0, the flash repeats by itself.

uniform vec3 flash_color = vec3(1.0); //! color
uniform float flash_rate = 1.0;       //! slider 0 8
uniform float flash_length = 0.4;     //! slider 0.05 1
uniform bool flash_together = false;  //! checkbox

// What is the same all over a sprite belongs in prepare(), which does not run for each pixel.
vec4 prepare(Sprite s) {
    float phase = fract(cycle(flash_rate) + (flash_together ? 0.0 : s.random));
    float strength = s.params.x != 0.0 ? s.params.x : 1.0 - phase / max(flash_length, 0.001);
    return vec4(clamp(strength, 0.0, 1.0));
}

vec4 effect(Sprite s) {
    vec4 own = sprite_texel(s, s.uv) * s.color;
    return vec4(mix(own.rgb, flash_color, s.prepared.x), own.a);
}
