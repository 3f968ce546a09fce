// Lambert lighting, as Unity's surface shaders have it. The defaults give exactly the albedo.
// Only the scroll and sheet ports are lit by it. For a whole scene, see effects/night.glsl.

uniform vec3 ambient = vec3(0.0);                    //! color
uniform vec3 light_color = vec3(1.0);                //! color
uniform vec3 light_direction = vec3(0.0, 0.0, 1.0);  //! slider -1 1

vec4 lambert(vec4 albedo) {
    const vec3 normal = vec3(0.0, 0.0, 1.0);
    return vec4(albedo.rgb * (ambient + light_color * max(0.0, dot(normal, light_direction))),
                albedo.a);
}
