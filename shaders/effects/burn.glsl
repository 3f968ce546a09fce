// A dissolve from a noise image: the sprite burns away from the image's dark parts to its light
// ones. A game raises params.x from 0 to 1.

//! params 1

uniform sampler2D burn_noise;                  //! image burn_noise.png
uniform float burn_size = 48.0;                //! slider 8 256 min 1
uniform vec3 burn_color = vec3(1.0, 0.3, 0.0); //! color
uniform float burn_edge = 0.2;                 //! slider 0.01 0.5 min 0.001
uniform float burn_rate = 0.25;                //! slider 0 2

vec4 prepare(Sprite s) {
    float there_and_back = 1.0 - abs(2.0 * fract(cycle(burn_rate) + s.random) - 1.0);
    return vec4(in_demo() && s.params.x == 0.0 ? there_and_back : s.params.x);
}

vec4 effect(Sprite s) {
    // One sample for each texel. The image repeats, and each sprite gets another part of it.
    vec2 texel = floor(s.uv * s.size) + 0.5;
    float noise = textureLod(burn_noise, texel / burn_size + s.random * vec2(7.0, 31.0), 0.0).r;

    // The heat is 0 at the edge's front, and 1 at its back, where the texel goes.
    float heat = (s.prepared.x * (1.0 + burn_edge) - noise) / burn_edge;
    vec4 own = sprite_texel(s, s.uv) * s.color;
    return vec4(heat > 0.0 ? burn_color + heat * vec3(0.0, 0.7, 0.4) : own.rgb,
                heat < 0.999 ? own.a : 0.0);
}
