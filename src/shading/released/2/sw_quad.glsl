// Which part of its frame a sprite's quad covers, and which part of the atlas that shows.

#include "sw_fetch.glsl"

struct sw_Quad {
    vec2 low, high; // in the frame's texels
    vec4 rect;      // in the atlas's texels: size, then origin
};

// Just the frame's stored part, unless a shader may draw on the rest. A sprite with no effect has a
// negative margin.
sw_Quad sw_quad(Sprite s, float margin) {
    vec2 low = s.trim, high = s.trim + s.rect.xy;
    if (SW_WHOLE_FRAMES || margin >= 0.0) {
        margin = s.size.x * s.size.y > 0.0 ? max(margin, 0.0) : 0.0;
        low = vec2(-margin);
        high = s.size + margin;
    }
    return sw_Quad(low, high, vec4(high - low, low - s.trim + s.rect.zw));
}

vec2 sw_corner(sw_Quad quad, vec2 uv) {
    return quad.low + uv * (quad.high - quad.low);
}

#ifdef SW_SHARED_FETCH
// Shows what sprite_texel_in_cell would. The quad shrinks to the stored part of the cell, unless an
// overall effect may draw on the rest.
void sw_show_cell(vec2 cell, vec2 grid, inout Sprite s, inout sw_Quad quad) {
    vec2 start = cell * s.size / grid, first = ceil(start - 0.5);
    vec2 end = max(ceil((cell + 1.0) * s.size / grid - 0.5), first + 1.0);
    vec2 low = max(first, s.trim), high = min(end, s.trim + s.rect.xy);
    vec2 origin = s.rect.zw - s.trim;
#ifdef SW_FETCH_UNDER_OVERALL
    bvec4 cut = bvec4(greaterThan(low, first), lessThan(high, end));
    sw_stored = mix(sw_stored, (origin.xyxy + vec4(low, high)) * sw_texel.xyxy, cut);
    sw_stored = all(lessThan(low, high)) ? sw_stored : vec4(0.0);
#else
    quad.low = mix(quad.low, (low - start) * grid, greaterThan(low, first));
    quad.high = mix(quad.high, (high - start) * grid, lessThan(high, end));
    quad.high = all(lessThan(low, high)) ? max(quad.high, quad.low) : quad.low;
#endif
    quad.rect = vec4((quad.high - quad.low) / grid, origin + start + quad.low / grid);
    s.rect = vec4(high - low, origin + low);
}
#endif

// Does the work of a simple effect (src/shading/forms.h), so that its pixels need not run it.
void sw_share_fetch(int effect, inout Sprite s, inout sw_Quad quad) {
#ifdef SW_SHARED_FETCH
    const float FAR = 1e6;
    bvec3 form = sw_effect_form(effect);
    bool wraps = form.x, picks_cell = form.y, lit = form.z;

    // A pixel can land a hair outside the quad, so the box is open where it meets the quad's edge.
    vec4 stored = vec4(s.rect.zw, s.rect.zw + s.rect.xy) * sw_texel.xyxy;
    bvec4 open = bvec4(lessThanEqual(s.trim, quad.low), greaterThanEqual(s.trim + s.rect.xy, quad.high));
    sw_stored = picks_cell ? vec4(-FAR, -FAR, FAR, FAR) : mix(stored, vec4(-FAR, -FAR, FAR, FAR), open);
    if (s.rect.x * s.rect.y == 0.0)
        sw_stored = vec4(0.0);

    sw_wrap = vec4(wraps ? quad.rect.zw + s.size : vec2(FAR), s.size) * sw_texel.xyxy;
    // A pixel's centre on the line between two texels belongs to the later one.
    if (wraps)
        quad.rect.zw += fract(s.prepared.xy) * s.size + TEXEL_SLIVER / 8.0;
    if (picks_cell)
        sw_show_cell(s.prepared.xy, s.prepared.zw, s, quad);
    if (lit)
        s.color = max(lambert(s.color), 0.0);
    sw_ceiling = wraps || picks_cell ? 0.0 : 1.0;
#endif
}
