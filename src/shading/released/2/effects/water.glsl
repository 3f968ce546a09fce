// Still water: two copies of the frame drift across each other, and glint where both are bright.
// It is made for a frame that tiles. Any other keeps its own shape, and fills with water.

uniform vec3 water_color = vec3(0.16, 0.55, 0.66); //! color
uniform float water_murk = 0.25;                   //! slider 0 1
uniform float water_speed = 1.0;                   //! slider 0 10
uniform float water_glint = 0.25;                  //! slider 0 1

// Each layer's offset. cycle(speed, n) comes round once in n / speed seconds, and a whole turn of
// a wrapped frame cannot be seen.
vec4 prepare(Sprite s) {
    return vec4(cycle(water_speed, 90), cycle(water_speed, 130), 0.5 - cycle(water_speed, 110),
                0.3 + cycle(water_speed, 170));
}

vec4 effect(Sprite s) {
    vec4 upper = sprite_texel_wrapped(s, s.uv + s.prepared.xy);
    vec4 lower = sprite_texel_wrapped(s, s.uv + s.prepared.zw);
    vec4 both = (premultiplied(upper) + premultiplied(lower)) / 2.0;
    vec3 color = mix(both.rgb + water_color * (1.0 - both.a), water_color, water_murk);
    color += water_glint * step(0.62, both.g);
    return vec4(color, sprite_texel(s, s.uv).a) * s.color;
}
