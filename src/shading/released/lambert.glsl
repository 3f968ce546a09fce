
// Follows an edit of an earlier lighting.glsl, which knew of no lights.

float light_falloff(vec2 away) {
    float left = max(1.0 - dot(away, away), 0.0);
    return left * left;
}

vec4 lambert(vec4 albedo) {
    vec4 lit = sw_old_lambert(albedo);
    return vec4(lit.rgb * sky_share() + albedo.rgb * max(lights_on(pixel_normal()), 0.0), lit.a);
}
