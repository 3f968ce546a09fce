// Lambert lighting, as Unity's surface shaders have it. The defaults give exactly the albedo.
// A `lit` effect with no effect(), as each port is, sends the sprite's colour through lambert(),
// once, and that then multiplies its texels. With an effect(), each pixel goes through it.

uniform vec3 ambient = vec3(0.0);                   //! color
uniform vec3 light_color = vec3(1.0);               //! color
uniform vec3 light_direction = vec3(0.0, 0.0, 1.0); //! slider -1 1

vec3 light_on(vec3 normal) {
    return ambient + light_color * max(0.0, dot(normal, light_direction));
}

vec4 lambert(vec4 albedo) {
    return vec4(albedo.rgb * light_on(vec3(0.0, 0.0, 1.0)), albedo.a);
}
