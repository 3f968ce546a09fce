// A colour grade: exposure, contrast and saturation, and then a tint each for the dark and the light.

uniform float grade_exposure = 0.0;                     //! slider -2 2
uniform float grade_contrast = 1.15;                    //! slider 0 2
uniform float grade_saturation = 1.1;                   //! slider 0 2
uniform vec3 grade_shadows = vec3(0.82, 0.92, 1.0);     //! color
uniform vec3 grade_highlights = vec3(1.0, 0.95, 0.84);  //! color

vec4 pass(vec2 uv) {
    vec4 pixel = picture(uv);
    vec3 color = pixel.rgb * exp2(grade_exposure / 2.2); // in stops; the picture has a gamma
    color = mix(vec3(0.45), color, grade_contrast);
    float grey = dot(color, vec3(0.2126, 0.7152, 0.0722));
    color = mix(vec3(grey), color, grade_saturation);
    return vec4(color * mix(grade_shadows, grade_highlights, clamp(grey, 0.0, 1.0)), pixel.a);
}
