// Clips played by the vertex shader: the arithmetic of src/sprites/timeline.c, to the beat.
// GLSL 3.30 has no 64-bit integers, so each is a uvec2, low half first.

in uint first_step;
in uvec2 clip_start; // the position in the clip at the epoch
in uint clip_speed;  // in thousandths

uniform uvec2 sw_elapsed; // ticks since the epoch
uniform usampler2D sw_steps;

uvec2 add64(uvec2 a, uvec2 b) {
    return a + b + uvec2(0u, a.x + b.x < a.x);
}

uvec2 subtract64(uvec2 a, uvec2 b) {
    return a - b - uvec2(0u, a.x < b.x);
}

bool less64(uvec2 a, uvec2 b) {
    return int(a.y) < int(b.y) || (a.y == b.y && a.x < b.x);
}

uvec2 multiply64(uvec2 a, uvec2 b) {
    uint a0 = a.x & 0xffffu, a1 = a.x >> 16, b0 = b.x & 0xffffu, b1 = b.x >> 16;
    uint middle = a1 * b0 + (a0 * b0 >> 16);
    uint carry = (middle >> 16) + ((middle & 0xffffu) + a0 * b1 >> 16);
    return uvec2(a.x * b.x, a1 * b1 + carry + a.x * b.y + a.y * b.x);
}

float float64(uvec2 a) {
    return float(int(a.y)) * 4294967296.0 + float(a.x);
}

// A float's quotient is good to 20 bits, so two rounds bring any position within a cycle of right.
uvec2 modulo64(uvec2 a, uvec2 cycle) {
    for (int i = 0; i < 2; i++) {
        float quotient = floor(float64(a) / float64(cycle));
        float high = floor(abs(quotient) / 4294967296.0);
        uvec2 laps = multiply64(uvec2(abs(quotient) - high * 4294967296.0, high), cycle);
        a = quotient < 0.0 ? add64(a, laps) : subtract64(a, laps);
    }
    a = int(a.y) < 0 ? add64(a, cycle) : a;
    return less64(a, cycle) ? a : subtract64(a, cycle);
}

// Column 0: the step's end, its frame. Column 1: the clip's total or 0, its last step.
uvec4 step_table(int step, int column) {
    return texelFetch(sw_steps, table_place(step * 2 + column), 0);
}

int frame_on_show() {
    int low = int(first_step);
    uvec4 clip = step_table(low, 1);
    int high = int(clip.z);
    uvec2 position = add64(clip_start, multiply64(sw_elapsed, uvec2(clip_speed, 0u)));
    bool ends = clip.xy != uvec2(0u);
    if (ends && int(position.y) < 0)
        position = uvec2(0u);
    if (ends && !less64(position, clip.xy))
        low = high + 1; // the step on which it rests
    position = modulo64(position, step_table(high, 0).xy);
    while (low < high) {
        int middle = (low + high) >> 1;
        if (less64(position, step_table(middle, 0).xy))
            high = middle;
        else
            low = middle + 1;
    }
    return int(step_table(low, 0).z);
}
