// The two ways to hold a colour that has an alpha.

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

vec4 straight(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}
