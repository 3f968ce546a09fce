// What an effect is given, and how the atlas is read.

struct Sprite {
    vec2 uv;       // 0 to 1 over the upright, untrimmed frame, from its bottom left
    vec2 size;     // of that frame, in texels
    vec4 color;    // the sprite's own, with straight alpha
    vec2 position; // in the world
    vec2 world;    // where this pixel, or this corner, lies in the world
    int id;        // its number, fixed for its life
    float random;  // in [0, 1), likewise
    vec4 params;   // the sprite's own four numbers
    vec4 prepared; // what the effect's prepare() returned

    // For the functions below:
    vec4 rect;      // the frame's stored part in the atlas: size, then origin, in texels
    vec2 trim;      // where that part begins in the frame
    float page;
    vec2 footprint; // texels to a pixel
};

uniform sampler2DArray sw_atlas;

const float TEXEL_SLIVER = 1.0 / 128.0;

vec2 footprint_of(vec2 texels) {
    vec2 across = dFdx(texels), up = dFdy(texels);
    return sqrt(across * across + up * up);
}

// ---- The atlas ----

// Not a uniform, which llvmpipe would read for each pixel at the cost of a fetch.
vec2 sw_atlas_size() {
    return vec2(textureSize(sw_atlas, 0).xy);
}

// The one fetch. The level is given, because GL would misjudge it wherever uv is clamped or wraps.
vec4 sw_fetch(vec2 uv, float page, vec2 footprint) {
    float level = SW_LINEAR ? log2(max(max(footprint.x, footprint.y), 1.0)) : 0.0;
    return textureLod(sw_atlas, vec3(uv, SW_PAGES ? page : 0.0), level);
}

// A page's normals lie as many layers further on as there are pages. They turn with the sprite.
vec3 sw_fetch_normal(vec2 uv, float page, vec2 footprint) {
#if SW_NORMALS
    float level = SW_LINEAR ? log2(max(max(footprint.x, footprint.y), 1.0)) : 0.0;
    float layer = SW_PAGES ? page + float(textureSize(sw_atlas, 0).z / 2) : 1.0;
    vec3 leaning = textureLod(sw_atlas, vec3(uv, layer), level).rgb - 128.0 / 255.0;
    vec2 up = vec2(-sw_turn.y, sw_turn.x) * sign(sw_shine.w);
    return normalize(vec3(sw_turn * leaning.x + up * leaning.y, leaning.z + 1e-6));
#else
    return vec3(0.0, 0.0, 1.0);
#endif
}

// What a sprite may read of the atlas, so that it can never show a neighbour. All is in uv.
struct sw_Region {
    vec4 bounds; // reads stay between xy and zw
    vec4 period; // uv repeats: from xy, every zw
    vec4 slack;  // further than xy below the bounds or zw above, the frame is clear
    float page;
};

vec4 sw_fetch_in(sw_Region region, vec2 uv, vec2 footprint) {
    uv -= region.period.zw * floor((uv - region.period.xy) / region.period.zw);
    vec2 held = clamp(uv, region.bounds.xy, region.bounds.zw);
    vec4 texel = sw_fetch(held, region.page, footprint);
    return all(lessThanEqual(vec4(held - uv, uv - held), region.slack)) ? texel : vec4(0.0);
}

// GL's linear filter knows nothing of a region's edges, so this is our own: a tent over the texels,
// which is bilinear filtering when magnified and widens, up to 8 texels, in place of mipmaps.
vec4 sw_filter_in(sw_Region region, vec2 uv, vec2 footprint) {
    if (!SW_LINEAR)
        return sw_fetch_in(region, uv, footprint);
    vec2 at = uv * sw_atlas_size(), radius = clamp(footprint, 1.0, 8.0);
    vec2 start = floor(at - radius + 0.5) + 0.5;
    ivec2 taps = ivec2(ceil(2.0 * radius - 0.01));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = 0; y < taps.y; y++)
        for (int x = 0; x < taps.x; x++) {
            vec2 center = start + vec2(x, y), weight = max(1.0 - abs(center - at) / radius, 0.0);
            sum += weight.x * weight.y * sw_fetch_in(region, center / sw_atlas_size(), vec2(1.0));
            total += weight.x * weight.y;
        }
    return sum / total;
}

// ---- A sprite's frame ----

// Where the untrimmed frame would begin in the atlas, in texels.
vec2 sw_frame_origin(Sprite s) {
    return s.rect.zw - s.trim;
}

// Some of a frame's texels, from `first` to `end`, which repeat or else extend their edges.
struct sw_Part {
    vec2 first, end;
    bvec2 wraps;
};

sw_Region sw_region_of(Sprite s, sw_Part part) {
    const float FAR = 1e5;
    vec2 origin = sw_frame_origin(s), texel = 1.0 / sw_atlas_size();
    vec2 low = max(part.first, s.trim), high = min(part.end, s.trim + s.rect.xy);
    bvec4 is_cut = bvec4(greaterThan(low, part.first), lessThan(high, part.end));
    vec4 slack = all(lessThan(low, high)) ? mix(vec4(FAR), 0.5 * texel.xyxy, is_cut) : vec4(-FAR);
    vec4 bounds = (vec4(low + 0.5, max(high, low + 1.0) - 0.5) + origin.xyxy) * texel.xyxy;
    vec4 period = vec4(origin + part.first, part.end - part.first) * texel.xyxy;
    return sw_Region(bounds, mix(vec4(-FAR, -FAR, 2.0 * FAR, 2.0 * FAR), period, part.wraps.xyxy),
                     slack, s.page);
}

// The part of a frame that a window shows: all of it, repeating, on an axis where the window passes
// the frame's edge; or else the texels whose centres it holds. The window loses its whole turns.
sw_Part sw_part_in(inout vec4 window, vec2 size) {
    size = max(size, 1.0);
    window.zw -= floor(window.zw + min(window.xy, 0.0) + TEXEL_SLIVER / size);
    vec2 low = (window.zw + min(window.xy, 0.0)) * size, high = low + abs(window.xy) * size;
    bvec2 wraps = greaterThan(high, size + TEXEL_SLIVER);
    vec2 first = clamp(ceil(low - 0.5), vec2(0.0), size - 1.0);
    vec2 end = max(ceil(high - 0.5), first + 1.0);
    // A pixel's centre on the line between two texels belongs to the later one.
    window.zw += vec2(wraps) * (TEXEL_SLIVER / 8.0) / size;
    return sw_Part(mix(first, vec2(0.0), wraps), mix(end, size, wraps), wraps);
}

// From a place in the frame, in texels, to uv in the atlas. Unless it is to be filtered, that is
// the texel's centre, which no rounding can carry into the next.
vec2 sw_atlas_uv(Sprite s, vec2 texel) {
    return (sw_frame_origin(s) + (SW_LINEAR ? texel : floor(texel) + 0.5)) / sw_atlas_size();
}

// Like sprite_texel, but premultiplied.
vec4 frame_sample(Sprite s, vec2 uv) {
    vec2 texel = uv * s.size - vec2(equal(uv, vec2(1.0))) * TEXEL_SLIVER;
    // For linear filtering the atlas repeats each frame's edge, as far as the smallest mipmap reads.
    vec4 color = sw_fetch(sw_atlas_uv(s, texel), s.page, s.footprint);
    bool is_stored = all(greaterThanEqual(texel, s.trim)) && all(lessThan(texel, s.trim + s.rect.xy));
    return is_stored ? color : vec4(0.0);
}

// The frame's texel at uv, with straight alpha; transparent outside the frame.
vec4 sprite_texel(Sprite s, vec2 uv) {
    return straight(frame_sample(s, uv));
}

// The normal of the frame at uv, in the world's axes.
vec3 sprite_normal(Sprite s, vec2 uv) {
    vec2 texel = clamp(uv * s.size, s.trim + 0.5, s.trim + s.rect.xy - 0.5);
    return sw_fetch_normal(sw_atlas_uv(s, texel), s.page, s.footprint);
}

// Like sprite_texel, but the frame repeats, with no seam.
vec4 sprite_texel_wrapped(Sprite s, vec2 uv) {
    sw_Region region = sw_region_of(s, sw_Part(vec2(0.0), s.size, bvec2(true)));
    return straight(sw_filter_in(region, sw_atlas_uv(s, uv * s.size), s.footprint));
}

// Like sprite_texel, but only ever from one cell of a grid over the frame.
vec4 sprite_texel_in_cell(Sprite s, vec2 uv, vec2 cell, vec2 grid) {
    vec2 first = ceil(cell * s.size / grid - 0.5);
    vec2 end = max(ceil((cell + 1.0) * s.size / grid - 0.5), first + 1.0);
    sw_Region region = sw_region_of(s, sw_Part(first, end, bvec2(false)));
    vec2 texel = clamp(uv * s.size, first + 0.5, end - 0.5);
    return straight(sw_filter_in(region, sw_atlas_uv(s, texel), s.footprint / grid));
}
