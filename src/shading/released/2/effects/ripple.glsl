// Rings that spread from the pointer, and are twice as strong while its button is down. They are
// laid out in the world, so they cross from sprite to sprite: try it with --over.

uniform vec3 ripple_pointer;         //! pointer
uniform float ripple_radius = 120.0; //! slider 10 400 min 0.001
uniform float ripple_rings = 5.0;    //! slider 1 16
uniform float ripple_texels = 2.0;   //! slider 0 8
uniform float ripple_rate = 1.0;     //! slider 0 4

vec4 prepare(Sprite s) {
    return vec4(cycle(ripple_rate));
}

vec4 effect(Sprite s) {
    vec2 away = (s.world - ripple_pointer.xy) / ripple_radius;
    float far = length(away);
    float wave = sin(radians(360.0) * (far * ripple_rings - s.prepared.x));
    wave *= max(1.0 - far, 0.0) * (1.0 + ripple_pointer.z);

    // Staying inside the frame keeps tiles from showing cracks.
    vec2 shift = away / max(far, 0.05) * wave * ripple_texels / s.size;
    vec4 own = sprite_texel(s, clamp(s.uv + shift, 0.0, 1.0));
    return vec4(own.rgb * (1.0 + 0.3 * wave), own.a) * s.color;
}
