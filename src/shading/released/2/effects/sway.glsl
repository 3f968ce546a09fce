// Wind: the top of the sprite leans to and fro, and its foot stays put. Only the quad's corners
// move, so no pixel does extra work. params.x, where not 0, multiplies the lean.

// The farthest that a corner moves, so that trees out of view can be culled.
//! reach 64

uniform float sway_texels = 1.5;       //! slider 0 8
uniform float sway_rate = 0.4;         //! slider 0 3
uniform float sway_gust_width = 400.0; //! slider 20 2000 min 1

// Returns how far this corner moves, in texels. The phase falls behind from west to east, so gusts
// are seen to cross a wood.
vec2 displace(Sprite s) {
    float phase = cycle(sway_rate) - s.position.x / sway_gust_width + 0.2 * s.random;
    float lean = clamp(sway_texels * (s.params.x == 0.0 ? 1.0 : s.params.x), -64.0, 64.0);
    return vec2(lean * sin(radians(360.0) * fract(phase)) * s.uv.y, 0.0);
}
