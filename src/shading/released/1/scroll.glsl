// The UV-scroll port: the texture is sampled at uv + scroll_speed * t / 20, wrapping.
// A sprite's params.xy multiply the speed; leave both 0 for the speed as it is.

uniform vec2 scroll_speed = vec2(2.0); //! slider 0 10

// The offset is the same all over a sprite, so it is worked out once and not for each pixel.
vec4 prepare(Sprite s) {
    vec2 speed = scroll_speed * (s.params.xy == vec2(0.0) ? vec2(1.0) : s.params.xy);
    // speed * t / 20, less its whole turns. Unity's _Time.x is t / 20.
    return vec4(cycle(speed.x, 20), cycle(speed.y, 20), 0.0, 0.0);
}

vec4 effect(Sprite s) {
    vec2 offset = s.prepared.xy;
    return lambert(sprite_texel_wrapped(s, s.uv + offset) * s.color);
}
