// In a stack, these take the place of the functions in sprite.glsl. Each effect above the lowest
// is compiled with its own copy of them, in which SW_BELOW runs the layer beneath it.

vec4 sprite_texel(Sprite s, vec2 uv) {
    s.world += sw_uv_to_world * (uv - s.uv);
    s.uv = uv;
    bool discarded_above = sw_discarded;
    sw_discarded = false;
    vec4 color = clamp(SW_BELOW(s), 0.0, 1.0);
    bool drawn = !sw_discarded && all(lessThanEqual(abs(uv - 0.5), 0.5 + SW_BELOW_MARGIN / s.size));
    sw_discarded = discarded_above;
    return drawn && color.a > 0.0 ? color : vec4(0.0);
}

vec4 frame_sample(Sprite s, vec2 uv) {
    return premultiplied(sprite_texel(s, uv));
}

vec4 sprite_texel_wrapped(Sprite s, vec2 uv) {
    return sprite_texel(s, fract(uv));
}

vec4 sprite_texel_in_cell(Sprite s, vec2 uv, vec2 cell, vec2 grid) {
    vec2 first = ceil(cell * s.size / grid - 0.5);
    vec2 end = max(ceil((cell + 1.0) * s.size / grid - 0.5), first + 1.0);
    return sprite_texel(s, clamp(uv * s.size, first + 0.5, end - 0.5) / s.size);
}
