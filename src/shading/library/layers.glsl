// What the generated code (src/shading/dispatch.c) builds on, to run each layer of a stack.

uniform bool sw_demo;

// Whether effects should play by themselves: see sw_renderer_set_demo.
bool in_demo() {
    return sw_demo;
}

// The sprite as it came, before any layer changed it, and the number of its effect.
Sprite sw_own;
int sw_own_number;

// Each layer has its own params and its own s.prepared. The lowest has the sprite's colour.
Sprite sw_as_layer(Sprite s, int first_param, bool is_upper, vec4 prepared) {
    s.params = sw_own.params;
    for (int i = 0; i < first_param; i++)
        s.params = vec4(s.params.yzw, 0.0);
    s.color = is_upper ? vec4(1.0) : sw_own.color;
    s.prepared = prepared;
    return s;
}

// For the hooks that give one value for the whole sprite.
Sprite sw_as_whole(Sprite s) {
    s.uv = vec2(0.5);
    s.world = s.position;
    s.footprint = vec2(1.0);
    return s;
}

// The frame at s.uv, through the sprite's window. The fragment stage defines it.
vec4 sw_frame_color(Sprite s);

#ifdef SW_FRAGMENT_STAGE
vec4 sw_plain_color(Sprite s) {
    return sw_frame_color(s) * sw_own.color;
}
#endif

#if SW_WINDOWS
// For a window above another layer, which must be worked out for each pixel.
Sprite sw_through_window(Sprite s, vec4 window) {
    sw_Part part = sw_part_in(window, s.size);
    vec2 uv = s.uv * window.xy + window.zw;
    uv = clamp(mix(uv, fract(uv), part.wraps), (part.first + 0.5) / s.size, (part.end - 0.5) / s.size);
    s.world += sw_uv_to_world * (uv - s.uv);
    s.uv = uv;
    s.footprint *= abs(window.xy);
    return s;
}
#endif
