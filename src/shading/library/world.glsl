// Where a pixel lies in the world.

uniform mat3 sw_from_pixel; // to the world, as measured from sw_world_origin
uniform vec2 sw_world_origin;

// How a step in uv moves in the world, on this sprite.
mat2 sw_uv_to_world = mat2(0.0);

// This is worked out from the pixel alone, so sprites that overlap or touch agree on it exactly.
vec2 sw_pixel_from_origin() {
    vec3 place = sw_from_pixel * vec3(gl_FragCoord.xy, 1.0);
    return place.xy / place.z;
}

vec2 sw_pixel_in_world() {
    return sw_world_origin + sw_pixel_from_origin();
}

mat2 sw_inverse_or_zero(mat2 m) {
    return determinant(m) != 0.0 ? inverse(m) : mat2(0.0);
}

void sw_measure_uv(vec2 uv) {
    vec2 world = sw_pixel_from_origin();
    sw_uv_to_world = mat2(dFdx(world), dFdy(world)) * sw_inverse_or_zero(mat2(dFdx(uv), dFdy(uv)));
}

// In a stack, `discard` only sets this, since the effect above may be reading some other pixel.
bool sw_discarded = false;
