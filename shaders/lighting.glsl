// Lambert lighting, as Unity's surface shaders have it. The defaults give exactly the albedo.
// With --lit, or any light, each pixel goes through lambert(). Otherwise only the ports do: once for
// the sprite, unless it has a normal map.

uniform vec3 ambient = vec3(0.0);                   //! color
uniform vec3 light_color = vec3(1.0);               //! color
uniform vec3 light_direction = vec3(0.0, 0.0, 1.0); //! slider -1 1

// How a light fades. `away` is 0 right under it, and has a length of 1 at its rim.
float light_falloff(vec2 away) {
    float left = max(1.0 - dot(away, away), 0.0);
    return left * left;
}

// sky_share() is 1 unless an effect such as night dims it. lights_on() is the sum, over the lights,
// of colour * light_falloff() * dot(normal, the direction to the light).
vec3 light_on(vec3 normal) {
    vec3 sky = ambient + light_color * max(0.0, dot(normal, light_direction));
    return sky * sky_share() + max(lights_on(normal), 0.0);
}

vec4 lambert(vec4 albedo) {
    return vec4(albedo.rgb * light_on(pixel_normal()), albedo.a);
}
