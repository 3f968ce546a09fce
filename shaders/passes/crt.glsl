// A cathode-ray tube: a bulging screen, scan lines, stripes of phosphor, and dark corners.
// With --canvas 320x180, give it as many lines: --set crt_lines=180

uniform float crt_bulge = 0.06;    //! slider 0 0.3
uniform float crt_lines = 240.0;   //! slider 60 540
uniform float crt_gaps = 0.4;      //! slider 0 1
uniform float crt_stripes = 0.2;   //! slider 0 1
uniform float crt_vignette = 0.25; //! slider 0 1

vec4 pass(vec2 uv) {
    vec2 from_middle = 2.0 * uv - 1.0;
    from_middle *= 1.0 + crt_bulge * from_middle.yx * from_middle.yx;
    uv = 0.5 + 0.5 * from_middle;

    // Lines of under four pixels, or of no whole number, would beat against the screen's own.
    float pitch = max(round(picture_size.y / crt_lines), 4.0);
    float line = 1.0 - crt_gaps * cos(radians(360.0) * uv.y * picture_size.y / pitch);
    vec3 stripe = vec3(equal(ivec3(int(gl_FragCoord.x) % 3), ivec3(0, 1, 2)));
    vec3 color = picture(uv).rgb * line * (1.0 + crt_stripes * (3.0 * stripe - 1.0));
    color *= 1.0 - crt_vignette * dot(from_middle, from_middle);

    vec2 inside = clamp((1.0 - abs(from_middle)) * picture_size / 4.0, 0.0, 1.0);
    return vec4(color * inside.x * inside.y, picture(uv).a);
}
