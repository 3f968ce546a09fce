// A river with a flow map. The image's red and green give the current at each place, with 128 for
// still water, and its blue marks foam. It is made for a frame that tiles.
// params.x, where not 0, multiplies the speed.

uniform sampler2D river_flow;     //! image river_flow.png
uniform float river_rate = 0.5;   //! slider 0 3
uniform float river_drift = 16.0; //! slider 0 64
uniform float river_foam = 0.8;   //! slider 0 1

vec4 prepare(Sprite s) {
    return vec4(cycle(river_rate * (s.params.x == 0.0 ? 1.0 : s.params.x)));
}

// A copy of the frame that drifted for long would smear. So there are two, half a cycle apart, and
// each jumps back while it is faded out.
vec4 effect(Sprite s) {
    vec3 flow = texture(river_flow, s.uv).rgb;
    vec2 drift = (flow.xy * 255.0 - 128.0) / 127.0 * river_drift / s.size;
    float phase = s.prepared.x;
    vec4 first = sprite_texel_wrapped(s, s.uv - drift * (phase - 0.5));
    vec4 second = sprite_texel_wrapped(s, s.uv - drift * (fract(phase + 0.5) - 0.5));
    vec4 both = straight(mix(premultiplied(first), premultiplied(second), abs(2.0 * phase - 1.0)));
    float foam = flow.z * river_foam * smoothstep(0.48, 0.6, both.g); // on the crests
    return vec4(mix(both.rgb, vec3(1.0), foam), both.a) * s.color;
}
