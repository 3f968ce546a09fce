// What lighting.glsl builds on. The lights are drawn first, and each adds its colour times its
// direction to three textures, one for each axis. A dot product then gives their sum for any normal.

#if SW_LIT || SW_DRAWS_LIGHTS
// rgb: what the effects' brightness() gave. On a light, w is its height. On any other sprite it is
// 2 if that is lit and 1 if not, with a minus if it is mirrored.
flat SW_VARYING vec4 sw_shine;
#endif

#if SW_DRAWS_LIGHTS
SW_VARYING vec4 sw_away; // from the light: in radii, and then in the world
#endif

#if SW_NORMALS
flat SW_VARYING vec2 sw_turn; // where the frame's x axis points in the world
#endif

uniform sampler2D sw_light_x, sw_light_y, sw_light_z;

vec3 sw_normal = vec3(0.0, 0.0, 1.0);
bool sw_was_lit = false; // so that a pixel which an effect has lit is not lit again

bool is_light() {
    return SW_DRAWS_LIGHTS != 0;
}

// In the world's axes.
vec3 pixel_normal() {
    return sw_normal;
}

vec3 sky_share() {
#if SW_LIT
    return sw_shine.rgb;
#else
    return vec3(1.0);
#endif
}

// The sum, over the lights, of colour * falloff * dot(normal, the direction to the light).
vec3 lights_on(vec3 normal) {
    sw_was_lit = true;
    vec3 sum = vec3(0.0);
#if SW_HAS_LIGHTS && SW_LIT && defined(SW_FRAGMENT_STAGE)
    // On llvmpipe, texelFetch would take the night a tenth longer.
    vec2 place = gl_FragCoord.xy / vec2(textureSize(sw_light_z, 0));
    sum = normal.z * textureLod(sw_light_z, place, 0.0).rgb;
#if SW_DIRECTIONS
    sum += normal.x * textureLod(sw_light_x, place, 0.0).rgb;
    sum += normal.y * textureLod(sw_light_y, place, 0.0).rgb;
#endif
#endif
    return sum;
}
