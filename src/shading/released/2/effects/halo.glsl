// An additive glow: the sprite, and a blur of its shape around it, are added to what is behind, so
// sprites that overlap grow brighter. It wants a dark background.
// params.x, where not 0, multiplies the strength.

//! blend add
//! margin 6

uniform vec3 halo_color = vec3(0.2, 0.55, 1.0); //! color
uniform float halo_radius = 5.0;                //! slider 0 6
uniform float halo_strength = 1.0;              //! slider 0 3

vec4 effect(Sprite s) {
    // Each tap is turned by the golden angle from the last, which spreads them evenly over a disc.
    const int TAPS = 16;
    float blur = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float angle = 2.39996 * float(i), reach = (float(i) + 0.5) / float(TAPS);
        vec2 offset = vec2(cos(angle), sin(angle)) * reach * halo_radius;
        blur += sprite_texel(s, s.uv + offset / s.size).a / float(TAPS);
    }
    float strength = halo_strength * (s.params.x == 0.0 ? 1.0 : s.params.x);
    vec4 own = sprite_texel(s, s.uv);
    return vec4(mix(halo_color * blur, own.rgb * 0.6, own.a) * strength, 1.0) * s.color;
}
