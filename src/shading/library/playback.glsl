// Clips played by the vertex shader: the arithmetic of src/sprites/playhead.c, exactly.
// GLSL 3.30 has no 64-bit integers, so each is a uvec2, low half first.

uniform uvec2 sw_elapsed; // ticks since the epoch
uniform usampler2D sw_steps;

uvec2 sw_add64(uvec2 a, uvec2 b) {
    return a + b + uvec2(0u, a.x + b.x < a.x);
}

uvec2 sw_subtract64(uvec2 a, uvec2 b) {
    return a - b - uvec2(0u, a.x < b.x);
}

bool sw_less64(uvec2 a, uvec2 b) {
    return int(a.y) < int(b.y) || (a.y == b.y && a.x < b.x);
}

uvec2 sw_multiply64(uvec2 a, uvec2 b) {
    uint a0 = a.x & 0xffffu, a1 = a.x >> 16, b0 = b.x & 0xffffu, b1 = b.x >> 16;
    uint middle = a1 * b0 + (a0 * b0 >> 16);
    uint carry = (middle >> 16) + ((middle & 0xffffu) + a0 * b1 >> 16);
    return uvec2(a.x * b.x, a1 * b1 + carry + a.x * b.y + a.y * b.x);
}

float sw_float64(uvec2 a) {
    return float(int(a.y)) * 4294967296.0 + float(a.x);
}

// A float's quotient is good to 20 bits, so two rounds bring any position within a cycle of right.
uvec2 sw_modulo64(uvec2 a, uvec2 cycle) {
    for (int i = 0; i < 2; i++) {
        float quotient = floor(sw_float64(a) / sw_float64(cycle));
        float high = floor(abs(quotient) / 4294967296.0);
        uvec2 laps = sw_multiply64(uvec2(abs(quotient) - high * 4294967296.0, high), cycle);
        a = quotient < 0.0 ? sw_add64(a, laps) : sw_subtract64(a, laps);
    }
    a = int(a.y) < 0 ? sw_add64(a, cycle) : a;
    return sw_less64(a, cycle) ? a : sw_subtract64(a, cycle);
}

// The table of keyframes. Column 0: when the keyframe ends, and its frame. Column 1: the clip's
// length or 0 if it is endless, and its last keyframe.
uvec4 sw_step_table(int step, int column) {
    return texelFetch(sw_steps, sw_table_place(step * 2 + column), 0);
}

int sw_frame_on_show() {
    uvec4 playhead = sw_playhead();
    int low = int(playhead.z);
    uvec4 clip = sw_step_table(low, 1);
    int high = int(clip.z);
    uvec2 position = sw_add64(playhead.xy, sw_multiply64(sw_elapsed, uvec2(playhead.w, 0u)));
    bool ends = clip.xy != uvec2(0u);
    if (ends && int(position.y) < 0)
        position = uvec2(0u);
    if (ends && !sw_less64(position, clip.xy))
        low = high + 1; // the keyframe on which it rests
    position = sw_modulo64(position, sw_step_table(high, 0).xy);
    while (low < high) {
        int middle = (low + high) >> 1;
        if (sw_less64(position, sw_step_table(middle, 0).xy))
            high = middle;
        else
            low = middle + 1;
    }
    return int(sw_step_table(low, 0).z);
}
