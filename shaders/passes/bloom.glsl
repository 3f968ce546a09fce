// Bloom: what is bright bleeds into what is round it. Three steps at a quarter of the size find the
// bright parts and blur them, and pass() adds that to the picture.

//! step bright 4
//! step across 4
//! step up 4

uniform float bloom_threshold = 0.6;  //! slider 0 1
uniform float bloom_strength = 1.0;   //! slider 0 5
uniform float bloom_radius = 0.03;    //! slider 0 0.06

// picture() blends the four nearest pixels, so four reads take in all sixteen.
vec4 bright(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 color = premultiplied(picture(uv + (2.0 * vec2(i % 2, i / 2) - 1.0) / picture_size)).rgb;
        sum += color * smoothstep(bloom_threshold, 1.001, max(color.r, max(color.g, color.b)));
    }
    return vec4(sum / 4.0, 1.0);
}

// The radius is a share of the picture's height, so that it looks the same at any size.
vec4 blur(vec2 uv, vec2 way) {
    vec2 stride = way * bloom_radius * picture_size.y / picture_size / 4.0;
    vec4 sum = vec4(0.0);
    for (int i = -4; i <= 4; i++)
        sum += picture(uv + float(i) * stride) * exp(-float(i * i) / 7.0);
    return sum / sum.a;
}

vec4 across(vec2 uv) {
    return blur(uv, vec2(1.0, 0.0));
}

vec4 up(vec2 uv) {
    return blur(uv, vec2(0.0, 1.0));
}

// The glow is screened on, which brightens the dark most and never burns out.
vec4 pass(vec2 uv) {
    vec4 sharp = premultiplied(first_picture(uv));
    vec3 glow = min(bloom_strength * picture(uv).rgb, 1.0);
    return straight(sharp + vec4(glow, max(glow.r, max(glow.g, glow.b))) * (1.0 - sharp));
}
