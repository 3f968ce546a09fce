// A dissolve: each grain has a random number, and burns away when the progress passes it.
// A game raises params.x from 0 to 1.

//! params 1

uniform vec3 dissolve_color = vec3(1.0, 0.6, 0.1); //! color
uniform float dissolve_edge = 0.15;                //! slider 0 0.5
uniform float dissolve_rate = 0.25;                //! slider 0 2
uniform int dissolve_grain = 1;                    //! integer 1 8 min 1

float dissolve_noise(vec2 grain, float seed) {
    uint n = uint(grain.x) * 0x9e3779b1u + uint(grain.y) * 0x85ebca77u + uint(seed * 65536.0);
    n = (n ^ n >> 15) * 0x2c1b3c6du;
    n = (n ^ n >> 13) * 0x297a2d39u;
    return float(n >> 8) / 16777216.0;
}

vec4 prepare(Sprite s) {
    float there_and_back = 1.0 - abs(2.0 * fract(cycle(dissolve_rate) + s.random) - 1.0);
    return vec4(in_demo() && s.params.x == 0.0 ? there_and_back : s.params.x);
}

vec4 effect(Sprite s) {
    // The glowing edge runs ahead, so at 0 nothing glows and at 1 nothing is left.
    float edge = s.prepared.x * (1.0 + dissolve_edge);
    float grain = dissolve_noise(floor(s.uv * s.size / float(dissolve_grain)), s.random);
    vec4 own = sprite_texel(s, s.uv) * s.color;
    bool burning = grain < edge, gone = grain < edge - dissolve_edge;
    return vec4(burning ? dissolve_color : own.rgb, gone ? 0.0 : own.a);
}
