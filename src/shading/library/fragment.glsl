// The library's part of sprite.frag.

#if !SW_HAS_EFFECTS
const int sw_effect = 0;
#endif

vec4 sw_quad_texel(vec2 uv, vec2 footprint) {
#if SW_PARTS
    sw_Region region = sw_Region(sw_bounds, sw_period, sw_slack, sw_page);
    return SW_LINEAR && sw_has_window(sw_effect) ? sw_filter_in(region, uv, footprint)
                                                 : sw_fetch_in(region, uv, footprint);
#else
    return sw_fetch(SW_PIXEL_ALIGNED ? uv : clamp(uv, sw_bounds.xy, sw_bounds.zw), sw_page, footprint);
#endif
}

// The atlas at uv, premultiplied. It never strays from this sprite's frame, and wraps round in it
// where the sprite's window does.
vec4 atlas_texel(vec2 uv) {
    vec2 footprint = footprint_of(uv * sw_atlas_size());
#if SW_NORMALS
    vec2 held = uv;
#if SW_PARTS
    held -= sw_period.zw * floor((uv - sw_period.xy) / sw_period.zw);
#endif
    sw_normal = sw_fetch_normal(clamp(held, sw_bounds.xy, sw_bounds.zw), sw_page, footprint);
#endif
    return sw_quad_texel(uv, footprint);
}

#if SW_PASSES_SPRITE
Sprite this_sprite() {
    Sprite s;
    s.size = vec2(sw_frame.xy >> 16u);
    // A pixel on the quad's edge can land a hair outside it.
    float inset = TEXEL_SLIVER - max(sw_quad_margin(sw_effect), 0.0);
    s.uv = clamp(sw_uv, inset / max(s.size, 1.0), (s.size - inset) / max(s.size, 1.0));
    s.color = sw_sprite_color;
    s.position = sw_position_random_id.xy;
    s.world = sw_pixel_in_world();
    s.id = int(sw_position_random_id.w);
    s.random = sw_position_random_id.z;
    s.params = sw_sprite_params;
#if SW_PREPARES
    s.prepared = sw_prepared_0;
#else
    s.prepared = vec4(0.0);
#endif
    s.rect = vec4(sw_frame & 0xffffu);
    s.trim = vec2(sw_frame.zw >> 16u);
    s.page = sw_page;
    s.footprint = footprint_of(sw_uv * s.size);
    sw_measure_uv(sw_uv);
    return s;
}
#endif

vec4 sw_frame_color(Sprite s) {
#if SW_PASSES_SPRITE && SW_WINDOWS && SW_PARTS
    vec2 footprint = s.footprint * abs(sw_uv_to_atlas.xy) * sw_atlas_size() / s.size;
    vec4 texel = sw_quad_texel(s.uv * sw_uv_to_atlas.xy + sw_uv_to_atlas.zw, footprint);
    return all(lessThanEqual(abs(s.uv - 0.5), vec2(0.5))) ? straight(texel) : vec4(0.0);
#else
    return sprite_texel(s, s.uv);
#endif
}

// Named here, so that any program tells of an edit of lighting.glsl that lights could not use.
float sw_falloff(vec2 away) {
    return light_falloff(away);
}

void apply_effect(inout vec4 pixel) {
#if SW_LIT_PORTS
    // Light makes a texel no brighter than white.
    pixel.rgb = min(pixel.rgb, max(pixel.a, sw_ceiling));
#endif
#if SW_PASSES_SPRITE
    Sprite s = this_sprite(); // outside the branch, since it compares neighbouring pixels
    if (sw_runs_per_pixel(sw_effect))
        pixel = premultiplied(clamp(sw_color(sw_effect, s), 0.0, 1.0));
#endif
#if SW_LIT
    if (abs(sw_shine.w) > 1.5 && !sw_was_lit)
        pixel = premultiplied(clamp(lambert(straight(pixel)), 0.0, 1.0));
#endif
    if (SW_DEPTH_ORDER && pixel.a < 0.5)
        discard;
}
