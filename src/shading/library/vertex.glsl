// The library's part of sprite.vert.

#include <tables>
#include <playback>
#include <camera>

in uint frame; // the number of the frame that uv_rect holds

uniform vec2 sw_texel;      // 1 / the atlas's size
uniform float sw_up;        // -1 if the world's y points down
uniform vec3 sw_key_y;      // the sort key's grid: scale, low, high
uniform ivec2 sw_key_layer; // span, offset

struct Quad {
    vec2 uv;        // which corner this is: each is 0 or 1
    vec2 corner;    // where it lies, in texels from the pivot
    mat2 transform; // flips, scales and turns texels into world units
    vec4 rect;      // the part of the atlas that the quad shows: its size, then its origin
};

// this_sprite() leaves these for sprite_quad() and project().
mat2 sw_to_world;
vec2 sw_pivot;
int sw_layer, sw_number, sw_blend_bits;

// A hash of n, in [0, 1).
float sw_random_from(uint n) {
    n = (n + 1u) * 0x9e3779b1u;
    n = (n ^ n >> 15) * 0x85ebca6bu;
    return float((n ^ n >> 13) >> 8) / 16777216.0;
}

mat2 sw_transform(sw_Shape shape) {
    vec2 flip = 1.0 - 2.0 * vec2(shape.traits.z & 1, shape.traits.z >> 1 & 1);
    vec2 stretch = shape.scale * flip * vec2(1.0, sw_up);
    float angle = shape.rotation;
    vec2 turn = SW_ROTATES && angle != 0.0 ? vec2(cos(angle), sin(angle)) : vec2(1.0, 0.0);
    return mat2(turn * stretch.x, vec2(-turn.y, turn.x) * stretch.y);
}

vec2 sw_which_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

// What the quad covers, in the frame's texels: its origin, then its size. With a negative margin
// that is just the stored part.
vec4 sw_quad_area(Sprite s) {
    float margin = sw_quad_margin(sw_number);
    if (margin < 0.0)
        return vec4(s.trim, s.rect.xy);
    margin = s.size.x * s.size.y > 0.0 ? margin : 0.0;
    return vec4(-margin, -margin, s.size + 2.0 * margin);
}

Sprite this_sprite(vec2 position, vec4 uv_rect, vec4 color) {
    int shown = SW_SHADER_PLAYBACK ? sw_frame_on_show() : int(frame);
    vec4 pivot_and_trim = sw_frame_table(shown, 0), size_and_page = sw_frame_table(shown, 1);
    sw_Shape shape = sw_shape();
    sw_to_world = sw_transform(shape);
    sw_pivot = pivot_and_trim.xy;
    sw_layer = shape.traits.x;
    sw_number = shape.traits.y & 255;
    sw_blend_bits = shape.traits.z & ~3;

    Sprite s;
    s.rect = SW_SHADER_PLAYBACK ? sw_frame_table(shown, 2) : uv_rect;
    s.trim = pivot_and_trim.zw;
    s.size = size_and_page.xy;
    s.page = size_and_page.z;
    s.color = color;
#if SW_LIT_PORTS
    s.color.rgb = sw_is_lit(sw_number) ? max(lambert(color).rgb, 0.0) : color.rgb;
#endif
    s.position = position;
    s.id = int(sw_own_id());
    s.random = sw_random_from(sw_own_id());
    s.params = sw_own_params();
    s.prepared = vec4(0.0);
    s.footprint = vec2(1.0);
    vec4 area = sw_quad_area(s);
    vec2 corner = area.xy + sw_which_corner() * area.zw;
    s.uv = corner / max(s.size, 1.0);
    s.world = position + sw_to_world * (corner - sw_pivot);
    return s;
}

// For atlas_texel(). GL's own linear filter may read up to the frame's edge, which is repeated.
void sw_pass_region(Sprite s, sw_Part part) {
    float inset = SW_LINEAR ? 0.0 : 0.5;
    sw_bounds = vec4(s.rect.zw + inset, s.rect.zw + s.rect.xy - inset) * sw_texel.xyxy;
    sw_page = s.page;
#if SW_PARTS
    sw_Region region = sw_region_of(s, part);
    sw_bounds = SW_LINEAR && sw_quad_margin(sw_number) < 0.0 ? sw_bounds : region.bounds;
    sw_period = region.period;
    sw_slack = region.slack;
#endif
}

// For this_sprite() in the fragment stage.
void sw_pass_sprite(Sprite s, vec4 window) {
#if SW_PASSES_SPRITE
    sw_uv = s.uv;
    sw_frame = uvec4(s.rect) | uvec4(s.size, s.trim) << 16u;
    sw_position_random_id = vec4(s.position, s.random, s.id);
    sw_sprite_color = s.color;
    sw_sprite_params = s.params;
#endif
#if SW_PASSES_SPRITE && SW_WINDOWS
    sw_uv_to_atlas = (window * s.size.xyxy + vec4(0.0, 0.0, sw_frame_origin(s))) * sw_texel.xyxy;
#endif
#if SW_PASSES_SPRITE && SW_PREPARES
    sw_prepared_0 = s.prepared;
#endif
}

// `corner` is in texels from the pivot.
void sw_pass_light(Sprite s, vec2 corner) {
#if SW_DRAWS_LIGHTS
    vec2 sides = max(abs(sw_pivot), abs(s.size - sw_pivot));
    float radius = max(sides.x, sides.y);
    float height = 0.5 * radius * max(length(sw_to_world[0]), length(sw_to_world[1]));
    sw_away = vec4(corner / radius, sw_to_world * corner);
    sw_shine = vec4(sw_brightness(sw_number, s) * (1.0 + s.params.z),
                    s.params.w != 0.0 ? s.params.w : height);
#elif SW_LIT
    bool is_lit = SW_LIT_FRAME != 0 ? sw_blend_bits == 0 && !sw_adds(sw_number) : sw_is_lit(sw_number);
    float hand = determinant(sw_to_world) < 0.0 ? -1.0 : 1.0;
    sw_shine = vec4(sw_brightness(sw_number, s), is_lit ? 2.0 * hand : hand);
#endif
#if SW_NORMALS
    sw_turn = normalize(sw_to_world[0]);
#endif
}

Quad sprite_quad(Sprite s) {
    s.prepared = sw_prepare(sw_number, s);
    vec4 window = sw_window(sw_number, s), area = sw_quad_area(s);
    sw_Part part = sw_Part(area.xy, area.xy + area.zw, bvec2(false));
    if (sw_has_window(sw_number))
        part = sw_part_in(window, s.size);
    sw_pass_region(s, part);
#if SW_HAS_EFFECTS
    sw_effect = sw_number;
#endif
#if SW_LIT_PORTS
    sw_ceiling = sw_is_lit(sw_number) ? 0.0 : 1.0;
#endif
    sw_pass_sprite(s, window);
    sw_pass_light(s, area.xy + sw_which_corner() * area.zw - sw_pivot);

    vec2 corner = area.xy + sw_which_corner() * area.zw + sw_displace(sw_number, s);
    vec2 origin = sw_frame_origin(s) + area.xy * window.xy + s.size * window.zw;
    return Quad(sw_which_corner(), corner - sw_pivot, sw_to_world,
                vec4(area.zw * window.xy, origin) * sw_texel.xyxy);
}

// The key that the CPU sorts by, with its 22 bits spread from -1 to 1.
float sw_depth(vec2 position) {
    int y = int(clamp(position.y * sw_key_y.x, sw_key_y.y, sw_key_y.z));
    return (float(y + sw_layer * sw_key_layer.x + sw_key_layer.y) + 0.5) / 2097152.0 - 1.0;
}

// From the world to the screen, for the point position + offset. They are given apart, because
// their sum would lose the offset's precision far from the origin.
vec4 project(vec2 position, vec2 offset) {
    vec4 clip = sw_project(position, offset, sw_to_world, sw_pivot);
    return SW_DEPTH_ORDER ? vec4(clip.xy, sw_depth(position), clip.w) : clip;
}
