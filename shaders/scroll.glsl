// The UV-scroll port: the texture is sampled at uv * scroll_tiling + scroll_speed * t / 20, wrapping.
// A sprite's params.xy multiply the speed; leave both 0 for the speed as it is.

//! lit
//! params 2

uniform vec2 scroll_speed = vec2(2.0);  //! slider -10 10
uniform vec2 scroll_tiling = vec2(1.0); //! slider 0.25 8

// The sprite shows its frame at uv * window.xy + window.zw.
vec4 window(Sprite s) {
    vec2 speed = scroll_speed * (s.params.xy == vec2(0.0) ? vec2(1.0) : s.params.xy);
    // cycle(speed, 20) is speed * t / 20, less its whole turns. Unity's _Time.x is t / 20.
    return vec4(scroll_tiling, cycle(speed.x, 20), cycle(speed.y, 20));
}
