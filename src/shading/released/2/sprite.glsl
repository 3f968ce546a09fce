// What an effect is given, and the ways in which it can read its sprite.

#include "time.glsl"
#include "lighting.glsl"

struct Sprite {
    vec2 uv;       // 0 to 1 over the upright, untrimmed frame, from its bottom left
    vec2 size;     // of that frame, in texels
    vec4 color;    // the sprite's own, with straight alpha
    vec2 position; // in the world
    vec2 world;    // where this pixel, or this corner, lies in the world
    float random;  // in [0, 1), fixed for the sprite's life
    vec4 params;   // the sprite's own four numbers
    vec4 prepared; // what the effect's prepare() returned

    // For the functions below:
    vec4 rect;      // the frame's stored part in the atlas: size, then origin, in texels
    vec2 trim;      // where that part begins in the frame
    float page;
    vec2 footprint; // texels to a pixel
};

uniform sampler2DArray sw_atlas;
uniform vec2 sw_texel; // 1 / the atlas's size
uniform sampler2D sw_frames;

const float TEXEL_SLIVER = 1.0 / 128.0;

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

vec4 straight(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

// Tables lie in textures, 2048 entries to a row.
ivec2 table_place(int entry) {
    return ivec2(entry & 2047, entry >> 11);
}

vec4 frame_table(int frame, int column) {
    return texelFetch(sw_frames, table_place(frame * 3 + column), 0);
}

vec2 footprint_of(vec2 texels) {
    vec2 across = dFdx(texels), up = dFdy(texels);
    return sqrt(across * across + up * up);
}

// Samples stay inside these, so none can reach a neighbour. With linear filtering the rectangle's
// edge is repeated around it, as far as the smallest mipmap reads.
vec4 atlas_bounds(Sprite s) {
    float inset = SW_LINEAR ? 0.0 : 0.5;
    return vec4(s.rect.zw + inset, s.rect.zw + s.rect.xy - inset) * sw_texel.xyxy;
}

vec4 atlas_sample(vec2 uv, vec4 bounds, float page, vec2 footprint) {
    vec3 place = vec3(SW_PIXEL_ALIGNED ? uv : clamp(uv, bounds.xy, bounds.zw), SW_PAGES ? page : 0.0);
    // The level is given, because GL would misjudge it wherever uv is clamped or wraps.
    if (SW_LINEAR)
        return textureLod(sw_atlas, place, log2(max(max(footprint.x, footprint.y), 1.0)));
    return texture(sw_atlas, place);
}

bool is_stored(Sprite s, vec2 texel) {
    return all(greaterThanEqual(texel, s.trim)) && all(lessThan(texel, s.trim + s.rect.xy));
}

// Like sprite_texel, but premultiplied.
vec4 frame_sample(Sprite s, vec2 uv) {
    vec2 texel = uv * s.size - vec2(equal(uv, vec2(1.0))) * TEXEL_SLIVER;
    vec2 atlas_uv = (texel - s.trim + s.rect.zw) * sw_texel;
    vec4 color = atlas_sample(atlas_uv, atlas_bounds(s), s.page, s.footprint);
    return is_stored(s, texel) ? color : vec4(0.0);
}

// The frame's texel at uv, with straight alpha; transparent outside the frame.
vec4 sprite_texel(Sprite s, vec2 uv) {
    return straight(frame_sample(s, uv));
}

// One whole texel of the part of the frame from `first`, which repeats or extends its edges.
vec4 part_fetch(Sprite s, vec2 texel, vec2 first, vec2 count, bool wraps) {
    texel -= first;
    texel = first + (wraps ? texel - count * floor((texel + 0.5) / count)
                           : clamp(texel, vec2(0.0), count - 1.0));
    vec2 place = clamp(texel - s.trim, vec2(0.0), max(s.rect.xy - 1.0, 0.0)) + s.rect.zw;
    float page = SW_PAGES ? s.page : 0.0;
    return is_stored(s, texel) ? texelFetch(sw_atlas, ivec3(place, page), 0) : vec4(0.0);
}

// GL's filters know nothing of a part's edges, so this is our own: a tent over the texels, which
// is bilinear filtering when magnified and widens, up to 8 texels, in place of mipmaps.
vec4 part_sample(Sprite s, vec2 at, vec2 first, vec2 count, bool wraps, vec2 footprint) {
    if (!SW_LINEAR)
        return part_fetch(s, floor(at), first, count, wraps);
    vec2 radius = clamp(footprint, 1.0, 8.0);
    vec2 start = floor(at - radius + 0.5);
    ivec2 taps = ivec2(ceil(2.0 * radius - 0.01));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = 0; y < taps.y; y++)
        for (int x = 0; x < taps.x; x++) {
            vec2 texel = start + vec2(x, y);
            vec2 weight = max(1.0 - abs(texel + 0.5 - at) / radius, 0.0);
            sum += weight.x * weight.y * part_fetch(s, texel, first, count, wraps);
            total += weight.x * weight.y;
        }
    return sum / total;
}

// Like sprite_texel, but the frame repeats, with no seam.
vec4 sprite_texel_wrapped(Sprite s, vec2 uv) {
    return straight(part_sample(s, uv * s.size, vec2(0.0), s.size, true, s.footprint));
}

// Like sprite_texel, but only ever from one cell of a grid over the frame.
vec4 sprite_texel_in_cell(Sprite s, vec2 uv, vec2 cell, vec2 grid) {
    vec2 first = ceil(cell * s.size / grid - 0.5);
    vec2 count = max(ceil((cell + 1.0) * s.size / grid - 0.5) - first, 1.0);
    return straight(part_sample(s, uv * s.size, first, count, false, s.footprint / grid));
}
