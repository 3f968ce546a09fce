// What seldom changes about a sprite stays on the GPU, in tables. An instance brings only its slot
// in them. src/sprites/entries.c writes the entries.

in uint sw_slot;

uniform usampler2D sw_shapes, sw_params, sw_ids, sw_playheads;
uniform sampler2D sw_frames;

struct sw_Shape {
    vec2 scale;
    float rotation;
    ivec4 traits; // layer, effect, flip bits
};

// Tables are textures, with 2048 entries to a row.
ivec2 sw_table_place(int entry) {
    return ivec2(entry & 2047, entry >> 11);
}

ivec2 sw_entry() {
    return ivec2(sw_slot & 2047u, sw_slot >> 11);
}

// Column 0: the pivot and the trim. 1: the size and the page. 2: the UV rectangle.
vec4 sw_frame_table(int frame, int column) {
    return texelFetch(sw_frames, sw_table_place(frame * 3 + column), 0);
}

sw_Shape sw_shape() {
    uvec4 words = texelFetch(sw_shapes, sw_entry(), 0);
    // Each byte is moved to the top and back down, which gives it its sign.
    ivec4 bytes = (ivec4(words.w) << ivec4(24, 16, 8, 0)) >> 24;
    return sw_Shape(uintBitsToFloat(words.xy), uintBitsToFloat(words.z), bytes);
}

vec4 sw_own_params() {
    return uintBitsToFloat(texelFetch(sw_params, sw_entry(), 0));
}

uint sw_own_id() {
    return texelFetch(sw_ids, sw_entry(), 0).x;
}

// xy: the position in the clip at the epoch. z: the clip's first keyframe. w: the speed.
uvec4 sw_playhead() {
    return texelFetch(sw_playheads, sw_entry(), 0);
}
