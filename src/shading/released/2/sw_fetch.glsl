// The one texture fetch that plain sprites share with simple effects: those that only move corners,
// scroll, or pick a cell. sw_quad.glsl sets it up for each sprite. Coordinates are the atlas's.

#ifdef SW_SHARED_FETCH
flat VARYING vec4 sw_wrap;     // where the uv wraps round, and how far back it jumps
flat VARYING vec4 sw_stored;   // the frame is clear outside this box
flat VARYING float sw_ceiling; // 0 if light must not brighten a texel past white, or else 1
#endif

#ifdef SW_FRAGMENT_STAGE
vec4 sw_fetch() {
    vec2 uv = v_atlas_uv, footprint = footprint_of(uv / sw_texel);
#ifdef SW_SHARED_FETCH
    uv -= sw_wrap.zw * step(sw_wrap.xy, uv);
    bool stored = all(greaterThanEqual(uv, sw_stored.xy)) && all(lessThan(uv, sw_stored.zw));
#else
    const bool stored = true;
#endif
    vec4 texel = atlas_sample(uv, v_atlas_bounds, v_page, footprint);
    return stored ? texel : vec4(0.0);
}

// An effect's colour is clamped before it is premultiplied. This does the same afterwards.
vec4 sw_clamp_light(vec4 color) {
#ifdef SW_SHARED_FETCH
    color.rgb = min(color.rgb, max(color.a, sw_ceiling));
#endif
    return color;
}
#endif
